"""The keys of a template's cases and parts.

Each level is validated on its own as `reading.py` comes to it, so that faults keep their lines.
"""

from __future__ import annotations

from typing import Any, Literal

from pydantic import SkipValidation

from mkdocs_webmcp._internal.model import Model, Text, When, described

_TEXT = described("The text, with `{field}` placeholders.", default=None)
_PARTS = described("Pieces of the text, each of which may have a condition.", default=None)
_JOIN = described("What stands between the parts. Default: a line break.", default=None)


def _when(noun: str) -> Any:
    return described(f"A condition. Leave it out for a {noun} that always applies.", default=None)


class Part(Model):
    """A piece of the text, or a group of pieces."""

    when: When = _when("part")
    text: str | None = _TEXT
    each: Text | None = described(
        "A field. The text is repeated for each of its chosen values, or each of its filled lines.",
        default=None,
    )
    parts: SkipValidation[list[str | Part]] | None = described(
        "The parts of a group.", default=None
    )
    join: str | None = described(
        "What stands between the group's parts. Default: the same as around the group.",
        default=None,
    )
    first: SkipValidation[list[str | Part]] | None = described(
        "Parts, of which only the first that applies is given.", default=None
    )


class Block(Model):
    """One of several results, with a copy button of its own."""

    when: When = _when("block")
    title: str | None = described("What stands above the text, such as a file name.", default=None)
    language: Text | None = described("In place of the case's or the form's.", default=None)
    text: str | None = _TEXT
    parts: SkipValidation[list[str | Part]] | None = _PARTS
    join: str | None = _JOIN


class LabelledUrl(Model):
    """A download or a page."""

    label: str | None = described("What people see. Default: the URL.", default=None)
    url: str = described("A URL or a page's path, which may hold placeholders.")


class Note(Model):
    """One of several notes."""

    when: When = _when("note")
    text: str | None = described("Inline Markdown, which may hold placeholders.", default=None)


class Case(Model):
    """One result, and when it applies."""

    when: When = _when("case")
    text: str | None = _TEXT
    parts: SkipValidation[list[str | Part]] | None = _PARTS
    join: str | None = _JOIN
    error: Text | None = described("Refuses these choices, with this message.", default=None)
    blocks: SkipValidation[list[str | Block]] | None = described(
        "In place of `text`: several results, each with a copy button.", default=None
    )
    language: Text | None = described("In place of the form's, for the quoting too.", default=None)
    note: SkipValidation[str | list[str | Note]] | None = described(
        "Inline Markdown below the result, or a list of `{when, text}`.", default=None
    )
    links: SkipValidation[str | list[str | LabelledUrl] | dict[str, str]] | None = described(
        "A list of `{label, url}`, a mapping from labels to URLs, or one URL.", default=None
    )
    matrix: Text | None = described(
        "A data file, as `PATH` or `PATH#/pointer`. The case is repeated for each of its rows.",
        default=None,
    )
    levels: list[Text] | None = described(
        "For a `matrix` of nested mappings: the field whose values are the keys at each depth.",
        default=None,
    )
    other_rows: Literal["skip"] | None = described(
        "For a `matrix`: `skip` drops the rows that give no answer, which are otherwise errors.",
        default=None,
    )
