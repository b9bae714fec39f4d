"""What a `section` answers, and that the reader's page stays as it was."""

import random
import re

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from tests.support.browsers import new_tab
from tests.support.sections import EXTENSIONS, PROJECT, fence, inside, material, section, tabs
from tests.support.sites import THEMES, page
from tests.support.ways import every_way

OS = {"name": "os", "label": "System"}
MARKER = "<!-- form: get_steps -->\n\n"
INSTALL = (
    "# Layover\n\nIntro.\n\n## Install\n\n"
    + tabs(Linux=tabs(pip=fence("pip install x"), apt="Use apt."), Windows="Use `py`.")
    + "### After that\n\n"
    + inside("1.  Check it:", tabs("Linux", "macOS"))
    + "## Next\n\nSee [the top](#layover).\n"
)


def result(agent, **values):
    answer = agent.call(values, "get_steps")
    assert answer["status"] == "success", answer
    return answer["result"]


@every_way
def test_the_chosen_tabs_stand_in_their_sets_places(show, agent):
    built = show(page(section("Install", OS), body=INSTALL), **material())
    assert agent.call({"os": "Linux", "choice": "pip"}, "get_steps") == {
        "status": "success",
        "result": "## Install\n\n```sh\npip install x\n```\n\n### After that\n\n"
        "1. Check it:\n\n   On Linux.\n",
        "url": f"{built.url}#install",
    }
    assert agent.start({"os": "BSD"}, "get_steps").refused()


def test_with_no_choice_it_is_what_read_page_gives(show, agent):
    built = show(page(section("Install"), body=INSTALL), None, {"site_tools": True}, **material())
    copy = agent.call({"url": f"{built.url}#install"}, "read_page")
    assert result(agent).strip() == copy["result"].strip()


def test_a_set_that_lacks_the_chosen_label_keeps_all_its_tabs(show, agent):
    show(page(section("Install", OS), body=INSTALL), **material())
    text = result(agent, os="Windows")
    assert "Use `py`." in text
    assert "apt" not in text
    assert re.findall(r"Tab \d of 2: (\w+)", text) == ["Linux", "macOS"]


def test_links_are_absolute_wherever_the_site_is_served(show, agent):
    body = "# Page\n\n[Here](#page), [there](deep/other.md#x).\n"
    files = {"deep/other.md": "# X"}
    built = show(page(section(), body=body), files, site_url="https://example.org/elsewhere/")
    assert f"[Here]({built.url}#page), [there]({built.url}deep/other/#x)." in result(agent)


def test_included_files_and_block_tabs_count(show, tmp_path, agent):
    (tmp_path / "steps.md").write_text(
        "## Steps\n\n/// tab | One\nA.\n///\n\n/// tab | Two\nB.\n///\n"
    )
    extensions = [
        {"pymdownx.snippets": {"base_path": str(tmp_path)}},
        {"pymdownx.blocks.tab": {"alternate_style": True}},
    ]
    show(page(section("Steps"), body='--8<-- "steps.md"\n'), markdown_extensions=extensions)
    assert result(agent, choice="Two") == "## Steps\n\nB.\n"


def generated_blocks(source, depth, numbers):
    """Prose and code, in tabs, lists and admonitions that hold one another."""
    blocks = []
    for _ in range(source.randint(1, 3)):
        kind, number = source.randrange(6 if depth else 2), next(numbers)
        if kind == 0:
            blocks.append(f"Words {number} on `<project-id>` and `run <project-id>`.\n\n")
        elif kind == 1:
            blocks.append(fence(f"run {number} '<project-id>'\n\n  > more # <project-id>"))
        elif kind < 4:
            labels = source.choice([["A", "B", "C"], ["X", "Y"]])
            source.shuffle(labels)
            blocks.append(
                tabs(**{it: generated_blocks(source, depth - 1, numbers) for it in labels})
            )
        else:
            opening = f"-   Item {number}" if kind == 4 else f'!!! note "Title {number}"'
            blocks.append(
                inside(opening, generated_blocks(source, depth - 1, numbers)) + "End.\n\n"
            )
    return "".join(blocks)


VISIBLE = """(selector) => [...document.querySelectorAll(`article :is(${selector})`)]
  .filter((node) => node.checkVisibility() && !node.closest("webmcp-form"))
  .map((node) => node.textContent)"""


@pytest.mark.parametrize("seed", range(4))
def test_the_answer_has_what_the_reader_sees(show, tab, agent, seed):
    blocks = generated_blocks(random.Random(seed), 3, iter(range(10_000)))
    body = f"# Page\n\n{MARKER}{tabs(*'ABC')}{tabs(*'XY')}{fence('<project-id>')}{blocks}"
    show(page(section(True, PROJECT), body=body), **material())
    tab.fill("[name=project]", "my-trips")
    for first, second in ("AX", "BY", "CX"):
        tab.check(f"[name=choice][value={first}]")
        tab.check(f"[name=choice_2][value={second}]")
        text = result(agent, project="my-trips", choice=first, choice_2=second)
        written = LexborHTMLParser(MarkdownIt().render(text))
        assert [it.text() for it in written.css("pre")] == tab.evaluate(VISIBLE, "pre > code")
        # The answer says of each admonition that it is a note.
        words = " ".join(it.text() for it in written.css("p")).replace("Note: ", "").split()
        assert words == " ".join(tab.evaluate(VISIBLE, "p")).split()


LOOKS = """[...document.querySelectorAll("article *")].filter((node) => node.checkVisibility())
  .map((it) => [it.innerText, it.value, it.checked, it.offsetTop, getComputedStyle(it).outline])"""


@every_way
def test_a_call_changes_nothing_that_the_reader_sees(show, tab, agent):
    body = f"# Page\n\n{MARKER}{tabs('Linux', 'Windows')}{fence('run <project-id> -v')}"
    show(page(section(True, OS, PROJECT), body=body), **material())
    tab.click("[name=project]")
    tab.keyboard.type("mi")
    expect(tab.locator("article pre")).to_contain_text("run mi -v")
    before = tab.evaluate(LOOKS)
    assert "On Windows.\n\n```sh\nrun theirs -v" in result(agent, os="Windows", project="theirs")
    assert agent.call({"project": "a b"}, "get_steps")["fields"].keys() == {"project"}
    assert tab.evaluate(LOOKS) == before
    tab.keyboard.type("ne")
    expect(tab.locator("article pre")).to_contain_text("run mine -v")
    assert "run <project-id> -v" in result(agent)


def test_a_form_in_a_closed_tab_does_not_open_it_for_a_call(show, tab, agent):
    body = f"# Page\n\n{tabs('Linux', Windows=MARKER + 'On Windows.')}"
    show(page(section(True, OS), body=body), **material())
    assert "On Windows." in result(agent, os="Windows")
    expect(tab.locator("#__tabbed_1_1")).to_be_checked()


def screenshot(browser, url, **options):
    with new_tab(browser, **options) as tab:
        tab.goto(url, wait_until="networkidle")
        return tab.screenshot(full_page=True, animations="disabled")


@pytest.mark.parametrize("theme", ["material", "mkdocs", "readthedocs"])
@pytest.mark.parametrize(
    ("fields", "marker", "scripts"),
    [
        ([OS], "", True),
        ([OS], "", False),
        ([OS, PROJECT], "", False),
        ([OS, PROJECT], MARKER, False),
    ],
    ids=["unseen", "unseen without scripts", "replaces without scripts", "marker without scripts"],
)
def test_the_page_looks_as_it_does_without_the_plugin(
    build, browser, theme, fields, marker, scripts
):
    steps = f"### First\n\n{tabs('Linux', 'Windows')}{fence('run <project-id> -v')}"
    body = f"# Page\n\n## Install\n\n{marker}{steps}{inside('!!! tip', tabs('Linux', 'macOS'))}"
    files = {"index.md": page(section("Install", *fields), body=body)}
    settings = {"theme": THEMES[theme], "markdown_extensions": EXTENSIONS}
    ours, plain = (build(files, {"enabled": it}, **settings) for it in (True, False))
    assert list(ours.tools) == ["get_steps"]
    assert "<webmcp-form" not in plain.text()
    pictures = [screenshot(browser, it.url, java_script_enabled=scripts) for it in (ours, plain)]
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize("theme", ["material", "mkdocs"])
def test_the_themes_search_is_as_it_is_without_the_plugin(build, theme):
    files = {"index.md": page(section("Install", OS), body=INSTALL)}
    settings = {"theme": THEMES[theme], "markdown_extensions": EXTENSIONS, "plugins": ["search"]}
    ours, plain = (build(files, {"enabled": it}, **settings) for it in (True, False))
    assert "<webmcp-form" in re.sub("(?s)<!--.*?-->", "", ours.text())
    assert ours.text("search/search_index.json") == plain.text("search/search_index.json")
