"""Finds a form's fields in its section: sets of tabs are choices, and texts in code take values.

`runtime/page/backends/section.js` finds the same texts in the browser.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import count

from selectolax.lexbor import LexborNode

from mkdocs_webmcp._internal.diagnostics import Reporter, closest, shorten, suggest
from mkdocs_webmcp._internal.model.checks import check_field
from mkdocs_webmcp._internal.model.form import Field, Form, Option
from mkdocs_webmcp._internal.model.values import is_plain
from mkdocs_webmcp._internal.page_text import panels_and_labels, remove, words_of
from mkdocs_webmcp._internal.source import Node

Labels = tuple[str, ...]
"""Those of one set. A tab that shows only an icon has the empty label, which nobody can choose."""

# A diagram is drawn from its source, and a form's sheet is not the page's own code.
_CODE = ":is(code,pre:not(:has(code))):not(.mermaid,.mermaid *,.linenos *,webmcp-form *)"
# A hint suggests only these, since a value in place of a flag or a command would break the code.
_PLACEHOLDER = re.compile(r"<[^<>\n]{1,60}>|\b[A-Z][A-Z\d_-]{2,60}\b")


def labels_of(tabs: LexborNode) -> Labels:
    return tuple(map(words_of, panels_and_labels(tabs)[1]))


def with_choices(
    declared: Sequence[Field], section: LexborNode, at: Node, report: Reporter, *, is_shared: bool
) -> tuple[list[Field], dict[Labels, str]]:
    """The form's fields, and the name of the field that chooses in each set."""
    sets = list(dict.fromkeys(filter(any, map(labels_of, section.css(".tabbed-set")))))
    owners: dict[Labels, str] = {}
    choices = [(index, field) for index, field in enumerate(declared) if not field.replaces]
    for index, field in choices:
        free = [labels for labels in sets if labels not in owners]
        captions = {option.caption for option in field.options}
        owners |= {labels: field.name for labels in free if captions.intersection(labels)}
        if not is_shared:
            _check_options(field, free, at.child(index), report)

    fields = list(declared)
    if is_shared or report.failed:
        return fields, owners
    names = {field.name for field in declared}
    left = _groups([labels for labels in sets if labels not in owners])

    def taking(field: Field, group: list[Labels]) -> Field:
        owners.update(dict.fromkeys(group, field.name))
        options = [Option(value=label) for label in _all_labels(group)]
        return field.model_copy(update={"options": options})

    for index, field in choices:
        if field.options:
            continue
        if group := next(left, None):
            fields[index] = taking(field, group)
            check_field(fields[index], at.child(index), report)
        else:
            tabs = "tabs left" if sets else "tabs"
            message = f"The section has no {tabs} for the field '{field.name}'."
            hint = "Remove the field. If it stands for a text in the code, add 'replaces: …'."
            report(at.child(index), "not-on-page", message, hint)
    numbered = (f"choice_{number}" if number > 1 else "choice" for number in count(1))
    unused = (name for name in numbered if name not in names)
    return fields + [taking(Field(name=next(unused), type="radio"), it) for it in left], owners


def _check_options(field: Field, free: list[Labels], at: Node, report: Reporter) -> None:
    labels = _all_labels(free)
    for number, option in enumerate(field.options):
        if option.value and option.caption not in labels:
            message = f"The section has no tab {shorten(option.caption)} for '{field.name}'."
            hint = "If the field stands for a text in the code, add 'replaces: …'."
            hint = f"{suggest(option.caption, labels)} {hint}" if labels else hint
            report(at.child("options", number), "not-on-page", message, hint)
            return


def _all_labels(sets: list[Labels]) -> dict[str, None]:
    return dict.fromkeys(label for labels in sets for label in labels if label)


def _groups(sets: list[Labels]) -> Iterator[list[Labels]]:
    """Sets that share a label, directly or through other sets. All stay in the page's order."""
    having = defaultdict(list)
    for number, labels in enumerate(sets):
        for label in filter(None, labels):
            having[label].append(number)
    grouped: set[int] = set()
    for first in (number for number in range(len(sets)) if number not in grouped):
        group, waiting = set(), [first]
        while waiting:
            if (number := waiting.pop()) not in group:
                group.add(number)
                waiting += (other for label in sets[number] for other in having.pop(label, ()))
        grouped |= group
        yield [sets[number] for number in sorted(group)]


def is_typed(field: Field) -> bool:
    """Whether it replaces a text with whatever the reader types."""
    return bool(field.replaces) and not field.options


def check_texts(form: Form, at_form: Node, report: Reporter) -> None:
    """What can be checked without a page."""
    owners: dict[str, str] = {}
    at = at_form.child("fields")
    for index, field in enumerate(form.fields):
        for text in field.replaces:
            if (owner := owners.setdefault(text, field.name)) != field.name:
                message = f"Both '{owner}' and '{field.name}' replace {shorten(text)}."
                report(at.child(index, "replaces"), "invalid-value", message, "Remove one.")
        if not _takes(field, field.default):
            message = "The default is no plain value, which a field with 'replaces' needs."
            hint = "Remove the default: while the field is empty, the page's own text shows."
            report(at.child(index, "default"), "invalid-value", message, hint)
        for number, example in enumerate(form.examples):
            if not _takes(field, example.input.get(field.name, ())):
                at_value = at_form.child("examples", number, "input", field.name)
                message = f"The example's value is no plain one, which '{field.name}' needs."
                hint = "Use only letters, digits and . _ - / : @ +, or give the field 'options'."
                report(at_value, "invalid-value", message, hint)


def _takes(field: Field, values: Sequence[str]) -> bool:
    return not is_typed(field) or all(map(is_plain, filter(None, values)))


def pattern_for(texts: Collection[str]) -> re.Pattern[str]:
    """It finds each text as a whole, and the longest where two start at one place."""

    def whole(text: str) -> str:
        before = r"(?<!\w)" if re.match(r"\w", text[0]) else ""
        after = r"(?!\w)" if re.match(r"\w", text[-1]) else ""
        return before + re.escape(text) + after

    return re.compile("|".join(map(whole, sorted(texts, key=len, reverse=True))))


def code_holding(section: LexborNode, texts: Collection[str]) -> Iterator[tuple[LexborNode, str]]:
    """Each block and each piece of inline code that may take a value, with its text."""
    remove(section, "pre .linenos")
    for line_break in section.css("pre br"):
        line_break.replace_with("\n")
    for node in section.css(_CODE) if texts else ():
        code = node.text()
        is_block = "pre" in (node.tag, (node.parent or node).tag)
        # Prose speaks of a text that stands alone in inline code.
        if any(text in code for text in texts) and (is_block or code.strip() not in texts):
            yield node, code


def fields_in_code(
    fields: Sequence[Field],
    section: LexborNode,
    path: str,
    at: Node,
    report: Reporter,
    *,
    is_shared: bool,
) -> set[str]:
    """The fields that replace something here. Only a shared form may name a text that is absent."""
    texts = [text for field in fields for text in field.replaces]
    code = "\n".join(text for _, text in code_holding(section, texts))
    found = set(pattern_for(texts).findall(code))
    for index, field in enumerate(fields):
        for text in field.replaces:
            if text not in found and not is_shared:
                message = f"The section's code does not have {shorten(text)}."
                report(at.child(index, "replaces"), "not-on-page", message, _hint(text, section))
            elif text in found and (use := _as_variable(text, code)):
                report(
                    at.child(index, "replaces"),
                    "invalid-value",
                    f"The code of {path} also uses {shorten(text)} as a variable's name, in "
                    f"{shorten(use)}, where the reader's value would break it.",
                    f"Give the placeholder its own spelling, here and in the page: '<{text}>'.",
                )
    return {field.name for field in fields if found.intersection(field.replaces)}


def _as_variable(text: str, code: str) -> str | None:
    if not re.fullmatch(r"\w+", text):
        return None
    use = re.search(rf"\$(?:env:)?{text}\b|\$\{{{text}\b\}}?|%{text}%|\b{text} *=(?![=>])", code)
    return use[0] if use else None


def _hint(text: str, section: LexborNode) -> str:
    code = "\n".join(node.text() for node in section.css(_CODE))
    if text in code:
        return "It counts only as a whole word, and not where it is all that inline code holds."
    if text in section.text():
        return "It stands outside code. Put the command or value that holds it in backticks."
    if near := closest(text, set(_PLACEHOLDER.findall(code))):
        return f"Did you mean '{near}'?"
    return "Write it as the code has it, name the section that has it, or remove the field."
