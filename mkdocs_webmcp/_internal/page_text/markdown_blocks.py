"""Writes a page's simplified content as Markdown, block by block."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from selectolax.lexbor import LexborNode

from mkdocs_webmcp._internal.page_text.content import (
    BLOCK_TAGS,
    BOX_KIND,
    BOX_TITLE,
    HEADING_TAGS,
    HEADINGS,
    LANGUAGE_CLASS,
    remove,
    words_of,
)
from mkdocs_webmcp._internal.page_text.markdown_inline import (
    DEEPEST,
    InlineWriter,
    fence_for,
    plain_text,
)

_NOT_READ = "form,select,textarea,rp"
_MAY_STAND_IN_A_LINK = "%/:?#[]@!$&'*+,;="

SECTION_START = "\0"
"""It marks the line on which a section starts. An HTML parser lets no such character through."""
_TOO_MUCH_FOR_A_ROW = f"ul,ol,dl,pre,blockquote,hr,p~p,td table,th table,[{BOX_KIND}],{HEADINGS}"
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
    is_folder = posixpath.basename(path) in ("", ".", "..")
    return root + (target + "/" * is_folder).removeprefix("./") + url.removeprefix(path)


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
                # None ends the container's last paragraph.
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
