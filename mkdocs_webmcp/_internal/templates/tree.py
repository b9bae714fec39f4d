"""A template once it is read. `runtime/core/backends/template.js` fills in the same tree."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from mkdocs_webmcp._internal.backends.placeholders import Placeholder
from mkdocs_webmcp._internal.diagnostics import Place
from mkdocs_webmcp._internal.model.conditions import ALWAYS, Condition
from mkdocs_webmcp._internal.model.form import CHOICE_TYPES, NUMBER_TYPES, Field
from mkdocs_webmcp._internal.schema import Json
from mkdocs_webmcp._internal.source import Node
from mkdocs_webmcp._internal.source.inserts import Insert

_FIXED_TYPES = {*CHOICE_TYPES, *NUMBER_TYPES, "checkbox"}
CONSTANT = Field(name="constant", type="select", required=True)
"""A `:quoted` variable or cell is filled in as this field's only option."""


@dataclass(frozen=True, eq=False)
class Column:
    """What `{FIELD.KEY}` stands for."""

    field: Field
    key: str
    cells: Mapping[str, list[str]]
    """For each option, its values. An option that lacks the key has none."""
    places: Mapping[str, Place]
    """Where each option is written."""

    @property
    def name(self) -> str:
        return f"{self.field.name}.{self.key}"

    @cached_property
    def has_lists(self) -> bool:
        return any(len(cell) > 1 for cell in self.cells.values())

    @cached_property
    def has_braces(self) -> bool:
        return any("{" in value for cell in self.cells.values() for value in cell)


@dataclass(frozen=True, eq=False)
class Slot:
    """One placeholder, at one place."""

    placeholder: Placeholder
    field: Field
    at: Place
    options: tuple[str, ...] = ()
    """The author's values that it can give, under the conditions around it."""
    before: str = ""
    """The author's text between the last placeholder, or the start of the part, and this one."""
    is_item: bool = False
    """Whether it stands for one value of an `each`."""
    column: Column | None = None
    lacking: Sequence[Place] = ()
    """The options that can be chosen here, and have no value in the column. None with `:raw`."""
    cells: Mapping[str, list[Passage]] | None = None
    """The column's values by option, if some hold placeholders themselves."""

    def __str__(self) -> str:
        return str(self.placeholder)

    @property
    def is_free_text(self) -> bool:
        return self.field.type not in _FIXED_TYPES

    @property
    def is_list(self) -> bool:
        return self.placeholder.modifier == "list"

    @property
    def needs_quoting(self) -> bool:
        modifier = self.placeholder.modifier
        return modifier != "raw" if modifier else self.is_free_text

    @property
    def has_several(self) -> bool:
        has_lists = bool(self.column and self.column.has_lists)
        return has_lists or (self.field.takes_list and not self.is_item)

    @property
    def inner(self) -> list[Passage]:
        """All of `cells`, if one of them holds a placeholder."""
        passages = [each for cell in (self.cells or {}).values() for each in cell]
        return passages if any(any(slots(each)) for each in passages) else []


Piece = str | Slot


@dataclass(frozen=True, eq=False)
class Passage:
    """One `text`."""

    pieces: list[Piece]
    at: Node
    when: Condition = ALWAYS
    each: Field | None = None
    is_error: bool = False
    inserts: Sequence[tuple[int, int, Insert]] = ()
    """Each variable and cell, with the index of its first piece and the index after its last."""

    @property
    def is_optional(self) -> bool:
        return bool(self.each) or not self.when.is_always_true

    @property
    def is_left_out(self) -> bool:
        """Whether a row's empty cells leave nothing of it."""
        is_blank = all(isinstance(piece, str) and not piece.strip() for piece in self.pieces)
        return is_blank and any(insert.is_cell for *_, insert in self.inserts)


@dataclass(frozen=True, eq=False)
class Group:
    parts: list[Branch]
    join: str
    at: Place
    when: Condition = ALWAYS
    only_first: bool = False

    @property
    def is_optional(self) -> bool:
        return not self.when.is_always_true


Branch = Passage | Group
"""A case, or a part."""


@dataclass(frozen=True)
class Block:
    """One text in one language."""

    body: Branch
    """Its own condition is the case's, so that it can be checked alone."""
    language: str | None = None
    title: Passage | None = None


@dataclass(frozen=True)
class Link:
    label: Passage
    url: Passage


@dataclass(frozen=True)
class Answer:
    """All that one case gives."""

    tree: Branch
    """The case's condition and all its texts, for the checks that look at the whole form."""
    blocks: Sequence[Block] = ()
    has_blocks: bool = False
    """Whether the author wrote `blocks`. A case's own text is one block too."""
    language: str | None = None
    notes: Sequence[Passage] = ()
    links: Sequence[Link] = ()


def branches(branch: Branch) -> Iterator[Branch]:
    """This one, and all within it."""
    yield branch
    if isinstance(branch, Group):
        for part in branch.parts:
            yield from branches(part)


def slots(branch: Branch) -> Iterator[Slot]:
    """Those within an option's data too."""
    for each in branches(branch):
        if isinstance(each, Passage):
            for slot in (piece for piece in each.pieces if isinstance(piece, Slot)):
                yield slot
                yield from (inner for cell in slot.inner for inner in slots(cell))


def flattened(branch: Branch) -> Iterator[Piece]:
    """All the pieces in order, as though every part applied."""
    if isinstance(branch, Passage):
        yield from branch.pieces
        return
    for index, part in enumerate(branch.parts):
        yield branch.join if index else ""
        yield from flattened(part)


def is_error(case: Branch) -> bool:
    return isinstance(case, Passage) and case.is_error


def given(**values: object) -> Json:
    """The compiled data leaves out what is None."""
    return {key: value for key, value in values.items() if value is not None}


def item_separator(field: Field) -> str | None:
    """What stands between the items of a field that holds them in one text."""
    if field.type == "textarea":
        return "\n"
    return "," if field.type == "email" and field.multiple else None
