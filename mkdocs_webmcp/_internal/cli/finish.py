"""Completes a site that Zensical has built."""

from importlib.util import find_spec

from mkdocs_webmcp._internal.cli.errors import CannotRunError


def finish(given_file: str | None, *, strict: bool) -> bool:
    """Whether the site is free of faults."""
    if not find_spec("zensical"):
        raise CannotRunError("finish is for sites built by Zensical, which is not installed.")
    from mkdocs_webmcp._internal.builders.zensical.config import (
        CannotFinishError,
        config_file,
        load,
    )
    from mkdocs_webmcp._internal.builders.zensical.finishing import Finishing

    try:
        file = config_file(given_file)
        return Finishing(load(file), file).run(strict=strict)
    except (CannotFinishError, OSError) as error:
        raise CannotRunError(str(error)) from None
