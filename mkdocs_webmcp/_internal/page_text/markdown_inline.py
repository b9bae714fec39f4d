"""Writes running text as Markdown that, rendered again, says the same.

It escapes only what could be taken for syntax, since agents read `snake_case` as it is written.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from html import escape
from itertools import groupby, zip_longest
from typing import Literal, NamedTuple

from selectolax.lexbor import LexborNode

from mkdocs_webmcp._internal.page_text.content import BLOCK_TAGS, HEADING_TAGS

DEEPEST = 50
"""Unclosed tags can nest without end. Below this depth only the words are kept."""

_SYNTAX = re.compile(
    r"""
        \\(?![^\W_])                   # a backslash that could escape what follows
      | (?<![ ])\* | \*(?![ ])         # a star, unless it stands between spaces
      | (?<![^\W_])_++ | _++(?![^\W_]) # underscores, unless they are inside a word
      | ` | ~(?=~|$) | (?<=~)~ | ^~
      | \](?=[(\[:])                   # the middle of a link, or of its definition
      | <(?![ ]) | &(?=\#?\w+;)        # a tag, an entity
    """,
    re.VERBOSE,
)
_MAY_BE_SYNTAX = re.compile(r"[\\*_`~\]<&]")
"""A quick test that spares most texts the slower pattern above."""
_BRACKET = re.compile(r"[\[\]]")
_ENTITIES = {"<": "&lt;", "&": "&amp;"}
"""Not every Markdown knows a backslash before these."""
_CODE = ("code", "kbd", "samp", "tt")
_EMPHASIS = {"strong": "**", "b": "**", "em": "*", "i": "*", "del": "~~", "s": "~~", "strike": "~~"}
_KEPT_TAGS = ("sup", "sub", "ins", "mark", "rt")
_MEDIA = ("iframe", "video", "audio", "embed")


class _Piece(NamedTuple):
    kind: Literal["text", "markup", "code", "emphasis"]
    text: str
    """Not yet escaped in a piece of `text` or `code`. Finished Markdown in the others."""
    tag: str = ""


_BREAK = _Piece("markup", "\n")


def _collapsed(text: str) -> str:
    """White space as HTML shows it. String methods are faster here than a pattern."""
    text = text.replace("\n", " ").replace("\t", " ").replace("\r", " ").replace("\f", " ")
    while "  " in text:
        text = text.replace("  ", " ")
    return text


def fence_for(code: str, at_least: int) -> str:
    longest = max(map(len, re.findall("`+", code)), default=0) if "`" in code else 0
    return "`" * max(longest + 1, at_least)


@dataclass
class InlineWriter:
    """Writes the running text of one page."""

    absolute: Callable[[str], str]
    headings: list[LexborNode] = field(default_factory=list)
    """The headings with an id that have been written since the caller last cleared this."""
    _explained: set[str] = field(default_factory=set)

    def lines(self, nodes: Iterable[LexborNode], tag: str = "") -> list[str]:
        """Blocks among the nodes become lines. `tag` is an emphasis to put around them all."""
        text = _joined(self._pieces(nodes, 0, in_link=False), in_link=False)
        if tag:
            text = _joined(_emphasised(tag, text), in_link=False)
        return [line for line in (line.strip(" ") for line in text.split("\n")) if line]

    def _pieces(self, nodes: Iterable[LexborNode], depth: int, in_link: bool) -> list[_Piece]:
        pieces: list[_Piece] = []
        for node in nodes:
            if node.is_text_node or (depth > DEEPEST and node.is_element_node):
                pieces.append(_Piece("text", node.text()))
            elif node.is_element_node:
                pieces += self._element(node, depth + 1, in_link)
        return pieces

    def _element(self, node: LexborNode, depth: int, in_link: bool) -> list[_Piece]:
        tag = node.tag or ""
        if tag in _CODE:
            return _code(_collapsed(node.text()))
        if tag == "pre":
            return [p for line in node.text().splitlines() for p in (_BREAK, *_code(line), _BREAK)]
        if tag == "br":
            return [_BREAK]
        if tag == "input" and node.attrs.get("type") == "checkbox":
            return [
                _Piece("markup", "[x]" if "checked" in node.attrs else "[ ]"),
                _Piece("text", " "),
            ]
        if tag == "img":
            return self._link("!", plain_text(node.attrs.get("alt") or ""), node.attrs.get("src"))
        if tag in _MEDIA and (source := node.css_first("[src]")):
            return self._link(
                "", plain_text(node.attrs.get("title") or f"({tag})"), source.attrs.get("src")
            )

        is_link = tag == "a" and "href" in node.attrs and not in_link
        inside = self._pieces(node.iter(include_text=True), depth, in_link or is_link)
        if tag in HEADING_TAGS and node.id:
            self.headings.append(node)
        if is_link:
            before, text, after = _trimmed(_joined(inside, in_link=True))
            return [before, *self._link("", text, node.attrs.get("href")), after]
        if tag in _EMPHASIS or tag in _KEPT_TAGS:
            return _emphasised(tag, _joined(inside, in_link))
        if tag == "abbr" and (title := node.attrs.get("title")) and title not in self._explained:
            self._explained.add(title)
            start = f'<abbr title="{escape(_collapsed(title))}">'
            return [_Piece("markup", start), *inside, _Piece("markup", "</abbr>")]
        return [_BREAK, *inside, _BREAK] if tag in BLOCK_TAGS or tag == "button" else inside

    def _link(self, prefix: str, text: str, url: str | None) -> list[_Piece]:
        if url is None or url.strip().lower().startswith(("data:", "javascript:")):
            return [_Piece("markup", text or "(image)" * bool(prefix))]
        return (
            [_Piece("markup", f"{prefix}[{text}]({self.absolute(url)})")] if text or prefix else []
        )


def plain_text(text: str) -> str:
    """Words as one line of Markdown, which may also be a link's label."""
    return _escaped(_collapsed(text).strip(), in_link=True)


def _trimmed(text: str) -> tuple[_Piece, str, _Piece]:
    """Markdown wants the spaces outside a link or an emphasis, and these stay on one line."""
    before, after = (
        _Piece("text", " " if edge in (" ", "\n") else "") for edge in (text[:1], text[-1:])
    )
    return before, "<br>".join(filter(None, (line.strip(" ") for line in text.split("\n")))), after


def _emphasised(tag: str, markdown: str) -> list[_Piece]:
    before, text, after = _trimmed(markdown)
    return [before, _Piece("emphasis", text, tag), after] if text else [before]


def _code(text: str) -> list[_Piece]:
    return [_Piece("code" if text.strip() else "text", text)]


def _escaped(text: str, in_link: bool) -> str:
    def escaped(match: re.Match[str]) -> str:
        if in_link and match[0] == "]":
            return "]"
        return _ENTITIES.get(match[0]) or "".join(f"\\{character}" for character in match[0])

    if _MAY_BE_SYNTAX.search(text):
        text = _SYNTAX.sub(escaped, text)
    return _BRACKET.sub(r"\\\g<0>", text) if in_link else text


def _joined(pieces: list[_Piece], in_link: bool) -> str:
    """Syntax can form across the ends of text nodes, so neighbouring texts are escaped as one."""
    if len(pieces) == 1 and pieces[0].kind == "text":
        return _escaped(_collapsed(pieces[0].text), in_link)
    merged: list[_Piece] = []
    for is_text, run in groupby((p for p in pieces if p.text), lambda piece: piece.kind == "text"):
        if is_text:
            text = _collapsed("".join(piece.text for piece in run))
            merged.append(_Piece("text", _escaped(text, in_link)))
        else:
            merged += run
    written = [""]
    for piece, following in zip_longest(merged, merged[1:], fillvalue=_BREAK):
        before = written[-1][-1:]
        if piece.kind == "code":
            written.append(_written_code(piece.text, before, in_link))
        elif piece.kind == "emphasis":
            written.append(_written_emphasis(piece, before, following))
        elif piece.text.endswith("!") and following.kind == "markup" and following.text[0] == "[":
            written.append(piece.text[:-1] + "\\!")  # It would turn the link into an image.
        else:
            written.append(piece.text)
    return "".join(written)


def _written_code(code: str, before: str, in_link: bool) -> str:
    # Backticks would run into those before them, and `]:` could define a link.
    if before == "`" or "]:" in code:
        return f"<code>{_escaped(code, in_link)}</code>"
    fence = fence_for(code, 1)
    pad = " " if "`" in (code[0], code[-1]) or code[0] == code[-1] == " " else ""
    return f"{fence}{pad}{code}{pad}{fence}"


def _written_emphasis(piece: _Piece, before: str, following: _Piece) -> str:
    """Stars are sure to work only between spaces or punctuation. Elsewhere the tags stay."""
    after = "`" if following.kind == "code" else following.text[0]
    outside = all(not edge or edge in " \n\"'()[]:;,.!?/-`" for edge in (before, after))
    inside = not any(edge in "*~" or edge.isspace() for edge in (piece.text[0], piece.text[-1]))
    if piece.tag in _EMPHASIS and outside and inside and following.kind != "emphasis":
        return f"{_EMPHASIS[piece.tag]}{piece.text}{_EMPHASIS[piece.tag]}"
    return f"<{piece.tag}>{piece.text}</{piece.tag}>"
