"""A lookup's sheet: its rows as a plain table. `page/backends/lookup.js` draws the same cells."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import cast

from markupsafe import escape

from mkdocs_webmcp._internal.backends import DeclaredForm
from mkdocs_webmcp._internal.lookups.cells import Tree, plain_text
from mkdocs_webmcp._internal.lookups.filters import choice_key
from mkdocs_webmcp._internal.markup.direction import isolated
from mkdocs_webmcp._internal.markup.html import length_of
from mkdocs_webmcp._internal.markup.strings import Strings, is_right_to_left
from mkdocs_webmcp._internal.model.conditions import may_be_empty
from mkdocs_webmcp._internal.schema import Json
from mkdocs_webmcp._internal.source.tables import items_of

MAX_ROWS = 1000
MAX_CHARACTERS = 200_000


class LookupSheet:
    def __init__(self, declared: DeclaredForm, way_up: str, strings: Strings) -> None:
        """`way_up` leads from the page to the site's root."""
        self._settings = cast(Json, declared.plan.settings)
        self._columns = cast(Json, declared.plan.data)["columns"]
        self._fields = [each.field for each in declared.dependents if each.when.is_always_true]
        self._way_up, self._strings = way_up, strings
        self._item = "<bdi>{}</bdi>" if is_right_to_left(strings.language) else "{}"

    def html(self, hidden_values: Mapping[str, str]) -> str:
        rows = list(self._rows_on_offer(hidden_values))
        labels = [column["label"] for column in self._settings["columns"]]
        header = "\n".join(f"<th>{self._item.format(escape(label))}</th>" for label in labels)
        room, written = MAX_CHARACTERS - length_of(header), []
        for row in islice(rows, MAX_ROWS):
            cells = (self._cell(column, row) for column in self._columns[: len(labels)])
            html = "<tr>{}</tr>\n".format("\n".join(f"<td>{cell}</td>" for cell in cells))
            if (room := room - length_of(html)) < 0:
                break
            written.append(html)
        body = "".join(written)
        table = f"<table>\n<thead><tr>{header}</tr></thead>\n<tbody>\n{body}</tbody>\n</table>"
        if left_out := len(rows) - len(written):
            # This comes first, for an agent that reads only the start of a long page.
            notice = isolated(self._strings.fill("sheet_left_out", count=left_out))
            return f"<p>{notice}</p>\n{table}"
        return table

    def _rows_on_offer(self, hidden_values: Mapping[str, str]) -> Iterator[int]:
        """A hidden field rules out rows for good, and so does a choice that cannot be empty."""
        offered = {name: [value] for name, value in hidden_values.items() if value}
        for field in self._fields:
            if field.options and not may_be_empty(field):
                # A row with an empty cell stays, since it has no value that the author left out.
                offered[field.name] = ["", *(option.value for option in field.options)]
        tests = [
            (self._columns[each["column"]], set(map(choice_key, offered[each["field"]])))
            for each in self._settings["filters"]
            if each["field"] in offered
        ]
        for row in range(len(self._columns[0]["cells"])):
            if all(
                any(choice_key(plain_text(tree)) in keys for tree in _trees(column, row) or [[]])
                for column, keys in tests
            ):
                yield row

    def _cell(self, column: Json, row: int) -> str:
        link = column["links"][row] if "links" in column else ""
        items = []
        for index, tree in enumerate(_trees(column, row)):
            url = link[index] if isinstance(link, list) else link
            # A link cannot hold another.
            if inner := self._marked(tree, {} if url else column.get("targets", {})):
                items.append(self._item.format(self._linked(url, inner)))
        return ", ".join(items)

    def _marked(self, tree: Tree, targets: Mapping[str, str]) -> str:
        html = ""
        for node in tree:
            if isinstance(node, str):
                html += str(escape(node))
            elif node["tag"] == "a":
                url = targets.get(node["href"], "")
                html += self._linked(url, self._marked(node["children"], targets))
            else:
                html += f"<{node['tag']}>{self._marked(node['children'], targets)}</{node['tag']}>"
        return html

    def _linked(self, url: str, html: str) -> str:
        url = self._way_up + url.removeprefix("./") if url.startswith("./") else url
        return f'<a href="{escape(url)}">{html}</a>' if url else html


def _trees(column: Json, row: int) -> list[Tree]:
    """One for each item of the cell."""
    return [column.get("trees", {}).get(item, [item]) for item in items_of(column["cells"][row])]
