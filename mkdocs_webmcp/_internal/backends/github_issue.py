"""`github_issue`: a link to one of the repository's issue forms, with that form's own fields.

GitHub adds keys and types from time to time, so an unknown one is a fault only if it looks like a
slip for a known one.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import ClassVar
from unicodedata import normalize
from urllib.parse import quote

from mkdocs_webmcp._internal.backends import Backend, FieldSource, Plan
from mkdocs_webmcp._internal.backends.link import refuse_secret
from mkdocs_webmcp._internal.diagnostics import InputError, Reporter, closest, shorten, suggest
from mkdocs_webmcp._internal.model import Text, described
from mkdocs_webmcp._internal.model.checks import check_field
from mkdocs_webmcp._internal.model.form import TEXT_TYPES, TYPES_TAKING, Field, Form
from mkdocs_webmcp._internal.model.values import parse_boolean
from mkdocs_webmcp._internal.source import Node, decode
from mkdocs_webmcp._internal.source.docs import DocsFolder, Project
from mkdocs_webmcp._internal.source.yaml_tree import read_yaml

_TEXT_ELEMENTS = {"input": "text", "textarea": "textarea"}
_TYPES = (*_TEXT_ELEMENTS, "markdown", "dropdown", "checkboxes", "upload")
_FORM_KEYS = ("name", "description", "title", "body", "labels", "assignees", "projects", "type")
_ELEMENT_KEYS = ("type", "id", "attributes", "validations")
_ATTRIBUTES = ("label", "description", "placeholder", "value", "render")
# In the URL these mean something else, and most give a 404 to a reader without write access.
_GITHUBS_PARAMETERS = {
    "title", "body", "template", "type", "labels", "milestone", "assignee", "assignees", "projects",
}  # fmt: skip
# GitHub Enterprise may be on any host. On github.com, `repo_url` may lead into the repository.
_REPOSITORY = re.compile(
    r"""(?P<url> https?://(?:www\.)?github\.com/[^/?#]+/[^/?#]+?) (?:\.git)? (?:[/?#].*)?
      | (?P<other> https?://(?!(?:www\.)?(?:github\.com|gitlab\.com|bitbucket\.org)\b)[^?#]+?)
        (?:\.git)? /* (?:[?#].*)?""",
    re.IGNORECASE | re.VERBOSE,
)
_PATH_HINT = "Give a path relative to mkdocs.yml, such as '.github/ISSUE_TEMPLATE/bug.yml'."


@dataclass
class IssueForm:
    title: str
    """What GitHub starts the issue's title with."""
    fields: list[tuple[Field, Node]] = field(default_factory=list)
    """What a URL can prefill, each with the place of its attributes."""
    left: list[str] = field(default_factory=list)
    """The labels of the rest."""


def read_issue_form(at: Node, report: Reporter) -> IssueForm | None:
    _check_mapping(at, "An issue form", _FORM_KEYS, report)
    body = at.child("body")
    if not isinstance(body.value, list):
        if not report.failed:
            message = "This is no issue form: it has no list under 'body'."
            report(body, "missing-key", message, "List the form's elements under 'body:'.")
        return None
    form = IssueForm(_one_line(_text(at, "title", report)))
    id_lines: dict[str, int] = {}
    for element in body.items():
        if _check_mapping(element, "An element of 'body'", _ELEMENT_KEYS, report):
            _add_element(form, element, _read_id(element, id_lines, report), report)
    return None if report.failed else form


def _add_element(form: IssueForm, at: Node, id: str, report: Reporter) -> None:
    kind = _read_type(at, report)
    attributes = at.child("attributes")
    if kind in ("", "markdown"):
        return
    if not _check_mapping(attributes, "'attributes'", _ATTRIBUTES, report):
        return
    label = " ".join(_text(attributes, "label", report).split())
    if kind not in _TEXT_ELEMENTS:
        # A set of checkboxes may go without a label of its own.
        first_option = attributes.child("options", 0, "label").value
        form.left.append(label or str(first_option or id or kind))
    elif not label:
        if "label" not in _meant_keys(attributes, _ATTRIBUTES).values():
            report(attributes, "missing-key", f"The {kind} has no label.", "Add 'label: …'.")
    elif not id or id in _GITHUBS_PARAMETERS:
        form.left.append(label)
        if not id:
            message = f"{shorten(label)} has no 'id', so the person must fill it in on GitHub."
            name = "-".join(re.findall(r"[a-z0-9]+", label.lower())[:4])
            example = name if name and name not in _GITHUBS_PARAMETERS else "details"
            report(at, "missing-id", message, f"Add 'id: {example}', and the form prefills it too.")
    else:
        value, placeholder = (_text(attributes, key, report) for key in ("value", "placeholder"))
        if kind == "input":
            value, placeholder = _one_line(value), _one_line(placeholder)
        keys = {
            "name": id,
            "type": _TEXT_ELEMENTS[kind],
            "label": label,
            "help": _text(attributes, "description", report).strip() or None,
            "placeholder": placeholder.strip() or None,
            "default": value or None,
            "required": _is_required(at.child("validations"), report),
        }
        form.fields.append((Field.model_validate(keys), attributes))


def _read_type(element: Node, report: Reporter) -> str:
    at, kind = element.child("type"), _text(element, "type", report).strip()
    if at.value is None:
        report(at, "missing-key", "The element has no type.", f"Add one of: {', '.join(_TYPES)}.")
    elif kind not in _TYPES and (meant := closest(normalize("NFKC", kind), _TYPES)):
        report(at, "invalid-value", f"Unknown type {shorten(kind)}.", f"Did you mean '{meant}'?")
    return kind


def _read_id(element: Node, id_lines: dict[str, int], report: Reporter) -> str:
    at, id = element.child("id"), _text(element, "id", report)
    if not re.fullmatch(r"[A-Za-z0-9_-]*", id):
        hint = "Use only letters, digits, '-' and '_'."
        report(at, "invalid-value", f"GitHub refuses the id {shorten(id)}.", hint)
        return ""
    if id and id in id_lines:
        message = f"The id {shorten(id)} is used twice, first on line {id_lines[id]}."
        report(at, "duplicate-field", message, "Rename one.")
    id_lines.setdefault(id, at.line)
    return id


def _is_required(validations: Node, report: Reporter) -> bool:
    if validations.value is not None:
        _check_mapping(validations, "'validations'", ["required"], report)
    required = parse_boolean(_text(validations, "required", report) or "false")
    if required is None:
        message = "'required' must be true or false."
        report(validations.child("required"), "invalid-value", message, "Write true or false.")
    return bool(required)


def _check_mapping(at: Node, subject: str, known: Collection[str], report: Reporter) -> bool:
    if not isinstance(at.value, dict):
        message = f"{subject} {'is missing or empty' if at.value is None else 'must be a mapping'}."
        report(at, "invalid-value", message, "Write it as 'key: value' lines.")
        return False
    for key, meant in _meant_keys(at, known).items():
        message = f"Unknown key {shorten(key)}."
        report(at.child(key), "unknown-key", message, f"Did you mean '{meant}'?")
    return True


def _meant_keys(at: Node, known: Collection[str]) -> dict[str, str]:
    """For each misspelt key, the known one."""
    keys = at.value if isinstance(at.value, dict) else {}
    absent = [key for key in known if key not in keys]
    unknown = (key for key in keys if key not in known)
    return {key: meant for key in unknown if (meant := closest(normalize("NFKC", key), absent))}


def _text(parent: Node, key: str, report: Reporter) -> str:
    at = parent.child(key)
    if isinstance(at.value, (list, dict)):
        hint = "If the text starts with '[' or '{', or holds ': ', put it in quotes."
        report(at, "invalid-value", f"'{key}' must be text.", hint)
    return at.value if isinstance(at.value, str) else ""


def _one_line(text: str) -> str:
    """A closing space stays, as in the title `[Bug]: `."""
    return " ".join(text.splitlines())


class GithubIssue(Backend):
    key: ClassVar[str] = "github_issue"

    github_issue: Text = described(
        "A GitHub issue form, relative to `mkdocs.yml`. It supplies the fields. Needs `repo_url`."
    )

    def plan(self, form: Form, docs: DocsFolder, at: Node, report: Reporter) -> Plan | None:
        at_key = at.child(self.key)
        repository = _repository(docs.project.repo_url, at_key, report)
        if not (file := _find(self.github_issue, docs.project, at_key, report)):
            return None
        read = partial(_read, file, docs.project.in_messages(file))
        if not (issue := docs.memo.once((self.key, file), read, report)) or not repository:
            return None

        title = Field(name="title", required=True, default=[issue.title] if issue.title else [])
        taken = {field.name: (field, node) for field, node in [(title, at), *issue.fields]}
        left = list(issue.left)
        changed = set()
        for change, place in zip(form.fields, at.child("fields").items(), strict=True):
            if (name := change.name) in changed:
                message = f"'{name}' is listed twice."
                report(place.child("name"), "duplicate-field", message, "Remove one.")
            elif name not in taken:
                message = f"The issue form has no field {shorten(name)} that a link can prefill."
                report(place.child("name"), "unknown-field", message, suggest(name, taken))
            elif change.type == "file" or (change.type == "hidden" and not change.default):
                left.append(taken.pop(name)[0].caption)
            else:
                taken[name] = _changed(taken[name][0], change, place, report), taken[name][1]
            changed.add(name)
        fields = [field for field, _ in taken.values()]
        nodes = [node for _, node in taken.values()]
        labels = {field.name: "issue_title" for field in fields if not field.label}
        url = f"{repository}/issues/new"
        return Plan(
            settings={
                "parts": [f"{url}?template={quote(file.name, safe='')}"],
                "query": [[field.name, [{"field": field.name}]] for field in fields],
                "left": left,
            },
            fields=fields,
            field_source=FieldSource(nodes, base_url=url),
            labels=labels,
        )


def _changed(taken: Field, change: Field, at: Node, report: Reporter) -> Field:
    """A field of the issue form, with the keys that the declaration gives it."""
    own = change.model_dump(exclude_unset=True)
    kind = own.get("type", taken.type)
    inherited = {
        key: value
        for key, value in taken.model_dump(exclude_defaults=True).items()
        if kind in TYPES_TAKING.get(key, {kind}) and (key != "default" or kind in TEXT_TYPES)
    }
    field = Field.model_validate(inherited | own)
    check_field(field, at, report)
    refuse_secret(field, at.child("type"), report)
    return field


def _repository(repo_url: str | None, at: Node, report: Reporter) -> str | None:
    if match := _REPOSITORY.fullmatch(repo_url or ""):
        return match["url"] or match["other"]
    hint = "Set 'repo_url: https://github.com/OWNER/REPOSITORY' in mkdocs.yml."
    if repo_url:
        message = f"The site's repo_url, {shorten(repo_url)}, is no GitHub repository."
        report(at, "invalid-value", message, f"{hint} For another tracker, use 'link'.")
    else:
        report(at, "missing-key", "'github_issue' needs the site's repo_url.", hint)
    return None


def _find(written: str, project: Project, at: Node, report: Reporter) -> Path | None:
    path = PureWindowsPath(written)  # It takes either kind of slash.
    if path.anchor or "://" in written:
        report(at, "missing-file", f"{shorten(written)} is not a relative path.", _PATH_HINT)
        return None
    if path.suffix.lower() not in (".yml", ".yaml"):
        hint = "Name a .yml file. For a Markdown template, use 'link' with 'template' in 'query'."
        report(at, "invalid-value", f"{shorten(written)} is no issue form.", hint)
        return None
    file = project.follow(path.as_posix())
    if project.followed[file] is not None:
        return file
    try:
        others = sorted((path.parent / other.name).as_posix() for other in file.parent.iterdir())
    except (OSError, ValueError):
        others = []
    others = [other for other in others if other.endswith((".yml", ".yaml"))]
    hint = suggest(written, others) if others and path.parent.name else _PATH_HINT
    report(at, "missing-file", f"There is no file {shorten(written)}.", hint)
    return None


def _read(file: Path, path: str, report: Reporter) -> IssueForm | None:
    try:
        text = decode(file.read_bytes(), "yaml-syntax")
        at = read_yaml(text, path, in_yaml := Reporter(), reads_null=True)
    except OSError as error:
        report(Node(path), "missing-file", f"It cannot be read: {error.strerror}.", _PATH_HINT)
        return None
    except InputError as error:
        report.unreadable(path, error)
        return None
    for found in in_yaml.found:
        # GitHub reads the text just as we do, so the form still shows what GitHub shows.
        is_as_on_github = found.code == "misread-text"
        report.found.append(replace(found, code="comment-cuts-text") if is_as_on_github else found)
    return read_issue_form(at, report)
