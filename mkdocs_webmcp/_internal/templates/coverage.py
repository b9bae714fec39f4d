"""What a template covers and what it forgets: choices, fields, and fields that are empty."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain

from mkdocs_webmcp._internal.diagnostics import Place, Reporter, closest
from mkdocs_webmcp._internal.model.boxes import OTHER, Bits, Index, TooMuchWorkError
from mkdocs_webmcp._internal.model.conditions import (
    Condition,
    Dependent,
    FormSpace,
    Test,
    may_be_empty,
)
from mkdocs_webmcp._internal.model.form import Field
from mkdocs_webmcp._internal.model.values import as_argument
from mkdocs_webmcp._internal.source import Node
from mkdocs_webmcp._internal.templates.tree import Branch, Passage, Slot, branches, is_error, slots

_BRACED_WORD = re.compile(r"(?<![$%{])\{((?!\d)\w[\w.-]*)(?::\w+)?\}")
_MAX_CASES_LISTED = 50
"""An agent that is told of thousands of cases has no room left for its task."""


def covered_choices(cases: Sequence[Branch]) -> Condition:
    """What to offer to those whose choices match no case: nothing, if that cannot happen."""
    if any(case.when.is_always_true for case in cases):
        return Condition(())
    with_text = (case for case in cases if not is_error(case))
    return Condition(tuple(tests for case in with_text for tests in case.when.alternatives))


def as_arguments(condition: Condition) -> str:
    listed = condition.alternatives[:_MAX_CASES_LISTED]
    rest = "; …" if len(listed) < len(condition.alternatives) else ""
    return "; ".join(", ".join(map(_as_arguments, tests)) for tests in listed) + rest


def _as_arguments(test: Test) -> str:
    field = test.field
    if field.type == "checkbox":
        return f"{field.name} = {json.dumps(test.negated)}"
    wanted = [list(test.values)] if test.needs_all else [[value] for value in test.values]
    arguments = (json.dumps(as_argument(field, each), ensure_ascii=False) for each in wanted)
    if test.negated:
        return ", ".join(f"{field.name} != {argument}" for argument in arguments)
    return f"{field.name} = {' or '.join(arguments)}"


def check_coverage(
    cases: Sequence[Branch], dependents: Sequence[Dependent], at: Place, report: Reporter
) -> None:
    """Advise on cases that no choices reach, and on choices that reach no case."""
    with suppress(TooMuchWorkError):
        space = FormSpace(dependents, [case.when for case in cases])
        sets = [list(chain(*space.impossible)), *(space.of(case.when) for case in cases)]
        index = Index(space, sets)
        for number, case in enumerate(cases, 1):
            # A case from another file is a matrix's row, which is here only if choices reach it.
            if case.at.path != at.path or any(index.outside(sets[number], before=number)):
                continue
            if valid := next(index.outside(sets[number], before=1), None):
                first = cases[next(index.meeting(valid)) - 1].at
                place = f"line {first.line}" + (
                    "" if first.path == at.path else f" of {first.path}"
                )
                message = f"This case never matches: the one on {place} comes first."
                report(case.at, "never-holds", message, "Move it up, or remove it.")
            else:
                message = "This case never matches: the form cannot hold such values."
                report(case.at, "never-holds", message, "Correct its 'when', or remove it.")
        if left := next(index.outside([space.every]), None):
            fields = {test.field.name: test.field for case in cases for test in case.when.tests}
            held = (
                f"{name} = {_example(fields[name], space.fields[name], left)}" for name in fields
            )
            hint = "Add a case with a 'text' or an 'error', or rule it out with an option's 'when'."
            report(at, "uncovered-choices", f"No case covers {', '.join(held)}.", hint)


def _example(field: Field, bits: Bits, box: int) -> str:
    values = (
        [v for v, on in bits.settled(box).items() if on] if bits.is_list else bits.allowed(box)[:1]
    )
    if field.type == "checkbox":
        return json.dumps(any(values))
    return " and ".join(values).replace(OTHER, "anything else") or "nothing"


def _named_by(conditions: Iterable[Condition]) -> set[str]:
    return {test.field.name for when in conditions for test in when.tests}


def check_empty_arguments(
    cases: Sequence[Branch],
    effects: Mapping[Slot, str],
    dependents: Sequence[Dependent],
    report: Reporter,
) -> None:
    """`effects` says what an empty field does at each placeholder."""
    asked = _named_by(part.when for case in cases for part in branches(case)) if effects else set()
    by_name = {each.field.name: each for each in dependents}
    for slot, effect in effects.items():
        field, dependent = slot.field, by_name[slot.field.name]
        lacks_options = 0 < len(field.options) == len(dependent.options)
        is_optional = may_be_empty(field) and (field.options or not field.default)
        can_be_empty = is_optional or field.when or (lacks_options and not field.required)
        # A template that asks about the field, or about what it depends on, has thought of this.
        if can_be_empty and asked.isdisjoint({field.name, *_named_by(dependent.conditions)}):
            report(
                slot.at,
                "empty-argument",
                f"While '{field.name}' is hidden or empty, {effect}.",
                f"To leave it out then, use 'parts', and give its part 'when: {field.name}'. "
                "Or make the field required.",
            )


def check_fields_are_used(
    cases: Sequence[Branch], dependents: Sequence[Dependent], at: Node, report: Reporter
) -> None:
    """`at` is the list of fields."""
    parts = [part for case in cases for part in branches(case)]
    passages = [part for part in parts if isinstance(part, Passage)]
    conditions = [*(part.when for part in parts), *(c for d in dependents for c in d.conditions)]
    used = {
        *(slot.field.name for case in cases for slot in slots(case)),
        *_named_by(conditions),
        *(passage.each.name for passage in passages if passage.each),
    }
    names = {dependent.field.name for dependent in dependents}
    strays = {
        word: passage.at
        for passage in passages
        for piece in passage.pieces
        if isinstance(piece, str)
        for word in _BRACED_WORD.findall(piece)
        if word not in names and f"{{{word}:literal}}" not in str(passage.at.value)
    }
    candidates = list(strays)[:20]
    for index, dependent in enumerate(dependents):
        if (name := dependent.field.name) in used:
            continue
        message = f"The template does not use the field '{name}'."
        if word := closest(name, candidates, cutoff=0):
            hint = f"'{{{word}}}' names no field, and stays as it is. Did you mean '{{{name}}}'?"
            hint += f" To keep it, write '{{{word}:literal}}'."
            report(strays[word], "misread-text", message, hint)
        else:
            hint = f"Write '{{{name}}}' in a text, name it in a 'when', or remove it."
            report(at.child(index), "unused-field", message, hint)
