"""Works out the site's navigation, which Zensical does not hand out."""

import json
import posixpath
import re
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import urljoin

from mkdocs_webmcp._internal.builders.zensical.inputs import plugin
from mkdocs_webmcp._internal.builders.zensical.internals import Config
from mkdocs_webmcp._internal.builders.zensical.stamps import StampedPage
from mkdocs_webmcp._internal.pages.records import Outline

_REARRANGING_PLUGINS = ("awesome_nav", "literate_nav", "nav_weight")
_NEXT_LINK = re.compile(r"""<link rel=["']?next["']? href=["']?([^"'\s>]+)""")


def outline_from(config: Config, pages: Mapping[str, StampedPage], site_dir: Path) -> Outline:
    """`pages` are by their source's path."""
    if any(plugin(config, name) for name in _REARRANGING_PLUGINS):
        sections = _sections_in_search(site_dir / "search.json")
        return {path: sections.get(pages[path].page.url, []) for path in _reading_order(pages)}
    if config["nav"]:
        return dict(_declared(config["nav"], []))
    folders = {path: PurePosixPath(path).parent.parts for path in pages}
    return {path: list(map(_title, folders[path])) for path in sorted(pages, key=default_order)}


def _declared(items: list[Any], around: list[str]) -> Iterator[tuple[str, list[str]]]:
    for item in items:
        if isinstance(item, list):
            yield from _declared(item, around)
        elif item["url"]:
            yield posixpath.normpath(item["url"]), around
        else:
            yield from _declared(item["children"], [*around, item["title"]])


def default_order(path: str) -> tuple[object, ...]:
    """A folder's index, its other pages, and then its folders."""
    file = PurePosixPath(path)
    return file.parent.parts, file.stem not in ("index", "README"), file.name


def _title(folder: str) -> str:
    words = folder.replace("-", " ").replace("_", " ")
    return words.capitalize() if words.islower() else words


def _sections_in_search(index: Path) -> dict[str, list[str]]:
    """Each entry of Zensical's search has the titles that lead to its page, and the page's own."""
    items = json.loads(index.read_bytes())["items"] if index.is_file() else []
    return {item["location"].partition("#")[0]: item["path"][:-1] for item in items}


def _reading_order(pages: Mapping[str, StampedPage]) -> Iterator[str]:
    """Follows the link to the next page, which the theme puts into each head."""
    paths = {f"/{each.page.url}": path for path, each in pages.items()}
    following = {
        path: paths.get(urljoin(f"/{each.page.url}", link[1]))
        for path, each in pages.items()
        if (link := _NEXT_LINK.search(each.before))
    }
    later = set(following.values())
    for first in [path for path in following if path not in later]:
        path: str | None = first
        while path:
            yield path
            path = following.pop(path, None)
