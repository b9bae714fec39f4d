"""`lookup`: filter the rows of a data file."""

from collections.abc import Collection
from typing import ClassVar

from pydantic import PositiveInt

from mkdocs_webmcp._internal.backends.base import Backend, Plan, locate_file, refuse_files
from mkdocs_webmcp._internal.backends.lookup.columns import Columns, find_column, shown_columns
from mkdocs_webmcp._internal.backends.lookup.data import Recipe, convert
from mkdocs_webmcp._internal.backends.lookup.filters import completed, match_of
from mkdocs_webmcp._internal.diagnostics import Reporter
from mkdocs_webmcp._internal.model.base import Text, described
from mkdocs_webmcp._internal.model.field import NUMBER_TYPES, TIME_TYPES, Field
from mkdocs_webmcp._internal.model.form import Form
from mkdocs_webmcp._internal.source.docs import DocsFolder
from mkdocs_webmcp._internal.source.node import Node
from mkdocs_webmcp._internal.source.sources import Source, split_source
from mkdocs_webmcp._internal.source.tables.table import Table, column_key
from mkdocs_webmcp._internal.urls import SiteUrl


class Lookup(Backend):
    key: ClassVar[str] = "lookup"

    lookup: Text = described(
        "A CSV, TSV, JSON, YAML or TOML file under `docs_dir`, or `PATH#/pointer` to the rows in "
        "one. Each field filters its column."
    )
    limit: PositiveInt = described(
        'The most rows in an answer, and how many "Show more" adds.', default=20
    )
    columns: Columns = described(
        "What the table and the answer show, in order. Default: every column.", default=[]
    )

    def plan(self, form: Form, docs: DocsFolder, at: Node, report: Reporter) -> Plan | None:
        refuse_files(form, self.key, at, report)
        if not (table := self._read(docs, at.child("lookup"), report)):
            return None
        filtered = {
            field.name: find_column(field.name, table, at.child("fields", index, "name"), report)
            for index, field in enumerate(form.fields)
            if field.type != "search"
        }
        names = [column_key(heading) for heading in table.headings]
        for name, column in filtered.items():
            if column is not None:
                names[column] = name
        shown = shown_columns(self.columns, table, names, at.child("columns"), report)
        if shown is None or None in filtered.values():
            return None

        # The data holds the columns that are shown, and after them those that are only filtered.
        recipes = {entry.recipe.column: entry.recipe for entry in shown}
        for field in form.fields:
            if (column := filtered.get(field.name)) is not None:
                recipe = recipes.setdefault(column, Recipe(column))
                if field.type in NUMBER_TYPES | TIME_TYPES | {"checkbox"}:
                    recipes[column] = recipe._replace(value_type=field.type)
        data, contents = convert(table, tuple(recipes.values()), docs, report)

        fields, filters = [], []
        for index, field in enumerate(form.fields):
            entry: dict[str, object] = {"field": field.name, "match": match_of(field)}
            if (column := filtered.get(field.name)) is not None:
                entry["column"] = place = list(recipes).index(column)
                in_examples = [v for e in form.examples for v in e.input.get(field.name, [])]
                at_field = at.child("fields", index)
                fields.append(completed(field, contents[place], in_examples, at_field, report))
            else:
                fields.append(field)
            filters.append(entry)
        if not all(fields):
            return None

        plan = Plan(
            settings={
                "columns": [{"name": entry.name, "label": entry.label} for entry in shown],
                "filters": filters,
                "limit": self.limit,
                "root": SiteUrl(""),
            },
            data=data,
            fields=list(filter(None, fields)),
            blank_option="any_option",
        )
        if len(table.lines) > self.limit:
            offset = _offset_name({field.name for field in form.fields})
            plan.settings["offset"] = offset
            plan.fields = [*filter(None, fields), Field(name=offset, type="number", min="0")]
            plan.for_agents = {offset: "offset"}
        return plan

    def _read(self, docs: DocsFolder, at: Node, report: Reporter) -> Table | None:
        written, pointer = split_source(self.lookup)
        if not (file := locate_file(written, docs, at, report)):
            return None
        docs.use_as_data(file, at)
        return Source(file, written, pointer, docs, at, report).table()


def _offset_name(taken: Collection[str]) -> str:
    """An author's own field `offset`, as in a table of time zones, keeps its name."""
    name = "offset"
    while name in taken:
        name = f"row_{name}"
    return name
