"""Writes a block out as one text, with all its parts present and a mark for each placeholder."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from mkdocs_webmcp._internal.diagnostics import Place
from mkdocs_webmcp._internal.model.conditions import Condition, Test
from mkdocs_webmcp._internal.source.inserts import Insert
from mkdocs_webmcp._internal.templates.lexing import MARK
from mkdocs_webmcp._internal.templates.tree import Branch, Passage, Slot, branches, slots


class Extent(NamedTuple):
    start: int
    end: int
    at: Place


class Layout:
    """`without` are parts to leave out, and `spliced` is a placeholder with texts for it."""

    def __init__(
        self,
        body: Branch,
        without: Collection[Branch] = (),
        spliced: tuple[Slot, Sequence[Passage]] | None = None,
    ) -> None:
        self._without, self._spliced = without, spliced
        self._texts: list[str] = []
        self._length = 0
        self.slots: dict[int, Slot] = {}
        """By the offset of their marks."""
        self.inserts: list[tuple[Extent, Insert]] = []
        self.passages: list[Extent] = []
        self.optional: list[Extent] = []
        """The parts that an answer may lack, each with the `join` that follows it."""
        self._write(body)
        self.text = "".join(self._texts)

    def place_of(self, offset: int) -> Place:
        extents = (*(extent for extent, _ in self.inserts), *self.passages)
        return next((at for start, end, at in extents if start <= offset < end), extents[-1].at)

    def text_to_scan(self, dialect: str) -> str:
        """In YAML, an option or a raw value may be whole lines, for which no word can stand."""

        def line(found: re.Match[str]) -> str:
            return found[0] if self.slots[found.end() - 1].needs_quoting else " " * len(found[0])

        return re.sub(f"(?m)^ *{MARK}$", line, self.text) if dialect == "yaml" else self.text

    def _add(self, text: str) -> None:
        self._texts.append(text)
        self._length += len(text)

    def _write(self, branch: Branch) -> None:
        if isinstance(branch, Passage):
            self._write_passage(branch)
            return
        parts = [part for part in branch.parts if part not in self._without]
        for index, part in enumerate(parts, start=1):
            start = self._length
            self._write(part)
            if isinstance(part, Passage) and part.each:
                # Two items show what happens between any two.
                self._add(branch.join)
                self._write(part)
            self._add(branch.join if index < len(parts) else "")
            if branch.only_first or part.is_optional:
                self.optional.append(Extent(start, self._length, part.at))

    def _write_passage(self, passage: Passage) -> None:
        offsets = [self._length]
        for piece in passage.pieces:
            if self._spliced and piece is self._spliced[0]:
                for index, cell in enumerate(self._spliced[1]):
                    self._add(" " if index else "")
                    self._write_passage(cell)
            elif isinstance(piece, Slot):
                self.slots[self._length] = piece
                self._add(MARK)
            else:
                self._add(piece.replace(MARK, "?"))
            offsets.append(self._length)
        self.passages.append(Extent(offsets[0], self._length, passage.at))
        for first, last, insert in passage.inserts:
            self.inserts.append((Extent(offsets[first], offsets[last], insert.at), insert))


def rivals(body: Branch) -> dict[frozenset[Branch], set[Slot]]:
    """The placeholders, grouped by the parts that no answer has beside theirs."""
    conditional = [part for part in branches(body) if not part.when.is_always_true]
    groups: dict[frozenset[Branch], set[Slot]] = {}

    def visit(branch: Branch, found: frozenset[Branch], *outer: Branch) -> None:
        if not any(slots(branch)):
            return
        if branch in conditional and branch is not body:
            found |= {part for part in conditional if _exclude(branch.when, part.when)}
        if isinstance(branch, Passage):
            # A part that can never apply rules out its own group, and is judged all the same.
            groups.setdefault(found - {branch, *outer}, set()).update(slots(branch))
            return
        for part in branch.parts:
            visit(part, found.union(branch.parts) if branch.only_first else found, branch, *outer)

    visit(body, frozenset())
    return groups


def _exclude(one: Condition, other: Condition) -> bool:
    return all(
        any(_contradicts(a, b) or _contradicts(b, a) for a in ours for b in theirs)
        for ours in one.alternatives
        for theirs in other.alternatives
    )


def _contradicts(test: Test, other: Test) -> bool:
    if test.field.name != other.field.name or test.negated:
        return False
    if test.needs_all:
        # A list may hold more than a test names, so only a test against those values can fail it.
        is_against = other.negated or other.is_about_emptiness
        return is_against and not other.holds({test.field.name: test.values})
    return not any(other.holds({test.field.name: [value]}) for value in test.values)
