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
from mkdocs_webmcp._internal.schema.tool import Json
from mkdocs_webmcp._internal.site_tools.content import simplify
from mkdocs_webmcp._internal.site_tools.definitions import SITE_TOOLS
from mkdocs_webmcp._internal.urls import SiteUrl

FORMAT = 2
"""As in `runtime/core/site/build.js`. A page that knows another format is told to reload."""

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
    build: Json = {
        "format": FORMAT,
        "tools": [tool.entry() for tool in SITE_TOOLS if settings.site_tools],
        "manifest": settings.manifest,
        "publicUrl": settings.public_root,
        "siteRoot": SiteUrl("").seen_from(settings.root),
    }
    try:
        if searchable:
            build["search"] = write_index(searchable, settings.language, assets / "search")
    except (IndexingError, OSError) as error:
        report(at, "missing-extra", f"Pagefind failed: {error}", "Reinstall mkdocs-webmcp[search].")
    if settings.site_tools:
        build["pages"] = _write_copies(settings, listed, outline, assets)
    write(assets / "site.json", compact_json(build))


def _write_copies(
    settings: Settings, pages: list[tuple[PageRecord, str]], outline: Outline, assets: Path
) -> str:
    from mkdocs_webmcp._internal.site_tools.markdown_copy import sections_of

    entries = []
    for page, content in pages:
        info = page.info
        url = info.url.removeprefix(settings.root)
        tools = [placed.tool.name for placed in page.tools]
        file = _write_json(
            {url: {"sections": sections_of(content, info.url), "tools": tools}}, assets
        )
        entries.append(
            {"url": url, "title": info.title, "file": file, "nav": outline.get(info.path, [])}
        )
    return _write_json({"pages": entries, "redirects": {}}, assets)


def _write_json(content: Json, assets: Path) -> str:
    """Names the file by its content, and returns its path under `assets`."""
    text = compact_json(content)
    path = f"pages/{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:12]}.json"
    write(assets / path, text)
    return path
