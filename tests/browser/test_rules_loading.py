"""The rules hold while the controller's module is on its way, and when it does not come."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support.agent import Agent, settle, until
from tests.support.calls import TEXT
from tests.support.rules import Person, hold_controller
from tests.support.sites import form, page
from tests.support.ways import WAYS_THAT_WITHDRAW, every_way, polyfill_script


def start(agent, values):
    """A call that has reached the page, which cannot show it yet."""
    call = agent.start(values)
    assert not call.outcome_so_far()
    return call


@every_way
def test_keys_neither_confirm_nor_get_lost(person, tab, agent, api):
    release = hold_controller(tab)
    person.open("note")
    person.type("text", "mine")
    tab.click("#line")
    call = start(agent, {"text": "agent's"})
    person.press("Space", "Enter")
    person.type("other", "meanwhile")
    release()
    assert call.pending
    person.sees(text="agent's", other="meanwhile")
    person.cancel()
    person.sees(text="mine", other="meanwhile")
    assert not api.requests


@every_way
def test_a_submit_sends_what_the_person_saw(person, tab, agent, api):
    release = hold_controller(tab)
    person.open("note")
    person.type("text", "mine")
    call = start(agent, {"text": "agent's"})
    seen = person.field("text").input_value()
    person.submit()
    release()
    call.outcome()
    assert until(tab, lambda: api.requests)[0].fields["text"] == seen


@pytest.mark.parametrize("way", WAYS_THAT_WITHDRAW)
def test_a_submit_never_sends_what_the_person_did_not_see(person, tab, agent, api):
    release = hold_controller(tab)
    person.open("note")
    person.type("text", "mine")
    start(agent, {"text": "agent's"}).abort()
    settle(tab)
    seen = person.field("text").input_value()
    person.submit()
    release()
    expect(person.notice).to_have_text(
        "Done." if seen == "mine" else "The agent withdrew its request."
    )
    assert [request.fields["text"] for request in api.requests] == ["mine"] * (seen == "mine")


@every_way
@pytest.mark.parametrize("submits", ["never", "before", "after"])
def test_an_autosubmit_call_and_the_draft_stay_apart(person, tab, agent, api, submits):
    api.reply = lambda request: (200, request.fields)
    release = hold_controller(tab)
    person.open("auto")
    person.type("other", "private")
    person.type("text", "mi")
    if submits == "before":
        person.press("Enter")
    call = start(agent, {"text": "agent's"})
    person.press(*"ne")
    person.sees(text="mine")
    if submits == "after":
        person.press("Enter")
    release()
    assert call.answer()["result"] == {"text": "agent's", "other": "", "third": ""}
    if submits != "after":
        person.sees(text="mine")


@every_way
@pytest.mark.parametrize("name", ["note", "auto"])
def test_a_failure_to_load_is_told_and_the_next_call_tries_again(person, tab, agent, api, name):
    release = hold_controller(tab)
    person.open(name)
    person.type("text", "mine")
    call = start(agent, {"text": "first", "other": "first"})
    release(fails=True)
    assert "Nothing was sent" in call.answer()["error"]
    expect(person.notice).to_contain_text("reload the page")
    (agent.call if name == "auto" else agent.confirmed)({"text": "second"})
    assert [request.fields for request in api.requests] == [
        {"text": "second", "other": "", "third": ""}
    ]
    person.sees(text="mine", other="")


@every_way
def test_a_page_left_open_across_a_redeploy_is_told_to_reload(show, tab, agent):
    built = show(page(form(fields=TEXT, autosubmit=True)))
    until(tab, agent.tools)
    # A build with another runtime publishes it in another folder.
    shutil.rmtree(built.site / "assets/webmcp")
    person = Person(tab, built)
    person.type("text", "mine")
    person.submit()
    expect(person.notice).to_contain_text("reload the page")
    assert "reload the page" in agent.call({"text": "agent's"})["error"]
    person.sees(text="mine")


@pytest.mark.parametrize("when", ["DOMContentLoaded", "load", "later"])
def test_a_polyfill_may_load_after_the_runtime(rules_site, plain_tab, when):
    """With `every_way` it loads first."""
    script = polyfill_script().read_text(encoding="utf-8")
    plain_tab.add_init_script(f"addEventListener('{when}', () => {{ {script} }})")
    person, agent = Person(plain_tab, rules_site), Agent(plain_tab, "polyfill")
    person.open("note")
    person.type("text", "mine")
    plain_tab.evaluate("dispatchEvent(new Event('later'))")
    person.press("End")
    call = agent.fill({"text": "agent's"})
    expect(person.notice).to_be_focused()
    person.submit()
    assert call.answer()["status"] == "success"
    person.sees(text="mine")
