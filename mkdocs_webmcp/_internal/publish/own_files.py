"""Writes and removes our files in the site, and nobody else's.

The assets have a folder to themselves. Loose files stand among the site's own, where anyone else's
file wins. A dirty build and a second `finish` find such files from before, and a ledger of their
digests tells ours, which may be replaced or removed, from everyone else's.
"""

import json
import os
import re
from collections.abc import Container, Mapping
from html import unescape
from pathlib import Path

from mkdocs_webmcp._internal.pages.records import Settings
from mkdocs_webmcp._internal.publish.withholding import published_at
from mkdocs_webmcp._internal.schema import is_manifest
from mkdocs_webmcp._internal.source.docs import DocsFile
from mkdocs_webmcp._internal.urls import ASSETS, digest

# A minifier may have dropped the quotes.
_MANIFEST_LINK = re.compile(r"""<link rel=["']?webmcp["']? href=(?:"([^"]*)"|([^\s>]+))""")


def write(path: Path, content: str | bytes) -> None:
    """A file that is already right is left alone: `zensical serve` reloads pages on a write."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    if not path.is_file() or path.read_bytes() != data:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def replace_own_files(
    settings: Settings,
    assets: Mapping[str, str | bytes],
    loose: Mapping[str, str],
    sources: Mapping[str, DocsFile],
) -> None:
    """Write our files, and remove an earlier build's, which may tell of pages now private."""
    authors = filter(None, (published_at(sources[path]) for path in sources if ASSETS in path))
    manifest = settings.root + settings.manifest
    replace_loose_files(settings, loose)
    remove_published(settings, kept={*assets, *loose, *authors, manifest, _ledger_path(settings)})
    for path, content in assets.items():
        write(settings.site_dir / path, content)


def remove_published(settings: Settings, kept: Container[str]) -> None:
    """Remove the manifest and the assets, apart from the `kept` paths from the site's root."""
    root = settings.site_dir / settings.root
    files = [file for file in (root / ASSETS).rglob("*") if file.is_file()]
    if _holds_manifest(manifest := root / settings.manifest):
        files.append(manifest)
    for file in files:
        if file.relative_to(settings.site_dir).as_posix() not in kept:
            file.unlink()
    for folder, _, _ in os.walk(root / ASSETS, topdown=False):
        if not any(Path(folder).iterdir()):
            Path(folder).rmdir()


def replace_loose_files(settings: Settings, files: Mapping[str, str]) -> None:
    """Write each text, unless someone else has a file or a folder there, and remove our others."""
    own, ledger = own_loose_files(settings), {}
    for path in own - files.keys():
        (settings.site_dir / path).unlink()
    for path, text in files.items():
        if path in own or not os.path.lexists(settings.site_dir / path):
            write(settings.site_dir / path, text)
            ledger[path] = digest(text, 16)
    if files:
        write(settings.site_dir / _ledger_path(settings), json.dumps(ledger))
    else:
        (settings.site_dir / _ledger_path(settings)).unlink(missing_ok=True)


def own_loose_files(settings: Settings) -> set[str]:
    """The paths, from the site's root, of those that are still as we wrote them."""
    try:
        ledger = json.loads((settings.site_dir / _ledger_path(settings)).read_bytes())
    except (OSError, ValueError):
        return set()
    return {path for path, noted in ledger.items() if _has_digest(settings.site_dir / path, noted)}


def _ledger_path(settings: Settings) -> str:
    return f"{settings.root}{ASSETS}/written.json"


def _has_digest(file: Path, noted: str) -> bool:
    return file.is_file() and digest(file.read_bytes(), 16) == noted


def linked_manifest(page: Path, document: str) -> Path | None:
    """The manifest that a built page names. None if we have not added our tags to it."""
    if not (link := _MANIFEST_LINK.search(document)):
        return None
    return Path(os.path.normpath(page.parent / unescape(link[1] or link[2] or "")))


def remove_moved_manifest(settings: Settings, page: Path, document: str) -> bool:
    """Whether an earlier build's page names a manifest at another path, which is then removed."""
    old = linked_manifest(page, document)
    if not old or old == settings.site_dir / settings.root / settings.manifest:
        return False
    if old.is_relative_to(settings.site_dir) and _holds_manifest(old):
        old.unlink()
    return True


def _holds_manifest(file: Path) -> bool:
    # Unlike `Path.is_file`, this takes any name, however long.
    return os.path.isfile(file) and is_manifest(file.read_bytes())  # noqa: PTH113
