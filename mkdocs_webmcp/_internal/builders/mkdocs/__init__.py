"""The adapter: the only part that imports `mkdocs`."""
