"""Cuts one of a template's texts into the author's own pieces and the placeholders."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from mkdocs_webmcp._internal.backends.placeholders import Placeholder, split_placeholders
from mkdocs_webmcp._internal.diagnostics import Place, Reporter, shorten, suggest
from mkdocs_webmcp._internal.model.conditions import Condition, Test
from mkdocs_webmcp._internal.model.field import Field, OptionFromFile
from mkdocs_webmcp._internal.source import inserts
from mkdocs_webmcp._internal.source.inserts import CONTEXT, Filled, Insert, Segment, segments_of
from mkdocs_webmcp._internal.source.node import Node
from mkdocs_webmcp._internal.source.tables.table import column_key, items_of
from mkdocs_webmcp._internal.templates.tree import (
    CONSTANT,
    Column,
    Passage,
    Piece,
    Slot,
)

MODIFIERS = ("raw", "quoted", "list", "literal")
_BRACED = re.compile(r"\{([^{}\n]{1,190})\}")
_DOTTED = re.compile(r"(?P<dollar>\$)?\{(?P<name>[^{}:\n]{1,200})(?P<modifier>:\w+)?\}")
_VARIABLE = re.compile(r"(?<![${])\{vars\.[\w.:-]{1,140}\}")
# In a note, `\0` stands for an empty value that is a part of a URL, and not the whole of it.
_IN_URL = re.compile(r"""(?:://|\]\(|href=["']?)(?:[^\s"')]+\0|\0[^\s"')>])""")

Around = Sequence[Condition]
"""The conditions that lead to a text."""


class TextReader:
    def __init__(self, fields: Mapping[str, Field], at: Node, report: Reporter) -> None:
        """`at` is the list of fields."""
        self._fields, self._at, self._report = fields, at, report
        keys = {
            name: list({key: None for option in field.options for key in option.vars})
            for name, field in fields.items()
        }
        self._keys = {name: found for name, found in keys.items() if found}
        self._columns: dict[tuple[str, str], Column] = {}
        self._left = {
            name: {option.value: None for option in field.options if option.value}
            for name, field in fields.items()
        }
        """The options that no earlier case has taken."""
        self._is_in_data = False

    def rule_out(self, when: Condition) -> None:
        """Note that later cases are reached only where this condition does not hold."""
        # Where another field has a say, any option may get past.
        for test, *others in filter(None, when.alternatives):
            if not (others or test.field.takes_list):
                for value in self._passing(test.field, [test]):
                    del self._left[test.field.name][value]

    def prose(
        self, at: Node, around: Around, *, is_markdown: bool = False, is_url: bool = False
    ) -> Passage:
        """A title, a label, a note or a URL, in which nothing is quoted."""
        text = ""
        for value, insert in self._segments(written := _string(at)):
            if insert and insert.modifier == "raw":
                value = _BRACED.sub(r"{\1:literal}", value)
            # Data is seldom written for Markdown, which would drop the backslash in `me\.cache`.
            text += value.replace("\\", "&#92;") if insert and is_markdown else value
        for insert, before, after in inserts.empty_inserts(written):
            if written.strip() if is_url else _IN_URL.search(f"{before}\0{after}"):
                inserts.report_empty(insert.name, insert.at, "stands in a link", self._report)
        return Passage(self._pieces(text.strip(), at, around, None, ""), at)

    def code(self, at: Node, around: Around, ending: str, each: Field | None = None) -> Passage:
        """The text of a block or a part, without the characters of `ending` at its end."""
        pieces: list[Piece] = []
        inserted = []
        room, before = len(_string(at).rstrip(ending)), ""
        for whole, insert in self._segments(_string(at)):
            if room < 0:
                break
            text, room, first = whole[:room], room - len(whole), len(pieces)
            if insert and insert.modifier == "raw":
                pieces.append(text)
            elif insert and insert.modifier == "quoted":
                pieces.append(self._constant(whole, insert, before))
            else:
                place = insert.at if insert else at
                pieces += self._pieces(text, place, around, each, before)
            inserted += [(first, len(pieces), insert)] if insert else []
            for piece in pieces[first:]:
                before = "" if isinstance(piece, Slot) else (before + piece)[-CONTEXT:]
        return Passage(pieces, at, each=each, inserts=inserted)

    def _segments(self, text: str) -> Sequence[Segment]:
        for value, insert in segments_of(text):
            if insert and insert.modifier != "raw" and (found := _VARIABLE.search(value)):
                message = f"{shorten(found[0])} is not filled in inside a file's data."
                hint = f"Move it to the template. To keep it, write '{{{insert.name}:raw}}'."
                self._report(insert.at, "misread-text", message, hint)
        return segments_of(text)

    def _constant(self, text: str, insert: Insert, before: str) -> Slot:
        placeholder = Placeholder(insert.name, "quoted")
        if any(name.partition(":")[0] in self._fields for name in _BRACED.findall(text)):
            message = f"'{placeholder}' holds a placeholder, which is not filled in within quotes."
            self._report(insert.at, "misread-text", message, f"Write '{{{insert.name}}}'.")
        return Slot(placeholder, CONSTANT, insert.written_at, (text,), before)

    def _pieces(
        self, text: str, at: Place, around: Around, each: Field | None, before: str
    ) -> list[Piece]:
        pieces: list[Piece] = []
        columns = self._columns_in(text, at)
        names = [*self._fields, *columns] if columns else self._fields
        for piece in split_placeholders(text, names, at, self._report, MODIFIERS):
            if isinstance(piece, str) or piece.modifier == "literal":
                pieces.append(piece if isinstance(piece, str) else str(Placeholder(piece.field)))
                before = (before + str(pieces[-1]))[-CONTEXT:]
                continue
            column = columns.get(piece.field)
            field = column.field if column else self._fields[piece.field]
            options = self._options(field, around)
            slot = Slot(piece, field, at, options, before, field is each, column)
            pieces.append(self._with_data(slot, column, around, each) if column else slot)
            before = ""
        return list(filter(None, pieces))

    def _options(self, field: Field, around: Around) -> tuple[str, ...]:
        """It looks at this field alone, and so may allow too much, but never too little."""
        options = self._left[field.name]
        # A list can hold any option beside those that a condition names.
        for when in () if field.takes_list else around:
            own = [[t for t in tests if t.field.name == field.name] for tests in when.alternatives]
            if all(own):
                passing = (value for tests in own for value in self._passing(field, tests))
                options = dict.fromkeys(filter(options.__contains__, passing))
        return tuple(options)

    def _passing(self, field: Field, tests: Sequence[Test]) -> list[str]:
        left = self._left[field.name]
        named = next((test.values for test in tests if not test.negated), left)
        return [
            value
            for value in named
            if value in left and all(test.holds({field.name: [value]}) for test in tests)
        ]

    def _with_data(self, slot: Slot, column: Column, around: Around, each: Field | None) -> Slot:
        chosen = {option: column.cells[option] for option in slot.options if column.cells}
        lacking = [column.places[option] for option, cell in chosen.items() if not any(cell)]
        values = dict.fromkeys(value for cell in chosen.values() for value in cell if value)
        if slot.placeholder.raw:
            return replace(slot, options=tuple(values))
        if not column.has_braces:
            return replace(slot, options=tuple(values), lacking=lacking)
        if self._is_in_data:
            message = f"'{slot.placeholder}' holds braces, and stands in an option's data itself."
            self._report(slot.at, "misread-text", message, "Write its text in that place.")
            return slot
        self._is_in_data = True
        cells: dict[str, list[Passage]] = {option: [] for option in chosen}
        for option, cell in chosen.items():
            at = column.places[option]
            for value in filter(None, cell):
                text = Filled([(value, Insert(column.name, "", at, at))])
                cells[option].append(self.code(Node(at.path, at.line, text), around, "", each))
        self._is_in_data = False
        slot = replace(slot, lacking=lacking, cells=cells)
        return replace(slot, options=() if slot.inner else tuple(values))

    def _columns_in(self, text: str, at: Place) -> dict[str, Column]:
        """Each `{FIELD.KEY}`, by the name that is written between the braces."""
        named = {}
        for match in _DOTTED.finditer(text) if self._keys else ():
            written = match["name"]
            owners = (name for name in self._keys if written.startswith(f"{name}."))
            owner = max(owners, key=len, default=None)
            if not owner or written in self._fields or match["modifier"] == ":literal":
                continue
            key = column_key(written[len(owner) + 1 :])
            if key in map(column_key, self._keys[owner]):
                named[written] = self._column(self._fields[owner], key)
            elif not match["dollar"]:
                message = f"The options of '{owner}' have no {shorten(key)}."
                self._report(at, "unknown-key", message, suggest(key, self._keys[owner]))
                # It stays a placeholder, so that it draws no second message as a near miss.
                named[written] = Column(self._fields[owner], key, {}, {})
        return named

    def _column(self, field: Field, key: str) -> Column:
        if (field.name, key) not in self._columns:
            listed = self._at.child(list(self._fields).index(field.name), "options")
            cells: dict[str, list[str]] = {}
            places: dict[str, Place] = {}
            for index, option in enumerate(field.options):
                own = {column_key(name): cell for name, cell in option.vars.items()}
                cells[option.value] = items_of(own.get(key, []))
                at = option.at if isinstance(option, OptionFromFile) else listed.child(index)
                places[option.value] = at
            self._columns[field.name, key] = Column(field, key, cells, places)
        return self._columns[field.name, key]


def _string(at: Node) -> str:
    return at.value if isinstance(at.value, str) else ""
