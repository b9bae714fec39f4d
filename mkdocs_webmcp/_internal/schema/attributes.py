"""Attribute values, parsed by the browser's rules."""

import math
import re
from fractions import Fraction
from functools import lru_cache

import regress

# regress recurses for each `|`, and a much longer pattern would crash the process.
MAX_PATTERN_LENGTH = 10_000
_NUMBER = re.compile(r"-?(\d+(\.\d+)?|\.\d+)([eE][-+]?\d{1,3})?", re.ASCII)
_PATTERN_TOKEN = re.compile(r"\\[pP]\{[\w=]*\}|\\.|\[\^?|\]|([&!#$%*+,.:;<=>?@^`~])\1*", re.DOTALL)


@lru_cache(maxsize=256)
def parse_number(text: str | None) -> Fraction | None:
    """An HTML number. It is exact, since steps are: 0.3 is a multiple of 0.1."""
    if text is None or len(text) > 400 or not _NUMBER.fullmatch(text):
        return None
    return Fraction(text) if math.isfinite(float(text)) else None


def json_number(number: Fraction) -> int | float:
    return int(number) if number.denominator == 1 else float(number)


def for_regress(pattern: str) -> str:
    """The same pattern, with single punctuation in its classes escaped.

    JavaScript reserves doubled punctuation there, as in `[!!]`. regress also refuses `[!?]`.
    """
    depth = 0

    def respell(token: re.Match[str]) -> str:
        nonlocal depth
        depth += {"[": 1, "[^": 1, "]": -1}.get(token[0], 0)
        is_single_mark = token[0] == token[1]
        return f"\\{token[0]}" if depth > 0 and is_single_mark else token[0]

    return _PATTERN_TOKEN.sub(respell, pattern)


# The model, the schema reader and the lint all ask about the same pattern.
@lru_cache(maxsize=256)
def is_valid_pattern(pattern: str) -> bool:
    """Browsers ignore an invalid pattern. One past our limit counts as invalid too."""
    if len(pattern) > MAX_PATTERN_LENGTH:
        return False
    try:
        # In JavaScript `v` implies the strictness of `u`. In regress it does not.
        regress.Regex(spelt := for_regress(pattern), "uv")
        regress.Regex(f"^(?:{spelt})$", "uv")
    except regress.RegressError:
        return False
    return True
