import json
import random

import pytest
from playwright.sync_api import expect

from tests.support.agent import CALL_EACH, SUBMIT
from tests.support.pickers import picker
from tests.support.sites import form, page
from tests.support.texts import awkward_texts

INSTALL = form(
    autosubmit=True,
    language="bash",
    fields=[
        {"name": "tool", "type": "radio", "options": ["pip", "uv", "conda"], "default": "pip"},
        {"name": "extras", "type": "checkboxes", "options": ["cli", "h2"]},
        {"name": "pre", "type": "checkboxes", "options": {"--pre --upgrade": "Pre-release"}},
        {"name": "target"},
    ],
    template=[
        {"when": {"tool": "pip", "extras": "cli"}, "text": "pip install 'x[{extras}]' {extras}\n"},
        {"when": {"tool": "pip"}, "text": "pip install {pre:raw} -t {target} ${HOME} {a,b}"},
        {"when": {"tool": "uv"}, "text": "uv add {target:raw}"},
    ],
)


@pytest.mark.parametrize(
    ("values", "text"),
    [
        ({"extras": ["h2", "cli"]}, "pip install 'x[cli,h2]' cli h2"),
        (
            {"pre": True, "target": "my dir"},
            "pip install --pre --upgrade -t 'my dir' ${HOME} {a,b}",
        ),
        ({}, "pip install  -t '' ${HOME} {a,b}"),
        ({"tool": "uv", "target": "a b"}, "uv add a b"),
    ],
)
def test_the_first_matching_case_is_filled_in(show, tab, agent, values, text):
    show(page(INSTALL))
    assert agent.call(values) == {"status": "success", "result": text}
    assert tab.text_content(".webmcp-result code") == text


def test_no_matching_case_says_what_is_covered(show, tab, agent):
    show(page(INSTALL))
    covered = 'tool = "pip", extras = ["cli"]; tool = "pip"; tool = "uv"'
    assert agent.call({"tool": "conda"})["error"].endswith(covered)
    tab.reload()
    tab.check("[value=conda]")
    tab.click(SUBMIT)
    expect(tab.get_by_role("status")).to_contain_text("There is no text for these choices.")
    expect(tab.get_by_role("status")).to_contain_text("(Tool is pip and Extras includes cli) or")


def test_a_person_copies_the_text_and_keeps_their_choices(show, plain_tab):
    show(page(INSTALL), tab=plain_tab)
    plain_tab.check("[value=uv]")
    plain_tab.fill("[name=target]", "<b>x</b>")
    plain_tab.press("[name=target]", "Enter")
    plain_tab.get_by_role("button", name="Copy").click()
    expect(plain_tab.get_by_role("button", name="Copied")).to_be_visible()
    assert plain_tab.evaluate("navigator.clipboard.readText()") == "uv add <b>x</b>"
    expect(plain_tab.locator("[value=uv]")).to_be_checked()


def test_a_prompt_is_shown_but_not_copied_and_an_empty_folder_is_named(show, tab, agent):
    fields = [{"name": "dir", "label": "Folder"}]
    session = form(autosubmit=True, language="console", fields=fields, template="$ ls {dir}/a\nb")
    show(page(session))
    assert agent.call()["fields"] == {"dir": "Fill in this field."}
    assert agent.call({"dir": "my app"})["result"] == "ls 'my app'/a"
    assert tab.text_content(".webmcp-result code") == "$ ls 'my app'/a\nb"
    tab.get_by_role("button", name="Copy").click()
    expect(tab.get_by_role("button", name="Copied")).to_be_visible()
    assert tab.evaluate("navigator.clipboard.readText()") == "ls 'my app'/a"


def test_json_keeps_numbers_and_booleans(show, agent):
    fields = [{"name": "n", "type": "number"}, {"name": "b", "type": "checkbox"}]
    show(
        page(
            form(autosubmit=True, language="json", fields=fields, template='[{n}, {b}, "v{n:raw}"]')
        )
    )
    assert json.loads(agent.call({"n": 3, "b": True})["result"]) == [3, True, "v3"]
    assert json.loads(agent.call()["result"]) == [None, False, "v"]


def test_an_error_case_refuses_with_its_message(show, tab, agent):
    cases = [{"when": {"tool": "conda"}, "error": "No {tool} package yet."}, {"text": "a"}]
    show(page(INSTALL | {"template": cases}))
    assert agent.call({"tool": "conda"}) == {"status": "error", "error": "No conda package yet."}
    tab.reload()
    tab.check("[value=conda]")
    tab.click(SUBMIT)
    expect(tab.get_by_role("status")).to_contain_text("No conda package yet.")


def test_in_an_error_case_the_person_reads_labels_and_the_agent_values(show, tab, agent):
    show(page(picker(template=[{"when": {"os": "windows"}, "error": "Not on {os}."}, "a"])))
    tab.check("[value=windows]")
    expect(tab.locator(".webmcp-result")).to_have_text("Not on Windows.")
    assert agent.call({"os": "windows"})["error"] == "Not on windows."


def test_any_text_comes_through_the_page_as_one_value(show, tab, agent):
    """The other languages have their judges in `tests/building/test_template_judges.py`."""
    fields = [{"name": "text", "type": "textarea"}]
    show(page(form(autosubmit=True, language="json", template="[{text}]", fields=fields)))
    agent.call()
    # Spaces alone count as no value.
    texts = [
        f"{text}." if not text.strip(" \ufeff").strip() else text
        for text in awkward_texts(random.Random(1), 200)
    ]
    results = tab.evaluate(CALL_EACH, [{"text": text} for text in texts])
    assert list(map(json.loads, results)) == [[text] for text in texts]
