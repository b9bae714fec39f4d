"""What the plugin adds to `mkdocs build`."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.figure import Figure
from benchmarks.harness import EXTENSIONS, WITH_TABS, build, configure, side_by_side
from benchmarks.sites import STEPS, copy_pages, section_form, ten_fields, write_shared_form


def _ratio(
    label: str,
    folder: Path,
    docs: Path,
    options: dict[str, Any],
    at_most: float,
    pairs: int = 5,
    *,
    extensions: Sequence[object] = EXTENSIONS,
) -> Figure:
    configs = [
        configure(folder, "with", docs, options, extensions=extensions),
        configure(folder, "without", docs, None, extensions=extensions),
    ]
    runs = [side_by_side(*(partial(build, config) for config in configs)) for _ in range(pairs)]
    ratios = [ours.seconds / plain.seconds for ours, plain in runs]
    base = median(plain.seconds for _, plain in runs)
    detail = f"{min(ratios):.2f} to {max(ratios):.2f} in {pairs} pairs; {base:.1f} s without"
    return Figure(label, median(ratios), "x", at_most, detail)


def forms(folder: Path, real: Path) -> Iterator[Figure]:
    docs = copy_pages(real, folder / "docs", 200, ten_fields)
    yield _ratio("200 pages, each with a ten-field form", folder, docs, {}, 1.2)


def bare_forms(folder: Path, real: Path) -> Iterator[Figure]:
    """With no Markdown extensions MkDocs has little to do, so the plugin's share is largest."""
    docs = copy_pages(real, folder / "docs", 200, ten_fields)
    label = "200 pages with no extensions, each with a ten-field form"
    yield _ratio(label, folder, docs, {}, 1.31, extensions=[])


def bare_shared_form(folder: Path, real: Path) -> Iterator[Figure]:
    docs = copy_pages(real, folder / "docs", 200, None)
    options = {"shared_forms": str(write_shared_form(folder / "forms.yml"))}
    label = "200 pages with no extensions, and one shared form on all"
    yield _ratio(label, folder, docs, options, 1.18, extensions=[])


def sections(folder: Path, real: Path) -> Iterator[Figure]:
    """The form covers all of its page, which gets tabs and a placeholder at its end."""
    docs = copy_pages(real, folder / "docs", 200, section_form, STEPS)
    yield _ratio("200 pages, each with a section form", folder, docs, {}, 1.4, extensions=WITH_TABS)


def no_forms(folder: Path, real: Path) -> Iterator[Figure]:
    docs = copy_pages(real, folder / "docs", 200, None)
    yield _ratio("200 pages, no forms", folder, docs, {}, 1.03)


def site_tools(folder: Path, real: Path) -> Iterator[Figure]:
    options = {"site_tools": True}
    yield _ratio("Site tools, on the real pages", folder, real, options, 1.2, 15)
    docs = copy_pages(real, folder / "docs", 200, None)
    yield _ratio("Site tools, on 200 pages", folder, docs, options, 1.2)


def llms_txt(folder: Path, real: Path) -> Iterator[Figure]:
    site = partial(configure, folder, docs=real, site_url="https://example.org/")
    configs = [
        site("with", webmcp={"site_tools": True, "llms_txt": True}),
        site("without", webmcp=None),
        site("llmstxt", webmcp=None, plugins=[{"llmstxt": {"sections": {"Pages": ["*.md"]}}}]),
    ]
    runs = [side_by_side(*(partial(build, config) for config in configs)) for _ in range(7)]
    for index, other, at_most in ((1, "no plugin", 1.25), (2, "mkdocs-llmstxt alone", 1)):
        ratios = [run[0].seconds / run[index].seconds for run in runs]
        base = median(run[index].seconds for run in runs)
        detail = f"{min(ratios):.2f} to {max(ratios):.2f} in {len(runs)} runs; against {base:.1f} s"
        label = f"Site tools with llms_txt on the real pages, against {other}"
        yield Figure(label, median(ratios), "x", at_most, detail)


def scale(folder: Path, real: Path) -> Iterator[Figure]:
    seconds, megabytes = [], []
    for count in (200, 2000):
        docs = copy_pages(real, folder / f"docs{count}", count, ten_fields)
        ours = build(configure(folder, "with", docs, {}, pruned=True), timed=True)
        plain = build(configure(folder, "without", docs, None, pruned=True), timed=True)
        seconds.append(ours.plugin_seconds / count)
        megabytes.append((ours.megabytes - plain.megabytes) / count)
    for what, (small, large), unit in (("Time", seconds, "ms"), ("Memory", megabytes, "KB")):
        detail = f"{small * 1000:.1f} and {large * 1000:.1f} {unit} a page"
        yield Figure(
            f"{what} per page at 2,000 pages, against 200", large / small, "x", 1.2, detail
        )
