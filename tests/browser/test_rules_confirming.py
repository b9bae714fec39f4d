"""Rule 1: a call never interrupts, and only a deliberate act confirms it."""

import pytest
from playwright.sync_api import expect

from tests.support.agent import SUBMIT, until
from tests.support.calls import finish
from tests.support.sites import form, page
from tests.support.ways import WAYS_THAT_WITHDRAW, every_way

GIVEN = {"text": "agent's", "other": "agent's", "third": "agent's"}
INVALID = {"text": "agent's", "email": "nobody"}
PLACE = "() => [document.activeElement.outerHTML.slice(0, 60), scrollY]"


@pytest.fixture(autouse=True)
def no_smooth_scrolling(tab):
    tab.emulate_media(reduced_motion="reduce")


def type_on(tab, text):
    """With no wait between the keys, as someone types who has not looked up."""
    for key in text:
        tab.keyboard.press({"\t": "Tab", "\n": "Enter"}.get(key, key))


@every_way
@pytest.mark.parametrize("name", ["note", "plain", "amount"])
def test_typing_on_through_a_call_sends_the_persons_own_entry(person, tab, agent, api, name):
    person.open(name)
    person.type("text", "ad")
    person.press("ArrowLeft")
    place = tab.evaluate(PLACE)
    call = agent.offer(GIVEN)
    expect(person.notice).to_contain_text("An agent has prepared this form.")
    assert tab.evaluate(PLACE) == place
    person.sees(text="ad", other="", third="")
    # The answer has to outlive a page that the submit leaves.
    answers = []
    tab.on("console", lambda line: line.text.startswith("{") and answers.append(line.text))
    tab.evaluate(f"""() => Object.defineProperty({call.reference}, "outcome", {{
      set: (outcome) => console.log(outcome.answer) }})""")

    type_on(tab, "b c\tmine\t\t" + "\t" * (name == "amount") + " ")
    [request] = until(tab, lambda: api.requests)
    assert {key: value for key, value in request.fields.items() if value} == {
        "text": "ab cd",
        "other": "mine",
    }
    assert "sent their own entry" in until(tab, lambda: answers)[0]


@every_way
def test_tab_never_reaches_review_but_shift_tab_does(person, tab, agent, api):
    person.open("note")
    person.type("text", "mine")
    call = agent.offer(GIVEN)
    tab.evaluate("window.met = []")
    tab.evaluate("addEventListener('focusin', ({ target }) => met.push(target.textContent))")
    for _ in range(5):
        tab.keyboard.press("Tab")
    assert not {"Review", "Cancel"} & set(tab.evaluate("met"))

    person.field("text").focus()
    person.press("Shift+Tab", "Shift+Tab", "Enter")
    person.sees(**GIVEN)
    expect(person.notice).to_be_focused()
    person.press("Enter", "Space")
    assert call.pending
    assert not api.requests
    person.press("Tab", "Enter")
    assert call.answer()["status"] == "success"
    assert [request.fields for request in api.requests] == [GIVEN]
    person.sees(text="mine")


@every_way
def test_an_offer_can_be_replaced_cancelled_or_withdrawn(person, agent, way):
    person.open("note")
    person.type("text", "mine")
    agent.offer(GIVEN)
    person.press("!")
    call = agent.offer({"other": "second"})
    person.review()
    person.sees(text="mine!", other="second", third="")
    person.cancel()
    person.type("text", "?")
    call = agent.offer(GIVEN)
    person.cancel()
    assert "cancelled" in call.answer()["error"]
    if way in WAYS_THAT_WITHDRAW:
        person.type("text", "")
        agent.offer(GIVEN).abort()
        expect(person.notice).to_have_text("The agent withdrew its request.")
        expect(person.field("text")).to_be_focused()
    person.sees(text="mine!?", other="")


@every_way
@pytest.mark.parametrize("name", ["date", "email", "text"])
def test_what_no_script_can_read_survives_a_call_to_that_field(person, tab, agent, name):
    devtools = tab.context.new_cdp_session(tab)
    compose = {"text": "に", "selectionStart": 1, "selectionEnd": 1}
    before, after, expected = {
        "date": (lambda: person.press(*"0131"), lambda: person.press(*"2030"), "2030-01-31"),
        "email": (lambda: person.press(*"a@b", "Home"), lambda: person.press("n"), "na@b"),
        "text": (
            lambda: devtools.send("Input.imeSetComposition", compose),
            lambda: devtools.send("Input.insertText", {"text": "日本"}),
            "日本",
        ),
    }[name]
    person.open("kinds-native")
    person.field(name).focus()
    before()
    agent.offer({"text": "agent's", "date": "2040-12-24", "email": "it@example.org"})
    after()
    person.sees(**{name: expected})


@every_way
def test_someone_typing_elsewhere_types_on(person, tab, agent, api):
    person.open("note")
    for place in ("#line", "#area", "#rich"):
        box = tab.locator(place)
        box.click()
        person.press("a", "c", "ArrowLeft")
        scrolled = tab.evaluate("scrollY")
        call = agent.offer({"text": place})
        person.sees(text=place)
        person.press("Space", "b", "Enter")
        expect(box).to_be_focused()
        typed = box.evaluate("box => box.value ?? box.textContent")
        assert typed.replace("\n", "") == "a bc"
        assert tab.evaluate("scrollY") == scrolled
        assert call.pending
    assert not api.requests


@every_way
@pytest.mark.parametrize("start", ["#rich", "body"])
def test_no_run_of_typing_confirms_until_it_has_paused(person, tab, agent, api, start):
    person.open("note")
    tab.focus(start)
    person.press("x")
    call = agent.offer(GIVEN)
    type_on(tab, "\t\n" if start == "body" else "\t\n\t\n\t\n\t \n")
    expect(tab.locator(".webmcp-note")).to_contain_text("you were still typing")
    expect(tab.locator(SUBMIT)).to_be_focused()
    assert not api.requests
    tab.wait_for_function("!document.querySelector('webmcp-form').controller.typing.isOn")
    person.press("Enter")
    assert call.answer()["status"] == "success"


@every_way
def test_a_click_that_began_before_the_call_does_not_confirm_it(person, tab, agent, api):
    person.open("note")
    tab.hover(SUBMIT)
    tab.mouse.down()
    call = agent.offer(GIVEN)
    tab.hover(SUBMIT)
    tab.mouse.up()
    assert "their own entry" in call.answer()["error"]
    [request] = until(tab, lambda: api.requests)
    assert not any(request.fields.values())


@every_way
def test_with_nobody_typing_the_focus_goes_to_the_notice(person, tab, agent, api):
    person.open("note")
    call = agent.offer(GIVEN)
    expect(person.notice).to_be_focused()
    expect(person.notice).to_be_in_viewport()
    person.press("Space", "Enter")
    assert not api.requests
    person.press("Tab", "Enter")
    assert call.answer()["status"] == "success"


@every_way
@pytest.mark.parametrize("focused", ["webmcp-form [name=text]", "#line", "body"])
def test_a_refused_call_moves_nothing(person, tab, agent, focused):
    person.open("kinds-native")
    tab.focus(focused)
    tab.keyboard.type("ac")
    person.press("ArrowLeft")
    place = tab.evaluate(PLACE)
    assert list(agent.call(INVALID)["fields"]) == ["email"]
    assert tab.evaluate(PLACE) == place
    person.press("b")
    if focused != "body":
        expect(tab.locator(focused)).to_have_value("abc")


@every_way
def test_an_autosubmit_call_moves_nothing_and_loses_no_key(person, tab, agent):
    person.open("slow")
    place = tab.evaluate(PLACE)
    call = agent.offer({"text": "first"})
    finish(tab, "first")
    call.answer()
    assert tab.evaluate(PLACE) == place

    person.type("text", "mine")
    call = agent.offer({"text": "second"})
    type_on(tab, "\t\t\t ")
    finish(tab, "mine")
    finish(tab, "second")
    assert call.answer()["result"] == {"text": "second"}
    person.sees(text="")


@every_way
def test_the_persons_own_result_outlives_an_offer(show, tab, agent):
    show(page(form(fields=[{"name": "text"}], template="run {text}")))
    tab.fill("[name=text]", "mine")
    tab.keyboard.press("Enter")
    agent.offer({"text": "agent's"})
    tab.click(".webmcp-cancel")
    expect(tab.locator(".webmcp-result code")).to_have_text("run mine")


def test_a_shortcut_of_the_authors_sends_the_persons_entry_during_a_call(person, tab, agent):
    person.open("slow")
    tab.evaluate("void (onkeydown = (it) => { it.key === 'F2' && it.target.form.requestSubmit() })")
    person.type("text", "mine")
    call = agent.offer({"text": "agent's"})
    person.press("F2")
    finish(tab, "mine")
    finish(tab, "agent's")
    assert call.answer()["result"] == {"text": "agent's"}


def test_a_call_ends_when_its_form_is_moved(person, tab, agent):
    person.open("note")
    agent.offer(GIVEN)
    tab.evaluate("document.body.append(document.querySelector('webmcp-form'))")
    person.sees(text="")
    person.sees_state("cancelled")
