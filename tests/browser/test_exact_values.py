"""An agent's value arrives exactly, or the call fails and names the field."""

import pytest
from playwright.sync_api import expect

from tests.support.agent import settle, until
from tests.support.sites import form, page
from tests.support.ways import every_way

BUILDS = {"template": "Text", "autosubmit": True}
FIELDS = [
    {"name": "amount", "type": "number", "step": "any"},
    {"name": "count", "type": "number"},
    {"name": "level", "type": "range", "max": 10, "default": 5},
    {"name": "tint", "type": "color"},
]


@pytest.mark.parametrize("autosubmit", [True, False])
def test_values_arrive_exactly_or_fail(show, agent, autosubmit):
    built = show(page(form(fields=FIELDS, autosubmit=autosubmit)))
    assert "tooldescription=" in built.text()
    assert agent.tools()["send_note"]["inputSchema"] == built.tools["send_note"]["inputSchema"]
    given = {"amount": 12345.67, "count": 4294967297, "level": 10, "tint": "#112233"}
    call = agent.call if autosubmit else agent.confirmed
    assert call(given) == {"status": "success", "result": given}
    for wrong in ({"level": 6.6}, {"level": 50}, {"tint": "teal"}, {"count": 1234567.5}):
        assert agent.call(wrong)["fields"].keys() == wrong.keys()


def test_the_person_types_a_number_on_through_calls(show, tab, agent):
    show(page(form(fields=FIELDS, autosubmit=True)))
    tab.focus("[name=amount]")
    for key in [*"-1.05", "Home", "Delete", *"32"]:
        tab.keyboard.press(key)
        settle(tab)
        assert agent.call({"amount": 7})["result"]["amount"] == 7
    expect(tab.locator("[name=amount]")).to_have_value("321.05")


def test_one_line_is_trimmed_and_spaces_alone_are_empty(show, tab, agent, api):
    fields = [
        {"name": "line", "required": True, "pattern": "[a-z]+"},
        {"name": "area", "type": "textarea"},
        {"name": "blank"},
        {"name": "more", "required": True, "when": "blank"},
        {"name": "secret", "type": "password"},
    ]
    show(page(form(fields=fields, action="/api", method="post", inline=True)))
    assert agent.call({"line": "  "})["fields"] == {"line": "Fill in this field."}
    typed = {"line": " app ", "area": " a\n", "blank": " ", "secret": " s "}
    assert agent.confirmed(typed) == {"status": "success", "result": {"ok": True}}
    for name, text in typed.items():
        tab.fill(f"[name={name}]", text)
    tab.click("webmcp-form [type=submit]")
    expect(tab.locator("[name=line]")).to_have_value("")
    sent = {"line": "app", "area": " a\r\n", "blank": "", "secret": " s "}
    assert [request.fields for request in api.requests] == [sent, sent]


@every_way
@pytest.mark.parametrize(
    "keys",
    [
        {"template": "echo {title}", "language": "sh", "autosubmit": True},
        {"template": "echo {title}", "language": "sh", "live": True},
        {"link": "https://example.org/{title}", "autosubmit": True},
        {"autosubmit": True},
    ],
    ids=["template", "live", "link", "handler"],
)
def test_a_line_break_in_one_line_fails_where_nobody_confirms(show, agent, keys):
    show(page(form(fields=[{"name": "title"}], **keys)))
    assert list(agent.call({"title": "a\nb"})["fields"]) == ["title"]
    assert "word" in str(agent.call({"title": "word\n"}))


def test_each_type_of_one_line_refuses_a_line_break(show, agent):
    given = {"search": "a\nb", "tel": "1\n2", "email": "a\nb@c.de", "url": "https://a/\nb"}
    given["password"] = "a\r"
    show(page(*(form(t, fields=[{"name": "a", "type": t}], **BUILDS) for t in given)))
    for name, value in given.items():
        assert list(agent.call({"a": value}, name)["fields"]) == ["a"]


def test_a_number_for_a_text_is_not_rounded_where_nobody_confirms(show, agent):
    show(page(form(fields=[{"name": "area", "type": "textarea"}], autosubmit=True)))
    assert agent.call({"area": 12345.67})["result"] == {"area": "12345.67"}


def test_a_password_that_a_second_call_repeats_counts_as_given(show, agent):
    show(page(form(fields=[{"name": "key", "type": "password"}])))
    agent.offer({"key": "same"})
    assert agent.confirmed({"key": "same"})["result"] == {"key": "same"}


def test_other_forms_stay_native(show, tab):
    fields = [
        {"name": "day", "type": "date"},
        {"name": "os", "options": ["a", "b"]},
        {"name": "page", "type": "hidden", "default": "a"},
    ]
    confirmed = form("get_text", fields=[{"name": "a"}], template="{a}")
    show(page(form(fields=fields, **BUILDS), confirmed))
    expect(tab.locator("webmcp-form[data-state] form[toolname][tooldescription]")).to_have_count(2)


def test_devtools_finds_no_fault_in_a_form_that_goes_by_script(show, tab, agent):
    issues = []
    devtools = tab.context.new_cdp_session(tab)
    devtools.on("Audits.issueAdded", lambda event: issues.append(str(event)))
    devtools.send("Audits.enable")
    text = form("send_text", fields=[{"name": "replaceWith"}], live=True, template="{replaceWith}")
    show(page(form(fields=FIELDS, autosubmit=True), text))
    assert agent.call({"amount": 12345.67})["result"]["amount"] == 12345.67
    assert agent.call({"replaceWith": "a"}, "send_text")["result"] == "a"
    assert sorted(agent.tools()) == ["send_note", "send_text"]
    # Issues come in order, so once this one is there, none of ours is still on its way.
    tab.evaluate("document.body.insertAdjacentHTML('beforeend', '<form tooldescription=d></form>')")
    until(tab, lambda: any("MissingToolName" in issue for issue in issues))
    assert len([issue for issue in issues if "ModelContext" in issue]) == 1


def test_someone_who_types_before_the_script_has_come_keeps_their_place(build, tab, agent):
    built = build({"index.md": page(form(fields=[{"name": "title"}], **BUILDS))})
    held = []
    tab.route("**/page/form.js", lambda route: held.append(route))
    tab.goto(built.url, wait_until="commit")
    tab.locator("[name=title]").press_sequentially("mi")
    until(tab, lambda: held)[0].continue_()
    expect(tab.locator("webmcp-form[data-state]")).to_be_attached()
    assert list(agent.call({"title": "a\nb"})["fields"]) == ["title"]
    tab.keyboard.type("ne")
    expect(tab.locator("[name=title]")).to_have_value("mine")
