"""Writes what the site tools and search forms fetch."""

from __future__ import annotations

import hashlib
import shutil
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

from mkdocs_webmcp._internal.build.assets import write
from mkdocs_webmcp._internal.build.records import PageRecord, Settings
from mkdocs_webmcp._internal.diagnostics import Place, Reporter
from mkdocs_webmcp._internal.render.html import compact_json
from mkdocs_webmcp._internal.site_tools.content import simplify
from mkdocs_webmcp._internal.site_tools.definitions import SITE_TOOLS
from mkdocs_webmcp._internal.urls import SiteUrl

Outline = Mapping[str, list[str]]
"""The navigation: for each page's path, in order, the titles of the sections around it."""


def write_site_files(
    settings: Settings,
    pages: Mapping[str, PageRecord],
    outline: Outline,
    assets: Path,
    at: Place,
    report: Reporter,
) -> None:
    """`at` is what asked for them."""
    if not (find_spec("pagefind_bin") and find_spec("html_to_markdown")):
        message = "Searching the site needs the extra 'search'."
        report(at, "missing-extra", message, "Install mkdocs-webmcp[search].")
        return
    from mkdocs_webmcp._internal.site_tools.search_index import IndexingError, write_index

    # After a dirty build, a page that has become private must not live on in an old file.
    for folder in ("pages", "search"):
        shutil.rmtree(assets / folder, ignore_errors=True)
    in_order = (pages[path] for path in dict.fromkeys([*outline, *pages]) if path in pages)
    listed = [(page, simplify(page.content)) for page in in_order if page.listed]
    searchable = [
        (page.info.url.removeprefix(settings.root), page.info.title, content)
        for page, content in listed
        if page.info.searchable
    ]
    try:
        if searchable:
            write_index(searchable, settings.language, assets / "search")
    except (IndexingError, OSError) as error:
        report(at, "missing-extra", f"Pagefind failed: {error}", "Reinstall mkdocs-webmcp[search].")
    if settings.site_tools:
        _write_copies(settings, listed, outline, assets)


def _write_copies(
    settings: Settings, pages: list[tuple[PageRecord, str]], outline: Outline, assets: Path
) -> None:
    from mkdocs_webmcp._internal.site_tools.markdown_copy import SITE_ROOT, sections_of

    entries = []
    for page, content in pages:
        info = page.info
        key = hashlib.sha256(info.url.encode()).hexdigest()[:12]
        tools = [placed.tool.name for placed in page.tools]
        copy = {"sections": sections_of(content, info.url), "tools": tools}
        write(assets / "pages" / f"{key}.json", compact_json(copy))
        url = info.url.removeprefix(settings.root)
        entries.append(
            {"url": url, "title": info.title, "key": key, "nav": outline.get(info.path, [])}
        )
    write(assets / "pages" / "index.json", compact_json(entries))
    site = {
        "tools": [tool.entry() for tool in SITE_TOOLS],
        "manifest": settings.manifest,
        "publicUrl": settings.public_root,
        "linkRoot": {"written": SITE_ROOT, "actual": SiteUrl("").seen_from(settings.root)},
    }
    write(assets / "site.json", compact_json(site))
