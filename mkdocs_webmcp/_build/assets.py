"""Copies the runtime into the site."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

RUNTIME = Path(__file__).parent.parent / "_runtime"
ASSETS = "assets/webmcp"
SHARED_MODULES = ("webmcp.js", "fetch-json.js", "fold.js")


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(errors="replace"))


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

    return str({".js": jsmin, ".css": cssmin}[file.suffix](file.read_text(encoding="utf-8")))
