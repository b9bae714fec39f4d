"""Reads the text of a built page, and writes it as Markdown."""
