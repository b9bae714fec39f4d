"""A matrix's rows, from a table or from nested mappings."""

import functools
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from mkdocs_webmcp._internal.diagnostics import Place, Reporter, closest, shorten, suggest
from mkdocs_webmcp._internal.model.form import CHOICE_TYPES, Field
from mkdocs_webmcp._internal.source import Node, texts_in
from mkdocs_webmcp._internal.source.tables import column_key

PICKING_TYPES = CHOICE_TYPES | {"checkbox"}
_column_key = functools.lru_cache(maxsize=1024)(column_key)


@dataclass(slots=True)
class Row:
    at: Node
    cells: dict[str, Node]
    """By `column_key`. The keys that lead to a nested row are among them."""
    wanted: dict[str, tuple[str, ...]]
    """For each field that the row asks about, the values that it matches."""


class MatrixError(Exception):
    """A fault that would repeat for every row, so that only the first is reported."""

    def __init__(self, at: Place, message: str, hint: str) -> None:
        super().__init__(message)
        self.at, self.message, self.hint = at, message, hint


def _check_levels(levels: Node, fields: Mapping[str, Field], report: Reporter) -> None:
    seen = set()
    for at in levels.items():
        name = str(at.value)
        if name not in fields:
            message = f"There is no field {shorten(name)}."
            report(at, "unknown-field", message, suggest(name, fields))
        elif fields[name].type not in PICKING_TYPES:
            message = f"A level needs a choice, and '{name}' is a {fields[name].type} field."
            report(at, "invalid-value", message, "Give it 'type: radio' or 'type: select'.")
        elif name in seen:
            report(at, "invalid-value", f"The level '{name}' is listed twice.", "Remove one.")
        seen.add(name)


def read_rows(
    data: Node, case: Node, fields: Mapping[str, Field], columns: Collection[str], report: Reporter
) -> list[Row]:
    """`data` is the source of `case`, and `columns` are those that its texts use.

    There are no rows once a fault is reported.
    """
    at = case.child("levels")
    _check_levels(at, fields, report)
    if report.failed:
        return []
    if levels := [str(level.value) for level in at.items()]:
        rows = list(_nested_rows(data, levels, {}, columns))
        rows = _without_plain_values(rows, fields, case, report)
        _check_depth(rows, columns, at)
    else:
        picking = {_column_key(name): name for name, f in fields.items() if f.type in PICKING_TYPES}
        rows = _table_rows(data, picking, columns, case.child("matrix"))
    if not rows:
        message = f"There are no rows at {_place(data)}."
        raise MatrixError(case.child("matrix"), message, "Point to where the rows are.")
    return rows


def _place(at: Place) -> str:
    return f"{at.path}:{at.line}"


def _cells(row: Node, columns: Collection[str], prefix: str = "") -> dict[str, Node]:
    """As in a lookup, the column `source_url` may be the `url` in the cell `source`."""
    keys = row.value if isinstance(row.value, dict) else ()
    cells = {prefix + _column_key(key): row.child(key) for key in keys}
    for key, cell in cells.items():
        if isinstance(cell.value, dict) and any(each.startswith(f"{key}_") for each in columns):
            cells = _cells(cell, columns, f"{key}_") | cells
    return cells


def _nested_rows(
    data: Node, levels: Sequence[str], chosen: dict[str, Node], columns: Collection[str]
) -> Iterator[Row]:
    """A text or a list that stands where a mapping should is given as a row too."""
    if not data.value:
        return
    if len(chosen) == len(levels) or not isinstance(data.value, dict):
        keys = {_column_key(name): key for name, key in chosen.items()}
        wanted: dict[str, tuple[str, ...]] = {name: (str(k.value),) for name, k in chosen.items()}
        yield Row(data, keys | _cells(data, columns), wanted)
        return
    for key in data.value:
        member = data.child(key)
        deeper = chosen | {levels[len(chosen)]: Node(member.path, member.line, key)}
        yield from _nested_rows(member, levels, deeper, columns)


def _without_plain_values(
    found: Sequence[Row], fields: Mapping[str, Field], case: Node, report: Reporter
) -> list[Row]:
    """A `$schema` or a release's `date` may stand beside rows, unless its key is an option."""
    rows = [row for row in found if isinstance(row.at.value, dict)]
    if len(rows) == len(found):
        return rows
    paths = list(map(_path, rows))
    parents = {path[:depth] for path in paths for depth in range(len(path))}
    options = {(name, option.value) for name, field in fields.items() for option in field.options}
    options = {(name, key.casefold()) for name, key in options.union(*paths)}
    skipped: dict[str, None] = {}
    for row in (row for row in found if not isinstance(row.at.value, dict)):
        path = _path(row)
        is_option = any((name, key.casefold()) in options for name, key in path[-1:])
        is_beside_rows = path and path[:-1] in parents and not is_option
        if not (is_beside_rows or (rows and case.child("other_rows").value)):
            raise _too_deep(row.at, path, case.child("levels"))
        skipped[path[-1][1]] = None
    message = f"These keys hold no mapping, and are skipped: {shorten(', '.join(skipped))}."
    hint = "If one is meant as a row, make it a mapping."
    report(case.child("levels"), "doubtful-data", message, hint)
    return rows


def _path(row: Row) -> tuple[tuple[str, str], ...]:
    """Each level above a nested row, with the key that leads to the row."""
    return tuple((name, key) for name, [key] in row.wanted.items())


def _too_deep(data: Node, chosen: Sequence[tuple[str, str]], at: Place) -> MatrixError:
    found = "a list" if isinstance(data.value, list) else f"the text {shorten(data.value, 40)}"
    if not chosen:
        message = f"'levels' needs nested mappings, and {_place(data)} has {found}."
        return MatrixError(at, message, "Remove 'levels' from a table, or correct the pointer.")
    path = ", ".join(f"{name} = {key}" for name, key in chosen)
    message = f"'levels' goes too deep: for {path}, {_place(data)} has {found}, not a mapping."
    hint = "Name one field for each depth above the rows, or add 'other_rows: skip' to drop it."
    return MatrixError(at, message, hint)


def _check_depth(rows: Sequence[Row], columns: Collection[str], at: Place) -> None:
    """A row has stopped short if the columns are not in it, but further down."""
    wanted = set(columns).difference(_column_key(name) for row in rows[:1] for name in row.wanted)
    for row in (row for row in rows if wanted.isdisjoint(row.cells)):
        below = (key for path, _ in texts_in(row.at.value) for key in path[1:])
        if any(_column_key(str(key)) in wanted for key in below):
            message = f"'levels' is too shallow: the row at {_place(row.at)} holds more rows."
            hint = f"Add the field whose values are {shorten(', '.join(_cells(row.at, ())))}."
            raise MatrixError(at, message, hint)


def _table_rows(
    data: Node, picking: Mapping[str, str], columns: Collection[str], at: Place
) -> list[Row]:
    """`picking` has the names of the fields that may pick rows, by their columns."""
    if isinstance(data.value, dict):
        keys = shorten(", ".join(data.value))
        message = f"{_place(data)} has a mapping with the keys {keys}, and no list of rows."
        hint = "Point to a list, or add 'levels' with the field for each depth of keys."
        raise MatrixError(at, message, hint)
    rows = []
    for item in (item for item in data.items() if item.value):
        if not isinstance(item.value, dict):
            raise MatrixError(item, "This row is not a mapping.", "Give each cell a column's name.")
        cells = _cells(item, [*picking, *columns])
        asked = {name: _values(cells[key], name) for key, name in picking.items() if key in cells}
        rows.append(Row(item, cells, {name: values for name, values in asked.items() if values}))
    # A row whose `selector` is no mapping would match any `selector_os`.
    for key in {key for row in rows for key in row.cells if isinstance(row.cells[key].value, dict)}:
        for cell in (row.cells[key] for row in rows if key in row.cells):
            is_needed = any(column.startswith(f"{key}_") for column in picking)
            if is_needed and not isinstance(cell.value, dict | None):
                hint = "Make it one, or write null to match any value."
                raise MatrixError(cell, f"In other rows, '{key}' is a mapping.", hint)
    if len(rows) > 1 and not any(picking.keys() & row.cells.keys() for row in rows):
        message = f"No column of {data.path} is named as a choice, so its first row would win."
        names = shorten(", ".join(rows[0].cells), 200)
        raise MatrixError(at, message, f"Name a radio or select field as one of {names}.")
    return rows


def _values(cell: Node, name: str) -> tuple[str, ...]:
    """There are none in a cell that matches any value."""
    values = [each.value for each in cell.items()] or ["" if cell.value is None else cell.value]
    texts = tuple(value.strip() for value in values if isinstance(value, str))
    if len(texts) < len(values):
        message = f"The cell for '{name}' must be a value, or a list of at least one."
        raise MatrixError(cell, message, "Write null to match any value, or remove the row.")
    return texts if any(texts) or cell.items() else ()


def check_keys(
    rows: Sequence[Row], fields: Sequence[Field], columns: Collection[str], read: Collection[str]
) -> None:
    """A row that lacks a column, and has a key that the rows with it lack, has misnamed it.

    The columns of `fields` are checked, and `columns`. `read` are all that the form's texts use.
    """
    shapes = {frozenset(row.cells): row for row in reversed(rows)}
    counts = Counter(key for row in rows for key in row.cells)
    picking = [_column_key(field.name) for field in fields if field.type in PICKING_TYPES]
    for column in filter(counts.__contains__, (*picking, *columns)):
        usual = {key for keys in shapes if column in keys for key in keys}
        for row in (row for keys, row in reversed(shapes.items()) if column not in keys):
            for key in (key for key in row.cells if key not in usual):
                is_unread = key not in picking and key not in read
                if column in picking:
                    is_misnamed = is_unread or counts[key] == 1
                else:
                    # Rows of another kind may well lack a note or a command, and have a checksum.
                    is_misnamed = is_unread and bool(closest(key, [column]))
                if is_misnamed:
                    message = f"This row has no '{column}', but has {shorten(key)}."
                    hint = f"Rename that key, or add '{column}' as null if it is meant to be empty."
                    raise MatrixError(row.at, message, hint)
