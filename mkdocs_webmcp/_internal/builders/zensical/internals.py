"""All that we use of Zensical beyond its public interface, which is `build`, `serve` and `version`.

Any release may change these, so the author is told of a version that our tests have not met.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
from markdown import Markdown
from zensical import version

from mkdocs_webmcp._internal.builders.zensical.stamps import is_stamped
from mkdocs_webmcp._internal.pages.metadata import essentials
from mkdocs_webmcp._internal.pages.records import RenderedPage

TESTED_VERSION = "0.1.6"
_REMEDY = f"install zensical=={TESTED_VERSION}, or a newer mkdocs-webmcp."

try:
    from zensical.config import _yaml_load, get_config, parse_config
    from zensical.extensions.context import ContextPreprocessor, Page
    from zensical.main import cli
except ImportError as error:
    message = f"mkdocs-webmcp does not work with Zensical {version()} ({error}). Please {_REMEDY}"
    raise ImportError(message) from None

if version() != TESTED_VERSION:
    click.echo(f"webmcp: Zensical {version()} is untested. If forms fail, {_REMEDY}", err=True)

Config = dict[str, Any]
"""Zensical's configuration, with its defaults filled in."""


def read_config(file: Path) -> Config:
    return parse_config(str(file))


def running_config() -> Config:
    """The configuration that Zensical is building with, in its own process."""
    return get_config()


def read_yaml_as_written(file: Path) -> Config:
    """Zensical's own loader, so that `INHERIT`, `!ENV` and Python names mean the same to us."""
    with file.open(encoding="utf-8") as source:
        return _yaml_load(source)


def running_command() -> tuple[str, dict[str, Any]]:
    """Its name and its flags. Extensions run in threads that cannot see Click's context."""
    name, *arguments = sys.argv[1:] or [""]
    if name not in cli.commands:
        return "", {}
    return name, cli.commands[name].make_context(name, arguments, resilient_parsing=True).params


def on_page_content(md: Markdown, change: Callable[[str, RenderedPage], str]) -> bool:
    """Have `change` rewrite the HTML of the page that Zensical is about to render with `md`.

    Returns False if `md` is for something other than a page of Zensical's.
    """
    context = ContextPreprocessor.from_markdown(md)
    # mkdocstrings and macros render parts of the page with further instances of `Markdown`.
    if not context or vars(context.page).setdefault("webmcp_markdown", md) is not md:
        return False

    def convert_and_change(source: str) -> str:
        del vars(md)["convert"]
        content = md.convert(source)
        return change(content, _described(context.page, getattr(md, "toc_tokens", [])))

    # A postprocessor will not do: Markdown runs none for a page that has only front matter.
    vars(md)["convert"] = convert_and_change
    return True


def _described(page: Page, headings: list[dict[str, Any]]) -> RenderedPage:
    given = page.title_override or page.rendered_metadata_title or page.meta.get("title")
    # Without a given title, `page.title` is the heading's raw Markdown, or the file's name.
    heading = next((each["name"] for each in headings if each["level"] == 1), None)
    return RenderedPage(
        path=page.path,
        url=page.url,
        canonical_url=None,
        title=str(given or heading or page.title or ""),
        meta=essentials(page.meta),
        draft=False,
    )


def cache_folder(project: Path) -> Path:
    return project / ".cache"


def forget_latest_page(project: Path) -> None:
    """Leave the next run one page to render. With none, Zensical would not load the extension."""
    with suppress(OSError):
        entries = (file for file in cache_folder(project).iterdir() if file.name.isdigit())
        for file in sorted(entries, key=lambda file: file.stat().st_mtime_ns, reverse=True):
            text = file.read_text(encoding="utf-8", errors="replace")
            # Other entries hold a page as the theme has wrapped it.
            if '"markdown":' in text and is_stamped(text):
                file.unlink()
                return
