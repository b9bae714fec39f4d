"""The smallest whole site, from front matter to an agent's answer."""

import pytest
from playwright.sync_api import expect

from tests.support.browsers import new_tab
from tests.support.calls import REQUEST
from tests.support.sites import REPOSITORY, build_project

TOOL = "create_support_request"


@pytest.fixture(scope="module")
def url(www, origin):
    config = REPOSITORY / "tests/sites/examples/mkdocs.yml"
    assert not build_project(config, www / "examples", strict=True).failed
    return f"{origin}/examples/"


def outline(tab, selector):
    return tab.eval_on_selector(selector, "node => getComputedStyle(node).outlineStyle")


def test_a_person_edits_and_confirms_what_the_agent_filled_in(url, tab, agent):
    tab.goto(f"{url}support/")
    assert outline(tab, "form[toolname]") == "none"
    call = agent.start(REQUEST, TOOL)
    assert call.pending
    assert outline(tab, ":tool-form-active") == "dashed"
    assert outline(tab, ":tool-submit-active") == "solid"
    expect(tab.get_by_role("status")).to_contain_text("Check it, then confirm with “送出”")

    tab.fill("[name=message]", "It broke twice.")
    tab.click("text=送出 >> nth=0")
    assert call.answer() == {
        "status": "success",
        "ticketId": "DEMO-001",
        "simulated": True,
        "request": {**REQUEST, "message": "It broke twice."},
    }
    for shown in ("DEMO-001", "It broke twice.", "技術"):
        expect(tab.locator(".webmcp-result")).to_contain_text(shown)
    assert outline(tab, "form[toolname]") == "none"


def test_cancelling_makes_no_ticket(url, tab, agent):
    tab.goto(f"{url}support/")
    call = agent.start(REQUEST, TOOL)
    tab.get_by_role("button", name="Cancel").click()
    assert call.answer() == {
        "status": "error",
        "error": "The person cancelled this request. Nothing was sent.",
    }
    assert tab.input_value("[name=email]") == ""
    assert agent.confirmed(REQUEST, TOOL)["ticketId"] == "DEMO-001"


def test_the_flight_form_is_a_plain_get_for_a_person(url, origin, tab):
    tab.goto(f"{url}flights/")
    tab.fill("[name=destination]", "LON")
    tab.fill("[name=departure]", "2030-01-31")
    tab.click("text=Flüge suchen")
    tab.wait_for_url(f"{origin}/search?destination=LON&departure=2030-01-31")


def test_without_javascript_the_action_beside_a_handler_is_used(url, browser, api):
    with new_tab(browser, java_script_enabled=False) as tab:
        tab.goto(f"{url}support/")
        tab.fill("[name=email]", REQUEST["email"])
        tab.select_option("[name=category]", "technical")
        tab.fill("[name=message]", REQUEST["message"])
        with tab.expect_navigation():
            tab.click("form[toolname] [type=submit]")
    assert [request.fields for request in api.requests] == [REQUEST]


def test_a_browser_without_webmcp_gets_a_working_styled_form(url, plain_tab):
    plain_tab.goto(f"{url}support/")
    plain_tab.fill("[name=email]", REQUEST["email"])
    plain_tab.select_option("[name=category]", "technical")
    plain_tab.fill("[name=message]", REQUEST["message"])
    plain_tab.click("form[toolname] [type=submit]")
    expect(plain_tab.locator(".webmcp-result")).to_contain_text("DEMO-001")
    assert plain_tab.eval_on_selector("webmcp-form", "n => getComputedStyle(n).display") == "block"
