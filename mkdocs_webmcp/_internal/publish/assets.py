"""The files of the runtime, and the tags that load them. Each page gets only what it uses."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from markupsafe import Markup

from mkdocs_webmcp._internal.markup.html import compact_json
from mkdocs_webmcp._internal.markup.strings import is_right_to_left, strings_for
from mkdocs_webmcp._internal.pages.inspector import has_inspector, inspector_element
from mkdocs_webmcp._internal.pages.records import KINDS_THAT_RUN, PageRecord, Settings
from mkdocs_webmcp._internal.publish.llms_txt import INDEX, copy_url
from mkdocs_webmcp._internal.site_tools import SITE_TOOLS
from mkdocs_webmcp._internal.urls import ASSETS, SiteUrl, digest

BUNDLES = Path(__file__).parents[1] / "bundles"
HEADLESS_SCRIPT = "core/headless.js"
_INSPECTOR_SCRIPT = "inspector/inspector.js"
_PARTS = {
    "native": "page/native.js",
    "offer": "page/offer.js",
    "picker": "page/picker/index.js",
    "processor": "page/picker/processor.js",
    "content": "page/backends/section.js",
    "rows": "page/backends/table.js",
}
_SITE_TOOLS = ("page/site/tools.js", "page/site/calls.js")

_STYLE = Markup('<link rel="stylesheet" href="{}">')
_SCRIPT = Markup('<script type="module" src="{}"></script>')
_COPY_LINK = Markup('<link rel="alternate" type="text/markdown" href="{}">')
# This is in the body, since most agents that fetch a page are never shown its head.
_POINTER = Markup(
    '<p id="webmcp-llms-txt" hidden>'
    'For AI agents: <a href="{}">llms.txt</a> lists this site as Markdown.</p>'
)
_BODY = re.compile(r"""<body\b(?:[^>"']|"[^"]*"|'[^']*')*>""", re.IGNORECASE)


class Asset(NamedTuple):
    path: str
    """From the runtime's folder."""
    text: str


@cache
def _bundles() -> dict[str, str]:
    """What `make bundle` has made of the runtime, by its path."""
    files = sorted(file for file in BUNDLES.rglob("*") if file.is_file())
    return {file.relative_to(BUNDLES).as_posix(): file.read_text("utf-8") for file in files}


@cache
def runtime_url() -> str:
    """The runtime's folder, from a language's root.

    It is named by its content. So a page that was left open across an upgrade fails to load a
    late module, and says so, where it would otherwise mix the modules of two releases.
    """
    return f"{ASSETS}/{digest(repr(_bundles()), 10)}"


@cache
def _generated(name: str, code: str) -> Asset:
    """A script that holds the site's own data. It stands beside the runtime's, named by content."""
    return Asset(f"{name}.{digest(code, 10)}.js", code)


def _bundled(path: str) -> Asset:
    return Asset(path, _bundles()[path])


def _site_tools_script() -> Asset:
    """The definitions are in the script itself, so that the tools are there by the page's load."""
    tools = compact_json([tool.entry() for tool in SITE_TOOLS])
    code = f'import{{registerAll}}from"./{_SITE_TOOLS[0]}";registerAll({tools})'
    return _generated("site-tools", code)


def _texts_script(settings: Settings, language: str) -> Asset:
    """It does what `runtime/page/provide.js` does."""
    texts = strings_for(language, settings.strings).for_runtime
    arguments = compact_json([f"texts:{language}", texts])
    code = f'customElements.whenDefined("webmcp-form").then(form=>form.provide(...{arguments}))'
    return _generated("texts", code)


def _declared_kinds(page: PageRecord) -> set[str]:
    return {placed.tool.kind for placed in page.tools} - {"html"}


def _form_scripts(settings: Settings, page: PageRecord) -> list[Asset]:
    """The element comes last, and so finds all that its forms need."""
    if not page.elements:
        return []
    backends = {"link" if kind == "github_issue" else kind for kind in _declared_kinds(page)}
    paths = {f"page/backends/{kind}.js" for kind in backends} | {_PARTS[it] for it in page.parts}
    if "template" in backends and is_right_to_left(page.info.language):
        paths.add("page/right-to-left.js")
    scripts = map(_bundled, [*sorted(paths), "page/form.js"])
    return [_texts_script(settings, page.info.language), *scripts]


def _style_sheets(page: PageRecord) -> list[str]:
    if not page.elements:
        return ["page/highlight.css"] if page.tools else []
    kinds = _declared_kinds(page)
    is_needed = {
        "page/section.css": "section" in kinds,
        # `section.css` has all that `picker.css` has, apart from a template's styles.
        "page/picker.css": page.has_pickers and ("section" not in kinds or "template" in kinds),
        "page/form.css": not page.has_pickers,
        "page/code.css": not page.has_pickers and "template" in kinds,
        "page/results.css": kinds & {"lookup", "search"},
        "page/table.css": "table" in kinds,
        "page/right-to-left.css": is_right_to_left(page.info.language),
    }
    return [sheet for sheet, needed in is_needed.items() if needed]


def _needed(settings: Settings, pages: Iterable[PageRecord]) -> Iterator[Asset]:
    if settings.site_tools:
        yield _site_tools_script()
        yield from map(_bundled, (*_SITE_TOOLS, HEADLESS_SCRIPT))
    for page in pages:
        yield from _form_scripts(settings, page)
        yield from map(_bundled, _style_sheets(page))
        if _declared_kinds(page) & KINDS_THAT_RUN:
            yield _bundled(HEADLESS_SCRIPT)
        if has_inspector(settings, page):
            yield from (_bundled(path) for path in _bundles() if path.startswith("inspector/"))


def runtime_files(settings: Settings, pages: Iterable[PageRecord]) -> dict[str, str]:
    """Each file's text, by its path from the site's root."""
    folder = settings.root + runtime_url()
    return {f"{folder}/{path}": text for path, text in _needed(settings, pages)}


def _to_root(url: str) -> str:
    return "../" * url.count("/")


def with_tags(document: str, settings: Settings, page: PageRecord | None, url: str) -> str:
    """A whole page, with the tags that it still lacks."""
    for tags in _content_tags(settings, page) if page else ():
        if tags not in document:
            document = _insert(document, tags, document.rfind("</body>"))
    return _with_site_tags(document, settings, page, _to_root(url))


def template_with_tags(document: str, settings: Settings, name: str) -> str:
    """For a file that the theme makes without any Markdown."""
    if _end_of_head(document) < 0:
        return document
    # The error page is served at any depth.
    root = urlsplit(settings.url or "/").path if name == "404.html" else _to_root(name)
    return _with_site_tags(document, settings, None, root)


def _end_of_head(document: str) -> int:
    """A minifier may have dropped the end tag."""
    return end if (end := document.find("</head>")) >= 0 else document.find("<body")


def _with_site_tags(
    document: str, settings: Settings, page: PageRecord | None, to_site_root: str
) -> str:
    end_of_head = _end_of_head(document)
    if settings.llms_txt:
        body = _BODY.search(document, max(end_of_head, 0))
        pointer = _POINTER.format(f"{to_site_root or './'}{settings.root}{INDEX}")
        document = _insert(document, str(pointer), body.end() if body else -1)
    return _insert(document, _head_tags(settings, page, to_site_root), end_of_head)


def _insert(document: str, tags: str, position: int) -> str:
    """HTML's end tags are optional. A page that is empty is one that its builder should skip."""
    if position < 0:
        return document + tags if document.strip() else document
    return document[:position] + tags + document[position:]


def _head_tags(settings: Settings, page: PageRecord | None, to_site_root: str) -> str:
    root = to_site_root + settings.root
    tags = [Markup('<link rel="webmcp" href="{}">').format(root + settings.manifest)]
    # A token must be there at the first load, since instant navigation brings no second one.
    trial = Markup('<meta http-equiv="origin-trial" content="{}">')
    tags += [trial.format(token) for token in settings.origin_trial]
    if settings.llms_txt:
        tags.append(Markup('<link rel="describedby" href="{}">').format(root + INDEX))
    if settings.site_tools:
        tags.append(_SCRIPT.format(f"{root}{runtime_url()}/{_site_tools_script().path}"))
    if page:
        tags += [_STYLE.format(f"{root}{runtime_url()}/{sheet}") for sheet in _style_sheets(page)]
    if page and page.listed and settings.llms_txt:
        tags.append(_COPY_LINK.format(SiteUrl(copy_url(page.info.url)).seen_from(page.info.url)))
    if page and page.tools and not page.listed:
        # Tells `verify` that the manifest leaves these tools out on purpose.
        tags.append(Markup('<meta name="webmcp-unlisted" content="true">'))
    return "".join(tags)


def with_scripts(content: str, settings: Settings, page: PageRecord) -> str:
    """Scripts go into the content, since instant navigation runs none from a new page's head."""
    # The forms' scripts come first. At the end they would undo a theme's `:last-child` styles.
    for_forms, inspector = _content_tags(settings, page)
    return for_forms + content + inspector


def _content_tags(settings: Settings, page: PageRecord) -> tuple[str, str]:
    assets = f"{_to_root(page.info.url)}{settings.root}{runtime_url()}"
    scripts = (_SCRIPT.format(f"{assets}/{it.path}") for it in _form_scripts(settings, page))
    inspector = ""
    if has_inspector(settings, page):
        script = _SCRIPT.format(f"{assets}/{_INSPECTOR_SCRIPT}")
        inspector = f"{inspector_element(settings, page)}{script}"
    return "".join(scripts), inspector
