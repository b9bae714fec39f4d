"""Warnings: forms that will not do what their author expects."""

import re
from fractions import Fraction
from itertools import takewhile

from mkdocs_webmcp._internal.diagnostics import shorten
from mkdocs_webmcp._internal.lint.subject import Subject
from mkdocs_webmcp._internal.schema.attributes import (
    MAX_PATTERN_LENGTH,
    is_valid_pattern,
    parse_number,
)
from mkdocs_webmcp._internal.schema.dom import Element
from mkdocs_webmcp._internal.schema.html_forms import Control
from mkdocs_webmcp._internal.schema.parameters import step_of
from mkdocs_webmcp._internal.schema.tool import NAME_RULE, VALID_NAME

_NOT_VALUES = {"button", "fieldset", "image", "object", "output", "reset", "submit"}
_SERVICE_HONEYPOT = re.compile(r"_gotcha|bot-?field|botcheck", re.IGNORECASE)
_HONEYPOT_NAME = re.compile(rf"{_SERVICE_HONEYPOT.pattern}|.*honey_?pot.*", re.IGNORECASE)
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|left\s*:\s*-\d{3}", re.I)


def registration(subject: Subject) -> None:
    form, at = subject.form, subject.at
    if missing := [name for name in ("toolname", "tooldescription") if not form.has(name)]:
        message = f"The form has no '{missing[0]}', so browsers register no tool."
        subject.report(at, "incomplete-tool", message, "Give it both toolname and tooldescription.")
    elif not VALID_NAME.fullmatch(subject.tool.name):
        message = f"Browsers refuse the tool name {shorten(subject.tool.name)}."
        subject.report(at, "invalid-tool-name", message, NAME_RULE)


def submitting(subject: Subject) -> None:
    form, tool, at = subject.form, subject.tool, subject.at
    if (form.get("toolautosubmit") or "").strip().lower() in ("false", "no", "off", "0"):
        message = "'toolautosubmit' turns autosubmit on, whatever its value."
        subject.report(at, "autosubmit-false", message, "Remove the attribute.")
    elif tool.autosubmit and tool.effect == "write":
        subject.report(
            at.child("autosubmit"),
            "autosubmit-write",
            f"An agent can submit '{tool.name}', which writes, with nobody confirming.",
            "Remove autosubmit."
            + ("" if tool.kind == "html" else " If it only reads, add 'effect: read'."),
        )
    buttons = (c for c in form.controls if c.kind in ("submit", "image") and not c.disabled)
    if not tool.autosubmit and not any(buttons):
        message = "The form has no enabled submit button, so every call to it fails."
        subject.report(at, "no-submit-button", message, "Add a <button>.")


def controls(subject: Subject) -> None:
    for control in subject.form.controls:
        if not control.writable or control.kind in _NOT_VALUES:
            continue
        name, pattern = control.name, control.get("pattern")
        if pattern and len(pattern) > MAX_PATTERN_LENGTH:
            message = f"The pattern of '{name}' is longer than {MAX_PATTERN_LENGTH:,} characters."
            subject.report(subject.at_field(name, "pattern"), "limit", message, "Shorten it.")
        elif pattern is not None and (control.kind == "textarea" or not is_valid_pattern(pattern)):
            subject.report(
                subject.at_field(name, "pattern"),
                "dropped-pattern",
                f"Browsers ignore the pattern {shorten(pattern)} of '{name}'.",
                "A textarea takes no pattern."
                if control.kind == "textarea"
                else "It must be JavaScript with the 'v' flag: inside [ ], escape - ( ) [ { } / |.",
            )
        if control.has("required") and not name:
            message = "A required control has no name, so no agent can fill it."
            subject.report(subject.at, "nameless-required", message, "Give it a name.")
        elif control.has("required") and control.kind == "file":
            message = f"An agent cannot attach the required file '{name}'."
            hint = "Make it optional, or say in the description that the person attaches it."
            subject.report(subject.at_field(name, "required"), "required-file", message, hint)


def parameters(subject: Subject) -> None:
    for name, group in subject.form.groups.items():
        at = subject.at_field(name)
        if not name:
            continue
        if name not in subject.tool.input_schema["properties"]:
            if group[1:] and any(c.kind not in {*_NOT_VALUES, "hidden", "file"} for c in group):
                message = f"Several controls are named '{name}', so agents are offered none."
                subject.report(at, "dropped-parameter", message, "Give each a name of its own.")
        elif group[0].kind == "password":
            message = (
                f"Agents are asked for the password '{name}', and would keep it in their logs."
            )
            subject.report(at, "password-field", message, "Leave secrets out of tools.")
        elif subject.tool.kind == "action" and _SERVICE_HONEYPOT.fullmatch(name):
            message = f"'{name}' is a honeypot: a form service drops each message that fills it in."
            hint = "Remove the field. 'service' adds one that nobody sees."
            subject.report(at, "reserved-name", message, hint)
        elif _is_honeypot(subject, group):
            message = f"'{name}' looks like a honeypot, and agents are invited to fill it in."
            hint = "Make it a readonly text input, or use 'service', which adds one."
            subject.report(at, "exposed-honeypot", message, hint)
        # The page registers a declared form with such a field by script, which is exact.
        elif subject.tool.kind == "html" and _is_rounded(group[0]):
            subject.report(
                at,
                "number-rounding",
                f"Chromium rounds what an agent gives for '{name}' to six digits, so that "
                "12345.67 becomes 12345.7.",
                "Set 'max' and 'step' so that six digits suffice, or use text with a pattern.",
            )


def _is_honeypot(subject: Subject, group: list[Control]) -> bool:
    control = group[0]
    if _HONEYPOT_NAME.fullmatch(control.name):
        return True
    if control.name == subject.form.get("netlify-honeypot"):
        return True
    # Radio buttons and checkboxes are often hidden only to be restyled.
    if control.kind in ("hidden", "radio", "checkbox") or subject.tool.kind != "html":
        return False
    in_form = takewhile(lambda each: each.name != "form", (control.element, *control.ancestors))
    return any(map(_is_hidden, in_form))


def _is_hidden(element: Element) -> bool:
    return bool(
        element.has("hidden")
        or element.has("inert")
        or element.get("aria-hidden") == "true"
        or _HIDING_STYLE.search(element.get("style") or "")
    )


def _is_rounded(control: Control) -> bool:
    """Only 32-bit integers reach a form exactly. Others keep six significant digits."""
    if control.kind not in ("number", "range"):
        return False
    if (control.get("step") or "").lower() == "any":
        return True
    low, high = parse_number(control.get("min")), parse_number(control.get("max"))
    if control.kind == "range" and high is None:
        high = Fraction(100)
    largest = max(abs(bound or Fraction(0)) for bound in (low, high))
    start, step = low or Fraction(0), step_of(control, 1)
    if start.denominator == step.denominator == 1:
        return largest >= 2**31
    exact = (n for n in range(30) if (start * 10**n).denominator == (step * 10**n).denominator == 1)
    return high is None or bool(largest * 10 ** next(exact, 30) > 10**6)


RULES = (registration, submitting, controls, parameters)
