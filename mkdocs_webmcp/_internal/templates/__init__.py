"""`template`: fill the values into a text, such as a command."""

from typing import ClassVar

from pydantic import SkipValidation

from mkdocs_webmcp._internal.backends import Backend, Plan, refuse_files
from mkdocs_webmcp._internal.diagnostics import Reporter
from mkdocs_webmcp._internal.model import Text, described
from mkdocs_webmcp._internal.model.conditions import read_dependents
from mkdocs_webmcp._internal.model.form import Form
from mkdocs_webmcp._internal.source import Node
from mkdocs_webmcp._internal.source.docs import DocsFolder
from mkdocs_webmcp._internal.templates import coverage
from mkdocs_webmcp._internal.templates.compiling import Compiler
from mkdocs_webmcp._internal.templates.grammar import Case
from mkdocs_webmcp._internal.templates.matrix import expand_matrices
from mkdocs_webmcp._internal.templates.prose import Urls
from mkdocs_webmcp._internal.templates.reading import read_cases
from mkdocs_webmcp._internal.templates.tree import given, slots

_MAX_TESTS_FOR_PEOPLE = 12
"""People are told which choices are covered only if that takes a short sentence."""


class Template(Backend):
    key: ClassVar[str] = "template"

    template: SkipValidation[str | Case | list[Case]] = described(
        "A text with `{field}` placeholders, `{parts, join}`, or a list of cases."
    )
    language: Text = described(
        "What the text is written in, or `text` for prose. It decides how values are quoted.",
        default="text",
    )

    def plan(self, form: Form, docs: DocsFolder, at: Node, report: Reporter) -> Plan | None:
        refuse_files(form, self.key, at, report)
        template = at.child("template")
        if template.value == []:
            report(template, "invalid-value", "'template' is empty.", "Fill it in, or remove it.")
            return None
        if not (expanded := expand_matrices(template, form, docs, at, report)):
            return None
        nodes, completed = expanded
        fields = {field.name: field for field in completed}
        faults = Reporter()
        answers = read_cases(nodes, fields, at, faults)
        cases = [answer.tree for answer in answers]
        report.found += faults.found
        # The form's own check has reported any fault in these conditions, so it is dropped here.
        dependents = read_dependents(completed, at.child("fields"), Reporter())
        if not faults.found:
            coverage.check_coverage(cases, dependents, template, report)
            coverage.check_fields_are_used(cases, dependents, at.child("fields"), report)

        declared = self.language if "language" in self.model_fields_set else None
        highlight, urls = docs.project.highlight_class, Urls(docs, report)
        compiler = Compiler(declared, bool(highlight), urls, report)
        compiled_cases = list(map(compiler.case, answers))
        if not faults.found:
            coverage.check_empty_arguments(cases, compiler.effects, dependents, report)

        # A placeholder that has `cells` carries its column's values itself.
        used = (slot for case in cases for slot in slots(case) if not slot.cells)
        columns = {slot.column: None for slot in used if slot.column}
        covered = coverage.covered_choices(cases)
        lists_choices = 0 < len(covered.tests) <= _MAX_TESTS_FOR_PEOPLE
        return Plan(
            settings={
                "cases": compiled_cases,
                "covered": coverage.as_arguments(covered),
                "listsChoices": lists_choices,
                "language": self.language,
                **given(
                    columns={each.name: each.cells for each in columns} or None,
                    hasBlocks=any(answer.has_blocks for answer in answers) or None,
                    namesLanguage=any(answer.language for answer in answers) or None,
                    highlight=highlight,
                ),
            },
            conditions={"covered": covered} if lists_choices else {},
            fields=completed,
            raw_fields=compiler.raw_fields | urls.raw_fields,
            remarks=dict.fromkeys(compiler.plain_fields, "plain_value"),
            command_fields=compiler.command_fields,
            linked=urls.on_site,
        )
