"""`{from: SOURCE, match: PATTERN}`: one text, taken from a file of the project."""

from __future__ import annotations

import re
from typing import TypeGuard

from mkdocs_webmcp._internal.diagnostics import Place, Reporter, shorten, suggest
from mkdocs_webmcp._internal.source.docs import DocsFolder
from mkdocs_webmcp._internal.source.patterns import search
from mkdocs_webmcp._internal.source.sources import (
    hint_for_version,
    is_data_file,
    read_source,
    read_text,
    split_source,
)

MAX_SECONDS = 2
_EXAMPLE = "as in: match: 'version = \"(.+)\"'"


def is_value_from(written: object) -> TypeGuard[dict[str, str]]:
    return (
        isinstance(written, dict)
        and written.keys() - {"match"} == {"from"}
        and all(isinstance(part, str) for part in written.values())
    )


def read_value_from(
    written: dict[str, str], docs: DocsFolder, at: Place, report: Reporter
) -> str | None:
    """None once a fault is reported."""
    source, pattern = written["from"], written.get("match")
    path, pointer = split_source(source)
    if pointer or (pattern is None and is_data_file(path)):
        text = _value(source, docs, at, report)
    elif (text := read_text(path, docs, at, report)) is not None and pattern is None:
        return _only_line(text, source, at, report)
    if text is None or pattern is None:
        return text
    try:
        return _first_group(pattern, text, shorten(source, 200))
    except ValueError as error:
        report(at, "invalid-value", *error.args)
        return None


def _value(source: str, docs: DocsFolder, at: Place, report: Reporter) -> str | None:
    if not (node := read_source(source, docs, at, report)):
        return None
    if isinstance(node.value, str):
        return node.value
    message = f"{shorten(source, 200)} is {'not one value' if node.value else 'empty'}."
    hint = f"See line {node.line} of that file."
    if node.value:
        keys = suggest("", map(str, getattr(node.value, "lines", ())))
        hint = f"Add '{'/' if '#' in source else '#/'}' and a key. {keys}"
    if node.value == {"workspace": "true"}:
        key = source.rpartition("/")[2]
        above = "dependencies" if "dependencies/" in source else "package"
        hint = f"It is inherited. Point to '#/workspace/{above}/{key}' in the top Cargo.toml."
    else:
        hint = hint_for_version(*split_source(source)) or hint
    report(at, "invalid-value", message, hint)
    return None


def _only_line(text: str, source: str, at: Place, report: Reporter) -> str | None:
    if not (line := text.strip()):
        report(at, "invalid-value", f"{shorten(source, 200)} is empty.", "Write the value in it.")
    elif "\n" in line:
        hint = f"Add a pattern whose first group is the value, {_EXAMPLE}."
        report(at, "invalid-value", f"{shorten(source, 200)} has several lines.", hint)
    else:
        return line
    return None


def _first_group(pattern: str, text: str, source: str) -> str:
    """Raises a `ValueError` with a message and a hint."""
    subject = f"The pattern {shorten(pattern)}"
    try:
        has_group = re.compile(pattern).groups > 0
    except (re.error, RecursionError, OverflowError) as error:
        hint = "Write a regular expression of Python's, with a '\\' before a bracket that is text."
        raise ValueError(f"{subject} is not valid: {error}.", hint) from None
    if not has_group:
        raise ValueError(f"{subject} has no group.", f"Put '(…)' around the value, {_EXAMPLE}.")
    try:
        groups = search("python", pattern, text, MAX_SECONDS)
    except TimeoutError:
        hint = "Start it with the text before the value, and do not repeat a repeat, as in '(a+)+'."
        raise ValueError(f"{subject} takes more than {MAX_SECONDS} seconds.", hint) from None
    if groups is None:
        hint = f"Compare its spaces and quotes with the text, which starts {shorten(text)}."
        raise ValueError(f"{subject} matches nothing in {source}.", hint)
    if groups[0] is None:
        hint = "Make the value its first group, and write any other as '(?:…)'."
        raise ValueError(f"{subject} matches {source} without its first group.", hint)
    return groups[0]
