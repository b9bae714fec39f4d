"""`matrix`: a case that stands for one case for each row of a data file.

It is expanded here into ordinary cases, options and conditions. Nothing else knows of matrices.
"""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from mkdocs_webmcp._internal.backends.placeholders import names_in
from mkdocs_webmcp._internal.backends.template.grammar import Case
from mkdocs_webmcp._internal.backends.template.matrix import cells, choices
from mkdocs_webmcp._internal.backends.template.matrix.reach import Reach
from mkdocs_webmcp._internal.backends.template.matrix.rows import (
    PICKING_TYPES,
    MatrixError,
    Row,
    check_levels,
    read_rows,
)
from mkdocs_webmcp._internal.backends.template.reading import read_cases
from mkdocs_webmcp._internal.diagnostics import Reporter, shorten, suggest
from mkdocs_webmcp._internal.model.base import validate
from mkdocs_webmcp._internal.model.boxes import TooMuchWorkError
from mkdocs_webmcp._internal.model.conditions import ALWAYS, Condition, ConditionReader
from mkdocs_webmcp._internal.model.dependencies import MAX_WORK, Dependent, read_dependents
from mkdocs_webmcp._internal.model.field import Field
from mkdocs_webmcp._internal.model.form import Form
from mkdocs_webmcp._internal.source.docs import DocsFolder
from mkdocs_webmcp._internal.source.inserts import check_prefix
from mkdocs_webmcp._internal.source.node import Node, texts_in
from mkdocs_webmcp._internal.source.sources import read_source
from mkdocs_webmcp._internal.source.tables.table import column_key

_OWN_KEYS = ("matrix", "levels", "other_rows")
_RESULTS = {"text", "parts", "blocks", "links", "error"}
_MAX_FAULTS = 10
_CELL = r"\{row\.([^{}\n]+?)(?::raw|:quoted)?\}"
_WHOLE_TEXT = re.compile(rf"\A\s*{_CELL}\s*\Z")
_PREFIX = re.compile(rf"{_CELL} *\{{")
_COMMAND = re.compile(rf"(?:^|&&|[|;])\s*(?:\$ |sudo )*{_CELL}(?!\S)", re.MULTILINE)


@dataclass(frozen=True)
class _Matrix:
    at: Node
    keys: dict[cells.Key, Node]
    """What the author wrote, apart from `_OWN_KEYS`."""
    columns: Mapping[str, Node]
    """Those that the keys use."""
    texts: Collection[str]
    """The columns in which `false` is no text."""
    rows: Sequence[Row]
    skips: bool

    def result(self, row: Row) -> dict[cells.Key, Node] | MatrixError:
        """The keys of the row's case, if it has any. A fault counts only if the row is reached."""
        texts = ((column, row.cells[column]) for column in self.texts if column in row.cells)
        false = {c: Node(at.path, at.line) for c, at in texts if str(at.value).lower() == "false"}
        try:
            filled = cells.filled_result(self.keys, row.cells | false)
        except MatrixError as error:
            return error
        if _RESULTS.isdisjoint(filled):
            return {"error": filled["note"]} if "note" in filled else {}
        return filled


@dataclass(slots=True)
class _RowCase:
    matrix: _Matrix
    row: Row
    result: dict[cells.Key, Node] | MatrixError | None = None
    """None if the case's `when` rules the row out."""

    @property
    def identity(self) -> tuple[int, str]:
        """The same for one row of one file, whichever pointer leads to it."""
        return self.row.at.line, json.dumps([self.row.at.path, self.row.at.value])


def expand_matrices(
    template: Node, form: Form, docs: DocsFolder, at: Node, report: Reporter
) -> tuple[list[Node], list[Field]] | None:
    """The cases as if an author had typed them all, and the fields with all their options.

    `template` is the value of that key, and `at` the whole form. None follows a reported fault.
    """
    written = template.items() if isinstance(template.value, list) else [template]
    if not any(map(_is_matrix, written)):
        return written, list(form.fields)
    faults = Reporter()
    expanded = None
    try:
        expanded = _expanded(written, form.fields, docs, at, faults)
    except MatrixError as error:
        faults(error.at, "bad-data", error.message, error.hint)
    except TooMuchWorkError:
        message = f"It takes more than {MAX_WORK:,} steps to tell which rows can be chosen."
        faults(template, "limit", message, "Leave fewer cells empty, or split the form.")
    report.found += faults.found
    return None if faults.failed else expanded


def _is_matrix(case: Node) -> bool:
    return isinstance(case.value, dict) and not case.value.keys().isdisjoint(_OWN_KEYS)


def _expanded(
    written: Sequence[Node], declared: list[Field], docs: DocsFolder, form: Node, report: Reporter
) -> tuple[list[Node], list[Field]] | None:
    at, fields = form.child("fields"), {field.name: field for field in declared}
    sources = [_read(case, fields, docs, report) if _is_matrix(case) else case for case in written]
    matrices = [each for each in sources if isinstance(each, _Matrix)]
    if report.failed:
        return None
    rows = [row for matrix in matrices for row in matrix.rows]
    picking = choices.read_choices(declared, rows, _values_named(form.value), at, report)
    fields = {name: choice.field for name, choice in picking.items()}
    dependents = read_dependents([fields[field.name] for field in declared], at, report)
    _check_idle_choices(matrices, declared, form)
    _check_written([each for each in sources if each], fields, form, report)
    if report.failed:
        return None

    cases: list[Node | _RowCase] = []
    conditions, reader = [], ConditionReader(fields, report)
    published = [at.value, form.child("examples").value]
    for case, source in zip(written, sources, strict=True):
        when = reader.read(case.child("when").value, case.child("when"))
        if isinstance(source, _Matrix):
            cases += [_RowCase(source, row) for row in source.rows]
            conditions += [when & choices.condition_of(row, picking) for row in source.rows]
            published += [node.value for key, node in source.keys.items() if key != "when"]
        else:
            cases.append(case)
            conditions.append(when)
            published.append(case.value)
    reach = Reach(dependents, conditions)
    of_rows = {number: case for number, case in enumerate(cases) if isinstance(case, _RowCase)}
    for number, row_case in of_rows.items():
        row_case.result = row_case.matrix.result(row_case.row) if reach.boxes[number] else None
    # An option that the author's published texts name stays, or they would name an unknown one.
    named = _values_named(published)
    derived = (choice.field for choice in picking.values() if choice.is_derived)
    optional = {(f.name, o.value) for f in derived for o in f.options if o.value not in named}
    answering = {n for n in range(len(cases)) if n not in of_rows or of_rows[n].result}
    winners = reach.settle(answering, optional)
    for matrix in matrices:
        _check_rows(matrix, of_rows, winners, reach, picking, report)
    if report.failed:
        return None

    nodes = []
    for number, each in enumerate(cases):
        if isinstance(each, Node):
            nodes.append(each)
        elif number in winners and isinstance(each.result, dict):
            when_at = Node(each.row.at.path, each.row.at.line, reach.condition(number))
            nodes.append(cells.mapping_at(each.row.at, {**each.result, "when": when_at}))
    needs = reach.needs(winners)
    completed = [
        _completed(each, needs.get(each.field.name, {}), reach.lost) for each in dependents
    ]
    for index, field in enumerate(completed):
        picking[field.name].check(field, needs.get(field.name, {}), named, at.child(index), report)
    return nodes, completed


def _values_named(declaration: object) -> set[str]:
    """Those in conditions, defaults and examples."""
    keys = {"when", "default", "input"}
    return {text for path, text in texts_in(declaration) if not keys.isdisjoint(path)}


def _read(
    case: Node, fields: Mapping[str, Field], docs: DocsFolder, report: Reporter
) -> _Matrix | None:
    keys = cells.members_of(case)
    own = {key: keys.pop(key).value for key in _OWN_KEYS if key in keys}
    if not (checked := validate(Case, case, report, own)):
        return None
    if not checked.matrix:
        report(case, "missing-key", "'matrix' is missing or empty.", "Add 'matrix: FILE'.")
        return None
    check_levels(case.child("levels"), fields, report)
    data = read_source(checked.matrix, docs, case.child("matrix"), report)
    if not data or report.failed:
        return None
    texts = cells.mapping_at(case, keys)
    columns = dict(cells.columns_used(texts))
    rows = read_rows(data, case, fields, columns, report)
    known = dict.fromkeys(column for row in rows for column in row.cells)
    for column in columns.keys() - known:
        message = f"No row of {data.path} has a column {shorten(column)}."
        report(columns[column], "unknown-key", message, suggest(column, known))

    def lacks_prefix(name: str) -> bool:
        return column_key(name) in known and fields.keys().isdisjoint(
            [name, name.partition(".")[0]]
        )

    for path, text in texts_in(texts.value):
        if "when" not in path:
            check_prefix(text, "row", lacks_prefix, texts.child(*path), report)
    return _Matrix(case, keys, columns, set(_whole_texts(texts)), rows, bool(checked.other_rows))


def _whole_texts(case: Node) -> Iterator[str]:
    """The columns that stand as a command or as a whole text, and not within a longer one."""
    for path, text in texts_in(case.value):
        pattern = _WHOLE_TEXT if {"note", "links", "title", "error"} & {*path} else _COMMAND
        # Parts that a space joins are one longer text.
        later_parts = (n for n in range(len(path) - 1) if path[n] == "parts" and path[n + 1])
        if not any(case.child(*path[:n], "join").value in ("", " ") for n in later_parts):
            yield from map(column_key, pattern.findall(text))


def _check_idle_choices(matrices: Sequence[_Matrix], fields: Sequence[Field], form: Node) -> None:
    """A choice under another name than its column's would give the first row for every option."""
    columns = {column_key(field.name) for field in fields}
    picking = {name for matrix in matrices for row in matrix.rows for name in row.wanted}
    idle = {n: f for n, f in enumerate(fields) if f.type in PICKING_TYPES and f.name not in picking}
    for matrix in (each for each in matrices if idle and not each.at.child("levels").value):
        own = dict.fromkeys(column for row in matrix.rows for column in row.cells)
        spare = {column: column in matrix.columns for column in own if column not in columns}
        shown = [
            r.cells[c].value for m in matrices for r in m.rows for c in m.columns if c in r.cells
        ]
        used: set[object] = {name.partition(".")[0] for name in names_in([form.value, shown])}
        used.update(*((*p, text) for p, text in texts_in(form.value) if {"when", "each"} & {*p}))
        for index, field in idle.items():
            if column_key(field.name) in own or (field.name in used and matrix.skips):
                continue
            if meant := choices.meant_columns(field, matrix.rows, spare, field.name in used):
                message = f"No column is named '{field.name}', so that field picks no rows."
                hint = f"Name the field as its column, {' or '.join(map(shorten, meant[:12]))}."
                if field.name in used:
                    hint += " If the first of two such rows is to win, add 'other_rows: skip'."
                raise MatrixError(form.child("fields", index, "name"), message, hint)


def _check_written(
    sources: Sequence[Node | _Matrix], fields: Mapping[str, Field], form: Node, report: Reporter
) -> None:
    """Report the author's own faults once and at their own lines, and not for every row."""
    nodes = []
    for case in sources:
        if isinstance(case, _Matrix):
            # A URL can stand wherever a cell can.
            urls = {
                c: Node(at.path, at.line, "https://example.org/") for c, at in case.columns.items()
            }
            case = cells.mapping_at(case.at, cells.filled_result(case.keys, urls))
        nodes.append(case)
    faults = Reporter()
    read_cases(nodes, fields, form, faults)
    if faults.failed:
        report.found += faults.found


def _check_rows(
    matrix: _Matrix,
    of_rows: Mapping[int, _RowCase],
    winners: Collection[int],
    reach: Reach,
    picking: Mapping[str, choices.Choice],
    report: Reporter,
) -> None:
    """Every row counts: it gives an answer for options that exist, or another case uses it."""
    faults, unreached = {}, []
    for number, case in ((n, case) for n, case in of_rows.items() if case.matrix is matrix):
        if isinstance(case.result, MatrixError) and number in winners:
            raise case.result
        if fault := choices.unknown_value(case.row, picking):
            faults[number] = fault
        elif case.result == {} and reach.wins(number):
            hint = f"Give it {' or '.join(map(shorten, matrix.columns))}."
            if prefix := _PREFIX.match(str(matrix.at.child("text").value)):
                hint += f" If the rest is a command by itself, write '{{row.{prefix[1]}:raw}}'."
            faults[number] = MatrixError(case.row.at, "This row gives no answer.", hint)
        elif case.result and number not in winners:
            unreached.append(case)
    if matrix.skips and (len(faults) < len(matrix.rows) or faults.keys() & winners):
        return
    others = (case for n, case in of_rows.items() if n in winners and case.matrix is not matrix)
    used = {case.identity for case in others} if faults or unreached else set()
    dropped = [fault for number, fault in faults.items() if of_rows[number].identity not in used]
    distinct = {(each.at.line, each.message): each for each in dropped}
    for fault in list(distinct.values())[:_MAX_FAULTS]:
        way_out = (
            "" if matrix.skips else " To drop such rows, add 'other_rows: skip' beside 'matrix'."
        )
        report(fault.at, "bad-data", fault.message, fault.hint + way_out)
    if left := [case.row.at for case in unreached if case.identity not in used]:
        message = (
            f"No choices reach this row, so it is left out. There are {len(left):,} such rows."
        )
        hint = (
            "An earlier row or case comes first, or a 'when' rules it out. Move it, or remove it."
        )
        report(left[0], "never-holds", message, hint)


def _completed(
    dependent: Dependent, needs: Mapping[str, Condition], lost: Collection[tuple[str, str]]
) -> Field:
    field = dependent.field
    options = [
        option.model_copy(update={"when": dependent.options.get(option.value, ALWAYS) & when})
        if (when := needs.get(option.value))
        else option
        for option in field.options
        if (field.name, option.value) not in lost
    ]
    return field.model_copy(update={"options": options}) if field.options else field
