"""`section`: a part of the page as a tool, whose tabs are choices and whose code takes values."""

from functools import partial
from typing import ClassVar

from mkdocs_webmcp._internal.backends import Backend, PageContent, PagePart, Plan
from mkdocs_webmcp._internal.diagnostics import Reporter
from mkdocs_webmcp._internal.model import Text, described
from mkdocs_webmcp._internal.model.form import Field, Form, SharedForm
from mkdocs_webmcp._internal.page_text import parsed
from mkdocs_webmcp._internal.page_text.sections import cut_to_section, is_whole_page
from mkdocs_webmcp._internal.sections.answer import answer_data
from mkdocs_webmcp._internal.sections.fields import (
    check_texts,
    fields_in_code,
    is_typed,
    with_choices,
)
from mkdocs_webmcp._internal.source import Node
from mkdocs_webmcp._internal.source.docs import DocsFolder
from mkdocs_webmcp._internal.urls import SiteUrl, digest

_FILE_FIELD = "webmcp-file"
"""A shared form is one tool for all its pages. This hidden field names each page's own data."""


class Section(Backend):
    key: ClassVar[str] = "section"
    implied: ClassVar[dict[str, object]] = {"live": True, "layout": "compact"}

    section: Text = described(
        "A heading of this page, by its text or its id, or `true` for the whole page."
    )

    def plan(self, form: Form, docs: DocsFolder, at: Node, report: Reporter) -> Plan | None:
        is_shared = isinstance(form, SharedForm)
        if is_shared and not is_whole_page(self.section):
            message = "A shared form cannot name a heading, since each page has its own."
            report(at.child("section"), "invalid-value", message, "Write 'section: true'.")
        for field, at_field in zip(form.fields, at.child("fields").items(), strict=True):
            if not field.replaces and (field.type not in ("radio", "select") or field.multiple):
                message = f"Without 'replaces', '{field.name}' chooses one of the section's tabs."
                hint = "Add 'replaces: …' with a text from the code, or write 'type: radio'."
                report(at_field, "invalid-value", message, hint)
            elif is_shared and not (field.replaces or field.options):
                message = f"In a shared form, the choice '{field.name}' must list its options."
                hint = "Add 'options: […]' with the labels of the tabs."
                report(at_field, "missing-key", message, hint)
        check_texts(form, at, report)
        return None if report.failed else Plan(for_page=partial(self._plan_for_page, form, at))

    def _plan_for_page(
        self, form: Form, at: Node, page: PageContent, report: Reporter
    ) -> Plan | None:
        is_shared = isinstance(form, SharedForm)
        body = parsed(page.html)
        if (heading_id := cut_to_section(body, self.section, at.child("section"), report)) is None:
            return None

        at = at.child("fields")
        fields, owners = with_choices(form.fields, body, at, report, is_shared=is_shared)
        in_code = fields_in_code(form.fields, body, page.path, at, report, is_shared=is_shared)
        choosing = set(owners.values())
        if report.failed or (is_shared and not (in_code or choosing)):
            return None

        seen = in_code | choosing if page.has_marker else in_code
        file = f"{{page.id}}.{digest(form.name, 8)}.json"
        if is_shared:
            fields.append(Field(name=_FILE_FIELD, type="hidden", default=[file]))
        texts = {text: field.name for field in fields for text in field.replaces}
        return Plan(
            settings={
                "heading": heading_id,
                "texts": list(texts.items()),
                "root": SiteUrl(""),
                "fileField": _FILE_FIELD,
            },
            fields=list(map(_with_placeholder, fields)),
            remarks={field.name: key for field in fields if (key := _remark(field))},
            command_fields=[field.name for field in fields if is_typed(field)],
            page_part=PagePart(
                heading_id,
                choices=[field.name for field in fields if field.options and not field.replaces],
                unseen={field.name for field in fields} - seen,
                file=file,
                data=partial(answer_data, heading_id, owners, texts),
            ),
        )


def _remark(field: Field) -> str | None:
    if field.replaces:
        return "plain_value" if is_typed(field) else None
    return None if field.default or field.required else "every_tab"


def _with_placeholder(field: Field) -> Field:
    """The empty field shows the reader which of the page's texts it stands for."""
    is_wanted = is_typed(field) and not field.placeholder
    return field.model_copy(update={"placeholder": field.replaces[0]}) if is_wanted else field
