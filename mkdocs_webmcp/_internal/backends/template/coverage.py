"""Which choices a template's cases cover."""

import json
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain

from mkdocs_webmcp._internal.backends.template.tree import Branch, is_error
from mkdocs_webmcp._internal.diagnostics import Place, Reporter
from mkdocs_webmcp._internal.model.boxes import OTHER, Bits, Index, TooMuchWorkError
from mkdocs_webmcp._internal.model.conditions import Condition, Test
from mkdocs_webmcp._internal.model.dependencies import Dependent, FormSpace
from mkdocs_webmcp._internal.model.field import Field
from mkdocs_webmcp._internal.model.values import as_argument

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
            if any(index.outside(sets[number], before=number)):
                continue
            if valid := next(index.outside(sets[number], before=1), None):
                line = cases[next(index.meeting(valid)) - 1].at.line
                message = f"This case never matches: the one on line {line} comes first."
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
