"""Shows errors and warnings on the pages of a site that is being served.

While a page is built it gets empty slots: one at its top, and one at each form. A slot names the
lines whose messages belong in it. The slots are filled last of all, in the finished documents.
By then the faults of the whole site are known, and search indexes and page copies have been made.
"""

import json
import logging
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import NamedTuple, TypeVar
from urllib.parse import quote, unquote

from mkdocs_webmcp._internal.diagnostics import Diagnostic
from mkdocs_webmcp._internal.pages.metadata import PageSource
from mkdocs_webmcp._internal.pages.records import Declaration
from mkdocs_webmcp._internal.render.element import Elements, element_id
from mkdocs_webmcp._internal.source import Node
from mkdocs_webmcp._internal.source.markers import marker, marker_line, replace_markers

Key = TypeVar("Key")

# A minifier may have dropped the quotes.
_SLOT = re.compile(
    r"""(<webmcp-mistakes data-lines=["']?([\w%.~-]+)["']?>).*?(</webmcp-mistakes>)""", re.DOTALL
)
# The text takes the theme's colour and the background is translucent, so any palette will do.
_BOX = (
    '<div class="webmcp-mistake" lang="en" dir="ltr" style="margin:1em 0;padding:.6em .9em;'
    "border:1px solid {colour};border-left-width:6px;border-radius:4px;background:{colour}1a;"
    'overflow-wrap:anywhere;white-space:pre-wrap">'
    "<div><strong>{level} in {path}:{line}</strong></div>"
    "<div>{message}</div><div>{hint}</div><small>webmcp [{code}]</small></div>"
)
_COLOURS = {logging.ERROR: "#e53935", logging.WARNING: "#d98200"}


class _Lines(NamedTuple):
    path: str
    first: int
    last: int

    def hold(self, found: Diagnostic) -> bool:
        return found.path == self.path and self.first <= found.line <= self.last


class Slots:
    """Those of one page."""

    def __init__(self, source: PageSource, shared: Declaration, own: Declaration) -> None:
        self._source, self._unparsed = source, shared.unparsed
        self._origins = {} if source.unreadable else shared.origins | own.origins
        self._marked: set[str] = set()

    def at_markers(self, html: str) -> str:
        def with_slot(name: str) -> str:
            self._marked.add(name)
            return self._for_form(name) + marker(name)

        return replace_markers(html, with_slot)

    def elsewhere(self, html: str, forms: Iterable[str], elements: Elements) -> str:
        """Before each form that has no marker, or at the end if that form could not be made."""
        for name in (name for name in dict.fromkeys(forms) if name not in self._marked):
            slot, element = self._for_form(name), elements.get(element_id(name))
            html = html.replace(element.html, slot + element.html, 1) if element else html + slot
        # The slot at the top takes all that concerns the page and none of its forms.
        page = _Lines(self._source.path, 0, sys.maxsize)
        return _slot([page], [*self._source.diagnostics, *self._unparsed]) + html

    def _for_form(self, name: str) -> str:
        line = marker_line(self._source.text, name)
        lines = [_Lines(self._source.path, line, line)] if line > 1 else []
        if origin := self._origins.get(name):
            return _slot([*lines, _lines_of(origin.at)], origin.found)
        # The form may be declared in a file that could not be parsed.
        return _slot(lines, self._source.diagnostics if self._source.unreadable else self._unparsed)


def _lines_of(node: Node) -> _Lines:
    """From a value's first line to that of its last key or item."""
    inner = (_lines_of(node.child(key)).last for key in getattr(node.value, "lines", ()))
    return _Lines(node.path, node.line, max([node.line, *inner]))


def _slot(lines: Iterable[_Lines], found: Iterable[Diagnostic]) -> str:
    named = {*lines, *(_Lines(each.path, each.line, each.line) for each in found)}
    value = quote(json.dumps(sorted(named)), safe="")
    return f'<webmcp-mistakes data-lines="{value}"></webmcp-mistakes>'


def with_mistakes(documents: Mapping[Key, str], found: Sequence[Diagnostic]) -> dict[Key, str]:
    """All of a site's pages, with their slots filled."""
    found = [each for each in found if each.level in _COLOURS]
    sorted_out = {key: _sort_into_slots(text, found) for key, text in documents.items()}
    placed = {each for slots in sorted_out.values() for held in slots for each in held}
    # What belongs to no page, such as a fault in `.meta.yml`, goes to the top of every page.
    unplaced = [each for each in found if each not in placed]
    return {key: _filled(documents[key], slots, unplaced) for key, slots in sorted_out.items()}


def _sort_into_slots(document: str, found: Sequence[Diagnostic]) -> list[list[Diagnostic]]:
    """A page shows each message once: at the first form that it concerns, or else at the top."""
    values = (json.loads(unquote(match[2])) for match in _SLOT.finditer(document))
    slots = [[_Lines(*lines) for lines in value] for value in values]
    held: list[list[Diagnostic]] = [[] for _ in slots]
    for each in found:
        fitting = [n for n, spans in enumerate(slots) if any(lines.hold(each) for lines in spans)]
        if fitting:
            # The slot at the top is number 0.
            held[next((n for n in fitting if n > 0), 0)].append(each)
    return held


def _filled(document: str, slots: list[list[Diagnostic]], at_top: list[Diagnostic]) -> str:
    boxes = ("".join(map(_box, held if n else at_top + held)) for n, held in enumerate(slots))
    return _SLOT.sub(lambda match: match[1] + next(boxes) + match[3], document)


def _box(found: Diagnostic) -> str:
    texts = {name: escape(str(value), quote=False) for name, value in vars(found).items()}
    level = logging.getLevelName(found.level).title()
    # A message may quote half of a surrogate pair, which UTF-8 cannot hold.
    box = _BOX.format(colour=_COLOURS[found.level], level=level, **texts)
    return box.encode(errors="replace").decode()
