"""A field, and the one table of which keys each type takes."""

from __future__ import annotations

import re
from typing import Annotated, Literal, get_args

from pydantic import (
    AfterValidator,
    BeforeValidator,
    NonNegativeInt,
    PositiveInt,
    model_validator,
)

from mkdocs_webmcp._internal.diagnostics import shorten
from mkdocs_webmcp._internal.model.base import Model, Text, Values, When

FieldType = Literal[
    "text", "email", "url", "tel", "search", "password", "number", "range", "date", "time",
    "datetime-local", "month", "week", "color", "textarea", "select", "radio", "checkbox",
    "checkboxes", "file", "hidden",
]  # fmt: skip

ALL_TYPES: frozenset[str] = frozenset(get_args(FieldType))
LINE_TYPES = frozenset({"text", "email", "url", "tel", "search", "password"})
TEXT_TYPES = LINE_TYPES | {"textarea"}
NUMBER_TYPES = frozenset({"number", "range"})
TIME_TYPES = frozenset({"date", "time", "datetime-local", "month", "week"})
CHOICE_TYPES = frozenset({"select", "radio", "checkboxes"})

TYPES_TAKING: dict[str, frozenset[str]] = {
    **dict.fromkeys(("label", "help", "description", "title", "required"), ALL_TYPES - {"hidden"}),
    **dict.fromkeys(("min", "max", "step"), NUMBER_TYPES | TIME_TYPES),
    **dict.fromkeys(("minlength", "maxlength"), TEXT_TYPES),
    "options": CHOICE_TYPES,
    "default": ALL_TYPES - {"file"},
    "placeholder": TEXT_TYPES | {"number"},
    "multiple": frozenset({"email", "select", "file"}),
    "pattern": LINE_TYPES,
    "rows": frozenset({"textarea"}),
    "autocomplete": ALL_TYPES - {"radio", "checkbox", "checkboxes", "file", "hidden"},
    "accept": frozenset({"file"}),
}


class Option(Model):
    """One choice."""

    value: str
    """What is submitted, and what an agent passes."""
    label: Text | None = None
    """What people see. Default: the value."""
    help: Text | None = None
    """More about the choice, in inline Markdown."""
    when: When = None
    """A condition on earlier fields. While it does not hold, the option is unavailable."""


def _as_option_list(options: object) -> object:
    if isinstance(options, dict):
        return [{"value": value, "label": label} for value, label in options.items()]
    if isinstance(options, list):
        return [{"value": item} if isinstance(item, str) else item for item in options]
    return options


def _check_name(name: str) -> str:
    if re.search(r"[{}\x00-\x1f]", name):
        message = f"The field name {shorten(name)} holds a brace or a control character."
        raise ValueError(message, "Use a plain name such as 'reply_to'.")
    return name


Options = Annotated[
    list[Option],
    BeforeValidator(_as_option_list, json_schema_input_type=list[str | Option] | dict[str, str]),
]


class Field(Model):
    """One control for people, and one parameter for agents."""

    name: Annotated[Text, AfterValidator(_check_name)]
    """The parameter's name."""
    type: FieldType = "text"
    """The kind of control. Default: `text`, or `select` if there are options."""
    label: Text | None = None
    """The visible label. Default: the name, made readable."""
    help: Text | None = None
    """Visible help text in inline Markdown."""
    description: Text | None = None
    """What agents are told. Default: the label and the help."""
    title: Text | None = None
    """The parameter's title."""
    options: Options = []  # noqa: RUF012
    """The choices: `[a, b]`, `[{value: a, label: A}]` or `{a: A}`."""
    default: Values = []  # noqa: RUF012
    """The starting value. On a hidden field it may hold `{page.url}` and `{page.title}`."""
    required: bool = False
    """Whether it must be filled in. On `checkboxes`: at least one."""
    when: When = None
    """A condition on earlier fields. While it does not hold, the field is hidden and empty."""
    placeholder: str | None = None
    """A sample shown while the control is empty."""
    multiple: bool = False
    """Takes several choices, addresses or files."""
    pattern: str | None = None
    """A JavaScript regular expression that the whole value must match."""
    min: Text | None = None
    """The lowest number, or the earliest date or time."""
    max: Text | None = None
    """The highest number, or the latest date or time."""
    step: Text | None = None
    """The distance between allowed values, or `any`."""
    minlength: NonNegativeInt | None = None
    """The fewest characters."""
    maxlength: NonNegativeInt | None = None
    """The most characters."""
    rows: PositiveInt | None = None
    """The height of a textarea in lines."""
    autocomplete: Text | None = None
    """What the browser may fill in, such as `email`."""
    accept: Text | None = None
    """The file types to offer, such as `.log,image/*`."""

    @model_validator(mode="before")
    @classmethod
    def _options_make_a_select(cls, data: object) -> object:
        if isinstance(data, dict) and "options" in data and data.get("type") is None:
            return {**data, "type": "select"}
        return data

    @property
    def caption(self) -> str:
        if self.label:
            return " ".join(self.label.split())
        words = re.sub(r"(?<=[a-z])[A-Z](?=[a-z])", lambda m: f" {m[0].lower()}", self.name)
        words = " ".join(re.sub(r"[-_.\[\]]", " ", words).split()) or self.name
        return words[0].upper() + words[1:]

    @property
    def takes_list(self) -> bool:
        return self.type == "checkboxes" or (self.type == "select" and self.multiple)

    @property
    def is_parameter(self) -> bool:
        return self.type not in ("hidden", "file")
