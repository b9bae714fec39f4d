"""Checks that involve more than one key of a field or form, and those of its examples."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from mkdocs_webmcp._internal.diagnostics import Place, Reporter, Strict, shorten, suggest
from mkdocs_webmcp._internal.model.boxes import Index, TooMuchWorkError
from mkdocs_webmcp._internal.model.conditions import Condition, Dependent, FormSpace, settle
from mkdocs_webmcp._internal.model.form import CHOICE_TYPES, TYPES_TAKING, Field, Form
from mkdocs_webmcp._internal.model.systems import detected_options
from mkdocs_webmcp._internal.model.values import (
    as_argument,
    is_missing,
    misspelt,
    plain_mistake,
    position,
    problem_with,
)
from mkdocs_webmcp._internal.schema.attributes import (
    MAX_PATTERN_LENGTH,
    is_valid_pattern,
    parse_number,
)
from mkdocs_webmcp._internal.source import Node

PAGE_PLACEHOLDER = re.compile(r"\{(page\.\w+)\}")
_LIVE_BACKENDS = ("template", "lookup", "search", "handler", "section", "table")


def with_page_values(text: str, values: Mapping[str, str]) -> str:
    return PAGE_PLACEHOLDER.sub(lambda match: values.get(match[1], match[0]), text)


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
    for key in sorted(given & {"detect", "replaces"}) if field.multiple else ():
        message = f"'{key}' does not apply to a field that takes several choices."
        report(at.child(key), "misplaced-key", message, f"Remove '{key}' or 'multiple'.")
    if "remember" in given and field.type not in CHOICE_TYPES and not field.replaces:
        message = "'remember' applies to a choice, or to a field with 'replaces'."
        report(at.child("remember"), "misplaced-key", message, "Remove it.")
    if field.detect and field.options and not detected_options(field):
        kind, example = ("system", "Linux") if field.detect == "os" else ("processor", "arm64")
        captions = shorten(", ".join(option.caption for option in field.options))
        message = f"'detect' has no effect, since none of the options {captions} names a {kind}."
        hint = f"Remove it, or give '{field.name}' options such as '{example}'."
        report(at.child("detect"), "nothing-to-detect", message, hint)
    _check_bounds(field, at, report)
    _check_pattern(field.pattern or "", at.child("pattern"), report)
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
    # A choice with no options may get them from a lookup. `check_form` then checks its default.
    if field.default and (field.options or field.type not in CHOICE_TYPES):
        _check_default(field, at, report)


def _check_pattern(pattern: str, at: Node, report: Reporter) -> None:
    # The lint reports one that is too long.
    if len(pattern) <= MAX_PATTERN_LENGTH and not is_valid_pattern(pattern):
        message = f"Browsers refuse the pattern {shorten(pattern)}, and would let any text pass."
        hint = (
            "Write JavaScript for the 'v' flag, in single quotes. Inside [ ], escape a literal "
            r"- ( ) [ ] { } / or |, as in '[a-z_\-]+'. Outside, do not escape - _ @ : or #."
        )
        report(at, "invalid-value", message, hint)


def _check_default(field: Field, at: Node, report: Reporter) -> None:
    if problem := problem_with(field, field.default):
        # A default such as `https://` may be meant as a start, which the person completes.
        is_mistake = plain_mistake(field, field.default)
        report(
            at.child("default"), "invalid-value" if is_mistake else "unfinished-default", *problem
        )
    for match in PAGE_PLACEHOLDER.finditer("".join(field.default)):
        if field.type != "hidden":
            report_page_placeholder(match[0], at.child("default"), Strict(report))
        elif match[1] not in (known := ("page.url", "page.title")):
            message = f"'{match[0]}' is no placeholder, and stays as it is."
            report(at.child("default"), "invalid-value", message, suggest(match[1], known))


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


def check_form(form: Form, dependents: Sequence[Dependent], at: Node, report: Reporter) -> None:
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
    for index, example in enumerate(form.examples):
        _check_example(example.input, dependents, at.child("examples", index, "input"), report)
    if any(each.conditions for each in dependents) and not report.failed:
        with suppress(TooMuchWorkError):
            _check_reachable(dependents, at.child("fields"), report)


def check_live(form: Form, backend: str, at: Node, report: Reporter) -> None:
    """A live form runs with nobody asking, so it may only read."""
    if backend not in _LIVE_BACKENDS:
        message = f"A form with '{backend}' cannot be live."
        hint = f"Remove 'live', or use one of: {', '.join(_LIVE_BACKENDS)}."
        report(at.child("live"), "misplaced-key", message, hint)
    elif form.effect != "read":
        message = "A live form runs at every change, so it may only read."
        hint = "If it changes nothing, write 'effect: read'. Otherwise remove 'live'."
        report(at.child("live"), "invalid-value", message, hint)
    if "autosubmit" in form.model_fields_set and not form.autosubmit:
        message = "A live form has no button to confirm a call with."
        report(at.child("autosubmit"), "invalid-value", message, "Remove 'autosubmit' or 'live'.")
    for key in {"button", "success"} & form.model_fields_set:
        message = f"A live form is never submitted, so nobody sees its '{key}'."
        report(at.child(key), "stray-key", message, "Remove it.")


def _check_reachable(dependents: Sequence[Dependent], at: Node, report: Reporter) -> None:
    space = FormSpace(dependents, [when for each in dependents for when in each.conditions])
    impossible = Index(space, space.impossible)
    hint = "Change the condition, or the earlier fields' options."
    earlier = 0  # Only the rules of the fields before it limit what a field's conditions meet.

    def can_hold(when: Condition) -> bool:
        return any(impossible.outside(space.of(when), before=earlier))

    for index, dependent in enumerate(dependents):
        field = dependent.field
        if not (is_shown := can_hold(dependent.when)):
            message = f"No choices make this condition hold, so '{field.name}' is never shown."
            report(at.child(index, "when"), "never-holds", message, hint)
        for number, option in enumerate(field.options if is_shown else ()):
            when = dependent.options.get(option.value)
            # A matrix has reported the options that it left with no alternative at all.
            if when and when.alternatives and not can_hold(dependent.when & when):
                message = f"No choices make {shorten(option.value)} available."
                report(at.child(index, "options", number, "when"), "never-holds", message, hint)
        if field.name in space.fields:
            earlier += 1


def _check_example(
    given: Mapping[str, list[str]], dependents: Sequence[Dependent], at: Node, report: Reporter
) -> None:
    parameters = {each.field.name: each for each in dependents if each.field.is_parameter}
    held = settle(dependents, given)
    for name, values in given.items():
        if not (dependent := parameters.get(name)):
            message = f"The example fills {shorten(name)}, which is not a parameter."
            report(at.child(name), "bad-example", message, suggest(name, parameters))
            continue
        field = dependent.field
        argument = as_argument(field, values)
        is_set = argument not in ("", []) and argument is not False
        if problem := problem_with(field, values):
            report(at.child(name), "bad-example", *problem)
        elif name not in held and is_set and argument != as_argument(field, field.default):
            message = f"The example fills '{name}', whose 'when' does not hold."
            report(at.child(name), "bad-example", message, "Remove it, or meet the condition.")
        elif name in held and (ruled_out := dependent.unavailable(held).intersection(values)):
            message = f"The example picks {shorten(min(ruled_out))}, whose 'when' does not hold."
            report(at.child(name), "bad-example", message, "Pick another, or meet the condition.")
    for name, dependent in parameters.items():
        if name in held and is_missing(dependent.field, held[name]):
            message = f"The example leaves the required field '{name}' empty."
            report(at, "bad-example", message, f"Add '{name}: …' to its input.")


def fault_in_answer(answer: object, expect: str | None) -> str | None:
    """The end of a sentence about the example. One with `expect` may well expect a failure."""
    if not expect:
        return "failed" if isinstance(answer, dict) and answer.get("status") == "error" else None
    as_json = [json.dumps(answer, ensure_ascii=False, separators=s) for s in (None, (",", ":"))]
    is_found = any(expect in text for text in (*as_json, *_strings_in(answer)))
    return None if is_found else f"does not answer with {expect!r}"


def _strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _strings_in(member)
