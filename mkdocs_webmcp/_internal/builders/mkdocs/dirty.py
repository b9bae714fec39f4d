"""Keeps the manifest and the search whole under `--dirty`.

MkDocs then sends no events for unchanged pages, so we would never learn of their tools. We have
it build those pages after all, unless they have nothing to add.
"""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

from mkdocs_webmcp._internal.builders.mkdocs.inputs import source_text
from mkdocs_webmcp._internal.pages.records import Settings
from mkdocs_webmcp._internal.publish.assets import remove_published
from mkdocs_webmcp._internal.publish.loose_files import remove_loose_files
from mkdocs_webmcp._internal.publish.tags import linked_manifest, remove_moved_manifest
from mkdocs_webmcp._internal.site import PageSource, Site


def rebuild_pages_with_forms(site: Site, files: Files) -> None:
    # MkDocs would take a newer file of ours for an up-to-date copy of the author's.
    remove_loose_files(site.settings)
    pages = files.documentation_pages(inclusion=InclusionLevel.is_in_serve)
    sources = [PageSource(file.src_uri, source_text(file)) for file in pages]
    needs_all = site.needs_every_page or any(source.declares_search for source in sources)
    for file, source in zip(pages, sources, strict=True):
        path, output = _last_output(file)
        has_moved = remove_moved_manifest(site.settings, path, output)
        if needs_all or has_moved or site.must_rebuild(source, output):
            _have_built(file)


def undo_earlier_build(settings: Settings, files: Files) -> None:
    """Take out what a build has left from before the plugin was turned off."""
    # MkDocs is yet to copy the author's files, and so puts back any that are among ours.
    remove_loose_files(settings)
    remove_published(settings, ())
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
