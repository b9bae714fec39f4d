"""Rules for a site as a whole."""

import base64
import json
from collections.abc import Iterable
from datetime import UTC, datetime

from mkdocs_webmcp._internal.diagnostics import Place, Reporter, shorten
from mkdocs_webmcp._internal.markup.strings import Overrides, bundled, locale_of, missing_texts
from mkdocs_webmcp._internal.schema import Json, Tool

# A version byte, a 64-byte signature and a 4-byte length come before the JSON.
_TOKEN_HEADER_BYTES = 69


def lint_names(tools: Iterable[tuple[Tool, Place]], report: Reporter) -> None:
    first: dict[str, tuple[Tool, Place]] = {}
    for tool, at in tools:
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


def lint_languages(pages: Iterable[tuple[str, Place]], texts: Overrides, report: Reporter) -> None:
    """Each language is reported once, on the first of its pages."""
    first: dict[str, Place] = {}
    for language, at in pages:
        first.setdefault(locale_of(language), at)
    for locale, at in first.items():
        if not (missing := missing_texts(locale, texts)):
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


def lint_tokens(tokens: Iterable[str], site_url: str | None, at: Place, report: Reporter) -> None:
    """Whether the origin-trial tokens turn WebMCP on. Browsers ignore a wrong one in silence."""
    mismatches = []
    for token in tokens:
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
