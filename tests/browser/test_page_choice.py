"""A page shows one choice at a time, in its tabs and in its forms."""

from functools import cache

import pytest
from playwright.sync_api import Error, expect

from mkdocs_webmcp._internal.chromium import WEBMCP_FLAG
from tests.support import choice_stories
from tests.support.agent import until
from tests.support.browsers import new_tab
from tests.support.choice_stories import FEATURES, READY, SEEN, SETTLE, Story
from tests.support.sections import material, section, shared, tabs
from tests.support.sites import page

WINDOWS = "Mozilla/5.0 (Windows NT 10.0; Win64; x64)"
OS = {"name": "os", "label": "System"}
MARKER = "<!-- form: get_steps -->\n\n"


class Reader:
    """Playwright's twin of the reader in `tests/other_browsers`."""

    def __init__(self, tab):
        self.tab, self.click = tab, tab.click
        self.open = self.go = tab.goto
        self.reload = tab.reload

    def back(self):
        # Playwright would wait for a load, which a page from the back/forward cache does not fire.
        self.run("history.back()")

    def run(self, script):
        try:
            return self.tab.evaluate(f"() => {{ {script} }}")
        except Error:
            return None  # The page is on its way out.

    def tick(self, name, value):
        self.click(f'label:has([name="{name}"][value="{value}"])')

    def until(self, read, is_wanted):
        try:
            until(self.tab, lambda: is_wanted(read()))
        except AssertionError:
            raise AssertionError(f"It stayed at {read()!r}.") from None

    def settle(self):
        self.tab.evaluate(f"() => new Promise({SETTLE})")


def sees(tab, *systems):
    reader = Reader(tab)
    reader.until(lambda: reader.run(SEEN), lambda seen: seen == list(systems))
    reader.settle()
    assert reader.run(SEEN) == list(systems)


def follow_link_to(tab, name):
    """Chromium 156 may crash if Back leaves a page whose tool form is still loading."""
    tab.click(f"#to-{name}")
    until(tab, lambda: Reader(tab).run(READY) == name)


def open_labels(tab):
    return tab.locator(".tabbed-set > input:checked").evaluate_all(
        "(inputs) => inputs.map((it) => it.labels[0].textContent)"
    )


@pytest.fixture(scope="module")
def site(build):
    @cache
    def site(name):
        files, settings = choice_stories.site(name)
        built = build(files, **settings)
        assert not built.failed, built.messages()
        return built.url

    return site


@pytest.mark.parametrize("name", FEATURES)
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 6))]
)
def test_no_story_shows_two_systems(site, tab, name, seed):
    Story(Reader(tab), site(name), name, seed).tell(20)


@pytest.mark.parametrize("name", ["plain", "linked"])
def test_nor_does_a_page_from_the_back_forward_cache(site, launch, name):
    browser = launch(WEBMCP_FLAG, ignore_default_args=["--disable-back-forward-cache"])
    with browser, new_tab(browser) as tab:
        tab.goto(f"{site(name)}unseen/")
        tab.evaluate("window.isKept = true")
        tab.click("label[for=__tabbed_1_2]")
        follow_link_to(tab, "seen")
        tab.check("[value=Windows]")
        Reader(tab).back()
        until(tab, lambda: Reader(tab).run("return window.isKept"))
        sees(tab, "Windows")


@pytest.mark.parametrize("name", ["seen", "unseen", "picker"])
def test_a_first_visit_starts_on_the_readers_system(site, browser, name):
    with new_tab(browser, user_agent=WINDOWS) as tab:
        tab.goto(f"{site('linked')}{name}/")
        sees(tab, "Windows")


@pytest.mark.parametrize("name", ["seen", "picker"])
def test_a_tab_in_the_address_does_not_undo_a_later_choice(site, tab, name):
    url = site("linked")
    tab.goto(f"{url}{name}/#__tabbed_1_1")
    sees(tab, "Windows")
    tab.check("[value=macOS]")
    tab.reload()
    sees(tab, "macOS")
    follow_link_to(tab, "unseen")
    sees(tab, "macOS")
    tab.go_back()
    sees(tab, "macOS")


def test_with_no_field_at_all_the_sets_follow_each_other(show, tab):
    body = f"# Page\n\n{tabs('Windows', 'Linux')}{tabs('Linux', 'Windows')}{tabs('pip', 'uv')}"
    show(page(section(), body=body), **material())
    sees(tab, "Windows")
    tab.click("label[for=__tabbed_2_1]")
    assert open_labels(tab) == ["Linux", "Linux", "pip"]
    tab.focus("#__tabbed_1_2")
    tab.keyboard.press("ArrowLeft")
    assert open_labels(tab) == ["Windows", "Windows", "pip"]


def test_a_set_that_lacks_the_label_stays_as_it_is(show, tab):
    body = f"# Page\n\n{MARKER}{tabs('Linux', 'macOS', 'Windows')}{tabs('Linux', 'Windows')}"
    show(page(section(True, OS), body=body), **material())
    tab.check("[value=Windows]")
    tab.check("[value=macOS]")
    assert open_labels(tab) == ["macOS", "Windows"]


def test_a_click_on_an_open_tab_is_a_choice_too(show, tab):
    show(page(section(), body=f"# Page\n\n{tabs('A', 'C')}{tabs('A', 'B')}"), **material())
    tab.click("label[for=__tabbed_2_2]")
    assert open_labels(tab) == ["A", "B"]
    tab.click("label[for=__tabbed_1_1]")
    assert open_labels(tab) == ["A", "A"]


@pytest.mark.parametrize("features", FEATURES.values(), ids=FEATURES)
@pytest.mark.parametrize("fields", [[], [OS | {"detect": "os"}]], ids=["no field", "detect"])
def test_sets_that_word_a_system_differently_show_the_same_one(show, tab, fields, features):
    sets = tabs("Windows", "macOS", "Linux") + tabs("Windows", "macOS and Linux")
    body = f"# Page\n\n{sets}{tabs('Windows', 'Unix')}"
    show(page(section(True, *fields), body=body), **material(*features))
    tab.wait_for_selector("webmcp-form[data-state]", state="attached")
    first = ["Linux", "macOS and Linux", "Unix"] if fields else ["Windows"] * 3
    until(tab, lambda: open_labels(tab) == first)
    for clicked, labels in [
        ("1_3", ["Linux", "macOS and Linux", "Unix"]),
        ("1_1", ["Windows"] * 3),
        ("3_2", ["Linux", "macOS and Linux", "Unix"]),
        ("2_1", ["Windows"] * 3),
        ("1_2", ["macOS", "macOS and Linux", "Unix"]),
    ]:
        tab.click(f"label[for=__tabbed_{clicked}]")
        Reader(tab).settle()
        assert open_labels(tab) == labels


@pytest.mark.parametrize("features", FEATURES.values(), ids=FEATURES)
def test_a_remembered_system_holds_on_a_page_that_words_it_differently(browser, build, features):
    declared = OS | {"detect": "os", "remember": True}
    files = {
        f"{name}.md": page(section(True, declared, tool=name), body=tabs("Windows", label))
        for name, label in [("install", "macOS and Linux"), ("storage", "Unix")]
    }
    url = build(files, **material(*features)).url
    with new_tab(browser, user_agent=WINDOWS) as tab:
        for name, shown, clicked in [
            ("install", "Windows", 2),
            ("storage", "Unix", 2),
            ("install", "macOS and Linux", 1),
            ("storage", "Windows", 1),
        ]:
            tab.goto(f"{url}{name}/")
            tab.wait_for_selector("webmcp-form[data-state]", state="attached")
            Reader(tab).settle()
            assert open_labels(tab) == [shown]
            tab.click(f"label[for=__tabbed_1_{clicked}]")


def test_the_clicked_tab_stays_under_the_pointer(show, tab):
    tall = "\n\n".join(["A line."] * 40)
    body = (
        f"# Page\n\n{tabs(Linux='Short.', Windows=tall)}{tall}\n\n{tabs('Linux', 'Windows')}{tall}"
    )
    show(page(section(), body=body), **material())
    label = tab.locator("label[for=__tabbed_2_2]")
    label.scroll_into_view_if_needed()
    before = label.bounding_box()["y"]
    label.click()
    sees(tab, "Windows")
    assert open_labels(tab) == ["Windows", "Windows"]
    assert label.bounding_box()["y"] == pytest.approx(before, abs=1)


def test_the_older_style_of_tabs_follows_too(show, tab):
    body = f"# Page\n\n{MARKER}{tabs('Windows', 'Linux')}{tabs('Linux', 'Windows')}"
    show(page(section(True, OS), body=body), markdown_extensions=["pymdownx.tabbed"])
    tab.check("[value=Linux]")
    assert open_labels(tab) == ["Linux", "Linux"]
    tab.click("label[for=__tabbed_2_2]")
    expect(tab.locator("[value=Windows]")).to_be_checked()


def test_one_shared_form_starts_all_tabs_on_the_readers_system(build, browser):
    os = OS | {"options": ["Linux", "Windows"], "detect": "os"}
    files = {
        "index.md": f"# Home\n\n{tabs('Linux', 'Windows')}",
        "../forms.yml": shared(section(True, os)),
    }
    built = build(files, {"shared_forms": "forms.yml"}, **material())
    with new_tab(browser, user_agent=WINDOWS) as tab:
        tab.goto(built.url)
        sees(tab, "Windows")
        expect(tab.locator("webmcp-form")).to_be_hidden()
