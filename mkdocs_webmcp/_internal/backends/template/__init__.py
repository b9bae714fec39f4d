"""`template`: fill the values into a text, such as a command."""

from __future__ import annotations

from typing import ClassVar

from pydantic import SkipValidation

from mkdocs_webmcp._internal.backends.base import Backend, Plan, refuse_files
from mkdocs_webmcp._internal.backends.template.coverage import covered_for_agents
from mkdocs_webmcp._internal.backends.template.filling import Filler
from mkdocs_webmcp._internal.backends.template.grammar import Case
from mkdocs_webmcp._internal.backends.template.reading import read_cases
from mkdocs_webmcp._internal.diagnostics import Reporter
from mkdocs_webmcp._internal.model.base import Text, described
from mkdocs_webmcp._internal.model.form import Form
from mkdocs_webmcp._internal.source.docs import DocsFolder
from mkdocs_webmcp._internal.source.node import Node


class Template(Backend):
    key: ClassVar[str] = "template"

    template: SkipValidation[str | Case | list[Case]] = described(
        "A text with `{field}` placeholders, `{parts, join}`, or a list of cases."
    )
    language: Text = described(
        "What the text is written in. It decides how free text is quoted.", default="text"
    )

    def plan(self, form: Form, docs: DocsFolder, at: Node, report: Reporter) -> Plan:
        refuse_files(form, self.key, at, report)
        fields = {field.name: field for field in form.fields}
        cases = read_cases(at.child("template"), fields, report)
        filler = Filler(self.language, report)
        return Plan(
            settings={
                "cases": [filler.case(case) for case in cases],
                "covered": covered_for_agents(cases),
                "language": self.language,
            },
            strings=("copy", "copied", "no_case", "no_text"),
            raw_fields=filler.raw_fields,
        )
