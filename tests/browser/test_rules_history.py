"""Rules 2 and 3 after Back: the draft returns, and an agent's values do not."""

from contextlib import suppress

import pytest
from playwright.sync_api import Error

from mkdocs_webmcp._internal.chromium import WEBMCP_FLAG
from tests.support.agent import Agent, settle, until
from tests.support.rules import Person
from tests.support.ways import every_way, prepare

STATE = """() => Object.fromEntries(
  [...new FormData(document.querySelector("webmcp-form form"))].filter(([name, value]) =>
    value && name !== "file"))"""
DRAFT = {"text": "mine", "textarea": "mine", "radio": "a", "select": "a"}
GIVEN = {"text": "x", "tel": "1", "radio": "b", "select": "b", "checkbox": True}


@pytest.fixture
def tab(launch, way, keeps_page):
    """Playwright turns the back/forward cache off, unless it is told not to."""
    browser = launch(
        *[WEBMCP_FLAG] * (way != "polyfill"),
        ignore_default_args=["--disable-back-forward-cache"] * keeps_page or False,
    )
    tab = browser.new_page()
    prepare(tab, way)
    yield tab
    browser.close()


@pytest.mark.slow
@every_way
@pytest.mark.parametrize("keeps_page", [False, True])
def test_back_brings_the_draft_alone(rules_site, tab, way, api, keeps_page):
    person, agent = Person(tab, rules_site), Agent(tab, way)
    # Playwright loses track of a page that comes out of the cache, and DevTools does not.
    devtools = tab.context.new_cdp_session(tab)

    def evaluate(expression):
        reply = devtools.send("Runtime.evaluate", {"expression": expression, "returnByValue": True})
        return reply["result"].get("value")

    def is_back():
        # A question that meets the navigation gets no answer.
        with suppress(Error):
            return evaluate("document.readyState + !!document.forms[0]?.tel") == "completetrue"

    def fail():
        api.reply = lambda request: (400, {})
        agent.confirmed(GIVEN)

    for before_leaving in (lambda: None, lambda: agent.fill(GIVEN), fail):
        person.open("kinds-native")
        tab.click("[name=radio][value=a]")
        for name in ("select", "text", "textarea"):
            person.field(name).press_sequentially(DRAFT[name])
        before_leaving()
        settle(tab)
        tab.evaluate("window.isSamePage = true")
        tab.goto(rules_site.url)
        history = devtools.send("Page.getNavigationHistory")
        previous = history["entries"][history["currentIndex"] - 1]
        devtools.send("Page.navigateToHistoryEntry", {"entryId": previous["id"]})
        until(tab, is_back)
        assert bool(evaluate("window.isSamePage")) == keeps_page
        assert evaluate(f"({STATE})()") == DRAFT
        if not keeps_page:
            agent.fill(GIVEN)
            person.cancel()
            assert tab.evaluate(STATE) == DRAFT
        tab.goto(rules_site.url)
