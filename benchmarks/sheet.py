"""What a template's sheet adds to a build, for forms of very different shapes."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any
from unittest.mock import patch

import yaml
from mkdocs.commands.build import build
from mkdocs.config import load_config

from benchmarks.figure import Figure
from benchmarks.harness import configure
from benchmarks.matrix import matrix_site
from benchmarks.sites import write_files
from mkdocs_webmcp._internal.pages import page_forms
from mkdocs_webmcp._internal.pages.headless import answers_in_page


def _fields(kind: str, *sizes: int) -> list[dict[str, Any]]:
    options = ([f"v{value}" for value in range(size)] for size in sizes)
    return [
        {"name": f"f{number}", "type": kind, "options": values, "default": values[0]}
        for number, values in enumerate(options)
    ]


_FORMS = {
    "60 combinations": (_fields("radio", 3, 4, 5), "get {f0} {f1} {f2}"),
    "2,000 combinations with 20 answers": (_fields("radio", 4, 5, 10, 10), "get {f0} {f1}"),
    "2,000 combinations, all different": (_fields("radio", 4, 5, 10, 10), "{f0} {f1} {f2} {f3}"),
    "a billion combinations": (_fields("checkboxes", 30), "get {f0}"),
    "a list of 2,500 options": (_fields("select", 2500, 3), "get {f0} {f1}"),
}


def _milliseconds(config: Path) -> float:
    """Timed inside the build, whose own noise is larger than the target."""
    times = []

    def timed(*arguments: Any) -> object:
        start = perf_counter()
        ready = answers_in_page(*arguments)
        times.append(perf_counter() - start)
        return ready

    with patch.object(page_forms, answers_in_page.__name__, timed):
        for _ in range(3):
            build(load_config(str(config)))
    return median(times) * 1000


def sheet(folder: Path, real: Path) -> Iterator[Figure]:
    configs = {"a matrix of 5,000 rows": matrix_site(folder, 5000)}
    for number, (label, (fields, template)) in enumerate(_FORMS.items()):
        form = {"name": "get_it", "description": "Get the command.", "live": True}
        forms = [form | {"fields": fields, "template": template, "language": "text"}]
        page = f"---\n{yaml.safe_dump({'webmcp': {'forms': forms}})}---\n# Install\n"
        docs = write_files(folder / f"docs{number}", {"index.md": page})
        configs[label] = configure(folder, f"site{number}", docs, {"ignore": ["unused-field"]})
    for label, config in configs.items():
        yield Figure(f"The sheet and default answer of {label}", _milliseconds(config), "ms", 50)
