"""Checks that a form would take its own examples, and answers as they expect."""

import json
from collections.abc import Iterator, Mapping, Sequence

from mkdocs_webmcp._internal.diagnostics import Reporter, shorten, suggest
from mkdocs_webmcp._internal.model.dependencies import Dependent, settle
from mkdocs_webmcp._internal.model.values import as_argument, is_missing, problem_with
from mkdocs_webmcp._internal.source.node import Node


def check_example(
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
