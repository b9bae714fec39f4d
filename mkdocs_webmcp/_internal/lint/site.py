"""Rules for a site as a whole."""

import base64
import json
from collections.abc import Iterable
from datetime import UTC, datetime

from mkdocs_webmcp._internal.diagnostics import Place, Reporter
from mkdocs_webmcp._internal.schema.tool import Tool

# A version byte, a 64-byte signature and a 4-byte length come before the JSON.
_TOKEN_HEADER = 69


def lint_names(tools: Iterable[tuple[Tool, Place]], report: Reporter) -> None:
    first: dict[str, tuple[Tool, Place]] = {}
    for tool, at in tools:
        other, other_at = first.setdefault(tool.name, (tool, at))
        # One declaration gives different tools on pages in different languages. That is no reuse.
        declared_apart = (at.path, at.line) != (other_at.path, other_at.line)
        if declared_apart and tool.identity != other.identity:
            report(
                at,
                "name-reused",
                f"Another tool is also named '{tool.name}', at {other_at.path}:{other_at.line}.",
                "Rename one, or declare the form once in shared_forms.",
            )


def lint_token(token: str, at: Place, report: Reporter) -> None:
    try:
        payload = json.loads(base64.b64decode(token)[_TOKEN_HEADER:])
        expiry = datetime.fromtimestamp(payload["expiry"], UTC)
    except (ValueError, LookupError, TypeError, OverflowError, OSError):
        message = "This does not look like an origin-trial token."
        report(at, "unreadable-token", message, "Copy it again, whole.")
        return
    if expiry < datetime.now(UTC):
        message = f"The origin-trial token expired on {expiry:%Y-%m-%d}."
        report(at, "expired-token", message, "Renew it, or remove it.")
