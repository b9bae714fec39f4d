"""Rules 4 and 5: an agent gets nothing that was not confirmed, and hears of edits."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.support.agent import settle
from tests.support.calls import ALL_KINDS, DEFAULTS
from tests.support.sites import form, page
from tests.support.ways import every_way

UNTOUCHED = {"checkbox": False}
TYPED = {
    "text": "mine", "textarea": "my\nlines", "email": "me@example.org", "tel": "123",
    "url": "https://example.org", "password": "hunter2",
}  # fmt: skip
MOMENTS = {
    "date": "2030-01-31", "time": "09:30", "month": "2030-01", "week": "2030-W05",
    "local": "2030-01-31T09:30",
}  # fmt: skip
CHOSEN = {
    "checkbox": True, "radio": "b", "boxes": ["b"],
    "several": ["a"],
}  # fmt: skip
EVERYTHING = {**TYPED, **MOMENTS, "select": "a", **CHOSEN}
FILE = {"name": "private.txt", "mimeType": "text/plain", "buffer": b"private"}


def fill_in_everything(person, tab):
    person.field("file").set_input_files(FILE)
    for box in ("[name=checkbox]", "[name=radio][value=b]", "[name=boxes][value=b]"):
        tab.click(box)
    tab.click("[name=several] [value=a]")
    person.field("select").press("a")
    for name, value in MOMENTS.items():
        person.field(name).fill(value)
    for name, text in TYPED.items():
        person.type(name, str(text))
    settle(tab)


@every_way
def test_an_autosubmit_call_has_its_own_values_even_if_they_equal_the_draft(person, tab, agent):
    person.open("kinds-auto")
    fill_in_everything(person, tab)
    for given in (EVERYTHING, {**EVERYTHING, "password": "another"}):
        assert agent.call(given)["values"] == given
        assert agent.call()["values"] == UNTOUCHED
    tab.evaluate("addEventListener('webmcp:result', ({ detail }) => window.own = detail.answer)")
    person.submit()
    tab.wait_for_function("window.own")
    assert tab.evaluate("own.values") == {**EVERYTHING, "file": "private.txt"}


@every_way
def test_nothing_of_the_draft_reaches_the_server_or_a_listener(person, tab, agent, api):
    person.open("kinds-post-auto")
    agent.call()
    tab.evaluate("""addEventListener("submit", ({ target }) =>
      window.read = [...target.elements].map((control) => control.value).join())""")
    person.field("file").set_input_files(FILE)
    person.type("text", "private")
    person.field("date").press_sequentially("0131")
    person.field("select").press("a")
    tab.click("[name=several] [value=a]")
    person.type("password", "private")
    assert "edited" not in agent.call()
    before, after = api.requests
    assert after.fields == before.fields
    agent.call({"select": "b", "several": ["b"]})
    assert api.requests[-1].fields == before.fields | {"select": "b", "several": "b"}
    assert "private" not in tab.evaluate("read")
    person.press("!")
    person.sees(text="private", password="private!")
    person.field("date").focus()
    person.press("Tab", "Tab", *"2030")
    person.sees(date="2030-01-31")


@every_way
def test_a_value_that_equals_the_draft_is_no_edit(person, tab, agent):
    person.open("kinds")
    fill_in_everything(person, tab)
    assert agent.confirmed(EVERYTHING) == {
        "values": {**EVERYTHING, "file": "private.txt"},
        "edited": {"file": True},
    }
    fill_in_everything(person, tab)
    assert agent.confirmed()["edited"] == {**EVERYTHING, "password": True, "file": True}


@every_way
def test_the_answer_names_what_was_changed_added_or_emptied(person, tab, agent):
    person.open("kinds-post")
    assert "edited" not in agent.confirmed({"text": "x"})
    given = {"text": "x", "tel": "1", "url": "a:b", "boxes": ["a"], "checkbox": True}
    call = agent.fill(given)
    person.type("text", "y")
    person.type("password", "hunter2")
    person.type("url", "c")
    person.press("Backspace")
    person.type("tel", "")
    person.press("Backspace")
    tab.click("[name=boxes][value=a]")
    tab.click("[name=checkbox]")
    person.submit()
    assert call.answer()["edited"] == {
        "text": "xy", "password": True, "tel": "", "boxes": [], "checkbox": False,
    }  # fmt: skip


@pytest.mark.parametrize("autosubmit", [True, False])
def test_natively_a_call_is_told_from_a_links_values_and_from_the_last_calls(
    show, tab, agent, autosubmit
):
    fields = ALL_KINDS[2:] if autosubmit else ALL_KINDS
    declared = form(fields=fields, handler="h.js", share=True, autosubmit=autosubmit)
    handler = "export default (result, { edited }) => ({ result, edited });"
    built = show(page(declared), {"h.js": handler})
    linked = {"day": "2030-01-31", "one": "a", "radio": "b", "boxes": ["b"]}
    linked |= {} if autosubmit else {"text": "x", "area": "y"}
    tab.goto(f"{built.url}?{urlencode(linked, doseq=True)}")
    expect(tab.locator("[name=one]")).to_have_value("a")
    if autosubmit:
        for given in (linked, {}, linked):
            assert agent.call(given)["result"] == DEFAULTS | given
    else:
        agent.offer(linked | {"many": ["a"], "preset": "a"})
        answer = agent.confirmed({"one": "a", "many": ["a"]})
        assert answer["result"] == DEFAULTS | linked | {"many": ["a"]}
        assert answer["edited"].keys() == linked.keys() - {"one"}
    expect(tab.locator("[tooldescription]")).to_be_attached()


@every_way
class TestACallBetweenAnyTwoKeys:
    @pytest.fixture
    def press(self, person, agent):
        def press(*keys):
            for key in keys:
                key() if callable(key) else person.press(key)
                assert agent.call()["values"] == UNTOUCHED

        person.open("kinds-auto")
        return press

    def test_half_written_values(self, person, press):
        for name, keys, value in [
            ("date", "01312030", "2030-01-31"),
            ("email", ["a", "Space", "b", "Home", "c", "d"], "cda b"),
        ]:
            person.field(name).focus()
            press(*keys)
            person.sees(**{name: value})

    def test_caret_and_undo(self, person, press):
        for name in ("text", "textarea"):
            person.field(name).focus()
            press("1", "4", "ArrowLeft", "2", "3")
            person.sees(**{name: "1234"})
            press("Control+a", "Delete", "Control+z", "Control+Shift+z", "Control+z")
            person.sees(**{name: "1234"})

    def test_composition(self, person, tab, press):
        keyboard = tab.context.new_cdp_session(tab)

        def compose(text):
            caret = {"selectionStart": len(text), "selectionEnd": len(text)}
            return lambda: keyboard.send("Input.imeSetComposition", {"text": text, **caret})

        for name in ("text", "textarea"):
            person.field(name).focus()
            press(compose("に"), lambda: settle(tab), compose("にほ"))
            press(lambda: keyboard.send("Input.insertText", {"text": "日本"}))
            person.sees(**{name: "日本"})
