"""`{field}` in an author's text. Any other braces are literal."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from mkdocs_webmcp._diagnostics import Spot, closest, shorten

_BRACES = re.compile(r"\{([^{}\n]{1,200})\}")


@dataclass(frozen=True)
class Placeholder:
    field: str
    raw: bool


def split_placeholders(text: str, fields: Collection[str], at: Spot) -> list[str | Placeholder]:
    """Literal text and placeholders in turn, starting and ending with text."""
    parts: list[str | Placeholder] = []
    end = 0
    for match in _BRACES.finditer(text):
        inner = match[1]
        name = inner if inner in fields else inner.removesuffix(":raw")
        if name in fields:
            parts += [text[end : match.start()], Placeholder(name, raw=name != inner)]
            end = match.end()
        # `${VERSION}` beside a field `version` is the shell's, not a slip.
        elif text[match.start() - 1 : match.start()] != "$":
            word = re.fullmatch(r"\s*([\w.-]+)\s*(:\s*\w{3})?\s*", inner)
            if word and (meant := closest(word[1], fields, cutoff=0.75)):
                at.report(
                    "placeholder-typo",
                    f"{shorten(match[0])} is no placeholder, and stays as it is.",
                    f"Did you mean '{{{meant}{':raw' if word[2] else ''}}}'?",
                )
    return [*parts, text[end:]]
