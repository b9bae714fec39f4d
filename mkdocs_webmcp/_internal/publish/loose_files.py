"""Keeps track of the files that we write among the site's own, where anyone else's file wins.

A dirty build and a second `finish` find such files from before. A ledger of their digests tells
ours, which may be replaced or removed, from everyone else's.
"""

import hashlib
import json
import os
from collections.abc import Container, Mapping
from pathlib import Path

from mkdocs_webmcp._internal.pages.records import Settings
from mkdocs_webmcp._internal.publish.assets import write
from mkdocs_webmcp._internal.urls import ASSETS


def ledger_path(settings: Settings) -> str:
    return f"{settings.root}{ASSETS}/written.json"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _holds(file: Path, digest: str) -> bool:
    return file.is_file() and _digest(file.read_bytes()) == digest


def own_loose_files(settings: Settings) -> set[str]:
    """The paths, from the site's root, of those that are still as we wrote them."""
    try:
        ledger = json.loads((settings.site_dir / ledger_path(settings)).read_bytes())
    except (OSError, ValueError):
        return set()
    return {path for path, digest in ledger.items() if _holds(settings.site_dir / path, digest)}


def remove_loose_files(settings: Settings, kept: Container[str] = ()) -> None:
    for path in own_loose_files(settings):
        if path not in kept:
            (settings.site_dir / path).unlink()
    if ledger_path(settings) not in kept:
        (settings.site_dir / ledger_path(settings)).unlink(missing_ok=True)


def write_loose_files(settings: Settings, files: Mapping[str, str]) -> None:
    """Write each text to its path, unless someone else has a file or a folder there."""
    own, ledger = own_loose_files(settings), {}
    for path, text in files.items():
        if path in own or not os.path.lexists(settings.site_dir / path):
            write(settings.site_dir / path, text)
            ledger[path] = _digest(text.encode(errors="replace"))
    write(settings.site_dir / ledger_path(settings), json.dumps(ledger))
