"""`github_issue`: a link to one of the repository's issue forms, with that form's own fields."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import ClassVar
from urllib.parse import quote

from mkdocs_webmcp._internal.backends.base import Backend, FieldSource, Plan
from mkdocs_webmcp._internal.backends.issue_form import IssueForm, read_issue_form
from mkdocs_webmcp._internal.backends.link import refuse_secret
from mkdocs_webmcp._internal.diagnostics import InputError, Reporter, shorten, suggest
from mkdocs_webmcp._internal.model.base import Text, described
from mkdocs_webmcp._internal.model.checks import check_field
from mkdocs_webmcp._internal.model.field import TEXT_TYPES, TYPES_TAKING, Field
from mkdocs_webmcp._internal.model.form import Form
from mkdocs_webmcp._internal.source.docs import DocsFolder, Project
from mkdocs_webmcp._internal.source.node import Node, decode
from mkdocs_webmcp._internal.source.yaml_tree import read_yaml

# GitHub Enterprise may be on any host. On github.com, `repo_url` may lead into the repository.
_REPOSITORY = re.compile(
    r"""(?P<url> https?://(?:www\.)?github\.com/[^/?#]+/[^/?#]+?) (?:\.git)? (?:[/?#].*)?
      | (?P<other> https?://(?!(?:www\.)?(?:github\.com|gitlab\.com|bitbucket\.org)\b)[^?#]+?)
        (?:\.git)? /* (?:[?#].*)?""",
    re.IGNORECASE | re.VERBOSE,
)
_PATH_HINT = "Give a path relative to mkdocs.yml, such as '.github/ISSUE_TEMPLATE/bug.yml'."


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
            field_source=FieldSource(nodes, base_url=url, labels=labels),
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
