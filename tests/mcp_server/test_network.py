"""Hosts that limit requests, private certificates and proxies. All are the test's own."""

import os
import socket
import socketserver
import ssl
import subprocess
import threading
import time
from collections import Counter
from contextlib import contextmanager
from email.utils import formatdate
from functools import partial
from http.server import ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from httpx2 import URL

from mkdocs_webmcp._internal.chromium import SiteHandler, serve
from mkdocs_webmcp._internal.cli.mcp_server.network import proxies_for
from tests.support.mcp_client import connect, refusal
from tests.support.sites import form, page

FOUND = {"status": "success", "result": [{"code": "A"}], "total": 1}


@pytest.fixture(scope="module")
def site(build):
    lookups = [form(f"find_{x}", lookup=f"{x}.csv", fields=[{"name": "code"}]) for x in "ab"]
    return build({"index.md": page(*lookups), "a.csv": "code\nA\n", "b.csv": "code\nB\n"}).site


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    for name in list(os.environ):
        if name.upper().endswith("_PROXY") or name.startswith(("SSL_CERT_", "DENO_CERT")):
            monkeypatch.delenv(name)


@contextmanager
def running(server):
    server.daemon_threads = True
    with server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()


def test_http_429_is_waited_out_or_named(site):
    # For a part of a path: the `Retry-After` to send, and until when to send it.
    limits = {}

    def limit(part, retry_after, seconds):
        limits.clear()
        limits[part] = retry_after, time.monotonic() + seconds

    class Host(SiteHandler):
        def do_GET(self):
            for part, (retry_after, until) in limits.items():
                if part in self.path and time.monotonic() < until:
                    self.send_response(429)
                    if retry_after:
                        self.send_header("Retry-After", retry_after)
                    self.send_header("Content-Length", "0")
                    return self.end_headers()
            return super().do_GET()

    with serve(site, Host) as host, connect(f"http://{host}/") as client:
        limit("/", "", 60)
        assert "HTTP 429: its host has had too many requests" in refusal(f"http://{host}/")
        for part, tool in (
            ("headless.js", "find_a"),
            ("webmcp.json", "find_a"),
            ("/data/", "find_b"),
        ):
            limit(part, "120", 60)
            error = client.call(tool)["error"]
            assert part in error
            assert error.endswith("too many requests. Try again in 120 seconds.")
            limit(part, "1", 1)
            assert client.call(tool)["status"] == "success"
        limit("webmcp.json", formatdate(time.time() + 2, usegmt=True), 1)
        assert client.call("find_a") == FOUND


def test_each_request_is_sent_again_twice_at_most(build):
    built = build({"index.md": page(form("get_text", template="text"))}, {"site_tools": True})
    asked, refusals = Counter(), {"/": 2}

    class Host(SiteHandler):
        def do_GET(self):
            asked[self.path] += 1
            most = max(number for part, number in refusals.items() if part in self.path)
            # Deno does not let us send an import again, apart from that of the site's module.
            if asked[self.path] > most or ".js" in self.path.replace(".json", ""):
                return super().do_GET()
            self.send_response(429)
            self.send_header("Retry-After", "0")
            self.send_header("Content-Length", "0")
            return self.end_headers()

    with serve(built.site, Host) as host, connect(f"http://{host}/") as client:
        # A search fetches many files, and some of them side by side.
        assert client.call("search_docs", {"query": "page"})["result"]
        for name in ("webmcp.json", "site.json"):
            asked.clear()
            refusals = {"/": 0, name: 3}
            assert f"{name} answers with HTTP 429" in client.call("list_pages")["error"]
            assert [number for path, number in asked.items() if name in path] == [3]
            assert client.call("list_pages")["result"]


@pytest.fixture
def context(tmp_path, monkeypatch):
    """For a server on loopback, with a certificate from the authority in `./ca.pem`."""
    new = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
    for options in (
        "-subj /CN=authority -keyout ca.key -out ca.pem -addext keyUsage=keyCertSign",
        "-subj /CN=site -keyout site.key -out site.pem -CA ca.pem -CAkey ca.key"
        " -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
    ):
        subprocess.run(f"{new} {options}".split(), cwd=tmp_path, check=True, capture_output=True)
    monkeypatch.chdir(tmp_path)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("site.pem", "site.key")
    return context


def test_a_certificate_from_a_private_authority(site, context, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SiteHandler, directory=str(site)))
    server.socket = context.wrap_socket(server.socket, server_side=True)
    with running(server) as host:
        assert "name that in SSL_CERT_FILE" in refusal(f"https://{host}/")
        with connect(f"https://{host}/", env={"SSL_CERT_FILE": "ca.pem"}) as client:
            assert client.call("find_a") == FOUND
        for wrong in ("missing.pem", "ca.key"):
            monkeypatch.setenv("SSL_CERT_FILE", wrong)
            assert "SSL_CERT_FILE cannot be read" in refusal(f"https://{host}/")


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_all_proxy_carries_every_request(site, context, scheme):
    class Proxy(SiteHandler):
        """It forwards nothing, and answers as the site itself."""

        def do_CONNECT(self):  # noqa: N802
            self.send_response(200)
            self.end_headers()
            with context.wrap_socket(self.connection, server_side=True) as tunnel:
                SiteHandler(tunnel, self.client_address, self.server, directory=self.directory)
            self.close_connection = True

        def translate_path(self, path):
            return super().translate_path(urlsplit(path).path)

    with socket.socket() as ours, serve(site, Proxy) as proxy:
        # Bound, so that it is ours, but not listening: only the proxy can answer for it.
        ours.bind(("127.0.0.1", 0))
        url = f"{scheme}://127.0.0.1:{ours.getsockname()[1]}/"
        with connect(url, env={"ALL_PROXY": proxy, "SSL_CERT_FILE": "ca.pem"}) as client:
            assert client.call("find_a") == FOUND


def test_a_socks_proxy_that_the_site_does_not_need_is_no_obstacle(monkeypatch):
    monkeypatch.setenv("ALL_PROXY", "socks5://proxy.invalid")
    monkeypatch.setenv("NO_PROXY", "site.invalid, 127.0.0.0/8")
    for exempt in ("https://docs.site.invalid/", "http://127.0.0.1:8000/"):
        assert proxies_for(URL(exempt)) == {}
    monkeypatch.setenv("HTTPS_PROXY", "proxy.invalid:3128")
    assert proxies_for(URL("https://other.invalid/")) == {"https": "http://proxy.invalid:3128"}


@pytest.mark.parametrize(
    ("scheme", "words"),
    [("socks5", "names a SOCKS proxy"), ("ftp", "cannot be read"), ("http", "cannot be reached")],
)
def test_a_proxy_that_does_not_work_is_named(monkeypatch, scheme, words):
    class Babbler(socketserver.BaseRequestHandler):
        def handle(self):
            self.request.recv(4096)
            self.request.sendall(b"nonsense\r\n\r\n")

    with running(socketserver.ThreadingTCPServer(("127.0.0.1", 0), Babbler)) as proxy:
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://me:hush@{proxy}")
        message = refusal(f"http://{proxy}/")
    assert "ALL_PROXY" in message
    assert words in message
    assert "hush" not in message
