"""The tags that a page gets besides its forms. Each page loads only what it uses."""

import os
import re
from html import unescape
from pathlib import Path
from urllib.parse import urlsplit

from markupsafe import Markup

from mkdocs_webmcp._internal.pages.inspector import has_inspector, inspector_element
from mkdocs_webmcp._internal.pages.records import PageRecord, Settings
from mkdocs_webmcp._internal.publish.assets import (
    INSPECTOR_SCRIPT,
    form_scripts,
    holds_manifest,
    runtime_url,
    site_tools_script,
    style_sheets,
)
from mkdocs_webmcp._internal.publish.llms_txt import INDEX, copy_url
from mkdocs_webmcp._internal.urls import SiteUrl

_STYLE = Markup('<link rel="stylesheet" href="{}">')
_SCRIPT = Markup('<script type="module" src="{}"></script>')
_COPY_LINK = Markup('<link rel="alternate" type="text/markdown" href="{}">')
# This is in the body, since most agents that fetch a page are never shown its head.
_POINTER = Markup(
    '<p id="webmcp-llms-txt" hidden>'
    'For AI agents: <a href="{}">llms.txt</a> lists this site as Markdown.</p>'
)
_BODY = re.compile(r"""<body\b(?:[^>"']|"[^"]*"|'[^']*')*>""", re.IGNORECASE)
# A minifier may have dropped the quotes.
_MANIFEST_LINK = re.compile(r"""<link rel=["']?webmcp["']? href=(?:"([^"]*)"|([^\s>]+))""")


def linked_manifest(page: Path, document: str) -> Path | None:
    """The manifest that a built page names. None if we have not added our tags to it."""
    if not (link := _MANIFEST_LINK.search(document)):
        return None
    return Path(os.path.normpath(page.parent / unescape(link[1] or link[2] or "")))


def remove_moved_manifest(settings: Settings, page: Path, document: str) -> bool:
    """Whether an earlier build's page names a manifest at another path, which is then removed."""
    old = linked_manifest(page, document)
    if not old or old == settings.site_dir / settings.root / settings.manifest:
        return False
    if old.is_relative_to(settings.site_dir) and holds_manifest(old):
        old.unlink()
    return True


def _to_root(url: str) -> str:
    return "../" * url.count("/")


def with_tags(document: str, settings: Settings, page: PageRecord | None, url: str) -> str:
    """A whole page, with the tags that it still lacks."""
    if page and (tags := content_tags(settings, page)) not in document:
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
    if settings.site_tools:
        tags.append(_SCRIPT.format(f"{root}{runtime_url()}/{site_tools_script().path}"))
    if page:
        tags += [_STYLE.format(f"{root}{runtime_url()}/{sheet}") for sheet in style_sheets(page)]
    if page and page.listed and settings.llms_txt:
        tags.append(_COPY_LINK.format(SiteUrl(copy_url(page.info.url)).seen_from(page.info.url)))
    if page and page.tools and not page.listed:
        # Tells `verify` that the manifest leaves these tools out on purpose.
        tags.append(Markup('<meta name="webmcp-unlisted" content="true">'))
    return "".join(tags)


def content_tags(settings: Settings, page: PageRecord) -> str:
    """For the end of the content: instant navigation runs no scripts from a new page's head."""
    assets = f"{_to_root(page.info.url)}{settings.root}{runtime_url()}"
    tags: list[str] = [_SCRIPT.format(f"{assets}/{it.path}") for it in form_scripts(settings, page)]
    if has_inspector(settings, page):
        tags += [
            inspector_element(settings, page),
            _SCRIPT.format(f"{assets}/{INSPECTOR_SCRIPT}"),
        ]
    return "".join(tags)
