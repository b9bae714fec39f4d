"""Inline Markdown in which HTML stays text, as in a field's `help`.

Notes and cells become a tree, so that a page draws them without parsing any HTML.
"""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from textwrap import dedent
from typing import Generic, Literal, TypeVar
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.inlinepatterns import HtmlInlineProcessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AMP_SUBSTITUTE
from markupsafe import Markup, escape

from mkdocs_webmcp._internal.page_text.markdown import fence_for
from mkdocs_webmcp._internal.schema.dom import parse

_BLOCKS = ("hashheader", "hr", "olist", "ulist", "quote", "reference")
_SYNTAX = re.compile(r"[*_`\[<&\\]")
# An entity needs its semicolon here, or the query `?a=1&copy=2` would get a copyright sign.
_ENTITY = re.compile(r"&#?\w+;")
_SAFE_LINK = re.compile(r"(https?|mailto|tel):|[^:]*$|[^:]*[/?#]", re.IGNORECASE)
_CODE_BLOCK = re.compile(
    r"""^[ \t]*+ (?P<fence>`{3,}+|~{3,}+) [^`\n]*+ \n
        (?P<fenced>(?s:.*?)) (?: ^[ \t]*+ (?P=fence) [`~]*+ [ \t]*+ $ | \Z )
      | (?<=\n\n) (?P<indented> (?: [ ]{4} (?![ ]*+(?:```|~~~)) .*+ \n* )+ )""",
    re.MULTILINE | re.VERBOSE,
)
# What is between `<code>` and `</code>` is no Markdown: `__init__` keeps its underscores.
_NOTE_TAG = (
    r"(?i)(<code(?:\s[^<>]*)?>[^<]*</code>|</?(?:b|i|code|br)(?:\s[^<>]*|/)?>|</?a(?:\s[^<>]*)?>)"
)

Resolver = Callable[[str], str]
"""From a link's URL as the author wrote it, to the URL to use."""
_Kind = Literal["line", "note", "paragraphs"]


def is_safe_link(url: str) -> bool:
    return bool(_SAFE_LINK.match(url))


def _unescape_url(written: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), written)


class _Inline(Treeprocessor):
    """Resolves the links, disarms those that could run a script, and unwraps a lone line."""

    resolve: Resolver
    is_inline: bool

    def run(self, root: Element) -> None:
        for link in root.iter("a"):
            # Markdown keeps entities in URLs, and spells e-mail addresses with them.
            url = _unescape_url(link.get("href", "").replace(AMP_SUBSTITUTE, "&"))
            if is_safe_link(url):
                link.set("href", self.resolve(url).replace("&", "&amp;"))
            else:
                del link.attrib["href"]
        for paragraph in root[:1] if self.is_inline else ():
            root.text, root[:] = paragraph.text, paragraph[:]


@cache
def _converter(kind: _Kind) -> tuple[Markdown, _Inline]:
    is_inline = kind != "paragraphs"
    markdown = Markdown(extensions=[] if is_inline else ["fenced_code"])
    markdown.preprocessors.deregister("html_block")
    for pattern in ("html", "image_link", "image_reference", "short_image_ref"):
        markdown.inlinePatterns.deregister(pattern)
    if kind == "note":
        markdown.inlinePatterns.register(HtmlInlineProcessor(_NOTE_TAG, markdown), "html", 90)
    for block in _BLOCKS if is_inline else ():
        markdown.parser.blockprocessors.deregister(block)
    # It runs last, when backslash escapes have become their characters again.
    markdown.treeprocessors.register(inline := _Inline(markdown), "webmcp_inline", -10)
    inline.is_inline = is_inline
    return markdown, inline


def to_html(text: str, resolve: Resolver) -> Markup:
    text = " ".join(text.split())
    if not _SYNTAX.search(text):
        return escape(text)
    return _convert(text, resolve) if "[" in text or "<" in text else _convert_without_links(text)


@lru_cache(maxsize=256)
def _convert_without_links(text: str) -> Markup:
    return _convert(text, str)


def note_html(text: str) -> str:
    """As `to_html`, but five tags pass with any attributes. So this must not go into a page."""
    text = " ".join(text.split())
    return str(_convert(text, str, "note")) if _SYNTAX.search(text) else text


def help_html(text: str, resolve: Resolver) -> Markup:
    """As `to_html`, but code blocks are kept: joined into one line they would be other code."""
    return Markup().join(
        to_html(prose, resolve) + (code and Markup("<pre><code>{}</code></pre>").format(code))
        for prose, code in _split_at_code(text)
    )


def help_text(text: str, resolve: Resolver) -> str:
    """What `help_html` shows, for an agent. Code blocks stay fenced."""
    parts = []
    for prose, code in _split_at_code(text):
        fence = fence_for(code, 3)
        parts += [to_text(to_html(prose, resolve)), code and f"\n{fence}\n{code}\n{fence}\n"]
    return "".join(parts)


def _split_at_code(text: str) -> Iterator[tuple[str, str]]:
    """Each stretch of prose, with the code that follows it."""
    start = 0
    for block in _CODE_BLOCK.finditer(text):
        code = dedent(block["fenced"] or block["indented"] or "").strip("\n")
        yield text[start : block.start()], code
        start = block.end()
    yield text[start:], ""


def to_paragraphs(text: str, resolve: Resolver) -> Markup:
    """As `to_html`, but with paragraphs and lists."""
    return _convert(text, resolve, "paragraphs")


def _convert(text: str, resolve: Resolver, kind: _Kind = "line") -> Markup:
    markdown, inline = _converter(kind)
    inline.resolve = resolve
    return Markup(markdown.reset().convert(text))


def to_text(rendered: Markup) -> str:
    """What `to_html` gave, for a reader who cannot click: each link is followed by its URL."""
    if "<" not in rendered:
        return html.unescape(rendered)
    if "<a " not in rendered:
        return rendered.striptags()
    tree = parse(rendered, well_formed=True)
    for link in tree.find_all("a", href=True):
        if link["href"] not in ("", (text := link.get_text()), f"mailto:{text}"):
            link.append(f" ({link['href']})")
    return " ".join(tree.get_text().split())


Text = TypeVar("Text")

_TOKEN = re.compile(r"<(/?)(\w+)([^<>]*)>|([^<]+)")
_ATTRIBUTE = re.compile(r"""\s([^\s=]++)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""")
_IN_NOTES = {"strong": "b", "em": "i"}


@dataclass(slots=True)
class Marked(Generic[Text]):
    """A stretch that is emphasised, code or a link. Only a link has an `href`."""

    tag: str
    parts: list[Marked[Text] | Text]
    href: Text


def read_tree(rendered: str, *, is_note: bool = False) -> list[Marked[str] | str]:
    """From Markdown's output, in which each `<` starts a tag that it has made or let pass.

    A note may hold the author's tags, closed or not. So there no tag opens inside its like.
    """
    tokens = _TOKEN.findall(rendered)
    # Line breaks at the end would only leave a gap.
    while is_note and tokens and _is_blank(tokens[-1][1], tokens[-1][3]):
        tokens.pop()
    opened = [Marked("", [], "")]
    for slash, name, attributes, text in tokens:
        tag = _IN_NOTES.get(name, name.lower()) if is_note else name
        depths = [depth for depth, each in enumerate(opened) if each.tag == tag]
        if text:
            opened[-1].parts.append(html.unescape(text))
        elif slash and depths:
            del opened[depths[-1] :]
        elif not slash and not (is_note and depths):
            opened[-1].parts.append(element := Marked(tag, [], _href(attributes)))
            opened += [] if tag == "br" else [element]
    return opened[0].parts


def _is_blank(name: str, text: str) -> bool:
    return name.lower() == "br" or html.unescape(text).isspace()


def _href(attributes: str) -> str:
    found = _ATTRIBUTE.findall(attributes)
    urls = ("".join(spellings) for name, *spellings in found if name.lower() == "href")
    return _unescape_url(next(urls, "")).strip()


def with_texts(
    tree: Sequence[Marked[str] | str], change: Callable[[str], Text]
) -> list[Marked[Text] | Text]:
    """The same tree, with each text and URL changed."""
    return [
        Marked(part.tag, with_texts(part.parts, change), change(part.href))
        if isinstance(part, Marked)
        else change(part)
        for part in tree
    ]
