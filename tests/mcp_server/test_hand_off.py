"""The checks before a tool's link is given. They need no server, so these tests start none."""

import pytest

from mkdocs_webmcp._internal.cli.built_site import Manifest
from mkdocs_webmcp._internal.cli.mcp_server.handlers import hand_off
from mkdocs_webmcp._internal.cli.mcp_server.offers import Offer
from mkdocs_webmcp._internal.model.form import CHOICE_TYPES
from tests.support.cases import VALUE_CASES
from tests.support.sites import REPOSITORY, form, page

PAGE = "https://example.org/"


def answer_of(tool, arguments):
    return hand_off(Offer(tool, pages=(PAGE,), share=tuple(arguments)), arguments)


@pytest.fixture(scope="module")
def tool_with(build):
    def tool_with(fields):
        built = build({"index.md": page(form(fields=fields, action="/api", method="post"))})
        [tool] = Manifest.model_validate(built.manifest).tools
        return tool

    return tool_with


def test_it_refuses_what_its_link_could_not_fill(tool_with):
    tool = tool_with(
        [
            {"name": "email", "type": "email", "required": True},
            {"name": "kind", "options": ["bug", "idea"]},
            {"name": "tags", "type": "checkboxes", "options": ["a", "b"]},
            {"name": "count", "type": "number", "min": 1, "max": 5},
            {"name": "urgent", "type": "checkbox"},
        ]
    )
    wrong = {"emial": "", "email": {}, "kind": "Bug", "tags": ["c"], "count": 9, "urgent": 2}
    assert answer_of(tool, wrong)["fields"] == {
        "emial": "There is no such parameter. Did you mean 'email'?",
        "email": "Pass text, a number or a boolean.",
        "kind": "'Bug' is not an option of 'kind'. Did you mean 'bug'?",
        "tags": "'c' is not an option of 'tags'. Choose from: a, b.",
        "count": "'count' must be at most 5, not 9.",
        "urgent": "'2' is neither true nor false. Write true or false.",
    }
    answer = answer_of(tool, {"kind": "", "count": 5.0, "urgent": 1})
    assert answer["result"] == f"{PAGE}#?kind=&count=5&urgent=true"


def test_it_agrees_with_the_shared_cases_as_far_as_a_schema_tells(tool_with):
    cases = {
        f"field_{number}": case
        for number, case in enumerate(VALUE_CASES)
        if case["field"]["type"] not in ("hidden", "file")
        and any(case["value"])
        and "pattern" not in case["field"]
    }
    tool = tool_with([case["field"] | {"name": name} for name, case in cases.items()])
    refused = answer_of(tool, {name: case["value"] for name, case in cases.items()})["fields"]
    assert [cases[name] for name in refused if cases[name]["valid"]] == []
    choices = [name for name, case in cases.items() if case["field"]["type"] in CHOICE_TYPES]
    wrong_choices = {name for name in choices if not cases[name]["valid"]}
    assert wrong_choices
    assert wrong_choices <= refused.keys()


@pytest.mark.parametrize("release", ["release-0.1", "release-a91fbb0"])
def test_the_manifests_of_earlier_releases_supply_the_rules(release):
    content = (REPOSITORY / "tests/sites" / release / "webmcp.json").read_bytes()
    tools = {tool.name: tool for tool in Manifest.model_validate_json(content).tools}
    assert all(answer_of(tool, {})["result"] == PAGE for tool in tools.values())
    assert answer_of(tools["get_install_command"], {"tool": "pip"})["status"] == "success"
    assert list(answer_of(tools["get_install_command"], {"tool": "pi"})["fields"]) == ["tool"]
