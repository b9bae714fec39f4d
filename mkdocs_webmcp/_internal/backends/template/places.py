"""Says what kind of place each mark of a text stands in. Where it is unsure, quotes do not fit."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Flag, auto
from functools import lru_cache

from mkdocs_webmcp._internal.backends.template.layout import Layout
from mkdocs_webmcp._internal.backends.template.lexing import HIDDEN, MARK, NOT_READ, Lexed, around
from mkdocs_webmcp._internal.source.inserts import CONTEXT, touches_word


class Trait(Flag):
    """What is special about a place. A value of its own, in an ordinary place, has none."""

    NONE = 0
    UNQUOTABLE = auto()
    """Quotes would not make one value here."""
    READ_AGAIN = auto()
    """A program reads the value as code, once the shell has taken its quotes off."""
    GLUED = auto()
    """It is only a part of a shell word."""
    IN_WORD = auto()
    """Without a value here, what is left means something else, as `/cache` does."""
    SYNTAX = auto()
    """After `~` or `{`, where a shell gives plain characters a meaning."""
    MODIFIER = auto()
    """After `$NAME:`, where zsh takes a letter for a modifier."""
    DESCRIPTOR = auto()
    """Before `>`, where a shell takes digits for a file descriptor."""
    NO_HOME = auto()
    """A POSIX shell does not expand `~/` here."""
    SUFFIXED = auto()
    """More of the word follows, which would turn a lone `~` into a user's name."""
    EXPRESSION = auto()
    """In PowerShell, not an argument of a command."""
    FOR_PROGRAM = auto()
    """In PowerShell, an argument of a command that is no cmdlet."""
    BARE_KEY = auto()
    """In TOML, a key that has no quotes."""


_PROGRAMS = r"(?:a|ba|c|da|fi|k|tc|z|pw)?sh|\$\{?shell\}?|powershell|eval|ssh|mosh|su|runuser"
_PROGRAMS += r"|watch|xargs|parallel|.+\.bat|.+\.cmd"
_ON_WINDOWS = f"{_PROGRAMS}|cmd|wsl|iex|invoke-expression"
_READS_AGAIN = {
    dialect: re.compile(rf"(?:.*[/\\])?(?:{names})(?:\.exe)?", re.IGNORECASE)
    for dialect, names in {
        "shell": _PROGRAMS,
        "powershell": _ON_WINDOWS,
        "cmd": f"{_ON_WINDOWS}|call|for",
    }.items()
}
_RUNS_A_SCRIPT = re.compile(
    rf"(?:^| |/)(?:ba|z)?sh(?: -| -s -- .*| (?!-)[^\s{MARK}]+\.sh(?: .*)?)?$"
)
_BEFORE_A_NAME = (
    r"(?:(?:!|if|then|elif|else|while|until|do|time|command|builtin|exec|sudo|doas|env|nohup"
    rf"|-\S*|[\w{MARK}]+\+?=\S*) )*"
)
_DECLARATION = "(?:declare|export|local|readonly|typeset)"
_MAY_ASSIGN = re.compile(rf"{_BEFORE_A_NAME}(?P<declares>{_DECLARATION} .*)?")
# These builtins take code, a sum or a variable's name, and `x[$(id)]` is all three. They count only
# as a command's name, so that `npm test` is an ordinary one.
_EVALUATES = re.compile(
    rf"{_BEFORE_A_NAME}(?:(?:let|trap|alias|read|printf?|test|\[|unset|shift|exit|return) "
    rf"|{_DECLARATION}(?: \S+)* -)"
)
_TOKENS = {
    "shell": r"(?P<stop>&&|\|\||[;\n]|(?<![<>|])&(?!>))|(?P<pipe>\|&?\s*)|(?P<open>\(|\{(?=\s))"
    r"|(?P<close>\)|(?<![^\s;])\}(?![^\s;&|)<>]))|&?[<>]+[&|]?|[^\s;&|()<>]+",
    "powershell": r"(?P<stop>&&|\|\||[;\n])|(?P<pipe>\|\s*)|(?P<open>[({])|(?P<close>[)}])"
    r"|,\s*|\$[\w:.]+\+?=|[^\s;|(){},]+",
    "cmd": r"(?P<stop>\n)|(?P<pipe>[&|]+)|(?P<open>\()|(?P<close>\))|[^\s&|()<>@]+",
}
_KEYWORDS = dict.fromkeys(["if", "for", "select", "while", "until", "case"], 1)
_KEYWORDS |= dict.fromkeys(["fi", "done", "esac"], -1)
_POWERSHELL_NAME = re.compile(
    r"(?:.*?(?:^| |\$[\w:.]+)\+?= )?(?i:(?:return|throw|else) )?(?P<name>.*)"
)
_CMDLET = re.compile(r"[A-Z][A-Za-z]+-[A-Z]|(?i:add|get|install|invoke|new|remove|set|write)-")
# PowerShell ends an argument that starts with a quote at its end, and `-Name='a'` keeps its quotes.
_POWERSHELL_ARGUMENT = re.compile(rf"(?:--)?[\w./\\][\w./\\:={MARK}-]*")


Word = re.Match[str]


@dataclass(eq=False)
class _Command:
    line: int
    """Commands share a number if one can pipe into another, as all in a group or a loop can."""
    words: list[Word] = field(default_factory=list)


def places(layout: Layout, lexed: Lexed) -> Iterator[tuple[int, Trait]]:
    """The traits at each of the layout's marks."""
    text = lexed.text
    for offset in layout.slots:
        before, after = around(text, offset)
        span = lexed.spans[offset]
        in_word = span.kind not in NOT_READ and touches_word(before, after)
        if text[offset] != MARK:
            # It stands in a command's output, or for whole lines of YAML.
            yield (
                offset,
                Trait.GLUED | Trait.NO_HOME if lexed.dialect in _TOKENS else Trait.UNQUOTABLE,
            )
        elif lexed.dialect not in _TOKENS:
            yield offset, _in_document(lexed, offset)
        elif span.kind:
            is_glued = lexed.dialect == "shell" and (before[-1:] + after[:1]).strip()
            found = {Trait.UNQUOTABLE: True, Trait.GLUED: is_glued, Trait.IN_WORD: in_word}
            yield offset, _traits(found)
    if lexed.dialect in _TOKENS:
        yield from _in_commands(layout, lexed)


def _traits(conditions: Mapping[Trait, object]) -> Trait:
    return Trait(sum(trait.value for trait, holds in conditions.items() if holds))


def value_around(lexed: Lexed, offset: int) -> tuple[str, str]:
    """In a document, what the key or the value at `offset` has before and after it, quotes too."""
    if (span := lexed.spans[offset]).kind or lexed.dialect == "yaml":
        before, after = around(lexed.text, offset)
        return before[max(len(before) - offset + span.start, 0) :], after[: span.end - offset - 1]
    before, after = around(lexed.bare, offset)
    ends = r"[\s,:=\[\]{}.]" if _is_toml_key(lexed, offset) else r"[\s,:=\[\]{}]"
    return re.split(ends, before)[-1], re.split(ends, after)[0]


def _is_toml_key(lexed: Lexed, offset: int) -> bool:
    before, after = around(lexed.bare, offset)
    key = rf'[\w{MARK}." -]*'
    is_header = re.search(rf"(?:^|\n) *\[\[?{key}\Z", before) and re.match(
        rf"{key}\]\]? *$", after, re.M
    )
    return lexed.dialect == "toml" and bool(is_header or re.match(rf"{key}=", after))


def _in_document(lexed: Lexed, offset: int) -> Trait:
    kind = lexed.spans[offset].kind
    is_read = kind not in NOT_READ and (kind or lexed.dialect != "yaml")
    before, after = value_around(lexed, offset)
    return _traits(
        {
            Trait.UNQUOTABLE: not is_read or before or after,
            Trait.IN_WORD: is_read and touches_word(before, after, marks=""),
            Trait.BARE_KEY: not kind and _is_toml_key(lexed, offset),
        }
    )


def _commands(layout: Layout, lexed: Lexed) -> list[_Command]:
    # Without a part that starts in the middle of a command, that command goes on after it.
    optional = sorted(layout.optional, key=lambda part: -part.start)
    found = [command := _Command(0)]
    outer: list[_Command] = []
    depth = may_go_on = 0
    for token in re.finditer(_TOKENS[lexed.dialect], lexed.bare):
        while optional and optional[-1].start <= token.start():
            part = optional.pop()
            may_go_on = max(may_go_on, part.end if command.words else 0)
        kind = token.lastgroup
        if kind == "close" and outer:
            command = outer.pop()
        elif kind == "open":
            outer.append(command)
            found.append(command := _Command(command.line))
        elif kind:
            starts_line = kind == "stop" and not (outer or depth) and token.start() >= may_go_on
            found.append(command := _Command(command.line + starts_line))
        else:
            is_first = all(word[0] in ("!", "do", "then", "else") for word in command.words)
            if is_first and lexed.dialect == "shell":
                depth = max(depth + _KEYWORDS.get(token[0], 0), 0)
            command.words.append(token)
    return found


@lru_cache(maxsize=1024)
def _name_a_reader(texts: tuple[str, ...], dialect: str) -> bool:
    """Whether a word of these texts is a program that reads its words again."""
    words = (word for text in texts for word in re.split(r"[\s`();&|]", text))
    return any(_READS_AGAIN[dialect].fullmatch(re.sub(r"[\"']", "", word)) for word in words)


def _readers(layout: Layout, command: _Command, dialect: str) -> Iterator[Word]:
    """The words that name such a program, themselves or through an option."""
    for word in command.words:
        written = layout.text[word.start() : word.end()].replace("\\\n", "")
        # A string such as 'use bash' is one word, while `$(which sh)` has words of its own.
        own = written if re.search("[(`]", written) else re.sub(r"[\s;&|]", "_", written)
        marks = range(word.start(), word.end())
        options = (layout.slots[offset].options for offset in marks if offset in layout.slots)
        if any(_name_a_reader(texts, dialect) for texts in ((own,), *options)):
            yield word


def _in_commands(layout: Layout, lexed: Lexed) -> Iterator[tuple[int, Trait]]:
    text, dialect = lexed.text, lexed.dialect
    commands = _commands(layout, lexed)
    readers: dict[int, list[_Command]] = {}
    rows = set()
    for command in commands:
        for word in _readers(layout, command, dialect):
            readers.setdefault(command.line, []).append(command)
            rows.add(text.rfind("\n", 0, word.start()))
    for command in commands:
        spelt = " ".join(word[0].strip() for word in command.words)
        if MARK not in spelt:
            continue
        own = readers.get(command.line, [])
        is_read_again = bool(own)
        if dialect == "shell":
            is_script = own == [command] and _RUNS_A_SCRIPT.search(spelt) and "<" not in spelt
            is_read_again = (is_read_again and not is_script) or bool(_EVALUATES.match(spelt))
        # What is assigned may be used by any command that follows on the same row of the text.
        if re.match(rf"(?:{_DECLARATION} )?\$?[\w:]+ ?\+?=", spelt) and not own:
            is_read_again |= text.rfind("\n", 0, command.words[0].start()) in rows
        for index, word in enumerate(command.words):
            for mark in re.finditer(MARK, word[0]):
                words = command.words[max(index - CONTEXT, 0) : index + 2]
                traits = _IN_WORD[dialect](words, word, mark.start(), spelt)
                yield (
                    word.start() + mark.start(),
                    traits | _traits({Trait.READ_AGAIN: is_read_again}),
                )


def _in_posix_word(words: Sequence[Word], word: Word, index: int, command: str) -> Trait:
    before, after = around(word[0], index)
    earlier = "".join(f"{it[0]} " for it in words if it.start() < word.start())
    name = re.match(rf"[A-Za-z_{MARK}][\w{MARK}]*\+?=", word[0])
    assigns = _MAY_ASSIGN.fullmatch(earlier)
    value_start = name.end() if name and assigns else 0
    names_a_variable = assigns and assigns["declares"] and not 0 < value_start <= index
    # After `$NAME`, `~` or zsh's `=`, the value would be part of a name, and within `[…]` of a sum.
    is_expanded = re.search(rf"(?:^[~=]|\$[\w?!@*{MARK}]*|\[[^\]]*)\Z", before)
    return _traits(
        {
            Trait.UNQUOTABLE: is_expanded,
            # bash expands the target of `>&` twice.
            Trait.READ_AGAIN: names_a_variable or earlier.endswith(">& "),
            Trait.GLUED: before or after,
            Trait.IN_WORD: index != value_start or after,
            Trait.SYNTAX: re.search(r"[~{][^/}]*\Z", before),
            Trait.MODIFIER: re.search(r"\$[\w?!@*]+:[A-Za-z:&]*\Z", before),
            Trait.DESCRIPTOR: word.string.startswith(("<", ">"), word.end()),
            Trait.NO_HOME: index != value_start and not (value_start and before.endswith(":")),
            Trait.SUFFIXED: after[:1] not in ("", "/"),
        }
    )


def _in_powershell_word(words: Sequence[Word], word: Word, index: int, command: str) -> Trait:
    name = _POWERSHELL_NAME.sub(r"\g<name>", command[:CONTEXT], count=1)
    is_expression = name[:1] in f"$@[0123456789{HIDDEN}{MARK}"
    for_program = not (is_expression or _CMDLET.match(name))
    before, after = around(word.string, word.start(), len(word[0]))
    # A program takes no array, and a bracket that touches a string is part of its expression.
    is_in_array = for_program and (before.rstrip().endswith(",") or after.lstrip().startswith(","))
    is_whole = word[0] == MARK or (not is_expression and _POWERSHELL_ARGUMENT.fullmatch(word[0]))
    return _traits(
        {
            Trait.UNQUOTABLE: not is_whole
            or is_in_array
            or before[-1:] == ")"
            or after[:1] in ("(", "{"),
            Trait.GLUED | Trait.IN_WORD: word[0] != MARK,
            Trait.EXPRESSION: is_expression,
            Trait.FOR_PROGRAM: for_program,
        }
    )


def _in_cmd_word(words: Sequence[Word], word: Word, index: int, command: str) -> Trait:
    before, after = around(word.string, word.start() + index)
    # A program takes `""` for a literal quote, and `set` keeps quotes as part of the value.
    touches_quote = {before[-1:], after[:1]} & {HIDDEN, MARK}
    return _traits(
        {
            Trait.UNQUOTABLE: touches_quote or command.lower().startswith("set "),
            Trait.GLUED | Trait.IN_WORD: (before[-1:] + after[:1]).strip(" \t\n\v&|<>()"),
        }
    )


_IN_WORD = {"shell": _in_posix_word, "powershell": _in_powershell_word, "cmd": _in_cmd_word}
