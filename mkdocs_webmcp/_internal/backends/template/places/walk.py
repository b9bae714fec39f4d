"""Takes a scanner through every combination of a case's parts, without trying each.

After each part, it keeps the set of states that the scanner can be in. Different combinations
nearly always lead to the same few states, so the work grows with the length of the template.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from mkdocs_webmcp._internal.backends.template.places.scanner import (
    END,
    VALUE,
    WATCHED,
    Scanner,
    Trait,
)
from mkdocs_webmcp._internal.backends.template.tree import Branch, Group, Passage, Slot, slots

MAX_STATES = 1000
MAX_TRANSITIONS = 50_000

States = dict[Hashable, int]
"""For each state, the slots that wait there for a verdict, as a set of bits."""


class TooIntricateError(Exception):
    """The parts leave too many different things open, such as brackets."""


class Walk:
    def __init__(self, scanner: Scanner[Any], case: Branch, *, lists_are_words: bool) -> None:
        self._scanner, self._case, self._lists_are_words = scanner, case, lists_are_words
        self._bits = {slot: 1 << index for index, slot in enumerate(slots(case))}
        self._transitions: dict[tuple[Hashable, str], Hashable] = {}
        self._verdicts: dict[Trait, int] = defaultdict(int)
        self._applies: Mapping[Branch, bool] = {}

    def traits(self, choices: Iterable[Mapping[Branch, bool]] = ({},)) -> dict[Slot, Trait]:
        """Each of `choices` says of some parts whether they apply. The others may or may not."""
        self._verdicts.clear()
        for self._applies in choices:
            self._read(self._branch(self._case, {self._scanner.start: 0}), [END])
        found = dict.fromkeys(self._bits, Trait.NONE)
        for verdict, waiting in self._verdicts.items():
            for slot, bit in self._bits.items():
                if waiting & bit:
                    found[slot] |= verdict
        return found

    def _branch(self, branch: Branch, before: States) -> States:
        """The states after the branch, if it gives a text."""
        if isinstance(branch, Group):
            return self._group(branch, before)
        return self._passage(branch, before)

    def _group(self, group: Group, before: States) -> States:
        after: States = {}
        for part in filter(self._may_give_text, group.parts):
            with_part = self._branch(part, _union(before, self._read(after, group.join)))
            while isinstance(part, Passage) and part.each:
                repeated = _union(with_part, self._branch(part, self._read(with_part, group.join)))
                if repeated == with_part:
                    break
                with_part = repeated
            if self._always_gives_text(part):
                before, after = {}, with_part
            else:
                after = _union(after, with_part)
        return after

    def _may_give_text(self, part: Branch) -> bool:
        if not self._applies.get(part, True):
            return False
        return isinstance(part, Passage) or any(map(self._may_give_text, part.parts))

    def _always_gives_text(self, part: Branch) -> bool:
        if not self._applies.get(part, part.when.is_always_true):
            return False
        if isinstance(part, Group):
            return any(map(self._always_gives_text, part.parts))
        return not part.each

    def _passage(self, passage: Passage, states: States) -> States:
        for piece in passage.pieces:
            if isinstance(piece, str):
                states = self._read(states, piece)
                continue
            # The watching states are copies, which end with their verdict.
            watching = {state: self._bits[piece] for state, busy in states.items() if not busy}
            watched = [[WATCHED], [VALUE, " ", WATCHED]][: 1 + self._gives_words(piece)]
            states = _union(
                *(self._read(states, tokens) for tokens in self._stand_ins(piece)),
                *(self._read(watching, tokens) for tokens in watched),
            )
        return states

    def _gives_words(self, slot: Slot) -> bool:
        return slot.is_list and self._lists_are_words

    def _stand_ins(self, slot: Slot) -> Sequence[Sequence[str]]:
        if self._gives_words(slot):
            return [[], [VALUE], [VALUE, " ", VALUE]]
        # An option stands as it is written, and may itself open a quote or name a command.
        if slot.options and not slot.needs_quoting:
            return [*slot.options, ""] if slot.may_be_empty else slot.options
        return [[VALUE]]

    def _read(self, states: States, tokens: Sequence[str]) -> States:
        after: States = {}
        for state, waiting in states.items():
            for token in tokens:
                state = self._transitions.get((state, token)) or self._step(state, token)
                if isinstance(state, Trait):
                    self._verdicts[state] |= waiting
                    break
            else:
                after[state] = after.get(state, 0) | waiting
        return after

    def _step(self, state: Hashable, token: str) -> Hashable:
        if len(self._transitions) > MAX_TRANSITIONS:
            raise TooIntricateError
        after: Hashable = self._scanner.step(state, token)
        self._transitions[state, token] = after
        return after


def _union(*several: States) -> States:
    union: States = {}
    for states in several:
        for state, waiting in states.items():
            union[state] = union.get(state, 0) | waiting
    if len(union) > MAX_STATES:
        raise TooIntricateError
    return union
