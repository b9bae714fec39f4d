"""A parameter's description, with the constraints that the browser leaves out of the schema."""

from collections.abc import Iterator

from mkdocs_webmcp._internal.model.field import NUMBER_TYPES, TIME_TYPES, Field
from mkdocs_webmcp._internal.model.values import parse_boolean
from mkdocs_webmcp._internal.render.strings import Strings
from mkdocs_webmcp._internal.schema.attributes import parse_number


def describe(field: Field, help_text: str, strings: Strings) -> str:
    parts = [field.description] if field.description else [field.caption, help_text]
    *leading, last = filter(None, [*parts, *_notes(field, strings)])
    ended = [part if part.endswith(tuple(".!?:。！？：")) else f"{part}." for part in leading]
    return " ".join([*ended, last])


def _notes(field: Field, strings: Strings) -> Iterator[str]:
    if field.minlength:
        yield strings.fill("min_length", min=field.minlength)
    if field.maxlength is not None:
        yield strings.fill("max_length", max=field.maxlength)
    if field.type in TIME_TYPES and field.min:
        yield strings.fill("earliest", min=field.min)
    if field.type in TIME_TYPES and field.max:
        yield strings.fill("latest", max=field.max)
    if field.type in NUMBER_TYPES:
        start = field.min or "".join(field.default)
        step = parse_number(field.step or "1")
        if step and (parse_number(start) or 0) % step:
            yield strings.fill("steps", step=field.step or "1", start=start)
    if field.type == "email" and field.multiple:
        yield strings["several_addresses"]
    if field.takes_list and field.required:
        yield strings["choose_one"]
    default = ", ".join(field.default)
    if field.type == "checkbox":
        default = "true" if parse_boolean(default) else ""
    if default and field.type != "password":
        yield strings.fill("default", value=default)
