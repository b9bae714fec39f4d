"""CSV, TSV, JSON, YAML and TOML files as trees and tables."""

import posixpath

from mkdocs_webmcp._internal.diagnostics import InputError, Reporter
from mkdocs_webmcp._internal.source.tables.delimited import read_delimited
from mkdocs_webmcp._internal.source.tables.records import check_yaml_rows, table_of
from mkdocs_webmcp._internal.source.tables.table import MAX_BYTES, Table, bad_data
from mkdocs_webmcp._internal.source.tables.toml import toml_tree
from mkdocs_webmcp._internal.source.tables.trees import Tree, check_yaml_size, json_tree, yaml_tree
from mkdocs_webmcp._internal.source.text import decode, line_at

SUFFIXES = (".csv", ".tsv", ".json", ".yaml", ".yml", ".toml")


def text_of(content: bytes) -> str:
    if len(content) > MAX_BYTES:
        message = f"The file is larger than {MAX_BYTES // 1_000_000} MB."
        raise InputError(1, "limit", message, "Split it, or trim it.")
    return decode(content, "bad-data").replace("\r\n", "\n").replace("\r", "\n")


def read_data(content: bytes, path: str, report: Reporter, *, as_table: bool) -> Tree | Table:
    """With `as_table`, a file that is too large for one is refused early. Raises `InputError`."""
    text = text_of(content)
    if "\0" in text:
        line = line_at(text, text.index("\0"))
        raise bad_data(
            line, "The file is not UTF-8 text.", "Save it again with the encoding UTF-8."
        )
    if not text.strip():
        raise _no_data()
    suffix = posixpath.splitext(path)[1].lower()
    if suffix in (".csv", ".tsv"):
        return read_delimited("," if suffix == ".csv" else "\t", text, path, report)
    if suffix == ".json":
        return json_tree(text)
    if suffix == ".toml":
        return toml_tree(text)
    check_yaml_size(text)
    if as_table:
        check_yaml_rows(text)
    return yaml_tree(text, path, report)


def as_rows(data: Tree | Table, path: str) -> Table:
    """Raises `InputError`."""
    table = data if isinstance(data, Table) else table_of(data, path)
    if not table.headings:
        raise _no_data()
    return table


def _no_data() -> InputError:
    return bad_data(1, "The file holds no data.", "Add column names and rows.")
