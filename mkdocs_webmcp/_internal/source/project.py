"""The project around `docs_dir`: its repository, and files that the site builder does not know."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from mkdocs_webmcp._internal.diagnostics import Place


@dataclass(frozen=True)
class Project:
    folder: Path
    """The folder that holds the configuration file."""
    docs_dir: Path
    repo_url: str | None
    highlight_class: str | None = None
    """The class around the site's code blocks, if Pygments highlights them."""
    followed: dict[Path, int | None] = field(default_factory=dict, compare=False)
    """The files that forms have asked for, with their modification times; None for a missing one.

    A site builder has to watch these itself.
    """
    data_sources: dict[Path, Place] = field(default_factory=dict, compare=False)
    """The real paths of the files that forms read as data, and where they first do."""

    def real(self, path: str) -> Path:
        """From a path as messages have it, the one that all symbolic links to its file share."""
        return Path(os.path.realpath(os.path.normpath(self.docs_dir / path)))

    def use_as_data(self, path: str, at: Place) -> None:
        self.data_sources.setdefault(self.real(path), at)

    def follow(self, relative: str) -> Path:
        file = Path(os.path.normpath(self.folder / relative))
        self.followed.setdefault(file, _modification_time(file))
        return file

    def changes(self) -> dict[Path, int | None]:
        """The followed files that have changed since they were read, with their new times."""
        now = {file: _modification_time(file) for file in list(self.followed)}
        return {file: time for file, time in now.items() if time != self.followed[file]}

    def in_messages(self, file: Path) -> str:
        """Diagnostics name every file as seen from `docs_dir`."""
        return Path(os.path.relpath(file, self.docs_dir)).as_posix()


def _modification_time(file: Path) -> int | None:
    try:
        return file.stat().st_mtime_ns
    except (OSError, ValueError):
        return None
