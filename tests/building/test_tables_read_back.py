"""Seeded tables, written by `csv`, `json`, PyYAML and by hand, are read back whole."""

import csv
import io
import json
from contextlib import suppress

import pytest
import yaml
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from mkdocs_webmcp._internal.diagnostics import InputError, Reporter
from mkdocs_webmcp._internal.source.tables import column_key
from tests.support.tables import read

pytestmark = pytest.mark.slow

HEADINGS = ["code", "name", "note"]
PIECES = [*',;\t|"\n #:-é1', "null", "~", "010", "3.10", "no", '"Big" bore', "a, b"]


def tables(without="", strip=True):
    pieces = st.sampled_from([piece for piece in PIECES if piece not in without])
    cells = st.lists(pieces, max_size=4).map("".join).map(str.strip if strip else str)
    return st.lists(st.lists(cells, min_size=3, max_size=3).filter(any), min_size=1, max_size=6)


def trimmed(row):
    return trimmed(row[:-1]) if not row[-1] else row


def assert_whole(suffix, text, rows):
    report = Reporter()
    assert read(suffix, text, report) == (HEADINGS, rows)
    assert report.found == []


def as_a_spreadsheet(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([HEADINGS, *rows])
    return text.getvalue()


@settings(max_examples=300)
@given(
    tables(without="\t"),
    st.sampled_from([(".csv", ","), (".csv", ";"), (".csv", "|"), (".csv", "\t"), (".tsv", "\t")]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["", "\ufeff", "\n", "# generated, do not edit\n", "# a, b, c\n#\n"]),
)
def test_as_spreadsheets_and_scripts_write_them(rows, kind, quoting, ending, start):
    text = as_a_spreadsheet(rows, delimiter=kind[1], quoting=quoting, lineterminator=ending)
    assert read(kind[0], start + text) == (HEADINGS, rows)


@given(tables(without="\t"), st.sampled_from(",;\t"))
def test_with_their_last_empty_cells_left_off(rows, delimiter):
    def could_be_a_note(cells):
        return len(cells) == 1 and (" " in cells[0] or cells[0] == "#")

    rows = [*rows, ["a", "b", "c"]]  # Without a row of several cells, it could be one column.
    written = [row if could_be_a_note(trimmed(row)) else trimmed(row) for row in rows]
    assert_whole(".csv", as_a_spreadsheet(written, delimiter=delimiter), rows)


@settings(max_examples=300)
@given(tables(strip=False), st.sampled_from(",;\t"))
def test_quoted_cells_come_back_whatever_they_hold(rows, delimiter):
    assert_whole(".csv", as_a_spreadsheet(rows, delimiter=delimiter, quoting=csv.QUOTE_ALL), rows)


@settings(max_examples=300)
@given(tables(without="\t\n"))
def test_tsv_as_people_type_it(rows):
    # Without a quote that no spreadsheet would write, the file could be a spreadsheet's.
    rows = [*rows, ['"auto"', "b", "c"]]
    text = "\n".join(map("\t".join, [HEADINGS, *rows]))
    # A quote that opens a cell and is not closed in it could be a spreadsheet's too.
    assume(not any(cell[:1] == '"' and cell.count('"') % 2 for row in rows for cell in row))
    assert_whole(".tsv", text, rows)


WRITERS = [
    (".json", json.dumps),
    (".json", lambda data: json.dumps(data, indent=2, ensure_ascii=False)),
    (".yml", lambda data: yaml.safe_dump(data, sort_keys=False, allow_unicode=True)),
    (".yml", lambda data: yaml.safe_dump(data, sort_keys=False, default_flow_style=True)),
]


@settings(max_examples=200)
@given(tables(strip=False), st.sampled_from(WRITERS), st.sampled_from(["", None]))
def test_as_lists_keyed_nested_and_wrapped(rows, writer, empty):
    suffix, write = writer
    records = [{key: cell or empty for key, cell in zip(HEADINGS, r, strict=True)} for r in rows]
    assert read(suffix, write(records)) == (HEADINGS, rows)
    assert read(suffix, write({"rows": records})) == (HEADINGS, rows)
    nested = [{"in": record} for record in records]
    assert read(suffix, write(nested)) == ([f"in_{key}" for key in HEADINGS], rows)
    keyed = {f"0{number}": record for number, record in enumerate(records)}
    with_keys = [[key, *row] for key, row in zip(keyed, rows, strict=True)]
    assert read(f"{suffix}#", write(keyed)) == (["key", *HEADINGS], with_keys)
    assert read(f"{suffix}#/rows", write({"rows": keyed})) == (["key", *HEADINGS], with_keys)


NAMES = ["a", "Notes; remarks", "Price, net", "on|off", "x;y", "# of seats", "2030", 'In "B"', "(c"]


@settings(max_examples=1000)
@given(
    st.permutations(NAMES),
    tables(),
    st.integers(2, 3),
    st.sampled_from([(".csv", ","), (".csv", ";"), (".tsv", "\t")]),
)
def test_what_csv_writes_is_read_right_or_refused(names, rows, width, kind):
    headings, *rows = [row[:width] for row in [names, *rows] if any(row[:width])]
    text = io.StringIO()
    csv.writer(text, delimiter=kind[1]).writerows([headings, *rows])
    with suppress(InputError):
        assert read(kind[0], text.getvalue()) == (list(map(column_key, headings)), rows)
