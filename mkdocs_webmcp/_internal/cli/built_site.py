"""Reads a built site: which pages to open, and which tools each should have."""

import json
import re
from dataclasses import dataclass, field
from html import unescape
from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

from mkdocs_webmcp._internal.schema.manifest import FORMAT_VERSION
from mkdocs_webmcp._internal.schema.tool import META_KEY, Json

# A minifier may drop the quotes and reorder the attributes.
_MANIFEST_LINK = re.compile(r"""<link(?=[^>]*\srel=["']?webmcp\b)[^>]*\shref=["']?([^"'\s>]+)""")
_UNLISTED = re.compile(r"""<meta[^>]*\sname=["']?webmcp-unlisted\b""")
_TOOL_FORM = re.compile(r"""<form\s(?:[^>"']|"[^"]*"|'[^']*')*?(?<=[\s"'])toolname\b""", re.I)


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
        html = file.read_text(encoding="utf-8", errors="replace")
        url = _tidy(quote(f"/{file.relative_to(site).as_posix()}"))
        if _UNLISTED.search(html):
            continue
        if (link := _MANIFEST_LINK.search(html)) and not link[1].startswith("/"):
            manifest_of[url] = urlsplit(urljoin(url, unescape(link[1]))).path
        if _TOOL_FORM.search(html):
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


def _tidy(url: str) -> str:
    return re.sub(r"(?<=/)index\.html$", "", url)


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
