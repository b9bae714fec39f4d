"""Zensical and `finish` give what MkDocs gives."""

import gzip
import json
import re
import shutil
import sys

import pytest

from tests.support import issue_forms
from tests.support.checks import run_verify
from tests.support.sites import REPOSITORY, THEMES, form, page, write_files
from tests.support.zensical import (
    COMMAND,
    ZENSICAL,
    Project,
    both_files,
    contents,
    messages,
    page_list,
)

TOML_WHEN_SLOW = ["mkdocs.yml", pytest.param("zensical.toml", marks=pytest.mark.slow)]
NOTICE = "has to run: mkdocs-webmcp finish"
VERSIONS = """\
---
webmcp:
  forms:
    - name: get_version
      description: Get the version as a command.
      fields: [{name: python, label: Aardvark, options: [3.9, 3.10, NO]}]
      template: "{python}"
      language: text
---
# The `version`

!!! note
    Before.
    <!-- form: get_version -->

`<!-- form: in_code -->`
"""
BY_HAND = '<form toolname="find_it" tooldescription="Find it."><button>Go</button></form>'
PARTIAL = (REPOSITORY / "mkdocs_webmcp/_internal/render/templates/webmcp/form.html").read_text()


def shared(*names):
    where = [{"name": "page", "type": "hidden", "default": "{page.title} {page.url}"}]
    return json.dumps({"forms": [form(name, pages=["guide/*"], fields=where) for name in names]})


def forms_in(built):
    element = re.compile(r"(?s)<webmcp-form.*?</webmcp-form>")
    found = {path: element.findall(path.read_text("utf-8")) for path in built.site.rglob("*.html")}
    return {path.relative_to(built.site): forms for path, forms in found.items() if forms}


def assert_same(project):
    ours, theirs = project.built, project.mkdocs()
    assert not theirs.failed
    assert ours.manifest == theirs.manifest
    assert forms_in(ours) == forms_in(theirs)
    assert page_list(ours) == page_list(theirs)
    data = "assets/webmcp/data"
    assert contents(ours.site / data) == contents(theirs.site / data)
    assert ours.files_holding("<webmcp-s") == ours.files_holding("<webmcp-end") == []


@pytest.mark.parametrize("file", TOML_WHEN_SLOW)
def test_both_builders_agree_through_a_sites_life(tmp_path, file):
    files = {
        "index.md": VERSIONS,
        "guide/README.md": f"# Guide\n\n{BY_HAND}",
        "guide/é b.md": page(form("find_row", lookup="t.csv"), body="# A & B\n"),
        "guide/more-things/only-front-matter.md": page(form(), body=""),
        "german.md": "---\nlang: de\ntitle: Deutsch\n" + page(form("send_german"))[4:],
        "bug.md": issue_forms.PAGE,
        "t.csv": "a\nold",
        "../forms.yml": shared("rate_old", "rate_gone"),
        "../theme/webmcp/form.html": PARTIAL.replace("webmcp-buttons", "webmcp-buttons mine"),
        issue_forms.FILE: issue_forms.BUG,
    }
    project = Project(tmp_path, files, file).configure(
        {"shared_forms": "forms.yml", "site_tools": True, "strings": {"cancel": "Stop"}},
        [{"redirects": {"redirect_maps": {"old.md": "bug.md"}}}],
        ["admonition", "pymdownx.highlight"],
        theme={**THEMES["material"], "language": "fr", "custom_dir": "theme"},
        site_url="https://example.org/docs/",
        repo_url=issue_forms.REPO,
        exclude_docs="*.csv",
    )
    built = project.build()
    assert_same(project)
    assert "3.10" in json.dumps(built.tools["get_version"]["inputSchema"])
    assert all(text in built.text() for text in ("webmcp-buttons mine", ">Stop<", ">Envoyer<"))
    assert page_list(built)["redirects"] == {"old.md": "./bug/"}
    assert '<link rel="webmcp" href="/docs/webmcp.json">' in built.text("404.html")

    cold = contents(built.site)
    project.finish()
    assert contents(built.site) == cold
    project.build()
    assert_same(project)

    changes = {
        "docs/index.md": VERSIONS.replace("get_version", "get_release"),
        "docs/t.csv": "a\nnew",
        "forms.yml": shared("rate_new"),
    }
    write_files(tmp_path, changes)
    (tmp_path / "docs/german.md").unlink()
    project.build()
    assert_same(project)
    assert {"get_release", "rate_new"} <= built.tools.keys()

    # These need no new build.
    write_files(tmp_path, {"docs/t.csv": "a\nnewer", "forms.yml": shared()})
    project.finish()
    assert_same(project)
    (tmp_path / "docs/t.csv").unlink()
    project.zensical()
    assert messages(project.finish(status=1)) == project.mkdocs().messages(0)


@pytest.mark.slow
def test_the_sample_site_has_the_same_tools_and_passes_verify(tmp_path):
    shutil.copytree(REPOSITORY / "sample_site", tmp_path / "sample_site")
    shutil.copy(REPOSITORY / "mkdocs.yml", tmp_path)
    project = Project(tmp_path)
    built, docs = project.built, tmp_path / "sample_site"

    def assert_sound():
        assert built.manifest == project.mkdocs().manifest
        result = run_verify(built.site)
        assert result.returncode == 0, result.stdout + result.stderr

    project.build()
    assert_sound()
    cold = built.manifest
    project.build()
    project.finish("--strict")
    assert built.manifest == cold

    for name, old, new in [
        ("install.md", "get_install_command", "get_setup_command"),
        ("forms.yml", "    description: ", "    description: Anew. "),
        ("data/flights.csv", "Taipei", "Tainan"),
    ]:
        text = (docs / name).read_text("utf-8")
        assert old in text
        (docs / name).write_text(text.replace(old, new), "utf-8")
    project.build()
    assert "get_setup_command" in built.tools
    assert built.tools["rate_page"]["description"].startswith("Anew.")
    assert_sound()


@pytest.mark.slow
@pytest.mark.parametrize("file", both_files)
def test_the_manuals_set_up(tmp_path, file):
    manual = (REPOSITORY / "docs/zensical.md").read_text("utf-8")
    config = re.search(rf'(?s)title="{file}"\n(.*?)```', manual)[1]
    name = "site_name: Docs\n" if file == "mkdocs.yml" else '[project]\nsite_name = "Docs"\n'
    project = Project(tmp_path, {"index.md": page(form())})
    # TOML is also typed without the quotes.
    for text in dict.fromkeys([config, config.replace('"', "")]):
        (tmp_path / file).write_text(name + text)
        assert {"send_note", "search_docs"} <= project.build().tools.keys()


@pytest.mark.parametrize(
    "config",
    [
        {"nav": [{"Top": ["z/b.md", {"Deep": [{"Named": "a.md"}]}]}, "index.md"]},
        {"use_directory_urls": False},
    ],
)
def test_the_navigation_is_the_same(tmp_path, config):
    files = dict.fromkeys(["index.md", "a.md", "z/b.md", "z/API_x/c.md", "zz.md"], "Text.")
    project = Project(tmp_path, files).configure({"site_tools": True}, **config)
    project.build()
    assert_same(project)


def test_a_navigation_that_a_plugin_makes(tmp_path):
    summary = "- Top\n    - [B](b.md)\n    - [A](a.md)\n- [Home](index.md)\n"
    files = {"index.md": "# Home", "a.md": "# A", "b.md": "# B", "SUMMARY.md": summary}
    built = Project(tmp_path, files).configure({"site_tools": True}, ["literate-nav"]).build()
    listed = [(entry["url"], entry["nav"]) for entry in page_list(built)["pages"]]
    assert listed[:3] == [("b/", ["Top"]), ("a/", ["Top"]), ("", [])]


@pytest.mark.parametrize("file", both_files)
def test_mistakes_have_the_same_file_line_and_code(tmp_path, file):
    files = {
        "index.md": page(form(feilds=[]), form("send_b"), body="# A\n\n<!-- form: send_c -->"),
        "cut.md": VERSIONS.replace("as a command", "in #help"),
        "late.md": "\n" + page(form("send_late")),
        "links.md": page(form("send_l", intro="[a](draft.md) [b](gone.md) [c](no.md)")),
        "typo.md": page(form("send_t"), body="<!-- from: send_t -->"),
        "draft.md": "# Draft",
        "gone.md": "# Gone",
        "folder/.meta.yml": "webmcp: {forms: [{name: send_m}], exclud: true}",
        "folder/a.md": "# A",
        "../forms.yml": "forms:\n  - name: send_s\n    handler: echo.js",
    }
    project = Project(tmp_path, files, file).configure(
        {"shared_forms": "forms.yml", "ignore": ["undescribed-parameter"]},
        ["meta", "offline"],
        draft_docs="draft.md",
        exclude_docs="gone.md",
    )
    project.zensical()
    theirs = project.mkdocs()
    # One message points into the configuration file, where each kind of file has its own lines.
    config_line = re.compile(r"^\.\./(mkdocs\.yml|zensical\.toml):\d+")
    ours = [config_line.sub("", text) for text in messages(project.finish(status=1))]
    assert sorted(ours) == sorted(config_line.sub("", text) for text in theirs.messages(0))
    assert set(theirs.codes()) >= {
        "broken-link", "misread-text", "front-matter", "missing-key",
        "offline", "stray-marker", "unknown-form", "unknown-key",
    }  # fmt: skip


@pytest.mark.parametrize("line", ["description: Note: x", "name: send_again", "\tx: y"])
def test_front_matter_that_zensical_may_give_up_on(tmp_path, line):
    broken = f"---\nwebmcp:\n  forms:\n    - name: send_note\n      {line}\n---\n# A"
    project = Project(tmp_path, {"index.md": page(form("send_a")), "a.md": broken}).configure()
    project.run(*ZENSICAL, "build")
    first = messages(project.finish(status=1))
    assert set(first) <= set(project.mkdocs().messages())
    assert any(message.startswith("a.md:5: ") for message in first)


@pytest.mark.parametrize("file", TOML_WHEN_SLOW)
def test_options_are_checked_with_the_same_messages(tmp_path, file):
    project = Project(tmp_path, {"index.md": "<!-- form: x -->"}, file).configure()
    project.zensical()
    assert "[stray-marker]" in project.finish()
    project.finish("--strict", status=1)
    for options, status in [
        ({"site_tools": "yes"}, 2),
        ({"manifest": "../x.json"}, 2),
        ({"shared_forms": "missing.yml"}, 2),
        ({"inspector": "always"}, 2),
        ({"ignore": ["vague-nme"]}, 2),
        ({"strings": {"submt": "Go"}}, 2),
        ({"site_tool": True, "ignore": "stray-marker"}, 1),
    ]:
        project.configure(options)
        said = re.search("Plugin 'webmcp' option.*", project.finish("-s", status=status))[0]
        assert any(said in record.getMessage() for record in project.mkdocs().records)


def test_what_stays_out_of_which_output(tmp_path):
    files = {
        "index.md": VERSIONS,
        "a.md": page(form("send_a"), body="Pangolin", exclude=True),
        "private/.meta.yml": "webmcp: {exclude: true}",
        "private/b.md": page(form("send_b"), body="Pangolin"),
        "gone.md": page(form("send_c"), body="Pangolin"),
        "draft.md": page(form("send_d"), body="Pangolin"),
        "own.html": "<head></head><body></body>",
    }
    plugins = ["meta", {"llmstxt": {"sections": {"All": ["*.md"]}, "full_output": "full.txt"}}]
    project = Project(tmp_path, files).configure(
        {"site_tools": True},
        plugins,
        site_url="https://example.org/",
        exclude_docs="gone.md",
        draft_docs="draft.md",
    )
    built = project.build()
    assert "Before." in built.text("search.json")
    for name in ("search.json", "full.txt", "index.md"):
        assert not re.search("Choose|finish|webmcp", built.text(name)), name
    assert "Aardvark: 3.10" in built.text("search.json")
    assert built.text("index.md").startswith("# The")
    assert [name for name in built.tools if name.startswith("send")] == []
    assert [entry["url"] for entry in page_list(built)["pages"]] == [""]
    assert [name for name in built.files_holding("Pangolin") if "webmcp" in name] == []
    assert 'toolname="send_b"' in built.text("private/b/index.html")
    assert built.text("own.html") == files["own.html"]


@pytest.mark.parametrize("plugins", [[], [{"minify": {"minify_html": True}}]])
def test_what_is_marked_stays_out_of_the_search(tmp_path, plugins):
    source = """# A
        Aardvark `<p data-search-exclude>`

        <div data-search-exclude>Koala</div>

        ## Old { data-search-exclude }
        Dingo
        """.replace("    ", "")
    project = Project(tmp_path, {"index.md": source})
    built = project.configure({"site_tools": True}, plugins, ["attr_list"]).build()
    indexed = b"".join(gzip.decompress(f.read_bytes()) for f in built.site.rglob("*.pf_fragment"))
    assert re.findall(b"Aardvark|Koala|Dingo", indexed) == [b"Aardvark"]
    assert "&lt;p data-search-exclude" in built.text()
    assert "Koala" not in built.text("search.json")
    assert built.files_holding("carried") == []


def test_among_its_blog_feeds_minifier_and_mkdocstrings(tmp_path):
    post = page(form(), body="# Post\n\n<!-- form: send_note -->\n\n<!-- more -->\n\nAfter.")
    files = {
        "index.md": page(form("send_a"), body="::: thing\n\n<!-- form: send_a -->\n\nAfter."),
        "blog/index.md": "# Blog",
        "blog/posts/post.md": post.replace("---\n", "---\ndate: 2024-01-02\n", 1),
        "../thing.py": '"""A docstring."""',
    }
    minify = {"minify": {"minify_html": True, "htmlmin_opts": {"remove_comments": True}}}
    plugins = [
        "blog",
        "mkdocstrings",
        minify,
        {"rss": {"use_git": False, "abstract_chars_count": -1}},
    ]
    project = Project(tmp_path, files)
    built = project.configure({}, plugins, site_url="https://example.org/").build()
    assert "After." in built.text("feed_rss_created.xml")
    assert "After." in built.text("feed_json_created.json")
    pages = ["blog/2024/01/02/post/index.html", "index.html"]
    assert built.files_holding("<webmcp-form") == pages
    assert all(re.search("(?s)</webmcp-form>.*After", built.text(name)) for name in pages)
    assert "A docstring." in built.text()
    assert [built.files_holding(text) for text in (NOTICE, "webmcp-slot", "webmcp-end")] == [[]] * 3


@pytest.mark.slow
def test_an_unfinished_site_says_so(tmp_path):
    project = Project(tmp_path, {"index.md": page(form()), "a.md": "# A"}).configure()
    for _ in ("cold", "cached", "cached again"):
        assert "mkdocs-webmcp finish" in project.zensical().stderr
        assert project.built.files_holding(NOTICE) == ["a/index.html", "index.html"]
    result = run_verify(project.built.site)
    assert (result.returncode, "mkdocs-webmcp finish" in result.stderr) == (2, True)

    project.finish()
    project.configure({"enabled": False}).finish()
    assert project.built.files_holding("webmcp") == []


def test_finish_says_why_it_cannot_run(tmp_path):
    project = Project(tmp_path, {"index.md": page(form())})
    assert "-f" in project.finish(status=2)
    assert "other.yml" in project.finish("-f", "other.yml", status=2)
    write_files(tmp_path, {"bad.toml": "[project", "bad.yml": "- a"})
    for name in ("bad.toml", "bad.yml"):
        assert "cannot be read" in project.finish("-f", name, status=2)
    assert "zensical build" in project.configure().finish(status=2)
    project.configure(markdown_extensions=[]).zensical()
    assert "markdown_extensions" in project.finish(status=2)
    project.configure().build()
    (tmp_path / "docs/index.md").rename(tmp_path / "docs/moved.md")
    assert "'index.md' has gone since the build" in project.finish(status=2)
    assert "send_note" in project.built.tools
    shutil.rmtree(tmp_path / ".cache")
    assert "zensical build" in project.finish(status=2)


@pytest.mark.parametrize(
    ("change", "status", "said"),
    [
        ("pass", 0, "Zensical 9.9.9 is untested"),
        ("del zensical.config._yaml_load", 2, "does not work with Zensical 9.9.9"),
    ],
)
def test_an_untested_version_is_named(tmp_path, change, status, said):
    project = Project(tmp_path, {"index.md": "# Home"}).configure()
    project.zensical()
    later = f"import zensical.config; zensical.version = lambda: '9.9.9'; {change}; {COMMAND[-1]}"
    ran = project.run(sys.executable, "-c", later, "finish", "--strict")
    assert (ran.returncode, said in ran.stderr) == (status, True), ran.stderr


def test_one_file_knows_zensicals_internals():
    files = (REPOSITORY / "mkdocs_webmcp").rglob("*.py")
    uses = re.compile(r"(?m)^\s*(from|import) zensical")
    assert [file.name for file in files if uses.search(file.read_text("utf-8"))] == ["internals.py"]


def test_the_extension_does_nothing_under_mkdocs(tmp_path):
    import zensical.extensions.context  # noqa: F401

    project = Project(tmp_path, {"index.md": VERSIONS})
    with_it = project.configure().mkdocs().text()
    assert project.configure(markdown_extensions=[]).mkdocs().text() == with_it
