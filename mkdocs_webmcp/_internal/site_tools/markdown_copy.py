"""A page's content as Markdown, cut at its headings, for `read_page`."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field

from html_to_markdown import ConversionOptions, PreprocessingOptions, convert
from selectolax.lexbor import LexborNode

from mkdocs_webmcp._internal.schema.tool import Json
from mkdocs_webmcp._internal.site_tools.content import HEADING_TAGS, HEADINGS, remove, words_of
from mkdocs_webmcp._internal.site_tools.escaping import escape_for_markdown

_SECTION_HEADING = f":is({HEADINGS})[id]"
_UNMARKED = ("div", "section", "article", "main", "header", "footer", "aside", "details")
"""Containers that leave no trace in Markdown, and so can be cut anywhere."""


@dataclass
class _Section:
    id: str = ""
    title: str = ""
    level: int = 0
    inner_ids: list[str] = field(default_factory=list)
    """Of headings inside a table or a quotation, where the text cannot be cut."""
    blocks: list[str] = field(default_factory=list)


def sections_of(body: LexborNode, page_url: str) -> list[Json]:
    """The runtime's `Section`s, which join up to the whole page. It uses up `body`."""
    remove(body, "form,input[type=radio]")
    titles = {heading.mem_id: words_of(heading) for heading in body.css(_SECTION_HEADING)}
    escape_for_markdown(body)
    sections = [_Section()]
    for html, headings in _blocks(body):
        if headings:
            first, *inner = headings
            level = HEADING_TAGS.index(first.tag or "") + 1
            ids = [heading.id or "" for heading in inner]
            sections.append(_Section(first.id or "", titles[first.mem_id], level, ids))
        sections[-1].blocks.append(html)

    # Links are made absolute under a root that the page cannot hold, since it is named by the
    # page's hash. The text is cut there, and the runtime joins it with the true root.
    root = f"https://{hashlib.sha256((body.html or '').encode()).hexdigest()[:32]}.invalid/"
    options = ConversionOptions(
        autolinks=False,
        base_url=root + page_url,
        br_in_tables=True,
        compact_tables=True,
        expand_abbreviations=False,
        extract_metadata=False,
        hidden_content="reachable",
        inline_data_media="alt_text_only",
        preprocessing=PreprocessingOptions(enabled=False),
    )
    copies = []
    for section in sections:
        html = "".join(section.blocks)
        text = (convert(html, options).content or "").strip("\n") if html.strip() else ""
        gap = "" if not text else "\n" if section is sections[-1] else "\n\n"
        copy: Json = {"id": section.id, "title": section.title, "level": section.level}
        if section.inner_ids:
            copy["innerIds"] = section.inner_ids
        copies.append(copy | {"text": (text + gap).split(root)})
    return copies


def _blocks(container: LexborNode) -> Iterator[tuple[str, list[LexborNode]]]:
    """The pieces between which the text can be cut, each with the headings in it."""
    # A stack, since authors' unclosed tags can nest deeper than Python recurses.
    waiting = list(container.iter(include_text=True))[::-1]
    while waiting:
        node = waiting.pop()
        headings = node.css(_SECTION_HEADING) if node.is_element_node else []
        if headings and node.tag in _UNMARKED:
            yield "<div></div>", []
            waiting += list(node.iter(include_text=True))[::-1]
        elif headings and node.tag in ("ol", "ul"):
            yield from _list_items(node)
        else:
            yield node.html or "", headings


def _list_items(whole: LexborNode) -> Iterator[tuple[str, list[LexborNode]]]:
    start = whole.attrs.get("start") or ""
    items = (node for node in whole.iter() if node.is_element_node)
    for number, item in enumerate(items, int(start) if start.isdecimal() else 1):
        yield (
            f'<{whole.tag} start="{number}">{item.html}</{whole.tag}>',
            item.css(_SECTION_HEADING),
        )
