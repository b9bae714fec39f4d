"""Sources: `PATH` or `PATH#/json/pointer`, a file of the project or a place in one.

A source gives a table, or one text: `{from: SOURCE, match: PATTERN}`.
"""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path
from typing import TypeGuard, TypeVar

from mkdocs_webmcp._internal.diagnostics import InputError, Place, Reporter, shorten, suggest
from mkdocs_webmcp._internal.source import LinedDict, LinedList, Node, decode
from mkdocs_webmcp._internal.source.docs import DocsFile, DocsFolder
from mkdocs_webmcp._internal.source.patterns import search
from mkdocs_webmcp._internal.source.tables import (
    MAX_BYTES,
    Table,
    column_key,
    delimited,
    no_data,
    trees,
)
from mkdocs_webmcp._internal.source.tables.trees import Tree

T = TypeVar("T")

SUFFIXES = (".csv", ".tsv", ".json", ".yaml", ".yml", ".toml")
# Only a `#` after a file's ending starts the pointer, so that a folder may be named `c#`.
_SOURCE = re.compile(r"(?P<path>.*?\.\w+)(?P<pointer>#.*)", re.DOTALL)
_VERSION_HINT = (
    "Read a version that is kept elsewhere from its own file, as in: "
    "{from: src/app/__init__.py, match: '^__version__ = \"(.+)\"'}."
)

_MAX_SECONDS = 2
_EXAMPLE = "as in: match: 'version = \"(.+)\"'"


def read_source(written: str, docs: DocsFolder, at: Place, report: Reporter) -> Node | None:
    """The value that `written` names, or None once a fault is reported.

    It is made of texts as they are spelt, None for null, `LinedDict` and `LinedList`. A CSV or TSV
    file is a list of mappings, whose keys are as `column_key` spells them. All callers share the
    value, so none may change it.
    """
    source = find_source(written, docs, at, report)
    return source.node() if source else None


def split_source(written: str) -> tuple[str, str]:
    """The path, and the pointer with its `#` if there is one."""
    found = _SOURCE.fullmatch(written)
    return (found["path"], found["pointer"]) if found else (written, "")


def find_source(written: str, docs: DocsFolder, at: Place, report: Reporter) -> Source | None:
    """Its path is relative to the site's configuration file."""
    relative, pointer = split_source(written)
    if "://" in relative:
        message = f"{shorten(relative)} is a URL, and a build downloads nothing."
        report(at, "missing-file", message, "Save the file in the project, and give its path.")
        return None
    file = docs.project.follow(relative.replace("\\", "/"))
    path = docs.project.in_messages(file)
    # Unlike `Path.is_file`, this takes any name, however long.
    exists = os.path.isfile(file)  # noqa: PTH113
    known = docs.files.get(path)
    if exists and not known:
        # A symbolic link may lead back into `docs_dir`, whose files the builder would publish.
        inside = os.path.relpath(file.resolve(), docs.project.docs_dir.resolve())
        known = docs.files.get(Path(inside).as_posix())
    if not known and not exists:
        hint = _hint_for_missing(relative, file, docs)
        report(at, "missing-file", f"There is no file {shorten(relative, 200)}.", hint)
        return None
    # Any other file counts as data too, since a symbolic link in `docs_dir` may lead to it.
    known = known or DocsFile(path, url=None, is_withheld_draft=False, source=file, folder=None)
    docs.use_as_data(known, at)
    return Source(known, relative, pointer, docs, at, report)


@dataclass(frozen=True)
class Source:
    """A file that a declaration names `at`. Each method gives None once a fault is reported."""

    file: DocsFile
    written: str
    pointer: str
    docs: DocsFolder
    at: Place
    report: Reporter

    def text(self) -> str | None:
        return self._once("text", lambda _: _read_text(self.file))

    def node(self) -> Node | None:
        if not (tree := self._target()):
            return None
        job = ("node", self.pointer)
        return self._once(job, lambda _: Node(self.file.path, tree.line, tree.with_lines()))

    def table(self, *, keys_suffice: bool = False) -> Table | None:
        """Nested keys are joined, as in `price_net`, and a list of texts is the column `value`.

        With `keys_suffice`, a pointer to a mapping gives only the column `key`, so that it does
        not matter what the keys lead to.
        """
        if not self.pointer and not isinstance(data := self._data(), Tree):
            return data
        if not (tree := self._target()):
            return None
        if not tree.value or not isinstance(tree.value, dict | list):
            state = "one value" if tree.value else "empty"
            message = f"{shorten(self.written + self.pointer, 200)} is {state}."
            self.report(self.at, "bad-data", message, "Point to a list or a mapping with rows.")
            return None
        keys_only = keys_suffice and bool(self.pointer)

        def work(report: Reporter) -> Table:
            rows = tree if self.pointer else trees.find_rows(tree, self.file.path, report)
            return trees.table_of(rows, self.file.path, keys_only=keys_only)

        return self._once(("table", self.pointer, keys_only), work)

    def _data(self) -> Tree | Table | None:
        if not self.file.path.lower().endswith(SUFFIXES):
            message = f"{shorten(self.written)} is not a kind of file that holds data."
            hint = f"Save it as one of: {', '.join(SUFFIXES)}. Or take one value with 'match'."
            self.report(self.at, "invalid-value", message, hint)
            return None
        return self._once("data", lambda report: _read_data(self.file, report))

    def _target(self) -> Tree | None:
        before, *steps = self.pointer[1:].split("/")
        if before:
            # A dot between digits is part of a key, as in `3.10`.
            meant = self.pointer[1:] if steps else re.sub(r"(?<!\d)\.|\.(?!\d)", "/", before)
            message = f"The pointer {shorten(self.pointer[1:])} must start with '/'."
            hint = f"Write '{self.written}#/{meant}', with a '/' before each key."
            self.report(self.at, "invalid-value", message, hint)
            return None
        data = self._data()
        tree = self._once("tree", lambda _: _tree_of(data)) if isinstance(data, Table) else data
        while tree and steps:
            if steps[0] not in tree.steps:
                above = self.written + self.pointer.rsplit("/", len(steps))[0].removesuffix("#")
                is_version = steps[0] == "version" and self.file.path.endswith(".toml")
                hint = _VERSION_HINT if is_version else _hint_for_step(tree, steps)
                hint += f" See line {tree.line} of that file."
                self.report(self.at, "unknown-key", f"{above} has no {shorten(steps[0])}.", hint)
                return None
            tree = tree.steps[steps.pop(0)]
        return tree

    def _once(self, job: Hashable, work: Callable[[Reporter], T]) -> T | None:
        def reported(report: Reporter) -> T | None:
            try:
                return work(report)
            except InputError as error:
                report.unreadable(self.file.path, error)
            except RecursionError:
                message = "The data is nested too deeply."
                report(Place(self.file.path, 1), "limit", message, "Flatten it.")
            except OSError as error:
                message = f"The file cannot be read: {error.strerror}."
                report(Place(self.file.path), "missing-file", message, "Check its permissions.")
            return None

        return self.docs.memo.once((job, self.file.path), reported, self.report)


def _read_text(file: DocsFile) -> str:
    if len(content := file.read(MAX_BYTES + 1)) > MAX_BYTES:
        message = f"The file is larger than {MAX_BYTES // 1_000_000} MB."
        raise InputError(1, "limit", message, "Split it, or trim it.")
    return decode(content, "bad-data").replace("\r\n", "\n").replace("\r", "\n")


def _read_data(file: DocsFile, report: Reporter) -> Tree | Table:
    """Raises `InputError`."""
    if not (text := _read_text(file)).strip():
        raise no_data()
    suffix = file.path.lower().rpartition(".")[2]
    if suffix in ("csv", "tsv"):
        return delimited.read_delimited(text, "," if suffix == "csv" else "\t", file.path, report)
    if suffix in ("yaml", "yml"):
        return trees.yaml_tree(text, file.path, report)
    return trees.json_tree(text) if suffix == "json" else trees.toml_tree(text)


def _tree_of(table: Table) -> Tree:
    keys = [column_key(heading) for heading in table.headings]
    rows = (
        (index, line, LinedDict(zip(keys, repeat(line), cells, strict=False)))
        for index, (line, *cells) in enumerate(zip(table.lines, *table.columns, strict=True))
    )
    return Tree(1, LinedList(rows))


def _hint_for_missing(relative: str, file: Path, docs: DocsFolder) -> str:
    """Names the data files in the folder that was meant, in its like-named ones, and in docs."""
    project = docs.project
    near = [project.docs_dir / path for path in docs.files if posixpath.basename(path) == file.name]
    with suppress(OSError, ValueError):
        near += file.parent.glob("*") if file.parent.is_dir() else file.parent.parent.glob("*/*")
    files = (each for each in sorted(near) if each.suffix.lower() in (*SUFFIXES, file.suffix))
    names = [Path(os.path.relpath(each, project.folder)).as_posix() for each in files]
    rule = "The path is relative to the site's configuration file."
    return f"{suggest(relative, dict.fromkeys(names))} {rule}" if names else rule


def _hint_for_step(tree: Tree, steps: list[str]) -> str:
    if not (known := list(tree.steps)):
        return "It holds no keys or items, so end the pointer there."
    if not steps[0]:
        return "Remove the extra '/'."
    if isinstance(tree.value, list):
        return f"It is a list, so give a position from 0 to {len(known) - 1}."
    rest = trees.step_of("/".join(steps))
    if escaped := next((key for key in known if f"{rest}~1".startswith(f"{key}~1")), None):
        return f"Did you mean '{escaped}'? In a key, '/' is written '~1', and '~' is '~0'."
    if "." in steps[0] and steps[0].partition(".")[0] in known:
        return f"Did you mean '{steps[0].replace('.', '/')}'?"
    return suggest(steps[0], known)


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
    # Cargo's `workspace = true` and a dynamic version only say where a tool gets the value.
    if node.child("workspace").value == "true":
        inner = name.partition("#")[2]
        hint = f"It is inherited. Point to '#/workspace{inner}' in the workspace's Cargo.toml."
    elif re.search(r"\.toml#.*/(version|dynamic)$", name):
        hint = _VERSION_HINT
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
