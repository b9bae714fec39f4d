"""The one place where values become attributes and elements."""

import html
import json
from collections.abc import Callable, Mapping

from markupsafe import Markup


def attributes(values: Mapping[str, object]) -> Markup:
    """Each attribute with a space before it. True gives a bare name; False and None nothing."""
    written = [
        f" {name}" if value is True else f' {name}="{html.escape(str(value))}"'
        for name, value in values.items()
        if value is not None and value is not False
    ]
    return Markup("".join(written))


def tag(name: str, values: Mapping[str, object], *content: str) -> Markup:
    """An element, with no end tag if it has no content. Content is text unless it is `Markup`."""
    inner = "".join([part if isinstance(part, Markup) else html.escape(part) for part in content])
    return Markup(f"<{name}{attributes(values)}>{inner}{f'</{name}>' if content else ''}")


def compact_json(value: object, default: Callable[[object], object] | None = None) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=default)


def json_attribute(name: str, text: str) -> Markup:
    """Single quotes keep JSON short and readable in the page's source."""
    for character in "&'<>":
        text = text.replace(character, f"\\u{ord(character):04x}")
    return Markup(f" {name}='{text}'")
