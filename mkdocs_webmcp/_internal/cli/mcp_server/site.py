"""Finds a site's manifest from any of its URLs, and keeps up with redeploys."""

import time
from dataclasses import dataclass

import httpx2
from httpx2 import URL
from mcp import types

from mkdocs_webmcp._internal.cli import CannotRunError
from mkdocs_webmcp._internal.cli.built_site import FormsFile, Manifest, PageTags, read_published
from mkdocs_webmcp._internal.cli.mcp_server.network import Download, download, within_site
from mkdocs_webmcp._internal.cli.mcp_server.offers import Offer, instructions_for, offers_of

_MAX_HEAD_BYTES = 2_000_000
_MAX_REFRESHES = 5
_SECONDS_BEFORE_LOOKING_AGAIN = 30
"""An alias such as mike's `latest` may come to mean another version, with another manifest."""


@dataclass(frozen=True)
class Deployment:
    """One build of the site."""

    file: Download
    name: str
    module: URL | None
    offers: dict[str, Offer]
    listed: list[types.Tool]
    instructions: str


class PublishedSite:
    def __init__(self, client: httpx2.AsyncClient, start: URL) -> None:
        self._client = client
        self._start = start
        self._deployment: Deployment | None = None
        self._found_at = 0.0

    async def current(self) -> Deployment:
        """Checks the manifest each time, so that no agent gets an answer from an old build."""
        known = self._deployment
        file = None
        if known and time.monotonic() - self._found_at < _SECONDS_BEFORE_LOOKING_AGAIN:
            file = await download(self._client, known.file.url, known.file.headers.get("ETag"))
            if file.status == 304:
                return known
        if not file or file.status != 200:
            file, self._found_at = await self._find_manifest(), time.monotonic()
        if not known or (file.url, file.body) != (known.file.url, known.file.body):
            known = self._deployment = await self._read(file)
        return known

    async def _find_manifest(self) -> Download:
        url = self._start
        for _ in range(_MAX_REFRESHES):
            page = await download(self._client, url)
            if page.status == 200 and page.body.lstrip().startswith(b"{"):
                return page
            head = page.body[:_MAX_HEAD_BYTES] if page.status == 200 else b""
            tags = PageTags(head.decode(errors="replace"))
            if manifest := tags.manifest_link:
                return _if_found(await download(self._client, within_site(page.url, manifest)))
            if tags.is_unfinished:
                raise CannotRunError(
                    "Zensical has built the site, but 'mkdocs-webmcp finish' has not run since."
                )
            if not tags.refresh:
                break
            url = within_site(page.url, tags.refresh)

        # A site without a home page has no link to follow, so the usual place is tried.
        beside = await download(self._client, page.url.join("webmcp.json"))
        if beside.status == 200 and beside.body.startswith(b'{"version"'):
            return beside
        raise CannotRunError(
            f"{_if_found(page).url} links to no WebMCP manifest. Give the URL of a page that was "
            "built with mkdocs-webmcp. For a site with versions, include the version."
        )

    async def _read(self, file: Download) -> Deployment:
        manifest = read_published(Manifest, file.body, file.url)
        forms, module = FormsFile(), None
        if headless := manifest.headless:
            stored = _if_found(await download(self._client, within_site(file.url, headless.forms)))
            forms = read_published(FormsFile, stored.body, stored.url)
            module = within_site(file.url, headless.module) if headless.module else None
        try:
            offers = offers_of(manifest, forms, file.url, can_run=module is not None)
            listed = [offer.as_listed() for offer in offers.values()]
        except (AttributeError, LookupError, TypeError, ValueError):
            # The schemas are the only part of the manifest that no model has checked.
            raise CannotRunError(f"{file.url} has a tool whose schema cannot be read.") from None
        instructions = instructions_for(manifest, offers.values())
        return Deployment(file, manifest.site_name, module, offers, listed, instructions)


def _if_found(file: Download) -> Download:
    if file.status == 200:
        return file
    advice = "Try again later." if file.status >= 500 else "Check the URL, and that it is public."
    raise CannotRunError(f"{file.url} answers with HTTP {file.status}. {advice}")
