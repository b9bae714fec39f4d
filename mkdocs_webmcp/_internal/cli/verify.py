"""Holds a built site to its manifest and its examples, in a real browser."""

import difflib
import json
import re
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit

from playwright.sync_api import Error as BrowserError
from playwright.sync_api import Page as Tab
from playwright.sync_api import sync_playwright

from mkdocs_webmcp._internal.chromium import (
    WEBMCP_FLAG,
    SiteHandler,
    find_browser,
    only_reaching,
    serve,
)
from mkdocs_webmcp._internal.cli import CannotRunError
from mkdocs_webmcp._internal.cli.built_site import (
    BuiltPage,
    FormsFile,
    Manifest,
    PublishedForm,
    PublishedTool,
    no_manifest,
    read_from_site,
    without_index,
)
from mkdocs_webmcp._internal.model.checks import fault_in_answer
from mkdocs_webmcp._internal.schema import Json

_REGISTRATION_SECONDS = 3
# Of Material and of MkDocs' own themes. It would index the whole site again on every page.
_THEME_SEARCH_WORKER = re.compile(r"/(javascripts/workers/search\.[\w.]+|search/worker)\.js$")


@dataclass(frozen=True)
class Finding:
    page: str
    tool: str | None
    code: str
    message: str
    detail: str = ""


@dataclass
class Report:
    pages: int = 0
    tools: int = 0
    examples_run: int = 0
    examples_filled: int = 0
    findings: list[Finding] = field(default_factory=list)


@dataclass
class Page:
    """A page to open, and what it should have."""

    url: str
    """From the site's root, with a leading slash."""
    tools: list[PublishedTool] = field(default_factory=list)
    forms: dict[str, PublishedForm] = field(default_factory=dict)


def pages_to_check(site: Path) -> list[Page]:
    built = (BuiltPage(file, site) for file in sorted(site.rglob("*.html")))
    listed = [page for page in built if not page.is_unlisted]
    pages = {page.url: Page(page.url) for page in listed if page.has_tool}
    # Each language and each version has a manifest of its own.
    manifests = sorted({page.manifest for page in listed if page.manifest})
    if not manifests:
        raise no_manifest(site)

    for manifest_url in manifests:
        manifest = read_from_site(Manifest, site, manifest_url)
        for tool in manifest.tools:
            for url in _from_root(manifest_url, tool.pages or ()):
                pages.setdefault(url, Page(url)).tools.append(tool)
        if manifest.headless:
            forms_url = urljoin(manifest_url, manifest.headless.forms)
            for form in read_from_site(FormsFile, site, forms_url).forms:
                for url in pages.keys() & _from_root(manifest_url, form.pages):
                    pages[url].forms[form.name] = form
        if site_tools := [tool for tool in manifest.tools if tool.pages is None]:
            linking = [page.url for page in listed if page.manifest == manifest_url]
            # Site tools are the same everywhere, so one page without forms stands for the others.
            home = min(linking, key=len)
            pages.setdefault(home, Page(home))
            for url in pages.keys() & linking:
                pages[url].tools += site_tools
    return [pages[url] for url in sorted(pages)]


def _from_root(manifest_url: str, urls: Iterable[str]) -> list[str]:
    return [without_index(urljoin(manifest_url, url)) for url in urls]


class _QuickHandler(SiteHandler):
    def do_GET(self) -> None:
        if _THEME_SEARCH_WORKER.search(self.path):
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            super().do_GET()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "max-age=3600")
        super().end_headers()


def verify(
    site: Path, pages: Iterable[Page], browser: str | None, allowed_hosts: Sequence[str]
) -> Report:
    with serve(site, _QuickHandler) as host, _open_tab(browser, [host, *allowed_hosts]) as tab:
        checker = _Checker(tab, f"http://{host}")
        for page in pages:
            checker.check(page)
        return checker.report


@contextmanager
def _open_tab(browser: str | None, hosts: Sequence[str]) -> Iterator[Tab]:
    path = browser or find_browser()
    # A proxy would resolve names itself, and so get round the list of hosts.
    flags = [WEBMCP_FLAG, only_reaching(hosts), "--no-proxy-server"]
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(
                executable_path=path, channel="chromium", args=flags
            )
        except BrowserError:
            raise CannotRunError(
                f"{f'The browser {path!r} did not start' if path else 'No Chromium was found'}. "
                "Install Chrome or Chromium, run 'playwright install chromium', or pass --browser."
            ) from None
        tab = chromium.new_page()
        # WebMCP needs a secure context, which a blank page is not. Any reply from loopback is.
        tab.goto(f"http://{hosts[0]}/-")
        if not tab.evaluate("'modelContext' in document"):
            raise CannotRunError(
                f"This browser (version {chromium.version}) lacks WebMCP. "
                "Pass a current Chrome or Chromium with --browser."
            )
        tab.add_init_script(f"{{\n{Path(__file__).with_name('in_page.js').read_text('utf-8')}\n}}")
        yield tab


class _Checker:
    def __init__(self, tab: Tab, origin: str) -> None:
        self.report = Report()
        self._tab = tab
        self._origin = origin
        self._page = ""
        self._exercised: set[int] = set()
        self._unreached: set[str] = set()
        tab.on("requestfailed", lambda request: self._unreached.add(urlsplit(request.url).netloc))

    def _found(self, tool: str | None, code: str, message: str, detail: str = "") -> None:
        self.report.findings.append(Finding(self._page, tool, code, message, detail))

    def _in_page(self, function: str, *arguments: object) -> Any:
        return self._tab.evaluate(f"args => webmcpVerify.{function}(...args)", list(arguments))

    def check(self, page: Page) -> None:
        self._page = page.url.lstrip("/") or "./"
        self.report.pages += 1
        try:
            response = self._tab.goto(self._origin + page.url)
            if response and response.ok:
                self._compare(page)
            else:
                self._found(None, "page-failed", "The manifest lists a page that is not there.")
        except BrowserError as error:
            self._found(None, "page-failed", error.message.splitlines()[0])

    def _registered(self, expected: set[str]) -> dict[str, Json]:
        deadline = time.monotonic() + _REGISTRATION_SECONDS
        while True:
            tools = {tool["name"]: dict(tool) for tool in self._tab.webmcp.tools()}
            if expected <= tools.keys() or time.monotonic() > deadline:
                return tools
            self._tab.wait_for_timeout(20)

    def _compare(self, page: Page) -> None:
        listed = {tool.name: tool for tool in page.tools}
        registered = self._registered(set(listed))
        attributes = self._in_page("attributes")
        for name in sorted(registered.keys() - listed.keys()):
            self._found(name, "extra-tool", "The browser registers it, but the manifest does not.")
        for name, tool in listed.items():
            self.report.tools += 1
            if name not in registered:
                self._found(name, "missing-tool", "It is in the manifest, but does not register.")
                continue
            promised: Json = {"description": tool.description, "inputSchema": tool.input_schema}
            actual = {key: registered[name].get(key) for key in promised}
            if name in attributes:
                promised |= {"title": tool.title, "autosubmit": tool.autosubmit}
                actual |= attributes[name]
            if promised != actual:
                message = "The browser's tool differs from the manifest's."
                self._found(name, "mismatch", message, _diff(promised, actual))
            elif tool.kind not in ("html", "site"):
                read_only = tool.annotations.get("readOnlyHint") is True
                self._exercise(name, page.forms.get(name), read_only)

    def _exercise(self, name: str, form: PublishedForm | None, read_only: bool) -> None:
        if problem := self._in_page("loadProblem", name):
            self._found(name, "not-loaded", problem)
            return
        # A shared form's examples need not run on each of its pages.
        if not form or id(form) in self._exercised:
            return
        self._exercised.add(id(form))
        for number, example in enumerate(form.examples, start=1):
            if failure := self._run(name, example) if read_only else self._fill(name, example):
                fault, detail = failure
                self._found(name, "wrong-example", f"Example {number} {fault}.", detail)

    def _fill(self, name: str, example: Json) -> tuple[str, str] | None:
        self.report.examples_filled += 1
        problems = self._in_page("fillProblems", name, example["input"])
        return ("is not valid", _pretty(problems)) if problems else None

    def _run(self, name: str, example: Json) -> tuple[str, str] | None:
        self.report.examples_run += 1
        self._unreached.clear()
        self._in_page("confirmNext", name)
        try:
            answer = self._tab.webmcp.call_tool(name, example["input"])
        except BrowserError as error:
            return "got no answer", error.message.splitlines()[0]
        detail = _pretty(answer)[:2000]
        for host in sorted(self._unreached - {urlsplit(self._origin).netloc}):
            detail += f"\n{host} was not reached. To allow it, pass --allow-host {host}."
        fault = fault_in_answer(answer, example["expect"])
        return (fault, detail) if fault else None


def _pretty(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2, sort_keys=True)


def _diff(promised: Json, actual: Json) -> str:
    sides = _pretty(promised).splitlines(), _pretty(actual).splitlines()
    return "\n".join(difflib.unified_diff(*sides, "manifest", "browser", lineterm=""))
