"""From what an author wrote under `template` to its tree."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from mkdocs_webmcp._internal.diagnostics import Reporter, closest, shorten, suggest
from mkdocs_webmcp._internal.model.base import SYNONYMS, validate
from mkdocs_webmcp._internal.model.conditions import Condition, ConditionReader
from mkdocs_webmcp._internal.model.field import CHOICE_TYPES, Field
from mkdocs_webmcp._internal.source.node import Node
from mkdocs_webmcp._internal.templates import grammar
from mkdocs_webmcp._internal.templates.grammar import Case, Note, Part
from mkdocs_webmcp._internal.templates.texts import TextReader
from mkdocs_webmcp._internal.templates.tree import (
    Answer,
    Block,
    Branch,
    Group,
    Link,
    Passage,
    Slot,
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


def item_separator(field: Field) -> str | None:
    """What stands between the items of a field that holds them in one text."""
    if field.type == "textarea":
        return "\n"
    return "," if field.type == "email" and field.multiple else None


def _is_meant_as_key(key: str) -> bool:
    """YAML also makes a mapping of the unquoted texts `{field}` and `cache: true`."""
    return key in _KEYS or SYNONYMS.get(key) in _KEYS or bool(closest(key, _KEYS, cutoff=0.75))
