"""Puts a row's cells where a case has `{row.COLUMN}`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from urllib.parse import quote

from mkdocs_webmcp._internal.diagnostics import Place
from mkdocs_webmcp._internal.source import Node, inserts
from mkdocs_webmcp._internal.source.inserts import CONTEXT, Insert, Segment, fill, segments_of
from mkdocs_webmcp._internal.source.tables import column_key
from mkdocs_webmcp._internal.templates.matrix.rows import MatrixError

Cells = Mapping[str, Node]
Key = str | int

_CELL = re.compile(r"\{row\.([^{}\n]+?)(?::(raw|quoted|literal))?\}")
_AS_WRITTEN = ("when", "each", "join")
_LISTS = ("links", "parts", "first", "note")
"""The keys whose whole value may be a cell that holds several things."""
_CONTENTS = ("text", "parts", "first", "url")
"""A part, a block or a link is left out if the one of these that it has comes out empty."""
_AT_A_COMMAND = re.compile(rf"{inserts.BEFORE_A_COMMAND}\Z")
_ONLY_ADDITIONS = re.compile(r"\s*(?:(?P<syntax>--?\w|[&|;>]|\Z)|(?:\{[\w.:-]+\}\s*)*\Z)")


@dataclass(slots=True)
class Assembled(Node):
    """A mapping or a list whose members come from two files, and so each have their own place."""

    members: Mapping[Key, Node] = field(default_factory=dict)

    def child(self, *keys: Key) -> Node:
        node: Node = self
        for depth, key in enumerate(keys):
            if not isinstance(node, Assembled):
                return node.child(*keys[depth:])
            node = node.members.get(key) or Node(node.path, node.line)
        return node


def mapping_at(at: Place, members: Mapping[Key, Node]) -> Node:
    return Assembled(at.path, at.line, {key: each.value for key, each in members.items()}, members)


def columns_used(at: Node) -> Iterator[tuple[str, Node]]:
    """Each column that a case names, with the text that names it."""
    members = at.entries()
    for text in (at.value, *members):
        for column, modifier in _CELL.findall(text) if isinstance(text, str) else ():
            if modifier != "literal":
                yield column_key(column), at
    for member in (*at.items(), *members.values()):
        yield from columns_used(member)


def filled_result(members: Mapping[Key, Node], cells: Cells) -> dict[Key, Node]:
    """The keys of a case or a block, without those that come out empty."""
    filled = _filled_members(members, cells)
    for key in filled.keys() & {"text", "parts"}:
        if _lacks_its_command(filled[key]):
            return {name: at for name, at in filled.items() if name not in (key, "join")}
    return filled


def _lacks_its_command(at: Node) -> bool:
    """What is added to a command, as in `{row.command} --user`, is no result without it."""
    segments = list(_segments_in(at))
    before, whole = "", "".join(value for value, _ in segments)
    for value, insert in segments:
        if insert and insert.is_cell and not value and _AT_A_COMMAND.search(before[-CONTEXT:]):
            found = _ONLY_ADDITIONS.match(whole, len(before))
            return bool(found and (found["syntax"] is not None or insert.modifier != "raw"))
        before += value
    return False


def _segments_in(at: Node) -> Iterator[Segment]:
    """Of a `first`, only the last part counts: it stands in for those that are missing."""
    if isinstance(at.value, str):
        yield from (*segments_of(at.value), (" ", None))
    inner = list(at.items())
    for key, each in at.entries().items():
        if key in _CONTENTS:
            inner += each.items()[-1:] if key == "first" else [each]
    for each in inner:
        yield from _segments_in(each)


def _filled_members(members: Mapping[Key, Node], cells: Cells) -> dict[Key, Node]:
    filled = {
        key: at if key in _AS_WRITTEN or not at.value else _filled(at, cells, str(key))
        for key, at in members.items()
    }
    if "parts" in filled and not filled["parts"]:
        filled.pop("join", None)
    return {key: at for key, at in filled.items() if at}


def _filled(at: Node, cells: Cells, key: str) -> Node | None:
    """`key` is the one under which `at` stands, directly or in a list."""
    if isinstance(at.value, str):
        whole = _CELL.fullmatch(at.value) if key in _LISTS else None
        cell = cells.get(column := column_key(whole[1])) if whole else None
        if cell and isinstance(cell.value, dict | list):
            if key == "links" or not all(
                isinstance(it.value, str) for it in cell.items() or [cell]
            ):
                return _filled(cell, {}, key)
            given = (item for item in cell.items() if str(item.value).lower() != "false")
            return _list_at(at, [_filled_text(at, {column: item}) for item in given])
        if whole and key in ("parts", "first"):
            return _list_at(at, [_filled_text(at, cells)])
        filled = _filled_text(at, cells, is_url=key in ("links", "url"))
        # An empty part stays until the checks have seen what stands beside it.
        return filled if key == "text" or str(filled.value).strip() else None
    if isinstance(at.value, list):
        items = [_filled_item(item, cells, key) for item in at.items()]
        kept = list(filter(None, items))
        if key == "first":
            kept[:-1] = [it for it in kept[:-1] if not _lacks_its_command(it)]
        return _list_at(at, kept)
    if key == "links":
        links: dict[Key, Node] = {}
        for written, url in at.entries().items():
            if filled_url := _filled(url, cells, "url"):
                label = _filled(Node(url.path, url.line, written), cells, "label") or filled_url
                links[str(label.value)] = filled_url
        return mapping_at(at, links) if links else None
    return at if at.value else None


def _list_at(at: Place, items: list[Node]) -> Node | None:
    members: dict[Key, Node] = dict(enumerate(items))
    return Assembled(at.path, at.line, [item.value for item in items], members) if items else None


def _filled_item(at: Node, cells: Cells, key: str) -> Node | None:
    if not (members := at.entries()):
        filled_text = _filled(at, cells, "url" if key == "links" else "text")
        is_empty = not (filled_text and str(filled_text.value).strip())
        return None if is_empty and key in ("blocks", "note") else filled_text
    if key == "links" and not cells:
        # A data file's own list of links may say more of each, such as its checksum.
        members = {name: each for name, each in members.items() if name in ("label", "url")}
    filled = (filled_result if key == "blocks" else _filled_members)(members, cells)
    is_emptied = any(name in members and name not in filled for name in _CONTENTS)
    return None if is_emptied else mapping_at(at, filled)


def _filled_text(at: Node, cells: Cells, *, is_url: bool = False) -> Node:
    """The text takes the place of its first cell, where a fault in it is most likely to lie."""
    written, places = at.value, []
    assert isinstance(written, str)

    def segment(found: re.Match[str]) -> Segment:
        column, modifier = column_key(found[1]), found[2] or ""
        if modifier == "literal":
            return found[0], None  # The template's reader turns this into `{row.x}`.
        cell = cells.get(column)
        if not isinstance(text := (cell and cell.value) or "", str):
            kind = "list" if isinstance(text, list) else "mapping"
            message = f"The cell '{column}' is a {kind}, and {at.path}:{at.line} puts it in a text."
            hint = f"Only 'links', 'parts' and 'note' take one, as in 'links: \"{found[0]}\"'."
            raise MatrixError(cell or at, message, hint)
        text = text if text.strip() else ""
        places.extend([cell] if cell and text else [])
        if (
            is_url
            and modifier != "raw"
            and not (found.start() == 0 and written.startswith(found[0]))
        ):
            # Within a URL, a cell may add folders, but no query, parameter or fragment.
            text = quote(text, safe="/%+:{}")
        # A cell that the row lacks is missed at the row's end.
        place = cell or next(reversed([at, *cells.values()]))
        return text, Insert(f"row.{found[1]}", modifier, place, at)

    text = fill(written, _CELL, segment)
    place = places[0] if places else at
    return Node(place.path, place.line, text)
