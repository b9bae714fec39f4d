"""The option `llms_txt`: the index, the pages' Markdown copies, and the pointers to both."""

import logging
import os
import re
import sys
from urllib.error import HTTPError
from urllib.parse import unquote, urljoin
from urllib.request import urlopen

import pytest
from bs4 import BeautifulSoup
from markdown import markdown

from mkdocs_webmcp._internal import site_tools
from mkdocs_webmcp._internal.site_tools import search_index
from tests.support.serving import eventually, serving
from tests.support.sites import build_project, form, page, write_files, write_project
from tests.support.zensical import ZENSICAL, Project, contents

URL = "https://example.org/docs/"
ON = {"llms_txt": True, "ignore": ["vague-name"]}
SECRET = page(form("send_secret"), body="# Secret title\n\nSecret words.", exclude=True)
FILES = {
    "index.md": "# Home\n\n[Setup](guide/setup.md#steps), [odd](<guide/ö (1).md>).\n\n"
    "- [Secret title](hidden.md)",
    "guide/setup.md": page(form(), body="# Setup\n\n## Steps\n\n[Up](../index.md) ![A](a.png)"),
    "guide/ö (1).md": "---\ntitle: A [b](c)\ndescription: |\n  One\n  ## *two*\n---\nNo heading.",
    "guide/a.png": b"",
    "last.md": "# Last",
    "loose.md": "# Loose",
    "hidden.md": SECRET,
}
NAV = [
    "index.md",
    {"Guide": ["guide/setup.md", {"Deep": ["guide/ö (1).md"]}]},
    {"Secret section": ["hidden.md"]},
    "last.md",
]
INDEX = f"""\
# Test

> About it.

The links below lead to pages as Markdown. The manifest [webmcp.json]({URL}webmcp.json) has the \
schema of each WebMCP tool that the site's pages offer to an agent in a browser.

## Pages

- [Home]({URL}index.md)

## Guide

- [Setup]({URL}guide/setup/index.md)
- [Deep / A \\[b\\](c)]({URL}guide/%C3%B6%20%281%29/index.md): One ## \\*two\\*

## Pages (2)

- [Last]({URL}last/index.md)

## Other pages

- [Loose]({URL}loose/index.md)

## Tools

- [send_note]({URL}guide/setup/index.md): Send a note to the team.
"""


@pytest.fixture
def build(tmp_path):
    def build(files=FILES, options=ON, *, dirty=False, **config):
        config_file = write_project(tmp_path, files, options, **config)
        built = build_project(config_file, tmp_path / "site", dirty=dirty)
        assert not built.failed, built.messages()
        return built

    return build


def texts(site):
    files = [*site.rglob("*.md"), *site.rglob("llms.txt")]
    return {file.relative_to(site).as_posix(): file.read_text("utf-8") for file in files}


def targets(html, path, selector, base=URL):
    """The files of the site that the selected links lead to, from the file at `path`."""
    for tag in BeautifulSoup(html, "html.parser").select(selector):
        url = urljoin(base + path, tag.get("href") or tag["src"]).partition("#")[0]
        assert url.startswith(base), (path, url)
        yield unquote(url.removeprefix(base)) + "index.html" * url.endswith("/")


def check_links(site, base=URL):
    assert texts(site)
    for path, text in texts(site).items():
        linked = list(targets(markdown(text), path, "a,img", base))
        assert [each for each in linked if not (site / each).is_file()] == [], path
        if path.endswith(".md"):
            original = path.removesuffix(".md") + ".html"
            html = (site / original).read_text("utf-8")
            assert list(targets(html, original, "link[type='text/markdown']", base)) == [path]
            [index] = targets(html, original, "body > [hidden]:first-child a", base)
            assert linked[:2] == [original, index]
            assert list(targets(html, original, "link[rel=describedby]", base)) == [index]
            assert [each for each in linked[2:] if each.endswith(".html")] == [], path
            assert path in targets(markdown(texts(site)[index]), index, "a", base)


def test_the_index_follows_the_navigation_and_comes_without_a_search(build):
    built = build(nav=NAV, site_url=URL, site_description="About it.")
    assert built.text("llms.txt") == INDEX
    assert built.text("guide/ö (1)/index.md").endswith("\n\n# A \\[b\\](c)\n\nNo heading.\n")
    assert built.codes(logging.INFO) == []
    assert not (built.site / "assets/webmcp/site.json").exists()
    assert not (built.site / "assets/webmcp/search").exists()
    check_links(built.site)


def test_the_index_names_the_site_tools(build):
    built = build(options={**ON, "site_tools": True})
    assert "`search_docs`" in built.text("llms.txt")


@pytest.mark.parametrize("site_url", [URL, None])
@pytest.mark.parametrize("directories", [True, False])
def test_links_work_from_where_each_file_stands(build, site_url, directories):
    languages = [{"locale": "en", "name": "E", "default": True}, {"locale": "de", "name": "D"}]
    built = build(
        {**FILES, "last.de.md": "# Zuletzt"},
        plugins=[{"i18n": {"languages": languages}}, {"minify": {"minify_html": True}}],
        site_url=site_url,
        use_directory_urls=directories,
    )
    check_links(built.site)
    assert "Zuletzt" in built.text("de/llms.txt")
    assert "Zuletzt" not in built.text("llms.txt")
    assert ("de/last/index.md" if directories else "de/last.md") in texts(built.site)


def built_by(builder, folder, files, options=ON, **config):
    project = Project(folder, files).configure(options, **config)
    return project.build() if builder == "zensical" else project.mkdocs()


LINKS = f"""\
# Links

[a](guide/setup.md#steps) [b][ref] [c]({URL}guide/setup/#steps) [d](/docs/last) [e](#links)

| Page |
|---|
| [f](<guide/ö (1).md>) |

[g]({URL}guide/setup/?os=mac) [h]({URL}nowhere/) [i](../../last/) [j](https://example.com/docs/)

`[k]({URL}last/)` [l](guide/a.png)

[ref]: index.md
"""


@pytest.mark.parametrize("builder", ["mkdocs", "zensical"])
def test_a_link_leads_to_the_copy_of_its_page_and_any_other_stays(tmp_path, builder):
    built = built_by(builder, tmp_path, {**FILES, "links.md": LINKS}, site_url=URL)
    links = dict(re.findall(r"\[(\w)\]\((.*?)\)", built.text("links/index.md")))
    assert links.pop("i").endswith("/../last/")
    assert links == {
        "a": f"{URL}guide/setup/index.md#steps",
        "b": f"{URL}index.md",
        "c": f"{URL}guide/setup/index.md#steps",
        "d": f"{URL}last/index.md",
        "e": f"{URL}links/index.md#links",
        "f": f"{URL}guide/%C3%B6%20%281%29/index.md",
        "g": f"{URL}guide/setup/?os=mac",
        "h": f"{URL}nowhere/",
        "j": "https://example.com/docs/",
        "k": f"{URL}last/",
        "l": f"{URL}guide/a.png",
    }


@pytest.mark.parametrize("builder", ["mkdocs", "zensical"])
def test_a_blogs_views_have_their_posts(tmp_path, builder):
    def post(day, body, more=""):
        return f"---\ndate: 2024-01-0{day}\ncategories: [News]\n{more}---\n{body}"

    files = {
        "index.md": "# Home",
        "blog/index.md": "# Blog",
        "blog/posts/a.md": post(1, "# Old\n\nOldest words."),
        "blog/posts/b.md": post(2, "# New\n\nOpening words.\n\n<!-- more -->\n\nThe rest."),
        "blog/posts/c.md": post(3, "# Secret\n\nSecret words.", "webmcp: {exclude: true}\n"),
    }
    plugins = [{"blog": {"pagination_per_page": 2}}]
    copies = texts(built_by(builder, tmp_path, files, plugins=plugins, site_url=URL).site)
    new = f"## [New]({URL}blog/2024/01/02/new/index.md)\n\nJanuary 2, 2024\n\nOpening words.\n"
    for view in ("blog", "blog/archive/2024", "blog/category/news"):
        assert new in copies[f"{view}/index.md"]
        assert not re.search("The rest|Oldest", copies[f"{view}/index.md"])
        assert f"[2]({URL}{view}/page/2/index.md)" in copies[f"{view}/index.md"]
        assert "Oldest words." in copies[f"{view}/page/2/index.md"]
    assert "Secret" not in str(copies)


@pytest.mark.parametrize("canonical", [None, "latest"])
def test_links_stay_in_their_version(build, monkeypatch, canonical):
    monkeypatch.setenv("MIKE_DOCS_VERSION", "1.0")
    built = build(plugins=[{"mike": {"canonical_version": canonical}}], site_url=URL)
    check_links(built.site, f"{URL}1.0/")
    assert (URL in built.text("llms.txt")) == (canonical is None)


def test_private_pages_are_in_no_file_and_have_no_copy(build):
    public = page(form("send_secret"), body="# Secret title")
    files = {
        **FILES,
        "draft.md": public,
        "locked.md": public.replace("---\n", "---\npassword: x\n", 1),
        "team/.meta.yml": "webmcp: {exclude: true}",
        "team/index.md": public,
        "moved.md": public,
    }
    plugins = ["encryptcontent", {"redirects": {"redirect_maps": {"moved.md": "last.md"}}}]
    built = build(files, plugins=plugins, draft_docs="draft.md")
    assert len(texts(built.site)) == 6
    assert not re.search("(?i)secret|hidden|draft|locked|team/|moved", str(texts(built.site)))
    for name in ("hidden", "locked", "team", "moved"):
        assert "text/markdown" not in built.text(f"{name}/index.html")


def test_dirty_builds_follow_the_option_and_the_pages(build, tmp_path):
    build(options={})
    built = build({}, dirty=True)
    check_links(built.site)

    (tmp_path / "docs/loose.md").unlink()
    built = build({"last.md": SECRET}, dirty=True)
    assert not re.search("(?i)loose|last|secret", str(texts(built.site)))
    assert "text/markdown" not in built.text("last/index.html")
    assert built.codes(logging.INFO) == []

    (built.site / "loose/index.html").unlink()  # MkDocs leaves the page of a deleted source.
    for off in ({}, {**ON, "enabled": False}):
        assert texts(build({}, dirty=True).site)
        built = build({}, off, dirty=True)
        assert texts(built.site) == {}
        assert built.files_holding("llms.txt") == built.files_holding("text/markdown") == []


def test_the_authors_file_wins_even_if_it_is_older_than_ours(build, tmp_path):
    build()
    write_files(tmp_path, {"docs/llms.txt": "Mine"})
    os.utime(tmp_path / "docs/llms.txt", (1, 1))
    built = build({}, dirty=True)
    assert built.text("llms.txt") == "Mine"
    assert built.codes(logging.INFO) == ["path-taken"]
    assert "# Last" in built.text("last/index.md")
    assert texts(build({}, {}, dirty=True).site) == {"llms.txt": "Mine"}


def test_it_needs_no_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pagefind_bin", None)
    monkeypatch.delitem(sys.modules, search_index.__name__)
    monkeypatch.setattr(site_tools, "search_index", search_index)
    built = build_project(write_project(tmp_path, FILES, ON), tmp_path / "site")
    assert not built.failed
    assert "# Last" in built.text("last/index.md")


@pytest.mark.parametrize(
    "command",
    [[sys.executable, "-m", "mkdocs", "serve", "--livereload", "--dirty"], [*ZENSICAL, "serve"]],
    ids=["mkdocs", "zensical"],
)
@pytest.mark.slow
def test_a_server_follows_the_pages_and_leaves_out_its_drafts(tmp_path, command):
    Project(tmp_path, {**FILES, "draft.md": "# Draft"}).configure(ON, draft_docs="draft.md")
    with serving(tmp_path, *command) as url:
        index = eventually(f"{url}llms.txt", lambda text: f"[Last]({url}last/index.md)" in text)
        assert "Draft" not in index
        write_files(tmp_path / "docs", {"last.md": SECRET, "loose.md": "# Changed"})
        eventually(f"{url}loose/index.md", lambda text: "# Changed" in text)
        eventually(f"{url}llms.txt", lambda text: "last/" not in text and "[Setup]" in text)
        with pytest.raises(HTTPError, match="404"):
            urlopen(f"{url}last/index.md")


THEIRS = {"llmstxt": {"sections": {"Theirs": ["last.md"]}}}


def check_theirs_won(built, message):
    assert "## Theirs" in built.text("llms.txt")
    assert "llms.txt" not in built.text("last/index.md")
    assert "llms.txt" in built.text("loose/index.md")
    assert ": llms.txt, last/index.md. [path-taken]" in message


@pytest.mark.parametrize("plugins", [[THEIRS, "webmcp"], ["webmcp", THEIRS]])
def test_another_plugins_files_win(build, plugins):
    built = build(plugins=plugins, site_url=URL)
    check_theirs_won(built, *built.messages(logging.INFO))


def test_zensical_gives_the_same_files(tmp_path):
    config = {"nav": NAV, "site_url": URL, "site_description": "About it."}
    project = Project(tmp_path, FILES).configure(ON, **config)
    site = project.build().site
    assert texts(site) == texts(project.mkdocs().site)
    check_links(site)

    before = contents(site), (site / "llms.txt").stat().st_mtime_ns
    assert "path-taken" not in project.finish()
    assert (contents(site), (site / "llms.txt").stat().st_mtime_ns) == before
    for off in ({}, {**ON, "enabled": False}):
        project.configure(ON, **config).finish()
        project.configure(off, **config).finish()
        assert texts(site) == {}
        assert project.built.files_holding("llms.txt") == []

    project.configure(ON, [THEIRS], **config).zensical()
    check_theirs_won(project.built, project.finish())
