"""A declared form without a page: as data, and the answers that the build works out from that.

The data is for `verify`, `answers` and `mcp`. `StoredForm` in `runtime/core/headless.js` is the
other side of its `run`. The answers are those in the page, and a template's examples'.
"""

import json
from collections.abc import Mapping

from mkdocs_webmcp._internal.diagnostics import Reporter
from mkdocs_webmcp._internal.lookups.sheet import LookupSheet
from mkdocs_webmcp._internal.markup.strings import Strings
from mkdocs_webmcp._internal.model.checks import PAGE_PLACEHOLDER, with_page_values
from mkdocs_webmcp._internal.model.examples import fault_in_answer
from mkdocs_webmcp._internal.model.field import Field
from mkdocs_webmcp._internal.model.form import SharedForm
from mkdocs_webmcp._internal.model.inline_markdown import to_html
from mkdocs_webmcp._internal.model.values import parse_boolean
from mkdocs_webmcp._internal.pages.records import KINDS_THAT_RUN, Settings, StoredForm
from mkdocs_webmcp._internal.render.controls import has_blank_option
from mkdocs_webmcp._internal.render.declared import DeclaredForm
from mkdocs_webmcp._internal.render.form import FormRenderer, ReadyAnswers
from mkdocs_webmcp._internal.render.runtime_config import Config
from mkdocs_webmcp._internal.schema.tool import Json
from mkdocs_webmcp._internal.templates.answers import Answerer
from mkdocs_webmcp._internal.templates.drawing import as_result
from mkdocs_webmcp._internal.templates.sheet import Sheet

_LIMITS = ("min", "max", "step", "minlength", "maxlength", "pattern")

# A form's answers are worked out once, for a page deeper than any real one. Each link to the site
# then starts with a way up that no author writes, and each real page puts its own in that place.
_DEEP_PAGE = "\0/" * 16
_WAY_UP = "../" * 16
# Links are absolute in a browser, and `verify` serves the site from here.
_AS_VERIFIED = "http://127.0.0.1/"


def stored_form(
    declared: DeclaredForm,
    config: Config,
    page_url: str,
    page_values: Mapping[str, str],
    strings: Strings,
) -> StoredForm | None:
    """None if the manifest says all that there is to know."""
    features = config.get("features", {})
    data: Json = {"examples": declared.examples} if declared.examples else {}
    if "share" in features:
        data["share"] = features["share"]
        data["preset"] = [field.name for field in declared.form.fields if any(field.default)]
    if declared.kind in KINDS_THAT_RUN:
        data["run"] = _run_data(declared, config, page_values)
    if not data:
        return None
    hidden = {f.name: "".join(f.default) for f in declared.form.fields if f.type == "hidden"}
    from_page = {name: text for name, text in hidden.items() if PAGE_PLACEHOLDER.search(text)}
    data = {"name": declared.form.name, **data}
    return StoredForm(page_url, data, strings.for_runtime, from_page)


def _run_data(declared: DeclaredForm, config: Config, page_values: Mapping[str, str]) -> Json:
    return {
        "kind": declared.kind,
        "settings": config["settings"],
        "strings": config["strings"],
        "data": config.get("data"),
        "conditions": config.get("features", {}).get("conditions", []),
        "fields": [_field_spec(field, page_values) for field in declared.form.fields],
    }


def _field_spec(field: Field, page_values: Mapping[str, str]) -> Json:
    """What `runtime/page/field.js` would read from the field's HTML."""
    initial = [value for value in field.default if value]
    if field.type == "hidden":
        initial = [with_page_values(value, page_values) for value in initial]
    elif field.type == "checkbox":
        initial = ["on" for value in initial if parse_boolean(value)]
    spec: Json = {"name": field.name, "type": field.type, "label": field.caption}
    spec |= {"initial": initial, "required": field.required, "multiple": field.multiple}
    spec |= {key: str(value) for key in _LIMITS if (value := getattr(field, key)) not in (None, "")}
    if field.options:
        blank = [""] if has_blank_option(field) else []
        spec["options"] = blank + [option.value for option in field.options]
        spec["captions"] = blank + [option.caption for option in field.options]
    if field.pattern and field.help:
        spec["help"] = to_html(field.help, str).striptags()
    return spec


def ready_answers(declared: DeclaredForm, config: Config, renderer: FormRenderer) -> ReadyAnswers:
    form, values = declared.form, renderer.page_values
    if not (declared.has_sheet or (declared.kind == "template" and form.live)):
        return ReadyAnswers()
    hidden = (field for field in form.fields if field.type == "hidden")
    own_values = {field.name: with_page_values("".join(field.default), values) for field in hidden}
    key = "answers", renderer.language, *own_values.values()
    way_up = "../" * renderer.page_url.count("/") or "./"
    if declared.kind == "lookup":
        sheet = LookupSheet(declared.plan, declared.dependents, way_up, renderer.strings)
        html = declared.memo.once((key, way_up), lambda _: sheet.html(own_values), renderer.report)
        return ReadyAnswers(sheet=html)
    ready = declared.memo.once(
        key, lambda _: _work_out(declared, config, values, renderer.strings), renderer.report
    )
    return ready._replace(
        result=ready.result.replace(_WAY_UP, way_up), sheet=ready.sheet.replace(_WAY_UP, way_up)
    )


def _work_out(
    declared: DeclaredForm, config: Config, page_values: Mapping[str, str], strings: Strings
) -> ReadyAnswers:
    run = _run_data(declared, config, page_values)
    answerer = Answerer(run, strings, _DEEP_PAGE)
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


def check_answers(
    declared: DeclaredForm,
    config: Config,
    renderer: FormRenderer,
    settings: Settings,
    report: Reporter,
) -> None:
    """Answers a template's examples. What only a browser can judge is left to `verify`."""
    is_shared = isinstance(declared.form, SharedForm)
    # A page's script may fill in a hidden field, and an agent never hears a password's default.
    has_unknown_value = any(
        field.type == ("password" if any(field.default) else "hidden")
        for field in declared.form.fields
    )
    if has_unknown_value or (is_shared and settings.root):
        return

    def answerer(site_url: str, page_url: str, page_values: Mapping[str, str]) -> Answerer:
        run = _run_data(declared, config, page_values)
        with_whole_urls = json.loads(json.dumps(run, default=lambda url: site_url + url.path))
        return Answerer(with_whole_urls, renderer.strings, site_url + page_url)

    page = renderer.page_url, renderer.page_values
    published, served = answerer(settings.base_url, *page), answerer(_AS_VERIFIED, *page)
    # One example stands for all the pages of a shared form, and for a page in all its languages.
    elsewhere = served
    if is_shared or settings.root:
        other_values = dict.fromkeys(renderer.page_values, "other")
        elsewhere = answerer(_AS_VERIFIED + settings.root, "other/page/", other_values)
    for index, example in enumerate(declared.examples):
        given, expect = example["input"], example["expect"]
        answer, as_served = published.answer(given), served.answer(given)
        fault = fault_in_answer(answer, expect)
        if fault and fault_in_answer(as_served, expect) and as_served == elsewhere.answer(given):
            at, shown = declared.at.child("examples", index), json.dumps(answer, ensure_ascii=False)
            report(at, "bad-example", f"The example {fault}.", f"The answer is {shown[:2000]}")
