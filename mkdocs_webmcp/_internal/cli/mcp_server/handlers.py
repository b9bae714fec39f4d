"""Answers a client's requests, whichever way they come.

A tool that sends nothing runs. One that only a person can finish answers with a link to its page.
"""

import asyncio
import json
from collections.abc import Iterator
from importlib.metadata import version
from typing import Any
from urllib.parse import urlencode

from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ToolsListChanged
from pydantic import ValidationError

from mkdocs_webmcp._internal.cli import CannotRunError
from mkdocs_webmcp._internal.cli.mcp_server.offers import Offer, renamed_in
from mkdocs_webmcp._internal.cli.mcp_server.runner import Runner
from mkdocs_webmcp._internal.cli.mcp_server.site import Deployment, PublishedSite
from mkdocs_webmcp._internal.diagnostics import closest, suggest
from mkdocs_webmcp._internal.model.form import Field
from mkdocs_webmcp._internal.model.values import parse_boolean, problem_with
from mkdocs_webmcp._internal.schema import Json

MAX_SECONDS = 25.0
"""For a whole call. The site's module gives up after 20 seconds, with a better message."""
_MAX_UNKNOWN_ARGUMENTS = 100
"""Each costs a search for the name that was meant, on the thread that all callers share."""
_LIMITS = {"min": "minimum", "max": "maximum"}
_MAX_LINK_LENGTH = 30_000
"""Browsers take longer ones, but terminals and chat windows do not open them."""

Request = ServerRequestContext[Any]


def _failure(error: str) -> Json:
    return {"status": "error", "error": error}


def _wrong_arguments(problems: dict[str, str]) -> Json:
    return _failure("Correct these parameters and call again.") | {"fields": problems}


class SiteServer:
    def __init__(
        self, site: PublishedSite, first: Deployment, runner: Runner, *, has_one_client: bool
    ) -> None:
        """With `has_one_client`, the server tells that client when the tools have changed."""
        self._site = site
        self._runner = runner
        self._has_one_client = has_one_client
        self._announced = first
        self._is_fresh = has_one_client
        self._changes = InMemorySubscriptionBus()
        self.server: Server[Any] = Server(
            "mkdocs-webmcp",
            version=version("mkdocs-webmcp"),
            title=first.name or None,
            instructions=first.instructions,
            on_list_tools=self._list_tools,
            on_call_tool=self._call_tool,
            on_subscriptions_listen=ListenHandler(self._changes) if has_one_client else None,
            # No parameter travels in a header, so the SDK need not list the tools for each call.
            get_tool_input_schema=lambda name: None,
        )

    async def _current(self) -> Deployment:
        deployment = await self._site.current()
        self.server.instructions = deployment.instructions
        return deployment

    async def _list_tools(self, request: Request, params: object) -> types.ListToolsResult:
        try:
            # A client lists the tools right after the start, when the site has just been read.
            if not self._is_fresh:
                self._announced = await self._current()
            self._is_fresh = False
            return types.ListToolsResult(tools=self._announced.listed)
        except CannotRunError as error:
            raise MCPError(types.INTERNAL_ERROR, str(error)) from None

    async def _call_tool(
        self, request: Request, params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        try:
            async with asyncio.timeout(MAX_SECONDS):
                deployment = await self._current()
                await self._announce(deployment, request)
                answer = await self._answer(deployment, params.name, params.arguments or {})
        except TimeoutError:
            answer = _failure(
                f"The site did not answer within {MAX_SECONDS:g} seconds. You can call again."
            )
        except CannotRunError as error:
            answer = _failure(str(error))
        # JSON allows half a surrogate pair in a string, and the protocol's UTF-8 does not.
        text = json.dumps(answer, ensure_ascii=False, separators=(",", ":"))
        text = text.encode(errors="replace").decode()
        return types.CallToolResult(
            content=[types.TextContent(text=text)],
            structured_content=json.loads(text),
            is_error=answer.get("status") == "error",
        )

    async def _answer(self, deployment: Deployment, name: str, arguments: Json) -> Json:
        offers = deployment.offers
        if not (offer := offers.get(name)):
            meant = [other for other, offer in offers.items() if offer.name_on_page == name]
            guess = " or ".join(meant) or closest(name, offers)
            advice = f"Did you mean {guess}?" if guess else "List the tools again."
            raise MCPError(
                types.INVALID_PARAMS, f"The site has no tool named {name[:128]}. {advice}"
            )
        if len(arguments) > len(offer.parameters.names) + _MAX_UNKNOWN_ARGUMENTS:
            return _failure("These are far more arguments than the tool has parameters.")
        answer = await self._run(deployment, offer, offer.parameters.for_site(arguments))
        return offer.parameters.for_client(answer)

    async def _run(self, deployment: Deployment, offer: Offer, arguments: Json) -> Json:
        page = 0
        if choice := offer.page_choice:
            written = arguments.pop(choice.parameter, None)
            if (number := choice.number_of(written)) is None:
                return _wrong_arguments({choice.parameter: choice.problem_with(written)})
            page = number
        if not offer.request or not deployment.module:
            return hand_off(offer, arguments, page)
        call = {**offer.request, "input": arguments}
        if offer.hidden:
            call["hidden"] = offer.hidden[page]
        if offer.tool.kind == "site":
            call["renamed"] = renamed_in(deployment.offers.values())
        return await self._runner.call(deployment.module, call)

    async def _announce(self, deployment: Deployment, request: Request) -> None:
        before, self._announced, self._is_fresh = self._announced, deployment, False
        if self._has_one_client and before is not deployment and before.listed != deployment.listed:
            # Newer clients subscribe to changes, and older ones expect a plain notification.
            await self._changes.publish(ToolsListChanged())
            await request.session.send_tool_list_changed()


def hand_off(offer: Offer, arguments: Json, page_number: int = 0) -> Json:
    # The script of a hand-written form may add fields and options, so its schema proves nothing.
    is_declared = offer.tool.kind != "html"
    parameters = offer.tool.input_schema.get("properties", {}) if is_declared else {}
    fields = {name: _field(name, parameter) for name, parameter in parameters.items()}
    entries = {name: _entry(value, fields.get(name)) for name, value in arguments.items()}
    if is_declared and (problems := dict(_problems(entries, fields))):
        return _wrong_arguments(problems)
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
