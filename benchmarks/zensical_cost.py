"""What `mkdocs-webmcp finish` adds to `zensical build`."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import yaml

from benchmarks.figure import Figure
from benchmarks.harness import EXTENSIONS
from benchmarks.sites import copy_pages, ten_fields

_ZENSICAL = ["-m", "zensical", "build"]
_FINISH = ["-c", "from mkdocs_webmcp._internal.cli.main import main; main()", "finish"]


def _seconds(arguments: list[str], project: Path) -> float:
    """CPU time of the whole command, with Python's start and Pagefind."""
    before = os.times()
    ran = subprocess.run([sys.executable, *arguments], cwd=project, capture_output=True, text=True)
    if ran.returncode:
        raise SystemExit(ran.stderr)
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


def _milliseconds_a_page(project: Path, real: Path, count: int) -> tuple[float, float]:
    """Of Zensical's cold build, and of `finish`."""
    copy_pages(real, project / "docs", count, ten_fields)
    config = {
        "site_name": "Benchmark",
        # With the whole navigation on each page, the site itself would grow quadratically.
        "theme": {"font": False, "features": ["navigation.prune"]},
        "markdown_extensions": [*EXTENSIONS, "mkdocs_webmcp.zensical"],
        "plugins": [{"webmcp": {"site_tools": True}}],
    }
    (project / "mkdocs.yml").write_text(yaml.safe_dump(config), encoding="utf-8")
    return _seconds(_ZENSICAL, project) * 1000 / count, _seconds(_FINISH, project) * 1000 / count


def finish(folder: Path, real: Path) -> Iterator[Figure]:
    zensical, small = _milliseconds_a_page(folder / "small", real, 200)
    label = "finish, on 200 pages with ten-field forms and site tools"
    yield Figure(label, small, "ms a page", 20, f"Zensical itself {zensical:.1f} ms")
    _, large = _milliseconds_a_page(folder / "large", real, 2000)
    detail = f"{small:.1f} and {large:.1f} ms a page"
    yield Figure("Its time per page at 2,000 pages, against 200", large / small, "x", 1.2, detail)
