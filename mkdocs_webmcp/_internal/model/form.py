"""A form's own keys. Those of its back end live with the back end."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import AfterValidator

from mkdocs_webmcp._internal.diagnostics import shorten
from mkdocs_webmcp._internal.model.base import Model, Text, Values
from mkdocs_webmcp._internal.model.field import Field
from mkdocs_webmcp._internal.schema.tool import NAME_RULE, VALID_NAME

Effect = Literal["read", "write", "consequential"]


def _check_name(name: str) -> str:
    if not VALID_NAME.fullmatch(name):
        raise ValueError(f"Browsers refuse the tool name {shorten(name)}.", NAME_RULE)
    return name


class Example(Model):
    """A call that `mkdocs-webmcp verify` tries."""

    input: dict[str, Values] = {}  # noqa: RUF012
    """The arguments, by field name."""
    expect: str | None = None
    """Text that the answer must contain."""


class Form(Model):
    """A form for people that is also a tool for agents."""

    name: Annotated[Text, AfterValidator(_check_name)]
    """The tool's name, such as `search_flights`."""
    description: Text
    """What the tool does, for agents."""
    title: Text | None = None
    """The tool's title, and the form's visible caption."""
    intro: Text | None = None
    """Markdown above the fields."""
    fields: list[Field] = []  # noqa: RUF012
    """The controls, in order."""
    button: Text | None = None
    """The submit button's label."""
    autosubmit: bool = False
    """Lets an agent submit without a person's confirmation."""
    live: bool = False
    """Shows the result at once and after every change, with no button. Implies `autosubmit`."""
    share: bool = False
    """Fills the fields from the page's URL, and offers a link to the reader's choices."""
    layout: Literal["stacked", "compact"] = "stacked"
    """With `compact`, a label and its control share a row, and choices are segmented buttons."""
    effect: Effect | None = None
    """What a submit does. Default: `write` for POST and handlers, else `read`."""
    success: Text | None = None
    """Shown to the person after success. `{answer.KEY}` quotes the answer, and replaces it."""
    examples: list[Example] = []  # noqa: RUF012
    """Calls that `mkdocs-webmcp verify` tries."""


class SharedForm(Form):
    """A form that any page may place."""

    pages: Values = []  # noqa: RUF012
    """Gitignore-style patterns. The form is appended to each page that matches."""


class PageBlock(Model):
    """The `webmcp` key of a page's front matter."""

    forms: list[object] = []  # noqa: RUF012
    """The page's forms."""
    exclude: bool = False
    """Keeps the page out of the manifest and the site tools."""
    inspector: bool | None = None
    """Turns the inspector on or off for this page."""


class SharedFile(Model):
    """The file that the `shared_forms` option names."""

    forms: list[object] = []  # noqa: RUF012
    """Forms that any page may place."""
