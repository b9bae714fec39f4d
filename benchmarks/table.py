"""What a `table` form adds to the build of a long page, and how soon it answers a key."""

import random
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from benchmarks.figure import Figure
from benchmarks.harness import EXTENSIONS, build, configure, visit
from benchmarks.sites import front_matter, write_files

FORM = {
    "name": "find_rule",
    "description": "Find a rule.",
    "table": "Rules",
    "fields": [{"name": "query", "type": "search"}, {"name": "fix", "type": "checkbox"}],
}
# From the browser's own time stamp on the key, to the end of the frame that shows the new count.
WATCH = """() => {
  window.delays = [];
  let pressed;
  addEventListener("keydown", (event) => pressed = event.timeStamp, true);
  const afterFrame = (then) => requestAnimationFrame(() => setTimeout(then));
  new MutationObserver(() => afterFrame(() => delays.push(performance.now() - pressed)))
    .observe(document.querySelector(".webmcp-result"), { childList: true });
  window.sincePressed = () => performance.now() - pressed;
}"""
HAS_ALL_ITS_ROWS = """() => {
  const [count] = document.querySelector(".webmcp-result").textContent.match(/\\d+/);
  const rows = document.querySelectorAll("[data-webmcp-row]:not([data-webmcp-filtered])");
  return rows.length === Number(count) && sincePressed();
}"""
KEYS = [*"e12", *["Backspace"] * 3, *"st no", *["Backspace"] * 5]


def rules_page(rows: int, tables: int) -> str:
    seeded = random.Random(1)
    words = ["".join(seeded.choices("abcdefghiklmnoprstu", k=6)) for _ in range(2000)]
    text = f"{front_matter(FORM)}# Rules\n"
    for number in range(rows):
        if not number % (rows // tables):
            text += f"\n## Group {number}\n\n| Code | Name | Message | Fix |\n|-|-|-|-|\n"
        name, message = seeded.choice(words), " ".join(seeded.choices(words, k=5))
        code = f"`E{number}` {{ #e{number} }}"
        text += f"| {code} | [{name}](rules.md) | {message} | {seeded.choice(['✓', ''])} |\n"
    return text


def table(folder: Path, real: Path) -> Iterator[Figure]:
    added = {rows: _added_to_build(folder, rows) for rows in (500, 5000)}
    yield Figure("What 5,000 rows add to a build", added[5000], "s", 1.5)
    yield Figure("The same, against 500 rows", added[5000] / added[500], "times", 12)
    sizes = [(folder / name / "index.html").stat().st_size for name in ("with", "without")]
    yield Figure("The page's HTML, against that with no form", sizes[0] / sizes[1], "times")

    for rows, tables in ((500, 1), (1000, 50), (5000, 1)):
        build(_site(folder, rows, tables, "with"))
        with visit(folder / "with") as (tab, root, _):
            tab.goto(root, wait_until="networkidle")
            yield from _keystrokes(tab, f"{rows:,} rows in {tables} table{'s' * (tables > 1)}")


def _site(folder: Path, rows: int, tables: int, name: str) -> Path:
    files = {"index.md": rules_page(rows, tables), "rules.md": "# Other"}
    docs, options = write_files(folder / "docs", files), {} if name == "with" else None
    return configure(folder, name, docs, options, extensions=[*EXTENSIONS, "attr_list"])


def _added_to_build(folder: Path, rows: int) -> float:
    configs = [_site(folder, rows, 1, name) for name in ("with", "without")]
    return median(build(configs[0]).seconds - build(configs[1]).seconds for _ in range(5))


def _keystrokes(tab: Page, case: str) -> Iterator[Figure]:
    tab.wait_for_selector(".webmcp-result div")
    tab.evaluate(WATCH)
    tab.focus("webmcp-form [name=query]")
    until_whole = []
    for number, key in enumerate(KEYS):
        tab.keyboard.press(key)
        tab.wait_for_function(f"delays.length > {number}")
        until_whole.append(tab.wait_for_function(HAS_ALL_ITS_ROWS).json_value())
    delays = tab.evaluate("delays")
    detail = f"median {median(delays):.0f} ms of {len(delays)} keys"
    yield Figure(f"Slowest keystroke, {case}", max(delays), "ms", 100, detail)
    yield Figure("The longest wait for the last row to come back", max(until_whole), "ms")
