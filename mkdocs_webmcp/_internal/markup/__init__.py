"""Writes HTML, and the interface's own texts in the page's language."""
