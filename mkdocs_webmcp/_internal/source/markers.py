"""The `<!-- form: name -->` comments that place forms in a rendered page."""

import re
from collections.abc import Callable
from html.parser import HTMLParser
from itertools import accumulate

from mkdocs_webmcp._internal.source.text import line_at

MARKER = re.compile(r"<!--\s*form\s*:\s*(?P<name>[^\s<>]+?)\s*-->", re.IGNORECASE)
_SHORT_COMMENT = re.compile(r"<!--\s*(?:\w+[\s:=]+)?([\w.-]{1,128}?)\s*-->")
_VERBATIM = {"code", "pre", "textarea"}
_BLOCKS = {"div", "form", "h1", "h2", "h3", "h4", "h5", "h6", "li", "ol", "p", "table", "ul"}


def marker(name: str) -> str:
    return f"<!-- form: {name} -->"


class _MarkerFinder(HTMLParser):
    """Only locates them, since writing a parsed page out again would change the rest of it."""

    def __init__(self, html: str) -> None:
        super().__init__(convert_charrefs=False)
        self.found: list[tuple[re.Match[str], bool]] = []
        """Each marker, and whether it stands in a paragraph."""
        self._html = html
        self._line_starts = [0, *accumulate(len(line) + 1 for line in html.split("\n"))]
        self._verbatim: str | None = None
        self._in_paragraph = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if not self._verbatim and tag in _VERBATIM:
            self._verbatim = tag
        elif not self._verbatim and tag in _BLOCKS:
            self._in_paragraph = tag == "p"

    def handle_endtag(self, tag: str) -> None:
        if tag == self._verbatim:
            self._verbatim = None
        elif not self._verbatim and tag in _BLOCKS:
            self._in_paragraph = False

    def handle_comment(self, data: str) -> None:
        line, column = self.getpos()
        match = MARKER.match(self._html, self._line_starts[line - 1] + column)
        if match and not self._verbatim:
            self.found.append((match, self._in_paragraph))

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """A browser takes `<![` for a comment. The base class raises on most."""
        return self.parse_bogus_comment(i)


def replace_markers(html: str, form_for: Callable[[str], str]) -> str:
    """Put `form_for(name)` in place of each marker outside code."""
    if not (ends := [match.end() for match in MARKER.finditer(html)]):
        return html
    finder = _MarkerFinder(html)
    finder.feed(html[: ends[-1]])
    pieces, start, is_cut = [], 0, False
    for match, in_paragraph in finder.found:
        before = _reopened(html[start : match.start()], is_cut)
        # A form cannot stand inside a paragraph, where a marker straight after text lands.
        pieces += [_closed(before) if in_paragraph else before, form_for(match["name"])]
        start, is_cut = match.end(), in_paragraph
    return "".join([*pieces, _reopened(html[start:], is_cut)])


def _closed(first_half: str) -> str:
    text = first_half.rstrip()
    return text.removesuffix("<p>") if text.endswith("<p>") else f"{first_half}</p>"


def _reopened(second_half: str, is_cut: bool) -> str:
    if not is_cut:
        return second_half
    text = second_half.lstrip()
    return text.removeprefix("</p>") if text.startswith("</p>") else f"<p>{second_half}"


def marker_line(source: str, name: str) -> int:
    """The line of the last marker for `name`; 1 if it came from an included file."""
    offsets = [found.start() for found in MARKER.finditer(source) if found["name"] == name]
    return line_at(source, offsets[-1] if offsets else 0)


def mistyped_marker(html: str, name: str) -> str | None:
    """A comment such as `<!-- from: name -->`, which was probably meant to place the form."""
    return next((match[0] for match in _SHORT_COMMENT.finditer(html) if match[1] == name), None)
