"""The Jinja templates of a form, which a theme may override."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from mkdocs_webmcp._internal.markup.direction import isolated
from mkdocs_webmcp._internal.markup.html import attributes


class Partials:
    """The templates under `webmcp/`: a theme's, or else ours."""

    def __init__(self, override_dirs: Sequence[str]) -> None:
        self.overridden = any(Path(folder, "webmcp").is_dir() for folder in override_dirs)
        self._environment = Environment(
            loader=FileSystemLoader([*override_dirs, Path(__file__).with_name("templates")]),
            autoescape=True,
            auto_reload=False,
            trim_blocks=True,
            undefined=StrictUndefined,
        )
        self._environment.filters["attributes"] = attributes
        self._environment.filters["isolated"] = isolated
        self._template = cache(self._load)

    def _load(self, name: str) -> Template:
        template = self._environment.get_template(f"webmcp/{name}.html")
        # Jinja copies the globals at every render, and a dict copies faster than its ChainMap.
        template.globals = dict(template.globals)
        return template

    def render(self, name: str, view: object) -> Markup:
        """A partial gets its view under its own name."""
        return Markup(self._template(name).render({name: view}))
