"""What a live picker costs its reader, on the sample site's install page."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from benchmarks.figure import Figure
from benchmarks.harness import build, configure, visit
from benchmarks.page_cost import LAYOUT_SHIFT, our_bytes
from benchmarks.sites import write_files

SAMPLE = Path(__file__).parents[1] / "sample_site"
# From the browser's own time stamp on the click, to the first frame after the result has changed.
WATCH = """() => {
  window.delays = [];
  let clicked;
  addEventListener("click", (event) => clicked = event.timeStamp, true);
  new MutationObserver(() => requestAnimationFrame(() => delays.push(performance.now() - clicked)))
    .observe(document.querySelector(".webmcp-result"), { childList: true });
}"""


def install_page(project: Path) -> str:
    """The sample's page, whose data this copies into the project."""
    shutil.copytree(SAMPLE / "data", project / "sample_site/data")
    return (SAMPLE / "install.md").read_text(encoding="utf-8")


def click_delay(tab: Page, label: str, values: list[str]) -> Figure:
    tab.wait_for_selector(".webmcp-code")
    tab.evaluate(WATCH)
    for number, value in enumerate(values * 7):
        tab.click(f"[value='{value}']")
        tab.wait_for_function(f"delays.length > {number}")
    delays = tab.evaluate("delays")
    detail = f"median {median(delays):.0f} ms of {len(delays)} clicks"
    return Figure(label, max(delays), "ms", 50, detail)


def picker(folder: Path, real: Path) -> Iterator[Figure]:
    docs = write_files(folder / "docs", {"index.md": install_page(folder)})
    build(configure(folder, "site", docs, {}))
    with visit(folder / "site") as (tab, root, sent):
        tab.goto(root, wait_until="networkidle")
        tab.wait_for_selector(".webmcp-code")
        yield Figure("The layout shift of a live picker", tab.evaluate(LAYOUT_SHIFT), "", 0)
        height = tab.locator("webmcp-form").bounding_box()["height"]
        yield Figure("Its height, with the result", height, "px", 320)
        yield click_delay(tab, "Slowest result after a click", ["uv", "brew", "pip"])
        yield Figure("Its scripts and styles, once in use", our_bytes(sent), "B", 28_893)
