"""Reads a built site: which pages to open, and which tools each should have."""

from dataclasses import dataclass, field
from itertools import groupby, islice
from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

from bs4 import BeautifulSoup, Tag
from bs4.filter import SoupStrainer

from mkdocs_webmcp._internal.cli import CannotRunError
from mkdocs_webmcp._internal.cli.published import (
    FormsFile,
    M,
    Manifest,
    PublishedForm,
    PublishedTool,
    read_published,
)
from mkdocs_webmcp._internal.schema.dom import live_tags


@dataclass
class Page:
    url: str
    """From the site's root, with a leading slash."""
    tools: list[PublishedTool] = field(default_factory=list)
    forms: dict[str, PublishedForm] = field(default_factory=dict)


def pages_to_check(site: Path) -> list[Page]:
    pages: dict[str, Page] = {}
    manifest_of: dict[str, str] = {}
    for file in sorted(site.rglob("*.html")):
        url = _url_of(file, site)
        tags = _telling_tags(file)
        if any(tag.name == "meta" and tag.get("name") == "webmcp-unlisted" for tag in tags):
            continue
        if manifest := _linked_manifest(url, tags):
            manifest_of[url] = manifest
        if any(tag.name == "form" and tag.has_attr("toolname") for tag in tags):
            pages[url] = Page(url)
    if not manifest_of:
        raise _no_manifest(site)

    for manifest in sorted(set(manifest_of.values())):
        readers = sorted((url for url in manifest_of if manifest_of[url] == manifest), key=len)
        content = read_from_site(Manifest, site, manifest)
        for tool in content.tools:
            for url in (_tidy(urljoin(manifest, url)) for url in tool.pages or []):
                pages.setdefault(url, Page(url)).tools.append(tool)
        if content.headless:
            for form in read_from_site(
                FormsFile, site, urljoin(manifest, content.headless.forms)
            ).forms:
                for url in {_tidy(urljoin(manifest, url)) for url in form.pages} & pages.keys():
                    pages[url].forms[form.name] = form
        site_tools = [tool for tool in content.tools if tool.pages is None]
        # Site tools are the same everywhere, so one page without forms stands for the others.
        if site_tools:
            pages.setdefault(readers[0], Page(readers[0]))
        for url in pages.keys() & readers:
            pages[url].tools += site_tools
    return [pages[url] for url in sorted(pages)]


def main_manifest(site: Path) -> str:
    """The URL of the manifest that the topmost pages link to, and so of the default language."""
    files = sorted(site.rglob("*.html"), key=lambda file: (len(file.parts), file))
    for _, level in groupby(files, lambda file: len(file.parts)):
        # One page speaks for its folder, since a flat site has all its pages at the top.
        found: set[str] = set()
        for _, folder in groupby(level, lambda file: file.parent):
            linked = (_linked_manifest(_url_of(file, site), _telling_tags(file)) for file in folder)
            found.update(islice(filter(None, linked), 1))
        if len(found) > 1:
            raise CannotRunError(
                f"'{site}' holds several sites, with the manifests {', '.join(sorted(found))}. "
                "Give the folder of one language or version."
            )
        if found:
            return found.pop()
    raise _no_manifest(site)


def _no_manifest(site: Path) -> CannotRunError:
    return CannotRunError(
        f"No page in '{site}' links to a WebMCP manifest. Check that 'webmcp' is among the "
        "site's plugins. Run 'mkdocs build', or 'mkdocs-webmcp finish' after 'zensical build'."
    )


def _url_of(file: Path, site: Path) -> str:
    return _tidy(quote(f"/{file.relative_to(site).as_posix()}"))


def _linked_manifest(page_url: str, tags: list[Tag]) -> str:
    links = (
        tag for tag in tags if tag.name == "link" and "webmcp" in tag.get_attribute_list("rel")
    )
    href = next((str(link.get("href", "")) for link in links), "")
    return urlsplit(urljoin(page_url, href)).path if href and not href.startswith("/") else ""


def _telling_tags(file: Path) -> list[Tag]:
    """The tags that tell of tools, less those in containers that keep them from running."""
    wanted = SoupStrainer(["meta", "link", "form", "template", "noscript", "iframe"])
    html = file.read_text(encoding="utf-8", errors="replace")
    return live_tags(BeautifulSoup(html, "html.parser", parse_only=wanted))


def _tidy(url: str) -> str:
    return url.removesuffix("index.html") if url.endswith("/index.html") else url


def read_from_site(model: type[M], site: Path, url: str) -> M:
    file = site / unquote(url).lstrip("/")
    try:
        return read_published(model, file.read_bytes(), file)
    except OSError as error:
        raise CannotRunError(f"'{file}' cannot be read: {error.strerror}.") from None
