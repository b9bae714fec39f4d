"""A page's metadata: its front matter, and the `.meta.yml` files of the folders around it."""

import re
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath
from typing import Any

from markupsafe import Markup

from mkdocs_webmcp._internal.diagnostics import Diagnostic, InputError, Place, Reporter
from mkdocs_webmcp._internal.pages.records import PageInfo, PageRecord, RenderedPage, Settings
from mkdocs_webmcp._internal.source import Node, decode, line_at
from mkdocs_webmcp._internal.source.docs import DocsFile
from mkdocs_webmcp._internal.source.front_matter import (
    body_of,
    has_our_block,
    mentions_us,
    read_front_matter,
)
from mkdocs_webmcp._internal.source.yaml_tree import DECLARATION_LIMITS, read_yaml

Meta = Mapping[str, Any]

_ENCRYPTION_KEYS = ("password", "level")
"""Either has encryptcontent encrypt a page. An empty text opts out of the site's default."""
_ENCRYPTION_LINE = re.compile(r"^(password|level)\s*:", re.MULTILINE)

_MAX_BYTES = 4 * DECLARATION_LIMITS.characters + 4  # UTF-8 takes up to four for a character.


class PageSource:
    """A page's Markdown and its front matter, read before the site builder reads them."""

    def __init__(self, path: str, text: str) -> None:
        self.text = text
        self.path = path
        self.report = Reporter()
        self.front_matter: Node | None = None
        """None unless it has a `webmcp` block."""
        self.unreadable = False
        try:
            self.front_matter = read_front_matter(text, path, self.report)
        except InputError as error:
            from mkdocs_webmcp._internal.pages.indentation import blame_unindented_key

            self.report.unreadable(path, blame_unindented_key(error, text, "webmcp"))
            self.unreadable = True

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return self.report.found

    @property
    def is_faulty(self) -> bool:
        return self.report.failed

    @property
    def body(self) -> str:
        return body_of(self.text)

    def setting(self, *keys: str) -> object:
        """A value of the page's own front matter, if that has a `webmcp` block."""
        return self.front_matter.child(*keys).value if self.front_matter else None

    def declares(self, backend: str) -> bool:
        forms = self.setting("webmcp", "forms")
        return isinstance(forms, list) and any(isinstance(f, dict) and backend in f for f in forms)


def meta_value(meta: Meta, section: str, key: str) -> object:
    block = meta.get(section)
    return block.get(key) if isinstance(block, dict) else None


def declares_forms(meta: Meta) -> bool:
    return bool(meta_value(meta, "webmcp", "forms"))


def means_yes(value: object) -> bool:
    """Anything but a clear no counts, since a page published by mistake cannot be taken back."""
    return value is not None and str(value).lower() not in ("false", "no", "off", "f", "n", "0")


def essentials(meta: Meta) -> Meta:
    """All that the build reads of `meta`, as short JSON, for a builder that has to pass it on."""
    language, exclude = meta.get("lang"), meta_value(meta, "webmcp", "exclude")
    description = meta.get("description")
    return {
        # This is written into the built page, so it must not hold the password itself.
        **{key: "" if meta[key] == "" else "set" for key in _ENCRYPTION_KEYS if key in meta},
        "lang": language if isinstance(language, str) else None,
        "description": description if isinstance(description, str) else "",
        "search": {"exclude": bool(meta_value(meta, "search", "exclude"))},
        "webmcp": {
            "exclude": None if exclude is None else means_yes(exclude),
            "forms": declares_forms(meta),
        },
    }


class MetaFiles:
    """These can exclude a whole folder, with or without the meta plugin."""

    def __init__(self, files: Mapping[str, DocsFile], settings: Settings, report: Reporter) -> None:
        self._report = report
        self._excludes: dict[PurePosixPath, bool] = {}
        self.unreadable: set[str] = set()
        names = dict.fromkeys([".meta.yaml", ".meta.yml", settings.meta_file])
        folders = {PurePosixPath(path).parent for path in files}
        folders.update(*(folder.parents for folder in folders))
        for path in ((folder / name).as_posix() for folder in sorted(folders) for name in names):
            try:
                # The disk comes first: mkdocs-static-i18n hides the files of other languages,
                # even where this language shows their pages.
                if (on_disk := settings.docs_dir / path).is_file():
                    with on_disk.open("rb") as source:
                        self._read(path, source.read(_MAX_BYTES))
                elif (generated := files.get(path)) and generated.path == path:
                    self._read(path, generated.read(_MAX_BYTES))
            except InputError as error:
                report.unreadable(path, error)
                self.unreadable.add(path)

    def _read(self, path: str, content: bytes) -> None:
        if not mentions_us(content.decode("utf-8-sig", errors="replace")):
            return
        # Imported late, as in `site.py`, since it imports pydantic.
        from mkdocs_webmcp._internal.pages.declarations import read_page_settings

        # The rest of the file is not ours to find fault with, so its reports are dropped.
        meta = read_yaml(decode(content, "yaml-syntax"), path, Reporter())
        if not has_our_block(meta, self._report):
            return
        settings = read_page_settings(meta, self._report)
        if meta.child("webmcp", "exclude").value is not None:
            self._excludes[PurePosixPath(path).parent] = settings.exclude
        if settings.forms:
            message = "Forms are read from a page's own front matter only."
            hint = "Move them to the shared_forms file, and list the pages under 'pages'."
            self._report(meta.child("webmcp", "forms"), "misplaced-key", message, hint)
        if settings.inspector is not None:
            message = "'inspector' is read from a page's own front matter only."
            hint = "Move it there, or use the 'inspector' option."
            self._report(meta.child("webmcp", "inspector"), "stray-key", message, hint)

    def excludes(self, page_path: str) -> Iterator[bool]:
        """What the folders that have an `exclude` say, from the nearest outwards."""
        folders = PurePosixPath(page_path).parents
        return (self._excludes[folder] for folder in folders if folder in self._excludes)


def new_record(
    page: RenderedPage, source: PageSource, settings: Settings, folders: MetaFiles
) -> PageRecord:
    meta = essentials(page.meta)
    excluded = meta["webmcp"]["exclude"]
    # The page's own word counts first, then that of its folders, and then what plugins have added.
    if source.setting("webmcp", "exclude") is None:
        excluded = next(folders.excludes(page.path), excluded)
    unapplied = settings.unapplied_encryption
    is_exposed = unapplied is not None and any(map({**unapplied, **meta}.get, _ENCRYPTION_KEYS))
    if is_exposed:
        key = _ENCRYPTION_LINE.search(source.text.removesuffix(source.body))
        source.report(
            Place(source.path, line_at(source.text, key.start() if key else 0)),
            "unencrypted-page",
            "This page is to be encrypted, but this builder does not run 'encryptcontent'. "
            "The built site has the page in the clear, so do not publish it.",
            "Build with MkDocs, or list the page in 'exclude_docs'.",
        )
    info = PageInfo(
        path=page.path,
        url=page.url,
        public_url=page.canonical_url or page.url or "./",
        title=Markup(page.title).striptags(),
        description=meta["description"],
        language=settings.language if meta["lang"] is None else meta["lang"],
        encrypted=page.encrypted or is_exposed,
        searchable=not meta["search"]["exclude"],
    )
    return PageRecord(info, listed=not (page.draft or excluded or info.encrypted))
