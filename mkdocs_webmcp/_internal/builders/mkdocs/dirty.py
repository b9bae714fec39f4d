"""Keeps the manifest and the search whole under `--dirty`.

MkDocs then sends no events for unchanged pages, so we would never learn of their tools. While
serving, such a page keeps its record from the build before. Where there is none to keep, we have
MkDocs build the page after all, unless it has nothing to add.
"""

from __future__ import annotations

import re
from pathlib import Path

from mkdocs.structure.files import Files

from mkdocs_webmcp._internal.build.records import PageRecord
from mkdocs_webmcp._internal.build.site import PageSource, Site
from mkdocs_webmcp._internal.builders.mkdocs.files import source_text
from mkdocs_webmcp._internal.source.markers import MARKER
from mkdocs_webmcp._internal.source.project import Project

_TOOL_ATTRIBUTE = re.compile(rb"tool(name|description)", re.IGNORECASE)


class DirtyBuilds:
    def __init__(self) -> None:
        # Each language is a build of its own, so all are kept by its root.
        self._inputs: dict[str, object] = {}
        self._records: dict[str, dict[str, PageRecord]] = {}
        self._projects: dict[str, Project] = {}

    def prepare(self, site: Site, files: Files) -> None:
        root, inputs = site.settings.root, (site.settings, _modification_times(site, files))
        kept = {}
        if self._inputs.get(root) == inputs and not self._projects[root].has_changed():
            kept = self._records[root]
            # The pages that are kept will not ask for their files again.
            site.project.followed.update(self._projects[root].followed)
        self._projects[root] = site.project
        self._inputs[root], self._records[root] = inputs, site.pages

        pages = files.documentation_pages(inclusion=lambda level: level.is_in_serve())
        unchanged = {file.src_uri: file for file in pages if not file.is_modified()}
        site.pages.update((path, kept[path]) for path in unchanged if path in kept)
        if not (unknown := [file for path, file in unchanged.items() if path not in kept]):
            return
        sources = {file.src_uri: PageSource(file.src_uri, source_text(file)) for file in pages}
        needs_all = site.needs_every_page or any(map(_declares_search, sources.values()))
        for file in unknown:
            if needs_all or _has_forms(site, sources[file.src_uri], Path(file.abs_dest_path)):
                vars(file)["is_modified"] = lambda: True


def _modification_times(site: Site, files: Files) -> dict[Path, int]:
    """Of every file but the pages. A change to any of them may change any page's forms."""
    settings = site.settings
    paths = [
        Path(f.abs_src_path) for f in files if f.abs_src_path and not f.is_documentation_page()
    ]
    paths += [path for folder in settings.partial_dirs for path in Path(folder).glob("webmcp/*")]
    paths += [settings.shared_forms] if settings.shared_forms else []
    return {path: path.stat().st_mtime_ns for path in paths if path.exists()}


def _declares_search(source: PageSource) -> bool:
    forms = source.front_matter and source.front_matter.child("webmcp", "forms").value
    return isinstance(forms, list) and any(isinstance(f, dict) and "search" in f for f in forms)


def _has_forms(site: Site, source: PageSource, last_output: Path) -> bool:
    return bool(
        source.front_matter
        or source.report.found
        or MARKER.search(source.text)
        or site.shared_forms_for(source.path)
        # Hand-written forms, and those that an included file places.
        or _TOOL_ATTRIBUTE.search(last_output.read_bytes())
    )
