"""What agents get of a page: its content as Markdown, cut at its headings.

`read_page` and `llms_txt` share these copies. They tell of the page's forms, but of no
unlisted page.
"""

import hashlib
import re
from collections.abc import Container, Mapping

from selectolax.lexbor import LexborNode

from mkdocs_webmcp._internal.markup.strings import Strings
from mkdocs_webmcp._internal.page_text import (
    BLOCK_TAGS,
    HEADING_TAGS,
    HEADINGS,
    HELD_IDS,
    ancestors,
    element,
    parsed,
    words_of,
)
from mkdocs_webmcp._internal.page_text.markdown import SECTION_START, BlockWriter
from mkdocs_webmcp._internal.render.element import Elements, summary
from mkdocs_webmcp._internal.schema import Json
from mkdocs_webmcp._internal.urls import SiteUrl, address

_TOOL_KEYS = ("name", "title", "description")


def posts_in(document: str) -> str:
    """The posts that the theme adds to a blog's index, archive or category, and their paging."""
    page, posts = parsed(document), []
    for post in page.css("article.md-post--excerpt"):
        excerpt, date = post.css_first(".md-post__content") or post, post.css_first("time")
        if date and (title := excerpt.css_first(HEADINGS)):
            title.insert_after(element(f"<p>{date.inner_html}</p>"))
        posts.append(f"<article>{excerpt.inner_html}</article>")
    posts += (links.html or "" for links in page.css("nav.md-pagination"))
    # A search should lead to the post itself.
    return f"<div data-search-exclude>{''.join(posts)}</div>"


def describe_forms(body: LexborNode, declared: Elements, strings: Strings) -> None:
    """Put a few lines before each form, since Markdown cannot hold the form itself."""
    for emptied in body.css("webmcp-form[id]"):
        if whole := declared.get(emptied.id or ""):
            emptied.insert_before(element(f"<div>{whole.summary}</div>"))
    for form in body.css("form[toolname][tooldescription]"):
        name, title, does = (form.attrs.get(f"tool{key}") or "" for key in _TOOL_KEYS)
        form.insert_before(element(f"<div>{summary(name, title, does, strings)}</div>"))


def make_relative(body: LexborNode, site_url: str, page_url: str, urls: Mapping[str, str]) -> None:
    """Respell the absolute links to these pages, whose `urls` are by their `address`.

    A copy can then tell each link to a page from a sample in its code.
    """
    for link in body.css("a[href^='/'],a[href*='://']"):
        path, *rest = re.split("(?=[?#])", link.attrs["href"] or "")
        if (url := urls.get(address(site_url + page_url, path))) is not None:
            link.attrs["href"] = SiteUrl(url).seen_from(page_url) + "".join(rest)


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


def sections_of(body: LexborNode, page_url: str) -> list[Json]:
    """The runtime's `Section`s, which join up to the whole page. It changes `body`."""
    headings = body.css(f":is({HEADINGS})[id]")
    # The site's URL is known only at run time. So links start with a stand-in, which the page's
    # own text cannot hold. The text is cut at each, and the runtime joins it with the true URL.
    root = f"https://{hashlib.sha256((body.html or '').encode()).hexdigest()[:32]}.invalid/"
    writer = BlockWriter(body, page_url, root)
    markdown = writer.markdown(body)
    texts = _cut(markdown and f"{markdown}\n")
    starts = {heading.mem_id for heading in writer.headings}
    held = [_held_ids(body)]
    for heading in headings:
        if heading.mem_id in starts:
            held.append(_held_ids(heading))
        else:
            held[-1] += [heading.id or "", *_held_ids(heading)]
    sections = [{"id": "", "title": "", "level": 0}, *map(_section_under, writer.headings)]
    return [
        section | {"text": text.split(root)} | ({"innerIds": ids} if ids else {})
        for section, text, ids in zip(sections, texts, held, strict=True)
    ]


def _cut(markdown: str) -> list[str]:
    """A section takes the whole of its first line, with the marks of lists and quotations."""
    texts = markdown.split(SECTION_START)
    for number in range(1, len(texts)):
        before, line_break, marks = texts[number - 1].rpartition("\n")
        texts[number - 1], texts[number] = before + line_break, marks + texts[number]
    return texts


def _held_ids(start: LexborNode) -> list[str]:
    return (start.attrs.get(HELD_IDS) or "").splitlines()


def _section_under(heading: LexborNode) -> Json:
    level = HEADING_TAGS.index(heading.tag or "") + 1
    return {"id": heading.id, "title": words_of(heading), "level": level}
