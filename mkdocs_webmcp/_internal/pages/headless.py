"""A declared form without a page: as data, and the answers that the build works out from that.

The data is for `verify`, `answers` and `mcp`. `StoredForm` in `runtime/core/headless.js` is the
other side of its `run`. The answers are those in the page, and a template's examples'.
"""

from collections.abc import Mapping

from mkdocs_webmcp._internal.backends import DeclaredForm, ReadyAnswers
from mkdocs_webmcp._internal.diagnostics import Reporter
from mkdocs_webmcp._internal.lookups.sheet import LookupSheet
from mkdocs_webmcp._internal.markup.inline_markdown import to_html
from mkdocs_webmcp._internal.markup.strings import Strings
from mkdocs_webmcp._internal.model.checks import PAGE_PLACEHOLDER, with_page_values
from mkdocs_webmcp._internal.model.form import Field, SharedForm
from mkdocs_webmcp._internal.model.values import parse_boolean
from mkdocs_webmcp._internal.pages.records import KINDS_THAT_RUN, Settings, StoredForm
from mkdocs_webmcp._internal.render.controls import has_blank_option
from mkdocs_webmcp._internal.render.form import FormRenderer
from mkdocs_webmcp._internal.render.runtime_config import Config
from mkdocs_webmcp._internal.schema import Json
from mkdocs_webmcp._internal.templates.answers import Answerer
from mkdocs_webmcp._internal.templates.ready import check_examples, ready_answers

_LIMITS = ("min", "max", "step", "minlength", "maxlength", "pattern")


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


def answers_in_page(declared: DeclaredForm, config: Config, renderer: FormRenderer) -> ReadyAnswers:
    if not (declared.has_sheet or (declared.kind == "template" and declared.form.live)):
        return ReadyAnswers()
    values, strings = renderer.page_values, renderer.strings
    hidden = (field for field in declared.form.fields if field.type == "hidden")
    own_values = {field.name: with_page_values("".join(field.default), values) for field in hidden}
    way_up = "../" * renderer.page_url.count("/") or "./"

    def work_out(_: Reporter) -> ReadyAnswers:
        if declared.kind == "lookup":
            return ReadyAnswers(sheet=LookupSheet(declared, way_up, strings).html(own_values))
        return ready_answers(declared, _run_data(declared, config, values), strings, way_up)

    # Pages that are equally deep share the answers, since their links to the site are the same.
    key = "answers", renderer.language, way_up, *own_values.values()
    return declared.memo.once(key, work_out, renderer.report)


def check_answers(
    declared: DeclaredForm,
    config: Config,
    renderer: FormRenderer,
    settings: Settings,
    report: Reporter,
) -> None:
    def answerer(site_url: str, page_url: str, values: Mapping[str, str]) -> Answerer:
        run = _run_data(declared, config, values)
        return Answerer(run, renderer.strings, site_url + page_url, site_url)

    def on_page(site_url: str) -> Answerer:
        return answerer(site_url, renderer.page_url, renderer.page_values)

    def on_another(site_url: str) -> Answerer:
        other_values = dict.fromkeys(renderer.page_values, "other")
        return answerer(site_url + settings.root, "other/page/", other_values)

    # One example stands for all the pages of a shared form, and for a page in all its languages.
    is_shared = isinstance(declared.form, SharedForm)
    if not (is_shared and settings.root):
        elsewhere = on_another if is_shared or settings.root else on_page
        check_examples(declared, on_page, elsewhere, settings.base_url, report)
