"""Reads the tables of a page as one table, and writes its cells as Markdown for agents.

A script may sort the rows before ours has run. So each row has a number in the HTML, by which the
finished page and `runtime/page/backends/table.js` find it again.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from pathlib import PurePosixPath
from typing import cast

from selectolax.lexbor import LexborNode

from mkdocs_webmcp._internal.diagnostics import InputError, Place, shorten
from mkdocs_webmcp._internal.lookups.values import FOOTNOTE_SIGNS, TICK
from mkdocs_webmcp._internal.page_text import (
    BLOCK_TAGS,
    BOX_KIND,
    HEADINGS,
    ancestors,
    icon_name,
    label_of,
    remove,
    simplified,
    words_of,
)
from mkdocs_webmcp._internal.page_text.markdown import InlineWriter, absolute, cells_of
from mkdocs_webmcp._internal.schema import Json
from mkdocs_webmcp._internal.source.tables import Cell, Table, check_size, column_key
from mkdocs_webmcp._internal.urls import Data

_NUMBER = "data-webmcp-row"
_ROW_START = re.compile(r"<tr(?=[\s>])", re.IGNORECASE)
_NUMBERED = re.compile(rf" {_NUMBER}=(\d+)")
_LINK = "\0{}\0"
"""The runtime finds a link by these marks, which no HTML can hold, and makes it absolute."""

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


def with_row_numbers(html: str) -> str:
    """It also numbers what only looks like a row, as in a script, until `only_numbering` has run.

    The numbers have no quotes, since such a text may stand inside an attribute.
    """
    numbers = count()
    return _ROW_START.sub(lambda start: f"{start[0]} {_NUMBER}={next(numbers)}", html)


def only_numbering(rows: Collection[int], html: str) -> str:
    """Takes the numbers out again, apart from those of the rows that a form filters."""
    return _NUMBERED.sub(lambda found: found[0] if int(found[1]) in rows else "", html)


@dataclass(frozen=True)
class PageTables:
    table: Table
    rows: dict[int, dict[str, str]]
    """By its number, each row's texts under their columns' keys. Its own cells come first."""
    subsections: list[str]
    """The ids of their headings."""
    gaps: dict[str, str]
    """By a first column's key, a text in it that has an empty cell below."""
    as_written: str
    """The tables' HTML and the subsections, by which the plan names the data file."""


def read_tables(
    body: LexborNode, heading_id: str, theme_dirs: Sequence[str], at: Place
) -> PageTables:
    """`body` holds one section, and changes. It raises an `InputError` for the line of `at`."""
    starts = body.css(f":is({HEADINGS})[id]:not(table *)")
    has_title = heading_id or (starts and starts[0].tag == "h1")
    subsections = [each.id or "" for each in (starts[1:] if has_title else starts)]
    as_written = repr([subsections, *(it.html for it in body.css("table:not(table *)"))])
    tables = list(_tables_in(with_plain_cells(body, theme_dirs)))
    if not tables:
        hint = "Name a heading that has a table under it, or write 'true' for the whole page."
        raise InputError(at.line, "bad-data", "That part of the page has no table.", hint)

    headings: dict[str, str] = {}
    grids = [_read_grid(table, heading, at.line) for table, heading in tables]
    for names, _ in grids:
        headings |= {key: name for key, name in names.items() if key not in headings}
    # These tell the rows of one table from those of another.
    places = {"section": [heading for _, heading in tables]} if tables[1:] else {}
    if tables[1:] and any(tabs := [_tabs_around(table) for table, _ in tables]):
        places["tab"] = tabs
    places = {free_name(name, headings): texts for name, texts in places.items()}
    headings |= {name: name for name in places}

    rows = {
        number: row | {name: texts[index] for name, texts in places.items()}
        for index, (_, grid) in enumerate(grids)
        for number, row in grid.items()
    }
    check_size(at.line, len(rows), len(headings))
    columns: list[list[Cell]] = [[row.get(key, "") for row in rows.values()] for key in headings]
    whole = Table(at.path, list(headings.values()), [at.line] * len(rows), columns)
    gaps = dict(gap for _, grid in grids for gap in _gaps_in(grid.values()))
    return PageTables(whole, rows, subsections, gaps, as_written)


def free_name(name: str, taken: Collection[str]) -> str:
    """An author's own column or field, such as `offset` among time zones, keeps its name."""
    while name in taken:
        name = f"row_{name}"
    return name


def _tables_in(body: LexborNode) -> Iterator[tuple[LexborNode, str]]:
    """Each with the nearest heading above it. One in a tab or an admonition counts only there."""
    latest: dict[int, tuple[int, str]] = {}
    for order, node in enumerate(body.css(f":is({HEADINGS},table):not(table *)")):
        boxes = [each.mem_id for each in ancestors(node) if BOX_KIND in each.attrs] + [0]
        if node.tag == "table":
            yield node, max(latest.get(box, (-1, "")) for box in boxes)[1]
        else:
            latest[boxes[0]] = order, words_of(node)


def _tabs_around(table: LexborNode) -> str:
    panels = (it for it in ancestors(table) if (it.attrs.get(BOX_KIND) or "").startswith("Tab "))
    return " / ".join(reversed([words_of(it.first_child or it) for it in panels]))


def _read_grid(
    table: LexborNode, heading: str, line: int
) -> tuple[dict[str, str], dict[int, dict[str, str]]]:
    """One table's headings by their keys, and its rows."""

    def refusal(fault: str, hint: str, row: LexborNode | None = None) -> InputError:
        subject = f"A table under {shorten(heading)}" if heading else "A table"
        texts = () if row is None else filter(None, map(text_of, cells_of(row)))
        where = "" if row is None else f", in the row {shorten(' | '.join(texts))}"
        hint += ", or name a section without this table."
        return InputError(line, "bad-data", f"{subject} {fault}{where}.", hint)

    # A footer's totals are no rows to filter, and a table in a cell is that cell's content.
    parts = (part for part in table.iter() if part.tag in ("thead", "tbody"))
    rows = [row for part in parts for row in part.iter() if any(cells_of(row))]
    own = {row.mem_id for row in rows}
    for cell in table.css("[colspan],[rowspan]"):
        is_merged = any((cell.attrs.get(it) or "1").strip() != "1" for it in ("colspan", "rowspan"))
        if is_merged and cell.parent is not None and cell.parent.mem_id in own:
            hint = "They belong to no single row and column. Split them"
            raise refusal("has merged cells", hint, cell.parent)
    if not rows or not _is_header(rows[0]):
        hint = "The header names the columns. Start the table with <th> cells"
        raise refusal("has no header", hint)

    names: dict[str, str] = {}
    for number, cell in enumerate(cells_of(rows[0]), 1):
        text = " ".join(text_of(cell).split())
        name = text.rstrip(f" {FOOTNOTE_SIGNS}") or text or f"column_{number}"
        if column_key(name) in names:
            raise refusal(f"has two columns named {shorten(name)}", "Rename one")
        names[column_key(name)] = name
    grid = {}
    for row in rows[1:]:
        texts = [text_of(cell) for cell in cells_of(row)]
        if any(texts[len(names) :]):
            raise refusal("has more cells than columns", "Give each column a header", row)
        if len(names) > 1 and any(texts) and _is_header(row):
            raise refusal("has a second header", "Make two tables of it", row)
        if _NUMBER not in row.attrs:
            raise refusal("has cells outside any <tr>", "Add the tag", row)
        texts += [""] * (len(names) - len(texts))
        grid[int(row.attrs[_NUMBER] or 0)] = dict(zip(names, texts, strict=False))
    return names, grid


def _gaps_in(rows: Collection[dict[str, str]]) -> Iterator[tuple[str, str]]:
    """Markdown has no merged cells, so some authors leave a first cell empty for "as above"."""
    for above, row in pairwise(rows):
        key = next(iter(row))
        if above[key] and not row[key] and any(row.values()):
            yield key, above[key]
            return


def _is_header(row: LexborNode) -> bool:
    """The corner above a column of row headers is often an empty `<td>`."""
    if row.parent is not None and row.parent.tag == "thead":
        return True
    return all(cell.tag == "th" or not (n or text_of(cell)) for n, cell in enumerate(cells_of(row)))


def with_markdown(
    tables: PageTables,
    shown: Sequence[str],
    data: Data,
    body: LexborNode,
    page_url: str,
    theme_dirs: Sequence[str],
) -> Data:
    """Adds what an answer has for each cell. `shown` has the keys of the first columns in `data`.

    `body` is the finished page, in which other plugins have resolved their links.
    """
    writer = InlineWriter(lambda url: _LINK.format(absolute(url, page_url, "./")))
    rows = dict(tables.rows)
    for row in simplified(body, theme_dirs).css(f"tr[{_NUMBER}]"):
        if texts := rows.get(number := int(row.attrs[_NUMBER] or 0)):
            # An icon font leaves no Markdown, and its text is then all that there is to say.
            written = (
                "<br>".join(writer.lines(it.iter(include_text=True))) for it in cells_of(row)
            )
            rows[number] = texts | {key: it for key, it in zip(texts, written, strict=False) if it}

    columns = list(cast(list[Json], data["columns"]))
    for index, key in enumerate(shown):
        if (cells := [row.get(key) for row in rows.values()]) != columns[index]["cells"]:
            columns[index] = columns[index] | {"markdown": cells}
    return Data(columns=columns, rowNumbers=list(rows), subsections=tables.subsections)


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
