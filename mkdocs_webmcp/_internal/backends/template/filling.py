"""Decides how each placeholder is filled in, so that the runtime has only to follow."""

from __future__ import annotations

from mkdocs_webmcp._internal.backends.template.quoting import DIALECTS, PROSE, SLOT, safe_slots
from mkdocs_webmcp._internal.backends.template.reading import item_separator
from mkdocs_webmcp._internal.backends.template.tree import Branch, Group, Slot, is_error
from mkdocs_webmcp._internal.diagnostics import Reporter, shorten
from mkdocs_webmcp._internal.model.field import NUMBER_TYPES

Json = dict[str, object]


class Filler:
    def __init__(self, language: str, report: Reporter) -> None:
        self.language, self.report = language, report
        self.raw_fields: set[str] = set()

    def case(self, case: Branch) -> Json:
        language = "text" if is_error(case) else self.language.lower()
        dialect = DIALECTS.get(language)
        pieces = _flat(case)
        texts = [p.replace(SLOT, "?") if isinstance(p, str) else SLOT for p in pieces]
        skeleton = "".join(texts)
        safe = safe_slots(dialect, skeleton) if dialect else set()
        fillings, offset = {}, 0
        for piece, text in zip(pieces, texts, strict=True):
            if isinstance(piece, Slot):
                is_word = not skeleton[max(offset - 1, 0) : offset + 2].strip(f"{SLOT} \t\n")
                fillings[piece] = self._slot(piece, language, offset in safe, is_word)
            offset += len(text)
        return _branch(case, fillings) | ({"error": True} if is_error(case) else {})

    def _slot(self, slot: Slot, language: str, is_safe: bool, is_word: bool) -> Json:
        dialect, field = DIALECTS.get(language), slot.field
        filling: Json = {"field": field.name}
        quote = dialect if dialect in ("shell", "powershell") else "json"
        if slot.placeholder.raw or (slot.is_free_text and not dialect and language not in PROSE):
            self.raw_fields.add(field.name)
        if slot.needs_quoting and dialect:
            filling["quote"] = quote
            if dialect == "shell":
                filling["bare"] = r"^[\w@%+:./-]+$"
            if not is_safe:
                self.report(
                    slot.at,
                    "unsafe-placeholder",
                    f"Quoting cannot protect '{slot.placeholder}' at this place in "
                    f"{self.language} text.",
                    "Write it as a value of its own, outside quotes and comments: it is quoted for "
                    f"you. Or opt out with '{{{field.name}:raw}}'.",
                )
        elif slot.needs_quoting and language not in PROSE:
            self.report(
                slot.at,
                "unquoted-language",
                f"'{slot.placeholder}' is not quoted: the rules of {shorten(language)} are "
                "unknown.",
                f"Use sh, powershell, json, yaml or toml, or accept it with "
                f"'{{{field.name}:raw}}'.",
            )
        if slot.is_list:
            is_shell = dialect in ("shell", "powershell")
            filling["list"] = ["[", "]"] if dialect and not is_shell else ["", ""]
            filling["join"] = " " if is_shell else ", "
            filling["split"] = item_separator(field)
        elif field.type == "checkbox":
            filling["empty"] = "false"
        elif field.type in NUMBER_TYPES and is_safe and not slot.placeholder.modifier:
            filling["empty"] = {"json": "null", "yaml": "null", "toml": '""'}.get(language, "''")
        elif is_word and dialect == "shell" and not slot.needs_quoting:
            filling["join"] = " "
        return {key: value for key, value in filling.items() if value is not None}


def _flat(branch: Branch) -> list[str | Slot]:
    if isinstance(branch, Group):
        return [piece for part in branch.parts for piece in (branch.join, *_flat(part))][1:]
    return branch.pieces


def _branch(branch: Branch, fillings: dict[Slot, Json]) -> Json:
    compiled: Json = {} if branch.when.is_always_true else {"when": branch.when.as_json()}
    if isinstance(branch, Group):
        parts = [_branch(part, fillings) for part in branch.parts]
        return compiled | {"parts": parts, "join": branch.join}
    if branch.each:
        compiled["each"] = {"field": branch.each.name, "split": item_separator(branch.each)}
    text = [piece if isinstance(piece, str) else fillings[piece] for piece in branch.pieces]
    return compiled | {"text": text}
