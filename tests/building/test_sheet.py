"""A template's sheet, and what stands for a form in the copies of a page."""

import itertools
import json
import random
import re

import pytest
from bs4 import BeautifulSoup

from mkdocs_webmcp._internal.templates.sheet import MAX_CHARACTERS
from tests.support.sites import THEMES, form, page
from tests.support.zensical import Project

SYSTEM = {
    "name": "os",
    "label": "System",
    "type": "radio",
    "options": {"linux": "Linux", "mac": "macOS", "win": "Windows"},
    "default": "linux",
    "help": "Ask uname.",
}
TOOL = {
    "name": "tool",
    "label": "Installer",
    "type": "radio",
    "options": ["pip", {"value": "brew", "label": "Homebrew", "when": {"os": {"not": "win"}}}],
    "default": "pip",
}
INSTALL = form(
    "get_command",
    title="Install it",
    fields=[SYSTEM, TOOL],
    live=True,
    language="sh",
    template=[
        {"when": {"tool": "pip"}, "text": "pip install x"},
        {"text": "brew install x", "note": "Read [the guide](guide.md#top) first."},
    ],
)
GUIDE = {"guide.md": "# Guide\n\n## Top\n"}


def sheet_in(html):
    return BeautifulSoup(html, "html.parser").select_one(".webmcp-sheet")


def entries(html):
    """The lines of each answer's term, by the answer's first text."""
    found = {}
    for entry in sheet_in(html).select(".webmcp-answer"):
        answer = entry.select_one("pre, p:not(.webmcp-term)").text
        assert answer not in found
        found[answer] = [line.text for line in entry.select(".webmcp-term strong")]
    return found


def built_with(build, *forms, **more):
    built = build({"index.md": page(*forms), **GUIDE}, **more)
    assert not built.failed, built.messages()
    return built


def test_each_answer_stands_once_under_the_choices_that_matter(build):
    html = built_with(build, INSTALL).text()
    assert entries(html) == {
        "pip install x": ["Installer: pip"],
        # Windows cannot have Homebrew, so the system does make a difference.
        "brew install x": ["System: Linux or macOS · Installer: Homebrew"],
    }
    assert "needs JavaScript" not in html


def test_lists_checkboxes_empty_choices_and_failures_are_named(build):
    fields = [
        {"name": "extras", "type": "checkboxes", "options": ["a", "b"]},
        {"name": "gpu", "label": "GPU", "type": "checkbox"},
        {"name": "mirror", "type": "select", "options": ["eu"]},
    ]
    cases = [
        {"when": {"extras": "a"}, "text": "with <a>"},
        {"when": {"gpu": True, "mirror": "eu"}, "error": "Not there."},
        {"text": "rest {extras}"},
    ]
    assert entries(built_with(build, form(fields=fields, template=cases)).text()) == {
        "rest ": ["Extras: none · GPU: no", "or Extras: none · GPU: yes · Mirror: none"],
        "rest b": ["Extras: b · GPU: no", "or Extras: b · GPU: yes · Mirror: none"],
        "Not there.": ["Extras does not include a · GPU: yes · Mirror: eu"],
        "with <a>": ["Extras includes a"],
    }


def test_terms_name_exactly_the_combinations_that_give_their_answer(build):
    chance, names, values = random.Random(1), "abc", ["p", "q", "r"]
    fields = [
        {"name": n, "label": n, "type": "radio", "options": values, "default": "p"} for n in names
    ]
    every = list(itertools.product(values, repeat=3))
    tables = [{each: chance.choice("XXXYZ") for each in every} for _ in range(12)]
    files = {}
    for number, table in enumerate(tables):
        cases = [{"when": dict(zip(names, k, strict=True)), "text": v} for k, v in table.items()]
        files[f"{number}.md"] = page(form(f"get_{number}", fields=fields, template=cases))
    built = build(files)
    for number, table in enumerate(tables):
        claimed = []
        for answer, lines in entries(built.text(f"{number}/index.html")).items():
            for line in lines:
                named = dict(part.split(": ") for part in line.removeprefix("or ").split(" · "))
                allowed = (re.split(", | or ", named[n]) if n in named else values for n in names)
                claimed += [(each, answer) for each in itertools.product(*allowed)]
        assert sorted(claimed) == sorted(table.items())


def test_text_fields_stand_at_a_default_or_their_name_but_never_at_a_password(build):
    fields = [
        {"name": "host", "default": "db"},
        {"name": "user", "required": True},
        {"name": "token", "type": "password", "default": "hunter2"},
    ]
    declared = form(fields=fields, template="login {host} {user} {token}", language="sh")
    sheet = sheet_in(built_with(build, declared).text())
    assert sheet.pre.text == "login db USER TOKEN"
    assert sheet.p.text == "Host: db · User: USER · Token: TOKEN"


@pytest.mark.parametrize(("options", "length"), [(13, 0), (3, 1000)], ids=["many", "long"])
def test_past_a_limit_the_sheet_changes_one_option_at_a_time(build, options, length):
    values = [f"v{number}" for number in range(options)]
    fields = [{"name": n, "type": "select", "options": values, "default": "v1"} for n in "abc"]
    html = built_with(build, form(fields=fields, template="{a} {b} {c} " + "x" * length)).text()
    shown = [answer.split()[:3] for answer in entries(html)]
    assert shown[0] == ["v1"] * 3
    assert len(shown) == 1 + 3 * (options - 1)
    assert all(each.count("v1") == 2 for each in shown[1:])
    assert "not complete" in sheet_in(html).p.text


def test_a_partial_sheet_keeps_to_the_limit_and_needs_no_defaults(build):
    required = {"type": "select", "required": True}
    fields = [
        {"name": "a", "options": [f"v{number}" for number in range(300)], **required},
        {"name": "b", "options": ["x", "y"], **required},
    ]
    html = built_with(build, form(fields=fields, template="{a} {b} " + "z" * 200)).text()
    assert [answer[:4] for answer in entries(html)][:3] == ["v0 x", "v0 y", "v1 x"]
    assert MAX_CHARACTERS * 0.9 < len(sheet_in(html).text) < MAX_CHARACTERS * 1.02


def choice(name, *options, **keys):
    return {"name": name, "label": name, "type": "radio", "options": list(options), **keys}


def needing(value, **when):
    return {"value": value, "when": when}


def test_a_partial_sheet_has_the_options_that_need_other_choices_first(build):
    padding = [choice(f"p{n}", *"123456", default="1") for n in range(4)]
    fields = [
        choice("os", "linux", "mac", "win", default="linux"),
        choice("tool", "pip", needing("brew", os="mac"), needing("choco", os="win"), default="pip"),
        choice("tap", "core", "head", required=True, when={"os": ["mac", "win"]}),
        {"name": "gpu", "label": "gpu", "type": "checkbox", "when": {"tool": "choco"}},
        choice("with", "docs", needing("cuda", gpu=True), type="checkboxes", default=["docs"]),
        {"name": "proxy"},
        choice("cuda", "v11", "v12", default="v11", when=[{"proxy": "x"}, {"with": "cuda"}]),
        *padding,
    ]
    text = " ".join(f"{{{field['name']}}}" for field in fields)
    html = built_with(build, form(fields=fields, template=text)).text()
    assert "not complete" in sheet_in(html).p.text
    terms = {part for [line] in entries(html).values() for part in line.split(" · ")}
    wanted = "os: mac, os: win, tool: brew, tool: choco, tap: core, tap: head, gpu: yes, cuda: v11"
    assert {*wanted.split(", "), "cuda: v12"} <= terms
    assert any(re.search(r"cuda +v12", answer) for answer in entries(html))


def test_a_partial_sheet_of_a_matrix_has_every_option(build):
    chance = random.Random(1)
    rows = [{n: f"{n}{chance.randrange(15)}" for n in "abc"} for _ in range(150)]
    rows = {" ".join(row.values()): row for row in rows}
    matrix = [row | {"command": f"{key} {'x' * 200}"} for key, row in rows.items()]
    fields = [{"name": name, "type": "select", "required": True} for name in "abc"]
    declared = form(fields=fields, template={"matrix": "docs/m.json", "text": "{row.command}"})
    built = build({"index.md": page(declared), "m.json": json.dumps(matrix)})
    assert not built.failed, built.messages()
    html = built.text()
    assert "not complete" in sheet_in(html).p.text
    shown = [answer.split()[:3] for answer in entries(html)]
    assert all(" ".join(each) in rows for each in shown)
    assert set(itertools.chain(*shown)) == set(" ".join(rows).split())


def test_sheet_false_leaves_the_default_answer_and_the_tool(build):
    built = built_with(build, INSTALL | {"sheet": False})
    assert not sheet_in(built.text())
    assert "pip install x</code>" in built.text()
    assert "needs JavaScript" in built.text()
    assert built.tools == built_with(build, INSTALL).tools


def test_a_shared_form_links_from_each_page(build, tmp_path):
    (file := tmp_path / "forms.yml").write_text(json.dumps({"forms": [INSTALL | {"pages": "*"}]}))
    built = build({"index.md": "# A", "a/b.md": "# B", **GUIDE}, {"shared_forms": str(file)})
    assert sheet_in(built.text()).a["href"] == "./guide/#top"
    assert sheet_in(built.text("a/b/index.html")).a["href"] == "../../guide/#top"


def test_a_copy_in_markdown_has_the_sheet_and_a_few_lines_for_any_other_form(build):
    lookup = form("find_rows", title="Rows", lookup="rows.csv", fields=[{"name": "city"}])
    by_hand = '<form toolname="by_hand" tooldescription="Say hello."><input name="a"></form>'
    files = {"index.md": page(INSTALL, lookup, body=f"# Page\n\n{by_hand}\n"), **GUIDE}
    built = build({**files, "rows.csv": "city\nOslo\n"}, {"llms_txt": True})
    copy = built.text("index.md")
    assert "**Installer: pip**\n\n```sh\npip install x\n```" in copy
    assert copy.count("pip install x") == copy.count("Install it") == 1
    assert "**Rows**\n\nSend a note to the team.\n\n" in copy
    assert "Say hello." in copy
    assert all(f"the tool `{name}`" in copy for name in ("get_command", "find_rows", "by_hand"))
    assert "Oslo" in built.text(re.search(r"as JSON\]\(.*(assets/.*)\)", copy)[1])


@pytest.mark.parametrize("theme", ["mkdocs", "material"])
def test_other_plugins_get_the_sheet_but_not_the_fields(build, theme):
    plugins = ["search", {"llmstxt": {"sections": {"All": ["index.md"]}}}, "webmcp", "print-site"]
    built = built_with(build, INSTALL, plugins=plugins, theme=THEMES[theme])
    for path in ("search/search_index.json", "index.md", "print_page/index.html"):
        assert "brew install x" in built.text(path), path
        assert "uname" not in built.text(path), path
        assert "Windows" not in built.text(path), path
    assert "**Installer: pip**\n\n```sh\npip install x\n```" in built.text("index.md")
    assert "`get_command`" in built.text("index.md")


def test_an_encrypted_page_keeps_its_sheet_to_itself(build):
    secret = page(INSTALL).replace("---\n", "---\npassword: a long passphrase 42!\n", 1)
    plugins = ["search", {"llmstxt": {"sections": {"All": ["*.md"]}}}, "encryptcontent"]
    built = build({"index.md": secret, **GUIDE}, {"site_tools": True}, plugins=plugins)
    assert not built.failed
    assert built.files_holding("install x") == []


def test_zensicals_search_gets_the_sheet_once_in_its_section(tmp_path):
    body = "# Page\n\n## Get it\n\n<!-- form: get_command -->\n"
    hidden = "# Other\n\n<div data-search-exclude markdown>\n\n<!-- form: get_command -->\n\n</div>"
    files = {"index.md": page(INSTALL, body=body), "top.md": page(INSTALL), **GUIDE}
    project = Project(tmp_path, {**files, "other.md": page(INSTALL, body=hidden)})
    project.configure(extensions=["md_in_html"]).zensical()
    project.finish()
    project.finish()
    items = json.loads(project.built.text("search.json"))["items"]
    counts = {item["location"]: item["text"].count("brew install x") for item in items}
    assert {place: n for place, n in counts.items() if n} == {"#get-it": 1, "top/#page": 1}
