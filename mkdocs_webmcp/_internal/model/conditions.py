"""The one grammar of `when`. `runtime/core/conditions.js` applies it to a reader's values."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from mkdocs_webmcp._internal.diagnostics import Reporter, shorten, suggest
from mkdocs_webmcp._internal.model.field import NUMBER_TYPES, Field
from mkdocs_webmcp._internal.model.values import as_argument, parse_boolean, problem_with
from mkdocs_webmcp._internal.source.node import Node

Held = Mapping[str, Sequence[str]]
"""What each field holds, by name: its text or its chosen options. A ticked checkbox holds any."""

_GRAMMAR = "Write a field's name, '{field: value}', '{field: {not: value}}', or a list of these."


@dataclass(frozen=True)
class Test:
    """What one field must hold."""

    field: Field
    values: tuple[str, ...]
    """One of these, where the empty text stands for an empty field. With `needs_all`, each."""
    needs_all: bool = False
    negated: bool = False

    def __hash__(self) -> int:
        return hash((self.field.name, self.values, self.needs_all, self.negated))

    @property
    def is_about_emptiness(self) -> bool:
        return self.values == ("",)

    def holds(self, held: Held) -> bool:
        texts = [self._seen(text) for text in held.get(self.field.name, ()) if text] or [""]
        found = (value in texts for value in self.wanted)
        return (all(found) if self.needs_all else any(found)) != self.negated

    @cached_property
    def wanted(self) -> list[object]:
        return list(map(self._seen, self.values))

    def _seen(self, text: str) -> object:
        """Numbers are equal by value, and not by spelling."""
        return as_argument(self.field, [text]) if self.field.type in NUMBER_TYPES else text

    @cached_property
    def compiled(self) -> dict[str, object]:
        """Thousands of a matrix's rows share this."""
        test = {"field": self.field.name, "all" if self.needs_all else "any": self.wanted}
        return test | {"not": True} if self.negated else dict(test)


@dataclass(frozen=True)
class Condition:
    """It holds if all the tests of any one alternative do."""

    alternatives: tuple[tuple[Test, ...], ...] = ((),)

    @property
    def is_always_true(self) -> bool:
        return () in self.alternatives

    @property
    def tests(self) -> list[Test]:
        return [test for tests in self.alternatives for test in tests]

    def holds(self, held: Held) -> bool:
        return any(all(test.holds(held) for test in tests) for tests in self.alternatives)

    def as_json(self) -> list[list[dict[str, object]]]:
        return [[test.compiled for test in tests] for tests in self.alternatives]

    def __and__(self, other: Condition) -> Condition:
        if self.is_always_true or other.is_always_true:
            return other if self.is_always_true else self
        pairs = (_merged(a + b) for a in self.alternatives for b in other.alternatives)
        return Condition(tuple(dict.fromkeys(tests for tests in pairs if tests)))


ALWAYS = Condition()
NEVER = Condition(())


def _merged(tests: Sequence[Test]) -> tuple[Test, ...] | None:
    """The same with one test for a single choice, or None if no option can pass them all."""
    merged = list(dict.fromkeys(tests))
    for test in tests:
        field = test.field
        if test in merged and field.options and not (test.negated or field.takes_list):
            same = [each for each in merged if each.field.name == field.name]
            values = [v for v in test.values if all(each.holds({field.name: [v]}) for each in same)]
            if not values:
                return None
            merged[merged.index(test)] = narrowed = Test(field, tuple(values))
            merged = [each for each in merged if each is narrowed or each not in same]
    return tuple(merged)


class ConditionReader:
    """Reads conditions that may name `fields`. Naming one of `later` gets a message of its own."""

    def __init__(
        self, fields: Mapping[str, Field], report: Reporter, later: Collection[str] = ()
    ) -> None:
        self.fields, self.report, self.later = fields, report, later
        self._options: dict[str, set[str]] = {}

    def read(self, written: object, at: Node) -> Condition:
        """`written` is the value of the `when` at `at`. The build's own are ready as they are."""
        if written is None or isinstance(written, Condition):
            return written or ALWAYS
        if written == []:
            message = "'when' is an empty list, which never holds."
            self.report(at, "invalid-value", message, _GRAMMAR)
            return ALWAYS
        if isinstance(written, list):
            return Condition(tuple(self._tests(w, at.child(n)) for n, w in enumerate(written)))
        return Condition((self._tests(written, at),))

    def _tests(self, written: object, at: Node) -> tuple[Test, ...]:
        if isinstance(written, str):
            field = self._field(written, at)
            return (Test(field, ("",), negated=True),) if field else ()
        if not isinstance(written, dict):
            self.report(at, "invalid-value", "This is not a condition.", _GRAMMAR)
            return ()
        tests = (
            self._test(field, wanted, at.child(name))
            for name, wanted in written.items()
            if (field := self._field(name, at.child(name)))
        )
        return tuple(filter(None, tests))

    def _field(self, name: str, at: Node) -> Field | None:
        if name in self.fields:
            return self.fields[name]
        if name in self.later:
            message = f"A condition can name only earlier fields, and '{name}' is not one."
            self.report(at, "unknown-field", message, f"Move '{name}' above this field.")
        else:
            is_expression = name == "not" or any(sign in name for sign in "=!&|")
            hint = _GRAMMAR if is_expression else suggest(name, self.fields)
            self.report(at, "unknown-field", f"There is no field {shorten(name)}.", hint)
        return None

    def _test(self, field: Field, wanted: object, at: Node) -> Test | None:
        negated = isinstance(wanted, dict) and list(wanted) == ["not"]
        if isinstance(wanted, dict) and negated:
            wanted, at = wanted["not"], at.child("not")
        items = wanted if isinstance(wanted, list) else ["" if wanted is None else wanted]
        values = [item for item in items if isinstance(item, str)]
        if len(values) < len(items):
            message = f"'{field.name}' must be given a value, a list of values, or 'not'."
            self.report(at, "invalid-value", message, _GRAMMAR)
            return None
        # `problem_with` goes through all the options, which is too slow for thousands of cases.
        if field.name not in self._options:
            self._options[field.name] = {option.value for option in field.options}
        for index, value in enumerate(values):
            if value not in self._options[field.name] and (problem := problem_with(field, [value])):
                self.report(at.child(index), "invalid-value", *problem)
                return None

        if field.type == "checkbox":
            ticked = {bool(parse_boolean(value)) for value in values} or {False}
            if len(ticked) > 1:
                message = f"The checkbox '{field.name}' is always one of true and false."
                self.report(at, "invalid-value", message, "Name one of them.")
            return Test(field, ("",), negated=negated != ticked.pop())
        if field.takes_list and any(values):
            return Test(field, tuple(filter(None, values)), needs_all=True, negated=negated)
        return Test(field, tuple(dict.fromkeys(values)) or ("",), negated=negated)
