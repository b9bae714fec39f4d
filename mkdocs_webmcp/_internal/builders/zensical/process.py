"""What the extension does once in Zensical's process: remind of `finish`, or run it."""

from __future__ import annotations

import atexit
import sys
from functools import cache
from pathlib import Path
from threading import Thread

import click
from zensical.config import get_config
from zensical.main import cli

from mkdocs_webmcp._internal.builders.zensical.cache import cache_folder, forget_latest_page


@cache
def join_process() -> None:
    # Zensical does not tell extensions how it was called, so its command line is read again.
    name, *arguments = sys.argv[1:] or [""]
    if name == "serve":
        from mkdocs_webmcp._internal.builders.zensical.serving import keep_finishing

        flags = cli.commands[name].make_context(name, arguments, resilient_parsing=True).params
        Thread(
            target=keep_finishing, args=(flags["config_file"], flags["dev_addr"]), daemon=True
        ).start()
    elif name == "build":
        atexit.register(_after_build, cache_folder(Path(get_config()["root_dir"])))


def _after_build(cache: Path) -> None:
    forget_latest_page(cache)
    click.echo(
        "webmcp: The site has no forms or tools until you run 'mkdocs-webmcp finish'.", err=True
    )
