"""All that the runtime is told about a form. `Config` in `runtime/types.d.ts` is its other side."""

from collections.abc import Mapping
from typing import NotRequired, TypedDict

from mkdocs_webmcp._internal.render.declared import DeclaredForm
from mkdocs_webmcp._internal.render.strings import Strings
from mkdocs_webmcp._internal.schema.tool import Json, Tool
from mkdocs_webmcp._internal.urls import SiteUrl

_TEXTS_OF_EVERY_FORM = (
    "required", "choose_one", "min_length", "max_length", "confirm", "working", "success",
    "values", "cancelled", "declined", "invalid", "failed", "not_loaded", "timeout",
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
    examples: NotRequired[list[dict[str, object]]]
    data: NotRequired[object]
    page: NotRequired[str]
    tool: NotRequired[Json]


def runtime_config(
    declared: DeclaredForm,
    tool: Tool,
    strings: Strings,
    *,
    manifest_page: str | None,
    data_url: SiteUrl | None,
) -> Config:
    """`manifest_page` is None if the manifest leaves the page out.

    Without a `data_url`, as on an encrypted page, the back end's data stands in the page itself.
    """
    form, plan = declared.form, declared.plan
    texts = {key: strings[key] for key in (*_TEXTS_OF_EVERY_FORM, *plan.strings)}
    texts["success"] = form.success or texts["success"]
    texts["advice"] = strings["try_again" if form.effect == "read" else "delivery_unknown"]
    config = Config(
        name=form.name,
        kind=declared.kind,
        autosubmit=form.autosubmit,
        readOnly=form.effect == "read",
        navigates=plan.navigates,
        settings=plan.settings,
        strings=texts,
    )
    if form.examples:
        config["examples"] = declared.examples
    if plan.data:
        config["data"] = data_url or plan.data
    # A form that is registered by script takes its schema from the manifest, if it is there.
    if manifest_page is None:
        config["tool"] = tool.entry()
    else:
        config["page"] = manifest_page
    return config
