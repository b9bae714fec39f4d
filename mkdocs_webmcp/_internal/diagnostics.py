"""Problems in an author's files, each with a file, a line, a stable code and a fix."""

import difflib
import logging
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, get_args

ErrorCode = Literal[
    "autosubmit-consequential", "back-end", "bad-data", "bad-example", "duplicate-field",
    "duplicate-key", "duplicate-tool", "front-matter", "invalid-value", "limit", "misplaced-key",
    "missing-extra", "missing-file", "missing-key", "reserved-name", "theme-partial",
    "unknown-field", "unknown-form", "unknown-key", "unsafe-placeholder", "yaml-syntax",
    "exposed-secret", "misread-text", "unencrypted-page", "unknown-section", "not-on-page",
]  # fmt: skip
WarningCode = Literal[
    "autosubmit-false", "autosubmit-write", "broken-link", "comment-cuts-text", "dropped-parameter",
    "dropped-pattern", "expired-token", "exposed-honeypot", "incomplete-tool",
    "invalid-tool-name", "name-reused", "nameless-required", "no-submit-button", "number-rounding",
    "offline", "password-field", "placeholder-typo", "required-file", "stray-marker",
    "unmatchable-cell", "wrong-token",
    "unexpanded-macro",
]  # fmt: skip
AdviceCode = Literal[
    "doubtful-data", "empty-argument", "length-budget", "link-name",
    "never-holds", "prohibition", "service-limit", "stray-key", "uncovered-choices",
    "undescribed-parameter", "unfinished-default", "unlinked-cell", "unreadable-token",
    "untranslated", "unused-field", "unused-form", "unused-token", "vague-name",
    "missing-id", "path-taken", "withheld-file", "plain-value", "nothing-to-detect",
]  # fmt: skip
Code = ErrorCode | WarningCode | AdviceCode

ERRORS: frozenset[str] = frozenset(get_args(ErrorCode))
LEVELS: dict[str, int] = {
    **dict.fromkeys(ERRORS, logging.ERROR),
    **dict.fromkeys(get_args(WarningCode), logging.WARNING),
    **dict.fromkeys(get_args(AdviceCode), logging.INFO),
}


# A build makes a `Place` for each value. A frozen class would take three times as long to make.
@dataclass(slots=True)
class Place:
    """A line of a file."""

    path: str
    line: int = 1


@dataclass(frozen=True, order=True)
class Diagnostic:
    path: str
    line: int
    code: Code
    message: str
    """What is wrong."""
    hint: str
    """How to fix it."""

    @property
    def level(self) -> int:
        return LEVELS[self.code]

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.message} [{self.code}]\n  {self.hint}"


class InputError(Exception):
    """A fault after which the rest of a file cannot be read."""

    def __init__(self, line: int, code: ErrorCode, message: str, hint: str) -> None:
        super().__init__(message)
        self.line, self.code, self.message, self.hint = line, code, message, hint


class Reporter:
    """Collects diagnostics, so that one run shows them all: `report(at, code, message, hint)`."""

    def __init__(self) -> None:
        self.found: list[Diagnostic] = []

    def __call__(self, at: Place, code: Code, message: str, hint: str) -> None:
        self.found.append(Diagnostic(at.path, at.line, code, message, hint))

    def unreadable(self, path: str, error: InputError) -> None:
        self(Place(path, error.line), error.code, error.message, error.hint)

    @property
    def failed(self) -> bool:
        return any(diagnostic.code in ERRORS for diagnostic in self.found)


class Strict(Reporter):
    """Passes on each warning as an error, for where a slip would send a reader's values astray."""

    def __init__(self, report: Reporter) -> None:
        self.found = report.found

    def __call__(self, at: Place, code: Code, message: str, hint: str) -> None:
        super().__call__(at, code if code in ERRORS else "invalid-value", message, hint)


def shorten(text: object, width: int = 60) -> str:
    """An author's value as it is quoted in a message."""
    line = " ".join(str(text)[: width * 4].split())
    return f"'{line}'" if len(line) <= width else f"'{line[:width]}…'"


def closest(word: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The known name that `word` misspells, or else the first that it abbreviates."""
    folded = {name.casefold(): name for name in known}
    matches = difflib.get_close_matches(word[:128].casefold(), folded, n=1, cutoff=cutoff)
    if matches:
        return folded[matches[0]]
    abbreviated = (name for name in folded.values() if len(word) > 2 and name.startswith(word))
    return next(abbreviated, None)


def suggest(word: str, known: Iterable[str], synonyms: Mapping[str, str] | None = None) -> str:
    """A hint that names the likely meaning of `word`, or else what there is to choose from."""
    names = list(known)
    synonym = (synonyms or {}).get(word.casefold())
    if guess := synonym if synonym in names else closest(word, names):
        return f"Did you mean '{guess}'?"
    if not names:
        return "There is none to choose from."
    return f"Choose from: {', '.join(names[:25])}{', …' if len(names) > 25 else '.'}"


class Verdict:
    """What the author is told at the end of a build, and whether the build has failed."""

    def __init__(self, found: Iterable[Diagnostic], ignored_codes: Collection[str]) -> None:
        self.shown = sorted({each for each in found if each.code not in ignored_codes})

    @property
    def failure(self) -> str | None:
        errors = sum(each.code in ERRORS for each in self.shown)
        return f"webmcp found {errors} error{'s' if errors > 1 else ''}." if errors else None
