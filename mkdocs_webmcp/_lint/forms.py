"""Runs every rule on one form."""

from mkdocs_webmcp._lint import behaviour, wording
from mkdocs_webmcp._lint.subject import Subject


def lint_form(subject: Subject) -> None:
    for rule in (*behaviour.RULES, *wording.RULES):
        rule(subject)
