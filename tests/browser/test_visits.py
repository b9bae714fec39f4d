"""Each history entry keeps its own values, and a reload loses neither a draft nor a receipt."""

import pytest
from playwright.sync_api import expect

from tests.support.agent import SUBMIT, settle, until
from tests.support.calls import SLOW, finish
from tests.support.pickers import NOTE, RESULT, picker
from tests.support.sites import INSTANT, THEMES, form, page

TRACKING = {**INSTANT, "features": ["navigation.instant", "navigation.tracking"]}
every_theme = pytest.mark.parametrize(
    "theme", [THEMES["mkdocs"], INSTANT, TRACKING], ids=["plain", "instant", "tracking"]
)
LINK = "#?release=preview&os=windows&tool=pip&extras=&text=theirs"
BODY = f'# Page\n\n<a href="{LINK}">Shared</a> [Down](#part) [Away](other.md)\n\n## Part\n'
OTHER = {"other.md": "# Other\n"}
MINE, THEIRS = "uv stable linux mine", "pip preview windows theirs"
STORED = "JSON.stringify({ ...sessionStorage })"


def with_text(**keys):
    declared = picker({"name": "text", **keys}, share=True, template="{tool} {release} {os} {text}")
    return page(declared, body=BODY)


def fill_in(tab):
    tab.check("[value=uv]")
    tab.locator("[name=text]").press_sequentially("mine")
    sees(tab, MINE)


def sees(tab, result):
    expect(tab.locator(RESULT)).to_have_text(result)
    settle(tab)
    expect(tab.locator(RESULT)).to_have_text(result)


def click(tab, text):
    tab.get_by_role("link", name=text, exact=True).last.click()
    settle(tab)


@every_theme
@pytest.mark.parametrize("autocomplete", ["on", "off"])
@pytest.mark.parametrize("how", ["click", "paste"])
def test_back_from_a_shared_link_brings_the_persons_own_values(show, tab, theme, how, autocomplete):
    built = show(with_text(autocomplete=autocomplete), OTHER, theme=theme)
    fill_in(tab)
    click(tab, "Shared") if how == "click" else tab.goto(built.url + LINK)
    sees(tab, THEIRS)
    tab.go_back()
    sees(tab, MINE)
    assert tab.evaluate("navigation.canGoForward")
    expect(tab.locator(NOTE)).to_be_empty()
    tab.go_forward()
    sees(tab, THEIRS)


@every_theme
def test_a_reload_keeps_each_entrys_values(show, tab, theme):
    show(with_text(), OTHER, theme=theme)
    fill_in(tab)
    tab.reload()
    sees(tab, MINE)
    click(tab, "Shared")
    tab.fill("[name=text]", "edited")
    tab.reload()
    sees(tab, "pip preview windows edited")
    tab.go_back()
    sees(tab, MINE)


@every_theme
def test_back_from_another_page_keeps_them_and_a_new_visit_has_none(show, tab, theme):
    built = show(with_text(), OTHER, theme=theme)
    fill_in(tab)
    click(tab, "Away")
    expect(tab.locator("h1")).to_have_text("Other")
    tab.go_back()
    sees(tab, MINE)
    for _ in ("a new entry", "the same address again"):
        tab.goto(built.url)
        expect(tab.locator("webmcp-form[data-state] [name=text]")).to_have_value("")
        tab.fill("[name=text]", "again")
        tab.evaluate("history.replaceState(null, '', location.pathname)")


@every_theme
def test_back_from_a_heading_takes_no_text_away(show, tab, theme):
    show(page(form(fields=[{"name": "text"}]), body=BODY), OTHER, theme=theme)
    tab.fill("[name=text]", "one")
    click(tab, "Down")
    tab.fill("[name=text]", "one two")
    tab.go_back()
    until(tab, lambda: "#part" not in tab.url)
    settle(tab)
    expect(tab.locator("[name=text]")).to_have_value("one two")
    tab.reload()
    expect(tab.locator("[name=text]")).to_have_value("one two")


def test_back_brings_a_tables_filter(show, tab):
    declared = {"name": "find_port", "description": "Find a port.", "table": True}
    body = "# Page\n\n[Away](other.md)\n\n| Port |\n|---|\n| Oslo |\n| Rome |\n"
    show(page(declared, body=body), OTHER, theme=INSTANT)
    tab.fill("webmcp-form [name=query]", "ro")
    click(tab, "Away")
    expect(tab.locator("h1")).to_have_text("Other")
    tab.go_back()
    expect(tab.locator("tbody tr:visible")).to_have_text(["Rome"])


def test_a_reload_keeps_no_secret_and_nothing_of_an_agents(show, tab, agent):
    fields = [
        {"name": "text"},
        {"name": "other"},
        {"name": "key", "type": "password"},
        {"name": "code", "autocomplete": "off"},
    ]
    show(page(form(fields=fields)))
    tab.fill("[name=key]", "hush")
    tab.fill("[name=code]", "hush")
    tab.click(SUBMIT)
    expect(tab.locator(".webmcp-result")).to_contain_text("hush")
    for name, text in {"text": "mine", "key": "hush", "code": "hush"}.items():
        tab.fill(f"[name={name}]", text)
    agent.fill({"text": "agent's", "other": "agent's"})
    stored = tab.evaluate(STORED)
    assert ("mine" in stored, "hush" in stored, "agent" in stored) == (True, False, False)
    tab.reload()
    for name, text in {"text": "mine", "other": "", "key": "", "code": ""}.items():
        expect(tab.locator(f"[name={name}]")).to_have_value(text)


@pytest.mark.parametrize("keys", [{}, {"success": "You have {answer.ticket}."}])
def test_a_receipt_outlives_a_reload(show, tab, keys):
    handler = "export default () => ({ ticket: 'T-7' });"
    built = show(page(form(fields=[{"name": "text"}], handler="h.js", **keys)), {"h.js": handler})
    tab.fill("[name=text]", "sent")
    tab.click(SUBMIT)
    expect(tab.locator("webmcp-form")).to_contain_text("T-7")
    for _ in range(2):
        tab.reload()
        expect(tab.locator(".webmcp-result")).to_contain_text("Sent earlier:")
        expect(tab.locator(".webmcp-result")).to_contain_text("T-7")
        expect(tab.locator("[name=text]")).to_have_value("")
    tab.goto("about:blank")
    tab.goto(built.url)
    expect(tab.locator("webmcp-form[data-state] .webmcp-result")).to_be_empty()


def test_after_a_redeploy_an_option_that_has_gone_gives_way_to_the_default(show, build, tab):
    def declared(*options):
        field = {"name": "os", "type": "radio", "options": options, "default": "a"}
        return page(form(fields=[field], template="{os}", live=True))

    built, later = show(declared("a", "b")), build({"index.md": declared("a", "c")})
    tab.check("[value=b]")
    (built.site / "index.html").write_text(later.text(), encoding="utf-8")
    tab.route(built.url, lambda route: route.fulfill(path=built.site / "index.html"))
    tab.reload()
    expect(tab.locator("webmcp-form[data-state] [value=c]")).to_be_attached()
    sees(tab, "a")


def test_blocked_storage_costs_only_the_reload(show, tab):
    tab.add_init_script("Object.defineProperty(window, 'sessionStorage', { get() { throw 1; } })")
    show(with_text(), OTHER)
    fill_in(tab)
    click(tab, "Shared")
    tab.go_back()
    sees(tab, MINE)
    click(tab, "Away")
    tab.go_back()
    sees(tab, MINE)


def test_a_send_that_ends_on_another_page_leaves_a_receipt_and_no_draft(show, tab):
    declared = form(fields=[{"name": "text"}], handler="h.js")
    show(page(declared, body=BODY), {**OTHER, "h.js": SLOW}, theme=INSTANT)
    tab.fill("[name=text]", "mine")
    tab.click(SUBMIT)
    click(tab, "Away")
    expect(tab.locator("h1")).to_have_text("Other")
    finish(tab, "mine")
    tab.go_back()
    expect(tab.locator(".webmcp-result")).to_contain_text("Sent earlier:")
    expect(tab.locator("[name=text]")).to_have_value("")


@every_theme
def test_a_link_with_a_query_starts_a_visit_of_its_own(show, tab, theme):
    show(with_text() + '\n<a href="./?os=windows">Query</a>', OTHER, theme=theme)
    fill_in(tab)
    click(tab, "Query")
    sees(tab, "pip stable windows ''")


@every_theme
def test_a_links_value_outlasts_a_jump_and_a_reload_but_not_a_later_choice(show, tab, theme):
    system = {"name": "os", "type": "radio", "options": ["a", "b", "c"], "default": "a"}
    declared = form(fields=[system | {"remember": True}], template="{os}", live=True, share=True)
    built = show("Home", {"p.md": page(declared, body=BODY), **OTHER}, theme=theme)
    tab.goto(f"{built.url}p/#?os=b")
    click(tab, "Down")
    tab.reload()
    sees(tab, "b")
    assert "#?" not in tab.url
    tab.check("[value=c]")
    click(tab, "Down")
    tab.evaluate("localStorage.clear()")
    tab.reload()
    sees(tab, "a")


def test_two_forms_with_a_field_of_one_name_keep_their_own_values(show, tab):
    fields = [{"name": "os", "type": "radio", "options": ["a", "b", "c"], "default": "a"}]
    keys = {"fields": fields, "template": "{os}", "live": True, "share": True}
    show(page(form("get_one", **keys), form("get_two", **keys)))
    tab.check("#webmcp-get_one [value=b]")
    tab.check("#webmcp-get_two [value=c]")
    tab.reload()
    sees(tab, ["b", "c"])


def test_to_open_one_address_again_spares_the_drafts_of_other_entries(show, tab):
    show(with_text(), OTHER, theme=INSTANT)
    fill_in(tab)
    click(tab, "Away")
    expect(tab.locator("h1")).to_have_text("Other")
    tab.goto(tab.url)
    tab.go_back()
    sees(tab, MINE)
