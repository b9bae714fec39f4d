"""Rule 1 for the mouse: a click that the person has begun sends what they meant, or nothing."""

import pytest
from playwright.sync_api import expect

from tests.support.agent import SUBMIT, settle, until
from tests.support.sites import form, page
from tests.support.ways import WAYS_THAT_WITHDRAW, every_way

FILES = {"h.js": "export default (values) => { (window.sent ??= []).push(values); };"}
TEXT = {"name": "text", "help": "Some help."}
LOWER = "#webmcp-send_lower"


def declared(name="send_note", fields=(TEXT,)):
    return form(name, fields=list(fields), handler="h.js")


def click_in_place(tab):
    tab.mouse.down()
    tab.mouse.up()
    settle(tab)


def sent(tab):
    return until(tab, lambda: tab.evaluate("window.sent"))


@every_way
@pytest.mark.parametrize("place", [".webmcp-help", "h1"])
def test_someone_who_has_clicked_the_form_or_points_at_its_button_is_in_it(show, tab, agent, place):
    show(page(declared()), FILES)
    tab.fill("[name=text]", "mine")
    tab.click(place)
    if place == "h1":
        tab.hover(SUBMIT)
    agent.offer({"text": "agent's"})
    tab.click(SUBMIT)
    assert sent(tab) == [{"text": "mine"}]


@every_way
def test_no_call_replaces_one_whose_button_the_person_points_at(show, tab, agent):
    show(page(declared()), FILES)
    agent.offer({"text": "first"})
    tab.hover(SUBMIT)
    assert agent.start({"text": "second"}).refused()
    click_in_place(tab)
    assert sent(tab) == [{"text": "first"}]


@pytest.mark.parametrize("way", WAYS_THAT_WITHDRAW)
@pytest.mark.parametrize("act", ["click", "Enter"])
def test_what_was_meant_for_a_withdrawn_call_does_not_send_the_draft(show, tab, agent, act):
    show(page(declared()), FILES)
    tab.fill("[name=text]", "unfinished")
    call = agent.fill({"text": "agent's"})
    tab.hover(SUBMIT) if act == "click" else tab.locator("[name=text]").press("!")
    call.abort()
    expect(tab.locator("[name=text]")).to_have_value("unfinished")
    click_in_place(tab) if act == "click" else tab.keyboard.press("Enter")
    expect(tab.locator(".webmcp-note")).to_have_text("Nothing was sent.")
    assert tab.evaluate("window.sent") is None
    tab.click("h1")
    tab.click(SUBMIT)
    assert sent(tab) == [{"text": "unfinished"}]


@every_way
@pytest.mark.parametrize("can_scroll", [True, False])
def test_a_call_to_an_upper_form_takes_no_click_from_a_lower_one(show, tab, agent, can_scroll):
    more = [{"name": "more", "type": "checkbox"}, *({"name": it, "when": "more"} for it in "ab")]
    tab.set_viewport_size({"width": 1000, "height": 500 if can_scroll else 1400})
    tab.emulate_media(reduced_motion="reduce")
    show(page(declared(fields=more), declared("send_lower", [{"name": "text"}])), FILES)
    tab.fill("[name=text]", "mine")
    tab.hover(f"{LOWER} [type=submit]")
    call = agent.offer({"more": True})
    click_in_place(tab)
    if can_scroll:
        assert sent(tab) == [{"text": "mine"}]
    else:
        expect(tab.locator("#webmcp-send_note .webmcp-note")).to_contain_text("Nothing was sent")
    assert call.pending


def test_a_repeated_native_call_leaves_a_list_in_another_form_open(show, tab, agent):
    show(page(declared(), declared("send_lower", [{"name": "os", "options": ["a", "b"]}])), FILES)
    agent.offer({"text": "same"})
    tab.click("[name=os]")
    settle(tab)
    assert agent.start({"text": "same"}).refused()
    expect(tab.locator("[name=os]:open")).to_be_attached()


def test_the_floating_notice_leaves_the_field_under_the_pointer_free(show, tab, agent):
    tab.set_viewport_size({"width": 360, "height": 640})
    show(page(declared(fields=[{"name": f"line{number}"} for number in range(14)])), FILES)
    tab.click("[name=line0]")
    tab.hover("[name=line5]")
    assert tab.locator("[name=line5]").bounding_box()["y"] > 510
    agent.offer({"line0": "agent's"})
    click_in_place(tab)
    expect(tab.locator("[name=line5]")).to_be_focused()
