"""Publishes the files of the runtime that a site's pages need."""

import hashlib
import os
from collections.abc import Container, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mkdocs_webmcp._internal.pages.inspector import has_inspector
from mkdocs_webmcp._internal.pages.records import KINDS_THAT_RUN, PageRecord, Settings
from mkdocs_webmcp._internal.render.html import compact_json
from mkdocs_webmcp._internal.render.strings import is_right_to_left, strings_for
from mkdocs_webmcp._internal.schema.tool import is_manifest
from mkdocs_webmcp._internal.site_tools.definitions import SITE_TOOLS
from mkdocs_webmcp._internal.urls import ASSETS

BUNDLES = Path(__file__).parents[1] / "bundles"
HEADLESS_SCRIPT = "core/headless.js"
INSPECTOR_SCRIPT = "inspector/inspector.js"
_SITE_TOOLS = ("page/site/tools.js", "page/site/calls.js")


class Asset(NamedTuple):
    path: str
    """From the runtime's folder."""
    text: str


def write(path: Path, text: str) -> None:
    """A file that is already right is left alone: `zensical serve` reloads pages on a write."""
    content = text.encode(errors="replace")
    if not path.is_file() or path.read_bytes() != content:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def holds_manifest(file: Path) -> bool:
    # Unlike `Path.is_file`, this takes any name, however long.
    return os.path.isfile(file) and is_manifest(file.read_bytes())  # noqa: PTH113


def remove_published(settings: Settings, kept: Container[str]) -> None:
    """Remove the manifest and the assets, apart from the `kept` paths from the site's root."""
    root = settings.site_dir / settings.root
    files = [file for file in (root / ASSETS).rglob("*") if file.is_file()]
    if holds_manifest(manifest := root / settings.manifest):
        files.append(manifest)
    for file in files:
        if file.relative_to(settings.site_dir).as_posix() not in kept:
            file.unlink()
    for folder, _, _ in os.walk(root / ASSETS, topdown=False):
        if not any(Path(folder).iterdir()):
            Path(folder).rmdir()


@cache
def _bundles() -> dict[str, str]:
    """What `make bundle` has made of the runtime, by its path."""
    files = sorted(file for file in BUNDLES.rglob("*") if file.is_file())
    return {file.relative_to(BUNDLES).as_posix(): file.read_text("utf-8") for file in files}


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]


@cache
def runtime_url() -> str:
    """The runtime's folder, from a language's root.

    It is named by its content. So a page that was left open across an upgrade fails to load a
    late module, and says so, where it would otherwise mix the modules of two releases.
    """
    return f"{ASSETS}/{_digest(repr(_bundles()))}"


@cache
def _generated(name: str, code: str) -> Asset:
    """A script that holds the site's own data. It stands beside the runtime's, named by content."""
    return Asset(f"{name}.{_digest(code)}.js", code)


def _bundled(path: str) -> Asset:
    return Asset(path, _bundles()[path])


def site_tools_script() -> Asset:
    """The definitions are in the script itself, so that the tools are there by the page's load."""
    tools = compact_json([tool.entry() for tool in SITE_TOOLS])
    code = f'import{{registerAll}}from"./{_SITE_TOOLS[0]}";registerAll({tools})'
    return _generated("site-tools", code)


def _texts_script(settings: Settings, language: str) -> Asset:
    """It does what `runtime/page/provide.js` does."""
    texts = strings_for(language, settings.strings).for_runtime
    arguments = compact_json([f"texts:{language}", texts])
    code = f'customElements.whenDefined("webmcp-form").then(form=>form.provide(...{arguments}))'
    return _generated("texts", code)


def _declared_kinds(page: PageRecord) -> set[str]:
    return {placed.tool.kind for placed in page.tools} - {"html"}


def form_scripts(settings: Settings, page: PageRecord) -> list[Asset]:
    """The element comes last, and so finds all that its forms need."""
    if not page.has_declared_forms:
        return []
    backends = {"link" if kind == "github_issue" else kind for kind in _declared_kinds(page)}
    paths = [f"page/backends/{kind}.js" for kind in sorted(backends)]
    paths += ["page/picker/index.js"] if page.has_features else []
    return [_texts_script(settings, page.info.language), *map(_bundled, [*paths, "page/form.js"])]


def style_sheets(page: PageRecord) -> list[str]:
    if not page.has_declared_forms:
        return ["page/highlight.css"] if page.tools else []
    kinds = _declared_kinds(page)
    is_needed = {
        "page/picker.css": page.has_pickers,
        "page/form.css": not page.has_pickers,
        "page/code.css": not page.has_pickers and "template" in kinds,
        "page/results.css": kinds & {"lookup", "search"},
        "page/right-to-left.css": is_right_to_left(page.info.language),
    }
    return [sheet for sheet in is_needed if is_needed[sheet]]


def _needed(settings: Settings, pages: Iterable[PageRecord]) -> Iterator[Asset]:
    if settings.site_tools:
        yield site_tools_script()
        yield from map(_bundled, (*_SITE_TOOLS, HEADLESS_SCRIPT))
    for page in pages:
        yield from form_scripts(settings, page)
        yield from map(_bundled, style_sheets(page))
        if _declared_kinds(page) & KINDS_THAT_RUN:
            yield _bundled(HEADLESS_SCRIPT)
        if has_inspector(settings, page):
            yield from (_bundled(path) for path in _bundles() if path.startswith("inspector/"))


def write_runtime(settings: Settings, pages: Iterable[PageRecord]) -> list[str]:
    """Returns the files' paths from the site's root."""
    folder = settings.root + runtime_url()
    files = {f"{folder}/{path}": text for path, text in _needed(settings, pages)}
    for path, text in files.items():
        write(settings.site_dir / path, text)
    return list(files)
