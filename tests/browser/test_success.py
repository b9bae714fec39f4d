"""`{answer.KEY}` in `success`."""

import pytest
from playwright.sync_api import expect

from tests.support.agent import SUBMIT
from tests.support.sites import form, page

TICKET = {"action": "/api", "encoding": "json", "success": "Your ticket is {answer.result.id}."}


def test_the_sentence_replaces_the_raw_answer_for_the_person_only(show, tab, agent, api):
    api.reply = lambda request: (200, {"id": "<b>7", "queue": 3})
    show(page(form(**TICKET)))
    assert agent.confirmed() == {"status": "success", "result": {"id": "<b>7", "queue": 3}}
    expect(tab.get_by_role("status")).to_have_text("Your ticket is <b>7.")
    expect(tab.locator(".webmcp-result")).to_have_text("")


@pytest.mark.parametrize("reply", [{"queue": 3}, {"id": None, "queue": 3}])
def test_a_missing_key_gives_no_receipt(show, tab, api, reply):
    api.reply = lambda request: (200, reply)
    show(page(form(**TICKET)))
    with tab.expect_console_message(lambda message: "{answer.result.id}" in message.text):
        tab.click(SUBMIT)
    expect(tab.get_by_role("status")).to_contain_text("without the expected details")
    expect(tab.locator(".webmcp-result")).to_have_text("Queue3")
    expect(tab.locator("webmcp-form")).not_to_contain_text("Your ticket")


def test_the_person_reads_it_after_an_agents_own_call(show, tab, agent):
    keys = {"autosubmit": True, "effect": "read", "success": "It is {answer.result.text}."}
    show(page(form(fields=[{"name": "text"}], **keys)))
    agent.call({"text": "late"})
    expect(tab.get_by_role("status")).to_have_text("An agent used this form. It is late.")


def test_a_link_stays(show, tab, agent):
    show(page(form(link="/api", success="Ready: {answer.status}")))
    agent.confirmed()
    expect(tab.get_by_role("status")).to_have_text("Ready: success")
    expect(tab.locator(".webmcp-result a")).to_be_visible()
