"""Builds sites in a process of their own, and opens them in Chromium."""

import operator
import os
import resource
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from playwright.sync_api import Page, sync_playwright

from mkdocs_webmcp._internal.chromium import (
    WEBMCP_FLAG,
    SiteHandler,
    find_browser,
    only_reaching,
    serve,
)

EXTENSIONS = [
    "admonition",
    "pymdownx.highlight",
    "pymdownx.superfences",
    {"toc": {"permalink": True}},
]
WITH_TABS = [*EXTENSIONS, {"pymdownx.tabbed": {"alternate_style": True}}]


@dataclass(frozen=True)
class Cost:
    seconds: float
    """CPU time, with that of child processes."""
    megabytes: float
    """Peak resident memory, if the build was `timed`."""
    plugin_seconds: float
    """The plugin's share of the time, likewise."""


def configure(
    folder: Path,
    name: str,
    docs: Path,
    webmcp: dict[str, Any] | None,
    *,
    pruned: bool = False,
    extensions: Sequence[object] = EXTENSIONS,
    plugins: Sequence[object] = (),
    site_url: str | None = None,
) -> Path:
    """A Material site with its own search, and with our plugin unless `webmcp` is None.

    Unless it is `pruned`, the theme's navigation takes quadratic time.
    """
    config = {
        "site_name": "Benchmark",
        "site_url": site_url,
        "docs_dir": str(docs),
        "site_dir": str(folder / name),
        "theme": {"name": "material", "font": False, "features": ["navigation.prune"] * pruned},
        "markdown_extensions": list(extensions),
        "plugins": ["search", *plugins, *([] if webmcp is None else [{"webmcp": webmcp}])],
    }
    file = folder / f"{name}.yml"
    file.write_text(yaml.safe_dump(config), encoding="utf-8")
    return file


def build(
    config: Path, *, timed: bool = False, refused_as: str = "", megabytes_cap: int = 0
) -> Cost:
    """A build that asks for more memory than the cap fails."""
    module = "benchmarks.timed_mkdocs" if timed else "mkdocs"
    command = [sys.executable, "-m", module, "build", "-q", "-f", str(config)]
    out, log = config.with_suffix(".out"), config.with_suffix(".log")
    with out.open("w") as stdout, log.open("w") as stderr:
        process = subprocess.Popen(command, stdout=stdout, stderr=stderr)
        if megabytes_cap:
            resource.prlimit(process.pid, resource.RLIMIT_AS, (megabytes_cap * 2**20,) * 2)
        _, process.returncode, usage = os.wait4(process.pid, 0)
    if bool(process.returncode) != bool(refused_as) or refused_as not in log.read_text():
        raise SystemExit(f"The build did not end as expected.\n{log.read_text()}")
    megabytes, plugin_seconds = map(float, out.read_text().split()[-2:] if timed else (0, 0))
    return Cost(usage.ru_utime + usage.ru_stime, megabytes, plugin_seconds)


def side_by_side(*builds: Callable[[], Cost]) -> list[Cost]:
    """On one core, where builds take turns every few milliseconds and so meet the same machine."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        with ThreadPoolExecutor(len(builds)) as pool:
            return list(pool.map(operator.call, builds))
    finally:
        os.sched_setaffinity(0, cores)


@contextmanager
def visit(site: Path, *, webmcp: bool = True) -> Iterator[tuple[Page, str, list[Path]]]:
    """Yields a tab, the site's URL, and a list of the files that the server has sent."""
    sent: list[Path] = []

    class Handler(SiteHandler):
        def copyfile(self, source: Any, outputfile: Any) -> None:
            sent.append(Path(source.name))
            super().copyfile(source, outputfile)

    with serve(site, Handler) as host, sync_playwright() as playwright:
        flags = [only_reaching([host]), *([WEBMCP_FLAG] if webmcp else [])]
        browser = playwright.chromium.launch(
            executable_path=find_browser(), channel="chromium", args=flags
        )
        yield browser.new_page(), f"http://{host}/", sent


def call(tab: Page, name: str, arguments: dict[str, Any]) -> Any:
    for _ in range(500):
        if any(tool["name"] == name for tool in tab.webmcp.tools()):
            break
        tab.wait_for_timeout(20)
    answer = tab.webmcp.call_tool(name, arguments)
    if answer["status"] != "success":
        raise SystemExit(f"{name} failed: {answer}")
    return answer
