"""Applies compiled conditions, as `runtime/core/conditions.js` does."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from mkdocs_webmcp._internal.model.boxes import OTHER, Index, Space
from mkdocs_webmcp._internal.schema.tool import Json
from mkdocs_webmcp._internal.templates.answers.javascript import to_text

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
        values: dict[str, set[object]] = defaultdict(lambda: {"", OTHER})
        lists = set()
        for test in chain(*chain(*conditions)):
            if "all" in test:
                lists.add(test["field"])
            values[test["field"]].update(test.get("any") or test["all"])
        self._space, self.fields = Space(values, lists, spell=to_text), list(values)
        self._index = Index(self._space, map(self._space.where, conditions))

    def holding(self, held: Held) -> Iterator[int]:
        """Their numbers, the lowest first. A number may come more than once."""
        return self._index.meeting(self._space.holding(map(held.__getitem__, self.fields)))
