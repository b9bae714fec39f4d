"""What a client is shown suits the strictest of them, and leads back to the site's own names."""

import json
import os
import re
import shutil
import subprocess

import jsonschema
import pytest

from mkdocs_webmcp._internal.cli.mcp_server.offers import plain_parameter_names
from tests.support.mcp_client import PROGRAM, connect, refusal
from tests.support.sites import REPOSITORY, form, page, write_files

LONG_NAME = "get_" + "very_" * 20
ODD_FIELDS = [
    {"name": "größe", "type": "number", "min": 0, "max": 9, "step": 0.1, "required": True},
    {"name": "tags[]", "type": "checkboxes", "options": ["a", "b"]},
    {"name": "tags", "pattern": "[a-z]+"},
]
SYSTEMS = [{"value": "osx", "label": "macOS 14"}, {"value": "win", "label": "Windows"}]
CHOICES = [
    {"name": "os", "type": "select", "options": SYSTEMS},
    {"name": "gpu", "options": [{"value": "", "label": "No GPU"}, "none", "cu"], "default": "cu"},
]
BLOCKS = {
    "blocks": [{"title": "First", "text": "one", "language": "sh"}, {"text": "two"}],
    "language": "text",
    "note": "A *note*",
    "links": {"More": "https://example.org/"},
}


@pytest.fixture(scope="module")
def site(build):
    forms = [
        form("get_odd", template="{größe} {tags[]} {tags}", fields=ODD_FIELDS),
        form("send_odd", action="/api", share=True, effect="consequential", fields=ODD_FIELDS),
        form("get_choice", template="<{os}|{gpu}>", fields=CHOICES),
        form("send_choice", action="/api", share=True, fields=CHOICES),
        form("get_blocks", template=BLOCKS),
        form("find_row", lookup="rows.csv", fields=[{"name": "code"}]),
        form("get_link", link="https://example.org/", effect="write"),
        *(form(LONG_NAME + end, template=end) for end in "ab"),
    ]
    files = {"index.md": page(*forms), "rows.csv": "code\nA\n"}
    return build(files, {"site_tools": True}, site_name="Kiln", site_description="Fires pots")


@pytest.fixture(scope="module")
def client(site):
    with connect(site.url) as client:
        yield client


@pytest.fixture(scope="module")
def tools(client):
    return client.tools()


def assert_suits_every_client(tools):
    for name, tool in tools.items():
        assert len(f"mcp__kiln-docs__{name}") <= 64
        for schema in (tool.input_schema, tool.output_schema):
            jsonschema.Draft202012Validator.check_schema(schema)
        for key, parameter in tool.input_schema["properties"].items():
            assert re.fullmatch(r"[a-zA-Z0-9_.-]{1,64}", key)
            assert '""' not in json.dumps(parameter)


def test_the_client_is_told_what_the_site_is(client, tools):
    assert "documentation site Kiln. What it is about: Fires pots." in client.instructions
    assert "Try a form's tool first, before you search" in client.instructions
    for name in ("search_docs", "read_page", "list_pages", "find_tools"):
        assert "Kiln" in tools[name].description


def test_the_listing_is_strict_and_the_manifest_is_not(site, tools):
    assert_suits_every_client(tools)
    assert tools["get_odd"].input_schema["required"] == ["grosse"]
    assert list(site.tools["get_odd"]["inputSchema"]["properties"]) == ["größe", "tags[]", "tags"]


def test_parameters_are_mapped_there_and_back(client, tools):
    arguments = {"grosse": 0.3, "tags_2": ["b"], "tags": "x"}
    jsonschema.validate(arguments, tools["get_odd"].input_schema)
    assert client.call("get_odd", arguments)["result"] == "0.3 b x"
    link = client.call("send_odd", arguments)["result"]
    assert link.endswith("#?gr%C3%B6%C3%9Fe=0.3&tags%5B%5D=b&tags=x")
    for name in ("get_odd", "send_odd"):
        assert list(client.call(name, {"grosse": 10})["fields"]) == ["grosse"]
        assert list(client.call(name, {"grosse": 1, "tags_2": ["c"]})["fields"]) == ["tags_2"]


def test_no_two_parameters_get_one_name():
    names = ["名前", "住所", "field", "x" * 70, "x" * 71, "é", "e"]
    listed = list(plain_parameter_names(names).values())
    assert listed == ["field_2", "field_3", "field", "x" * 64, "x" * 62 + "_2", "e_2", "e"]


def test_long_names_are_shortened_wherever_they_are_given(client, tools):
    names = [name for name in tools if name.startswith("get_very")]
    assert [client.call(name)["result"] for name in names] == ["a", "b"]
    assert {tool["name"] for tool in client.call("find_tools")["result"]} <= tools.keys()
    assert set(names) <= set(client.call("read_page", {"url": "./"})["tools"])


def test_limits_and_labels_are_in_the_descriptions(tools):
    odd, choice = (tools[name].input_schema["properties"] for name in ("get_odd", "get_choice"))
    assert "At least 0. At most 9. A multiple of 0.1." in odd["grosse"]["description"]
    assert "[a-z]+" in odd["tags"]["description"]
    assert "osx = macOS 14; win = Windows" in choice["os"]["description"]
    assert "At most 20." in tools["search_docs"].input_schema["properties"]["limit"]["description"]


def test_an_empty_option_can_still_be_chosen_over_a_default(client, tools):
    listed = tools["get_choice"].input_schema["properties"]
    assert listed["os"]["enum"] == ["osx", "win"]
    assert listed["gpu"]["enum"] == ["none_2", "none", "cu"]
    assert "none_2 = No GPU" in listed["gpu"]["description"]
    results = [client.call("get_choice", {"gpu": gpu})["result"] for gpu in listed["gpu"]["enum"]]
    assert results == ["<|>", "<|none>", "<|cu>"]
    assert client.call("send_choice", {"gpu": "none_2"})["result"].endswith("#?gpu=")


def test_answers_meet_schemas_that_name_all_their_keys(client, tools):
    calls = {name: {} for name in tools} | {"search_docs": {"query": "page"}}
    calls |= {"read_page": {"url": "./"}, "get_odd": {"grosse": 1}}
    for name, arguments in calls.items():
        success, failure = client.call(name, arguments), client.call(name, {"unknown": 1})
        assert (success["status"], failure["status"]) == ("success", "error")
        assert {*success, *failure} <= tools[name].output_schema["properties"].keys()
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(success | {"result": 1}, tools[name].output_schema)
    assert client.call("get_blocks").keys() == {"status", "result", "language", "note", "links"}


def test_a_tool_that_only_gives_a_link_is_read_only(site, tools):
    for name in ("send_odd", "get_link"):
        assert not site.tools[name]["annotations"]["readOnlyHint"]
        hints = tools[name].annotations
        assert (hints.read_only_hint, hints.destructive_hint) == (True, False)


def test_the_manifest_of_an_earlier_release_is_listed_as_strictly(tmp_path):
    shutil.copy(REPOSITORY / "tests/sites/release-0.1/webmcp.json", tmp_path)
    with connect(tmp_path) as client:
        assert_suits_every_client(client.tools())
        assert "search_docs" not in client.instructions


def test_a_schema_that_is_none_is_named(site, tmp_path):
    tool = site.tools["get_odd"] | {"inputSchema": {"properties": {"a": 1}}}
    write_files(tmp_path, {"webmcp.json": json.dumps({"version": 1, "tools": [tool]})})
    assert "a tool whose schema cannot be read" in refusal(tmp_path)


def test_the_start_imports_no_library_that_serving_does_not_need(build):
    """The start is nearly all imports, and an agent waits for it."""
    site = build({"index.md": page(form())}).site
    variables = os.environ | {"PYTHONVERBOSE": "1"}
    ran = subprocess.run(
        [PROGRAM, "mcp", site], env=variables, input="", capture_output=True, text=True, check=True
    )
    imported = set(re.findall(r"(?m)^import '(\w+)'", ran.stderr))
    assert "mcp" in imported
    assert not imported & {"bs4", "jinja2", "markdown", "mkdocs", "selectolax", "yaml"}
