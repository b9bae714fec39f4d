"""`search`: a visible form on the same search as the `search_docs` tool."""

from typing import ClassVar

from mkdocs_webmcp._internal.backends import Backend, Plan
from mkdocs_webmcp._internal.diagnostics import Reporter
from mkdocs_webmcp._internal.model import described
from mkdocs_webmcp._internal.model.form import Form
from mkdocs_webmcp._internal.source import Node
from mkdocs_webmcp._internal.source.docs import DocsFolder


class Search(Backend):
    key: ClassVar[str] = "search"

    search: bool = described("Searches the site with the form's first text or search field.")

    def plan(self, form: Form, docs: DocsFolder, at: Node, report: Reporter) -> Plan | None:
        query = next((field for field in form.fields if field.type in ("text", "search")), None)
        if not self.search:
            message = "'search: false' leaves the form without a back end."
            report(
                at.child("search"), "back-end", message, "Write 'search: true', or name another."
            )
        elif not query:
            message = "The form has no field to search with."
            report(at.child("search"), "missing-key", message, "Add '{name: query, type: search}'.")
        else:
            return Plan(settings={"field": query.name}, needs_search=True)
        return None
