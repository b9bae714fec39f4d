"""Has Pagefind index the pages' content."""

import re
import shutil
import subprocess
from collections.abc import Iterable
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from pagefind_bin import get_executable

# Pagefind splits Chinese and Japanese only if the whole index is in that language, and many such
# sites never set theirs. So runs of these characters are indexed as overlapping pairs, as Lucene
# does. `runtime/core/site/words.js` does the same to queries, and undoes it for excerpts.
_UNSPACED = re.compile("[\u3005\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u9fff\uf900-\ufaff]+")
_TAG_OR_RUN = re.compile(rf"<[^>]*>|({_UNSPACED.pattern})")
# Material's way to keep a block, or a heading's section, out of the search.
_EXCLUDED = "data-search-exclude"
_EXCLUDED_SECTION = re.compile(rf"<h[1-6]\s[^<>]*{_EXCLUDED}.*?(?=<h[1-6][\s>]|\Z)", re.DOTALL)
_WORD_OUTSIDE_TAGS = re.compile(r"(?:^|>)[^<>\w]*\w")
_SEARCH_FILES = ("pagefind.js", "pagefind-entry.json", "wasm.*", "*.pf_meta", "index", "fragment")


class IndexingError(Exception):
    pass


def _pairs(html: str) -> str:
    def split(match: re.Match[str]) -> str:
        if not (run := match[1]):
            return match[0]
        return f" {' '.join(run[index : index + 2] for index in range(len(run)))} "

    return _TAG_OR_RUN.sub(split, html) if _UNSPACED.search(html) else html


def write_index(pages: Iterable[tuple[str, str, str]], language: str, target: Path) -> None:
    """`pages` are URL, title and content."""
    primary = re.split("[-_]", language.lower())[0]
    with TemporaryDirectory() as temporary:
        source, bundle = Path(temporary, "pages"), Path(temporary, "bundle")
        source.mkdir()
        for number, (url, title, content) in enumerate(pages):
            meta = {"title": _pairs(escape(title)), "path": escape(url or "./")}
            head = "".join(
                f'<meta data-pagefind-meta="{key}[content]" content="{value}">'
                for key, value in meta.items()
            )
            body = _pairs(_EXCLUDED_SECTION.sub("", content))
            # Pagefind would skip a page that has nothing but a form.
            body = body if _WORD_OUTSIDE_TAGS.search(body) else meta["title"]
            html = f"<html><head>{head}</head><body>{body}</body></html>"
            (source / f"{number}.html").write_bytes(html.encode(errors="replace"))
        command = [str(get_executable()), "--site", str(source), "--output-path", str(bundle)]
        command += ["--force-language", "en" if primary in ("zh", "ja") else primary]
        command += ["--exclude-selectors", f"[{_EXCLUDED}]"]
        # In the temporary folder it finds no configuration file that was meant for another use.
        result = subprocess.run(command, cwd=temporary, capture_output=True, check=False)
        if result.returncode:
            raise IndexingError(result.stderr.decode(errors="replace").strip())
        target.mkdir(parents=True)
        for pattern in _SEARCH_FILES:
            for file in bundle.glob(pattern):
                shutil.move(file, target)
