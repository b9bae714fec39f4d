"""The cells of a page's tables as plain text, which is what filters compare."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from selectolax.lexbor import LexborNode

from mkdocs_webmcp._internal.lookups.values import TICK
from mkdocs_webmcp._internal.page_text.content import (
    BLOCK_TAGS,
    ancestors,
    icon_name,
    label_of,
    remove,
    simplified,
)

_PICTURES = "svg:not(svg svg),img,:is(i,span)[class]:empty,input[type=checkbox]"
_MARKS = {
    "✓": {"check", "checked", "checkmark", "marked", "tick", "yes"},
    "✗": {"blank", "cancel", "close", "cross", "minus", "no", "not", "off", "times", "x", "xmark"},
}
"""For a tick and a cross, the words by which icon sets name one."""
# A word, a unit in brackets, a long number or a tick is content, which is only set small.
_NO_MARK = re.compile(rf"[^\W\d_]{{2}}|\((?:[^\W\d_]|%)|\d[.\d]\d|{TICK.pattern}")
_BASE_OF_A_POWER = re.compile(r"(?<![\w.])(?:2|10)$")
# selectolax would match `:is(td,th) X` only where X is a direct child, so this starts from `table`.
_LINES = f"table :is(br,{','.join(BLOCK_TAGS - {'tr', 'td', 'th'})}),td td,td th"
_LINE_END = "\u2028"
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060"))


def with_plain_cells(body: LexborNode, theme_dirs: Sequence[str]) -> LexborNode:
    """Readies `body` for `text_of`, in place, and returns it."""
    # Authors hide a tick from screen readers, and everyone else sees it. One that they have also
    # faded stands for something that the row lacks.
    for node in body.css("table [aria-hidden]:not([style*=opacity])"):
        del node.attrs["aria-hidden"]
    remove(body, "sup:has(>.footnote-ref)")
    for raised in body.css("sup"):
        raised.replace_with(_without_mark(raised))
    around = (node for picture in body.css(_PICTURES) for node in ancestors(picture))
    for cell in {node.mem_id: node for node in around if node.tag in ("td", "th")}.values():
        _put_pictures_in_words(cell, theme_dirs)
    simplified(body, theme_dirs)
    for block in body.css(_LINES):
        block.insert_before(_LINE_END)
        block.insert_after(_LINE_END)
    return body


def text_of(cell: LexborNode) -> str:
    """With the line breaks that a reader sees, and none of those in the HTML."""
    lines = cell.text().translate(_INVISIBLE).split(_LINE_END)
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))


def _put_pictures_in_words(cell: LexborNode, theme_dirs: Sequence[str]) -> None:
    has_words = any(map(str.isalnum, cell.text()))
    for picture in cell.css(_PICTURES):
        name = _name_of(picture, theme_dirs)
        words = set(re.split("[^a-z]+", name.lower()))
        marks = [mark for mark, names in _MARKS.items() if words & names]
        # An emoji's `alt` is its character, or else its name between colons.
        if (alt := picture.attrs.get("alt")) and not alt.startswith(":"):
            text = alt
        elif len(marks) == 1:
            text = marks[0]
        else:
            text = label_of(picture) or label_of(picture.parent) or picture.text().strip()
        # Beside words, a nameless picture only adorns them. Without words, each is a value.
        picture.replace_with(text if has_words else f"{text or f':{name}:'}{_LINE_END}")


def _name_of(picture: LexborNode, theme_dirs: Sequence[str]) -> str:
    attributes, name = picture.attrs, ""
    if picture.tag == "input":
        name = "checked" if "checked" in attributes else "blank"
    elif picture.tag == "svg":
        name = icon_name(picture, theme_dirs)
    elif not (source := attributes.get("src") or "").startswith("data:"):
        name = (attributes.get("alt") or "").strip(":") or PurePosixPath(source).stem
    return name or attributes.get("class") or "icon"


def _without_mark(raised: LexborNode) -> str:
    """A superscript such as `1`, `*` or `a` marks a footnote, unless it is a power of 2 or 10."""
    text = raised.text(separator=" ")
    if _NO_MARK.search(text):
        return f" {text}"
    before = "" if raised.prev is None else raised.prev.text()
    return f"^{text}" if _BASE_OF_A_POWER.search(before) and text[-1:].isdigit() else ""
