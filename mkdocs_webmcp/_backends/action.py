"""`action`: send the form to a server."""

from __future__ import annotations

import re
from typing import ClassVar, Literal

from pydantic import field_validator

from mkdocs_webmcp._backends.base import Backend, Plan
from mkdocs_webmcp._diagnostics import Spot, shorten
from mkdocs_webmcp._model.base import Model, Text
from mkdocs_webmcp._model.form import Form
from mkdocs_webmcp._source.docs import DocsFolder

Encoding = Literal["urlencoded", "multipart", "json"]


class HttpKeys(Model):
    """The keys of a plain HTML submit."""

    action: Text | None = None
    """The URL that the form is sent to."""
    method: Literal["get", "post"] | None = None
    """Default: `get`, or `post` where the encoding or service needs it."""
    encoding: Encoding | None = None
    """How a POST is encoded. Default: `urlencoded`, or `multipart` if there is a file field."""

    @field_validator("method", mode="before")
    @classmethod
    def _in_any_case(cls, method: object) -> object:
        return method.lower() if isinstance(method, str) else method

    def plan_request(self, form: Form, docs: DocsFolder, at: Spot) -> Plan:
        url = self.action or ""
        if not re.match(r"https?://[^/\s]|[^:]*$|[^:]*[/?#]", url, re.IGNORECASE):
            at.child("action").report(
                "invalid-value",
                f"A form cannot be sent to {shorten(url)}.",
                "Give an http(s) or relative URL. For 'mailto:', use 'link'.",
            )
        has_file = any(field.type == "file" for field in form.fields)
        encoding = self.encoding or ("multipart" if has_file else "urlencoded")
        method = self.method or ("get" if encoding == "urlencoded" else "post")
        if has_file and encoding != "multipart":
            message = f"Files cannot be sent as {encoding}."
            at.child("encoding").report("invalid-value", message, "Use 'encoding: multipart'.")
        elif method == "get" and encoding != "urlencoded":
            message = f"A GET has no body to send as {encoding}."
            at.child("method").report("invalid-value", message, "Use 'method: post'.")
        action = docs.link(url, at.child("action"))
        return Plan(
            effect="write" if method == "post" else "read",
            settings={"url": action, "method": method, "encoding": encoding},
            attributes={
                "action": action,
                "method": method,
                "enctype": "multipart/form-data" if encoding == "multipart" else None,
            },
        )


class Action(HttpKeys, Backend):
    key: ClassVar[str] = "action"

    inline: bool = False
    """Shows the reply in the page for people too, where the browser would navigate to it."""

    def plan(self, form: Form, docs: DocsFolder, at: Spot) -> Plan:
        plan = self.plan_request(form, docs, at)
        plan.navigates = not self.inline and self.encoding != "json"
        plan.strings = ("http_error", "unreachable")
        return plan
