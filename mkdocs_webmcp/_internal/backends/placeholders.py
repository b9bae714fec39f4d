"""`{field}` and `{answer.KEY}` in an author's text. Any other braces are literal."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from mkdocs_webmcp._internal.diagnostics import Place, Reporter, Strict, closest, shorten
from mkdocs_webmcp._internal.model.checks import PAGE_PLACEHOLDER, report_page_placeholder
from mkdocs_webmcp._internal.source import texts_in

_BRACES = re.compile(r"\{([^{}\n]{1,200})\}")
_ANY_BRACES = re.compile(r"\{+([^{}]{1,200})\}+")
_PLACEHOLDER = re.compile(r"\{answer(?:\.[^\s.{}\[\]]+)+\}")
# All that an answer holds, unless the author's own handler gives it.
_ANSWER_KEYS = ("result", "status", "note", "links", "language", "total", "next_offset")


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


def check_success(text: str, kind: str, at: Place, report: Reporter) -> None:
    """Check each `{answer.KEY}` in a form's `success`, which the runtime fills in."""
    for match in _ANY_BRACES.finditer(text):
        first, *path = re.findall(r"[^\s.\[\]'\"]+", match[1]) or [""]
        if first == "result" and path:
            path.insert(0, first)
        elif not (closest(first, ["answer"], 0.8) or (first in ("response", "reply") and path)):
            continue
        path = path or ["result"]
        if kind != "handler" and path[0] not in _ANSWER_KEYS:
            key = closest(path[0], _ANSWER_KEYS)
            path = [key, *path[1:]] if key else ["result", *path]
        if match[0] != (meant := f"{{answer.{'.'.join(path)}}}"):
            message = (
                f"No answer of '{kind}' has {shorten(match[0])}."
                if _PLACEHOLDER.fullmatch(match[0])
                else f"{shorten(match[0])} is not written as a placeholder is."
            )
            report(at, "invalid-value", message, f"Did you mean '{meant}'?")
