"""Checks each case, and writes it as the data that `runtime/core/backends/template.js` fills in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from mkdocs_webmcp._internal.diagnostics import Place, Reporter
from mkdocs_webmcp._internal.templates.checking import BlockCheck
from mkdocs_webmcp._internal.templates.filling import (
    Json,
    compiled,
    given,
    is_needed,
    plain_text,
)
from mkdocs_webmcp._internal.templates.highlighting import highlighted
from mkdocs_webmcp._internal.templates.languages import SHELLS
from mkdocs_webmcp._internal.templates.prose import Inline, Markup, Urls, read_note
from mkdocs_webmcp._internal.templates.tree import (
    Answer,
    Block,
    Branch,
    Passage,
    Slot,
    branches,
    is_error,
    slots,
)


@dataclass
class Compiler:
    """Beside the data, it collects what the page and the author must be told of the fields."""

    language: str | None
    """The form's, if it names one."""
    is_highlighted: bool
    urls: Urls
    report: Reporter
    raw_fields: set[str] = field(default_factory=set)
    """Their text goes into a result unchecked."""
    plain_fields: set[str] = field(default_factory=set)
    """At some place, they take only plain values."""
    command_fields: set[str] = field(default_factory=set)
    """A shell reads them, or they take only plain values."""
    effects: dict[Slot, str] = field(default_factory=dict)
    """What a placeholder in code does while its field is empty."""

    def case(self, answer: Answer) -> Json:
        when, refuses = answer.tree.when, is_error(answer.tree)
        language = "text" if refuses else answer.language or self.language
        blocks = [self._block(block, block.language or language) for block in answer.blocks]
        links = [
            {"label": plain_text(link.label.pieces), "url": url}
            for link in answer.links
            if (url := self.urls.of_link(link.url.pieces, link.url.at))
        ]
        return given(
            when=None if when.is_always_true else when.as_json(),
            error=refuses or None,
            language=answer.language,
            blocks=blocks,
            note=self._notes(answer.notes) or None,
            links=links or None,
        )

    def _block(self, block: Block, declared: str | None) -> Json:
        body, language = block.body, (declared or "text").lower()
        checked = BlockCheck(body, language)
        if declared:
            checked.run()
            # A repeated part is checked twice.
            self.report.found += dict.fromkeys(checked.report.found)
        else:
            self._ask_for_language(body)
        for slot in slots(body):
            self._collect(slot, checked)
        spans = highlighted(body, language, checked.commands) if self.is_highlighted else None
        title = block.title and plain_text(block.title.pieces)
        own = given(title=title, language=block.language, commands=checked.commands)
        return own | compiled(body, checked, spans)

    def _ask_for_language(self, body: Branch) -> None:
        passages = (each for each in branches(body) if isinstance(each, Passage))
        inserts = (insert for each in passages for *_, insert in each.inserts)
        unchecked = [(it.name, it.written_at) for it in inserts if it.modifier != "raw"]
        unchecked += [(it.placeholder.field, it.at) for it in slots(body) if not it.placeholder.raw]
        for name, at in unchecked[:1]:
            message = (
                f"A text with '{{{name}}}' needs a 'language', which decides how it is quoted."
            )
            hint = "Add 'language: sh', 'powershell', 'yaml' or another. For prose, it is 'text'."
            self.report(at, "missing-key", message, hint)

    def _collect(self, slot: Slot, checked: BlockCheck) -> None:
        name, is_plain = slot.field.name, checked.takes_plain(slot)
        is_command = is_plain or checked.dialect in SHELLS
        if slot.placeholder.raw and slot.is_free_text:
            self.raw_fields.add(name)
        elif is_command and slot.is_free_text and slot.field.type != "color":
            self.command_fields.add(name)
        if is_plain:
            self.plain_fields.add(name)
        if not is_command or slot.is_item or slot.field.type == "checkbox":
            return
        if is_plain or is_needed(slot, checked.traits_of(slot), checked.dialect):
            self.effects[slot] = "the call fails"
        elif not (slot.field.options or slot.placeholder.modifier):
            self.effects[slot] = f"'{slot.placeholder}' gives ''"

    def _notes(self, notes: Sequence[Passage]) -> list[object]:
        read = [list(self._inlines(read_note(note.pieces), note.at)) for note in notes]
        if len(notes) == 1 and not notes[0].is_optional:
            return read[0]
        pairs = zip(notes, read, strict=True)
        return [{"when": note.when.as_json(), "parts": parts} for note, parts in pairs]

    def _inlines(self, parts: Sequence[Inline], at: Place) -> Iterator[object]:
        for part in parts:
            if not isinstance(part, Markup):
                yield plain_text(part)
            elif part.tag != "a":
                yield {"tag": part.tag, "parts": list(self._inlines(part.parts, at))}
            elif url := self.urls.of_note(part.href, at):
                yield {"tag": "a", "url": url, "parts": list(self._inlines(part.parts, at))}
            else:
                yield from self._inlines(part.parts, at)
