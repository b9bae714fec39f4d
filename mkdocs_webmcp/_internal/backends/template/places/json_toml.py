"""JSON and TOML: a value is safe outside strings and comments, between punctuation."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from mkdocs_webmcp._internal.backends.template.places.scanner import END, VALUE, WATCHED, Trait

_MAX_DEPTH = 40


class State(NamedTuple):
    closer: str = ""
    """What ends the string or comment that is open."""
    recent: str = ""
    """The last characters, while they may be the start of an opener, a closer or an escape."""
    left: str = "\n"
    """The last punctuation on the line, or "" after anything else."""
    brackets: str = ""
    is_key: bool = True
    is_watching: bool = False


@dataclass(frozen=True)
class Punctuated:
    closers: dict[str, str]
    """By opener, for strings and comments."""
    escaping: tuple[str, ...]
    """The closers that a backslash escapes."""
    before: str
    after: str
    has_bare_keys: bool = False
    start = State()

    def step(self, state: State, token: str) -> State | Trait:
        if state.is_watching:
            if token in " \t":
                return state
            if token != END and token not in self.after:
                return Trait.UNSAFE
            return Trait.KEY if state.is_key else Trait.NONE
        if state.closer:
            return Trait.UNSAFE if token == WATCHED else self._inside(state, token)
        recent = state.recent + token
        if any(opener.startswith(recent) for opener in self.closers):
            return state._replace(recent=recent)
        if state.recent:
            return self.step(self._opened(state), token)
        if token == WATCHED:
            is_safe = state.left and state.left in self.before
            return state._replace(is_watching=True) if is_safe else Trait.UNSAFE
        if token in " \t":
            return state
        left = token if token != VALUE and token in self.before else ""
        return self._with_keys(state._replace(left=left), token)

    def _opened(self, state: State) -> State:
        # What is no opener here is an empty string, or a lone slash.
        return state._replace(closer=self.closers.get(state.recent, ""), recent="", left="")

    def _inside(self, state: State, token: str) -> State:
        closer = state.closer
        if state.recent == "\\":
            return state._replace(recent="")
        if token == "\\" and closer in self.escaping:
            return state._replace(recent=token)
        if token == "\n" and len(closer) == 1:
            return self._with_keys(state._replace(closer="", left=token), token)
        if state.recent + token == closer:
            return state._replace(closer="", recent="")
        starts = (text for text in (state.recent + token, token) if closer.startswith(text))
        return state._replace(recent=next(starts, ""))

    def _with_keys(self, state: State, token: str) -> State:
        if not self.has_bare_keys:
            return state._replace(is_key=False)
        brackets = state.brackets
        if token in "[{" and not state.is_key:
            return state._replace(brackets=(brackets + token)[-_MAX_DEPTH:], is_key=token == "{")
        if token in "]}" and brackets:
            return state._replace(brackets=brackets[:-1], is_key=False)
        if token in "=,\n":
            return state._replace(is_key=token != "=" and not brackets.endswith("["))
        return state


JSON = Punctuated(
    closers={'"': '"', "'": "'", "//": "\n", "/*": "*/"},
    escaping=('"', "'"),
    before="[{,:\n",
    after="]},:/\n",
)
TOML = Punctuated(
    closers={'"': '"', "'": "'", '"""': '"""', "'''": "'''", "#": "\n"},
    escaping=('"', '"""'),
    before="[{,=.\n",
    after="]},=.#\n",
    has_bare_keys=True,
)
