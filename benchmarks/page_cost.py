"""What readers download, and how long they and `verify` wait."""

import gzip
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.figure import Figure
from benchmarks.harness import build, call, configure, visit
from benchmarks.sites import copy_pages, front_matter, ten_fields, write_files

LAYOUT_SHIFT = """() => new Promise((resolve) => {
  let sum = 0;
  new PerformanceObserver((list) => list.getEntries().forEach((shift) => sum += shift.value))
    .observe({ type: "layout-shift", buffered: true });
  setTimeout(() => resolve(sum), 1000);
})"""
QUESTIONS = (
    "How do I set a timeout for a request?",
    "What happens when the server returns an error?",
    "Can I use this with my own configuration file?",
)


def our_bytes(sent: Iterable[Path]) -> int:
    """Each file is gzipped alone, as a server would. Pagefind's come compressed already."""
    contents = (file.read_bytes() for file in set(sent) if "webmcp" in file.parts)
    return sum(min(len(content), len(gzip.compress(content))) for content in contents)


def weight(folder: Path, real: Path) -> Iterator[Figure]:
    form = ten_fields(0) | {"method": "get", "action": "../reply.json", "autosubmit": True}
    native = ten_fields(1) | {"action": "../reply.json"}
    native["fields"] = [it for it in native["fields"] if it.get("type") != "number"]
    files = {"index.md": "# Home", "form.md": front_matter(form), "reply.json": "{}"}
    files["native.md"] = front_matter(native)
    docs = write_files(folder / "docs", files)
    build(configure(folder, "site", docs, {}))
    with visit(folder / "site") as (tab, root, sent):
        tab.goto(root, wait_until="networkidle")
        yield Figure("A page with no form", our_bytes(sent), "B", 0)
        tab.goto(f"{root}form/", wait_until="networkidle")
        yield Figure("The layout shift of an action form", tab.evaluate(LAYOUT_SHIFT), "", 0)
        call(tab, form["name"], {"name": "A", "email": "a@example.org", "consent": True})
        yield Figure("A page with an action form, once in use", our_bytes(sent), "B", 22_554)
    with visit(folder / "site") as (tab, root, sent):
        tab.goto(f"{root}native/", wait_until="networkidle")
        yield Figure("A page with a native action form", our_bytes(sent), "B")

    build(configure(folder, "site", docs, {"site_tools": True}))
    with visit(folder / "site") as (tab, root, sent):
        tab.goto(root, wait_until="networkidle")
        yield Figure("Site tools on load", our_bytes(sent), "B", 2_141)


def first_search(folder: Path, real: Path) -> Iterator[Figure]:
    docs = copy_pages(real, folder / "docs", 1999, None)
    (docs / "index.md").write_text("# Home")
    build(configure(folder, "site", docs, {"site_tools": True}, pruned=True))
    sizes = []
    for question in QUESTIONS:
        with visit(folder / "site") as (tab, root, sent):
            # The theme's own index would keep the browser busy for minutes.
            tab.route("**/search_index.json", lambda route: route.abort())
            tab.goto(root)
            if not call(tab, "search_docs", {"query": question})["result"]:
                raise SystemExit(f"Nothing was found for: {question}")
            sizes.append(our_bytes(sent) / 1000)
    detail = f"the largest of {', '.join(f'{size:.0f}' for size in sizes)}"
    yield Figure("First search on 2,000 pages", max(sizes), "KB", 500, detail)


def verify(folder: Path, real: Path) -> Iterator[Figure]:
    def form(number: int) -> dict[str, object]:
        return {
            "name": f"get_command_{number}",
            "description": "Get the install command.",
            "template": "pip install {package}",
            "language": "sh",
            "fields": [{"name": "package"}],
            "examples": [{"input": {"package": f"p{number}"}, "expect": f"install p{number}"}],
        }

    build(configure(folder, "site", copy_pages(real, folder / "docs", 100, form), {}))
    start = time.perf_counter()
    command = [Path(sys.executable).with_name("mkdocs-webmcp"), "verify", folder / "site"]
    report = subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()
    yield Figure("verify on 100 pages", time.perf_counter() - start, "s", 30, report)
