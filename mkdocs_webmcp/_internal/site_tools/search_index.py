"""Says what the search is to know of each page, and has Pagefind index that.

`runtime/core/site/words.js` spells the words of a query as they are spelt here.
"""

import json
import re
import subprocess
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import unquote

from selectolax.lexbor import LexborNode

from mkdocs_webmcp._internal.markup.strings import Strings
from mkdocs_webmcp._internal.page_text import HEADINGS, element, remove, remove_unsearched, words_of
from mkdocs_webmcp._internal.render.element import Elements, element_id
from mkdocs_webmcp._internal.schema import Json
from mkdocs_webmcp._internal.urls import address, digest

_MOST_CHOICES = 50

# This lets the runtime give Pagefind its own `fetch`. `runtime/core/site/search.js` says why.
_OWN_FETCH = b"let fetch;export const useFetch=(own)=>{fetch=own};"
# Hosts limit a site's files, so on a large site several pages' texts share one.
_PAGES_PER_FILE = 4
_FILES_OF_A_SMALL_SITE = 100
_LINK_TO_A_PAGE = "a[href]:not([href^='#'],[href*='//'])"
_TEXTS_PER_TARGET = 10

# Pagefind splits Chinese, Japanese and Thai only if the whole index is in that language, and many
# such sites never set theirs. So runs of these scripts, and of Lao, Burmese and Khmer, are indexed
# as overlapping pairs of letters, as Lucene does. The runtime undoes that for excerpts.
_UNSPACED_RUN = (
    "[\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ece\u1000-\u103f\u1780-\u17d3"
    "\u3005\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u9fff\uf900-\ufaff]+"
)
"""It is slow to compile, so that is left until a page may have such text."""
_MAYBE_UNSPACED = re.compile("[^\0-\u0dff\u2000-\u2fff]")
_LETTER_WITH_MARKS = re.compile(r".\W*")
_INVISIBLE = "\u00ad\u200b\u2060\ufeff"
"""Soft hyphens and their kin, which only say where a line may break."""
# Pagefind drops punctuation and matches the starts of words, so it cannot tell C, C# and C++
# apart, or 1.12 from 11.2, and it has no symbols at all. Such terms get keys.
_EXACT_TERM = re.compile(
    r"(?<![\w.'’])(?:v?(\d+(?:\.\d+)+)|([a-z]++(?:\+\+|#)|[a-z])(?![\w+#]|[.'’]\w))", re.ASCII
)
_SYMBOLS = re.compile(r"[^\w\s]+|\b_+\b")
_OPERATOR = re.compile(r"""[^\w\s()\[\]{}"',;]+""")
"""A run of symbols without what may stand around it, as in `(a??b)`."""
_MOST_SYMBOLS = 4
_SHORT_WORD = re.compile("[a-z]{2,6}")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})


def searchable_body(
    page: LexborNode,
    declared: Elements,
    skipped_forms: Collection[str],
    skipped_sheets: Collection[str],
    strings: Strings,
) -> LexborNode:
    """A copy of the page. `declared` has the forms that are emptied in it. All go by their ids."""
    body = element(f"<div>{page.inner_html}</div>")
    remove_unsearched(body)
    for placed in body.css("webmcp-form[id],form[toolname]"):
        whole = declared.get(placed.id or "") if placed.tag == "webmcp-form" else None
        form = element(whole.html).css_first("form") if whole else placed
        name = form and form.attrs.get("toolname")
        if not (form and name):
            continue
        if (id := element_id(name)) not in skipped_forms:
            # By this id the runtime tells a form's words from the prose around it.
            words = escape(_form_words(form, strings))
            placed.insert_before(element(f'<p id="{escape(id)}">{words}</p>'))
        if id in skipped_forms or id in skipped_sheets:
            placed.decompose(recursive=False)
    remove(body, "form,a.footnote-ref")
    for image in body.css("img[alt]"):
        image.replace_with(f" {image.attrs.get('alt') or ''} ")
    _mark_raised_and_lowered(body)
    if _may_need_respelling(body.text()):
        body.merge_text_nodes()
        for node in [node for node in body.traverse(include_text=True) if node.is_text_node]:
            node.replace_with(_respelled(node.text_content or ""))
    return body


def _form_words(form: LexborNode, strings: Strings) -> str:
    """Sentences, since an excerpt may show them: what the form does, and what it asks for."""
    remove(form, "[aria-hidden=true]")
    choices = form.css("option,fieldset label:has(input[type=radio],input[type=checkbox])")
    is_choice = {choice.mem_id for choice in choices}
    # A long list of choices is data, and would drown what the form is about.
    skipped = {choice.mem_id for choice in choices[_MOST_CHOICES:]}
    fields: list[list[str]] = []
    for label in form.css("legend,label,option:not([value=''])"):
        own = (node for node in label.iter(include_text=True) if node.tag != "select")
        words = " ".join("".join(node.text() for node in own).split()).rstrip(":")
        if not words or label.mem_id in skipped:
            continue
        if fields and label.mem_id in is_choice:
            fields[-1].append(words)
        else:
            fields.append([words])
    named = [f"{name} ({', '.join(options)})" if options else name for name, *options in fields]
    texts = (form.attrs.get(name) for name in ("tooltitle", "tooldescription"))
    sentences = [f"{it}." if it[-1].isalnum() else it for it in dict.fromkeys(texts) if it]
    if named:
        sentences.append(strings.fill("form_asks", fields=", ".join(dict.fromkeys(named))))
    return " ".join(sentences)


def _mark_raised_and_lowered(body: LexborNode) -> None:
    """An excerpt is plain text, in which 2<sup>10</sup> must not become 210."""
    for node in body.css("sup,sub"):
        text = words_of(node)
        before, after = ("" if near is None else near.text() for near in (node.prev, node.next))
        if node.tag == "sup" and text not in ("", "st", "nd", "rd", "th"):
            node.replace_with(f"^{text}" if text.isalnum() else f"^({text})")
        elif node.tag == "sub" and (before[-1:].isdigit() or after[:1].isdigit()):
            node.replace_with(f"_({text})")


class IndexingError(Exception):
    pass


class Document(NamedTuple):
    meta: dict[str, str]
    """Pagefind searches these values too, and hands them over with the page's text."""
    html: str
    links: list[tuple[str, str]]
    """The `href` and the text of each link within the site."""


def index_document(url: str, title: str, tools: Sequence[str], body: LexborNode) -> Document:
    text = body.text(separator=" ")
    names = [title, *(node.text() for node in body.css(f"{HEADINGS},:not(pre)>code"))]
    meta = {
        "title": _respelled(title),
        "path": url or "./",
        "tools": " ".join(tools),
        "exact": " ".join(
            [*_exact_keys(f"{title} {text}", names), *_spelled_out(f"{title} {text}")]
        ),
    }
    links = []
    for link in body.css(_LINK_TO_A_PAGE):
        links.append((link.attrs["href"] or "", words_of(link)))
        # Pagefind reports the place and the text of each element that has an id.
        link.attrs["id"] = "link"
    # Pagefind would skip a page that has no words.
    html = body.html if any(map(str.isalnum, text)) else escape(meta["title"])
    return Document(meta, html or "", links)


def _link_texts(documents: Sequence[Document]) -> list[str]:
    """What other pages call each page, as `# texts #a-section texts`."""
    urls = [f"/{document.meta['path']}" for document in documents]
    texts: defaultdict[str, dict[str, dict[str, None]]] = defaultdict(dict)
    for url, document in zip(urls, documents, strict=True):
        for href, text in document.links:
            fragment = "".join(unquote(href.partition("#")[2]).split())
            known = texts[address(url, href)].setdefault(fragment, {})
            if len(known) < _TEXTS_PER_TARGET:
                known[text.lower().replace("#", "")] = None
    return [
        " ".join(f"#{id} {' '.join(known)}" for id, known in texts[address(url, url)].items())
        for url in urls
    ]


def _html_of(document: Document, link_texts: str) -> str:
    head = "".join(
        f'<meta data-pagefind-meta="{key}[content]" content="{escape(value)}">'
        for key, value in {**document.meta, "links": link_texts}.items()
        if value
    )
    return f"<html><head>{head}</head><body>{document.html}</body></html>"


def build_index(
    documents: Sequence[Document], language: str
) -> tuple[Json | None, dict[str, bytes]]:
    """The runtime's `SearchIndex`, if there is anything to search, and its files by their paths."""
    # Imported late, since `llms_txt` loads this module and needs no extra.
    from pagefind_bin import get_executable

    if not documents:
        return None, {}
    primary = language.lower().replace("_", "-").partition("-")[0]
    most_files = max(_FILES_OF_A_SMALL_SITE, len(documents) // _PAGES_PER_FILE)
    with TemporaryDirectory() as temporary:
        source, bundle = Path(temporary, "pages"), Path(temporary, "bundle")
        source.mkdir()
        for number, html in enumerate(map(_html_of, documents, _link_texts(documents))):
            (source / f"{number}.html").write_bytes(html.encode(errors="replace"))
        command = [str(get_executable()), "--site", str(source), "--output-path", str(bundle)]
        command += ["--force-language", "en" if primary in ("zh", "ja") else primary]
        command += ["--max-fragments", str(most_files)]
        # Pagefind reads a configuration file from its working folder, so it runs in an empty one.
        result = subprocess.run(command, cwd=temporary, capture_output=True, check=False)
        if result.returncode:
            raise IndexingError(result.stderr.decode(errors="replace").strip())
        return _needed_of(bundle)


def _needed_of(bundle: Path) -> tuple[Json, dict[str, bytes]]:
    entry = json.loads((bundle / "pagefind-entry.json").read_bytes())
    [index] = entry["languages"].values()
    start_files = [
        "pagefind-entry.json",
        f"pagefind.{index['hash']}.pf_meta",
        f"wasm.{index['wasm'] or 'unknown'}.pagefind",
    ]
    script = _OWN_FETCH + (bundle / "pagefind.js").read_bytes()
    # Pagefind names the index and its parts by their content, but not the script or the entry.
    parts = sorted(file.name for file in bundle.glob("*/*"))
    content = script + json.dumps([index, parts], sort_keys=True).encode()
    folder = f"search/{digest(content, 10)}/"
    files = {folder + "pagefind.js": script}
    chunks = [*bundle.glob("index/*"), *bundle.glob("fragment/*")]
    for file in (*map(bundle.joinpath, start_files), *chunks):
        files[folder + file.relative_to(bundle).as_posix()] = file.read_bytes()
    return {"folder": folder, "startFiles": start_files}, files


def _may_need_respelling(text: str) -> bool:
    if text.isascii():
        return False
    return bool(_MAYBE_UNSPACED.search(text)) or any(mark in text for mark in _INVISIBLE)


def _respelled(text: str) -> str:
    def pairs(run: re.Match[str]) -> str:
        letters = _LETTER_WITH_MARKS.findall(run[0])
        return f" {' '.join(''.join(letters[at : at + 2]) for at in range(len(letters)))} "

    if not _may_need_respelling(text):
        return text
    return re.sub(_UNSPACED_RUN, pairs, text.translate(dict.fromkeys(map(ord, _INVISIBLE))))


def _spelled_out(text: str) -> list[str]:
    """The words with ä, ö, ü or ß, as they are typed without those letters."""
    words = set() if text.isascii() else set(re.findall(r"\w+", text.lower()))
    return sorted({word.translate(_UMLAUTS) for word in words} - words)


def _exact_keys(text: str, names: Iterable[str]) -> list[str]:
    """For each term that must match exactly, a word of letters and digits that stands for it.

    `names` are the page's headings and inline code. One that is a short word gets a key too, by
    which a query tells the keyword `if` from the "if" of any sentence.
    """
    # A word of several letters and nothing else holds no such term, and is skipped for speed.
    words = " ".join(
        word for word in set(text.lower().split()) if len(word) == 1 or not word.isalpha()
    )
    terms = {version or name for version, name in _EXACT_TERM.findall(words)}
    runs = set(_SYMBOLS.findall(words))
    runs.update(_OPERATOR.findall(" ".join(runs)))
    terms.update(run for run in runs if len(run) <= _MOST_SYMBOLS)
    terms.update(filter(_SHORT_WORD.fullmatch, (name.strip().lower() for name in names)))
    # No real word starts with "zq". The full stop keeps a key from being the start of another.
    return sorted("zq" + f"{term}.".encode(errors="replace").hex() for term in terms)
