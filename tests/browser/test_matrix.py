"""Each answer of a matrix equals its row."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.sites import form, page

ROWS = [
    {"OS": "linux", "Tool": "pip", "Command": "a && echo ${HOME} {1..3} # b", "Note": "<b>So.</b>"},
    {"OS": ["linux", "mac"], "Tool": "pip", "Command": "pip install {tool}"},
    {"OS": "mac", "Tool": "zip", "Command": None, "Note": "<b>None</b> for macOS.<br />"},
    {"OS": "linux", "Tool": "zip", "Files": {"Zip": "https://example.org/a%2Bb.zip", "Tar": None}},
    {"OS": "windows", "Tool": "zip", "Files": [{"url": "https://example.org/w", "sha": "SECRET"}]},
    {"OS": "windows", "Tool": "pip", "Command": "", "Files": {}},
    {"OS": None, "Tool": "uv", "Command": "uv add a"},
]
CHOICES = [
    {"name": "os", "label": "System", "type": "radio", "default": "linux"},
    {"name": "tool", "label": "Tool", "type": "radio", "default": "pip"},
]
TABLE = "os;extras;gpu;Command\nlinux;maps;true;a\nlinux, mac;cli;;b\n;;;c\n"


def picker(name, fields=CHOICES, **case):
    return form(name, live=True, language="sh", fields=fields, template=case)


@pytest.fixture(scope="module")
def site(build):
    forms = [
        picker(
            "get_row",
            matrix="docs/rows.json",
            text="{row.command}",
            note="{row.note}",
            links="{row.files}",
            other_rows="skip",
        ),
        picker(
            "get_steps",
            CHOICES[:1],
            matrix="docs/steps.yml",
            levels=["os"],
            links={"For {row.os}": "https://example.org/{row.file}"},
            blocks=[
                {"title": "{row.title}", "language": "{row.shell}", "parts": "{row.steps}"},
                {"text": "{row.check:raw}"},
                {"parts": [{"first": ["{row.title}", "{row.os:literal}"]}]},
            ],
        ),
        picker(
            "get_letter",
            [
                {**CHOICES[0], "options": ["linux", "mac", "windows"]},
                {"name": "extras", "label": "Extras", "type": "checkboxes"},
                {"name": "gpu", "label": "GPU", "type": "checkbox"},
            ],
            matrix="docs/table.csv",
            text="{row.command}",
        ),
    ]
    steps = """
        linux: {title: Run, shell: bash, steps: [a, b], check: "echo ${os}", file: "x/a b#c?d"}
        mac: {steps: c, file: m}
    """
    files = {"rows.json": json.dumps(ROWS), "steps.yml": steps, "table.csv": TABLE}
    built = build({"index.md": page(*forms), **files})
    assert (built.failed, built.messages()) == (False, [])
    return built


def test_an_agent_gets_the_first_matching_row(site, tab, agent):
    def answer(system, tool):
        return agent.call({"os": system, "tool": tool}, "get_row")

    tab.goto(site.url)
    assert answer("linux", "pip") == {
        "status": "success",
        "result": ROWS[0]["Command"],
        "note": "**So.**",
    }
    assert answer("mac", "pip") == {"status": "success", "result": "pip install pip"}
    assert answer("windows", "uv")["result"] == "uv add a"
    assert answer("linux", "zip") == {
        "status": "success",
        "result": "",
        "links": [{"label": "Zip", "url": "https://example.org/a%2Bb.zip"}],
    }
    assert answer("windows", "zip")["links"][0]["url"] == "https://example.org/w"
    assert answer("mac", "zip")["error"] == "**None** for macOS."
    assert "os is linux or mac" in answer("windows", "pip")["fields"]["tool"]
    assert site.files_holding("SECRET") == []


def test_a_person_gets_the_note_of_a_row_that_has_nothing_else(site, tab):
    tab.goto(site.url)
    shown = tab.locator("webmcp-form").first
    shown.get_by_label("mac").check()
    shown.get_by_label("zip").check()
    expect(shown).to_contain_text("None for macOS.")
    expect(shown).not_to_contain_text("<b>")


def test_cells_fill_blocks_and_links_and_empty_ones_are_left_out(site, tab, agent):
    tab.goto(site.url)
    linux, mac = (agent.call({"os": each}, "get_steps") for each in ("linux", "mac"))
    assert linux["result"] == [
        {"title": "Run", "language": "bash", "text": "a\nb"},
        {"language": "sh", "text": "echo ${os}"},
        {"language": "sh", "text": "Run"},
    ]
    assert linux["links"] == [{"label": "For linux", "url": "https://example.org/x/a%20b%23c%3Fd"}]
    assert mac["result"] == [
        {"language": "sh", "text": "c"},
        {"language": "sh", "text": "{row.os}"},
    ]


def test_a_csv_table_has_conditions_on_lists_and_checkboxes(site, tab, agent):
    tab.goto(site.url)
    calls = [
        {"extras": ["maps", "cli"], "gpu": True},
        {"extras": ["maps", "cli"]},
        {"os": "mac", "extras": ["cli"]},
        {"os": "windows", "extras": ["cli"]},
    ]
    assert [agent.call(call, "get_letter")["result"] for call in calls] == ["a", "b", "b", "c"]
