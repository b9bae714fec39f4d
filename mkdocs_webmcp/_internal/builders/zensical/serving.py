"""Finishes the site under `zensical serve`, which has no event for the end of a build."""

from __future__ import annotations

import time
import traceback
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import click
from zensical.config import get_config

from mkdocs_webmcp._internal.builders.zensical.cache import cache_folder, forget_latest_page
from mkdocs_webmcp._internal.builders.zensical.config import CannotFinishError, config_file
from mkdocs_webmcp._internal.builders.zensical.finishing import Finishing

_SECONDS_BETWEEN_LOOKS = 0.3


def keep_finishing(given_file: str | None, address: str | None) -> None:
    """Whenever the pages or their sources have changed, and then stood still for a moment."""
    file = config_file(given_file)
    followed: set[Path] = set()
    seen: dict[Path, int] = {}
    finished = None
    while True:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        before, seen = seen, _modification_times(file, followed)
        if seen != before or seen == finished:
            continue
        config = get_config()
        finishing = Finishing(config, file, address or config["dev_addr"])
        try:
            if finishing.run():
                click.echo("webmcp: Finished.", err=True)
        except (CannotFinishError, OSError) as error:
            click.echo(f"webmcp: {error}", err=True)
        except Exception:  # A half-saved configuration file, say. The next change may mend it.
            traceback.print_exc()
        forget_latest_page(cache_folder(file.parent))
        # A file that is followed from now on is no change.
        new = set(finishing.followed) - followed
        followed |= new
        finished = _times_of(new) | seen | finishing.written


def _modification_times(file: Path, followed: Iterable[Path]) -> dict[Path, int]:
    paths = [file, *followed]
    # Zensical may be removing folders just now.
    with suppress(OSError):
        paths += (file.parent / get_config()["site_dir"]).resolve().rglob("*.html")
    return _times_of(paths)


def _times_of(paths: Iterable[Path]) -> dict[Path, int]:
    times = {}
    for path in paths:
        with suppress(OSError, ValueError):
            times[path] = path.stat().st_mtime_ns
    return times
