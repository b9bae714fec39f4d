"""The answers that the build works out: a live form's first, the sheet, and the examples'."""

import json
from collections.abc import Callable

from mkdocs_webmcp._internal.backends import DeclaredForm, ReadyAnswers
from mkdocs_webmcp._internal.diagnostics import Reporter
from mkdocs_webmcp._internal.markup.strings import Strings
from mkdocs_webmcp._internal.model.checks import fault_in_answer
from mkdocs_webmcp._internal.schema import Json
from mkdocs_webmcp._internal.templates.answers import Answerer
from mkdocs_webmcp._internal.templates.drawing import as_result
from mkdocs_webmcp._internal.templates.sheet import Sheet

# Links are absolute in a browser, and `verify` serves the site from here.
_AS_VERIFIED = "http://127.0.0.1/"


def ready_answers(declared: DeclaredForm, run: Json, strings: Strings, way_up: str) -> ReadyAnswers:
    """`way_up` leads from the page to the site's root."""
    answerer = Answerer(run, strings, site_root=way_up)
    sheet = Sheet(answerer, run, declared.dependents, strings).html() if declared.form.sheet else ""
    if not declared.form.live:
        return ReadyAnswers(sheet=sheet)
    result = as_result(answerer.shown({}), run["settings"].get("highlight"), strings["copy"])
    held = answerer.default_input.held
    defaults_move = any(
        field.initial and name not in declared.starts_hidden and held[name] != field.initial
        for name, field in answerer.fields.items()
        if field.options
    )
    return ReadyAnswers(result, sheet, defaults_move)


def check_examples(
    declared: DeclaredForm,
    on_page: Callable[[str], Answerer],
    elsewhere: Callable[[str], Answerer],
    site_url: str,
    report: Reporter,
) -> None:
    """Reports each example that fails wherever it is tried. The rest is left to `verify`.

    Given the URL of a site, `on_page` answers on the form's own page there, and `elsewhere` on any
    other page that the example stands for.
    """
    # A page's script may fill in a hidden field, and an agent never hears a password's default.
    if any(it.type == ("password" if any(it.default) else "hidden") for it in declared.form.fields):
        return
    published, served, other = on_page(site_url), on_page(_AS_VERIFIED), elsewhere(_AS_VERIFIED)
    for index, example in enumerate(declared.examples):
        given, expect = example["input"], example["expect"]
        answer, as_served = published.answer(given), served.answer(given)
        fault = fault_in_answer(answer, expect)
        if fault and fault_in_answer(as_served, expect) and as_served == other.answer(given):
            at, shown = declared.at.child("examples", index), json.dumps(answer, ensure_ascii=False)
            report(at, "bad-example", f"The example {fault}.", f"The answer is {shown[:2000]}")
