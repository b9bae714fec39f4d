"""A page's metadata: its front matter, and the `.meta.yml` files of the folders around it."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

from markupsafe import Markup

from mkdocs_webmcp._internal.diagnostics import InputError, Reporter
from mkdocs_webmcp._internal.pages.records import PageInfo, RenderedPage, Settings
from mkdocs_webmcp._internal.source.docs import DocsFile
from mkdocs_webmcp._internal.source.front_matter import mentions_us, report_misspelt_block
from mkdocs_webmcp._internal.source.node import decode
from mkdocs_webmcp._internal.source.yaml_tree import DECLARATION_LIMITS, read_yaml

Meta = Mapping[str, Any]

ENCRYPTION_KEYS = ("password", "level")
"""Either has encryptcontent encrypt a page. An empty text opts out of the site's default."""

_MAX_BYTES = 4 * DECLARATION_LIMITS.characters + 4  # UTF-8 takes up to four for a character.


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
        **{key: "" if meta[key] == "" else "set" for key in ENCRYPTION_KEYS if key in meta},
        "lang": language if isinstance(language, str) else None,
        "description": description if isinstance(description, str) else "",
        "search": {"exclude": bool(meta_value(meta, "search", "exclude"))},
        "webmcp": {
            "exclude": None if exclude is None else means_yes(exclude),
            "forms": declares_forms(meta),
        },
    }


def lacks_encryption(page: RenderedPage, settings: Settings) -> bool:
    """Whether the author has asked for encryption that the builder does not apply."""
    if settings.unapplied_encryption is None:
        return False
    wishes = {**settings.unapplied_encryption, **essentials(page.meta)}
    return any(map(wishes.get, ENCRYPTION_KEYS))


def info_from(page: RenderedPage, settings: Settings, folder_excludes: bool | None) -> PageInfo:
    """`folder_excludes` is what a `.meta.yml` says, unless the page overrules it."""
    meta = essentials(page.meta)
    excluded = meta["webmcp"]["exclude"] if folder_excludes is None else folder_excludes
    return PageInfo(
        path=page.path,
        url=page.url,
        public_url=page.canonical_url or page.url or "./",
        title=Markup(page.title).striptags(),
        description=meta["description"],
        language=settings.language if meta["lang"] is None else meta["lang"],
        unlisted=page.draft or bool(excluded),
        encrypted=page.encrypted or lacks_encryption(page, settings),
        searchable=not meta["search"]["exclude"],
    )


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
        report_misspelt_block(meta, self._report)
        if not isinstance(meta.value, dict) or "webmcp" not in meta.value:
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

    def excludes(self, page_path: str) -> bool | None:
        """What the nearest folder that has an `exclude` says."""
        said = map(self._excludes.get, PurePosixPath(page_path).parents)
        return next((each for each in said if each is not None), None)
