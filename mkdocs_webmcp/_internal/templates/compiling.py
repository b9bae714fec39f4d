"""Checks each case, and writes it as the data that the runtime fills in.

How each placeholder is filled in is decided here, so the runtime has only to follow.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from mkdocs_webmcp._internal.diagnostics import Reporter
from mkdocs_webmcp._internal.model.form import NUMBER_TYPES
from mkdocs_webmcp._internal.schema import Json
from mkdocs_webmcp._internal.source.inserts import FLAG_AT_END
from mkdocs_webmcp._internal.templates.checking import BlockCheck
from mkdocs_webmcp._internal.templates.highlighting import Span, highlighted
from mkdocs_webmcp._internal.templates.lexing import PROSE, SHELLS, Dialect
from mkdocs_webmcp._internal.templates.places import Trait
from mkdocs_webmcp._internal.templates.prose import Urls, as_written, compiled_notes, plain_text
from mkdocs_webmcp._internal.templates.tree import (
    Answer,
    Block,
    Branch,
    Group,
    Passage,
    Slot,
    branches,
    given,
    is_error,
    item_separator,
    slots,
)

_BARE_WORD = r"[\w@%+:./-]+$"
_AFTER_A_KEY = re.compile(r"""(?:[=\[] *|: +)["']?\Z""")
_NO_NUMBER = {
    "shell": "''",
    "powershell": "''",
    "cmd": '""',
    "json": "null",
    "yaml": "null",
    "toml": '""',
}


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
            note=compiled_notes(answer.notes, self.urls) or None,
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
        if not unchecked:
            return
        name, at = unchecked[0]
        message = f"A text with '{{{name}}}' needs a 'language', which decides how it is quoted."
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


def compiled(branch: Branch, block: BlockCheck, spans: Iterator[list[Span]] | None) -> Json:
    """A `Passage` or a `Group` of `runtime/core/backends/template.js`, without its own condition.

    `spans` is what `highlighted` gives, if the site's code is highlighted.
    """
    if isinstance(branch, Group):
        parts = []
        for part in branch.parts:
            if spans:
                next(spans)  # What joins the parts has no colour.
            when = None if part.when.is_always_true else part.when.as_json()
            own = given(when=when) | compiled(part, block, spans)
            parts += [own] if isinstance(part, Group) or not part.is_left_out else []
        return given(parts=parts, join=branch.join, first=branch.only_first or None)
    text: list[object] = []
    for piece in branch.pieces:
        coloured = next(spans) if spans else None
        if isinstance(piece, Slot):
            kind = coloured[0][1] if coloured else ""
            text.append(_filling(piece, block) | given(kind=kind or None))
        elif piece:
            text += [span if span[1] else span[0] for span in coloured] if coloured else [piece]
    each = branch.each and given(field=branch.each.name, split=item_separator(branch.each))
    return given(each=each, text=text)


def _filling(slot: Slot, block: BlockCheck) -> Json:
    field, dialect, traits = slot.field, block.dialect, block.traits_of(slot)
    is_plain = block.takes_plain(slot)
    filling = as_written(slot, lambda inner: _filling(inner, block))
    filling |= given(
        plain=is_plain or None,
        refuses=_refused(slot, block),
        needed=is_plain or is_needed(slot, traits, dialect) or None,
    )
    if dialect and _gets_quotes(slot, traits, is_plain):
        filling["quote"] = dialect if dialect in SHELLS else "json"
        filling["bare"] = _bare_start(traits) if dialect == "shell" else None
        if dialect == "cmd":
            # A program takes `\"` for a literal quote, unless the backslashes are doubled.
            filling["lead"] = slot.before[len(slot.before.rstrip("\\")) :] or None
    is_shell_word = dialect in ("shell", "cmd") and not traits & (Trait.GLUED | Trait.IN_WORD)
    if slot.is_list:
        filling |= _list_layout(traits, dialect)
    elif field.type == "checkbox":
        quoted = {"json": '"false"', "powershell": "'false'", "shell": "'false'", "cmd": '"false"'}
        filling["empty"] = quoted.get(str(filling.get("quote")), "false")
    elif field.type in NUMBER_TYPES:
        is_value = Trait.UNQUOTABLE not in traits or Trait.IN_ARRAY in traits
        if dialect and is_value and not slot.placeholder.modifier:
            filling["empty"] = _NO_NUMBER[dialect]
    elif slot.has_several and not slot.needs_quoting:
        # Commas would make one value of what `each` is meant to keep apart.
        is_one_value = Trait.IN_WORD in traits or not (dialect in SHELLS or block.language in PROSE)
        wants_commas = slot.placeholder.raw or _AFTER_A_KEY.search(slot.before)
        repeats = slot.is_item and is_one_value and not wants_commas
        filling |= given(join=" " if is_shell_word else None, repeats=repeats or None)
    return given(**filling)


def is_needed(slot: Slot, traits: Trait, dialect: Dialect | None) -> bool:
    """Whether the text would mean something else without a value, so that the call must fail."""
    field = slot.field
    is_filled = (slot.is_item and not slot.column) or (field.required and not field.when)
    if not dialect or is_filled or slot.placeholder.raw or slot.is_list or field.type == "checkbox":
        return False
    if not slot.column and any(not option.value for option in field.options):
        return False
    if Trait.IN_WORD in traits:
        # In `--features={features}`, an empty list is a whole value, and means none.
        return not (slot.has_several and re.search(r"(?<!=)=\Z", slot.before))
    if slot.needs_quoting or not field.options:
        return False
    if dialect in SHELLS:
        # The flag would take the next word for its value, unless the options are flags themselves.
        are_flags = any(option.startswith("-") for option in slot.options)
        is_in_quotes = slot.before.endswith(("'", '"'))
        return bool(FLAG_AT_END.search(slot.before)) and not (are_flags or is_in_quotes)
    is_value = Trait.UNQUOTABLE not in traits and slot.before.rstrip().endswith((":", "="))
    return is_value and dialect != "yaml"


def _gets_quotes(slot: Slot, traits: Trait, is_plain: bool) -> bool:
    """Beside free text, a value gets quotes where it would become part of the shell's syntax."""
    if slot.placeholder.raw or Trait.UNQUOTABLE in traits:
        return False
    if is_plain:
        return bool(traits & (Trait.EXPRESSION | Trait.SYNTAX | Trait.MODIFIER | Trait.DESCRIPTOR))
    is_number = slot.field.type in NUMBER_TYPES
    if Trait.DESCRIPTOR in traits and (is_number or any(map(str.isdigit, slot.options))):
        return True
    are_words = not is_number and all(re.match(_BARE_WORD, each) for each in slot.options)
    return slot.needs_quoting or (Trait.MODIFIER in traits and are_words)


def _refused(slot: Slot, block: BlockCheck) -> str | None:
    """A pattern for what a free text cannot hold at this one place."""
    traits = block.traits_of(slot)
    if not slot.is_free_text or slot.placeholder.raw:
        return None
    if slot in block.closers:
        return "^" + re.sub(r"[^\w]", ".", block.closers[slot]) + "$"
    if block.takes_plain(slot):
        return r"[^\w-]" if Trait.BARE_KEY in traits else None
    # Windows PowerShell puts such an argument in quotes, and lets its last backslash escape one.
    return r"\\$(?<=\s[^]*)" if Trait.FOR_PROGRAM in traits else None


def _bare_start(traits: Trait) -> str | None:
    """A pattern for what may stay outside the quotes: a simple word, or the `~` of a path."""
    is_fragile = traits & (Trait.SYNTAX | Trait.MODIFIER | Trait.DESCRIPTOR)
    patterns = [] if is_fragile else [_BARE_WORD]
    if Trait.NO_HOME not in traits:
        patterns.append("~/" if is_fragile else f"~/({_BARE_WORD})?")
        patterns += [] if Trait.SUFFIXED in traits else ["~$"]
    return f"^({'|'.join(patterns)})" if patterns else None


def _list_layout(traits: Trait, dialect: Dialect | None) -> Json:
    if dialect == "powershell" and Trait.EXPRESSION in traits:
        return {"list": ["@(", ")"]}
    if dialect in SHELLS:
        return {"join": " "}
    return {"list": ["[", "]"]} if dialect else {}
