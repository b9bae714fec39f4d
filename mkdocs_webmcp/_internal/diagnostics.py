"""Problems in an author's files, each with a file, a line, a stable code and a fix."""

from __future__ import annotations

import difflib
import logging
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

_ERRORS = """
    autosubmit-consequential back-end bad-data bad-example duplicate-field duplicate-key
    duplicate-tool front-matter invalid-value limit misplaced-key missing-extra missing-file
    missing-key reserved-name theme-partial unknown-field unknown-form unknown-key
    unsafe-placeholder yaml-syntax
"""
_WARNINGS = """
    autosubmit-false autosubmit-write broken-link comment-cuts-text dropped-parameter
    dropped-pattern expired-token exposed-honeypot incomplete-tool inherited-forms
    invalid-tool-name name-reused nameless-required no-submit-button number-rounding offline
    password-field placeholder-typo required-file stray-marker unmatchable-cell
    unquoted-language
"""
_ADVICE = """
    length-budget link-name prohibition undescribed-parameter unreadable-token unused-form
    vague-name
"""

ERRORS = frozenset(_ERRORS.split())
LEVELS: dict[str, int] = {
    **dict.fromkeys(ERRORS, logging.ERROR),
    **dict.fromkeys(_WARNINGS.split(), logging.WARNING),
    **dict.fromkeys(_ADVICE.split(), logging.INFO),
}


@dataclass(frozen=True, order=True)
class Diagnostic:
    path: str
    line: int
    code: str
    message: str
    hint: str

    @property
    def level(self) -> int:
        return LEVELS[self.code]

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.message} [{self.code}]\n  {self.hint}"


class LinedDict(dict[str, object]):
    """A mapping that remembers the line of each key."""

    def __init__(self) -> None:
        self.lines: dict[object, int] = {}


class LinedList(list[object]):
    """A list that remembers the line of each item."""

    def __init__(self) -> None:
        self.lines: dict[object, int] = {}


# Not frozen: a build makes very many, and frozen ones take three times as long to make.
@dataclass(slots=True)
class Spot:
    """A place in a file, with the value read there. Reports go to the shared `found` list."""

    path: str
    line: int = 1
    value: object = None
    found: list[Diagnostic] = field(default_factory=list)

    def child(self, *keys: str | int) -> Spot:
        """Follow keys and indexes as far as the file has them."""
        value, line = self.value, self.line
        for key in keys:
            if not isinstance(value, (LinedDict, LinedList)) or key not in value.lines:
                return Spot(self.path, line, None, self.found)
            line = value.lines[key]
            value = value[str(key)] if isinstance(value, dict) else value[int(key)]
        return Spot(self.path, line, value, self.found)

    def on_line(self, line: int) -> Spot:
        return Spot(self.path, line, None, self.found)

    def report(self, code: str, message: str, hint: str) -> None:
        self.found.append(Diagnostic(self.path, self.line, code, message, hint))

    def isolated(self) -> Spot:
        """The same place with no reports yet, to tell whether one step failed."""
        return replace(self, found=[])

    @property
    def failed(self) -> bool:
        return any(diagnostic.code in ERRORS for diagnostic in self.found)


class InputError(Exception):
    """A fault after which the rest of a file cannot be read."""

    def __init__(self, line: int, code: str, message: str, hint: str) -> None:
        super().__init__(message)
        self.line, self.code, self.message, self.hint = line, code, message, hint

    def report(self, file: Spot) -> None:
        file.on_line(self.line).report(self.code, self.message, self.hint)


def shorten(text: object, width: int = 60) -> str:
    """An author's value as it is quoted in a message."""
    line = " ".join(str(text)[: width * 4].split())
    return f"'{line}'" if len(line) <= width else f"'{line[:width]}…'"


def closest(word: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    folded = {name.casefold(): name for name in known}
    matches = difflib.get_close_matches(word[:128].casefold(), folded, n=1, cutoff=cutoff)
    return folded[matches[0]] if matches else None


def suggest(word: str, known: Iterable[str], synonyms: Mapping[str, str] | None = None) -> str:
    """A hint that names the likely meaning of `word`, or else what there is to choose from."""
    names = list(known)
    synonym = (synonyms or {}).get(word.casefold())
    if guess := synonym if synonym in names else closest(word, names):
        return f"Did you mean '{guess}'?"
    if not names:
        return "There is none to choose from."
    return f"Choose from: {', '.join(names[:25])}{', …' if len(names) > 25 else '.'}"
