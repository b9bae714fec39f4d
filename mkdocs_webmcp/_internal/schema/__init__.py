"""Reads tools out of HTML as the browser does, and lists them in the manifest."""
