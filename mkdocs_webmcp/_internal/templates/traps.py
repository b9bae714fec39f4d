"""Reports the author's own text and values, where a shell or a parser would misread them.

Operators with spaces around them are always taken as meant.
"""

import json
import re
import tomllib
from collections.abc import Callable
from functools import lru_cache
from itertools import product

import yaml

from mkdocs_webmcp._internal.diagnostics import shorten
from mkdocs_webmcp._internal.model.form import NUMBER_TYPES
from mkdocs_webmcp._internal.templates.layout import Layout
from mkdocs_webmcp._internal.templates.lexing import (
    HIDDEN,
    MARK,
    SHELLS,
    UNSAFE_IN_CMD,
    Dialect,
    Lexed,
    around,
)
from mkdocs_webmcp._internal.templates.places import Trait, value_around
from mkdocs_webmcp._internal.templates.tree import Slot

Fault = tuple[str, str]
"""A message and a hint."""

_READERS = {"shell": "a shell", "powershell": "PowerShell", "cmd": "cmd.exe"}
_REDIRECTS = "takes '{}' for a redirection"
_ENDS = "ends the command at '{}'"
_GLOBS = "takes '{}' for a file pattern, and zsh stops with “no matches found”"
_SYNTAX = "takes '{}' for its own syntax"

# In these patterns, `§` is a placeholder, and the group `at` is the character at fault.
_COMPARISON = r" *(?:(?:python|platform|implementation)_\w+|sys_platform|os_name) *[<>=!~]+ *\S+"
_REQUIREMENT = (rf"(?<!\S)\S+ *(?P<at>;){_COMPARISON}(?: (?:and|or){_COMPARISON})*", _ENDS)
_AMPERSAND = (r"[^\s&|<>;](?P<at>&)[\w§]", _ENDS)
_IN_SH_AND_CMD = [
    _REQUIREMENT,
    (r"(?<![<>])(?P<at>[<>])(?:=| ?\d+\.[\d*]|(?<=[^\s\d&][<>])[\d§])", _REDIRECTS),
    (r"[A-Za-z][\w.-]{0,80}\d(?P<at>[<>])[\d§]", _REDIRECTS),
    (r"(?<![^\s=/:@])(?P<at><)[A-Za-z][\w-]*>(?![^\s/:@.])", _REDIRECTS),
    _AMPERSAND,
    # A word processor makes these of plain quotes and hyphens.
    (r"(?<![^\s=])(?P<at>[“‘]|[–—](?=[\w-]))", "passes on the typographic '{}' as it is"),
]
# The start of an argument. A shell expands no file pattern in an assignment.
_ARGUMENT = r"(?<=[^\s;&|(])(?<!export)(?<!local)(?<!readonly)[ \t]+"
_RULES = {
    "shell": [
        *_IN_SH_AND_CMD,
        (_ARGUMENT + r"(?=[^\s?]*://|[^\s?]*\?[\w§]+=)[^\s?]*+(?P<at>\?)", _GLOBS),
        (_ARGUMENT + r"[\w§\"./@:+=-]+(?P<at>\[)"
         r"(?!\w-\w|\d+\])[\w§,.-]+\](?![\w§./*\[]|\+?=[^=])", _GLOBS),
        (_ARGUMENT + r"[\w§.-]+[=@][\d§.=]+(?P<at>\*)", _GLOBS),
        (r"(?:install|add) [^\n;&|]{0,200} (?P<at>=)=", "takes '==' for a program's name in zsh"),
        (r"[\w§](?<!\bin)(?<!\bdo)(?<!\bif)(?<!then)(?<!else)(?<!time)(?<!while)(?<!until)(?<!elif)"
         r" ?(?P<at>\()(?! *\))", _SYNTAX),
    ],
    "powershell": [
        _REQUIREMENT,
        (r"(?<!\S)(?P<at><|>(?==| ?\d+\.\d))", _REDIRECTS),
        _AMPERSAND,
        (r"[\w§]@(?P<at>\{)", _SYNTAX),
        (r"(?<=\s)-[A-Za-z][\w=§-]*(?P<at>\.)[\w§]", "splits the argument at '{}'"),
    ],
    "cmd": [
        *_IN_SH_AND_CMD,
        (r"(?:install|add) [^\n&|]{0,200} (?P<at>')", "keeps the single quotes"),
    ],
}  # fmt: skip
_IN_TEXT = {
    dialect: [(re.compile(pattern.replace("§", MARK)), effect) for pattern, effect in rules]
    for dialect, rules in _RULES.items()
}
_ESCAPES = {"shell": "\\", "powershell": "`", "cmd": "^"}
_IS_SUSPECT = re.compile(r"""[<>&?\[*('"`{;‘’“”–—]|[\\^][ \t]| ==| -[A-Za-z][^\s.]*\.""")

# What a value cannot hold if it is to arrive as it is written, by the kind of span around it.
_IN_VALUE = {
    "shell": {
        "": r"""[\s'"\\`$&|;<>()\[\]{}*?]|^[#=]""",
        "single": "'",
        "double": r'["$`]|\\(?![^\\$`"])',
    },
    "powershell": {
        "": r"""[\s'"‘-„`$&|;(){}]|^(?:[#<>]|@\w+$|-[A-Za-z][^.]*\.)""",
        "single": "['‘-‛]",
        "double": '["“-„$`]',
    },
    "cmd": {"": r'[\s"&|<>^%]', "double": '["%]'},
}
_LOADERS: dict[str, Callable[[str], list[object]]] = {
    "json": lambda text: json.loads(f"[{text}]"),
    "toml": lambda text: tomllib.loads(f"k = [{text}]")["k"],
    "yaml": lambda text: [yaml.load(f"k: {text}", yaml.CSafeLoader)["k"]],
}
_PIECE_OF_A_DOCUMENT = re.compile(r"""["'\[{]|# |.*(?:\n| = )""")


def may_hold_trap(text: str) -> bool:
    """A quick test, which most commands do not pass."""
    return bool(_IS_SUSPECT.search(text))


def in_command(layout: Layout, lexed: Lexed) -> tuple[int, str, str] | None:
    """The offset, the message and the hint for the first trap in a shell's text."""
    text, dialect, characters = lexed.text, lexed.dialect, list(lexed.bare)
    for (start, end, _), insert in layout.inserts:
        if insert.modifier == "raw":
            characters[start:end] = re.sub(r"\S", HIDDEN, lexed.bare[start:end])
    escape, bare = _ESCAPES[dialect], "".join(characters)
    for gap in re.finditer(rf"(?<=\s){re.escape(escape)}[ \t]+(?:#.*)?\n", text):
        if lexed.spans[gap.start()].kind == "escape" and not lexed.open_at(gap.start()).kind:
            message = f"A space follows '{escape}', so {_READERS[dialect]} ends the command there."
            return gap.start(), message, f"Remove all that follows '{escape}' on its line."
    for pattern, effect in _IN_TEXT[dialect]:
        if found := pattern.search(bare):
            start, end = found.span(0 if found["at"] == ";" else "at")
            return _in_words(layout, lexed, start, end, effect.format(found["at"]))
    if span := lexed.unclosed:
        effect = "finds a quote or a bracket that is not closed"
        return _in_words(layout, lexed, span.start, span.start + 1, effect)
    return None


def _in_words(
    layout: Layout, lexed: Lexed, start: int, end: int, effect: str
) -> tuple[int, str, str]:
    before, after = around(lexed.text, start, end - start)
    offsets = range(start - len(re.split(r"\s", before)[-1]), end + len(re.split(r"\s", after)[0]))
    word = [layout.slots.get(offset, lexed.text[offset]) for offset in offsets]
    written = "".join(map(str, word))
    message = f"In {shorten(written)}, {_READERS[lexed.dialect]} {effect}."
    if lexed.text[start] in "“‘–—":
        return start, message, "Write plain quotes and hyphens, or put the word in plain quotes."
    hint = f"Add quotes, and type them as part of the command: {_quoted(word, lexed.dialect)}"
    return start, message, f"{hint} (or, if an operator is meant, put spaces around it)."


def _quoted(word: list[str | Slot], dialect: Dialect) -> str:
    """A word in quotes. In a POSIX shell, free text stays outside them, and brings its own."""
    text = ""
    for each in word:
        stays_outside = isinstance(each, Slot) and each.needs_quoting and dialect == "shell"
        text += f"{MARK}{each}" if stays_outside else str(each)
    if " " in text or ";" in text:
        # The strings in a requirement keep their quotes, which must differ from those around it.
        quote, inner = "'\"" if dialect == "shell" else "\"'"
        text = text.replace(quote, inner)
    else:
        text = (text if text.count("'") == 1 else text.replace("'", "")).replace('"', "")
        quote = '"' if dialect == "cmd" or re.search(r"['$]", text) else "'"
    runs = re.split(rf"{MARK}(\{{.*?\}})", text)
    return "".join(run if n % 2 or not run else quote + run + quote for n, run in enumerate(runs))


def in_quotes(slot: Slot, dialect: Dialect) -> Fault | None:
    """The fault, if one of the author's values holds what no quotes can protect."""
    for option in slot.options if dialect == "cmd" else ():
        if found := re.search(UNSAFE_IN_CMD, option):
            message = f"In {shorten(option)}, cmd.exe {_SYNTAX.format(found[0])}, even in quotes."
            return message, f"""If that is meant, write "{{{slot.placeholder.field}:raw}}"."""
    return None


def in_optional_part(slot: Slot, layout: Layout, lexed: Lexed, offset: int) -> Fault | None:
    """The fault, if free text is in a place for quotes only while all the parts before it apply."""
    adjoining = offset
    for start, end, at in reversed(layout.optional) if slot.is_free_text else ():
        if end > offset:
            continue
        hint = ""
        if lexed.dialect == "yaml":
            if _shields_from_block(lexed, start, end):
                hint = "Put the lines that are indented under that part into it, or into its group."
        elif lexed.open_at(start) is not lexed.open_at(end):
            hint = "Close each quote or bracket in the part or the group that opens it."
        elif end == adjoining and lexed.dialect in ("shell", "powershell"):
            adjoining = start
            if re.search(r"(?:\$[\w:]*|(?<![^\s=])~)\Z", around(lexed.bare, start)[0]):
                hint = "Before that part, write '${NAME}' for '$NAME', and '~/' for '~'."
        if hint:
            return f"The part on line {at.line} decides how '{slot.placeholder}' is read.", hint
    return None


def _shields_from_block(lexed: Lexed, start: int, end: int) -> bool:
    """Whether the line after this part would go on a YAML block scalar if the part were missing."""
    block = lexed.spans[start - 1]
    if not start or block.kind != "scalars" or block.end > end:
        return False
    indent = re.search(r"\n( +)\S", lexed.text[block.start : block.end])
    return bool(indent and lexed.text.startswith(f"\n{indent[1]}", end - 1))


def in_value(slot: Slot, traits: Trait, lexed: Lexed, offset: int) -> Fault | None:
    """The fault, if a value that is written as it is would not arrive so."""
    dialect, kind, written = lexed.dialect, lexed.spans[offset].kind, slot.placeholder
    opt_out = f"If it is meant as it is, write '{{{written.field}:raw}}'."
    if lexed.fault and slot.is_free_text:
        return f"With all its parts, this is not valid YAML: {lexed.fault}.", opt_out
    if lexed.text[offset] != MARK or kind in ("comment", "block"):
        return None
    if Trait.UNQUOTABLE in traits and (fault := _merging(slot, traits, lexed, offset)):
        return fault
    if dialect in SHELLS:
        start = re.split(r"[^\w=./:-]", around(lexed.text, offset)[0].replace(MARK, "x"))[-1]
        found = _misread_by_shell(slot.options, dialect, kind, start)
    elif Trait.BARE_KEY in traits or (dialect == "yaml" and kind in ("", "scalars")):
        return None
    else:
        found = _misread_by_parser(slot.options, dialect, *value_around(lexed, offset))
    if not found:
        return None
    hint = f"Write '{{{written.field}:quoted}}', with no quotes around it."
    if slot.has_several:
        hint = f"Write '{{{written.field}:list}}', with no quotes or brackets around it."
    if Trait.UNQUOTABLE | Trait.IN_WORD in traits or kind == "command":
        hint = "Put the whole word in quotes of a kind that the option does not hold."
    reader = _READERS.get(dialect, dialect.upper())
    return f"With the option {shorten(found[0])}, {reader} {found[1]}.", f"{hint} {opt_out}"


def _merging(slot: Slot, traits: Trait, lexed: Lexed, offset: int) -> Fault | None:
    """The fault, if even a plain value would become a part of the syntax beside it."""
    before, after = around(lexed.text, offset)
    dialect, kind, written = lexed.dialect, lexed.spans[offset].kind, slot.placeholder
    name = dialect in ("shell", "powershell") and re.search(r"\$((?:env:)?\w+)(:?)\Z", before)
    if name and kind != "single":
        # After `$NAME:`, zsh takes these letters for modifiers.
        joins = re.compile("[aAcefFghlpPqQrstuwWx&]" if name[2] else r"\w")
        values = slot.options or ["1" if slot.field.type in NUMBER_TYPES else "a"]
        if any(map(joins.match, values)):
            message = f"After '{name[0]}', '{written}' is read as a part of that variable."
            return message, f"Write '${{{name[1]}}}{name[2]}{written}'."
    if dialect == "powershell" and not kind and Trait.EXPRESSION not in traits:
        start = offset - len(re.split(r"[\s,({;|]", around(lexed.bare, offset)[0])[-1])
        if lexed.spans[start].kind in ("single", "double"):
            message = f"PowerShell ends the argument at its closing quote, before '{written}'."
            return message, f"Move that quote to the end of the word, as in 'pkg>={written}'."
    word = re.split(r"\s", before)[-1]
    is_syntax = {
        "shell": kind in ("", "command", "process") and (word == "=" or after[:1] in ("<", ">")),
        "powershell": not kind and re.match("-[A-Za-z]", word),
        "json": not kind,
        "toml": not kind and Trait.BARE_KEY not in traits,
    }
    if slot.is_free_text and kind == "escape":
        return f"'{before[-1]}' escapes the start of '{written}'.", "Write it twice, or remove it."
    if slot.is_free_text and is_syntax.get(dialect):
        message = f"Without quotes, '{written}' is read as a part of the syntax beside it."
        return message, "Put the whole word in double quotes."
    return None


@lru_cache(maxsize=256)
def _misread_by_shell(
    options: tuple[str, ...], dialect: str, kind: str, start: str
) -> tuple[str, str] | None:
    """`start` is what stands before the option in its word."""
    pattern = _IN_VALUE[dialect].get("" if kind in ("command", "process", "backticks") else kind)
    for option in options:
        if pattern and (found := re.search(pattern, start + option)):
            effect = "splits the value at its spaces" if found[0].isspace() else _SYNTAX
            return option, effect.format(found[0][-1])
    return None


@lru_cache(maxsize=256)
def _misread_by_parser(
    options: tuple[str, ...], dialect: str, before: str, after: str
) -> tuple[str, str] | None:
    """`before` and `after` are the rest of the option's key or value."""

    def read(value: str) -> list[object]:
        try:
            return _LOADERS[dialect](f"{before}{value}{after}".replace(MARK, "1"))
        except (ValueError, RecursionError, yaml.YAMLError):
            return []

    sentinel = "73910461"
    for usual, option in product(read(sentinel)[:1], options):
        if not before + after and _PIECE_OF_A_DOCUMENT.match(option):
            continue
        if not (values := read(option)):
            return option, "cannot read the text"
        value, meant = values[0], str(usual).replace(sentinel, option)
        is_keyword = meant.lower() in ("true", "false", "null", "~")
        is_scientific = isinstance(value, float) and "e" in meant.lower()
        is_scalar = isinstance(value, str | int | float | None) and len(values) == 1
        if is_scalar and str(value) != meant and not (is_keyword or is_scientific):
            return option, f"reads {json.dumps(value, ensure_ascii=False)}"
    return None
