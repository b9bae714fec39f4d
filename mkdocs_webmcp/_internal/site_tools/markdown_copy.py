"""A page's content as Markdown, cut at its headings, for `read_page`."""

import re
from html import unescape

from html_to_markdown import ConversionOptions, PreprocessingOptions, convert
from markupsafe import Markup

from mkdocs_webmcp._internal.schema.tool import Json

SITE_ROOT = "https://site.invalid/"
"""Stands in links for the site's root, which only the browser knows."""

_HEADING = re.compile(r'<h([1-6])\b[^>]*?\sid="([^"]*)"[^>]*>(.*?)</h\1>', re.DOTALL)
_MARK = "\ue000"
_MARKED = re.compile(rf"{_MARK}(\d+){_MARK}")
_NOT_CONTENT = ["form", "input[type=radio]", "svg", ".twemoji", ".footnote-backref"]


def sections_of(html: str, page_url: str) -> list[Json]:
    """Joined, the sections' `text` is the whole page. The first is what precedes any heading."""
    headings: list[Json] = []

    def mark(match: re.Match[str]) -> str:
        level, title = int(match[1]), Markup(match[3]).striptags()
        headings.append({"id": unescape(match[2]), "title": title, "level": level})
        return f"<h{level}>{match[3].strip()}{_MARK}{len(headings) - 1}{_MARK}</h{level}>"

    options = ConversionOptions(
        base_url=SITE_ROOT + page_url,
        compact_tables=True,
        exclude_selectors=_NOT_CONTENT,
        extract_metadata=False,
        hidden_content="reachable",
        inline_data_media="alt_text_only",
        preprocessing=PreprocessingOptions(enabled=False),
    )
    markdown = convert(_HEADING.sub(mark, html.replace(_MARK, "")), options).content or ""
    sections: list[Json] = [{"id": "", "title": "", "level": 0, "text": []}]
    for line in markdown.splitlines(keepends=True):
        if marked := _MARKED.search(line):
            sections.append({**headings[int(marked[1])], "text": []})
            line = _MARKED.sub("", line)
        sections[-1]["text"].append(line)
    return [{**section, "text": "".join(section["text"]).split(SITE_ROOT)} for section in sections]
