"""How long an agent, and a person at a live table, wait for a lookup over 50,000 rows."""

import random
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from benchmarks.figure import Figure
from benchmarks.harness import build, call, configure, side_by_side, visit
from benchmarks.sites import front_matter, write_files

FORM = {
    "name": "find_error",
    "description": "Find an error.",
    "lookup": "rows.csv",
    "live": True,
    "columns": [{"name": "code", "link": "https://example.org/{code}"}, "area", "text"],
    "fields": [
        {"name": "code"},
        {"name": "area", "type": "select"},
        {"name": "q", "type": "search"},
    ],
}
# From the browser's own time stamp on the key, to the first frame after the table has changed.
WATCH = """() => {
  window.delays = [];
  let pressed;
  addEventListener("keydown", (event) => pressed = event.timeStamp, true);
  new MutationObserver(() => requestAnimationFrame(() => delays.push(performance.now() - pressed)))
    .observe(document.querySelector(".webmcp-result"), { childList: true });
}"""


def lookup(folder: Path, real: Path) -> Iterator[Figure]:
    seeded = random.Random(1)
    words = ["".join(seeded.choices("abcdeéfghiklmnoöprstu", k=7)) for _ in range(5000)]
    rows = (
        f"E{number},{seeded.choice(words[:9])},{' '.join(seeded.choices(words, k=8))}"
        for number in range(50_000)
    )
    files = {"index.md": front_matter(FORM), "rows.csv": "\n".join(["code,area,text", *rows])}
    build(configure(folder, "site", write_files(folder / "docs", files), {}))
    with visit(folder / "site") as (tab, root, _):
        tab.goto(root)
        tab.wait_for_selector(".webmcp-table")
        yield Figure("The first table, from navigation", tab.evaluate("performance.now()"), "ms")
        yield _keystrokes(tab, "e a o st nowhere")
        queries = [{"code": "E4999"}, {"area": words[0]}, {"q": f"{words[10]} e"}, {"q": "nowhere"}]
        yield _calls(tab, queries * 5)


def markdown_cells(folder: Path, real: Path) -> Iterator[Figure]:
    texts = [
        "**{0}** is `x_{0}`",
        "See [page {0}](https://example.org/{0}).",
        "Only *{0}*, or less",
    ]
    rows = (f'E{number},"{texts[number % 3].format(number)}"' for number in range(100_000))
    table = "\n".join(["code,text", *rows])
    builds = []
    for name, markdown in {"plain": False, "marked": True}.items():
        form = FORM | {"columns": ["code", {"name": "text", "markdown": markdown}], "fields": []}
        docs = write_files(folder / name, {"index.md": front_matter(form), "rows.csv": table})
        builds.append(partial(build, configure(folder, f"{name}-site", docs, {})))
    runs = [side_by_side(*builds) for _ in range(5)]
    ratios = [marked.seconds / plain.seconds for plain, marked in runs]
    detail = f"{min(ratios):.2f} to {max(ratios):.2f} in {len(runs)} pairs"
    yield Figure("A build with 100,000 Markdown cells", median(ratios), "times plain", 3, detail)


def _keystrokes(tab: Page, text: str) -> Figure:
    tab.evaluate(WATCH)
    tab.focus("webmcp-form [name=q]")
    for number, key in enumerate(text):
        tab.keyboard.press(key)
        tab.wait_for_function(f"delays.length > {number}")
    delays = tab.evaluate("delays")
    detail = f"the first {delays[0]:.0f} ms, median {median(delays):.0f} ms of {len(delays)} keys"
    return Figure("Slowest table after a keystroke", max(delays), "ms", 100, detail)


def _calls(tab: Page, queries: list[dict[str, str]]) -> Figure:
    call(tab, "find_error", {})
    times = []
    for query in queries:
        start = time.perf_counter()
        tab.webmcp.call_tool("find_error", query)
        times.append((time.perf_counter() - start) * 1000)
    detail = f"median {median(times):.0f} ms of {len(times)} calls"
    return Figure("Slowest call over the loaded rows", max(times), "ms", 100, detail)
