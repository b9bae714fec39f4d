"""What a submit does. A back end is a module here, and one in `runtime/page/backends`."""

from mkdocs_webmcp._internal.backends.action import Action
from mkdocs_webmcp._internal.backends.base import Backend
from mkdocs_webmcp._internal.backends.github_issue import GithubIssue
from mkdocs_webmcp._internal.backends.handler import Handler
from mkdocs_webmcp._internal.backends.link import Link
from mkdocs_webmcp._internal.backends.lookup import Lookup, PageTable
from mkdocs_webmcp._internal.backends.search import Search
from mkdocs_webmcp._internal.backends.section import Section
from mkdocs_webmcp._internal.backends.template import Template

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
