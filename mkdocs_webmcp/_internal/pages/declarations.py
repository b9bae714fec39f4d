"""From YAML to forms that are checked and ready to render."""

import re
from dataclasses import replace
from pathlib import Path

from pathspec import GitIgnoreSpec

from mkdocs_webmcp._internal.backends import Backend, DeclaredForm, Plan
from mkdocs_webmcp._internal.backends.placeholders import check_success, names_in
from mkdocs_webmcp._internal.diagnostics import InputError, Place, Reporter, closest, shorten
from mkdocs_webmcp._internal.lookups.columns import find_column
from mkdocs_webmcp._internal.lookups.filters import MAX_DERIVED_OPTIONS
from mkdocs_webmcp._internal.model import SYNONYMS, validate
from mkdocs_webmcp._internal.model.checks import check_field, check_form, check_live
from mkdocs_webmcp._internal.model.conditions import read_dependents
from mkdocs_webmcp._internal.model.form import (
    CHOICE_TYPES,
    Field,
    Form,
    Option,
    OptionFromFile,
    OptionsFrom,
    PageBlock,
    SharedFile,
    SharedForm,
)
from mkdocs_webmcp._internal.pages.backends import BACKENDS
from mkdocs_webmcp._internal.pages.indentation import (
    beside_shared_forms,
    blame_unindented_key,
    check_keys_beside_block,
    check_swallowed_keys,
    misindented,
)
from mkdocs_webmcp._internal.pages.records import Declaration, Forms, Origin
from mkdocs_webmcp._internal.source import LinedDict, LinedList, Node, decode, texts_in
from mkdocs_webmcp._internal.source.docs import DocsFolder
from mkdocs_webmcp._internal.source.sources import find_source
from mkdocs_webmcp._internal.source.tables import Cell, Table, column_key, items_of
from mkdocs_webmcp._internal.source.variables import Variables, with_variables
from mkdocs_webmcp._internal.source.yaml_tree import read_yaml

_BACKEND_KEYS = tuple(dict.fromkeys(key for kind in BACKENDS for key in kind.model_fields))
# This leaves out GitHub's `${{ … }}`, and Go's `{{ .Name }}` and `{{json .}}`.
_MACRO = re.compile(
    r"(?<![$\{])\{\{-?\s*+(?P<name>[^\W\d]\w*+(?:\.\w++)*+)\s*+(?:[|(\[~+][^{}]*+|-)?\}\}"
)


def read_page_settings(front_matter: Node, report: Reporter) -> PageBlock:
    """The `webmcp` block, whose forms are left unread."""
    check_keys_beside_block(front_matter, report)
    at = front_matter.child("webmcp")
    if isinstance(at.value, dict):
        return validate(PageBlock, at, report, misplaced=misindented) or PageBlock()
    if at.value is not None:
        report(at, "invalid-value", "'webmcp' must be a mapping.", "List the forms under 'forms:'.")
    return PageBlock()


def read_page_block(
    front_matter: Node, variables: Variables, docs: DocsFolder, report: Reporter
) -> Declaration:
    block = read_page_settings(front_matter, report)
    declared = _read_forms(Form, front_matter.child("webmcp"), variables, docs, report)
    return replace(declared, exclude=block.exclude, inspector=block.inspector)


def read_shared_file(
    file: Path, variables: Variables, docs: DocsFolder, report: Reporter
) -> Declaration:
    text, path = "", docs.project.in_messages(file)
    try:
        text = decode(file.read_bytes(), "yaml-syntax")
        at = read_yaml(text, path, report)
    except InputError as error:
        report.unreadable(path, blame_unindented_key(error, text, "forms"))
        return Declaration(unparsed=report.found)
    if at.value is not None:
        validate(SharedFile, at, report, misplaced=beside_shared_forms)
    shared = _read_forms(SharedForm, at, variables, docs, report)
    return replace(shared, pages=_page_patterns(shared, report))


def _page_patterns(shared: Declaration, report: Reporter) -> dict[str, GitIgnoreSpec]:
    """Faulty forms have theirs too, so that `serve` shows the fault where the form would be."""
    patterns = {}
    for name, origin in shared.origins.items():
        at = origin.at.child("pages")
        texts = (each.value for each in at.items() or [at] if isinstance(each.value, str))
        try:
            patterns[name] = GitIgnoreSpec.from_lines("\n".join(texts).splitlines())
        except (ValueError, re.error) as error:
            message = f"A pattern under 'pages' cannot be read: {getattr(error, 'msg', error)}."
            report(at, "invalid-value", message, "Write patterns as in .gitignore.")
    return patterns


def _read_forms(
    model: type[Form], parent: Node, variables: Variables, docs: DocsFolder, report: Reporter
) -> Declaration:
    forms: Forms = {}
    origins: dict[str, Origin] = {}
    # A form that has lost a key to the level above would be blamed for what it lacks. So its own
    # faults are not passed on.
    if any(found.code == "misplaced-key" for found in report.found):
        report = Reporter()
    for written in parent.child("forms").items():
        own, own_docs = Reporter(), replace(docs, if_placed=Reporter())
        at = with_variables(written, variables, own_docs, own)
        # With a variable missing, the checks would only report what follows from that.
        form = None if own.failed else _read_form(model, at, own_docs, own)
        report.found.extend(own.found)
        if isinstance(name := at.child("name").value, str):
            if name in forms:
                message = f"Two forms are named '{name}'."
                report(at.child("name"), "duplicate-tool", message, "Rename one.")
            forms.setdefault(name, None if own.failed else form)
            origins.setdefault(name, Origin(at, own.found))
    return Declaration(forms, origins)


def _read_form(
    model: type[Form], at: Node, docs: DocsFolder, report: Reporter
) -> DeclaredForm | None:
    if not isinstance(at.value, dict):
        report(at, "invalid-value", "A form must be a mapping.", "Start it with '- name: …'.")
        return None
    # Fields, form and back end are validated apart, so that no fault hides another.
    own = {key: value for key, value in at.value.items() if key not in _BACKEND_KEYS}
    check_swallowed_keys(at, report)
    # Beside an issue form a field is only a change to one of its own, and is checked with that.
    are_whole = at.child("github_issue").value is None
    fields = [_read_field(item, at, are_whole, docs, report) for item in at.child("fields").items()]
    if fields:
        own["fields"] = list(filter(None, fields))
    form = validate(model, at, report, own, _BACKEND_KEYS, misindented)
    backend = _read_backend(at, report, [key for key in own if key not in model.model_fields])
    if not form or not backend or not all(fields):
        return None
    if backend.implied.get("live") and "live" in form.model_fields_set and not form.live:
        message = f"A form with '{backend.key}' is always live."
        report(at.child("live"), "invalid-value", message, "Remove 'live'.")
    implied = {key: it for key, it in backend.implied.items() if key not in form.model_fields_set}
    form = form.model_copy(update=implied) if implied else form
    for index, field in enumerate(form.fields):
        if field.replaces and backend.key != "section":
            message = f"'replaces' does not go with '{backend.key}'."
            hint = "Remove it, or give the field a form of its own with 'section'."
            report(at.child("fields", index, "replaces"), "misplaced-key", message, hint)
    if not (plan := backend.plan(form, docs, at, report)):
        return None
    declared = DeclaredForm(form, [], backend.key, plan, docs, at)
    return declared if plan.for_page else with_plan(declared, plan, report)


def with_plan(declared: DeclaredForm, plan: Plan, report: Reporter) -> DeclaredForm:
    """The form as its back end has completed it, checked."""
    form, at, kind = declared.form, declared.at, declared.kind
    form = form.model_copy(
        update={"fields": plan.fields or form.fields, "effect": form.effect or plan.effect}
    )
    if plan.field_source:
        at = _with_fields_in_order(at, form.fields)
    dependents = read_dependents(form.fields, at.child("fields"), report)
    check_form(form, dependents, at, report)
    check_success(form.success or "", kind, at.child("success"), report)
    if form.live:
        check_live(form, kind, at, report)
        form = form.model_copy(update={"autosubmit": True})
    return replace(declared, form=form, dependents=dependents, plan=plan, at=at)


def _with_fields_in_order(at: Node, fields: list[Field]) -> Node:
    """The declaration with one item under `fields` for each field, so that indexes find lines."""
    written = {item.child("name").value: item for item in at.child("fields").items()}
    found = (written.get(each.name, Node(at.path, at.line)) for each in fields)
    items = LinedList((index, item.line, item.value) for index, item in enumerate(found))
    members = [(key, each.line, each.value) for key, each in at.entries().items()]
    members.append(("fields", at.child("fields").line, items))
    return Node(at.path, at.line, LinedDict(members))


def _read_field(
    at: Node, form: Node, is_whole: bool, docs: DocsFolder, report: Reporter
) -> Field | None:
    if not isinstance(at.value, dict):
        report(at, "invalid-value", "A field must be a mapping.", "Start it with '- name: …'.")
        return None
    written = at.value
    # A section's field chooses among its tabs, unless it says otherwise.
    if form.child("section").value and "replaces" not in written and not written.get("type"):
        written = {**written, "type": "radio"}
    checked = validate(Field, at, report, written, misplaced=misindented)
    field = _with_options(checked, at, form, docs, report) if checked else None
    if field and is_whole:
        check_field(field, at, report)
    return field


def _read_backend(at: Node, report: Reporter, unknown_keys: list[str]) -> Backend | None:
    given = {key: value for key in _BACKEND_KEYS if (value := at.child(key).value) is not None}
    named = [kind for kind in BACKENDS if kind.is_chosen_by(given)]
    # One back end may take another's key as its own, as `handler` takes `action`.
    chosen = [k for k in named if not any(k.key in o.model_fields for o in named if o is not k)]
    keys = [kind.key for kind in BACKENDS]
    if len(chosen) > 1:
        message = f"A form has one back end, not '{chosen[0].key}' and '{chosen[1].key}'."
        report(at.child(chosen[1].key), "back-end", message, "Remove one.")
        return None
    if not chosen:
        if not any(SYNONYMS.get(key) in keys or closest(key, keys) for key in unknown_keys):
            message = "The form does not say what a submit does."
            report(at, "back-end", message, f"Add one of: {', '.join(keys)}.")
        return None
    kind = chosen[0]
    for key in given.keys() - kind.model_fields:
        message = f"'{key}' does not go with '{kind.key}'."
        report(at.child(key), "misplaced-key", message, "Remove it.")
        del given[key]
    return validate(kind, at, report, given)


def _with_options(
    field: Field, at: Node, form: Node, docs: DocsFolder, report: Reporter
) -> Field | None:
    """The field with the options that its `options_from` gives. None once a fault is reported."""
    if not (wanted := field.options_from) or field.type not in CHOICE_TYPES:
        return field
    at = at.child("options_from")
    if field.options:
        report(at, "misplaced-key", "A field has 'options' or 'options_from'.", "Remove one.")
        return None
    prefix = f"{field.name}."
    names = (name for name in names_in(form.value) if name.startswith(prefix))
    used = {column_key(name.removeprefix(prefix)) for name in names}
    keys_suffice = not (used or wanted.value or wanted.label or wanted.help)
    source = find_source(wanted.source, docs, at.child("source"), report)
    table = source.table(keys_suffice=keys_suffice) if source else None
    options = _options(table, wanted, used, at, report) if table else None
    if options == []:
        message = f"{shorten(wanted.source, 200)} gives no options."
        report(at, "bad-data", message, "Add some, or give the field 'options'.")
    return field.model_copy(update={"options": options}) if options else None


def _options(
    table: Table, wanted: OptionsFrom, used: set[str], at: Node, report: Reporter
) -> list[Option] | None:
    if not table.lines:
        return []
    keys = [column_key(heading) for heading in table.headings]
    roles = {"value": keys[0]}
    for role, name in wanted.model_dump(exclude={"source"}, exclude_none=True).items():
        if (column := find_column(name, table, at.child(role), report)) is None:
            return None
        roles[role] = keys[column]
    published = used.union(key for role, key in roles.items() if role != "value")
    published.intersection_update(keys)

    rows: dict[str, tuple[int, dict[str, Cell]]] = {}
    for line, *cells in zip(table.lines, *table.columns, strict=True):
        row = dict(zip(keys, cells, strict=True))
        for value in filter(None, items_of(row[roles["value"]])):
            first_line, first = rows.setdefault(value, (line, row))
            if key := min((key for key in published if row[key] != first[key]), default=None):
                message = f"The option {shorten(value)} has another '{key}' on line {first_line}."
                hint = "Remove one row, or name a column that tells them apart as 'value'."
                report(Place(table.path, line), "bad-data", message, hint)
                return None
        if len(rows) > MAX_DERIVED_OPTIONS:
            message = f"The source gives more than {MAX_DERIVED_OPTIONS:,} options."
            report(at, "limit", message, "Trim it, or make this a text field.")
            return None
    return [_option(it, row, roles, Place(table.path, line)) for it, (line, row) in rows.items()]


def _option(value: str, row: dict[str, Cell], roles: dict[str, str], at: Place) -> Option:
    texts = {role: ", ".join(items_of(row[key])).strip() or None for role, key in roles.items()}
    label, help = texts.get("label"), texts.get("help")
    return OptionFromFile(value=value, label=label, help=help, vars=row, at=at)


def report_macros(declaration: Declaration, report: Reporter) -> None:
    """The macros plugin fills in Jinja expressions only in a page's body."""
    for form in (origin.at for origin in declaration.origins.values()):
        # Such a text is a field's placeholder, between two braces.
        names = (each.child("name").value for each in form.child("fields").items())
        placeholders = {"{{" + str(name) + "}}" for name in names}
        for path, text in texts_in(form.value):
            for found in (each for each in _MACRO.finditer(text) if each[0] not in placeholders):
                name = found["name"].rpartition(".")[2]
                report(
                    form.child(*path),
                    "unexpanded-macro",
                    f"The macros plugin does not fill in {shorten(found[0])} in a declaration.",
                    f"Declare '{name}' under 'vars', and write '{{vars.{name}}}'. If readers are "
                    "to see it as it is, add 'unexpanded-macro' to the 'ignore' option.",
                )
