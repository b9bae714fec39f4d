"""`replaces`: the reader's values in the page's code."""

import pytest
from playwright.sync_api import expect

from tests.support.agent import until
from tests.support.sections import EXTENSIONS, PROJECT, fence, inside, material, section, shared
from tests.support.sites import INSTANT, THEMES, page
from tests.support.zensical import Project

FIELD = "[name=project]"
VALUES = "mark.webmcp-value"
COMMAND = "deploy --project <project-id> https://<project-id>.example.org"


def code(tab):
    return tab.locator("pre > code")


def type_in(tab, text, selector=FIELD):
    tab.click(selector)
    tab.keyboard.press("ControlOrMeta+A")
    tab.keyboard.press("Delete")
    tab.keyboard.type(text)


@pytest.mark.parametrize("language", ["sh", "yaml", "html", "python", "powershell", "text"])
def test_the_value_shows_and_goes_and_the_colours_stay(show, tab, language):
    show(page(section(True, PROJECT), body=f"# Page\n\n{fence(COMMAND, language)}"), **material())
    before, spans = code(tab).inner_html(), code(tab).locator("span").count()
    type_in(tab, "trips")
    expect(code(tab)).to_have_text("deploy --project trips https://trips.example.org")
    expect(tab.locator(VALUES)).to_have_text(["trips", "trips"])
    assert code(tab).locator("span").count() == spans
    type_in(tab, "")
    expect(code(tab)).to_have_text(COMMAND)
    assert code(tab).inner_html() == before


@pytest.mark.parametrize("text", ["a b", "<img/src=x/onerror=alert(1)>", "$(id)", "-rf", "$&"])
def test_a_value_that_is_not_plain_leaves_the_pages_own_text(show, tab, agent, text):
    show(page(section(True, PROJECT), body=f"# Page\n\n{fence(COMMAND)}"), **material())
    type_in(tab, text)
    expect(tab.locator("webmcp-form")).to_contain_text("letters, digits")
    expect(code(tab)).to_have_text(COMMAND)
    assert "letters, digits" in agent.call({"project": text}, "get_steps")["fields"]["project"]


def test_an_option_is_text_whatever_it_holds(show, tab, agent):
    option = "<b>$& *a*</b>"
    field = PROJECT | {"options": [option]}
    show(page(section(True, field), body=f"# Page\n\n{fence('run <project-id>')}"), **material())
    tab.select_option(FIELD, option)
    expect(code(tab)).to_have_text(f"run {option}")
    assert f"run {option}\n" in agent.call({"project": option}, "get_steps")["result"]


def test_only_whole_texts_in_the_sections_code_are_replaced(show, tab, agent):
    fields = [
        {"name": "project", "replaces": ["PROJECT", "<id>"]},
        {"name": "zone", "replaces": "PROJECT-ZONE"},
    ]
    body = (
        f"# Page\n\n{fence('PROJECT')}## Steps\n\nPROJECT is `PROJECT`, as in `use PROJECT`.\n\n"
        f"### Deeper\n\n{fence('MY_PROJECT PROJECTS éPROJECT PROJECT/x<id>y PROJECT-ZONE')}"
        f"## Next\n\n{fence('PROJECT')}"
    )
    show(page(section("Steps", *fields), body=body), **material())
    # One value is the other field's text, and is not replaced again.
    type_in(tab, "PROJECT-ZONE")
    type_in(tab, "z", "[name=zone]")
    replaced = "MY_PROJECT PROJECTS éPROJECT PROJECT-ZONE/xPROJECT-ZONEy z"
    expect(tab.locator("article code")).to_have_text(
        ["PROJECT", "PROJECT", "use PROJECT-ZONE", replaced, "PROJECT"]
    )
    assert agent.call({"project": "PROJECT-ZONE", "zone": "z"}, "get_steps")["result"] == (
        "## Steps\n\nPROJECT is `PROJECT`, as in `use PROJECT-ZONE`.\n\n"
        f"### Deeper\n\n```sh\n{replaced}\n```\n"
    )
    expect(tab.locator("h2#steps + webmcp-form")).to_be_visible()


def copied_after_click(tab):
    tab.evaluate("navigator.clipboard.writeText('')")
    tab.click("[data-clipboard-target]")
    return until(tab, lambda: tab.evaluate("navigator.clipboard.readText()"))


def test_the_text_that_an_author_gives_the_copy_button_takes_the_value(show, tab):
    block = fence("$ run <project-id>", '{ .sh data-copy="run <project-id>" }')
    show(page(section(True, PROJECT), body=f"# Page\n\n{block}"), **material("content.code.copy"))
    for typed, copied in [("trips", "run trips"), ("", "run <project-id>")]:
        type_in(tab, typed)
        assert copied_after_click(tab) == copied


@pytest.mark.parametrize(("first", "copied"), [("", "run tours"), ("trips", "$ run tours")])
def test_a_text_that_a_script_has_stored_for_copying_is_never_stale(show, tab, first, copied):
    block = fence("$ run <project-id>")
    show(page(section(True, PROJECT), body=f"# Page\n\n{block}"), **material("content.code.copy"))
    type_in(tab, first)
    without_prompt = code(tab).text_content().removeprefix("$ ").strip()
    button = tab.locator("[data-clipboard-target]")
    button.evaluate("(node, text) => node.dataset.clipboardText = text", without_prompt)
    type_in(tab, "tours")
    assert copied_after_click(tab) == copied


@pytest.mark.parametrize("style", ["table", "inline", "pymdownx-inline"])
@pytest.mark.parametrize("builder", ["material", "zensical"])
def test_copy_takes_what_is_shown_beside_numbers_and_annotations(
    build, www, origin, tab, builder, style
):
    source = "id: <project-id> # (1)!\nsize: 2"
    block = fence(source, 'yaml linenums="1"') + inside("1.  A note.", fence("undo <project-id>"))
    size = {"name": "size", "replaces": "2"}
    files = {"index.md": page(section(True, PROJECT, size), body=f"# Page\n\n{block}")}
    settings = material("content.code.copy", "content.code.annotate")
    extensions = [{"pymdownx.highlight": {"linenums_style": style}}, "pymdownx.superfences"]
    if builder == "zensical":
        project = Project(www / f"copy-{style}", files)
        project.configure(extensions=extensions, theme=settings["theme"]).build()
        tab.goto(f"{origin}/copy-{style}/site/")
    else:
        tab.goto(build(files, theme=settings["theme"], markdown_extensions=extensions).url)
    tab.wait_for_selector(".md-annotation")
    type_in(tab, "trips")
    type_in(tab, "9", "[name=size]")
    expect(tab.locator(VALUES)).to_have_text(["trips", "9"])
    tab.click("[data-clipboard-target] >> nth=0")
    copied = until(tab, lambda: tab.evaluate("navigator.clipboard.readText()"))
    # With numbers in the code itself, the theme copies them too.
    first, second = ("1", "2") if style == "inline" else ("", "")
    assert copied.split() == [f"{first}id:", "trips", f"{second}size:", "9"]
    # The marker never stops pulsing.
    tab.click(".md-annotation__index", force=True)
    expect(tab.locator(".md-tooltip--active code")).to_have_text("undo trips")


@pytest.mark.parametrize("theme", ["mkdocs", "readthedocs"])
def test_it_outlasts_a_highlighter_in_the_browser(build, tab, theme):
    """The script stands in for highlight.js, which redraws each block from its text."""
    redraw = """addEventListener("DOMContentLoaded", () => {
      for (const code of document.querySelectorAll("pre code")) {
        code.replaceChildren(...code.textContent.split(/\\b/).map((textContent) =>
          Object.assign(document.createElement("span"), { textContent, className: "hljs" })));
      }
    })"""
    index = page(section(True, PROJECT | {"remember": True}), body=f"# Page\n\n{fence(COMMAND)}")
    files = {"index.md": index, "redraw.js": redraw}
    tab.goto(build(files, theme=THEMES[theme], extra_javascript=["redraw.js"]).url)
    type_in(tab, "trips")
    tab.reload()
    expect(tab.locator(f".hljs {VALUES}")).to_have_text(["trips", "trips"])
    type_in(tab, "")
    expect(code(tab)).to_have_text(COMMAND)


def test_code_that_is_redrawn_later_still_takes_the_value(show, tab):
    show(page(section(True, PROJECT), body=f"# Page\n\n{fence('run <project-id>')}"), **material())
    type_in(tab, "trips")
    type_in(tab, "")
    code(tab).evaluate("(node) => node.textContent = node.textContent")
    type_in(tab, "tours")
    expect(code(tab)).to_have_text("run tours")


@pytest.mark.parametrize("theme", [THEMES["material"], INSTANT], ids=["loads", "instant"])
def test_one_shared_form_gives_a_site_its_placeholders(build, tab, agent, theme):
    region = {"name": "region", "label": "Region", "replaces": "REGION", "remember": True}
    links = "[One](index.md) [Two](deep/two.md) [None](none.md)\n\n"
    files = {
        "../forms.yml": shared(section(True, PROJECT | {"remember": True}, region)),
        "index.md": f"# One\n\n{links}{fence('one <project-id> REGION')}",
        "deep/two.md": f"# Two\n\n[Home](../index.md)\n\n{fence('two <project-id>')}",
        "none.md": "# None\n",
    }
    built = build(files, {"shared_forms": "forms.yml"}, theme=theme, markdown_extensions=EXTENSIONS)
    assert "webmcp-form" not in built.text("none/index.html")
    tab.goto(built.url)
    type_in(tab, "trips")
    type_in(tab, "north", "[name=region]")
    tab.click("article >> text=Two")
    expect(code(tab)).to_have_text("two trips")
    expect(tab.locator("[name=region]")).to_be_hidden()
    assert "two <project-id>" in agent.call({"region": "x"}, "get_steps")["result"]
    type_in(tab, "tours")
    tab.go_back()
    expect(code(tab)).to_have_text("one tours north")
    type_in(tab, "")
    tab.click("article >> text=Two")
    expect(code(tab)).to_have_text("two <project-id>")
    expect(tab.locator(FIELD)).to_be_empty()


def test_a_link_fills_the_field_and_is_not_remembered(show, tab):
    declared = section(True, PROJECT | {"remember": True}, share=True)
    built = show(page(declared, body=f"# Page\n\n{fence('run <project-id>')}"), **material())
    tab.goto(f"{built.url}?project=theirs")
    expect(code(tab)).to_have_text("run theirs")
    tab.goto(built.url)
    tab.wait_for_selector("webmcp-form[data-state]")
    expect(code(tab)).to_have_text("run <project-id>")
