"""Rules 6 and 7: what is shown is true, and each is addressed in their own words."""

import pytest
from playwright.sync_api import expect

from tests.support.agent import until
from tests.support.calls import SLOW, TEXT, finish
from tests.support.rules import Person
from tests.support.sites import form, page
from tests.support.ways import WAYS_THAT_WITHDRAW, every_way


@every_way
def test_a_result_says_whose_it_is_and_goes_when_a_field_changes(person, tab, agent):
    person.open("command")
    person.type("text", "mine")
    person.press("Enter")
    expect(person.result.locator("code")).to_have_text("run mine")
    expect(person.result).to_be_in_viewport()
    expect(person.result).not_to_contain_text("Your words")
    expect(person.notice).to_have_text("")

    assert list(agent.call({"text": "far too long"})["fields"]) == ["text"]
    expect(tab.locator("[aria-invalid]")).to_have_count(0)
    expect(person.result.locator("code")).to_have_text("run mine")
    person.press("s")
    expect(person.result).to_be_empty()

    assert agent.call({"text": "theirs"})["result"] == "run theirs"
    expect(person.notice).to_have_text("An agent used this form.")
    expect(person.result).to_contain_text("The agent’s valuesYour wordstheirs")
    person.sees(text="mines")
    person.press("Backspace")
    expect(person.result).to_be_empty()
    expect(person.notice).to_have_text("")


@every_way
def test_a_receipt_stays_until_the_next_write_succeeds(person, agent, api, way):
    person.open("note")
    api.reply = lambda request: (200, {"ticket": "T-1"})
    agent.confirmed({"text": "x"})
    expect(person.result).to_contain_text("T-1")

    person.type("text", "mine")
    call = agent.fill({"text": "y"})
    person.cancel()
    assert call.answer()["error"] == "The person cancelled this request. Nothing was sent."
    expect(person.notice).to_have_text("Cancelled. Nothing was sent.")
    if way in WAYS_THAT_WITHDRAW:
        agent.fill({"text": "y"}).abort()
        expect(person.notice).to_have_text("The agent withdrew its request.")

    api.reply = lambda request: (400, {"error_text": "Too short."})
    assert "error_text" in agent.confirmed({"text": "y"})["error"]
    expect(person.notice).to_have_text("The server answered with HTTP 400. Too short.")
    expect(person.result).to_contain_text("T-1")

    api.reply = lambda request: (200, {"ticket": "T-2"})
    person.submit()
    expect(person.result).to_contain_text("T-2")
    expect(person.result).not_to_contain_text("T-1")


@every_way
@pytest.mark.parametrize("autosubmit", [False, True])
@pytest.mark.parametrize("send", ["Enter", "click"])
def test_a_second_search_takes_the_place_of_the_first(show, tab, agent, autosubmit, send):
    declared = form(fields=TEXT, handler="slow.js", effect="read", autosubmit=autosubmit)
    person = Person(tab, show(page(declared), {"slow.js": SLOW}))
    for text in ("first", "second"):
        person.field("text").fill(text)
        person.submit() if send == "click" else person.press(send)
        until(tab, lambda text=text: tab.evaluate("text => !!window.finish?.[text]", text))
    assert tab.evaluate("signals.map(({ aborted }) => aborted)") == [True, False]
    if autosubmit:
        call = agent.start({"text": "agent's"})
        finish(tab, "agent's")
        assert call.answer()["result"] == {"text": "agent's"}
    finish(tab, "second")
    finish(tab, "first")
    expect(person.result).to_have_text("Textsecond")
