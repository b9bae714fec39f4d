"""What a reader can do on a page whose tables are filtered."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import violations
from tests.browser.test_section import LOOKS, screenshot
from tests.support.agent import until
from tests.support.page_tables import QUERY, grid, rows_for, sees, table
from tests.support.sections import EXTENSIONS, material
from tests.support.sites import THEMES, build_project, form, page
from tests.support.ways import every_way

BODY = (
    "# Page\n\n## Airports\n\nSee [Osaka](#kix), [Asia](#asia), [Oslo](#osl) and [Zürich](#zü).\n\n"
    f"### Europe\n\nIn Europe.\n\n{grid('Code|City', 'OSL { #osl }|Oslo', 'ZRH { #zü }|Zürich')}"
    f"### Asia\n\nIn Asia.\n\n#### Japan\n\n{grid('Code|City', 'HND|Tokyo', 'KIX { #kix }|Osaka')}"
    f"{grid('Code|Old name', 'NRT|Tokyo')}#### Visas\n\nAsk.[^1]\n\n[^1]: A note.\n"
)
ALL = ("OSL", "ZRH", "HND", "KIX", "NRT")
INDEX = page(table("Airports"), body=BODY)
every_theme = pytest.mark.parametrize("theme", ["material", "mkdocs", "readthedocs"])


def search(tab, text):
    tab.click("[name=query]")
    tab.keyboard.press("Control+a")
    tab.keyboard.type(text) if text else tab.keyboard.press("Backspace")


def settings(theme):
    return {"theme": THEMES[theme], "markdown_extensions": EXTENSIONS}


@every_theme
def test_empty_tables_and_subsections_go_and_nothing_else(show, tab, theme):
    rating = form("rate_page", title="Rate it")
    show(page(table("Airports"), rating, body=BODY), **settings(theme))
    texts = ["In Europe.", "In Asia.", "Old name", "Ask.1", "Rate it", "A note."]
    for query, rows, headings, gone in [
        ("osaka", ["KIX"], ["asia", "japan", "visas"], {"In Europe.", "Old name"}),
        ("oslo", ["OSL"], ["europe"], {"In Asia.", "Old name", "Ask.1"}),
        ("zurch", [], [], set(texts[:4])),
        ("", ALL, ["europe", "asia", "japan", "visas"], set()),
    ]:
        search(tab, query)
        sees(tab, *rows)
        expect(tab.locator("[data-table] .webmcp-result")).to_contain_text(f"{len(rows)} of 5")
        shown = tab.locator(":is(h2,h3,h4)[id]:visible").evaluate_all("all => all.map(h => h.id)")
        assert shown == ["airports", *headings]
        assert {text for text in texts if text not in tab.inner_text("body")} == gone


@pytest.mark.parametrize(
    ("place", "marker", "rows"),
    [("In Europe.", "!!! note\n\n    {}", ["KIX"]), ("|Oslo ", "|Oslo {} ", ["OSL", "KIX"])],
    ids=["a subsection", "a cell"],
)
def test_the_form_never_hides_itself(show, tab, place, marker, rows):
    body = BODY.replace(place, marker.format("<!-- form: find_row -->"))
    show(page(table("Airports"), body=body), **material())
    search(tab, "osaka")
    sees(tab, *rows)
    expect(tab.locator("[name=query]")).to_be_focused()


@every_way
def test_a_call_changes_nothing_that_the_reader_sees(show, tab, agent):
    show(INDEX, **material())
    search(tab, "os")
    sees(tab, "OSL", "KIX")
    before = tab.evaluate(LOOKS)
    assert [row["code"] for row in rows_for(agent, query="tokyo")] == ["HND", "NRT"]
    assert tab.evaluate(LOOKS) == before
    tab.keyboard.type("l")
    sees(tab, "OSL")


def test_a_call_does_not_drop_a_search_that_waits_for_the_data(show, tab, agent):
    held = []
    tab.route("**/data/*.json", lambda route: held.append(route))
    show(INDEX, **material())
    search(tab, "oslo")
    call = agent.start({"query": "osaka"}, "find_row")
    until(tab, lambda: len(held) == 2)
    for route in held:
        route.continue_()
    assert call.answer()["total"] == 1
    sees(tab, "OSL")


def test_a_jump_counts_though_the_search_before_it_waits_for_the_data(show, tab):
    held = []
    tab.route("**/data/*.json", lambda route: held.append(route))
    show(INDEX, **material())
    search(tab, "oslo")
    tab.click("p >> text=Osaka")
    until(tab, lambda: held)[0].continue_()
    expect(tab.locator(".webmcp-result")).to_have_text("Rows: 5 of 5.")
    expect(tab.locator("[name=query]")).to_have_value("")
    expect(tab.locator("#kix")).to_be_in_viewport()


def test_if_the_data_does_not_come_all_rows_show_and_the_next_key_tries_again(show, tab):
    tab.route("**/data/*.json", lambda route: route.abort())
    show(INDEX, **material())
    expect(tab.locator(".webmcp-result")).to_contain_text("has not loaded")
    sees(tab, *ALL)
    tab.unroute("**/data/*.json")
    search(tab, "oslo")
    sees(tab, "OSL")


def test_an_open_page_never_gets_the_rows_of_a_later_build(build):
    built = build({"index.md": INDEX}, **material())
    before = set(built.site.glob("assets/webmcp/data/*"))
    (built.project / "docs/index.md").write_text(INDEX.replace("| OSL", "| AMS | x |\n| OSL"))
    build_project(built.project / "mkdocs.yml", built.site)
    assert len(before) == 1
    assert before.isdisjoint(built.site.glob("assets/webmcp/data/*"))


@pytest.mark.parametrize("features", [[], ["navigation.instant"]], ids=["plain", "instant"])
def test_a_jump_to_what_is_hidden_clears_the_filter(show, tab, features):
    filler = grid("Code|City", *(f"X{number}|Far" for number in range(400)))
    index = page(table("Airports"), body=BODY.replace("### Asia", f"{filler}### Asia"))
    show(index, **material(*features))
    jumps = [
        (lambda: tab.click("p >> text=Osaka"), "#kix"),
        (lambda: tab.click("p >> text=Osaka"), "#kix"),
        (lambda: tab.click(".md-sidebar--secondary >> text=Asia"), "#asia"),
        (lambda: tab.evaluate("location.hash = 'kix'"), "#kix"),
        (lambda: tab.click("p >> text=Zürich"), "#zü"),
    ]
    for jump, target in jumps:
        search(tab, "oslo")
        sees(tab, "OSL")
        jump()
        expect(tab.locator(target)).to_be_in_viewport()
        expect(tab.locator("[name=query]")).to_have_value("")
        expect(tab.locator("tbody tr:visible")).to_have_count(405)
        expect(tab.locator(target)).to_be_in_viewport()
    search(tab, "oslo")
    tab.click("p >> text=Oslo")
    tab.wait_for_url("**/#osl")
    sees(tab, "OSL")


@pytest.mark.parametrize(
    ("field", "rows"),
    [
        (QUERY | {"default": "oslo"}, ALL),
        ({"name": "section", "type": "radio", "default": "Europe"}, ["OSL", "ZRH", "KIX"]),
    ],
    ids=["it is cleared", "it cannot be taken back"],
)
def test_a_default_never_hides_the_row_that_a_link_leads_to(build, tab, field, rows):
    built = build({"index.md": page(table("Airports", field), body=BODY)}, **material())
    tab.goto(f"{built.url}#kix")
    expect(tab.locator(".webmcp-result")).to_contain_text("of 5")
    sees(tab, *rows)
    expect(tab.locator("#kix")).to_be_in_viewport()


def test_back_brings_the_filter_back(show, tab):
    built = show(INDEX, {"other.md": "# Other"}, **material())
    tab.click("p >> text=Osaka")
    search(tab, "oslo")
    sees(tab, "OSL")
    tab.goto(f"{built.url}other/")
    tab.go_back()
    sees(tab, "OSL")


def test_instant_navigation_brings_a_working_filter(show, tab):
    show("# Home\n\n[Go](rows.md)", {"rows.md": INDEX}, **material("navigation.instant"))
    tab.click("p >> text=Go")
    search(tab, "tokyo")
    sees(tab, "HND", "NRT")


SORT = """const sort = (table) => table.tBodies[0].append(...[...table.tBodies[0].rows].reverse());
for (const table of document.querySelectorAll("table")) {
  sort(table);
  table.tHead.onclick = () => sort(table);
}"""


def test_a_script_may_sort_the_rows_before_and_after(show, tab):
    index = page(table(), body=grid("Code|OK", "a1|", "a2|", "b1|", "b2|"))
    show(index, {"sort.js": SORT}, extra_javascript=["sort.js"], **material())
    search(tab, "a")
    sees(tab, "a2", "a1")
    tab.click("th >> text=Code")
    sees(tab, "a1", "a2")
    search(tab, "2")
    sees(tab, "a2", "b2")


def test_thousands_of_rows_all_come_back_and_a_key_may_come_meanwhile(show, tab):
    show(page(table(), body=grid("Code", *(f"E{number}." for number in range(2500)))))
    rows = tab.locator("tbody tr:visible")
    search(tab, "e2499")
    expect(rows).to_have_count(1)
    search(tab, "")
    tab.keyboard.type("9")
    expect(rows).to_have_count(sum("9" in str(number) for number in range(2500)))
    search(tab, "")
    expect(rows).to_have_count(2500)


def test_two_forms_may_filter_one_table(show, tab):
    show(page(table("Airports"), table("Japan", tool="find_more"), body=BODY), **material())
    tab.fill("#webmcp-find_more [name=query]", "osaka")
    sees(tab, "OSL", "ZRH", "KIX")
    for text, rows in [("o", ["OSL", "ZRH", "KIX"]), ("japan", ["KIX"])]:
        tab.fill("#webmcp-find_row [name=query]", text)
        sees(tab, *rows)
    tab.fill("#webmcp-find_more [name=query]", "")
    sees(tab, "HND", "KIX", "NRT")


@every_theme
def test_a_screen_reader_paper_and_a_phone_get_the_rows_that_are_left(show, tab, theme):
    tab.set_viewport_size({"width": 360, "height": 740})
    show(INDEX, **settings(theme))
    search(tab, "osaka")
    sees(tab, "KIX")
    tree = tab.context.new_cdp_session(tab).send("Accessibility.getFullAXTree")["nodes"]
    roles = [node["role"]["value"] for node in tree if not node["ignored"]]
    assert (roles.count("table"), roles.count("row")) == (1, 2)
    expect(tab.locator(".webmcp-spoken").last).to_have_text("Rows: 1 of 5.")
    assert violations(tab) == []
    assert tab.evaluate("document.documentElement.scrollWidth") == 360
    tab.emulate_media(media="print")
    sees(tab, "KIX")
    expect(tab.locator("[name=query]")).to_be_visible()
    expect(tab.locator(".webmcp-result")).to_be_visible()


@every_theme
def test_without_scripts_and_in_the_search_the_page_is_what_it_was(build, browser, theme):
    ours, plain = (
        build({"index.md": INDEX}, {"enabled": it}, plugins=["search"], **settings(theme))
        for it in (True, False)
    )
    assert ours.text().count("Tokyo") == plain.text().count("Tokyo") == 2
    indexes = [json.loads(it.text("search/search_index.json")) for it in (ours, plain)]
    assert indexes[0] == indexes[1]
    pictures = [screenshot(browser, it.url, java_script_enabled=False) for it in (ours, plain)]
    assert pictures[0] == pictures[1]
