import pytest
from playwright.sync_api import expect

from tests.support.agent import until
from tests.support.sites import build_project, form, page

CSV = """\
Code,City,Class,Price,Direct
010,Zürich,eco,3.10,yes
011,São Paulo,eco-plus,31,no
012,<b>Łódź</b>,eco,5,
"""
FIELDS = [
    {"name": "q", "type": "search"},
    {"name": "city"},
    {"name": "class", "type": "select"},
    {"name": "price", "type": "number", "step": "0.1", "max": 99},
    {"name": "direct", "type": "checkbox"},
]
SITE = page(form(fields=FIELDS, lookup="d/t.csv", limit=2, autosubmit=True)), {"d/t.csv": CSV}


def test_each_filled_field_filters(show, agent):
    built = show(*SITE)
    for values, codes, total in [
        ({}, ["010", "011"], 3),
        ({"city": "ZURI"}, ["010"], 1),
        ({"city": "lodz"}, ["012"], 1),
        ({"class": "eco"}, ["010", "012"], 2),
        ({"price": 3.1}, ["010"], 1),
        ({"direct": True}, ["010"], 1),
        ({"q": "paulo 011"}, ["011"], 1),
        ({"q": "paulo", "class": "eco"}, [], 0),
    ]:
        answer = agent.call(values)
        assert ([row["code"] for row in answer["result"]], answer["total"]) == (codes, total), (
            values
        )
    row = {"code": "010", "city": "Zürich", "class": "eco", "price": "3.10", "direct": "yes"}
    assert agent.call({"city": "zür"}) == {"status": "success", "result": [row], "total": 1}
    schema = built.tools["send_note"]["inputSchema"]
    assert schema["properties"]["class"]["enum"] == ["", "eco", "eco-plus"]


def test_a_person_gets_a_table_and_the_data_loads_once_on_first_use(show, plain_tab):
    urls = []
    plain_tab.on("request", lambda request: urls.append(request.url))
    show(*SITE, tab=plain_tab)
    assert not [url for url in urls if "/data/" in url]
    plain_tab.fill("[name=city]", "lodz")
    plain_tab.press("[name=city]", "Enter")
    expect(plain_tab.locator(".webmcp-table th").first).to_have_text("Code")
    expect(plain_tab.locator(".webmcp-table td")).to_have_text(
        ["012", "<b>Łódź</b>", "eco", "5", ""]
    )
    plain_tab.fill("[name=city]", "nowhere")
    plain_tab.press("[name=city]", "Enter")
    expect(plain_tab.locator(".webmcp-result")).to_contain_text("Nothing matches City: nowhere.")
    assert len([url for url in urls if "/data/" in url]) == 1
    assert [url.rsplit("/")[-1] for url in urls if "/backends/" in url] == ["lookup.js"]


FAULTS = {
    "busy": lambda route: route.fulfill(status=503),
    "a page in its place": lambda route: route.fulfill(body="<html>"),
    "other JSON in its place": lambda route: route.fulfill(body="{}"),
    "cut short": lambda route: route.fulfill(body=route.fetch().body()[:-9]),
    "dropped": lambda route: route.abort(),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_data_that_does_not_load_is_reported_and_tried_again(show, tab, agent, fault):
    tab.route("**/data/*", FAULTS[fault], times=1)
    show(*SITE)
    assert "Could not load" in agent.call()["error"]
    expect(tab.locator("webmcp-form")).to_have_attribute("data-state", "error")
    expect(tab.locator(".webmcp-result")).to_be_empty()
    assert agent.call()["total"] == 3


def test_data_that_stalls_times_out_and_is_tried_again(show, tab, agent):
    stalled = []
    tab.clock.install()
    tab.route("**/data/*", lambda route: stalled.append(route), times=1)
    show(*SITE)
    call = agent.start()
    until(tab, lambda: stalled)
    tab.clock.fast_forward(20_000)
    assert "no answer within 20 seconds" in call.answer()["error"]
    assert agent.call()["total"] == 3


def test_after_a_redeploy_the_old_page_asks_for_a_reload(show, tab, agent):
    built = show(*SITE)
    (built.project / "docs/d/t.csv").write_text(f"{CSV}013,Oslo,eco,1,no", encoding="utf-8")
    build_project(built.project / "mkdocs.yml", built.site)
    assert "reload the page" in agent.call()["error"]
    tab.reload()
    assert agent.call()["total"] == 4


@pytest.mark.parametrize("required", [False, True])
def test_typing_in_a_live_table_does_not_restart_its_download(show, tab, required):
    held = []
    tab.route("**/data/*", lambda route: held.append(route))
    fields = [{"name": "city", "required": required}]
    show(page(form(fields=fields, lookup="d/t.csv", live=True)), SITE[1])
    until(tab, lambda: held)
    tab.locator("[name=city]").press_sequentially("lodz")
    held[0].continue_()
    expect(tab.locator(".webmcp-table td:first-child")).to_have_text(["012"])
    assert len(held) == 1


def test_a_live_table_starts_from_the_top_after_an_agents_offset(show, tab, agent):
    show(page(form(fields=FIELDS, lookup="d/t.csv", limit=1, live=True, share=True)), SITE[1])
    codes = tab.locator(".webmcp-table td:first-child")
    assert agent.call({"offset": 2})["result"][0]["code"] == "012"
    expect(codes).to_have_text(["012"])
    tab.locator("[name=q]").press_sequentially("eco")
    expect(codes).to_have_text(["010"])
    tab.get_by_role("button", name="Show more").click()
    expect(codes).to_have_text(["010", "012"])


def test_choices_and_times_match_however_the_file_spells_them(show, agent):
    rows = "n,os,at,day\n1,Linux,9:30,31/01/2030\n2,LINUX,09:30:00,1/2/2030\n3,Zu\u0308rich,9:30 PM"
    fields = [
        {"name": "os", "options": ["linux", "Zürich"]},
        {"name": "at", "type": "time"},
        {"name": "day", "type": "date"},
    ]
    built = show(page(form(lookup="t.csv", fields=fields, autosubmit=True)), {"t.csv": rows})
    assert built.messages() == []
    for values, numbers in [
        ({"os": "linux"}, "12"),
        ({"os": "Zürich"}, "3"),
        ({"at": "09:30"}, "12"),
        ({"at": "21:30"}, "3"),
        ({"day": "2030-02-01"}, "2"),
    ]:
        assert [row["n"] for row in agent.call(values)["result"]] == list(numbers), values


def test_fields_take_what_their_columns_hold_and_a_miss_is_explained(show, tab, agent):
    rows = "n;price;at;unit;city\n1;12,50;9:30:15;Mbps;Zürich\n2;1.000;9:30;MBps;Oslo"
    fields = [
        {"name": "price", "type": "number"},
        {"name": "at", "type": "time"},
        {"name": "unit", "type": "select"},
        {"name": "city", "label": "Town"},
    ]
    show(page(form(lookup="t.csv", fields=fields, live=True)), {"t.csv": rows})
    for values, numbers in [
        ({"price": 12.5}, "1"),
        ({"price": 1000}, "2"),
        ({"price": 1}, ""),
        ({"at": "09:30:15"}, "1"),
        ({"unit": "MBps"}, "2"),
    ]:
        assert [row["n"] for row in agent.call(values)["result"]] == list(numbers), values
    assert agent.call({"unit": "Mbps", "city": "Zurch"}) == {
        "status": "success",
        "result": [],
        "total": 0,
        "note": "Nothing matches city: Zurch. Near values: Zürich.",
    }
    tab.reload()
    tab.get_by_label("Town").press_sequentially("Osla")
    expect(tab.locator(".webmcp-result")).to_contain_text("Town: Osla. Near values: Oslo.")


@pytest.mark.parametrize("source", [{"lookup": "t.csv"}, {"table": True}])
def test_a_miss_says_to_untick_a_box_and_lists_a_columns_few_values(show, tab, source):
    rows = [
        ["City", "Nonstop"],
        ["Oslo", "yes"],
        *([it, "no"] for it in ["Bern", "Graz", "Kiel", "Pisa", "Riga"]),
    ]
    table = "\n".join(f"|{a}|{b}|" for a, b in [rows[0], ["-", "-"], *rows[1:]])
    fields = [{"name": "city"}, {"name": "nonstop", "type": "checkbox"}]
    declared = form(fields=fields, live=True, **source)
    show(page(declared, body=table), {"t.csv": "\n".join(map(",".join, rows))})
    tab.fill("[name=city]", "xyz")
    result = tab.locator(".webmcp-result")
    expect(result).to_contain_text("Available: Oslo, Bern, Graz, Kiel, Pisa, Riga.")
    tab.fill("[name=city]", "Bern")
    tab.check("[name=nonstop]")
    expect(result).to_contain_text("Nothing matches. Untick “Nonstop”.")
