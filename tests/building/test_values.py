"""The build accepts the values that the shared cases call valid, and no others."""

import pytest

from mkdocs_webmcp._internal.model.form import ALL_TYPES, Field
from mkdocs_webmcp._internal.model.values import is_missing, problem_with
from tests.support.cases import VALUE_CASES


@pytest.mark.parametrize("case", VALUE_CASES, ids=lambda c: f"{c['field']['type']} {c['value']}")
def test_value(case):
    field, values = Field.model_validate(case["field"]), case["value"]
    refused = is_missing(field, values) or problem_with(field, values)
    assert (not refused) == case["valid"], refused


def test_every_type_has_cases():
    assert {case["field"]["type"] for case in VALUE_CASES} == ALL_TYPES
