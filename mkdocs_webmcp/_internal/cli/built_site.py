"""Reads a built site: which pages to open, and which tools each should have."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

from bs4 import BeautifulSoup, Tag
from bs4.filter import SoupStrainer

from mkdocs_webmcp._internal.schema.dom import live_tags
from mkdocs_webmcp._internal.schema.manifest import FORMAT_VERSION
from mkdocs_webmcp._internal.schema.tool import META_KEY, Json


class CannotRunError(Exception):
    """Something other than the site's tools is wrong. The message says what to do."""


@dataclass
class Page:
    url: str
    """From the site's root, with a leading slash."""
    tools: list[Json] = field(default_factory=list)


def pages_to_check(site: Path) -> list[Page]:
    pages: dict[str, Page] = {}
    manifest_of: dict[str, str] = {}
    for file in sorted(site.rglob("*.html")):
        url = _tidy(quote(f"/{file.relative_to(site).as_posix()}"))
        tags = _telling_tags(file)
        if any(tag.name == "meta" and tag.get("name") == "webmcp-unlisted" for tag in tags):
            continue
        links = (
            tag for tag in tags if tag.name == "link" and "webmcp" in tag.get_attribute_list("rel")
        )
        href = next((str(link.get("href", "")) for link in links), "")
        if href and not href.startswith("/"):
            manifest_of[url] = urlsplit(urljoin(url, href)).path
        if any(tag.name == "form" and tag.has_attr("toolname") for tag in tags):
            pages[url] = Page(url)
    if not manifest_of:
        raise CannotRunError(f"No page in '{site}' links to a WebMCP manifest. Run 'mkdocs build'.")

    for manifest in sorted(set(manifest_of.values())):
        readers = sorted((url for url in manifest_of if manifest_of[url] == manifest), key=len)
        site_tools = []
        for tool, urls in _read_manifest(site / unquote(manifest).lstrip("/")):
            if urls is None:
                site_tools.append(tool)
            for url in (_tidy(urljoin(manifest, url)) for url in urls or []):
                pages.setdefault(url, Page(url)).tools.append(tool)
        # Site tools are the same everywhere, so one page without forms stands for the others.
        if site_tools:
            pages.setdefault(readers[0], Page(readers[0]))
        for url in pages.keys() & readers:
            pages[url].tools += site_tools
    return [pages[url] for url in sorted(pages)]


def _telling_tags(file: Path) -> list[Tag]:
    """The tags that tell of tools, less those in containers that keep them from running."""
    wanted = SoupStrainer(["meta", "link", "form", "template", "noscript", "iframe"])
    html = file.read_text(encoding="utf-8", errors="replace")
    return live_tags(BeautifulSoup(html, "html.parser", parse_only=wanted))


def _tidy(url: str) -> str:
    return url.removesuffix("index.html") if url.endswith("/index.html") else url


def _read_manifest(file: Path) -> list[tuple[Json, list[str] | None]]:
    try:
        manifest = json.loads(file.read_bytes())
        if manifest["version"] > FORMAT_VERSION:
            raise CannotRunError(f"'{file}' is from a newer mkdocs-webmcp. Upgrade this one.")
        tools = manifest["tools"]
        if not all({"name", "description", "inputSchema", "annotations"} <= set(t) for t in tools):
            raise ValueError("a tool is incomplete")
        return [(tool, tool["_meta"][META_KEY].get("pages")) for tool in tools]
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise CannotRunError(f"The manifest '{file}' cannot be read: {error}") from None
