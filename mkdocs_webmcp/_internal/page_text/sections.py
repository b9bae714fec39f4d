"""Finds the section that a declaration names, and cuts it out of its page.

`codeIn` in `runtime/page/backends/section.js` finds the same stretch in the browser.
"""

from selectolax.lexbor import LexborNode

from mkdocs_webmcp._internal.diagnostics import Place, Reporter, shorten, suggest
from mkdocs_webmcp._internal.page_text import (
    HEADING_TAGS,
    HEADINGS,
    ancestors,
    classes_of,
    remove_permalinks,
    words_of,
)

_BOXES = {"tabbed-block", "tabbed-content", "admonition"}
_LINKABLE_HEADINGS = f":is({HEADINGS})[id]"


def is_whole_page(name: str) -> bool:
    return name.lower() == "true"


def cut_to_section(body: LexborNode, name: str, at: Place, report: Reporter) -> str | None:
    """Leaves only the named section in `body`, and returns its heading's id. None on a fault."""
    if is_whole_page(name):
        return ""
    remove_permalinks(body)
    if (heading := _find_heading(body, name, at, report)) is None:
        return None
    cut_out(body, heading_id := heading.id or "")
    return heading_id


def _find_heading(body: LexborNode, name: str, at: Place, report: Reporter) -> LexborNode | None:
    """`name` is a heading's text or id."""
    headings = body.css(_LINKABLE_HEADINGS)
    words = " ".join(name.split())
    found = [each for each in headings if words in (words_of(each), each.id, f"#{each.id}")]
    if len(found) == 1:
        return found[0]
    if found:
        ids = " or ".join(f'"#{each.id}"' for each in found[:10])
        message = f"{len(found)} headings of this page fit {shorten(name)}."
        report(at, "unknown-section", message, f"Name one by its id, in quotes: {ids}.")
    elif words in map(words_of, body.css(".tabbed-set label")):
        hint = "Name the heading above it, or write 'true'. A caller then chooses the tab."
        report(at, "unknown-section", f"{shorten(name)} is a tab, not a heading.", hint)
    else:
        names = [f"#{it.id}" if name.startswith("#") else words_of(it) for it in headings]
        hint = f"{suggest(words, dict.fromkeys(names))} For the whole page, write 'true'."
        report(at, "unknown-section", f"This page has no heading {shorten(name)}.", hint)
    return None


def cut_out(body: LexborNode, heading_id: str) -> None:
    """Leave nothing in `body` but a section, with its subsections.

    A heading in a tab, an admonition or a `<details>` has effect only inside that box.
    """
    marks = body.css(f"{_LINKABLE_HEADINGS},div.footnote")
    start = next((number for number, each in enumerate(marks) if each.id == heading_id), None)
    if start is None:
        return
    heading, *later = marks[start:]
    box = _box_around(heading)
    ends = (each for each in later if _level(each) <= _level(heading))
    end = next((each for each in ends if _box_around(each).mem_id == box.mem_id), None)
    if end is not None:
        _remove_siblings(end, "next")
        end.decompose(recursive=False)
    _remove_siblings(heading, "prev")
    if box.tag != "body":
        _remove_siblings(box, "next")
        for outer in [box, *ancestors(box)]:
            outer.unwrap()


def _level(mark: LexborNode) -> int:
    """The footnotes count as a section of the second level, as they do for `read_page`."""
    return HEADING_TAGS.index(mark.tag) + 1 if mark.tag in HEADING_TAGS else 2


def _box_around(node: LexborNode) -> LexborNode:
    around = [node, *ancestors(node)]
    boxes = (each for each in around if each.tag == "details" or _BOXES & {*classes_of(each)})
    return next(boxes, None) or around[-1].parent or node


def _remove_siblings(node: LexborNode, side: str) -> None:
    """Remove all that stands on one side of `node`, at each level of the page."""
    for level in [node, *ancestors(node)]:
        while (sibling := getattr(level, side)) is not None:
            sibling.decompose(recursive=False)
