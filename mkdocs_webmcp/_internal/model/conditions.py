"""The one grammar of `when`, and how it makes fields and options depend on earlier fields.

`runtime/core/conditions.js` applies the same rules to a reader's values.
"""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from mkdocs_webmcp._internal.diagnostics import Reporter, shorten, suggest
from mkdocs_webmcp._internal.model.boxes import OTHER, Space
from mkdocs_webmcp._internal.model.form import NUMBER_TYPES, Field
from mkdocs_webmcp._internal.model.values import as_argument, parse_boolean, problem_with
from mkdocs_webmcp._internal.schema import Json
from mkdocs_webmcp._internal.source import Node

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
    def compiled(self) -> Json:
        """The runtime's form of the test. It is cached, since thousands of rows may share one."""
        test: Json = {"field": self.field.name, "all" if self.needs_all else "any": self.wanted}
        return {**test, "not": True} if self.negated else test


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

    def as_json(self) -> list[list[Json]]:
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
    naming = (t for t in tests if t.field.options and not (t.negated or t.field.takes_list))
    # Of the tests that name a field's options, the first is narrowed, and replaces all the others.
    first = {test.field.name: test for test in reversed(list(naming))}
    merged = []
    for test in dict.fromkeys(tests):
        if (name := test.field.name) not in first:
            merged.append(test)
        elif test is first[name]:
            same = [each for each in tests if each.field.name == name]
            values = [v for v in test.values if all(each.holds({name: [v]}) for each in same)]
            if not values:
                return None
            merged.append(Test(test.field, tuple(values)))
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
        negated = False
        if isinstance(wanted, dict) and list(wanted) == ["not"]:
            negated, wanted, at = True, wanted["not"], at.child("not")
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
            # To be ticked is not to be empty.
            return Test(field, ("",), negated=negated != ticked.pop())
        if field.takes_list and any(values):
            return Test(field, tuple(filter(None, values)), needs_all=True, negated=negated)
        return Test(field, tuple(dict.fromkeys(values)) or ("",), negated=negated)


MAX_WORK = 2_000_000
"""How many boxes may be compared, besides an allowance for each condition."""
_WORK_PER_CONDITION = 200


@dataclass(frozen=True)
class Dependent:
    """A field with its conditions, of which it may have none."""

    field: Field
    when: Condition
    options: dict[str, Condition]
    """For those options that have one, by value."""

    @property
    def conditions(self) -> list[Condition]:
        return [c for c in (self.when, *self.options.values()) if not c.is_always_true]

    def unavailable(self, held: Held) -> set[str]:
        return {value for value, when in self.options.items() if not when.holds(held)}


def read_dependents(fields: Sequence[Field], at: Node, report: Reporter) -> list[Dependent]:
    """`at` is the list of fields."""
    earlier: dict[str, Field] = {}
    reader = ConditionReader(earlier, report, later={field.name for field in fields})
    dependents = []
    for index, field in enumerate(fields):
        options = {
            option.value: reader.read(option.when, at.child(index, "options", number, "when"))
            for number, option in enumerate(field.options)
            if option.when
        }
        when = reader.read(field.when, at.child(index, "when"))
        dependents.append(Dependent(field, when, options))
        earlier[field.name] = field
    return dependents


def settle(
    dependents: Iterable[Dependent], given: Held, earlier: Held | None = None
) -> dict[str, list[str]]:
    """What each active field holds, if the form is given these values and otherwise left alone."""
    held = {name: list(values) for name, values in (earlier or {}).items()}
    for dependent in dependents:
        field = dependent.field
        if not dependent.when.holds(held):
            continue
        values = [value for value in given.get(field.name, field.default) if value]
        if field.type == "checkbox":
            values = [value for value in values if parse_boolean(value)]
        unavailable = dependent.unavailable(held)
        if unavailable.intersection(values) and not field.takes_list:
            choices = [*field.default, *(option.value for option in field.options)]
            values = [value for value in choices if value not in unavailable][:1]
        held[field.name] = [value for value in values if value not in unavailable]
    return held


class FormSpace(Space):
    """The states of the fields that some conditions ask about, and of those on which these depend.

    Without `every_option`, the options of a list that no condition names share one axis.
    """

    def __init__(
        self,
        dependents: Sequence[Dependent],
        conditions: Sequence[Condition],
        budget: int = MAX_WORK // 10,
        every_option: bool = False,
    ) -> None:
        asked: dict[str, set[object]] = defaultdict(set)
        _note_asked(conditions, asked)
        values: dict[str, list[object]] = {}
        # A condition names only earlier fields, so one pass from the last field finds them all.
        for each in reversed(dependents):
            if (field := each.field).name in asked:
                named = asked[field.name].union(each.options)
                options = [option.value for option in field.options]
                if not options or (field.takes_list and not every_option):
                    options = [] if options and named.issuperset(options) else [OTHER]
                values[field.name] = ["", *options, *sorted(named, key=str)]
                _note_asked(each.conditions, asked)
        self.dependents = [each for each in dependents if each.field.name in values]
        lists = {each.field.name for each in dependents if each.field.takes_list}
        allowance = _WORK_PER_CONDITION * len(conditions)
        super().__init__(dict(reversed(values.items())), lists, budget + allowance)
        self.impossible = [self.merged(self._impossible(each)) for each in self.dependents]
        """For each field, the states that its own rules keep a valid form out of."""

    def of(self, when: Condition) -> list[int]:
        return self.where(when.as_json())

    def having(self, name: str, value: str, negated: bool = False) -> list[int]:
        return self.passing(name, negated, value)

    def _impossible(self, dependent: Dependent) -> Iterator[int]:
        name, shown = dependent.field.name, self.of(dependent.when)
        offered = {value: self.of(when) for value, when in dependent.options.items()}
        rules = [(self.having(name, value), boxes) for value, boxes in offered.items() if value]
        for held, allowed in [(self.having(name, "", negated=True), shown), *rules]:
            yield from self.common(held, list(self.without(self.every, allowed)))
        if not may_be_empty(dependent.field):
            # A field is empty after all while none of its options is available.
            if offered and len(offered) == len(dependent.field.options):
                shown = self.common(shown, self.merged(itertools.chain(*offered.values())))
            yield from self.common(shown, self.having(name, ""))


def _note_asked(conditions: Iterable[Condition], asked: dict[str, set[object]]) -> None:
    for when in conditions:
        for test in when.tests:
            asked[test.field.name].update(test.wanted)


def may_be_empty(field: Field) -> bool:
    """Whether a valid form can leave the field empty while it is shown."""
    # Nobody can take back a choice that starts out made, unless a blank option lets them.
    is_always_chosen = field.options and field.default and all(o.value for o in field.options)
    is_never_empty = field.type in ("range", "color") or (is_always_chosen and not field.takes_list)
    return not (field.required or is_never_empty)
