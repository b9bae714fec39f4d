"""Attribute values, parsed by the browser's rules."""

import math
import re
from collections.abc import Callable
from fractions import Fraction

import regress

_NUMBER = re.compile(r"-?(\d+(\.\d+)?|\.\d+)([eE][-+]?\d{1,3})?", re.ASCII)


def parse_number(text: str | None) -> Fraction | None:
    """An HTML number. It is exact, since steps are: 0.3 is a multiple of 0.1."""
    if text is None or len(text) > 400 or not _NUMBER.fullmatch(text):
        return None
    return Fraction(text) if math.isfinite(float(text)) else None


def compile_pattern(pattern: str) -> Callable[[str], bool] | None:
    """A test for whole values; None if the browser would drop the pattern."""
    try:
        # In JavaScript `v` implies the strictness of `u`. In regress it does not.
        regress.Regex(pattern, "uv")
        whole = regress.Regex(f"^(?:{pattern})$", "uv")
    except regress.RegressError:
        return None
    return lambda value: whole.find(value) is not None
