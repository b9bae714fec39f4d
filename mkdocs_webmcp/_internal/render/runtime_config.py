"""All that the runtime is told about a form. `Config` in `runtime/types.d.ts` is its other side."""

from collections.abc import Mapping
from typing import NotRequired, TypedDict

from mkdocs_webmcp._internal.backends import DeclaredForm
from mkdocs_webmcp._internal.markup.strings import Strings
from mkdocs_webmcp._internal.model.conditions import Condition, Dependent
from mkdocs_webmcp._internal.model.form import Field
from mkdocs_webmcp._internal.model.systems import detected_options, labels_of_one_system
from mkdocs_webmcp._internal.render.descriptions import condition_words, has_words
from mkdocs_webmcp._internal.schema import Json, Tool
from mkdocs_webmcp._internal.urls import Data, SiteUrl

# Chromium rounds a long number, moves a range's value and blackens a bad colour, all unseen. A
# password cannot carry the mark that tells whether a call gave it.
_INEXACT_TYPES = {"number", "range", "color", "password"}
# It also drops a line break from one line of text, and rounds a number that an agent gives for any.
# Nobody notices that where nobody confirms.
_TEXT_TYPES = {"text", "search", "tel", "email", "url", "textarea"}


class Requirement(TypedDict):
    when: object
    forAgent: NotRequired[str]
    forPerson: NotRequired[str]


class FieldConditions(TypedDict):
    name: str
    own: NotRequired[Requirement]
    options: list[tuple[str, Requirement]]


class Features(TypedDict, total=False):
    conditions: list[FieldConditions]
    live: bool
    share: list[str]
    inCommands: list[str]
    detect: dict[str, dict[str, list[str]]]
    remember: list[str]
    choices: list[str]
    namesakes: dict[str, list[list[str]]]


def features_of(declared: DeclaredForm, strings: Strings) -> Features:
    form, features = declared.form, Features()
    if dependents := [each for each in declared.dependents if each.conditions]:
        features["conditions"] = [_field_conditions(each, strings) for each in dependents]
    if form.live:
        features["live"] = True
    if form.share:
        features["share"] = [field.name for field in form.fields if _is_shared(field, declared)]
        if declared.plan.command_fields:
            features["inCommands"] = sorted(declared.plan.command_fields)
    if detect := {field.name: detected_options(field) for field in form.fields if field.detect}:
        features["detect"] = detect
    if remember := [field.name for field in form.fields if field.remember]:
        features["remember"] = remember
    if (part := declared.plan.page_part) and part.choices is not None:
        features["choices"] = list(part.choices)
    linked = [it for it in form.fields if it.detect or it.name in features.get("choices", ())]
    if namesakes := {it.name: labels for it in linked if (labels := labels_of_one_system(it))}:
        features["namesakes"] = namesakes
    return features


def _is_shared(field: Field, declared: DeclaredForm) -> bool:
    """Anyone can write a link, so it fills only what its reader sees and quoting protects."""
    is_seen = field.is_parameter and field.type != "password"
    plan = declared.plan
    return is_seen and field.name not in plan.for_agents and field.name not in plan.raw_fields


def _field_conditions(dependent: Dependent, strings: Strings) -> FieldConditions:
    def requirement(condition: Condition) -> Requirement:
        return Requirement(
            when=condition.as_json(),
            forAgent=condition_words(condition, strings, for_people=False),
            forPerson=condition_words(condition, strings, for_people=True),
        )

    options = [
        (value, requirement(when) if has_words(when) else Requirement(when=when.as_json()))
        for value, when in dependent.options.items()
    ]
    conditions = FieldConditions(name=dependent.field.name, options=options)
    if not dependent.when.is_always_true:
        conditions["own"] = requirement(dependent.when)
    return conditions


class Config(TypedDict):
    """A `SiteUrl` in it is written relative to the page."""

    name: str
    kind: str
    autosubmit: bool
    readOnly: bool
    navigates: bool
    settings: Mapping[str, object]
    language: str
    strings: Mapping[str, str]
    success: NotRequired[str]
    features: NotRequired[Features]
    parts: NotRequired[list[str]]
    data: NotRequired[SiteUrl | Data]
    tool: Json


def _parts(declared: DeclaredForm, page_has_tabs: bool) -> list[str]:
    """`Parts` in `runtime/page/types.d.ts` says what each does."""
    fields = declared.form.fields
    follows_tabs = page_has_tabs and any(field.remember for field in fields)
    inexact = _INEXACT_TYPES | (_TEXT_TYPES if declared.form.autosubmit else set())
    types = {field.type for field in fields if field.name not in declared.plan.for_agents}
    is_needed = {
        "native": inexact.isdisjoint(types),
        "offer": not declared.form.autosubmit,
        "picker": declared.has_features,
        "processor": any(field.detect == "arch" for field in fields),
        "content": follows_tabs or declared.kind == "section",
        "rows": declared.kind == "table",
    }
    return [name for name in is_needed if is_needed[name]]


def runtime_config(
    declared: DeclaredForm,
    tool: Tool,
    strings: Strings,
    data: SiteUrl | Data | None,
    page_has_tabs: bool,
) -> Config:
    """`data` is the URL of what few readers need, or that data itself if it must stay here."""
    form, plan = declared.form, declared.plan
    may_have_arrived = plan.sends and form.effect != "read"
    own_texts = {"advice": strings["delivery_unknown" if may_have_arrived else "try_again"]}
    if plan.sends:
        own_texts["unsent"] = strings["unsent"]
    for key, condition in plan.conditions.items():
        own_texts[key] = condition_words(condition, strings, for_people=True)
    config = Config(
        name=form.name,
        kind=declared.kind,
        autosubmit=form.autosubmit,
        readOnly=form.effect == "read",
        navigates=plan.navigates,
        settings=plan.settings,
        language=strings.language,
        strings=own_texts,
        tool=tool.entry(),
    )
    if form.success:
        config["success"] = form.success
    if features := features_of(declared, strings):
        config["features"] = features
    if parts := _parts(declared, page_has_tabs):
        config["parts"] = parts
    if data:
        config["data"] = data
    return config
