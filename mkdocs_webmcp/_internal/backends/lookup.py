"""`lookup`: filter the rows of a data file."""

from __future__ import annotations

import posixpath
from functools import partial
from typing import ClassVar

from pydantic import PositiveInt

from mkdocs_webmcp._internal.backends.base import Backend, Data, Plan, find_file, refuse_files
from mkdocs_webmcp._internal.diagnostics import InputError, Place, Reporter, shorten, suggest
from mkdocs_webmcp._internal.model.base import Text
from mkdocs_webmcp._internal.model.field import (
    CHOICE_TYPES,
    NUMBER_TYPES,
    TEXT_TYPES,
    TIME_TYPES,
    Field,
    Option,
)
from mkdocs_webmcp._internal.model.form import Form
from mkdocs_webmcp._internal.model.values import misspelt, position
from mkdocs_webmcp._internal.source.docs import DocsFile, DocsFolder
from mkdocs_webmcp._internal.source.memo import Memo
from mkdocs_webmcp._internal.source.node import Node
from mkdocs_webmcp._internal.source.tables import MAX_BYTES, READERS, Table, column_key, read_table

MAX_DERIVED_OPTIONS = 2_000
_TRUE = ["true", "yes", "y", "on", "x", "1", "✓"]
_FALSE = ["false", "no", "n", "off", "-", "0"]


class Lookup(Backend):
    key: ClassVar[str] = "lookup"

    lookup: Text
    """A CSV, JSON or YAML file under `docs_dir`. Each field filters the column of its name."""
    limit: PositiveInt = 20
    """The most rows in an answer."""

    def plan(self, form: Form, docs: DocsFolder, at: Node, report: Reporter) -> Plan | None:
        refuse_files(form, self.key, at, report)
        if not (read := self._read(docs, at.child("lookup"), report)):
            return None
        table, path = read
        keys = [column_key(heading) for heading in table.headings]
        names = list(keys)
        fields = []
        filters: list[dict[str, object]] = []
        for index, field in enumerate(form.fields):
            at_field = at.child("fields", index)
            if field.type == "search":
                filters.append({"field": field.name, "match": "anywhere"})
                fields.append(field)
            elif (key := column_key(field.name)) in keys:
                column = keys.index(key)
                names[column] = field.name
                filters.append({"field": field.name, "match": _match(field), "column": column})
                cells = docs.memo.once(
                    ("column", path, column, field.name, field.type),
                    partial(_read_column, table, column, field, path),
                    report,
                )
                if complete := _with_options(field, cells, path, at_field, docs.memo, report):
                    fields.append(complete)
            else:
                message = f"{path} has no column '{field.name}'."
                report(at_field.child("name"), "unknown-field", message, suggest(key, keys))
        if len(fields) < len(form.fields):
            return None
        data = docs.memo.once(("data", path), lambda _: _as_data(table), report)
        columns = [
            {"name": name, "label": label}
            for name, label in zip(names, table.headings, strict=True)
        ]
        return Plan(
            settings={"columns": columns, "filters": filters, "limit": self.limit, "truths": _TRUE},
            data=data,
            strings=("rows", "no_results"),
            fields=fields,
        )

    def _read(self, docs: DocsFolder, at: Node, report: Reporter) -> tuple[Table, str] | None:
        if not (source := find_file(self.lookup, docs, at, report)):
            return None
        if (suffix := posixpath.splitext(source.path)[1].lower()) not in READERS:
            message = f"{shorten(source.path)} is not a kind of file that lookups read."
            report(at, "invalid-value", message, f"Save it as one of: {', '.join(READERS)}.")
            return None
        table = docs.memo.once(("table", source.path), partial(_read_file, source, suffix), report)
        return (table, source.path) if table else None


def _read_file(source: DocsFile, suffix: str, report: Reporter) -> Table | None:
    try:
        return read_table(suffix, source.read(MAX_BYTES + 1), source.path, report)
    except InputError as error:
        report.unreadable(source.path, error)
        return None


def _read_column(
    table: Table, column: int, field: Field, path: str, report: Reporter
) -> dict[str, int]:
    """Each value in the column, with the line on which it first stands."""
    cells = {row[column]: line for line, row in reversed(table.rows) if row[column]}
    _check_cells(field, cells, path, report)
    return cells


def _as_data(table: Table) -> Data:
    return Data(rows=[row for _, row in table.rows])


def _match(field: Field) -> str:
    if field.type in TEXT_TYPES:
        return "contains"
    return (
        "number" if field.type in NUMBER_TYPES else "truth" if field.type == "checkbox" else "equal"
    )


def _with_options(
    field: Field, cells: dict[str, int], path: str, at: Node, memo: Memo, report: Reporter
) -> Field | None:
    """A choice without options takes its column's values. None if there are none to take."""
    if field.type not in CHOICE_TYPES or field.options:
        return field
    if not cells:
        message = f"{path} has no values in the column '{field.name}'."
        report(at, "bad-data", message, "Add some, or give the field 'options'.")
        return None
    if len(cells) > MAX_DERIVED_OPTIONS:
        message = (
            f"The column has {len(cells):,} values; at most {MAX_DERIVED_OPTIONS:,} can be options."
        )
        report(at, "limit", message, "Make it a text field.")
    options = memo.once(("options", path, field.name), lambda _: _as_options(cells), report)
    return field.model_copy(update={"options": options})


def _as_options(cells: dict[str, int]) -> list[Option]:
    values = sorted(cells, key=cells.__getitem__)[:MAX_DERIVED_OPTIONS]
    return [Option(value=value) for value in values]


def _check_cells(field: Field, cells: dict[str, int], path: str, report: Reporter) -> None:
    """A cell such as `01/02/2030` or `1,5` would silently never equal what the field gives."""
    if field.type == "checkbox":
        odd = [cell for cell in cells if cell.lower() not in _TRUE + _FALSE]
    elif field.type in NUMBER_TYPES | TIME_TYPES:
        odd = [cell for cell in cells if position(field.type, cell) is None]
    else:
        return
    if odd:
        first = min(odd, key=cells.__getitem__)
        hint = "Write true or false." if field.type == "checkbox" else misspelt(field.type, "")[1]
        message = f"The {field.type} field '{field.name}' can never match {shorten(first)}."
        report(Place(path, cells[first]), "unmatchable-cell", message, hint)
