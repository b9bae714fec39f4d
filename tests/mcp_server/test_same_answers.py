"""Over MCP a tool answers as it does in Chromium, and one that writes is handed to the person."""

import json
import random

import pytest
from playwright.sync_api import expect

from mkdocs_webmcp._internal.model.form import ALL_TYPES
from tests.support.agent import until
from tests.support.generators import declared_field
from tests.support.mcp_client import connect
from tests.support.pickers import picker
from tests.support.sites import REPOSITORY, build_project, form, page

RUNS = ("template", "lookup", "table", "link", "github_issue", "search", "section")
SITE_CALLS = {
    "search_docs": {"query": "install with uv"},
    "read_page": {"url": "install/"},
    "list_pages": {},
    "find_tools": {"query": "flights"},
}
LOOSE = [
    "", " ", "x", "a b", "it's $(id)", "line\nbreak", " a@example.org ", "https://example.org/ü",
    "ABC", "12", "2030-02-29", "2030-01-08", "09:15", "2030-01-01T09:30:00", "2030-04", "2030-W03",
    "#33AACC", "技術", 0, 1, 2, 7, 1.5, -5, True, False, None, [], ["x"], {"a": 1},
]  # fmt: skip


def generated_input(source, schema, wrong=0.25):
    arguments = {"nonsense": 1} if source.random() < 0.03 else {}
    for name, parameter in schema["properties"].items():
        choices = parameter.get("enum") or parameter.get("items", {}).get("enum")
        if source.random() < 0.3:
            continue
        if source.random() < wrong or not (choices or parameter["type"] == "boolean"):
            kind = int | float if parameter["type"] == "number" else str
            fitting = [value for value in LOOSE if isinstance(value, kind)]
            arguments[name] = source.choice(LOOSE if source.random() < wrong else fitting)
        elif parameter["type"] == "array":
            arguments[name] = source.sample(choices, source.randint(0, min(len(choices), 2)))
        else:
            arguments[name] = source.choice(choices or [True, False])
    return arguments


def in_chromium(tab, agent, name, arguments):
    """The answer, or None if the browser itself refuses the arguments."""
    call = agent.start(arguments, name).arrived()
    form = f'[id="webmcp-{name}"]'
    if call.pending and tab.get_attribute(form, "data-state") == "waiting":
        tab.click(f"{form} [type=submit]")
    return call.answer() if "answer" in call.outcome() else None


def assert_same(tab, agent, client, name, arguments):
    expected, answer = in_chromium(tab, agent, name, arguments), client.call(name, arguments)
    # Chromium drops a line break from a one-line field unseen, where MCP can refuse it.
    has_line_break = any("one line" in problem for problem in answer.get("fields", {}).values())
    if expected is None or has_line_break:
        assert answer["status"] == "error", (name, arguments)
    else:
        assert answer == expected, (name, arguments)
    return answer["status"]


@pytest.fixture(scope="module")
def sample(www, origin):
    built = build_project(REPOSITORY / "mkdocs.yml", www / "sample-for-mcp", strict=True)
    built.url = f"{origin}/sample-for-mcp/"
    return built


def meta(tool):
    return tool["_meta"]["mkdocs-webmcp/tool"]


@pytest.mark.parametrize("generated", [1, pytest.param(12, marks=pytest.mark.slow)])
def test_every_tool_of_the_sample_site(sample, tab, agent, generated):
    source = random.Random(1)
    stored = json.loads(sample.text(sample.manifest["headless"]["forms"]))
    examples = {form["name"]: form.get("examples", []) for form in stored["forms"]}
    with connect(sample.url) as client:
        assert client.tools().keys() == sample.tools.keys() - {"open_page"}
        for name, tool in sample.tools.items():
            if meta(tool)["kind"] in RUNS:
                tab.goto(sample.url + meta(tool)["pages"][0])
                for example in examples[name]:
                    assert assert_same(tab, agent, client, name, example["input"]) == "success"
                for _ in range(generated):
                    arguments = generated_input(source, tool["inputSchema"])
                    assert_same(tab, agent, client, name, arguments)
            elif meta(tool)["kind"] != "site":
                pages = [sample.url + page for page in meta(tool)["pages"]]
                assert client.call(name)["result"] in pages

        tab.goto(sample.url)
        for name, arguments in SITE_CALLS.items():
            expected, answer = agent.call(arguments, name), client.call(name, arguments)
            assert answer["result"]
            assert answer["result"] == expected["result"]
        assert list(client.call("read_page")["fields"]) == ["url"]


def test_the_sample_site_from_its_folder(sample):
    with connect(sample.site, mode="legacy") as client:
        stored = json.loads(sample.text(sample.manifest["headless"]["forms"]))
        calls = {name: SITE_CALLS.get(name, {}) for name in client.tools()}
        calls |= {f["name"]: f["examples"][0]["input"] for f in stored["forms"] if "examples" in f}
        answers = {name: client.call(name, arguments) for name, arguments in calls.items()}
    assert len(answers) == len(sample.tools) - 1
    assert [name for name, answer in answers.items() if answer["status"] != "success"] == []


@pytest.mark.slow
def test_generated_forms_and_arguments(show, tab, agent):
    source = random.Random(2)
    forms = [picker(name="get_command")]
    for kind in sorted(ALL_TYPES - {"file", "password"}) * 2:
        field = declared_field(source, "a", kind)
        field |= {"default": "at {page.title}"} if kind == "hidden" else {}
        keys = {"template": "<{a}>", "autosubmit": True, "fields": [field]}
        forms.append(form(f"get_{kind}_{len(forms)}", **keys))
    built = show(page(*forms))
    statuses = []
    with connect(built.url) as client:
        for name, tool in built.tools.items():
            for _ in range(40 if name == "get_command" else 6):
                arguments = generated_input(source, tool["inputSchema"])
                statuses.append(assert_same(tab, agent, client, name, arguments))
    assert min(statuses.count("success"), statuses.count("error")) > 50


def test_a_tool_that_writes_sends_nothing_and_its_link_fills_the_form(build, plain_tab, api):
    fields = [
        {"name": "text", "type": "textarea"},
        {"name": "tags", "type": "checkboxes", "options": ["a", "b"], "default": ["a"]},
        {"name": "urgent", "type": "checkbox"},
        {"name": "count", "type": "number"},
        {"name": "secret", "type": "password"},
    ]
    shared = form(fields=fields, action="/api", method="post", autosubmit=True, share=True)
    by_hand = '<form toolname="find" tooldescription="Find" action="/api"><button></button></form>'
    built = build({"index.md": page(shared, form("send_other", fields=fields[:1]), body=by_hand)})
    with connect(built.url) as client:
        assert all("open it and confirm" in tool.description for tool in client.tools().values())
        arguments = {"text": "a&b\n#ü+", "tags": [], "urgent": True, "count": 3, "secret": "pw1"}
        answer = client.call("send_note", arguments)
        assert "does not fill in: secret." in answer["note"]
        assert "pw1" not in answer["result"]
        assert client.call("send_other", {"text": "x"})["result"] == built.url
        assert client.call("find", {"added_by_a_script": 1})["result"] == built.url

    plain_tab.goto(answer["result"])
    expect(plain_tab.locator("#webmcp-send_note [name=text]")).to_have_value("a&b\n#ü+")
    assert not api.requests
    plain_tab.click("#webmcp-send_note [type=submit]")
    [request] = until(plain_tab, lambda: api.requests)
    assert request.fields == {"text": "a&b\r\n#ü+", "urgent": "on", "count": "3", "secret": ""}
