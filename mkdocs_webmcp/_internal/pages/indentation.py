"""Finds keys that are spelt right, but indented too little or too far."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple

from pydantic import ValidationError

from mkdocs_webmcp._internal.diagnostics import InputError, Reporter
from mkdocs_webmcp._internal.lookups.columns import Column
from mkdocs_webmcp._internal.model import Model
from mkdocs_webmcp._internal.model.form import (
    Example,
    Field,
    Form,
    Option,
    OptionsFrom,
    PageBlock,
    SharedForm,
)
from mkdocs_webmcp._internal.pages.backends import BACKENDS
from mkdocs_webmcp._internal.source import Node, texts_in
from mkdocs_webmcp._internal.source.front_matter import unindented
from mkdocs_webmcp._internal.templates.grammar import Block, Case, Part

_OWNERS = {
    **dict.fromkeys(Field.model_fields, "a field"),
    **dict.fromkeys(Example.model_fields, "an example"),
    **dict.fromkeys(Form.model_fields, "a form"),
    **{key: "a form" for backend in BACKENDS for key in backend.model_fields},
    **dict.fromkeys(PageBlock.model_fields, "'webmcp'"),
}
_MODEL_UNDER: dict[str, type[Model]] = {
    "fields": Field, "options": Option, "options_from": OptionsFrom, "examples": Example,
    "columns": Column, "template": Case, "blocks": Block, "parts": Part, "first": Part,
}  # fmt: skip
_KEYS = {*_OWNERS, *SharedForm.model_fields}.union(*(m.model_fields for m in _MODEL_UNDER.values()))
# MkDocs and its themes give these a meaning of their own in front matter.
_PAGE_KEYS = {"description", "language", "links", "name", "search", "template", "title", "type"}
# A page's `language` is a locale. Those left out here are short names of programming languages.
_LOCALE = re.compile(r"(?!(?:sh|ps|py|js|ts|rb|rs|go|md)$)[a-z]{2}(?:[-_]\w+)*")
# These are ours wherever they stand. Any other key must come straight after the block.
_DISTINCT_KEYS = {*PageBlock.model_fields, "autosubmit", "examples", "fields"}
_KEY_LINE = re.compile(r"(?P<indent> *(?:- +)*)(?P<key>[\w-]+):(?:\s|$)")


class _Key(NamedTuple):
    line: int
    column: int
    name: str


def misindented(key: str) -> tuple[str, str] | None:
    """A message and a hint for a key that is unknown where it stands, if it is known elsewhere."""
    if not (owner := _OWNERS.get(key)):
        return None
    hint = f"Line it up with the other keys of {owner}."
    return f"'{key}' belongs to {owner}, but is not indented so.", hint


def beside_shared_forms(key: str) -> tuple[str, str] | None:
    return unindented(key, "forms") if key in _KEYS else None


def blame_unindented_key(error: InputError, text: str, top_key: str) -> InputError:
    """A key of ours at column 0 ends the block, but YAML fails only where the block goes on."""
    lines = enumerate(text.splitlines()[: error.line], start=1)
    keys = [_Key(n, m.end("indent"), m["key"]) for n, line in lines if (m := _KEY_LINE.match(line))]
    below = list(dropwhile(lambda key: (key.column, key.name) != (0, top_key), keys))[1:]
    beside = [key for key in below if key.column == 0]
    is_under_ours = beside and beside[-1].name in _KEYS and beside[-1].line < error.line
    if error.code != "yaml-syntax" or not is_under_ours:
        return error
    ours = [key for key in beside if key.name in _KEYS - _PAGE_KEYS]
    # One that a page may have too is ours only if the failing line has a key as deep as a form's.
    form_column = next((key.column for key in below if key.name not in _DISTINCT_KEYS), 0)
    last = below[-1]
    if last.line == error.line and last.name in _KEYS and last.column >= form_column > 0:
        ours.append(beside[-1])
    if not ours:
        return error
    return InputError(ours[0].line, "misplaced-key", *unindented(ours[0].name, top_key))


def check_keys_beside_block(front_matter: Node, report: Reporter) -> None:
    """Report our keys that have no indent: YAML gives them to the page, and no form sees them."""
    block, keys = front_matter.child("webmcp"), list(front_matter.entries())
    suspects = {*_DISTINCT_KEYS, *takewhile(_KEYS.__contains__, keys[keys.index("webmcp") + 1 :])}
    forms = block.child("forms")
    form = (forms.items() or [forms])[-1]
    for key in _KEYS.intersection(keys):
        at = front_matter.child(key)
        if _is_pages_own(key, at, form):
            continue
        is_lacking = block.child(key).value is None and form.child(key).value is None
        models = _part_models(form) + ([PageBlock, *_form_models(form)] if is_lacking else [])
        # Front matter may hold anything, so a key's name alone does not show that it is ours.
        if key in suspects and _would_do(key, at, models):
            report(at, "misplaced-key", *unindented(key))
        elif at.line > block.line and key in _OWNERS.keys() - _PAGE_KEYS:
            report(at, "stray-key", *unindented(key))


def _is_pages_own(key: str, at: Node, form: Node) -> bool:
    """Whether it is as MkDocs and its themes write it, even where a form could use it."""
    if key in ("description", "name"):
        return bool(form.child(key).value)
    if key == "language":
        return bool(_LOCALE.fullmatch(str(at.value)))
    if key == "links":
        return bool(at.items()) and not any(item.child("url").value for item in at.items())
    # `read_front_matter` has already refused a `template` that is not the page's.
    return key in ("title", "template")


def check_swallowed_keys(form: Node, report: Reporter) -> None:
    """Report keys that are indented so far that YAML takes them for the end of the value above."""
    for holder in [form, *form.child("fields").items()]:
        models = _form_models(form) if holder is form else [Field]
        for outer, key, at in _last_entries(holder):
            if holder.child(key).value is None and _would_do(key, at, models):
                message = f"'{key}' is indented so far that it is read as a part of '{outer}'."
                hint = f"Line it up with '{outer}'. If it is a part, give '{key}' there as well."
                report(at, "misplaced-key", message, hint)


def _last_entries(holder: Node) -> Iterator[tuple[str, str, Node]]:
    """Each key whose value ends in a `key: value` line, with that line's key and value."""
    for outer, at in holder.entries().items():
        if isinstance(at.value, dict) and outer in ("options", "query"):
            # Any key may stand there, but a label or a parameter is seldom `true`.
            yield from ((outer, key, it) for key, it in at.entries().items() if it.value == "true")
        elif isinstance(at.value, str) and outer != "default":
            *above, last = at.value.rstrip().split("\n")
            key, colon, rest = last.strip().partition(": ")
            # A template may well build a file whose keys are named as ours are.
            if above and colon and (outer != "template" or key == "language"):
                yield outer, key, Node(at.path, at.line + len(above) + 1, rest)


def _form_models(form: Node) -> list[type[Model]]:
    if not isinstance(keys := form.value, dict):
        return []
    return [Form, *([kind for kind in BACKENDS if kind.is_chosen_by(keys)] or BACKENDS)]


def _part_models(form: Node) -> list[type[Model]]:
    """Those of the kinds of part that the form has, such as fields, options and cases."""
    outer_keys = {key for path, _ in texts_in(form.value) for key in path[:-1]}
    return [model for key, model in _MODEL_UNDER.items() if key in outer_keys]


def _would_do(key: str, at: Node, models: Sequence[type[Model]]) -> bool:
    """Whether a model takes the value. One that holds keys of ours may have a second mistake."""
    known = _MODEL_UNDER[key].model_fields if at.items() and key in _MODEL_UNDER else _KEYS
    mappings = (each.value for each in at.items() or [at] if isinstance(each.value, dict))
    holds_our_keys = any(name in known for mapping in mappings for name in mapping)
    takers = (model for model in models if at.value and key in model.model_fields)
    return any(holds_our_keys or _fits(model, key, at.value) for model in takers)


def _fits(model: type[Model], key: str, value: object) -> bool:
    try:
        model.model_validate({key: value})
    except ValidationError as error:
        return all(fault["loc"][:1] != (key,) for fault in error.errors())
    return True
