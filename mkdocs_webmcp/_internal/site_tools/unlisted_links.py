"""Takes links to unlisted pages out of the content that the site tools get."""

from collections.abc import Container

from selectolax.lexbor import LexborNode

from mkdocs_webmcp._internal.page_text.content import BLOCK_TAGS, HEADING_TAGS, ancestors, words_of
from mkdocs_webmcp._internal.urls import address


def remove_unlisted_links(body: LexborNode, page_url: str, unlisted: Container[str]) -> None:
    """An entry of a listing goes whole. In a sentence, the author's words stay without the link."""
    for link in body.css("a[href]"):
        if address(page_url, link.attrs.get("href") or "") not in unlisted:
            continue
        around = ancestors(link)
        block = next((node for node in around if node.tag in BLOCK_TAGS), body)
        teaser = next((node for node in around if node.tag == "article"), None)
        if teaser is not None and block.tag in (*HEADING_TAGS, "nav"):
            teaser.decompose(recursive=False)
        elif words_of(block) == words_of(link):
            link.decompose(recursive=False)
            _remove_emptied(around)
        else:
            link.unwrap()


def _remove_emptied(around: list[LexborNode]) -> None:
    for node in around:
        if node.tag in ("td", "th") or words_of(node) or node.css_first("img") is not None:
            return
        before = node.prev
        while before is not None and not before.is_element_node:
            before = before.prev
        # A tag that only unlisted pages have would give them away too.
        if node.tag == "ul" and before is not None and (before.id or "").startswith("tag:"):
            before.decompose(recursive=False)
        node.decompose(recursive=False)
