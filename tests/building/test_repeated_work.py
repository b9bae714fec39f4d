"""What many pages share is read once in a build and anew in the next, and fits each page."""

import json
import sys
from contextlib import contextmanager

import yaml
from bs4 import BeautifulSoup

from tests.support.sites import build_project, form, page


@contextmanager
def files_opened():
    paths, is_watching = [], True

    def watch(event, arguments):
        if is_watching and event == "open":
            paths.append(str(arguments[0]))

    # Python cannot remove an audit hook, so this one falls silent instead.
    sys.addaudithook(watch)
    try:
        yield paths
    finally:
        is_watching = False


def published_data(built):
    return [json.loads(file.read_bytes()) for file in built.site.glob("assets/webmcp/data/*")]


def test_a_data_file_is_read_once_in_each_build(build):
    files = {
        f"p{n}.md": page(form(f"find_{n}", lookup="rows.csv", fields=[{"name": name}]))
        for n, name in enumerate(["city", "city", "CITY"])
    }
    files["q.md"] = page(
        form(title="{vars.city}", vars={"city": {"from": "docs/rows.csv#/0/city"}})
    )
    built = build(files | {"rows.csv": "City\nOslo\n"})
    assert published_data(built) == [{"columns": [{"cells": ["Oslo"]}]}]

    (built.project / "docs/rows.csv").write_text("City\nLima\n")
    with files_opened() as paths:
        again = build_project(built.project / "mkdocs.yml", built.site)
    assert sum(path.endswith("rows.csv") for path in paths) == 1
    assert again.tools["send_note"]["title"] == "Lima"
    assert published_data(again) == [{"columns": [{"cells": ["Lima"]}]}]


def test_a_shared_form_fits_each_page(build, tmp_path):
    fields = [
        {"name": "team", "options": ["a", "b"], "required": True},
        {"name": "why", "help": "See [B](b.md)."},
        {"name": "page", "type": "hidden", "default": "{page.url}"},
    ]
    shared = tmp_path / "forms.yml"
    shared.write_text(yaml.safe_dump({"forms": [form(fields=fields, pages="*.md")]}))
    files = {"a.md": "# A", "b.md": "# B", "c.md": "# C", "x/d.md": "---\nlang: de\n---\n# D"}
    built = build(files, {"shared_forms": str(shared)})
    for url, link in {"a/": "../b/", "b/": "./", "c/": "../b/", "x/d/": "../../b/"}.items():
        soup = BeautifulSoup(built.text(f"{url}index.html"), "html5lib")
        assert soup.select_one(".webmcp-help a")["href"] == link
        assert soup.select_one("[name=page]")["value"] == built.url + url
    assert len(built.manifest["tools"]) == 1
