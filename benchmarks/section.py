"""What a page with a `section` form costs its reader."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.figure import Figure
from benchmarks.harness import WITH_TABS, build, configure, visit
from benchmarks.page_cost import LAYOUT_SHIFT, our_bytes
from benchmarks.picker import SAMPLE, install_page
from benchmarks.sites import STEPS, front_matter, section_form, write_files

# From the browser's own time stamp on the key, to the end of the frame that shows the value.
WATCH = """() => {
  window.delays = [];
  let pressed;
  addEventListener("keydown", (event) => pressed = event.timeStamp, true);
  const afterFrame = (then) => requestAnimationFrame(() => setTimeout(then));
  const lastBlock = [...document.querySelectorAll("pre > code")].pop();
  new MutationObserver(() => afterFrame(() => delays.push(performance.now() - pressed)))
    .observe(lastBlock, { childList: true, characterData: true, subtree: true });
}"""
TYPED = "my-trips-project-2041"


def section_page(folder: Path, real: Path) -> Iterator[Figure]:
    block = '```sh\nlayover login\nlayover deploy <project-id> --log "<project-id>.log"\n```\n\n'
    files = {
        "index.md": "# Home",
        "install.md": install_page(folder),
        "deploy.md": (SAMPLE / "deploy.md").read_text(encoding="utf-8"),
        "long.md": f"{front_matter(section_form(0))}# Steps{STEPS}\n{block * 198}",
    }
    docs = write_files(folder / "docs", files)
    build(configure(folder, "site", docs, {}, extensions=WITH_TABS))

    with visit(folder / "site") as (tab, root, sent):
        tab.goto(f"{root}install/", wait_until="networkidle")
        tab.click("[value=uv]")
        picker_bytes = our_bytes(sent)

    with visit(folder / "site") as (tab, root, sent):
        tab.goto(f"{root}deploy/", wait_until="networkidle")
        yield Figure("The layout shift of a section form", tab.evaluate(LAYOUT_SHIFT), "", 0)
        tab.locator("webmcp-form [type=text]").first.press_sequentially(TYPED)
        tab.wait_for_selector(f".webmcp-value:text-is('{TYPED}')", state="attached")
        label = "Its scripts and styles once in use, against the picker's"
        yield Figure(label, our_bytes(sent), "B", picker_bytes)

        tab.goto(f"{root}long/", wait_until="networkidle")
        tab.fill("[name=project]", "")
        tab.evaluate(WATCH)
        for number, key in enumerate(TYPED):
            tab.keyboard.press(key)
            tab.wait_for_function(f"delays.length > {number}")
        if (shown := tab.locator(f".webmcp-value:text-is('{TYPED}')").count()) != 400:
            raise SystemExit(f"The value shows in {shown} places, not in 400.")
        delays = tab.evaluate("delays")
        detail = f"the first {delays[0]:.0f} ms, median {median(delays):.0f} ms of {len(delays)}"
        yield Figure("Slowest keystroke, with 200 code blocks", max(delays), "ms", 50, detail)
