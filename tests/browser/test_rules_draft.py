"""Rules 2 and 3: the draft is the person's, and what happens in a call belongs to that call."""

from playwright.sync_api import expect

from tests.support.calls import finish
from tests.support.rules import end_send
from tests.support.ways import WAYS_THAT_WITHDRAW, every_way


@every_way
def test_the_draft_is_back_however_a_call_ends(person, tab, agent, way):
    def confirm(call):
        person.submit()
        end_send(tab)
        assert call.answer()["values"] == {"text": "agent's, edited", "other": "agent's"}

    def fail(call):
        person.submit()
        end_send(tab, failed=True)
        assert call.answer()["status"] == "error"
        person.sees(text="agent's, edited", other="agent's")

    def withdraw_while_sending(call):
        person.submit()
        person.sees_state("working")
        call.abort()

    endings = [
        confirm,
        lambda call: person.cancel(),
        lambda call: (fail(call), person.cancel()),
        lambda call: (fail(call), person.submit(), end_send(tab)),
        lambda call: tab.evaluate("document.querySelector('webmcp-form form').reset()"),
    ]
    if way in WAYS_THAT_WITHDRAW:
        endings += [lambda call: call.abort(), withdraw_while_sending]
    person.open("held")
    person.type("text", "mine")
    for end in endings:
        call = agent.fill({"text": "agent's", "other": "agent's"})
        person.type("text", ", edited")
        end(call)
        person.sees(text="mine", other="")
        call.outcome()


@every_way
def test_a_draft_with_unsent_text_comes_back_whole(person, agent, api):
    person.open("note")
    for name in ("text", "other", "third"):
        person.type(name, "mine")
    agent.confirmed({"text": "agent's", "other": "mine"})
    assert api.requests[0].fields == {"text": "agent's", "other": "mine", "third": "mine"}
    person.sees(text="mine", other="mine", third="mine")

    agent.confirmed({"text": "mine"})
    person.sees(text="", other="", third="")


@every_way
def test_a_second_call_replaces_all_but_the_persons_work(person, tab, agent):
    person.open("held")
    person.type("text", "mine")
    agent.fill({"text": "first", "other": "first"})
    second = agent.fill({"other": "first", "third": "second"})
    person.sees(text="mine", other="first", third="second")

    assert agent.start({"other": "bad", "unknown": 1}).refused()
    person.sees(text="mine", other="first", third="second")
    person.sees_state("waiting")

    person.type("third", " ed")
    assert agent.start({"other": "third", "third": "third"}).refused()
    person.press(*"it")
    person.sees(text="mine", other="first", third="second edit")
    person.press("Enter")
    assert agent.start({"third": "fourth"}).refused()
    end_send(tab)
    assert second.answer()["values"] == {"text": "mine", "other": "first", "third": "second edit"}


@every_way
def test_what_a_failed_send_left_gives_way_until_it_is_changed(person, tab, agent):
    person.open("held")
    for given in ({"text": "first", "other": "first"}, {"text": "first"}):
        agent.fill(given)
        person.sees(text="first", other=given.get("other", ""))
        person.submit()
        end_send(tab, failed=True)
    person.type("text", " mended")
    assert agent.start({"text": "third"}).refused()
    expect(person.field("text")).to_be_focused()
    person.submit()
    end_send(tab)
    assert tab.evaluate("sent.at(-1)") == {"text": "first mended"}
    person.sees(text="")


@every_way
def test_the_person_types_on_while_an_autosubmit_call_runs(person, tab, agent):
    person.open("slow")
    person.type("text", "ad")
    person.press("ArrowLeft")
    call = agent.fill({"text": "agent's"})
    person.press("b")
    finish(tab, "agent's")
    assert call.answer()["result"] == {"text": "agent's"}
    person.press("c")
    person.sees(text="abcd")


@every_way
def test_a_handler_that_resets_its_form_spares_the_draft(person, agent):
    person.open("resets")
    person.type("text", "mine")
    assert agent.confirmed({"text": "agent's"}) == {"text": "agent's"}
    person.sees(text="mine")
