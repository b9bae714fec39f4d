"""Other plugins and ways of building, each with the real package."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.agent import until
from tests.support.checks import assert_manifest_matches
from tests.support.page_tables import grid, rows_for, sees, table
from tests.support.sections import PROJECT, fence, material, section, shared, tabs
from tests.support.sites import INSTANT, THEMES, build_project, form, page, write_project

MATERIAL = THEMES["material"]
TOOLS = {"site_tools": True}
NOTE = form(fields=[{"name": "text", "label": "Zanzibar", "help": "[Home](../index.md)"}])
SITE = {"index.md": "# Home", "a/form.md": page(NOTE, body="# Walrus")}
META = "mkdocs-webmcp/tool"


def journey(tab, agent, home, page_url):
    tab.goto(home)
    [found] = agent.call({"query": "note"}, "find_tools")["result"]
    assert found["url"] == home + page_url
    hit = agent.call({"query": "walrus"}, "search_docs")["result"][0]
    assert "Walrus" in agent.call({"url": hit["url"]}, "read_page")["result"]
    agent.call({"url": found["url"]}, "open_page")
    tab.wait_for_url(found["url"])
    assert agent.confirmed({"text": "x"})["result"] == {"text": "x"}


@pytest.mark.parametrize(
    ("config", "page_url"),
    [({"use_directory_urls": False}, "a/form.html"), ({"site_url": None}, "a/form/")],
)
def test_url_styles(build, tab, agent, config, page_url):
    journey(tab, agent, build(SITE, TOOLS, **config).url, page_url)


def run(*command, cwd):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(command, cwd=cwd, check=True, env={**os.environ, "PATH": path})


@pytest.mark.slow
def test_mike(tmp_path, www, origin, tab, agent):
    write_project(tmp_path, SITE, TOOLS, site_url=f"{origin}/mike/", theme=MATERIAL)
    run("git", "init", cwd=tmp_path)
    run("git", "config", "user.name", "Test", cwd=tmp_path)
    run("git", "config", "user.email", "test@example.org", cwd=tmp_path)
    run("git", "commit", "--allow-empty", "--message", "Start", cwd=tmp_path)
    run("mike", "deploy", "1.0", cwd=tmp_path)
    run("git", "clone", "--branch", "gh-pages", ".", www / "mike", cwd=tmp_path)
    manifest = json.loads((www / "mike/1.0/webmcp.json").read_bytes())
    assert manifest["site"]["url"] == f"{origin}/mike/1.0/"
    assert 'href="/mike/1.0/webmcp.json"' in (www / "mike/1.0/404.html").read_text("utf-8")
    journey(tab, agent, f"{origin}/mike/1.0/", "a/form/")


def test_properdocs(tmp_path, www, origin, tab, agent):
    config = write_project(tmp_path, SITE, TOOLS, theme=MATERIAL)
    run("properdocs", "build", "--strict", "-f", config, "-d", www / "proper", cwd=tmp_path)
    journey(tab, agent, f"{origin}/proper/", "a/form/")


LANGUAGES = [
    {"locale": "en", "name": "English", "default": True},
    {"locale": "de", "name": "Deutsch"},
]


@pytest.mark.slow
@pytest.mark.parametrize("structure", ["suffix", "folder"])
def test_static_i18n(build, tab, agent, structure):
    german = page({**NOTE, "description": "Eine Notiz (note) senden."}, body="# Walrus Eisscholle")
    files = {**SITE, "a/form.de.md": german}
    if structure == "folder":
        files = {f"en/{name}": text for name, text in SITE.items()} | {"de/a/form.md": german}
    plugin = {"i18n": {"languages": LANGUAGES, "docs_structure": structure}}
    built = build(files, TOOLS, theme=MATERIAL, plugins=["search", plugin], strict=True)
    assert not built.failed, built.messages()
    manifest = json.loads(built.text("de/webmcp.json"))
    assert manifest["site"]["url"] == f"{built.url}de/"
    assert manifest["tools"][-1]["description"].startswith("Eine Notiz")
    assert built.tools["send_note"]["description"] == NOTE["description"]
    for root, hits in ((built.url, 0), (f"{built.url}de/", 1)):
        journey(tab, agent, root, "a/form/")
        assert len(agent.call({"query": "Eisscholle"}, "search_docs")["result"]) == hits
    expect(tab.get_by_role("status")).to_have_text("Fertig.")
    assert tab.eval_on_selector("[rel=webmcp]", "link => link.href") == f"{built.url}de/webmcp.json"


def test_static_i18n_reports_all_languages_in_one_run(build):
    files = {"index.md": page(form(buton="a")), "index.de.md": page(form(titel="a"))}
    built = build(files, plugins=[{"i18n": {"languages": LANGUAGES}}])
    assert (built.failed, built.codes()) == (True, ["unknown-key"] * 2)


def test_materials_blog_and_instant_navigation(build, tab, agent):
    post = page(form(fields=[{"name": "text"}]), body="# Walrus\n<!-- form: send_note -->\n")
    files = {"index.md": "", "blog/posts/a.md": post.replace("---", "---\ndate: 2030-01-31", 1)}
    built = build(files, TOOLS, theme=INSTANT, plugins=["blog"], strict=True)
    assert built.files_holding("toolname=") == ["blog/2030/01/31/walrus/index.html"]
    journey(tab, agent, built.url, "blog/2030/01/31/walrus/")


def test_materials_meta_plugin(build):
    files = {
        "a/.meta.yml": "webmcp: {exclude: true}",
        "a/x.md": page(form()),
        "b/.meta.yml": json.dumps({"webmcp": {"forms": [form()]}}),
        "b/x.md": "",
    }
    built = build(files, theme=MATERIAL, plugins=["meta"])
    assert (built.codes(), built.tools) == (["misplaced-key"], {})


@pytest.mark.parametrize(("index", "codes"), [(page(form()), ["offline"]), ("No form", [])])
def test_materials_offline_plugin(build, index, codes):
    assert build({"index.md": index}, theme=MATERIAL, plugins=["offline"]).codes() == codes


@pytest.mark.parametrize("theme", ["mkdocs", "material"])
@pytest.mark.parametrize("plugins", [["search", "webmcp"], ["webmcp", "search"]])
def test_form_text_stays_out_of_the_themes_search(build, theme, plugins):
    index = build(SITE, theme=THEMES[theme], plugins=plugins).text("search/search_index.json")
    assert "Walrus" in index
    assert "Zanzibar" not in index


def test_minify(show, agent):
    awkward = """a  "b" 'c' & <d>"""
    fields = [
        {"name": "one", "options": [awkward, "b"], "description": awkward},
        {"name": "two", "type": "radio", "options": [awkward, "b"], "help": awkward},
        {"name": "text", "type": "textarea", "default": "\n a\n\n b"},
    ]
    minify = {"minify": {"minify_html": True, "htmlmin_opts": {"remove_comments": True}}}
    template = form(fields=fields, description=awkward, template=awkward + "{text}{one}")
    built = show(page(template), plugins=[minify])
    assert "toolname=send_note" in built.text()
    assert_manifest_matches(built, agent, 1)
    assert agent.confirmed({"one": awkward})["result"] == f"{awkward}\n a\n\n b{awkward}"
    run("mkdocs-webmcp", "verify", built.site, cwd=built.project)


def test_macros_mkdocstrings_and_gen_files(show, tab, agent):
    generated = page(form("find_row", lookup="made.csv", autosubmit=True))
    script = f"""\
        import mkdocs_gen_files
        for name, text in {{"made.md": {generated!r}, "made.csv": "a\\n1"}}.items():
            with mkdocs_gen_files.open(name, "w") as file:
                file.write(text)
    """
    files = {
        "../generate.py": script,
        "../src/zoo.py": 'def feed(animal: str) -> None:\n    """Feeds the walrus."""\n',
        "api.md": "::: zoo.feed",
    }
    python = {"paths": ["src"], "options": {"show_root_heading": True}}
    plugins = [
        "macros",
        {"gen-files": {"scripts": ["generate.py"]}},
        {"mkdocstrings": {"handlers": {"python": python}}},
    ]
    body = "{{ 6 * 7 }} [feed][zoo.feed]\n\n<!-- form: send_note -->"
    built = show(
        page(form(), body=body), files, TOOLS, theme=MATERIAL, plugins=plugins, strict=True
    )
    assert agent.confirmed()["status"] == "success"
    assert agent.call({}, "read_page")["result"].startswith(f"42 [feed]({built.url}api/#zoo.feed")
    assert "Feeds the walrus." in agent.call({"url": "api/#zoo.feed"}, "read_page")["result"]
    tab.goto(f"{built.url}made/")
    assert agent.call({}, "find_row")["result"] == [{"a": "1"}]


@pytest.mark.parametrize("first", [True, False])
def test_encryptcontent(build, tab, agent, first):
    secret = page(form("find_aardvark", lookup="t.csv", autosubmit=True), body="# Page\nBilberry")
    files = {
        "index.md": "# Home",
        "secret.md": secret.replace("---", "---\npassword: Long and odd 7 passphrase!", 1),
        "t.csv": "a\nCormorant",
    }
    plugins = ["search", "encryptcontent"]
    plugins.insert(0 if first else 2, "webmcp")
    built = build(files, {**TOOLS, "inspector": True}, plugins=plugins)
    assert [built.files_holding(word) for word in ("aardvark", "Bilberry", "Cormorant")] == [[]] * 3
    tab.goto(f"{built.url}secret/")
    assert agent.call({"query": "bilberry"}, "search_docs")["result"] == []
    tab.fill("#mkdocs-content-password", "Long and odd 7 passphrase!")
    tab.keyboard.press("Enter")
    assert agent.call({}, "find_aardvark")["result"] == [{"a": "Cormorant"}]


def test_a_form_in_a_panel_with_no_tab_button_takes_a_call(show, tab, agent):
    panel = '<div class="tabbed-content"><!-- form: send_note --></div>'
    declared = form(template="{title}", language="text", fields=[{"name": "title"}])
    show(page(declared, body=f'<div class="tabbed-set">{panel}</div>'))
    errors = []
    tab.on("pageerror", lambda error: errors.append(error.message))
    assert agent.confirmed({"title": "Hello"})["result"] == "Hello"
    assert errors == []


STEPS = f"# Steps\n\n{tabs(Linux='Bilberry', Windows=fence('run <project-id> -v'))}"


def assert_section_works(tab, agent):
    answer = agent.call({"choice": "Windows", "project": "theirs"}, "get_steps")
    assert answer["result"] == "# Steps\n\n```sh\nrun theirs -v\n```\n"
    assert answer["url"] == tab.url
    tab.click(".tabbed-labels >> text=Windows")
    tab.fill("[name=project]", "mine")
    expect(tab.get_by_text("run mine -v")).to_be_visible()


ROWS = page(table(), body=f"# Rows\n\n{grid('Name', '[Bilberry](#rows)', 'Cormorant')}")


def assert_table_works(tab, agent):
    assert rows_for(agent, query="bil") == [{"name": f"[Bilberry]({tab.url}#rows)"}]
    tab.fill("webmcp-form [name=query]", "cor")
    sees(tab, "Cormorant")


@pytest.mark.parametrize(
    ("secret", "assert_works"),
    [(page(section(True, PROJECT), body=STEPS), assert_section_works), (ROWS, assert_table_works)],
    ids=["section", "table"],
)
def test_a_part_of_an_encrypted_page(build, tab, agent, secret, assert_works):
    files = {"a/b.md": secret.replace("---", "---\npassword: Long and odd 7 passphrase!", 1)}
    built = build(files, plugins=["search", "encryptcontent"], **material())
    assert built.files_holding("Bilberry") == []
    tab.goto(f"{built.url}a/b/")
    tab.fill("#mkdocs-content-password", "Long and odd 7 passphrase!")
    tab.keyboard.press("Enter")
    assert_works(tab, agent)


ways_of_building = pytest.mark.parametrize(
    ("path", "url", "config"),
    [
        ("a/b.md", "a/b.html", {"use_directory_urls": False, "site_url": None}),
        ("a/b.md", "a/b/", {"plugins": [{"minify": {"minify_html": True}}, "print-site"]}),
        ("a/b.de.md", "de/a/b/", {"plugins": [{"i18n": {"languages": LANGUAGES}}]}),
        ("blog/posts/b.md", "blog/2030/01/31/steps/", {"plugins": ["blog"]}),
    ],
    ids=["no directories", "minify and print-site", "static-i18n", "blog"],
)


@ways_of_building
def test_a_section(build, tab, agent, path, url, config):
    steps = page(section(True, PROJECT), body=STEPS).replace("---", "---\ndate: 2030-01-31", 1)
    built = build({"index.md": "# Home", path: steps}, **material(), **config)
    assert built.files_holding("toolname=") == [re.sub("/$", "/index.html", url)]
    tab.goto(built.url + url)
    assert_section_works(tab, agent)


@ways_of_building
def test_a_table(build, tab, agent, path, url, config):
    files = {
        "index.md": "# Home",
        path: ROWS.replace("---", "---\ndate: 2030-01-31\nslug: steps", 1),
    }
    tab.goto(build(files, **material(), **config).url + url)
    assert_table_works(tab, agent)


def test_a_sections_text_goes_with_its_page(build):
    files = {"../forms.yml": shared(section(True, PROJECT)), "index.md": "# Home", "b.md": STEPS}
    built = build(files, {"shared_forms": "forms.yml"}, **material())
    assert len(built.files_holding("Bilberry")) == 2
    (built.project / "docs/b.md").write_text("# No more steps")
    assert not build_project(built.project / "mkdocs.yml", built.site, dirty=True).failed
    assert built.files_holding("Bilberry") == []


def test_print_site(build, tab, agent):
    by_hand = '<form toolname="find_it" tooldescription="d"><button>Go</button></form>'
    files = {name: page(form(), body=f"# Walrus\n{by_hand}") for name in ("index.md", "b.md")}
    built = build(files, theme=MATERIAL, plugins=["webmcp", "print-site"])
    tab.goto(f"{built.url}print_page/")
    assert (built.text("print_page/index.html").count("<button>Go"), agent.tools()) == (2, {})
    tab.goto(built.url)
    until(tab, lambda: len(agent.tools()) == 2)
    assert built.tools["send_note"]["_meta"][META]["pages"] == ["./", "b/"]


@pytest.mark.parametrize("options", [{}, TOOLS])
def test_a_dirty_build_gives_the_manifest_of_a_clean_one(build, options):
    built = build(
        {**SITE, "b.md": page(form("send_other")), "c.md": page(form("send_gone"))}, options
    )
    (built.project / "docs/b.md").write_text(page(form("send_changed")))
    (built.project / "docs/c.md").unlink()
    untouched = (built.site / "index.html").stat().st_mtime_ns
    dirty = build_project(built.project / "mkdocs.yml", built.site, dirty=True)
    assert [name for name in dirty.tools if "send" in name] == ["send_changed", "send_note"]
    if options:
        page_list = json.loads(dirty.text("assets/webmcp/site.json"))["pages"]
        assert len(json.loads(dirty.text(f"assets/webmcp/{page_list}"))["pages"]) == 3
    else:
        assert (built.site / "index.html").stat().st_mtime_ns == untouched
