"""Pages with tables, for the tests of `table`."""

from markdown import markdown
from material.extensions.emoji import to_svg, twemoji
from playwright.sync_api import expect

from tests.support.sites import form

QUERY = {"name": "query", "label": "Words", "type": "search"}


def table(name=True, *fields, tool="find_row", **keys):
    return form(tool, table=name, **({"fields": list(fields)} if fields else {}), **keys)


def grid(*rows):
    """A Markdown table of rows such as `a|b`, the first of which is its header."""
    lines = [rows[0], "|".join("-" * (rows[0].count("|") + 1)), *rows[1:]]
    return "".join(f"| {line} |\n" for line in lines) + "\n"


def icon(source):
    """What Material makes of `:material-check:`. A test's `mkdocs.yml` cannot name functions."""
    emoji = {"pymdownx.emoji": {"emoji_index": twemoji, "emoji_generator": to_svg}}
    html = markdown(source, extensions=["attr_list", *emoji], extension_configs=emoji)
    return html.removeprefix("<p>").removesuffix("</p>")


def sees(tab, *first_cells):
    """Waits until the rows on view are these."""
    expect(tab.locator("tbody tr:visible > :first-child")).to_have_text(list(first_cells))


def rows_for(agent, **values):
    """All of them, over as many calls as it takes."""
    rows, offset = [], {}
    while True:
        answer = agent.call(values | offset, "find_row")
        assert answer["status"] == "success", answer
        rows += answer["result"]
        if "next_offset" not in answer:
            assert len(rows) == answer["total"]
            return rows
        offset = {"offset": answer["next_offset"]}
