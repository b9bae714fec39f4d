"""All that the runtime is told about a form. `Config` in `runtime/types.d.ts` is its other side."""

from collections.abc import Callable, Mapping
from typing import NotRequired, TypedDict

from mkdocs_webmcp._internal.render.condition_words import condition_words
from mkdocs_webmcp._internal.render.declared import DeclaredForm
from mkdocs_webmcp._internal.render.features import TEXTS, Features, features_of
from mkdocs_webmcp._internal.render.strings import Strings
from mkdocs_webmcp._internal.schema.tool import Json, Tool
from mkdocs_webmcp._internal.source.data import Data
from mkdocs_webmcp._internal.urls import SiteUrl

_TEXTS_OF_EVERY_FORM = (
    "required", "choose", "choose_one", "tick", "min_length", "max_length", "lowest", "highest",
    "earliest", "latest", "steps", "bad_email", "bad_url", "bad_format", "stray_space",
    "incomplete", "confirm", "working", "success", "ready", "earlier", "values", "agent_used",
    "agents_values", "agent_failed", "cancelled", "declined", "you_cancelled", "invalid", "failed",
    "not_done", "not_loaded", "timeout",
)  # fmt: skip


class Config(TypedDict):
    """A `SiteUrl` in it is written relative to the page."""

    name: str
    kind: str
    autosubmit: bool
    readOnly: bool
    navigates: bool
    settings: Mapping[str, object]
    strings: Mapping[str, str]
    success: NotRequired[str]
    features: NotRequired[Features]
    data: NotRequired[SiteUrl | Data]
    page: NotRequired[str]
    tool: NotRequired[Json]


def runtime_config(
    declared: DeclaredForm,
    tool: Tool,
    strings: Strings,
    *,
    manifest_page: str | None,
    publish: Callable[[Data], SiteUrl | Data],
) -> Config:
    """`manifest_page` is None if the manifest leaves the page out.

    `publish` gives the URL of data that few readers need, or the data if it must stay in the page.
    """
    form, plan = declared.form, declared.plan
    texts = {key: strings[key] for key in (*_TEXTS_OF_EVERY_FORM, *plan.strings)}
    for key, condition in plan.conditions.items():
        texts[key] = condition_words(condition, strings, for_people=True)
    texts["advice"] = strings["try_again" if form.effect == "read" else "delivery_unknown"]
    if any(field.type == "range" for field in form.fields):
        texts["range_end"] = strings["range_end"]
    config = Config(
        name=form.name,
        kind=declared.kind,
        autosubmit=form.autosubmit,
        readOnly=form.effect == "read",
        navigates=plan.navigates,
        settings=plan.settings,
        strings=texts,
    )
    if form.success:
        config["success"] = form.success
        texts["answer_lacks"] = strings["answer_lacks"]
    if features := features_of(declared, strings):
        config["features"] = features
        texts |= {key: strings[key] for feature in features for key in TEXTS[feature]}
    if plan.data:
        config["data"] = publish(plan.data)
    # A form that is registered by script takes its schema from the manifest, if it is there.
    if manifest_page is None:
        config["tool"] = tool.entry()
    else:
        config["page"] = manifest_page
    return config
