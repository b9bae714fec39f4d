"""Commands and data files in the shapes that real projects give them."""

import json
import logging

import pytest

from mkdocs_webmcp._internal.cli.answers import answer_lines
from mkdocs_webmcp._internal.diagnostics import Reporter
from tests.support.sites import build_project, form, page, write_project
from tests.support.tables import read
from tests.support.templates import SHELLS, planned, results_of, shown_by


def test_a_script_gets_free_text_exactly(tmp_path):
    script = 'printf "%s\\0" "$DIR$1" >&3'
    (tmp_path / "setup.sh").write_text(script)
    texts = [
        "cat setup.sh | DIR={q} sh",
        "cat setup.sh | env DIR={q} sh -",
        "cat setup.sh | bash -s -- {q}",
        "bash ./setup.sh {q}",
    ]
    values = ["my app", "$(echo a); echo b", "-c", "it's"]
    jobs = [(planned(text), [{"q": value} for value in values]) for text in texts]
    assert [each.found for each, _ in jobs] == [[]] * len(texts)
    scripts = [text for each in results_of(jobs) for text in each]
    for shell in SHELLS:
        assert shown_by(shell, scripts, tmp_path) == [[value] for value in values] * len(texts)


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("sh", "docker run \\ \n  image", "A space follows"),
        ("sh", "docker run \\  # why\n  image", "A space follows"),
        ("pwsh", "docker run ` \n  image", "A space follows"),
        ("cmd", "docker run ^ \n  image", "A space follows"),
        ("sh", "git commit -m “a b”", "typographic"),
        ("sh", "pip install \N{EN DASH}user a", "typographic"),
        ("sh", "echo 'a \\ \nb' \"“c”\" a\\ b \\\n  c # d \\ \ne", None),
        ("cmd", "set A=b && tool config set {q}", None),
    ],
)
def test_slips_in_a_command(language, text, words):
    fields = [{"name": "q", "required": True}] if "{q}" in text else []
    messages = [each.message for each in planned(text, language, fields).found]
    assert [words in each for each in messages] == ([True] if words else [])


def answers(build, data, levels, **case):
    fields = [{"name": name, "type": "radio", "required": True} for name in levels]
    template = {"matrix": "docs/b.json", "levels": levels, **case}
    declared = form(template=template, fields=fields, language="sh")
    built = build({"index.md": page(declared), "b.json": json.dumps(data)})
    assert built.messages() == []
    lines = map(json.loads, answer_lines(built.site, "send_note", []))
    return {
        " ".join(each["input"].values()): each["answer"].get("result") or each["answer"]["error"]
        for each in lines
    }


@pytest.mark.parametrize(
    ("case", "result"),
    [
        ({"text": "{row.command} --user"}, "pip --user"),
        ({"text": "sudo {row.command} {os}"}, "sudo pip a"),
        ({"parts": ["{row.command}", "--user"], "join": " "}, "pip --user"),
        ({"blocks": [{"text": "{row.command} && b"}]}, [{"language": "sh", "text": "pip && b"}]),
    ],
)
def test_a_row_without_its_command_has_no_text(build, case, result):
    data = {"a": {"command": "pip"}, "b": {"command": None, "note": "No."}, "c": {"size": "0"}}
    found = answers(build, data, ["os"], note="{row.note}", other_rows="skip", **case)
    assert found == {"a": result, "b": "No."}


def test_a_command_stands_without_an_optional_cell(build):
    data = {"a": {"sudo": "sudo", "flag": "-y"}, "b": {"sudo": None}}
    parts = ["{row.sudo:raw}", "{os}", "install", "{row.flag} -q"]
    found = answers(build, data, ["os"], parts=parts, join=" ")
    assert found["a"] == "sudo a install -y -q"
    assert found["b"].split() == ["b", "install", "-q"]


def test_a_column_may_lie_inside_a_cell(build):
    data = {"a": {"source": {"sums": {"sha_1": "ab"}}}, "b": {"source_sums_sha_1": "cd"}}
    found = answers(build, data, ["os"], text="check {row.source_sums_sha_1}")
    assert found == {"a": "check ab", "b": "check cd"}


def test_plain_values_beside_the_rows_are_no_rows(build):
    data = {
        "$schema": "https://example.org/schema",
        "1.0": {"version": "1.0", "tags": ["lts"], "linux": {"version": "1.0-1"}},
        "2.0": {"date": "2030-01-01", "mac": {"version": "2.0-3"}},
    }
    found = answers(build, data, ["release", "os"], text="get {row.version}")
    assert found == {"1.0 linux": "get 1.0-1", "2.0 mac": "get 2.0-3"}


@pytest.mark.parametrize(
    ("odd", "options", "codes"),
    [
        ({"linux": "get b", "mac": {"command": "get c"}}, [], ["bad-data"]),
        ({"command": "get b"}, [], ["bad-data"]),
        ({"generated": "today"}, ["1.0"], ["bad-data"]),
        ("today", [], ["doubtful-data"]),
    ],
)
def test_a_row_of_another_shape_is_never_dropped_in_silence(build, odd, options, codes):
    data = {"1.0": {"linux": {"command": "get a"}}, "odd": odd}
    fields = [{"name": "release", "type": "radio"}, {"name": "os", "type": "radio"}]
    fields[0] |= {"options": options} if options else {}
    template = {"matrix": "docs/b.json", "levels": ["release", "os"], "text": "{row.command}"}
    declared = form(template=template, fields=fields)
    built = build({"index.md": page(declared), "b.json": json.dumps(data)})
    assert [code for code in built.codes(logging.INFO) if code.endswith("-data")] == codes


def test_comments_among_the_rows_are_skipped_and_named():
    report = Reporter()
    assert read(".csv", "a,b\n1,2\n#\n# old rows\n3,4\n", report)[1] == [["1", "2"], ["3", "4"]]
    assert [(each.line, each.code) for each in report.found] == [(3, "doubtful-data")]


def test_addresses_with_one_reading_become_links(build):
    cells = ["www.example.org/a", "jo@example.org", "tel:+15550100", "ftp://example.org"]
    declared = form(lookup="t.csv", columns=[{"name": "a", "link": "{a}"}], fields=[{"name": "a"}])
    built = build({"index.md": page(declared), "t.csv": "\n".join(["a", *cells])})
    assert built.codes() == ["broken-link"]
    assert built.files_holding(
        '["https://www.example.org/a","mailto:jo@example.org","tel:+15550100",""]'
    )


def test_inherited_and_merged_variables_keep_their_spelling(tmp_path):
    text = "Got {vars.a} {vars.b} {vars.c}"
    config = write_project(tmp_path, {"index.md": page(form(description=text))})
    (tmp_path / "base").mkdir()
    (tmp_path / "base/one.yml").write_text("INHERIT: two.yml\nsite_name: T")
    (tmp_path / "base/two.yml").write_text(
        "extra: &shared {a: 010, b: 01}\nplugins: {webmcp: {vars: {<<: *shared, b: no, c: 02}}}"
    )
    config.write_text("INHERIT: base/one.yml\nplugins: {webmcp: {vars: {c: 03}}}")
    built = build_project(config, tmp_path / "site")
    assert built.tools["send_note"]["description"] == "Got 010 no 03"
