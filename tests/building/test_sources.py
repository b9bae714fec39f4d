"""Sources, `vars` and `options_from`."""

import json
import os
import sys

import pytest

from mkdocs_webmcp._internal.diagnostics import Place, Reporter
from mkdocs_webmcp._internal.source import sources
from mkdocs_webmcp._internal.source.docs import DocsFolder, Project
from tests.support import zensical
from tests.support.serving import eventually, expect_outline, serving
from tests.support.sites import build_project, form, page, write_files, write_project

TOML = """\
# a = [1]
[project]
version = 3.10  # "
"a.b" = 0x10
when = 2030-01-31 10:00:00Z
list = [
  +1_000, 'it = [', true,  # ]
  {day = 2030-01-31, inner = [[inf]]},
]
text = \"\"\"
two = "lines\\"\"\"\"
[[build]]
code = "010"
"""
FILES = {
    "p.toml": TOML,
    "b.json": '{"v": {\n"3.10": [1.10,\nnull, true],\n"a/b": {"~": "x"}}}',
    "b.yml": "v:\n  - 010\n  - ~\n  - {no: 3.10}\n",
    "c#/r.csv": "Code,Package Name\neu,a\njp,b\n",
    "bad.toml": "a = 1\nb = 010\n",
    "deep.json": "[" * 100 + "]" * 100,
    "notes.txt": "a",
}
REGIONS = "Code,Name,Notes,Owner\neu,Europe,*Daily*,SECRET\njp,Japan,,SECRET\n"
VERSION = {"vars": {"version": {"from": "p.toml#/project/version"}}}
PIN = {"index.md": page(form(template="pin-{vars.version}-")), "../p.toml": TOML}


def read(folder, written):
    write_files(folder, FILES)
    report, docs = Reporter(), DocsFolder({}, Project(folder, folder / "docs", None))
    node = sources.read_source(written, docs, Place("index.md", 7), report)
    return node, "\n".join(map(str, report.found))


@pytest.mark.parametrize(
    ("written", "value", "line"),
    [
        ("p.toml#/project/version", "3.10", 3),
        ("p.toml#/project/a.b", "0x10", 4),
        ("p.toml#/project/when", "2030-01-31 10:00:00Z", 5),
        ("p.toml#/project/list/0", "+1_000", 7),
        ("p.toml#/project/list/1", "it = [", 7),
        ("p.toml#/project/list/2", "true", 7),
        ("p.toml#/project/list/3", {"day": "2030-01-31", "inner": [["inf"]]}, 8),
        ("p.toml#/project/text", 'two = "lines"', 10),
        ("p.toml#/build", [{"code": "010"}], 13),
        ("b.json#/v/3.10", ["1.10", None, "true"], 2),
        ("b.json#/v/3.10/1", None, 3),
        ("b.json#/v/a~1b/~0", "x", 4),
        ("b.yml", {"v": ["010", None, {"no": "3.10"}]}, 1),
        ("c#/r.csv#/1", {"code": "jp", "package_name": "b"}, 3),
    ],
)
def test_values_keep_their_spelling_and_their_line(tmp_path, written, value, line):
    node, messages = read(tmp_path, written)
    assert (node.value, node.line, messages) == (value, line, "")


@pytest.mark.parametrize(
    ("written", "place", "words"),
    [
        ("b.jsn", "index.md:7", "Did you mean 'b.json'?"),
        ("c/r.csv", "index.md:7", "Did you mean 'c#/r.csv'?"),
        ("x" * 5000 + "/a.json", "index.md:7", "There is no file"),
        ("a\0.json", "index.md:7", "There is no file"),
        ("https://example.org/b.json", "index.md:7", "downloads nothing"),
        ("notes.txt", "index.md:7", ".toml"),
        ("b.json#v", "index.md:7", "Write 'b.json#/v'"),
        ("b.json#/v/3.1", "index.md:7", "Did you mean '3.10'?"),
        ("b.json#/v/a/b", "index.md:7", "Did you mean 'a~1b'?"),
        ("b.json#/v/", "index.md:7", "extra '/'"),
        ("b.json#/v/3.10/3", "index.md:7", "from 0 to 2. See line 2"),
        ("p.toml#/project.version", "index.md:7", "Did you mean 'project/version'?"),
        ("p.toml#/project/version/x", "index.md:7", "end the pointer there"),
        ("bad.toml", "../bad.toml:2", "needs quotes"),
        ("deep.json", "../deep.json:1", "nested too deeply"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_wrong_source_is_explained(tmp_path, written, place, words):
    node, messages = read(tmp_path, written)
    assert node is None
    assert messages.startswith(f"{place}: ")
    assert words in messages


def choices(built, name="region"):
    return built.tools["send_note"]["inputSchema"]["properties"][name]["enum"]


def test_variables_are_filled_in_and_only_what_is_used_is_published(build):
    fields = [
        {"name": "release", "type": "radio", "options": {"{vars.version}": "Now", "vars": "Old"}},
        {"name": "own", "options": [{"value": "a", "vars": {"unused": "SECRET"}}]},
        {
            "name": "region",
            "type": "radio",
            "options_from": {"source": "docs/r.csv", "label": "Name", "help": "notes"},
        },
    ]
    text = "{vars.who} {vars.version} {vars.who:literal} {vars.other} ${{vars.who}} ${{ vars.who }}"
    own = {"who": "form", "unused": "SECRET", "again": {"from": "docs/r.csv#/0/owner"}}
    files = PIN | {
        "index.md": page(form(description=text, vars=own, fields=fields)),
        "r.csv": REGIONS,
        "../forms.yml": json.dumps({"forms": [form("rate", title="{vars.who}", pages="*")]}),
    }
    variables = VERSION["vars"] | {"who": "site", "token": "SECRET", "unset": None}
    options = {"vars": variables, "inspector": True, "shared_forms": "forms.yml"}
    built = build(files, options)
    assert built.messages() == []
    filled = "form 3.10 {vars.who} {vars.other} ${{vars.who}} ${{ vars.who }}"
    assert built.tools["send_note"]["description"] == filled
    assert built.tools["rate"]["title"] == "site"
    assert (choices(built, "release"), choices(built)) == (["3.10", "vars"], ["eu", "jp"])
    assert all(each in built.text() for each in ("Europe", "<em>Daily</em>", "<webmcp-inspector"))
    assert built.files_holding("SECRET") == []


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("b.json#/v/3.10", ["1.10", "true"]),
        ("b.json#/v", ["3.10", "a/b"]),
        ("p.toml#/build", ["010"]),
        ("list.yml", ["no", "3.10"]),
        ({"source": "builds.csv", "value": "os"}, ["linux", "mac"]),
    ],
)
def test_the_shapes_that_give_options(build, source, expected):
    files = FILES | {"list.yml": "[no, 3.10]", "builds.csv": "id,os\n1,linux\n2,linux\n3,\n4,mac"}
    field = {"name": "region", "type": "radio", "options_from": source}
    files = {f"../{name}": text for name, text in files.items()}
    assert choices(build(files | {"index.md": page(form(fields=[field]))})) == expected


def region(source, **keys):
    return {"fields": [{"name": "region", "options_from": source, **keys}]}


MISTAKES = [
    (region({"source": "r.csv", "label": "nme"}), "unknown-field", "Did you mean 'name'?"),
    (region({"source": "r.csv", "lable": "name"}), "unknown-key", "Did you mean 'label'?"),
    (region("r.csv", default="jpn"), "invalid-value", "Did you mean 'jp'?"),
    (region("r.csv", options=["a"]), "misplaced-key", "Remove one."),
    (region("r.csv", type="text"), "misplaced-key", "'options_from' does not apply"),
    (region("r.csv", detect="os", multiple=True), "misplaced-key", "several choices"),
    (region("many.json"), "limit", "2,000"),
    (region("p.toml#/project/version"), "bad-data", "is one value"),
    ({"title": "{vars.verison}"}, "placeholder-typo", "Did you mean '{vars.version}'?"),
    ({"title": "{{ var.version }}"}, "placeholder-typo", "Did you mean '{vars.version}'?"),
    ({"vars": {"a": "{vars.version}"}}, "placeholder-typo", "inside a variable"),
    ({"title": "{vars.unset}"}, "invalid-value", "has no value"),
    ({"vars": {"a": {"from": "p.toml#/project"}}}, "invalid-value", "Choose from: version"),
    ({"vars": {"a": ["b"]}}, "invalid-value", "neither a text nor a source"),
    ({"vars": {"a": "x" * 9000}, "intro": "{vars.a}" * 200}, "limit", "Variables add"),
    ({"name": "{vars.version}"}, "invalid-value", "refuse the tool name"),
    (
        {"fields": [{"name": "a", "options": {"3.10": "A", "{vars.version}": "B"}}]},
        "duplicate-key",
        "'3.10' is given twice",
    ),
    (
        {
            "vars": {"run": "bash -c"},
            "template": "{vars.run} {a}",
            "language": "sh",
            "fields": [{"name": "a", "type": "textarea"}],
        },
        "unsafe-placeholder",
        "Only a plain value",
    ),
]


def test_mistakes(build):
    files = {
        f"p{n}.md": page(form(f"send_note_{n}") | keys if "name" in keys else form(f"f{n}", **keys))
        for n, (keys, _, _) in enumerate(MISTAKES)
    }
    files["twice.md"] = page(form(**region({"source": "r.csv", "value": "owner", "label": "name"})))
    data = {"../r.csv": REGIONS, "../p.toml": TOML, "../many.json": str(list(range(2001)))}
    messages = build(files | data, {"vars": VERSION["vars"] | {"unset": None}}).messages()
    for n, (_, code, words) in enumerate(MISTAKES):
        own = [each for each in messages if each.startswith(f"p{n}.md:")]
        assert [f"[{code}]" in each and words in each for each in own] == [True], (words, own)
    assert "../r.csv:3: The option 'SECRET' has another 'name' on line 2." in "".join(messages)


def test_a_draft_is_no_source(build):
    options = {"vars": {"version": {"from": "docs/v.json#/0"}}}
    built = build(PIN | {"v.json": "[1]"}, options, draft_docs="v.json")
    assert built.failed
    assert "'v.json' is a draft" in built.messages()[0]


def test_the_option_keeps_its_spellings_and_refuses_a_fraction(tmp_path, monkeypatch):
    monkeypatch.setenv("PINNED", "3.10")
    text = "Got {vars.a} {vars.b} {vars.c} {vars.d} {vars.e}"
    config = write_project(tmp_path, {"index.md": page(form(description=text))})
    start = "site_name: T\nplugins:\n  - webmcp:\n      vars: "
    config.write_text(start + "{a: 010, b: no, c: !ENV PINNED, d: !ENV [UNSET_, '1.0'], e: 7}")
    built = build_project(config, tmp_path / "site")
    assert built.tools["send_note"]["description"] == "Got 010 no 3.10 1.0 7"
    config.write_text(start + "{a: 3.10}")
    built = build_project(config, tmp_path / "site")
    assert built.failed
    assert 'Put it in quotes, as in "3.10".' in built.records[-1].getMessage()


def bump(file):
    file.write_text(TOML.replace("3.10", "3.20"))
    os.utime(file, ns=(0, file.stat().st_mtime_ns + 10**9))


def test_a_dirty_build_follows_a_source_above_the_project(tmp_path):
    write_files(tmp_path, {"p.toml": TOML})
    options = {"vars": {"version": {"from": "../p.toml#/project/version"}}}
    config = write_project(tmp_path / "web", PIN, options)
    assert "pin-3.10-" in build_project(config, tmp_path / "site", dirty=True).text()
    bump(tmp_path / "p.toml")
    assert "pin-3.20-" in build_project(config, tmp_path / "site", dirty=True).text()


def test_zensical_gives_no_stale_page(tmp_path):
    project = zensical.Project(tmp_path, PIN, "zensical.toml").configure(VERSION)
    assert "pin-3.10-" in project.build().text()
    bump(tmp_path / "p.toml")
    assert "pin-3.20-" in project.build().text()


@pytest.mark.slow
@pytest.mark.parametrize("command", ["mkdocs serve --dirty", "zensical serve"])
def test_serve_follows_a_source(tmp_path, command):
    zensical.Project(tmp_path, PIN).configure(VERSION)
    with serving(tmp_path, sys.executable, "-m", *command.split()) as url:
        eventually(url, lambda text: "pin-3.10-" in text)
        (tmp_path / "p.toml").write_text("a = 1\nb = 010\n")
        expect_outline(url, "Error in ../p.toml:2 [bad-data]")
        (tmp_path / "p.toml").unlink()
        eventually(url, lambda text: "[missing-file]" in text)
        bump(tmp_path / "p.toml")
        eventually(url, lambda text: "pin-3.20-" in text)
    # The server's log stands beside the source, and must not set off builds.
    assert (tmp_path / "terminal.txt").read_text().count("Building documentation") <= 5


# The author changes the source just after the first `finish` has read it.
CHANGING_IN_A_RUN = """
import pathlib, runpy
from mkdocs_webmcp._internal.site import Site

write, source = Site.write, pathlib.Path("p.toml")

def change_once_and_write(*arguments):
    Site.write = write
    {change}
    return write(*arguments)

Site.write = change_once_and_write
runpy.run_module("zensical", run_name="__main__")
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "shown"),
    [
        ("source.write_text(source.read_text().replace('3.10', '3.20'))", "pin-3.20-"),
        ("source.unlink()", "[missing-file]"),
    ],
    ids=["saved", "deleted"],
)
def test_zensical_serve_follows_a_change_made_while_it_finishes(tmp_path, change, shown):
    zensical.Project(tmp_path, PIN).configure(VERSION)
    script = CHANGING_IN_A_RUN.format(change=change)
    with serving(tmp_path, sys.executable, "-c", script, "serve") as url:
        eventually(url, lambda text: shown in text)


@pytest.mark.parametrize(
    ("pointer", "meant"), [("project.version", "project/version"), ("v.3.10", "v/3.10")]
)
def test_a_dotted_pointer_is_told_its_spelling(tmp_path, pointer, meant):
    assert f"Write 'p.toml#/{meant}'" in read(tmp_path, f"p.toml#{pointer}")[1]


def test_a_split_data_frame_is_refused(build):
    data = json.dumps({"columns": ["a", "b"], "index": [0, 1], "data": [[1, 2], [3, 4]]})
    declared = form(lookup="t.json", fields=[{"name": "q", "type": "search"}])
    built = build({"index.md": page(declared), "t.json": data})
    assert built.codes() == ["bad-data"]
    assert 'orient="records"' in built.messages()[0]
