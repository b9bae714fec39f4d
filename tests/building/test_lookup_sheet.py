"""A lookup's sheet: its rows, for whoever runs no script."""

import json

import pytest
from bs4 import BeautifulSoup

from tests.support.sites import THEMES, form, page
from tests.support.zensical import Project

CSV = """\
Code,Meaning,Tags,Page,Owner,Team
E1,"**Bold** <b>&</b> [guide](guide.md#top), [no](javascript:x)","a, b",guide.md,ownerone,web
E2,`code`,,,ownertwo,app
"""
COLUMNS = [
    {"name": "code", "link": "{page}", "label": "<Code>"},
    {"name": "meaning", "markdown": True},
    {"name": "tags", "split": ",", "link": "https://example.org/{tags}"},
]
FILES = {"rows.csv": CSV, "guide.md": "# Guide\n\n## Top\n"}


def lookup(*fields, **keys):
    return form("find_row", lookup="rows.csv", fields=list(fields), **{"columns": COLUMNS} | keys)


def sheet_of(built, path="index.html"):
    assert not built.failed, built.messages()
    return BeautifulSoup(built.text(path), "html.parser").select_one(".webmcp-sheet")


def test_it_has_the_columns_that_the_form_shows_and_no_others(build):
    built = build({"index.md": page(lookup({"name": "owner"})), **FILES})
    rows = [[it.decode_contents() for it in row(["th", "td"])] for row in sheet_of(built)("tr")]
    assert rows == [
        ["&lt;Code&gt;", "Meaning", "Tags"],
        [
            '<a href="./guide/">E1</a>',
            '<strong>Bold</strong> &lt;b&gt;&amp;&lt;/b&gt; <a href="./guide/#top">guide</a>, no',
            '<a href="https://example.org/a">a</a>, <a href="https://example.org/b">b</a>',
        ],
        ["E2", "<code>code</code>", ""],
    ]
    assert "ownerone" not in built.text()
    assert "needs JavaScript" not in built.text()


def test_a_shared_forms_sheet_has_each_pages_links_and_hidden_values(build):
    team = {"name": "team", "type": "hidden", "default": "{page.title}"}
    shared = json.dumps({"forms": [lookup(team) | {"pages": ["deep/"]}]})
    pages = {"deep/web.md": "# Web", "deep/app.md": "# App", "../forms.yml": shared}
    built = build(pages | FILES, {"shared_forms": "forms.yml"})
    web, app = (sheet_of(built, f"deep/{name}/index.html") for name in ("web", "app"))
    assert [[row.td.text for row in it.tbody("tr")] for it in (web, app)] == [["E1"], ["E2"]]
    assert web.a["href"] == "../../guide/"


@pytest.mark.parametrize(
    ("rows", "width", "kept"), [(1000, 5, 1000), (1001, 5, 1000), (50, 9990, 20), (2, 200_001, 0)]
)
def test_past_its_limits_it_says_how_many_rows_are_left_out(build, rows, width, kept):
    files = {"index.md": page(lookup(columns=[])), "rows.csv": "a\n" + f"{'x' * width}\n" * rows}
    sheet = sheet_of(build(files))
    assert len(sheet.tbody("tr")) == kept
    notes = [f"Rows left out here: {rows - kept}. The form has them all."] * (kept < rows)
    assert [note.text for note in sheet("p")] == notes


def test_it_can_be_turned_off(build):
    built = build({"index.md": page(lookup(sheet=False)), **FILES})
    assert sheet_of(built) is None
    assert "needs JavaScript" in built.text()


@pytest.mark.parametrize("theme", ["mkdocs", "material"])
def test_the_themes_search_and_the_copies_have_it(build, theme):
    files = {"index.md": page(lookup()), **FILES}
    built = build(files, {"llms_txt": True}, plugins=["search"], theme=THEMES[theme])
    docs = json.loads(built.text("search/search_index.json"))["docs"]
    assert "E2" in " ".join(each["text"] for each in docs).split()
    assert "| E2 | `code` |  |" in built.text("index.md")


def test_zensicals_search_has_it(tmp_path):
    built = Project(tmp_path, {"index.md": page(lookup()), **FILES}).configure().build()
    items = json.loads(built.text("search.json"))["items"]
    assert "E2" in " ".join(each["text"] for each in items).split()


@pytest.mark.parametrize(
    ("keys", "codes"),
    [
        ({"required": True}, ["E1"]),
        ({"default": "web"}, ["E1"]),
        ({}, ["E1", "E2"]),
        ({"default": "web", "multiple": True}, ["E1", "E2"]),
        ({"required": True, "when": {"code": "E1"}}, ["E1", "E2"]),
    ],
)
def test_it_lacks_the_rows_that_no_option_leads_to(build, keys, codes):
    declared = lookup({"name": "code"}, {"name": "team", "options": ["web"], **keys})
    sheet = sheet_of(build({"index.md": page(declared), **FILES}))
    assert [row.td.text for row in sheet.tbody("tr")] == codes
