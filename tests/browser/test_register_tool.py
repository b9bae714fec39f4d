"""Browsers that offer only `registerTool`."""

import pytest
from playwright.sync_api import expect

from tests.support.agent import SUBMIT, until
from tests.support.calls import ALL_KINDS, DEFAULTS, FILLED, SLOW, TEXT, finish
from tests.support.sites import INSTANT, form, page

pytestmark = pytest.mark.parametrize("way", ["registerTool"])


@pytest.mark.parametrize("exclude", [False, True])
def test_a_form_is_registered_filled_highlighted_and_confirmed(show, build, tab, agent, exclude):
    declared = form(fields=ALL_KINDS, effect="consequential")
    expected = build({"index.md": page(declared)}).tools["send_note"]
    show(page(declared, exclude=exclude))
    call = agent.start(FILLED)
    tool = agent.tools()["send_note"]
    assert tool["inputSchema"] == expected["inputSchema"]
    assert (tool["annotations"]["readOnlyHint"], tool["annotations"]["consequentialHint"]) == (0, 1)
    expect(tab.locator("webmcp-form form")).to_have_css("outline-style", "dashed")
    assert call.pending
    tab.fill("[name=text]", "edited")
    tab.click(SUBMIT)
    assert call.answer() == {"status": "success", "result": {**FILLED, "text": "edited"}}
    expect(tab.locator("webmcp-form form")).to_have_css("outline-style", "none")
    assert agent.confirmed()["result"] == DEFAULTS


def test_bad_arguments_are_answered(show, agent):
    more = [{"name": "short", "maxlength": 1}, {"name": "number", "type": "number"}]
    show(page(form(fields=[*ALL_KINDS, *more], autosubmit=True)))
    bad = {"nope": 1, "number": "x", "day": "soon", "one": "c", "many": "a", "flag": "maybe"}
    bad |= {"text": None}
    assert agent.call(bad)["fields"].keys() == bad.keys()
    assert agent.call({"short": "ab"})["fields"] == {"short": "At most 1 characters."}
    assert agent.call()["result"] == DEFAULTS


def test_overlapping_calls_each_get_their_own_answer(show, tab, agent):
    show(page(form(fields=TEXT, autosubmit=True, handler="h.js")), {"h.js": SLOW})
    calls = {text: agent.start({"text": text}) for text in "12"}
    for text, call in calls.items():
        finish(tab, text)
        assert call.answer()["result"] == {"text": text}


def test_replacing_cancelling_and_aborting(show, tab, agent):
    show(page(form(fields=TEXT)))
    first, second = agent.start({"other": "1"}), agent.start({"text": "2"})
    assert "replaced" in first.answer()["error"]
    assert tab.input_value("[name=other]") == ""
    tab.click(".webmcp-cancel")
    assert "cancelled" in second.answer()["error"]
    third = agent.start({"text": "3"})
    expect(tab.locator("[name=text]")).to_have_value("3")
    third.abort()
    expect(tab.locator("[name=text]")).to_have_value("")


def test_the_tool_leaves_with_its_form(show, tab, agent):
    show(page(form(), body="[Away](other.md)"), {"other.md": "[Back](index.md)"}, theme=INSTANT)
    tab.wait_for_load_state("networkidle")
    call = agent.start()
    tab.click("article >> text=Away")
    until(tab, lambda: not agent.tools())
    assert call.outcome()
    tab.click("article >> text=Back")
    assert agent.confirmed()["status"] == "success"


def test_a_hand_written_form_is_no_tool(show, tab, agent):
    by_hand = '<form toolname="by_hand" tooldescription="Find."><input name="q"></form>'
    built = show(page(form(fields=TEXT), body=by_hand))
    assert built.tools.keys() == {"by_hand", "send_note"}
    assert agent.confirmed({"text": "x"})["status"] == "success"
    assert list(agent.tools()) == ["send_note"]
