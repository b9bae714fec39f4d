"""Checks `.meta.yml` files, through which Material's meta plugin can exclude a whole folder.

That plugin merges them into each page's `meta` unchecked, where a slip would publish the folder.
"""

from __future__ import annotations

import posixpath
from collections.abc import Mapping
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page

from mkdocs_webmcp._internal.builders.mkdocs import neighbours
from mkdocs_webmcp._internal.builders.mkdocs.inputs import means_yes, meta_value
from mkdocs_webmcp._internal.diagnostics import InputError, Place, Reporter
from mkdocs_webmcp._internal.source.docs import DocsFile
from mkdocs_webmcp._internal.source.front_matter import mentions_us, report_misspelt_block
from mkdocs_webmcp._internal.source.text import decode
from mkdocs_webmcp._internal.source.yaml_tree import DECLARATION_LIMITS, read_yaml

_MAX_BYTES = 4 * DECLARATION_LIMITS.characters + 4  # UTF-8 takes up to four for a character.


class MetaFiles:
    def __init__(
        self, files: Mapping[str, DocsFile], config: MkDocsConfig, report: Reporter
    ) -> None:
        self._report = report
        self._excluding: list[Place] = []
        name, loaded = neighbours.meta_file_name(config), neighbours.loaded_meta_files(config)
        for path in files:
            # `.meta.yaml` is an easy slip, which the meta plugin ignores and `check_page` reports.
            if posixpath.basename(path) in (name, ".meta.yaml") and (file := files.get(path)):
                content = loaded[path] if isinstance(loaded.get(path), dict) else {}
                try:
                    self._read(path, file.read(_MAX_BYTES))
                    _make_mergeable(content)
                except InputError as error:
                    report.unreadable(path, error)
                    content.clear()  # The meta plugin has no limits, and would crash on it.

    def _read(self, path: str, content: bytes) -> None:
        if not mentions_us(content.decode("utf-8-sig", errors="replace")):
            return
        # Imported late, as in `build/site.py`, since it imports pydantic.
        from mkdocs_webmcp._internal.build.declarations import read_page_settings

        # The rest of the file is not ours to find fault with, so its reports are dropped.
        meta = read_yaml(decode(content, "yaml-syntax"), path, Reporter())
        report_misspelt_block(meta, self._report)
        if not isinstance(meta.value, dict) or "webmcp" not in meta.value:
            return
        settings = read_page_settings(meta, self._report)
        if settings.exclude:
            self._excluding.append(meta.child("webmcp", "exclude"))
        if settings.inspector is not None:
            message = "'inspector' is read from a page's own front matter only."
            hint = "Move it there, or use the 'inspector' option."
            self._report(meta.child("webmcp", "inspector"), "stray-key", message, hint)

    def check_page(self, page: Page) -> None:
        """Call this once other plugins have filled the page's `meta`."""
        if meta_value(page, "webmcp", "exclude") is not None:
            return
        for at in self._excluding:
            if page.file.src_uri.startswith(at.path.removesuffix(posixpath.basename(at.path))):
                self._report(
                    at,
                    "unread-exclude",
                    "This 'exclude' does not reach the folder's pages, so they are listed.",
                    "Turn on Material's 'meta' plugin, and name the file '.meta.yml'.",
                )


def _make_mergeable(content: dict[str, Any]) -> None:
    """The meta plugin raises a TypeError where a page's value has another type than the file's."""
    if not isinstance(block := content.get("webmcp"), dict):
        content.pop("webmcp", None)
    elif (exclude := block.pop("exclude", None)) is not None:
        block["exclude"] = means_yes(exclude)
