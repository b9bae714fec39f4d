"""Fills values into compiled texts, notes and links, as `template.js` does."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple
from urllib.parse import quote

from mkdocs_webmcp._internal.model.values import parse_url
from mkdocs_webmcp._internal.schema import Json
from mkdocs_webmcp._internal.templates.answers.values import SPACES, Held, holds, regex, trim
from mkdocs_webmcp._internal.templates.lexing import UNSAFE_IN_CMD
from mkdocs_webmcp._internal.urls import SiteUrl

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

_SYNTAX = re.compile(r"[\\`*[\]]|\b_+|_\b", re.ASCII)
_BLOCK_START = re.compile(r"(?<![^\n\u2028\u2029]) *(\d+(?=[.)] )|(?=[#>]|[+-][ -]))", re.ASCII)
_SCHEME = re.compile(r"[a-z][a-z\d+.-]*:", re.ASCII | re.IGNORECASE)
_CONTROLS = "".join(map(chr, range(0x21)))


class Stretch(NamedTuple):
    text: str
    kind: str = ""
    is_quoted: bool = False


class Page(NamedTuple):
    """Where an answer's links are seen from."""

    url: str = ""
    """A whole URL makes them absolute, as a browser does. Without one, they stay as written."""
    site_root: str = ""
    """What a link to the site starts with, where the data still holds it as a `SiteUrl`."""


class Source(NamedTuple):
    held: Held
    columns: Mapping[str, Mapping[str, Sequence[str]]]
    """The options' data: for each column, each option's values."""
    page: Page = Page()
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


class Marked(NamedTuple):
    tag: str
    """One of `b`, `i`, `code`, `br` and `a`."""
    parts: "tuple[Inline, ...]"
    href: str = ""


Inline = str | Marked


def href_of(url: Sequence[Any], source: Source) -> str:
    """Empty if a value is missing, or if a raw one makes it no safe link."""
    page_url, root = source.page
    texts = [root + it.path if isinstance(it, SiteUrl) else source.text([it]) for it in url]
    if not all(text or "optional" in piece for text, piece in zip(texts, url, strict=True)):
        return ""
    text = re.sub("[\t\n\r]", "", "".join(texts).strip(_CONTROLS))
    if _SCHEME.match(page_url):
        text = _joined(page_url, text)
    elif not _SCHEME.match(text):
        return text
    href = parse_url(text)
    return href if re.match("(https?|mailto|tel):", href) else ""


def _joined(page_url: str, text: str) -> str:
    """`urljoin` would drop empty segments and an empty query, which a browser keeps."""
    scheme, _, host, *_ = page_url.split("/")
    if text.lower().startswith(scheme):
        text = text[len(scheme) :]
    elif _SCHEME.match(text):
        return text
    if re.match(r"[/\\]{2}", text):
        return scheme + text
    if re.match(r"[/\\]", text):
        return f"{scheme}//{host}{text}"
    return page_url + text if text[:1] in "?#" else f"{page_url.rpartition('/')[0]}/{text}"


def fill_note(parts: Sequence[Any], source: Source) -> Iterator[Inline]:
    has_line = False
    for part in parts:
        if not isinstance(part, dict):
            yield re.sub(f"[{SPACES}]+", _on_one_line, source.text(part))
            continue
        inner = tuple(fill_note(part["parts"], source))
        if "when" in part:
            if holds(part["when"], source.held) and trim(plain_text(inner)):
                yield from (Marked("br", ()), *inner) if has_line else inner
                has_line = True
        elif "url" not in part:
            yield Marked(part["tag"], inner)
        elif href := href_of(part["url"], source):
            yield Marked(part["tag"], inner, href)
        else:
            yield from inner


def _on_one_line(spaces: re.Match[str]) -> str:
    return " " if "\n" in spaces[0] or "\r" in spaces[0] else spaces[0]


def plain_text(parts: Sequence[Inline]) -> str:
    return "".join(
        part if isinstance(part, str) else " " if part.tag == "br" else plain_text(part.parts)
        for part in parts
    )


def to_markdown(parts: Sequence[Inline]) -> str:
    return _BLOCK_START.sub(r"\1\\", trim(reduce(_append, parts, "")))


def _append(before: str, part: Inline) -> str:
    if isinstance(part, str):
        text = _SYNTAX.sub(lambda found: "".join(f"\\{each}" for each in found[0]), part)
        text = re.sub(r"(?a)&(?=#?\w+;)", "&amp;", text)
        return before + re.sub(f"<(?![{SPACES}=])", "&lt;", text)
    if part.tag == "br":
        return before + "  \n"
    inner = plain_text(part.parts) if part.tag == "code" else reduce(_append, part.parts, "")
    if part.href:
        href = re.sub(r"[ ()<>\\]", lambda found: f"%{ord(found[0]):X}", part.href)
        # After an exclamation mark, the link would be an image.
        return re.sub(r"!\Z", r"\\!", before) + f"[{inner}]({href})"
    mark = {"b": "**", "i": "*", "code": "`"}[part.tag]
    while part.tag == "code" and mark in inner:
        mark += "`"
    pad = " " if mark.startswith("``") else ""
    # Marks count only where they touch their text.
    text = trim(inner)
    return before + (inner.replace(text, mark + pad + text + pad + mark, 1) if text else inner)
