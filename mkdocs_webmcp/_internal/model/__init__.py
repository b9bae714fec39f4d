"""What a declaration may say: the models' base class, and pydantic's errors in plain words."""

from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    WithJsonSchema,
    model_validator,
)

from mkdocs_webmcp._internal.diagnostics import Reporter, shorten, suggest
from mkdocs_webmcp._internal.source import Node

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Values = Annotated[
    list[str],
    BeforeValidator(
        lambda value: value if isinstance(value, list) else ["" if value is None else value],
        json_schema_input_type=str | list[str],
    ),
]

_SCALAR = {"type": ["string", "number", "boolean", "null"]}
_WANTED = [_SCALAR, {"type": "array", "items": _SCALAR}]
_NOT = {"type": "object", "properties": {"not": {"anyOf": _WANTED}}, "additionalProperties": False}
_TESTS = [
    {"type": "string"},
    {"type": "object", "additionalProperties": {"anyOf": [*_WANTED, _NOT]}},
]
When = Annotated[
    object, WithJsonSchema({"anyOf": [*_TESTS, {"type": "array", "items": {"anyOf": _TESTS}}]})
]
"""A condition as it was written. `ConditionReader` checks it, once the fields are known."""

_FROM = {
    "type": "object",
    "properties": {
        "from": {"type": "string", "description": "`PATH#/pointer` to one value, or a text file."},
        "match": {"type": "string", "description": "A pattern. Its first group is the value."},
    },
    "required": ["from"],
    "additionalProperties": False,
}
Variables = Annotated[
    object, WithJsonSchema({"type": "object", "additionalProperties": {"anyOf": [_SCALAR, _FROM]}})
]
"""As they were written. They are checked and filled in before any model is made."""

# What other form formats, GitHub's issue forms above all, call our keys and types.
SYNONYMS = {
    "id": "name",
    "toolname": "name",
    "tooldescription": "description",
    "widget": "type",
    "hint": "help",
    "if": "when",
    "show_if": "when",
    "condition": "when",
    "validations": "required",
    "choices": "options",
    "enum": "options",
    "value": "default",
    "submit": "button",
    "body": "fields",
    "parameters": "fields",
    "url": "action",
    "dropdown": "select",
    "input": "text",
    "string": "text",
    "integer": "number",
    "int": "number",
    "boolean": "checkbox",
    "bool": "checkbox",
    "phone": "tel",
    "datetime": "datetime-local",
}
_EXPECTED = {
    "string_type": ("text", "If the text starts with '[' or '{', or holds ': ', put it in quotes."),
    "bool": ("true or false", "Write true or false."),
    "int": ("a whole number", "Write digits only."),
    "list_type": ("a list", "Start each item on a line of its own with '- '."),
    "dict_type": ("a mapping", "Write 'key: value' lines under it."),
    "model_type": ("a mapping", "Write it as 'key: value' lines."),
}


def described(description: str, default: object = ...) -> Any:
    """A key of a model, with what the editor schema says of it. With no default, it is required."""
    if isinstance(default, list | dict):
        # Given a mutable default, pydantic would make a slow deep copy for every model.
        return Field(default_factory=default.copy, description=description)
    return Field(default, description=description)


class Model(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        defer_build=True,  # A build pays only for the back ends that it uses.
    )

    @model_validator(mode="before")
    @classmethod
    def _leave_out_empty_keys(cls, data: object) -> object:
        if not isinstance(data, dict) or None not in data.values():
            return data
        known = cls.model_fields
        return {key: value for key, value in data.items() if value is not None or key not in known}


M = TypeVar("M", bound=Model)


def validate(
    model: type[M],
    at: Node,
    report: Reporter,
    data: object = None,
    other_keys: tuple[str, ...] = (),
    misplaced: Callable[[str], tuple[str, str] | None] = lambda key: None,
) -> M | None:
    """Build `model` from the value at `at` (or from `data`, a part of it), or report why not.

    `other_keys` may stand there too, for another model to read. `misplaced` gives the message and
    the hint for an unknown key that belongs further in or out.
    """
    try:
        return model.model_validate(at.value if data is None else data)
    except ValidationError as error:
        explained: set[tuple[object, str]] = set()
        # Unknown keys go first: a misspelt `name` needs no second message that it is missing.
        for fault in sorted(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden"):
            path = fault["loc"]
            is_unknown_here = fault["type"] == "extra_forbidden" and len(path) == 1
            if is_unknown_here and (problem := misplaced(str(path[0]))):
                report(at.child(*path), "misplaced-key", *problem)
            else:
                _report(model, at, report, fault, other_keys, explained)
        return None


def _report(
    model: type[Model],
    at: Node,
    report: Reporter,
    fault: Mapping[str, Any],
    other_keys: tuple[str, ...],
    explained: set[tuple[object, str]],
) -> None:
    path, kind, given = fault["loc"], fault["type"], fault["input"]
    place = at.child(*path)
    key = next((step for step in reversed(path) if isinstance(step, str)), "")
    subject = f"'{key}'" if key else "This"
    if path and isinstance(path[-1], int):
        subject = f"An item of {subject}"

    if kind == "extra_forbidden":
        known = [*_model_at(model, path[:-1]).model_fields, *(() if path[:-1] else other_keys)]
        hint = suggest(key, known, SYNONYMS)
        explained.add((path[:-1], hint))
        report(place, "unknown-key", f"Unknown key {shorten(key)}.", hint)
    elif kind == "missing":
        if (path[:-1], f"Did you mean '{key}'?") not in explained:
            report(place, "missing-key", f"{subject} is missing or empty.", f"Add '{key}: …'.")
    elif kind == "literal_error":
        annotation = _model_at(model, path[:-1]).model_fields[key].annotation
        literal = next(part for part in _parts(annotation) if get_origin(part) is Literal)
        hint = suggest(str(given), map(str, get_args(literal)), SYNONYMS)
        report(place, "invalid-value", f"Unknown {key} {shorten(given)}.", hint)
    elif kind == "value_error":
        message, hint = fault["ctx"]["error"].args
        report(place, "invalid-value", message, hint)
    elif kind in ("string_too_short", "too_short") or given is None:
        report(place, "invalid-value", f"{subject} is empty.", "Fill it in, or remove it.")
    elif expected := _EXPECTED.get(kind) or _EXPECTED.get(kind.split("_")[0]):
        report(place, "invalid-value", f"{subject} must be {expected[0]}.", expected[1])
    else:
        report(place, "invalid-value", f"{subject} cannot be {shorten(given)}.", f"{fault['msg']}.")


def _parts(annotation: object) -> Iterator[object]:
    yield annotation
    for argument in get_args(annotation):
        yield from _parts(argument)


def _model_at(model: type[Model], path: tuple[str | int, ...]) -> type[Model]:
    for step in path:
        if isinstance(step, str):
            parts = _parts(model.model_fields[step].annotation)
            model = next(p for p in parts if isinstance(p, type) and issubclass(p, Model))
    return model
