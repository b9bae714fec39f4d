"""Which choices a template's cases cover."""

import json
from collections.abc import Sequence

from mkdocs_webmcp._internal.backends.template.tree import Branch, is_error
from mkdocs_webmcp._internal.model.conditions import Test
from mkdocs_webmcp._internal.model.values import as_argument


def covered_for_agents(cases: Sequence[Branch]) -> str:
    """The arguments that give a text, for the answer to those that match no case."""
    if any(case.when.is_always_true for case in cases):
        return ""
    return "; ".join(
        ", ".join(map(_as_arguments, tests))
        for case in cases
        if not is_error(case)
        for tests in case.when.alternatives
    )


def _as_arguments(test: Test) -> str:
    field = test.field
    if field.type == "checkbox":
        return f"{field.name} = {json.dumps(test.negated)}"
    wanted = [list(test.values)] if test.needs_all else [[value] for value in test.values]
    arguments = (json.dumps(as_argument(field, each), ensure_ascii=False) for each in wanted)
    if test.negated:
        return ", ".join(f"{field.name} != {argument}" for argument in arguments)
    return f"{field.name} = {' or '.join(arguments)}"
