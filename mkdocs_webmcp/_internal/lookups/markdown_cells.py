"""A lookup's Markdown cells, as the trees that the runtime draws."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NotRequired, TypedDict

from mkdocs_webmcp._internal.backends.inline_tree import Markup, read_tree, with_texts
from mkdocs_webmcp._internal.model.inline_markdown import to_html


class Element(TypedDict):
    tag: str
    children: "Tree"
    href: NotRequired[str]
    """The URL as it is written in the cell."""


Tree = list[str | Element]
_Outline = list[Markup[str] | str]
"""Its texts and URLs are format strings."""

# Words, with what stands between them as long as it means nothing to Markdown.
_PROSE = re.compile(r"""([^\W_](?:[^*_`\[\]()<>&\\"'\x02\x03]*[^\W_])?)""")
_ENTITY_OR_AUTOLINK = re.compile(r"&#?\w+;|<\w+://|<[^\s<@]+@")
_STAND_IN = re.compile(r"x(\d+)x")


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
