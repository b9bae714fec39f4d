"""Says what kind of place each mark of a text stands in. Where it is unsure, quotes do not fit."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Flag, auto
from functools import cached_property, lru_cache

from mkdocs_webmcp._internal.source.inserts import CONTEXT, touches_word
from mkdocs_webmcp._internal.templates.layout import Layout
from mkdocs_webmcp._internal.templates.lexing import HIDDEN, MARK, NOT_READ, SHELLS, Lexed, around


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
    IN_ARRAY = auto()
    """In PowerShell, beside a comma in such an argument. The comma needs a value on each side."""
    BARE_KEY = auto()
    """In TOML, a key that has no quotes."""


# These split the `bare` text, in which no quoted character is left. A token of no kind is a word.
_TOKENS = {
    "shell": r"(?P<stop>&&|\|\||[;\n]|(?<![<>|])&(?!>))|(?P<pipe>\|&?\s*)|(?P<open>\(|\{(?=\s))"
    r"|(?P<close>\)|(?<![^\s;])\}(?![^\s;&|)<>]))|&?[<>]+[&|]?|[^\s;&|()<>]+",
    "powershell": r"(?P<stop>&&|\|\||[;\n])|(?P<pipe>\|\s*)|(?P<open>[({])|(?P<close>[)}])"
    r"|,\s*|\$[\w:.]+\+?=|[^\s;|(){},]+",
    "cmd": r"(?P<stop>\n)|(?P<pipe>[&|]+)|(?P<open>\()|(?P<close>\))|[^\s&|()<>@]+",
}
_NESTING = dict.fromkeys(["if", "for", "select", "while", "until", "case"], 1)
_NESTING |= dict.fromkeys(["fi", "done", "esac"], -1)

_PROGRAMS = {
    "ash", "bash", "csh", "dash", "fish", "ksh", "sh", "tcsh", "zsh", "$shell", "${shell}", "pwsh",
    "powershell", "eval", "ssh", "mosh", "su", "runuser", "watch", "xargs", "parallel",
}  # fmt: skip
"""These read their words again. `sudo` or `docker run` can start them, so any word counts."""
_ON_WINDOWS = _PROGRAMS | {"cmd", "wsl", "iex", "invoke-expression"}
_READERS = {"shell": _PROGRAMS, "powershell": _ON_WINDOWS, "cmd": _ON_WINDOWS | {"call", "for"}}
_RUNS_A_SCRIPT = re.compile(
    rf"(?<![^ /])(?:ba|z)?sh(?: -| -s -- .*| (?!-)[^\s{MARK}]+\.sh(?: .*)?)?$"
)
_BEFORE_A_NAME = (
    r"(?:(?:!|if|then|elif|else|while|until|do|time|command|builtin|exec|sudo|doas|env|nohup"
    rf"|-\S*|[\w{MARK}]+\+?=\S*) )*"
)
_DECLARATION = "(?:declare|export|local|readonly|typeset)"
_BEFORE_AN_ASSIGNMENT = re.compile(rf"{_BEFORE_A_NAME}(?P<declares>{_DECLARATION} .*)?")
_ASSIGNS = re.compile(rf"(?:{_DECLARATION} )?\$?[\w:]+ ?\+?=")
# These builtins take code, a sum or a variable's name, and `x[$(id)]` is all three. They count only
# as a command's name, so that `npm test` is an ordinary one.
_EVALUATES = re.compile(
    rf"{_BEFORE_A_NAME}(?:(?:let|trap|alias|read|printf?|test|\[|unset|shift|exit|return) "
    rf"|{_DECLARATION}(?: \S+)* -)"
)

_BEFORE_A_POWERSHELL_NAME = re.compile(r"^(?:.*?(?: |\$[\w:.]+)\+?= )?(?i:return |throw |else )?")
_CMDLET = re.compile(r"[A-Z][A-Za-z]+-[A-Z]|(?i:add|get|install|invoke|new|remove|set|write)-")
# PowerShell ends an argument that starts with a quote at its end, and `-Name='a'` keeps its quotes.
_POWERSHELL_ARGUMENT = re.compile(rf"(?:--)?[\w./\\][\w./\\:={MARK}-]*")


@dataclass(eq=False)
class _Command:
    line: int
    """Commands share a number if one can pipe into another, as all in a group or a loop can."""
    words: list[re.Match[str]] = field(default_factory=list)

    @cached_property
    def text(self) -> str:
        return " ".join(word[0].strip() for word in self.words)


def places(layout: Layout, lexed: Lexed) -> Iterator[tuple[int, Trait]]:
    """The traits at each of the layout's marks."""
    is_shell = lexed.dialect in SHELLS
    for offset in layout.slots:
        before, after = around(lexed.text, offset)
        if lexed.text[offset] != MARK:
            # It stands in a command's output, or for whole lines of YAML.
            yield offset, Trait.GLUED | Trait.NO_HOME if is_shell else Trait.UNQUOTABLE
        elif not is_shell:
            yield offset, _in_document(lexed, offset)
        elif kind := lexed.spans[offset].kind:
            found = {
                Trait.GLUED: lexed.dialect == "shell" and (before[-1:] + after[:1]).strip(),
                Trait.IN_WORD: kind not in NOT_READ and touches_word(before, after),
            }
            yield offset, Trait.UNQUOTABLE | _traits(found)
    for command, shared in _commands_with_marks(layout, lexed) if is_shell else ():
        in_word = _IN_WORD[lexed.dialect]
        for number, word in enumerate(command.words):
            for mark in re.finditer(MARK, word[0]):
                yield word.start() + mark.start(), shared | in_word(command, number, mark.start())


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
    follower = r"\]+ *$" if re.search(rf"(?:^|\n) *\[+{key}\Z", before) else "="
    return lexed.dialect == "toml" and bool(re.match(key + follower, after, re.M))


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
            found.append(command := _Command(command.line + 1 if starts_line else command.line))
        else:
            is_first = all(word[0] in ("!", "do", "then", "else") for word in command.words)
            if is_first and lexed.dialect == "shell":
                depth = max(depth + _NESTING.get(token[0], 0), 0)
            command.words.append(token)
    return found


@lru_cache(maxsize=1024)
def _name_a_reader(texts: tuple[str, ...], dialect: str) -> bool:
    """Whether a word of these texts is a batch file, or one of the `_READERS`."""
    words = re.split(r"[\s`();&|]", re.sub(r"[\"']", "", " ".join(texts)).lower())
    names = (re.split(r"[/\\]", word)[-1].removesuffix(".exe") for word in words)
    return any(name in _READERS[dialect] or name.endswith((".bat", ".cmd")) for name in names)


def _is_reader(layout: Layout, word: re.Match[str], dialect: str) -> bool:
    written = layout.text[word.start() : word.end()].replace("\\\n", "")
    # A string such as 'use bash' is one word, while `$(which sh)` has words of its own.
    own = written if re.search("[(`]", written) else re.sub(r"[\s;&|]", "_", written)
    options = (layout.slots[at].options for at in range(*word.span()) if at in layout.slots)
    return any(_name_a_reader(texts, dialect) for texts in ((own,), *options))


def _runs_a_script(command: _Command, layout: Layout) -> bool:
    """Whether the command is a shell that is given its script in every answer."""
    if "<" in command.text or not (found := _RUNS_A_SCRIPT.search(command.text)):
        return False
    shell, *rest = command.words[command.text.count(" ", 0, found.start()) :]
    script = rest[0] if rest else shell
    return not any(shell.start() < part.start <= script.start() for part in layout.optional)


def _commands_with_marks(layout: Layout, lexed: Lexed) -> Iterator[tuple[_Command, Trait]]:
    """Each comes with `READ_AGAIN`, or with no trait."""
    commands = _commands(layout, lexed)
    readers: dict[int, list[_Command]] = {}
    rows = set()
    for command, word in ((each, word) for each in commands for word in each.words):
        if _is_reader(layout, word, lexed.dialect):
            readers.setdefault(command.line, []).append(command)
            rows.add(lexed.text.rfind("\n", 0, word.start()))
    for command in (each for each in commands if MARK in each.text):
        own, text = readers.get(command.line, []), command.text
        is_read: object = own
        # What is assigned may be used by any command in the same row of the text.
        if not own and _ASSIGNS.match(text):
            is_read = lexed.text.rfind("\n", 0, command.words[0].start()) in rows
        if lexed.dialect == "shell":
            only_runs_script = own == [command] and _runs_a_script(command, layout)
            is_read = (is_read and not only_runs_script) or _EVALUATES.match(text)
        yield command, Trait.READ_AGAIN if is_read else Trait.NONE


def _in_posix_word(command: _Command, number: int, index: int) -> Trait:
    """`number` counts the command's words, and `index` the characters of that word."""
    word = command.words[number]
    before, after = around(word[0], index)
    earlier = "".join(f"{each[0]} " for each in command.words[max(number - CONTEXT, 0) : number])
    name = re.match(rf"[A-Za-z_{MARK}][\w{MARK}]*\+?=", before)
    assigns = _BEFORE_AN_ASSIGNMENT.fullmatch(earlier)
    value_start = name.end() if name and assigns else 0
    names_a_variable = assigns and assigns["declares"] and not value_start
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


def _in_powershell_word(command: _Command, number: int, index: int) -> Trait:
    word = command.words[number]
    name = _BEFORE_A_POWERSHELL_NAME.sub("", command.text[:CONTEXT])
    is_expression = name[:1] in f"$@[0123456789{HIDDEN}{MARK}"
    for_program = not (is_expression or _CMDLET.match(name))
    before, after = around(word.string, word.start(), len(word[0]))
    is_argument = not is_expression and _POWERSHELL_ARGUMENT.fullmatch(word[0][:CONTEXT])
    # A program takes no array, and a bracket that touches a string is part of its expression.
    is_in_array = for_program and "," in (before.rstrip()[-1:], after.lstrip()[:1])
    is_attached = before.endswith(")") or after.startswith(("(", "{"))
    return _traits(
        {
            Trait.UNQUOTABLE: not (word[0] == MARK or is_argument) or is_in_array or is_attached,
            Trait.GLUED | Trait.IN_WORD: word[0] != MARK,
            Trait.IN_ARRAY: is_in_array and word[0] == MARK,
            Trait.EXPRESSION: is_expression,
            Trait.FOR_PROGRAM: for_program,
        }
    )


def _in_cmd_word(command: _Command, number: int, index: int) -> Trait:
    before, after = around(command.words[number][0], index)
    # A program takes `""` for a literal quote, and `set` keeps quotes as part of the value.
    touches_quote = {before[-1:], after[:1]} & {HIDDEN, MARK}
    return _traits(
        {
            Trait.UNQUOTABLE: touches_quote or command.words[0][0].lower() == "set",
            Trait.GLUED | Trait.IN_WORD: before or after,
        }
    )


_IN_WORD = {"shell": _in_posix_word, "powershell": _in_powershell_word, "cmd": _in_cmd_word}
