"""Rules for one form: warnings where it will misbehave, and advice where agents may misread it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import takewhile

from mkdocs_webmcp._internal.diagnostics import Reporter, shorten
from mkdocs_webmcp._internal.model.form import Field
from mkdocs_webmcp._internal.render.descriptions import as_written
from mkdocs_webmcp._internal.schema import NAME_RULE, VALID_NAME, Tool
from mkdocs_webmcp._internal.schema.attributes import (
    MAX_PATTERN_LENGTH,
    is_valid_pattern,
    parse_number,
)
from mkdocs_webmcp._internal.schema.dom import Element
from mkdocs_webmcp._internal.schema.html_forms import (
    Control,
    HtmlForm,
    authored_description,
    step_of,
)
from mkdocs_webmcp._internal.source import Node

_NOT_VALUES = {"button", "fieldset", "image", "object", "output", "reset", "submit"}
_NEVER_OFFERED = _NOT_VALUES | {"hidden", "file"}
_SERVICE_HONEYPOT = re.compile(r"_gotcha|bot-?field|botcheck", re.IGNORECASE)
_HONEYPOT_NAME = re.compile(rf"{_SERVICE_HONEYPOT.pattern}|.*honey_?pot.*", re.IGNORECASE)
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|left\s*:\s*-\d{3}", re.I)

# The lengths that Chrome advises tool authors to stay within, in characters.
NAME_BUDGET = 30
DESCRIPTION_BUDGET = 500
PARAMETER_BUDGET = 150
_SHORTEN = "Shorten it."

# These verbs promise a finished action, and a link only leads to another screen.
_FINAL_VERBS = {
    "add", "book", "buy", "create", "delete", "file", "order", "pay", "post", "publish", "register",
    "report", "send", "submit", "subscribe",
}  # fmt: skip
# Rarer verbs need no list, since a description nearly always opens with its tool's verb.
_COMMON_VERBS = _FINAL_VERBS | {
    "ask", "build", "calculate", "cancel", "check", "contact", "convert", "download", "find",
    "generate", "get", "install", "list", "look", "lookup", "open", "rate", "read", "remove",
    "request", "search", "set", "show", "start", "update",
}  # fmt: skip
_VAGUE_VERBS = {"do", "execute", "handle", "manage", "perform", "process", "run", "use"}
_PROHIBITION = re.compile(
    r"(?:^|[.;:!,] +)(do not|don['’]t|never|avoid)\b|\b((?:must|should) ?n[o'’]t)\b", re.I
)
_ENGLISH_WORDS = re.compile(
    r"\b(the|and|for|with|from|of|to|this|that|your|by|it|is|about|not|things?|stuff)\b", re.I
)


@dataclass(frozen=True)
class Subject:
    """What a rule looks at: a form's elements, be it declared or hand-written."""

    form: HtmlForm
    tool: Tool
    language: str
    at: Node
    report: Reporter
    fields: Mapping[str, Field] = field(default_factory=dict)
    """Those of a declared form, as its back end has completed them."""
    field_nodes: Mapping[str, Node] = field(default_factory=dict)

    def at_field(self, name: str, *keys: str) -> Node:
        at = self.field_nodes.get(name, self.at)
        return at.child(*keys) if keys else at

    def parameters(self) -> Iterator[tuple[str, list[Control]]]:
        offered = self.tool.input_schema["properties"]
        return ((name, group) for name, group in self.form.groups.items() if name in offered)


def lint_form(subject: Subject) -> None:
    warnings = (_registration, _submitting, _controls, _parameters)
    advice = (_english, _budgets, _undescribed)
    for rule in (*warnings, *advice):
        rule(subject)


def _registration(subject: Subject) -> None:
    form, at = subject.form, subject.at
    if missing := [name for name in ("toolname", "tooldescription") if not form.has(name)]:
        message = f"The form has no '{missing[0]}', so browsers register no tool."
        subject.report(at, "incomplete-tool", message, "Give it both toolname and tooldescription.")
    elif not VALID_NAME.fullmatch(subject.tool.name):
        message = f"Browsers refuse the tool name {shorten(subject.tool.name)}."
        subject.report(at, "invalid-tool-name", message, NAME_RULE)


def _submitting(subject: Subject) -> None:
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


def _controls(subject: Subject) -> None:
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


def _parameters(subject: Subject) -> None:
    for name, group in subject.form.groups.items():
        at = subject.at_field(name)
        if not name:
            continue
        if name not in subject.tool.input_schema["properties"]:
            if len(group) > 1 and any(control.kind not in _NEVER_OFFERED for control in group):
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
    # The least power of ten that makes every valid value a whole number tells its digits.
    scales = (10**decimals for decimals in range(30))
    whole = (n for n in scales if (start * n).denominator == (step * n).denominator == 1)
    return high is None or bool(largest * next(whole, 10**30) > 10**6)


def _opening_word(description: str) -> str:
    """In lower case, and without the `s` of "Sends"."""
    first = re.split(r"\W", description.strip().lower(), maxsplit=1)[0]
    return first if first.endswith("ss") else first.removesuffix("s")


def _is_english(subject: Subject) -> bool:
    """Many sites never set their language, so the description must look English too."""
    text = subject.tool.description
    if not subject.language.lower().startswith("en"):
        return False
    opens_with_verb = text.isascii() and _opening_word(text) in _COMMON_VERBS
    return opens_with_verb or bool(_ENGLISH_WORDS.search(text))


def _english(subject: Subject) -> None:
    if not _is_english(subject):
        return
    tool, at = subject.tool, subject.at
    if match := _PROHIBITION.search(tool.description):
        message = f"The description forbids something: {shorten(match[1] or match[2])}."
        subject.report(at.child("description"), "prohibition", message, "Say what the tool can do.")
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", tool.name)]
    precise_verbs = (_COMMON_VERBS | {_opening_word(tool.description)}) - _VAGUE_VERBS
    if precise_verbs.isdisjoint(words):
        message = f"The name '{tool.name}' has no precise verb."
        hint = "Say what it does, as in 'search_flights' or 'create_ticket'."
        subject.report(at.child("name"), "vague-name", message, hint)
    elif tool.kind in ("link", "github_issue") and words[0] in _FINAL_VERBS:
        message = f"'{tool.name}' sounds final, but a link only leads on to another screen."
        better = "_".join(["start", *(words[1:] or words)])
        subject.report(at.child("name"), "link-name", message, f"Name it like '{better}'.")


def _budgets(subject: Subject) -> None:
    tool, at = subject.tool, subject.at
    texts = [
        ("name", tool.name, NAME_BUDGET, at.child("name"), _SHORTEN),
        ("description", tool.description, DESCRIPTION_BUDGET, at.child("description"), _SHORTEN),
    ]
    for name, group in subject.parameters():
        if len(text := authored_description(group) or "") <= PARAMETER_BUDGET:
            continue
        if name in subject.fields:
            text = as_written(subject.fields[name])
        place, hint = subject.at_field(name, "description"), _SHORTEN
        if subject.tool.kind == "html":
            if len(group) == 1 and not group[0].get("toolparamdescription"):
                hint = "Add a short toolparamdescription, which agents get instead of the label."
        elif place.value is None:
            place = subject.at_field(name, "help")
            hint = "Add a short 'description', which agents get instead of the label and the help."
        texts.append((f"description of '{name}'", text, PARAMETER_BUDGET, place, hint))
    for what, text, budget, place, hint in texts:
        if len(text) > budget:
            message = f"The {what} has {len(text)} characters; Chrome advises at most {budget}."
            subject.report(place, "length-budget", message, hint)


def _undescribed(subject: Subject) -> None:
    for name, group in subject.parameters():
        at, own = subject.at_field(name), subject.fields.get(name)
        if subject.tool.kind == "html":
            described = bool((authored_description(group) or "").strip())
            hint = "Add toolparamdescription: on the control, or on a group's fieldset."
        elif not isinstance(at.value, dict) or (own and own.label):
            continue  # The back end has added this field, or has labelled it by a table's header.
        else:
            # The HTML of a declared field always has a description, if only one made from its name.
            described = any(map(at.value.get, ("description", "label", "help")))
            hint = "Add 'description', 'label' or 'help'."
        if name and not described:
            subject.report(at, "undescribed-parameter", f"'{name}' has no description.", hint)
