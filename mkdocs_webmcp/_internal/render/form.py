"""A declared form as HTML."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TypeVar

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from mkdocs_webmcp._internal.backends import DeclaredForm, ReadyAnswers
from mkdocs_webmcp._internal.diagnostics import Reporter
from mkdocs_webmcp._internal.markup.direction import isolated
from mkdocs_webmcp._internal.markup.html import (
    as_markup,
    attributes,
    compact_json,
    json_attribute,
    tag,
    templated,
)
from mkdocs_webmcp._internal.markup.inline_markdown import (
    Resolver,
    help_html,
    help_text,
    to_paragraphs,
)
from mkdocs_webmcp._internal.markup.strings import Strings
from mkdocs_webmcp._internal.model.checks import with_page_values
from mkdocs_webmcp._internal.model.form import Field
from mkdocs_webmcp._internal.render.controls import field_view
from mkdocs_webmcp._internal.render.descriptions import describe
from mkdocs_webmcp._internal.render.element import FormElement, element_id, summary
from mkdocs_webmcp._internal.render.runtime_config import Config
from mkdocs_webmcp._internal.schema.dom import Element
from mkdocs_webmcp._internal.source import Node
from mkdocs_webmcp._internal.templates.drawing import with_result
from mkdocs_webmcp._internal.urls import SiteUrl

T = TypeVar("T")
_SUBMIT = templated("button", {"type": "submit"}, ())


class Partials:
    """The templates under `webmcp/`: a theme's, or else ours."""

    def __init__(self, override_dirs: Sequence[str]) -> None:
        self.overridden = any(Path(folder, "webmcp").is_dir() for folder in override_dirs)
        self._environment = Environment(
            loader=FileSystemLoader([*override_dirs, Path(__file__).with_name("templates")]),
            autoescape=True,
            auto_reload=False,
            trim_blocks=True,
            undefined=StrictUndefined,
        )
        self._environment.filters["attributes"] = attributes
        self._environment.filters["isolated"] = isolated
        self._template = cache(self._load)

    def _load(self, name: str) -> Template:
        template = self._environment.get_template(f"webmcp/{name}.html")
        # Jinja copies the globals at every render, and a dict copies faster than its ChainMap.
        template.globals = dict(template.globals)
        return template

    def render(self, name: str, view: object) -> Markup:
        """A partial gets its view under its own name."""
        return Markup(self._template(name).render({name: view}))


@dataclass(frozen=True)
class FormView:
    """What the `form.html` partial gets."""

    id: str
    name: str
    title: str | None
    attributes: Mapping[str, object]
    fields: list[Markup]
    """The intro comes first, so that a partial need not know of it."""
    live: bool
    noscript: str | None
    button: str
    cancel: str


@dataclass(slots=True)
class Rendered:
    """A form or a field."""

    html: Markup
    element: Element
    """What our own partials write, less the layout, which has no bearing on the tool."""


def _shown_help(text: str, resolve: Resolver) -> Markup:
    return isolated(help_html(text, resolve)) if text else Markup()


def _unseen(values: Mapping[str, object]) -> Rendered:
    """An input that people do not see, and so gets no layout."""
    control = tag("input", values)
    return Rendered(as_markup(control), control)


@dataclass(frozen=True)
class FormRenderer:
    """Renders forms for one page."""

    partials: Partials
    strings: Strings
    language: str
    site_url: str | None
    page_url: str
    page_values: Mapping[str, str]
    """What `{page.url}` and `{page.title}` stand for."""
    report: Reporter
    direction: str | None

    def form(self, declared: DeclaredForm) -> Rendered:
        form, plan = declared.form, declared.plan
        id = element_id(form.name)
        fields = [
            self._hidden_field(field) if field.type == "hidden" else self._field(declared, index)
            for index, field in enumerate(form.fields)
        ]
        # The back end's constants are read-only, so that the runtime does not count them as fields.
        fields[:0] = [
            _unseen({"type": "hidden", "name": name, "value": value, "readonly": True})
            for name, value in plan.constants
        ]
        if plan.honeypot:
            # A hidden text input is offered to agents unless it is also read-only.
            trap = {"name": plan.honeypot, "readonly": True, "hidden": True, "autocomplete": "off"}
            fields.append(_unseen({"type": "text", **trap}))
        works_as_html = (
            "action" in plan.attributes and not plan.needs_script
        ) or declared.has_sheet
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
                # With this method, a submit before the script has loaded does not reload the page.
                "method": "dialog",
                **{name: self._local(value) for name, value in plan.attributes.items()},
            },
            fields=[*self._intro(declared), *(field.html for field in fields)],
            live=form.live,
            noscript=None if works_as_html else self.strings["needs_javascript"],
            button=form.button or self.strings["submit"],
            cancel=self.strings["cancel"],
        )
        element = templated("form", view.attributes, [*(f.element for f in fields), _SUBMIT])
        return Rendered(self.partials.render("form", view), element)

    def element(
        self, declared: DeclaredForm, form_html: str, config: Config, ready: ReadyAnswers
    ) -> FormElement:
        """Wrap a rendered form in the element that configures the runtime."""
        form, part = declared.form, declared.plan.page_part
        own = attributes(
            {
                "id": element_id(form.name),
                "dir": self.direction,
                "hidden": declared.is_unseen,
                f"data-{declared.kind}": part.heading_id if part else None,
                "data-layout": form.layout if form.layout != "stacked" else None,
                "data-live": form.live,
                "data-share": form.share,
                "data-defaults-move": ready.defaults_move,
                # The stylesheet shows this text if the script fails to load.
                "data-not-started": self.strings["not_started"],
            }
        )
        data = json_attribute("data-config", compact_json(config, default=self._local))
        inside = with_result(str(form_html), ready.result) if ready.result else str(form_html)
        sheet = ready.sheet and "\n".join([*self._intro(declared), ready.sheet])
        title = ""
        if sheet and form.title:
            title = f'<p class="webmcp-title"><strong>{isolated(form.title)}</strong></p>\n'
        if sheet:
            inside += f'\n<div class="webmcp-sheet">{title}{sheet}</div>'
        rows = config.get("data")
        data_url = rows.seen_from(self.page_url) if isinstance(rows, SiteUrl) else None
        return FormElement(
            f"<webmcp-form{own}{data}>{inside}</webmcp-form>",
            # A copy of the page has the whole section, and so needs no word of its form.
            ""
            if part
            else summary(form.name, form.title, form.description, self.strings, data_url),
            sheet,
        )

    def _local(self, value: object) -> object:
        return value.seen_from(self.page_url) if isinstance(value, SiteUrl) else value

    def _public(self, url: SiteUrl | str) -> str:
        """A URL for a tool's description, which must be the same on every page."""
        return f"{self.site_url or ''}{url.path}" or "./" if isinstance(url, SiteUrl) else url

    def _hidden_field(self, field: Field) -> Rendered:
        value = with_page_values("".join(field.default), self.page_values)
        return _unseen({"type": "hidden", "name": field.name, "value": value})

    def _resolver(self, declared: DeclaredForm, at: Node, *, public: bool = False) -> Resolver:
        def resolve(written: str) -> str:
            url = declared.docs.link(written, at, self.report)
            return self._public(url) if public else str(self._local(url))

        return resolve

    def _intro(self, declared: DeclaredForm) -> list[Markup]:
        if not declared.form.intro:
            return []
        resolve = self._resolver(declared, declared.at.child("intro"))
        intro = isolated(to_paragraphs(declared.form.intro, resolve))
        return [as_markup(tag("div", {"class": "webmcp-intro"}, intro))]

    def _helps(
        self,
        declared: DeclaredForm,
        index: int,
        convert: Callable[[str, Resolver], T],
        *,
        public: bool,
    ) -> tuple[T, dict[str, T]]:
        """A field's own help, and that of its options. `public` is for agents, not for the page."""

        def converted(text: str | None, *path: str | int) -> T:
            at = declared.at.child("fields", index, *path, "help")
            source = declared.plan.field_source
            if source and at.value is None:
                return convert(text or "", source.link)
            return convert(text or "", self._resolver(declared, at, public=public))

        field = declared.form.fields[index]
        of_options = {
            option.value: converted(option.help, "options", number)
            for number, option in declared.options_with_help[index]
        }
        return converted(field.help), of_options

    def _field(self, declared: DeclaredForm, index: int) -> Rendered:
        dependent = declared.dependents[index]
        field = dependent.field
        if text := declared.plan.labels.get(field.name):
            field = field.model_copy(update={"label": self.strings[text]})
            dependent = replace(dependent, field=field)
        if text := declared.plan.for_agents.get(field.name):
            own = {"type": field.type, "name": field.name, "min": field.min, "hidden": True}
            return _unseen(own | {"toolparamdescription": self.strings.fill(text, name=field.name)})
        help, option_help = self._helps(declared, index, _shown_help, public=False)
        is_unseen = field.name in declared.unseen

        def render(_: Reporter) -> Rendered:
            own, told = self._helps(declared, index, help_text, public=True)
            view = field_view(
                field,
                f"{element_id(declared.form.name)}--{index}",
                help,
                option_help,
                describe(dependent, own, told, self.strings, declared.plan.remarks.get(field.name)),
                blank=self.strings[declared.plan.blank_option],
                starts_hidden=field.name in declared.starts_hidden,
                is_unseen=is_unseen,
            )
            return Rendered(self.partials.render("field", view), view.element)

        # On pages of one language, a field differs only in its help's links and in being seen.
        key = ("field", index, self.language, is_unseen, help, *option_help.values())
        return declared.memo.once(key, render, self.report)
