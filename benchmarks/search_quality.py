"""How often the right hit comes first: `python -m benchmarks.search_quality DOCS QUESTIONS`.

Each line of QUESTIONS is a question, a tab, and the URLs of the pages or sections that answer it.
`benchmarks/questions` has some, kept apart by whether the ranking was tuned on them.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import click
from playwright.sync_api import Page

from benchmarks.harness import build, call, configure, visit

# Material's own worker, with the index that the theme loads.
LUNR = """async (query) => {
  const reply = () => new Promise((resolve) => window.worker.onmessage = (e) => resolve(e.data));
  if (!window.worker) {
    window.worker = new Worker(JSON.parse(document.getElementById("__config").text).search);
    const index = await (await fetch("search/search_index.json")).json();
    worker.postMessage({ type: 0, data: { ...index, options: { suggest: false } } });
    await reply();
  }
  worker.postMessage({ type: 2, data: query });
  return (await reply()).data.items.map((page) => page[0].location);
}"""


def ours(tab: Page, root: str, question: str) -> list[str]:
    hits = call(tab, "search_docs", {"query": question})["result"]
    return [hit["url"].removeprefix(root) for hit in hits]


def place(urls: list[str], right: list[str]) -> int | None:
    """A label without a fragment is met by any section of its page."""
    for rank, url in enumerate(urls[:5], start=1):
        if url in right or (url.split("#")[0] or "./") in right:
            return rank
    return None


@click.command()
@click.argument("docs", type=click.Path(exists=True, resolve_path=True, path_type=Path))
@click.argument("questions", type=click.Path(exists=True, path_type=Path))
def main(docs: Path, questions: Path) -> None:
    lines = questions.read_text(encoding="utf-8").splitlines()
    cases = [line.split("\t") for line in lines if line.strip() and not line.startswith("#")]
    with TemporaryDirectory() as temporary:
        build(configure(Path(temporary), "site", docs, {"site_tools": True}))
        with visit(Path(temporary, "site")) as (tab, root, _):
            tab.goto(root)
            print("ours lunr")
            places = []
            for question, right in cases:
                found = ours(tab, root, question), tab.evaluate(LUNR, question)
                places.append([place(urls, right.split()) for urls in found])
                print(*(f"{rank or '-':>4}" for rank in places[-1]), question)
    for name, ranks in zip(("ours", "lunr"), zip(*places, strict=True), strict=True):
        first, top = (sum(0 < (rank or 0) <= most for rank in ranks) for most in (1, 3))
        print(f"{name}: first for {first}, in the top three for {top}, of {len(cases)}")


if __name__ == "__main__":
    main()
