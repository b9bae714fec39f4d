"""What the renderer is given."""

import dataclasses
from collections.abc import Collection
from functools import cached_property

from mkdocs_webmcp._internal.backends.base import Plan
from mkdocs_webmcp._internal.model.dependencies import Dependent, settle
from mkdocs_webmcp._internal.model.field import Option
from mkdocs_webmcp._internal.model.form import Form
from mkdocs_webmcp._internal.model.values import as_argument
from mkdocs_webmcp._internal.schema.tool import Json
from mkdocs_webmcp._internal.source.docs import DocsFolder, Memo
from mkdocs_webmcp._internal.source.node import Node


@dataclasses.dataclass(frozen=True)
class DeclaredForm:
    """A checked form, the same for every page that shows it unless its plan has `for_page`."""

    form: Form
    dependents: list[Dependent]
    """Each field with its conditions."""
    kind: str
    plan: Plan
    docs: DocsFolder
    at: Node
    memo: Memo = dataclasses.field(default_factory=Memo)
    """For the work of showing it that need not be redone on each page."""

    def field_at(self, index: int) -> Node:
        source = self.plan.field_source
        return source.nodes[index] if source else self.at.child("fields", index)

    @property
    def unseen(self) -> Collection[str]:
        return self.plan.page_part.unseen if self.plan.page_part else ()

    @property
    def is_unseen(self) -> bool:
        return bool(self.plan.page_part) and len(self.unseen) == len(self.form.fields)

    @property
    def has_sheet(self) -> bool:
        return self.form.sheet and self.kind in ("template", "lookup")

    @cached_property
    def options_with_help(self) -> list[list[tuple[int, Option]]]:
        """For each field, the options that have help, with their indexes."""
        return [
            [(number, option) for number, option in enumerate(field.options) if option.help]
            for field in self.form.fields
        ]

    @cached_property
    def has_features(self) -> bool:
        """Whether the form has `live`, `share` or conditions, and so acts before a submit."""
        by_field = any(d.conditions or d.field.detect or d.field.remember for d in self.dependents)
        return self.form.live or self.form.share or by_field

    @cached_property
    def starts_hidden(self) -> set[str]:
        """The fields whose condition the defaults do not meet."""
        if all(each.when.is_always_true for each in self.dependents):
            return set()
        return {field.name for field in self.form.fields} - settle(self.dependents, {}).keys()

    @cached_property
    def examples(self) -> list[Json]:
        """The form's examples, with their values typed as an agent would pass them."""
        fields = {field.name: field for field in self.form.fields}
        return [
            {
                "input": {
                    name: as_argument(fields[name], values)
                    for name, values in example.input.items()
                    if any(values) or fields[name].default
                },
                "expect": example.expect,
            }
            for example in self.form.examples
        ]
