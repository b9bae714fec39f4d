"""The tags that a page gets besides its forms. Each page loads only what it uses."""

from markupsafe import Markup

from mkdocs_webmcp._internal.build.assets import (
    FORM_SCRIPT,
    INSPECTOR_SCRIPT,
    SITE_TOOLS_SCRIPT,
    runtime_url,
    style_sheets,
)
from mkdocs_webmcp._internal.build.inspector import has_inspector, inspector_element
from mkdocs_webmcp._internal.build.records import PageRecord, Settings

_STYLE = Markup('<link rel="stylesheet" href="{}">')
_SCRIPT = Markup('<script type="module" src="{}"></script>')


def head_tags(settings: Settings, page: PageRecord | None, to_site_root: str) -> str:
    root = to_site_root + settings.root
    tags = [Markup('<link rel="webmcp" href="{}">').format(root + settings.manifest)]
    # A token must be there at the first load, since instant navigation brings no second one.
    trial = Markup('<meta http-equiv="origin-trial" content="{}">')
    tags += [trial.format(token) for token in settings.origin_trial]
    if settings.site_tools:
        tags.append(_SCRIPT.format(f"{root}{runtime_url()}/{SITE_TOOLS_SCRIPT}"))
    if page:
        tags += [_STYLE.format(f"{root}{runtime_url()}/{sheet}") for sheet in style_sheets(page)]
    if page and page.tools and not page.listed:
        # Tells `verify` that the manifest leaves these tools out on purpose.
        tags.append(Markup('<meta name="webmcp-unlisted" content="true">'))
    return "".join(tags)


def content_tags(settings: Settings, page: PageRecord, to_site_root: str) -> str:
    """For the end of the content: instant navigation runs no scripts from a new page's head."""
    assets = f"{to_site_root}{settings.root}{runtime_url()}"
    tags: list[str] = []
    if page.has_declared_forms:
        tags.append(_SCRIPT.format(f"{assets}/{FORM_SCRIPT}"))
    if has_inspector(settings, page):
        tags += [
            inspector_element(settings, page),
            _SCRIPT.format(f"{assets}/{INSPECTOR_SCRIPT}"),
        ]
    return "".join(tags)
