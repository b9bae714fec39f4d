"""Has Pagefind index the pages' content."""

import hashlib
import json
import re
import shutil
import subprocess
from collections.abc import Iterable
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from pagefind_bin import get_executable

from mkdocs_webmcp._internal.schema.tool import Json

# Pagefind splits Chinese and Japanese only if the whole index is in that language, and many such
# sites never set theirs. So runs of these characters are indexed as overlapping pairs, as Lucene
# does. `runtime/core/site/words.js` does the same to queries, and undoes it for excerpts.
_UNSPACED = re.compile("[\u3005\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u9fff\uf900-\ufaff]+")
_TAG_OR_RUN = re.compile(rf"<[^>]*>|({_UNSPACED.pattern})")
# Material's way to keep a block, or a heading's section, out of the search.
_EXCLUDED = "data-search-exclude"
_EXCLUDED_SECTION = re.compile(rf"<h[1-6]\s[^<>]*{_EXCLUDED}.*?(?=<h[1-6][\s>]|\Z)", re.DOTALL)
_WORD_OUTSIDE_TAGS = re.compile(r"(?:^|>)[^<>\w]*\w")
# Pagefind has no option for it. `runtime/core/site/pagefind.js` says why it is needed.
_OWN_FETCH = b"let fetch;export const useFetch=(own)=>{fetch=own};"


class IndexingError(Exception):
    pass


def _pairs(html: str) -> str:
    def split(match: re.Match[str]) -> str:
        if not (run := match[1]):
            return match[0]
        return f" {' '.join(run[index : index + 2] for index in range(len(run)))} "

    return _TAG_OR_RUN.sub(split, html) if _UNSPACED.search(html) else html


def write_index(pages: Iterable[tuple[str, str, str]], language: str, target: Path) -> Json:
    """`pages` are URL, title and content. Returns the runtime's `SearchIndex`."""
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
        return _publish(bundle, target)


def _publish(bundle: Path, target: Path) -> Json:
    entry = json.loads((bundle / "pagefind-entry.json").read_bytes())
    [index] = entry["languages"].values()
    start_files = [
        "pagefind-entry.json",
        f"pagefind.{index['hash']}.pf_meta",
        f"wasm.{index['wasm'] or 'unknown'}.pagefind",
    ]
    script = _OWN_FETCH + (bundle / "pagefind.js").read_bytes()
    # The entry names the index by its content, and the index names all its parts by theirs.
    name = hashlib.sha256(script + (bundle / start_files[0]).read_bytes()).hexdigest()[:10]
    (target / name).mkdir(parents=True)
    (target / name / "pagefind.js").write_bytes(script)
    for file in (*start_files, "index", "fragment"):
        shutil.move(bundle / file, target / name)
    folder = f"{target.name}/{name}/"
    return {"folder": folder, "startFiles": start_files, "pageCount": index["page_count"]}
