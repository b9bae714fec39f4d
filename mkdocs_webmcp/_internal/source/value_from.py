"""`{from: SOURCE, match: PATTERN}`: one text, taken from a file of the project."""

import re
from typing import TypeGuard

from mkdocs_webmcp._internal.diagnostics import Place, Reporter, shorten, suggest
from mkdocs_webmcp._internal.source.docs import DocsFolder
from mkdocs_webmcp._internal.source.node import Node
from mkdocs_webmcp._internal.source.patterns import search
from mkdocs_webmcp._internal.source.sources import SUFFIXES, VERSION_HINT, find_source

_MAX_SECONDS = 2
_EXAMPLE = "as in: match: 'version = \"(.+)\"'"


class _NoValueError(Exception):
    """Has a message and a hint."""


def is_value_from(written: object) -> TypeGuard[dict[str, str]]:
    if not isinstance(written, dict) or written.keys() - {"match"} != {"from"}:
        return False
    return all(isinstance(part, str) for part in written.values())


def read_value_from(
    written: dict[str, str], docs: DocsFolder, at: Place, report: Reporter
) -> str | None:
    """None once a fault is reported."""
    name, pattern = written["from"], written.get("match")
    if not (source := find_source(name, docs, at, report)):
        return None
    try:
        if source.pointer or (pattern is None and name.lower().endswith(SUFFIXES)):
            text = _one_value(node, name) if (node := source.node()) else None
        elif (text := source.text()) is not None and pattern is None:
            return _only_line(text.strip(), name)
        return text if text is None or pattern is None else _first_group(pattern, text, name)
    except _NoValueError as error:
        report(at, "invalid-value", *error.args)
        return None


def _one_value(node: Node, name: str) -> str:
    if isinstance(node.value, str):
        return node.value
    if not node.value:
        raise _NoValueError(f"{shorten(name, 200)} is empty.", f"See line {node.line} there.")
    keys = suggest("", map(str, getattr(node.value, "lines", ())))
    hint = f"Add '{'/' if '#' in name else '#/'}' and a key. {keys}"
    # In these, the keys only say how a tool gets the value.
    if node.child("workspace").value == "true":
        inner = name.partition("#")[2]
        hint = f"It is inherited. Point to '#/workspace{inner}' in the workspace's Cargo.toml."
    elif re.search(r"\.toml#.*/(version|dynamic)$", name):
        hint = VERSION_HINT
    raise _NoValueError(f"{shorten(name, 200)} is not one value.", hint)


def _only_line(text: str, name: str) -> str:
    if not text:
        raise _NoValueError(f"{shorten(name, 200)} is empty.", "Write the value in it.")
    if "\n" in text:
        hint = f"Add a pattern whose first group is the value, {_EXAMPLE}."
        raise _NoValueError(f"{shorten(name, 200)} has several lines.", hint)
    return text


def _first_group(pattern: str, text: str, name: str) -> str:
    subject = f"The pattern {shorten(pattern)}"
    try:
        if not re.compile(pattern).groups:
            raise _NoValueError(f"{subject} has no group.", f"Put (…) round the value, {_EXAMPLE}.")
        groups = search("python", pattern, text, _MAX_SECONDS)
    except (re.error, RecursionError, OverflowError) as error:
        hint = "Write a regular expression of Python's, with a '\\' before a bracket that is text."
        raise _NoValueError(f"{subject} is not valid: {error}.", hint) from None
    except TimeoutError:
        hint = "Start it with the text before the value, and do not repeat a repeat, as in '(a+)+'."
        raise _NoValueError(f"{subject} takes more than {_MAX_SECONDS} seconds.", hint) from None
    if groups is None:
        hint = "Compare its spaces and quotes with those of the text."
        raise _NoValueError(f"{subject} matches nothing in {shorten(name, 200)}.", hint)
    if groups[0] is None:
        hint = "Make the value its first group, and write any other as '(?:…)'."
        raise _NoValueError(f"{subject} matches without its first group.", hint)
    return groups[0]
