"""`when` on fields and options, for people and for agents."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.support.agent import SUBMIT, settle, until
from tests.support.browsers import new_tab
from tests.support.pickers import NOTE, RESULT, picker
from tests.support.sites import form, page
from tests.support.ways import every_way

WHY_NO_BREW = "Homebrew is available only if System is not Windows and Release is stable."
FEEDBACK = [
    {"name": "helpful", "type": "radio", "options": ["yes", "no"], "required": True},
    {"name": "why", "required": True, "when": {"helpful": "no"}},
    {"name": "reply", "type": "checkbox", "default": True, "when": "why"},
    {"name": "label", "type": "hidden", "default": "bad", "when": {"helpful": "no"}},
]


def test_an_unavailable_choice_moves_says_why_and_stays_moved(show, tab):
    show(page(picker()))
    tab.check("[value=brew]")
    expect(tab.locator("[name=extras]").first).to_be_hidden()
    tab.check("[value=windows]")
    expect(tab.locator(RESULT)).to_have_text("pip stable windows x=")
    expect(tab.locator(NOTE)).to_have_text(f"{WHY_NO_BREW} Installer is now pip.")
    expect(tab.locator("[value=brew]")).to_be_disabled()

    tab.check("[value=cli]")
    expect(tab.locator(NOTE)).to_have_text("")
    tab.click("[value=brew]", force=True)
    expect(tab.locator(NOTE)).to_contain_text(WHY_NO_BREW)
    expect(tab.locator("[value=pip]")).to_be_checked()
    # The arrow keys pass over it, and pause there to say why.
    tab.focus("[value=pip]")
    tab.keyboard.press("ArrowRight")
    tab.keyboard.press("ArrowRight")
    tab.check("[value=linux]")
    expect(tab.locator(RESULT)).to_have_text("uv stable linux x=cli")


@every_way
def test_a_person_and_an_agent_get_the_same_text_or_refusal(show, tab, agent):
    show(page(picker()))
    choices = ("stable", "preview"), ("linux", "windows"), ("pip", "brew", "uv")
    for release, os, tool in itertools.product(*choices):
        tab.check(f"[value={release}]")
        tab.check(f"[value={os}]")
        if tab.is_disabled(f"[value={tool}]"):
            answer = agent.call({"release": release, "os": os, "tool": tool})
            why = "brew is available only if os is not windows and release is stable."
            assert answer["fields"] == {"tool": why}
        else:
            tab.check(f"[value={tool}]")
            text = f"{tool} {release} {os} x="
            if tab.is_visible("text=Back to my choices"):
                tab.click("text=Back to my choices")
            expect(tab.locator(RESULT)).to_have_text(text)
            assert agent.call({"release": release, "os": os, "tool": tool})["result"] == text


def test_the_schema_states_the_conditions_and_never_changes(show, tab, agent):
    built = show(page(form(fields=FEEDBACK), picker(name="get_command")))
    schemas = {name: tool["inputSchema"] for name, tool in built.tools.items()}
    assert schemas["send_note"]["required"] == ["helpful"]
    why = schemas["send_note"]["properties"]["why"]["description"]
    assert why == "Why. Only if helpful is no. It is then required."
    tool = schemas["get_command"]["properties"]["tool"]["description"]
    assert tool.startswith("Installer. brew: Needs Xcode. brew is available only if os is not")
    for value in ("no", "brew", "windows"):
        tab.check(f"[value={value}]")
    assert {name: tool["inputSchema"] for name, tool in agent.tools().items()} == schemas


@every_way
def test_an_agent_is_told_which_condition_it_has_missed(show, agent):
    show(page(form(fields=FEEDBACK, autosubmit=True, effect="read")))
    assert agent.call({"helpful": "yes", "why": "x"})["fields"] == {"why": "Only if helpful is no."}
    missing = "Fill in this field. Required if helpful is no."
    assert agent.call({"helpful": "no"})["fields"] == {"why": missing}
    # An inactive field may be given its default, and is empty all the same.
    values = agent.call({"helpful": "yes", "reply": True})["result"]
    assert values == {"helpful": "yes", "reply": False}
    values = agent.call({"helpful": "no", "why": "x"})["result"]
    assert values == {"helpful": "no", "why": "x", "reply": True, "label": "bad"}


@every_way
def test_a_call_survives_fields_and_options_coming_and_going(show, tab, agent):
    options = ["mail", {"value": "phone", "when": {"helpful": "no"}}]
    show(page(form(fields=[*FEEDBACK, {"name": "by", "options": options}])))
    call = agent.fill({"helpful": "no", "why": "secret", "by": "phone"})
    expect(tab.locator("[name=by]")).to_have_value("phone")
    tab.check("[value=yes]")
    expect(tab.locator("[name=why]")).to_be_hidden()
    tab.click(SUBMIT)
    assert call.answer()["result"] == {"helpful": "yes", "reply": False}


@every_way
def test_a_choice_that_a_call_moves_is_announced_and_comes_back(show, tab, agent):
    options = ["mail", {"value": "phone", "when": {"helpful": "no"}}]
    show(page(form(fields=[FEEDBACK[0], {"name": "by", "options": options}])))
    by, why = tab.locator("[name=by]"), "phone is available only if Helpful is no."
    tab.check("[value=no]")
    by.select_option("phone")

    agent.fill({"helpful": "no"})
    tab.check("[value=yes]")
    expect(tab.locator(NOTE)).to_have_text(why)
    expect(by).to_have_value("")
    tab.get_by_role("button", name="Cancel").click()
    expect(by).to_have_value("phone")
    expect(tab.locator(NOTE)).to_have_text("")

    call = agent.fill({"helpful": "yes"})
    expect(tab.locator(NOTE)).to_have_text(why)
    tab.click(SUBMIT)
    assert call.answer()["result"] == {"helpful": "yes"}
    expect(by).to_have_value("phone")


@every_way
def test_unsent_text_stays_on_view_with_the_choice_that_shows_it(show, tab, agent):
    show(page(form(fields=[*FEEDBACK[:2], {"name": "name"}])))
    tab.check("[value=no]")
    tab.fill("[name=why]", "my draft")
    tab.fill("[name=name]", "me")
    assert agent.confirmed({"helpful": "no", "why": "its own"})["result"]["why"] == "its own"
    expect(tab.locator("[name=why]")).to_have_value("my draft")
    expect(tab.locator("[name=why]")).to_be_visible()
    expect(tab.locator("[name=name]")).to_have_value("me")


def test_a_move_in_a_call_stays_while_the_call_lasts(show, tab, agent):
    show(page(picker(live=False)))
    tab.check("[value=maps]")
    agent.fill({"os": "windows"})
    expect(tab.locator("[value=maps]")).not_to_be_checked()
    tab.check("[value=cli]")
    tab.get_by_role("button", name="Cancel").click()
    expect(tab.locator("[value=maps]")).to_be_checked()

    call = agent.fill({"os": "linux", "tool": "brew"})
    tab.check("[value=windows]")
    expect(tab.locator(NOTE)).to_contain_text("Installer is now pip.")
    tab.check("[value=linux]")
    tab.click(SUBMIT)
    assert call.answer()["result"] == "pip stable linux x="


def test_a_move_that_the_draft_causes_in_a_call_outlasts_it(show, tab, agent):
    show(page(picker({"name": "text"}, live=False)))
    tab.check("[value=brew]")
    agent.fill({"text": "x"})
    tab.check("[value=windows]")
    tab.get_by_role("button", name="Cancel").click()
    expect(tab.locator(NOTE)).to_have_text(f"{WHY_NO_BREW} Installer is now pip.")
    tab.check("[value=linux]")
    settle(tab)
    expect(tab.locator("[value=pip]")).to_be_checked()


def test_abandoned_text_does_not_take_the_place_of_unsent_text(show, tab, agent):
    texts = [{"name": os, "when": {"os": os}} for os in ("linux", "windows")]
    show(page(picker(*texts, live=False)))
    tab.fill("[name=linux]", "old")
    tab.check("[value=windows]")
    tab.fill("[name=windows]", "mine")
    agent.confirmed({"os": "windows", "windows": "its own"})
    expect(tab.locator("[name=windows]")).to_have_value("mine")
    expect(tab.locator("[name=windows]")).to_be_visible()


def test_a_choice_with_no_available_option_names_the_condition_and_comes_back(show, tab, agent):
    options = [{"value": value, "when": {"os": "linux"}} for value in ("rocm", "cuda")]
    gpu = {"name": "gpu", "type": "radio", "options": options, "default": "cuda", "required": True}
    show(page(picker(gpu, template="{os} {gpu}")))
    tab.check("[value=windows]")
    expect(tab.locator("[value=cuda]")).not_to_be_checked()
    tab.check("[value=linux]")
    expect(tab.locator(RESULT)).to_have_text("linux cuda")
    why = "rocm is available only if os is linux."
    assert agent.call({"os": "windows"})["fields"] == {"gpu": why}


def test_on_a_phone_the_reason_for_an_unavailable_option_is_in_view(show, tab):
    tab.set_viewport_size({"width": 360, "height": 640})
    show(page(picker(*({"name": f"more{number}"} for number in range(12)))))
    tab.check("[value=windows]")
    tab.click("[value=brew]", force=True)
    expect(tab.locator(NOTE)).to_contain_text(WHY_NO_BREW)
    expect(tab.locator(NOTE)).to_be_in_viewport(ratio=0.9)
    expect(tab.locator(RESULT)).not_to_be_in_viewport()


@pytest.mark.parametrize("keys", [{}, {"inline": True}, {"encoding": "json"}])
def test_a_hidden_fields_value_is_not_sent(show, plain_tab, api, keys):
    show(page(form(fields=FEEDBACK, action="/api", method="post", **keys)), tab=plain_tab)
    plain_tab.check("[value=no]")
    plain_tab.click(SUBMIT)
    expect(plain_tab.locator("[name=why]")).to_be_focused()
    plain_tab.keyboard.type("second thoughts")
    plain_tab.check("[value=yes]")
    plain_tab.click(SUBMIT)
    [request] = until(plain_tab, lambda: api.requests)
    assert {name: value for name, value in request.fields.items() if value} == {"helpful": "yes"}


def test_without_javascript_every_field_shows(build, plain_browser):
    with new_tab(plain_browser, java_script_enabled=False) as tab:
        tab.goto(build({"index.md": page(form(fields=FEEDBACK))}).url)
        expect(tab.locator("[name=why]")).to_be_visible()


@every_way
@pytest.mark.parametrize("mine", [None, "no"])
def test_text_typed_in_a_call_and_then_hidden_belongs_to_the_call(show, tab, agent, mine):
    show(page(form(fields=FEEDBACK[:2])))
    if mine:
        tab.check(f"[value={mine}]")
    agent.fill({"helpful": "no", "why": "x"} if not mine else {"helpful": "yes"})
    tab.check("[value=no]")
    tab.fill("[name=why]", "typed in the call")
    tab.check("[value=yes]")
    tab.get_by_role("button", name="Cancel").click()
    tab.check("[value=no]")
    expect(tab.locator("[name=why]")).to_have_value("")


@pytest.mark.parametrize("layout", ["stacked", "compact"])
def test_at_the_foot_of_a_window_the_note_covers_nothing(show, tab, layout):
    tab.set_viewport_size({"width": 375, "height": 667})
    show(page(picker(layout=layout), body="# Page\n" + "Words.\n\n" * 30))
    tab.check("[value=brew]")
    tab.check("[value=windows]")
    expect(tab.locator(f"fieldset:has([name=tool]) {NOTE}")).to_contain_text(WHY_NO_BREW)
    covered = """(note) => [...note.closest("form").querySelectorAll("label, pre, button")]
      .filter((part) => {
        const [a, b] = [note, part].map((node) => node.getBoundingClientRect());
        return a.top < b.bottom && b.top < a.bottom;
      }).map((part) => part.textContent)"""
    for at_foot in ("[value=windows]", "[value=brew]", RESULT):
        tab.locator(at_foot).evaluate(
            "(node) => node.scrollIntoView({block: 'end', behavior: 'instant'})"
        )
        assert tab.locator(NOTE).evaluate(covered) == []
    expect(tab.locator("webmcp-form > [aria-live]").first).to_contain_text(WHY_NO_BREW)


@every_way
def test_an_optional_radio_can_be_unchosen_and_a_call_stays_open(show, tab, agent):
    choice = {"type": "radio", "options": ["a", "b"]}
    fields = [
        {"name": "free", **choice},
        {"name": "needed", "required": True, **choice},
        {"name": "preset", "default": "a", **choice},
        {"name": "why", "when": "free"},
    ]
    show(page(form(fields=fields)))
    clear = tab.get_by_role("button", name="Clear choice")
    tab.check("[name=free][value=a]")
    tools = agent.tools()
    tab.check("[name=needed][value=a]")
    clear.click()
    expect(tab.locator("[name=free]:checked")).to_have_count(0)
    expect(tab.locator("[name=why]")).to_be_hidden()
    expect(clear).to_have_count(0)

    call = agent.fill({"free": "b", "needed": "b"})
    tab.focus("[name=free][value=b]")
    for key in ("Tab", "Enter"):
        tab.keyboard.press(key)
    expect(tab.locator("[name=free]").first).to_be_focused()
    assert call.pending
    assert agent.tools() == tools
    tab.click(SUBMIT)
    assert call.answer()["result"] == {"needed": "b", "preset": "a"}
