"""`options_from`: a choice's options, from a list or a table in a data file."""

from __future__ import annotations

from mkdocs_webmcp._internal.backends.lookup.columns import find_column
from mkdocs_webmcp._internal.backends.lookup.filters import MAX_DERIVED_OPTIONS
from mkdocs_webmcp._internal.backends.placeholders import names_in
from mkdocs_webmcp._internal.diagnostics import Place, Reporter, shorten
from mkdocs_webmcp._internal.model.field import (
    CHOICE_TYPES,
    Field,
    Option,
    OptionFromFile,
    OptionsFrom,
)
from mkdocs_webmcp._internal.source.docs import DocsFolder
from mkdocs_webmcp._internal.source.node import Node
from mkdocs_webmcp._internal.source.sources import read_source_table
from mkdocs_webmcp._internal.source.tables.table import Cell, Table, column_key, items_of


def with_options(
    field: Field, at: Node, form: Node, docs: DocsFolder, report: Reporter
) -> Field | None:
    """The field with the options that its `options_from` gives. None once a fault is reported."""
    if not (wanted := field.options_from) or field.type not in CHOICE_TYPES:
        return field
    at = at.child("options_from")
    if field.options:
        report(at, "misplaced-key", "A field has 'options' or 'options_from'.", "Remove one.")
        return None
    prefix = f"{field.name}."
    names = (name for name in names_in(form.value) if name.startswith(prefix))
    used = {column_key(name.removeprefix(prefix)) for name in names}
    keys_suffice = not (used or wanted.value or wanted.label or wanted.help)
    table = read_source_table(
        wanted.source, docs, at.child("source"), report, keys_suffice=keys_suffice
    )
    options = _options(table, wanted, used, at, report) if table else None
    if options == []:
        message = f"{shorten(wanted.source, 200)} gives no options."
        report(at, "bad-data", message, "Add some, or give the field 'options'.")
    return field.model_copy(update={"options": options}) if options else None


def _options(
    table: Table, wanted: OptionsFrom, used: set[str], at: Node, report: Reporter
) -> list[Option] | None:
    if not table.lines:
        return []
    keys = [column_key(heading) for heading in table.headings]
    roles = {"value": keys[0]}
    for role, name in wanted.model_dump(exclude={"source"}, exclude_none=True).items():
        if (column := find_column(name, table, at.child(role), report)) is None:
            return None
        roles[role] = keys[column]
    published = used.union(key for role, key in roles.items() if role != "value")
    published.intersection_update(keys)

    rows: dict[str, tuple[int, dict[str, Cell]]] = {}
    for line, *cells in zip(table.lines, *table.columns, strict=True):
        row = dict(zip(keys, cells, strict=True))
        for value in filter(None, items_of(row[roles["value"]])):
            first_line, first = rows.setdefault(value, (line, row))
            if key := min((key for key in published if row[key] != first[key]), default=None):
                message = f"The option {shorten(value)} has another '{key}' on line {first_line}."
                hint = "Remove one row, or name a column that tells them apart as 'value'."
                report(Place(table.path, line), "bad-data", message, hint)
                return None
        if len(rows) > MAX_DERIVED_OPTIONS:
            message = f"The source gives more than {MAX_DERIVED_OPTIONS:,} options."
            report(at, "limit", message, "Trim it, or make this a text field.")
            return None
    return [_option(it, row, roles, Place(table.path, line)) for it, (line, row) in rows.items()]


def _option(value: str, row: dict[str, Cell], roles: dict[str, str], at: Place) -> Option:
    texts = {role: ", ".join(items_of(row[key])).strip() or None for role, key in roles.items()}
    label, help = texts.get("label"), texts.get("help")
    return OptionFromFile(value=value, label=label, help=help, vars=row, at=at)
