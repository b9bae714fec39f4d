"""Keeps the files that hold forms or their data out of the built site, unless a page links to them.

A builder would copy such a file whole, with the columns and values that the author left out. The
links are read from the built pages. So a theme's links count, and those of an encrypted page or a
draft do not.
"""

import fnmatch
import os
import posixpath
import re
from collections import ChainMap, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from html import unescape
from itertools import islice, pairwise
from pathlib import Path
from urllib.parse import quote, unquote

import webencodings

from mkdocs_webmcp._internal.diagnostics import Place, Reporter, closest, shorten
from mkdocs_webmcp._internal.pages.metadata import PageSource
from mkdocs_webmcp._internal.pages.records import PageRecord, Settings
from mkdocs_webmcp._internal.source import line_at
from mkdocs_webmcp._internal.source.docs import DocsFile, Project
from mkdocs_webmcp._internal.source.front_matter import mentions_us
from mkdocs_webmcp._internal.source.html_tokens import tokens_in
from mkdocs_webmcp._internal.urls import ASSETS, address

_PAGES = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
_CODE = (".html", ".js", ".mjs", ".css")
_IMAGES = (".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".ico")
# These are used in ways that no link shows: a script imports another, or a command downloads it.
_ALWAYS_PUBLISHED = (*_PAGES, *_CODE, *_IMAGES, ".sh", ".ps1")
_MAX_BYTES = 5_000_000
"""More than any declaration that is within the limits."""

# A `---` with an indented line after it stands inside a text, such as a template of YAML.
_FRONT_MATTER = re.compile(r"\s*+---(.*?)(?:\n---[ \t\r]*+\n(?![ \t]++\S)|\Z)", re.DOTALL)
_FENCED_CODE = re.compile(r"^ {0,3}(`{3,}+|~{3,}+).*?(?:^ {0,3}\1|\Z)", re.MULTILINE | re.DOTALL)
# Our key with another under it, or a list of forms under any key. Four spaces would make it code.
_BLOCK = re.compile(
    r"^ {0,3}(?:webmcp:? *+\r?\n[-\s]++|(?:\S++\s++)?forms:\s*+[-\[][\s{]*+)\w++:", re.M | re.I
)
_VARIABLE = re.compile(r"\{vars\.([\w.-]++)\}")
_WORD = re.compile(r"(?:[\w./-]++|\{vars\.[\w.-]++\})++")
_SOURCE_NAME = re.compile(r"\b(?:lookup|matrix|from|source)\W?: \W?(?:[\w.-]++/)*+([\w.-]++)")
_MAX_SOURCES = 100
_MAX_PATH = 1_000
_ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4}))")

_URL_ATTRIBUTE = re.compile(r"href|src|action|data(-.*)?")
_PATH_IN_CODE = re.compile(r"""(?<=["'`(])[^"'`()\n]+(?=["'`)])""")
# The rows of a lookup spell a link to one of the site's files from the root, after `./`.
_LINK_IN_ROWS = re.compile(r'(?<=")\./([^"\\#?]+)')


@dataclass
class Withholding:
    """What one language of a site knows of the files to keep back."""

    settings: Settings
    files: Mapping[str, DocsFile]
    project: Project
    pages: Mapping[str, PageRecord] = field(default_factory=dict)
    report: Reporter = field(default_factory=Reporter)
    unread: dict[str, str] = field(default_factory=dict)
    """The text of each page that the build has met, or "" if it has read all the forms there."""
    has_read_site_files: bool = False
    """Whether it has read `vars`, the shared forms and the folders' metadata, with no error."""

    def __post_init__(self) -> None:
        # The build asks both before and after it writes the pages.
        self._named = cache(lambda declaration: set(self._named_in(declaration)))

    def add_page(self, source: PageSource) -> None:
        is_read = source.front_matter and not source.is_faulty
        self.unread[source.path] = "" if is_read else source.text

    @cached_property
    def candidates(self) -> list[tuple[Path, DocsFile]]:
        """Each file that could be data, after its real path, which symbolic links share."""
        paths = (path for path in self.files if not path.lower().endswith(_ALWAYS_PUBLISHED))
        files = filter(None, map(self.files.get, paths))
        return [(self.project.real(file.path), file) for file in files]

    def named_by_unread_forms(self, unread: Mapping[str, str]) -> Iterator[tuple[Path, Place]]:
        """A draft or a faulty form tells us of no file. It is searched, as it may not parse."""
        for path, text, declaration in self._declarations(unread):
            for file in self._named(declaration):
                yield file, Place(path, line_at(text, text.find(file.name)))

    def _declarations(self, unread: Mapping[str, str]) -> Iterator[tuple[str, str, str]]:
        """Each file that may have forms, its text, and the part of that which would hold them."""
        settings, in_messages = self.settings, self.project.in_messages
        endings = _PAGES if self.has_read_site_files else (*_PAGES, settings.meta_file)
        # The disk also has the pages that a plugin hides, such as those of other languages.
        for path in dict.fromkeys([*settings.source_paths(), *self.files]):
            if path.endswith(endings):
                text = unread[path][:_MAX_BYTES] if path in unread else self._text(path)
                yield path, text, _declaration_in(text)
        if self.has_read_site_files:
            return
        if settings.shared_forms:
            text = self._text(path := in_messages(settings.shared_forms))
            yield path, text, text
        sources = (each["from"] for each in settings.vars.values() if isinstance(each, dict))
        yield (path := in_messages(settings.config_file)), self._text(path), "\n".join(sources)

    def _text(self, path: str) -> str:
        content = b""
        with suppress(OSError):
            if (on_disk := self.project.real(path)).is_file():
                with on_disk.open("rb") as source:
                    content = source.read(_MAX_BYTES)
            elif generated := self.files.get(path):
                content = generated.read(_MAX_BYTES)
        return str(webencodings.decode(content, "utf-8")[0])

    @cached_property
    def _by_last_word(self) -> dict[str, list[tuple[Path, str]]]:
        """Nothing shows where a name with spaces starts, so names are found by how they end."""
        found = defaultdict(list)
        for real, file in self.candidates:
            # A translation is named as it is published, and a link may be named as its target.
            for path in {file.path, unquote(file.url or file.path), real.name}:
                if last := re.split(r"[^\w.-]", path.casefold())[-1].rstrip("."):
                    found[last].append((real, path.casefold()))
        return dict(found)

    def _named_in(self, text: str) -> Iterator[Path]:
        variables = {key: each for key, each in self.settings.vars.items() if isinstance(each, str)}
        text = _VARIABLE.sub(lambda found: variables.get(found[1], found[0]), text)
        # A backslash is an escape between double quotes, and stands between folders elsewhere.
        unescaped = _ESCAPE.sub(lambda found: chr(int(found[1] or found[2], 16)), text)
        readings = dict.fromkeys([text, unescaped.replace("''", "'")])
        pieces = " ".join(readings).replace("\\", "/").split()
        folded = " ".join(pieces).casefold()
        # A declaration repeats most of its words, and each needs looking at only once.
        for word in _WORD.findall(" ".join(set(pieces))):
            is_path = ("." in word or "/" in word) and not word.startswith("//")
            if is_path and len(word) < _MAX_PATH:
                yield from self._meant_by(word, folded)
        # A slip in a file's name must not publish the file that was meant.
        for name in islice(_SOURCE_NAME.findall(folded), _MAX_SOURCES):
            if name not in self._by_last_word and (meant := closest(name, self._by_last_word)):
                yield from (real for real, _ in self._by_last_word[meant])

    def _meant_by(self, word: str, text: str) -> Iterator[Path]:
        """The file at that path or, if there is none, each file of that name."""
        name = word.rpartition("/")[2].casefold()
        # We do not know the values of a form's own variables, so each stands for any text.
        if "{" in name and not name.endswith("}"):
            for each in fnmatch.filter(self._by_last_word, _VARIABLE.sub("*", name)):
                yield from (real for real, _ in self._by_last_word[each])
        # A link outside `docs_dir` may lead into it, under a name that no file there has.
        if name not in self._by_last_word and not os.path.islink(f"{self.project.folder}/{word}"):  # noqa: PTH114
            return
        paths = (posixpath.normpath(word), self.project.in_messages(self.project.folder / word))
        exact = [self.project.real(file.path) for file in map(self.files.get, paths) if file]
        exact += filter(os.path.isfile, map(self.project.real, paths))
        yield from exact
        for real, path in self._by_last_word.get(name, ()):
            # The word may also be the end of a path that has spaces.
            spelling = path if exact else posixpath.basename(path)
            if not (exact and _WORD.fullmatch(path)) and spelling in text:
                yield real


def _declaration_in(page: str) -> str:
    """The front matter and the parts between lines of `---` that have a block of ours."""
    # Few pages have either key, and looking for them is much quicker than the rest.
    has_key = "forms:" in (folded := page.lower()) or re.search(r"webmcp:? *\r?\n", folded)
    prose = _FENCED_CODE.sub("", page) if has_key else ""
    parts = list(filter(_BLOCK.search, prose.split("\n---")))
    if (front_matter := _FRONT_MATTER.match(page)) and mentions_us(front_matter[1]):
        parts.append(front_matter[1])
    return "\n".join(parts)


def private_files(languages: Sequence[Withholding]) -> list[tuple[DocsFile, Place]]:
    """Each with a place that names it. Languages share their files, so all are asked."""
    named = dict(ChainMap(*(each.project.data_sources for each in languages)))
    unread = ChainMap(*(each.unread for each in languages))
    for each in languages:
        if shared := each.settings.shared_forms:
            named.setdefault(shared.resolve(), Place(each.project.in_messages(shared)))
        for file, at in each.named_by_unread_forms(unread):
            named.setdefault(file, at)
    candidates = (pair for each in languages if named for pair in each.candidates)
    return [(file, named[real]) for real, file in candidates if real in named]


def published_at(file: DocsFile) -> str | None:
    """Where the builder copies a file to, from the site's root."""
    return None if file.url is None or file.is_withheld_draft else unquote(file.url)


def withhold(languages: Sequence[Withholding], replaced: Mapping[str, str]) -> set[str]:
    """Once all are built, remove the private files that no page links to, and return their paths.

    `replaced` has the texts that count in place of some of the site's files.
    """
    copies = {path: at for file, at in private_files(languages) if (path := published_at(file))}
    if not copies:
        return set()
    settings, report = languages[0].settings, languages[0].report
    root = settings.base_url
    linked = {address(root, f"./{url}") for url in _links_of_forms(languages)}
    scripts = {}
    for path, text in _files_that_mention(copies, settings.site_dir, replaced):
        if path.endswith(".html"):
            urls, scripts[path] = _urls_and_code(text)
            linked.update(address(root + quote(path), url) for url in urls)
        else:
            scripts[path] = text

    unlinked = {path for path in copies if address(root, f"./{quote(path)}") not in linked}
    for path in unlinked:
        (settings.site_dir / path).unlink(missing_ok=True)
        reason = "is not published: it holds forms or their data, and no public page links to it."
        hint = f"To publish all of it, link to it: '[Data]({quote(path)})'. "
        hint += "To keep it back, list it in 'exclude_docs'."
        # A name in a script does not show that the author means all of the file to be public.
        if script := next((name for name, code in scripts.items() if _names(code, path)), None):
            message = f"Code in {shorten(script)} names '{path}', which {reason}"
            report(copies[path], "missing-file", message, hint)
        else:
            report(copies[path], "withheld-file", f"'{path}' {reason}", hint)
    return unlinked


def _urls_and_code(html: str) -> tuple[list[str], str]:
    """The URLs in a page's attributes, and the code of its inline scripts and styles."""
    tokens = tokens_in(html)
    attributes = (pair for token in tokens for pair in token.attributes)
    urls = [value for name, value in attributes if value and _URL_ATTRIBUTE.fullmatch(name)]
    return urls, "".join(
        html[token.content_offset : following.offset]
        for token, following in pairwise(tokens)
        if token.kind == "start" and token.name in ("script", "style")
    )


def _links_of_forms(languages: Iterable[Withholding]) -> Iterator[str]:
    public = [page for each in languages for page in each.pages.values() if not page.info.encrypted]
    for page in public:
        yield from page.form_links
    for rows in {text for page in public for text in page.data_files.values()}:
        yield from _LINK_IN_ROWS.findall(rows)


def _files_that_mention(
    paths: Iterable[str], site_dir: Path, replaced: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    """The site's pages, scripts and styles, apart from our own and from minified libraries."""
    names = set(map(posixpath.basename, paths))
    for file in sorted(site_dir.rglob("*")):
        path = file.relative_to(site_dir).as_posix()
        is_library = ".min." in file.name or ASSETS in path
        if file.suffix in _CODE and not is_library and file.is_file():
            text = replaced[path] if path in replaced else file.read_text("utf-8", "replace")
            # A name with other characters may be escaped in the page.
            plain = text if all(quote(name) == name for name in names) else unquote(unescape(text))
            if any(name in plain for name in names):
                yield path, text


def _names(code: str, path: str) -> bool:
    """A script's URLs are relative to whichever page runs it, so only their ends are compared."""
    for text in _PATH_IN_CODE.findall(code):
        written = "/" + unquote(text.partition("?")[0]).lstrip("./")
        if written.endswith(f"/{path}") or f"/{path}".endswith(written):
            return True
    return False
