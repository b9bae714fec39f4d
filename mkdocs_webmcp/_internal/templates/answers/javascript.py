"""The few things that JavaScript does to texts and numbers in another way than Python."""

import re
from decimal import Decimal
from functools import cache

from regress import Regex

SPACES = "\t\n\v\f\r \xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(
    map(chr, range(0x2000, 0x200B))
)
"""What `trim()` removes and `\\s` matches."""

regex = cache(Regex)
"""Compiles a pattern of the compiled data. Its matches count in bytes of UTF-8."""


def trim(text: str) -> str:
    return text.strip(SPACES)


def to_text(value: object) -> str:
    """As `String(value)`."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value).lower()
    if 1e-6 <= abs(value) < 1e21:
        return format(Decimal(repr(float(value))).normalize(), "f")
    return re.sub(r"e-0", "e-", repr(float(value))) if value else "0"
