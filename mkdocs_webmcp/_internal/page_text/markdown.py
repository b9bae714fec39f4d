"""Writes a page's simplified content as Markdown that, rendered again, says the same.

It escapes only what could be taken for syntax, since agents read `snake_case` as it is written.
"""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from html import escape
from itertools import groupby, zip_longest
from typing import Literal, NamedTuple
from urllib.parse import quote

from selectolax.lexbor import LexborNode

from mkdocs_webmcp._internal.page_text import (
    BLOCK_TAGS,
    BOX_KIND,
    BOX_TITLE,
    HEADING_TAGS,
    HEADINGS,
    LANGUAGE_CLASS,
    remove,
    words_of,
)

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
            return [_Piece("markup", "(image)" if prefix and not text else text)]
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


_NOT_READ = "form,select,textarea,rp"
_MAY_STAND_IN_A_LINK = "%/:?#[]@!$&'*+,;="

SECTION_START = "\0"
"""It marks the line on which a section starts. An HTML parser lets no such character through."""
_TOO_MUCH_FOR_A_ROW = f"ul,ol,dl,pre,blockquote,hr,p~p,td table,th table,[{BOX_KIND}],{HEADINGS}"
# It matches up to the character that would start a list, a heading, a quotation or a rule.
_STARTS_A_BLOCK = re.compile(r"^(?:\d{1,9}(?=[.)](?: |$))|(?=#+(?: |$)|>|[-+*](?: |$)|[-=|: ]+$))")
_CLOSING_HASHES = re.compile(r"(?<![^ ])#+$")
_PLAIN_WORDS = re.compile(r"(?:[^\W_]+(?: [^\W_]+)*)?")
_SPANS = ("colspan", "rowspan")
_WIDEST_SPAN = 50


def absolute(url: str, page_url: str, root: str) -> str:
    """Unlike `urljoin`, it keeps the `../` of a link that leads out of the site's folder."""
    url = quote(url.strip(), safe=_MAY_STAND_IN_A_LINK)
    path = url.partition("#")[0].partition("?")[0]
    if path.startswith("/") or ":" in path.partition("/")[0]:
        return url
    if not path:
        return root + page_url.removeprefix("./") + url
    target = posixpath.normpath(posixpath.join(posixpath.dirname(page_url), path))
    slash = "/" if posixpath.basename(path) in ("", ".", "..") else ""
    return root + (target + slash).removeprefix("./") + url.removeprefix(path)


class BlockWriter:
    """Writes the blocks of one page, and changes `body`. Links to the site start with `root`."""

    def __init__(self, body: LexborNode, page_url: str, root: str) -> None:
        remove(body, _NOT_READ)
        self._inline = InlineWriter(lambda url: absolute(url, page_url, root))
        self.headings: list[LexborNode] = []
        """The heading of each `SECTION_START` that has been written."""
        self._boxes = {box.mem_id for box in body.css(f"[{BOX_KIND}]")}
        # Unknown elements and spans can hold blocks too. A link around blocks stays one link.
        self._containers: set[int] = set()
        for block in body.css(",".join(BLOCK_TAGS)):
            node: LexborNode | None = block
            while node is not None and node.tag != "a" and node.mem_id not in self._containers:
                self._containers.add(node.mem_id)
                node = node.parent

    def markdown(self, parent: LexborNode, depth: int = 0) -> str:
        return "\n\n".join(self._blocks(parent, depth))

    def _blocks(self, parent: LexborNode, depth: int) -> Iterator[str]:
        # A stack, since containers can nest without end. None on it ends the last paragraph of one.
        waiting: list[LexborNode | None] = [None, *reversed(list(parent.iter(include_text=True)))]
        running_text: list[LexborNode] = []
        while waiting:
            node = waiting.pop()
            if node is not None and (depth > DEEPEST or node.mem_id not in self._containers):
                # Most runs between two blocks are only white space, and need no writing.
                if running_text or not node.is_empty_text_node:
                    running_text.append(node)
                continue
            if running_text and (paragraph := self._paragraph(running_text)):
                yield paragraph
            running_text = []
            if node is None:
                continue
            if (own := self._marked_blocks(node, depth + 1)) is not None:
                yield from filter(None, own)
            else:
                waiting += [None, *reversed(list(node.iter(include_text=True)))]

    def _marked_blocks(self, node: LexborNode, depth: int) -> Iterable[str] | None:
        """None for a container that leaves no mark in Markdown."""
        if node.mem_id in self._boxes:
            return [self._box(node, depth)]
        match node.tag:
            case "ul" | "ol":
                return ["\n".join(self._items(node, depth))]
            case "table":
                return self._table(node, depth)
            case "pre":
                return [_code_block(node)]
            case "hr":
                return ["---"]
            case "blockquote":
                return [_indented(self.markdown(node, depth), "> ", "> ")]
            case "dt" if not node.css_first(HEADINGS):
                return [self._paragraph(node.iter(include_text=True), "strong")]
            case tag if tag in HEADING_TAGS:
                text = _CLOSING_HASHES.sub(r"\\\g<0>", " ".join(self._inline.lines([node])))
                return [self._with_start(f"{'#' * int(tag[1])} {text}".rstrip())]
        return None

    def _paragraph(self, nodes: Iterable[LexborNode], tag: str = "") -> str:
        lines = self._inline.lines(nodes, tag)
        return self._with_start(
            "  \n".join(_STARTS_A_BLOCK.sub(r"\g<0>\\", line) for line in lines)
        )

    def _with_start(self, block: str) -> str:
        """Marks a block that is a heading, or a link around one, as the start of a section."""
        if not self._inline.headings:
            return block
        self.headings.append(self._inline.headings[0])
        self._inline.headings.clear()
        return SECTION_START + block

    def _box(self, box: LexborNode, depth: int) -> str:
        """A quotation under a bold label, so that each of its lines shows that it is inside."""
        kind = box.attrs.get(BOX_KIND) or ""
        label = f"**{plain_text(kind)}**"
        title = next((node for node in box.iter() if _is_title(node)), None)
        if title is not None and not title.css_first(HEADINGS):
            if (first := title.first_child) is not None and words_of(title).lower() != kind.lower():
                first.insert_before(f"{kind}: ")
                label = self._paragraph(title.iter(include_text=True), "strong")
            title.decompose(recursive=False)
        text = self.markdown(box, depth)
        # The label belongs to the section of a heading that stands right below it.
        if text.startswith(SECTION_START):
            label, text = SECTION_START + label, text.removeprefix(SECTION_START)
        return _indented(f"{label}\n\n{text}" if text else label, "> ", "> ")

    def _items(self, whole: LexborNode, depth: int) -> Iterator[str]:
        start = whole.attrs.get("start") or ""
        number = int(start) if start.isdecimal() and len(start) < 9 else 1
        for node in whole.iter(include_text=True):
            if node.tag == "li":
                marker = f"{number}. " if whole.tag == "ol" else "- "
                number += 1
                text = self.markdown(node, depth)
                yield _indented(text, marker, " " * len(marker)) or marker.strip()
            elif node.tag in ("ul", "ol") and depth <= DEEPEST:
                yield _indented("\n".join(self._items(node, depth + 1)), "    ", "    ")
            elif not node.is_empty_text_node and (stray := self._paragraph([node])):
                yield f"\n{stray}\n"

    def _table(self, table: LexborNode, depth: int) -> Iterator[str]:
        parts = [part for part in table.iter() if part.is_element_node]
        for caption in (part for part in parts if part.tag == "caption"):
            yield self._paragraph([caption])
        rows = [row for part in parts for row in part.iter() if row.tag == "tr"]
        if any(part.css_first(_TOO_MUCH_FOR_A_ROW) for part in parts if part.tag != "caption"):
            yield "\n".join(["<table>", *(self._html_row(row, depth) for row in rows), "</table>"])
            return
        grid = self._grid(rows)
        if not (width := max(map(len, grid), default=0)):
            return
        has_header = any(cell.tag == "th" for cell in rows[0].iter())
        header = grid.pop(0) if has_header else []
        lines = [header + [""] * (width - len(header)), ["---"] * width, *grid]
        yield "\n".join(f"| {' | '.join(cells)} |" for cells in lines)

    def _html_row(self, row: LexborNode, depth: int) -> str:
        """A row of a Markdown table is one line. Between tags and blank lines, any block fits."""
        written = ""
        for cell in cells_of(row):
            spans = "".join(f' {name}="{n}"' for name in _SPANS if (n := _span(cell, name)) > 1)
            text = self.markdown(cell, depth)
            inside = text if _PLAIN_WORDS.fullmatch(text) else f"\n\n{text}\n\n"
            written += f"<{cell.tag}{spans}>{inside}</{cell.tag}>"
        return f"<tr>{written}</tr>"

    def _grid(self, rows: list[LexborNode]) -> list[list[str]]:
        """Markdown has no merged cells, so one is repeated in each place that it covers."""
        grid: list[dict[int, str]] = [{} for _ in rows]
        for number, row in enumerate(rows):
            column = 0
            for cell in cells_of(row):
                while column in grid[number]:
                    column += 1
                text = "<br>".join(self._inline.lines([cell])).replace("|", "\\|")
                columns = range(column, column + _span(cell, "colspan"))
                for covered in grid[number : number + _span(cell, "rowspan")]:
                    covered.update(dict.fromkeys(columns, text))
        return [[cells.get(n, "") for n in range(max(cells, default=-1) + 1)] for cells in grid]


def _is_title(node: LexborNode) -> bool:
    return node.tag == "summary" or (node.is_element_node and node.attrs.get("class") == BOX_TITLE)


def cells_of(row: LexborNode) -> Iterator[LexborNode]:
    return (cell for cell in row.iter() if cell.tag in ("td", "th"))


def _span(cell: LexborNode, name: str) -> int:
    span = cell.attrs.get(name) or ""
    return min(int(span) or 1, _WIDEST_SPAN) if span.isdecimal() and len(span) < 9 else 1


def _code_block(block: LexborNode) -> str:
    code = block.text().removesuffix("\n")
    tag = block.css_first("code")
    language = "" if tag is None else (tag.attrs.get("class") or "").removeprefix(LANGUAGE_CLASS)
    fence = fence_for(code, 3)
    return f"{fence}{language.replace('`', '')}\n{code}\n{fence}" if code.strip() else ""


def _indented(text: str, first: str, others: str) -> str:
    head, *rest = text.split("\n")
    lines = [first + head, *(others + line if line else others.rstrip() for line in rest)]
    return "\n".join(lines) if text else ""
