"""Makes a table of a tree: a list of rows, or a mapping from keys to rows or to values."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from mkdocs_webmcp._internal.diagnostics import Place, Reporter, shorten
from mkdocs_webmcp._internal.source.tables import table
from mkdocs_webmcp._internal.source.tables.table import Cell, Table, bad_data, check_size
from mkdocs_webmcp._internal.source.tables.trees import Tree, step_of

Column = tuple[str, dict[Any, Cell]]
"""A heading, and the cells of those rows that have it, by the row's key or position."""


def find_rows(tree: Tree, path: str, report: Reporter, pointer: str = "#") -> Tree:
    """The rows of a file that is named without a pointer. They must have only one place."""
    mapping = tree.value if isinstance(tree.value, dict) else {}
    rows = [value for value in mapping.values() if isinstance(value, dict)]
    places = [key for key, value in mapping.items() if isinstance(value, dict) or _has_rows(value)]
    tables = [key for key in places if _has_rows(mapping[key])]
    if [value for value in mapping.values() if isinstance(value, list | dict)] == [[]]:
        raise table.no_data()
    # The mapping's own values are the rows if they have a column in common, or hold no table.
    names = [name for row in rows for name in row]
    are_alike = len(set(names)) < len(names) or not tables
    is_several = len(rows) > 1 or None in mapping.values()
    if not places or (len(rows) == len(places) and is_several and are_alike):
        return tree
    if len(places) > 1 or not tables:
        pointers = [f"{pointer}/{step_of(key)}" for key in dict.fromkeys(tables + places)][:5]
        pointers += [pointer] if len(rows) == len(mapping.keys() - {"$schema"}) else []
        message = f"The rows could be in {' or '.join(map(repr, pointers))}."
        hint = "Add the right one to the file's path. Each key or item there is then a row."
        raise bad_data(tree.steps[step_of(places[-1])].line, message, hint)
    inner = f"{pointer}/{step_of(tables[0])}"
    if others := [key for key in mapping if key != tables[0]]:
        message = f"The rows are in {inner!r}, which leaves out {shorten(', '.join(others), 200)}."
        hint = f"If that is meant, add {inner!r} to the file's path."
        report(Place(path, tree.steps[step_of(others[0])].line), "doubtful-data", message, hint)
    return find_rows(tree.steps[step_of(tables[0])], path, report, inner)


def _has_rows(value: object) -> bool:
    """Whether it is a list of rows, holds such a list, or leads from keys to rows alone."""
    if not isinstance(value, dict):
        return isinstance(value, list) and any(isinstance(item, dict) for item in value)
    is_keyed = {isinstance(each, dict) for each in value.values() if each is not None} == {True}
    return is_keyed or any(isinstance(each, list) and _has_rows(each) for each in value.values())


def table_of(tree: Tree, path: str, *, keys_only: bool) -> Table:
    """A mapping's keys are the first column. Raises `InputError`."""
    is_keyed = isinstance(tree.value, dict)
    members = tree.value.items() if is_keyed else enumerate(tree.value)
    rows: dict[Any, Any] = {key: row for key, row in members if key != "$schema"}
    found: list[Column] = [("key", {key: key.strip() for key in rows})] if is_keyed else []
    given = {key: row for key, row in rows.items() if row is not None}
    if not (is_keyed and keys_only):
        for column in _columns("" if _are_mappings(given, tree) else "value", given):
            found.append(column)
            check_size(tree.line, len(rows), len(found))
    if not found:
        raise table.no_data()
    filled = {key for _, cells in found for key, cell in cells.items() if cell}
    lines = {key: row.line for key, row in tree.members() if key in filled}
    merged: dict[str, Column] = {}
    for heading, cells in found:
        # One row's `Code` is another's `code`.
        _, known = merged.setdefault(name := table.column_key(heading), (heading, {}))
        if twice := known.keys() & cells.keys() & filled:
            raise table.named_twice(min(lines[key] for key in twice), name)
        known.update(cells)
    columns = [[cells.get(key, "") for key in lines] for _, cells in merged.values()]
    return Table(path, [heading for heading, _ in merged.values()], [*lines.values()], columns)


def _are_mappings(rows: dict[Any, Any], tree: Tree) -> bool:
    """The rows may be plain values, as in a glossary, but then all of them must."""
    plain = [key for key, row in rows.items() if not isinstance(row, dict)]
    is_split = isinstance(rows.get("columns"), list) and isinstance(rows.get("data"), list)
    numbered = ("0" in row and "".join(row).isdigit() for row in rows.values())
    if is_split or (rows and not plain and all(numbered)):
        hint = 'Write a list of mappings. In pandas, that is to_json(orient="records").'
        raise bad_data(tree.line, "The data is kept by columns, so no row has names.", hint)
    is_grid = isinstance(tree.value, list) and any(isinstance(rows[key], list) for key in plain)
    if is_grid or 0 < len(plain) < len(rows):
        hint = "Make each row a mapping from column to value, or point to the rows: 'FILE#/key'."
        raise bad_data(tree.steps[step_of(plain[0])].line, "This row is not a mapping.", hint)
    return not plain


def _columns(heading: str, values: dict[Any, Any]) -> Iterator[Column]:
    """One column for the plain values, and one for each path through the nested ones."""
    check_size(1, 1, len({key for row in values.values() if isinstance(row, dict) for key in row}))
    own: dict[Any, Cell] = {}
    nested: dict[str, dict[Any, object]] = defaultdict(dict)
    for row, value in values.items():
        if isinstance(value, dict):
            for key, member in value.items():
                nested[key][row] = member
        elif isinstance(value, list):
            items = list(_flat(value))
            mappings = [item if isinstance(item, dict) else {} for item in items]
            keys = dict.fromkeys(key for mapping in mappings for key in mapping)
            check_size(1, len(items), len(keys))
            # A missing key gives an empty item, so `owners_name` and `owners_mail` stay in step.
            for key in keys:
                nested[key][row] = ["" if each.get(key) is None else each[key] for each in mappings]
            texts = ["" if isinstance(item, dict) else _text(item) for item in items]
            own[row] = texts if any(texts) or not keys else ""
        else:
            own[row] = _text(value)
    # `price: null` in one row, beside `price: {net: 1}` in another, is no column of its own.
    if any(own.values()) or (own and not nested):
        yield heading, own
    for key, members in nested.items():
        yield from _columns(f"{heading}_{key.strip()}" if heading else key.strip(), members)


def _flat(items: list[Any]) -> Iterator[Any]:
    for item in items:
        if isinstance(item, list):
            yield from _flat(item)
        elif item is not None:
            yield item


def _text(value: object) -> str:
    return json.dumps(value) if isinstance(value, bool) else str(value or "")
