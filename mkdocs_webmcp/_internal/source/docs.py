"""The files that forms can name: those under `docs_dir`, and those of the project around it."""

import os
import posixpath
import re
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import unquote

from mkdocs_webmcp._internal.diagnostics import Diagnostic, Place, Reporter, shorten, suggest
from mkdocs_webmcp._internal.urls import SiteUrl

T = TypeVar("T")

# Without a slash after it, only the commonest endings tell a host from a file such as `send.php`.
_HOST = re.compile(r"(?P<user>[^/@]+@)?(?:[\w-]+\.)+(?:[a-z]{2,}/|(?:com|org|net|io|dev)$)")


@dataclass(frozen=True)
class Project:
    """The site's folder and repository, and the files there that the builder does not know."""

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
        """The file that `path` leads to from `docs_dir`, once symbolic links are followed."""
        return Path(os.path.realpath(os.path.normpath(self.docs_dir / path)))

    def follow(self, relative: str) -> Path:
        file = Path(os.path.normpath(self.folder / relative))
        self.followed.setdefault(file, modification_time(file))
        return file

    def changes(self) -> dict[Path, int | None]:
        """The followed files that have changed since they were read, with their new times."""
        now = {file: modification_time(file) for file in list(self.followed)}
        return {file: time for file, time in now.items() if time != self.followed[file]}

    def in_messages(self, file: Path) -> str:
        """Diagnostics name every file as seen from `docs_dir`."""
        return Path(os.path.relpath(file, self.docs_dir)).as_posix()


def modification_time(file: Path) -> int | None:
    try:
        return file.stat().st_mtime_ns
    except (OSError, ValueError):
        return None


class Memo:
    """A cache that lasts one build, so nothing in it goes stale under `serve`."""

    def __init__(self) -> None:
        self._done: dict[Hashable, tuple[Any, list[Diagnostic]]] = {}

    def once(self, key: Hashable, work: Callable[[Reporter], T], report: Reporter) -> T:
        """Run `work` once for each key, and repeat its diagnostics to every caller."""
        if key not in self._done:
            own = Reporter()
            self._done[key] = work(own), own.found
        result: T
        result, found = self._done[key]
        report.found.extend(found)
        return result


@dataclass(frozen=True)
class DocsFile:
    """A file as the site builder knows it."""

    path: str
    """Relative to `docs_dir`."""
    url: str | None
    """Relative to the site's root; None if the file is not published."""
    is_withheld_draft: bool
    """Whether it is a draft that `serve` would show, but this build leaves out."""
    source: Path | bytes
    folder: str | None
    """Where the builder found it; None if a plugin made it."""

    def is_outside(self) -> bool:
        """Whether it is a link to a file elsewhere."""
        if not self.folder or isinstance(self.source, bytes):
            return False
        return not self.source.resolve().is_relative_to(Path(self.folder).resolve())

    def read(self, at_most: int) -> bytes:
        if isinstance(self.source, bytes):
            return self.source[:at_most]
        with self.source.open("rb") as opened:
            return opened.read(at_most)


@dataclass(frozen=True)
class DocsFolder:
    """The folder that a declaration's links are relative to."""

    files: Mapping[str, DocsFile]
    project: Project
    folder: str = ""
    memo: Memo = field(default_factory=Memo)
    """Keeps the data that is read from files. All the folders of one build share it."""
    if_placed: Reporter = field(default_factory=Reporter, compare=False)
    """Collects a form's uses of drafts. They are reported only if a built page shows the form."""

    def use_as_data(self, file: DocsFile, at: Place) -> None:
        """Note that a form reads this file. It is then published only if a page links to it."""
        self.project.data_sources.setdefault(self.project.real(file.path), at)
        if file.is_withheld_draft:
            message = f"{shorten(file.path)} is a draft, and this form would publish its data."
            hint = "Take it out of 'draft_docs', or make the form's page a draft too."
            self.if_placed(at, "missing-file", message, hint)

    def link(self, url: str, at: Place, report: Reporter) -> SiteUrl | str:
        """Resolve a link as in Markdown: one to a source file leads to where it is published."""
        path = url.split("#")[0].split("?")[0]
        if not path or path.startswith("/") or ":" in path:
            return url
        file = self.files.get(posixpath.normpath(posixpath.join(self.folder, unquote(path))))
        if file and file.url is not None:
            if file.is_withheld_draft:
                message = f"The link {shorten(url)} leads to a draft, which is not published."
                self.if_placed(at, "broken-link", message, "Take it out of 'draft_docs'.")
            return SiteUrl(file.url.removeprefix("./") + url[len(path) :])
        if path.endswith(".md"):
            pages = sorted(name for name in self.files if name.endswith(".md"))
            known = (posixpath.relpath(name, self.folder or ".") for name in pages)
            hint = "That page is not published." if file else suggest(path, known)
            report(at, "broken-link", f"The link {shorten(url)} leads to no page.", hint)
        elif host := _HOST.match(path):
            scheme = "mailto:" if host["user"] else "https://"
            message = f"{shorten(url)} has no '{scheme}', and so is a path on this site."
            report(at, "broken-link", message, f"Start it with '{scheme}', or else with './'.")
        return url
