"""`share`: a link holds the choices, and a crafted one can do no harm."""

import pytest
from playwright.sync_api import expect

from tests.support.agent import SUBMIT, settle, until
from tests.support.pickers import NOTE, RESULT, picker
from tests.support.sites import INSTANT, form, page

TRACKING = {**INSTANT, "features": ["navigation.instant", "navigation.tracking", "search.share"]}
LONG = "# Install\n\n" + "## Part\n\nText.\n\n" * 30


def test_a_copied_link_restores_the_choices_in_another_browser(show, tab, plain_tab):
    texts = {"name": "q"}, {"name": "h", "default": "x"}, {"name": "fast", "type": "checkbox"}
    declared = picker(*texts, share=True, template="{tool} {os} x={extras} {q} {h} {fast}")
    show(page(declared, body=LONG), theme=TRACKING, plugins=["search"])
    for value in ("uv", "windows", "cli", "maps"):
        tab.check(f"[value={value}]")
    tab.check("[name=fast]")
    tab.fill("webmcp-form [name=q]", "a&b #ü")
    tab.fill("webmcp-form [name=h]", "")
    tab.get_by_role("button", name="Copy link").click()
    link = until(tab, lambda: tab.evaluate("navigator.clipboard.readText()"))

    # The theme has rewritten the fragment by the time our script runs.
    held = []
    plain_tab.route("**/form.js", lambda route: held.append(route))
    plain_tab.goto(link, wait_until="commit")
    until(plain_tab, lambda: held)
    plain_tab.evaluate("history.replaceState(null, '', location.pathname)")
    held[0].continue_()
    expect(plain_tab.locator(RESULT)).to_have_text("uv windows x=cli,maps 'a&b #ü' '' true")
    expect(plain_tab.locator(RESULT)).to_be_in_viewport()
    expect(plain_tab.locator("[data-md-toggle=search]")).not_to_be_checked()


def test_a_query_fills_the_form_and_what_does_not_fit_is_named(show, tab, agent):
    built = show(page(picker({"name": "jobs", "type": "number", "max": 8}, share=True)))
    tab.goto(f"{built.url}?os=windows&tool=brew&release=beta&extras=cli&jobs=9&utm_source=x")
    expect(tab.locator(RESULT)).to_have_text("pip stable windows x=cli")
    ignored = "The link’s value was not used for: Release, Installer, Jobs"
    expect(tab.locator(NOTE)).to_have_text(ignored)
    assert agent.call()["result"] == "pip stable linux x="


@pytest.mark.parametrize("theme", [INSTANT, {"name": "mkdocs", "highlightjs": False}])
def test_links_within_the_site_fill_the_form(show, tab, theme):
    body = '<a href="#?tool=uv">With uv</a>'
    files = {"install.md": page(picker(share=True), body=body)}
    show('<a href="install/#?os=windows">On Windows</a>', files, theme=theme)
    tab.click("text=On Windows")
    expect(tab.locator(RESULT)).to_have_text("pip stable windows x=")
    tab.click("text=With uv")
    expect(tab.locator(RESULT)).to_have_text("uv stable windows x=")


def test_a_crafted_link_submits_nothing_and_fills_nothing_unseen(show, tab, api):
    fields = [
        {"name": "text"},
        {"name": "line"},
        {"name": "to", "type": "hidden", "default": "team"},
        {"name": "secret", "type": "password"},
        {"name": "more", "type": "checkbox"},
        {"name": "folded", "when": "more"},
    ]
    built = show(page(form(fields=fields, action="/api", inline=True, autosubmit=True, share=True)))
    tab.goto(f"{built.url}?text=hi&line=a%1Bb&to=them&secret=s&folded=f&submit=1")
    expect(tab.locator("[name=text]")).to_have_value("hi")
    expect(tab.locator(NOTE)).to_contain_text("Line, Secret, Folded")
    settle(tab)
    assert not api.requests
    tab.check("[name=more]")
    tab.click(SUBMIT)
    [request] = until(tab, lambda: api.requests)
    sent = {name: value for name, [value] in request.query.items() if value}
    assert sent == {"text": "hi", "to": "team", "more": "on"}
