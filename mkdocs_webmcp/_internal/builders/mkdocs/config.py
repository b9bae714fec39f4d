"""The options in `mkdocs.yml`."""

from __future__ import annotations

import re

from mkdocs.config import config_options as c
from mkdocs.config.base import BaseConfigOption, Config, ValidationError

from mkdocs_webmcp._internal.diagnostics import ERRORS, LEVELS, suggest
from mkdocs_webmcp._internal.render.strings import PLACEHOLDER, Overrides, bundled


class _SitePath(c.OptionallyRequired[str]):
    def run_validation(self, value: object) -> str:
        if not isinstance(value, str) or not re.fullmatch(r"((?!\.+/)[\w.-]+/)*[\w.-]*\w", value):
            raise ValidationError("Expected a file's path inside the site, such as 'webmcp.json'.")
        return value


class _Texts(BaseConfigOption[list[str]]):
    """One text, or a list of them."""

    def run_validation(self, value: object) -> list[str]:
        items = value if isinstance(value, list) else [] if value is None else [value]
        # `!ENV` gives None for a variable that is not set.
        if not all(item is None or isinstance(item, str) for item in items):
            raise ValidationError("Expected text, or a list of texts.")
        return [str(item).strip() for item in items if item]


class _Codes(_Texts):
    def run_validation(self, value: object) -> list[str]:
        codes = super().run_validation(value)
        for code in codes:
            if code in ERRORS:
                raise ValidationError(f"'{code}' is an error, and errors cannot be ignored.")
            if code not in LEVELS:
                hint = suggest(code, sorted(LEVELS.keys() - ERRORS))
                raise ValidationError(f"Unknown code '{code}'. {hint}")
        return codes


class _Strings(BaseConfigOption[Overrides]):
    def run_validation(self, value: object) -> Overrides:
        if not isinstance(value, dict | None):
            raise ValidationError("Expected 'key: text' lines.")
        for key, override in (value or {}).items():
            if key not in (english := bundled("en")):
                raise ValidationError(f"Unknown text '{key}'. {suggest(str(key), english)}")
            known = PLACEHOLDER.findall(english[key])
            for pair in override.items() if isinstance(override, dict) else [("", override)]:
                if not all(isinstance(part, str) for part in pair):
                    raise ValidationError(f"'{key}' must be text. Put it in quotes.")
                for name in set(PLACEHOLDER.findall(pair[1])) - set(known):
                    raise ValidationError(f"'{key}' has no '{{{name}}}'. {suggest(name, known)}")
        return value or {}


class WebMCPConfig(Config):
    enabled = c.Type(bool, default=True)
    manifest = _SitePath(default="webmcp.json")
    shared_forms = c.Optional(c.File(exists=True))
    site_tools = c.Type(bool, default=False)
    inspector = c.Choice(("serve", True, False), default="serve")
    origin_trial = _Texts()
    ignore = _Codes()
    strings = _Strings()
