"""What a field can still hold at some point of a template, after the conditions that lead there."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Mapping

from mkdocs_webmcp._internal.model.conditions import Condition, Test
from mkdocs_webmcp._internal.model.field import Field


@dataclasses.dataclass(frozen=True)
class Possible:
    """It looks at one field at a time, and so may allow too much, but never too little."""

    narrowed: Mapping[str, list[str]] = dataclasses.field(default_factory=dict)

    def values(self, field: Field) -> list[str]:
        """The field's options, and "" if it may be empty."""
        if field.name in self.narrowed:
            return self.narrowed[field.name]
        values = [option.value for option in field.options]
        has_fallback = any(not option.when for option in field.options)
        stays_chosen = has_fallback and field.default and not field.takes_list
        return values if (field.required or stays_chosen) and not field.when else [*values, ""]

    def given(self, when: Condition) -> Possible:
        narrowed = dict(self.narrowed)
        for name, field in {test.field.name: test.field for test in when.tests}.items():
            values = self.values(field)
            kept = {v for tests in when.alternatives for v in _passing(values, field, tests)}
            narrowed[name] = [v for v in values if v in kept or (v and field.takes_list)]
        return Possible(narrowed)

    def unless(self, when: Condition) -> Possible:
        possible = self
        for tests in when.alternatives:
            # Where another field has a say, any value may get past.
            if len({test.field.name for test in tests}) == 1:
                field = tests[0].field
                values = possible.values(field)
                taken = _passing(values, field, tests)
                left = [v for v in values if v not in taken or (v and field.takes_list)]
                possible = Possible({**possible.narrowed, field.name: left})
        return possible


def _passing(values: list[str], field: Field, tests: Iterable[Test]) -> set[str]:
    """The values that pass the tests of this field, if it holds only that one."""
    passing = set(values)
    for test in tests:
        if test.field is field:
            passing = passing - set(test.values) if test.negated else passing & set(test.values)
    return passing
