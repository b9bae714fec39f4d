"""`{field}` in an author's text. Any other braces are literal."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from mkdocs_webmcp._internal.diagnostics import Place, Reporter, closest, shorten
from mkdocs_webmcp._internal.model.checks import PAGE_PLACEHOLDER, report_page_placeholder
from mkdocs_webmcp._internal.model.strict import Strict
from mkdocs_webmcp._internal.source.node import texts_in

_BRACES = re.compile(r"\{([^{}\n]{1,200})\}")


@dataclass(frozen=True)
class Placeholder:
    field: str
    modifier: str = ""
    """What follows the colon, as in `{field:raw}`."""

    @property
    def raw(self) -> bool:
        return self.modifier == "raw"

    def __str__(self) -> str:
        return f"{{{self.field}:{self.modifier}}}" if self.modifier else f"{{{self.field}}}"


def split_placeholders(
    text: str,
    fields: Collection[str],
    at: Place,
    report: Reporter,
    modifiers: Collection[str] = ("raw",),
) -> list[str | Placeholder]:
    """Literal text and placeholders in turn, starting and ending with text."""
    parts: list[str | Placeholder] = []
    end = 0
    for match in _BRACES.finditer(text):
        inner = match[1]
        before = text[max(match.start() - 2, 0) : match.start()]
        name, _, modifier = (inner, "", "") if inner in fields else inner.rpartition(":")
        if name in fields and (name == inner or modifier in modifiers):
            parts += [text[end : match.start()], Placeholder(name, modifier)]
            end = match.end()
            if (
                before.endswith("{")
                and before != "${"
                and text.startswith("}", end)
                and not modifier
            ):
                message = f"The outer braces of '{{{match[0]}}}' stay around the value."
                hint = f"Did you mean '{match[0]}'?"
                if "literal" in modifiers:
                    hint += f" To keep them, write '{{{{{name}:raw}}}}'."
                report(at, "misread-text", message, hint)
        elif modifier == "literal" and modifier in modifiers:
            parts += [text[end : match.start()], Placeholder(name, modifier)]
            end = match.end()
        # `${VERSION}` beside a field `version` is the shell's, and `${{ version }}` a workflow's.
        elif not before.endswith(("$", "${")):
            _report_near_miss(match[0], fields, modifiers, at, report)
    return [*parts, text[end:]]


def names_in(value: object) -> Iterator[str]:
    """What stands between braces in any text or key within a value, without its modifier."""
    for path, text in texts_in(value):
        for inner in _BRACES.findall("\n".join(map(str, (*path, text)))):
            yield inner.partition(":")[0]


def _report_near_miss(
    written: str, fields: Collection[str], modifiers: Collection[str], at: Place, report: Reporter
) -> None:
    if PAGE_PLACEHOLDER.fullmatch(written):
        report_page_placeholder(written, at, Strict(report))
        return
    word = re.fullmatch(r"\{\s*([\w.-]+)\s*(?::\s*(\w+))?\s*\}", written)
    if not word or not (meant := closest(word[1], fields, cutoff=0.75)):
        return
    modifier = closest(word[2], modifiers, cutoff=0.6) if word[2] else ""
    # Anything else after a colon is more likely a mapping or a format, such as `{name:>10}`.
    if modifier is not None:
        placeholder = Placeholder(meant, modifier)
        hint = f"Did you mean '{placeholder}'?"
        if "literal" in modifiers:
            hint += f" To keep it, write '{written[:-1]}:literal}}'."
        report(at, "misread-text", f"{shorten(written)} is no placeholder.", hint)
