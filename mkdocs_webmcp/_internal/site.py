"""One build of one site, or of one language of it: collect per page, write once."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from mkdocs_webmcp._internal.diagnostics import Diagnostic, Place, Reporter
from mkdocs_webmcp._internal.pages.metadata import MetaFiles, PageSource, new_record
from mkdocs_webmcp._internal.pages.mistakes import Slots
from mkdocs_webmcp._internal.pages.records import (
    Declaration,
    Outline,
    PageRecord,
    PlacedTool,
    RenderedPage,
    Settings,
)
from mkdocs_webmcp._internal.publish.assets import with_tags, write_runtime
from mkdocs_webmcp._internal.publish.llms_txt import llms_files
from mkdocs_webmcp._internal.publish.manifest import write_forms_file, write_manifest
from mkdocs_webmcp._internal.publish.own_files import (
    ledger_path,
    own_loose_files,
    remove_loose_files,
    remove_published,
    write,
    write_loose_files,
)
from mkdocs_webmcp._internal.publish.site_files import (
    has_search_extra,
    page_part_files,
    pages_in_order,
    read_pages,
    write_site_files,
)
from mkdocs_webmcp._internal.publish.withholding import Withholding, published_at
from mkdocs_webmcp._internal.site_lint import lint_languages, lint_names, lint_tokens
from mkdocs_webmcp._internal.source import Node
from mkdocs_webmcp._internal.source.docs import DocsFile, DocsFolder
from mkdocs_webmcp._internal.source.fences import without_fence_marks
from mkdocs_webmcp._internal.source.markers import MARKER
from mkdocs_webmcp._internal.source.variables import Variable, read_variable
from mkdocs_webmcp._internal.urls import ASSETS

_FORM_TAG = re.compile(r"<form\s", re.IGNORECASE)
_TOOL_ATTRIBUTE = re.compile(r"\stool(name|description)\b", re.IGNORECASE)
# What a built page has of forms, site tools, mistakes or `llms_txt`.
_OUR_TRACES = re.compile(rf'{ASSETS}/|class="webmcp-mistake"|webmcp-llms-txt')


class Site:
    """Its methods import the modules that use pydantic only once a form needs them.

    That library takes longer to import than a small site takes to build.
    """

    def __init__(self, settings: Settings, files: Mapping[str, DocsFile]) -> None:
        self.settings = settings
        self.pages: dict[str, PageRecord] = {}
        self.project = settings.new_project()
        self.report = Reporter()
        self.withholding = Withholding(settings, files, self.project, self.pages, self.report)
        self.meta_files = MetaFiles(files, settings, self.report)
        self._docs = DocsFolder(files, self.project)
        self._llms_paths: list[str] = []
        self._variables = {name: self._read_variable(name) for name in settings.vars}
        file = settings.shared_forms
        self._shared = self._read_shared_forms(file) if file else Declaration()
        self.withholding.has_read_the_rest = not self.report.failed

    def _read_variable(self, name: str) -> Variable:
        written = self.settings.vars[name]
        spellings = written.values() if isinstance(written, dict) else [written or name]
        return read_variable(written, self._docs, self.settings.in_config(*spellings), self.report)

    def _read_shared_forms(self, file: Path) -> Declaration:
        from mkdocs_webmcp._internal.pages.declarations import read_shared_file, report_macros

        shared = read_shared_file(file, self._variables, self._docs, report := Reporter())
        self.report.found.extend(report.found)
        if self.settings.macros:
            report_macros(shared, self.report)
        return shared

    def _read_own_forms(self, source: PageSource, front_matter: Node) -> Declaration:
        from mkdocs_webmcp._internal.pages.declarations import read_page_block, report_macros

        docs = replace(self._docs, folder=posixpath.dirname(source.path))
        own = read_page_block(front_matter, self._variables, docs, source.report)
        if self.settings.macros and str(source.setting("render_macros")).lower() != "false":
            report_macros(own, source.report)
        return own

    def _shared_forms_for(self, path: str) -> list[str]:
        return [name for name, pages in self._shared.pages.items() if pages.match_file(path)]

    @property
    def needs_every_page(self) -> bool:
        """Whether an option or a shared search form will read the text of all pages."""
        by_form = any(form and form.plan.needs_search for form in self._shared.forms.values())
        return self.settings.site_tools or self.settings.llms_txt or by_form

    def writes_markdown_of(self, source: PageSource) -> bool:
        """Whether the page, or a section of it, may be written as Markdown again."""
        by_form = any(form and form.kind == "section" for form in self._shared.forms.values())
        return self.needs_every_page or by_form or source.declares("section")

    def must_rebuild(self, source: PageSource, last_output: str) -> bool:
        """Whether an unchanged page could add a tool or a diagnostic, or loads what has gone."""
        return bool(
            source.front_matter
            or source.report.found
            or MARKER.search(source.text)
            or self._shared_forms_for(source.path)
            # Hand-written forms, and those that an included file places.
            or _TOOL_ATTRIBUTE.search(last_output)
            or _OUR_TRACES.search(last_output)
        )

    def add_page(self, page: RenderedPage, source: PageSource, html: str) -> str:
        """Take in a page's rendered content, and return it with its forms."""
        record = self.pages[page.path] = new_record(page, source, self.settings, self.meta_files)
        front_matter = source.front_matter
        own = self._read_own_forms(source, front_matter) if front_matter else Declaration()
        record.listed &= not own.exclude
        record.inspector = own.inspector
        appended = [] if source.unreadable else self._shared_forms_for(page.path)
        if slots := Slots(source, self._shared, own) if self.settings.serving else None:
            html = slots.at_markers(html)
        hand_written = _FORM_TAG.search(html) and _TOOL_ATTRIBUTE.search(html)
        has_forms = own.forms or appended or hand_written or MARKER.search(html)
        if has_forms and not source.unreadable:
            from mkdocs_webmcp._internal.pages.page_forms import PageForms

            forms = PageForms(self.settings, record, source, self._docs.memo)
            if hand_written:
                forms.read_hand_written(html)
            html = forms.place(html, own.forms, self._shared, appended)
        self.report.found.extend(source.diagnostics)
        is_read = front_matter and not source.is_faulty
        self.withholding.unread[source.path] = "" if is_read else source.text
        return slots.elsewhere(html, [*own.forms, *appended], record.elements) if slots else html

    def in_order(self, outline: Outline) -> list[PageRecord]:
        return pages_in_order(self.settings, self.pages, outline)

    def finished(self, document: str, path: str, url: str) -> str:
        """Take in a page as the theme has rendered it, and return it with its tags."""
        record = self.pages.get(path)
        if record and self.needs_every_page and "md-post--excerpt" in document:
            from mkdocs_webmcp._internal.site_tools.page_copies import posts_in

            record.posts = posts_in(document)
        return with_tags(without_fence_marks(document), self.settings, record, url)

    def write(self, outline: Outline) -> None:
        settings, pages = self.settings, self.pages.values()
        data_files = dict(file for page in pages for file in page.data_files.items())
        data_files.update(page_part_files(settings, pages))
        for path, text in data_files.items():
            write(settings.site_dir / path, text)
        asker = next((page.search_form for page in pages if page.search_form), None)
        at = settings.in_config("site_tools") if settings.site_tools else asker
        listed = [page for page in self.in_order(outline) if page.listed]
        texts = None
        needs_texts = has_search_extra(at, self.report) if at else settings.llms_txt
        if needs_texts:
            texts = read_pages(settings, listed, pages, to_search=bool(at))
        llms = (
            llms_files(settings, listed, outline, texts.sections)
            if texts and settings.llms_txt
            else {}
        )
        self._llms_paths = list(llms)

        # An earlier build's files may tell of pages that are private now. Those that we are about
        # to write again stay, since `zensical serve` reloads the reader's page on each change.
        kept = {*write_runtime(settings, pages), *data_files, settings.root + settings.manifest}
        authors = (self._docs.files[path] for path in self._docs.files if ASSETS in path)
        kept.update(filter(None, map(published_at, authors)))
        if at:
            kept.add(f"{settings.root}{ASSETS}/site.json")
        headless = write_forms_file(settings, self._listed())
        if headless:
            kept.add(f"{settings.root}{ASSETS}/forms/{posixpath.basename(headless['forms'])}")
        if llms:
            kept.update([*llms, ledger_path(settings)])
        remove_loose_files(settings, kept)
        remove_published(settings, kept)

        if at and texts:
            write_site_files(settings, listed, texts, outline, at, self.report)
        if llms:
            write_loose_files(settings, llms)
        # The manifest comes last, so that we notice if one of the files above has taken its path.
        write_manifest(settings, self._listed(), headless, self._docs.files, self.report)

    def _listed(self) -> Iterator[tuple[PageRecord, PlacedTool]]:
        pages = (page for _, page in sorted(self.pages.items()) if page.listed)
        return ((page, placed) for page in pages for placed in page.tools)

    def diagnostics(self) -> list[Diagnostic]:
        if tokens := self.settings.origin_trial:
            # While serving, the site's URL is the local server's.
            url = None if self.settings.serving else self.settings.url
            lint_tokens(tokens, url, self.settings.in_config("origin_trial"), self.report)
        lint_names(((placed.tool, placed.at) for _, placed in self._listed()), self.report)
        with_forms = (page for _, page in sorted(self.pages.items()) if page.elements)
        languages = ((page.info.language, Place(page.info.path)) for page in with_forms)
        lint_languages(languages, self.settings.strings, self.report)
        self._report_unused_shared_forms()
        self._report_offline()
        self._report_taken_paths()
        return self.report.found

    def _report_taken_paths(self) -> None:
        # Only now is it known, since another plugin may write its files after ours.
        own = own_loose_files(self.settings)
        if taken := [path for path in self._llms_paths if path not in own]:
            more = f" and {len(taken) - 3} more" if len(taken) > 3 else ""
            self.report(
                self.settings.in_config("llms_txt"),
                "path-taken",
                "The site keeps the files that you, the builder or another plugin wrote, in place "
                f"of those of 'llms_txt': {', '.join(taken[:3])}{more}.",
                "They may tell of pages that 'exclude' keeps from agents. Remove them to get ours, "
                "or add 'path-taken' to the 'ignore' option.",
            )

    def _report_offline(self) -> None:
        has_forms = any(page.elements for page in self.pages.values())
        if self.settings.offline and (has_forms or self.settings.site_tools):
            self.report(
                self.settings.in_config("offline"),
                "offline",
                "Opened from file://, pages run no module scripts: site tools and the handler, "
                "template, lookup, link and search forms will not work, and 'action' forms submit "
                "as plain HTML.",
                "Serve the site over HTTP for those, or add 'offline' to the 'ignore' option.",
            )

    def _report_unused_shared_forms(self) -> None:
        # Only advice: the file may also serve other sites, or other languages.
        used = {placed.tool.name for page in self.pages.values() for placed in page.tools}
        for name, declared in self._shared.forms.items():
            if declared and name not in used:
                self.report(
                    declared.at.child("pages"),
                    "unused-form",
                    f"The shared form '{name}' is on no page.",
                    "Place it with a marker, or by 'pages' patterns relative to docs_dir.",
                )
