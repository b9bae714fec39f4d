"""What a picker of 5,000 builds costs its build and its reader."""

import itertools
import json
import random
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

import yaml

from benchmarks.figure import Figure
from benchmarks.harness import build, configure, visit
from benchmarks.picker import click_delay
from benchmarks.sites import write_files

_SYSTEMS = ["linux", "mac", "windows", "freebsd"]
_TOOLS = ["pip", "uv", "conda", "pixi", "archive"]
_DEVICES = ["cpu", *(f"cuda12.{minor}" for minor in range(7))]
_LEVELS = {"release": "1.0", "os": "linux", "tool": "pip", "device": "cpu"}


def _builds(count: int) -> dict[str, Any]:
    """A fifth of the GPU builds are missing at random, which makes the longest conditions."""
    chance = random.Random(1)
    every = (
        (f"1.{minor}", *rest)
        for minor in itertools.count()
        for rest in itertools.product(_SYSTEMS, _TOOLS, _DEVICES)
        if rest[-1] == "cpu" or chance.random() > 0.2
    )
    builds: dict[str, Any] = {}
    for release, system, tool, device in itertools.islice(every, count):
        url = f"https://example.org/{release}/{system}/{device}"
        row: dict[str, Any] = {"command": f"{tool} install layover=={release} --index {url}"}
        if tool == "archive":
            row = {"command": None, "downloads": {"Zip": f"{url}.zip"}}
        row["note"] = f"<b>Note:</b> {release} needs {device}." if chance.random() < 0.2 else None
        builds.setdefault(release, {}).setdefault(system, {}).setdefault(tool, {})[device] = row
    return builds


def matrix_site(folder: Path, count: int) -> Path:
    form = {
        "name": "get_install_command",
        "description": "Get the command that installs Layover.",
        "live": True,
        "layout": "compact",
        "language": "sh",
        "fields": [{"name": n, "type": "radio", "default": v} for n, v in _LEVELS.items()],
        "template": {
            "matrix": f"builds{count}.json",
            "levels": list(_LEVELS),
            "text": "{row.command}",
            "note": "{row.note}",
            "links": "{row.downloads}",
        },
    }
    write_files(folder, {f"builds{count}.json": json.dumps(_builds(count), indent=2)})
    page = f"---\n{yaml.safe_dump({'webmcp': {'forms': [form]}})}---\n# Install\n"
    docs = write_files(folder / f"docs{count}", {"index.md": page})
    return configure(folder, f"site{count}", docs, {})


def matrix(folder: Path, real: Path) -> Iterator[Figure]:
    configs = [matrix_site(folder, 500), matrix_site(folder, 5000)]
    configs.append(configure(folder, "without", folder / "docs500", None))
    runs = [[build(config).seconds for config in configs] for _ in range(3)]
    small, large, plain = map(median, zip(*runs, strict=True))
    detail = f"{plain:.2f} s without the plugin"
    yield Figure("What a matrix of 5,000 rows adds to a build", large - plain, "s", 2.1, detail)
    detail = f"500 rows add {small - plain:.2f} s"
    yield Figure("Ten times the rows", (large - plain) / (small - plain), "x", 12, detail)
    with visit(folder / "site5000") as (tab, root, _):
        tab.goto(root, wait_until="networkidle")
        # The rows of the last releases are the last that the page tries.
        releases = list(_builds(5000))[-4:-1]
        yield click_delay(tab, "Slowest result after a click on it", releases)
