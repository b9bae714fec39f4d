"""`open_page` loses nothing that a person has written."""

import pytest

from tests.support.sites import THEMES, form, page

FIELDS = [
    {"name": "note", "type": "textarea", "default": "Hello"},
    {"name": "team", "options": ["sales", "support"], "required": True},
    {"name": "size", "options": ["small", "large"], "default": "large"},
    {"name": "mood", "type": "range"},
    {"name": "day", "type": "date"},
    {"name": "urgent", "type": "checkbox"},
]
HAND_WRITTEN = (
    '<form><input name="own"><input type="color"><select><option>a<option>b</select></form>'
)


@pytest.fixture(scope="module")
def site(build):
    files = {"index.md": page(form(fields=FIELDS), body=HAND_WRITTEN), "other.md": "# Other"}
    return build(files, {"site_tools": True}, plugins=["search"], theme=THEMES["material"])


@pytest.fixture
def leave(site, tab, agent):
    tab.goto(site.url)
    return lambda url="other/": agent.call({"url": url}, "open_page")


def test_untouched_forms_and_the_themes_search_do_not_hold_it(site, tab, leave):
    tab.fill(".md-search__input", "walrus")
    assert leave()["status"] == "success"
    tab.wait_for_url(f"{site.url}other/")


@pytest.mark.parametrize(
    ("name", "key"),
    [("note", "x"), ("team", "ArrowDown"), ("size", "ArrowUp"), ("mood", "ArrowRight"),
     ("day", "1"), ("urgent", "Space"), ("own", "x")],
)  # fmt: skip
def test_a_half_written_form_holds_it(site, tab, leave, name, key):
    tab.press(f"[name={name}]", key)
    assert "half written" in leave()["error"]
    assert leave("./")["status"] == "success"
    assert tab.url == site.url


def test_an_open_call_holds_it(agent, leave):
    agent.fill({"team": "sales"})
    assert "the form send_note has a call" in leave()["error"]


def test_a_live_form_does_not_hold_it(tab, leave):
    tab.press("[name=note]", "x")
    tab.eval_on_selector("webmcp-form", "(element) => element.toggleAttribute('data-live', true)")
    assert leave()["status"] == "success"
