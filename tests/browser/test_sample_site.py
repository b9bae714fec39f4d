"""The sample site is clean, and the flows that `verify` never submits work."""

import logging

import pytest
from playwright.sync_api import expect

from tests.support.calls import REQUEST
from tests.support.sites import REPOSITORY, build_project


@pytest.fixture(scope="module")
def url(www, origin):
    built = build_project(REPOSITORY / "mkdocs.yml", www / "sample", strict=True)
    assert (built.failed, built.messages(logging.INFO)) == (False, [])
    return f"{origin}/sample/"


def test_a_ticket_is_opened_and_withdrawn(url, tab, agent):
    tab.goto(f"{url}support/")
    expect(tab.locator("details.example")).to_contain_text("name: create_support_request")
    assert agent.confirmed(REQUEST, "create_support_request")["ticketId"] == "DEMO-001"
    withdraw = {"ticket": "DEMO-001"}, "cancel_support_request"
    assert agent.confirmed(*withdraw)["status"] == "success"
    assert agent.confirmed(*withdraw)["fields"] == {"ticket": "No open ticket has this number."}


def test_feedback_knows_its_page(url, tab, agent):
    tab.goto(f"{url}install/")
    assert agent.confirmed({"helpful": "Yes"}, "rate_page")["simulated"]


def test_a_bug_report_opens_prefilled(url, tab, agent):
    tab.goto(f"{url}report-a-bug/")
    answer = agent.confirmed({"title": "<b>", "steps": "Run it."}, "start_bug_report")
    assert answer["result"].endswith("/issues/new?template=bug.yml&title=%3Cb%3E&steps=Run%20it.")
    assert answer["note"].endswith("Left to fill in there: Operating system")
