"""The elements that tools are read from, and the tree that a browser would make of some HTML.

The renderer makes elements along with its HTML, and `read_tree` makes them from an author's markup.
Beautiful Soup is slow to import and most sites never need it, so these functions import it late.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, cast

from mkdocs_webmcp._internal.source.html_tokens import tokens_in

if TYPE_CHECKING:
    from bs4 import Tag

# To a browser that runs scripts, the elements inside these are no part of the page.
_NOT_LIVE = frozenset({"iframe", "noscript", "template"})
_INERT = ("noscript", "template")

Attributes = Mapping[str, str | Literal[True]]
"""True stands for an attribute that is written without a value."""


@dataclass(slots=True, eq=False)
class Element:
    """It does not know its parent, so that several forms can share it."""

    name: str
    attributes: Attributes
    children: Sequence[Element | str]

    def get(self, attribute: str) -> str | None:
        value = self.attributes.get(attribute)
        return "" if value is True else value

    def has(self, attribute: str) -> bool:
        return attribute in self.attributes

    def descendants(self) -> Iterator[tuple[Element, Element]]:
        """Each element inside this one with its parent, in document order."""
        stack = [(self, iter(self.children))]
        while stack:
            parent, children = stack[-1]
            for child in children:
                if isinstance(child, Element):
                    yield child, parent
                    stack.append((child, iter(child.children)))
                    break
            else:
                stack.pop()

    def text(self, skipping: Collection[str] = ()) -> str:
        """As `textContent`, without what stands in the elements named in `skipping`."""
        parts, stack = [], [*reversed(self.children)]
        while stack:
            if isinstance(node := stack.pop(), str):
                parts.append(node)
            elif node.name not in skipping:
                stack += reversed(node.children)
        return "".join(parts)


def parse(html: str, *, well_formed: bool = False) -> Tag:
    """A piece of a page's body, under one parent.

    Only html5lib repairs markup as browsers do, but it takes three times as long as html.parser.
    So say if the markup is `well_formed`: written by a program, with every element closed.
    """
    from bs4 import BeautifulSoup

    # Browsers also replace these two characters, and html.parser does not.
    repair = not well_formed or "\r" in html or "\0" in html
    soup = BeautifulSoup(
        f"<!doctype html><body>{html}",
        "html5lib" if repair else "html.parser",
        multi_valued_attributes=None,
        store_line_numbers=False,
    )
    assert soup.body
    return soup.body


def read_tree(html: str) -> Element:
    """Markup that an author wrote, as elements for the schema reader."""
    from bs4.element import NavigableString, PreformattedString, Tag

    top: list[Element | str] = []
    stack = [(parse(_without_inert_content(html)), top)]
    while stack:
        parent, children = stack.pop()
        # A template's content is not even part of the text around it.
        for node in () if parent.name == "template" else parent.contents:
            if isinstance(node, Tag) and parent.name not in _NOT_LIVE:
                inner: list[Element | str] = []
                # `parse` splits no attribute's value into a list.
                children.append(Element(node.name, cast(Attributes, node.attrs), inner))
                stack.append((node, inner))
            # Comments are the preformatted strings.
            elif isinstance(node, NavigableString) and not isinstance(node, PreformattedString):
                children.append(str(node))
    return Element("body", {}, top)


def _without_inert_content(html: str) -> str:
    """html5lib predates `<template>`, and reads `<noscript>` as if scripts were off.

    It would let a template's table rows, or the `</form>` in either, act on the page around them.
    """
    lower = html.lower()
    if not any(f"<{name}" in lower for name in _INERT):
        return html
    kept, start = [], 0
    opened: list[str] = []
    for token in tokens_in(html):
        if token.kind == "start" and token.name in _INERT and not opened:
            kept.append(html[start : token.content_offset])
            opened.append(token.name)
        elif token.kind == "start" and token.name == "template" and "template" in opened[:1]:
            opened.append(token.name)  # Only templates nest.
        elif token.kind == "end" and token.name in opened[:1]:
            opened.pop()
            start = token.offset
    return "".join(kept if opened else [*kept, html[start:]])
