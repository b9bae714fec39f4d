"""A table as the data that the runtime fetches. `backends/lookup.d.ts` describes its shape."""

from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import NamedTuple

from mkdocs_webmcp._internal.diagnostics import Place, Reporter
from mkdocs_webmcp._internal.lookups.links import Linker, LinkPattern, fill
from mkdocs_webmcp._internal.lookups.markdown_cells import Tree, plain_text, read_markdown
from mkdocs_webmcp._internal.lookups.values import read_moments, read_numbers, truth_of
from mkdocs_webmcp._internal.model.field import NUMBER_TYPES
from mkdocs_webmcp._internal.source.docs import DocsFolder, Memo
from mkdocs_webmcp._internal.source.tables.table import Cell, Table, items_of
from mkdocs_webmcp._internal.urls import Data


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
