"""The life of a call: values, validation, overlap, cancelling and events."""

import pytest
from playwright.sync_api import expect

from tests.support.agent import SUBMIT, settle, until
from tests.support.calls import (
    ALL_KINDS,
    CHOICES,
    DEFAULTS,
    FAILS_ONCE,
    FILLED,
    LISTEN,
    SLOW,
    TEXT,
    finish,
)
from tests.support.sites import form, page


@pytest.mark.parametrize("autosubmit", [True, False])
def test_values_are_typed_and_never_reach_the_next_call(show, agent, autosubmit):
    show(page(form(fields=ALL_KINDS, autosubmit=autosubmit)))
    call = agent.call if autosubmit else agent.confirmed
    assert call(FILLED)["result"] == FILLED
    assert call()["result"] == DEFAULTS


@pytest.mark.parametrize("autosubmit", [True, False])
@pytest.mark.parametrize(("again", "expected"), [({}, DEFAULTS), (FILLED, FILLED)])
def test_after_a_failure_the_next_call_has_its_own_values(show, agent, autosubmit, again, expected):
    declared = form(fields=ALL_KINDS, autosubmit=autosubmit, handler="h.js")
    show(page(declared), {"h.js": FAILS_ONCE})
    call = agent.call if autosubmit else agent.confirmed
    assert call(FILLED)["status"] == "error"
    assert call(again)["result"] == expected


def test_an_invalid_value_does_not_fail_the_next_call(show, agent):
    show(page(form(fields=[{"name": "to", "type": "email"}, *TEXT], autosubmit=True)))
    assert list(agent.call({"to": "nobody", "text": "x"})["fields"]) == ["to"]
    assert agent.call({"other": "y"})["result"] == {"other": "y"}


def test_a_persons_search_neither_filters_the_agents_nor_is_lost(show, tab, agent):
    show(page(form(fields=TEXT, autosubmit=True, effect="read")))
    tab.fill("[name=text]", "mine")
    tab.press("[name=text]", "Enter")
    expect(tab.get_by_role("status")).to_have_text("Done.")
    assert agent.call({"other": "y"})["result"] == {"other": "y"}
    assert tab.input_value("[name=text]") == "mine"
    assert agent.call({"text": "mine"})["result"] == {"text": "mine"}


def test_a_required_select_is_unchosen_before_every_call(show, tab, agent):
    show(
        page(form(fields=[{"name": "s", "options": ["a", "b"], "required": True}], autosubmit=True))
    )
    for _ in range(2):
        assert tab.input_value("[name=s]") == ""
        assert agent.call()["fields"] == {"s": "Choose one."}
        assert agent.call({"s": "a"})["result"] == {"s": "a"}


@pytest.mark.parametrize("autosubmit", [True, False])
def test_constraints_that_the_browser_drops_bind_agents(show, tab, agent, autosubmit):
    fields = [
        {"name": "short", "maxlength": 3},
        {"name": "long", "type": "textarea", "minlength": 5},
        {"name": "boxes", "type": "checkboxes", "options": ["a", "b"], "required": True},
        {"name": "blank", "required": True},
        {"name": "day", "type": "date", "min": "2030-01-01"},
    ]
    show(page(form(fields=fields, autosubmit=autosubmit)))
    answer = agent.call({"short": "abcd", "long": "abc", "blank": " ", "day": "2029-12-31"})
    assert answer["status"] == "error"
    assert "2030" in answer["fields"].pop("day")
    assert answer["fields"] == {
        "short": "At most 3 characters.",
        "long": "At least 5 characters.",
        "boxes": "Choose at least one.",
        "blank": "Fill in this field.",
    }
    expect(tab.locator("[aria-invalid]")).to_have_count(0)


def test_the_agent_waits_while_the_person_mends_or_adds_something(show, tab, agent):
    fields = [{"name": "to", "type": "email"}, {"name": "ok", "type": "checkbox", "required": True}]
    show(page(form(fields=fields)))
    call = agent.fill({"to": "a@example.org"})
    tab.fill("[name=to]", "broken")
    tab.click(SUBMIT)
    expect(tab.locator("[name=to]")).to_be_focused()
    assert call.pending
    tab.fill("[name=to]", "b@example.org")
    tab.check("[name=ok]")
    tab.click(SUBMIT)
    assert call.answer()["result"] == {"to": "b@example.org", "ok": True}


@pytest.mark.parametrize("order", ["12", "21"])
def test_overlapping_calls_never_get_each_others_answer(show, tab, agent, order):
    show(page(form(fields=CHOICES, autosubmit=True, handler="h.js")), {"h.js": SLOW})
    first = agent.fill({"text": "1", "other": "first only"})
    second = agent.start({"text": "2"})
    for text in order:
        finish(tab, text)
    assert second.answer()["result"] == {"text": "2"}
    assert first.outcome_so_far() is None


def test_an_aborted_calls_answer_does_not_go_to_the_next(show, tab, agent):
    show(page(form(fields=CHOICES, autosubmit=True, handler="h.js")), {"h.js": SLOW})
    first = agent.start({"text": "1"})
    until(tab, lambda: tab.evaluate("!!window.signals"))
    first.abort()
    until(tab, lambda: tab.evaluate("window.signals[0].aborted"))
    second = agent.start({"text": "2"})
    finish(tab, "1")
    assert second.pending
    finish(tab, "2")
    assert second.answer()["result"] == {"text": "2"}


def test_a_second_call_cannot_disturb_a_confirmed_one(show, tab, agent):
    show(page(form(fields=TEXT, handler="h.js")), {"h.js": SLOW})
    first = agent.fill({"text": "1"})
    tab.click(SUBMIT)
    assert "rejected" in agent.start({"text": "2"}).outcome()
    finish(tab, "1")
    assert first.answer()["result"] == {"text": "1"}


@pytest.mark.parametrize("by_agent", [True, False])
def test_a_double_click_sends_once(show, tab, agent, api, by_agent):
    show(page(form(fields=TEXT, action="/api", method="post", inline=True)))
    call = agent.fill({"text": "x"}) if by_agent else None
    tab.dblclick(SUBMIT, delay=150)
    expect(tab.get_by_role("status")).to_have_text("Done.")
    assert not call or call.answer()["status"] == "success"
    assert len(api.requests) == 1


@pytest.mark.parametrize("who", ["person", "agent"])
def test_cancelling_keeps_what_the_person_typed_and_drops_the_rest(show, tab, agent, who):
    show(page(form(fields=[*TEXT, {"name": "third"}])))
    tab.fill("[name=text]", "before")
    call = agent.fill({"text": "overwritten", "other": "agent's"})
    tab.fill("[name=third]", "meanwhile")
    tab.click("text=Cancel >> nth=0") if who == "person" else call.abort()
    expect(tab.locator("webmcp-form")).to_have_attribute("data-state", "cancelled")
    values = [tab.input_value(f"[name={name}]") for name in ("text", "other", "third")]
    assert values == ["before", "", "meanwhile"]


def test_text_typed_while_sending_survives_success(show, tab):
    show(page(form(fields=TEXT, handler="h.js")), {"h.js": SLOW})
    tab.fill("[name=text]", "1")
    tab.click(SUBMIT)
    tab.fill("[name=other]", "next")
    finish(tab, "1")
    expect(tab.locator("[name=text]")).to_have_value("")
    assert tab.input_value("[name=other]") == "next"


def test_a_handler_may_reset_its_form(show, agent):
    handler = "export default (values, { form }) => { form.reset(); return values; };"
    show(page(form(fields=TEXT, handler="h.js")), {"h.js": handler})
    assert agent.confirmed({"text": "x"}) == {"text": "x"}


def test_a_call_that_the_browser_refuses_leaves_the_form_idle(show, tab, agent):
    show(page(form(fields=TEXT)))
    agent.confirmed()
    tab.evaluate(LISTEN)
    assert "rejected" in agent.start({"unknown": 1}).outcome()
    settle(tab)
    assert tab.evaluate("seen") == []
    expect(tab.get_by_role("status")).to_have_text("Done.")


def test_a_call_that_comes_before_the_runtime_is_taken_up(build, tab, agent):
    held = []
    tab.route("**/form.js", lambda route: held.append(route))
    tab.goto(build({"index.md": page(form(fields=TEXT))}).url, wait_until="commit")
    call = agent.start({"text": "early"})
    until(tab, lambda: held)[0].continue_()
    expect(tab.get_by_role("status")).to_contain_text("An agent filled in")
    tab.click(SUBMIT)
    assert call.answer()["result"] == {"text": "early"}


@pytest.mark.parametrize("autosubmit", [True, False])
def test_events_come_in_one_order(show, tab, agent, autosubmit):
    show(page(form(fields=TEXT, autosubmit=autosubmit)))
    tab.evaluate(LISTEN)
    answer = (agent.call if autosubmit else agent.confirmed)({"text": "x"})
    sent = {"name": "send_note", "agentInvoked": True, "values": {"text": "x"}}
    assert tab.evaluate("seen") == [
        ["activated", {"name": "send_note"}],
        ["submitted", sent],
        ["result", {**sent, "answer": answer}],
    ]


@pytest.mark.parametrize("target", ["document.querySelector('webmcp-form form')", "window"])
def test_the_authors_listener_wins_and_sees_no_cancel_or_invalid_call(
    show, tab, agent, api, target
):
    show(page(form(fields=[{"name": "text", "maxlength": 1}], action="/api")))
    tab.evaluate(f"""() => {target}.addEventListener("submit", (event) => {{
      event.preventDefault();
      event.respondWith({{ own: window.count = (window.count ?? 0) + 1 }});
    }})""")
    assert agent.call({"text": "too long"})["status"] == "error"
    call = agent.fill({"text": "x"})
    tab.click(".webmcp-cancel")
    assert call.answer()["status"] == "error"
    assert agent.confirmed({"text": "x"}) == {"own": 1}
    assert not api.requests


@pytest.mark.parametrize("backend", [{}, {"action": "/api", "method": "post"}])
def test_fields_may_shadow_the_forms_members(show, tab, agent, api, backend):
    names = [
        "action", "method", "submit", "reset", "elements", "requestSubmit", "noValidate", "closest",
        "dispatchEvent", "querySelector", "name", "id", "constructor", "length",
    ]  # fmt: skip
    values = {name: f"my {name}" for name in names}
    api.reply = lambda request: (200, request.fields)
    show(page(form(fields=[{"name": name} for name in names], **backend)))
    assert agent.confirmed(values)["result"] == values
    call = agent.fill(values)
    tab.click(".webmcp-cancel")
    assert call.answer()["status"] == "error"


def test_markup_stays_text(show, tab, agent, api):
    markup = """<img src=x onerror="window.ran=1">'"&amp;</textarea></webmcp-form>"""
    api.reply = lambda request: (200, {markup: [markup]})
    fields = [
        {"name": "text", "type": "textarea", "label": markup, "help": markup, "default": markup},
        {"name": "one", "type": "radio", "options": {markup: markup, "b": "B"}},
        {"name": "link", "help": "[x](javascript:alert(1))"},
    ]
    keys = {"title": markup, "button": markup, "success": markup, "description": markup}
    show(page(form(fields=fields, action="/api", **keys)))
    assert agent.confirmed({"one": markup})["result"] == {markup: [markup]}
    assert api.requests[0].query["text"] == api.requests[0].query["one"] == [markup]
    expect(tab.get_by_role("status")).to_have_text(markup)
    expect(tab.locator(".webmcp-result")).to_contain_text(markup)
    assert tab.locator("webmcp-form img, webmcp-form a[href]").count() == 0
    assert tab.evaluate("window.ran") is None


def test_hidden_values_are_sent_and_passwords_are_not_shown(show, tab, agent):
    fields = [
        {"name": "from", "type": "hidden", "default": "{page.title} at {page.url}"},
        {"name": "secret", "type": "password"},
    ]
    built = show(page(form(fields=fields, handler="h.js"), body="# Q & A"), {"h.js": SLOW})
    tab.evaluate(LISTEN)
    agent.fill({"secret": "hunter2"})
    tab.click(SUBMIT)
    assert tab.evaluate("seen[1][1].values") == {
        "from": f"Q & A at {built.url}",
        "secret": "hunter2",
    }
    finish(tab, "undefined")
    expect(tab.locator(".webmcp-result > dl").last).to_have_text("Secret••••••")
