"""Forms for people and WebMCP tools for agents, declared in MkDocs front matter.

The package is used through `mkdocs.yml` and the command line. Its one public module is the
Markdown extension `mkdocs_webmcp.zensical`.
"""

from typing import Any

__all__: list[str] = []


def makeExtension(*, zensical: dict[str, object]) -> Any:  # noqa: N802
    """Without quotes, TOML reads the extension's name as this package with a table `zensical`."""
    from mkdocs_webmcp.zensical import makeExtension

    return makeExtension(**zensical)
