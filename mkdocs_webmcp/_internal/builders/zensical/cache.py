"""What we do in Zensical's cache folder."""

from __future__ import annotations

import hashlib
from contextlib import suppress
from pathlib import Path

from mkdocs_webmcp._internal.builders.zensical.stamps import is_stamped


def cache_folder(project: Path) -> Path:
    return project / ".cache"


def forget_latest_page(cache: Path) -> None:
    """Leave the next run one page to render. With none, Zensical would not load the extension."""
    with suppress(OSError):
        entries = (file for file in cache.iterdir() if file.name.isdigit())
        for file in sorted(entries, key=lambda file: file.stat().st_mtime_ns, reverse=True):
            text = file.read_text(encoding="utf-8", errors="replace")
            # Other entries hold a page as the theme has wrapped it.
            if '"markdown":' in text and is_stamped(text):
                file.unlink()
                return


class Originals:
    """Each finished page as Zensical wrote it, so that a second `finish` starts from the same."""

    def __init__(self, cache: Path, site_dir: Path) -> None:
        self._folder = cache / "webmcp" / _digest(site_dir.relative_to(cache.parent).as_posix())
        self._folder.mkdir(parents=True, exist_ok=True)
        self._unused = set(self._folder.iterdir())

    def find(self, finished: str) -> str | None:
        file = self._folder / _digest(finished)
        return file.read_bytes().decode() if file.is_file() else None

    def keep(self, original: str, finished: str) -> None:
        file = self._folder / _digest(finished)
        file.write_bytes(original.encode())
        self._unused.discard(file)

    def drop_unused(self) -> None:
        for file in self._unused:
            file.unlink(missing_ok=True)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:24]
