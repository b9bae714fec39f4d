"""All that we know about other plugins."""

from collections.abc import Callable, Container
from pathlib import PurePath
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page

from mkdocs_webmcp._internal.pages.metadata import means_yes
from mkdocs_webmcp._internal.render.element import Elements, without_tools


def _i18n(config: MkDocsConfig) -> Any:
    plugin = config.plugins.get("i18n")
    return plugin if getattr(plugin, "current_language", None) else None


def language_and_root(config: MkDocsConfig) -> tuple[str, str]:
    """mkdocs-static-i18n builds each language in turn, all but the default into a folder."""
    if i18n := _i18n(config):
        language = i18n.current_language
        return language, "" if i18n.is_default_language_build else f"{language}/"
    return str(config.theme.get("language") or config.theme.locale), ""


def is_nested_build(config: MkDocsConfig) -> bool:
    return bool((i18n := _i18n(config)) and i18n.building)


def meta_file_name(config: MkDocsConfig) -> str:
    plugin = config.plugins.get("material/meta")
    return str(plugin.config["meta_file"]) if plugin else ".meta.yml"


def keep_meta_plugin_from_crashing(config: MkDocsConfig, unreadable: Container[str]) -> None:
    """Tidy our keys in Material's meta plugin, which raises on merging values of two types."""
    for path, content in getattr(config.plugins.get("material/meta"), "meta", {}).items():
        if not isinstance(content, dict):
            continue
        if PurePath(path).as_posix() in unreadable:
            content.clear()
        elif not isinstance(block := content.get("webmcp"), dict):
            content.pop("webmcp", None)
        elif (exclude := block.pop("exclude", None)) is not None:
            block["exclude"] = means_yes(exclude)


def is_encrypted(page: Page) -> bool:
    return hasattr(page, "encryptcontent")


def redirects(config: MkDocsConfig) -> dict[str, str]:
    plugin = config.plugins.get("redirects")
    pairs = plugin.config.get("redirect_maps", {}).items() if plugin else ()
    return {str(old): str(new) for old, new in pairs}


def keep_forms_out_of_llms_txt(
    config: MkDocsConfig, elements_on: Callable[[Page], Elements]
) -> None:
    """Wrap llmstxt's handler. No priority helps: encryptcontent shares it, and needs the forms."""
    if not (plugin := config.plugins.get("llmstxt")):
        return
    convert = plugin.on_page_content

    def convert_without_forms(html: str, *, page: Page, **others: Any) -> None:
        convert(without_tools(html, elements_on(page), summaries=True), page=page, **others)

    handlers = config.plugins.events["page_content"]
    if convert in handlers:
        handlers[handlers.index(convert)] = convert_without_forms


def has_macros(config: MkDocsConfig) -> bool:
    # A plugin that is turned off is in `config.plugins` only if it has an `enabled` of its own.
    return "macros" in config.plugins


def is_offline(config: MkDocsConfig) -> bool:
    plugin = config.plugins.get("material/offline")
    return bool(plugin and plugin.config["enabled"])


def keep_tools_off_print_page(page: Page, elements: Elements) -> None:
    """print-site joins the pages' `html`: tool names would collide, and it renames inputs."""
    if isinstance(html := getattr(page, "html", None), str):
        vars(page)["html"] = without_tools(html, elements)
