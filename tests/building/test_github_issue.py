"""From a GitHub issue form to a tool. `tests/browser/test_link.py` calls one."""

import json
import logging

import pytest
from bs4 import BeautifulSoup

from tests.support.issue_forms import BUG, FILE, PAGE, PATH, REPO, with_element
from tests.support.sites import THEMES, build_project, form, page, write_files


@pytest.fixture
def issue_site(build):
    def issue_site(text=BUG, index=PAGE, repo_url=REPO, **config):
        return build({"index.md": index, FILE: text}, repo_url=repo_url, **config)

    return issue_site


def settings(built):
    element = BeautifulSoup(built.text(), "html.parser").find("webmcp-form")
    return json.loads(element["data-config"])["settings"]


@pytest.mark.parametrize("text", [BUG, "\ufeff" + BUG.replace("\n", "\r\n"), f"---\n{BUG}"])
def test_the_fields_are_the_files(issue_site, text):
    built = issue_site(text.encode())
    assert built.codes(logging.INFO) == ["missing-id"]
    tool = built.tools["start_bug_report"]
    schema = tool["inputSchema"]
    assert tool["_meta"]["mkdocs-webmcp/tool"]["kind"] == "github_issue"
    assert [(name, each["description"]) for name, each in schema["properties"].items()] == [
        ("title", "Title. Default: [Bug]: ."),
        ("version", f"Version. See the list ({REPO}/blob/main/VERSIONS.md)."),
        ("what-happened", "What happened?"),
    ]
    assert schema["required"] == ["title", "what-happened"]
    assert settings(built)["left"] == ["System", "Logs", "Area", "I agree", "Screenshots"]


def test_the_title_is_labelled_in_the_sites_language(issue_site):
    assert ">Titel<" in issue_site(theme={**THEMES["mkdocs"], "locale": "de"}).text()


@pytest.mark.parametrize(
    ("repo_url", "repository"),
    [
        *((REPO + end, REPO) for end in ("", "/", ".git", "/tree/main/docs", "#readme")),
        ("https://git.example.org/team/tool.git/", "https://git.example.org/team/tool"),
    ],
)
def test_the_repository(issue_site, repo_url, repository):
    parts = settings(issue_site(repo_url=repo_url))["parts"]
    assert parts == [f"{repository}/issues/new?template=bug.yml"]


def declared(path=PATH, **keys):
    return {"index": page(form("start_bug_report", github_issue=path, **keys))}


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"repo_url": None}, "index.md:6: 'github_issue' needs the site's repo_url."),
        ({"repo_url": "https://gitlab.com/a/b"}, "is no GitHub repository"),
        ({"repo_url": "https://github.com/team"}, "is no GitHub repository"),
        (declared(PATH.replace("bug", "bugs")), f"Did you mean '{PATH}'?"),
        (declared("bug.yml"), "relative to mkdocs.yml"),
        (declared("a\0/" + "b" * 300 + ".yml"), "There is no file"),
        (declared(f"/{PATH}"), "not a relative path"),
        (declared("bug.md"), "For a Markdown template, use 'link'"),
        (declared(fields=[{"name": "a"}]), "has no field 'a' that a link can prefill"),
        (declared(fields=[{"name": "version"}] * 2), "listed twice"),
        (declared(fields=[{"name": "version", "rows": 2}]), "index.md:9: 'rows' does not apply"),
        (declared(fields=[{"name": "version", "when": "nope"}]), "index.md:9: "),
        (declared(fields=[{"name": "version", "type": "password"}]), "[exposed-secret]"),
        (declared(examples=[{"input": {"title": "a"}}]), "required field 'what-happened'"),
    ],
)
def test_a_fault_in_the_declaration(issue_site, given, words):
    [message] = issue_site(**given).messages(logging.ERROR)
    assert words in message


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", 1, "missing or empty"),
        ("blank_issues_enabled: false", 1, "no list under 'body'"),
        ("name: é".encode("latin-1"), 1, "not UTF-8"),
        ("name: A\ntitle: [Bug]: x", 2, "quotes"),
        ("title: [Bug]\n" + BUG[BUG.index("body:") :], 1, "'title' must be text"),
        ("\n".join(map(str.strip, BUG.splitlines()[6:])).join(["body:\n", ""]), 7, "lined up"),
        (f"```yaml\n{BUG}```\n", 1, "not valid YAML"),
        (BUG.replace("markdown", "\uff4d\uff41\uff52\uff4bdown"), 6, "Did you mean 'markdown'?"),
        (with_element("input"), 3, "must be a mapping"),
        (with_element("{id: a}"), 3, "no type"),
        (with_element("{type: textara, attributes: {label: A}}"), 3, "Did you mean 'textarea'?"),
        (with_element("{type: input, id: a}"), 3, "'attributes' is missing"),
        (with_element("{type: input, id: a, attributes: {value: A}}"), 3, "has no label"),
        (with_element("{type: input, id: a, attributes: {lable: A}}"), 3, "Did you mean 'label'?"),
        (with_element("{type: input, id: a b, attributes: {label: A}}"), 3, "refuses the id"),
        (BUG.replace("what-happened", "version"), 13, "used twice, first on line 8"),
        (BUG.replace("validations", "validation"), 15, "Did you mean 'validations'?"),
        (BUG.replace("id: version", "\uff49\uff44: version"), 8, "Did you mean 'id'?"),
        (BUG.replace("required: true", "required: always"), 15, "true or false"),
    ],
)
def test_a_fault_in_the_file_has_its_name_and_line(issue_site, text, line, words):
    built = issue_site(text)
    [message] = built.messages()
    assert built.failed
    assert message.startswith(f"{FILE}:{line}: ")
    assert words in message


def test_a_form_without_ids_offers_the_title(issue_site):
    built = issue_site(
        with_element("{type: input, attributes: {label: Python version}}"), strict=True
    )
    assert list(built.tools["start_bug_report"]["inputSchema"]["properties"]) == ["title"]
    assert "Add 'id: python-version'" in built.messages(logging.INFO)[0]


def test_githubs_own_parameters_are_left_for_the_person(issue_site):
    ids = ["type", "body", "assignee"]
    elements = (f"{{type: input, id: {id}, attributes: {{label: {id}}}}}" for id in ids)
    assert settings(issue_site(with_element("\n  - ".join(elements))))["left"] == ids


def test_fields_change_the_files_own(issue_site):
    fields = [
        {"name": "what-happened", "required": False, "rows": 9, "help": "[Home](index.md)"},
        {"name": "version", "options": ["1", "2"]},
        {"name": "title", "label": "Summary"},
    ]
    built = issue_site(**declared(fields=fields), site_url="https://example.org/", strict=True)
    schema = built.tools["start_bug_report"]["inputSchema"]
    title, version, happened = schema["properties"].values()
    assert schema["required"] == ["title"]
    assert title["description"].startswith("Summary.")
    assert version["enum"] == ["", "1", "2"]
    assert f"{REPO}/blob/main/VERSIONS.md" in version["description"]
    assert happened["description"] == "What happened? Home (https://example.org/)"


@pytest.mark.parametrize("kind", ["file", "hidden"])
def test_a_field_can_be_left_to_github(issue_site, kind):
    given = settings(issue_site(**declared(fields=[{"name": "what-happened", "type": kind}])))
    assert [name for name, _ in given["query"]] == ["title", "version"]
    assert "What happened?" in given["left"]


@pytest.mark.parametrize(
    "block",
    [
        "```bash\nif a <b:\n  *c*\n```\nThen paste.",
        "  ~~~ sh title=x\n  if a <b:\n    *c*\n  ~~~~\nThen paste.",
        "\n    if a <b:\n      *c*\n\nThen paste.",
    ],
)
def test_a_code_block_is_kept(issue_site, block):
    attributes = json.dumps({"label": "A", "description": f"Run:\n{block}"})
    built = issue_site(with_element(f"{{type: input, id: a, attributes: {attributes}}}"))
    told = built.tools["start_bug_report"]["inputSchema"]["properties"]["a"]["description"]
    assert told == "A. Run:\n```\nif a <b:\n  *c*\n```\nThen paste."
    shown = BeautifulSoup(built.text(), "html5lib").select_one(".webmcp-help pre")
    assert shown.text == "if a <b:\n  *c*"


def test_a_dirty_build_follows_the_file(issue_site):
    built = issue_site()
    write_files(built.project, {PATH: BUG.replace("id: version", "id: release")})
    dirty = build_project(built.project / "mkdocs.yml", built.site, dirty=True)
    assert "release" in dirty.tools["start_bug_report"]["inputSchema"]["properties"]
    assert 'name="release"' in dirty.text()
