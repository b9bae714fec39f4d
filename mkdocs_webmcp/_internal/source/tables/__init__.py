"""Data files as tables: what every reader gives, and the limits that they share."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from mkdocs_webmcp._internal.diagnostics import InputError, shorten

MAX_BYTES = 10_000_000
MAX_CELLS = 2_000_000
MAX_COLUMNS = 200

Cell = str | list[str]


@dataclass(frozen=True, eq=False)
class Table:
    path: str
    headings: list[str]
    lines: list[int]
    """Where each row starts."""
    columns: list[list[Cell]]
    """For each heading, one cell per row."""
    separator: str = ""
    """That of a CSV or TSV file. It hints at how the file writes numbers."""


@lru_cache(maxsize=MAX_COLUMNS)
def column_key(heading: str) -> str:
    """The same for `Flight No`, `flight-no` and `FLIGHT_NO`."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFC", heading).strip().lower())


def items_of(cell: Cell) -> list[str]:
    return [cell] if isinstance(cell, str) else cell


def bad_data(line: int, message: str, hint: str) -> InputError:
    return InputError(line, "bad-data", message, hint)


def named_twice(line: int, key: str) -> InputError:
    return bad_data(line, f"Two columns are named {shorten(key)}.", "Rename one.")


def no_data() -> InputError:
    return bad_data(1, "The file holds no data.", "Add column names and rows.")


def check_size(line: int, rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        message = f"The table has more than {MAX_COLUMNS} columns or {MAX_CELLS:,} cells."
        raise InputError(line, "limit", message, "Split it, or trim it.")
