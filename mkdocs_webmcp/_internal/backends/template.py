"""`template`: fill the values into a text, such as a command."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import BeforeValidator
from pydantic import Field as Constraint

from mkdocs_webmcp._internal.backends.base import Backend, Plan, refuse_files
from mkdocs_webmcp._internal.backends.placeholders import Placeholder, split_placeholders
from mkdocs_webmcp._internal.backends.quoting import DIALECTS, PROSE, SLOT, safe_slots
from mkdocs_webmcp._internal.diagnostics import Reporter, shorten, suggest
from mkdocs_webmcp._internal.model.base import Model, Text, Values
from mkdocs_webmcp._internal.model.field import CHOICE_TYPES, NUMBER_TYPES, Field
from mkdocs_webmcp._internal.model.form import Form
from mkdocs_webmcp._internal.model.values import as_argument, problem_with
from mkdocs_webmcp._internal.source.docs import DocsFolder
from mkdocs_webmcp._internal.source.node import Node


class Case(Model):
    """One text, and when it applies."""

    when: dict[str, Values] = {}  # noqa: RUF012
    """The value that each named field must have. Leave it out for a case that always applies."""
    text: str
    """The text, with `{field}` placeholders."""


Cases = Annotated[
    list[Case],
    Constraint(min_length=1),
    BeforeValidator(
        lambda value: [{"text": value}] if isinstance(value, str) else value,
        json_schema_input_type=str | list[Case],
    ),
]


class Template(Backend):
    key: ClassVar[str] = "template"

    template: Cases
    """A text with `{field}` placeholders, or a list of cases of which the first match wins."""
    language: Text = "text"
    """What the text is written in. It decides how free text is quoted."""

    def plan(self, form: Form, docs: DocsFolder, at: Node, report: Reporter) -> Plan:
        refuse_files(form, self.key, at, report)
        fields = {field.name: field for field in form.fields}
        cases = [
            {
                "when": _conditions(case, fields, at.child("template", index, "when"), report),
                "parts": self._parts(
                    case.text, fields, at.child("template", index, "text"), report
                ),
            }
            for index, case in enumerate(self.template)
        ]
        return Plan(
            settings={"cases": cases, "language": self.language, "dialect": self._dialect},
            strings=("copy", "copied", "no_case", "no_text"),
        )

    @property
    def _dialect(self) -> str | None:
        return DIALECTS.get(self.language.lower())

    def _parts(
        self, text: str, fields: Mapping[str, Field], at: Node, report: Reporter
    ) -> list[object]:
        # A copied command must not run the moment that it is pasted.
        parts = split_placeholders(text.rstrip("\n"), fields, at, report)
        pieces = [part.replace(SLOT, "?") if isinstance(part, str) else SLOT for part in parts]
        skeleton = "".join(pieces)
        safe = safe_slots(self._dialect, skeleton) if self._dialect else set()
        compiled: list[object] = []
        offset = 0
        for part, piece in zip(parts, pieces, strict=True):
            if isinstance(part, str):
                compiled.append(part)
            else:
                field = fields[part.field]
                is_word = not skeleton[max(offset - 1, 0) : offset + 2].strip(f"{SLOT} \t\n")
                compiled.append(
                    {
                        "field": field.name,
                        "quoted": self._is_quoted(part, field, offset in safe, at, report),
                        "separator": " " if is_word and self._dialect == "shell" else ",",
                    }
                )
            offset += len(piece)
        return compiled

    def _is_quoted(
        self, placeholder: Placeholder, field: Field, is_safe: bool, at: Node, report: Reporter
    ) -> bool:
        if placeholder.raw or field.type in CHOICE_TYPES or field.type == "checkbox":
            return False
        if field.type in NUMBER_TYPES:
            return is_safe
        name = field.name
        if self._dialect and not is_safe:
            report(
                at,
                "unsafe-placeholder",
                f"Quoting cannot protect '{{{name}}}' at this place in {self.language} text.",
                "Write it as a value of its own, outside quotes and comments: it is quoted for "
                f"you. Or opt out with '{{{name}:raw}}'.",
            )
        elif not self._dialect and self.language.lower() not in PROSE:
            report(
                at,
                "unquoted-language",
                f"'{{{name}}}' is not quoted: the rules of {shorten(self.language)} are unknown.",
                f"Use sh, powershell, json, yaml or toml, or accept it with '{{{name}:raw}}'.",
            )
        return is_safe


def _conditions(
    case: Case, fields: Mapping[str, Field], at: Node, report: Reporter
) -> dict[str, object]:
    conditions = {}
    for name, values in case.when.items():
        if name not in fields:
            message = f"There is no field {shorten(name)}."
            report(at.child(name), "unknown-field", message, suggest(name, fields))
        elif problem := problem_with(fields[name], values):
            report(at.child(name), "invalid-value", *problem)
        else:
            conditions[name] = as_argument(fields[name], values)
    return conditions
