"""Starts Chromium with WebMCP turned on, and serves a built site to it on loopback."""

import os
import shutil
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

BROWSER_VARIABLE = "WEBMCP_BROWSER"
WEBMCP_FLAG = "--enable-features=WebMCP"
_BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def find_browser() -> str | None:
    """The browser that the environment names or that is on PATH. Else Playwright's own is used."""
    on_path = filter(None, map(shutil.which, _BROWSER_NAMES))
    return os.environ.get(BROWSER_VARIABLE) or next(on_path, None)


def only_reaching(hosts: Sequence[str]) -> str:
    """A flag under which no other host resolves, for pages and for the browser's own traffic."""
    rules = [f"MAP {host} {host}" for host in hosts]
    return f"--host-resolver-rules={', '.join([*rules, 'MAP * ~NOTFOUND'])}"


class SiteHandler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    # Module scripts need the right type, which Windows' registry does not always give.
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript"}  # noqa: RUF012

    def log_message(self, format: str, *args: object) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser drops its connections whenever it leaves a page."""


@contextmanager
def serve(folder: Path, handler: type[SiteHandler] = SiteHandler) -> Iterator[str]:
    """Yields the `host:port` that serves `folder`."""
    with _Server(("127.0.0.1", 0), partial(handler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
