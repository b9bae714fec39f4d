"""HTML as the tree that a browser would make of it."""

from collections.abc import Collection, Iterator

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PageElement, PreformattedString

# To a browser that runs scripts, what stands inside these is no part of the page.
_NOT_LIVE = frozenset({"iframe", "noscript", "template"})


def parse(html: str, *, well_formed: bool = False) -> Tag:
    """A piece of a page's body, under one parent.

    Only html5lib repairs markup as browsers do, but it takes three times as long as html.parser.
    So say if the markup is `well_formed`: written by a program, with every element closed.
    """
    # Browsers also replace these two characters, and html.parser does not.
    repair = not well_formed or "\r" in html or "\0" in html
    soup = BeautifulSoup(
        f"<!doctype html><body>{html}",
        "html5lib" if repair else "html.parser",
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


def ancestors_of(tag: Tag) -> list[Tag]:
    """The nearest first. `Tag.parents` takes several times as long."""
    ancestors = []
    while (parent := tag.parent) is not None:
        ancestors.append(tag := parent)
    return ancestors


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
