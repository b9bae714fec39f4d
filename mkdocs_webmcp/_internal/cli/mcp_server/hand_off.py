"""The answer of a tool that only a person can finish: a link to its page."""

from urllib.parse import urlencode

from mkdocs_webmcp._internal.cli.mcp_server.arguments import as_texts, problems_in
from mkdocs_webmcp._internal.cli.mcp_server.offers import Offer
from mkdocs_webmcp._internal.schema.tool import Json

_MAX_LINK_LENGTH = 30_000
"""Browsers take longer ones, but terminals and chat windows do not open them."""


def hand_off(offer: Offer, arguments: Json) -> Json:
    # A hand-written form's script may change what it takes.
    is_declared = offer.tool.kind != "html"
    if is_declared and (problems := dict(problems_in(arguments, offer.tool.input_schema))):
        error = "Correct these parameters and call again."
        return {"status": "error", "error": error, "fields": problems}
    page, *other_pages = offer.pages
    link, left_out = page, []
    for name, value in arguments.items():
        # A field that is given no value would start from its default.
        texts = as_texts(value) or [""]
        query = urlencode([(name, text) for text in texts], errors="replace")
        longer = f"{link}{'#?' if link == page else '&'}{query}"
        if name in offer.share and len(longer) <= _MAX_LINK_LENGTH:
            link = longer
        else:
            left_out.append(name)

    notes = ["Nothing has been sent. The person has to open this link, check the form and confirm."]
    if link != page:
        notes.append("The page leaves out, and names, any value that fails the form's own checks.")
    if left_out:
        notes.append(f"The link does not fill in: {', '.join(left_out)}. Tell them what to enter.")
    if other_pages:
        notes.append(f"The same form is on {len(other_pages)} more of the site's pages.")
    return {"status": "success", "result": link, "note": " ".join(notes)}
