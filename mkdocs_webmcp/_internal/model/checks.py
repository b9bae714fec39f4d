"""Checks that involve more than one key of a field or form."""

import re
from collections.abc import Mapping

from mkdocs_webmcp._internal.diagnostics import Place, Reporter, shorten, suggest
from mkdocs_webmcp._internal.model.field import CHOICE_TYPES, TYPES_TAKING, Field
from mkdocs_webmcp._internal.model.form import Form
from mkdocs_webmcp._internal.model.values import (
    is_missing,
    misspelt,
    plain_mistake,
    position,
    problem_with,
)
from mkdocs_webmcp._internal.schema.attributes import parse_number
from mkdocs_webmcp._internal.source.node import Node

PAGE_PLACEHOLDER = re.compile(r"\{(page\.\w+)\}")


def check_field(field: Field, at: Node, report: Reporter) -> None:
    given = field.model_fields_set
    misplaced = [key for key in given if field.type not in TYPES_TAKING.get(key, {field.type})]
    for key in misplaced:
        types = sorted(TYPES_TAKING[key])
        report(
            at.child(key),
            "misplaced-key",
            f"'{key}' does not apply to a field of type {field.type}.",
            f"Remove it, or use one of: {', '.join(types)}." if len(types) < 9 else "Remove it.",
        )
    if misplaced:
        return
    _check_bounds(field, at, report)
    seen = set()
    for index, option in enumerate(field.options):
        at_option = at.child("options", index)
        if option.value in seen:
            message = f"The option {shorten(option.value)} is listed twice."
            report(at_option, "invalid-value", message, "Remove one.")
        elif not option.value and (field.required or not option.label):
            hint = "Remove it. An optional field may have one, with a label."
            report(at_option, "invalid-value", "An option is empty.", hint)
        seen.add(option.value)
    # A lookup may yet supply a choice's options. `check_form` checks the default then.
    if field.options or field.type not in CHOICE_TYPES:
        _check_default(field, at, report)


def _check_default(field: Field, at: Node, report: Reporter) -> None:
    if problem := problem_with(field, field.default):
        # A default such as `https://` may be meant as a start, which the person completes.
        is_mistake = plain_mistake(field, field.default)
        report(
            at.child("default"), "invalid-value" if is_mistake else "unfinished-default", *problem
        )
    for match in PAGE_PLACEHOLDER.finditer("".join(field.default)):
        if field.type != "hidden":
            report_page_placeholder(match[0], at.child("default"), report)
        elif match[1] not in (known := ("page.url", "page.title")):
            message = f"'{match[0]}' is no placeholder, and stays as it is."
            report(at.child("default"), "placeholder-typo", message, suggest(match[1], known))


def report_page_placeholder(written: str, at: Place, report: Reporter) -> None:
    report(
        at,
        "placeholder-typo",
        f"'{written}' is filled in only in a hidden field's default, and here stays as it is.",
        f"Add the field '{{name: page, type: hidden, default: \"{written}\"}}', which a template "
        "or link can use as '{page}'.",
    )


def _check_bounds(field: Field, at: Node, report: Reporter) -> None:
    bounds = {}
    for key, text in (("min", field.min), ("max", field.max)):
        if text is not None:
            if (bound := position(field.type, text)) is None:
                report(at.child(key), "invalid-value", *misspelt(field.type, text))
            else:
                bounds[key] = bound
    if len(bounds) == 2 and bounds["min"] > bounds["max"] and field.type != "time":
        report(at.child("min"), "invalid-value", "'min' is above 'max'.", "Swap them.")
    if field.maxlength is not None and (field.minlength or 0) > field.maxlength:
        message = "'minlength' is above 'maxlength'."
        report(at.child("minlength"), "invalid-value", message, "Swap them.")
    if field.step not in (None, "any") and (parse_number(field.step) or 0) <= 0:
        message = f"'step' cannot be {shorten(field.step)}."
        report(at.child("step"), "invalid-value", message, "Write a positive number, or 'any'.")


def check_form(form: Form, at: Node, report: Reporter) -> None:
    """Check a form once its back end has completed its fields and its effect."""
    fields: dict[str, Field] = {}
    for index, field in enumerate(form.fields):
        at_field = at.child("fields", index)
        if field.name in fields:
            message = f"Two fields are named '{field.name}', and the browser would offer neither."
            report(at_field.child("name"), "duplicate-field", message, "Rename one.")
        fields[field.name] = field
        if field.type in CHOICE_TYPES and not field.options:
            message = f"The {field.type} field '{field.name}' has no options."
            report(at_field, "missing-key", message, "Add 'options: [a, b]'.")
        elif field.type in CHOICE_TYPES and "options" not in field.model_fields_set:
            _check_default(field, at_field, report)
    if form.autosubmit and form.effect == "consequential":
        report(
            at.child("autosubmit"),
            "autosubmit-consequential",
            "An agent could pay, delete or publish with nobody confirming.",
            "Remove 'autosubmit'.",
        )
    parameters = {name: field for name, field in fields.items() if field.is_parameter}
    for index, example in enumerate(form.examples):
        _check_example(example.input, parameters, at.child("examples", index, "input"), report)


def _check_example(
    given: Mapping[str, list[str]], fields: Mapping[str, Field], at: Node, report: Reporter
) -> None:
    for name, values in given.items():
        if name not in fields:
            message = f"The example fills {shorten(name)}, which is not a parameter."
            report(at.child(name), "bad-example", message, suggest(name, fields))
        elif problem := problem_with(fields[name], values):
            report(at.child(name), "bad-example", *problem)
    for name, field in fields.items():
        if is_missing(field, given.get(name, field.default)):
            message = f"The example leaves the required field '{name}' empty."
            report(at, "bad-example", message, f"Add '{name}: …' to its input.")
