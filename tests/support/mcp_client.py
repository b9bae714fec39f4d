"""The official SDK's client, on `mkdocs-webmcp mcp` in a process of its own."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import jsonschema
import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from mkdocs_webmcp._internal.cli import CannotRunError
from mkdocs_webmcp._internal.cli.mcp_server import serve_site

PROGRAM = Path(sys.executable).with_name("mkdocs-webmcp")


class McpClient:
    def __init__(self, portal, client, notifications):
        self._portal, self._client, self.notifications = portal, client, notifications
        self._listed = {}

    @property
    def instructions(self):
        return self._client.instructions

    def tools(self):
        listed = self._portal.call(self._client.list_tools).tools
        self._listed = {tool.name: tool for tool in listed}
        return self._listed

    def start(self, name, arguments=None):
        """Calls without waiting. `finish` gives the answer."""
        return name, self._portal.start_task_soon(self._client.call_tool, name, arguments or {})

    def finish(self, started):
        name, pending = started
        result = pending.result()
        [block] = result.content
        answer = json.loads(block.text)
        assert answer == result.structured_content
        assert result.is_error == (answer["status"] == "error")
        # The SDK checks only a success against the schema. Other clients check failures too.
        if tool := self._listed.get(name):
            jsonschema.validate(answer, tool.output_schema)
        return answer

    def call(self, name, arguments=None):
        return self.finish(self.start(name, arguments))


def refusal(site, *options):
    """Why the server does not start. A thread is enough for that, and quicker than a process."""
    with ThreadPoolExecutor() as pool, pytest.raises(CannotRunError) as raised:
        pool.submit(serve_site, str(site), *options).result()
    return str(raised.value)


@contextmanager
def connect(site, program=PROGRAM, env=None, **options):
    """Playwright owns this thread's event loop, so the client gets a thread of its own."""
    inherited = dict(os.environ) if program == PROGRAM else {}
    command = StdioServerParameters(
        command=str(program), args=["mcp", str(site)], env=inherited | (env or {})
    )
    with client_of(command, **options) as client:
        yield client


@contextmanager
def client_of(server, **options):
    """`server` is a command or a URL."""
    notifications = []

    async def record(message):
        notifications.append(getattr(message, "method", message))

    client = Client(server, message_handler=record, **options)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):
        yield McpClient(portal, client, notifications)
