"""The one place where values become attributes and elements."""

import html
import json
import re
from collections.abc import Callable, Mapping

from markupsafe import Markup

_SPECIAL = re.compile("[&<>\"']")


def _escaped(text: str) -> str:
    # Most text has nothing to escape, and one search is quicker than five replacements.
    return html.escape(text) if _SPECIAL.search(text) else text


def attributes(values: Mapping[str, object]) -> Markup:
    """Each attribute with a space before it. True gives a bare name; False and None nothing."""
    return Markup(_attributes(values))


def _attributes(values: Mapping[str, object]) -> str:
    written = [
        f" {name}" if value is True else f' {name}="{_escaped(str(value))}"'
        for name, value in values.items()
        if value is not None and value is not False
    ]
    return "".join(written)


def tag(name: str, values: Mapping[str, object], *content: str) -> Markup:
    """An element, with no end tag if it has no content. Content is text unless it is `Markup`."""
    if not content:
        # Without the slash, Beautiful Soup takes quadratic time over a long list of choices.
        return Markup(f"<{name}{_attributes(values)}/>")
    inner = "".join([part if isinstance(part, Markup) else _escaped(part) for part in content])
    return Markup(f"<{name}{_attributes(values)}>{inner}</{name}>")


def compact_json(value: object, default: Callable[[object], object] | None = None) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=default)


def json_attribute(name: str, text: str) -> Markup:
    """Single quotes keep JSON short and readable in the page's source."""
    for character in "&'<>":
        text = text.replace(character, f"\\u{ord(character):04x}")
    return Markup(f" {name}='{text}'")
