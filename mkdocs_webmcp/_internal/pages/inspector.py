"""The element that tells the inspector about a page's tools."""

import json

import yaml

from mkdocs_webmcp._internal.markup.html import compact_json, json_attribute
from mkdocs_webmcp._internal.pages.records import PageRecord, PlacedTool, Settings
from mkdocs_webmcp._internal.schema.tool import Tool
from mkdocs_webmcp._internal.site_tools.definitions import SITE_TOOLS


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
    # It needs pydantic, which a site without forms should not wait for.
    from mkdocs_webmcp._internal.pages.sample_input import sample_for_fields, sample_for_schema

    entry: dict[str, object] = {"tool": placed.tool.entry()}
    if placed.examples:
        entry["input"] = placed.examples[0]["input"]
    elif placed.fields is None:
        entry["input"] = sample_for_schema(placed.tool.input_schema)
    else:
        entry["input"], entry["unknown"] = sample_for_fields(placed.fields)
    if placed.at.value:
        plain = _without_variables(placed.at.value)
        entry["declaration"] = yaml.dump(
            plain, Dumper=_AsTyped, sort_keys=False, allow_unicode=True
        )
    return entry
