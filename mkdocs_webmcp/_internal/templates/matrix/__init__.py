"""`matrix`: a case that stands for one case for each row of a data file.

It is expanded here into ordinary cases, options and conditions. Nothing else knows of matrices.
"""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from mkdocs_webmcp._internal.diagnostics import Reporter, shorten, suggest
from mkdocs_webmcp._internal.model import validate
from mkdocs_webmcp._internal.model.boxes import TooMuchWorkError
from mkdocs_webmcp._internal.model.conditions import (
    MAX_WORK,
    Condition,
    ConditionReader,
    read_dependents,
)
from mkdocs_webmcp._internal.model.form import Field, Form
from mkdocs_webmcp._internal.source import Node, texts_in
from mkdocs_webmcp._internal.source.docs import DocsFolder
from mkdocs_webmcp._internal.source.inserts import BEFORE_A_COMMAND, check_prefix
from mkdocs_webmcp._internal.source.sources import read_source
from mkdocs_webmcp._internal.source.tables import column_key
from mkdocs_webmcp._internal.templates.grammar import Case
from mkdocs_webmcp._internal.templates.matrix import cells, choices
from mkdocs_webmcp._internal.templates.matrix.choices import Reach
from mkdocs_webmcp._internal.templates.matrix.rows import MatrixError, Row, check_keys, read_rows
from mkdocs_webmcp._internal.templates.reading import read_cases

_OWN_KEYS = ("matrix", "levels", "other_rows")
_TEXTS, _EXTRAS = {"text", "parts", "blocks", "error"}, {"note", "links"}
_MAX_FAULTS = 10
_CELL = r"\{row\.([^{}\n]+?)(?::raw|:quoted)?\}"
_WHOLE_TEXT = re.compile(rf"\A\s*{_CELL}\s*\Z")
_PREFIX = re.compile(r"\{row\.([^{}:\n]+)\} *\{")
_COMMAND = re.compile(rf"{BEFORE_A_COMMAND}{_CELL}(?!\S)")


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
        given = row.cells | false
        try:
            filled = cells.filled_result(self.keys, given)
        except MatrixError as error:
            return error
        # Where the row has lost its text, the author's own note or link is no answer for it.
        if _TEXTS.isdisjoint(filled) and not _TEXTS.isdisjoint(self.keys):
            extras = (self.keys[key] for key in _EXTRAS & self.keys.keys())
            columns = (column for at in extras for column, _ in cells.columns_used(at))
            if not any(column in given and given[column].value for column in columns):
                return {}
        if _TEXTS.isdisjoint(filled) and "links" not in filled:
            return {"error": filled["note"]} if "note" in filled else {}
        return filled

    def sample(self) -> Node:
        """The case with a URL for each cell, since a URL can stand wherever a cell can."""
        urls = {c: Node(at.path, at.line, "https://example.org/") for c, at in self.columns.items()}
        return cells.mapping_at(self.at, cells.filled_result(self.keys, urls))


@dataclass(slots=True)
class _RowCase:
    matrix: _Matrix
    row: Row
    result: dict[cells.Key, Node] | MatrixError | None = None
    """None if the case's `when` rules the row out."""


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
    read = [_read(case, fields, docs, report) if _is_matrix(case) else None for case in written]
    if report.failed:
        return None
    matrices = list(filter(None, read))
    rows = [row for matrix in matrices for row in matrix.rows]
    picking = choices.read_choices(declared, rows, _values_named(form.value), at, report)
    fields = {name: choice.field for name, choice in picking.items()}
    dependents = read_dependents([fields[field.name] for field in declared], at, report)
    shown = {column for matrix in matrices for column in matrix.columns}
    for it in matrices:
        is_table = not it.at.child("levels").value
        check_keys(it.rows, declared if is_table else (), () if it.skips else it.columns, shown)
        if is_table:
            choices.check_idle(declared, form, rows, it.rows, shown, it.skips)
    # The author's own faults are reported once and at their own lines, and not for every row.
    samples = [each.sample() if each else case for case, each in zip(written, read, strict=True)]
    read_cases(samples, fields, form, faults := Reporter())
    report.found += faults.found if faults.failed else []
    if report.failed:
        return None

    nodes: dict[int, Node] = {}
    of_rows: dict[int, _RowCase] = {}
    conditions: list[Condition] = []
    for case, matrix in zip(written, read, strict=True):
        when = ConditionReader(fields, report).read(case.child("when").value, case.child("when"))
        if matrix:
            of_rows.update(enumerate((_RowCase(matrix, r) for r in matrix.rows), len(conditions)))
            conditions += [when & choices.condition_of(row, picking) for row in matrix.rows]
        else:
            nodes[len(conditions)] = case
            conditions.append(when)
    reach = Reach(dependents, conditions)
    for number, each in of_rows.items():
        each.result = each.matrix.result(each.row) if reach.boxes[number] else None
    # An option that a published text names must stay. A matrix's own `when` is not published.
    texts = [node.value for m in matrices for key, node in m.keys.items() if key != "when"]
    texts += [node.value for node in (at, form.child("examples"), *nodes.values())]
    named = _values_named(texts)
    optional = {(name, v) for name, choice in picking.items() for v in choice.derived - named}
    winners = reach.settle({*nodes, *(n for n, each in of_rows.items() if each.result)}, optional)
    for number in sorted(of_rows.keys() & winners):
        if isinstance(keys := of_rows[number].result, MatrixError):
            raise keys
        place = of_rows[number].row.at
        own = Node(place.path, place.line, reach.condition(number))
        nodes[number] = cells.mapping_at(place, {**(keys or {}), "when": own})
    for matrix in matrices:
        _check_rows(matrix, of_rows, winners, reach, picking, report)
    if report.failed:
        return None

    needs = reach.needs(winners)
    completed = [picking[it.field.name].completed(it, needs, reach.lost) for it in dependents]
    for index, field in enumerate(completed):
        picking[field.name].check(field, named, at.child(index), report)
    return [nodes[number] for number in sorted(nodes)], completed


def _values_named(declaration: object) -> set[str]:
    """Those in conditions, defaults and examples."""
    keys = {"when", "default", "input"}
    return {text for path, text in texts_in(declaration) if not keys.isdisjoint(path)}


def _read(
    case: Node, fields: Mapping[str, Field], docs: DocsFolder, report: Reporter
) -> _Matrix | None:
    keys = case.entries()
    own = {key: keys.pop(key).value for key in _OWN_KEYS if key in keys}
    if not (checked := validate(Case, case, report, own)):
        return None
    if not checked.matrix:
        report(case, "missing-key", "'matrix' is missing or empty.", "Add 'matrix: FILE'.")
        return None
    data = read_source(checked.matrix, docs, case.child("matrix"), report)
    if not data or report.failed:
        return None
    texts = cells.mapping_at(case, keys)
    columns = dict(cells.columns_used(texts))
    if not (rows := read_rows(data, case, fields, columns, report)):
        return None
    known = dict.fromkeys(column for row in rows for column in row.cells)
    for column in columns.keys() - known:
        message = f"No row of {data.path} has a column {shorten(column)}."
        report(columns[column], "unknown-key", message, suggest(column, known))

    def lacks_prefix(name: str) -> bool:
        is_field = name in fields or name.partition(".")[0] in fields
        return column_key(name) in known and not is_field

    for path, text in texts_in(texts.value):
        if "when" not in path:
            check_prefix(text, "row", lacks_prefix, texts.child(*path), report)
    return _Matrix(case, keys, columns, set(_whole_texts(texts)), rows, bool(checked.other_rows))


def _whole_texts(case: Node) -> Iterator[str]:
    """The columns that stand as a command or as a whole text, and not within a longer one."""
    for path, text in texts_in(case.value):
        pattern = _WHOLE_TEXT if {"note", "links", "title", "error"} & {*path} else _COMMAND
        before, join = "", "\n"
        for depth in (n for n, key in enumerate(path[:-1]) if key == "parts"):
            own = case.child(*path[:depth], "join").value
            join = own if isinstance(own, str) else join
            before = f"…{join}" if path[depth + 1] else before
        # A line that ends in an escape goes on in the next.
        for line in re.split(r"(?<![\\`^])\n", before + text):
            yield from map(column_key, pattern.findall(line))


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
    used = {_identity(case.row) for case in others} if faults or unreached else set()
    dropped = [fault for n, fault in faults.items() if _identity(of_rows[n].row) not in used]
    way_out = "" if matrix.skips else " To drop such rows, add 'other_rows: skip' beside 'matrix'."
    for fault in list({(it.at.line, it.message): it for it in dropped}.values())[:_MAX_FAULTS]:
        report(fault.at, "bad-data", fault.message, fault.hint + way_out)
    if left := [case.row.at for case in unreached if _identity(case.row) not in used]:
        more = f", and so are {len(left) - 1:,} more" if left[1:] else ""
        hint = "An earlier row or case comes first, or a 'when' rules it out. Move or remove it."
        report(left[0], "never-holds", f"No choices reach this row. It is left out{more}.", hint)


def _identity(row: Row) -> str:
    """The same for one row of one file, whichever pointer leads to it."""
    return json.dumps([row.at.path, row.at.line, row.at.value])
