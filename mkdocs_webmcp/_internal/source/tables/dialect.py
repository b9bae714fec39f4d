"""How a CSV or TSV file is written: its separator, and the comments above its header."""

import csv
import io
import re
from collections import Counter
from itertools import islice

_SAMPLE_CHARACTERS = 200_000
_SAMPLE_ROWS = 20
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
    """The lines at the top that start with `#`, unless the last is a header such as `#,Name`."""
    lines: list[re.Match[str]] = []
    end = 0
    while line := _HASH_LINE.match(text, end):
        lines.append(line)
        end = line.end()
    below = text[end : end + _SAMPLE_CHARACTERS]
    return lines[:-1] if lines and _is_header(lines[-1][1], below, usual) else lines


def _is_header(line: str, below: str, usual: str) -> bool:
    delimiter = find_delimiter(below if below.strip() else line, usual)
    [width], widest = _widths(line, delimiter), max(_widths(below, delimiter))
    if not re.match(r"#+ +\w|##", line):
        return width >= widest
    # In a sentence each comma has a space after it. In a header it has one if the rows' have.
    is_sentence = line.count(f"{delimiter} ") == line.count(delimiter)
    next_line = below.lstrip().partition("\n")[0]
    rows_are_spaced = 0 < next_line.count(f"{delimiter} ") == next_line.count(delimiter)
    return width == widest and (not is_sentence or rows_are_spaced)
