"""`--dirty` skips the events of unchanged pages, which would drop their tools from the manifest.

A skipped page keeps the record of its last build. One that matters to us and has no record, as in
a new process, is built after all.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from mkdocs.structure.files import File, Files

from mkdocs_webmcp._internal.build.records import PageRecord
from mkdocs_webmcp._internal.build.site import Site

_USES_US = re.compile(rb"web.?mcp|<!--\s*form|tool(name|description)", re.IGNORECASE)
_MAY_SEARCH = re.compile(rb"""\bsearch["']?:\s*["']?(true|yes|on)\b""", re.IGNORECASE)


class DirtyBuilds:
    def __init__(self) -> None:
        self._last: dict[str, tuple[object, dict[str, PageRecord]]] = {}

    def prepare(self, site: Site, files: Files) -> None:
        settings = site.settings
        inputs = (settings, _stamps(_other_inputs(site, files)))
        last_inputs, records = self._last.get(settings.root, (None, {}))
        self._last[settings.root] = (inputs, site.pages)
        pages = files.documentation_pages(inclusion=lambda level: level.is_in_serve())
        unchanged = [file for file in pages if not file.is_modified()]
        if inputs == last_inputs:
            site.pages.update(
                (f.src_uri, records[f.src_uri]) for f in unchanged if f.src_uri in records
            )
        unknown = [file for file in unchanged if file.src_uri not in site.pages]
        everything = bool(unknown) and (settings.site_tools or _may_search(site, pages))
        for file in unknown:
            if everything or site.shared_forms_for(file.src_uri) or _uses_us(file):
                vars(file)["is_modified"] = lambda: True


def _other_inputs(site: Site, files: Files) -> Iterable[Path]:
    """The files besides its own source that a page's forms may be made from."""
    # Imported here, so that builds which are not dirty do not pay for it.
    from mkdocs_webmcp._internal.source.tables import READERS

    data_and_handlers = (*READERS, ".js", ".mjs")
    if site.settings.shared_forms:
        yield site.settings.shared_forms
    for file in files:
        if file.abs_src_path and file.src_uri.lower().endswith(data_and_handlers):
            yield Path(file.abs_src_path)
    for folder in site.settings.partial_dirs:
        yield from Path(folder).glob("webmcp/*")


def _stamps(paths: Iterable[Path]) -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in paths if path.exists()}


def _may_search(site: Site, pages: Iterable[File]) -> bool:
    shared = site.settings.shared_forms
    sources = [file.content_bytes for file in pages] + ([shared.read_bytes()] if shared else [])
    return any(map(_MAY_SEARCH.search, sources))


def _uses_us(file: File) -> bool:
    # The old output also tells of forms and markers that came from included files.
    built = Path(file.abs_dest_path).read_bytes()
    return bool(_USES_US.search(file.content_bytes)) or b"toolname" in built
