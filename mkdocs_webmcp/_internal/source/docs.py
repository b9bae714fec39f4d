"""The files under `docs_dir`, as the site builder knows them."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from mkdocs_webmcp._internal.diagnostics import Place, Reporter, shorten, suggest
from mkdocs_webmcp._internal.source.memo import Memo
from mkdocs_webmcp._internal.source.project import Project
from mkdocs_webmcp._internal.urls import SiteUrl

# Without a slash after it, only the commonest endings tell a host from a file such as `send.php`.
_HOST = re.compile(r"(?P<user>[^/@]+@)?(?:[\w-]+\.)+(?:[a-z]{2,}/|(?:com|org|net|io|dev)$)")


@dataclass(frozen=True)
class DocsFile:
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
        self.project.use_as_data(file.path, at)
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
