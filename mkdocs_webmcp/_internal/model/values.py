"""Whether a field would accept a value: the build's counterpart of the browser's validation."""

import re
from collections.abc import Callable
from datetime import date, datetime, time
from fractions import Fraction
from functools import lru_cache

from pydantic_core import Url, ValidationError
from regress import Regex

from mkdocs_webmcp._internal.diagnostics import shorten, suggest
from mkdocs_webmcp._internal.model.form import CHOICE_TYPES, NUMBER_TYPES, Field
from mkdocs_webmcp._internal.schema.attributes import (
    for_regress,
    is_valid_pattern,
    json_number,
    parse_number,
)
from mkdocs_webmcp._internal.source.patterns import search

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_CLOCK = r"\d\d:\d\d(:\d\d(\.\d{1,3})?)?"
_PLAIN = Regex(r"^(?!.*[\u02b0-\u02ff])[\p{L}\p{Nd}./][\p{L}\p{M}\p{Nd}._/:@+-]*(?<!:)$", "u")
_EPOCH = datetime(1970, 1, 1)


def is_plain(text: str) -> bool:
    """The twin of `isPlain` in `runtime/core/values.js`."""
    return bool(_PLAIN.find(text))


def _seconds(moment: datetime) -> Fraction:
    return Fraction(round((moment - _EPOCH).total_seconds() * 1000), 1000)


def _months(text: str) -> int:
    month = date.fromisoformat(f"{text}-01")
    return (month.year - 1970) * 12 + month.month - 1


def _weeks(text: str) -> int:
    return (date.fromisoformat(text) - date.fromisocalendar(1970, 1, 1)).days // 7


# For each type: its spelling, an example, and how to count it in the units of `step`.
_SCALES: dict[str, tuple[str, str, Callable[[str], Fraction | int]]] = {
    "date": (r"\d{4}-\d\d-\d\d", "2030-01-31", lambda t: (datetime.fromisoformat(t) - _EPOCH).days),
    "time": (_CLOCK, "09:30", lambda t: _seconds(datetime.combine(_EPOCH, time.fromisoformat(t)))),
    "datetime-local": (
        rf"\d{{4}}-\d\d-\d\d[T ]{_CLOCK}",
        "2030-01-31T09:30",
        lambda t: _seconds(datetime.fromisoformat(t)),
    ),
    "month": (r"\d{4}-\d\d", "2030-01", _months),
    "week": (r"\d{4}-W\d\d", "2030-W05", _weeks),
}
_SHAPES = {
    "email": (r"[\w.!#$%&'*+/=?^`{|}~-]+@[\w-]+(\.[\w-]+)*", "name@example.org"),
    "url": (r"[A-Za-z][A-Za-z0-9+.-]*:.+", "https://example.org/"),
    "color": (r"#[0-9a-fA-F]{6}", "'#3366cc', in quotes"),
}
_DOMAIN_LABEL = r"[a-zA-Z0-9]([a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?"
EMAIL = re.compile(rf"[\w.!#$%&'*+/=?^`{{|}}~-]+@{_DOMAIN_LABEL}(\.{_DOMAIN_LABEL})*", re.ASCII)

Problem = tuple[str, str]
"""A message and a hint."""


def parse_boolean(text: str) -> bool | None:
    return _BOOLEANS.get(text.lower())


def position(kind: str, text: str) -> Fraction | None:
    """A number, date or time as something to compare; None if HTML would not take it."""
    if kind in NUMBER_TYPES:
        return parse_number(text)
    spelling, _, convert = _SCALES[kind]
    try:
        return Fraction(convert(text)) if re.fullmatch(spelling, text, re.ASCII) else None
    except ValueError:
        return None


def misspelt(kind: str, text: str) -> Problem:
    example = "12 or 0.5" if kind in NUMBER_TYPES else (_SCALES.get(kind) or _SHAPES[kind])[1]
    noun = "number" if kind in NUMBER_TYPES else kind
    return f"{shorten(text)} is not a valid {noun}.", f"Write it like {example}."


def is_missing(field: Field, values: list[str]) -> bool:
    """Whether a required field is left empty. A slider or a colour picker never is."""
    if not field.required or field.type in ("range", "color"):
        return False
    value = "".join(values).strip()
    return not (parse_boolean(value) if field.type == "checkbox" else value)


def problem_with(field: Field, values: list[str]) -> Problem | None:
    """Why the field would refuse these values, if it would. Being empty is for `is_missing`."""
    return plain_mistake(field, values) or _address_problem(field, values)


def plain_mistake(field: Field, values: list[str]) -> Problem | None:
    """As `problem_with`, but lets through what only looks like an address, such as `https://`."""
    if len(values) > 1 and not field.takes_list:
        return f"'{field.name}' takes one value.", "Give one value, not a list."
    if field.type in CHOICE_TYPES:
        known = dict.fromkeys(option.value for option in field.options)
        for value in values:
            if value and value not in known:
                message = f"{shorten(value)} is not an option of '{field.name}'."
                return message, suggest(value, known)
        return None
    if not values or not (value := values[0]):
        return None
    if field.type == "checkbox":
        if parse_boolean(value) is None:
            return f"{shorten(value)} is neither true nor false.", "Write true or false."
        return None
    if field.type in NUMBER_TYPES or field.type in _SCALES:
        return _scale_problem(field, value)
    return _text_problem(field, value)


def _scale_problem(field: Field, value: str) -> Problem | None:
    if (given := position(field.type, value)) is None:
        return misspelt(field.type, value)
    least, most = field.min, field.max
    if field.type == "range":
        least, most = least or "0", most or "100"
    low, high = position(field.type, least or ""), position(field.type, most or "")
    below, above = low is not None and given < low, high is not None and given > high
    # A time range may run through midnight.
    wraps = field.type == "time" and low is not None and high is not None and low > high
    if (below and above) if wraps else (below or above):
        bound = f"at least {least}" if below else f"at most {most}"
        return f"'{field.name}' must be {bound}, not {value}.", "Change the value or the bound."
    start = position(field.type, field.min or (field.default or [""])[0]) or 0
    size = field.step or ("60" if field.type in ("time", "datetime-local") else "1")
    if (step := parse_number(size)) and (given - start) % step:
        return f"{value} is between two steps of '{field.name}'.", "Change the value or 'step'."
    return None


def _text_problem(field: Field, value: str) -> Problem | None:
    length = len(value.encode("utf-16-le")) // 2  # Browsers count an emoji as two.
    is_too_long = field.maxlength is not None and length > field.maxlength
    if is_too_long or length < (field.minlength or 0):
        message = f"{shorten(value)} is too short or too long for '{field.name}'."
        return message, "Change the value, or 'minlength' and 'maxlength'."
    for part in _parts(field, value):
        if field.type in _SHAPES and not re.fullmatch(_SHAPES[field.type][0], part):
            return misspelt(field.type, part)
        if problem := _pattern_problem(field, part):
            return problem
    return None


def _pattern_problem(field: Field, value: str) -> Problem | None:
    if not field.pattern or not is_valid_pattern(field.pattern):
        return None
    if (matched := matches(field.pattern, value)) is None:
        message = f"The pattern of '{field.name}' takes too long to check {shorten(value)}."
        return message, "Avoid a repeat inside a repeat: write '(a+)+' as 'a+'."
    message = f"{shorten(value)} does not match the pattern of '{field.name}'."
    return None if matched else (message, "Change the value or the pattern.")


def _parts(field: Field, value: str) -> list[str]:
    """An email field with `multiple` holds addresses with commas between them."""
    return [part.strip() for part in value.split(",")] if field.multiple else [value]


def parse_url(text: str) -> str:
    """As a browser spells it. Empty if it is no whole URL."""
    try:
        return str(Url(text))
    except ValidationError:
        return ""


def _address_problem(field: Field, values: list[str]) -> Problem | None:
    if field.type not in ("email", "url") or not any(values):
        return None
    is_valid = EMAIL.fullmatch if field.type == "email" else parse_url
    invalid = (part for part in _parts(field, values[0]) if not is_valid(part))
    return next((misspelt(field.type, part) for part in invalid), None)


def as_argument(field: Field, values: list[str]) -> object:
    """Accepted values as an agent would pass them."""
    if field.takes_list:
        chosen = [value for value in values if value]
        # Chromium makes a group of one checkbox a boolean parameter, not a list.
        return bool(chosen) if field.type == "checkboxes" and len(field.options) == 1 else chosen
    value = values[0] if values else ""
    if field.type == "checkbox":
        return bool(parse_boolean(value))
    if field.type in NUMBER_TYPES and (number := parse_number(value)) is not None:
        return json_number(number)
    return value


@lru_cache(maxsize=1024)
def matches(pattern: str, value: str) -> bool | None:
    """Whether a valid pattern matches the whole value. None if that takes too long to tell."""
    try:
        return search("javascript", f"^(?:{for_regress(pattern)})$", value, seconds=0.5) is not None
    except TimeoutError:
        return None
