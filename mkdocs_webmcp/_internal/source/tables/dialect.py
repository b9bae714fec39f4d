"""How a CSV or TSV file is written: its separator, and the comments above its header."""

import csv
import io
import re
from collections import Counter
from itertools import islice, takewhile

_SAMPLE_CHARACTERS = 200_000
_SAMPLE_ROWS = 20
_MAX_COMMENTS = 1_000
_HASH_LINE = re.compile(r"\s*(#.*)")


def _widths(text: str, delimiter: str) -> list[int]:
    """Of the first rows."""
    source = io.StringIO(text[:_SAMPLE_CHARACTERS])
    rows = csv.reader(source, delimiter=delimiter, skipinitialspace=True)
    return [len(cells) for cells in islice(filter(any, rows), _SAMPLE_ROWS)] or [1]


def find_delimiter(text: str, usual: str) -> str:
    """The one that splits the header and the rows, and most of them into as many cells."""

    def fit(delimiter: str) -> tuple[bool, bool, int, int]:
        header, *rows = widths = _widths(text, delimiter)
        [(width, count)] = Counter(w for w in widths if w > 1).most_common(1) or [(1, 0)]
        # A title with a comma, above a table with semicolons, is split where no row is.
        splits = header > 1 and max(rows, default=header) > 1
        return splits, splits and delimiter == usual == "\t", count, width

    best = max(f"{usual},;\t|", key=fit)
    # A TSV file of one column may have commas in its cells.
    return usual if usual == "\t" and _widths(text, best)[0] == 1 else best


def leading_comments(text: str, usual: str) -> list[re.Match[str]]:
    """The lines at the top that start with `#`, up to any that is a header, such as `#,Name`."""
    lines: list[re.Match[str]] = []
    end = 0
    while len(lines) < _MAX_COMMENTS and (line := _HASH_LINE.match(text, end)):
        lines.append(line)
        end = line.end()
    if not lines:
        return []
    # Every row may start with `#`, as in a table of colours.
    table = text[end : end + _SAMPLE_CHARACTERS].strip("\n") or lines[-1][1]
    delimiter = find_delimiter(table, usual)
    widest = max(_widths(table, delimiter))
    is_spaced = _has_spaces_after(table.partition("\n")[0], delimiter)

    def is_comment(line: re.Match[str]) -> bool:
        [width] = _widths(written := line[1], delimiter)
        # In a sentence each comma has a space after it. In a header it has one if the rows' have.
        is_sentence = _has_spaces_after(written, delimiter) and not is_spaced
        if re.match(r"#+ +[^\s,;|]|##|#\s*$", written):
            return width != widest or is_sentence or (width == 1 and written.strip() != "#")
        return width < widest or (is_sentence and written[1:2].isalpha())

    return list(takewhile(is_comment, lines))


def _has_spaces_after(line: str, delimiter: str) -> bool:
    return 0 < line.count(f"{delimiter} ") == line.count(delimiter)
