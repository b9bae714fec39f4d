"""POSIX shells: cuts the text into commands and words, as bash, dash and zsh do.

A value is safe in a word, outside quotes, where `shell_commands.py` finds no code.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from mkdocs_webmcp._internal.backends.template.places import shell_commands as commands
from mkdocs_webmcp._internal.backends.template.places.scanner import END, VALUE, WATCHED, Trait
from mkdocs_webmcp._internal.backends.template.places.shell_commands import UNKNOWN, Role

_BLANKS = (" ", "\t", "\n", END)
_OPERATORS = (";", "&", "|", "(", ")", "<", ">")
_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_ASSIGNMENT = re.compile(r"\b(\w{1,64})\+?=|\b(?:for|select)\s+(\w{1,64})")
_MENTION = re.compile(r"\b\w+\b(?!=(?!=))")
_MAX_DEPTH = 12
_MAX_WORD = 200

# What may open in each kind of stretch. A command's own kind is "" at the top, and "(" within.
_EXPANSIONS = ("$(", "$((", "${", "$[", "`")
_QUOTES = ("'", '"', "$'")
_OPENERS = {
    **dict.fromkeys(("", "(", "$("), (*_EXPANSIONS, *_QUOTES)),
    **dict.fromkeys(("${", "$[", "[", "$((", "(("), (*_EXPANSIONS, *_QUOTES)),
    '"': _EXPANSIONS,
}
_CLOSERS = {"$'": "'", "${": "}", "$[": "]", "[": "]", "$((": ")", "((": ")", "#": "\n"}
_COMMAND_LISTS = ("", "(", "$(")
_SUMS = ("$[", "[", "$((", "((")


class Word(NamedTuple):
    text: str = ""
    """Without quotes, and blurred where its spelling cannot matter, so that states stay few."""
    has_begun: bool = False
    variable: str = ""
    """What it assigns to."""
    expands_home: bool = True
    is_fragile: bool = False
    """After `~` or `{`, which give plain characters a meaning, or after `${name:`."""
    watched: Trait | None = None
    """What is known so far of the watched value, if it is in this word."""
    ends_in_watched: bool = False


class Stretch(NamedTuple):
    """A list of commands, or something in quotes or brackets."""

    kind: str = ""
    role: Role = Role.COMMAND
    word: Word = Word()
    redirection: str = ""
    """The operator whose target is next."""
    loop_variable: str = ""


class Watch(NamedTuple):
    """A watched value whose word is over, but which may yet be evaluated."""

    traits: Trait
    until: str
    """`operator` in `[[ … ]]`, `pipe` and `command` after `echo`, `end` in a variable, and
    `neighbour` if all that is left to learn is whether a blank follows."""
    variables: frozenset[str] = frozenset()


class State(NamedTuple):
    stretches: tuple[Stretch, ...] = (Stretch(),)
    """None are left once the scanner has lost its way."""
    held: str = ""
    """The start of an operator, an opener or an escape."""
    parameter: str = ""
    """How far a `$NAME:` has come: `$`, `name` or `:`."""
    after_blank: bool = True
    heredocs: tuple[tuple[str, str], ...] = ()
    """The operator and the last line of each one that is announced or open."""
    line: str | None = None
    """In a here-document, the line so far."""
    has_integers: bool = False
    watch: Watch | None = None
    name: str = ""
    """The name being read, while it may be that of the watched variable."""

    @property
    def top(self) -> Stretch:
        return self.stretches[-1]

    def with_top(self, top: Stretch) -> State:
        return self._replace(stretches=(*self.stretches[:-1], top))

    def with_word(self, word: Word) -> State:
        return self.with_top(self.top._replace(word=word))


class _VerdictError(Exception):
    """Ends a step early, with the watched value's traits."""


class Shell:
    start = State()

    def __init__(self, text: str) -> None:
        """`text` is all that the template can give. It shows which variables are read again."""
        assigned = {"".join(names) for names in _ASSIGNMENT.findall(text)}
        self._variables = assigned.intersection(_MENTION.findall(text))
        known = {*commands.KNOWN_WORDS, *self._variables}
        self._beginnings = {word[:end] for word in known for end in range(len(word) + 1)}

    def step(self, state: State, token: str) -> State | Trait:
        try:
            after = self._read(_follow_variables(state, token), token)
        except _VerdictError as verdict:
            traits: Trait = verdict.args[0]
            return traits
        watch = after.watch
        if watch and watch.variables and self._variables.isdisjoint(watch.variables):
            return watch.traits
        if token == END:
            return watch.traits if watch else Trait.UNSAFE
        return after._replace(after_blank=token in _BLANKS)

    def _read(self, state: State, token: str) -> State:
        if state.watch and state.watch.until == "neighbour":
            glued = Trait.NONE if token in _BLANKS else Trait.GLUED
            raise _VerdictError(state.watch.traits | glued)
        if not state.stretches or state.line is not None:
            return _unsafe(state) if token == WATCHED else _in_heredoc(state, token)
        if state.held:
            return self._after_held(state, token)
        kind = state.top.kind
        if token == WATCHED:
            return _watch(state) if kind in _COMMAND_LISTS else _unsafe(state)
        if token == "[" and state.parameter == "name" and kind in _COMMAND_LISTS:
            return _open(state, token)  # zsh reads a subscript, even without braces.
        if token == "\\" and kind not in ("'", "#"):
            return state._replace(held=token)
        if token == "$" and kind in _OPENERS:
            return state._replace(held=token, parameter="$")
        if token in _OPENERS.get(kind, ()):
            return _open(state, token)
        state = state._replace(parameter=_parameter_after(state.parameter, token))
        if kind not in _COMMAND_LISTS:
            return self._in_quotes(state, token)
        if token in _BLANKS or token in _OPERATORS:
            return _separate(state._replace(parameter=""), token)
        return self._in_word(state, token)

    def _after_held(self, state: State, token: str) -> State:
        held, state = state.held, state._replace(held="")
        if held == "\\":
            if token == WATCHED:
                return _unsafe(state)
            return state if token == "\n" else self._spell(state._replace(parameter=""), token)
        longer = held + token
        if longer in ("$(", "<<"):
            return state._replace(held=longer)
        if longer in ("$((", "(("):
            return _open(_open(state, longer), "((")
        if longer in _OPENERS[state.top.kind]:
            return _open(state, longer)
        if longer in ("<(", ">("):
            return _open(state.with_top(state.top._replace(redirection="")), "$(")
        if longer in ("<<<", "<<-", ">&", "<&", ">>", ">|", "&>"):
            return state.with_top(state.top._replace(redirection=longer))
        if held == "$":
            is_prompt = token in _BLANKS
            state = self._spell(state._replace(parameter="" if is_prompt else held), held)
            if token in "$#?!@*":
                return state._replace(parameter="name")
        elif held in ("$(", "("):
            state = _open(state, held)
        elif held == "&":
            state = _end_command(state, held)
        else:
            state = state.with_top(state.top._replace(redirection=held))
        return self._read(state, token)

    def _in_quotes(self, state: State, token: str) -> State:
        kind = state.top.kind
        if token == _CLOSERS.get(kind, kind) or (kind, token) == ("#", END):
            state = state._replace(stretches=state.stretches[:-1], parameter="")
            return self._read(state, token) if kind == "#" else state
        if kind == "${" and token in ":[-=+?":
            return state.with_word(Word(is_fragile=token in ":["))
        if (token, _CLOSERS.get(kind)) in (("(", ")"), ("[", "]")):
            return _open(state, "((" if token == "(" else token)
        return self._spell(state, token)

    def _in_word(self, state: State, token: str) -> State:
        top, word = state.top, state.top.word
        if token == "#" and not word.has_begun:
            return state._replace(stretches=(*state.stretches, Stretch("#")))
        may_assign = top.role in (Role.COMMAND, Role.DECLARATION) and not word.variable
        name = _NAME.fullmatch(word.text.removesuffix("+")) if may_assign else None
        if token == "[" and (name or (top.kind == "(" and _is_in_array(state))):
            return _open(state, token)
        if token == "=" and may_assign and (name or word.text.endswith(UNKNOWN)):
            word = _continued(word, token)._replace(variable=name[0] if name else UNKNOWN)
            return state.with_word(word._replace(text=UNKNOWN, expands_home=bool(name)))
        state = self._spell(state, token)
        return state.with_word(
            state.top.word._replace(
                expands_home=token == ":" and bool(word.variable),
                is_fragile=token in "~{" or (word.is_fragile and token not in "/}"),
            )
        )

    def _spell(self, state: State, token: str) -> State:
        """Add to the word that is being read, which may be outside the quotes that are open."""
        stretches = list(state.stretches)
        index = -2 if state.top.kind in _QUOTES else -1
        stretch = stretches[index]
        if stretch.kind not in _COMMAND_LISTS:
            return state
        text = stretch.word.text + (UNKNOWN if token == VALUE or state.parameter else token)
        text = text.replace(UNKNOWN * 2, UNKNOWN)
        is_option = text[0] == "-" and stretch.role is Role.COMMAND
        if stretch.redirection.startswith("<<") or stretch.role in commands.SPELLING_MATTERS:
            is_assigned = stretch.role is Role.DECLARATION and text[0] != "-"
            text = self._blurred(text) if is_assigned else text[:_MAX_WORD]
        else:
            text = "-" if is_option else self._blurred(text)
        stretches[index] = stretch._replace(
            word=_continued(stretch.word, token)._replace(text=text)
        )
        return state._replace(stretches=tuple(stretches))

    def _blurred(self, text: str) -> str:
        if "/" in text:
            name = text.rpartition("/")[2]
            return f"/{name}" if name in self._beginnings else "/?"
        if text.removesuffix("+") in self._beginnings or text in ("=", "~"):
            return text
        if text.endswith(UNKNOWN):
            return UNKNOWN
        return "_" if _NAME.fullmatch(text.replace(UNKNOWN, "_")) else "?"


def _parameter_after(parameter: str, token: str) -> str:
    if parameter == ":" or (parameter == "name" and token == ":"):
        return ":" if token.isalpha() or token in ":&" else ""
    return "name" if parameter and (token.isalnum() or token == "_") else ""


def _continued(word: Word, token: str) -> Word:
    watched = word.watched
    if watched is not None:
        watched |= Trait.GLUED
        if word.ends_in_watched and token != "/":
            watched |= Trait.SUFFIXED
    return word._replace(has_begun=True, expands_home=False, watched=watched, ends_in_watched=False)


def _open(state: State, kind: str) -> State:
    if len(state.stretches) > _MAX_DEPTH:
        return _lost(state)
    if state.top.kind in _COMMAND_LISTS and kind not in ("(", "(("):
        word = _continued(state.top.word, kind)
        state = state.with_word(word if kind in _QUOTES else word._replace(text=UNKNOWN))
    role = Role.ARGUMENT if kind == "(" and state.top.word.variable else Role.COMMAND
    return state._replace(stretches=(*state.stretches, Stretch(kind, role)), parameter="")


def _is_in_array(state: State) -> bool:
    return bool(state.stretches[-2].word.variable) and not state.top.word.has_begun


def _lost(state: State) -> State:
    if state.watch or any(each.word.watched is not None for each in state.stretches):
        raise _VerdictError(Trait.UNSAFE)
    return State(stretches=())


def _unsafe(state: State) -> State:
    traits = Trait.UNSAFE if state.after_blank else Trait.UNSAFE | Trait.GLUED
    if state.parameter == ":":
        traits |= Trait.MODIFIER
    return State(watch=Watch(traits, "neighbour"))


def _is_evaluated(state: State, stretch: Stretch) -> bool:
    """Whether the shell reads the stretch's current word as code."""
    variable = stretch.word.variable
    if stretch.redirection:
        is_script = stretch.redirection == "<<<" and stretch.role is Role.SHELL
        return is_script or stretch.redirection == ">&"  # bash expands that word twice.
    if variable:
        return state.has_integers or variable in commands.EVALUATED_VARIABLES
    return stretch.role in commands.EVALUATED or stretch.role is Role.DECLARATION


def _watch(state: State) -> State:
    top, word = state.top, state.top.word
    # `~` and zsh's `=` at the start of a word look up what follows, quoted or not.
    looks_up = word.text in ("~", "=")
    if looks_up or state.parameter in ("$", "name") or top.redirection in ("<<", "<<-"):
        return _unsafe(state)
    if any(outer.kind in (*_SUMS, "${") for outer in state.stretches):
        return _unsafe(state)
    # What `$(echo …)` prints becomes a part of the word around it.
    passes_on = top.role is Role.ECHO or (top.kind == "(" and state.stretches[-2].word.variable)
    lists = [each for each in state.stretches if each.kind in _COMMAND_LISTS]
    found = {
        Trait.EVALUATED: any(
            _is_evaluated(state, each) for each in lists[-2 if passes_on else -1 :]
        ),
        Trait.GLUED: word.has_begun,
        Trait.NO_HOME: not word.expands_home,
        Trait.MODIFIER: state.parameter == ":",
        Trait.SYNTAX: word.is_fragile or top.role in commands.CONDITIONS,
    }
    traits = Trait(sum(trait.value for trait, holds in found.items() if holds))
    word = word._replace(text=UNKNOWN, has_begun=True, watched=traits, ends_in_watched=True)
    return state.with_word(word)._replace(parameter="")


def _separate(state: State, token: str) -> State:
    top = state.top
    if token == "(" and top.word.variable:
        return _open(state, token)
    if top.word.has_begun:
        state = _end_word(state, token)
    if not state.stretches or token in " \t":
        return state
    if state.top.role in commands.CONDITIONS and token != END:
        return state
    if token in "(<>&":
        return state._replace(held=token)
    state = _end_command(state, token)
    if token == ")" and top.kind:
        state = state._replace(stretches=state.stretches[:-1])
        # A command follows the `()` of a function.
        starts_command = not state.top.word.has_begun and not state.top.loop_variable
        return state.with_top(Stretch(state.top.kind)) if starts_command else state
    return state._replace(line="") if token == "\n" and state.heredocs else state


def _end_word(state: State, token: str) -> State:
    top, word = state.top, state.top.word
    role = top.role
    if word.watched is not None:
        state = state._replace(watch=_watch_after_word(state, token))
    elif state.watch:
        state = _check_next_word(state, state.watch)
    if top.redirection in ("<<", "<<-"):
        state = state._replace(heredocs=(*state.heredocs, (top.redirection, word.text)))
    elif (
        not top.redirection
        and not word.variable
        and (token not in "<>" or role in commands.CONDITIONS)
    ):
        # The `)` of a pattern would seem to close the brackets around the `case`.
        if (role, word.text) == (Role.COMMAND, "case") and top.kind:
            return _lost(state)
        role = commands.role_after(role, word.text)
    declares = top.role is Role.DECLARATION and role is Role.CODE and "i" in word.text
    state = state._replace(has_integers=state.has_integers or declares or word.text == "integer")
    loop_variable = word.text if top.role is Role.LOOP_NAME else top.loop_variable
    return state.with_top(Stretch(top.kind, role, loop_variable=loop_variable))


def _watch_after_word(state: State, token: str) -> Watch:
    top, word = state.top, state.top.word
    traits = word.watched or Trait.NONE
    if token in "<>":
        traits |= Trait.DESCRIPTOR
    # With a watch under way, the word holds one of its variables and not the value itself.
    watch = state.watch or Watch(traits, "end")
    if variable := word.variable or top.loop_variable:
        return watch._replace(variables=watch.variables | {variable})
    if top.role is Role.CONDITION:
        return watch._replace(until="operator")
    if top.role is Role.ECHO and not top.redirection:
        return watch._replace(until="pipe")
    if watch.variables:
        return watch
    raise _VerdictError(traits)


def _check_next_word(state: State, watch: Watch) -> State:
    text = state.top.word.text
    if watch.until == "operator" and text in commands.COMPARISONS:
        raise _VerdictError(watch.traits | Trait.EVALUATED)
    if watch.until == "operator" and watch.variables:
        return state._replace(watch=watch._replace(until="end"))
    if watch.until == "operator":
        raise _VerdictError(watch.traits)
    return state


def _end_command(state: State, token: str) -> State:
    watch = state.watch
    if watch and watch.until == "pipe" and token == "|":
        state = state._replace(watch=watch._replace(until="command"))
    elif watch and watch.until == "command" and state.top.role is Role.SHELL:
        raise _VerdictError(watch.traits | Trait.EVALUATED)
    elif watch and watch.variables:
        state = state._replace(watch=watch._replace(until="end"))
    elif watch:
        raise _VerdictError(watch.traits)
    return state.with_top(Stretch(state.top.kind))


def _follow_variables(state: State, token: str) -> State:
    """Look out for the names of the variables that hold the watched value."""
    watch = state.watch
    if not watch or not watch.variables or not state.stretches:
        return state
    if token.isalnum() or token == "_":
        name = state.name + token
        is_beginning = any(variable.startswith(name) for variable in watch.variables)
        return state._replace(name=name if is_beginning else "?")
    if state.name in watch.variables and state.line is None:
        state = _at_variable(state, watch)
    return state._replace(name="")


def _at_variable(state: State, watch: Watch) -> State:
    *_, stretch = (each for each in state.stretches if each.kind not in ('"', "${"))
    is_expanded = state.parameter == "name" or state.top.kind == "${"
    # In `${text:n}` and `${list[n]}`, a name is a sum.
    is_sum = stretch.kind in _SUMS or (state.top.kind == "${" and state.top.word.is_fragile)
    is_word = stretch.kind in _COMMAND_LISTS and (
        is_expanded or stretch.role in commands.CONDITIONS
    )
    if is_sum or (is_word and _is_evaluated(state, stretch)):
        raise _VerdictError(watch.traits | Trait.EVALUATED)
    if not is_word:
        return state
    marked = stretch._replace(word=stretch.word._replace(watched=Trait.NONE))
    stretches = tuple(marked if each is stretch else each for each in state.stretches)
    return state._replace(stretches=stretches)


def _in_heredoc(state: State, token: str) -> State:
    if state.line is None:
        return state
    operator, last_line = state.heredocs[0]
    if token == "\n" and state.line == last_line:
        rest = state.heredocs[1:]
        return state._replace(heredocs=rest, line="" if rest else None)
    if token == "\n" or (token == "\t" and operator == "<<-" and not state.line):
        return state._replace(line="")
    line = state.line + token
    return state._replace(line=line if last_line.startswith(line) else UNKNOWN)
