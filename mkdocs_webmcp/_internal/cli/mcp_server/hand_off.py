"""The answer of a tool that only a person can finish: a link to its page."""

import json
from collections.abc import Iterator
from urllib.parse import urlencode

from pydantic import ValidationError

from mkdocs_webmcp._internal.cli import CannotRunError
from mkdocs_webmcp._internal.cli.mcp_server.offers import Offer
from mkdocs_webmcp._internal.diagnostics import suggest
from mkdocs_webmcp._internal.model.field import Field
from mkdocs_webmcp._internal.model.values import parse_boolean, problem_with
from mkdocs_webmcp._internal.schema.tool import Json

_LIMITS = {"min": "minimum", "max": "maximum"}
_MAX_LINK_LENGTH = 30_000
"""Browsers take longer ones, but terminals and chat windows do not open them."""


def wrong_arguments(problems: dict[str, str]) -> Json:
    error = "Correct these parameters and call again."
    return {"status": "error", "error": error, "fields": problems}


def hand_off(offer: Offer, arguments: Json, page_number: int = 0) -> Json:
    # The script of a hand-written form may add fields and options, so its schema proves nothing.
    is_declared = offer.tool.kind != "html"
    parameters = offer.tool.input_schema.get("properties", {}) if is_declared else {}
    fields = {name: _field(name, parameter) for name, parameter in parameters.items()}
    entries = {name: _entry(value, fields.get(name)) for name, value in arguments.items()}
    if is_declared and (problems := dict(_problems(entries, fields))):
        return wrong_arguments(problems)
    page = offer.pages[page_number]
    link, left_out = page, []
    for name, texts in entries.items():
        # An empty value stays in the link, or the field would start from its default.
        query = urlencode([(name, text) for text in texts or [""]], errors="replace")
        longer = f"{link}{'#?' if link == page else '&'}{query}"
        if name in offer.share and len(longer) <= _MAX_LINK_LENGTH:
            link = longer
        else:
            left_out.append(offer.parameters.names.get(name, name))

    notes = ["Nothing has been sent. The person has to open this link, check the form and confirm."]
    if link != page:
        notes.append("The page leaves out, and names, any value that fails the form's own checks.")
    if left_out:
        notes.append(f"The link does not fill in: {', '.join(left_out)}. Tell them what to enter.")
    if offer.page_choice and not page_number:
        notes.append(
            f"The same form is on {len(offer.pages) - 1} more of the site's pages. "
            f"If one of those is meant, pass its URL as '{offer.page_choice.parameter}'."
        )
    return {"status": "success", "result": link, "note": " ".join(notes)}


def _field(name: str, parameter: Json) -> Field:
    """The manifest is all that every release publishes of these forms, so it supplies the rules.

    `pattern` is left out: the site is not trusted, and a match could take for ever.
    """
    keys: Json = {"type": "checkbox" if parameter.get("type") == "boolean" else "text"}
    if options := parameter.get("items", parameter).get("enum"):
        keys = {"type": "checkboxes" if "items" in parameter else "select", "options": options}
    elif parameter.get("type") == "number":
        # A schema does not always tell where the steps start, so the page checks those.
        keys = {"type": "number", "step": "any"}
        keys |= {key: str(parameter[limit]) for key, limit in _LIMITS.items() if limit in parameter}
    try:
        return Field.model_validate({"name": name, **keys})
    except ValidationError:
        raise CannotRunError("The manifest's schema for this tool cannot be read.") from None


def _entry(value: object, field: Field | None) -> list[str] | None:
    """The texts that the field would hold. None for a nested value, which no field can hold."""
    items = value if isinstance(value, list) else [value]
    if any(isinstance(item, list | dict) for item in items):
        return None
    texts = [
        item if isinstance(item, str) else json.dumps(item).removesuffix(".0")
        for item in items
        if item is not None
    ]
    if field and field.type == "checkbox":
        # Browsers also take 1 and 0, and the model takes yes and no. A link knows true and false.
        truths = [{"1": True, "0": False}.get(text, parse_boolean(text)) for text in texts]
        return texts if None in truths else [json.dumps(truth) for truth in truths]
    return texts


def _problems(
    entries: dict[str, list[str] | None], fields: dict[str, Field]
) -> Iterator[tuple[str, str]]:
    """A missing value is no problem, since the person can fill it in."""
    for name, texts in entries.items():
        if not (field := fields.get(name)):
            yield name, f"There is no such parameter. {suggest(name, fields)}"
        elif texts is None:
            yield name, "Pass text, a number or a boolean."
        elif problem := problem_with(field, texts):
            message, hint = problem
            # The hint for a number is to change its bound, which only an author can do.
            yield name, message if field.type == "number" else f"{message} {hint}"
