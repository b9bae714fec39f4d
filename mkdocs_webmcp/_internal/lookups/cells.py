"""The links in a lookup's cells, and its Markdown cells as the trees that the runtime draws."""

import posixpath
import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import NotRequired, TypedDict
from urllib.parse import quote, unquote

from mkdocs_webmcp._internal.diagnostics import Code, Place, Reporter, shorten
from mkdocs_webmcp._internal.markup.inline_markdown import Marked, read_tree, to_html, with_texts
from mkdocs_webmcp._internal.source.docs import DocsFolder
from mkdocs_webmcp._internal.urls import SiteUrl

_WEB = re.compile(r"https?://[^\s/]|(?:mailto|tel):\S", re.IGNORECASE)
_OTHER_SCHEME = re.compile(r"(?!https?:|mailto:|tel:)[a-z][a-z\d+.-]*:", re.IGNORECASE)
_ON_THIS_SITE = re.compile(r"[#?]|/(?![/\\\s])")
# What is plainly meant as an address, though it cannot be a link as it is written.
_ADDRESS = re.compile(
    r"//\w|[\w.+-]+@[\w-]+\.|[\w.-]+\.(?:[a-z]{2,}/|(?:com|org|net|io|dev)$)", re.IGNORECASE
)
_IMPLIED_SCHEMES = {
    "https://": re.compile(r"www\.[\w-]+\.\S+", re.IGNORECASE),
    "mailto:": re.compile(r"[\w.+-]+@(?:[\w-]+\.)+[a-z]{2,}", re.IGNORECASE),
}
_MESSAGES_OF_A_KIND = 5
LINK_HINT = "Start it with https://, http:// or mailto:, or give the path of a page."

LinkPattern = tuple[str | int, ...]
"""Literal text, and the numbers of the columns that stand in it."""

_Outline = list[Marked[str] | str]
"""Its texts and URLs are format strings."""

# Words, with what stands between them as long as it means nothing to Markdown.
_PROSE = re.compile(r"""([^\W_](?:[^*_`\[\]()<>&\\"'\x02\x03]*[^\W_])?)""")
_ENTITY_OR_AUTOLINK = re.compile(r"&#?\w+;|<\w+://|<[^\s<@]+@")
_STAND_IN = re.compile(r"x(\d+)x")


def has_other_scheme(url: str) -> bool:
    return bool(_OTHER_SCHEME.match(url))


def fill(pattern: LinkPattern, value_in: Callable[[int], str]) -> str:
    """Empty if a column that the pattern needs is."""
    url = ""
    for part in pattern:
        if isinstance(part, str):
            url += part
        elif not (value := value_in(part).strip()):
            return ""
        elif not url and (len(pattern) == 1 or _WEB.match(value)):
            url = value
        elif "?" in url or "#" in url:
            url += quote(value, safe="", errors="replace")
        else:
            url += quote(value, safe="@" if url.startswith("mailto:") else "/", errors="replace")
    return url


class Linker:
    """Decides what becomes a link. A page's URL is given from the site's root, after `./`."""

    def __init__(self, docs: DocsFolder, report: Reporter) -> None:
        self._docs = docs
        self._report = report
        self._known: dict[str, str] = {"": ""}
        self._faults: Counter[Code] = Counter()

    def target(self, url: str, at: Place) -> str:
        """Empty if the URL is not to be a link."""
        if _WEB.match(url) or _ON_THIS_SITE.match(url):
            return url
        if url not in self._known:
            self._known[url] = self._page(url, at)
        return self._known[url]

    def _page(self, url: str, at: Place) -> str:
        path = re.split("[#?]", url)[0]
        # A page may also be named as its URL is: `errors/E1/` for `errors/E1.md`.
        stem = path.removesuffix(".html").rstrip("/")
        for source in (path, f"{stem}.md", f"{stem}/index.md"):
            name = posixpath.normpath(posixpath.join(self._docs.folder, unquote(source)))
            if (file := self._docs.files.get(name)) and file.url is not None:
                link = self._docs.link(source + url[len(path) :], at, self._report)
                if isinstance(link, SiteUrl):
                    return f"./{link.path}"
        is_page = path.endswith(".md") and ":" not in path and not path.startswith("/")
        for scheme, pattern in _IMPLIED_SCHEMES.items():
            if pattern.fullmatch(url) and not is_page:
                return scheme + url
        code: Code = "bad-data" if _ADDRESS.match(url) else "unlinked-cell"
        code = "broken-link" if is_page or re.match(r"(?!javascript)\w+://", url) else code
        self._faults[code] += 1
        if self._faults[code] > _MESSAGES_OF_A_KIND:
            return ""
        if is_page:
            self._docs.link(url, at, self._report)
        else:
            self._report(at, code, f"{shorten(url)} does not become a link.", LINK_HINT)
        return ""


class Element(TypedDict):
    tag: str
    children: "Tree"
    href: NotRequired[str]
    """The URL as it is written in the cell."""


Tree = list[str | Element]


def read_markdown(text: str, is_link: Callable[[str], bool]) -> Tree:
    """A link that `is_link` turns down leaves only its text.

    Markdown is slow, and a column's cells mostly differ in their prose alone. So it converts each
    arrangement of marks once, with stand-ins where the prose then goes.
    """
    text = " ".join(text.split())
    if _ENTITY_OR_AUTOLINK.search(text):
        return _filled(_converted(text, _escaped), [], is_link)
    parts = _PROSE.split(text)
    return _filled(_outline(tuple(parts[::2])), parts[1::2], is_link)


@lru_cache(maxsize=10_000)
def _outline(marks: tuple[str, ...]) -> _Outline:
    text = "".join(f"{mark}x{number}x" for number, mark in enumerate(marks[:-1])) + marks[-1]
    return _converted(text, lambda part: _STAND_IN.sub(r"{\1}", _escaped(part)))


def _escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _converted(text: str, as_format: Callable[[str], str]) -> _Outline:
    return with_texts(read_tree(to_html(text, str)) or [""], as_format)


def _filled(outline: _Outline, prose: list[str], is_link: Callable[[str], bool]) -> Tree:
    tree: Tree = []
    for node in outline:
        if isinstance(node, str):
            tree.append(node.format(*prose))
            continue
        children = _filled(node.parts, prose, is_link)
        if node.tag != "a":
            tree.append({"tag": node.tag, "children": children})
        elif is_link(href := node.href.format(*prose)):
            tree.append({"tag": "a", "children": children, "href": href})
        else:
            tree += children
    return tree


def plain_text(tree: Tree) -> str:
    return "".join(n if isinstance(n, str) else plain_text(n["children"]) for n in tree)
