"""Turns Zensical's configuration, files and navigation into the build's plain records."""

import json
import os
import posixpath
import re
import tomllib
from collections.abc import Container, Iterator, Mapping
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import quote, urljoin, urlsplit

from pathspec import GitIgnoreSpec

from mkdocs_webmcp._internal.builders.zensical.internals import (
    Config,
    read_config,
    read_yaml_as_written,
)
from mkdocs_webmcp._internal.builders.zensical.stamps import StampedPage
from mkdocs_webmcp._internal.options import DEFAULTS, OptionError, read_option
from mkdocs_webmcp._internal.pages.records import Outline, Settings, highlight_class
from mkdocs_webmcp._internal.source.docs import DocsFile

_FILE_NAMES = ("zensical.toml", "mkdocs.yml", "mkdocs.yaml")
_REARRANGING_PLUGINS = ("awesome_nav", "literate_nav", "nav_weight")
_NEXT_LINK = re.compile(r"""<link rel=["']?next["']? href=["']?([^"'\s>]+)""")


class CannotFinishError(Exception):
    """The message says what to do."""


def config_file(given: str | None) -> Path:
    """The file that Zensical takes."""
    if not (name := given or next(filter(os.path.exists, _FILE_NAMES), None)):
        raise CannotFinishError("This folder has no zensical.toml or mkdocs.yml. Name one with -f.")
    return Path(os.path.abspath(name))  # noqa: PTH100


def load(file: Path) -> Config:
    try:
        return read_config(file)
    except Exception as error:  # Zensical checks little, and the file can name any Python code.
        raise CannotFinishError(f"'{file}' cannot be read: {error}") from None


def _plugin(config: Config, name: str) -> Config:
    """The options of one of Zensical's own plugins; none if it is off."""
    options: Config = config["plugins"].get(name, {}).get("config", {})
    return options if options.get("enabled") else {}


def feed_names(config: Config) -> list[str]:
    feeds = config["plugins"]["rss"]["config"]
    return [name for feed in feeds for name in feed["config"]["feeds_filenames"].values()]


class GivenOptions(NamedTuple):
    sound: dict[str, Any]
    errors: list[str]
    warnings: list[str]


def read_options(file: Path) -> GivenOptions:
    """The messages are worded as MkDocs words them."""
    given, options, errors = _given_options(file, "webmcp") or {}, {}, []
    for name in DEFAULTS:
        try:
            options[name] = read_option(name, given.get(name), file)
        except OptionError as error:
            errors.append(f"Plugin 'webmcp' option '{name}': {error}")
    unknown = (name for name in given if name not in DEFAULTS)
    warning = "Plugin 'webmcp' option '{0}': Unrecognised configuration name: {0}"
    return GivenOptions(options, errors, [warning.format(name) for name in unknown])


def _given_options(file: Path, name: str) -> Config | None:
    """None if the plugin is not listed. Zensical drops those that it does not know."""
    if file.suffix.lower() == ".toml":
        document = tomllib.loads(file.read_text(encoding="utf-8"))
        document = document.get("project", document)
    else:
        document = read_yaml_as_written(file)
    plugins = document.get("plugins") or []
    entries = [plugins] if isinstance(plugins, dict) else plugins
    entries = [{entry: None} if isinstance(entry, str) else entry for entry in entries]
    listed = [entry[name] for entry in entries if isinstance(entry, dict) and name in entry]
    if listed and not isinstance(listed[0], dict | None):
        raise CannotFinishError(f"Invalid config options for the '{name}' plugin.")
    return (listed[0] or {}) if listed else None


def _unapplied_encryption(file: Path) -> Config | None:
    options = _given_options(file, "encryptcontent")
    if options is None or options.get("enabled") is False:
        return None
    levels = options.get("password_inventory") or {}
    if (name := options.get("password_file")) and (file.parent / name).is_file():
        levels = read_yaml_as_written(file.parent / name)
    # The password may come from a variable that is not set here, so the key alone counts.
    return {"password": "global_password" in options, "level": "_global" in levels}


def _has_macros(config: Config) -> bool:
    """Zensical turns the plugin into this extension, which can also be listed directly."""
    name = "zensical.extensions.macros"
    is_enabled = config["mdx_configs"].get(name, {}).get("enabled", True)
    return name in config["markdown_extensions"] and bool(is_enabled)


def settings_from(
    options: dict[str, Any], config: Config, file: Path, served_at: str | None
) -> Settings:
    url = config["site_url"].removesuffix("/") + "/" if config["site_url"] else None
    return Settings(
        **options,
        name=config["site_name"],
        description=config["site_description"] or "",
        url=f"http://{served_at}{urlsplit(url or '/').path}" if served_at else url,
        language=config["theme"]["language"],
        root="",
        docs_dir=file.parent / config["docs_dir"],
        site_dir=(file.parent / config["site_dir"]).resolve(),
        config_file=file,
        partial_dirs=config["theme_dirs"],
        serving=bool(served_at),
        redirects=_plugin(config, "redirects").get("redirect_maps", {}),
        repo_url=config["repo_url"],
        highlight_class=highlight_class(config["markdown_extensions"], config["mdx_configs"]),
        meta_file=config["plugins"]["meta"]["config"]["meta_file"],
        offline=bool(_plugin(config, "offline")),
        macros=_has_macros(config),
        unapplied_encryption=_unapplied_encryption(file),
    )


class Exclusions:
    def __init__(self, config: Config) -> None:
        excluded = [".*", "/templates/", *(config["exclude_docs"] or "").splitlines()]
        self._excluded = GitIgnoreSpec.from_lines(excluded)
        self._drafts = GitIgnoreSpec.from_lines((config["draft_docs"] or "").splitlines())
        self._plugin = _plugin(config, "exclude")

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
    """The built site shows what is published, apart from the files that we have `taken_out`."""
    docs_dir, site_dir, files = settings.docs_dir, settings.site_dir, {}
    for path in dict.fromkeys([*paths, *page_urls]):
        url, is_withheld_draft = None, False
        if path.endswith(".md") and path in page_urls:
            url = page_urls[path] or "./"
        elif not path.endswith(".md") and (path in taken_out or (site_dir / path).is_file()):
            url = quote(path)
        elif exclusions.is_draft(path) and not exclusions.is_excluded(path):
            url, is_withheld_draft = quote(path), True
        files[path] = DocsFile(path, url, is_withheld_draft, docs_dir / path, str(docs_dir))
    return files


def source_text(settings: Settings, path: str) -> str:
    try:
        return (settings.docs_dir / path).read_text(encoding="utf-8-sig")
    except (OSError, ValueError):
        return ""  # Zensical has generated the page, or has said what is wrong with it.


def outline_from(config: Config, pages: Mapping[str, StampedPage], site_dir: Path) -> Outline:
    """Zensical does not hand out its navigation, so we work it out. `pages` are by source path."""
    if any(_plugin(config, name) for name in _REARRANGING_PLUGINS):
        sections = _sections_in_search(site_dir / "search.json")
        return {path: sections.get(pages[path].page.url, []) for path in _reading_order(pages)}
    if config["nav"]:
        return dict(_declared(config["nav"], []))
    folders = {path: PurePosixPath(path).parent.parts for path in pages}
    return {path: list(map(_title, folders[path])) for path in sorted(pages, key=default_order)}


def _declared(items: list[Any], around: list[str]) -> Iterator[tuple[str, list[str]]]:
    for item in items:
        if isinstance(item, list):
            yield from _declared(item, around)
        elif item["url"]:
            yield posixpath.normpath(item["url"]), around
        else:
            yield from _declared(item["children"], [*around, item["title"]])


def default_order(path: str) -> tuple[object, ...]:
    """A folder's index, its other pages, and then its folders."""
    file = PurePosixPath(path)
    return file.parent.parts, file.stem not in ("index", "README"), file.name


def _title(folder: str) -> str:
    words = folder.replace("-", " ").replace("_", " ")
    return words.capitalize() if words.islower() else words


def _sections_in_search(index: Path) -> dict[str, list[str]]:
    """Each entry of Zensical's search has the titles that lead to its page, and the page's own."""
    items = json.loads(index.read_bytes())["items"] if index.is_file() else []
    return {item["location"].partition("#")[0]: item["path"][:-1] for item in items}


def _reading_order(pages: Mapping[str, StampedPage]) -> Iterator[str]:
    """Follows the link to the next page, which the theme puts into each head."""
    paths = {f"/{each.page.url}": path for path, each in pages.items()}
    following = {
        path: paths.get(urljoin(f"/{each.page.url}", link[1]))
        for path, each in pages.items()
        if (link := _NEXT_LINK.search(each.before))
    }
    later = set(following.values())
    for first in [path for path in following if path not in later]:
        path: str | None = first
        while path:
            yield path
            path = following.pop(path, None)
