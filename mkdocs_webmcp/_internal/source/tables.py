"""CSV, JSON and YAML files as tables whose cells are text."""

from __future__ import annotations

import csv
import io
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from mkdocs_webmcp._internal.diagnostics import InputError, Reporter, shorten
from mkdocs_webmcp._internal.source.node import LinedList
from mkdocs_webmcp._internal.source.text import decode, line_at
from mkdocs_webmcp._internal.source.yaml_tree import Limits, read_yaml

MAX_BYTES = 10_000_000
MAX_CELLS = 2_000_000
MAX_COLUMNS = 200
_TITLE_LINES = 5
_RECORDS_HINT = "Write a list of rows, each a mapping from column to text."

Row = tuple[int, list[str]]
"""A line number and the cells."""


@dataclass(frozen=True)
class Table:
    headings: list[str]
    rows: list[Row]


def column_key(heading: str) -> str:
    """The same for `Flight No`, `flight-no` and `FLIGHT_NO`."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFC", heading).strip().lower())


def read_table(suffix: str, content: bytes, path: str, report: Reporter) -> Table:
    """Raises `InputError`."""
    if len(content) > MAX_BYTES:
        message = f"The file is larger than {MAX_BYTES // 1_000_000} MB."
        raise InputError(1, "limit", message, "Readers download all of it. Split it, or trim it.")
    text = decode(content, "bad-data")
    # A no-break space looks like a space, but would not equal one.
    text = text.replace("\xa0", " ") if suffix in (".csv", ".tsv") else text
    if "\0" in text:
        raise _bad(
            line_at(text, text.index("\0")),
            "The file is not UTF-8 text.",
            "Save it again with the encoding UTF-8.",
        )
    table = READERS[suffix](text, path, report)
    if not table.headings:
        raise _bad(1, "The file holds no data.", "Add column names and rows.")
    return table


def _bad(line: int, message: str, hint: str) -> InputError:
    return InputError(line, "bad-data", message, hint)


def _check_size(line: int, rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        message = f"The table has more than {MAX_COLUMNS} columns or {MAX_CELLS:,} cells."
        raise InputError(line, "limit", message, "Split it, or trim it.")


def _csv_rows(text: str, delimiter: str, strict: bool) -> Iterator[Row]:
    source = io.StringIO(text, newline=None)
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            hint = "Close each quote, and write a quote inside a quoted cell twice."
            raise _bad(line, f"The row cannot be read: {error}.", hint) from None


def _delimiter(text: str) -> str:
    """The one that splits the header, into as many cells as the rows have if several do."""

    def fit(delimiter: str) -> tuple[bool, int, int]:
        widths = [len(cells) for _, cells in islice(_csv_rows(text, delimiter, False), 20)]
        [(usual, count)] = Counter(widths or [1]).most_common(1)
        return max(widths[:1], default=1) > 1, count if usual > 1 else 0, usual

    return max(",;\t|", key=fit)


def _read_csv(text: str, path: str, report: Reporter) -> Table:
    # Excel names the delimiter in a first line of its own.
    if named := re.match(r"sep=([^\r\n\"])(?=[\r\n])", text):
        text = text[named.end() :]
    rows = _csv_rows(text, named[1] if named else _delimiter(text[:200_000]), strict=True)
    header_line, headings = next(rows, (1, []))
    _check_size(header_line, 1, len(headings))
    named_columns = [index for index, heading in enumerate(headings) if heading]
    unnamed_columns = [index for index, heading in enumerate(headings) if not heading]
    table = Table([headings[index] for index in named_columns], [])
    for key, count in Counter(map(column_key, table.headings)).items():
        if count > 1:
            raise _bad(header_line, f"Two columns are named {shorten(key)}.", "Rename one.")

    for line, cells in rows:
        short = len(cells) <= named_columns[-1]
        stray = any(cells[len(headings) :]) or any(cells[i : i + 1] > [""] for i in unnamed_columns)
        if stray and len(named_columns) == 1 and len(table.rows) < _TITLE_LINES:
            message = f"{shorten(table.headings[0])} looks like a title above the header."
            raise _bad(header_line, message, "Remove it: the first row must name the columns.")
        if stray and len(cells) <= len(headings):
            message = f"A column with a value on line {line} has no name."
            raise _bad(header_line, message, "Name each column in the first row.")
        if short or stray:
            raise _bad(
                line,
                f"The row has {len(cells)} cells, but the header on line {header_line} has "
                f"{len(headings)}.",
                "Give each row one cell per column, and quote cells that hold the separator.",
            )
        table.rows.append((line, [cells[index] for index in named_columns]))
        _check_size(line, len(table.rows), len(named_columns))
    return table


def _json_records(text: str) -> Iterator[tuple[int, object]]:
    """Decodes item by item, as the `json` module keeps no lines."""
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str)
    separator = re.compile(r"[\s,]*")
    offset, line, counted = text.index("[") + 1, 1, 0
    while text[(offset := separator.match(text, offset).end())] != "]":  # type: ignore[union-attr]
        line, counted = line + text.count("\n", counted, offset), offset
        record, offset = decoder.raw_decode(text, offset)
        yield line, record


def _read_json(text: str, path: str, report: Reporter) -> Table:
    try:
        if not isinstance(json.loads(text, parse_int=str), list):
            raise _bad(1, "The data is not a list.", _RECORDS_HINT)
        return _from_records(_json_records(text))
    except json.JSONDecodeError as error:
        message = f"This is not valid JSON: {error.msg}."
        raise _bad(error.lineno, message, "Check the commas and quotes here.") from None
    except RecursionError:
        raise InputError(1, "limit", "The JSON is nested too deeply.", _RECORDS_HINT) from None


def _read_yaml(text: str, path: str, report: Reporter) -> Table:
    records = read_yaml(text, path, report, limits=Limits(MAX_BYTES, MAX_CELLS)).value
    if not isinstance(records, LinedList):
        raise _bad(1, "The data is not a list.", _RECORDS_HINT)
    return _from_records(zip(records.lines.values(), records, strict=True))


def _from_records(records: Iterable[tuple[int, object]]) -> Table:
    keys: dict[str, str] = {}
    headings: dict[str, str] = {}
    rows = []
    for line, record in records:
        if not isinstance(record, dict | None):
            raise _bad(line, "This row is not a mapping.", _RECORDS_HINT)
        cells = {}
        for heading, value in (record or {}).items():
            key = keys.get(heading) or keys.setdefault(heading, column_key(heading))
            if key in cells:
                raise _bad(line, f"Two columns are named {shorten(key)}.", "Rename one.")
            headings.setdefault(key, heading.strip())
            values = value if isinstance(value, list) else [value]
            cells[key] = ", ".join(_cell(item, heading, line) for item in values)
        if any(cells.values()):
            rows.append((line, cells))
        _check_size(line, len(rows), len(headings))
    return Table(
        list(headings.values()),
        [(line, [cells.get(key, "") for key in headings]) for line, cells in rows],
    )


def _cell(value: object, heading: str, line: int) -> str:
    if isinstance(value, dict | list):
        raise _bad(line, f"{shorten(heading)} holds nested data.", _RECORDS_HINT)
    return json.dumps(value) if isinstance(value, bool) else str(value or "").strip()


READERS: dict[str, Callable[[str, str, Reporter], Table]] = {
    ".csv": _read_csv,
    ".tsv": _read_csv,
    ".json": _read_json,
    ".yaml": _read_yaml,
    ".yml": _read_yaml,
}
