"""The manual as a site: it is clean, each recipe's form works, and none of them sends anything."""

import logging
import re

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from mkdocs_webmcp._internal.diagnostics import LEVELS
from tests.support.checks import run_verify
from tests.support.sites import REPOSITORY, build_project

NOT_SENT = "Nothing was sent: this example has no server behind it."


@pytest.fixture(scope="module")
def manual(www, origin):
    built = build_project(REPOSITORY / "manual/mkdocs.yml", www / "manual", strict=True)
    problems = [record.getMessage() for record in built.records if record.levelno > logging.INFO]
    assert (built.failed, problems) == (False, [])
    assert set(built.codes(logging.INFO)) == {"withheld-file"}
    built.url = f"{origin}/manual/"
    return built


@pytest.fixture(scope="module")
def pages(manual):
    """The content of each page that has a source in `docs/`, and of the home page."""
    files = [manual.site / "index.html", *manual.site.glob("*/index.html")]
    return [BeautifulSoup(file.read_bytes(), "html.parser").article for file in files]


@pytest.mark.slow
def test_it_verifies(manual):
    result = run_verify(manual.site)
    assert result.returncode == 0, result.stdout + result.stderr


def test_each_recipe_is_followed_by_its_form(pages):
    blocks = [block for page in pages for block in page.select(".highlight:has(.filename)")]
    recipes = [block for block in blocks if re.search(r"(?m)^ *forms:$", block.code.text)]
    assert recipes
    for recipe in recipes:
        name = re.search(r"- name: (\w+)", recipe.code.text)[1]
        if not (kind := re.search(r"(section|table):", recipe.code.text)):
            assert recipe.find_next_sibling("webmcp-form").form["toolname"] == name
        elif recipe.select_one(".filename").text != "forms.yml":
            heading = recipe.find_next_sibling(class_="admonition").h4["id"]
            assert (
                recipe.find_parent("article").find(id=f"webmcp-{name}")[f"data-{kind[1]}"]
                == heading
            )


def test_no_form_has_a_server(manual, pages):
    kinds = {tool["_meta"]["mkdocs-webmcp/tool"]["kind"] for tool in manual.tools.values()}
    assert "action" not in kinds
    assert [form["toolname"] for page in pages for form in page.select("form[action]")] == []


def test_a_recipe_that_would_post_says_that_it_has_not(manual, tab, agent):
    tab.goto(f"{manual.url}forms/")
    recipe = tab.locator("#webmcp-create_support_request")
    values = {"email": "reader@example.com", "message": "Hello"}
    assert agent.confirmed(values, "create_support_request")["error"] == NOT_SENT
    expect(recipe).to_contain_text(NOT_SENT)
    expect(recipe).not_to_contain_text("We will reply")


@pytest.mark.parametrize(
    ("page", "tool", "values"),
    [
        ("sending", "start_discussion", {"summary": "A"}),
        ("sending", "start_github_issue", {"title": "A", "steps": "B"}),
    ],
)
def test_a_link_leads_to_no_real_host(manual, tab, agent, page, tool, values):
    tab.goto(f"{manual.url}{page}/")
    assert agent.confirmed(values, tool)["result"].startswith("https://github.example/OWNER/")


def test_the_home_page_has_the_readmes_form(manual, tab):
    tab.goto(manual.url)
    tab.locator("webmcp-form").get_by_role("searchbox").fill("norway")
    expect(tab.locator(".recipe tbody tr:visible")).to_contain_text(["Oslo", "Bergen"])
    expect(tab.locator(".recipe tbody tr:visible")).to_have_count(2)


def test_each_code_can_be_looked_up(manual, tab, agent):
    tab.goto(f"{manual.url}diagnostics/")
    assert agent.call({}, "find_diagnostic")["total"] == len(LEVELS)
    tab.goto(f"{manual.url}diagnostics/#?text=duplicate-field")
    tab.reload()
    expect(tab.locator("tbody tr:visible")).to_have_text([re.compile("Two fields have one name")])


def test_a_link_to_a_source_file_shows_it(manual, tab):
    tab.goto(f"{manual.url}styling/")
    tab.get_by_role("link", name="en.yml").click()
    expect(tab.locator("article pre")).to_contain_text("submit: Submit")
