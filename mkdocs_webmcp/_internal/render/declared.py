"""What the renderer is given."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from mkdocs_webmcp._internal.backends.base import Plan
from mkdocs_webmcp._internal.model.form import Form
from mkdocs_webmcp._internal.model.values import as_argument
from mkdocs_webmcp._internal.render.html import compact_json
from mkdocs_webmcp._internal.source.docs import DocsFolder
from mkdocs_webmcp._internal.source.node import Node


@dataclass(frozen=True)
class DeclaredForm:
    """A checked form, the same for every page that shows it."""

    form: Form
    kind: str
    plan: Plan
    docs: DocsFolder
    at: Node

    @cached_property
    def examples(self) -> list[dict[str, object]]:
        """With their values typed as an agent would pass them."""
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

    @cached_property
    def data_file(self) -> tuple[str, str]:
        """A name that changes with the data, so that no cache keeps old rows, and the JSON."""
        text = compact_json(self.plan.data)
        return f"{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:16]}.json", text
