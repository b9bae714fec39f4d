"""Values that a browser would cut without a word, or refuse in its own language."""

import pytest
from playwright.sync_api import expect

from mkdocs_webmcp._internal.markup.strings import bundled
from tests.support.agent import SUBMIT
from tests.support.sites import THEMES, form, page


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
    tab.fill("[name=code]", "x")
    tab.click(SUBMIT)
    messages = [f"{texts['bad_format']} Nur Ziffern.", texts["choose"]]
    expect(tab.locator(".webmcp-error")).to_have_text(messages)
