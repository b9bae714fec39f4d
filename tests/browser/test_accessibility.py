"""Every field type and state, in every theme: axe, narrow screens, keyboard, RTL and CSP."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from mkdocs_webmcp._internal.model.form import ALL_TYPES, CHOICE_TYPES
from tests.support.sections import EXTENSIONS, PROJECT, fence, section, tabs
from tests.support.sites import THEMES, form, page

FIELDS = [
    {"name": "hidden", "type": "hidden"},
    {"name": "optional", "type": "radio", "options": ["a", "b"]},
    {"name": "several", "options": ["a", "b"], "multiple": True},
    *(
        {"name": kind, "type": kind, "help": "A *hint* with `code` and [a link](index.md)."}
        | ({"options": ["a", "b"]} if kind in CHOICE_TYPES else {})
        | ({"required": True} if kind in {"text", "checkbox", *CHOICE_TYPES} else {})
        for kind in sorted(ALL_TYPES - {"hidden"})
    ),
]
VALUES = {"text": "x" * 80, "select": "a", "radio": "a", "checkbox": True, "checkboxes": ["a"]}
QUERY = {"fields": [{"name": "q", "type": "search"}], "autosubmit": True}
OTHERS = [
    form("get_text", template="pip install " + "x" * 80, **QUERY),
    form("get_rows", lookup="t.csv", **QUERY),
    form("get_link", link="https://example.org/", **QUERY),
    form("get_hits", search=True, **QUERY),
]
INDEX = page(form(title="All types", fields=FIELDS), *OTHERS, body="# Walrus", inspector=True)
FILES = {"t.csv": ",".join(f"column{n}" for n in range(12)) + "\n" + "walrus," * 11 + "x"}
OVERFLOWING = """() => [...document.querySelectorAll("webmcp-form *")].filter((node) =>
  !node.closest(".webmcp-scroll *") && node.getBoundingClientRect().right > innerWidth
).map((node) => node.outerHTML.slice(0, 80))"""


def violations(tab, selector="webmcp-form"):
    found = Axe().run(tab, context=selector).response["violations"]
    return [
        (rule["id"], node["html"], node["failureSummary"])
        for rule in found
        for node in rule["nodes"]
    ]


@pytest.mark.parametrize("theme", THEMES)
def test_a_sections_form_passes_too(show, tab, theme):
    tab.set_viewport_size({"width": 360, "height": 740})
    body = f"# Page\n\n<!-- form: get_steps -->\n\n{tabs('A', 'B')}{fence('run <project-id> -v')}"
    index = page(section(True, PROJECT), body=body)
    show(index, theme=THEMES[theme], markdown_extensions=EXTENSIONS)
    tab.fill("[name=project]", "trips")
    assert violations(tab, ".webmcp-value") == []
    tab.fill("[name=project]", "my trips")
    expect(tab.locator("webmcp-form")).to_have_attribute("data-state", "error")
    assert (violations(tab), tab.evaluate(OVERFLOWING)) == ([], [])


def call_the_others(agent):
    for other in OTHERS:
        assert agent.call({"q": "walrus"}, other["name"])["result"]


@pytest.mark.parametrize(
    "theme",
    [
        pytest.param(theme, marks=() if theme == "material" else pytest.mark.slow)
        for theme in [*THEMES, "mkdocs-dark"]
    ],
)
def test_axe_finds_nothing_and_all_fits_360_pixels(show, tab, agent, theme):
    tab.set_viewport_size({"width": 360, "height": 740})
    tab.emulate_media(reduced_motion="reduce")
    show(INDEX, FILES, theme=THEMES.get(theme, {**THEMES["mkdocs"], "color_mode": "dark"}))

    def check(state):
        expect(tab.locator("#webmcp-send_note")).to_have_attribute("data-state", state)
        assert violations(tab) == []
        assert tab.evaluate(OVERFLOWING) == []

    assert violations(tab) == []
    agent.call()
    check("error")
    tab.fill("[name=text]", "mine")
    tab.check("[name=optional][value=b]")
    offered = agent.offer(VALUES)
    expect(tab.get_by_role("button", name="Review")).to_be_visible()
    check("waiting")
    tab.get_by_role("button", name="Cancel").click()
    offered.answer()
    tab.click("h1")
    call = agent.start(VALUES)
    check("waiting")
    for key in ("Tab", "Enter"):
        tab.keyboard.press(key)
    call.answer()
    call_the_others(agent)
    check("success")
    tab.click("text=WebMCP inspector")
    tab.click("summary:text-is('get_text')")
    assert violations(tab, "webmcp-inspector") == []


def test_by_keyboard_alone(show, tab, agent):
    fields = [{"name": "text"}, {"name": "boxes", "type": "checkboxes", "options": ["a", "b"]}]
    show(page(form(fields=fields, template="{text} {boxes}")), theme=THEMES["material"])
    call = agent.fill({"text": "x"})
    expect(tab.get_by_role("status")).to_be_focused()
    for key in ("Tab", "Tab", "Enter"):
        tab.keyboard.press(key)
    assert "cancelled" in call.answer()["error"]
    for key in ("Shift+Tab", "Shift+Tab", "Space", "Shift+Tab", "Shift+Tab", "n", "Enter"):
        tab.keyboard.press(key)
    expect(tab.locator(".webmcp-result code")).to_have_text("n b")
    for key in ("Tab", "Tab", "Tab", "Tab", "Enter"):
        tab.keyboard.press(key)
    expect(tab.get_by_role("button", name="Copied")).to_be_focused()


BARE_THEME = {"../bare/main.html": "<!doctype html><head></head><body>{{ page.content }}</body>"}
STRICT = (
    "default-src 'none'; script-src 'self'{}; style-src 'self'; connect-src 'self'; img-src 'self'"
)


def test_under_a_strict_content_security_policy(show, tab, agent, api):
    """The theme is bare, since the usual ones have inline scripts of their own."""
    api.headers["Content-Security-Policy"] = STRICT.format(" 'wasm-unsafe-eval'")
    tab.add_init_script(
        "addEventListener('securitypolicyviolation', (e) => window.broke = e.blockedURI)"
    )
    show(
        INDEX, FILES | BARE_THEME, {"site_tools": True}, theme={"name": None, "custom_dir": "bare"}
    )
    assert agent.confirmed(VALUES)["status"] == "success"
    call_the_others(agent)
    assert agent.call({}, "read_page")["result"].startswith("# Walrus\n")
    expect(tab.get_by_text("WebMCP inspector")).to_be_visible()
    assert tab.evaluate("() => window.broke") is None

    api.headers["Content-Security-Policy"] = STRICT.format("")
    tab.reload()
    assert "wasm-unsafe-eval" in agent.call({"query": "walrus"}, "search_docs")["error"]
