"""`share`: a link holds the choices, and a crafted one can do no harm."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.support.agent import SUBMIT, settle, until
from tests.support.pickers import NOTE, RESULT, picker
from tests.support.sites import INSTANT, THEMES, form, page

TRACKING = {**INSTANT, "features": ["navigation.instant", "navigation.tracking", "search.share"]}
LONG = "# Install\n\n" + "## Part\n\nText.\n\n" * 30


def test_a_copied_link_restores_the_choices_in_another_browser(show, tab, plain_tab):
    texts = {"name": "q"}, {"name": "h", "default": "x"}, {"name": "fast", "type": "checkbox"}
    declared = picker(*texts, share=True, template="{tool} {os} x={extras} {q} {h} {fast}")
    show(page(declared, body=LONG), theme=TRACKING, plugins=["search"])
    for value in ("uv", "windows", "cli", "maps"):
        tab.check(f"[value={value}]")
    tab.check("[name=fast]")
    tab.fill("webmcp-form [name=q]", "~/a+b ü@c")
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
    expect(plain_tab.locator(RESULT)).to_have_text("uv windows x=cli,maps ~/'a+b ü@c' '' true")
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


def test_a_link_replaces_the_text_of_an_earlier_link_but_not_the_persons(show, tab):
    body = "[One](#?text=one) [Two](#?text=two)"
    show(page(picker({"name": "text"}, share=True, template="{text}"), body=body))
    for text in ("One", "Two"):
        tab.get_by_role("link", name=text).click()
        expect(tab.locator(RESULT)).to_have_text(text.lower())
    tab.fill("[name=text]", "mine")
    tab.get_by_role("link", name="One").click()
    expect(tab.locator(NOTE)).to_contain_text("was not used for: Text")
    expect(tab.locator(RESULT)).to_have_text("mine")


def test_a_crafted_link_submits_nothing_and_fills_nothing_unseen(show, tab, api):
    fields = [
        {"name": "text"},
        {"name": "line"},
        {"name": "to", "type": "hidden", "default": "team"},
        {"name": "secret", "type": "password"},
        {"name": "more", "type": "checkbox"},
        {"name": "folded", "when": "more"},
    ]
    keys = {"action": "/api", "method": "post", "inline": True, "autosubmit": True}
    built = show(page(form(fields=fields, share=True, **keys)))
    tab.goto(f"{built.url}?text=hi&line=a%1Bb&to=them&secret=s&folded=f&submit=1")
    expect(tab.locator("[name=text]")).to_have_value("hi")
    expect(tab.locator(NOTE)).to_contain_text("Line, Secret, Folded")
    settle(tab)
    assert not api.requests
    tab.check("[name=more]")
    tab.click(SUBMIT)
    [request] = until(tab, lambda: api.requests)
    sent = {name: value for name, value in request.fields.items() if value}
    assert sent == {"text": "hi", "to": "team", "more": "on"}


def test_a_link_cannot_take_back_a_choice_that_nobody_else_can(show, tab):
    """The check of a template's quoting counts on such a field having a value."""
    size = {"name": "size", "options": ["s", "m"], "default": "s"}
    built = show(page(picker(size, share=True, template="{tool} {os} {size}")))
    tab.goto(f"{built.url}?os=&size=&tool=uv")
    expect(tab.locator(RESULT)).to_have_text("uv linux s")
    expect(tab.locator(NOTE)).to_contain_text("System, Size")


def test_a_link_fills_a_field_whose_default_starts_out_unavailable(show, tab):
    options = [{"value": "msi", "when": {"os": "windows"}}, "zip", "tar"]
    package = {"name": "package", "type": "radio", "options": options, "default": "msi"}
    built = show(page(picker(package, share=True, template="{os} {package}")))
    tab.goto(f"{built.url}?package=tar")
    expect(tab.locator(RESULT)).to_have_text("linux tar")


def test_back_keeps_what_the_person_chose_after_the_link(show, tab):
    built = show("Home", {"install.md": page(picker(share=True), body="[Down](#part)\n\n## Part")})
    tab.goto(f"{built.url}install/#?os=windows&tool=uv")
    expect(tab.locator(RESULT)).to_have_text("uv stable windows x=")
    tab.check("[value=linux]")
    tab.click("text=Down")
    tab.go_back()
    settle(tab)
    expect(tab.locator(RESULT)).to_have_text("uv stable linux x=")

    tab.goto(built.url)
    tab.go_back()
    expect(tab.locator(RESULT)).to_have_text("uv stable linux x=")


def copy_link(tab):
    tab.evaluate("navigator.clipboard.writeText('')")
    tab.locator(".webmcp-share").click()
    return until(tab, lambda: tab.evaluate("navigator.clipboard.readText()"))


@pytest.mark.parametrize("theme", [INSTANT, THEMES["mkdocs"]])
def test_a_copied_link_means_one_thing_whatever_the_tab_holds(show, tab, theme):
    fields = {"name": "text"}, {"name": "fast", "type": "checkbox"}
    show(page(picker(*fields, share=True, template="{tool} x={extras} {text} {fast}")), theme=theme)
    plain = tab.locator(RESULT).text_content()
    first = copy_link(tab)
    for box in ("[value=uv]", "[value=cli]", "[name=fast]"):
        tab.check(box)
    tab.fill("[name=text]", "mine")
    second = copy_link(tab)
    tab.goto(first)
    expect(tab.locator(RESULT)).to_have_text(plain)
    tab.goto(second)
    expect(tab.locator(RESULT)).to_have_text("uv x=cli mine true")
    tab.go_back()
    expect(tab.locator(RESULT)).to_have_text(plain)
    tab.go_forward()
    # After Back, Material goes to the same address once more. Playwright may take that for the
    # step forward, and the reload would then overtake the real one.
    expect(tab.locator(RESULT)).to_have_text("uv x=cli mine true")
    tab.reload()
    expect(tab.locator(RESULT)).to_have_text("uv x=cli mine true")


def test_the_address_follows_the_choices_but_not_free_text_or_an_agent(show, tab, agent):
    built = show(page(picker({"name": "text"}, share=True)))
    entries = tab.evaluate("history.length")
    agent.call({"os": "windows"})
    assert tab.url == built.url
    tab.check("[value=uv]")
    tab.fill("[name=text]", "private")
    tab.check("[value=cli]")
    expect(tab).to_have_url(f"{built.url}#?release=stable&os=linux&tool=uv&extras=cli")
    assert tab.evaluate("history.length") == entries
    tab.reload()
    expect(tab.locator(RESULT)).to_have_text("uv stable linux x=cli")


def test_a_link_leaves_the_address_once_the_person_overrules_it(show, tab):
    built = show(page(picker(share=True, live=False)))
    tab.goto(f"{built.url}#?os=windows&tool=uv")
    tab.check("[value=linux]")
    expect(tab).to_have_url(f"{built.url}#?tool=uv")


def test_no_link_replaces_a_message_that_is_being_written(show, tab):
    built = show(page(form(fields=[{"name": "text"}], share=True)))
    tab.fill("[name=text]", "mine")
    tab.goto(f"{built.url}#?text=theirs")
    expect(tab.locator(NOTE)).to_contain_text("was not used for: Text")
    expect(tab.locator("[name=text]")).to_have_value("mine")


def test_a_link_leads_to_the_form_that_it_says_most_about(show, tab):
    fields = [{"name": "os"}, {"name": "text"}]
    report = form("report_bug", share=True, fields=fields, language="text", template="{os} {text}")
    body = f"{LONG}<!-- form: send_note -->\n\n{LONG}"
    built = show(page(picker(share=True), report, body=body))
    tab.goto(f"{built.url}?os=windows&tool=uv")
    expect(tab.locator("#webmcp-report_bug [name=os]")).to_have_value("windows")
    expect(tab.locator(RESULT)).to_have_text("uv stable windows x=")
    expect(tab.locator(RESULT)).to_be_in_viewport()
    tab.goto(f"{built.url}?os=windows&text=hi")
    expect(tab.locator("[name=text]")).to_be_in_viewport()


def test_a_copied_link_says_that_it_leaves_out_a_raw_field(show, tab):
    fields = {"name": "flags"}, {"name": "key", "type": "password"}
    show(page(picker(*fields, share=True, template="{tool} x{flags:raw} {key}")))
    tab.fill("[name=flags]", "-v")
    tab.fill("[name=key]", "hush")
    tab.get_by_role("button", name="Copy link").click()
    link = until(tab, lambda: tab.evaluate("navigator.clipboard.readText()"))
    expect(tab.locator(NOTE)).to_have_text("The link leaves out: Flags")
    assert ("hush" in link, "-v" in link) == (False, False)
    tab.goto("about:blank")
    tab.goto(link)
    expect(tab.locator(NOTE)).to_have_text("The link’s value was not used for: Flags")
    expect(tab.locator(RESULT)).to_have_text("pip x ''")


def test_a_link_gives_a_command_only_plain_words(show, tab):
    fields = {"name": "script", "default": "a | b"}, {"name": "text"}
    blocks = ["npx -c {script}", {"language": "text", "text": "{text}"}]
    built = show(page(picker(*fields, share=True, template={"blocks": blocks})))
    for value in ["a; b", "a\nb", "$(a)", "--a", "a  b", "a --b", "~a", "a:"]:
        tab.goto("about:blank")
        tab.goto(f"{built.url}#?{urlencode({'script': value, 'text': 'a; b'})}")
        expect(tab.locator(NOTE)).to_have_text("The link’s value was not used for: Script")
        expect(tab.locator(RESULT)).to_have_text(["npx -c 'a | b'", "a; b"])

    tab.fill("[name=script]", "mine; all")
    expect(tab.locator(RESULT).first).to_have_text("npx -c 'mine; all'")
    tab.get_by_role("button", name="Copy link").click()
    expect(tab.locator(NOTE)).to_have_text("The link leaves out: Script")
    link = until(tab, lambda: tab.evaluate("navigator.clipboard.readText()"))
    assert "mine" not in link
    tab.goto("about:blank")
    tab.goto(link)
    expect(tab.locator(NOTE)).to_have_text("The link’s value was not used for: Script")
    tab.check("[value=uv]")
    expect(tab).not_to_have_url(re.compile("left-out"))


def test_a_partial_that_knows_nothing_of_live_still_offers_the_link(show, tab):
    partial = """<form{{ form.attributes|attributes }}>
        {% for field in form.fields %}{{ field }}{% endfor %}
        <div class="webmcp-buttons"><button type="submit">{{ form.button }}</button></div>
        <div class="webmcp-status" role="status"></div><div class="webmcp-result"></div></form>"""
    theme = {**THEMES["mkdocs"], "custom_dir": "overrides"}
    show(page(picker(share=True)), {"../overrides/webmcp/form.html": partial}, theme=theme)
    expect(tab.locator("webmcp-form button:visible")).to_have_text(["Copy", "Copy link"])


@pytest.mark.parametrize("live", [True, False])
def test_the_link_under_an_agents_result_is_that_results(show, tab, agent, live):
    show(page(picker(share=True, live=live)))
    tab.check("[value=uv]")
    tab.click("h1")
    (agent.call if live else agent.confirmed)({"os": "windows", "tool": "pip"})
    expect(tab.locator(RESULT)).to_have_text("pip stable windows x=")
    assert copy_link(tab).endswith("#?release=stable&os=windows&tool=pip&extras=")
    tab.check("[value=preview]")
    assert copy_link(tab).endswith("#?release=preview&os=linux&tool=uv&extras=")
