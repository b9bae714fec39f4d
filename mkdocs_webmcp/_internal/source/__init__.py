"""Reads what authors type: YAML, front matter, markers and data files."""
