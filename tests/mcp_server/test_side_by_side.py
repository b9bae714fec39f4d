"""No call waits for another, over stdio or over HTTP, and HTTP turns away what it should."""

import asyncio
import http.client
import json
import os
import re
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
from anyio.from_thread import start_blocking_portal
from httpx2 import URL
from mcp import Client, MCPError

from mkdocs_webmcp._internal.chromium import SiteHandler, serve
from mkdocs_webmcp._internal.cli.mcp_server import MAX_REQUEST_BYTES, Address, handlers, runner
from mkdocs_webmcp._internal.cli.mcp_server.network import http_client
from mkdocs_webmcp._internal.cli.mcp_server.site import PublishedSite
from tests.support.mcp_client import PROGRAM, client_of, connect, refusal
from tests.support.sites import form, page

# It goes round the site's real module, so that a call can ask for trouble.
MODULE = """
import { callTool as real } from "./real.js";
export async function callTool(call) {
  if (call.input.text === "read") return await Deno.readTextFile("any");
  if (call.input.text === "pid") return { status: "success", result: String(Deno.pid) };
  if (call.input.text !== "burn") return real(call);
  await fetch(new URL(`/burning/${Deno.pid}`, import.meta.url));
  for (;;);
}"""
HEADERS = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}


@pytest.fixture(scope="module")
def host(build):
    """While `is_open` is clear, a lookup's data stalls. Each stall and burn is one `arrival`."""
    forms = [
        form("get_text", template="<{text}>", fields=[{"name": "text"}]),
        form("find_row", lookup="rows.csv", fields=[{"name": "code"}]),
        form("send_text", action="/api", share=True, fields=[{"name": "text"}]),
    ]
    rows = "".join(f"c{number:02},{number}\n" for number in range(50))
    built = build({"index.md": page(*forms), "rows.csv": f"code,number\n{rows}"})
    module = built.site / built.manifest["headless"]["module"]
    module.rename(module.with_name("real.js"))
    module.write_text(MODULE)
    host = SimpleNamespace(is_open=threading.Event(), arrival=threading.Semaphore(0), burning=None)
    host.is_open.set()

    class Handler(SiteHandler):
        def do_GET(self):
            if self.path.startswith("/burning/"):
                host.burning = psutil.Process(int(self.path.rpartition("/")[2]))
                host.arrival.release()
            elif "/data/" in self.path and not host.is_open.is_set():
                host.arrival.release()
                host.is_open.wait(60)
            super().do_GET()

    with serve(built.site, Handler) as address:
        host.url = f"http://{address}/"
        yield host


@contextmanager
def hosting(site, *options, env=None):
    command = [PROGRAM, "mcp", site, "--http", "0", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=env) as server:
        try:
            server.url = re.search(r"http://\S+", server.stderr.readline())[0]
            yield server
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def server(host):
    with hosting(host.url, "--public-name", "mcp.example.org") as server:
        yield server


def assert_no_call_waits(host, client):
    host.is_open.clear()
    try:
        stalled = [client.start("find_row", {"code": f"c0{number}"}) for number in range(3)]
        burning = client.start("get_text", {"text": "burn"})
        assert all(host.arrival.acquire(timeout=15) for _ in range(4))
        assert client.call("get_text", {"text": "a"})["result"] == "<a>"
        assert not any(pending.done() for _, pending in [*stalled, burning])
        host.burning.kill()
        assert "The site's code stopped" in client.finish(burning)["error"]
    finally:
        host.is_open.set()
    assert [client.finish(call)["result"][0]["number"] for call in stalled] == ["0", "1", "2"]


def test_no_call_waits_for_another_over_stdio(host):
    with connect(host.url) as client:
        assert_no_call_waits(host, client)


def test_no_call_waits_for_another_over_http_and_a_signal_leaves_nothing(host, tmp_path):
    env = os.environ | {"TMPDIR": str(tmp_path)}
    with hosting(host.url, env=env) as server:
        with client_of(server.url) as client:
            assert_no_call_waits(host, client)
        runners = psutil.Process(server.pid).children()
        assert runners
    assert not any(runner.is_running() for runner in runners)
    assert not list(tmp_path.iterdir())


def in_this_process(host, calls):
    """Gives `calls` a client of a server whose limits a test can change."""

    async def serve_calls():
        processes = runner.Runner({})
        async with http_client({}) as fetching:
            site = PublishedSite(fetching, URL(host.url))
            first = await site.current()
            served = handlers.SiteServer(site, first, processes, has_one_client=False)
            try:
                async with Client(served.server) as client:
                    return await calls(client)
            finally:
                await processes.end()

    # Playwright may own this thread's event loop.
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, serve_calls()).result()


def test_calls_past_the_most_processes_wait_and_an_idle_process_ends(host, monkeypatch):
    monkeypatch.setattr(runner, "MAX_PROCESSES", 1)

    async def calls(client):
        async def pid():
            answer = await client.call_tool("get_text", {"text": "pid"})
            return answer.structured_content["result"]

        [shared] = set(await asyncio.gather(*(pid() for _ in range(5))))
        monkeypatch.setattr(runner, "_IDLE_SECONDS", 0)
        assert await pid() == shared
        async with asyncio.timeout(30):
            while psutil.pid_exists(int(shared)):
                await asyncio.sleep(0.02)
        assert await pid() != shared

    in_this_process(host, calls)


def test_each_call_has_its_own_time_limit(host, monkeypatch):
    async def calls(client):
        with monkeypatch.context() as patch:
            patch.setattr(handlers, "MAX_SECONDS", 2)
            stuck = await client.call_tool("get_text", {"text": "burn"})
        later = await client.call_tool("get_text", {"text": "a"})
        return stuck.structured_content, later.structured_content

    stuck, later = in_this_process(host, calls)
    host.arrival.acquire(blocking=False)
    assert "did not answer within 2 seconds" in stuck["error"]
    assert later["result"] == "<a>"
    assert not (host.burning and host.burning.is_running())


@pytest.mark.parametrize("callers", [6, pytest.param(50, marks=pytest.mark.slow)])
def test_callers_at_once_each_get_their_own_answers(host, server, callers):
    async def caller(number):
        async with Client(server.url, mode="legacy" if number % 2 else "auto") as client:
            calls = {"get_text": {"text": f"t{number}"}, "find_row": {"code": f"c{number:02}"}}
            calls["send_text"] = calls["get_text"]
            return [(await client.call_tool(*call)).structured_content for call in calls.items()]

    async def everyone():
        return await asyncio.gather(*map(caller, range(callers)))

    with start_blocking_portal() as portal:
        answers = portal.call(everyone)
    for number, (text, row, link) in enumerate(answers):
        assert text == {"status": "success", "result": f"<t{number}>"}
        assert row["result"] == [{"code": f"c{number:02}", "number": str(number)}]
        assert link["result"] == f"{host.url}#?text=t{number}"


def test_the_tools_and_the_sandbox_are_those_of_stdio(server):
    with client_of(server.url) as client:
        assert list(client.tools()) == ["find_row", "get_text", "send_text"]
        assert "documentation site" in client.instructions
        assert "read access" in client.call("get_text", {"text": "read"})["error"]
        many = {f"name{number}": 1 for number in range(5000)}
        assert "far more arguments" in client.call("send_text", many)["error"]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_an_unknown_tool_is_the_protocols_error(host, server, transport, mode):
    opened = (
        client_of(server.url, mode=mode) if transport == "http" else connect(host.url, mode=mode)
    )
    with opened as client:
        for name, advice in {"get_txt": "Did you mean get_text?", "": "List the tools"}.items():
            with pytest.raises(MCPError) as raised:
                client.call(name)
            assert raised.value.code == -32602
            assert advice in raised.value.message
        assert list(client.call("send_text", {"txt": "a"})["fields"]) == ["txt"]


def post(server, body, **headers):
    connection = http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=15)
    try:
        connection.request("POST", "/mcp", body, HEADERS | headers)
        response = connection.getresponse()
        assert "Mcp-Session-Id" not in response.headers
        return response.status, response.read()
    finally:
        connection.close()


def a_call(**arguments):
    params = {"name": "get_text", "arguments": arguments}
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params})


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:1", "Origin": "http://localhost:3000"}, 200),
        ({"Host": "mcp.example.org", "Origin": "https://mcp.example.org"}, 200),
        ({"Host": "mcp.example.org:8443"}, 200),
        ({"Host": "example.org"}, 421),
        ({"Host": "mcp.example.org.example.com"}, 421),
        ({"Origin": "https://example.com"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_host_and_origin_are_checked(server, headers, status):
    got, body = post(server, a_call(text="a"), **headers)
    assert (got, b"<a>" in body) == (status, status == 200)


def test_an_oversized_or_broken_request_is_refused(server):
    # No body follows, so the answer shows that the server did not wait for one.
    assert post(server, None, **{"Content-Length": str(MAX_REQUEST_BYTES + 1)})[0] == 413
    assert post(server, iter([b" " * (MAX_REQUEST_BYTES + 1)]))[0] == 413
    for broken in ("{", "[" * 100_000, a_call(text="\ud800")):
        assert post(server, broken)[0] < 500
    assert post(server, a_call(text="a"))[0] == 200


def test_it_listens_on_loopback_unless_a_host_is_given(server):
    sockets = psutil.Process(server.pid).net_connections()
    assert [each.laddr.ip for each in sockets if each.status == "LISTEN"] == ["127.0.0.1"]
    assert Address.parse("[::1]:80", []) == Address("[::1]", 80, [])
    assert "0.0.0.0" not in Address.parse("0.0.0.0:80", []).names


def test_a_wrong_address_is_named(host):
    for written in ("", "localhost", "70000", "http://localhost:80", "::1:80"):
        assert "is no address for --http" in refusal(host.url, written)
    assert "Write the host alone" in refusal(host.url, "0", ["https://mcp.example.org/mcp"])
    assert "needs --http" in refusal(host.url, None, ["mcp.example.org"])
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [PROGRAM, "mcp", host.url, "--http", str(taken.getsockname()[1])]
        ran = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert ran.returncode == 2
    assert ran.stderr.startswith("Error: Cannot listen on 127.0.0.1:")
