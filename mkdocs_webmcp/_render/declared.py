"""What the renderer is given."""

from dataclasses import dataclass

from mkdocs_webmcp._backends.base import Plan
from mkdocs_webmcp._diagnostics import Spot
from mkdocs_webmcp._model.form import Form
from mkdocs_webmcp._source.docs import DocsFolder


@dataclass(frozen=True)
class DeclaredForm:
    """A checked form, the same for every page that shows it."""

    form: Form
    kind: str
    plan: Plan
    docs: DocsFolder
    at: Spot
