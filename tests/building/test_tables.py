"""Data files as people save them."""

import json

import pytest

from mkdocs_webmcp._internal.diagnostics import InputError, Reporter
from mkdocs_webmcp._internal.source.tables import MAX_BYTES
from tests.support.sites import build_project, form, page
from tests.support.tables import read

CLEAN = 'code,max speed,note\n010,3.10,"Zürich, ""HB"""\n020,NO,\n'
ROWS = [["010", "3.10", 'Zürich, "HB"'], ["020", "NO", ""]]
SYSTEMS = '{"linux": {"x64": {"url": "a"}, "arm": {"url": "b"}},\n"mac": {"note": "none"}}'


@pytest.mark.parametrize(
    ("suffix", "content"),
    [
        (".csv", CLEAN),
        (".csv", CLEAN.encode("utf-8-sig")),
        (".csv", CLEAN.encode("utf-16")),
        (".csv", ("\ufeff" + CLEAN).encode("utf-16-be")),
        (".csv", ',code,max speed,note\n0,010,3.10,"Zürich, ""HB"""\n1,020,NO,\n'),
        (".csv", 'code , max speed , note\n"010" , 3.10 , "Zürich, ""HB""" \n020 , NO ,\n'),
        (".csv", CLEAN.replace("\n", "\r\n")),
        (".csv", CLEAN.replace("\n", "\r")),
        (".csv", CLEAN.replace(" ", "\xa0")),
        (".csv", "\n" + CLEAN.replace("\n", "\n\n,,\n  \n")),
        (".csv", CLEAN.replace("\n", ",,\n")),
        (".csv", CLEAN.replace("code,max speed", " CODE , Max_Speed ").rstrip()),
        (".csv", 'code;max speed;note\n010;3.10;"Zürich, ""HB"""\n020;NO;\n'),
        (".csv", 'sep=;\r\ncode;max speed;note\n010;3.10;Zürich, "HB"\n020;NO;\n'),
        (".csv", '"sep=,"\n' + CLEAN),
        (".csv", "My table\n\n" + CLEAN),
        (".csv", "\nMy table,,\n" + CLEAN),
        (".csv", "My table\nExported today\n" + CLEAN),
        (".csv", 'Trains, 2030;;\n;;\ncode;max speed;note\n010;3.10;Zürich, "HB"\n020;NO;\n'),
        (".csv", '|code|max speed|note|\n|---|--:|:-:|\n|010|3.10|Zürich, "HB"|\n|020|NO||\n'),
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
        (".csv", "My table\na;b\n1;2\n3;4", 1, "title above the header"),
        (".csv", "\nName\nSmith, Jo\nDoe, Al", 2, "title above the header"),
        (".csv", "Size\n1,5\n2,5", 1, "title above the header"),
        (".csv", "\nFlag,a|b\n--x,on|off", 2, r"separated by ',' or '\|'"),
        (".csv", "Name;Price,net\nx;1,50", 1, "separated by ',' or ';'"),
        (".csv", 'a,b\n"x\ny",1\n1,2,3\n', 4, "has 3 cells"),
        (".csv", "a,,c\n1,2,3\n", 1, "has no name"),
        (".csv", "a,A\n1,2\n", 1, "Two columns"),
        (".csv", 'a,b\n1,"2\n3,4\n', 2, "cannot be read"),
        (".csv", CLEAN.encode("cp1252"), 2, "not UTF-8"),
        (".csv", CLEAN.encode("utf-16-le"), 2, "not UTF-8"),
        (".csv", 'a,b\n1,"x\n2,y"\n', 2, "quote joins"),
        (".tsv", 'a\tb\n1\t"x\n2\n3\ty"\n', 2, "quote joins"),
        (".csv", 'a,b\n1,"say \\"hi\\""', 2, "cannot be read"),
        (".csv", "a,b\n# old rows\n#fff,2", 2, "could be a note"),
        (".csv", "a,b,c\n1,2,3\nSource: the web", 3, "could be a note"),
        (".csv", "```csv\na,b\n1,2\n3,4\n```", 5, "could be a note"),
        (".csv", "# a, b\n1,2\n3,4", 1, "could be the header"),
        (".csv", "# by hand,do not edit\na,b\n1,2", 1, "could be the header"),
        (".csv", "Flights, winter, new\na,b\n1,2", 1, "could be the header"),
        (".csv", "Flights, 2030\n\na,b\n1,2", 1, "could be the header"),
        (".yml", "\nterms: {API: x, CLI: y}", 2, "in '#/terms' or '#'"),
        (".yml", "x: {a: {m: 1}, b: {m: 2}}\ny: {c: {m: 1}, d: {m: 2}}", 2, "'#/x' or '#/y'"),
        (".yml", "L1: {a: 1}\nL2: {a: 2}\nL3: [{a: 3}]", 3, "'#/L3' or '#/L1'"),
        (".yml", "x: {a: {m: 1}, b: {m: 2}}\nby: [{n: 1}]", 2, "'#/x' or '#/by'"),
        (".json", '{"total": 0, "rows": []}', 1, "no data"),
        (".json", '[{"a": 1}]\n[]', 2, "not valid JSON"),
        (".csv", "\n", 1, "no data"),
        (".csv", b"a" * (MAX_BYTES + 1), 1, "larger than 10 MB"),
        (".csv", "a," * 300, 1, "200 columns"),
        (".json", '[{"a": 1},\n{"a": 2,}]', 2, "not valid JSON"),
        (".json", "[" * 100_000, 1, "nested too deeply"),
        (".yml", "- a: 1\n- text\n", 2, "not a mapping"),
        (".csv", "Flights, 2030\na;b;c\n1;2;3\n4;5;6", 1, "title above the header"),
        (".json", '{"a": {"x": 1},\n"a": {"x": 2}}', 2, "given twice"),
        (".json", '{"rows": [{"x": 1}],\n"rows": [{"x": 2}]}', 2, "given twice"),
        (".json", '[{"x": 1},\n{"x": 1, "x": 2}]', 2, "given twice"),
        (".json", '{"a": [{"x": 1}],\n"b": [{"x": 1}]}', 2, "in '#/a' or '#/b'"),
        (".json", '[{"a": {"b": 1}, "a_b": 2}]', 1, "Two columns"),
        (".json", "", 1, "no data"),
        (".json", "7", 1, "is one value"),
        (".yml", "E1: {a: 1}\ntitle: Errors\nE2: {a: 2}", 2, "not a mapping"),
        (".yml", "v: 1\nerrors: {L1: x, L2: y}", 2, "in '#/errors'"),
        (".yml", "meta: {v: 1}\nrows: [{a: 1}]", 2, "in '#/rows' or '#/meta'"),
        (".json", SYSTEMS, 2, "in '#/linux' or '#/mac' or '#'"),
        (".json", '{"a": {"0": 1, "1": 2}, "b": {"0": 3, "1": 4}}', 1, "kept by columns"),
        (".json", '[["a", "b"],\n[1, 2]]', 1, "not a mapping"),
        (".tsv", 'a\tb\n1\t"\n2\t"\n', 2, "quote joins"),
        (".tsv", 'a\tb\tc\n1\t"\t"\n', 2, "quote joins"),
        (".csv", 'a,b\n"Big" bore,x', 2, "cannot be read"),
        (".csv", "May,\na,b\n1,2\n,\nJune,\na,b\n3,4", 6, "second table"),
        (".csv", "on|off\nx\ny", 1, r"separated by '\|' or ','"),
        (".csv", "a,b\n1,2\nSource: the web", 3, "could be a note"),
        (".csv", "Flights, 2030\na;b\n1,5;2", 1, "could be the header"),
        (".csv", "# of seats\n1\n2", 1, "could be the header"),
        (".csv", "a,b\n1,2".encode("utf-16-le"), 1, "control character"),
        (".csv", "a,b\n" + "1,2\n" * 2_000_000, 1_000_002, "2,000,000 cells"),
        (".yml", "- a: 1\n" * 100_000, 50_000, "150,000 values"),
    ],
    ids=lambda value: str(value)[:20],
)  # fmt: skip
def test_what_is_ambiguous_is_named_with_its_line(suffix, content, line, cause):
    with pytest.raises(InputError, match=cause) as raised:
        read(suffix, content)
    assert raised.value.line == line


def test_empty_columns_after_the_last_name_count_for_nothing():
    content = "a,b" + "," * 16_382 + "\n1,2" * 20_000
    assert read(".csv", content) == (["a", "b"], [["1", "2"]] * 20_000)


def test_a_cell_may_be_long():
    assert read(".csv", f"a,b\n{'x' * 131_073},1")[1] == [["x" * 131_073, "1"]]


@pytest.mark.parametrize(
    ("suffix", "content", "headings", "rows", "doubted_lines"),
    [
        (".tsv", 'a\tb\n"Big" bore\t5"\nc\td', "a b", [['"Big" bore', '5"'], ["c", "d"]], []),
        (".tsv", '"a"\t"b"\n"1"\t"x\n2\ty"\n', "a b", [["1", "x\n2\ty"]], []),
        (".tsv", 'a\nx\n""\ny', "a", [["x"], ["y"]], []),
        (".csv", "Name,Notes; remarks\na,x; y", "name notes;_remarks", [["a", "x; y"]], []),
        (".csv", "Notes; remarks\nx\ny", "notes;_remarks", [["x"], ["y"]], []),
        (".tsv", 'a\tb\n1\t"x\n""y"""\n', "a b", [["1", 'x\n"y"']], []),
        (".tsv", "a\nx, y\nz, w\n", "a", [["x, y"], ["z, w"]], []),
        (".tsv", "a, b, c\td\n1, 2, 3\t4\n", "a,_b,_c d", [["1, 2, 3", "4"]], []),
        (".csv", 'a,b\n"1","x\n2,y"\n', "a b", [["1", "x\n2,y"]], []),
        (".csv", 'a,b\n1,"Main St\nOslo, NO"\n', "a b", [["1", "Main St\nOslo, NO"]], []),
        (".csv", 'a,b\n" ","> "\n5" disk,x', "a b", [[" ", "> "], ['5" disk', "x"]], []),
        (".tsv", 'a\tb\n1\t"auto"\n2\t""', "a b", [["1", '"auto"'], ["2", '""']], []),
        (".tsv", '"a"\t"b"\n1\t"auto"', "a b", [["1", "auto"]], []),
        (".tsv", 'a\tb\n1\t"x, y"', "a b", [["1", "x, y"]], []),
        (".tsv", 'a\tb\n1,2\t"x, y"', "a b", [["1,2", '"x, y"']], []),
        (".csv", '"","a"\n"x",1\n"y",2', "key a", [["x", "1"], ["y", "2"]], []),
        (".csv", "a,b,c\n# Title,A heading", "a b c", [["# Title", "A heading", ""]], []),
        (".json", '[{"a": "  if x:\\n    y\\n"}]', "a", [["  if x:\n    y\n"]], []),
        (".json", '{"$schema": "s", "n": 1, "rows": [{"a": 1}]}', "a", [["1"]], [1]),
        (".json", '{"data": {"total": 1, "items": [{"a": 1}]}}', "a", [["1"]], [1]),
        (".json#/rows", '{"total": 1, "rows": [{"a": 1}]}', "a", [["1"]], []),
        (".json#/linux", SYSTEMS, "key url", [["x64", "a"], ["arm", "b"]], []),
        (".json#/mac", SYSTEMS, "key value", [["note", "none"]], []),
        (".toml#/a~1b", '[["a/b"]]\nx = 1.10', "x", [["1.10"]], []),
        (".json#", '{"$schema": "s", "E1": {"a": 1}}', "key a", [["E1", "1"]], []),
        (".yml", "errors: {L1: {a: x}, L2: {a: y}}", "key a", [["L1", "x"], ["L2", "y"]], []),
        (".yml#/e", "v: 1\ne: {L1: x, L2: y}", "key value", [["L1", "x"], ["L2", "y"]], []),
        (".yml", "x: {p: {a: 1}, q: {a: 2}}\nv: 1", "key a", [["p", "1"], ["q", "2"]], [2]),
        (".yml#", "L1: {a: x}", "key a", [["L1", "x"]], []),
        (".csv", "Flag,V (a|b|c)\n--x,on|off|auto", "flag v_(a|b|c)", [["--x", "on|off|auto"]], []),
        (".csv", "a\nx|y\nz", "a", [["x|y"], ["z"]], []),
        (".csv", "a\nx|y", "a", [["x|y"]], []),
        (".csv", "a (x|y)\nx\ny", "a_(x|y)", [["x"], ["y"]], []),
        (".csv", "sep=,\na\nx|y\nz|w", "a", [["x|y"], ["z|w"]], []),
        (".csv", "sep=|\na,b|c\n1,2|3", "a,b c", [["1,2", "3"]], []),
        (".csv", 'a,"b|c"\n1,2|3', "a b|c", [["1", "2|3"]], []),
        (".csv", "a,b|c\n1,2", "a b|c", [["1", "2"]], []),
        (".csv", "a;b, net\nx;1,50", "a b,_net", [["x", "1,50"]], []),
        (".csv", '"a,\nb";c\n1,5;2', "a,_b c", [["1,5", "2"]], []),
        (".csv", "#;a\n1,5;x", "# a", [["1,5", "x"]], []),
        (".csv", "Title\n\na;b\n1;2", "a b", [["1", "2"]], [1]),
        (".csv", "# generated, do not edit\na,b\n1,2", "a b", [["1", "2"]], [1]),
        (".csv", '#generated\n\n# "v2\na;b\n1;2', "a b", [["1", "2"]], [1]),
        (".csv", "# generated\na\n1", "a", [["1"]], [1]),
        (".csv", "#,name\n1,x", "# name", [["1", "x"]], []),
        (".csv", "#tag\n#x\ny", "#tag", [["#x"], ["y"]], []),
        (".csv", "#hex,name\n#fff,w\n#000,k", "#hex name", [["#fff", "w"], ["#000", "k"]], []),
        (".csv", "# of seats,plane\n1,x", "#_of_seats plane", [["1", "x"]], []),
        (".csv", "a,b,c\n1,2\n3,4,5", "a b c", [["1", "2", ""], ["3", "4", "5"]], []),
        (".csv", "a,b,c\n1,2,3\nEnd", "a b c", [["1", "2", "3"], ["End", "", ""]], []),
        (".yml", "- {a: null, b: ~, null: 'null'}", "a b null", [["", "", "null"]], []),
        (".yml", "- {a: {b: 1, c: {d: 2}}}", "a_b a_c_d", [["1", "2"]], []),
        (".yml", "- {a: {b: 1}}\n- {a: ~, c: 3}", "a_b c", [["1", ""], ["", "3"]], []),
        (".csv", "#generated, do not edit\na,b\n1,2", "a b", [["1", "2"]], [1]),
        (".csv", "a,b,,\n# 1,x", "a b", [["# 1", "x"]], []),
        (".yml", "E1: {a: [x, ~, y]}\nE2:", "key a", [["E1", ["x", "y"]], ["E2", ""]], []),
        (".json", '{"E1": "x", "E2": 0}', "key value", [["E1", "x"], ["E2", "0"]], []),
        (".json", '{"rows": [{"a": false}]}', "a", [["false"]], []),
        (".json", '[{"a": [{"b": 1}, {"c": 3}]}]', "a_b a_c", [[["1", ""], ["", "3"]]], []),
    ],
)  # fmt: skip
def test_each_shape_gives_its_rows_and_names_what_is_in_doubt(
    suffix, content, headings, rows, doubted_lines
):
    report = Reporter()
    assert read(suffix, content, report) == (headings.split(), rows)
    assert [(found.line, found.code) for found in report.found] == [
        (line, "doubtful-data") for line in doubted_lines
    ]


def test_a_link_out_of_docs_dir_is_refused(build, tmp_path):
    project = build({"index.md": page(form(lookup="t.csv")), "../outside.csv": CLEAN}).project
    (project / "docs/t.csv").symlink_to(project / "outside.csv")
    [message] = build_project(project / "mkdocs.yml", tmp_path).messages()
    assert "outside docs_dir" in message


@pytest.mark.parametrize("suffix", [".json", ".yml"])
@pytest.mark.parametrize("nest", [lambda inner: {"a": inner}, lambda inner: {"a": [{"b": inner}]}])
def test_nested_columns_count_towards_the_limit(suffix, nest):
    def table(columns):
        rows = [nest({f"c{number}": 1}) for number in range(columns)]
        return json.dumps({"rows": rows}, indent=1)

    assert len(read(suffix, table(200))[0]) == 200
    with pytest.raises(InputError) as raised:
        read(suffix, table(201))
    assert raised.value.code == "limit"


def test_each_pointer_into_a_file_gives_a_lookup_its_own_rows(build):
    fields = [{"name": "key", "type": "radio"}]
    forms = [form(f"find_{os}", lookup=f"t.json#/{os}", fields=fields) for os in ("linux", "mac")]
    built = build({"index.md": page(*forms), "t.json": SYSTEMS})
    keys = [tool["inputSchema"]["properties"]["key"]["enum"] for tool in built.tools.values()]
    assert keys == [["x64", "arm"], ["note"]]
    assert not (built.site / "t.json").exists()


def test_the_advice_on_wrapped_rows_gives_their_whole_pointer():
    report = Reporter()
    read(".json", '{"ok": true, "data": {"n": 2, "items": [{"x": 1}]}}', report)
    [advice] = report.found
    assert advice.message == "The rows are in '#/data/items', which leaves out 'ok, n'."


def test_a_lookup_is_told_the_pointer_that_it_missed(build):
    built = build({"index.md": page(form(lookup="t.json#/linx")), "t.json": SYSTEMS})
    assert "t.json has no 'linx'" in built.messages()[0]
    assert "Did you mean 'linux'?" in built.messages()[0]
