"""Sets of a form's states. Whatever reasons about conditions does so with these.

A *box* is an integer with one bit for each value that it allows a field. The bits form axes: a
field with one value is one axis, and each option of a list is one with two bits, for off and on.
Any set of states is a list of boxes, so no state is ever enumerated or sampled.

The states that two boxes share are `a & b`, unless that leaves an axis with no bit. To test all
axes at once, each has a spare bit above it. Adding the full box sets it for all but empty axes.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cache, reduce
from operator import call

from mkdocs_webmcp._internal.schema import Json

OTHER = "\0"
"""Stands for each value that has no bit of its own."""


class TooMuchWorkError(Exception):
    """Conditions can be as hard as any puzzle, so a `Space` gives up when its budget is spent."""


class Bits:
    """One field's part of a box. The empty text stands for an empty field."""

    def __init__(self, values: Iterable[str], is_list: bool, start: int) -> None:
        self.is_list, self._start = is_list, start
        self.values = list(dict.fromkeys(filter(None, values) if is_list else values))
        # An option of a list takes three bits: this one for off, one for on, and the spare one.
        step = 3 if is_list else 1
        self._bits = {value: 1 << (start + step * place) for place, value in enumerate(self.values)}
        self._sum = sum(self._bits.values())
        self.axes = [off | off << 1 for off in self._bits.values()] if is_list else [self._sum]
        self.every = sum(self.axes)

    def _named(self, values: Iterable[str]) -> int:
        return sum({self._bits.get(value) or self._bits[OTHER] for value in values})

    def holding(self, entry: Sequence[str] | None) -> int:
        if entry is None:
            return self.every
        # Adding an option's bit for off to itself gives its bit for on.
        return self._sum + self._named(entry) if self.is_list else self._named(entry or [""])

    def ruled_out(self, values: Sequence[str], negated: bool) -> list[int]:
        """For each way to pass a test of these values, the bits that it rules out."""
        if not self.is_list:
            return [self._named(values) if negated else self.every - self._named(values)]
        if not any(values):
            return list(self._bits.values()) if negated else [self._sum << 1]
        return [self._named([value]) << 1 for value in values] if negated else [self._named(values)]

    def allowed(self, box: int) -> list[str]:
        """The values that the box allows a field that is no list."""
        return [self.values[place] for place in _places((box & self.every) >> self._start)]

    def settled(self, box: int) -> dict[str, bool]:
        """The options of a list that are not free in the box, and whether each is on."""
        options = zip(self._bits.items(), self.axes, strict=True)
        return {value: not box & off for (value, off), axis in options if box & axis != axis}


class Space:
    """All the states of some fields. `lists` are those that take several of their values.

    `spell` writes a number as a field holds it.
    """

    def __init__(
        self,
        values: Mapping[str, Iterable[object]],
        lists: Container[str],
        budget: float = math.inf,
        spell: Callable[[object], str] = str,
    ) -> None:
        self.fields: dict[str, Bits] = {}
        self._budget, self._spell = budget, spell
        self.every = 1
        """The full box. All boxes have the lowest bit, so none is 0 even if there are no fields."""
        for name, own in values.items():
            self.fields[name] = Bits(map(spell, own), name in lists, self.every.bit_length() + 1)
            self.every |= self.fields[name].every
        self.axes = [axis for bits in self.fields.values() for axis in bits.axes]
        self._spare = sum(1 << axis.bit_length() for axis in self.axes)
        self._holding = [cache(bits.holding) for bits in self.fields.values()]
        self.passing = cache(self._passing)

    def holding(self, entries: Iterable[tuple[str, ...] | None]) -> int:
        """The box in which the fields hold these, in order. None leaves a field free."""
        return sum(map(call, self._holding, entries))

    def _passing(self, name: str, negated: bool, *values: object) -> list[int]:
        """Where a test of these values holds."""
        ways = self.fields[name].ruled_out(list(map(self._spell, values)), negated)
        return [self.every - bits for bits in ways]

    def common(self, boxes: Sequence[int], others: Sequence[int]) -> list[int]:
        self._budget -= len(boxes) * len(others)
        if self._budget < 0:
            raise TooMuchWorkError
        every, spare = self.every, self._spare
        return [
            both
            for box in boxes
            for other in others
            if ((both := box & other) + every) & spare == spare
        ]

    def where(self, condition: Iterable[Iterable[Json]]) -> list[int]:
        """Where a compiled condition holds."""
        found, passing = [], self.passing
        for tests in condition:
            box, branching = self.every, []
            for test in tests:
                ways = passing(test["field"], "not" in test, *(test.get("any") or test["all"]))
                if len(ways) == 1:
                    box &= ways[0]
                else:
                    branching.append(ways)
            if (box + self.every) & self._spare == self._spare:
                found += reduce(self.common, branching, [box])
        return found

    def without(self, box: int, others: list[int]) -> Iterator[int]:
        """The parts of the box that are in none of the others."""
        every, spare = self.every, self._spare
        stack = [(box, others)]
        while stack:
            box, others = stack.pop()
            if not (others := self.common([box], others)):
                yield box
                continue
            # The box that leaves the fewest parts goes first, so that a hopeless search ends early.
            nearest = min(others, key=lambda it: ((box - it + every) & spare).bit_count())
            for axis in self.axes:
                if rest := box & axis & ~nearest:
                    stack.append((box & ~axis | rest, others))
                    box -= rest

    def merged(self, boxes: Iterable[int], axes: Sequence[int] = ()) -> list[int]:
        """The same states in fewer boxes: two that differ on one axis alone become one.

        By default later fields merge first, so that the choices that readers make first lead.
        """
        boxes, before = list(boxes), math.inf
        while 1 < len(boxes) < before:
            before = len(boxes)
            for axis in axes or reversed(self.axes):
                alike: dict[int, int] = defaultdict(int)
                for box in boxes:
                    alike[box | axis] |= box
                boxes = list(alike.values())
        return boxes


class Index:
    """Finds which of thousands of numbered sets a box meets, with a bit for each of their boxes."""

    def __init__(self, space: Space, sets: Iterable[Iterable[int]]) -> None:
        self._space = space
        owners: dict[int, list[int]] = defaultdict(list)
        self._starts = [0]
        """For each set, how many different boxes the sets before it have."""
        for number, boxes in enumerate(sets):
            for box in boxes:
                owners[box].append(number)
            self._starts.append(len(owners))
        self._boxes, self._owners = list(owners), list(owners.values())
        self._by_axis = [(axis, _Meeting(axis, self._boxes)) for axis in space.axes]

    def _met(self, box: int, before: int = -1) -> Iterator[int]:
        """The places in `_boxes` of those that share a state with this one."""
        found = (1 << self._starts[before]) - 1
        for axis, meeting in self._by_axis:
            found &= meeting[box & axis]
        return _places(found)

    def meeting(self, box: int) -> Iterator[int]:
        """The numbers of the sets, the lowest first. A number may come more than once."""
        return (number for place in self._met(box) for number in self._owners[place])

    def inside(self, box: int) -> Iterator[int]:
        """The parts of the sets that are in the box."""
        return (box & self._boxes[place] for place in self._met(box))

    def outside(self, boxes: Iterable[int], before: int = -1) -> Iterator[int]:
        """The parts of the boxes that are in no set, or in none with a number below `before`."""
        for box in boxes:
            met = [box & self._boxes[place] for place in self._met(box, before)]
            yield from self._space.without(box, self._space.merged(met)) if met else [box]


class _Meeting(dict[int, int]):
    """For some bits of one axis, the boxes that have any of them."""

    def __init__(self, axis: int, boxes: Sequence[int]) -> None:
        self._having: dict[int, int] = defaultdict(int)
        for place, box in enumerate(boxes):
            self._having[box & axis] |= 1 << place
        self._wide = [bits for bits in self._having if bits.bit_count() > 1]

    def __missing__(self, bits: int) -> int:
        # Trying each of thousands of options against all the others would be quadratic.
        parts = [bits, *self._wide] if bits.bit_count() == 1 else self._having
        self[bits] = sum(self._having.get(part, 0) for part in parts if part & bits)
        return self[bits]


def _places(bits: int) -> Iterator[int]:
    """Those of the bits that are set, the lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
