"""Stamps each page that Zensical renders, and sees to it that `finish` follows."""

import atexit
import time
import traceback
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Thread

import click
from markdown import Markdown

from mkdocs_webmcp._internal.builders.zensical import internals
from mkdocs_webmcp._internal.builders.zensical.finishing import Finishing
from mkdocs_webmcp._internal.builders.zensical.inputs import CannotFinishError, config_file
from mkdocs_webmcp._internal.builders.zensical.stamps import stamp
from mkdocs_webmcp._internal.source.docs import modification_time
from mkdocs_webmcp._internal.source.fences import FenceMarks

_SECONDS_BETWEEN_LOOKS = 0.3


def extend(md: Markdown) -> None:
    # Only `finish` knows whether the site needs the marks.
    FenceMarks().extendMarkdown(md)
    if internals.on_page_content(md, stamp):
        _arrange_finish()


@cache
def _arrange_finish() -> None:
    """Once in a process: `serve` gets a thread that runs `finish`, and `build` a reminder."""
    command, flags = internals.running_command()
    if command == "serve":
        # It has no event for the end of a build.
        arguments = flags["config_file"], flags["dev_addr"]
        Thread(target=_keep_finishing, args=arguments, daemon=True).start()
    elif command == "build":
        atexit.register(_after_build, flags["config_file"])


def _after_build(given_file: str | None) -> None:
    file = config_file(given_file)
    internals.forget_latest_page(file.parent)
    # The build may have failed, and then `finish` never runs. If it does, it reports this error.
    with suppress(CannotFinishError):
        Finishing(internals.running_config(), file).take_out_data()
    click.echo(
        "webmcp: The site has no forms or tools until you run 'mkdocs-webmcp finish'.", err=True
    )


def _keep_finishing(given_file: str | None, address: str | None) -> None:
    """Run `finish` whenever pages or their sources have changed, and then stood still briefly."""
    file = config_file(given_file)
    followed: set[Path] = set()
    seen: dict[Path, int | None] = {}
    finished = None
    while True:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        before, seen = seen, _modification_times(file, followed)
        if seen != before or seen == finished:
            continue
        config = internals.running_config()
        finishing = Finishing(config, file, address or config["dev_addr"])
        try:
            if finishing.run():
                click.echo("webmcp: Finished.", err=True)
        except (CannotFinishError, OSError) as error:
            click.echo(f"webmcp: {error}", err=True)
        except Exception:  # A half-saved configuration file, say. The next change may mend it.
            traceback.print_exc()
        internals.forget_latest_page(file.parent)
        followed.update(finishing.followed)
        # What the author saved during this run sets off another, but our own writes do not.
        finished = finishing.followed | seen | finishing.written


def _modification_times(file: Path, followed: Iterable[Path]) -> dict[Path, int | None]:
    paths = [file, *followed]
    # Zensical may be removing folders just now.
    with suppress(OSError):
        paths += (file.parent / internals.running_config()["site_dir"]).resolve().rglob("*.html")
    return {path: modification_time(path) for path in paths}
