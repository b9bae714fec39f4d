"""Turns MkDocs' configuration, files, pages and navigation into the build's plain records."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from markupsafe import Markup
from mkdocs.config.base import BaseConfigOption, Config, ValidationError
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from mkdocs_webmcp._internal.builders.mkdocs import neighbours
from mkdocs_webmcp._internal.options import DEFAULTS, OptionError, read_option
from mkdocs_webmcp._internal.pages.records import Outline, RenderedPage, Settings, highlight_class
from mkdocs_webmcp._internal.source.docs import DocsFile


class _Option(BaseConfigOption[Any]):
    """One that is left out is None, for which `read_option` gives the default."""

    def pre_validation(self, config: Config, key_name: str) -> None:
        self._key, self._config_file = key_name, Path(config.config_file_path or "")

    def run_validation(self, value: object) -> Any:
        try:
            return read_option(self._key, value, self._config_file)
        except OptionError as error:
            raise ValidationError(str(error)) from None


class WebMCPConfig(Config):
    enabled = _Option()
    manifest = _Option()
    shared_forms = _Option()
    site_tools = _Option()
    llms_txt = _Option()
    inspector = _Option()
    origin_trial = _Option()
    ignore = _Option()
    strings = _Option()
    vars = _Option()


def settings_from(options: WebMCPConfig, config: MkDocsConfig, serving: bool) -> Settings:
    language, root = neighbours.language_and_root(config)
    return Settings(
        **{name: options[name] for name in DEFAULTS},
        name=config.site_name,
        description=config.site_description or "",
        # mike appends its version to `site_url`, which then lacks the closing slash.
        url=config.site_url and config.site_url.removesuffix("/") + "/",
        language=language,
        root=root,
        docs_dir=Path(config.docs_dir),
        site_dir=Path(config.site_dir),
        config_file=Path(config.config_file_path or Path(config.docs_dir).with_name("mkdocs.yml")),
        partial_dirs=config.theme.dirs,
        serving=serving,
        redirects=neighbours.redirects(config),
        repo_url=config.repo_url,
        highlight_class=highlight_class(config.markdown_extensions, config.mdx_configs),
        meta_file=neighbours.meta_file_name(config),
        offline=neighbours.is_offline(config),
        macros=neighbours.has_macros(config),
    )


@dataclass(frozen=True)
class DocsFiles(Mapping[str, DocsFile]):
    files: Files
    serving: bool

    def __getitem__(self, path: str) -> DocsFile:
        # mkdocs-static-i18n overrides this method to give the translated file, if there is one.
        if (file := self.files.get_file_from_path(path)) is None:
            raise KeyError(path)
        return DocsFile(
            path=file.src_uri,
            url=file.url if file.inclusion.is_in_serve() else None,
            is_withheld_draft=not self.serving and file.inclusion is InclusionLevel.DRAFT,
            source=Path(file.abs_src_path) if file.abs_src_path else file.content_bytes,
            folder=None if file.generated_by else file.src_dir,
        )

    def __iter__(self) -> Iterator[str]:
        return iter(self.files.src_uris)

    def __len__(self) -> int:
        return len(self.files)


def source_text(file: File) -> str:
    try:
        return file.content_string
    except (OSError, ValueError):
        return ""  # MkDocs is about to say what is wrong, or a plugin supplies the source.


def rendered_page(page: Page) -> RenderedPage:
    return RenderedPage(
        path=page.file.src_uri,
        url=page.url,
        canonical_url=page.canonical_url,
        title=str(page.title or ""),
        meta=page.meta,
        draft=page.file.inclusion.is_excluded(),
        encrypted=neighbours.is_encrypted(page),
    )


def outline_from(nav: Navigation) -> Outline:
    return {
        page.file.src_uri: [Markup(item.title or "").striptags() for item in page.ancestors][::-1]
        for page in nav.pages
    }
