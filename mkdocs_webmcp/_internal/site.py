"""One build of one site, or of one language of it: collect per page, write once."""

from __future__ import annotations

import posixpath
import re
import sys
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pathspec import GitIgnoreSpec

from mkdocs_webmcp._internal.diagnostics import Diagnostic, InputError, Place, Reporter
from mkdocs_webmcp._internal.lint.site import lint_languages, lint_names, lint_tokens
from mkdocs_webmcp._internal.pages import mistakes
from mkdocs_webmcp._internal.pages.metadata import MetaFiles, info_from, lacks_encryption
from mkdocs_webmcp._internal.pages.records import (
    Outline,
    PageRecord,
    PlacedTool,
    RenderedPage,
    Settings,
)
from mkdocs_webmcp._internal.publish.assets import write_runtime
from mkdocs_webmcp._internal.publish.forms_file import write_forms_file
from mkdocs_webmcp._internal.publish.llms_txt import llms_files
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
    listed_pages,
    read_pages,
    write_site_files,
)
from mkdocs_webmcp._internal.publish.withholding import Withholding, published_at, withhold
from mkdocs_webmcp._internal.render.strings import strings_for
from mkdocs_webmcp._internal.schema.tool import Json, is_manifest, manifest_json
from mkdocs_webmcp._internal.site_tools.definitions import SITE_TOOLS
from mkdocs_webmcp._internal.source.docs import DocsFile, DocsFolder, Memo
from mkdocs_webmcp._internal.source.front_matter import body_of, read_front_matter
from mkdocs_webmcp._internal.source.markers import MARKER, marker, marker_line, replace_markers
from mkdocs_webmcp._internal.source.node import Node, line_at
from mkdocs_webmcp._internal.source.variables import Variable, read_variable
from mkdocs_webmcp._internal.urls import ASSETS

# pydantic takes longer to import than a small site takes to build, so the modules that use it
# are imported by the first page that needs them.
if TYPE_CHECKING:
    from mkdocs_webmcp._internal.pages.declarations import Forms, Origin
    from mkdocs_webmcp._internal.render.partials import Partials

_FORM_TAG = re.compile(r"<form\s", re.IGNORECASE)
_TOOL_ATTRIBUTE = re.compile(r"\stool(name|description)\b", re.IGNORECASE)
_ENCRYPTION_KEY = re.compile(r"^(password|level)\s*:", re.MULTILINE)
# What a built page has of forms, site tools, mistakes or `llms_txt`.
_OUR_TRACES = re.compile(rf'{ASSETS}/|class="webmcp-mistake"|webmcp-llms-txt')


class PageSource:
    """A page's Markdown and its front matter, read before the site builder reads them."""

    def __init__(self, path: str, text: str) -> None:
        self.text = text
        self.path = path
        self.report = Reporter()
        self.front_matter: Node | None = None
        """None unless it has a `webmcp` block."""
        self.unreadable = False
        try:
            self.front_matter = read_front_matter(text, path, self.report)
        except InputError as error:
            from mkdocs_webmcp._internal.pages.indentation import blame_unindented_key

            self.report.unreadable(path, blame_unindented_key(error, text, "webmcp"))
            self.unreadable = True

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return self.report.found

    @property
    def is_faulty(self) -> bool:
        return self.report.failed

    @property
    def body(self) -> str:
        return body_of(self.text)

    def setting(self, *keys: str) -> object:
        """A value of the page's own front matter, if that has a `webmcp` block."""
        return self.front_matter.child(*keys).value if self.front_matter else None

    @property
    def declares_search(self) -> bool:
        forms = self.setting("webmcp", "forms")
        return isinstance(forms, list) and any(isinstance(f, dict) and "search" in f for f in forms)


class Site:
    def __init__(self, settings: Settings, files: Mapping[str, DocsFile]) -> None:
        self.settings = settings
        self.pages: dict[str, PageRecord] = {}
        self.project = settings.new_project()
        self.withholding = Withholding(settings, files, self.project)
        self._files = files
        self._memo = Memo()
        self.report = Reporter()
        self.meta_files = MetaFiles(files, settings, self.report)
        self._shared: Forms | None = {}
        """None if the shared forms file cannot be parsed."""
        self._shared_origins: dict[str, Origin] = {}
        self._shared_file_faults: list[Diagnostic] = []
        self._shared_pages: dict[str, GitIgnoreSpec] = {}
        self._llms_paths: list[str] = []
        self._variables = {name: self._read_variable(name) for name in settings.vars}
        if settings.shared_forms:
            self._read_shared_forms(settings.shared_forms)
        self.withholding.has_read_the_rest = not self.report.failed

    def _docs_folder(self, folder: str = "") -> DocsFolder:
        return DocsFolder(self._files, self.project, folder, self._memo)

    def in_config(self, *spellings: str) -> Place:
        """Where the configuration file has a text, which YAML and TOML may spell differently."""
        file = self.settings.config_file
        config = file.read_text(encoding="utf-8") if file.is_file() else ""
        line = line_at(config, max(map(config.find, spellings)))
        return Place(self.project.in_messages(file), line)

    def _read_variable(self, name: str) -> Variable:
        written = self.settings.vars[name]
        at = self.in_config(*written.values() if isinstance(written, dict) else [written or name])
        return read_variable(written, self._docs_folder(), at, self.report)

    def _read_shared_forms(self, file: Path) -> None:
        from mkdocs_webmcp._internal.pages.declarations import page_patterns, read_shared_file

        report = Reporter()
        path = self.project.in_messages(file)
        if shared := read_shared_file(file, path, self._variables, self._docs_folder(), report):
            self._check_macros(shared.origins, report)
            self._shared, self._shared_origins = shared.forms, shared.origins
            self._shared_pages = page_patterns(shared, report)
        else:
            self._shared, self._shared_file_faults = None, report.found
        self.report.found.extend(report.found)

    def _check_macros(self, origins: Mapping[str, Origin], report: Reporter) -> None:
        from mkdocs_webmcp._internal.pages.declarations import report_macros

        for origin in origins.values() if self.settings.macros else ():
            report_macros(origin.at, report)

    def _shared_forms_for(self, path: str) -> list[str]:
        return [name for name, pages in self._shared_pages.items() if pages.match_file(path)]

    @property
    def needs_every_page(self) -> bool:
        """Whether an option or a shared search form will read the text of all pages."""
        shared = filter(None, (self._shared or {}).values())
        by_option = self.settings.site_tools or self.settings.llms_txt
        return by_option or any(form.plan.needs_search for form in shared)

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

    @cached_property
    def _partials(self) -> Partials:
        from mkdocs_webmcp._internal.render.partials import Partials

        return Partials(self.settings.partial_dirs)

    def add_page(self, page: RenderedPage, source: PageSource, html: str) -> str:
        """Take in a page's rendered content, and return it with its forms."""
        self._check_encrypted(page, source)
        html = self._add_forms(page, source, html)
        self.report.found.extend(source.diagnostics)
        is_read = source.front_matter and not source.is_faulty
        self.withholding.unread[source.path] = "" if is_read else source.text
        if not self.settings.serving:
            return html
        # The slot at the top takes all that concerns the page and none of its forms.
        lines = mistakes.lines_named_by([*source.diagnostics, *self._shared_file_faults])
        return mistakes.slot([mistakes.Lines(source.path, 0, sys.maxsize), *lines]) + html

    def _add_forms(self, page: RenderedPage, source: PageSource, html: str) -> str:
        overrules = source.setting("webmcp", "exclude") is not None
        folder_excludes = None if overrules else self.meta_files.excludes(page.path)
        info = info_from(page, self.settings, folder_excludes)
        listed = not (info.unlisted or info.encrypted)
        record = self.pages[info.path] = PageRecord(info, listed)
        appended = self._shared_forms_for(info.path)
        hand_written = _FORM_TAG.search(html) and _TOOL_ATTRIBUTE.search(html)
        if source.unreadable or not (
            source.front_matter or appended or hand_written or MARKER.search(html)
        ):
            return self._with_marker_slots(html, source, {})[0]

        from mkdocs_webmcp._internal.pages.declarations import Declaration, read_page_block
        from mkdocs_webmcp._internal.pages.page_forms import PageForms
        from mkdocs_webmcp._internal.render.direction import direction
        from mkdocs_webmcp._internal.render.form import FormRenderer

        docs = self._docs_folder(posixpath.dirname(info.path))
        declaration = (
            read_page_block(source.front_matter, self._variables, docs, source.report)
            if source.front_matter
            else Declaration()
        )
        if str(source.setting("render_macros")).lower() != "false":
            self._check_macros(declaration.origins, source.report)
        record.listed &= not declaration.exclude
        record.inspector = declaration.inspector
        strings = strings_for(info.language, self.settings.strings)
        renderer = FormRenderer(
            self._partials,
            strings,
            info.language,
            self.settings.url,
            info.url,
            info.placeholders,
            source.report,
            direction(info.language, self.settings.language),
        )
        forms = PageForms(self.settings, record, source.text, renderer, source.report)
        if hand_written:
            forms.read_hand_written(html)
        shared = self._shared
        if shared is None:
            # Any marker may name a form in the file that could not be read.
            shared = dict.fromkeys(found["name"] for found in MARKER.finditer(html))
        origins = self._shared_origins | declaration.origins
        html, marked = self._with_marker_slots(html, source, origins)
        html = forms.place(html, declaration.forms, shared, appended)
        for placed in record.tools:
            if declared := declaration.forms.get(placed.tool.name) or shared.get(placed.tool.name):
                record.form_links += declared.plan.site_urls
        if not self.settings.serving:
            return html
        unmarked = (name for name in [*declaration.forms, *appended] if name not in marked)
        slots = {name: self._slot(name, source, origins) for name in unmarked}
        return mistakes.with_slots(html, slots, record.elements)

    def _with_marker_slots(
        self, html: str, source: PageSource, origins: Mapping[str, Origin]
    ) -> tuple[str, set[str]]:
        """While serving, a slot for mistakes goes before each marker. Also gives their names."""
        names: set[str] = set()

        def with_slot(name: str) -> str:
            names.add(name)
            return self._slot(name, source, origins) + marker(name)

        return replace_markers(html, with_slot) if self.settings.serving else html, names

    def _slot(self, name: str, source: PageSource, origins: Mapping[str, Origin]) -> str:
        line = marker_line(source.text, name)
        lines = [mistakes.Lines(source.path, line, line)] if line > 1 else []
        if origin := origins.get(name):
            lines += [mistakes.lines_of(origin.at), *mistakes.lines_named_by(origin.found)]
        else:
            # The form may be declared in a file that could not be parsed.
            faults = source.diagnostics if source.unreadable else self._shared_file_faults
            lines += mistakes.lines_named_by(faults)
        return mistakes.slot(lines)

    def _check_encrypted(self, page: RenderedPage, source: PageSource) -> None:
        if lacks_encryption(page, self.settings):
            key = _ENCRYPTION_KEY.search(source.text.removesuffix(source.body))
            source.report(
                Place(source.path, line_at(source.text, key.start() if key else 0)),
                "unencrypted-page",
                "This page is to be encrypted, but this builder does not run 'encryptcontent'. "
                "The built site has the page in the clear, so do not publish it.",
                "Build with MkDocs, or list the page in 'exclude_docs'.",
            )

    def write(self, outline: Outline) -> None:
        settings, pages = self.settings, self.pages.values()
        data_files = dict(file for page in pages for file in page.data_files.items())
        for path, text in data_files.items():
            write(settings.site_dir / path, text)
        asker = next((page.search_form for page in pages if page.search_form), None)
        at = self.in_config("site_tools") if settings.site_tools else asker
        listed = listed_pages(settings, self.pages, outline)
        texts = None
        if at or settings.llms_txt:
            needed_by = "Searching the site" if at else "The option 'llms_txt'"
            if has_search_extra(needed_by, at or self.in_config("llms_txt"), self.report):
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
        authors = (self._files[path] for path in self._files if ASSETS in path)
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
        self._write_manifest(headless)

    @staticmethod
    def withhold_data(languages: list[Site], replaced: Mapping[str, str]) -> set[str]:
        """Call this when all languages are built, since they share their files."""
        pages = [page for site in languages for page in site.pages.values()]
        return withhold(
            [site.withholding for site in languages], pages, replaced, languages[0].report
        )

    def _write_manifest(self, headless: Json) -> None:
        settings = self.settings
        if settings.manifest in self._files:
            message = f"The manifest would replace '{settings.manifest}' in docs_dir."
            hint = "Rename that file, or set the 'manifest' option."
            self.report(self.in_config("webmcp"), "invalid-value", message, hint)
            return
        manifest = manifest_json(
            settings.name,
            settings.description,
            settings.public_root,
            ((settings.in_manifest(page.info.url), placed.tool) for page, placed in self._listed()),
            SITE_TOOLS if settings.site_tools else (),
            headless,
        )
        target = settings.site_dir / settings.root / settings.manifest
        try:
            # A dirty build finds the manifest of the build before.
            if not target.exists() or is_manifest(target.read_bytes()):
                write(target, manifest)
                return
            reason = "The site has another file there"
        except OSError as error:
            reason = str(error.strerror)
        message = f"The manifest cannot be written to '{settings.manifest}'. {reason}."
        hint = "Set the 'manifest' option to a path that no page, file or folder has."
        self.report(self.in_config("manifest:", "manifest ="), "invalid-value", message, hint)

    def _listed(self) -> Iterator[tuple[PageRecord, PlacedTool]]:
        pages = (page for _, page in sorted(self.pages.items()) if page.listed)
        return ((page, placed) for page in pages for placed in page.tools)

    def diagnostics(self) -> list[Diagnostic]:
        if tokens := self.settings.origin_trial:
            # While serving, the site's URL is the local server's.
            url = None if self.settings.serving else self.settings.url
            lint_tokens(tokens, url, self.in_config("origin_trial"), self.report)
        lint_names(((placed.tool, placed.at) for _, placed in self._listed()), self.report)
        with_forms = (page for _, page in sorted(self.pages.items()) if page.has_declared_forms)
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
                self.in_config("llms_txt"),
                "path-taken",
                "The site keeps the files that you, the builder or another plugin wrote, in place "
                f"of those of 'llms_txt': {', '.join(taken[:3])}{more}.",
                "They may tell of pages that 'exclude' keeps from agents. Remove them to get ours, "
                "or add 'path-taken' to the 'ignore' option.",
            )

    def _report_offline(self) -> None:
        has_forms = any(page.has_declared_forms for page in self.pages.values())
        if self.settings.offline and (has_forms or self.settings.site_tools):
            self.report(
                self.in_config("offline"),
                "offline",
                "Opened from file://, pages run no module scripts: site tools and the handler, "
                "template, lookup, link and search forms will not work, and 'action' forms submit "
                "as plain HTML.",
                "Serve the site over HTTP for those, or add 'offline' to the 'ignore' option.",
            )

    def _report_unused_shared_forms(self) -> None:
        # Only advice: the file may also serve other sites, or other languages.
        used = {placed.tool.name for page in self.pages.values() for placed in page.tools}
        for name, declared in (self._shared or {}).items():
            if declared and name not in used:
                self.report(
                    declared.at.child("pages"),
                    "unused-form",
                    f"The shared form '{name}' is on no page.",
                    "Place it with a marker, or by 'pages' patterns relative to docs_dir.",
                )
