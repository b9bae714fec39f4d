"""Presents the files of `docs_dir` to the build. The built site shows what is published."""

import re
from collections.abc import Container, Mapping
from fnmatch import fnmatch
from urllib.parse import quote

from pathspec import GitIgnoreSpec

from mkdocs_webmcp._internal.builders.zensical.config import plugin
from mkdocs_webmcp._internal.builders.zensical.internals import Config
from mkdocs_webmcp._internal.pages.records import Settings
from mkdocs_webmcp._internal.source.docs import DocsFile


class Exclusions:
    def __init__(self, config: Config) -> None:
        excluded = [".*", "/templates/", *(config["exclude_docs"] or "").splitlines()]
        self._excluded = GitIgnoreSpec.from_lines(excluded)
        self._drafts = GitIgnoreSpec.from_lines((config["draft_docs"] or "").splitlines())
        self._plugin = plugin(config, "exclude")

    def is_page_to_build(self, path: str) -> bool:
        return path.endswith(".md") and self.is_built(path)

    def is_built(self, path: str) -> bool:
        return not self.is_excluded(path) and not self.is_draft(path)

    def is_draft(self, path: str) -> bool:
        return self._drafts.match_file(path)

    def is_excluded(self, path: str) -> bool:
        return (
            self._excluded.match_file(path)
            or any(fnmatch(path, glob) for glob in self._plugin.get("glob", ()))
            or any(re.match(regex, path) for regex in self._plugin.get("regex", ()))
        )


def docs_files(
    settings: Settings,
    paths: list[str],
    page_urls: Mapping[str, str],
    exclusions: Exclusions,
    taken_out: Container[str],
) -> dict[str, DocsFile]:
    """`taken_out` are the files that Zensical published and an earlier `finish` removed."""
    files = {}
    for path in dict.fromkeys([*paths, *page_urls]):
        if path.endswith(".md"):
            url = page_urls[path] or "./" if path in page_urls else None
        else:
            url = quote(path) if path in taken_out or (settings.site_dir / path).is_file() else None
        withheld = url is None and exclusions.is_draft(path) and not exclusions.is_excluded(path)
        url = quote(path) if withheld else url
        files[path] = DocsFile(
            path, url, withheld, settings.docs_dir / path, str(settings.docs_dir)
        )
    return files


def source_text(settings: Settings, path: str) -> str:
    try:
        return (settings.docs_dir / path).read_text(encoding="utf-8-sig")
    except (OSError, ValueError):
        return ""  # Zensical has generated the page, or has said what is wrong with it.
