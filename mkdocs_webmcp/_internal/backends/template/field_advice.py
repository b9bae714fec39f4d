"""Tells an author of the fields that a template forgets, or forgets to check for a value."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence

from mkdocs_webmcp._internal.backends.template.tree import Branch, Passage, Slot, branches, slots
from mkdocs_webmcp._internal.diagnostics import Reporter, closest
from mkdocs_webmcp._internal.model.conditions import Condition
from mkdocs_webmcp._internal.model.dependencies import Dependent, may_be_empty
from mkdocs_webmcp._internal.source.node import Node

_BRACED_WORD = re.compile(r"(?<![$%{])\{((?!\d)\w[\w.-]*)(?::\w+)?\}")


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
