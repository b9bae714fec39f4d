"""Copies the runtime into the site."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from mkdocs_webmcp._build.inspector import has_inspector
from mkdocs_webmcp._build.records import PageRecord, Settings

RUNTIME = Path(__file__).parent.parent / "_runtime"
ASSETS = "assets/webmcp"
_CSS_IMPORT = re.compile(r'@import ?"([^"]+)";')


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(errors="replace"))


def runtime_parts(settings: Settings, pages: Iterable[PageRecord]) -> set[str]:
    parts = {"forms", "site"} if settings.site_tools else set()
    for page in pages:
        parts |= {"forms", "backends"} if page.has_declared_forms else set()
        parts |= {"site"} if page.search_form else set()
        parts |= {"forms", "inspector"} if has_inspector(settings, page) else set()
        parts |= {"highlight.css"} if page.tools else set()
    # The scripts at the runtime's top level are shared by its folders.
    if parts - {"highlight.css"}:
        parts |= {file.name for file in RUNTIME.glob("*.js")}
    return parts


def write_runtime(parts: Iterable[str], target: Path) -> None:
    """`parts` are files or folders of the runtime."""
    for part in parts:
        source = RUNTIME / part
        for file in source.iterdir() if source.is_dir() else [source]:
            write(target / file.relative_to(RUNTIME), _minified(file))


@cache
def _minified(file: Path) -> str:
    from rcssmin import cssmin
    from rjsmin import jsmin

    source = file.read_text(encoding="utf-8")
    if file.suffix == ".js":
        return str(jsmin(source))
    # An import would cost a second request before the page can be drawn.
    return _CSS_IMPORT.sub(lambda match: _minified(file.parent / match[1]), cssmin(source))
