"""Copies the runtime into the site."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from mkdocs_webmcp._internal.build.inspector import has_inspector
from mkdocs_webmcp._internal.build.records import PageRecord, Settings

RUNTIME = Path(__file__).parent.parent / "runtime"
ASSETS = "assets/webmcp"
_CSS_IMPORT = re.compile(r'@import ?"([^"]+)";')


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(errors="replace"))


@cache
def runtime_url() -> str:
    """The runtime's folder, from a language's root.

    It is named by its content. So a page that was left open across an upgrade fails to load a
    late module, and says so, where it would otherwise mix the modules of two releases.
    """
    digest = hashlib.sha256()
    for file in _files_in(RUNTIME):
        digest.update(file.relative_to(RUNTIME).as_posix().encode() + file.read_bytes())
    return f"{ASSETS}/{digest.hexdigest()[:10]}"


def runtime_parts(settings: Settings, pages: Iterable[PageRecord]) -> set[str]:
    """The files and folders of the runtime that these pages need."""
    parts = {"core", "page"} if settings.site_tools else set()
    for page in pages:
        parts |= {"core", "page"} if page.has_declared_forms else set()
        parts |= {"core", "page", "inspector"} if has_inspector(settings, page) else set()
        parts |= {"page/highlight.css"} if page.tools else set()
    return parts


def write_runtime(parts: Iterable[str], root: Path) -> None:
    for part in parts:
        for file in _files_in(RUNTIME / part):
            write(root / runtime_url() / file.relative_to(RUNTIME), _minified(file))


def _files_in(part: Path) -> list[Path]:
    files = part.rglob("*") if part.is_dir() else [part]
    return sorted(file for file in files if file.suffix in (".js", ".css"))


@cache
def _minified(file: Path) -> str:
    from rcssmin import cssmin
    from rjsmin import jsmin

    source = file.read_text(encoding="utf-8")
    if file.suffix == ".js":
        return str(jsmin(source))
    # An import would cost a second request before the page can be drawn.
    return _CSS_IMPORT.sub(lambda match: _minified(file.parent / match[1]), cssmin(source))
