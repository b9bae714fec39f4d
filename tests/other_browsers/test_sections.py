"""A page's one choice, the reader's values in its code, and its filtered tables."""

import pytest

from tests.support import choice_stories
from tests.support.choice_stories import FEATURES, Story
from tests.support.page_tables import grid, table
from tests.support.sections import PROJECT, fence, material, section
from tests.support.sites import page


@pytest.mark.parametrize("name", FEATURES)
@pytest.mark.parametrize("seed", range(4))
def test_no_story_shows_two_systems(build, reader, name, seed):
    files, settings = choice_stories.site(name)
    Story(reader, build(files, **settings).url, name, seed).tell(20)


def test_a_value_shows_in_the_code_and_is_remembered(build, reader):
    body = f"# Page\n\n{fence('deploy <project-id> --now')}"
    index = page(section(True, PROJECT | {"remember": True}), body=body)
    url = build({"index.md": index}, **material()).url
    reader.open(url)
    reader.find("webmcp-form[data-state]")
    reader.type("project", "trips")
    reader.sees("pre", "deploy trips --now")
    reader.open(url)
    reader.sees("pre", "deploy trips --now")
    reader.type("project", " x")
    reader.sees("pre", "deploy <project-id> --now")


def test_a_table_is_filtered_and_a_jump_clears_the_filter(build, reader):
    europe, asia = grid("Code", "OSL", "ZRH"), grid("Code", "HND", "KIX { #kix }")
    body = f"# Page\n\n[Osaka](#kix)\n\n## Europe\n\n{europe}## Asia\n\n{asia}"
    reader.open(build({"index.md": page(table(), body=body)}, **material()).url)
    reader.sees(".webmcp-result", "4 of 4")
    reader.type("query", "zrh")
    reader.until(lambda: reader.text("td").split(), ["ZRH"].__eq__)
    assert "Asia" not in reader.text("article h2")
    reader.click("article [href='#kix']")
    reader.until(lambda: reader.text("td").split(), ["OSL", "ZRH", "HND", "KIX"].__eq__)
    reader.holds("find_row")
