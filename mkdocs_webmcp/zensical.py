"""The Markdown extension that prepares Zensical's pages for `mkdocs-webmcp finish`."""

import sys

from markdown import Extension, Markdown

__all__ = ["makeExtension"]


class _Extension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        # Under MkDocs the plugin does the work, and Zensical need not be installed.
        if "zensical.extensions.context" in sys.modules:
            from mkdocs_webmcp._internal.builders.zensical.extension import extend

            extend(md)


def makeExtension(**options: object) -> Extension:  # noqa: N802
    if options:
        raise TypeError("mkdocs_webmcp.zensical has no options. Put them under plugins: webmcp.")
    return _Extension()
