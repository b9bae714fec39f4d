"""YAML as text, lists and mappings that keep their spelling and their lines.

The tree is built from parser events. The C composer recurses, so that deep nesting would crash
the process before any limit could be applied.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import yaml

from mkdocs_webmcp._internal.diagnostics import InputError, Place, Reporter, shorten
from mkdocs_webmcp._internal.source import LinedDict, LinedList, Node, line_at

MAX_DEPTH = 40
# Plain scalars that look like another type to PyYAML, which may then fail to convert them.
_CONVERTED = re.compile(r"\d{4}-\d|=$|<<$|[-+]?0[xb]_|\d{1000}")
_COMMENT_WITHOUT_SPACE = re.compile(r"[ \t]+(#[^\s#].*)")
_NULLS = ("~", "null", "Null", "NULL")
# What follows a keyword or a number cannot be more of the same value, and so is a comment.
_KEYWORD_KEYS = {
    "name", "type", "method", "effect", "encoding", "service", "language", "layout", "id", "render",
}  # fmt: skip
_WHOLE_VALUE = re.compile(r"true|false|-?\d[\d.]*", re.IGNORECASE)


@dataclass(frozen=True)
class Limits:
    """Both limits count what aliases expand to."""

    characters: int
    values: int


DECLARATION_LIMITS = Limits(characters=1_000_000, values=50_000)


def read_yaml(
    text: str,
    path: str,
    report: Reporter,
    *,
    first_line: int = 1,
    limits: Limits = DECLARATION_LIMITS,
    also_loaded: bool = False,
    reads_null: bool = False,
) -> Node:
    """Parse `text`, or raise `InputError`. A key with no value gets `None`.

    `also_loaded` says that the site builder will load the same text with YAML's usual types.
    With `reads_null`, a value written `null` or `~` is `None` too.
    """
    if len(text) > limits.characters:
        message = f"The YAML is longer than {limits.characters:,} characters."
        raise InputError(first_line, "limit", message, "Split it, or shorten it.")
    try:
        builder = _Builder(text, path, report, first_line, limits, also_loaded, reads_null)
        return Node(path, first_line, builder.document())
    except yaml.reader.ReaderError as error:
        line = line_at(text, text.find(chr(error.character))) + first_line - 1
        message = f"The control character U+{error.character:04X} is not allowed in YAML."
        raise InputError(line, "yaml-syntax", message, "Remove it.") from None
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, first_line) from None


def _syntax_error(error: yaml.MarkedYAMLError, first_line: int) -> InputError:
    assert error.problem_mark
    line = failing_line = error.problem_mark.line + first_line
    # PyYAML's scanner reads ahead, and so may reach its own depth limit before we reach ours.
    if "nesting depth" in str(error):
        return _too_deep(line)
    # An unclosed quote or bracket, or a missing colon, is noticed lines after it was typed.
    if error.context_mark and re.search("quoted scalar|flow|simple key", error.context or ""):
        line = error.context_mark.line + first_line
    where = f" on line {failing_line}" if failing_line != line else ""
    hint = (
        "Check that this line and the one above are lined up as 'key: value', with no tab or "
        "no-break space. Put a text in single quotes if it starts with punctuation, or holds ': ' "
        "or a backslash."
    )
    return InputError(line, "yaml-syntax", f"This is not valid YAML: {error.problem}{where}.", hint)


def _too_deep(line: int) -> InputError:
    message = f"The YAML is nested more than {MAX_DEPTH} levels deep."
    return InputError(line, "limit", message, "Flatten it.")


@dataclass
class _Builder:
    text: str
    path: str
    report: Reporter
    first_line: int
    limits: Limits
    also_loaded: bool
    reads_null: bool

    def __post_init__(self) -> None:
        self._events = iter(yaml.CSafeLoader(self.text).get_event, None)
        self._has_comments = "#" in self.text
        self._anchors: dict[str, tuple[object, int, int, int]] = {}
        """Each anchor's value, and how many values, characters and levels it holds."""
        self._values = self._characters = 0
        self._deepest = 0
        """The greatest depth within the value that is being read."""

    @cached_property
    def _lines(self) -> list[str]:
        return re.split("\r\n|[\n\r\x85\u2028\u2029]", self.text)

    def document(self) -> object:
        documents: list[object] = []
        for event in self._events:
            if isinstance(event, yaml.NodeEvent) and (value := self._node(event, 0)) is not None:
                if documents:
                    message = "A second YAML document starts here."
                    raise InputError(self._line(event), "yaml-syntax", message, "Remove the '---'.")
                documents.append(value)
        return documents[0] if documents else None

    def _line(self, event: Any) -> int:
        return int(event.start_mark.line) + self.first_line

    def _count(self, event: Any, values: int, characters: int) -> None:
        self._values += values
        self._characters += characters
        if self._values > self.limits.values or self._characters > self.limits.characters:
            raise InputError(
                self._line(event),
                "limit",
                f"With its aliases expanded, the YAML holds more than {self.limits.values:,} "
                f"values or {self.limits.characters:,} characters.",
                "Split it, or repeat less through aliases.",
            )

    def _node(self, event: Any, depth: int, is_key: bool = False) -> object:
        if depth > MAX_DEPTH:
            raise _too_deep(self._line(event))
        kind = type(event)
        if kind is yaml.AliasEvent:
            return self._alias(event, depth)
        if event.tag and event.tag not in yaml.SafeLoader.yaml_constructors:
            message = f"{shorten(event.tag)} is read as a YAML tag."
            raise InputError(self._line(event), "yaml-syntax", message, "Put the text in quotes.")
        values, characters, deepest = self._values, self._characters, self._deepest
        self._deepest = depth
        self._count(event, 1, len(getattr(event, "value", "")))
        value: object
        if kind is yaml.ScalarEvent:
            is_null = self.reads_null and event.value in _NULLS and not (is_key or event.tag)
            value = None if not event.style and (is_null or not event.value) else event.value
        elif kind is yaml.SequenceStartEvent:
            value = self._sequence(depth + 1)
        else:
            value = self._mapping(event.flow_style, depth + 1)
        if event.anchor:
            size = (self._values - values, self._characters - characters)
            self._anchors[event.anchor] = (value, *size, self._deepest - depth)
        self._deepest = max(deepest, self._deepest)
        return value

    def _alias(self, event: Any, depth: int) -> object:
        if event.anchor not in self._anchors:
            raise InputError(
                self._line(event),
                "yaml-syntax",
                f"The alias '*{event.anchor}' refers to itself or to no anchor above it.",
                "If it is text, put it in quotes.",
            )
        value, values, characters, levels = self._anchors[event.anchor]
        self._count(event, values, characters)
        self._deepest = max(self._deepest, depth + levels)
        if self._deepest > MAX_DEPTH:
            raise _too_deep(self._line(event))
        return value

    def _sequence(self, depth: int) -> LinedList:
        items = LinedList()
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            items.lines[len(items)] = self._line(event)
            items.append(self._node(event, depth))
            self._check_plain_scalar(event, None)
            if type(event) is yaml.ScalarEvent and not event.style and " - " in event.value:
                self._check_joined_items(event)
        return items

    def _check_joined_items(self, event: Any) -> None:
        """YAML takes an item that is indented too far for more of the item above it."""
        for index in range(event.start_mark.line + 1, event.end_mark.line + 1):
            if (line := self._lines[index].strip()).startswith("- "):
                self.report(
                    Place(self.path, index + self.first_line),
                    "misread-text",
                    f"{shorten(line)} is read as a part of the item above it.",
                    "Line up the dashes. If it is one text, put it in quotes.",
                )

    def _mapping(self, in_braces: bool, depth: int) -> LinedDict:
        mapping = LinedDict()
        merged: list[Any] = []
        while not isinstance(key_event := next(self._events), yaml.MappingEndEvent):
            line = self._line(key_event)
            key = self._node(key_event, depth, is_key=True)
            value = self._node(value_event := next(self._events), depth)
            if not isinstance(key, str):
                hint = "Put text that starts with '{' or '[' in quotes."
                raise InputError(line, "yaml-syntax", "A key must be text.", hint)
            if key == "<<" and not getattr(key_event, "style", None):
                sources = value if isinstance(value, list) else [value]
                if not all(isinstance(source, dict) for source in sources):
                    hint = "Write '<<: *anchor', or put '<<' in quotes."
                    raise InputError(line, "yaml-syntax", "'<<' needs a mapping.", hint)
                merged += sources
            elif in_braces and mapping and value is None and ":" not in self._after(key_event, 3):
                # YAML reads `{label: Yes, please}` as two keys.
                self.report(
                    Place(self.path, line),
                    "yaml-syntax",
                    f"{shorten(key)} is read as a key with no value.",
                    "Inside {…} a comma ends the value. Put the whole text in quotes.",
                )
            elif key in mapping:
                message = f"{shorten(key)} is given twice, first on line {mapping.lines[key]}."
                hint = "Remove one, or add the missing '- '."
                self.report(Place(self.path, line), "duplicate-key", message, hint)
            else:
                self._check_plain_scalar(key_event, None)
                lost = self._check_plain_scalar(value_event, key)
                # Later checks get the value that was meant, or they would report it as missing.
                mapping[key], mapping.lines[key] = lost if value is None else value, line
        for source in merged:
            for name in source:
                if name not in mapping:
                    mapping[name], mapping.lines[name] = source[name], source.lines[name]
        return mapping

    def _after(self, event: Any, length: int) -> str:
        """What follows the event on its line."""
        mark = event.end_mark
        line = self._lines[mark.line] if mark.line < len(self._lines) else ""
        return line[mark.column : mark.column + length]

    def _check_plain_scalar(self, event: Any, key: str | None) -> str | None:
        """Report unquoted text that YAML does not read as meant, and return any that it drops."""
        if type(event) is not yaml.ScalarEvent or event.style:
            return None
        lost = None
        comment = self._has_comments and _COMMENT_WITHOUT_SPACE.match(self._after(event, 80))
        if comment and key not in _KEYWORD_KEYS and not _WHOLE_VALUE.fullmatch(event.value):
            lost = comment[1].rstrip()
            fix = "Put the whole text in quotes" if event.value else f'Write "{lost}", in quotes'
            self.report(
                Place(self.path, self._line(event)),
                "misread-text",
                f"{shorten(lost)} is read as a comment and left out.",
                f"{fix}. If it is a comment, add a space after '#'.",
            )
        if self.also_loaded and _CONVERTED.match(event.value):
            try:
                yaml.load(event.value, Loader=yaml.CSafeLoader)
            except (ValueError, yaml.YAMLError):
                self.report(
                    Place(self.path, self._line(event)),
                    "yaml-syntax",
                    f"MkDocs cannot load {shorten(event.value)}, and would drop the front matter.",
                    "Correct it, or put it in quotes.",
                )
        return lost
