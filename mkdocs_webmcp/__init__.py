"""Forms for people and WebMCP tools for agents, declared in MkDocs front matter.

The package has no public Python names: it is used through `mkdocs.yml` and the command line.
"""

__all__: list[str] = []
