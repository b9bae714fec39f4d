"""Pages with content tabs and code, for the tests of `section`."""

import json
from textwrap import indent

from tests.support.sites import THEMES, form

EXTENSIONS = [
    "admonition",
    "attr_list",
    "footnotes",
    "pymdownx.details",
    "pymdownx.highlight",
    "pymdownx.superfences",
    {"pymdownx.tabbed": {"alternate_style": True}},
    {"toc": {"permalink": True}},
]
PROJECT = {"name": "project", "label": "Project", "replaces": "<project-id>"}


def material(*features, **theme):
    """The settings of a site that has those features."""
    theme = {**THEMES["material"], "features": list(features), **theme}
    return {"theme": theme, "markdown_extensions": EXTENSIONS}


def section(name=True, *fields, tool="get_steps", **keys):
    return form(tool, section=name, **({"fields": list(fields)} if fields else {}), **keys)


def shared(declared):
    """The text of a file that puts the form on every page."""
    return json.dumps({"forms": [declared | {"pages": ["*.md"]}]})


def inside(opening, content):
    """The content of a tab, an admonition or a list item."""
    return f"{opening}\n\n{indent(content.strip(), '    ')}\n\n"


def tabs(*labels, **contents):
    """A set of tabs. One that has only a label says `On LABEL.`"""
    panels = {label: f"On {label}." for label in labels} | contents
    written = "".join(inside(f'=== "{label}"', content) for label, content in panels.items())
    return written.replace("===", "===!", 1)


def fence(code, header="sh"):
    return f"```{header}\n{code}\n```\n\n"
