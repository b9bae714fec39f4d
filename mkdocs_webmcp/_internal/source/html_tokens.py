"""Finds tags and comments in HTML, with their positions.

A tree has none, and writing one out again would change the rest of the page.
"""

from collections.abc import Sequence
from html.parser import HTMLParser
from itertools import accumulate
from typing import Literal, NamedTuple

_Attribute = tuple[str, str | None]


class Token(NamedTuple):
    kind: Literal["start", "end", "comment"]
    name: str
    offset: int
    """Of its `<`."""
    content_offset: int = 0
    """Just past a start tag. Other tokens have none."""
    attributes: Sequence[_Attribute] = ()


class _Tokenizer(HTMLParser):
    # Their content is text, and older versions of Python know that only of the first two.
    CDATA_CONTENT_ELEMENTS = ("script", "style", "iframe", "textarea", "title", "xmp")  # type: ignore[misc]

    def __init__(self, html: str) -> None:
        super().__init__()
        self.tokens: list[Token] = []
        self._line_starts = [0, *accumulate(len(line) + 1 for line in html.split("\n"))]
        self.feed(html)

    def _position(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def handle_starttag(self, tag: str, attrs: list[_Attribute]) -> None:
        at, written = self._position(), self.get_starttag_text() or ""
        self.tokens.append(Token("start", tag, at, at + len(written), attrs))

    def handle_endtag(self, tag: str) -> None:
        self.tokens.append(Token("end", tag, self._position()))

    def handle_comment(self, data: str) -> None:
        self.tokens.append(Token("comment", "", self._position()))

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """A browser takes `<![` for a comment. The base class raises on most."""
        return self.parse_bogus_comment(i)


def tokens_in(html: str) -> list[Token]:
    return _Tokenizer(html).tokens
