"""Has MkDocs build again what it would take for unchanged, under `--dirty` and `serve`.

Under `--dirty` it sends no events for unchanged pages, so we would never learn of their tools. We
have it build those pages after all, unless they have nothing to add.
"""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread
from time import time_ns

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

from mkdocs_webmcp._internal.builders.mkdocs.inputs import source_text
from mkdocs_webmcp._internal.pages.metadata import PageSource
from mkdocs_webmcp._internal.pages.records import Settings
from mkdocs_webmcp._internal.publish.own_files import (
    linked_manifest,
    remove_moved_manifest,
    remove_published,
    replace_loose_files,
)
from mkdocs_webmcp._internal.site import Site
from mkdocs_webmcp._internal.source.docs import Project

_SECONDS_BETWEEN_LOOKS = 0.3


def rebuild_pages_with_forms(site: Site, files: Files) -> None:
    # MkDocs would take a newer file of ours for an up-to-date copy of the author's.
    replace_loose_files(site.settings, {})
    pages = files.documentation_pages(inclusion=InclusionLevel.is_in_serve)
    sources = [PageSource(file.src_uri, source_text(file)) for file in pages]
    needs_all = site.forms.needs_every_page or any(each.declares("search") for each in sources)
    for file, source in zip(pages, sources, strict=True):
        path, output = _last_output(file)
        has_moved = remove_moved_manifest(site.settings, path, output)
        if needs_all or has_moved or site.forms.must_rebuild(source, output):
            _have_built(file)


def undo_earlier_build(settings: Settings, files: Files) -> None:
    """Take out what a build has left from before the plugin was turned off."""
    # MkDocs is yet to copy the author's files, and so puts back any that are among ours.
    replace_loose_files(settings, {})
    remove_published(settings, kept=())
    for file in files.documentation_pages(inclusion=InclusionLevel.is_in_serve):
        if linked_manifest(*_last_output(file)):
            _have_built(file)


def stale_pages(config: MkDocsConfig, files: list[File], serving: bool) -> set[str]:
    """MkDocs leaves the page of a source that is gone, or that it no longer builds."""
    unbuilt = {InclusionLevel.EXCLUDED, None if serving else InclusionLevel.DRAFT}
    current = {file.dest_uri for file in files if file.inclusion not in unbuilt}
    site_dir = Path(config.site_dir)
    found = {file.relative_to(site_dir).as_posix() for file in site_dir.rglob("*.html")}
    return found - current - config.theme.static_templates


def _have_built(file: File) -> None:
    # MkDocs has no other way to ask for an unchanged page to be built.
    vars(file)["is_modified"] = lambda: True


def _last_output(file: File) -> tuple[Path, str]:
    """Where the page is built to, and the text there, which is empty before its first build."""
    path = Path(file.abs_dest_path)
    return path, path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""


class Watcher:
    """Has `mkdocs serve` follow the files outside `docs_dir` that forms name.

    MkDocs' watch on a file ends when the file is deleted, and misses its creation. A watch on its
    folder, which is often the project's, would rebuild at every line that a log there gets. So we
    look at the files ourselves, and tell MkDocs through a file of our own, which it watches.
    """

    def __init__(self) -> None:
        self._projects: list[Project] = []
        self._stopped = Event()

    def follow(self, projects: list[Project]) -> None:
        """`projects` are those of a finished build, one for each language."""
        self._projects = projects

    def start(self, watch: Callable[[str], None]) -> None:
        folder = TemporaryDirectory(prefix="webmcp-")
        watch(folder.name)
        Thread(target=self._keep_looking, args=[folder], daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _keep_looking(self, folder: TemporaryDirectory[str]) -> None:
        told = None
        with folder:
            while not self._stopped.wait(_SECONDS_BETWEEN_LOOKS):
                changes = [project.changes() for project in self._projects]
                if any(changes) and changes != told:
                    Path(folder.name, "changed").write_text(str(time_ns()))
                told = changes
