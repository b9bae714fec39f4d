"""The one place where values become attributes."""

import json
from collections.abc import Callable, Mapping

from markupsafe import Markup, escape


def attributes(values: Mapping[str, object]) -> Markup:
    """Each attribute with a space before it. True gives a bare name; False and None nothing."""
    return Markup(
        "".join(
            f" {name}" if value is True else f' {name}="{escape(value)}"'
            for name, value in values.items()
            if value is not None and value is not False
        )
    )


def compact_json(value: object, default: Callable[[object], object] | None = None) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=default)


def json_attribute(name: str, text: str) -> Markup:
    """Single quotes keep JSON short and readable in the page's source."""
    for character in "&'<>":
        text = text.replace(character, f"\\u{ord(character):04x}")
    return Markup(f" {name}='{text}'")
