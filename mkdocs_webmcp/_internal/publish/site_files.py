"""The files that the site tools and search forms read.

`runtime/core/site/types.d.ts` has the shapes of our files. Every one is named by its content,
except `site.json`, which names the others.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mkdocs_webmcp._internal.diagnostics import Place, Reporter
from mkdocs_webmcp._internal.markup.html import compact_json
from mkdocs_webmcp._internal.markup.strings import strings_for
from mkdocs_webmcp._internal.pages.records import NO_SITE_URL, Outline, PageRecord, Settings
from mkdocs_webmcp._internal.publish.llms_txt import own_url
from mkdocs_webmcp._internal.publish.own_files import write
from mkdocs_webmcp._internal.publish.searches import repeated_forms, repeated_sheets
from mkdocs_webmcp._internal.schema import Json
from mkdocs_webmcp._internal.site_tools import SITE_TOOLS
from mkdocs_webmcp._internal.urls import ASSETS, SiteUrl, address, digest

if TYPE_CHECKING:
    from mkdocs_webmcp._internal.site_tools.search_index import Document

FORMAT = 3
"""As in `runtime/core/site/build.js`. A page that knows another format is told to reload."""

_CHARACTERS_PER_FILE = 60_000
"""Hosts limit a site's files, so neighbouring pages' copies share one."""


def pages_in_order(
    settings: Settings, pages: Mapping[str, PageRecord], outline: Outline
) -> list[PageRecord]:
    """In the order of the navigation, and then those that it leaves out."""
    # A redirect is written over the page that it replaces.
    paths = (path for path in dict.fromkeys([*outline, *pages]) if path not in settings.redirects)
    return [pages[path] for path in paths if path in pages]


def has_search_extra(at: Place, report: Reporter) -> bool:
    if not (found := bool(find_spec("pagefind_bin"))):
        message = "Searching the site needs the extra 'search'."
        report(at, "missing-extra", message, "Install mkdocs-webmcp[search].")
    return found


class PageTexts(NamedTuple):
    documents: list["Document"]
    """For the search index."""
    sections: dict[str, list[Json]]
    """Each page's Markdown, by its source's path."""


def write_site_files(
    settings: Settings,
    listed: list[PageRecord],
    texts: PageTexts,
    outline: Outline,
    at: Place,
    report: Reporter,
) -> None:
    """`at` is what asked for them."""
    from mkdocs_webmcp._internal.site_tools.search_index import IndexingError, write_index

    assets = settings.site_dir / settings.root / ASSETS
    build: Json = {
        "format": FORMAT,
        "tools": [tool.entry() for tool in SITE_TOOLS if settings.site_tools],
        "manifest": settings.manifest,
        "publicUrl": settings.public_root,
        "siteRoot": SiteUrl("").seen_from(settings.root),
    }
    try:
        build["search"] = write_index(texts.documents, settings.language, assets / "search")
    except (IndexingError, OSError) as error:
        report(at, "missing-extra", f"Pagefind failed: {error}", "Reinstall mkdocs-webmcp[search].")
    if settings.site_tools:
        copies = {
            _url_of(page, settings): compact_json(
                {"sections": texts.sections[page.info.path], "tools": _tool_names(page)}
            )
            for page in listed
        }
        files = dict(_write_copies(copies, assets))
        entries = [
            {
                "url": (url := _url_of(page, settings)),
                "title": page.info.title,
                "nav": outline.get(page.info.path, []),
                "file": files[url],
            }
            for page in listed
        ]
        page_list = {"pages": entries, "redirects": _redirects(settings, listed)}
        build["pages"] = _write_named(compact_json(page_list), assets)
    write(assets / "site.json", compact_json(build))


def _url_of(page: PageRecord, settings: Settings) -> str:
    return page.info.url.removeprefix(settings.root)


def _tool_names(page: PageRecord) -> list[str]:
    return [placed.tool.name for placed in page.tools]


def read_pages(
    settings: Settings, listed: list[PageRecord], pages: Iterable[PageRecord], *, to_search: bool
) -> PageTexts:
    """Converts each `listed` page once, for all that need its text. `pages` are all the site's."""
    from mkdocs_webmcp._internal.page_text import parsed, simplified
    from mkdocs_webmcp._internal.site_tools.page_copies import (
        describe_forms,
        make_relative,
        remove_unlisted_links,
        sections_of,
    )
    from mkdocs_webmcp._internal.site_tools.search_index import index_document, searchable_body

    unlisted = _unlisted(settings, pages)
    base = own_url(settings) or NO_SITE_URL
    urls = {address(base, f"./{page.info.url}"): page.info.url for page in listed}
    texts = PageTexts([], {})
    texts_in = cache(lambda language: strings_for(language, settings.strings))
    forms, sheets = repeated_forms(listed), repeated_sheets(listed)
    for page in listed:
        url, tools = _url_of(page, settings), _tool_names(page)
        strings = texts_in(page.info.language)
        body = simplified(parsed(page.content + page.posts), settings.partial_dirs)
        if unlisted:
            remove_unlisted_links(body, settings.base_url + page.info.url, unlisted)
        if to_search and page.info.searchable:
            repeats = forms[page.info.path], sheets[page.info.path]
            searchable = searchable_body(body, page.elements, *repeats, strings)
            texts.documents.append(index_document(url, page.info.title, tools, searchable))
        if settings.site_tools or settings.llms_txt:
            if tools:
                describe_forms(body, page.elements, strings)
            if settings.llms_txt:
                make_relative(body, base, page.info.url, urls)
            texts.sections[page.info.path] = sections_of(body, page.info.url)
    return texts


def _unlisted(settings: Settings, pages: Iterable[PageRecord]) -> set[str]:
    return {address(settings.base_url, f"./{page.info.url}") for page in pages if not page.listed}


def page_part_files(settings: Settings, pages: Collection[PageRecord]) -> Iterator[tuple[str, str]]:
    """The URL and the JSON of each section's and table's data. It reads as `read_pages` does."""
    if not any(page.page_parts for page in pages):
        return
    from mkdocs_webmcp._internal.page_text import parsed
    from mkdocs_webmcp._internal.site_tools.page_copies import describe_forms, remove_unlisted_links

    unlisted = _unlisted(settings, pages)
    for page in pages:
        for url, part in page.page_parts.items():
            body = parsed(page.content)
            if unlisted and page.listed:
                remove_unlisted_links(body, settings.base_url + page.info.url, unlisted)
            describe_forms(body, page.elements, strings_for(page.info.language, settings.strings))
            yield url, compact_json(part.data(body, page.info.url, settings.partial_dirs))


def _write_copies(copies: Mapping[str, str], assets: Path) -> Iterator[tuple[str, str]]:
    """Yields each page's URL with the file that has its copy."""
    groups: list[list[str]] = []
    room = 0
    for url, copy in copies.items():
        if len(copy) > room:
            groups.append([])
            room = _CHARACTERS_PER_FILE
        groups[-1].append(url)
        room -= len(copy)
    for urls in groups:
        members = ",".join(f"{compact_json(url)}:{copies[url]}" for url in urls)
        file = _write_named(f"{{{members}}}", assets)
        yield from ((url, file) for url in urls)


def _redirects(settings: Settings, listed: list[PageRecord]) -> dict[str, str]:
    """Those to a page that is not listed are left out, since they would give it away."""
    urls = {page.info.path: f"./{_url_of(page, settings)}" for page in listed}
    redirects = {}
    for old, new in settings.redirects.items():
        path, mark, fragment = new.partition("#")
        if new.lower().startswith(("http://", "https://")):
            redirects[old] = new
        elif path in urls:
            redirects[old] = urls[path] + mark + fragment
    return redirects


def _write_named(text: str, assets: Path) -> str:
    path = f"pages/{digest(text, 12)}.json"
    write(assets / path, text)
    return path
