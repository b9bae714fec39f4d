"""What variables and cells have in common: the build puts their values into the author's texts."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from mkdocs_webmcp._internal.diagnostics import Place, Reporter

CONTEXT = 200
"""How much of a text a check reads beside one place, so that a long text takes linear time."""
FLAG_AT_END = re.compile(r"""(?<!\S)--?\w[\w-]*(?: +(?:[\\`^]\n[ \t]*)?|=)["']?\Z""")
BEFORE_A_COMMAND = r"(?:\A|&&|\|) *(?:\$ +|sudo +(?:-\w+ +)*|\w+=\S* +)*"
"""A pattern for what may stand before the name of a command."""
# `${name}` belongs to a shell, `%{name}` to curl, and `{{name}}` to some other template.
_BARE_NAME = re.compile(r"(?<![$%{])\{((?!\d)[\w.-]{1,128})(?::raw|:quoted)?\}")


class Insert(NamedTuple):
    """One use of a variable or a cell."""

    name: str
    """With its `vars.` or `row.`."""
    modifier: str
    at: Place
    """Where a fault in the value is reported."""
    written_at: Place

    @property
    def is_cell(self) -> bool:
        return self.name.startswith("row.")


Segment = tuple[str, Insert | None]


class Filled(str):
    """A text that remembers which of its stretches were inserted, since those have more rules."""

    segments: Sequence[Segment]

    def __new__(cls, segments: Sequence[Segment]) -> Filled:
        filled = super().__new__(cls, "".join(text for text, _ in segments))
        filled.segments = segments
        return filled


def segments_of(text: str) -> Sequence[Segment]:
    return text.segments if isinstance(text, Filled) else [(text, None)]


def fill(text: str, pattern: re.Pattern[str], value_of: Callable[[re.Match[str]], Segment]) -> str:
    """Put a value in place of each match. A text that has none is returned as it is."""
    if not pattern.search(text):
        return text
    segments: list[Segment] = []
    for written, insert in segments_of(text):
        end = 0
        for found in pattern.finditer(written):
            segments += [(written[end : found.start()], insert), value_of(found)]
            end = found.end()
        segments.append((written[end:], insert))
    return Filled([(each, insert) for each, insert in segments if each or insert])


def touches_word(before: str, after: str, marks: str = ";&|()<>") -> bool:
    """Whether what stands between two texts is part of a longer word. `marks` end a word."""
    neighbours = before.rstrip("'\"")[-1:] + after.lstrip("'\"")[:1]
    return bool(neighbours.strip(f" \t\n{marks}"))


def empty_inserts(text: str) -> Iterator[tuple[Insert, str, str]]:
    """Each that is empty and not `:raw`, with the texts before and after it."""
    offset = 0
    for value, insert in segments_of(text):
        if insert and not value and insert.modifier != "raw":
            yield insert, text[max(offset - CONTEXT, 0) : offset], text[offset : offset + CONTEXT]
        offset += len(value)


def report_empty(name: str, at: Place, place: str, report: Reporter) -> None:
    """`place` ends the sentence that says where the value stands."""
    hint = f"Give it a value, or leave that part out with a 'when'. Or write '{{{name}:raw}}'."
    report(at, "misread-text", f"'{{{name}}}' is empty, and {place}.", hint)


def check_prefix(
    text: str, prefix: str, needs_it: Callable[[str], bool], at: Place, report: Reporter
) -> None:
    """Report a `{version}` that lacks its `vars.`, or a `{url}` that lacks its `row.`."""
    for name in filter(needs_it, dict.fromkeys(_BARE_NAME.findall(text))):
        message = f"'{{{name}}}' names no field, so its braces would stay in the text."
        hint = f"Did you mean '{{{prefix}.{name}}}'? To keep it, write '{{{name}:literal}}'."
        report(at, "misread-text", message, hint)
