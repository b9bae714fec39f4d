"""What `search_docs` finds, and in which order."""

import pytest

from tests.support.sites import form, page

PICKER = form(
    "get_command",
    title="Installer wizard",
    description="Build the command for your machine.",
    template="pip install {gpu}",
    fields=[{"name": "gpu", "label": "Graphics card", "options": ["cuda", "rocm"]}],
)
RATING = form("rate_page", description="Give your opinion.")
LANGUAGES = ["C", "C#", "C++"]
VERSIONS = ["1.12", "11.2", "1.1.2", "112"]
OWN = '<form toolname="own" tooldescription="Ask."><label>Shoe size <input name=s></label></form>'
FILES = {
    "index.md": "# Home\n\nEach client connects. Zell&shy;stofffabrik holds 2<sup>10</sup> bales.",
    "start.md": page(PICKER, body="# Start\n## Choose\n\n<!-- form: get_command -->\n\n## Next"),
    "own.md": OWN,
    "pool.md": "# Pool\nA socket, and a socket.\n## Size\nEight.\n## Socket options\nLinger.",
    "changelog.md": "# Changes\n\n## Socket options\n\nAdded socket options.",
    "codes.md": "# Codes\n\nE4041 is fatal. ![Sequence diagram](a.png)",
    **{f"l{n}.md": f"# Library\n\nThe {name} client connects." for n, name in enumerate(LANGUAGES)},
    **{f"n{n}.md": f"# Notes\n\nThis came with version {name}." for n, name in enumerate(VERSIONS)},
    **{f"r{n:02}.md": page(RATING) for n in range(12)},
}


@pytest.fixture(scope="module")
def site(build):
    return build(FILES, {"site_tools": True})


@pytest.fixture
def search(site, tab, agent):
    tab.goto(site.url)
    return lambda query: [
        hit | {"url": hit["url"].removeprefix(site.url)}
        for hit in agent.call({"query": query}, "search_docs")["result"]
    ]


def test_names_that_differ_in_punctuation_each_find_their_own_page(search):
    for number, name in enumerate(LANGUAGES):
        assert search(f"{name} client")[0]["url"].startswith(f"l{number}/"), name
    for number, name in enumerate(VERSIONS):
        assert search(name)[0]["url"].startswith(f"n{number}/"), name
    assert search("v1.12")[0]["url"].startswith("n0/")
    assert search("2.11") == search("F#") == search("E4042") == []


def test_soft_hyphens_do_not_hide_a_word_and_an_excerpt_keeps_a_power(search):
    for query in ("Zellstofffabrik", "Zell\u00adstofffabrik"):
        assert search(query)[0]["excerpt"].endswith("Zellstofffabrik holds 2^10 bales.")


def test_a_form_is_found_by_its_title_description_and_labels(search):
    for query in ("installer wizard", "my machine", "graphics card", "rocm"):
        [hit] = search(query)
        assert (hit["url"], hit["tools"]) == ("start/#choose", ["get_command"])
    assert search("shoe size")[0]["tools"] == ["own"]
    assert "tools" not in search("sequence diagram")[0]


def test_a_form_on_many_pages_is_found_once(search):
    assert [hit["url"] for hit in search("opinion")] == ["r00/#page"]


def test_the_section_about_it_comes_before_mentions_and_the_change_log(search):
    assert search("how do I set socket options")[0]["url"] == "pool/#socket-options"
    assert [hit["url"] for hit in search("pool size")][:1] == ["pool/#size"]
