"""CSV and TSV files as tables."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from mkdocs_webmcp._internal.diagnostics import InputError, Place, Reporter, shorten
from mkdocs_webmcp._internal.source.tables import table
from mkdocs_webmcp._internal.source.tables.header import QUOTED, find_header
from mkdocs_webmcp._internal.source.tables.table import Cell, Table, bad_data, check_size

# A table that was pasted from Markdown has a line of dashes below its header.
_MARKDOWN_RULE = re.compile(r"\|?(?:(?::?-{3,}:?|:-+:?|-+:)(?:\||$))+\n?")
_QUOTED_IN_TSV = re.compile(rf"(?<![^\t\n]){QUOTED}(?![^\t\n])")

csv.field_size_limit(max(table.MAX_BYTES, csv.field_size_limit()))


def read_delimited(text: str, usual: str, path: str, report: Reporter) -> Table:
    """`usual` is the separator that the file's suffix stands for. Raises `InputError`."""
    # A no-break space looks like a space, but would not equal one.
    text, mark = find_header(text.replace("\xa0", " "), usual, path, report)
    _check_length(text, mark)
    rows = _rows(text, mark)
    header_line, headings, _ = next(rows, (1, [], ""))
    named = _named_columns(header_line, headings)
    lines, body, comments = list[int](), list[list[str]](), []
    for line, cells, written in rows:
        is_alone = len(cells) == 1 < len(named) and written[0] != '"'
        if is_alone and cells[0].partition(" ")[0] == "#":
            comments.append((line, written))
        elif is_alone and re.search("^```|: " if len(named) == 2 else "^```| ", written):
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
    for line, comment in comments[:1]:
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


def _check_length(text: str, mark: str) -> None:
    """Counting the rows, and keeping none, refuses a huge table quickly."""
    reader = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=mark != " ")
    rows = filter(any, reader)
    width = sum(map(bool, next(rows, []))) or 1
    if next(islice(rows, table.MAX_CELLS // width, None), None):
        check_size(reader.line_num, table.MAX_CELLS + 1, width)


def _rows(text: str, mark: str) -> Iterator[tuple[int, list[str], str]]:
    """The line, the cells and the text of each row that is not empty."""
    # `csv` does not say which cells were quoted, so the padding outside quotes is removed first.
    inner, space = rf"[^{re.escape(mark)}\n]", rf"[^\S{re.escape(mark)}\n]"
    at_start = rf"(?<!{inner})(?:{space}*+({QUOTED}){space}*+(?!{inner})|{space}+)"
    text = re.sub(rf'(?=[\s"])(?:{at_start}|(?<!{space}){space}++(?!{inner}))', r"\1", text)
    is_typed_tsv = mark == "\t" and not _QUOTED_IN_TSV.match(text.lstrip("\n\t"))
    quote = None if is_typed_tsv and _quotes_are_text(text) else '"'
    lines = io.StringIO(text).readlines()
    reader = csv.reader(lines, delimiter=mark, quotechar=quote, strict=True)
    start = width = 0
    try:
        for cells in reader:
            written = "".join(own := lines[start : reader.line_num])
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


def _quotes_are_text(tsv: str) -> bool:
    """They are, unless they all stand where a spreadsheet needs them."""
    quoted = [cell[1:-1] for cell in _QUOTED_IN_TSV.findall(tsv)]
    if any("\n" in cell or "\t" in cell for cell in quoted):
        return False
    bare = _QUOTED_IN_TSV.sub("", tsv)
    # Excel also quotes each cell that holds a comma, and `csv` an empty row of one column.
    reason = re.compile('"' + "|," * ("," not in bare) + "|^$" * ("\t" not in bare))
    return '"' in bare or not all(map(reason.search, quoted))


def _check_for_joined_cells(line: int, cells: list[str], mark: str) -> None:
    # In prose a space follows each comma.
    if any(cell.count(mark) > cell.count(f"{mark} ") for cell in cells):
        hint = 'Write a lone quote as """". If it is one cell, quote every cell of the file.'
        raise bad_data(line, "A quote joins several cells or rows into one.", hint)


def _named_columns(line: int, headings: list[str]) -> list[int]:
    if not (named := [index for index, heading in enumerate(headings) if heading.strip()]):
        raise table.no_data()
    keys = Counter(table.column_key(headings[index]) for index in named)
    for key, count in keys.items():
        if count > 1:
            raise table.named_twice(line, key)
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
