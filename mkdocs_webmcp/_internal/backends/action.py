"""`action`: send the form to a server, or to a hosted form service by that service's rules."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import ClassVar, Literal
from urllib.parse import parse_qsl

from pydantic import field_validator

from mkdocs_webmcp._internal.backends import Backend, Plan
from mkdocs_webmcp._internal.backends.link import find_target
from mkdocs_webmcp._internal.diagnostics import Reporter, shorten
from mkdocs_webmcp._internal.model import Model, Text, described
from mkdocs_webmcp._internal.model.form import Field, Form
from mkdocs_webmcp._internal.source import Node
from mkdocs_webmcp._internal.source.docs import DocsFolder

ServiceName = Literal["formspree", "netlify", "web3forms"]
Encoding = Literal["urlencoded", "multipart", "json"]


@dataclass(frozen=True)
class Service:
    encodings: tuple[str, ...]
    """The first is the default."""
    honeypot: str
    endpoint: str | None
    """Used if the form has no `action`. The empty URL is the page itself."""


SERVICES: dict[ServiceName, Service] = {
    "formspree": Service(("multipart", "urlencoded", "json"), "_gotcha", None),
    "netlify": Service(("urlencoded", "multipart"), "bot-field", ""),
    # A URL-encoded request is answered by a redirect that fails CORS, after the mail has gone.
    "web3forms": Service(("multipart", "json"), "botcheck", "https://api.web3forms.com/submit"),
}


def adapt(plan: Plan, name: ServiceName, form: Form, at: Node, report: Reporter) -> Plan:
    honeypot = SERVICES[name].honeypot
    fields = list(form.fields)
    attributes = dict(plan.attributes)
    if name == "netlify":
        # A form named `title` would hide `document.title`. No such property has `_`, `-` or `.`.
        form_name = form.name if set(form.name) & set("_-.") else f"{form.name}-form"
        attributes |= {"name": form_name, "data-netlify": "true", "netlify-honeypot": honeypot}
        attributes["action"] = attributes["action"] or True
        fields.append(Field(name="form-name", type="hidden", default=[form_name]))
    if name == "web3forms" and not any(
        field.name == "access_key" and field.type == "hidden" and any(field.default)
        for field in fields
    ):
        report(
            at.child("service"),
            "missing-key",
            "Web3Forms needs your access key.",
            "Add the field '{name: access_key, type: hidden, default: YOUR-KEY}'.",
        )
    for index, field in enumerate(form.fields):
        if field.name == honeypot:
            message = f"'{honeypot}' is the honeypot of {name}, which is added for you."
            report(at.child("fields", index), "reserved-name", message, "Remove the field.")
        elif name == "web3forms" and field.name == "redirect" and field.type != "hidden":
            message = "Web3Forms takes 'redirect' for the page to go to, and does not pass it on."
            report(at.child("fields", index), "reserved-name", message, "Rename the field.")
    _check_files(name, form, at, report)
    if name == "web3forms" and any(map(_sends_several, form.fields)):
        # It keeps one value of a name, and only the script joins them, so the form needs that.
        # A Netlify form has to stay a POST, or it may not be detected.
        del attributes["action"], attributes["method"]
    return replace(
        plan,
        settings=plan.settings | {"service": name, "honeypot": honeypot},
        attributes=attributes,
        fields=fields,
        honeypot=honeypot,
        navigates=False,
        needs_script=name == "netlify"
        and any(_sends_several(field) and not field.name.endswith("[]") for field in form.fields),
    )


def _sends_several(field: Field) -> bool:
    return field.multiple if field.type == "file" else field.takes_list and len(field.options) > 1


def _check_files(name: ServiceName, form: Form, at: Node, report: Reporter) -> None:
    """This is only advice: the form works with one file, and tells a reader who adds more."""
    indexes = [index for index, field in enumerate(form.fields) if field.type == "file"]
    if name == "web3forms" and indexes:
        message = "Web3Forms takes attachments only on its paid plan."
        hint = "Make sure that you have that plan, or remove the field."
        report(at.child("fields", indexes[0]), "service-limit", message, hint)
    for index in indexes:
        if name != "formspree" and form.fields[index].multiple:
            message = f"{name} takes only one file from a field."
            report(at.child("fields", index), "service-limit", message, "Remove 'multiple'.")
        elif name == "web3forms" and index != indexes[0]:
            message = f"{name} takes only one file with a message."
            report(at.child("fields", index), "service-limit", message, "Keep one file field.")


class HttpKeys(Model):
    """The keys of a plain HTML submit."""

    action: Text | None = described("The URL that the form is sent to.", default=None)
    method: Literal["get", "post"] | None = described(
        "Default: `get`, or `post` where the encoding or service needs it.", default=None
    )
    encoding: Encoding | None = described(
        "How a POST is encoded. Default: `urlencoded`, or `multipart` if there is a file field.",
        default=None,
    )

    @field_validator("method", mode="before")
    @classmethod
    def _in_any_case(cls, method: object) -> object:
        return method.lower() if isinstance(method, str) else method

    def plan_request(self, form: Form, docs: DocsFolder, at: Node, report: Reporter) -> Plan:
        url = self.action or ""
        if not re.match(r"https?://[^/\s]|[^:]*$|[^:]*[/?#]", url, re.IGNORECASE):
            report(
                at.child("action"),
                "invalid-value",
                f"A form cannot be sent to {shorten(url)}.",
                "Give an http(s) or relative URL. For 'mailto:', use 'link'.",
            )
        has_file = _has_file(form)
        encoding = self.encoding or ("multipart" if has_file else "urlencoded")
        method = self.method or ("get" if encoding == "urlencoded" else "post")
        if has_file and encoding != "multipart":
            message = f"Files cannot be sent as {encoding}."
            report(at.child("encoding"), "invalid-value", message, "Use 'encoding: multipart'.")
        elif method == "get" and encoding != "urlencoded":
            message = f"A GET has no body to send as {encoding}."
            report(at.child("method"), "invalid-value", message, "Use 'method: post'.")
        if method == "get" and (secret := next((f for f in form.fields if f.is_secret), None)):
            message = f"A GET would put the password '{secret.name}' into the URL."
            place = at.child("method" if self.method else "action")
            report(place, "exposed-secret", message, "Write 'method: post'.")
        action = find_target(url, docs, at.child("action"), report)
        return Plan(
            effect="write" if method == "post" else "read",
            sends=True,
            settings={"url": action, "method": method, "encoding": encoding},
            constants=_own_query(url, form) if method == "get" else (),
            attributes={
                "action": action,
                "method": method,
                "enctype": "multipart/form-data" if encoding == "multipart" else None,
            },
        )


class Action(HttpKeys, Backend):
    key: ClassVar[str] = "action"

    inline: bool = described(
        "Shows the reply in the page for people too, where the browser would navigate to it.",
        default=False,
    )
    service: ServiceName | None = described(
        "A hosted form service, whose rules are then followed. Implies POST and `inline`.",
        default=None,
    )

    @classmethod
    def is_chosen_by(cls, keys: Collection[str]) -> bool:
        return cls.key in keys or "service" in keys

    def plan(self, form: Form, docs: DocsFolder, at: Node, report: Reporter) -> Plan:
        request = self._for_service(self.service, form, at, report) if self.service else self
        plan = request.plan_request(form, docs, at, report)
        plan.navigates = not self.inline and self.encoding != "json"
        return adapt(plan, self.service, form, at, report) if self.service else plan

    def _for_service(self, name: ServiceName, form: Form, at: Node, report: Reporter) -> HttpKeys:
        service = SERVICES[name]
        if not self.action and service.endpoint is None:
            message = f"{name} needs the form's address."
            report(at.child("service"), "missing-key", message, "Add it as 'action'.")
        if self.method == "get":
            report(
                at.child("method"), "invalid-value", f"{name} takes only POST.", "Remove 'method'."
            )
        if self.encoding not in (None, *service.encodings):
            message = f"{name} does not take {self.encoding}."
            report(at.child("encoding"), "invalid-value", message, "Remove 'encoding'.")
        usual = "multipart" if _has_file(form) else service.encodings[0]
        action, encoding = self.action or service.endpoint, self.encoding or usual
        return self.model_copy(update={"action": action, "method": "post", "encoding": encoding})


def _own_query(url: str, form: Form) -> list[tuple[str, str]]:
    """A browser replaces the query of a GET with the form's values, so it has to be among them."""
    pairs = parse_qsl(url.partition("#")[0].partition("?")[2], keep_blank_values=True)
    fields = {field.name for field in form.fields}
    return [(name, value) for name, value in pairs if name not in fields]


def _has_file(form: Form) -> bool:
    return any(field.type == "file" for field in form.fields)
