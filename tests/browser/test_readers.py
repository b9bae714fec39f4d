"""A template before its script has run, without scripts, and on paper."""

import pytest
from playwright.sync_api import expect

from tests.support.browsers import new_tab
from tests.support.pickers import FIELDS, picker
from tests.support.sites import THEMES, form, page

RESULT = ".webmcp-result"
CODE = f"{RESULT} code"
SYSTEM = FIELDS[1] | {"default": "windows"}
BREW = {"value": "brew", "when": {"os": "linux"}}
RICH = {
    "blocks": [{"title": "First", "text": "echo '<{os}>' " + "long " * 30}, {"text": "ls {tool}"}],
    "links": {"Guide": "plain.md"},
    "note": "Read **this** and [that](plain.md).",
}
OTHERS = [
    {"name": "size", "type": "select", "options": ["s", "m"], "default": "m"},
    {"name": "mirror", "type": "select", "options": ["eu", "us"]},
    {"name": "folder", "default": "here"},
]
PAGES = {
    "plain": picker(*OTHERS, share=True, template="{release} {tool} {size} {mirror} {folder}"),
    "stacked": picker(share=True, layout="stacked"),
    "rich": picker(template=RICH),
    "missing": picker({"name": "project", "required": True}, template="{project}"),
    "error": picker(template=[{"when": {"os": "linux"}, "error": "Not on {os}."}, {"text": "x"}]),
    "detect": form(fields=[SYSTEM | {"detect": "os"}], live=True, template="{os}"),
    "moved": picker(template="{tool}")
    | {"fields": [FIELDS[0], SYSTEM, FIELDS[2] | {"default": "brew", "options": ["pip", BREW]}]},
}
FILES = {f"{name}.md": page(declared) for name, declared in PAGES.items()}
DRAWN = """(host) => {
  const result = host.querySelector(".webmcp-result").cloneNode(true);
  for (const link of result.querySelectorAll("a")) link.href = link.href;
  for (const button of result.querySelectorAll("button")) button.replaceWith(button.textContent);
  // Material adds this.
  for (const block of result.querySelectorAll("pre")) block.removeAttribute("id");
  const attributes = (node) => [...node.attributes].map((it) => it.name + it.value).sort();
  const tree = (node) =>
    node.data ?? [node.localName, attributes(node), [...node.childNodes].map(tree)];
  return [...result.childNodes].map(tree);
}"""


@pytest.fixture(scope="module", params=["material", "mkdocs"])
def site(request, build):
    built = build(FILES, theme=THEMES[request.param], markdown_extensions=["pymdownx.highlight"])
    assert not built.failed, built.messages()
    return built


def open_without_our_script(tab, url):
    """Returns a function that lets the script in."""
    tab.route("**/page/form.js", lambda route: route.abort())
    tab.goto(url)

    def start():
        tab.unroute("**/page/form.js")
        tab.evaluate("import(document.querySelector('[src$=\"page/form.js\"]').src + '?again')")
        tab.wait_for_selector(f"webmcp-form[data-state] {RESULT} > *")

    return start


@pytest.mark.parametrize("width", [360, 1100])
def test_the_script_takes_over_the_same_answer_and_shifts_nothing(site, tab, width):
    tab.set_viewport_size({"width": width, "height": 800})
    host = tab.locator("webmcp-form")
    for name in PAGES:
        start = open_without_our_script(tab, f"{site.url}{name}/")
        before, drawn = host.locator("form").bounding_box(), host.evaluate(DRAWN)
        expect(tab.locator(f"{RESULT} > *").first).to_be_visible(visible=name != "moved")
        expect(host.get_by_role("button")).to_have_count(0)
        tab.evaluate(
            "window.empty = 0; (function look() { requestAnimationFrame(look);"
            f"empty += !document.querySelector('{RESULT}').firstChild }})()"
        )
        start()
        assert host.locator("form").bounding_box() == pytest.approx(before, abs=0.1), name
        assert name == "detect" or host.evaluate(DRAWN) == drawn, name
        assert tab.evaluate("empty") == 0, name
        expect(tab.locator(f"{RESULT} > *").first).to_be_visible()
        expect(tab.locator(".webmcp-sheet")).to_be_hidden()


def test_without_its_script_the_answer_shows_only_beside_the_defaults(site, tab):
    start = open_without_our_script(tab, f"{site.url}plain/")
    code = tab.locator(CODE)
    for change, undo in [
        (tab.get_by_label("uv").check, tab.get_by_label("pip").check),
        (tab.get_by_label("cli").check, tab.get_by_label("cli").uncheck),
        (
            lambda: tab.select_option("[name=size]", "s"),
            lambda: tab.select_option("[name=size]", "m"),
        ),
        (
            lambda: tab.select_option("[name=mirror]", "eu"),
            lambda: tab.select_option("[name=mirror]", ""),
        ),
    ]:
        change()
        expect(code).to_be_hidden()
        undo()
        expect(code).to_be_visible()
    tab.get_by_label("Folder").press_sequentially("t")
    expect(code).to_be_hidden()
    tab.keyboard.press("Tab")
    expect(code).to_be_hidden()
    start()
    expect(code).to_be_visible()
    expect(code).to_contain_text("there")


def test_the_sheet_replaces_the_fields_without_scripts_and_is_printed(site, browser, tab):
    with new_tab(browser, java_script_enabled=False) as reader:
        reader.goto(f"{site.url}stacked/")
        assert reader.locator(".webmcp-sheet").is_visible()
        assert not reader.locator("webmcp-form form").is_visible()
    tab.goto(f"{site.url}stacked/")
    tab.emulate_media(media="print")
    expect(tab.locator(".webmcp-sheet")).to_be_visible()
    expect(tab.locator(CODE)).to_be_visible()


def test_an_overridden_partial_gets_the_default_answer(build, tab, tmp_path):
    (tmp_path / "webmcp").mkdir()
    (tmp_path / "webmcp/form.html").write_text(
        "<form{{ form.attributes|attributes }}><i class='webmcp-results'></i>"
        "<section id=x class='mine webmcp-result'>\n</section>{{ form.fields|join }}</form>"
    )
    theme = THEMES["mkdocs"] | {"custom_dir": str(tmp_path)}
    open_without_our_script(tab, build({"index.md": page(picker())}, theme=theme).url)
    expect(tab.locator("section#x code")).to_have_text("pip stable linux x=")


def test_the_site_tools_find_the_sheet_and_tell_of_a_form_in_sentences(show, agent):
    fields = [{"name": "email"}, {"name": "category", "type": "select", "options": ["Bug", "Idea"]}]
    files = {"ask.md": page(form(title="Write to us", fields=fields))}
    show(page(picker(template="{tool} zebra")), files, {"site_tools": True})
    assert "brew zebra" in str(agent.call({"query": "zebra"}, "search_docs"))
    assert "```sh\\nbrew zebra" in str(agent.call({"url": "./"}, "read_page"))
    sentences = "Write to us. Send a note to the team. Asks for: Email, Category (Bug, Idea)."
    assert sentences in str(agent.call({"query": "category"}, "search_docs"))


@pytest.mark.parametrize("live", [True, False])
def test_a_lookups_sheet_shows_only_where_no_script_runs(build, browser, live):
    declared = form(lookup="t.csv", fields=[{"name": "code"}], live=live)
    built = build({"index.md": page(declared), "t.csv": "Code\nE1\nE2\n"})
    for scripts in (True, False):
        with new_tab(browser, java_script_enabled=scripts) as tab:
            tab.goto(built.url)
            assert tab.is_visible("[name=code]") == scripts
            cells = tab.locator(".webmcp-sheet td:visible").all_inner_texts()
            assert cells == ([] if scripts else ["E1", "E2"])


def test_a_lookups_sheet_is_printed_unless_the_reader_has_filtered(show, tab):
    declared = form(lookup="t.csv", fields=[{"name": "code"}], live=True)
    show(page(declared), {"t.csv": "Code\nE1\nE2\n"})
    tab.emulate_media(media="print")
    for text, words in [("e1", "Matches: 1."), ("none", "Nothing matches"), ("", "Matches: 2.")]:
        tab.fill("[name=code]", text)
        expect(tab.locator(RESULT)).to_contain_text(words)
        assert tab.is_visible(".webmcp-sheet") == (not text)
