"""`link`: build a URL, such as that of a prefilled issue."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from mkdocs_webmcp._internal.backends import Backend, Plan, refuse_files
from mkdocs_webmcp._internal.backends.placeholders import split_placeholders
from mkdocs_webmcp._internal.diagnostics import Reporter, Strict, shorten
from mkdocs_webmcp._internal.model import Text, described
from mkdocs_webmcp._internal.model.form import Field, Form
from mkdocs_webmcp._internal.source import Node
from mkdocs_webmcp._internal.source.docs import DocsFolder
from mkdocs_webmcp._internal.urls import SiteUrl

_RUNS_CODE = re.compile(r"(javascript|vbscript|data|blob|file):", re.IGNORECASE)
# What must come before the first placeholder, so that the scheme and the host are the author's.
_FIXED_START = re.compile(
    r"""(?: (?:[a-z][a-z0-9+.-]*:)? //[^/\\?#]+[/?#]
          | (?:mailto|tel|sms):
          | /[^/\\]
          | (?![a-z][a-z0-9+.-]*:) (?:[^/\\?#]+/ | [^/\\]*[?#])
        )""",
    re.IGNORECASE | re.VERBOSE,
)


class Link(Backend):
    key: ClassVar[str] = "link"

    link: Text = described("The URL to open. `{field}` placeholders may stand after the host.")
    query: dict[str, str] = described(
        "Query parameters, as texts with `{field}` placeholders.", default={}
    )

    def plan(self, form: Form, docs: DocsFolder, at: Node, report: Reporter) -> Plan:
        refuse_files(form, self.key, at, report)
        fields = {field.name: field for field in form.fields}
        at_link = at.child("link")
        start, *rest = _parts(self.link, fields, at_link, report)
        if re.search(r"[\x00-\x1f]", self.link) or _RUNS_CODE.match(self.link):
            message = f"{shorten(self.link)} is not a link that a form may open."
            report(at_link, "invalid-value", message, "Give an http(s), mailto or relative URL.")
        elif rest and not _FIXED_START.match(str(start)):
            report(
                at_link,
                "unsafe-placeholder",
                "A value could change the link's scheme or host.",
                "Put placeholders in the path or the query, after the host and a '/'.",
            )
        if self.link.lower().startswith("mailto:"):
            _mark_recipients([start, *rest])
        query = [
            [key, _parts(text, fields, at.child("query", key), report)]
            for key, text in self.query.items()
        ]
        return Plan(
            settings={
                "parts": [find_target(str(start), docs, at_link, report), *rest],
                "query": query,
            },
        )


def find_target(url: str, docs: DocsFolder, at: Node, report: Reporter) -> SiteUrl | str:
    """Where a form leads. The reader's values would be lost there, so a broken link is an error."""
    return replace(docs, if_placed=Strict(docs.if_placed)).link(url, at, Strict(report))


def refuse_secret(field: Field, at: Node, report: Reporter) -> None:
    if field.is_secret:
        message = f"The link would hold the password '{field.name}'."
        hint = "Leave it out of the link, or send it with 'action' and 'method: post'."
        report(at, "exposed-secret", message, hint)


def _parts(text: str, fields: Mapping[str, Field], at: Node, report: Reporter) -> list[object]:
    parts: list[object] = []
    for part in split_placeholders(text, fields, at, Strict(report), ("raw", "list", "quoted")):
        if isinstance(part, str):
            parts.append(part)
            continue
        refuse_secret(fields[part.field], at, report)
        if part.modifier:
            message = "Values in a link are always percent-encoded"
            message += ", and several are joined by commas." if part.modifier == "list" else "."
            hint = f"Write '{{{part.field}}}' without ':{part.modifier}'."
            report(at, "unsafe-placeholder", message, hint)
        parts.append({"field": part.field})
    return parts


def _mark_recipients(parts: list[object]) -> None:
    """Marks each placeholder that stands for a whole address, so that its `@` is not encoded."""
    for before, part, after in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
        if "?" in str(before):
            return
        if isinstance(part, dict) and str(before)[-1:] in (":", ",") and str(after)[:1] in ",?":
            part["isRecipient"] = True
