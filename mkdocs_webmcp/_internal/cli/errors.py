"""What stops a command."""


class CannotRunError(Exception):
    """Something other than the site's tools is wrong. The message says what to do."""
