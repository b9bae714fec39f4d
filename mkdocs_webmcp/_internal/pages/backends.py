"""The back ends that a form can name."""

from mkdocs_webmcp._internal.backends import Backend
from mkdocs_webmcp._internal.backends.action import Action
from mkdocs_webmcp._internal.backends.github_issue import GithubIssue
from mkdocs_webmcp._internal.backends.handler import Handler
from mkdocs_webmcp._internal.backends.link import Link
from mkdocs_webmcp._internal.backends.search import Search
from mkdocs_webmcp._internal.lookups import Lookup, PageTable
from mkdocs_webmcp._internal.sections import Section
from mkdocs_webmcp._internal.templates import Template

BACKENDS: tuple[type[Backend], ...] = (
    Action,
    Handler,
    Template,
    Lookup,
    Link,
    GithubIssue,
    Search,
    Section,
    PageTable,
)
