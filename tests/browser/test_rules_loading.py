"""Whatever stands at `document.modelContext` gets all of a page's tools, and gets them early."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support.agent import Agent, until
from tests.support.calls import TEXT
from tests.support.rules import Person
from tests.support.sites import form, page
from tests.support.ways import every_way, polyfill_script

ONLY_REGISTER_TOOL = """
  window.tools = {};
  const registerTool = (tool) => { tools[tool.name] = tool; };
  Object.defineProperty(document, "modelContext", { value: { registerTool }, configurable: true });
"""
SITE_TOOLS = ["find_tools", "list_pages", "open_page", "read_page", "search_docs"]


@pytest.fixture(scope="module")
def site(build):
    forms = form(fields=TEXT), form("send_amount", fields=[{"name": "n", "type": "number"}])
    return build({"index.md": page(*forms)}, {"site_tools": True})


def test_all_tools_are_registered_by_load(site, tab):
    tab.add_init_script("onload = () => window.atLoad = document.modelContext.getTools()")
    tab.goto(site.url)
    names = tab.evaluate("async () => (await atLoad).map(({ name }) => name)")
    assert sorted(names) == sorted([*SITE_TOOLS, "send_amount", "send_note"])


@pytest.mark.parametrize("when", ["", "DOMContentLoaded"])
@pytest.mark.parametrize("browser_tab", ["tab", "plain_tab"])
def test_an_object_with_only_register_tool_gets_them(site, request, browser_tab, when):
    tab = request.getfixturevalue(browser_tab)
    late = f"document.addEventListener('{when}', () => {{ {ONLY_REGISTER_TOOL} }})"
    tab.add_init_script(late if when else ONLY_REGISTER_TOOL)
    tab.goto(site.url)
    assert sorted(tab.evaluate("Object.keys(tools)")) == sorted(
        [*SITE_TOOLS, "send_amount", "send_note"]
    )
    tab.evaluate("() => { window.answer = tools.send_note.execute({ text: 'x' }); }")
    tab.click("#webmcp-send_note [type=submit]")
    assert tab.evaluate("answer") == {"status": "success", "result": {"text": "x"}}


@every_way
def test_a_page_left_open_across_a_redeploy_is_told_to_reload(show, tab, agent):
    built = show(page(form(fields=TEXT, autosubmit=True)))
    until(tab, agent.tools)
    shutil.rmtree(built.site / "assets/webmcp")
    (built.site / "echo.js").unlink()
    person = Person(tab, built)
    person.type("text", "mine")
    person.submit()
    expect(person.notice).to_contain_text("Reload the page")
    assert "reload the page" in agent.call({"text": "agent's"})["error"]
    person.sees(text="mine")


def test_a_polyfill_that_comes_while_nobody_acts_gets_no_draft(rules_site, plain_tab):
    person, agent = Person(plain_tab, rules_site), Agent(plain_tab, "polyfill")
    person.open("kinds-auto")
    person.type("text", "mine")
    plain_tab.add_script_tag(path=polyfill_script())
    expect(plain_tab.locator("[tooldescription]")).to_have_count(0)
    assert agent.call()["values"] == {"checkbox": False}


@pytest.mark.parametrize("when", ["DOMContentLoaded", "load", "later"])
def test_a_polyfill_may_load_after_the_runtime(rules_site, plain_tab, when):
    """With `every_way` it loads first."""
    script = polyfill_script().read_text(encoding="utf-8")
    plain_tab.add_init_script(f"addEventListener('{when}', () => {{ {script} }})")
    person, agent = Person(plain_tab, rules_site), Agent(plain_tab, "polyfill")
    person.open("note")
    person.type("text", "mine")
    plain_tab.evaluate("dispatchEvent(new Event('later'))")
    person.press("End")
    call = agent.fill({"text": "agent's"})
    expect(person.notice).to_be_focused()
    person.submit()
    assert call.answer()["status"] == "success"
    person.sees(text="mine")
