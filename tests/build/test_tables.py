"""Data files as people save them."""

import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mkdocs_webmcp._internal.diagnostics import InputError, Reporter
from mkdocs_webmcp._internal.source.tables import read_table
from mkdocs_webmcp._internal.source.tables.table import MAX_BYTES, column_key
from tests.support.sites import build_project, form, page

CLEAN = 'code,max speed,note\n010,3.10,"Zürich, ""HB"""\n020,NO,\n'
ROWS = [["010", "3.10", 'Zürich, "HB"'], ["020", "NO", ""]]


def read(suffix, content):
    table = read_table(
        suffix, content if isinstance(content, bytes) else content.encode(), "", Reporter()
    )
    return [column_key(heading) for heading in table.headings], list(
        map(list, zip(*table.columns, strict=True))
    )


@pytest.mark.parametrize(
    ("suffix", "content"),
    [
        (".csv", CLEAN),
        (".csv", CLEAN.encode("utf-8-sig")),
        (".csv", CLEAN.replace("\n", "\r\n")),
        (".csv", CLEAN.replace("\n", "\r")),
        (".csv", CLEAN.replace(" ", "\xa0")),
        (".csv", "\n" + CLEAN.replace("\n", "\n\n,,\n  \n")),
        (".csv", CLEAN.replace("\n", ",,\n")),
        (".csv", CLEAN.replace("code,max speed", " CODE , Max_Speed ").rstrip()),
        (".csv", 'code;max speed;note\n010;3.10;"Zürich, ""HB"""\n020;NO;\n'),
        (".csv", 'sep=;\r\ncode;max speed;note\n010;3.10;Zürich, "HB"\n020;NO;\n'),
        (".tsv", 'code\tmax speed\tnote\n010\t3.10\tZürich, "HB"\n020\tNO\t\n'),
        (
            ".yml",
            "- {code: 010, max speed: 3.10, note: 'Zürich, \"HB\"'}\n- {Code: 020, max speed: NO}",
        ),
        (
            ".json",
            '[{"code": "010", "max speed": 3.10, "note": "Zürich, \\"HB\\""},\n{},\n'
            '{"code": "020", "max speed": "NO", "note": null}]',
        ),
    ],
)
def test_the_same_rows(suffix, content):
    assert read(suffix, content) == (["code", "max_speed", "note"], ROWS)


@pytest.mark.parametrize(
    ("suffix", "content", "line", "cause"),
    [
        (".csv", "My table\n\n" + CLEAN, 1, "title above the header"),
        (".csv", "\nMy table,,\n" + CLEAN, 2, "title above the header"),
        (".csv", "My table\na;b\n1;2\n3;4", 1, "title above the header"),
        (".csv", "My table\nExported today\n" + CLEAN, 1, "title above the header"),
        (".csv", 'a,b\n"x\ny",1\n1,2,3\n', 4, "has 3 cells"),
        (".csv", "a,,c\n1,2,3\n", 1, "has no name"),
        (".csv", "a,A\n1,2\n", 1, "Two columns"),
        (".csv", 'a,b\n1,"2\n3,4\n', 2, "cannot be read"),
        (".csv", CLEAN.encode("cp1252"), 2, "not UTF-8"),
        (".csv", CLEAN.encode("utf-16"), 1, "not UTF-8"),
        (".csv", "\n", 1, "no data"),
        (".csv", b"a" * (MAX_BYTES + 1), 1, "larger than 10 MB"),
        (".csv", "a," * 300, 1, "200 columns"),
        (".json", '[{"a": 1},\n{"a": 2,}]', 2, "not valid JSON"),
        (".json", "[" * 100_000, 1, "nested too deeply"),
        (".yml", "- a: 1\n- text\n", 2, "not a mapping"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_ambiguous_is_named_with_its_line(suffix, content, line, cause):
    with pytest.raises(InputError, match=cause) as raised:
        read(suffix, content)
    assert raised.value.line == line


cells = st.text(',;\t|"\n aé1', max_size=6).map(str.strip)


@given(st.lists(st.lists(cells, min_size=3, max_size=3).filter(any)), st.sampled_from(",;\t"))
def test_what_a_csv_or_json_writer_writes_is_read_back(rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([list("abc"), *rows])
    assert read(".csv", text.getvalue())[1] == rows
    if rows:
        records = [dict(zip("abc", row, strict=True)) for row in rows]
        assert read(".json", json.dumps(records, indent=1))[1] == rows


def test_a_link_out_of_docs_dir_is_refused(build, tmp_path):
    project = build({"index.md": page(form(lookup="t.csv")), "../outside.csv": CLEAN}).project
    (project / "docs/t.csv").symlink_to(project / "outside.csv")
    [message] = build_project(project / "mkdocs.yml", tmp_path).messages()
    assert "outside docs_dir" in message
