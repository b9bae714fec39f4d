"""A template's note and links, as `runtime/core/backends/template.js` makes them."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any, NamedTuple

from pydantic_core import Url, ValidationError

from mkdocs_webmcp._internal.templates.answers.conditions import holds
from mkdocs_webmcp._internal.templates.answers.filling import Source
from mkdocs_webmcp._internal.templates.answers.javascript import SPACES, trim
from mkdocs_webmcp._internal.urls import SiteUrl

_SYNTAX = re.compile(r"[\\`*[\]]|\b_+|_\b", re.ASCII)
_BLOCK_START = re.compile(r"(?<![^\n\u2028\u2029]) *(\d+(?=[.)] )|(?=[#>]|[+-][ -]))", re.ASCII)
_SCHEME = re.compile(r"[a-z][a-z\d+.-]*:", re.ASCII | re.IGNORECASE)
_CONTROLS = "".join(map(chr, range(0x21)))


class Markup(NamedTuple):
    tag: str
    """One of `b`, `i`, `code`, `br` and `a`."""
    parts: "tuple[Inline, ...]"
    href: str = ""


Inline = str | Markup


def parse_url(text: str) -> str:
    """As a browser spells it. Empty if it is no whole URL."""
    try:
        return str(Url(text))
    except ValidationError:
        return ""


def href_of(url: Sequence[Any], source: Source, page_url: str) -> str:
    """Empty if a value is missing, or if a raw one makes it no safe link."""
    texts = [p.seen_from(page_url) if isinstance(p, SiteUrl) else source.text([p]) for p in url]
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


def fill_note(parts: Sequence[Any], source: Source, page_url: str) -> Iterator[Inline]:
    has_line = False
    for part in parts:
        if not isinstance(part, dict):
            yield re.sub(f"[{SPACES}]+", _on_one_line, source.text(part))
            continue
        inner = tuple(fill_note(part["parts"], source, page_url))
        if "when" in part:
            if holds(part["when"], source.held) and trim(plain_text(inner)):
                yield from (Markup("br", ()), *inner) if has_line else inner
                has_line = True
        elif "url" not in part:
            yield Markup(part["tag"], inner)
        elif href := href_of(part["url"], source, page_url):
            yield Markup(part["tag"], inner, href)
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
