"""One build of one site, or of one language of it. A builder calls these methods in their order."""

from collections.abc import Mapping

from mkdocs_webmcp._internal.diagnostics import Diagnostic, Reporter
from mkdocs_webmcp._internal.pages.metadata import MetaFiles, PageSource, new_record
from mkdocs_webmcp._internal.pages.mistakes import Slots
from mkdocs_webmcp._internal.pages.records import Outline, PageRecord, RenderedPage, Settings
from mkdocs_webmcp._internal.pages.site_forms import SiteForms, may_have_hand_written_tool
from mkdocs_webmcp._internal.publish.assets import runtime_files, with_tags
from mkdocs_webmcp._internal.publish.llms_txt import llms_files, report_taken_paths
from mkdocs_webmcp._internal.publish.manifest import SiteManifest
from mkdocs_webmcp._internal.publish.own_files import replace_own_files
from mkdocs_webmcp._internal.publish.site_files import (
    blog_posts,
    data_files,
    read_pages,
    site_files,
)
from mkdocs_webmcp._internal.publish.withholding import Withholding
from mkdocs_webmcp._internal.site_lint import lint_site
from mkdocs_webmcp._internal.source.docs import DocsFile, DocsFolder, Project
from mkdocs_webmcp._internal.source.fences import without_fence_marks
from mkdocs_webmcp._internal.source.markers import MARKER


class Site:
    def __init__(self, settings: Settings, files: Mapping[str, DocsFile], project: Project) -> None:
        """Read what all pages share: the folders' metadata, `vars` and the shared forms."""
        self.settings = settings
        self.project = project
        self.pages: dict[str, PageRecord] = {}
        self._report = report = Reporter()
        self._docs = DocsFolder(files, project)
        self._llms_paths: list[str] = []
        self.meta_files = MetaFiles(files, settings, report)
        self.forms = SiteForms(settings, self._docs, report)
        self.withholding = Withholding(
            settings, files, project, self.pages, report, has_read_site_files=not report.failed
        )

    def add_page(self, page: RenderedPage, source: PageSource, html: str) -> str:
        """Take in a page's rendered content, and return it with its forms."""
        record = self.pages[page.path] = new_record(page, source, self.settings, self.meta_files)
        own, shared = self.forms.declared_by(source), self.forms.shared
        appended = self.forms.appended_to(source)
        record.listed &= not own.exclude
        record.inspector = own.inspector

        if slots := Slots(source, shared, own) if self.settings.serving else None:
            html = slots.at_markers(html)
        hand_written = may_have_hand_written_tool(html)
        if (own.forms or appended or hand_written or MARKER.search(html)) and not source.unreadable:
            # This imports pydantic, which a site without forms should not wait for.
            from mkdocs_webmcp._internal.pages.page_forms import PageForms

            forms = PageForms(self.settings, record, source, self._docs.memo)
            if hand_written:
                forms.read_hand_written(html)
            html = forms.place(html, own.forms, shared, appended)
        if slots:
            html = slots.elsewhere(html, [*own.forms, *appended], record.elements)

        self._report.found.extend(source.diagnostics)
        self.withholding.add_page(source)
        return html

    def in_order(self, outline: Outline) -> list[PageRecord]:
        """The pages in the order of the navigation, and then those that it leaves out."""
        paths = (path for path in dict.fromkeys([*outline, *self.pages]) if path in self.pages)
        # A redirect is written over the page that it replaces.
        return [self.pages[path] for path in paths if path not in self.settings.redirects]

    def finish_page(self, document: str, path: str, url: str) -> str:
        """Take in a page as the theme has rendered it, and return it with its tags."""
        record = self.pages.get(path)
        if record and self.forms.needs_every_page:
            record.posts = blog_posts(document)
        return with_tags(without_fence_marks(document), self.settings, record, url)

    def write(self, outline: Outline) -> None:
        """Write what the site gets besides its pages, in place of an earlier build's files."""
        settings, pages, report = self.settings, self.pages.values(), self._report
        listed = [page for page in self.in_order(outline) if page.listed]
        manifest = SiteManifest(settings, pages)
        assets: dict[str, str | bytes] = {
            **runtime_files(settings, pages),
            **data_files(settings, pages),
            **manifest.forms_file,
        }
        llms = {}
        if texts := read_pages(settings, listed, pages, report):
            assets.update(site_files(settings, listed, texts, outline, report))
            if settings.llms_txt:
                llms = llms_files(settings, listed, outline, texts.sections)
        replace_own_files(settings, assets, llms, self._docs.files)
        self._llms_paths = list(llms)
        # The manifest comes last, so that we notice if one of the files above has taken its path.
        manifest.write(self._docs.files, report)

    def diagnostics(self) -> list[Diagnostic]:
        """Check the site as a whole, once other plugins have written their files too."""
        lint_site(self.settings, self.pages.values(), self.forms.shared, self._report)
        report_taken_paths(self.settings, self._llms_paths, self._report)
        return self._report.found
