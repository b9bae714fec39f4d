"""Writes a section as Markdown, with gaps for the caller's choices and values.

`runtime/core/backends/section.js` has the shape of the data, and fills in the gaps.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape

from selectolax.lexbor import LexborNode

from mkdocs_webmcp._internal.page_text import panels_and_labels, simplified
from mkdocs_webmcp._internal.page_text.markdown import SECTION_START, BlockWriter, absolute
from mkdocs_webmcp._internal.page_text.sections import cut_out
from mkdocs_webmcp._internal.schema import Json
from mkdocs_webmcp._internal.sections.fields import Labels, code_holding, labels_of, pattern_for
from mkdocs_webmcp._internal.urls import Data, digest


def answer_data(
    heading_id: str,
    owners: Mapping[Labels, str],
    texts: Mapping[str, str],
    body: LexborNode,
    page_url: str,
    theme_dirs: Sequence[str],
) -> Data:
    """`owners` and `texts` give the field's name for each set of tabs, and each replaced text."""
    if heading_id:
        cut_out(body, heading_id)
    gaps = _Gaps(body)
    pattern = pattern_for(texts)
    for node, code in list(code_holding(body, texts)):
        marked = pattern.sub(lambda found: gaps.add({"field": texts[found[0]]}, found[0]), code)
        node.inner_html = escape(marked)
    root = gaps.add({"root": True})
    markdown = _Writer(body, page_url, root, theme_dirs, owners, gaps).markdown(body)
    url = absolute(heading_id and f"#{heading_id}", page_url, root)
    return Data(result=gaps.parts_of(f"{markdown}\n"), url=gaps.parts_of(url))


class _Gaps:
    """While the Markdown is written, each gap stands in it as a number between two fences."""

    def __init__(self, body: LexborNode) -> None:
        # No page can hold its own digest. The first character keeps a gap from passing for a word.
        self._fence = f"\ufffc{digest(body.text(), 16)}"
        self._gaps: list[Json] = []

    def add(self, gap: Json, own_text: str = "") -> str:
        """The page's own text goes along, so that the writer escapes it and fences it in."""
        self._gaps.append(gap)
        return f"{self._fence}{len(self._gaps) - 1}:{own_text}{self._fence}"

    def parts_of(self, markdown: str) -> list[str | Json]:
        pieces = markdown.replace(SECTION_START, "").split(self._fence)
        parts: list[str | Json] = []
        for before, marked in zip(pieces[::2], pieces[1::2], strict=False):
            number, _, own_text = marked.partition(":")
            gap = self._gaps[int(number)]
            if "tabs" in gap:
                # Before a set, its line has only the marks of lists and quotations.
                gap = gap | {"indent": re.sub("[^>]", " ", before.rpartition("\n")[2])}
            parts += [before, gap | {"text": own_text} if own_text else gap]
        return [*parts, pieces[-1]]


class _Writer(BlockWriter):
    """It writes each tab of a choice apart, and leaves a gap in the place of their set."""

    def __init__(
        self,
        body: LexborNode,
        page_url: str,
        root: str,
        theme_dirs: Sequence[str],
        owners: Mapping[Labels, str],
        gaps: _Gaps,
    ) -> None:
        self._gaps = gaps
        # The tabs are read first, since simplifying moves their labels and names their icons.
        self._sets = {
            tabs.mem_id: (owners[labels], labels, panels_and_labels(tabs)[0])
            for tabs in body.css(".tabbed-set")
            if (labels := labels_of(tabs)) in owners
        }
        super().__init__(simplified(body, theme_dirs), page_url, root)

    def _marked_blocks(self, node: LexborNode, depth: int) -> Iterable[str] | None:
        if node.mem_id not in self._sets:
            return super()._marked_blocks(node, depth)
        field, labels, panels = self._sets[node.mem_id]
        tabs = [
            {"label": label, "parts": self._gaps.parts_of(self._box(panel, depth))}
            for label, panel in zip(labels, panels, strict=False)
        ]
        return [self._gaps.add({"field": field, "tabs": tabs})]
