"""The `mkdocs-webmcp` command."""
