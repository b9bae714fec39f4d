import pytest
from playwright.sync_api import expect

from tests.support.sites import form, page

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
    assert not [url for url in urls if "/data/" in url or "/backends/" in url]
    plain_tab.fill("[name=city]", "lodz")
    plain_tab.press("[name=city]", "Enter")
    expect(plain_tab.locator("webmcp-form th").first).to_have_text("Code")
    expect(plain_tab.locator("webmcp-form td")).to_have_text(["012", "<b>Łódź</b>", "eco", "5", ""])
    plain_tab.fill("[name=city]", "nowhere")
    plain_tab.press("[name=city]", "Enter")
    expect(plain_tab.locator(".webmcp-result")).to_contain_text("Nothing matches.")
    assert len([url for url in urls if "/data/" in url]) == 1
    assert [url.rsplit("/")[-1] for url in urls if "/backends/" in url] == ["lookup.js"]


@pytest.mark.parametrize("status", [404, 200])
def test_data_that_does_not_load_is_reported_and_tried_again(show, tab, agent, status):
    tab.route("**/data/*", lambda route: route.fulfill(status=status, body="<html>"), times=1)
    show(*SITE)
    assert "Could not load" in agent.call()["error"]
    expect(tab.get_by_role("status")).to_contain_text("Could not load")
    assert agent.call()["total"] == 3
