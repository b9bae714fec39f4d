"""Finds the texts that `replaces` names in a section's code.

`runtime/page/backends/section.js` finds the same ones in the browser.
"""

import re
from collections.abc import Collection, Iterator, Sequence

from selectolax.lexbor import LexborNode

from mkdocs_webmcp._internal.diagnostics import Reporter, closest, shorten
from mkdocs_webmcp._internal.model.field import Field
from mkdocs_webmcp._internal.model.form import Form
from mkdocs_webmcp._internal.model.values import is_plain
from mkdocs_webmcp._internal.page_text.content import remove
from mkdocs_webmcp._internal.source.node import Node

# A diagram is drawn from its source, and a form's sheet is not the page's own code.
_CODE = ":is(code,pre:not(:has(code))):not(.mermaid,.mermaid *,.linenos *,webmcp-form *)"
# A hint suggests only these, since a value in place of a flag or a command would break the code.
_PLACEHOLDER = re.compile(r"<[^<>\n]{1,60}>|\b[A-Z][A-Z\d_-]{2,60}\b")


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
