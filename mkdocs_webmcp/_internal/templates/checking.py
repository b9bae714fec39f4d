"""Decides, once for each block, what each placeholder takes, and reports what cannot be right."""

import re

from mkdocs_webmcp._internal.diagnostics import Reporter
from mkdocs_webmcp._internal.model.form import NUMBER_TYPES
from mkdocs_webmcp._internal.source.inserts import (
    BEFORE_A_COMMAND,
    FLAG_AT_END,
    report_empty,
    touches_word,
)
from mkdocs_webmcp._internal.templates import traps
from mkdocs_webmcp._internal.templates.layout import Layout, command_pattern, copied, rivals
from mkdocs_webmcp._internal.templates.lexing import (
    DIALECTS,
    PROSE,
    SHELLS,
    UNCOPIED,
    Lexed,
    around,
)
from mkdocs_webmcp._internal.templates.places import Trait, places
from mkdocs_webmcp._internal.templates.tree import Branch, Slot, branches, slots

MAX_PARTS = 500
"""Each part's condition is compared with each other's."""


class BlockCheck:
    """One text in one language, whose name is in lower case."""

    def __init__(self, body: Branch, language: str) -> None:
        self.body, self.language, self.dialect = body, language, DIALECTS.get(language)
        self.commands = command_pattern(body, language)
        self.report = Reporter()
        self.closers: dict[Slot, str] = {}
        """For a placeholder that is a line of a here-document, the line that would end that."""
        self._traits: dict[Slot, Trait] = {}
        in_documents = ",[]{}()" if self.dialect and self.dialect not in SHELLS else ";&|()<>"
        self._word_ends = ",.;:!?()[]*_`" if language in PROSE else in_documents

    def traits_of(self, slot: Slot) -> Trait:
        return self._traits.get(slot, Trait.UNQUOTABLE)

    def takes_plain(self, slot: Slot) -> bool:
        """Whether the field is free text, and no quotes would protect it at this place."""
        is_exposed = self.traits_of(slot) & (Trait.UNQUOTABLE | Trait.READ_AGAIN)
        is_checked = self.language not in PROSE and not slot.placeholder.raw
        return bool(slot.is_free_text and is_exposed and is_checked)

    def run(self) -> None:
        if len(list(branches(self.body))) > MAX_PARTS:
            message = f"The text has more than {MAX_PARTS} parts."
            self.report(self.body.at, "limit", message, "Split it into cases, or use a 'matrix'.")
            return
        whole = Layout(self.body)
        if not self._check_text(whole):
            return
        prompting = self._only_prompts()
        for without, own in rivals(self.body).items():
            if prompting:
                self._check_places(Layout(self.body, without | prompting), own)
            self._check_places(Layout(self.body, without) if without else whole, own)
        for slot in whole.slots.values():
            # An option's data that holds placeholders is read where it stands, as a cell is.
            cells = [] if slot.placeholder.modifier else slot.inner
            are_together = cells and slot.field.takes_list and not slot.is_item
            for together in [cells] if are_together else ([cell] for cell in cells):
                if self._check_text(spliced := Layout(self.body, spliced=(slot, together))):
                    self._check_places(spliced, set(spliced.slots.values()))
        for slot in () if self.report.failed else slots(self.body):
            self._check_modifier(slot)

    def _only_prompts(self) -> set[Branch]:
        """The optional parts that bring all the prompts. Without them, each line is a command."""

        def has_prompt(layout: Layout) -> bool:
            return UNCOPIED in copied(layout.text, self.commands)

        parts = list(branches(self.body))[1:] if self.commands else []
        found = {part for part in parts if part.is_optional and has_prompt(Layout(part))}
        return found if found and not has_prompt(Layout(self.body, found)) else set()

    def _check_text(self, layout: Layout) -> bool:
        """Check the author's own text, variables and cells. Says whether they are sound."""
        splitting = []
        for (start, end, at), insert in layout.inserts:
            text, name = layout.text[start:end], insert.name
            before, after = around(layout.text, start, end - start)
            if insert.modifier == "quoted":
                text = layout.slots[start].options[0]
            if insert.modifier == "raw":
                continue
            if not text.strip():
                # Is `{row.a} install` a command with no prefix, or no command at all?
                is_first = re.search(rf"{BEFORE_A_COMMAND}\Z", before) and re.match(r" *\S", after)
                reason = self._need(before, after, insert.modifier)
                if reason or (is_first and insert.is_cell and self.dialect in SHELLS):
                    report_empty(name, at, reason or "starts a command", self.report)
            elif not insert.modifier and re.search(r"\s", text) and touches_word(before, after):
                splitting.append((start, at, name))
        if self.dialect in SHELLS and (splitting or traps.may_hold_trap(layout.text)):
            lexed = Lexed(copied(layout.text, self.commands), self.dialect)
            for start, at, name in splitting:
                if lexed.open_at(start).kind in ("", "command") and lexed.text[start] != UNCOPIED:
                    message = f"'{{{name}}}' holds a space, and is part of a longer word."
                    hint = f"Write '{{{name}:quoted}}', or '{{{name}:raw}}' if it is several words."
                    self.report(at, "misread-text", message, hint)
            if not self.report.failed and (trap := traps.in_command(layout, lexed)):
                self.report(layout.place_of(trap[0]), "misread-text", *trap[1:])
        return not self.report.failed

    def _need(self, before: str, after: str, modifier: str) -> str:
        """Why these texts would mean something else with nothing between them, if they would."""
        if touches_word(before, after, self._word_ends):
            return "is part of a longer word"
        is_value = self.dialect in ("json", "toml") and before.rstrip(" ").endswith((":", "="))
        if is_value and not modifier:
            return "follows a key"
        return "follows a flag" if FLAG_AT_END.search(before) else ""

    def _check_places(self, layout: Layout, own: set[Slot]) -> None:
        marks = {offset: slot for offset, slot in layout.slots.items() if slot in own}
        for offset, slot in marks.items():
            sides, modifier = around(layout.text, offset), slot.placeholder.modifier
            if slot.lacking and not slot.is_list and (reason := self._need(*sides, modifier)):
                report_empty(slot.placeholder.field, slot.lacking[0], reason, self.report)
            if not self.dialect and touches_word(*sides, self._word_ends):
                self._traits[slot] = Trait.UNQUOTABLE | Trait.IN_WORD
        if not self.dialect:
            return
        lexed = Lexed(copied(layout.text_to_scan(self.dialect), self.commands), self.dialect)
        for offset, traits in places(layout, lexed):
            mark = marks.get(offset)
            # A line that is a command in some answers is quoted as one in all.
            if mark and not (mark in self._traits and lexed.text[offset] == UNCOPIED):
                self._traits[mark] = self._traits.get(mark, Trait.NONE) | traits
        for offset, slot in marks.items():
            if slot.placeholder.raw:
                continue
            if self.takes_plain(slot) or not slot.needs_quoting:
                fault = traps.in_value(slot, self._traits[slot], lexed, offset)
            else:
                fault = traps.in_optional_part(slot, layout, lexed, offset)
                fault = fault or traps.in_quotes(slot, self.dialect)
            if fault:
                self.report(slot.at, "misread-text", *fault)
            elif self.takes_plain(slot):
                self._note_plain_place(slot, lexed, offset)

    def _note_plain_place(self, slot: Slot, lexed: Lexed, offset: int) -> None:
        span, written = lexed.spans[offset], slot.placeholder
        before, after = around(lexed.text, offset)
        if span.closer and before.rstrip(f"\t{UNCOPIED}")[-1:] == after[:1] == "\n":
            self.closers[slot] = span.closer
        is_string = span.kind in ("single", "double") and span.parent is lexed.whole
        # Only a POSIX shell joins a quoted value to the strings beside it.
        if is_string and (span.end - span.start == len('"x"') or self.dialect == "shell"):
            message = f"In quotes, '{written}' takes only plain values."
            hint = "To let it take any text, move it out of the quotes. It then gets its own."
            self.report(slot.at, "plain-value", message, hint)

    def _check_modifier(self, slot: Slot) -> None:
        written, name = slot.placeholder, slot.placeholder.field
        traits, is_prose = self.traits_of(slot), self.language in PROSE
        opt_out = f"Or opt out with '{{{name}:raw}}'."
        is_amount = slot.field.type in NUMBER_TYPES or "".join(slot.options[:1])[:1].isdigit()
        asks_for_quotes = slot.is_list or (written.modifier == "quoted" and not slot.is_free_text)
        if slot.before.endswith("$") and not written.modifier and not (is_prose and is_amount):
            message = f"'${written}' gives a '$' and then the field's value."
            hint = f"To keep it as it is, write '${{{name}:literal}}'. {opt_out}"
            self.report(slot.at, "misread-text", message, hint)
            return
        if self.takes_plain(slot) and slot.field.type in ("textarea", "color"):
            message = f"Only a plain value fits at '{written}', and this is a {slot.field.type}."
            hint = f"Move it to a place where it is quoted, or make it a text field. {opt_out}"
        elif asks_for_quotes and Trait.UNQUOTABLE in traits and not is_prose:
            message = f"'{written}' cannot be quoted at this place in {self.language} text."
            hint = f"Make it a word or a value of its own, or write '{{{name}}}'. {opt_out}"
        elif slot.is_list and self.dialect in SHELLS and Trait.GLUED in traits:
            message = f"'{written}' gives several words, and here it is part of one."
            hint = f"Put spaces around it, or repeat the whole word with 'each: {slot.field.name}'."
        else:
            return
        self.report(slot.at, "unsafe-placeholder", message, hint)
