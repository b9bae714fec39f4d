"""From what an author wrote under `template` to its tree."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from mkdocs_webmcp._internal.backends.placeholders import Placeholder, split_placeholders
from mkdocs_webmcp._internal.diagnostics import Place, Reporter, closest, shorten, suggest
from mkdocs_webmcp._internal.model import SYNONYMS, validate
from mkdocs_webmcp._internal.model.conditions import Condition, ConditionReader, Test
from mkdocs_webmcp._internal.model.form import CHOICE_TYPES, Field, OptionFromFile
from mkdocs_webmcp._internal.source import Node, inserts
from mkdocs_webmcp._internal.source.inserts import CONTEXT, Filled, Insert, Segment, segments_of
from mkdocs_webmcp._internal.source.tables import column_key, items_of
from mkdocs_webmcp._internal.templates import grammar
from mkdocs_webmcp._internal.templates.grammar import Case, Note, Part
from mkdocs_webmcp._internal.templates.tree import (
    CONSTANT,
    Answer,
    Block,
    Branch,
    Column,
    Group,
    Link,
    Passage,
    Piece,
    Slot,
    item_separator,
)

_KEYS = {*Case.model_fields, *Part.model_fields, *grammar.Block.model_fields}
_QUOTE_IT = "If a text starts with '[' or '{', or holds ': ' or ends in ':', put it in quotes."
_BELONGS_ELSEWHERE = {
    "each": ("'each' belongs to a part.", "Move it into a list of 'parts'."),
    "error": ("'error' belongs to a case.", "Give it a case of its own."),
    "first": ("'first' belongs to a part.", "Move it into a list of 'parts'."),
    "title": ("'title' belongs to a block or to the form.", "Move it into an item of 'blocks'."),
    "language": ("A part has no 'language'.", "Move it to the block, the case or the form."),
    "note": ("'note' belongs to a case.", "Line it up with 'parts' or 'blocks'."),
    "links": ("'links' belongs to a case.", "Line it up with 'parts' or 'blocks'."),
}

_STAND_IN = "••••••"

Level = TypeVar("Level", Case, grammar.Block, Part, Note)

MODIFIERS = ("raw", "quoted", "list", "literal")
_BRACED = re.compile(r"\{([^{}\n]{1,190})\}")
_DOTTED = re.compile(r"(?P<dollar>\$)?\{(?P<name>[^{}:\n]{1,200})(?P<modifier>:\w+)?\}")
_VARIABLE = re.compile(r"(?<![${])\{vars\.[\w.:-]{1,140}\}")
# In a note, `\0` stands for an empty value that is a part of a URL, and not the whole of it.
_IN_URL = re.compile(r"""(?:://|\]\(|href=["']?)(?:[^\s"')]+\0|\0[^\s"')>])""")

Around = Sequence[Condition]
"""The conditions that lead to a text."""


def read_cases(
    places: Sequence[Node], fields: Mapping[str, Field], form: Node, report: Reporter
) -> list[Answer]:
    """What has a fault is reported, and left out."""
    texts = TextReader(fields, form.child("fields"), report)
    reader = _Reader(fields, report, ConditionReader(fields, report), texts)
    answers = []
    for place in places:
        if answer := reader.case(place, is_row=place.path != form.path):
            answers.append(answer)
            texts.rule_out(answer.tree.when)
    return answers


@dataclass(frozen=True)
class _Reader:
    fields: Mapping[str, Field]
    report: Reporter
    conditions: ConditionReader
    texts: TextReader
    around: tuple[Condition, ...] = ()
    """The conditions of the case and the groups that are being read."""

    def items(self, at: Node, key: str) -> list[Node]:
        if not isinstance(at.value, list):
            hint = "Start each item on a line of its own with '- '."
            self.report(at, "invalid-value", f"'{key}' must be a list.", hint)
            return []
        if not at.value:
            self.report(at, "invalid-value", f"'{key}' is empty.", "Fill it in, or remove it.")
        return [at.child(index) for index in range(len(at.value))]

    def case(self, at: Node, is_row: bool) -> Answer | None:
        when = self.conditions.read(at.child("when").value, at.child("when"))
        inner = self._within(when)
        if is_row and at.child("error").value:
            return inner._row_error(at, when)
        if not (case := self._level(Case, at, ("text", "parts", "blocks", "error"))):
            return None
        if case.error:
            return inner._error(at, when)
        if case.blocks is not None:
            items = self.items(at.child("blocks"), "blocks")
            blocks = [block for item in items if (block := inner._block(item, when))]
        else:
            is_given = case.text is not None or case.parts is not None
            blocks = [Block(inner._body(case, at, when))] if is_given else []
        notes = inner._notes(at.child("note")) if case.note else []
        links = inner._links(at.child("links")) if case.links else []
        texts = [text for block in blocks for text in (block.title, block.body) if text]
        texts += [*(text for link in links for text in (link.label, link.url)), *notes]
        has_blocks = case.blocks is not None
        is_plain = len(texts) == len(blocks) == 1 and not has_blocks
        tree = texts[0] if is_plain else Group(texts, "", at, when)
        return Answer(tree, blocks, has_blocks, case.language, notes, links)

    def _within(self, when: Condition) -> _Reader:
        return self if when.is_always_true else replace(self, around=(*self.around, when))

    def _error(self, at: Node, when: Condition) -> Answer:
        """An author's message is plain text."""
        for key in ("note", "links"):
            if at.child(key).value:
                message = f"A case cannot have both 'error' and '{key}'."
                self.report(at.child(key), "misplaced-key", message, "Say it all in 'error'.")
        pieces = self.texts.prose(at.child("error"), self.around).pieces
        passage = Passage(pieces, at, when, is_error=True)
        return Answer(passage, [Block(passage)])

    def _row_error(self, at: Node, when: Condition) -> Answer:
        """A message from a data file is that row's note."""
        notes = self._notes(at.child("error"))
        pieces = [piece for note in notes for piece in note.pieces]
        for note in notes:
            # The runtime hides a password by its spelling, which Markdown would change.
            note.pieces[:] = [
                _STAND_IN if isinstance(piece, Slot) and piece.field.is_secret else piece
                for piece in note.pieces
            ]
        return Answer(Passage(pieces, at, when, is_error=True), notes=notes)

    def _notes(self, at: Node) -> list[Passage]:
        notes = []
        for item in at.items() or [at]:
            if note := self._level(Note, item, ("text",)):
                when = self.conditions.read(note.when, item.child("when"))
                read = self.texts.prose(_text_of(item), (*self.around, when), is_markdown=True)
                notes.append(replace(read, when=when))
        return notes

    def _body(self, level: Case | grammar.Block, at: Node, when: Condition) -> Branch:
        if level.text is None:
            return self._group(at, "parts", when, "\n" if level.join is None else level.join)
        # With a line break at its end, a copied command would run the moment that it is pasted.
        return replace(self.texts.code(_text_of(at), self.around, "\n"), at=at, when=when)

    def _block(self, at: Node, of_case: Condition) -> Block | None:
        if not (block := self._level(grammar.Block, at, ("text", "parts"))):
            return None
        when = self.conditions.read(block.when, at.child("when"))
        inner = self._within(when)
        title = self.texts.prose(at.child("title"), inner.around) if block.title else None
        return Block(Group([inner._body(block, at, when)], "", at, of_case), block.language, title)

    def _links(self, at: Node) -> list[Link]:
        if isinstance(at.value, dict) and not {"label", "url"} >= at.value.keys():
            written = [(str(label), at.child(label)) for label in at.value]
        else:
            written = []
            for item in at.items() or [at]:
                if not isinstance(item.value, dict):
                    written.append(("", item))
                elif link := validate(grammar.LabelledUrl, item, self.report):
                    written.append((link.label or "", item.child("url")))
        links = []
        for label, url in written:
            if not isinstance(url.value, str | None):
                self.report(url, "invalid-value", "A link's URL must be text.", _QUOTE_IT)
            elif url.value and url.value.strip():
                caption = self.texts.prose(Node(url.path, url.line, label), self.around)
                links.append(Link(caption, self.texts.prose(url, self.around, is_url=True)))
        return links

    def _group(self, at: Node, key: str, when: Condition, join: str) -> Group:
        parts = (self._part(item, join) for item in self.items(at.child(key), key))
        return Group(list(filter(None, parts)), join, at, when, only_first=key == "first")

    def _part(self, at: Node, join: str) -> Branch | None:
        part = self._level(Part, at, ("text", "parts", "first"))
        if not part:
            return None
        when = self.conditions.read(part.when, at.child("when"))
        inner = self._within(when)
        if part.text is None:
            key = "parts" if part.first is None else "first"
            if part.each:
                message = f"'each' repeats a 'text', not '{key}'."
                hint = "Write them as one 'text'."
                self.report(at.child("each"), "misplaced-key", message, hint)
            return inner._group(at, key, when, join if part.join is None else part.join)
        each = self._repeated_field(part.each, at.child("each")) if part.each else None
        # YAML ends a block text with a line break, but only `join` belongs between the parts.
        passage = self.texts.code(_text_of(at), inner.around, "\n" if join else "", each)
        return replace(passage, at=at, when=when)

    def _level(self, model: type[Level], at: Node, contents: tuple[str, ...]) -> Level | None:
        """A case, a block, a part or a note. It has one of `contents`, unless it has links."""
        if isinstance(at.value, str):
            return model(text=at.value)
        noun = model.__name__.lower()
        if not isinstance(at.value, dict) or not any(map(_is_meant_as_key, at.value)):
            self.report(at, "invalid-value", f"This is neither a text nor a {noun}.", _QUOTE_IT)
            return None
        if not (level := validate(model, at, self.report, misplaced=_BELONGS_ELSEWHERE.get)):
            return None
        given = [key for key in contents if getattr(level, key) is not None]
        if not given and isinstance(level, Case) and level.links:
            given = ["links"]
        if not given:
            usual = (key for key in contents if key not in ("first", "blocks"))
            hint = f"Add {' or '.join(map(repr, usual))}."
            self.report(at, "missing-key", f"This {noun}'s 'text' is missing or empty.", hint)
        elif len(given) > 1:
            message = f"A {noun} cannot have both '{given[0]}' and '{given[1]}'."
            self.report(at.child(given[1]), "misplaced-key", message, "Keep one of them.")
        elif at.child("join").value is not None and given != ["parts"]:
            hint = "Remove it, or make a group: '{join: …, parts: [this part]}'."
            self.report(at.child("join"), "misplaced-key", "'join' needs 'parts' beside it.", hint)
        return level if len(given) == 1 else None

    def _repeated_field(self, name: str, at: Node) -> Field | None:
        field = self.fields.get(name)
        if not field:
            message = f"There is no field {shorten(name)}."
            self.report(at, "unknown-field", message, suggest(name, self.fields))
        elif field.type not in CHOICE_TYPES and not item_separator(field):
            message = f"'each' needs choices or lines, and '{name}' is a {field.type} field."
            hint = f"Write 'when: {name}', or make it a textarea."
            self.report(at, "invalid-value", message, hint)
        return field


def _text_of(at: Node) -> Node:
    """The model's copy of a text would not tell which of its stretches are variables and cells."""
    return at if isinstance(at.value, str) else at.child("text")


def _is_meant_as_key(key: str) -> bool:
    """YAML also makes a mapping of the unquoted texts `{field}` and `cache: true`."""
    return key in _KEYS or SYNONYMS.get(key) in _KEYS or bool(closest(key, _KEYS, cutoff=0.75))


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
