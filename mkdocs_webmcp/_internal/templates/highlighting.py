"""Gives a text Pygments' class names at build time, so that a page needs no highlighter."""

# mypy: disable-error-code="import-untyped"

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from mkdocs_webmcp._internal.model.form import NUMBER_TYPES
from mkdocs_webmcp._internal.templates.layout import copied
from mkdocs_webmcp._internal.templates.lexing import DIALECTS, PROSE, SHELLS, UNCOPIED
from mkdocs_webmcp._internal.templates.tree import Branch, Slot, flattened

if TYPE_CHECKING:
    from pygments.lexer import Lexer

# A session's own lexer would take every line without a prompt for output.
_LEXERS = {"shell": "bash", "powershell": "powershell", "cmd": "batch"}
# A part of a text may look faulty where the whole is not, so errors get no colour.
_PLAIN = ("w", "err")
_DIGITS_ALIKE = str.maketrans("23456789", "11111111")

Span = tuple[str, str]
"""A text, and its class."""


def highlighted(branch: Branch, language: str, commands: str | None) -> Iterator[list[Span]]:
    """The spans of each piece that `flattened` gives. `commands` is the `command_pattern`."""
    dialect = DIALECTS.get(language)
    texts = [
        piece if isinstance(piece, str) else _stand_in(piece, dialect)
        for piece in flattened(branch)
    ]
    # In a command's output, an apostrophe would seem to open a quote.
    text = copied("".join(texts), commands).replace(UNCOPIED, " ")
    # Thousands of commands differ only in their version numbers, which a shell reads alike.
    text = text.translate(_DIGITS_ALIKE) if dialect in SHELLS else text
    runs = _runs(text, _LEXERS.get(dialect or "", language))
    run, start = 0, 0
    for each in texts:
        spans, done = [], 0
        while done < len(each):
            end, name = runs[run]
            spans.append((each[done : end - start], name))
            done = end - start
            # A run that reaches past this piece also colours the start of the next.
            run += 1 if done <= len(each) else 0
        start += len(each)
        yield spans


def _stand_in(slot: Slot, dialect: str | None) -> str:
    if dialect and slot.needs_quoting:
        return "'x'" if dialect in ("shell", "powershell") else '"x"'
    if slot.field.type in NUMBER_TYPES:
        return "1"
    return "true" if slot.field.type == "checkbox" else next(iter(slot.options), "x")


@lru_cache(maxsize=4096)
def _runs(text: str, language: str) -> list[tuple[int, str]]:
    """Where each run of one class ends, and that class."""
    lexer = _lexer(language)
    tokens = lexer.get_tokens_unprocessed(text + "\n") if lexer else ()
    runs, end = [], 0
    for name, alike in itertools.groupby(tokens, lambda token: _class_name(token[1])):
        end += sum(len(token[2]) for token in alike)
        runs.append((end, name))
    return [*runs, (max(end, len(text)), "")]


@cache
def _lexer(language: str) -> Lexer | None:
    # Pygments is imported only for a site that highlights with it.
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        return None if language in PROSE - {"markdown", "md"} else get_lexer_by_name(language)
    except ClassNotFound:
        return None


@cache
def _class_name(token_type: tuple[str, ...]) -> str:
    from pygments.token import STANDARD_TYPES

    names: Mapping[tuple[str, ...], str] = dict(STANDARD_TYPES.items())
    while token_type not in names:
        token_type = token_type[:-1]
    return "" if names[token_type] in _PLAIN else names[token_type]
