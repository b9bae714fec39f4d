"""The interface's own texts, in the page's language."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import yaml

from mkdocs_webmcp._internal.source.yaml_tree import LOADER

LOCALES = Path(__file__).with_name("locales")
PLACEHOLDER = re.compile(r"\{(\w+)\}")

Overrides = Mapping[str, str | Mapping[str, str]]
"""By key: one text, or a text per language."""


class Strings(dict[str, str]):
    def fill(self, key: str, **values: object) -> str:
        return PLACEHOLDER.sub(lambda match: str(values.get(match[1], match[0])), self[key])


@cache
def bundled(locale: str) -> dict[str, str]:
    texts: dict[str, str] = yaml.load((LOCALES / f"{locale}.yml").read_bytes(), Loader=LOADER)
    return texts


@cache
def _available() -> set[str]:
    return {file.stem for file in LOCALES.iterdir()}


def _locale(language: str) -> str:
    """The part of a language tag such as `pt_BR` or `zh-Hant-TW` that picks the texts."""
    primary, *rest = re.split("[-_]", language.lower())
    if primary == "zh":
        traditional = "hans" not in rest and {"hant", "tw", "hk", "mo"} & set(rest)
        return "zh-Hant" if traditional else "zh-Hans"
    return primary


def strings_for(language: str, overrides: Overrides) -> Strings:
    locale = _locale(language)
    strings = Strings(bundled(locale if locale in _available() else "en"))
    for key, override in overrides.items():
        texts = {language: override} if isinstance(override, str) else override
        same_locale = (text for tag, text in texts.items() if _locale(tag) == locale)
        strings[key] = texts.get(language) or next(same_locale, strings[key])
    return strings
