"""Fills values into compiled texts, as `template.js` does in the runtime."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote

from mkdocs_webmcp._internal.schema.tool import Json
from mkdocs_webmcp._internal.templates.answers.conditions import Held, holds
from mkdocs_webmcp._internal.templates.answers.javascript import regex, trim
from mkdocs_webmcp._internal.templates.languages import UNSAFE_IN_CMD

_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_QUOTE: dict[str, Callable[[str], str]] = {
    "url": lambda text: quote(text, safe="!'()*"),
    "shell": lambda text: "'" + text.replace("'", "'\\''") + "'",
    "powershell": lambda text: "'" + re.sub("(['\u2018-\u201b])", r"\1\1", text) + "'",
    "cmd": lambda text: '"' + text + text[len(text.rstrip("\\")) :] + '"',
    "json": lambda text: _UNPRINTABLE.sub(
        lambda found: f"\\u{ord(found[0]):04x}", json.dumps(text, ensure_ascii=False)
    ),
}


class Stretch(NamedTuple):
    text: str
    kind: str = ""
    is_quoted: bool = False


class Source(NamedTuple):
    held: Held
    columns: Mapping[str, Mapping[str, Sequence[str]]]
    """The options' data: for each column, each option's values."""
    round: int = 0
    """Which of its items a slot that `repeats` gives."""
    check: Callable[[Json, Sequence[str]], None] | None = None
    """It is told of all that is filled in."""

    def items(self, slot: Json) -> Sequence[str]:
        if "value" in slot:
            return [slot["value"]]
        texts = self.held[slot["field"]]
        if cells := slot.get("cells"):
            return [item for text in texts for item in map(self.text, cells.get(text, ())) if item]
        if column := slot.get("column"):
            return [item for text in texts for item in self.columns[column].get(text, ()) if item]
        if split := slot.get("split"):
            return [item for text in texts for item in map(trim, text.split(split)) if item]
        return texts

    def fill(self, slot: Json) -> str:
        items, join = self.items(slot), str(slot.get("join", ","))
        items = items[self.round : self.round + 1] if "repeats" in slot else items
        if self.check:
            self.check(slot, items)
        if "list" in slot:
            opening, closing = slot["list"]
            return f"{opening}{join.join(_quoted(item, slot) for item in items)}{closing}"
        return (not items and slot.get("empty")) or _quoted(join.join(items), slot)

    def text(self, pieces: Sequence[Any]) -> str:
        return "".join(each if isinstance(each, str) else self.fill(each) for each in pieces)

    def expand(
        self, branch: Json, fill: Callable[[Json, "Source"], Stretch]
    ) -> list[list[Stretch]]:
        """What a branch adds to its group: no text, one, or one for each item."""
        if "when" in branch and not holds(branch["when"], self.held):
            return []
        if "parts" in branch:
            given = [texts for part in branch["parts"] if (texts := self.expand(part, fill))]
            texts = given[0] if given and "first" in branch else [t for ts in given for t in ts]
            join = Stretch(branch["join"])
            return [[each for text in texts for each in (join, *text)][1:]] if texts else []
        return [
            [
                fill(piece, source)
                if isinstance(piece, dict)
                else Stretch(*([piece] if isinstance(piece, str) else piece))
                for piece in branch["text"]
            ]
            for source in (self._repetitions(branch) if "each" in branch else [self])
        ]

    def _repetitions(self, passage: Json) -> Iterator["Source"]:
        repeating = [it for it in passage["text"] if isinstance(it, dict) and "repeats" in it]
        for item in self.items(passage["each"]):
            own = self._replace(held={**self.held, passage["each"]["field"]: (item,)})
            count = max([1, *(len(own.items(slot)) for slot in repeating)])
            yield from (own._replace(round=number) for number in range(count))


def _quoted(text: str, slot: Json) -> str:
    if "quote" not in slot:
        return text
    found = regex(slot["bare"]).find(text) if "bare" in slot else None
    start = text.encode()[found.range()].decode() if found else ""
    if start and start == text:
        return text
    return f"{slot.get('lead', '')}{start}{_QUOTE[slot['quote']](text[len(start) :])}"


def unquotable(text: str, slot: Json) -> str:
    """What a text holds that no quotes can protect."""
    pattern = UNSAFE_IN_CMD if slot.get("quote") == "cmd" else slot.get("refuses")
    matches = (pattern and regex(pattern).find_iter(text)) or ()
    found = (text.encode()[match.range()].decode() for match in matches)
    return " ".join(dict.fromkeys(character.strip() or "↵" for character in found))
