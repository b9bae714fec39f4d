"""The `mkdocs-webmcp` command."""

import click


class CannotRunError(click.ClickException):
    """Something other than the site's tools is wrong. Click prints the message, and exits."""

    exit_code = 2
