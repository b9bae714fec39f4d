"""`columns` and paging, from the declaration to the table and the answer."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import OVERFLOWING, violations
from tests.support.checks import assert_manifest_matches
from tests.support.sites import THEMES, form, page
from tests.support.ways import every_way

ERRORS = """\
Code,Meaning,Systems,Page,Owner
E1,`a.yml` is **missing**; see [setup](setup.md#files),"Linux, Windows",setup.md,secret-team
E2,<img src=x onerror=alert(1)> [run](javascript:alert(1)),Linux,javascript:alert(1)
E3,[mail](mailto:a@example.org) &amp; ![x](https://example.org/x.png),Windows,https://example.org/a?b
E4,[a](JaVa&#115;cript:alert(1)) [b](data:text/html;x) <javascript:alert(1)>,Linux,../index.md
E5,Plain
"""
COLUMNS = [
    {"name": "code", "link": "{page}"},
    {"name": "meaning", "markdown": True},
    {"name": "systems", "label": "Seen on", "split": ","},
]
FIELDS = [{"name": "q", "type": "search"}, {"name": "systems", "type": "select"}]
LOOKUP = form(lookup="e.csv", columns=COLUMNS, fields=FIELDS, limit=2, autosubmit=True)
PARTIAL = """<p class="webmcp-field"><label>{{ field.label }} {{ field.control }}</label></p>"""
ROWS = ".webmcp-table tbody tr"


@pytest.fixture
def open_errors(build, tab):
    def open_errors(lookup=LOOKUP, files=None, **config):
        pages = {"index.md": "# Home", "help/setup.md": "# Setup", "help/errors.md": page(lookup)}
        built = build(pages | {"e.csv": ERRORS} | (files or {}), **config)
        assert built.messages() == []
        is_folder = config.get("use_directory_urls", True)
        tab.goto(built.url + ("help/errors/" if is_folder else "help/errors.html"))
        return built

    return open_errors


@pytest.mark.parametrize(
    ("directory_urls", "setup", "home"),
    [(True, "help/setup/", ""), (False, "help/setup.html", "index.html")],
)
def test_links_markdown_and_lists(open_errors, tab, agent, directory_urls, setup, home):
    built = open_errors(LOOKUP | {"limit": 5}, use_directory_urls=directory_urls)
    setup, home = built.url + setup, built.url + home
    rows = agent.call()["result"]
    assert rows[0] == {
        "code": "E1",
        "code_url": setup,
        "meaning": f"`a.yml` is **missing**; see [setup]({setup}#files)",
        "systems": ["Linux", "Windows"],
    }
    assert rows[4] == {"code": "E5", "meaning": "Plain", "systems": []}
    urls = [setup, None, "https://example.org/a?b", home, None]
    assert [row.get("code_url") for row in rows] == urls

    expect(tab.locator(".webmcp-table th")).to_have_text(["Code", "Meaning", "Seen on"])
    cells = tab.locator(f"{ROWS} td")
    expect(cells.nth(1).locator("code, strong")).to_have_text(["a.yml", "missing"])
    expect(cells.nth(2)).to_have_text("Linux, Windows")
    expect(cells.nth(4)).to_have_text("<img src=x onerror=alert(1)> run")
    expect(tab.locator(f"{ROWS} img")).to_have_count(0)
    assert tab.locator(f"{ROWS} a").evaluate_all("(all) => all.map((a) => a.href)") == [
        *(setup, f"{setup}#files", "https://example.org/a?b", "mailto:a@example.org"),
        home,
    ]
    assert built.files_holding("secret-team") == []
    assert "offset" not in built.tools["send_note"]["inputSchema"]["properties"]
    tab.get_by_role("link", name="E1").click()
    expect(tab.locator("h1")).to_contain_text("Setup")


@every_way
def test_an_agent_pages_through_all_matches(open_errors, tab, agent):
    open_errors()

    def codes(**values):
        answer = agent.call(values)
        return [row["code"] for row in answer["result"]], answer.get("next_offset")

    assert codes() == (["E1", "E2"], 2)
    assert codes(offset=2) == (["E3", "E4"], 4)
    expect(tab.locator("webmcp-form caption")).to_have_text("Matches: 5. Shown: 3–4.")
    expect(tab.locator("webmcp-form")).not_to_contain_text("offset")
    assert codes(offset=4) == (["E5"], None)
    assert codes(systems="Windows") == (["E1", "E3"], None)
    assert codes(offset=9) == ([], None)
    for wrong in (-1, 0.5):
        assert list(agent.call({"offset": wrong})["fields"]) == ["offset"]


@pytest.mark.parametrize("overridden", [False, True])
def test_a_person_gets_more_rows_by_keyboard_and_never_meets_offset(
    open_errors, tab, agent, overridden
):
    theme = THEMES["material"] | ({"custom_dir": "own"} if overridden else {})
    built = open_errors(files={"../own/webmcp/field.html": PARTIAL}, theme=theme)
    assert_manifest_matches(built, agent, 1)
    offset = built.tools["send_note"]["inputSchema"]["properties"]["offset"]
    assert (offset["type"], offset["minimum"]) == ("number", 0)
    assert "next_offset" in offset["description"]
    expect(tab.locator("[name=offset]")).to_be_hidden()

    tab.focus("[name=systems]")
    tab.keyboard.press("Tab")
    expect(tab.locator("webmcp-form [type=submit]")).to_be_focused()
    tab.keyboard.press("Enter")
    expect(tab.locator(ROWS)).to_have_count(2)
    for first_new, shown in ((2, 4), (4, 5)):
        tab.get_by_role("button", name="Show more").press("Enter")
        expect(tab.locator(ROWS)).to_have_count(shown)
        expect(tab.locator(ROWS).nth(first_new)).to_be_focused()
        summary = f"Matches: 5. Shown: {shown}."
        expect(tab.locator(".webmcp-result :is(caption, [aria-live])")).to_have_text([summary] * 2)
    expect(tab.get_by_role("button", name="Show more")).to_have_count(0)


def test_a_field_named_offset_keeps_its_name(show, agent):
    zones = form(lookup="z.csv", fields=[{"name": "offset"}], limit=1, autosubmit=True)
    show(page(zones), {"z.csv": "zone,offset\nA,+1\nB,+2\nC,+1\n"})
    assert agent.call({"offset": "+1"})["next_row_offset"] == 1
    assert agent.call({"offset": "+1", "row_offset": 1})["result"][0]["zone"] == "C"


def test_a_blank_option_has_a_label(show, tab, agent):
    other = form("send_other", fields=[{"name": "size", "options": ["s", "m"]}])
    lookup = LOOKUP | {"columns": ["code", {"name": "systems", "split": ","}]}
    built = show(page(lookup, other), {"e.csv": ERRORS})
    expect(tab.locator("option[value='']")).to_have_text(["Any", "Choose…"])
    assert_manifest_matches(built, agent, 2)


@pytest.mark.slow
@pytest.mark.parametrize("theme", THEMES)
def test_axe_finds_nothing_and_the_table_fits_360_pixels(open_errors, tab, theme):
    tab.set_viewport_size({"width": 360, "height": 740})
    open_errors(theme=THEMES[theme])
    tab.click("webmcp-form [type=submit]")
    tab.get_by_role("button", name="Show more").click()
    assert violations(tab) == []
    assert tab.evaluate(OVERFLOWING) == []
    lines = "(all) => all.map((link) => link.getClientRects().length)"
    assert set(tab.locator(f"{ROWS} a").evaluate_all(lines)) == {1}
