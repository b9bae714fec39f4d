"""What the theme's search, and ours, get of declared forms."""

import gzip
import json

import pytest

from tests.support.sites import build_project, form, page
from tests.support.zensical import Project

FIELD = {"name": "os", "label": "Okapi", "type": "radio", "options": ["a", "b"], "default": "a"}
PICKER = form("get_command", title="Pick & go", fields=[FIELD], template="get walrus-{os}")
LOOKUP = form("find_rows", lookup="rows.csv", fields=[{"name": "city"}])
RATING = form("rate_page", title="Helpful?", fields=[FIELD])
BUILDERS = ["mkdocs", "material", "zensical"]


def project_with(folder, builder, files, shared=(), options=(), plugins=(), **config):
    (folder / "forms.yml").write_text(json.dumps({"forms": list(shared)}))
    if builder == "mkdocs":
        config["theme"] = "mkdocs"
    options = {**dict(options), **({"shared_forms": "forms.yml"} if shared else {})}
    project = Project(folder, {**files, "rows.csv": "city\nTromso\n"})
    return project.configure(options, ["search", *plugins], ["attr_list"], **config)


def pages_with(built, *words):
    """For each word, the pages under which the theme's index has it."""
    if (built.site / "search.json").exists():
        items = json.loads(built.text("search.json"))["items"]
    else:
        items = json.loads(built.text("search/search_index.json"))["docs"]
    return [
        sorted({item["location"].partition("#")[0] for item in items if word in item["text"]})
        for word in words
    ]


def built(project, builder):
    return project.build() if builder == "zensical" else project.mkdocs()


@pytest.mark.parametrize("builder", BUILDERS)
def test_a_title_leads_to_its_page_and_a_label_does_not(tmp_path, builder):
    files = {
        "index.md": "# Home",
        "own.md": page(form(title="Quokka report", fields=[FIELD])),
        "top.md": page(
            form("send_it", title="Quokka report"), body="<!-- form: send_it -->\n\n# Top"
        ),
        "few/a.md": "# A",
        "few/b.md": "# B",
    }
    site = built(project_with(tmp_path, builder, files, [RATING | {"pages": "few/"}]), builder)
    found = pages_with(site, "Quokka report", "Helpful?", "Okapi")
    assert found == [["own/", "top/"], ["few/a/", "few/b/"], []]
    assert site.text("own/index.html").count("<p>Quokka") == 0
    assert "Okapi" in site.text("own/index.html")


@pytest.mark.parametrize("builder", BUILDERS)
def test_a_shared_sheet_is_indexed_on_the_first_page_that_searches_may_show(tmp_path, builder):
    files = {f"p{number:02}.md": "# Page" for number in range(12)} | {
        "index.md": "---\nsearch: {exclude: true}\n---\n# Home",
        "a.md": "# A\n\n## Out { data-search-exclude }",
    }
    shared = [each | {"pages": "*"} for each in (PICKER, LOOKUP, RATING)]
    nav = ["index.md", "a.md", "p05.md", "p00.md"]
    site = built(project_with(tmp_path, builder, files, shared, nav=nav), builder)
    assert pages_with(site, "walrus-b", "Tromso", "Pick &", "Helpful?") == [["p05/"]] * 4
    assert "walrus-b" in site.text("p11/index.html")


def test_each_language_has_the_sheet_once_also_past_an_encrypted_page_and_when_dirty(tmp_path):
    files = {"locked.md": "---\npassword: a long passphrase 42!\n---\n# Home"}
    files |= {
        f"{name}{suffix}.md": f"# {name}{suffix}"
        for name in ("open", "rest")
        for suffix in ("", ".de")
    }
    languages = [{"locale": "en", "name": "E", "default": True}, {"locale": "de", "name": "D"}]
    plugins = [{"i18n": {"languages": languages}}, "encryptcontent"]
    project_with(tmp_path, "material", files, [PICKER | {"pages": "*"}], plugins=plugins)
    for dirty in (False, True):
        site = build_project(tmp_path / "mkdocs.yml", tmp_path / "site", dirty=dirty)
        assert pages_with(site, "walrus-b") == [["de/open/", "open/"]]
        assert "walrus" not in site.text("locked/index.html")


def test_the_site_tools_index_a_shared_sheet_once(tmp_path):
    files = {"index.md": "# Home", "a.md": "# A", "b.md": "# B"}
    shared = [PICKER | {"pages": "*"}]
    site = project_with(tmp_path, "material", files, shared, {"site_tools": True}).mkdocs().site
    pages = [gzip.decompress(file.read_bytes()) for file in site.rglob("*.pf_fragment")]
    assert [sum(word in text for text in pages) for word in (b"walrus-b", b"Pick & go")] == [1, 3]
