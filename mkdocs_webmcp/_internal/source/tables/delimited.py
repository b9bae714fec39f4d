"""CSV and TSV files as tables.

The header is the first line that shares a separator with the rows below.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from mkdocs_webmcp._internal.diagnostics import InputError, Place, Reporter, shorten
from mkdocs_webmcp._internal.source import line_at, tables
from mkdocs_webmcp._internal.source.tables import Cell, Table, bad_data, check_size, no_data

_QUOTED = r'"(?:[^"]++|"")*+"'
# A table that was pasted from Markdown has a line of dashes below its header.
_MARKDOWN_RULE = re.compile(r"\|?(?:(?::?-{3,}:?|:-+:?|-+:)(?:\||$))+\n?")
_QUOTED_IN_TSV = re.compile(rf"(?<![^\t\n]){_QUOTED}(?![^\t\n])")
_MARKS = "\t,;|"
_SAMPLE_CHARACTERS, _SAMPLE_LINES, _MAX_TITLES = 500_000, 1_000, 5
_QUOTED_OR_BRACKETED = re.compile(
    rf'(?<![^\t,;|\n]) *+{_QUOTED}(?= *+(?![^\t,;|\n]))|\([^()\t\n"]*\)|\[[^\[\]\t\n"]*\]'
)
# Excel obeys such a first line, and quotes or pads it when it saves the file again.
_SEP_LINE = re.compile(r'"?sep=([^\n"])"?[\t,;]* *(?=\n)')

csv.field_size_limit(max(tables.MAX_BYTES, csv.field_size_limit()))


def read_delimited(text: str, usual: str, path: str, report: Reporter) -> Table:
    """`usual` is the separator that the file's suffix stands for. Raises `InputError`."""
    # A no-break space looks like a space, but would not equal one.
    text, mark = _find_header(text.replace("\xa0", " "), usual, path, report)
    _check_length(text, mark)
    rows = _rows(text, mark)
    header_line, headings, _ = next(rows, (1, [], ""))
    named = _named_columns(header_line, headings)
    lines, body, comments = list[int](), list[list[str]](), []
    for line, cells, written in rows:
        is_alone = len(cells) == 1 < len(named) and written[0] != '"'
        if is_alone and cells[0].partition(" ")[0] == "#":
            comments.append((line, written))
        elif is_alone and _looks_like_a_note(written, len(named)):
            raise _could_be_a_note(line, written, mark)
        elif cells == headings and len(named) > 1:
            hint = "Keep one table in the file, with one header."
            raise bad_data(line, "The header is repeated here, as if a second table began.", hint)
        elif body or mark != "|" or not _MARKDOWN_RULE.fullmatch(written):
            kept = [cells[index] if index < len(cells) else "" for index in named]
            if len(kept) - kept.count("") < len(cells) - cells.count(""):
                raise _stray_cell(line, len(cells), header_line, len(headings))
            lines.append(line)
            body.append(kept)
            check_size(line, len(body), len(named))
    if comments:
        line, comment = comments[0]
        # Where other rows start with `#`, this may be one more.
        if any(row[0].startswith("#") for row in body):
            raise _could_be_a_note(line, comment, mark)
        message = f"{shorten(comment)} is skipped as a comment, and so is each line like it."
        report(Place(path, line), "doubtful-data", message, "If it is a row, put it in quotes.")

    names = [headings[index].strip() or "key" for index in named]
    columns: list[list[Cell]] = [[row[index] for row in body] for index in range(len(named))]
    if named[0] == 0 and not headings[0]:
        numbers = list(map(str, range(len(body) + 1)))
        if not any(columns[0]) or columns[0] in (numbers[:-1], numbers[1:]):
            del names[0], columns[0]  # These labels are empty, or only count the rows.
    return Table(path, names, lines, columns, mark)


def _looks_like_a_note(text: str, width: int) -> bool:
    """Of two columns the second may well be empty, so there it takes more than a space."""
    return text.startswith("```") or (": " if width == 2 else " ") in text


def _check_length(text: str, mark: str) -> None:
    """Counting the rows, and keeping none, refuses a huge table quickly."""
    reader = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=mark != " ")
    rows = filter(any, reader)
    width = sum(map(bool, next(rows, []))) or 1
    if next(islice(rows, tables.MAX_CELLS // width, None), None):
        check_size(reader.line_num, tables.MAX_CELLS + 1, width)


def _rows(text: str, mark: str) -> Iterator[tuple[int, list[str], str]]:
    """The line, the cells and the text of each row that is not empty."""
    text = _without_padding(text, mark)
    is_typed_tsv = mark == "\t" and not _QUOTED_IN_TSV.match(text.lstrip("\n\t"))
    quote = None if is_typed_tsv and _quotes_are_text(text) else '"'
    lines = io.StringIO(text).readlines()
    reader = csv.reader(lines, delimiter=mark, quotechar=quote, strict=True)
    start = width = 0
    try:
        for cells in reader:
            own = lines[start : reader.line_num]
            written = "".join(own)
            width = width or len(cells)
            # Two stray quotes, such as ditto marks, would make one cell of all between them.
            is_in_doubt = is_typed_tsv or (len(own) > 1 and written.count('"') == 2)
            if is_in_doubt and own[0].count(mark) == own[-1].count(mark) == width - 1 > 0:
                _check_for_joined_cells(start + 1, cells, mark)
            if any(cells):
                yield start + 1, cells, written
            start = reader.line_num
    except csv.Error:
        hint = 'Put the whole cell in quotes, and write a quote inside it twice: "5"" disk".'
        message = f"The quotes in {shorten(lines[start])} cannot be read."
        raise bad_data(start + 1, message, hint) from None


def _without_padding(text: str, mark: str) -> str:
    """Spaces inside quotes stay. This comes first, as `csv` does not say what was quoted."""
    in_cell, space = rf"[^{re.escape(mark)}\n]", rf"[^\S{re.escape(mark)}\n]"
    quoted_cell = rf"(?<!{in_cell}){space}*+({_QUOTED}){space}*+(?!{in_cell})"
    leading, trailing = rf"(?<!{in_cell}){space}+", rf"(?<!{space}){space}++(?!{in_cell})"
    return re.sub(rf'(?=[\s"])(?:{quoted_cell}|{leading}|{trailing})', r"\1", text)


def _quotes_are_text(tsv: str) -> bool:
    """They are, unless they all stand where a spreadsheet needs them."""
    quoted = [cell[1:-1] for cell in _QUOTED_IN_TSV.findall(tsv)]
    if any("\n" in cell or "\t" in cell for cell in quoted):
        return False
    bare = _QUOTED_IN_TSV.sub("", tsv)
    # Excel also quotes each cell that holds a comma, and `csv` an empty row of one column.
    quotes_commas, is_one_column = "," not in bare, "\t" not in bare
    return '"' in bare or not all(
        '"' in cell or (quotes_commas and "," in cell) or (is_one_column and not cell)
        for cell in quoted
    )


def _check_for_joined_cells(line: int, cells: list[str], mark: str) -> None:
    # In prose a space follows each comma.
    if any(cell.count(mark) > cell.count(f"{mark} ") for cell in cells):
        hint = 'Write a lone quote as """". If it is one cell, quote every cell of the file.'
        raise bad_data(line, "A quote joins several cells or rows into one.", hint)


def _named_columns(line: int, headings: list[str]) -> list[int]:
    if not (named := [index for index, heading in enumerate(headings) if heading.strip()]):
        raise no_data()
    keys = Counter(tables.column_key(headings[index]) for index in named)
    for key, count in keys.items():
        if count > 1:
            raise tables.named_twice(line, key)
        if min(key) < " ":
            message = f"The column's name {key[:20]!r} holds a control character."
            raise bad_data(line, message, "Save the file again with the encoding UTF-8.")
    # pandas and R write each row's label in a first column that has no name.
    return [0, *named] if named[0] == 1 and "key" not in keys else named


def _could_be_a_note(line: int, text: str, mark: str) -> InputError:
    hint = f"Remove a note. End a row with {mark!r}. Quote a cell that has several lines."
    return bad_data(line, f"{shorten(text)} could be a note, or a row with one cell.", hint)


def _stray_cell(line: int, cells: int, header_line: int, headings: int) -> InputError:
    if cells <= headings:
        message = f"A column with a value on line {line} has no name."
        return bad_data(header_line, message, "Name each column in the first row.")
    message = f"The row has {cells} cells, but the header on line {header_line} has {headings}."
    hint = "Quote cells that hold the separator, and remove any title above the header."
    return bad_data(line, message, hint)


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


def _find_header(text: str, usual: str, path: str, report: Reporter) -> tuple[str, str]:
    """The text with the lines above the header emptied, and the separator. Raises `InputError`."""
    marks = _MARKS
    if named := _SEP_LINE.match(text):
        text, marks, usual = text[named.end() :], named[1], named[1]
    if not (lines := _first_lines(text)):
        raise no_data()
    position, (mark, *others) = _locate(lines, marks, usual)
    header = lines[position]
    if others:
        message = f"The header could be separated by {mark!r} or {others[0]!r}."
        hint = f"Quote the heading that holds one of them, or add a first line 'sep={mark}'."
        raise bad_data(header.number, message, hint)
    check_size(header.number, 1, len(header.names(mark)))
    if doubtful := _other_reading(lines, position, mark, usual):
        message = f"{shorten(doubtful.written)} could be the header, or a title above the header."
        hint = f"Remove a title. If it is the header, quote its names, and cells with {mark!r}."
        raise bad_data(doubtful.number, message, hint)
    if position:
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
    for position, line in enumerate(lines):
        rows = lines[position + 1 :]
        found = _separators(line, rows, marks)
        if titles:
            # A table of one column may have marks in a few cells, or in all if it is TSV.
            common = (m for m in found if sum(m in row.bare for row in rows) > len(rows) / 2)
            found = [mark for mark in common if usual != "\t" or mark == "\t"]
        if found:
            return position, found
        titles += not line.bare.startswith("#")
        if titles > _MAX_TITLES:
            break
    position = next((n for n, line in enumerate(lines) if not re.match("#+( |$)", line.bare)), 0)
    # No row has several cells. A mark in the header may be padding, or may separate after all.
    padding = [mark for mark in marks if lines[position].bare.endswith(mark)]
    unshared = [mark for mark in marks if re.search(rf"{re.escape(mark)}\S", lines[position].bare)]
    return position, padding or list(dict.fromkeys([*unshared, usual]))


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


def _other_reading(lines: list[_Line], position: int, mark: str, usual: str) -> _Line | None:
    """A skipped line that could be the header, or the header if it could be a title."""
    above, header = lines[position - 1], lines[position]
    below = lines[min(position + 1, len(lines) - 1)]
    width = len(header.names(mark))
    # A header holds neither numbers nor prose. One that does may be the first row.
    is_like_a_row = header.has_number(mark) or header.is_prose(mark)
    if position and above.bare[0] == "#":
        if len(above.names(mark)) == width and is_like_a_row:
            return above
    elif position and (header.number == above.number + 1 or not re.search(r"[^\W\d]", header.bare)):
        # `Smith, Jo`, `1,5` or `on|off` could as well be a cell in a table of one column.
        is_saved_so = mark == usual or above.bare.endswith(mark)
        if not is_saved_so or is_like_a_row:
            return above
    if below.has_number(mark) or not any(each in below.bare for each in _MARKS):
        return None
    fits = below.number == header.number + 1 and len(below.names(mark)) == width
    is_sentence = header.is_prose(mark) and not below.is_prose(mark)
    is_title = is_sentence and (header.has_number(mark) or not fits)
    return header if is_title or re.match(r"# \w", header.bare) else None
