"""The agent names the page of a shared form, and a folder may be one language of a site."""

import pytest
import yaml

from mkdocs_webmcp._internal.cli.mcp_server import _whole_site
from tests.support.mcp_client import connect
from tests.support.sites import form, page

PLACE = {"name": "at", "type": "hidden", "default": "{page.title} at {page.url}"}


@pytest.fixture(scope="module")
def site(build):
    forms = [
        form("get_place", template="{at}", fields=[PLACE]),
        form("get_same", template="same"),
        form("rate", action="/api", share=True, fields=[{"name": "page"}, PLACE]),
    ]
    markers = "".join(f"<!-- form: {each['name']} -->\n\n" for each in forms)
    titles = {"index.md": "Home", "guide/a.md": "A", "größe.md": "G"}
    files = {path: f"# {title}\n\n{markers}" for path, title in titles.items()}
    files |= {"../forms.yml": yaml.safe_dump({"forms": forms}), "other.md": "# Other"}
    return build(files, {"shared_forms": "forms.yml"}, site_url="https://example.org/docs/")


@pytest.fixture(scope="module")
def client(site):
    with connect(site.url) as client:
        yield client


def test_a_form_runs_as_on_the_page_that_is_named(site, client):
    spellings = ["guide/a", "/guide/a/", "guide/a/index.html#part", f"{site.url}guide/a/"]
    for url in [*spellings, "https://example.org/docs/guide/a/"]:
        answer = client.call("get_place", {"page": url})
        assert answer["result"] == "A at https://example.org/docs/guide/a/"
    assert client.call("get_place", {"page": "größe"})["result"].startswith("G at")
    assert client.call("get_place")["result"] == "Home at https://example.org/docs/"
    assert client.tools()["get_same"].input_schema["properties"] == {}


def test_a_link_leads_to_the_page_that_is_named(site, client):
    assert list(client.tools()["rate"].input_schema["properties"]) == ["page", "page_2"]
    answer = client.call("rate", {"page": "7", "page_2": "guide/a/"})
    assert answer["result"] == f"{site.url}guide/a/#?page=7"
    assert "pass its URL as 'page_2'" in client.call("rate")["note"]


def test_a_page_without_the_form_is_refused(site, client):
    for url in ("other/", "https://example.com/guide/a/", "http://[", ["guide/a/"], 0):
        assert "not on that page" in client.call("rate", {"page_2": url})["fields"]["page_2"]
    problem = client.call("rate", {"page_2": "guid/a"})["fields"]["page_2"]
    assert problem.endswith(f"{site.url}guide/a/")


def test_the_folder_of_one_language(build):
    languages = [{"locale": "en", "name": "E", "default": True}, {"locale": "de", "name": "D"}]
    files = {
        "index.md": page(form("get_text", template="hello")),
        "index.de.md": page(form("get_text", template="hallo"), body="# Anfang"),
        "a/b.md": "# B",
    }
    built = build(files, {"site_tools": True}, plugins=[{"i18n": {"languages": languages}}])
    with connect(built.site / "de") as client:
        assert client.call("get_text")["result"] == "hallo"
        [hit] = client.call("search_docs", {"query": "Anfang"})["result"]
        assert "/de/" in hit["url"]
        assert "Anfang" in client.call("read_page", {"url": hit["url"]})["result"]
    for part in ("", "de", "a/b", "de/a/b"):
        assert _whole_site(built.site / part) == built.site
