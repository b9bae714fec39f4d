"""The `columns` key, and the data that each column becomes for the runtime to fetch.

`runtime/core/backends/lookup.d.ts` describes the data's shape.
"""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BeforeValidator, StringConstraints

from mkdocs_webmcp._internal.diagnostics import Place, Reporter, shorten, suggest
from mkdocs_webmcp._internal.lookups.cells import (
    LINK_HINT,
    Linker,
    LinkPattern,
    Tree,
    fill,
    has_other_scheme,
    plain_text,
    read_markdown,
)
from mkdocs_webmcp._internal.lookups.values import read_moments, read_numbers, truth_of
from mkdocs_webmcp._internal.model import Model, Text, described
from mkdocs_webmcp._internal.model.form import NUMBER_TYPES
from mkdocs_webmcp._internal.model.values import parse_boolean
from mkdocs_webmcp._internal.source import Node
from mkdocs_webmcp._internal.source.docs import DocsFolder, Memo
from mkdocs_webmcp._internal.source.tables import Cell, Table, column_key, items_of
from mkdocs_webmcp._internal.urls import Data

_WORDS = re.compile(r"[^\W_]+")


class Recipe(NamedTuple):
    """How one of the file's columns is converted."""

    column: int
    split: str | None = None
    markdown: bool = False
    link: LinkPattern | None = None
    value_type: str | None = None
    """The type of the checkbox, number, date or time field that filters it."""
    by_line: bool = False
    """Whether each line of a cell is an item."""


@dataclass
class Content:
    """A converted column. `cells` and `links` go by row, and the mappings by an item's text."""

    table: Table
    cells: list[Cell]
    is_split: bool
    """Whether the author or the file has said which cells are lists."""
    links: list[Cell] = field(default_factory=list)
    trees: dict[str, Tree] = field(default_factory=dict)
    targets: dict[str, str] = field(default_factory=dict)
    moments: dict[str, str] = field(default_factory=dict)
    numbers: dict[str, str] = field(default_factory=dict)
    truths: list[str] = field(default_factory=list)
    memo: Memo = field(default_factory=Memo)

    @cached_property
    def items(self) -> dict[str, int]:
        """Each item, with the line on which it first stands, in that order."""
        items: dict[str, int] = {}
        for line, cell in zip(self.table.lines, self.cells, strict=True):
            for item in items_of(cell):
                items.setdefault(item, line)
        items.pop("", None)
        return items

    @cached_property
    def texts(self) -> dict[str, int]:
        """As `items`, but without Markdown marks. Fields match these texts."""
        texts: dict[str, int] = {}
        for item, line in self.items.items():
            texts.setdefault(plain_text(self.trees[item]) if item in self.trees else item, line)
        return texts

    def published(self) -> dict[str, object]:
        keys = ("links", "trees", "targets", "moments", "truths")
        extras = {key: getattr(self, key) for key in keys}
        extras["numbers"] = {
            text: number for text, number in self.numbers.items() if text != number
        }
        return {"cells": self.cells} | {key: value for key, value in extras.items() if value}


def convert(
    table: Table, recipes: tuple[Recipe, ...], docs: DocsFolder, report: Reporter
) -> tuple[Data, list[Content]]:
    def work(report: Reporter) -> tuple[Data, list[Content], Reporter]:
        drafts = Reporter()
        linker = Linker(replace(docs, if_placed=drafts), report)
        contents = [_content(table, recipe, linker) for recipe in recipes]
        return Data(columns=[content.published() for content in contents]), contents, drafts

    # Links are relative to the folder of the page that declares the form.
    folder = docs.folder if any(recipe.link or recipe.markdown for recipe in recipes) else ""
    data, contents, drafts = docs.memo.once(("cells", table, recipes, folder), work, report)
    docs.if_placed.found.extend(drafts.found)
    return data, contents


def _content(table: Table, recipe: Recipe, linker: Linker) -> Content:
    cells = table.columns[recipe.column]
    is_split = recipe.split is not None or list in set(map(type, cells))
    cells = [_split(cell, recipe.split) for cell in cells] if recipe.split else cells
    cells = [_split(cell, "\n") for cell in cells] if recipe.by_line else cells
    content = Content(table, cells, is_split)
    if recipe.link:
        link = partial(_link, table, recipe.column, recipe.link, linker)
        content.links = [link(row, cell) for row, cell in enumerate(content.cells)]
    if recipe.markdown:
        for item, line in content.items.items():
            is_link = partial(_keep_target, content.targets, linker, Place(table.path, line))
            if (tree := read_markdown(item, is_link)) != [item]:
                content.trees[item] = tree
    if recipe.value_type == "checkbox":
        content.truths = list(filter(truth_of, content.texts))
    elif recipe.value_type in NUMBER_TYPES:
        content.numbers = read_numbers(content.texts, table.separator)
    elif recipe.value_type:
        content.moments = read_moments(recipe.value_type, content.texts)
    return content


def _split(cell: Cell, separator: str) -> Cell:
    parts = (part.strip() for item in items_of(cell) for part in item.split(separator))
    return list(filter(None, parts))


def _keep_target(targets: dict[str, str], linker: Linker, at: Place, url: str) -> bool:
    if target := linker.target(url, at):
        targets[url] = target
    return bool(target)


def _link(
    table: Table, column: int, pattern: LinkPattern, linker: Linker, row: int, cell: Cell
) -> Cell:
    """One link, or one for each item of a list that the pattern names."""

    def link(own: str) -> str:
        def value_in(other: int) -> str:
            return own if other == column else ",".join(items_of(table.columns[other][row]))

        return linker.target(fill(pattern, value_in), Place(table.path, table.lines[row]))

    if isinstance(cell, list) and column in pattern:
        return [link(item) for item in cell]
    # An empty cell has no text to click.
    return link(",".join(items_of(cell))) if cell else ""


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
        report(at, "invalid-value", message, LINK_HINT)
    return tuple(parts)
