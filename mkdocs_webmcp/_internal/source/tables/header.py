"""The header of a CSV or TSV file: the first line that shares a separator with the rows below."""

import re
from itertools import islice
from typing import NamedTuple

from mkdocs_webmcp._internal.diagnostics import Place, Reporter, shorten
from mkdocs_webmcp._internal.source.tables.table import bad_data, check_size, no_data
from mkdocs_webmcp._internal.source.text import line_at

QUOTED = r'"(?:[^"]++|"")*+"'
_MARKS = "\t,;|"
_SAMPLE_CHARACTERS, _SAMPLE_LINES, _MAX_TITLES = 500_000, 1_000, 5
_QUOTED_OR_BRACKETED = re.compile(
    rf'(?<![^\t,;|\n]) *+{QUOTED}(?= *+(?![^\t,;|\n]))|\([^()\t\n"]*\)|\[[^\[\]\t\n"]*\]'
)
# Excel obeys such a first line, and quotes or pads it when it saves the file again.
_SEP_LINE = re.compile(r'"?sep=([^\n"])"?[\t,;]* *(?=\n)')


class _Line(NamedTuple):
    number: int
    written: str
    bare: str
    """With letters in place of quoted cells and of brackets, whose marks separate nothing."""

    def names(self, mark: str) -> list[str]:
        return [cell.strip() for cell in self.bare.split(mark) if cell.strip()]

    def has_number(self, mark: str) -> bool:
        return any(name[0].isdigit() for name in self.names(mark))

    def is_prose(self, mark: str) -> bool:
        """A sentence has a space after each mark, which no spreadsheet writes."""
        return 0 < self.bare.count(f"{mark} ") == self.bare.count(mark)


def find_header(text: str, usual: str, path: str, report: Reporter) -> tuple[str, str]:
    """The text with the lines above the header emptied, and the separator. Raises `InputError`."""
    marks = _MARKS
    if named := _SEP_LINE.match(text):
        text, marks, usual = text[named.end() :], named[1], named[1]
    if not (lines := _first_lines(text)):
        raise no_data()
    count, (mark, *others) = _locate(lines, marks, usual)
    header = lines[count]
    if others:
        message = f"The header could be separated by {mark!r} or {others[0]!r}."
        hint = f"Quote the heading that holds one of them, or add a first line 'sep={mark}'."
        raise bad_data(header.number, message, hint)
    check_size(header.number, 1, len(header.names(mark)))
    if doubtful := _other_reading(lines, count, mark, usual):
        message = f"{shorten(doubtful.written)} could be the header, or a title above the header."
        hint = f"Remove a title. If it is the header, quote its names, and cells with {mark!r}."
        raise bad_data(doubtful.number, message, hint)
    if count:
        message = f"{shorten(lines[0].written)} is skipped. The header is on line {header.number}."
        hint = "If it is the header, give each column a name in it, in quotes."
        report(Place(path, lines[0].number), "doubtful-data", message, hint)
    return "\n" * (header.number - 1) + text.split("\n", header.number - 1)[-1], mark


def _first_lines(text: str) -> list[_Line]:
    """Those that are not empty. A line break inside a quoted cell ends none."""
    bare = _QUOTED_OR_BRACKETED.sub(
        lambda found: ("q" if found[0].strip('" ') else " ") * len(found[0]),
        text[:_SAMPLE_CHARACTERS],
    )
    filled = (line for line in re.finditer(".+", bare) if line[0].strip(f"{_MARKS} "))
    return [
        _Line(line_at(text, line.start()), text[line.start() : line.end()], line[0].lstrip(" "))
        for line in islice(filled, _SAMPLE_LINES)
    ]


def _locate(lines: list[_Line], marks: str, usual: str) -> tuple[int, list[str]]:
    """How many lines are above the header, and the marks that could separate it."""
    titles = 0
    for count, line in enumerate(lines):
        rows = lines[count + 1 :]
        found = _separators(line, rows, marks)
        if titles:
            # A table of one column may have marks in a few cells, or in all if it is TSV.
            common = (m for m in found if sum(m in row.bare for row in rows) > len(rows) / 2)
            found = [mark for mark in common if usual != "\t" or mark == "\t"]
        if found:
            return count, found
        if (titles := titles + (line.bare[0] != "#")) > _MAX_TITLES:
            break
    count = next((n for n, line in enumerate(lines) if not re.match("#+( |$)", line.bare)), 0)
    # No row has several cells. A mark in the header may be padding, or may separate after all.
    padding = [mark for mark in marks if lines[count].bare.endswith(mark)]
    unshared = [mark for mark in marks if re.search(rf"{re.escape(mark)}\S", lines[count].bare)]
    return count, padding or list(dict.fromkeys([*unshared, usual]))


def _separators(line: _Line, rows: list[_Line], marks: str) -> list[str]:
    """The marks that divide the line, and that the rows have. A tab wins, and prose loses."""
    found = [mark for mark in marks if mark in line.bare]
    found = [mark for mark in found if not rows or any(mark in row.bare for row in rows)]
    if "\t" in found and len(line.names("\t")) > 1:
        return ["\t"]
    tight = [mark for mark in found if not line.is_prose(mark)]
    found = tight if tight or line.bare[0] == "#" else found
    # A header may leave its first column unnamed, but a title stands in the first column.
    return [mark for mark in found if len(line.names(mark)) > 1 or line.bare[0] == mark]


def _other_reading(lines: list[_Line], count: int, mark: str, usual: str) -> _Line | None:
    """A skipped line that could be the header, or the header if it could be a title."""
    above, header, below = lines[count - 1], lines[count], lines[min(count + 1, len(lines) - 1)]
    width = len(header.names(mark))
    if count and above.bare[0] == "#":
        if len(above.names(mark)) == width and (header.has_number(mark) or header.is_prose(mark)):
            return above
    elif count and (header.number == above.number + 1 or not re.search(r"[^\W\d]", header.bare)):
        # `Smith, Jo`, `1,5` or `on|off` could as well be a cell in a table of one column.
        is_saved_so = mark == usual or above.bare.endswith(mark)
        if not is_saved_so or header.has_number(mark) or header.is_prose(mark):
            return above
    if below.has_number(mark) or not any(each in below.bare for each in _MARKS):
        return None
    fits = below.number == header.number + 1 and len(below.names(mark)) == width
    is_sentence = header.is_prose(mark) and not below.is_prose(mark)
    is_title = is_sentence and (header.has_number(mark) or not fits)
    return header if is_title or re.match(r"# \w", header.bare) else None
