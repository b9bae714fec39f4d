"""The element that tells the inspector about a page's tools, with sample arguments for each."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import yaml

from mkdocs_webmcp._internal.markup.html import compact_json, json_attribute
from mkdocs_webmcp._internal.pages.records import PageRecord, PlacedTool, Settings
from mkdocs_webmcp._internal.schema import Json, Tool
from mkdocs_webmcp._internal.site_tools import SITE_TOOLS

if TYPE_CHECKING:
    from mkdocs_webmcp._internal.model.conditions import Dependent
    from mkdocs_webmcp._internal.model.form import Field

_TEXT = "example"
_BY_TYPE = {
    "checkbox": "true", "color": "#3366cc", "date": "2030-01-31", "month": "2030-01",
    "datetime-local": "2030-01-31T09:30", "email": "name@example.org", "time": "09:30",
    "url": "https://example.org/", "week": "2030-W05", "number": "0", "range": "0",
}  # fmt: skip
_CODE_IN_HELP = re.compile("`([^`]+)`")


class _AsTyped(yaml.SafeDumper):
    """With no types to tell text from, nothing is quoted that the author need not quote."""

    yaml_implicit_resolvers = {}  # noqa: RUF012

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def has_inspector(settings: Settings, page: PageRecord) -> bool:
    # Its element stands outside the encrypted content.
    if page.info.encrypted:
        return False
    if page.inspector is not None:
        return page.inspector
    wanted = settings.serving if settings.inspector == "serve" else bool(settings.inspector)
    return wanted and (settings.site_tools or bool(page.tools))


def inspector_element(settings: Settings, page: PageRecord) -> str:
    entries = [_entry(placed) for placed in page.tools]
    entries += [
        _site_tool_entry(tool, settings, page) for tool in SITE_TOOLS if settings.site_tools
    ]
    tools = json_attribute("data-tools", compact_json(entries))
    return f"<webmcp-inspector{tools}></webmcp-inspector>"


def _site_tool_entry(tool: Tool, settings: Settings, page: PageRecord) -> dict[str, object]:
    known = {"query": page.info.title, "url": page.info.url.removeprefix(settings.root) or "./"}
    sample = {name: known[name] for name in tool.input_schema["required"]}
    return {"tool": tool.entry(), "input": sample}


def _without_variables(declaration: object) -> object:
    """A copy that does not publish the values that the form and its options leave unused."""
    form = json.loads(json.dumps(declaration))
    # A field that the author has not written, such as an issue form's, stands there as None.
    if fields := list(filter(None, form.pop("fields", None) or ())):
        form["fields"] = fields
    options = (each for field in fields for each in field.get("options") or ())
    for holder in (form, *options):
        if isinstance(holder, dict):
            holder.pop("vars", None)
    return form


def _entry(placed: PlacedTool) -> dict[str, object]:
    entry: dict[str, object] = {"tool": placed.tool.entry()}
    if placed.examples:
        entry["input"] = placed.examples[0]["input"]
    elif placed.fields is None:
        entry["input"] = _sample_for_schema(placed.tool.input_schema)
    else:
        entry["input"], entry["unknown"] = _sample_for_fields(placed.fields)
    if placed.at.value:
        plain = _without_variables(placed.at.value)
        entry["declaration"] = yaml.dump(
            plain, Dumper=_AsTyped, sort_keys=False, allow_unicode=True
        )
    return entry


def _sample_for_fields(dependents: Sequence[Dependent]) -> tuple[Json, list[str]]:
    """A value for each field that applies and is required or has a default.

    Also the names of those for which no valid value is known, as with most patterns.
    """
    # The model imports pydantic, which a site without forms should not wait for.
    from mkdocs_webmcp._internal.model.conditions import settle
    from mkdocs_webmcp._internal.model.values import as_argument, is_missing, problem_with

    held: dict[str, list[str]] = {}
    arguments, unknown = {}, []
    for dependent in dependents:
        field = dependent.field
        if not dependent.when.holds(held):
            continue
        values = settle([dependent], {}, held)[field.name]
        if field.is_parameter and (is_missing(field, values) or problem_with(field, values)):
            ruled_out = dependent.unavailable(held)
            guesses = (text for text in _guesses(field) if text and text not in ruled_out)
            values = next(([text] for text in guesses if not problem_with(field, [text])), [])
            if not values:
                unknown.append(field.name)
        held[field.name] = values
        # A password's default would be one more copy of it in the page.
        is_secret = field.type == "password" and values == field.default
        if field.is_parameter and (values or field.name in unknown) and not is_secret:
            arguments[field.name] = as_argument(field, values)
    return arguments, unknown


def _guesses(field: Field) -> Iterator[str | None]:
    if field.options:
        yield from (option.value for option in field.options)
        return
    if field.pattern:
        yield field.placeholder
        yield from _CODE_IN_HELP.findall(field.help or "")
    yield _BY_TYPE.get(field.type, _TEXT).ljust(field.minlength or 0, "x")[: field.maxlength]
    yield field.min
    yield field.max


def _sample_for_schema(schema: Json) -> Json:
    """For a hand-written form, of whose limits the schema tells only some."""
    return {name: _fitting(schema["properties"][name]) for name in schema["required"]}


def _fitting(parameter: Json) -> object:
    if parameter["type"] == "array":
        return [_fitting(parameter["items"])]
    if choices := parameter.get("enum"):
        return next(filter(None, choices), "")
    by_type = {"boolean": True, "number": parameter.get("minimum", 0)}
    return by_type.get(parameter["type"], _BY_TYPE.get(parameter.get("format", ""), _TEXT))
