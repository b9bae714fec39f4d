"""A field's `help`: inline Markdown in which HTML stays text."""

import html
import re
from collections.abc import Callable
from functools import cache

from markdown import Markdown
from markupsafe import Markup, escape

_SYNTAX = re.compile(r"[*_`\[<&\\]")
_HREF = re.compile(r'<a href="([^"]*)"')
_SAFE_LINK = re.compile(r"(https?|mailto|tel):|[^:]*$|[^:]*[/?#]", re.IGNORECASE)


@cache
def _inline_markdown() -> Markdown:
    markdown = Markdown()
    markdown.preprocessors.deregister("html_block")
    for pattern in ("html", "image_link", "image_reference", "short_image_ref"):
        markdown.inlinePatterns.deregister(pattern)
    for block in ("hashheader", "hr", "olist", "ulist", "quote", "reference"):
        markdown.parser.blockprocessors.deregister(block)
    return markdown


def render_hint(text: str, resolve: Callable[[str], str]) -> Markup:
    text = " ".join(text.split())
    if not _SYNTAX.search(text):
        return escape(text)

    def link(match: re.Match[str]) -> str:
        url = html.unescape(match[1])
        return f'<a href="{escape(resolve(url))}"' if _SAFE_LINK.match(url) else "<a"

    paragraph = _inline_markdown().reset().convert(text)
    return Markup(_HREF.sub(link, paragraph.removeprefix("<p>").removesuffix("</p>")))
