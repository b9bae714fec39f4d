"""A declared form as HTML."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from mkdocs_webmcp._internal.diagnostics import Reporter
from mkdocs_webmcp._internal.model.checks import PAGE_PLACEHOLDER
from mkdocs_webmcp._internal.model.field import Field
from mkdocs_webmcp._internal.render.controls import field_view
from mkdocs_webmcp._internal.render.declared import DeclaredForm
from mkdocs_webmcp._internal.render.descriptions import describe
from mkdocs_webmcp._internal.render.hints import render_hint
from mkdocs_webmcp._internal.render.html import attributes, compact_json, json_attribute, tag
from mkdocs_webmcp._internal.render.runtime_config import Config
from mkdocs_webmcp._internal.render.strings import Strings
from mkdocs_webmcp._internal.source.node import Node
from mkdocs_webmcp._internal.urls import SiteUrl


@dataclass(frozen=True)
class FormView:
    """What the `form.html` partial gets."""

    id: str
    name: str
    title: str | None
    attributes: Mapping[str, object]
    fields: list[Markup]
    noscript: str | None
    button: str
    cancel: str


def partials(override_dirs: Sequence[str]) -> Environment:
    environment = Environment(
        loader=FileSystemLoader([*override_dirs, Path(__file__).with_name("templates")]),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        undefined=StrictUndefined,
    )
    environment.filters["attributes"] = attributes
    return environment


@dataclass(frozen=True)
class FormRenderer:
    """Renders forms for one page."""

    partials: Environment
    strings: Strings
    page_url: str
    page_values: Mapping[str, str]
    """What `{page.url}` and `{page.title}` stand for."""
    report: Reporter

    def form(self, declared: DeclaredForm) -> str:
        form, plan = declared.form, declared.plan
        id = f"webmcp-{form.name}"
        fields = [
            self._field(declared, field, f"{id}--{index}", declared.at.child("fields", index))
            for index, field in enumerate(form.fields)
        ]
        if plan.honeypot:
            # A hidden text input is offered to agents unless it is also read-only.
            trap = {"name": plan.honeypot, "readonly": True, "hidden": True, "autocomplete": "off"}
            fields.append(tag("input", {"type": "text", **trap}))
        view = FormView(
            id=id,
            name=form.name,
            title=form.title,
            attributes={
                "toolname": form.name,
                "tooldescription": form.description,
                "tooltitle": form.title,
                "toolautosubmit": form.autosubmit,
                "aria-labelledby": f"{id}--title" if form.title else None,
                # Until the runtime is there, a form with nowhere to go must not reload the page.
                "method": "dialog",
                **{name: self._local(value) for name, value in plan.attributes.items()},
            },
            fields=fields,
            noscript=None if "action" in plan.attributes else self.strings["needs_javascript"],
            button=form.button or self.strings["submit"],
            cancel=self.strings["cancel"],
        )
        return self.partials.get_template("webmcp/form.html").render(form=view)

    def element(self, form_html: str, config: Config) -> str:
        """Wrap a rendered form in the element that configures the runtime."""
        return Markup("<webmcp-form{}{}>{}</webmcp-form>").format(
            attributes({"id": f"webmcp-{config['name']}"}),
            json_attribute("data-config", compact_json(config, default=self._local)),
            Markup(form_html),
        )

    def _local(self, value: object) -> object:
        return value.seen_from(self.page_url) if isinstance(value, SiteUrl) else value

    def _field(self, declared: DeclaredForm, field: Field, id: str, at: Node) -> Markup:
        if field.type == "hidden":
            value = PAGE_PLACEHOLDER.sub(
                lambda match: self.page_values.get(match[1], match[0]), "".join(field.default)
            )
            return tag("input", {"type": "hidden", "name": field.name, "value": value})
        help = render_hint(
            field.help or "",
            lambda url: str(self._local(declared.docs.link(url, at.child("help"), self.report))),
        )
        view = field_view(
            field, id, help, describe(field, help.striptags() if help else "", self.strings)
        )
        return Markup(self.partials.get_template("webmcp/field.html").render(field=view))
