"""What a submit does. A back end is one module here and one in `_runtime/backends`."""

from mkdocs_webmcp._backends.action import Action
from mkdocs_webmcp._backends.base import Backend
from mkdocs_webmcp._backends.handler import Handler
from mkdocs_webmcp._backends.link import Link
from mkdocs_webmcp._backends.lookup import Lookup
from mkdocs_webmcp._backends.search import Search
from mkdocs_webmcp._backends.template import Template

BACKENDS: tuple[type[Backend], ...] = (Action, Handler, Template, Lookup, Link, Search)
