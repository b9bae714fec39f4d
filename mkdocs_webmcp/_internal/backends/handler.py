"""`handler`: call the author's own ES module."""

from typing import ClassVar

from mkdocs_webmcp._internal.backends import Backend, Plan, locate_file
from mkdocs_webmcp._internal.backends.action import HttpKeys
from mkdocs_webmcp._internal.diagnostics import Reporter, shorten
from mkdocs_webmcp._internal.model import Text, described
from mkdocs_webmcp._internal.model.form import Form
from mkdocs_webmcp._internal.source import Node
from mkdocs_webmcp._internal.source.docs import DocsFolder
from mkdocs_webmcp._internal.urls import SiteUrl


class Handler(HttpKeys, Backend):
    key: ClassVar[str] = "handler"

    handler: Text = described(
        "An ES module under `docs_dir`. Its default export gets the values and returns the answer."
    )

    def plan(self, form: Form, docs: DocsFolder, at: Node, report: Reporter) -> Plan:
        plan = Plan(effect="write", sends=True)
        if self.action:
            request = self.plan_request(form, docs, at, report)
            plan.attributes, plan.constants = request.attributes, request.constants
        else:
            for key in self.model_fields_set - {"handler"}:
                message = f"'{key}' has no effect without 'action'."
                report(at.child(key), "misplaced-key", message, "Remove it, or add 'action'.")

        at_handler = at.child("handler")
        if file := locate_file(self.handler, docs, at_handler, report):
            if not file.path.endswith((".js", ".mjs")):
                message = f"Browsers cannot import {shorten(file.path)}."
                report(at_handler, "invalid-value", message, "Name a .js or .mjs file.")
                return plan
            message = f"{shorten(file.path)} is not published, so browsers cannot load it."
            if file.url is None:
                report(at_handler, "missing-file", message, "Take it out of 'exclude_docs'.")
                return plan
            if file.is_withheld_draft:
                docs.if_placed(at_handler, "missing-file", message, "Take it out of 'draft_docs'.")
            plan.settings = {"url": SiteUrl(file.url)}
        return plan
