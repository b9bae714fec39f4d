"""The one place where values become attributes and elements."""

import html
import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from mkdocs_webmcp._internal.schema.dom import Attributes, Element

_SPECIAL = re.compile("[&<>\"']")
_NEEDS_QUOTES = re.compile(r"""[\s&<>"'=`]""", re.ASCII)
_NOT_READ = re.compile(r'</?(?!a )\w[^>]*>|<a href="(?:\.\.?/)*')


@dataclass(slots=True, eq=False)
class Tag(Element):
    """An element for the schema reader, with its HTML for the page."""

    html: str


def tag(name: str, values: Mapping[str, object], *content: Tag | str) -> Tag:
    """An element, with no end tag if it has no content.

    Content is text, or `Markup` where the schema reader does not look: it cannot see into that.
    """
    given = _given(values)
    if not content:
        # Without the slash, Beautiful Soup takes quadratic time over a long list of choices.
        return Tag(name, given, (), f"<{name}{_written(given)}/>")
    children = [_as_parsed(part) if isinstance(part, str) else part for part in content]
    inner = "".join([_escaped(part) if isinstance(part, str) else part.html for part in children])
    return Tag(name, given, children, f"<{name}{_written(given)}>{inner}</{name}>")


def as_markup(*tags: Tag) -> Markup:
    return Markup("".join([each.html for each in tags]))


def templated(name: str, values: Mapping[str, object], children: Sequence[Element]) -> Element:
    """An element that one of our templates writes, with the children that bear on the tool."""
    return Element(name, _given(values), children)


def attributes(values: Mapping[str, object]) -> Markup:
    """Each attribute with a space before it. True gives a bare name; False and None nothing."""
    return Markup(_written(_given(values)))


def _given(values: Mapping[str, object]) -> Attributes:
    return {
        name: True if value is True else _as_parsed(str(value))
        for name, value in values.items()
        if value is not None and value is not False
    }


def _written(given: Attributes) -> str:
    return "".join([f" {name}" if v is True else _attribute(name, v) for name, v in given.items()])


def _attribute(name: str, value: str) -> str:
    written = f' {name}="{_escaped(value)}"'
    if "&" not in value or ("&#" not in value and html.unescape(value) == value):
        return written
    # The minify plugin decodes a value and does not encode it again, which turns a literal `&amp;`
    # into `&`. It copies `pre-NAME` to `NAME` untouched, though without quotes, and of two
    # attributes with one name a browser takes the first.
    untouched = _NEEDS_QUOTES.sub(lambda match: f"&#{ord(match[0])};", value)
    return f' pre-{name}="{untouched}"{written}'


def _as_parsed(text: str) -> str:
    """A browser's parser changes these characters, so we do it first and agree on the tool."""
    if "\r" in text or "\0" in text:
        return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")
    return text


def _escaped(text: str) -> str:
    # Most text has nothing to escape, and one search is quicker than five replacements.
    return html.escape(text) if _SPECIAL.search(text) and not isinstance(text, Markup) else text


def length_of(html: str) -> int:
    """How much there is to read: the text and the URLs of links, but no other markup."""
    return len(_NOT_READ.sub("", html))


def compact_json(value: object, default: Callable[[object], object] | None = None) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=default)


def json_attribute(name: str, text: str) -> Markup:
    """Single quotes keep JSON short and readable in the page's source."""
    for character in "&'<>":
        text = text.replace(character, f"\\u{ord(character):04x}")
    return Markup(f" {name}='{text}'")
