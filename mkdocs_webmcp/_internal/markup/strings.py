"""The interface's own texts, in the page's language."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import yaml

LOCALES = Path(__file__).with_name("locales")
PLACEHOLDER = re.compile(r"\{(\w+)\}")
_RTL_LANGUAGES = {"ar", "ckb", "dv", "fa", "he", "iw", "ks", "ps", "sd", "ug", "ur", "yi"}
_RTL_SCRIPTS = {"adlm", "arab", "hebr", "nkoo", "syrc", "thaa"}

_ONLY_FOR_THE_BUILD = {
    "submit", "cancel", "choose_option", "needs_javascript", "several_addresses", "depends_on",
    "default", "required_then", "is", "is_not", "includes", "includes_not", "is_filled", "is_empty",
    "is_ticked", "is_unticked", "both", "either", "any_option", "offset", "issue_title",
    "nothing_chosen", "ticked", "unticked", "sheet_partial", "form_is_tool", "form_data",
    "form_asks", "every_tab", "search_rows", "sheet_left_out", "unsent", "try_again",
    "delivery_unknown",
}  # fmt: skip

Overrides = Mapping[str, str | Mapping[str, str]]
"""By key: one text, or a text per language."""


class Strings(dict[str, str]):
    def __init__(self, language: str, texts: Mapping[str, str]) -> None:
        super().__init__(texts)
        self.language = language

    @property
    def for_runtime(self) -> dict[str, str]:
        return {key: text for key, text in self.items() if key not in _ONLY_FOR_THE_BUILD}

    def fill(self, key: str, **values: object) -> str:
        return PLACEHOLDER.sub(lambda match: str(values.get(match[1], match[0])), self[key])


@cache
def bundled(locale: str) -> dict[str, str]:
    texts: dict[str, str] = yaml.load(
        (LOCALES / f"{locale}.yml").read_bytes(), Loader=yaml.CSafeLoader
    )
    return texts


@cache
def _available() -> set[str]:
    return {file.stem for file in LOCALES.iterdir()}


def locale_of(language: str) -> str:
    """The part of a language tag such as `pt_BR` or `zh-Hant-TW` that picks the texts."""
    primary, *rest = re.split("[-_]", language.lower())
    if primary == "zh":
        traditional = "hans" not in rest and {"hant", "tw", "hk", "mo"} & set(rest)
        return "zh-Hant" if traditional else "zh-Hans"
    return primary


def is_right_to_left(language: str) -> bool:
    primary, *rest = re.split("[-_]", language.lower())
    script = next((part for part in rest if len(part) == 4 and part.isalpha()), None)
    return script in _RTL_SCRIPTS if script else primary in _RTL_LANGUAGES


def missing_texts(locale: str, overrides: Overrides) -> list[str]:
    """The keys for which neither the plugin nor the author has a text in this language."""
    given = {
        key
        for key, override in overrides.items()
        if isinstance(override, str) or locale in map(locale_of, override)
    }
    return [] if locale in _available() else [key for key in bundled("en") if key not in given]


def strings_for(language: str, overrides: Overrides) -> Strings:
    locale = locale_of(language)
    strings = Strings(language, bundled(locale if locale in _available() else "en"))
    for key, override in overrides.items():
        texts = {language: override} if isinstance(override, str) else override
        same_locale = (text for tag, text in texts.items() if locale_of(tag) == locale)
        strings[key] = texts.get(language) or next(same_locale, strings[key])
    return strings
