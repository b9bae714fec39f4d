"""Reads what authors type: YAML, front matter, markers and data files.

Each value that is read is a `Node`, which knows the line where it was typed.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import webencodings

from mkdocs_webmcp._internal.diagnostics import ErrorCode, InputError, Place

Member = tuple[Any, int, object]
"""A key or a position, its line, and its value."""


class LinedDict(dict[str, object]):
    """A mapping that remembers the line of each key."""

    def __init__(self, members: Iterable[Member] = ()) -> None:
        self.lines: dict[object, int] = {}
        for key, line, value in members:
            self[key], self.lines[key] = value, line


class LinedList(list[object]):
    """A list that remembers the line of each item."""

    def __init__(self, members: Iterable[Member] = ()) -> None:
        self.lines: dict[object, int] = {}
        for index, line, value in members:
            self.append(value)
            self.lines[index] = line


@dataclass(slots=True)
class Node(Place):
    """A value, at its place in a file."""

    value: object = None

    def child(self, *keys: str | int) -> Node:
        """Follow keys and indexes. Where the file lacks one, give None at the last line reached."""
        value: Any = self.value
        line = self.line
        for key in keys:
            if key not in (lines := getattr(value, "lines", {})):
                return Node(self.path, line)
            line, value = lines[key], value[key]
        return Node(self.path, line, value)

    def items(self) -> list[Node]:
        """A list's items. Any other value has none."""
        count = len(self.value) if isinstance(self.value, list) else 0
        return [self.child(index) for index in range(count)]

    def entries(self) -> dict[Any, Node]:
        """A mapping's values by key. Any other value has none."""
        return {key: self.child(key) for key in self.value} if isinstance(self.value, dict) else {}


def texts_in(value: object, *path: str | int) -> Iterator[tuple[tuple[str | int, ...], str]]:
    """Each text at any depth, with the keys and indexes that lead to it. Null is the empty text."""
    if isinstance(value, dict | list):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from texts_in(member, *path, key)
    else:
        yield path, str(value or "")


def decode(data: bytes, code: ErrorCode) -> str:
    """UTF-8, or the UTF-16 that a byte-order mark names."""
    try:
        return str(webencodings.decode(data, "utf-8", errors="strict")[0])
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding).count("\n") + 1
        raise InputError(
            line, code, "The file is not UTF-8.", "Save it again with the encoding UTF-8."
        ) from None


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, max(offset, 0)) + 1
