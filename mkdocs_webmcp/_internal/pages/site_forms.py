"""Knows which forms a site declares, and which of its pages may have one.

The modules that use pydantic are imported only once a form needs them, since that library takes
longer to import than a small site takes to build.
"""

import posixpath
import re
from dataclasses import replace
from pathlib import Path

from mkdocs_webmcp._internal.diagnostics import Reporter
from mkdocs_webmcp._internal.pages.metadata import PageSource
from mkdocs_webmcp._internal.pages.records import Declaration, Settings
from mkdocs_webmcp._internal.source.docs import DocsFolder
from mkdocs_webmcp._internal.source.markers import MARKER
from mkdocs_webmcp._internal.source.variables import Variable, read_variable
from mkdocs_webmcp._internal.urls import ASSETS

_FORM_TAG = re.compile(r"<form\s", re.IGNORECASE)
_TOOL_ATTRIBUTE = re.compile(r"\stool(name|description)\b", re.IGNORECASE)
# What a built page has of forms, site tools, mistakes or `llms_txt`.
_OUR_TRACES = re.compile(rf'{ASSETS}/|class="webmcp-mistake"|webmcp-llms-txt')


def may_have_hand_written_tool(html: str) -> bool:
    return bool(_FORM_TAG.search(html) and _TOOL_ATTRIBUTE.search(html))


class SiteForms:
    def __init__(self, settings: Settings, docs: DocsFolder, report: Reporter) -> None:
        self._settings, self._docs, self._report = settings, docs, report
        self._variables = {name: self._read_variable(name) for name in settings.vars}
        file = settings.shared_forms
        self.shared = self._read_shared(file) if file else Declaration()

    def _read_variable(self, name: str) -> Variable:
        written = self._settings.vars[name]
        spellings = written.values() if isinstance(written, dict) else [written or name]
        at = self._settings.in_config(*spellings)
        return read_variable(written, self._docs, at, self._report)

    def _read_shared(self, file: Path) -> Declaration:
        from mkdocs_webmcp._internal.pages.declarations import read_shared_file, report_macros

        shared = read_shared_file(file, self._variables, self._docs, report := Reporter())
        self._report.found.extend(report.found)
        if self._settings.macros:
            report_macros(shared, self._report)
        return shared

    def declared_by(self, source: PageSource) -> Declaration:
        if not source.front_matter:
            return Declaration()
        from mkdocs_webmcp._internal.pages.declarations import read_page_block, report_macros

        docs = replace(self._docs, folder=posixpath.dirname(source.path))
        own = read_page_block(source.front_matter, self._variables, docs, source.report)
        if self._settings.macros and str(source.setting("render_macros")).lower() != "false":
            report_macros(own, source.report)
        return own

    def appended_to(self, source: PageSource) -> list[str]:
        """The names of the shared forms whose `pages` match this one."""
        if source.unreadable:
            return []
        return [name for name, pages in self.shared.pages.items() if pages.match_file(source.path)]

    @property
    def needs_every_page(self) -> bool:
        """Whether an option or a shared search form will read the text of all pages."""
        by_form = any(form and form.plan.needs_search for form in self.shared.forms.values())
        return self._settings.site_tools or self._settings.llms_txt or by_form

    def needs_markdown_of(self, source: PageSource) -> bool:
        """Whether the page, or a section of it, may be written as Markdown again."""
        by_form = any(form and form.kind == "section" for form in self.shared.forms.values())
        return self.needs_every_page or by_form or source.declares("section")

    def must_rebuild(self, source: PageSource, last_output: str) -> bool:
        """Whether an unchanged page could add a tool or a diagnostic, or loads what has gone."""
        return bool(
            source.front_matter
            or source.report.found
            or MARKER.search(source.text)
            or self.appended_to(source)
            # Hand-written forms, and those that an included file places.
            or _TOOL_ATTRIBUTE.search(last_output)
            or _OUR_TRACES.search(last_output)
        )
