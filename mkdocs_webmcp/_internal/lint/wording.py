"""Advice: names and descriptions that agents are likely to misread."""

import re

from mkdocs_webmcp._internal.diagnostics import shorten
from mkdocs_webmcp._internal.lint.subject import Subject
from mkdocs_webmcp._internal.schema.parameters import authored_description

# Chrome's advice, in characters.
NAME_BUDGET = 30
DESCRIPTION_BUDGET = 500
PARAMETER_BUDGET = 150

_COMPLETING_VERBS = """
    add book buy create delete file order pay post publish register report send submit subscribe
"""
_OTHER_VERBS = """
    analyse analyze answer apply approve archive ask assign attach browse build calculate call
    cancel change check choose clear close compare compile compose compute configure confirm connect
    contact convert copy count decode deploy describe disable download draft edit email enable
    encode estimate explain export fetch fill filter find flag format generate get give import
    inspect install invite join leave list load locate log login look lookup make mark measure merge
    move notify open parse pick plan prepare preview print propose query quote rank rate read
    recommend refund reject remove rename render renew replace reply request reserve reset resolve
    restore review save scan schedule search select set share show sign simulate sort start stop
    suggest summarise summarize switch test toggle track transfer translate unsubscribe update
    upgrade upload validate verify view vote withdraw write
"""
_COMPLETING = set(_COMPLETING_VERBS.split())
_PRECISE = _COMPLETING | set(_OTHER_VERBS.split())
_PROHIBITION = re.compile(
    r"(?:^|[.;:!,] +)(do not|don['’]t|never|avoid)\b|\b((?:must|should) ?n[o'’]t)\b", re.I
)
_ENGLISH_WORDS = re.compile(
    r"\b(the|and|for|with|from|of|to|this|that|your|by|it|is|about|not|things?|stuff)\b", re.I
)


def _is_english(subject: Subject) -> bool:
    """Many sites never set their language, so the description must look English too."""
    text = subject.tool.description
    if not subject.language.lower().startswith("en"):
        return False
    verbs = (word.removesuffix("s") in _PRECISE for word in text.lower().split()[:1])
    return bool(_ENGLISH_WORDS.search(text)) or (text.isascii() and any(verbs))


def english(subject: Subject) -> None:
    if not _is_english(subject):
        return
    tool, at = subject.tool, subject.at
    if match := _PROHIBITION.search(tool.description):
        message = f"The description forbids something: {shorten(match[1] or match[2])}."
        subject.report(at.child("description"), "prohibition", message, "Say what the tool can do.")
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", tool.name)]
    if not _PRECISE.intersection(words):
        message = f"The name '{tool.name}' has no precise verb."
        hint = "Say what it does, as in 'search_flights' or 'create_ticket'."
        subject.report(at.child("name"), "vague-name", message, hint)
    elif tool.kind == "link" and words[0] in _COMPLETING:
        message = f"'{tool.name}' sounds final, but a link only leads on to another screen."
        better = "_".join(["start", *(words[1:] or words)])
        subject.report(at.child("name"), "link-name", message, f"Name it like '{better}'.")


def budgets(subject: Subject) -> None:
    tool, at = subject.tool, subject.at
    texts = [
        ("name", tool.name, NAME_BUDGET, at.child("name")),
        ("description", tool.description, DESCRIPTION_BUDGET, at.child("description")),
    ]
    for name, group in subject.parameters():
        place = subject.at_field(name, "description")
        text = authored_description(group) or ""
        texts.append((f"description of '{name}'", text, PARAMETER_BUDGET, place))
    for what, text, budget, place in texts:
        if len(text) > budget:
            message = f"The {what} has {len(text)} characters; Chrome advises at most {budget}."
            subject.report(place, "length-budget", message, "Shorten it.")


def undescribed(subject: Subject) -> None:
    for name, group in subject.parameters():
        at = subject.at_field(name)
        if subject.tool.kind == "html":
            described = (authored_description(group) or "").strip()
            hint = "Add toolparamdescription: on the control, or on a group's fieldset."
        else:
            # A declared field always gets one, but at worst it only repeats the name.
            described = "".join(
                str(at.child(k).value or "") for k in ("description", "label", "help")
            )
            hint = "Add 'description', 'label' or 'help'."
        if name and not described:
            subject.report(at, "undescribed-parameter", f"'{name}' has no description.", hint)


RULES = (english, budgets, undescribed)
