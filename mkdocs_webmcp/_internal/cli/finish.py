"""Completes a site that Zensical has built."""

from importlib.util import find_spec

from mkdocs_webmcp._internal.cli.errors import CannotRunError


def finish(given_file: str | None, *, strict: bool) -> bool:
    """Whether the site is free of faults."""
    if not find_spec("zensical"):
        raise CannotRunError("finish is for sites built by Zensical, which is not installed.")
    try:
        from mkdocs_webmcp._internal.builders.zensical import finishing, inputs
    except ImportError as error:  # The message names the version of Zensical that does not fit.
        raise CannotRunError(str(error)) from None

    try:
        file = inputs.config_file(given_file)
        return finishing.Finishing(inputs.load(file), file).run(strict=strict)
    except (inputs.CannotFinishError, OSError) as error:
        raise CannotRunError(str(error)) from None
