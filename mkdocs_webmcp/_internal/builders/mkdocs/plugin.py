"""Connects MkDocs' events to the build."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

from mkdocs_webmcp._internal.builders.mkdocs import neighbours, rebuilding
from mkdocs_webmcp._internal.builders.mkdocs.inputs import (
    DocsFiles,
    WebMCPConfig,
    outline_from,
    rendered_page,
    settings_from,
    source_text,
)
from mkdocs_webmcp._internal.diagnostics import Verdict
from mkdocs_webmcp._internal.pages.metadata import PageSource
from mkdocs_webmcp._internal.pages.mistakes import with_mistakes
from mkdocs_webmcp._internal.pages.records import Outline
from mkdocs_webmcp._internal.publish.assets import template_with_tags, with_scripts
from mkdocs_webmcp._internal.publish.searches import texts_for_theme
from mkdocs_webmcp._internal.publish.withholding import private_files, withhold
from mkdocs_webmcp._internal.render.element import HiddenForms
from mkdocs_webmcp._internal.site import Site
from mkdocs_webmcp._internal.source.fences import FenceMarks

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

log = logging.getLogger("mkdocs.plugins.webmcp")


class WebMCPPlugin(BasePlugin[WebMCPConfig]):
    _site: Site
    _source: PageSource
    _hidden = HiddenForms("", {})
    _sites: list[Site]
    """One for each language that has been built."""
    _files: list[File]
    """Those of all languages."""
    _held_back: list[File]
    """Those that MkDocs would have copied by now, and that may be private."""
    _nav: Navigation
    _outline: Outline
    _searched: dict[str, dict[str, str]]
    """What the theme's search gets of each page's forms."""
    _serving = False
    _dirty = False
    _watcher: rebuilding.Watcher | None = None

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._serving, self._dirty = command == "serve", dirty
        self._watcher = rebuilding.Watcher() if self._serving else None

    def on_serve(self, server: "LiveReloadServer", /, **_: object) -> None:
        if self.config.enabled and self.config.shared_forms:
            server.watch(str(self.config.shared_forms))
        if self._watcher:
            self._watcher.start(server.watch)

    def on_shutdown(self) -> None:
        if self._watcher:
            self._watcher.stop()

    # Last, to see the files and the navigation as other plugins leave them.
    @event_priority(-150)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        settings = settings_from(self.config, config, self._serving)
        if not self.config.enabled:
            if self._dirty:
                rebuilding.undo_earlier_build(settings, files)
            return
        if not neighbours.is_nested_build(config):
            self._sites, self._files, self._held_back = [], [], []
        self._files += files
        self._site = Site(settings, DocsFiles(files, self._serving), settings.new_project())
        self._sites.append(self._site)
        neighbours.keep_meta_plugin_from_crashing(config, self._site.meta_files.unreadable)
        self._nav = nav
        neighbours.keep_forms_out_of_llms_txt(
            config, lambda page: self._site.pages[page.file.src_uri].elements
        )
        if self._dirty:
            rebuilding.rebuild_pages_with_forms(self._site, files)
            # The site may have copies from before, and this build may fail at its first page.
            self._hold_back_private_files()

    def on_pre_page(self, page: Page, /, *, config: MkDocsConfig, **_: object) -> None:
        if not self.config.enabled:
            return
        text = source_text(page.file)
        self._source = PageSource(page.file.src_uri, text)
        extensions: list[Any] = config.markdown_extensions
        needs_marks = self._site.forms.needs_markdown_of(self._source)
        if needs_marks and FenceMarks not in map(type, extensions):
            extensions.append(FenceMarks())
        if self._source.unreadable:
            # MkDocs' own parser has no limits, and could hang or crash on this front matter.
            page.file.content_string = self._source.body

    # Early, so that the copies that encryptcontent and print-site take have the forms. We add them
    # to the HTML and not to the Markdown, which Material's blog would copy into its index.
    @event_priority(10)
    def _add_forms(self, html: str, /, *, page: Page, **_: object) -> str:
        if not self.config.enabled:
            return html
        return self._site.add_page(rendered_page(page), self._source, html)

    # Late, so that print-site has taken its copy of the page, and we can take the tools out of it.
    @event_priority(-50)
    def _clean_copies(self, html: str, /, *, page: Page, **_: object) -> None:
        if self.config.enabled and (record := self._site.pages[page.file.src_uri]).tools:
            neighbours.keep_tools_off_print_page(page, record.elements)

    on_page_content = CombinedEvent(_add_forms, _clean_copies)

    # Last, since MkDocs copies the files next.
    @event_priority(-150)
    def on_env(self, *_: object, **__: object) -> None:
        if not self.config.enabled:
            return
        self._outline = outline_from(self._nav)
        self._searched = dict(texts_for_theme(self._site.in_order(self._outline)))
        self._hold_back_private_files()

    # Before the search plugins index the content at priority 0, so that they see no labels.
    @event_priority(50)
    def _hide_forms(self, context: TemplateContext, /, *, page: Page, **_: object) -> None:
        if self.config.enabled and page.content:
            record = self._site.pages.get(page.file.src_uri)
            searched = self._searched.get(page.file.src_uri)
            self._hidden = HiddenForms(page.content, record.elements if record else {}, searched)
            page.content = self._hidden.for_search
            # The site tools get the content as it is now, with other plugins' links resolved.
            if record:
                record.content = self._hidden.html

    # After the search plugins have indexed the content, and before the theme renders it.
    @event_priority(-50)
    def _show_forms(self, context: TemplateContext, /, *, page: Page, **_: object) -> None:
        if self.config.enabled and page.content:
            page.content = self._hidden.put_back(page.content)
            # A decrypted script would not run, so `on_post_page` adds an encrypted page's tags.
            record = self._site.pages.get(page.file.src_uri)
            if record and not neighbours.is_encrypted(page):
                page.content = with_scripts(page.content, self._site.settings, record)

    on_page_context = CombinedEvent(_hide_forms, _show_forms)

    # Before minify, which may drop the end tags that we look for.
    @event_priority(10)
    def on_post_page(self, output: str, /, *, page: Page, **_: object) -> str:
        if not self.config.enabled:
            return output
        return self._site.finish_page(output, page.file.src_uri, page.url)

    # Before minify, for the same reason.
    @event_priority(10)
    def on_post_template(self, output: str, /, *, template_name: str, **_: object) -> str:
        if not self.config.enabled:
            return output
        return template_with_tags(output, self._site.settings, template_name)

    # Before mkdocs-static-i18n starts the next language's build from this event.
    @event_priority(0)
    def _write(self, *, config: MkDocsConfig) -> None:
        if self.config.enabled:
            self._site.write(self._outline)

    # After the last language, so that all of a site's problems come in one run.
    @event_priority(-250)
    def _report(self, *, config: MkDocsConfig) -> None:
        if not self.config.enabled or neighbours.is_nested_build(config):
            return
        self._copy_linked_data(config)
        if self._watcher:
            self._watcher.follow([site.project for site in self._sites])
        found = (each for site in self._sites for each in site.diagnostics())
        verdict = Verdict(found, self.config.ignore)
        for diagnostic in verdict.shown:
            if self._serving and config.strict:
                # MkDocs counts what is logged as a warning or an error, and would stop the server.
                log.info("%s: %s", logging.getLevelName(diagnostic.level), diagnostic)
            else:
                log.log(diagnostic.level, "%s", diagnostic)
        if not self._serving and verdict.failure:
            raise PluginError(verdict.failure)
        if self._serving and verdict.shown:
            _show_mistakes(self._files, verdict)

    on_post_build = CombinedEvent(_write, _report)

    def _hold_back_private_files(self) -> None:
        """Stop MkDocs from copying private files, so that an aborted build publishes none.

        `_copy_linked_data` later copies those that the built pages link to.
        """
        private = {file.path for file, _ in private_files([s.withholding for s in self._sites])}
        for file in self._files:
            if file.src_uri in private and file.abs_src_path != file.abs_dest_path:
                # MkDocs will call this in place of copying the file.
                vars(file)["copy_file"] = lambda *_, file=file: self._held_back.append(file)
                if (copy := Path(file.abs_dest_path)).is_file():
                    copy.unlink()

    def _copy_linked_data(self, config: MkDocsConfig) -> None:
        stale = rebuilding.stale_pages(config, self._files, self._serving) if self._dirty else ()
        withheld = withhold([site.withholding for site in self._sites], dict.fromkeys(stale, ""))
        for file in self._held_back:
            # A template or another plugin may have written its own version, which would have won.
            if file.dest_uri not in withheld and not Path(file.abs_dest_path).exists():
                type(file).copy_file(file)  # This is the method that we have replaced.


def _show_mistakes(files: list[File], verdict: Verdict) -> None:
    outputs = (Path(file.abs_dest_path) for file in files if file.is_documentation_page())
    built = {file: file.read_bytes().decode(errors="replace") for file in outputs if file.is_file()}
    for file, document in with_mistakes(built, verdict.shown).items():
        if document != built[file]:
            file.write_bytes(document.encode())
