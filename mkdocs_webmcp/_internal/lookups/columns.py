"""The `columns` key."""

import re
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BeforeValidator, StringConstraints

from mkdocs_webmcp._internal.diagnostics import Place, Reporter, shorten, suggest
from mkdocs_webmcp._internal.lookups.data import Recipe
from mkdocs_webmcp._internal.lookups.links import LinkPattern, has_other_scheme
from mkdocs_webmcp._internal.model.base import Model, Text, described
from mkdocs_webmcp._internal.model.values import parse_boolean
from mkdocs_webmcp._internal.source.node import Node
from mkdocs_webmcp._internal.source.tables.table import Table, column_key

_WORDS = re.compile(r"[^\W_]+")


def _check_separator(separator: str) -> str:
    """`false` becomes the empty separator, which says that no cell is a list."""
    if parse_boolean(separator):
        raise ValueError(f"'split' cannot be {separator}.", 'Give the separator: split: ",".')
    return separator if parse_boolean(separator) is None else ""


Separator = Annotated[str, StringConstraints(min_length=1), AfterValidator(_check_separator)]


class Column(Model):
    """A column of a lookup's table."""

    name: Text = described("Its heading in the data file.")
    label: Text | None = described(
        "The heading that people see. Default: the file's.", default=None
    )
    link: Text | None = described(
        'A URL with the row\'s columns as placeholders, such as `errors/{code}.md` or `"{url}"`.',
        default=None,
    )
    markdown: bool = described("Whether the cells are inline Markdown.", default=False)
    split: Separator | None = described(
        'What separates the items of a cell that is a list, such as `","`. `false` if none is.',
        default=None,
    )


def _as_columns(entries: object) -> object:
    if not isinstance(entries, list):
        return entries
    return [{"name": entry} if isinstance(entry, str) else entry for entry in entries]


Columns = Annotated[
    list[Column], BeforeValidator(_as_columns, json_schema_input_type=list[str | Column])
]


class Shown(NamedTuple):
    name: str
    """Its key in an answer."""
    label: str
    recipe: Recipe


def column_named(name: str, table: Table) -> int | None:
    """Punctuation counts only where it tells columns apart, so `size_mb` names `Size (MB)`."""
    for spelt in (column_key, lambda text: _WORDS.findall(column_key(text))):
        fitting = [n for n, heading in enumerate(table.headings) if spelt(heading) == spelt(name)]
        if len(fitting) == 1:
            return fitting[0]
    return None


def find_column(name: str, table: Table, at: Place, report: Reporter) -> int | None:
    if (column := column_named(name, table)) is None:
        hint = suggest(column_key(name), map(column_key, table.headings))
        report(at, "unknown-field", f"{table.path} has no column {shorten(name)}.", hint)
    return column


def shown_columns(
    entries: list[Column], table: Table, names: list[str], at: Node, report: Reporter
) -> list[Shown] | None:
    """`names` has each column's key in an answer. None if an entry is at fault."""
    if not entries:
        return [Shown(names[i], label, Recipe(i)) for i, label in enumerate(table.headings)]
    own = Reporter()
    shown: dict[int, Shown] = {}
    links: dict[str, Node] = {}
    for index, entry in enumerate(entries):
        if (column := find_column(entry.name, table, at.child(index, "name"), own)) is None:
            continue
        if column in shown:
            message = f"The column {shorten(entry.name)} is listed twice."
            own(at.child(index), "invalid-value", message, "Remove one.")
        link = None
        if entry.link:
            links[f"{names[column]}_url"] = at_link = at.child(index, "link")
            link = _read_link(entry.link, table, at_link, own)
        recipe = Recipe(column, entry.split, entry.markdown, link)
        shown[column] = Shown(names[column], entry.label or table.headings[column], recipe)
    for name, _, _ in shown.values():
        if name in links:
            message = f"In an answer this link is '{name}', and so is another column."
            own(links[name], "invalid-value", message, f"Take '{name}' out of 'columns'.")
    report.found.extend(own.found)
    return None if own.failed else list(shown.values())


def _read_link(written: str, table: Table, at: Node, report: Reporter) -> LinkPattern:
    parts: list[str | int] = []
    for index, part in enumerate(re.split(r"\{([^{}]+)\}", written)):
        if index % 2:
            parts.append(find_column(part, table, at, report) or 0)
        elif part:
            parts.append(part)
    texts = "".join(part for part in parts if isinstance(part, str))
    if "{" in texts or "}" in texts:
        message = f"{shorten(written)} has a brace that is no part of a placeholder."
        report(at, "invalid-value", message, "Write '{column}', or %7B and %7D for braces.")
    elif has_other_scheme(written):
        message = f"{shorten(written)} can never be a link."
        hint = "Start it with https://, http:// or mailto:, or give the path of a page."
        report(at, "invalid-value", message, hint)
    return tuple(parts)
