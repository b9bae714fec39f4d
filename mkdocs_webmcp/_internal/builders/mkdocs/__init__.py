"""The adapter for MkDocs: the only part that imports `mkdocs`."""
