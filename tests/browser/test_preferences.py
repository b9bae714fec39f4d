"""`detect` and `remember`, and the way out of an unavailable option."""

import pytest
from playwright.sync_api import expect

from tests.support.browsers import new_tab, pose_as_mac
from tests.support.pickers import LINKED, NOTE, PREFERENCES, RESULT, picker
from tests.support.sites import form, page

AGENTS = {
    "Mozilla/5.0 (Windows NT 10.0; Win64; x64)": "win",
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)": "apple",
    "Mozilla/5.0 (X11; Linux x86_64)": "linux-x64",
    "Mozilla/5.0 (Linux; Android 14; Pixel 8) Mobile": "other",
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X)": "other",
}
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Blocked", "SecurityError"); } })"""


@pytest.fixture(scope="module")
def site(build):
    built = build(PREFERENCES, **LINKED)
    assert not built.failed, built.messages()
    return built


def open_tab_label(tab):
    return tab.locator(".tabbed-set > input:checked").evaluate("(it) => it.labels[0].textContent")


@pytest.mark.parametrize("user_agent", AGENTS)
def test_the_choice_starts_on_the_readers_system(site, browser, user_agent):
    with new_tab(browser, user_agent=user_agent) as tab:
        tab.goto(site.url)
        expect(tab.locator(RESULT)).to_have_text(AGENTS[user_agent])
        assert tab.evaluate("Object.keys(localStorage).filter((it) => /webmcp/.test(it))") == []


def detecting(kind, options, **keys):
    field = {"name": "it", "type": "radio", "options": options, "default": options[0], **keys}
    return page(form(fields=[field | {"detect": kind}], live=True, template="{it}"))


@pytest.mark.parametrize(
    ("system", "options", "wanted"),
    [
        ("Linux", ["macos-latest", "ubuntu-latest"], "ubuntu-latest"),
        ("Linux", ["Windows", "Fedora"], "Fedora"),
        ("Linux", ["Windows", "Fedora", "Other Linux"], "Other Linux"),
        ("Linux", ["Other", "Linux or Windows (WSL)", "Windows (cmd)"], "Linux or Windows (WSL)"),
        ("Windows", ["Other", "Linux or Windows (WSL)", "Windows (cmd)"], "Windows (cmd)"),
        ("Windows", ["Other", "Windows (WSL)", "Windows (cmd)"], "Windows (cmd)"),
        ("Windows", ["Other", "darwin", "Twin"], "Other"),
        ("Linux", ["Windows", "Unix"], "Unix"),
        ("Linux", ["Windows", "Unix", "Linux on Arm"], "Linux on Arm"),
    ],
)
def test_the_option_that_names_only_that_system_wins(show, browser, system, options, wanted):
    with new_tab(browser, user_agent=next(it for it in AGENTS if system in it)) as tab:
        show(detecting("os", options), tab=tab)
        tab.wait_for_selector("webmcp-form[data-state]")
        expect(tab.locator(RESULT)).to_have_text(wanted)


def test_a_tablet_that_asks_for_the_desktop_site_gets_the_default(site, browser):
    desktop = "Mozilla/5.0 (X11; Linux x86_64)"
    with new_tab(browser, user_agent=desktop, has_touch=True, is_mobile=True) as tab:
        tab.goto(f"{site.url}next/")
        tab.wait_for_selector("webmcp-form[data-state]")
        expect(tab.locator(RESULT)).to_have_text("other")


@pytest.mark.parametrize(
    ("architecture", "bitness", "options", "wanted"),
    [
        ("arm", "64", ["x64", "armv7", "aarch64"], "aarch64"),
        ("arm", "64", ["x86_64", "Arm"], "Arm"),
        ("x86", "64", ["arm64", "amd64"], "amd64"),
        ("x86", "32", ["arm64", "amd64"], "arm64"),
        ("", "", ["arm64", "x64"], "arm64"),
    ],
)
def test_the_choice_starts_on_the_readers_processor(
    show, tab, architecture, bitness, options, wanted
):
    pose_as_mac(tab, architecture, bitness)
    show(detecting("arch", options))
    tab.wait_for_selector("webmcp-form[data-state]")
    expect(tab.locator(RESULT)).to_have_text(wanted)


def test_choosing_what_one_would_get_anyway_forgets_the_choice(build, tab):
    def release(*versions):
        field = {"name": "v", "type": "radio", "options": versions, "default": versions[0]}
        return page(form(fields=[field | {"remember": True}], live=True, template="{v}"))

    url = build({"old.md": release("2.7", "2.6"), "new.md": release("2.8", "2.7", "2.6")}).url
    for chosen, later in (("2.6", "2.6"), ("2.7", "2.8")):
        tab.goto(f"{url}old/")
        tab.wait_for_selector("webmcp-form[data-state]")
        tab.check(f"[value='{chosen}']")
        tab.goto(f"{url}new/")
        tab.wait_for_selector("webmcp-form[data-state]")
        expect(tab.locator(RESULT)).to_have_text(later)


def test_a_choice_stored_in_the_first_format_still_holds(build, tab):
    field = {"name": "os", "type": "radio", "options": ["Linux", "Windows"], "detect": "os"}
    index = page(form(fields=[field | {"remember": True}], live=True, template="{os}"))
    tab.goto(build({"index.md": index}).url)
    record = '{"entry":["Windows"],"label":"Windows"}'
    tab.evaluate("(record) => localStorage[`${location.pathname}webmcp.os`] = record", record)
    tab.reload()
    expect(tab.locator(RESULT)).to_have_text("Windows")


def test_a_link_beats_what_is_remembered_and_an_agent_gets_the_default(site, tab, agent):
    tab.goto(site.url)
    tab.check("[value=win]")
    assert agent.call({"os": "apple"}, "get_home")["result"] == "apple"
    assert agent.call({}, "get_home")["result"] == "other"
    tab.click("article >> text=Next page")
    expect(tab.locator("#webmcp-get_next .webmcp-result code")).to_have_text("win")
    tab.goto(f"{site.url}#?os=apple")
    expect(tab.locator("#webmcp-get_home .webmcp-result code")).to_have_text("apple")
    tab.goto(f"{site.url}next/")
    expect(tab.locator(RESULT)).to_have_text("win")


def test_neither_a_calls_value_nor_an_edit_to_it_is_stored(site, tab, agent):
    tab.goto(f"{site.url}report/")
    call = agent.fill({"os": "win"})
    tab.check("[value=apple]")
    tab.click("webmcp-form [type=submit]")
    assert call.answer()["result"] == {"os": "apple"}
    tab.goto(site.url)
    expect(tab.locator(RESULT)).to_have_text("linux-x64")


def test_a_preference_outlasts_a_send_and_keeps_no_agent_on_the_page(build, tab, agent):
    built = build(PREFERENCES, {"site_tools": True})
    tab.goto(f"{built.url}report/")
    tab.check("[value=win]")
    tab.click("webmcp-form [type=submit]")
    expect(tab.get_by_role("status")).to_have_text("Done.")
    expect(tab.locator("[value=win]")).to_be_checked()
    assert agent.call({"url": "next/"}, "open_page")["status"] == "success"


def test_the_choice_follows_and_sets_linked_tabs(site, tab):
    tab.goto(site.url)
    tab.check("[value=win]")
    assert open_tab_label(tab) == "Windows"
    tab.click(".tabbed-labels >> text=macOS")
    expect(tab.locator(RESULT)).to_have_text("apple")
    tab.check("[value=win]")

    # This page has tabs, but no form and so none of our scripts.
    tab.goto(f"{site.url}tabs/")
    assert open_tab_label(tab) == "Windows"
    tab.click(".tabbed-labels >> text=macOS")
    tab.wait_for_function("__md_get('__tabs')[0] === 'macOS'")
    tab.goto(f"{site.url}next/")
    expect(tab.locator(RESULT)).to_have_text("apple")


def test_where_storage_is_blocked_the_choice_lasts_for_the_page(show, tab):
    tab.add_init_script(BLOCK_STORAGE)
    os = {"name": "os", "type": "radio", "options": ["mac", "linux"], "default": "mac"}
    keys = {"fields": [os | {"detect": "os", "remember": True}], "live": True, "template": "{os}"}
    show(page(form("get_one", **keys), form("get_two", **keys)))
    expect(tab.locator(RESULT)).to_have_text(["linux", "linux"])
    tab.check("#webmcp-get_one [value=mac]")
    expect(tab.locator(RESULT)).to_have_text(["mac", "mac"])


def test_an_unavailable_option_offers_the_fewest_changes_that_reach_it(show, tab):
    show(page(picker()))
    for value in ("preview", "windows", "uv"):
        tab.check(f"[value={value}]")
    tab.click("[value=brew]", force=True)
    tab.keyboard.press("Tab")
    way_out = tab.locator(f"{NOTE} button")
    expect(way_out).to_have_text("Switch to Release: stable, System: Linux, Installer: Homebrew")
    way_out.press("Enter")
    expect(tab.locator(RESULT)).to_have_text("brew stable linux x=")
    expect(tab.locator("[value=brew]")).to_be_focused()
    expect(tab.locator(NOTE)).to_be_empty()


def test_a_condition_too_long_to_read_is_left_unsaid(show, tab, agent):
    numbers = [str(number) for number in range(8)]
    when = [{"a": number, "b": number} for number in numbers[1:]]
    fields = [
        *({"name": name, "options": numbers, "default": "0"} for name in "ab"),
        {"name": "c", "type": "radio", "options": ["x", {"value": "y", "when": when}]},
    ]
    built = show(page(form(fields=fields, live=True, template="{a} {b} {c}")))
    parameter = built.tools["send_note"]["inputSchema"]["properties"]["c"]
    assert parameter["description"] == "C. Which options are available depends on a, b."
    why = "y is not available with the other choices."
    assert agent.call({"c": "y"})["fields"] == {"c": f"{why} Available: x."}
    tab.select_option("[name=a]", "5")
    tab.click("[value=y]", force=True)
    expect(tab.locator(NOTE)).to_have_text(f"{why}Switch to B: 5, C: y")
