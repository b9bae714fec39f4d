"""HTML as the tree that a browser would make of it."""

from collections.abc import Collection, Iterator
from typing import Any

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PageElement, PreformattedString

# To a browser that runs scripts, what stands inside these is no part of the page.
_NOT_LIVE = frozenset({"iframe", "noscript", "template"})
_FORM_PARTS = frozenset(
    {"button", "fieldset", "form", "input", "label", "option", "select", "textarea"}
)


class _FormParts(BeautifulSoup):
    """Makes no nodes for a form's layout, which is most of its markup and no part of its tool."""

    def handle_starttag(self, name: str, *args: Any, **options: Any) -> Tag | None:
        return super().handle_starttag(name, *args, **options) if name in _FORM_PARTS else None

    def handle_endtag(self, name: str, nsprefix: str | None = None) -> None:
        if name in _FORM_PARTS:
            super().handle_endtag(name, nsprefix)

    def handle_data(self, data: str) -> None:
        if self.currentTag and self.currentTag.name in ("label", "option"):
            super().handle_data(data)


def parse_own_form(html: str) -> Tag:
    """The form, controls and labels of markup that the plugin wrote."""
    if _needs_repair(html):
        return parse(html)
    return _FormParts(html, "html.parser", multi_valued_attributes=None, store_line_numbers=False)


def _needs_repair(well_formed: str) -> bool:
    """Browsers replace these two characters, and html.parser does not."""
    return "\r" in well_formed or "\0" in well_formed


def parse(html: str, *, well_formed: bool = False) -> Tag:
    """A piece of a page's body, under one parent.

    Only html5lib repairs markup as browsers do, but it takes three times as long as html.parser.
    So say if the markup is `well_formed`: written by a program, with every element closed.
    """
    soup = BeautifulSoup(
        f"<!doctype html><body>{html}",
        "html.parser" if well_formed and not _needs_repair(html) else "html5lib",
        multi_valued_attributes=None,
        store_line_numbers=False,
    )
    return next(tag for tag in soup.descendants if isinstance(tag, Tag) and tag.name == "body")


def _walk(root: Tag, skipping: Collection[str]) -> Iterator[PageElement]:
    stack = root.contents[::-1]
    while stack:
        node = stack.pop()
        if isinstance(node, Tag):
            if node.name in skipping:
                continue
            stack += node.contents[::-1]
        yield node


def live_tags(root: Tag) -> list[Tag]:
    """The elements inside `root`, in document order."""
    return [node for node in _walk(root, _NOT_LIVE) if isinstance(node, Tag)]


def text_of(root: Tag, skipping: Collection[str] = ()) -> str:
    """As `textContent`. Unlike `get_text`, that takes in scripts, styles and ruby annotations."""
    return "".join(
        node
        for node in _walk(root, {"template", *skipping})
        if isinstance(node, NavigableString) and not isinstance(node, PreformattedString)
    )


def attributes_of(tag: Tag) -> dict[str, str]:
    """`parse` splits no value into a list. An attribute with no value holds the empty text."""
    return tag.attrs  # type: ignore[return-value]
