"""Runs every rule on one form."""

from mkdocs_webmcp._internal.lint import behaviour, wording
from mkdocs_webmcp._internal.lint.subject import Subject


def lint_form(subject: Subject) -> None:
    for rule in (*behaviour.RULES, *wording.RULES):
        rule(subject)
