"""Inline Markdown as a tree, so that a page draws notes and cells without parsing any HTML."""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from mkdocs_webmcp._internal.markup.inline_markdown import unescape_url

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
    return unescape_url(next(urls, "")).strip()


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
