"""`mkdocs-webmcp mcp`: a published site's tools, for agents outside a browser.

This module starts and stops the server, over stdio or Streamable HTTP.
"""

import asyncio
import re
import signal
import socket
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

import anyio
import httpx2
import uvicorn
from mcp.server.lowlevel import NotificationOptions, Server
from mcp.server.stdio import stdio_server
from mcp.server.transport_security import TransportSecuritySettings

from mkdocs_webmcp._internal.chromium import serve
from mkdocs_webmcp._internal.cli import CannotRunError
from mkdocs_webmcp._internal.cli.mcp_server.handlers import SiteServer
from mkdocs_webmcp._internal.cli.mcp_server.network import (
    http_client,
    proxies_for,
    settings_for_deno,
)
from mkdocs_webmcp._internal.cli.mcp_server.runner import Runner
from mkdocs_webmcp._internal.cli.mcp_server.site import PublishedSite
from mkdocs_webmcp._internal.urls import ASSETS

MAX_REQUEST_BYTES = 1_000_000
_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
_EVERY_ADDRESS = ("0.0.0.0", "[::]")
_HOST = r"[A-Za-z0-9_.-]+|\[[0-9A-Fa-f:.]+\]"


@dataclass(frozen=True)
class Address:
    host: str
    """As in a URL, so an IPv6 address has its brackets."""
    port: int
    public_names: Sequence[str]

    @classmethod
    def parse(cls, written: str, public_names: Sequence[str]) -> "Address":
        match = re.fullmatch(rf"(?:({_HOST}):)?([0-9]{{1,5}})", written)
        if not match or int(match[2]) > 65535:
            raise CannotRunError(
                f"'{written}' is no address for --http. Write 8000, 0.0.0.0:8000 or [::1]:8000."
            )
        for name in public_names:
            if not re.fullmatch(_HOST, name):
                raise CannotRunError(
                    f"'{name}' is no name for --public-name. Write the host alone, with no "
                    "scheme, port or path: mcp.example.org."
                )
        return cls(match[1] or _LOOPBACK[0], int(match[2]), public_names)

    @property
    def is_public(self) -> bool:
        return bool(self.public_names) or self.host not in _LOOPBACK

    @property
    def names(self) -> list[str]:
        """What callers may call this server. Any other name may be a web page's DNS trick."""
        names = dict.fromkeys([*_LOOPBACK, self.host, *self.public_names])
        return [name for name in names if name not in _EVERY_ADDRESS]


def serve_site(where: str, http: str | None = None, public_names: Sequence[str] = ()) -> None:
    """`where` is a site's URL or its built folder. Without `http`, this serves over stdio."""
    if public_names and http is None:
        raise CannotRunError("--public-name needs --http.")
    address = None if http is None else Address.parse(http, public_names)
    with ExitStack() as stack:
        is_folder = not where.lower().startswith(("http://", "https://"))
        if is_folder:
            folder = _built_folder(where)
            root = _whole_site(folder)
            path = "".join(f"{quote(part)}/" for part in folder.relative_to(root).parts)
            where = f"http://{stack.enter_context(serve(root))}/{path}"
            if address and address.is_public:
                print(
                    "Links in the answers will only open on this machine. "
                    "Give the site's URL in place of its folder.",
                    file=sys.stderr,
                )
        try:
            start = httpx2.URL(where).copy_with(fragment=None)
        except httpx2.InvalidURL as error:
            raise CannotRunError(f"'{where}' is not a URL: {error}") from None
        anyio.run(lambda: _serve(start, address, is_folder=is_folder))


async def _serve(start: httpx2.URL, address: Address | None, *, is_folder: bool) -> None:
    # A proxy could not reach our own loopback server.
    proxies = {} if is_folder else proxies_for(start)
    async with http_client(proxies) as client:
        site, runner = PublishedSite(client, start), Runner(settings_for_deno(proxies))
        server = SiteServer(site, await site.current(), runner, has_one_client=not address).server
        _end_on_signals(runner)
        try:
            await (_serve_over_http(server, address) if address else _serve_over_stdio(server))
        finally:
            await runner.end()


async def _serve_over_stdio(server: Server[Any]) -> None:
    """Serves until the client closes the input."""
    options = server.create_initialization_options(NotificationOptions(tools_changed=True))
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, options)


async def _serve_over_http(server: Server[Any], address: Address) -> None:
    """Serves at `/mcp`. No request leaves anything behind."""
    hosts = [name + port for name in address.names for port in ("", ":*")]
    origins = [f"{scheme}://{host}" for scheme in ("http", "https") for host in hosts]
    app = server.streamable_http_app(
        stateless_http=True,
        json_response=True,
        json_cancel_on_disconnect=True,
        max_request_body_size=MAX_REQUEST_BYTES,
        transport_security=TransportSecuritySettings(allowed_hosts=hosts, allowed_origins=origins),
    )
    with _listening_on(address) as listener:
        url = f"http://{address.host}:{listener.getsockname()[1]}/mcp"
        print(f"Serving {server.title or 'the site'} at {url}", file=sys.stderr, flush=True)
        if address.host in _EVERY_ADDRESS and not address.public_names:
            print(
                "Only localhost is answered. Add other names with --public-name.", file=sys.stderr
            )
        await uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none")).serve([listener])


def _listening_on(address: Address) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        listener = socket.create_server((address.host.strip("[]"), address.port), family=family)
    except OSError as error:
        raise CannotRunError(
            f"Cannot listen on {address.host}:{address.port}: {error.strerror}."
        ) from None
    # Without this, each answer's body waits some 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _end_on_signals(runner: Runner) -> None:
    """Kills Deno when we are stopped by a signal, since an endless loop would run on.

    A `finally` block would not be reached: the SDK reads in a thread that cannot be cancelled.
    """

    def end(number: int) -> None:
        runner.end_at_once()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    if sys.platform != "win32":
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, end, number)


def _built_folder(written: str) -> Path:
    folder = Path(written).expanduser().resolve()
    if not folder.is_dir():
        raise CannotRunError(
            f"There is no folder '{folder}'. Give a built site's folder, or a URL with its https://."
        )
    if not any((folder / name).is_file() for name in ("index.html", "webmcp.json")):
        raise CannotRunError(f"'{folder}' is not a built site. Build it, and give its site_dir.")
    return folder


def _whole_site(folder: Path) -> Path:
    """The built site that `folder` is, or is a part of: a language's pages link to files above.

    The site's code can read all that is served, so only what lies on the disk decides this, and
    never a link that the site has written.
    """
    root = next((each for each in (folder, *folder.parents) if (each / ASSETS).is_dir()), folder)
    return root.parent if (root.parent / ASSETS).is_dir() else root
