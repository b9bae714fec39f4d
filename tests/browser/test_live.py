"""`live`: the result follows the fields."""

import pytest
from playwright.sync_api import expect

from tests.support.agent import settle, until
from tests.support.calls import SLOW, finish
from tests.support.pickers import RESULT, picker
from tests.support.sites import INSTANT, THEMES, form, page

SPOKEN = """() => {
  window.spoken = [];
  for (const region of document.querySelectorAll("webmcp-form :is([aria-live], [role=status])")) {
    new MutationObserver(() => region.textContent && spoken.push(region.textContent))
      .observe(region, { childList: true });
  }
}"""


def test_it_says_what_is_missing_or_wrong_and_then_follows_each_key(show, tab):
    name = {"name": "name", "label": "Project", "required": True, "pattern": "[a-z ]+"}
    show(page(picker(name, template="new {name}")))
    result = tab.locator(".webmcp-result")
    expect(result).to_have_text("To see the result, fill in: Project")
    assert tab.locator("webmcp-form :is([type=submit], [aria-invalid])").count() == 0

    tab.evaluate(SPOKEN)
    tab.click("[name=name]")
    tab.keyboard.type("my app")
    expect(tab.locator(RESULT)).to_have_text("new 'my app'")
    assert until(tab, lambda: tab.evaluate("spoken")) == ["new 'my app'"]
    tab.keyboard.press("Enter")
    tab.get_by_role("button", name="Copy").click()
    assert until(tab, lambda: tab.evaluate("navigator.clipboard.readText()")) == "new 'my app'"
    tab.fill("[name=name]", "9")
    expect(result).to_have_text("Project: This is not in the expected format.")


def test_an_agents_result_is_marked_and_leaves_the_persons_choices(show, tab, agent):
    show(page(picker()))
    tab.check("[value=uv]")
    assert agent.call({"os": "windows"})["result"] == "pip stable windows x="
    expect(tab.get_by_role("status")).to_contain_text("An agent used this form.")
    expect(tab.locator(".webmcp-result dl")).to_contain_text("SystemWindows")
    expect(tab.locator("[value=uv]")).to_be_checked()
    tab.click("text=Back to my choices")
    expect(tab.locator(".webmcp-result")).to_have_text("uv stable linux x=Copy")
    expect(tab.get_by_role("status")).to_have_text("")


def test_a_slow_result_goes_at_once_and_a_late_one_is_dropped(show, tab):
    fields = [{"name": "text", "default": "1"}]
    show(page(form(fields=fields, handler="h.js", effect="read", live=True)), {"h.js": SLOW})
    result = tab.locator(".webmcp-result")
    finish(tab, "1")
    expect(result).to_have_text("Text1")
    tab.fill("[name=text]", "2")
    expect(result).to_have_text("Working…")
    until(tab, lambda: tab.evaluate("!!finish[2]"))
    tab.fill("[name=text]", "3")
    finish(tab, "3")
    finish(tab, "2")
    settle(tab)
    expect(result).to_have_text("Text3")
    assert tab.evaluate("signals[1].aborted")


def test_a_table_fetches_its_data_only_when_seen_or_called(show, tab, agent):
    fetched = []
    tab.on("request", lambda request: "/data/" in request.url and fetched.append(request.url))
    declared = form(lookup="rows.csv", live=True, fields=[{"name": "code"}])
    show(page(declared, body="Text.\n\n" * 200), {"rows.csv": "code\nA1\nB2\n"})
    expect(tab.locator(".webmcp-note")).to_be_attached()
    settle(tab)
    assert not fetched
    tab.locator("webmcp-form").scroll_into_view_if_needed()
    expect(tab.locator(".webmcp-table td")).to_have_text(["A1", "B2"])
    tab.fill("[name=code]", "b")
    expect(tab.locator(".webmcp-table td")).to_have_text(["B2"])
    assert len(fetched) == 1

    tab.goto(f"{tab.url}?again")
    assert agent.call({"code": "a"})["result"] == [{"code": "A1"}]
    expect(tab.locator(".webmcp-table td")).to_have_text(["A1"])


def test_it_starts_after_instant_navigation_with_one_copy_button(show, tab):
    theme = {**INSTANT, "features": ["navigation.instant", "content.code.copy"]}
    show("[Install](install.md)", {"install.md": page(picker())}, theme=theme)
    tab.click("article >> text=Install")
    expect(tab.locator(RESULT)).to_have_text("pip stable linux x=")
    expect(tab.locator("webmcp-form button:visible")).to_have_text(["Copy"])


@pytest.mark.parametrize("theme", THEMES)
def test_a_picker_and_a_feedback_box_are_small_and_fit_a_phone(show, tab, theme):
    from axe_playwright_python.sync_playwright import Axe

    helpful = {"name": "helpful", "type": "radio", "options": ["Yes", "No"], "required": True}
    fields = [helpful, {"name": "why", "when": {"helpful": "No"}}]
    box = form("rate_page", title="Was this page helpful?", layout="compact", fields=fields)
    show(page(picker(share=True), box), theme=THEMES[theme])
    tab.check("[value=windows]")
    expect(tab.locator(RESULT)).to_contain_text("windows")
    heights = tab.locator("webmcp-form").evaluate_all("all => all.map((it) => it.offsetHeight)")
    assert heights[0] <= 320
    assert heights[1] <= 120
    tab.set_viewport_size({"width": 360, "height": 700})
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    assert Axe().run(tab, context="webmcp-form").response["violations"] == []


def test_a_failure_stays_one_when_the_person_comes_to_the_form(show, tab):
    cases = [{"when": {"os": "linux"}, "error": "Not yet."}, {"text": "{tool}"}]
    show(page(picker(template=cases)))
    expect(tab.locator(".webmcp-result")).to_have_text("Not yet.")
    tab.focus("[value=stable]")
    settle(tab)
    expect(tab.locator("webmcp-form")).to_have_attribute("data-state", "error")
