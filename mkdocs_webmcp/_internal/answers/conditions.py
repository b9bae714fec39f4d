"""Applies compiled conditions, as `runtime/core/conditions.js` does."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from mkdocs_webmcp._internal.answers.javascript import to_text
from mkdocs_webmcp._internal.model.boxes import OTHER, Index, Space
from mkdocs_webmcp._internal.schema.tool import Json

Entry = tuple[str, ...]
"""What one field holds: its text or its chosen options. A number is spelled as by JavaScript."""
Held = Mapping[str, Entry]
"""By name, for every field. One that does not apply holds nothing."""
Condition = Sequence[Sequence[Json]]

ALWAYS: Condition = [[]]


def holds(condition: Condition, held: Held) -> bool:
    return any(all(_passes(test, held[test["field"]]) for test in tests) for tests in condition)


def _passes(test: Json, entry: Entry) -> bool:
    combine, wanted = (all, test["all"]) if "all" in test else (any, test["any"])
    return combine(to_text(value) in (entry or ("",)) for value in wanted) != ("not" in test)


class Conditions:
    """Finds which of thousands of conditions hold."""

    def __init__(self, conditions: Sequence[Condition]) -> None:
        tests = [test for condition in conditions for tests in condition for test in tests]
        values: dict[str, list[str]] = defaultdict(lambda: ["", OTHER])
        for test in tests:
            values[test["field"]] += map(to_text, test.get("any") or test["all"])
        space = Space(values, lists={test["field"] for test in tests if "all" in test})
        self._index = Index(space, (space.boxes(each, to_text) for each in conditions))
        self.fields = space.fields

    def holding(self, held: Held) -> Iterator[int]:
        """Their numbers, the lowest first. A number may come more than once."""
        return self._index.meeting(
            sum([it.holding(held[name]) for name, it in self.fields.items()])
        )
