"""The manifest, and the one file that it names for the site's declared forms as data."""

import json
from collections.abc import Container, Iterable
from functools import partial

from mkdocs_webmcp._internal.diagnostics import Reporter
from mkdocs_webmcp._internal.markup.html import compact_json
from mkdocs_webmcp._internal.pages.records import PageInfo, PageRecord, Settings, StoredForm
from mkdocs_webmcp._internal.publish.assets import HEADLESS_SCRIPT, runtime_url
from mkdocs_webmcp._internal.publish.own_files import write
from mkdocs_webmcp._internal.schema import Json, is_manifest, manifest_json
from mkdocs_webmcp._internal.site_tools import SITE_TOOLS
from mkdocs_webmcp._internal.urls import ASSETS, Data, SiteUrl

TEMPLATE_FORMAT = 1
"""Raise it when an older `answers` would misread a compiled template."""


class SiteManifest:
    def __init__(self, settings: Settings, pages: Iterable[PageRecord]) -> None:
        self._settings = settings
        listed = sorted((page for page in pages if page.listed), key=lambda page: page.info.path)
        self._tools = [(page.info, placed) for page in listed for placed in page.tools]
        self._headless: Json = {}
        self.forms_file: dict[str, str] = {}
        """Its text by its path, if the site has one. No page loads it."""

        forms, strings = self._stored_forms()
        if forms or settings.site_tools:
            name, text = Data(forms=forms, strings=strings, template_format=TEMPLATE_FORMAT).file
            path = f"{settings.root}{ASSETS}/forms/{name}"
            self.forms_file[path] = text
            self._headless["forms"] = settings.in_manifest(path)
        # Only a form that runs without a page has strings.
        if strings or settings.site_tools:
            module = f"{settings.root}{runtime_url()}/{HEADLESS_SCRIPT}"
            self._headless["module"] = settings.in_manifest(module)

    def write(self, sources: Container[str], report: Reporter) -> None:
        settings = self._settings
        if settings.manifest in sources:
            message = f"The manifest would replace '{settings.manifest}' in docs_dir."
            hint = "Rename that file, or set the 'manifest' option."
            report(settings.in_config("webmcp"), "invalid-value", message, hint)
            return
        site = settings.name, settings.description, settings.public_root
        tools = ((settings.in_manifest(page.url), placed.tool) for page, placed in self._tools)
        text = manifest_json(
            *site, tools, SITE_TOOLS if settings.site_tools else (), self._headless
        )
        target = settings.site_dir / settings.root / settings.manifest
        try:
            # A dirty build finds the manifest of the build before.
            if not target.exists() or is_manifest(target.read_bytes()):
                write(target, text)
                return
            reason = "The site has another file there"
        except OSError as error:
            reason = str(error.strerror)
        message = f"The manifest cannot be written to '{settings.manifest}'. {reason}."
        hint = "Set the 'manifest' option to a path that no page, file or folder has."
        report(settings.in_config("manifest:", "manifest ="), "invalid-value", message, hint)

    def _stored_forms(self) -> tuple[list[Json], list[dict[str, str]]]:
        """Each form's entry, and the sets of strings that the entries name by their number."""
        entries = []
        numbers: dict[tuple[tuple[str, str], ...], int] = {}
        for stored, pages in self._distinct_forms():
            # The page that its URLs are taken from comes first.
            pages.sort(key=lambda page: page.url != stored.page_url)
            entry = {**stored.data, "pages": [self._settings.in_manifest(it.url) for it in pages]}
            if "run" in entry:
                entry["run"] = _with_urls_from(pages[0].url, entry["run"])
                if stored.from_page and len(pages) > 1:
                    entry["hidden"] = [_hidden_values(stored, page) for page in pages]
                entry["strings"] = numbers.setdefault(tuple(stored.strings.items()), len(numbers))
            entries.append(entry)
        return entries, [dict(pairs) for pairs in numbers]

    def _distinct_forms(self) -> Iterable[tuple[StoredForm, list[PageInfo]]]:
        """One tool stands for several forms if they differ only in what no schema shows."""
        forms: dict[tuple[str, str], tuple[StoredForm, list[PageInfo]]] = {}
        # The pages of a shared form hold one object, which is serialised only once.
        texts: dict[int, str] = {}
        for page, placed in self._tools:
            if stored := placed.stored:
                if id(stored) not in texts:
                    texts[id(stored)] = compact_json(stored.data, default=repr)
                _, pages = forms.setdefault((placed.tool.identity, texts[id(stored)]), (stored, []))
                pages.append(page)
        return forms.values()


def _hidden_values(stored: StoredForm, page: PageInfo) -> dict[str, str]:
    # The model needs pydantic, which a site without forms should not have to import.
    from mkdocs_webmcp._internal.model.checks import with_page_values

    written = stored.from_page.items()
    return {name: with_page_values(text, page.placeholders) for name, text in written}


def _with_urls_from(page_url: str, value: object) -> object:
    return json.loads(compact_json(value, default=partial(SiteUrl.seen_from, page_url=page_url)))
