"""All that the runtime is told about a form. `Config` in `runtime/types.d.ts` is its other side."""

from collections.abc import Callable, Mapping
from typing import NotRequired, TypedDict

from mkdocs_webmcp._internal.render.condition_words import condition_words
from mkdocs_webmcp._internal.render.declared import DeclaredForm
from mkdocs_webmcp._internal.render.features import Features, features_of
from mkdocs_webmcp._internal.render.strings import Strings
from mkdocs_webmcp._internal.schema.tool import Json, Tool
from mkdocs_webmcp._internal.urls import Data, SiteUrl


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
    data: NotRequired[SiteUrl | Data]
    tool: Json


def runtime_config(
    declared: DeclaredForm, tool: Tool, strings: Strings, publish: Callable[[Data], SiteUrl | Data]
) -> Config:
    """`publish` gives the URL of data that few readers need, or the data if it must stay here."""
    form, plan = declared.form, declared.plan
    own_texts = {"advice": strings["try_again" if form.effect == "read" else "delivery_unknown"]}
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
    if plan.data:
        config["data"] = publish(plan.data)
    return config
