"""The `<!-- form: name -->` comments that place forms in a rendered page."""

import re
from collections.abc import Callable, Iterator

from mkdocs_webmcp._internal.source import line_at
from mkdocs_webmcp._internal.source.html_tokens import tokens_in

MARKER = re.compile(r"<!--\s*form\s*:\s*(?P<name>[^\s<>]+?)\s*-->", re.IGNORECASE)
_SHORT_COMMENT = re.compile(r"<!--\s*(?:\w+[\s:=]+)?([\w.-]{1,128}?)\s*-->")
_VERBATIM = {"code", "pre"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_HEADING_END = re.compile(r"</h[1-6]>")
_BLOCKS = {*_HEADINGS, "div", "form", "li", "ol", "p", "table", "ul"}


def marker(name: str) -> str:
    return f"<!-- form: {name} -->"


def _markers_outside_code(html: str) -> Iterator[tuple[re.Match[str], bool]]:
    """Each with whether it stands in a paragraph."""
    verbatim, in_paragraph = "", False
    for token in tokens_in(html):
        if verbatim:
            if token.kind == "end" and token.name == verbatim:
                verbatim = ""
        elif token.kind == "start" and token.name in _VERBATIM:
            verbatim = token.name
        elif token.name in _BLOCKS:
            in_paragraph = (token.kind, token.name) == ("start", "p")
        elif token.kind == "comment" and (match := MARKER.match(html, token.offset)):
            yield match, in_paragraph


def replace_markers(html: str, form_for: Callable[[str], str]) -> str:
    """Put `form_for(name)` in place of each marker outside code."""
    if not (ends := [match.end() for match in MARKER.finditer(html)]):
        return html
    pieces, start, is_cut = [], 0, False
    # Finding tags is slow, so the search stops after the last possible marker.
    for match, in_paragraph in _markers_outside_code(html[: ends[-1]]):
        before = _reopened(html[start : match.start()], is_cut)
        # A form cannot stand inside a paragraph, where a marker straight after text lands.
        pieces += [_closed(before) if in_paragraph else before, form_for(match["name"])]
        start, is_cut = match.end(), in_paragraph
    return "".join([*pieces, _reopened(html[start:], is_cut)])


def _closed(first_half: str) -> str:
    text = first_half.rstrip()
    return text.removesuffix("<p>") if text.endswith("<p>") else f"{first_half}</p>"


def _reopened(second_half: str, is_cut: bool) -> str:
    if not is_cut:
        return second_half
    text = second_half.lstrip()
    return text.removeprefix("</p>") if text.startswith("</p>") else f"<p>{second_half}"


def after_heading(html: str, heading_id: str) -> int:
    """Where that heading ends. With no id it is the page's title, if there is one, or its start."""
    if not heading_id and "</h1>" not in html:
        return 0
    # Finding tags is slow, so the search stops where the last possible heading has ended.
    last = html.rfind(f'id="{heading_id}"' if heading_id else "</h1>")
    end = _HEADING_END.search(html, last) if last >= 0 else None
    tokens = iter(tokens_in(html[: end.end() if end else None]))
    for start in (each for each in tokens if each.kind == "start" and each.name in _HEADINGS):
        own_id = dict(start.attributes).get("id")
        if (own_id == heading_id) if heading_id else (start.name == "h1"):
            ends = (each for each in tokens if (each.kind, each.name) == ("end", start.name))
            return html.find(">", next(ends, start).offset) + 1
    return 0


def marker_line(source: str, name: str) -> int:
    """The line of the last marker for `name`; 1 if it came from an included file."""
    offsets = [found.start() for found in MARKER.finditer(source) if found["name"] == name]
    return line_at(source, offsets[-1] if offsets else 0)


def mistyped_marker(html: str, name: str) -> str | None:
    """A comment such as `<!-- from: name -->`, which was probably meant to place the form."""
    return next((match[0] for match in _SHORT_COMMENT.finditer(html) if match[1] == name), None)
