"""JSON, YAML and TOML files as trees, whose values keep their spelling and know their lines.

A tree makes a table if it is a list of rows, or a mapping from keys to rows or to values.
"""

from __future__ import annotations

import json
import re
import tomllib
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mkdocs_webmcp._internal.diagnostics import InputError, Place, Reporter, shorten
from mkdocs_webmcp._internal.source import LinedDict, LinedList, line_at, tables
from mkdocs_webmcp._internal.source.tables import MAX_BYTES, Cell, Table, bad_data, check_size
from mkdocs_webmcp._internal.source.yaml_tree import MAX_DEPTH, Limits, read_yaml

# YAML is so slow to parse that a higher limit would take seconds to reach.
_YAML_LIMITS = Limits(characters=MAX_BYTES, values=150_000)
_JSON_GAP = re.compile(r"[\s,:]*")
_TOML_STRING = r'''"""(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^\\"])*+"''' + r"""|'''.*?'{3,5}|'[^']*'"""
_TOML_BARE = re.compile(r"[\w.:+-]+(?: \d\d:[\w.:+-]+)?")
_TOML_TOKEN = re.compile(
    rf"#[^\n]*|(?P<word>{_TOML_STRING}|{_TOML_BARE.pattern})|[\[\]{{}}=]", re.DOTALL
)

_Column = tuple[str, dict[Any, Cell]]
"""A heading, and the cells of those rows that have it, by the row's key or position."""


@dataclass
class Tree:
    line: int
    value: Any

    def members(self) -> Iterator[tuple[Any, Tree]]:
        """The values of a mapping with their keys, or the items of a list with their positions."""
        lines = getattr(self.value, "lines", {})
        return ((key, Tree(line, self.value[key])) for key, line in lines.items())

    @cached_property
    def steps(self) -> dict[str, Tree]:
        """The members, each under the step that a pointer has for it."""
        return {step_of(key): member for key, member in self.members()}

    def with_lines(self, depth: int = 0) -> object:
        """The value, made of texts, None, `LinedDict` and `LinedList`."""
        if type(self.value) not in (dict, list):
            return json.dumps(self.value) if isinstance(self.value, bool) else self.value
        if depth > MAX_DEPTH:
            raise RecursionError
        members = ((key, each.line, each.with_lines(depth + 1)) for key, each in self.members())
        return LinedDict(members) if isinstance(self.value, dict) else LinedList(members)


def step_of(key: object) -> str:
    return str(key).replace("~", "~0").replace("/", "~1")


def yaml_tree(text: str, path: str, report: Reporter) -> Tree:
    try:
        return Tree(1, read_yaml(text, path, report, limits=_YAML_LIMITS, reads_null=True).value)
    except InputError as error:
        if error.code == "limit":
            error.hint += " JSON and CSV files may hold more."
        raise


class _RepeatedKeyError(Exception):
    pass


def _mapping(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """`json` would drop the first of two equal keys in silence."""
    if len(mapping := dict(pairs)) < len(pairs):
        raise _RepeatedKeyError
    return mapping


_DECODER = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=_mapping
)


@dataclass
class _JsonTree(Tree):
    """`json` keeps no lines, so the members are decoded again, one by one, when they are wanted."""

    text: str
    start: int

    def members(self) -> Iterator[tuple[Any, Tree]]:
        text, line, counted = self.text, self.line, self.start
        offset, seen = self.start + 1, set[object]()
        while text[self.start] in "[{" and text[offset := _skip_gap(text, offset)] not in "]}":
            key = len(seen)
            if text[self.start] == "{":
                key, offset = _DECODER.raw_decode(text, offset)
                offset = _skip_gap(text, offset)
            line, counted = line + text.count("\n", counted, offset), offset
            if key in seen:
                raise bad_data(line, f"{shorten(key)} is given twice.", "Remove one, or rename it.")
            seen.add(key)
            member = _JsonTree(line, None, text, offset)
            offset = member.decode()
            yield key, member

    def decode(self) -> int:
        """Sets the value, and gives the offset of its end."""
        try:
            self.value, end = _DECODER.raw_decode(self.text, self.start)
        except _RepeatedKeyError:
            list(self.members())  # This meets the key again, and raises with its line.
            raise
        return end


def _skip_gap(text: str, offset: int) -> int:
    return _JSON_GAP.match(text, offset).end()  # type: ignore[union-attr]


def json_tree(text: str) -> Tree:
    start = len(text) - len(text.lstrip())
    tree = _JsonTree(line_at(text, start), None, text, start)
    try:
        if rest := text[tree.decode() :].lstrip():
            raise json.JSONDecodeError("Extra data", text, len(text) - len(rest))
    except json.JSONDecodeError as error:
        hint = "Check the commas and quotes here. JSON has no comments, and no comma before ] or }."
        raise bad_data(error.lineno, f"This is not valid JSON: {error.msg}.", hint) from None
    return tree


def toml_tree(text: str) -> Tree:
    """`tomllib` keeps neither lines nor spellings, so a copy with offsets as values gives those."""
    line_starts = [0, *(found.end() for found in re.finditer("\n", text))]

    def tree(value: Any, offsets: Any, line_above: int) -> Tree:
        if not isinstance(value, dict | list):
            bare = _TOML_BARE.match(text, offsets)
            return Tree(bisect(line_starts, offsets), bare[0] if bare else value)
        members = []
        for key in value if isinstance(value, dict) else range(len(value)):
            member = tree(value[key], offsets[key], line_above)
            members.append((key, member.line, member.value))
            line_above = member.line
        # A table or an array is said to stand where its first value does.
        made = LinedDict(members) if isinstance(value, dict) else LinedList(members)
        return Tree(min(made.lines.values(), default=line_above), made)

    try:
        return tree(tomllib.loads(text), tomllib.loads(_with_offsets(text)), 1)
    except ValueError as error:
        cause, _, place = str(error).partition(" (at ")
        found = re.match(r"line (\d+)", place)
        line = int(found[1]) if found else line_at(text, len(text.rstrip()))
        hint = "Check the quotes and brackets here. A text such as 010 or 1.2.3 needs quotes."
        raise bad_data(line, f"This is not valid TOML: {cause}.", hint) from None


def _with_offsets(text: str) -> str:
    """`text` is valid TOML, where a value either follows `=` or stands in an array."""
    opened: list[str] = []
    follows_equals = False

    def replaced(token: re.Match[str]) -> str:
        nonlocal follows_equals
        is_value = follows_equals or opened[-1:] == ["["]
        follows_equals = token[0] == "="
        if is_value and token[0] in ("[", "{"):
            opened.append(token[0])
        elif opened and token[0] in ("]", "}"):
            opened.pop()
        return str(token.start()) if is_value and token["word"] else token[0]

    return _TOML_TOKEN.sub(replaced, text)


def find_rows(tree: Tree, path: str, report: Reporter) -> Tree:
    """The rows of a file that is named without a pointer. They must have only one place."""
    rows, pointer, left_out = tree, "#", list[tuple[str, int]]()
    while step := _step_to_rows(rows, pointer):
        left_out += [(key, each.line) for key, each in rows.steps.items() if key != step]
        rows, pointer = rows.steps[step], f"{pointer}/{step}"
    if left_out:
        keys = shorten(", ".join(key for key, _ in left_out), 200)
        message = f"The rows are in {pointer!r}, which leaves out {keys}."
        hint = f"If that is meant, add {pointer!r} to the file's path."
        report(Place(path, left_out[0][1]), "doubtful-data", message, hint)
    return rows


def _step_to_rows(tree: Tree, pointer: str) -> str | None:
    """None if the tree holds the rows itself."""
    mapping = tree.value if isinstance(tree.value, dict) else {}
    rows = [value for value in mapping.values() if isinstance(value, dict)]
    places = [key for key, value in mapping.items() if isinstance(value, dict) or _has_rows(value)]
    with_rows = [key for key in places if _has_rows(mapping[key])]
    if [value for value in mapping.values() if isinstance(value, list | dict)] == [[]]:
        raise tables.no_data()
    # The mapping's own values are the rows if they have a column in common, or hold no table.
    names = [name for row in rows for name in row]
    are_alike = len(set(names)) < len(names) or not with_rows
    is_several = len(rows) > 1 or None in mapping.values()
    if not places or (len(rows) == len(places) and is_several and are_alike):
        return None
    if len(places) > 1 or not with_rows:
        pointers = [f"{pointer}/{step_of(key)}" for key in dict.fromkeys(with_rows + places)][:5]
        if len(rows) == len(mapping.keys() - {"$schema"}):
            pointers.append(pointer)
        message = f"The rows could be in {' or '.join(map(repr, pointers))}."
        hint = "Add the right one to the file's path. Each key or item there is then a row."
        if pointer not in pointers:
            hint += " If each outer key is a row, make all of them mappings."
        raise bad_data(tree.steps[step_of(places[-1])].line, message, hint)
    return step_of(with_rows[0])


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
    found: list[_Column] = [("key", {key: key.strip() for key in rows})] if is_keyed else []
    given = {key: row for key, row in rows.items() if row is not None}
    if not (is_keyed and keys_only):
        for column in _columns("" if _are_mappings(given, tree) else "value", given):
            found.append(column)
            check_size(tree.line, len(rows), len(found))
    if not found:
        raise tables.no_data()
    filled = {key for _, cells in found for key, cell in cells.items() if cell}
    lines = {key: row.line for key, row in tree.members() if key in filled}
    merged: dict[str, _Column] = {}
    for heading, cells in found:
        # One row's `Code` is another's `code`.
        _, known = merged.setdefault(name := tables.column_key(heading), (heading, {}))
        if twice := known.keys() & cells.keys() & filled:
            raise tables.named_twice(min(lines[key] for key in twice), name)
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


def _columns(heading: str, values: dict[Any, Any]) -> Iterator[_Column]:
    """One column for the plain values, and one for each path through the nested ones."""
    inner_keys = {key for row in values.values() if isinstance(row, dict) for key in row}
    check_size(line=1, rows=1, columns=len(inner_keys))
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
            check_size(line=1, rows=len(items), columns=len(keys))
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
