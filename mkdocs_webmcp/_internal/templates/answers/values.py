"""Values as JavaScript spells them, and conditions on them as `conditions.js` applies those."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache
from itertools import chain

from regress import Regex

from mkdocs_webmcp._internal.model.boxes import OTHER, Index, Space
from mkdocs_webmcp._internal.schema import Json

SPACES = "\t\n\v\f\r \xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(
    map(chr, range(0x2000, 0x200B))
)
"""What `trim()` removes and `\\s` matches."""

regex = cache(Regex)
"""Compiles a pattern of the compiled data. Its matches count in bytes of UTF-8."""

Entry = tuple[str, ...]
"""What one field holds: its text or its chosen options. A number is spelled as by JavaScript."""
Held = Mapping[str, Entry]
"""By name, for every field. One that does not apply holds nothing."""
Condition = Sequence[Sequence[Json]]

ALWAYS: Condition = [[]]


def trim(text: str) -> str:
    return text.strip(SPACES)


def to_text(value: object) -> str:
    """As `String(value)`."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value).lower()
    if 1e-6 <= abs(value) < 1e21:
        return format(Decimal(repr(float(value))).normalize(), "f")
    return re.sub(r"e-0", "e-", repr(float(value))) if value else "0"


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
