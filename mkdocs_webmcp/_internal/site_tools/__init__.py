"""The five site tools, with the page copies and the search index behind them.

`runtime/core/site` runs them, and `runtime/page/site` adds `open_page`.
"""

from mkdocs_webmcp._internal.schema import Json, Tool

_URL = "The page's URL, absolute or relative to the site's root."
_OFFSET = {"type": "integer", "minimum": 0, "description": "The last answer's next_offset."}


def _text(description: str) -> Json:
    return {"type": "string", "description": description}


def _tool(name: str, description: str, required: list[str], **properties: Json) -> Tool:
    schema = {"type": "object", "properties": properties, "required": required}
    # Pages can hold anyone's text: contributions, changelogs, docstrings, quoted messages.
    quotes = name in ("search_docs", "read_page")
    return Tool(name, description, schema, "site", "read", autosubmit=True, quotes_content=quotes)


SITE_TOOLS = (
    _tool(
        "search_docs",
        "Search this documentation site. Returns the best sections, each with a title, an excerpt, "
        "a URL for read_page, and the names of its page's tools.",
        ["query"],
        query=_text("A question or keywords, in the language of the site."),
        limit={
            "type": "integer",
            "minimum": 1,
            "maximum": 20,
            "description": "The most results. Default: 5.",
        },
    ),
    _tool(
        "read_page",
        "Read a page of this site, or one of its sections, as Markdown. "
        "Long text comes in pieces of up to 8,000 characters, with an outline of the sections.",
        [],
        url=_text(f"{_URL} A #fragment picks a section. Default: the open page."),
        section=_text("The id or the text of a heading. Default: the whole page."),
        offset=_OFFSET,
    ),
    _tool(
        "list_pages",
        "List this site's pages in the order of its navigation, 50 at a time.",
        [],
        under=_text("A folder's URL or a navigation section's title. Default: the whole site."),
        offset=_OFFSET,
    ),
    _tool(
        "find_tools",
        "Find the tools that other pages of this site offer, such as forms and lookups, "
        "50 at a time. Each comes with the URL to pass to open_page before calling it.",
        [],
        query=_text("What you want to do. Default: list all tools."),
        offset=_OFFSET,
    ),
    _tool(
        "open_page",
        "Open a page of this site in this tab, which makes that page's tools available. "
        "It fails while a form on the open page is half written.",
        ["url"],
        url=_text(_URL),
    ),
)
