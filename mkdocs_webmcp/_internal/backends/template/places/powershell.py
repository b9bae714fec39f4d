"""PowerShell: a value is safe as a whole argument, or as a whole operand of an expression."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from mkdocs_webmcp._internal.backends.template.places.scanner import END, VALUE, WATCHED, Trait

_BLANKS = (" ", "\t", "\n", END)
_PLAIN_QUOTES = {**dict.fromkeys("‘’‚‛", "'"), **dict.fromkeys("“”„", '"')}
_CLOSERS = {"'": "'", '"': '"', "@'": "\n'@", '@"': '\n"@', "<#": "#>", "${": "}"}
_TO_LINE_END = ("#", "--%")
_MAX_DEPTH = 12
_COMMON_VERBS = ("add-", "get-", "install-", "invoke-", "new-", "remove-", "set-", "write-")
_CMDLET = re.compile(rf"[A-Z][A-Za-z]+-[A-Z]|(?i:{'|'.join(_COMMON_VERBS)})")
_SHELLS = ("pwsh", "powershell", "cmd", "sh", "bash", "zsh")
_KEYWORDS = ("&", ".", "return", "throw", "ps", "ps>", "else", "if", "foreach", "while")
_EVALUATING = ("iex", "invoke-expression")
_BEFORE_CODE = ("-c", "-lc", "-command", "/c", "/k")
_BEFORE_FILE = ("-f", "-file")
_KNOWN_WORDS = (
    *(f"{name}.exe" for name in _SHELLS),
    *_COMMON_VERBS, *_KEYWORDS, *_EVALUATING, *_BEFORE_CODE, *_BEFORE_FILE, "--%", "&&",
)  # fmt: skip

Role = Literal["start", "expression", "program", "cmdlet", "shell", "code"]
"""What the statement has turned out to be. `shell` has `code` after an option such as `-c`."""


class State(NamedTuple):
    roles: tuple[Role | Literal['"'], ...] = ("start",)
    """One for each open bracket, and for a string around `$(`. None once the way is lost."""
    word: str = ""
    """Blurred where its spelling cannot matter, so that states stay few."""
    inside: str = ""
    """The opener of the string or comment that is open."""
    recent: str = ""
    """The last characters, while they may be the start of a closer, an opener or an escape."""
    after_comma: bool = False
    watched: Trait | None = None


class PowerShell:
    start = State()

    def step(self, state: State, token: str) -> State | Trait:
        token = _PLAIN_QUOTES.get(token, token)
        if state.watched is not None:
            return _judge(state, state.watched, token)
        if token == WATCHED:
            return _watch(state)
        if not state.roles:
            return state
        if state.recent == "`":
            is_blank = state.inside or token == "\n"
            return state._replace(recent="", word=state.word if is_blank else "?")
        if token == "`" and state.inside in ("", '"'):
            return state._replace(recent=token)
        return _in_string(state, token) if state.inside else _in_statement(state, token)


def _watch(state: State) -> State | Trait:
    # An argument that starts with a quote ends with it, and `-Name='a b'` is not unquoted.
    if not state.roles or state.inside or state.recent == "`" or state.word not in ("", "--a="):
        return Trait.UNSAFE
    # In a string, PowerShell finds the end of `$(` by counting brackets, even quoted ones.
    if '"' in state.roles:
        return Trait.UNSAFE
    role = state.roles[-1]
    traits = Trait.GLUED if state.word else Trait.NONE
    if role in ("start", "expression"):
        traits |= Trait.EXPRESSION
    if "code" in state.roles[-2:] and role in ("code", "start", "expression"):
        traits |= Trait.EVALUATED
    if state.after_comma and role in ("program", "shell"):
        traits |= Trait.IN_ARRAY
    return state._replace(watched=traits, word="?")


def _judge(state: State, traits: Trait, token: str) -> State | Trait:
    if token in " \t":
        return state._replace(word="")
    if token == "," and state.roles[-1] in ("program", "shell"):
        return traits | Trait.IN_ARRAY
    is_over = not state.word or token == END or token in "\n),;|}"
    return traits if is_over else Trait.UNSAFE


def _in_string(state: State, token: str) -> State:
    inside = state.inside
    if inside in _TO_LINE_END:
        return _in_statement(state._replace(inside=""), token) if token == "\n" else state
    if inside == '"' and state.recent + token == "$(":
        return _push(state._replace(roles=(*state.roles, '"')))
    closer = _CLOSERS[inside]
    if state.recent + token == closer or token == closer:
        return state._replace(inside="", recent="", word="" if inside == "<#" else "?")
    starts = (text for text in (state.recent + token, token) if closer.startswith(text))
    return state._replace(recent="$" if (inside, token) == ('"', "$") else next(starts, ""))


def _push(state: State) -> State:
    return State((*state.roles, "start") if len(state.roles) < _MAX_DEPTH else ())


def _in_statement(state: State, token: str) -> State:
    recent, state = state.recent, state._replace(recent=token if token in "@<$" else "")
    role, word = state.roles[-1], state.word
    opener = recent + token if recent + token in _CLOSERS else token
    if opener in _CLOSERS or (token == "#" and not word):
        begins_expression = role == "start" and not word and token in "'\""
        state = _with_role(state, "expression") if begins_expression else state
        return state._replace(inside=opener, recent="")
    if token in "({":
        return _push(_end_word(state))
    if token in ")}" and len(state.roles) > 1:
        if state.roles[-2] == '"':
            return State(state.roles[:-2], inside='"')
        return State(state.roles[:-1], word="?" if token == ")" else "")
    if token in _BLANKS or token in ",;|":
        state = _end_word(state)
        if state.inside or token in " \t" or (token == "\n" and state.after_comma):
            return state._replace(inside="") if token == "\n" else state
        return state._replace(after_comma=True) if token == "," else _next_statement(state)
    if token == "=" and (role == "expression" or not word or (role == "start" and word[0] == "$")):
        return _next_statement(state)
    return state._replace(word=_spelled(role, word + ("?" if token == VALUE else token)))


def _spelled(role: str, word: str) -> str:
    if role == "start" and word[0] in "$@[?0123456789":
        return "$"
    if role in ("start", "shell"):
        if any(known.startswith(word.lower()) for known in _KNOWN_WORDS):
            return word
        if word[-1] in "/\\":
            return "/"
        if word[0] == "/":
            return _spelled(role, word[1:])
        if _CMDLET.match(word):
            return "Verb-Noun"
        verb = re.fullmatch(r"[A-Z][A-Za-z]*(-?)", word)
        return f"Verb{verb[1]}" if verb else "_"
    if word in ("-", "--", "--%", "&", "&&"):
        return word
    option = re.fullmatch(r"--\w[\w-]?(=?)", word)
    return f"--a{option[1]}" if option else "?"


def _with_role(state: State, role: Role) -> State:
    return state._replace(roles=(*state.roles[:-1], role))


def _next_statement(state: State) -> State:
    return State((*state.roles[:-1], "start"))


def _end_word(state: State) -> State:
    role, word = state.roles[-1], state.word
    if not word:
        return state
    state = state._replace(word="", after_comma=False)
    name = word.lower().removesuffix(".exe")
    if word == "--%":
        return state._replace(inside=word)
    if word == "&&":
        return _next_statement(state)
    if role == "shell" and name in _BEFORE_CODE:
        return _with_role(state, "code")
    if role == "shell" and name in _BEFORE_FILE:
        return _with_role(state, "program")
    if role != "start" or name in _KEYWORDS:
        return state
    if name in _EVALUATING:
        return _with_role(state, "code")
    if name in _SHELLS:
        return _with_role(state, "shell")
    if word == "$":
        return _with_role(state, "expression")
    return _with_role(state, "cmdlet" if _CMDLET.match(word) else "program")
