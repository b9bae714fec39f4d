"""Which rows some choices reach, and which options lead to a case from the earlier choices."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache, reduce
from itertools import chain
from operator import or_

from mkdocs_webmcp._internal.model.boxes import OTHER, Index
from mkdocs_webmcp._internal.model.conditions import Condition, Test
from mkdocs_webmcp._internal.model.dependencies import MAX_WORK, Dependent, FormSpace
from mkdocs_webmcp._internal.model.field import Field

Value = tuple[str, str]
"""The name of a field, and one of its options."""

_MAX_NAMED = 2
"""'Linux or macOS' tells a reader what to choose, and so beats the shorter 'not Windows'."""


class Reach:
    """Takes the conditions of all the cases in order. A case is known by its place among them."""

    def __init__(self, dependents: Sequence[Dependent], conditions: Sequence[Condition]) -> None:
        self._space = space = FormSpace(dependents, conditions, MAX_WORK, every_option=True)
        self._conditions = conditions
        self.boxes = list(map(space.of, conditions))
        self._offered = space.every
        self.lost: set[Value] = set()

    def settle(self, answering: Collection[int], optional: set[Value]) -> set[int]:
        """Those of the cases with an answer that can win.

        An `optional` option is lost unless a case that names it wins with it. A row for any value
        may have won with that option alone, so this goes on until no more is lost.
        """
        space = self._space
        self._covers_all = any(self._conditions[number].is_always_true for number in answering)
        sets = (boxes if number in answering else [] for number, boxes in enumerate(self.boxes))
        self._index = Index(space, [chain(*space.impossible), *sets])
        while True:
            winners = {number for number in answering if self.wins(number, self._offered)}
            unused = optional - self.lost
            for number in winners:
                for value in unused.intersection(self._named(number)):
                    if self.wins(number, self._offered & space.having(*value)[0]):
                        unused.remove(value)
            if not unused:
                return winners
            self.lost |= unused
            for value in (each for each in unused if each[0] in space.fields):
                self._offered &= space.having(*value, negated=True)[0]

    def _named(self, number: int) -> list[Value]:
        return [(t.field.name, value) for t in self._conditions[number].tests for value in t.values]

    def wins(self, number: int, within: int = -1) -> bool:
        """Whether a valid form in that box meets this case's condition, and no earlier one's."""
        boxes = self._space.common(self.boxes[number], [within])
        return any(self._index.outside(boxes, before=number + 1))

    def condition(self, number: int) -> Condition:
        """The case's condition, without the name of any option that is lost."""
        if self.lost.isdisjoint(self._named(number)):
            return self._conditions[number]
        return self._condition(
            self._space.common(self.boxes[number], [self._offered]), self._offered
        )

    def needs(self, winners: Collection[int]) -> dict[Value, Condition]:
        """What each option needs besides the author's own conditions, unless that is nothing."""
        if self._covers_all:
            return {}
        space, needs, later = self._space, {}, 0
        boxes = space.common(
            [box for n in sorted(winners) for box in self.boxes[n]], [self._offered]
        )
        covered = list(self._index.outside(boxes, before=1))
        occurring = reduce(or_, covered, 0)
        for dependent in reversed(space.dependents):
            name = dependent.field.name
            covered = list(dict.fromkeys(box | later for box in covered))
            shown = Index(space, [space.common(covered, space.of(dependent.when))])
            later |= space.fields[name].every
            earlier = space.merged(box | later for box in shown.inside(space.every))
            everywhere = Index(space, [earlier])
            for value in (option.value for option in dependent.field.options):
                holds = [box | later for box in shown.inside(*space.having(name, value))]
                own = dependent.options.get(value)
                asked = Index(space, [space.common(earlier, space.of(own))]) if own else everywhere
                when = self._condition(self._shortest(holds, asked), occurring)
                if not when.is_always_true:
                    needs[name, value] = when
        return needs

    def _shortest(self, holds: list[int], asked: Index) -> list[int]:
        """A condition is tried only in the states `asked`, so it may hold in any other."""
        space = self._space
        widest_first = sorted(space.axes, key=int.bit_count, reverse=True)
        holds = min(space.merged(holds), space.merged(holds, widest_first), key=len)
        index = Index(space, [holds])
        fits = cache(lambda box: not any(index.outside(asked.inside(box))))
        grown = []
        for box in holds:
            for axis in widest_first:
                if axis & ~box and fits(box | axis):
                    box |= axis
            grown.append(box)
        return space.merged(grown)

    def _condition(self, boxes: Iterable[int], occurring: int) -> Condition:
        """It names only values that are among the `occurring` bits."""
        fields = [each.field for each in self._space.dependents]
        tests = ((t for f in fields for t in self._tests(f, box, occurring)) for box in boxes)
        return Condition(tuple(map(tuple, tests)))

    def _tests(self, field: Field, box: int, occurring: int) -> list[Test]:
        bits = self._space.fields[field.name]
        if not bits.every & occurring & ~box:
            return []
        if bits.is_list:
            settled, fixed = bits.settled(box), bits.settled(occurring)
            if len(settled) == len(bits.values) and not any(settled.values()):
                return [Test(field, ("",))]
            return [Test(field, (v,), True, not on) for v, on in settled.items() if v not in fixed]
        taken, rest = box & bits.every, occurring & bits.every & ~box
        other = 0 if field.options else bits.holding([OTHER])
        is_long = taken.bit_count() > max(rest.bit_count(), _MAX_NAMED) and not rest & other
        negated = is_long or bool(taken & other)
        return [Test(field, tuple(bits.allowed(rest if negated else taken)), negated=negated)]
