"""What a back end is given, what it gives back, and the form that comes of that.

The small back ends are modules here. Templates, lookups and sections have a folder each.
"""

import dataclasses
import posixpath
from abc import abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, NamedTuple
from urllib.parse import urljoin

from selectolax.lexbor import LexborNode

from mkdocs_webmcp._internal.diagnostics import Place, Reporter, shorten, suggest
from mkdocs_webmcp._internal.model import Model
from mkdocs_webmcp._internal.model.conditions import Condition, Dependent, settle
from mkdocs_webmcp._internal.model.form import Effect, Field, Form, Option
from mkdocs_webmcp._internal.model.values import as_argument
from mkdocs_webmcp._internal.schema import Json
from mkdocs_webmcp._internal.source import Node
from mkdocs_webmcp._internal.source.docs import DocsFile, DocsFolder, Memo
from mkdocs_webmcp._internal.urls import Data, SiteUrl


@dataclass(frozen=True)
class FieldSource:
    """Another file, from which a back end takes all of a form's fields."""

    nodes: Sequence[Node]
    """Where each field is written."""
    base_url: str
    """What the links in their help are relative to."""

    def link(self, url: str) -> str:
        try:
            return urljoin(self.base_url, url)
        except ValueError:  # Such as `http://[host]`, a sample that is no URL.
            return url


@dataclass(frozen=True)
class PageContent:
    """A rendered page, before any form is in it."""

    path: str
    html: str
    theme_dirs: Sequence[str]
    has_marker: bool
    """Whether a marker places the form that is being planned."""


@dataclass(frozen=True)
class PagePart:
    """A part of the page that is itself the form's result."""

    heading_id: str
    """Empty for the whole page."""
    file: str
    """The name of its data, with `{page.id}` in it."""
    data: Callable[[LexborNode, str, Sequence[str]], Data]
    """Makes the data of the finished page's content, its URL and the theme's folders."""
    choices: Sequence[str] | None = None
    """Set if it acts on tabs: the fields whose options are their labels."""
    unseen: Collection[str] = ()
    """The fields that the reader has no use for here."""
    rows: Collection[int] = ()
    """The numbers of the table rows that it filters."""


@dataclass
class Plan:
    """What a back end needs from the page. Any URL in it may be a `SiteUrl`."""

    effect: Effect = "read"
    """Used if the form declares none."""
    needs_script: bool = False
    """Its `action` would lose a value in a submit without scripts."""
    sends: bool = False
    """Whether the values leave the form. Only then does a failure say what became of them."""
    settings: dict[str, object] = field(default_factory=dict)
    """Handed to the back end's JavaScript module."""
    conditions: dict[str, Condition] = field(default_factory=dict)
    """The module gets each as one more interface text, worded for people."""
    data: Data | None = None
    """What the module fetches on first use."""
    attributes: dict[str, object] = field(default_factory=dict)
    """For the `<form>`. Without an `action` among them, the form needs JavaScript."""
    navigates: bool = False
    """Whether a person's submit is left to the browser."""
    fields: list[Field] | None = None
    """The fields to render, if the back end completes or adds any."""
    field_source: FieldSource | None = None
    for_agents: dict[str, str] = field(default_factory=dict)
    """The added fields that people do not see, each with the key of the text that describes it."""
    labels: dict[str, str] = field(default_factory=dict)
    """For a field that the author has not labelled, the key of the text that labels it."""
    remarks: dict[str, str] = field(default_factory=dict)
    """For a field, the key of a text that its description ends with."""
    blank_option: str = "choose_option"
    """The key of the text for a select's empty choice."""
    constants: Sequence[tuple[str, str]] = ()
    """Names and values that a submit sends, but that are no fields."""
    honeypot: str | None = None
    needs_search: bool = False
    raw_fields: Collection[str] = ()
    """Those whose text goes into the result unquoted, and so must not come from a shared link."""
    command_fields: Collection[str] = ()
    """Those that a shared link fills only with plain words."""
    linked: Collection[SiteUrl] = ()
    """Those that lie deeper in `settings` than `site_urls` looks."""
    for_page: Callable[[PageContent, Reporter], "Plan | None"] | None = None
    """Set if the real plan depends on the page. It gives None for a fault, or if the form has
    nothing to do there."""
    page_part: PagePart | None = None

    @property
    def site_urls(self) -> list[str]:
        """The pages and files of the site that `settings` lead to, singly or in a list."""
        lists = (value if isinstance(value, list) else [value] for value in self.settings.values())
        found = [each for items in lists for each in items if isinstance(each, SiteUrl)]
        return sorted(each.path for each in [*found, *self.linked])


class Backend(Model):
    """A back end's keys in a declaration. `key` also names its module in the runtime."""

    key: ClassVar[str]
    implied: ClassVar[dict[str, object]] = {}
    """What the form's own keys default to."""

    @classmethod
    def is_chosen_by(cls, keys: Collection[str]) -> bool:
        return cls.key in keys

    @abstractmethod
    def plan(self, form: Form, docs: DocsFolder, at: Node, report: Reporter) -> Plan | None:
        """Say how to render the form. None means that a reported fault stopped the work."""


def locate_file(written: str, docs: DocsFolder, at: Place, report: Reporter) -> DocsFile | None:
    """The file that a declaration names by its path under `docs_dir`."""
    path = posixpath.normpath(written.replace("\\", "/"))
    file = docs.files.get(path)
    if path.startswith(("/", "../")) or ":" in path or (file and file.is_outside()):
        message = f"{shorten(written)} is outside docs_dir."
        report(at, "missing-file", message, "Give the path of a file in docs_dir, relative to it.")
        return None
    if not file:
        alike = [name for name in docs.files if name.endswith(posixpath.splitext(path)[1])]
        hint = suggest(path, alike) if alike else "The path is relative to docs_dir."
        report(at, "missing-file", f"There is no file {shorten(written)} in docs_dir.", hint)
    return file


def refuse_files(form: Form, backend: str, at: Node, report: Reporter) -> None:
    for index, declared in enumerate(form.fields):
        if declared.type == "file":
            message = f"'{backend}' has no use for a file."
            report(at.child("fields", index), "invalid-value", message, "Remove the field.")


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


class ReadyAnswers(NamedTuple):
    """The HTML of the answers that the build has worked out."""

    result: str = ""
    """What a live form starts with."""
    sheet: str = ""
    defaults_move: bool = False
    """One default rules out another, so `result` is not for the choices that the HTML shows."""
