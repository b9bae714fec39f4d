"""YAML: a value is safe where a scalar starts, if nothing else of that scalar follows."""

from __future__ import annotations

from typing import Literal, NamedTuple

from mkdocs_webmcp._internal.backends.template.places.scanner import END, VALUE, WATCHED, Trait

_BLANKS = (" ", "\t", "\n", END)
_MAX_DEPTH = 40

Mode = Literal["start", "plain", "after", "property", "comment", "block", "'", '"', "escape"]


class State(NamedTuple):
    mode: Mode = "start"
    """`start` is before a scalar, `after` behind a quoted one, and `block` in a `|` or `>`."""
    depth: int = 0
    """How many `[` and `{` are open."""
    column: int = 0
    """Where the line's first scalar starts, or how far the search for it has come."""
    is_indenting: bool = True
    parent: int = -1
    """The column of the last key or `-`. A scalar goes on in lines that are indented further."""
    held: str = ""
    """Characters that are punctuation if a blank follows."""
    after_blank: bool = True
    is_watching: bool = False


class Yaml:
    start = State()

    def step(self, state: State, token: str) -> State | Trait:
        if state.is_watching:
            return _judge(state, token)
        if state.held:
            state = _resolve(state, token)
            if state.held:
                return state
        if state.is_indenting and state.mode in ("plain", "block") and token not in _BLANKS:
            goes_on = state.depth or state.column > state.parent
            state = state._replace(is_indenting=False) if goes_on else state._replace(mode="start")
        if token == WATCHED:
            if state.mode != "start":
                return Trait.UNSAFE
            return state._replace(is_watching=True, after_blank=False)
        return _advance(state, token)._replace(after_blank=token in _BLANKS)


def _judge(state: State, token: str) -> State | Trait:
    if state.held:
        is_safe = token in _BLANKS
    elif token in " \t":
        return state._replace(after_blank=True)
    elif token == ":" and not state.depth:
        return state._replace(held=token)
    elif token == "#":
        is_safe = state.after_blank
    else:
        is_safe = token in _BLANKS or bool(state.depth and token in "]},:")
    return Trait.NONE if is_safe else Trait.UNSAFE


def _resolve(state: State, token: str) -> State:
    """Decide what the held characters are, now that the next one is known."""
    held, column = state.held, state.column
    if column == 0 and state.is_indenting and held + token in ("--", "---", "..", "..."):
        return state._replace(held=held + token)
    state = state._replace(held="")
    if token in _BLANKS and len(held) == 3:
        return State(is_indenting=False)
    if token in _BLANKS and held in ("-", "?", ":"):
        parent = state.parent if state.depth else column
        return state._replace(mode="start", parent=parent, column=column + state.is_indenting)
    return state._replace(mode="plain", is_indenting=False)


def _advance(state: State, token: str) -> State:
    mode = state.mode
    if mode == "escape":
        return state._replace(mode='"')
    if mode in ("'", '"'):
        if token == "\\" and mode == '"':
            return state._replace(mode="escape")
        return state._replace(mode="after") if token == mode else state
    if token == "\n":
        mode = mode if mode in ("plain", "block") else "start"
        return state._replace(mode=mode, column=0, is_indenting=True)
    if token in _BLANKS:
        mode = "start" if mode == "property" else mode
        return state._replace(mode=mode, column=state.column + state.is_indenting)
    if mode in ("comment", "block"):
        return state
    if token == "#" and state.after_blank:
        return state._replace(mode="comment", is_indenting=False)
    if token == ":" and mode != "property":
        is_like_json = mode == "after" and state.depth
        return state._replace(mode="start") if is_like_json else state._replace(held=token)
    if mode == "start" and token in "-?.":
        return state._replace(held=token)
    return _in_node(state._replace(is_indenting=False), token)


def _in_node(state: State, token: str) -> State:
    mode, depth = state.mode, state.depth
    if token in "[{" and (depth or mode == "start"):
        return state._replace(mode="start", depth=min(depth + 1, _MAX_DEPTH))
    if token in "]}" and depth:
        return state._replace(mode="after", depth=depth - 1)
    if token == "," and depth:
        return state._replace(mode="start")
    if token == "'" and mode == "after":  # A doubled quote goes on with the string.
        return state._replace(mode="'")
    if mode != "start":
        return state._replace(mode="plain") if mode == "after" else state
    openers: dict[str, Mode] = {
        "'": "'", '"': '"', "|": "block", ">": "block", "&": "property", "!": "property",
        VALUE: "after",
    }  # fmt: skip
    return state._replace(mode=openers.get(token, "plain"))
