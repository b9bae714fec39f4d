import json
import re

import pytest
from playwright.sync_api import expect

from mkdocs_webmcp._internal.model.form import ALL_TYPES, CHOICE_TYPES
from tests.support.agent import SUBMIT, settle, until
from tests.support.inspector import expect_log, open_tool
from tests.support.pickers import RESULT, picker
from tests.support.sites import INSTANT, THEMES, form, page

NOTE = form(fields=[{"name": "text"}], examples=[{"input": {"text": "hello"}}])
HAND_WRITTEN = (
    '<form toolname="by_hand" tooldescription="d" method="dialog"><button>Go</button></form>'
)


def test_a_declaration_keeps_its_lines(show, tab):
    show(page(form(template="one\ntwo"), inspector=True))
    assert "template: |-\n  one\n  two" in open_tool(tab).locator("pre").first.inner_text()


EVERY_TYPE = [
    {"name": kind, "type": kind, "required": True}
    | ({"options": ["a", "b"]} if kind in CHOICE_TYPES else {})
    for kind in sorted(ALL_TYPES - {"hidden", "file", "password"})
]
LIMITED = [
    {"name": "long", "required": True, "minlength": 12},
    {"name": "short", "required": True, "maxlength": 2},
    {"name": "low", "type": "number", "required": True, "max": -3},
    {"name": "late", "type": "date", "required": True, "min": "2040-01-01"},
    {"name": "code", "required": True, "pattern": r"E\d+", "help": "Such as `E12`."},
]
CONDITIONAL = [
    {"name": "shell", "required": True, "when": {"os": "linux"}},
    {"name": "drive", "required": True, "when": {"os": "windows"}},
    {
        "name": "store",
        "required": True,
        "options": [{"value": "winget", "when": {"os": "windows"}}, "snap"],
    },
]


@pytest.mark.parametrize(
    ("declared", "some_arguments"),
    [
        (form(fields=[*EVERY_TYPE, *LIMITED], autosubmit=True, effect="read"), {"code": "E12"}),
        (
            picker(*CONDITIONAL, template="{os} {shell} {store}"),
            {"os": "linux", "shell": "example", "store": "snap"},
        ),
    ],
)
def test_with_no_example_the_arguments_are_a_valid_call(show, tab, declared, some_arguments):
    show(page(declared), options={"inspector": True, "site_tools": True})
    tool = open_tool(tab)
    arguments = json.loads(tool.get_by_label("Arguments (JSON)").input_value())
    assert arguments.items() >= some_arguments.items()
    for name in ("send_note", "search_docs", "open_page"):
        if name != "send_note":
            tool.locator("summary").click()
            tab.click(f"webmcp-inspector summary:text-is('{name}')")
        tool.get_by_role("button", name="Run").click()
        expect(tool.locator("output")).to_contain_text('"status": "success"')


def test_it_names_a_field_for_which_it_knows_no_value(show, tab):
    show(page(form(fields=[{"name": "code", "required": True, "pattern": "E1"}]), inspector=True))
    expect(open_tool(tab)).to_contain_text("No valid value is known for: code.")


@pytest.mark.slow
@pytest.mark.parametrize("width", [360, 1280])
@pytest.mark.parametrize("theme", ["material", "mkdocs", "readthedocs"])
def test_the_form_and_the_newest_log_line_stay_in_sight(show, tab, theme, width):
    tab.set_viewport_size({"width": width, "height": 740})
    body = "# Page\n\n" + "Text.\n\n" * 30
    show(page(NOTE, body=body), options={"inspector": True}, theme=THEMES[theme])
    tool = open_tool(tab)
    for _ in range(4):
        tool.get_by_role("button", name="Run").click()
        expect(tab.locator("webmcp-form")).to_have_attribute("data-state", "waiting")
        expect(tab.locator(".webmcp-status")).to_be_in_viewport()
        tab.click(SUBMIT)
        expect(tool.locator("output")).to_contain_text("success")
    expect(tab.locator("webmcp-inspector li").last).to_be_in_viewport(ratio=0.9)
    expect(tab.locator("webmcp-inspector li").first).not_to_be_in_viewport()
    tab.evaluate("scrollTo({ top: 1e6, behavior: 'instant' })")
    ours, panel = (tab.locator(part).bounding_box() for part in ("webmcp-form", ".panel"))
    assert ours["x"] + ours["width"] <= panel["x"] or ours["y"] + ours["height"] <= panel["y"]


@pytest.mark.parametrize("has_webmcp", [True, False])
def test_a_replaced_call_shows_no_error(show, request, has_webmcp):
    tab = request.getfixturevalue("tab" if has_webmcp else "plain_tab")
    show(page(NOTE, inspector=True), tab=tab)
    tool = open_tool(tab)
    for text in ("first", "second"):
        tool.get_by_label("Arguments (JSON)").fill(json.dumps({"text": text}))
        tool.get_by_role("button").first.click()
        expect(tab.locator("[name=text]")).to_have_value(text)
        expect(tab.locator("webmcp-form")).to_have_attribute("data-state", "waiting")
    settle(tab)
    expect(tool.locator("output")).to_have_text("Waiting. Confirm or cancel in the form.")
    tab.click(SUBMIT)
    expect(tool.locator("output")).to_contain_text('"second"')


def test_a_live_form_logs_calls_and_not_each_change(show, tab):
    show(page(picker(), inspector=True))
    tab.get_by_label("Windows").check()
    expect(tab.locator(RESULT)).to_contain_text("windows")
    open_tool(tab).get_by_role("button", name="Run").click()
    expect_log(tab, "activated", "submitted by agent", "result {")


def test_with_webmcp_it_compares_runs_and_logs(show, tab):
    show(page(NOTE, inspector=True))
    expect(tab.get_by_text("This browser supports WebMCP.")).to_be_hidden()
    tool = open_tool(tab)
    expect(tab.locator("webmcp-inspector p").first).to_have_text("This browser supports WebMCP.")
    expect(tool).to_contain_text("handler: echo.js")
    expect(tool).to_contain_text("Same schema.")
    assert json.loads(tool.get_by_label("Arguments (JSON)").input_value()) == {"text": "hello"}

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

    # The click has sent the form over to script, whose schema is the manifest's.
    tab.reload()
    expect(tool).to_contain_text("Same schema.")
    tab.eval_on_selector("[name=text]", "input => input.required = true")
    expect(tool).to_contain_text("The schema differs.")


def test_without_webmcp_it_says_so_and_simulates(show, plain_tab):
    show(page({**NOTE, "autosubmit": True}), options={"inspector": True}, tab=plain_tab)
    tool = open_tool(plain_tab)
    expect(plain_tab.locator("webmcp-inspector p").first).to_contain_text("enable-webmcp-testing")
    tool.get_by_role("button", name="Simulate a call").click()
    expect(tool.locator("output")).to_contain_text(re.compile('Simulated answer.*"hello"', re.S))
    expect_log(plain_tab, "activated (simulated)", "submitted by simulated agent", "result")
    tool.get_by_label("Arguments (JSON)").fill("{oops")
    tool.get_by_role("button", name="Simulate a call").click()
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


@pytest.mark.parametrize("theme", ["material", "mkdocs"])
@pytest.mark.parametrize("autosubmit", [True, False])
def test_on_a_phone_a_run_shows_the_form_above_the_panel(show, tab, theme, autosubmit):
    tab.set_viewport_size({"width": 360, "height": 640})
    declared = form(fields=[{"name": "text"}], template="Hi {text}", autosubmit=autosubmit)
    show(page(declared, body="Words.\n\n" * 40, inspector=True), theme=THEMES[theme])
    open_tool(tab).get_by_role("button", name="Run").click()
    is_on_top = """(node) => {
      const { x, bottom } = node.getBoundingClientRect();
      return node.contains(document.elementFromPoint(x + 5, bottom - 3));
    }"""
    part = tab.locator(".webmcp-code" if autosubmit else SUBMIT)
    until(tab, lambda: part.evaluate(is_on_top))


def test_after_a_refused_second_call_the_first_calls_answer_shows(show, tab):
    show(page(NOTE, inspector=True))
    tool = open_tool(tab)
    run, output = tool.get_by_role("button", name="Run"), tool.locator("output")
    run.click()
    expect(tab.locator("[name=text]")).to_have_value("hello")
    tab.fill("[name=text]", "edited")
    for _ in range(2):
        run.click()
        expect(output).to_contain_text(re.compile("error", re.IGNORECASE))
    tab.click(SUBMIT)
    expect(output).to_contain_text('"text": "edited"')
