"""A case's titles, notes and links. A value in them is never quoted, and never becomes markup."""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from mkdocs_webmcp._internal.diagnostics import Place, Reporter, shorten
from mkdocs_webmcp._internal.lookups.cells import LINK_HINT, Linker, has_other_scheme
from mkdocs_webmcp._internal.markup.inline_markdown import (
    Marked,
    is_safe_link,
    note_html,
    read_tree,
    with_texts,
)
from mkdocs_webmcp._internal.schema import Json
from mkdocs_webmcp._internal.source.docs import DocsFolder
from mkdocs_webmcp._internal.source.inserts import report_empty
from mkdocs_webmcp._internal.templates.tree import (
    CONSTANT,
    Passage,
    Piece,
    Slot,
    given,
    item_separator,
    slots,
)
from mkdocs_webmcp._internal.urls import SiteUrl

_NUMBER = re.compile(r"(&#\w+;|&[a-z]+[0-9]\w*;|[0-9]+)")
_INDEX = re.compile(r"([0-9]{6})")

Inline = Marked[list[Piece]] | list[Piece]
_WEB = re.compile(r"https?://[^\s/]", re.IGNORECASE)
_UP_TO_HOST = re.compile(r"(?:https?:)?/*[^/?#]*", re.IGNORECASE)

Url = list[str | SiteUrl | Json]
"""Pieces that the runtime joins, and resolves against the page. Empty for what is no link."""


def plain_text(pieces: Sequence[Piece]) -> list[str | Json]:
    """A title, a label or a stretch of a note, in which nothing is quoted."""
    return [piece if isinstance(piece, str) else as_written(piece) for piece in pieces]


def as_written(slot: Slot, inner: Callable[[Slot], Json] | None = None) -> Json:
    """A placeholder that gives its value unchanged. `inner` fills those in an option's data."""
    field, inner = slot.field, inner or as_written
    if field is CONSTANT:
        return {"value": slot.options[0]}
    cells = {
        option: [[it if isinstance(it, str) else inner(it) for it in each.pieces] for each in cell]
        for option, cell in (slot.cells or {}).items()
    }
    filling = given(field=field.name, column=slot.column and slot.column.name, cells=cells or None)
    if slot.is_list:
        return filling | given(list=["", ""], join=", ", split=item_separator(field))
    return filling | given(empty="false" if field.type == "checkbox" else None)


class Urls:
    def __init__(self, docs: DocsFolder, report: Reporter) -> None:
        self._docs, self._report = docs, report
        self._linker = Linker(docs, report)
        self.on_site: set[SiteUrl] = set()
        self.raw_fields: set[str] = set()
        """Those whose free text could send the reader to another site."""

    def of_link(self, pieces: Sequence[Piece], at: Place) -> Url:
        if len(pieces) == 1 and isinstance(url := pieces[0], str) and not has_other_scheme(url):
            target = self._linker.target(url, at)
            return self._noted(SiteUrl(target[2:]) if target.startswith("./") else target)
        if has_other_scheme(_spelling(pieces)):
            message = f"{shorten(_spelling(pieces))} cannot be a link."
            self._report(at, "invalid-value", message, LINK_HINT)
            return []
        return self._with_values(pieces, at)

    def of_note(self, pieces: Sequence[Piece], at: Place) -> Url:
        """As in a field's help, a link that could run a script is only its label."""
        return self._with_values(pieces, at) if pieces and is_safe_link(_spelling(pieces)) else []

    def _noted(self, url: SiteUrl | str) -> Url:
        if isinstance(url, SiteUrl):
            self.on_site.add(url)
        return [url] if url else []

    def _with_values(self, pieces: Sequence[Piece], at: Place) -> Url:
        first, *rest = pieces
        if isinstance(first, Slot):
            if not (first.placeholder.raw or _are_urls(first)):
                message = f"A link starts with '{first.placeholder}', which is not always a URL."
                hint = "Start the link with https://, or give each option a whole URL."
                self._report(at, "invalid-value", message, hint)
            url: Url = [as_written(first, _encoded)]
        elif not rest or re.search("[?#]", first):
            url = self._noted(self._docs.link(first, at, self._report))
        else:
            url = [first]
            if ":" not in first and re.search(r"\.md(?:[?#]|$)", _spelling(pieces)):
                message = f"The page of {shorten(_spelling(pieces))} depends on a value."
                self._report(at, "invalid-value", message, "Write a case for each page.")
        for index, piece in enumerate(pieces):
            if isinstance(piece, str):
                continue
            if rest and piece.lacking:
                name = piece.placeholder.field
                report_empty(name, piece.lacking[0], "stands in a link", self._report)
            if piece.placeholder.raw or _UP_TO_HOST.fullmatch(_spelling(pieces[:index])):
                own = [piece, *(inner for cell in piece.inner for inner in slots(cell))]
                self.raw_fields.update(slot.field.name for slot in own if slot.is_free_text)
        return url + [each if isinstance(each, str) else _encoded(each) for each in rest]


def _encoded(slot: Slot) -> Json:
    if not slot.placeholder.raw:
        return as_written(slot) | {"quote": "url"}
    return as_written(slot) | ({"optional": True} if slot.column else {})


def _are_urls(slot: Slot) -> bool:
    starts = [*slot.options, *(_spelling(cell.pieces) for cell in slot.inner)]
    return bool(slot.field.options) and all(map(_WEB.match, starts))


def _spelling(pieces: Sequence[Piece]) -> str:
    return "".join(
        each if isinstance(each, str) else f"{{{each.placeholder.field}}}" for each in pieces
    )


def compiled_notes(notes: Sequence[Passage], urls: Urls) -> list[object]:
    read = [list(_inlines(read_note(note.pieces), note.at, urls)) for note in notes]
    if len(notes) == 1 and not notes[0].is_optional:
        return read[0]
    pairs = zip(notes, read, strict=True)
    return [{"when": note.when.as_json(), "parts": parts} for note, parts in pairs]


def _inlines(parts: Sequence[Inline], at: Place, urls: Urls) -> Iterator[object]:
    for part in parts:
        if not isinstance(part, Marked):
            yield plain_text(part)
        elif part.tag != "a":
            yield {"tag": part.tag, "parts": list(_inlines(part.parts, at, urls))}
        elif url := urls.of_note(part.href, at):
            yield {"tag": "a", "url": url, "parts": list(_inlines(part.parts, at, urls))}
        else:
            yield from _inlines(part.parts, at, urls)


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
def _outline(source: str) -> list[Marked[str] | str]:
    return read_tree(note_html(source), is_note=True)
