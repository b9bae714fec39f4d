"""Rule 1: only a deliberate act confirms."""

from playwright.sync_api import expect

from tests.support.agent import SUBMIT
from tests.support.ways import every_way


@every_way
def test_someone_typing_elsewhere_types_on(person, tab, agent, api):
    person.open("note")
    for place in ("#line", "#area", "#rich"):
        box = tab.locator(place)
        box.click()
        person.press("a", "c", "ArrowLeft")
        scrolled = tab.evaluate("scrollY")
        call = agent.fill({"text": place})
        person.press("Space", "b", "Enter")
        expect(box).to_be_focused()
        typed = box.evaluate("box => box.value ?? box.textContent")
        assert typed.replace("\n", "") == "a bc"
        assert tab.evaluate("scrollY") == scrolled
        assert call.pending
    assert not api.requests


@every_way
def test_the_focus_goes_to_the_notice_and_one_tab_reaches_the_button(person, tab, agent, api):
    person.open("note")
    agent.fill({"text": "nobody is typing"})
    expect(person.notice).to_be_focused()
    expect(person.notice).to_be_in_viewport()
    person.cancel()

    person.type("other", "mine")
    agent.fill({"text": "first"})
    expect(person.notice).to_be_focused()
    person.press("Space", "Enter", "Tab")
    expect(tab.locator(SUBMIT)).to_be_focused()

    # They were about to confirm other values than these.
    call = agent.fill({"text": "second"})
    person.press("Space", "Enter")
    assert call.pending
    assert not api.requests
    person.press("Tab", "Enter")
    assert call.answer()["status"] == "success"
    assert [request.fields["text"] for request in api.requests] == ["second"]


@every_way
def test_a_call_that_is_refused_leaves_no_focus_on_the_button(person, tab, agent, api):
    person.open("kinds-post")
    person.type("text", "mine")
    assert agent.call({"email": "nobody"})["status"] == "error"
    person.press("Space", "Enter")
    expect(person.notice).to_be_focused()

    person.open("auto")
    tab.focus(SUBMIT)
    assert not api.requests
    agent.call({"text": "x"})
    person.press("Space", "Enter")
    assert len(api.requests) == 1
