"""Rules for a site as a whole."""

import base64
import json
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from mkdocs_webmcp._internal.diagnostics import Place, Reporter, shorten
from mkdocs_webmcp._internal.markup.strings import bundled, locale_of, missing_texts
from mkdocs_webmcp._internal.pages.records import Declaration, PageRecord, Settings
from mkdocs_webmcp._internal.schema import Json, Tool

# A version byte, a 64-byte signature and a 4-byte length come before the JSON.
_TOKEN_HEADER_BYTES = 69


def lint_site(
    settings: Settings, pages: Iterable[PageRecord], shared: Declaration, report: Reporter
) -> None:
    pages = sorted(pages, key=lambda page: page.info.path)
    _reused_names(pages, report)
    _unused_forms(shared, pages, report)
    _untranslated(settings, pages, report)
    _offline(settings, pages, report)
    if settings.origin_trial:
        _tokens(settings, report)


def _reused_names(pages: Sequence[PageRecord], report: Reporter) -> None:
    first: dict[str, tuple[Tool, Place]] = {}
    for tool, at in ((it.tool, it.at) for page in pages if page.listed for it in page.tools):
        other, other_at = first.setdefault(tool.name, (tool, at))
        # One declaration gives a different tool in each language, which is not a reused name.
        declared_apart = (at.path, at.line) != (other_at.path, other_at.line)
        if declared_apart and tool.identity != other.identity:
            report(
                at,
                "name-reused",
                f"Another tool is also named '{tool.name}', at {other_at.path}:{other_at.line}.",
                "Rename one, or declare the form once in shared_forms.",
            )


def _unused_forms(shared: Declaration, pages: Sequence[PageRecord], report: Reporter) -> None:
    """A form on no page gets only advice, since its file may serve other sites or languages."""
    used = {placed.tool.name for page in pages for placed in page.tools}
    for name, declared in shared.forms.items():
        if declared and name not in used:
            message = f"The shared form '{name}' is on no page."
            hint = "Place it with a marker, or by 'pages' patterns relative to docs_dir."
            report(declared.at.child("pages"), "unused-form", message, hint)


def _untranslated(settings: Settings, pages: Sequence[PageRecord], report: Reporter) -> None:
    """Each language is reported once, on the first of its pages that has a form."""
    first: dict[str, Place] = {}
    for page in pages:
        if page.elements:
            first.setdefault(locale_of(page.info.language), Place(page.info.path))
    for locale, at in first.items():
        if not (missing := missing_texts(locale, settings.strings)):
            continue
        language = f"the language {shorten(locale)}"
        report(
            at,
            "untranslated",
            f"The forms' buttons and messages are in English: there are no texts for {language}."
            if len(missing) == len(bundled("en"))
            else f"These texts are still in English for {language}: {', '.join(missing)}.",
            f"Give your own in the 'strings' option, such as '{missing[0]}: {{{locale}: …}}'.",
        )


def _offline(settings: Settings, pages: Sequence[PageRecord], report: Reporter) -> None:
    if settings.offline and (settings.site_tools or any(page.elements for page in pages)):
        report(
            settings.in_config("offline"),
            "offline",
            "Opened from file://, pages run no module scripts: site tools and the handler, "
            "template, lookup, link and search forms will not work, and 'action' forms submit "
            "as plain HTML.",
            "Serve the site over HTTP for those, or add 'offline' to the 'ignore' option.",
        )


def _tokens(settings: Settings, report: Reporter) -> None:
    """Whether the origin-trial tokens turn WebMCP on. Browsers ignore a wrong one in silence."""
    at, mismatches = settings.in_config("origin_trial"), []
    # While serving, the site's URL is the local server's.
    site_url = None if settings.serving else settings.url
    for token in settings.origin_trial:
        try:
            payload = json.loads(base64.b64decode(token)[_TOKEN_HEADER_BYTES:])
            expiry = datetime.fromtimestamp(payload["expiry"], UTC)
            mismatches.append(_mismatch(payload, site_url))
        except (ValueError, LookupError, TypeError, OverflowError, OSError):
            message = "This does not look like an origin-trial token."
            report(at, "unreadable-token", message, "Copy it again, whole.")
            continue
        if expiry < datetime.now(UTC):
            message = f"The origin-trial token expired on {expiry:%Y-%m-%d}."
            report(at, "expired-token", message, "Renew it, or remove it.")
    for mismatch in filter(None, mismatches):
        # If one token fits, the others may be for mirrors of the site, and get only advice.
        report(
            at,
            "wrong-token" if all(mismatches) else "unused-token",
            f"The origin-trial token is for {mismatch}.",
            "Register the origin of 'site_url' for the WebMCP trial, without third-party matching.",
        )


def _mismatch(payload: Json, site_url: str | None) -> str | None:
    """What the token is for, if that is not WebMCP on this site."""
    if "feature" in payload and "webmcp" not in str(payload["feature"]).lower():
        return f"the feature {shorten(payload['feature'])}, not WebMCP"
    if payload.get("isThirdParty"):
        return "third-party scripts, and does nothing in a page's own tag"
    if site_url and "origin" in payload and not _covers(payload, site_url):
        return f"{shorten(payload['origin'])}, not {shorten(site_url)}"
    return None


def _covers(payload: Json, site_url: str) -> bool:
    # `Url` normalises hosts and ports as browsers do. It is imported late: few sites have a token.
    from pydantic_core import Url

    origin, site = Url(payload["origin"]), Url(site_url)
    is_subdomain = bool(payload.get("isSubdomain")) and f"{site.host}".endswith(f".{origin.host}")
    same_port = (origin.scheme, origin.port) == (site.scheme, site.port)
    return same_port and (origin.host == site.host or is_subdomain)
