"""What the renderer is given."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from mkdocs_webmcp._backends.base import Plan
from mkdocs_webmcp._diagnostics import Spot
from mkdocs_webmcp._model.form import Form
from mkdocs_webmcp._render.html import compact_json
from mkdocs_webmcp._source.docs import DocsFolder


@dataclass(frozen=True)
class DeclaredForm:
    """A checked form, the same for every page that shows it."""

    form: Form
    kind: str
    plan: Plan
    docs: DocsFolder
    at: Spot

    @cached_property
    def data_file(self) -> tuple[str, str]:
        """A name that changes with the data, so that no cache keeps old rows, and the JSON."""
        text = compact_json(self.plan.data)
        return f"{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:16]}.json", text
