"""The plain values that pass between a site builder and the build."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pathspec import GitIgnoreSpec

from mkdocs_webmcp._internal.diagnostics import Diagnostic, Place
from mkdocs_webmcp._internal.options import Options
from mkdocs_webmcp._internal.render.element import FormElement
from mkdocs_webmcp._internal.schema import Json, Tool
from mkdocs_webmcp._internal.source import Node, line_at
from mkdocs_webmcp._internal.source.docs import Project
from mkdocs_webmcp._internal.urls import SiteUrl, digest

if TYPE_CHECKING:
    from mkdocs_webmcp._internal.backends import DeclaredForm, PagePart
    from mkdocs_webmcp._internal.model.conditions import Dependent

KINDS_THAT_RUN = frozenset(
    {"template", "lookup", "link", "github_issue", "search", "section", "table"}
)
"""Without a page, that is. The other back ends send something, or need one."""

NO_SITE_URL = "https://site.invalid/"

Forms = dict[str, "DeclaredForm | None"]
"""By name. A faulty form is there as None, so that its marker draws no second message."""

Outline = Mapping[str, list[str]]
"""The navigation: for each page's path, in order, the titles of the sections around it."""

# Each extension, the one that holds its options, and the class that it gives a block by default.
_HIGHLIGHTERS = (
    ("pymdownx.highlight", "pymdownx.highlight", "highlight"),
    ("pymdownx.superfences", "pymdownx.highlight", "highlight"),
    ("pymdownx.extra", "pymdownx.highlight", "highlight"),
    ("codehilite", "codehilite", "codehilite"),
    ("markdown.extensions.codehilite", "markdown.extensions.codehilite", "codehilite"),
)


@dataclass(frozen=True, kw_only=True)
class Settings(Options):
    """The plugin's options, and what the builder knows of the site."""

    name: str
    description: str
    url: str | None
    language: str
    root: str
    """Where this language's pages start: empty, or like `de/`."""
    docs_dir: Path
    site_dir: Path
    config_file: Path
    partial_dirs: Sequence[str]
    serving: bool
    redirects: Mapping[str, str] = field(default_factory=dict)
    """From a page's old path to its new one, or to a URL, as mkdocs-redirects has them."""
    repo_url: str | None = None
    highlight_class: str | None = None
    meta_file: str = ".meta.yml"
    """The name of the files that give metadata to a whole folder."""
    offline: bool = False
    """Whether the site is meant to be opened from file://."""
    macros: bool = False
    """Whether the macros plugin is on."""
    unapplied_encryption: Mapping[str, object] | None = None
    """Set if the site lists encryptcontent and the builder ignores it: what its options give to
    every page, by the keys that front matter has for that."""

    @property
    def base_url(self) -> str:
        """What links are resolved against in order to compare them."""
        return self.url or NO_SITE_URL

    @property
    def public_root(self) -> str | None:
        """The URL of this language's root, if the site has a URL."""
        return self.url and self.url + self.root

    def in_manifest(self, page_url: str) -> str:
        return SiteUrl(page_url).seen_from(self.root + self.manifest)

    def new_project(self) -> Project:
        return Project(self.config_file.parent, self.docs_dir, self.repo_url, self.highlight_class)

    def in_config(self, *spellings: str) -> Place:
        """Where the configuration file has a text, which YAML and TOML may spell differently."""
        file = self.config_file
        config = file.read_text(encoding="utf-8") if file.is_file() else ""
        line = line_at(config, max(map(config.find, spellings)))
        return Place(self.new_project().in_messages(file), line)

    def source_paths(self) -> Iterator[str]:
        """All that `docs_dir` has on the disk, whatever the builder makes of it."""
        is_project = self.site_dir.is_relative_to(self.docs_dir.resolve())
        for folder, folders, names in os.walk(self.docs_dir, followlinks=True):
            if is_project:
                # `docs_dir` is the project's folder, so skip the built site, `.git` and the like.
                inner = (Path(folder, name) for name in folders if not name.startswith("."))
                folders[:] = [each.name for each in inner if each.resolve() != self.site_dir]
            prefix = Path(folder).relative_to(self.docs_dir)
            yield from ((prefix / name).as_posix() for name in names)


@dataclass(frozen=True, kw_only=True)
class RenderedPage:
    """What a builder says of a page. The build makes a `PageInfo` of it."""

    path: str
    url: str
    canonical_url: str | None
    title: str
    """May hold HTML."""
    meta: Mapping[str, Any]
    draft: bool
    encrypted: bool = False


@dataclass(frozen=True)
class PageInfo:
    path: str
    """The source's path under `docs_dir`."""
    url: str
    """Relative to the site's root; empty for the home page."""
    public_url: str
    title: str
    description: str
    language: str
    encrypted: bool
    searchable: bool

    @property
    def placeholders(self) -> dict[str, str]:
        """Authors may write the first two. Only the plugin uses the id, to name a page's data."""
        return {
            "page.url": self.public_url,
            "page.title": self.title,
            "page.id": digest(self.url, 16),
        }


@dataclass(frozen=True)
class Origin:
    """Where a form is declared, faulty or not, and what was found in it and in its files."""

    at: Node
    found: list[Diagnostic]


@dataclass(frozen=True)
class Declaration:
    """What a page's front matter, or the shared forms file, declares."""

    forms: Forms = field(default_factory=dict)
    origins: dict[str, Origin] = field(default_factory=dict)
    exclude: bool = False
    inspector: bool | None = None
    pages: dict[str, GitIgnoreSpec] = field(default_factory=dict)
    """Those that each shared form is appended to."""
    unparsed: list[Diagnostic] = field(default_factory=list)
    """Why the shared forms file cannot be parsed, if it cannot."""


@dataclass(frozen=True)
class StoredForm:
    page_url: str
    """The page that its URLs and hidden values are taken from, of all those that show it."""
    data: Json
    strings: Mapping[str, str]
    from_page: Mapping[str, str]
    """The defaults, as written, of the hidden fields that each page fills in its own way."""


@dataclass(frozen=True)
class PlacedTool:
    tool: Tool
    at: Node
    examples: Sequence[Mapping[str, object]] = ()
    stored: StoredForm | None = None
    """For a declared form on a listed page."""
    fields: Sequence[Dependent] | None = None
    """Those of a declared form."""


@dataclass
class PageRecord:
    """All that the site needs to know of a page, once the page is rendered."""

    info: PageInfo
    listed: bool
    """Neither excluded, nor a draft, nor encrypted."""
    inspector: bool | None = None
    """The page's own wish, if it has one."""
    tools: list[PlacedTool] = field(default_factory=list)
    has_pickers: bool = False
    """A form is compact, live or shared, or has conditions."""
    parts: set[str] = field(default_factory=set)
    """The optional parts of the runtime that its forms need."""
    elements: dict[str, FormElement] = field(default_factory=dict)
    """Each declared form's `<webmcp-form>`, by its id."""
    unsearched: set[str] = field(default_factory=set)
    """The ids of those that stand where the author keeps the search out."""
    search_form: Place | None = None
    content: str = ""
    """The finished HTML, in which a declared form holds nothing but its sheet."""
    posts: str = ""
    """What a blog's view shows after its content."""
    data_files: dict[str, str] = field(default_factory=dict)
    """JSON that the page's forms fetch, by its URL from the site's root."""
    page_parts: dict[str, PagePart] = field(default_factory=dict)
    """Its sections and tables, by their data's URL. That is written once all pages are finished."""
    form_links: list[str] = field(default_factory=list)
    """URLs from the site's root that its forms lead to by script, and that no attribute shows."""


def highlight_class(extensions: Sequence[object], configs: Mapping[str, Any]) -> str | None:
    """The class under which the site's styles colour Pygments' tokens, if it uses Pygments."""
    for name, holder, default in _HIGHLIGHTERS:
        if name in extensions:
            options = configs.get(holder) or {}
            has_classes = options.get("use_pygments", True) and not options.get("noclasses")
            is_used = has_classes and find_spec("pygments")
            return str(options.get("css_class", default)) if is_used else None
    return None
