"""Sources: `PATH` or `PATH#/json/pointer`, a data file of the project or a place in one."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from mkdocs_webmcp._internal.diagnostics import InputError, Place, Reporter, shorten, suggest
from mkdocs_webmcp._internal.source.docs import DocsFile, DocsFolder
from mkdocs_webmcp._internal.source.node import LinedDict, LinedList, Node
from mkdocs_webmcp._internal.source.tables import SUFFIXES, as_rows, read_data, text_of
from mkdocs_webmcp._internal.source.tables.records import column_of, table_of_rows
from mkdocs_webmcp._internal.source.tables.table import MAX_BYTES, Table, column_key
from mkdocs_webmcp._internal.source.tables.trees import Tree, too_deep
from mkdocs_webmcp._internal.source.yaml_tree import MAX_DEPTH

T = TypeVar("T")

# Only a `#` after a file's ending starts the pointer, so that a folder may be named `c#`.
_SOURCE = re.compile(r"(?P<path>.*?\.\w+)#(?P<pointer>.*)", re.DOTALL)


def read_source(written: str, docs: DocsFolder, at: Place, report: Reporter) -> Node | None:
    """The value that `written` names, or None once a fault is reported.

    It is made of texts as they are spelt, None for null, `LinedDict` and `LinedList`. A CSV or TSV
    file is a list of mappings, whose keys are as `column_key` spells them. All callers share the
    value, so none may change it.
    """
    if not (found := _find(written, docs, at, report)):
        return None
    path, pointer, tree = found
    return _once(docs, "source", path, pointer, lambda _: _node(path, tree), report)


def read_source_table(
    written: str, docs: DocsFolder, at: Place, report: Reporter, *, keys_suffice: bool = False
) -> Table | None:
    """The source's rows as a lookup reads them: nested keys are joined, as in `price_net`.

    A list of texts is the column `value`. With `keys_suffice`, a pointer to a mapping gives only
    the column `key`, so that it does not matter what the keys lead to.
    """
    if not (found := _find(written, docs, at, report)):
        return None
    path, pointer, tree = found
    if not isinstance(tree.value, dict | list):
        message = f"{shorten(written, 200)} is {'empty' if tree.value is None else 'one value'}."
        report(at, "bad-data", message, "Point to a list or a mapping.")
        return None
    is_keyed = isinstance(tree.value, dict)
    if is_keyed and pointer and keys_suffice:
        return _once(docs, "keys", path, pointer, lambda _: column_of(tree, path), report)
    if not is_keyed and not any(isinstance(item, dict | list) for item in tree.value):
        return _once(docs, "items", path, pointer, lambda _: column_of(tree, path), report)
    if pointer:
        return _once(docs, "rows", path, pointer, lambda _: table_of_rows(tree, path), report)
    located = _locate(split_source(written)[0], docs, at, report)
    return read_file_table(*located, docs, report) if located else None


def read_file_table(
    path: str, file: DocsFile | Path, docs: DocsFolder, report: Reporter
) -> Table | None:
    """A whole file's rows, wherever in it they are. `path` names the file in messages."""

    def work(report: Reporter) -> Table | None:
        data = _read_file(path, file, docs, report, as_table=True)
        return as_rows(data, path) if data else None

    return _once(docs, "table", path, "", work, report)


def _once(
    docs: DocsFolder,
    job: Hashable,
    path: str,
    pointer: str,
    work: Callable[[Reporter], T],
    report: Reporter,
) -> T | None:
    def reported(report: Reporter) -> T | None:
        try:
            return work(report)
        except InputError as error:
            report.unreadable(path, error)
        except OSError as error:
            message = f"The file cannot be read: {error.strerror}."
            report(Place(path), "missing-file", message, "Check its permissions.")
        return None

    return docs.memo.once((job, path, pointer), reported, report)


def _read_file(
    path: str, file: DocsFile | Path, docs: DocsFolder, report: Reporter, *, as_table: bool = False
) -> Tree | Table | None:
    def work(report: Reporter) -> Tree | Table:
        return read_data(_content(file), path, report, as_table=as_table)

    return _once(docs, "file", path, "", work, report)


def _content(file: DocsFile | Path) -> bytes:
    if not isinstance(file, Path):
        return file.read(MAX_BYTES + 1)
    with file.open("rb") as opened:
        return opened.read(MAX_BYTES + 1)


def read_text(relative: str, docs: DocsFolder, at: Place, report: Reporter) -> str | None:
    """Any text file of the project. Its lines end in LF."""
    if not (located := _locate(relative, docs, at, report)):
        return None
    path, file = located
    return _once(docs, "text", path, "", lambda _: text_of(_content(file)), report)


def is_data_file(path: str) -> bool:
    return path.lower().endswith(SUFFIXES)


def hint_for_version(path: str, pointer: str) -> str | None:
    """For a version that a TOML file lacks. The keys near it only say how a tool gets it."""
    if not path.lower().endswith(".toml") or not re.search(r"/(version|dynamic)$", pointer):
        return None
    return (
        "Read a version that is kept elsewhere from its own file, as in: "
        "{from: src/app/__init__.py, match: '__version__ = \"(.+)\"'}."
    )


def split_source(written: str) -> tuple[str, str]:
    found = _SOURCE.fullmatch(written)
    return (found["path"], found["pointer"]) if found else (written, "")


def _locate(
    relative: str, docs: DocsFolder, at: Place, report: Reporter
) -> tuple[str, DocsFile | Path] | None:
    """The file's name in messages, and the file."""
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
    if not known:
        # A symbolic link in `docs_dir` may lead to it.
        docs.project.use_as_data(path, at)
        return path, file
    docs.use_as_data(known, at)
    return known.path, known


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


def _find(
    written: str, docs: DocsFolder, at: Place, report: Reporter
) -> tuple[str, str, Tree] | None:
    """The file's name in messages, the pointer, and what that points to."""
    relative, pointer = split_source(written)
    if not (located := _locate(relative, docs, at, report)):
        return None
    if not is_data_file(relative):
        message = f"{shorten(relative)} is not a kind of file that can be a source."
        report(at, "invalid-value", message, f"Save it as one of: {', '.join(SUFFIXES)}.")
        return None
    if pointer and not pointer.startswith("/"):
        # A dot between digits is part of a key, as in `3.10`.
        meant = pointer if "/" in pointer else re.sub(r"(?<!\d)\.|\.(?!\d)", "/", pointer)
        hint = f"Write '{relative}#/{meant}', with a '/' before each key."
        report(at, "invalid-value", f"The pointer {shorten(pointer)} must start with '/'.", hint)
        return None
    if not (data := _read_file(*located, docs, report)):
        return None
    path = located[0]
    tree = _rows_as_tree(data, docs, report) if isinstance(data, Table) else data
    steps = pointer.split("/")[1:]
    for depth, step in enumerate(steps):
        above = "".join(f"/{each}" for each in steps[:depth])
        members = _members(tree, path, above, docs, report)
        if step not in members:
            message = f"{relative}{above and '#'}{above} has no {shorten(step)}."
            hint = _hint_for_step(tree, list(members), steps[depth:])
            if isinstance(tree.value, dict):
                hint = hint_for_version(path, f"/{step}") or hint
            report(at, "unknown-key", message, f"{hint} See line {tree.line} of that file.")
            return None
        tree = members[step]
    return path, pointer, tree


def _members(
    tree: Tree, path: str, pointer: str, docs: DocsFolder, report: Reporter
) -> dict[str, Tree]:
    """The members of a mapping or a list, each under the step that a pointer has for it."""

    def work(_: Reporter) -> dict[str, Tree]:
        members = tree.members() if isinstance(tree.value, dict | list) else ()
        return {
            str(index) if key is None else key.replace("~", "~0").replace("/", "~1"): member
            for index, (key, member) in enumerate(members)
        }

    return docs.memo.once(("members", path, pointer), work, report)


def _hint_for_step(tree: Tree, known: list[str], steps: list[str]) -> str:
    if not known:
        return "It holds no keys or items, so end the pointer there."
    if not steps[0]:
        return "Remove the extra '/'."
    if isinstance(tree.value, list):
        return f"It is a list, so give a position from 0 to {len(known) - 1}."
    rest = "/".join(steps).replace("~", "~0").replace("/", "~1")
    if escaped := next((key for key in known if f"{rest}~1".startswith(f"{key}~1")), None):
        return f"Did you mean '{escaped}'? In a key, '/' is written '~1', and '~' is '~0'."
    if "." in steps[0] and steps[0].partition(".")[0] in known:
        return f"Did you mean '{steps[0].replace('.', '/')}'?"
    return suggest(steps[0], known)


def _rows_as_tree(table: Table, docs: DocsFolder, report: Reporter) -> Tree:
    def work(_: Reporter) -> Tree:
        keys, rows = [column_key(heading) for heading in table.headings], LinedList()
        for line, *cells in zip(table.lines, *table.columns, strict=True):
            row = LinedDict()
            row.update(zip(keys, cells, strict=True))
            row.lines = dict.fromkeys(keys, line)
            rows.lines[len(rows)] = line
            rows.append(row)
        return Tree(1, rows)

    return docs.memo.once(("tree", table.path), work, report)


def _node(path: str, tree: Tree) -> Node:
    return Node(path, tree.line, _lined(tree, 0))


def _lined(tree: Tree, depth: int) -> object:
    """The readers of other formats than JSON have already made their values so."""
    value = tree.value
    if isinstance(value, bool):
        return str(value).lower()
    if type(value) not in (dict, list):
        return value
    if depth > MAX_DEPTH:
        raise too_deep()
    members: Any = LinedDict() if isinstance(value, dict) else LinedList()
    for index, (key, member) in enumerate(tree.members()):
        members.lines[index if key is None else key] = member.line
        if key is None:
            members.append(_lined(member, depth + 1))
        else:
            members[key] = _lined(member, depth + 1)
    return members
