"""Runs the stages for a page and for a site, knowing nothing of MkDocs."""
