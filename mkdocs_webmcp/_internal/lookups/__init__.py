"""`lookup` and `table`: filter the rows of a data file, or those of the page's own tables."""

from dataclasses import replace
from functools import partial
from typing import ClassVar, cast

from pydantic import PositiveInt

from mkdocs_webmcp._internal.backends import (
    Backend,
    PageContent,
    PagePart,
    Plan,
    locate_file,
    refuse_files,
)
from mkdocs_webmcp._internal.diagnostics import InputError, Reporter, shorten
from mkdocs_webmcp._internal.lookups.columns import (
    Columns,
    Recipe,
    column_named,
    convert,
    find_column,
    shown_columns,
)
from mkdocs_webmcp._internal.lookups.filters import completed, match_of
from mkdocs_webmcp._internal.lookups.page_tables import (
    PageTables,
    free_name,
    read_tables,
    with_markdown,
)
from mkdocs_webmcp._internal.model import Text, described
from mkdocs_webmcp._internal.model.form import (
    CHOICE_TYPES,
    NUMBER_TYPES,
    TIME_TYPES,
    Field,
    Form,
    SharedForm,
)
from mkdocs_webmcp._internal.page_text import parsed
from mkdocs_webmcp._internal.page_text.sections import cut_to_section
from mkdocs_webmcp._internal.schema import Json
from mkdocs_webmcp._internal.source import Node
from mkdocs_webmcp._internal.source.docs import DocsFolder
from mkdocs_webmcp._internal.source.sources import Source, split_source
from mkdocs_webmcp._internal.source.tables import Table, column_key
from mkdocs_webmcp._internal.urls import SiteUrl, digest


class _Filtering(Backend):
    """What both kinds of lookup do with their rows, wherever those come from."""

    is_on_page: ClassVar[bool] = False
    """The reader then sees every column, and each line of a cell as a value."""

    limit: PositiveInt = described(
        'The most rows in an answer, and how many "Show more" adds.', default=20
    )
    columns: Columns = described(
        "What the table and the answer show, in order. Default: every column.", default=[]
    )

    def _plan_filters(
        self, table: Table, form: Form, docs: DocsFolder, at: Node, report: Reporter
    ) -> Plan | None:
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
        # On a page the reader sees every column, so a search looks at them all.
        for number in range(len(names)) if self.is_on_page else ():
            recipes.setdefault(number, Recipe(number))
        for field in form.fields:
            if (column := filtered.get(field.name)) is not None:
                recipe = recipes.setdefault(column, Recipe(column))
                if field.type in NUMBER_TYPES | TIME_TYPES | {"checkbox"}:
                    recipes[column] = recipe._replace(value_type=field.type)
                elif field.type in CHOICE_TYPES and self.is_on_page and recipe.split != "":
                    recipes[column] = recipe._replace(by_line=True)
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
            offset = free_name("offset", {field.name for field in form.fields})
            plan.settings["offset"] = offset
            plan.fields = [*filter(None, fields), Field(name=offset, type="number", min="0")]
            plan.for_agents = {offset: "offset"}
        return plan


class Lookup(_Filtering):
    key: ClassVar[str] = "lookup"

    lookup: Text = described(
        "A CSV, TSV, JSON, YAML or TOML file under `docs_dir`, or `PATH#/pointer` to the rows in "
        "one. Each field filters its column."
    )

    def plan(self, form: Form, docs: DocsFolder, at: Node, report: Reporter) -> Plan | None:
        refuse_files(form, self.key, at, report)
        written, pointer = split_source(self.lookup)
        if not (file := locate_file(written, docs, at_key := at.child("lookup"), report)):
            return None
        docs.use_as_data(file, at_key)
        table = Source(file, written, pointer, docs, at_key, report).table()
        return self._plan_filters(table, form, docs, at, report) if table else None


class PageTable(_Filtering):
    key: ClassVar[str] = "table"
    implied: ClassVar[dict[str, object]] = {"live": True, "layout": "compact"}
    is_on_page: ClassVar[bool] = True

    table: Text = described(
        "A heading of this page, by its text or its id, or `true` for the whole page. Each field "
        "filters its column in the tables there."
    )

    def plan(self, form: Form, docs: DocsFolder, at: Node, report: Reporter) -> Plan | None:
        refuse_files(form, self.key, at, report)
        if isinstance(form, SharedForm):
            message = "A shared form cannot have 'table', since each page has its own columns."
            hint = "Declare it in the page's front matter."
            report(at.child("table"), "misplaced-key", message, hint)
        for index, column in enumerate(self.columns):
            for key in sorted(column.model_fields_set - {"name", "split"}):
                message = f"'{key}' does not go with 'table', whose cells stay as they are."
                report(at.child("columns", index, key), "misplaced-key", message, "Remove it.")
        for_page = partial(self._plan_for_page, form, docs, at)
        return None if report.failed else Plan(for_page=for_page)

    def _plan_for_page(
        self, form: Form, docs: DocsFolder, at: Node, page: PageContent, report: Reporter
    ) -> Plan | None:
        body, at_key = parsed(page.html), at.child("table")
        if (heading_id := cut_to_section(body, self.table, at_key, report)) is None:
            return None
        try:
            tables = read_tables(body, heading_id, page.theme_dirs, at_key)
        except InputError as error:
            report.unreadable(at.path, error)
            return None
        _check_gaps(tables, form, at_key, report)
        search = [] if form.fields else [Field(name="query", type="search")]
        fields = [_labelled(field, tables.table) for field in form.fields]
        form = form.model_copy(update={"fields": fields or search})
        plan = self._plan_filters(tables.table, form, docs, at, report)
        if not plan or not plan.data:
            return None
        shown = [column_key(it["label"]) for it in cast(list[Json], plan.settings["columns"])]
        # The name changes with the rows, so that an open page never gets those of a later build.
        file = f"{{page.id}}.{digest(f'{tables.as_written}{plan.data.file}{shown}', 12)}.json"
        data = partial(with_markdown, tables, shown, plan.data)
        return replace(
            plan,
            labels={field.name: "search_rows" for field in search},
            page_part=PagePart(heading_id, file, data, rows=tables.rows),
        )


def _check_gaps(tables: PageTables, form: Form, at: Node, report: Reporter) -> None:
    """If an empty first cell means "as above", a field on that column would miss its row."""
    named = {column_named(it.name, tables.table) for it in form.fields if it.type != "search"}
    for key, above in tables.gaps.items():
        message = f"The cell under {shorten(above)} is empty, which may mean 'as above'."
        hint = "Repeat the value, or write '-' if there is none"
        if column_named(key, tables.table) in named:
            report(at, "bad-data", message, f"{hint}. Or remove the field on that column.")
        else:
            report(at, "doubtful-data", message, f"{hint}. A search takes it as empty.")


def _labelled(field: Field, table: Table) -> Field:
    """The reader sees the column right below, so its heading is the best label."""
    if field.label or (column := column_named(field.name, table)) is None:
        return field
    heading = table.headings[column]
    return field if heading == field.name else field.model_copy(update={"label": heading})
