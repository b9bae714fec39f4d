"""Values that a browser would cut or move without a word, or refuse in its own language."""

import pytest
from playwright.sync_api import expect

from mkdocs_webmcp._internal.render.strings import bundled
from tests.support.agent import SUBMIT
from tests.support.sites import THEMES, form, page
from tests.support.ways import every_way

RANGE = {"name": "level", "type": "range", "min": 0, "max": 10}
NOTE = (
    "level arrived as {}, an end of its range. "
    "A browser moves a value beyond the range to that end."
)


@pytest.mark.parametrize("autosubmit", [True, False])
@pytest.mark.parametrize("default", [5, 10])
def test_a_range_that_chromium_has_clamped_gets_a_note(show, agent, autosubmit, default):
    fields = [RANGE | {"default": default}]
    show(page(form(fields=fields, template="{level}", autosubmit=autosubmit)))
    call = agent.call if autosubmit else agent.confirmed
    for given, arrived in [(50, "10"), (50, "10"), (-1, "0")]:
        answer = call({"level": given})
        assert answer == {"status": "success", "result": arrived, "note": NOTE.format(arrived)}
    assert call({"level": 6.6}) == {"status": "success", "result": "7"}
    assert call({}) == {"status": "success", "result": str(default)}


@pytest.mark.parametrize("way", ["registerTool", "polyfill"])
def test_by_script_a_value_beyond_the_range_fails(show, agent):
    show(page(form(fields=[RANGE], template="{level}", autosubmit=True)))
    assert agent.call({"level": 50})["fields"] == {"level": "At most 10."}
    assert agent.call({"level": 10})["note"] == NOTE.format(10)


@every_way
def test_a_handlers_answer_gets_no_note(show, agent):
    show(page(form(fields=[RANGE])))
    assert agent.confirmed({"level": 10}) == {"status": "success", "result": {"level": 10}}


@pytest.mark.parametrize("kind", ["text", "textarea"])
def test_text_pasted_past_maxlength_is_kept_with_a_message(show, tab, api, kind):
    show(page(form(fields=[{"name": "text", "type": kind, "maxlength": 3}], action="/api")))
    field = tab.locator("[name=text]")
    field.click()
    tab.evaluate("navigator.clipboard.writeText('precious')")
    tab.keyboard.press("ControlOrMeta+V")
    expect(field).to_have_accessible_description("At most 3 characters.")
    tab.click(SUBMIT)
    expect(field).to_be_focused()
    expect(field).to_have_value("precious")
    assert api.requests == []


def test_messages_are_ours_in_the_sites_language(show, tab):
    fields = [
        {"name": "code", "pattern": r"\d+", "help": "Nur Ziffern."},
        {"name": "size", "options": ["S", "M"], "required": True},
    ]
    show(page(form(fields=fields)), theme={**THEMES["mkdocs"], "locale": "de"})
    texts = bundled("de")
    for typed, message in [
        ("12 ", texts["stray_space"]),
        ("x", f"{texts['bad_format']} Nur Ziffern."),
    ]:
        tab.fill("[name=code]", typed)
        tab.click(SUBMIT)
        expect(tab.locator(".webmcp-error")).to_have_text([message, texts["choose"]])
