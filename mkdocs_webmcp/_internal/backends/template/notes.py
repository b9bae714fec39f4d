"""A note's Markdown and HTML as a tree, in which everything but five kinds of element is text."""

import html
import re
from collections.abc import Sequence
from functools import lru_cache

from mkdocs_webmcp._internal.backends.inline_tree import Markup, read_tree, with_texts
from mkdocs_webmcp._internal.backends.template.tree import Piece, Slot
from mkdocs_webmcp._internal.model.inline_markdown import note_html

__all__ = ["Inline", "Markup", "read_note"]

_NUMBER = re.compile(r"(&#\w+;|&[a-z]+[0-9]\w*;|[0-9]+)")
_INDEX = re.compile(r"([0-9]{6})")

Inline = Markup[list[Piece]] | list[Piece]


def read_note(pieces: Sequence[Piece]) -> list[Inline]:
    # Markdown sees an index in place of each placeholder, which so stays text. Numbers get one too:
    # a file's notes often differ in nothing else, and Markdown is slow.
    held: list[Piece] = []
    source = ""
    for piece in pieces:
        for index, each in enumerate([piece] if isinstance(piece, Slot) else _NUMBER.split(piece)):
            if isinstance(each, Slot) or index % 2:
                source += f"{len(held):06}"
                held.append(each if isinstance(each, Slot) else html.unescape(each))
            else:
                source += each

    def restored(text: str) -> list[Piece]:
        found: list[Piece] = []
        for index, each in enumerate(_INDEX.split(text)):
            piece = held[int(each)] if index % 2 else each
            if found and isinstance(piece, str) and isinstance(found[-1], str):
                found[-1] += piece
            elif piece:
                found.append(piece)
        return found

    return with_texts(_outline(source), restored)


@lru_cache(maxsize=1024)
def _outline(source: str) -> list[Markup[str] | str]:
    return read_tree(note_html(source), is_note=True)
