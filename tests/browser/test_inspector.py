import json
import re

from playwright.sync_api import expect

from tests.support.agent import SUBMIT
from tests.support.sites import INSTANT, form, page

NOTE = form(fields=[{"name": "text"}], examples=[{"input": {"text": "hello"}}])
HAND_WRITTEN = (
    '<form toolname="by_hand" tooldescription="d" method="dialog"><button>Go</button></form>'
)


def open_tool(tab, name="send_note"):
    tab.click("webmcp-inspector >> text=WebMCP inspector")
    tab.click(f"webmcp-inspector summary:text-is('{name}')")
    return tab.locator("webmcp-inspector details details[open]")


def expect_log(tab, *lines):
    patterns = [re.compile(re.escape(line)) for line in lines]
    expect(tab.locator("webmcp-inspector li")).to_have_text(patterns)


def test_a_declaration_keeps_its_lines(show, tab):
    show(page(form(template="one\ntwo"), inspector=True))
    assert "template: |-\n  one\n  two" in open_tool(tab).locator("pre").first.inner_text()


def test_with_no_example_the_required_arguments_are_prefilled(show, tab):
    kinds = {"a": {}, "b": {"options": ["x", "y"]}, "c": {"type": "number", "min": 2}}
    fields = [{"name": name, "required": True, **keys} for name, keys in kinds.items()]
    show(page(form(fields=[*fields, {"name": "optional"}]), inspector=True))
    arguments = open_tool(tab).get_by_label("Arguments")
    assert json.loads(arguments.input_value()) == {"a": "", "b": "x", "c": 2}


def test_with_webmcp_it_compares_runs_and_logs(show, tab):
    show(page(NOTE, inspector=True))
    expect(tab.get_by_text("This browser supports WebMCP.")).to_be_hidden()
    tool = open_tool(tab)
    expect(tab.locator("webmcp-inspector p").first).to_have_text("This browser supports WebMCP.")
    expect(tool).to_contain_text("handler: echo.js")
    expect(tool).to_contain_text("Same schema.")
    assert json.loads(tool.get_by_label("Arguments").input_value()) == {"text": "hello"}

    tool.get_by_role("button", name="Run").click()
    expect(tab.locator(".webmcp-status")).to_contain_text("An agent filled in")
    tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    expect(tool.locator("output")).to_contain_text('"text": "hello"')
    tool.get_by_role("button", name="Run").click()
    tab.click(".webmcp-cancel")
    tab.click(SUBMIT)
    expect_log(
        tab, "activated", "submitted by agent", "result {", "activated", "cancelled by person",
        "submitted by person", "result {",
    )  # fmt: skip

    tab.eval_on_selector("[name=text]", "input => input.required = true")
    expect(tool).to_contain_text("The schema differs.")


def test_without_webmcp_it_says_so_and_simulates(show, plain_tab):
    show(page({**NOTE, "autosubmit": True}), options={"inspector": True}, tab=plain_tab)
    tool = open_tool(plain_tab)
    expect(plain_tab.locator("webmcp-inspector p").first).to_contain_text("enable-webmcp-testing")
    tool.get_by_role("button", name="Simulate a call").click()
    expect(tool.locator("output")).to_contain_text(re.compile('Simulated answer.*"hello"', re.S))
    expect_log(plain_tab, "activated (simulated)", "submitted by simulated agent", "result")
    tool.get_by_label("Arguments").fill("{oops")
    tool.get_by_role("button").click()
    expect(tool.locator("output")).to_contain_text("SyntaxError")


def test_it_follows_hand_written_forms_and_instant_navigation(show, tab, agent):
    files = {"other.md": HAND_WRITTEN}
    show(page(NOTE, body="[On](other.md)"), files, {"inspector": True}, theme=INSTANT)
    tab.wait_for_load_state("networkidle")
    tab.click("article >> text=On")
    expect(tab.locator("webmcp-inspector details details summary")).to_have_text(["by_hand"])
    agent.start(name="by_hand").abort()
    expect_log(tab, "by_hand: activated", "by_hand: cancelled by agent")


def test_a_production_build_holds_none_of_it(build):
    built = build({"index.md": page(NOTE)})
    assert not built.files_holding("inspector")
    assert not list(built.site.rglob("*inspector*"))
