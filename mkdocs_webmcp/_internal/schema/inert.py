"""Cuts out the markup that a browser keeps apart from the page.

html5lib predates `<template>`, and reads `<noscript>` as if scripts were off. It would let a
template's table rows, or the `</form>` in either, act on the page around them.
"""

from html.parser import HTMLParser
from itertools import accumulate

_INERT = ("noscript", "template")


class _Finder(HTMLParser):
    # Their content is text, and older versions of Python know that only of the first two.
    CDATA_CONTENT_ELEMENTS = ("script", "style", "iframe", "textarea", "title", "xmp")  # type: ignore[misc]

    def __init__(self) -> None:
        super().__init__()
        self.edges: list[tuple[int, int]] = []
        """By turns, where an inert element's content starts and ends, as line and column."""
        self._name = ""
        self._depth = 0

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _INERT and not self._depth:
            line, column = self.getpos()
            self.edges.append((line, column + len(self.get_starttag_text() or "")))
            self._name, self._depth = tag, 1
        elif self._depth and tag == self._name == "template":
            self._depth += 1

    def handle_endtag(self, tag: str) -> None:
        if self._depth and tag == self._name:
            self._depth -= 1
            if not self._depth:
                self.edges.append(self.getpos())


def without_inert_content(html: str) -> str:
    lower = html.lower()
    if not any(f"<{name}" in lower for name in _INERT):
        return html
    finder = _Finder()
    finder.feed(html)
    line_starts = [0, *accumulate(len(line) + 1 for line in html.split("\n"))]
    cuts = [0, *(line_starts[line - 1] + column for line, column in finder.edges), len(html)]
    return "".join(html[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=False))
