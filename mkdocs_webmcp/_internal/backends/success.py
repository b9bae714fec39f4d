"""Checks `{answer.KEY}` in a form's `success`. `runtime/page/outcome.js` fills it in."""

import re

from mkdocs_webmcp._internal.diagnostics import Place, Reporter, closest, shorten

_BRACES = re.compile(r"\{+([^{}]{1,200})\}+")
_PLACEHOLDER = re.compile(r"\{answer(?:\.[^\s.{}\[\]]+)+\}")
# All that an answer holds, unless the author's own handler gives it.
_ANSWER_KEYS = ("result", "status", "note", "links", "language", "total", "next_offset")


def check_success(text: str, kind: str, at: Place, report: Reporter) -> None:
    for match in _BRACES.finditer(text):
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
