"""Answers a client's requests, whichever way they come."""

import asyncio
import json
from importlib.metadata import version
from typing import Any

from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ToolsListChanged

from mkdocs_webmcp._internal.cli import CannotRunError
from mkdocs_webmcp._internal.cli.mcp_server.hand_off import hand_off, wrong_arguments
from mkdocs_webmcp._internal.cli.mcp_server.offers import Offer, renamed_in
from mkdocs_webmcp._internal.cli.mcp_server.runner import Runner
from mkdocs_webmcp._internal.cli.mcp_server.site import Deployment, PublishedSite
from mkdocs_webmcp._internal.diagnostics import closest
from mkdocs_webmcp._internal.schema.tool import Json

MAX_SECONDS = 25.0
"""For a whole call. The site's module gives up after 20 seconds, with a better message."""
_MAX_UNKNOWN_ARGUMENTS = 100
"""Each costs a search for the name that was meant, on the thread that all callers share."""

Request = ServerRequestContext[Any]


def _failure(error: str) -> Json:
    return {"status": "error", "error": error}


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
                return wrong_arguments({choice.parameter: choice.problem_with(written)})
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
