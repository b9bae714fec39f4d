"""JSON, YAML and TOML files as trees, whose values keep their spelling and know their lines."""

from __future__ import annotations

import json
import re
import tomllib
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mkdocs_webmcp._internal.diagnostics import InputError, Reporter, shorten
from mkdocs_webmcp._internal.source.node import line_at, lined
from mkdocs_webmcp._internal.source.tables.table import MAX_BYTES, bad_data
from mkdocs_webmcp._internal.source.yaml_tree import MAX_DEPTH, Limits, read_yaml

# YAML is so slow to parse that a higher limit would take seconds to reach.
_YAML_LIMITS = Limits(characters=MAX_BYTES, values=150_000)
_JSON_GAP = re.compile(r"[\s,:]*")
_STRING = r'''"""(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^\\"])*+"''' + r"""|'''.*?'{3,5}|'[^']*'"""
_BARE = re.compile(r"[\w.:+-]+(?: \d\d:[\w.:+-]+)?")
_TOML_TOKEN = re.compile(rf"#[^\n]*|(?P<word>{_STRING}|{_BARE.pattern})|[\[\]{{}}=]", re.DOTALL)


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
        return lined(self.value, members)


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
            bare = _BARE.match(text, offsets)
            return Tree(bisect(line_starts, offsets), bare[0] if bare else value)
        members = []
        for key in value if isinstance(value, dict) else range(len(value)):
            member = tree(value[key], offsets[key], line_above)
            members.append((key, line_above := member.line, member.value))
        # A table or an array is said to stand where its first value does.
        made = lined(value, members)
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
