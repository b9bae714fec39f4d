"""The files that are made from the pages' text, for site tools, searches, sections and tables.

`runtime/core/site/types.d.ts` has the shapes of the site tools' files. Every one is named by its
content, except `site.json`, which names the others.

Every site loads this module, so its functions import the HTML parser only once they need it.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

from mkdocs_webmcp._internal.diagnostics import Place, Reporter
from mkdocs_webmcp._internal.markup.html import compact_json
from mkdocs_webmcp._internal.markup.strings import strings_for
from mkdocs_webmcp._internal.pages.records import NO_SITE_URL, Outline, PageRecord, Settings
from mkdocs_webmcp._internal.publish.llms_txt import own_url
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


class PageTexts(NamedTuple):
    searched_at: Place | None
    """The option or the form that asks for a search, if any does."""
    documents: list["Document"]
    """For the search index."""
    sections: dict[str, list[Json]]
    """Each page's Markdown, by its source's path."""


def blog_posts(document: str) -> str:
    if "md-post--excerpt" not in document:
        return ""
    from mkdocs_webmcp._internal.site_tools.page_copies import posts_in

    return posts_in(document)


def data_files(settings: Settings, pages: Collection[PageRecord]) -> dict[str, str]:
    """The JSON that forms fetch. A section or a table tells of no more than a page's copy does."""
    files = {path: text for page in pages for path, text in page.data_files.items()}
    if not any(page.page_parts for page in pages):
        return files
    from mkdocs_webmcp._internal.page_text import parsed
    from mkdocs_webmcp._internal.site_tools.page_copies import describe_forms, remove_unlisted_links

    unlisted = _unlisted(settings, pages)
    for page in pages:
        for path, part in page.page_parts.items():
            body = parsed(page.content)
            if unlisted and page.listed:
                remove_unlisted_links(body, settings.base_url + page.info.url, unlisted)
            describe_forms(body, page.elements, strings_for(page.info.language, settings.strings))
            files[path] = compact_json(part.data(body, page.info.url, settings.partial_dirs))
    return files


def read_pages(
    settings: Settings, listed: list[PageRecord], pages: Collection[PageRecord], report: Reporter
) -> PageTexts | None:
    """Convert each `listed` page once, if anything needs its text. `pages` are all the site's."""
    search_form = next((page.search_form for page in pages if page.search_form), None)
    searched_at = settings.in_config("site_tools") if settings.site_tools else search_form
    if not searched_at and not settings.llms_txt:
        return None
    if searched_at and not find_spec("pagefind_bin"):
        message = "Searching the site needs the extra 'search'."
        report(searched_at, "missing-extra", message, "Install mkdocs-webmcp[search].")
        return None
    from mkdocs_webmcp._internal.page_text import parsed, simplified
    from mkdocs_webmcp._internal.site_tools import page_copies
    from mkdocs_webmcp._internal.site_tools.search_index import index_document, searchable_body

    unlisted = _unlisted(settings, pages)
    base = own_url(settings) or NO_SITE_URL
    urls = {address(base, f"./{page.info.url}"): page.info.url for page in listed}
    texts = PageTexts(searched_at, [], {})
    strings_in = cache(lambda language: strings_for(language, settings.strings))
    forms, sheets = repeated_forms(listed), repeated_sheets(listed)
    for page in listed:
        url, tools = _url_of(page, settings), _tool_names(page)
        strings = strings_in(page.info.language)
        body = simplified(parsed(page.content + page.posts), settings.partial_dirs)
        if unlisted:
            page_copies.remove_unlisted_links(body, settings.base_url + page.info.url, unlisted)
        if searched_at and page.info.searchable:
            repeats = forms[page.info.path], sheets[page.info.path]
            searchable = searchable_body(body, page.elements, *repeats, strings)
            texts.documents.append(index_document(url, page.info.title, tools, searchable))
        if settings.site_tools or settings.llms_txt:
            if tools:
                page_copies.describe_forms(body, page.elements, strings)
            if settings.llms_txt:
                page_copies.make_relative(body, base, page.info.url, urls)
            texts.sections[page.info.path] = page_copies.sections_of(body, page.info.url)
    return texts


def site_files(
    settings: Settings,
    listed: list[PageRecord],
    texts: PageTexts,
    outline: Outline,
    report: Reporter,
) -> dict[str, str | bytes]:
    """What the site tools and search forms read, by its path from the site's root."""
    if not (at := texts.searched_at):
        return {}
    from mkdocs_webmcp._internal.site_tools.search_index import IndexingError, build_index

    files: dict[str, str | bytes] = {}
    build: Json = {
        "format": FORMAT,
        "tools": [tool.entry() for tool in SITE_TOOLS if settings.site_tools],
        "manifest": settings.manifest,
        "publicUrl": settings.public_root,
        "siteRoot": SiteUrl("").seen_from(settings.root),
    }
    try:
        build["search"], index_files = build_index(texts.documents, settings.language)
        files.update(index_files)
    except (IndexingError, OSError) as error:
        report(at, "missing-extra", f"Pagefind failed: {error}", "Reinstall mkdocs-webmcp[search].")
    if settings.site_tools:
        file_of = {}
        for urls, text in _grouped(_copies(settings, listed, texts)):
            files[file := _named_by_content(text)] = text
            file_of.update(dict.fromkeys(urls, file))
        entries = []
        for page in listed:
            url, nav = _url_of(page, settings), outline.get(page.info.path, [])
            entries.append({"url": url, "title": page.info.title, "nav": nav, "file": file_of[url]})
        page_list = compact_json({"pages": entries, "redirects": _redirects(settings, listed)})
        build["pages"] = _named_by_content(page_list)
        files[build["pages"]] = page_list
    files["site.json"] = compact_json(build)
    return {f"{settings.root}{ASSETS}/{path}": content for path, content in files.items()}


def _copies(settings: Settings, listed: list[PageRecord], texts: PageTexts) -> dict[str, str]:
    """The JSON that `read_page` gets of each page, by its URL."""
    return {
        _url_of(page, settings): compact_json(
            {"sections": texts.sections[page.info.path], "tools": _tool_names(page)}
        )
        for page in listed
    }


def _grouped(copies: Mapping[str, str]) -> Iterator[tuple[list[str], str]]:
    """The URLs of each run of pages that share a file, and that file's text."""
    groups: list[list[str]] = []
    room = 0
    for url, copy in copies.items():
        if len(copy) > room:
            groups.append([])
            room = _CHARACTERS_PER_FILE
        groups[-1].append(url)
        room -= len(copy)
    for urls in groups:
        # The copies are JSON already, so they are joined as they are.
        members = ",".join(f"{compact_json(url)}:{copies[url]}" for url in urls)
        yield urls, "{" + members + "}"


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


def _named_by_content(text: str) -> str:
    return f"pages/{digest(text, 12)}.json"


def _url_of(page: PageRecord, settings: Settings) -> str:
    return page.info.url.removeprefix(settings.root)


def _tool_names(page: PageRecord) -> list[str]:
    return [placed.tool.name for placed in page.tools]


def _unlisted(settings: Settings, pages: Iterable[PageRecord]) -> set[str]:
    return {address(settings.base_url, f"./{page.info.url}") for page in pages if not page.listed}
