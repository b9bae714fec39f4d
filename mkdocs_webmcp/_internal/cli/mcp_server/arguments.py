"""Refuses what a browser would refuse, for a tool whose own checks run only in its page."""

import json
from collections.abc import Iterator

from pydantic import AliasPath, BaseModel, Field, ValidationError

from mkdocs_webmcp._internal.diagnostics import suggest
from mkdocs_webmcp._internal.schema.tool import Json


class _Parameter(BaseModel):
    """No `pattern`: the site is not trusted, and a match could take for ever."""

    type: str = "string"
    enum: list[str] | None = None
    item_enum: list[str] | None = Field(None, validation_alias=AliasPath("items", "enum"))
    minimum: float = float("-inf")
    maximum: float = float("inf")


class _Schema(BaseModel):
    properties: dict[str, _Parameter] = {}


def as_texts(value: object) -> list[str]:
    """As a form holds the value."""
    items = value if isinstance(value, list) else [value]
    return [_as_text(item) for item in items if item is not None]


def _as_text(item: object) -> str:
    if isinstance(item, float) and item.is_integer():
        return str(int(item))
    return item if isinstance(item, str) else json.dumps(item)


def problems_in(arguments: Json, input_schema: Json) -> Iterator[tuple[str, str]]:
    """A missing value is none, since the person can fill it in."""
    try:
        parameters = _Schema.model_validate(input_schema).properties
    except ValidationError:
        return
    for name, value in arguments.items():
        if name not in parameters:
            yield name, f"There is no such parameter. {suggest(name, parameters)}"
        elif problem := _problem_with(value, parameters[name]):
            yield name, problem


def _problem_with(value: object, parameter: _Parameter) -> str | None:
    items = value if isinstance(value, list) and parameter.type == "array" else [value]
    if any(isinstance(item, list | dict) for item in items):
        return f"Give a value of the type {parameter.type}."
    options = parameter.enum or parameter.item_enum
    for text in filter(None, as_texts(value)):
        if options and text not in options:
            return f"There is no such option. {suggest(text, filter(None, options))}"
        if parameter.type == "boolean" and text not in ("true", "false", "1", "0"):
            return "Give true or false."
        if parameter.type == "number" and (problem := _problem_with_number(text, parameter)):
            return problem
    return None


def _problem_with_number(text: str, parameter: _Parameter) -> str | None:
    try:
        number = float(text)
    except ValueError:
        return "Give a number."
    if number < parameter.minimum:
        return f"The lowest value is {parameter.minimum:.15g}."
    return f"The highest value is {parameter.maximum:.15g}." if number > parameter.maximum else None
