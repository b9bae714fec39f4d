"""How a form's fields and options depend on the fields before them."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from mkdocs_webmcp._internal.diagnostics import Reporter
from mkdocs_webmcp._internal.model.boxes import OTHER, Space
from mkdocs_webmcp._internal.model.conditions import Condition, ConditionReader, Held
from mkdocs_webmcp._internal.model.field import Field
from mkdocs_webmcp._internal.model.values import parse_boolean
from mkdocs_webmcp._internal.source.node import Node

MAX_WORK = 2_000_000
"""How many boxes may be compared, besides an allowance for each condition."""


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
        values: dict[str, list[object]] = {}
        pending = conditions
        for each in reversed(dependents):
            for test in (test for when in pending for test in when.tests):
                asked[test.field.name].update(test.wanted)
            field, pending = each.field, each.conditions if each.field.name in asked else []
            if field.name in asked:
                named = asked[field.name].union(each.options)
                options = [option.value for option in field.options]
                if not options or (field.takes_list and not every_option):
                    options = [] if options and named.issuperset(options) else [OTHER]
                values[field.name] = ["", *options, *sorted(named, key=str)]
        self.dependents = [each for each in dependents if each.field.name in values]
        lists = {each.field.name for each in dependents if each.field.takes_list}
        super().__init__(dict(reversed(values.items())), lists, budget + 200 * len(conditions))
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


def may_be_empty(field: Field) -> bool:
    """Whether a valid form can leave the field empty while it is shown."""
    # Nobody can take back a choice that starts out made, unless a blank option lets them.
    is_always_chosen = field.options and field.default and all(o.value for o in field.options)
    is_never_empty = field.type in ("range", "color") or (is_always_chosen and not field.takes_list)
    return not (field.required or is_never_empty)
