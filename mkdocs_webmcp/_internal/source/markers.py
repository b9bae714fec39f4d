"""The `<!-- form: name -->` comments that place forms in a rendered page."""

import re
from collections.abc import Callable

from mkdocs_webmcp._internal.source.text import line_at

MARKER = re.compile(r"<!--\s*form\s*:\s*(?P<name>[^\s<>]+?)\s*-->", re.IGNORECASE)
_TOKENS = re.compile(
    rf"{MARKER.pattern}|<!--.*?(?:-->|\Z)"
    r"|<(?P<verbatim>code|pre|script|style|textarea)[\s>].*?(?:</(?P=verbatim)>|\Z)"
    r"|(?P<open><p(?:\s[^<>]*)?>)|(?P<close></p>|</?(?:div|ul|ol|li|table|h\d|form)\b)",
    re.IGNORECASE | re.DOTALL,
)
_SHORT_COMMENT = re.compile(r"<!--\s*(?:\w+[\s:=]+)?([\w.-]{1,128}?)\s*-->")
_CUT = "\0"
_EMPTY_HALVES = re.compile(rf"<p>\s*{_CUT}</p>|<p>{_CUT}\s*(?:{_CUT}\s*)?</p>|{_CUT}")


def marker(name: str) -> str:
    return f"<!-- form: {name} -->"


def replace_markers(html: str, form_for: Callable[[str], str]) -> str:
    """Put `form_for(name)` in place of each marker outside code."""
    if not MARKER.search(html):
        return html
    in_paragraph = False

    def replace(token: re.Match[str]) -> str:
        nonlocal in_paragraph
        if token["name"]:
            form = form_for(token["name"])
            # A form cannot stand inside a paragraph, where a marker straight after text lands.
            return f"{_CUT}</p>{form}<p>{_CUT}" if in_paragraph else form
        if token["open"] or token["close"]:
            in_paragraph = bool(token["open"])
        return token[0]

    return _EMPTY_HALVES.sub("", _TOKENS.sub(replace, html))


def marker_line(source: str, name: str) -> int:
    """The line of the last marker for `name`; 1 if it came from an included file."""
    offsets = [found.start() for found in MARKER.finditer(source) if found["name"] == name]
    return line_at(source, offsets[-1] if offsets else 0)


def mistyped_marker(html: str, name: str) -> str | None:
    """A comment such as `<!-- from: name -->`, which was probably meant to place the form."""
    return next((match[0] for match in _SHORT_COMMENT.finditer(html) if match[1] == name), None)
