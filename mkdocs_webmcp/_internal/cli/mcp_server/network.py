"""Fetches a site's files, with the user's proxy and certificates.

The site is not trusted, so nothing that it says leads off its origin. Deno fetches from it too, and
takes its settings and its pauses from here, so that the two agree.
"""

import math
import os
import time
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from ipaddress import ip_address, ip_network
from itertools import count
from pathlib import Path
from urllib.request import getproxies, proxy_bypass

import anyio
import httpx2
from httpx2 import URL

from mkdocs_webmcp._internal.cli import CannotRunError

MAX_SECONDS = 20
MAX_BYTES = 30_000_000
_MAX_REDIRECTS = 10
_MAX_RETRIES = 2
_MAX_SECONDS_TO_PAUSE = 5
_PROXY_VARIABLES = "HTTPS_PROXY, HTTP_PROXY or ALL_PROXY"


def proxies_for(site: URL) -> dict[str, str]:
    """The proxy for each scheme that the site may use: it can move to https, but not back."""
    settings = getproxies()
    if _is_exempt(site, settings.get("no", "")):
        return {}
    written = {
        scheme: settings.get(scheme, settings.get("all")) for scheme in (site.scheme, "https")
    }
    return {scheme: _checked(proxy) for scheme, proxy in written.items() if proxy}


def _is_exempt(site: URL, no_proxy: str) -> bool:
    # The standard library knows names in NO_PROXY, but no ranges such as 10.0.0.0/8.
    for entry in no_proxy.split(","):
        with suppress(ValueError):
            if ip_address(site.host) in ip_network(entry.strip(), strict=False):
                return True
    return bool(proxy_bypass(site.netloc.decode()))


def _checked(proxy: str) -> str:
    """No message repeats the URL, since it may hold a password."""
    url = proxy if "://" in proxy else f"http://{proxy}"
    if url.lower().startswith("socks"):
        # Deno would need leave to connect to the proxy, and the site's code could use that leave.
        raise CannotRunError(
            f"{_PROXY_VARIABLES} names a SOCKS proxy, through which the site's code could reach "
            "any host. Name an http:// proxy in HTTPS_PROXY, or the site's host in NO_PROXY."
        )
    try:
        httpx2.Proxy(url)
    except (ValueError, httpx2.InvalidURL):
        raise CannotRunError(
            f"{_PROXY_VARIABLES} cannot be read. Write it like http://proxy.example.org:3128."
        ) from None
    return url


def http_client(proxies: dict[str, str]) -> httpx2.AsyncClient:
    try:
        verify = httpx2.create_ssl_context()
    except OSError as error:
        raise CannotRunError(
            f"The certificates in SSL_CERT_FILE cannot be read: {error.strerror}. "
            "Name a file in the PEM format."
        ) from None
    # With a limit on connections, a call could wait for another's stalled download.
    limits = httpx2.Limits(max_connections=None, max_keepalive_connections=20)
    mounts = {
        f"{scheme}://": httpx2.AsyncHTTPTransport(verify=verify, limits=limits, proxy=proxy)
        for scheme, proxy in proxies.items()
    }
    return httpx2.AsyncClient(verify=verify, limits=limits, mounts=mounts, trust_env=False)


def settings_for_deno(proxies: dict[str, str]) -> dict[str, str]:
    """Environment variables under which Deno connects as `http_client` does."""
    # Deno runs in a folder of its own, where a relative path would lead nowhere.
    certificates = {
        name: os.pathsep.join(str(Path(path).absolute()) for path in paths.split(os.pathsep))
        for name in ("SSL_CERT_FILE", "SSL_CERT_DIR", "DENO_CERT")
        if (paths := os.environ.get(name))
    }
    return certificates | {f"{scheme.upper()}_PROXY": proxy for scheme, proxy in proxies.items()}


@dataclass(frozen=True)
class Download:
    url: URL
    """After any redirects."""
    status: int
    body: bytes
    headers: httpx2.Headers


def origin_of(url: URL) -> str:
    """Always with the port, because Deno would allow every port of a host that is given none."""
    host = url.raw_host.decode()
    port = url.port or {"http": 80, "https": 443}.get(url.scheme)
    return f"{url.scheme}://{f'[{host}]' if ':' in host else host}:{port}"


def within_site(base: URL, written: str) -> URL:
    """The URL that the file at `base` means by `written`."""
    try:
        url = base.join(written)
    except (httpx2.InvalidURL, ValueError):
        raise CannotRunError(f"{base} names a URL that cannot be read.") from None
    if origin_of(url) not in (origin_of(base), origin_of(base.copy_with(scheme="https"))):
        raise CannotRunError(
            f"{base} leads to another site, {url}. If you trust that one, give its URL instead."
        )
    return url


def pause_after_429(url: object, retry_after: str, retries: object) -> int:
    """The seconds until a request that has had `retries` is sent again. Raises if it is not.

    Deno reports `retries`, and the site's code can forge that, so it may be of any type.
    """
    seconds = _seconds_until(retry_after)
    if seconds is not None and seconds <= _MAX_SECONDS_TO_PAUSE and retries != _MAX_RETRIES:
        return seconds
    when = f"in {seconds} seconds" if seconds else "later"
    raise CannotRunError(
        f"{url} answers with HTTP 429: its host has had too many requests. Try again {when}."
    )


def _seconds_until(retry_after: str) -> int | None:
    """The header holds either seconds or a date."""
    with suppress(ValueError, OverflowError):
        if retry_after.isdecimal():
            return int(retry_after)
        return max(math.ceil(parsedate_to_datetime(retry_after).timestamp() - time.time()), 0)
    return None


async def download(client: httpx2.AsyncClient, url: URL, etag: str | None = None) -> Download:
    """An HTTP error other than 429 is returned. With an `etag`, an unchanged file gives 304."""
    headers = {"Cache-Control": "no-cache", **({"If-None-Match": etag} if etag else {})}
    try:
        with anyio.fail_after(MAX_SECONDS):
            for retries in count():
                if (file := await _follow(client, url, headers)).status != 429:
                    return file
                retry_after = file.headers.get("Retry-After", "")
                await anyio.sleep(pause_after_429(file.url, retry_after, retries))
    except TimeoutError:
        reason = f"There was no answer within {MAX_SECONDS} seconds. Try again later."
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        reason = f"{str(error).rstrip('.') or type(error).__name__}. {_advice_after(error, url)}"
    raise CannotRunError(f"{url} cannot be reached. {reason}")


async def _follow(client: httpx2.AsyncClient, url: URL, headers: dict[str, str]) -> Download:
    for _ in range(_MAX_REDIRECTS):
        async with client.stream("GET", url, headers=headers, timeout=None) as response:
            if not response.has_redirect_location:
                return Download(url, response.status_code, await _body(response), response.headers)
            url = within_site(url, response.headers["Location"])
    raise CannotRunError(f"{url} cannot be reached. It redirects in a circle.")


async def _body(response: httpx2.Response) -> bytes:
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > MAX_BYTES:
            raise CannotRunError(f"{response.url} is larger than {MAX_BYTES // 1_000_000} MB.")
    return bytes(body)


def _advice_after(error: Exception, url: URL) -> str:
    """What to do about a request that failed."""
    if "certificate" in str(error).lower():
        return "If the site's certificate is from your own authority, name that in SSL_CERT_FILE."
    if getproxies().keys() & {url.scheme, "all"}:
        return f"Check the URL, and the proxy in {_PROXY_VARIABLES}."
    return "Check the URL, or try again later."
