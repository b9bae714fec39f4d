"""The manifest, and the one file that it names for the site's declared forms as data."""

import json
from collections.abc import Container, Iterable
from functools import partial

from mkdocs_webmcp._internal.diagnostics import Reporter
from mkdocs_webmcp._internal.markup.html import compact_json
from mkdocs_webmcp._internal.pages.records import (
    PageInfo,
    PageRecord,
    PlacedTool,
    Settings,
    StoredForm,
)
from mkdocs_webmcp._internal.publish.assets import HEADLESS_SCRIPT, runtime_url
from mkdocs_webmcp._internal.publish.own_files import write
from mkdocs_webmcp._internal.schema import Json, is_manifest, manifest_json
from mkdocs_webmcp._internal.site_tools import SITE_TOOLS
from mkdocs_webmcp._internal.urls import ASSETS, Data, SiteUrl

Listed = Iterable[tuple[PageRecord, PlacedTool]]
TEMPLATE_FORMAT = 1
"""Raise it when an older `answers` would misread a compiled template."""


def write_manifest(
    settings: Settings, listed: Listed, headless: Json, sources: Container[str], report: Reporter
) -> None:
    if settings.manifest in sources:
        message = f"The manifest would replace '{settings.manifest}' in docs_dir."
        hint = "Rename that file, or set the 'manifest' option."
        report(settings.in_config("webmcp"), "invalid-value", message, hint)
        return
    placed = ((settings.in_manifest(page.info.url), each.tool) for page, each in listed)
    site = settings.name, settings.description, settings.public_root
    manifest = manifest_json(*site, placed, SITE_TOOLS if settings.site_tools else (), headless)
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
    report(settings.in_config("manifest:", "manifest ="), "invalid-value", message, hint)


def write_forms_file(settings: Settings, listed: Listed) -> Json:
    """No page loads it. Returns the manifest's `headless`, which may have nothing to name."""
    # One tool in the manifest may stand for several forms here: those that differ only in what
    # no schema shows, such as their templates.
    forms: dict[tuple[str, str], tuple[StoredForm, list[PageInfo]]] = {}
    texts: dict[int, str] = {}
    for page, placed in listed:
        if stored := placed.stored:
            if id(stored) not in texts:
                texts[id(stored)] = compact_json(stored.data, default=repr)
            _, pages = forms.setdefault((placed.tool.identity, texts[id(stored)]), (stored, []))
            pages.append(page.info)
    if not forms and not settings.site_tools:
        return {}

    string_sets: dict[tuple[tuple[str, str], ...], int] = {}
    entries = []
    for stored, pages in forms.values():
        pages.sort(key=lambda page: page.url != stored.page_url)
        entry = {**stored.data, "pages": [settings.in_manifest(page.url) for page in pages]}
        if "run" in entry:
            entry["run"] = _with_urls_from(pages[0].url, entry["run"])
            if stored.from_page and len(pages) > 1:
                entry["hidden"] = [_hidden_values(stored, page) for page in pages]
            entry["strings"] = string_sets.setdefault(
                tuple(stored.strings.items()), len(string_sets)
            )
        entries.append(entry)
    strings = [dict(pairs) for pairs in string_sets]
    name, text = Data(forms=entries, strings=strings, template_format=TEMPLATE_FORMAT).file
    path = f"{settings.root}{ASSETS}/forms/{name}"
    write(settings.site_dir / path, text)
    headless = {"forms": settings.in_manifest(path)}
    if string_sets or settings.site_tools:
        headless["module"] = settings.in_manifest(
            f"{settings.root}{runtime_url()}/{HEADLESS_SCRIPT}"
        )
    return headless


def _hidden_values(stored: StoredForm, page: PageInfo) -> dict[str, str]:
    # The model needs pydantic, which a site without forms should not have to import.
    from mkdocs_webmcp._internal.model.checks import with_page_values

    written = stored.from_page.items()
    return {name: with_page_values(text, page.placeholders) for name, text in written}


def _with_urls_from(page_url: str, value: object) -> object:
    return json.loads(compact_json(value, default=partial(SiteUrl.seen_from, page_url=page_url)))
