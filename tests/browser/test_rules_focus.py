"""Rule 1, wherever the focus is: the person's next steps do what they would do with no call."""

import json
import socket

import pytest
from playwright.sync_api import expect

from mkdocs_webmcp._internal.chromium import WEBMCP_FLAG
from tests.support.agent import SUBMIT, Agent, settle, until
from tests.support.rules import Person
from tests.support.sites import THEMES, form, page
from tests.support.ways import every_way, prepare

OPTIONS = ["apple", "berry", "cherry"]
FIELDS = [
    {"name": "select", "options": OPTIONS},
    {"name": "area", "type": "textarea", "help": "See [below](#below)."},
    {"name": "day", "type": "date"},
    {"name": "several", "options": OPTIONS, "multiple": True},
    {"name": "radio", "type": "radio", "options": OPTIONS},
    {"name": "box", "type": "checkbox"},
    {"name": "more", "options": OPTIONS, "when": {"box": False}},
]
GIVEN = {"select": "apple", "area": "agent's", "day": "2040-12-24", "several": ["apple"]}
GIVEN |= {"radio": "cherry", "box": True}
BODY = """# Page

<select id="list"><option>apple<option>berry<option>cherry</select>
<input id="line"> <button id="other" onclick="sent.push('other')">Other</button>
<iframe srcdoc="<input>"></iframe>

<!-- form: send_note -->

## Below
"""
RECORDS = "export default (values) => { sent.push(values); };"
# Each has the control, the keys before the call, and the keys after it. `+Space` holds a key down.
STEPS = {
    "open list": ("[name=select]", "Space ArrowDown ArrowDown", "Enter Tab h i"),
    "open list, typing": ("[name=select]", "Space b", "ArrowDown Enter"),
    "list that the call would hide": ("[name=more]", "Space ArrowDown", "ArrowDown Enter"),
    "shut list": ("[name=select]", "ArrowDown", "ArrowDown"),
    "undo": ("[name=area]", "o n e Space t w o", "Control+z x"),
    "undo in an earlier field": ("[name=area]", "o n e Tab Tab", "Shift+Tab Shift+Tab Control+z"),
    "half a date": ("[name=day]", "0 1 3", "1 2 0 3 0"),
    "calendar": ("[name=day]", "0 1 1 0 2 0 3 0 Alt+ArrowDown ArrowRight", "ArrowRight Enter"),
    "several": ("[name=several]", "ArrowDown ArrowDown", "Shift+ArrowDown"),
    "radio": ("[name=radio]", "Space", "ArrowDown"),
    "held box": ("[name=box]", "+Space", "-Space"),
    "link": ("[name=area]", "h i Shift+Tab", "Enter"),
    "clear": ("[name=radio]", "Space Tab", "Enter"),
    "button": ("[name=more]", "b Tab", "Enter"),
    "held button": ("[name=more]", "b Tab +Space", "-Space"),
    "button, then a click": ("[name=more]", "b Tab", "click"),
}
ELSEWHERE = {
    "open list elsewhere": ("#list", "Space ArrowDown", "ArrowDown Enter"),
    "text elsewhere": ("#line", "a c ArrowLeft", "b"),
    "button elsewhere": ("#line", "Tab", "Enter"),
    "frame": ("#other", "Tab a", "b"),
}
SEEN = """() => ({
  sent: sent.filter((values) => values.day !== "2040-12-24" || !window.isServed),
  held: [...new FormData(document.querySelector("webmcp-form form"))],
  own: [list.value, line.value, frames[0].document.querySelector("input").value, location.hash],
})"""
FOCUS = "document.activeElement.name || document.activeElement.id"
IS_NATIVE = "!!document.querySelector('webmcp-form [tooldescription]')"


@pytest.fixture(scope="module")
def site(build):
    pages = {
        f"{name}.md": page(form(fields=fields, handler="h.js", autosubmit=auto), body=BODY)
        for name, auto, fields in [
            ("manual", False, FIELDS),
            ("auto", True, FIELDS),
            # With no text, a form with autosubmit starts out native.
            ("auto-native", True, [it for it in FIELDS if it["name"] != "area"]),
        ]
    }
    return build({**pages, "h.js": RECORDS})


def press(tab, keys):
    for key in keys.split():
        if key == "click":
            tab.click(SUBMIT)
        else:
            act = {"+": tab.keyboard.down, "-": tab.keyboard.up}.get(key[0])
            act(key[1:]) if act else tab.keyboard.press(key)
        settle(tab)


def outcome_of(tab, url, steps, meanwhile):
    control, before, after = steps
    tab.goto("about:blank")
    tab.goto(url)
    expect(tab.locator("webmcp-form[data-state]")).to_be_attached()
    tab.evaluate(f"window.sent = []; window.isServed = {json.dumps('auto' in url)}")
    tab.locator(control).first.focus()
    press(tab, before)
    meanwhile()
    press(tab, after)
    until(tab, lambda: not tab.is_visible("[data-state=working]"))
    return tab.evaluate(SEEN), tab.evaluate(FOCUS)


@every_way
@pytest.mark.parametrize("name", ["manual", "auto"])
@pytest.mark.parametrize("steps", STEPS.values(), ids=STEPS)
def test_a_call_changes_nothing_for_someone_in_the_form(site, tab, agent, name, steps):
    url = f"{site.url}{name}/"
    call = agent.offer if name == "manual" else lambda given: agent.start(given).outcome()
    alone = outcome_of(tab, url, steps, lambda: None)
    assert outcome_of(tab, url, steps, lambda: call(GIVEN)) == alone
    assert alone != outcome_of(tab, url, (*steps[:2], ""), lambda: None)


@every_way
@pytest.mark.parametrize("given", [GIVEN, {}], ids=["values", "none"])
@pytest.mark.parametrize("steps", ELSEWHERE.values(), ids=ELSEWHERE)
def test_a_call_changes_nothing_for_someone_elsewhere(site, tab, agent, given, steps):
    def outcome(meanwhile):
        seen, focus = outcome_of(tab, f"{site.url}manual/", steps, meanwhile)
        return seen["sent"], seen["own"], focus

    assert outcome(lambda: agent.offer(given)) == outcome(lambda: None)


@pytest.mark.parametrize("name", ["open list", "half a date", "radio", "held box", "held button"])
def test_a_native_call_with_autosubmit_changes_nothing_either(site, tab, agent, name):
    url, given = f"{site.url}auto-native/", {key: GIVEN[key] for key in GIVEN if key != "area"}
    alone = outcome_of(tab, url, STEPS[name], lambda: None)
    assert outcome_of(tab, url, STEPS[name], lambda: agent.start(given).outcome()) == alone


def test_a_list_really_opens_here(site, tab):
    tab.goto(f"{site.url}manual/")
    tab.click("[name=select]")
    expect(tab.locator("[name=select]:open")).to_be_attached()


@pytest.fixture(scope="module")
def windows(launch, playwright):
    """Playwright lets each page believe that it has the focus, unless it is only a guest."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    with launch(WEBMCP_FLAG, f"--remote-debugging-port={port}"):
        guest = playwright.chromium.connect_over_cdp(f"http://127.0.0.1:{port}", no_defaults=True)
        yield guest.contexts[0]


@pytest.mark.parametrize("way", ["native", "registerTool"])
@pytest.mark.parametrize("name", ["undo", "button", "radio", "text elsewhere", "button elsewhere"])
def test_a_call_changes_nothing_while_the_window_has_no_focus(site, windows, way, name):
    other, tab = windows.new_page(), windows.new_page()
    prepare(tab, way)
    devtools = windows.new_cdp_session(tab)

    def outcome(meanwhile):
        def in_the_background():
            for enabled in (True, False):
                devtools.send("Emulation.setFocusEmulationEnabled", {"enabled": enabled})
            other.bring_to_front()
            until(tab, lambda: not tab.evaluate("document.hasFocus()"))
            settle(tab)
            meanwhile()
            tab.bring_to_front()
            until(tab, lambda: tab.evaluate("document.hasFocus()"))

        steps = (STEPS | ELSEWHERE)[name]
        seen, focus = outcome_of(tab, f"{site.url}manual/", steps, in_the_background)
        return seen["sent"], seen["own"], name in STEPS and seen["held"], focus

    assert outcome(lambda: Agent(tab, way).offer(GIVEN)) == outcome(lambda: None)
    tab.close()
    other.close()


@every_way
@pytest.mark.parametrize(
    "steps", [("[name=select]", "Space ArrowDown", "Enter click"), (SUBMIT, "", "Enter")]
)
def test_no_second_call_replaces_the_one_that_the_person_is_checking(site, tab, agent, steps):
    control, before, after = steps
    tab.goto(f"{site.url}manual/")
    tab.evaluate("window.sent = []")
    first = agent.offer(GIVEN)
    tab.focus(control)
    press(tab, before)
    settle(tab)
    assert agent.start({"select": "cherry", "area": "second"}).refused()
    press(tab, after)
    first.outcome()
    assert tab.evaluate("sent") == [GIVEN | {"select": "berry" if before else "apple"}]


def test_a_form_stays_native_until_the_person_starts_on_it(site, tab, agent):
    tab.goto(f"{site.url}manual/")
    tab.evaluate("window.sent = []")
    tab.click("#line")
    press(tab, "a")
    for _ in range(2):
        call = agent.offer(GIVEN)
        expect(tab.locator(":tool-form-active :tool-submit-active")).to_be_attached()
        tab.click(SUBMIT)
        call.outcome()
    assert tab.evaluate(IS_NATIVE)

    # An edit to a call must not end that call.
    call = agent.offer(GIVEN)
    tab.click("[name=area]")
    press(tab, "! click")
    call.outcome()
    assert tab.evaluate("sent.at(-1).area") == "agent's!"
    until(tab, lambda: not tab.evaluate(IS_NATIVE))
    assert list(until(tab, agent.tools)) == ["send_note"]


@every_way
def test_a_call_after_a_failed_send_does_not_take_the_next_click(person, tab, agent, api):
    person.open("note")
    api.reply = lambda request: (500, {})
    person.type("text", "mine")
    person.submit()
    person.sees_state("error")
    agent.offer({"text": "agent's"})
    person.submit()
    until(tab, lambda: api.requests[1:])
    assert [request.fields["text"] for request in api.requests] == ["mine", "mine"]


@every_way
def test_a_call_leaves_the_result_to_someone_who_has_tabbed_into_it(show, tab, agent):
    show(page(form(fields=[{"name": "text"}], template="run {text}", live=True)))
    tab.locator("[name=text]").press_sequentially("mine")
    expect(tab.locator(".webmcp-result code")).to_have_text("run mine")
    press(tab, "Tab")
    assert agent.call({"text": "theirs"})["result"] == "run theirs"
    press(tab, "Enter")
    assert until(tab, lambda: tab.evaluate("navigator.clipboard.readText()")) == "run mine"


def test_a_call_does_not_shut_the_tab_that_the_person_types_in(show, tab, agent):
    body = '=== "A"\n\n    <input id="line">\n\n=== "B"\n\n    <!-- form: send_note -->\n'
    tabs = [{"pymdownx.tabbed": {"alternate_style": True}}]
    show(page(form(), body=body), theme=THEMES["material"], markdown_extensions=tabs)
    tab.click("#line")
    agent.offer()
    press(tab, "a b")
    expect(tab.locator("#line")).to_be_visible()
    expect(tab.locator("#line")).to_have_value("ab")


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("layout", ["stacked", "compact"])
def test_on_a_phone_an_offer_can_be_seen_and_moves_and_covers_nothing(
    show, tab, agent, theme, layout
):
    def is_clear():
        parts = [".webmcp-status", ".webmcp-offer", ":focus", SUBMIT]
        notice, buttons, *in_use = (tab.locator(part).bounding_box() for part in parts)
        top, bottom = notice["y"], buttons["y"] + buttons["height"]
        is_beside = all(bottom <= it["y"] or it["y"] + it["height"] <= top for it in in_use)
        return 0 <= top < bottom <= 641 and is_beside

    tab.set_viewport_size({"width": 360, "height": 640})
    fields = [{"name": f"line{number}"} for number in range(14)]
    person = Person(tab, show(page(form(fields=fields, layout=layout)), theme=THEMES[theme]))
    person.type("line0", "mine")
    before = person.field("line0").bounding_box()
    agent.offer({"line0": "agent's"})
    assert person.field("line0").bounding_box() == before
    for _ in fields:
        until(tab, is_clear)
        person.press("Tab")
    person.review()
    person.sees(line0="agent's")


def test_the_focus_goes_to_the_result_when_its_field_goes(show, tab):
    fields = [{"name": "more", "type": "checkbox"}, {"name": "text", "when": "more"}]
    show(page(form(fields=fields)))
    tab.check("[name=more]")
    press(tab, "Tab h i Enter")
    expect(tab.locator("[name=text]")).to_be_hidden()
    expect(tab.locator(".webmcp-result")).to_be_focused()
