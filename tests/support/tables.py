from pathlib import Path

from mkdocs_webmcp._internal.diagnostics import ERRORS, InputError, Place, Reporter
from mkdocs_webmcp._internal.source.docs import DocsFile, DocsFolder, Project
from mkdocs_webmcp._internal.source.sources import Source, split_source
from mkdocs_webmcp._internal.source.tables import column_key


def read(suffix, content, report=None):
    """A data file's column keys and rows. A pointer may follow the suffix. An error is raised."""
    content = content if isinstance(content, bytes) else content.encode()
    path, pointer = split_source(f"data{suffix}")
    file = DocsFile(path, url=None, is_withheld_draft=False, source=content, folder=None)
    docs, report = DocsFolder({}, Project(Path(), Path("docs"), None)), report or Reporter()
    table = Source(file, path, pointer, docs, Place("index.md", 1), report).table()
    if error := next((each for each in report.found if each.code in ERRORS), None):
        raise InputError(error.line, error.code, error.message, error.hint)
    rows = [list(row) for row in zip(*table.columns, strict=True)]
    return [column_key(heading) for heading in table.headings], rows
