"""A form's own keys. Those of its back end live with the back end."""

from typing import Annotated, Literal

from pydantic import AfterValidator

from mkdocs_webmcp._internal.diagnostics import shorten
from mkdocs_webmcp._internal.model.base import Model, Text, Values, Variables, described
from mkdocs_webmcp._internal.model.field import Field
from mkdocs_webmcp._internal.schema.tool import NAME_RULE, VALID_NAME

Effect = Literal["read", "write", "consequential"]


def _check_name(name: str) -> str:
    if not VALID_NAME.fullmatch(name):
        raise ValueError(f"Browsers refuse the tool name {shorten(name)}.", NAME_RULE)
    return name


class Example(Model):
    """A call that `mkdocs-webmcp verify` tries."""

    input: dict[str, Values] = described("The arguments, by field name.", default={})
    expect: str | None = described("Text that the answer must contain.", default=None)


class Form(Model):
    """A form for people that is also a tool for agents."""

    name: Annotated[Text, AfterValidator(_check_name)] = described(
        "The tool's name, such as `search_flights`."
    )
    description: Text = described("What the tool does, for agents.")
    title: Text | None = described(
        "The tool's title, and the form's visible caption.", default=None
    )
    intro: Text | None = described("Markdown above the fields.", default=None)
    fields: list[Field] = described("The controls, in order.", default=[])
    button: Text | None = described("The submit button's label.", default=None)
    autosubmit: bool = described(
        "Lets an agent submit without a person's confirmation.", default=False
    )
    live: bool = described(
        "Shows the result at once and after every change, with no button. Implies `autosubmit`.",
        default=False,
    )
    share: bool = described(
        "Fills the fields from the page's URL, and offers a link to the reader's choices.",
        default=False,
    )
    sheet: bool = described(
        "Lists a template's answers or a lookup's rows in the page, for whoever runs no script.",
        default=True,
    )
    layout: Literal["stacked", "compact"] = described(
        "With `compact`, a label and its control share a row, and choices are segmented buttons.",
        default="stacked",
    )
    effect: Effect | None = described(
        "What a submit does. Default: `write` for POST and handlers, else `read`.", default=None
    )
    success: Text | None = described(
        "Shown to the person after success. `{answer.KEY}` quotes the answer, and replaces it.",
        default=None,
    )
    vars: Variables = described(
        "What `{vars.NAME}` stands for: a text, or `{from: SOURCE}` for one value in a file.",
        default={},
    )
    examples: list[Example] = described("Calls that `mkdocs-webmcp verify` tries.", default=[])


class SharedForm(Form):
    """A form that any page may place."""

    pages: Values = described(
        "Gitignore-style patterns. The form is appended to each page that matches.", default=[]
    )


class PageBlock(Model):
    """The `webmcp` key of a page's front matter."""

    forms: list[object] = described("The page's forms.", default=[])
    exclude: bool = described(
        "Keeps the page out of the manifest and the site tools.", default=False
    )
    inspector: bool | None = described("Turns the inspector on or off for this page.", default=None)


class SharedFile(Model):
    """The file that the `shared_forms` option names."""

    forms: list[object] = described("Forms that any page may place.", default=[])
