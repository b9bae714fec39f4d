"""The manifest's schemas equal the ones that Chromium registers."""

import random

import pytest

from mkdocs_webmcp._internal.model.form import ALL_TYPES
from tests.support.checks import assert_manifest_matches
from tests.support.generators import (
    LAST_CONTROL,
    declared_field,
    declared_form,
    hand_written_form,
    picker_form,
)
from tests.support.sites import form, page

BOXES = '<input type="checkbox" name="a" value="1"><input type="checkbox" name="a" value="2"{}>'
RULES = [
    *(f'<input name="a" type="{kind}" pattern="a+">' for kind in sorted(ALL_TYPES)),
    '<textarea name="a" pattern="a" minlength="2"></textarea>',
    '<input name="a" type="number" step="x"><input name="b" type="number" step="any" min="1">',
    '<input name="a" type="number" min=".3" step=".1"><input name="b" type="number" value=".5">',
    '<input name="a" type="number" min="1" step="2" max="1e21">',
    '<input name="a" type="number" min="0.123456789" max="12345678901" step="0.000000001">',
    '<input name="a" type="range" min="200"><input name="b" type="range" step="any">',
    '<label>Day <input name="a" type="date" min="2030-01-01"></label>',
    '<input name="a" type="time" step="59"><input name="b" type="datetime-local" step=".5">',
    '<select name="a" multiple><option value="">-</option><option hidden> x  y </option></select>',
    '<select name="a"><optgroup><option label="L">x<option disabled>x</optgroup></select>',
    '<input name="a" type="hidden" toolparamdescription="d"><input name="b" type="hidden">',
    '<input name="a" readonly><input name="b" disabled><input><output name="c"></output>',
    '<input name="a"><input name="a">',
    '<input type="hidden" name="b"><input type="checkbox" name="b">',
    BOXES.format(" required"),
    BOXES.format(" disabled"),
    f'<fieldset toolparamdescription="out"><fieldset>{BOXES.format("")}</fieldset></fieldset>',
    '<fieldset toolparamdescription="d"><input type="checkbox" name="a[]"></fieldset>',
    '<fieldset toolparamdescription="d"><input type="radio" name="a"></fieldset>',
    '<fieldset disabled><legend><input name="a"></legend><input name="b"></fieldset>',
    '<label>A <span aria-hidden="true">*</span><!-- c --> <input name=" a "></label>',
    '<input name="a" aria-label="x" aria-description="y"><input name="elements" hidden>',
    '<table><tr><td><input name="a"></td></tr><input name="b"></table>',
    '<template><input name="a"></template><noscript><input name="b"></noscript>',
    '<table><template><tr><td><input name="a"></td></tr></template></table><input name="b">',
    '<select name="a"><template><option>x</option></template><option>y</option></select>',
    '<template\n><template></template><form></form></template><input name="a">',
    '<noscript><form></form><div></noscript><input name="a">',
    '<textarea name="a"><template></textarea><input name="b">',
    '<label><b>A</b>  <b>B</b><ruby>C<rt>c</rt></ruby><input name="a"></label>',
    '<input name="a" name="b" toolparamdescription="?a=1&copy=2 &copy; &#x80;">',
    '<select name="a"><option><b>x</b> y</option><hr><div><option>z</option></div></select>',
]


def seeds(count):
    """The first is the sample for every run, and the others complete the slow sweep."""
    return [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, count))]


@pytest.fixture
def only_chromium(tab):
    """The runtime would register some forms by script, with the very schema that is on trial."""
    tab.route("**/page/form.js", lambda route: route.abort())


@pytest.mark.usefixtures("only_chromium")
def test_every_field_type(show, agent):
    fields = [declared_field(random.Random(0), kind, kind) for kind in sorted(ALL_TYPES)]
    built = show(page(form(fields=fields)))
    assert_manifest_matches(built, agent, 1)
    assert built.tools["send_note"]["inputSchema"]["properties"].keys() == ALL_TYPES - {
        "file",
        "hidden",
    }


@pytest.mark.parametrize("odd", ["a\rb\r\nc\0d", "עברית C++ & .NET"], ids=["control", "mixed"])
def test_text_that_changes_on_its_way_into_the_page(show, agent, odd):
    fields = [
        {"name": kind, "type": kind, "options": [odd, "x"], "description": odd, "title": odd}
        for kind in ("select", "radio")
    ]
    assert_manifest_matches(show(page(form(description=odd, fields=fields))), agent, 1)


def test_every_known_rule(show, agent):
    forms = [
        f'<form toolname="t{index}" tooldescription="">{rule}{LAST_CONTROL}</form>'
        for index, rule in enumerate(RULES)
    ]
    assert_manifest_matches(show("\n\n".join(forms)), agent, len(RULES))


@pytest.mark.parametrize("seed", seeds(3))
@pytest.mark.usefixtures("only_chromium")
def test_generated_declared_forms(show, agent, seed):
    source = random.Random(seed)
    built = show(page(*(declared_form(source, f"t{index}") for index in range(100))))
    assert_manifest_matches(built, agent, 100)


def test_generated_pickers(show, tab, agent):
    source = random.Random(7)
    built = show(page(*(picker_form(source, f"t{index}") for index in range(100))))
    # Only once the conditions have been applied to the page.
    tab.wait_for_function("!document.querySelector('[data-inactive]')")
    assert tab.locator(".webmcp-field[hidden]").count() > 20
    assert_manifest_matches(built, agent, 100)


@pytest.mark.parametrize("seed", seeds(5))
def test_generated_hand_written_forms(show, agent, seed):
    source = random.Random(seed)
    forms = "".join(hand_written_form(source, f"t{index}") for index in range(100))
    assert_manifest_matches(show(f"<div>{forms}</div>"), agent, 100)
