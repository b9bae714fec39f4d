"""Finds each placeholder's place, and reports those that quoting cannot protect."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from mkdocs_webmcp._internal.backends.template.languages import DIALECTS, PROSE, SHELLS, Dialect
from mkdocs_webmcp._internal.backends.template.places.json_toml import JSON, TOML
from mkdocs_webmcp._internal.backends.template.places.powershell import PowerShell
from mkdocs_webmcp._internal.backends.template.places.scanner import Scanner, Trait
from mkdocs_webmcp._internal.backends.template.places.shell import Shell
from mkdocs_webmcp._internal.backends.template.places.walk import TooIntricateError, Walk
from mkdocs_webmcp._internal.backends.template.places.yaml import Yaml
from mkdocs_webmcp._internal.backends.template.tree import Branch, Slot, branches, flattened, slots
from mkdocs_webmcp._internal.diagnostics import Reporter, shorten
from mkdocs_webmcp._internal.model.dependencies import Dependent, combinations

_MAX_PARTS_RETRIED = 20_000


def find_places(
    case: Branch, language: str, dependents: Sequence[Dependent], report: Reporter
) -> dict[Slot, Trait]:
    """`language` is in lower case."""
    places = dict.fromkeys(slots(case), Trait.UNSAFE | Trait.GLUED)
    dialect = DIALECTS.get(language)
    if not dialect:
        for slot in places:
            if slot.needs_quoting and language not in PROSE:
                _report_unknown_language(slot, language, report)
        return places
    if not places:
        return places
    try:
        walk = Walk(_scanner(dialect, case), case, lists_are_words=dialect in SHELLS)
        places = walk.traits()
        # Parts were taken to be independent, so the fault may lie in a combination that never is.
        has_fault = any(_fault(slot, traits, language) for slot, traits in places.items())
        if has_fault and (choices := _real_choices(case, dependents)):
            places = walk.traits(choices)
    except TooIntricateError:
        if any(slot.needs_quoting for slot in places):
            message = "This template's parts leave too much open for its quoting to be checked."
            report(case.at, "limit", message, "Close each bracket in the part that opens it.")
        return places
    for slot, traits in places.items():
        if fault := _fault(slot, traits, language):
            report(slot.at, "unsafe-placeholder", *fault)
    return places


def _scanner(dialect: Dialect, case: Branch) -> Scanner[Any]:
    if dialect == "shell":
        pieces = (piece for piece, _ in flattened(case))
        return Shell("".join(p if isinstance(p, str) else " ".join(p.options) for p in pieces))
    if dialect == "powershell":
        return PowerShell()
    return Yaml() if dialect == "yaml" else JSON if dialect == "json" else TOML


def _real_choices(case: Branch, dependents: Sequence[Dependent]) -> list[dict[Branch, bool]]:
    """Each way in which the parts that share a field can apply, unless there are too many."""
    parts = list(branches(case))
    names = {part: {test.field.name for test in part.when.tests} for part in parts}
    uses = Counter(name for each in names.values() for name in each)
    tied = [part for part in parts if any(uses[name] > 1 for name in names[part])]
    states = combinations(dependents, [part.when for part in tied]) or []
    if len(states) * len(parts) > _MAX_PARTS_RETRIED:
        return []
    outcomes = {tuple(part.when.holds(held) for part in tied) for held in states}
    choices = (dict(zip(tied, outcome, strict=True)) for outcome in outcomes)
    return [choice for choice in choices if choice.get(case, True)]


def _fault(slot: Slot, traits: Trait, language: str) -> tuple[str, str] | None:
    if not slot.needs_quoting:
        return None
    written, name = slot.placeholder, slot.field.name
    opt_out = f"Or opt out with '{{{name}:raw}}'."
    if Trait.UNSAFE in traits:
        hint = "Write it as a value of its own, outside quotes and comments: it is quoted for you."
        if slot.follows_dollar:
            hint = f"Remove the '$', or write '${{{name}:literal}}' to keep '${{{name}}}' as it is."
        return f"Quoting cannot protect '{written}' at this place in {language} text.", (
            f"{hint} {opt_out}"
        )
    if Trait.EVALUATED in traits and slot.is_free_text:
        return f"A shell would run what is typed for '{written}' here, although it is quoted.", (
            f"Use a number field or options, or pass it as a program's argument. {opt_out}"
        )
    if Trait.IN_ARRAY in traits:
        return f"The comma makes PowerShell pass '{written}' as part of an array.", (
            f"Make it an argument of its own, with no comma beside it. {opt_out}"
        )
    is_words = slot.is_list and DIALECTS[language] in SHELLS
    if is_words and Trait.GLUED in traits:
        return f"'{written}' gives several words, and here it is part of one.", (
            f"Put spaces around it, or repeat the whole word with 'each: {name}'."
        )
    return None


def _report_unknown_language(slot: Slot, language: str, report: Reporter) -> None:
    report(
        slot.at,
        "unquoted-language",
        f"'{slot.placeholder}' is not quoted: the rules of {shorten(language)} are unknown.",
        f"Use sh, powershell, json, yaml or toml, or accept it with '{{{slot.field.name}:raw}}'.",
    )
