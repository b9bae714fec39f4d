"""Puts a page's forms into its HTML, and records the tools that browsers will make of them."""

import re
from dataclasses import replace
from functools import partial
from html import escape
from operator import itemgetter

from mkdocs_webmcp._internal.backends import DeclaredForm, PageContent, Plan
from mkdocs_webmcp._internal.diagnostics import Place, Reporter, shorten, suggest
from mkdocs_webmcp._internal.lint import Subject, lint_form
from mkdocs_webmcp._internal.lookups.page_tables import only_numbering, with_row_numbers
from mkdocs_webmcp._internal.markup.direction import direction
from mkdocs_webmcp._internal.markup.strings import strings_for
from mkdocs_webmcp._internal.model.checks import with_page_values
from mkdocs_webmcp._internal.page_text import parsed, remove_unsearched
from mkdocs_webmcp._internal.pages.declarations import with_plan
from mkdocs_webmcp._internal.pages.headless import answers_in_page, check_answers, stored_form
from mkdocs_webmcp._internal.pages.metadata import PageSource
from mkdocs_webmcp._internal.pages.records import (
    Declaration,
    Forms,
    PageRecord,
    PlacedTool,
    Settings,
    StoredForm,
)
from mkdocs_webmcp._internal.render.element import FormElement, element_id
from mkdocs_webmcp._internal.render.form import FormRenderer, Partials, Rendered
from mkdocs_webmcp._internal.render.runtime_config import Config, runtime_config
from mkdocs_webmcp._internal.schema import VALID_NAME, Tool
from mkdocs_webmcp._internal.schema.html_forms import find_forms, forms_in, read_tool
from mkdocs_webmcp._internal.site_tools import SITE_TOOLS
from mkdocs_webmcp._internal.source import Node, line_at
from mkdocs_webmcp._internal.source.docs import Memo
from mkdocs_webmcp._internal.source.markers import (
    after_heading,
    marker_line,
    mistyped_marker,
    replace_markers,
)
from mkdocs_webmcp._internal.urls import ASSETS, Data, SiteUrl


def _usual_place(form: DeclaredForm, html: str) -> int:
    """Where a form goes that has no marker."""
    if not (part := form.plan.page_part):
        return len(html)
    # Themes style an element by its neighbours, so even a hidden one can move the text. They do not
    # style the start of the content that way.
    return 0 if form.is_unseen else after_heading(html, part.heading_id)


class PageForms:
    _html: str
    """The page's content, before any form is in it."""

    def __init__(
        self, settings: Settings, record: PageRecord, source: PageSource, memo: Memo
    ) -> None:
        self.settings, self.record = settings, record
        self.source, self.report = source.text, source.report
        self._filtered_rows: set[int] = set()
        self.renderer = FormRenderer(
            memo.once("partials", lambda _: Partials(settings.partial_dirs), self.report),
            strings_for(record.info.language, settings.strings),
            record.info.language,
            settings.url,
            record.info.url,
            record.info.placeholders,
            self.report,
            direction(record.info.language, settings.language),
        )

    def read_hand_written(self, html: str) -> None:
        for form in find_forms(html):
            name = form.get("toolname")
            if name is None and not form.has("tooldescription"):
                continue
            written = rf"toolname\s*=\s*[\"']?{re.escape(name)}[\"'\s>]" if name else "tooldescr"
            match = re.search(written, self.source, re.IGNORECASE)
            at = Node(self.record.info.path, line_at(self.source, match.start() if match else 0))
            tool = read_tool(form)
            lint_form(Subject(form, tool, self.record.info.language, at, self.report))
            if VALID_NAME.fullmatch(tool.name) and form.has("tooldescription"):
                self._add(PlacedTool(tool, at), at)

    def place(self, html: str, own: Forms, shared: Declaration, appended: list[str]) -> str:
        """Replace the markers, then add the page's other forms and the `appended` shared ones."""
        available = shared.forms | own
        placed = set()
        has_table = any(form and form.kind == "table" for form in own.values())
        html = self._html = with_row_numbers(html) if has_table else html

        def at_marker(name: str) -> str:
            placed.add(name)
            at = Place(self.record.info.path, marker_line(self.source, name))
            # Any marker may name a form in a file that could not be parsed.
            if name not in available and not shared.unparsed:
                self._report_unknown(name, available, at)
            form = self._for_this_page(available.get(name), has_marker=True)
            return self._include(form, at) if form else ""

        html = replace_markers(html, at_marker)
        rest = [form for name, form in own.items() if name not in placed]
        rest += [shared.forms[name] for name in appended if name not in placed or name in own]
        inserts = []
        for form in filter(None, (self._for_this_page(it, has_marker=False) for it in rest)):
            if comment := mistyped_marker(html, name := form.form.name):
                self.report(
                    Place(self.record.info.path, line_at(self.source, self.source.find(comment))),
                    "stray-marker",
                    f"{shorten(comment)} is not a marker, so it does not place the form.",
                    f"Did you mean '<!-- form: {name} -->'?",
                )
            inserts.append((_usual_place(form, html), self._include(form, form.at)))
        inserts.sort(key=itemgetter(0))
        for offset, element in reversed(inserts):
            html = f"{html[:offset]}\n{element}{html[offset:]}"
        if "data-search-exclude" in html:
            remove_unsearched(body := parsed(html))
            self.record.unsearched = set(self.record.elements) - {
                it.id for it in body.css("webmcp-form")
            }
        return only_numbering(self._filtered_rows, html) if has_table else html

    def _for_this_page(self, form: DeclaredForm | None, has_marker: bool) -> DeclaredForm | None:
        if not form or not form.plan.for_page:
            return form
        own = Reporter()
        page = PageContent(
            self.record.info.path, self._html, self.settings.partial_dirs, has_marker
        )
        plan = form.plan.for_page(page, own)
        completed = with_plan(form, plan, own) if plan else None
        self.report.found += own.found
        return None if own.failed else completed

    def _report_unknown(self, name: str, available: Forms, at: Place) -> None:
        message = f"No form named {shorten(name)} is declared for this page."
        if available:
            self.report(at, "unknown-form", message, suggest(name, available))
        else:
            hint = "Declare it in this page's front matter. For an included file, use shared_forms."
            self.report(at, "stray-marker", message, hint)

    def _include(self, declared: DeclaredForm, placed_at: Place) -> str:
        """The form's element; nothing if a partial is at fault."""
        if not (rendered := self._render(declared)):
            return ""
        # Between pages a form differs only in URLs and hidden values, which are no part of a tool.
        read = partial(self._read_tool, declared, rendered)
        if not (tool := declared.memo.once(("tool", self.record.info.language), read, self.report)):
            return ""
        data, has_tabs = self._data(declared.plan), "tabbed-set" in self._html
        config = runtime_config(declared, tool, self.renderer.strings, data, has_tabs)
        self.record.parts.update(config.get("parts", ()))
        if declared.kind == "template" and declared.examples:
            check = partial(check_answers, declared, config, self.renderer, self.settings)
            declared.memo.once("examples", check, self.report)
        ready = answers_in_page(declared, config, self.renderer)
        element = self.renderer.element(declared, rendered.html, config, ready)
        if self.record.info.encrypted:
            # Other plugins publish their copies of the page in the clear.
            element = FormElement(element.html)
        elif declared.form.title and not declared.is_unseen:
            element = replace(element, title=f"<p>{escape(declared.form.title)}</p>\n")
        stored = self._stored(declared, config)
        placed = PlacedTool(tool, declared.at, declared.examples, stored, declared.dependents)
        self._add(placed, placed_at)
        self._record(declared, element)
        return element.html

    def _render(self, declared: DeclaredForm) -> Rendered | None:
        try:
            return self.renderer.form(declared)
        except Exception as error:  # An overridden partial can raise anything.
            message = f"A partial under 'webmcp/' failed: {error}."
            hint = "Correct it in the theme's custom_dir."
            self.report(declared.at, "theme-partial", message, hint)
            return None

    def _read_tool(self, declared: DeclaredForm, form: Rendered, report: Reporter) -> Tool | None:
        """The tool that a browser makes of the rendered form, linted."""
        # A theme's partial may write anything, so only its HTML tells what the tool is.
        overridden = self.renderer.partials.overridden
        forms = find_forms(form.html) if overridden else forms_in(form.element)
        if [found.get("toolname") for found in forms] != [declared.form.name]:
            message = "The partial 'webmcp/form.html' did not give one form with its tool's name."
            report(
                declared.at, "theme-partial", message, "Keep '{{ form.attributes|attributes }}'."
            )
            return None
        tool = read_tool(forms[0], declared.kind, declared.form.effect)
        fields = {field.name: field for field in declared.form.fields}
        nodes = {name: declared.field_at(index) for index, name in enumerate(fields)}
        language = self.record.info.language
        lint_form(Subject(forms[0], tool, language, declared.at, report, fields, nodes))
        return tool

    def _record(self, declared: DeclaredForm, element: FormElement) -> None:
        self.report.found.extend(declared.docs.if_placed.found)
        if part := declared.plan.page_part:
            self._filtered_rows.update(part.rows)
        self.record.form_links += declared.plan.site_urls
        self.record.has_pickers |= declared.has_features or declared.form.layout == "compact"
        self.record.elements[element_id(declared.form.name)] = element
        if declared.plan.needs_search:
            self.record.search_form = declared.at.child(declared.kind)

    def _stored(self, declared: DeclaredForm, config: Config) -> StoredForm | None:
        info, values = self.record.info, self.renderer.page_values
        if not self.record.listed:
            return None
        return declared.memo.once(
            ("stored", info.language),
            lambda _: stored_form(declared, config, info.url, values, self.renderer.strings),
            self.report,
        )

    def _data(self, plan: Plan) -> SiteUrl | Data | None:
        info, part = self.record.info, plan.page_part
        folder = f"{self.settings.root}{ASSETS}/data/"
        # A data file would be public, so an encrypted page carries its data inside itself.
        if info.encrypted and part:
            return part.data(parsed(self._html), info.url, self.settings.partial_dirs)
        if part:
            url = folder + with_page_values(part.file, info.placeholders)
            self.record.page_parts[url] = part
            return SiteUrl(url)
        if info.encrypted or not plan.data:
            return plan.data
        name, text = plan.data.file
        self.record.data_files[folder + name] = text
        return SiteUrl(folder + name)

    def _add(self, placed: PlacedTool, at: Place) -> None:
        if self.settings.site_tools and any(placed.tool.name == tool.name for tool in SITE_TOOLS):
            message = f"'{placed.tool.name}' is the name of a site tool."
            self.report(placed.at.child("name"), "reserved-name", message, "Rename the form.")
        elif any(other.tool.name == placed.tool.name for other in self.record.tools):
            self.report(
                at,
                "duplicate-tool",
                f"The tool '{placed.tool.name}' is on {self.record.info.path} twice, "
                "which crashes some versions of Chrome.",
                "Remove one, or rename it.",
            )
        else:
            self.record.tools.append(placed)
