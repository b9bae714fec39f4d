"""Forms among a theme's tabs, shortcuts and navigation."""

import pytest
from playwright.sync_api import expect

from tests.support.agent import SUBMIT, until
from tests.support.sites import INSTANT, THEMES, form, page

NOTE = form(fields=[{"name": "text"}, {"name": "s", "options": ["a", "b"], "required": True}])
VALUES = {"text": "x", "s": "b"}
NESTED = """\
=== "One"

    Nothing here.

=== "Two"

    ??? note "Closed"

        Some text.
        <!-- form: send_note -->
"""


def test_a_form_in_a_closed_tab_and_details_is_revealed(show, tab, agent):
    extensions = ["pymdownx.details", {"pymdownx.tabbed": {"alternate_style": True}}]
    show(page(NOTE, body=NESTED), theme=THEMES["material"], markdown_extensions=extensions)
    expect(tab.locator("webmcp-form")).to_be_hidden()
    call = agent.start(VALUES)
    expect(tab.locator(".webmcp-status")).to_be_focused()
    expect(tab.locator(SUBMIT)).to_be_in_viewport()
    for key in ("Tab", "Enter"):
        tab.keyboard.press(key)
    assert call.answer()["result"] == VALUES


@pytest.mark.parametrize("theme", ["material", "mkdocs"])
def test_theme_shortcuts_do_not_abandon_a_filled_form(show, tab, agent, theme):
    built = show(
        page(NOTE),
        {"next.md": "# Next"},
        theme={**THEMES[theme], "features": ["navigation.footer"]},
        plugins=["search"],
    )
    call = agent.start(VALUES)
    expect(tab.locator(".webmcp-status")).to_be_focused()
    tab.keyboard.press("n")
    assert call.pending
    assert tab.url == built.url
    tab.click("h1")
    tab.keyboard.press("n")
    tab.wait_for_url(f"{built.url}next/")


def test_repeated_instant_navigation_from_a_page_with_no_form(show, tab, agent):
    counter = "let calls = 0; export default () => ++calls;"
    files = {"deep/form.md": page({**NOTE, "handler": "h.js"}, body="[Back](../index.md)")}
    show("# Home\n[Form](deep/form.md)", {**files, "h.js": counter}, theme=INSTANT)
    tab.wait_for_load_state("networkidle")
    tab.evaluate("window.sameDocument = true")
    for visit in (1, 2, 3):
        tab.click("article >> text=Form")
        expect(tab.locator("[name=s]")).to_have_value("")
        expect(tab.locator("webmcp-form")).to_have_css("display", "block")
        assert agent.confirmed(VALUES) == visit
        tab.click("article >> text=Back")
        until(tab, lambda: not agent.tools())
    assert tab.evaluate("window.sameDocument")


def test_a_hand_written_form_is_highlighted_and_otherwise_left_alone(show, tab, agent, api):
    html = '<form toolname="send_note" tooldescription="d" action="/api"><input name="q">'
    html += "<button>Go</button></form>"
    built = show(html)
    assert html in built.text()
    assert "form.js" not in built.text()
    agent.start({"q": "x"})
    expect(tab.locator("form[toolname]")).to_have_css("outline-style", "dashed")
    tab.click("text=Go")
    tab.wait_for_url("**/api?q=x")


def test_the_highlight_respects_reduced_motion_and_forced_colours(show, tab, agent):
    show(page(NOTE))
    agent.start(VALUES)
    button = tab.locator(":tool-submit-active")
    expect(button).to_have_css("animation-name", "webmcp-pulse")
    tab.emulate_media(reduced_motion="reduce", forced_colors="active")
    expect(button).to_have_css("animation-name", "none")
    expect(button).to_have_css("outline-width", "3px")
    expect(tab.locator(":tool-form-active")).to_have_css("outline-style", "dashed")


def test_css_variables_restyle_the_form(show, tab, agent):
    css = ":root { --webmcp-accent: rgb(1, 2, 3); --webmcp-agent: rgb(4, 5, 6); }"
    show(page(NOTE), {"extra.css": css}, extra_css=["extra.css"])
    agent.start(VALUES)
    expect(tab.locator(":tool-submit-active")).to_have_css("background-color", "rgb(1, 2, 3)")
    expect(tab.locator(":tool-form-active")).to_have_css("outline-color", "rgb(4, 5, 6)")
