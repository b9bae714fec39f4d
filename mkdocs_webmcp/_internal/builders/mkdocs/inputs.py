"""Turns MkDocs' configuration, pages and navigation into the build's plain records."""

from __future__ import annotations

from pathlib import Path

from markupsafe import Markup
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from mkdocs_webmcp._internal.build.records import PageInfo, Settings
from mkdocs_webmcp._internal.build.site_files import Outline
from mkdocs_webmcp._internal.builders.mkdocs import neighbours
from mkdocs_webmcp._internal.builders.mkdocs.config import WebMCPConfig


def settings_from(options: WebMCPConfig, config: MkDocsConfig, serving: bool) -> Settings:
    language, root = neighbours.language_and_root(config)
    return Settings(
        name=config.site_name,
        # mike appends its version to `site_url`, which then lacks the closing slash.
        url=config.site_url and config.site_url.removesuffix("/") + "/",
        language=language,
        root=root,
        docs_dir=Path(config.docs_dir),
        site_dir=Path(config.site_dir),
        config_file=Path(config.config_file_path) if config.config_file_path else None,
        partial_dirs=config.theme.dirs,
        manifest=options.manifest,
        shared_forms=Path(options.shared_forms) if options.shared_forms else None,
        origin_trial=options.origin_trial,
        strings=options.strings,
        site_tools=options.site_tools,
        serving=serving,
        inspector=serving if options.inspector == "serve" else bool(options.inspector),
        redirects=neighbours.redirects(config),
        repo_url=config.repo_url,
    )


def meta_value(page: Page, section: str, key: str) -> object:
    """From `page.meta`, into which Material's meta plugin also merges `.meta.yml` files."""
    block = page.meta.get(section)
    return block.get(key) if isinstance(block, dict) else None


def means_yes(value: object) -> bool:
    """`"true"` counts too: anything but a clear no does, since publishing cannot be undone."""
    return value is not None and str(value).lower() not in ("false", "no", "off", "f", "n", "0")


def info_from(page: Page, site_language: str) -> PageInfo:
    language = page.meta.get("lang")
    return PageInfo(
        path=page.file.src_uri,
        url=page.url,
        public_url=page.canonical_url or page.url or "./",
        title=Markup(page.title or "").striptags(),
        language=language if isinstance(language, str) else site_language,
        unlisted=page.file.inclusion.is_excluded()
        or means_yes(meta_value(page, "webmcp", "exclude")),
        encrypted=neighbours.is_encrypted(page),
        searchable=not meta_value(page, "search", "exclude"),
    )


def outline_from(nav: Navigation) -> Outline:
    return {
        page.file.src_uri: [Markup(item.title or "").striptags() for item in page.ancestors][::-1]
        for page in nav.pages
    }
