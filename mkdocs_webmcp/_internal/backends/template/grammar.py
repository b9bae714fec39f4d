"""The keys of a template's cases and parts.

Each level is validated on its own as `reading.py` comes to it, so that faults keep their lines.
"""

from __future__ import annotations

from pydantic import SkipValidation

from mkdocs_webmcp._internal.model.base import Model, Text, When


class Part(Model):
    """A piece of the text, or a group of pieces."""

    when: When = None
    """A condition. Leave it out for a part that always applies."""
    text: str | None = None
    """The text, with `{field}` placeholders."""
    each: Text | None = None
    """A field. The text is repeated for each of its chosen values, or each of its filled lines."""
    parts: SkipValidation[list[str | Part]] | None = None
    """The parts of a group."""
    join: str | None = None
    """What stands between the group's parts. Default: the same as around the group."""


class Case(Model):
    """One result, and when it applies."""

    when: When = None
    """A condition. Leave it out for a case that always applies."""
    text: str | None = None
    """The text, with `{field}` placeholders."""
    parts: SkipValidation[list[str | Part]] | None = None
    """Pieces of the text, each of which may have a condition."""
    join: str | None = None
    """What stands between the parts. Default: a line break."""
    error: Text | None = None
    """Refuses these choices, with this message."""
