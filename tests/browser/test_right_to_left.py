"""Right-to-left forms, judged by where the browser draws each character."""

import pytest
from playwright.sync_api import expect

from tests.support.agent import SUBMIT
from tests.support.drawing import LEFT_TO_RIGHT
from tests.support.sites import THEMES, form, page

ARABIC = {
    "material": {**THEMES["material"], "language": "ar"},
    "mkdocs": {**THEMES["mkdocs"], "locale": "ar"},
    "readthedocs": {**THEMES["readthedocs"], "locale": "ar"},
}
OPTIONS = {"cpp": "C++", "net": ".NET", "sharp": "عميل C# الجديد"}
FIELDS = [
    {"name": "site", "type": "url", "label": "URL الموقع", "help": "مثل https://example.org/a/."},
    {"name": "tool", "type": "radio", "options": OPTIONS, "help": "استخدم `--all` مع C++"},
    {"name": "kind", "options": OPTIONS},
    {"name": "level", "type": "range"},
]


@pytest.mark.parametrize("layout", ["stacked", "compact"])
@pytest.mark.parametrize("theme", ARABIC)
def test_a_form_mirrors_and_its_latin_texts_do_not(show, tab, agent, theme, layout):
    def seen(selector):
        return tab.locator(selector).first.evaluate(LEFT_TO_RIGHT)

    def x(selector):
        return tab.locator(selector).first.bounding_box()["x"]

    declared = form(fields=FIELDS, template="ls {site}", layout=layout, autosubmit=True)
    show(page(declared), theme=ARABIC[theme])
    expect(tab.locator("webmcp-form")).to_have_attribute("dir", "rtl")
    assert agent.call({"site": "https://example.org/"})["status"] == "success"

    assert x("label:has([value=cpp])") >= x("label:has([value=net])")
    assert x("[name=level]") > x(".webmcp-reading")
    expect(tab.locator(".webmcp-status")).to_have_css("border-left-width", "0px")
    expect(tab.locator("[name=site]")).to_have_css("direction", "ltr")
    assert seen("label:has([value=cpp])") == "C++"
    assert seen("label:has([value=net])") == ".NET"
    assert "C#" in seen("label:has([value=sharp])")
    assert seen(".webmcp-label").endswith("URL")
    assert seen(".webmcp-help").startswith(".https://example.org/a/ ")
    assert seen("fieldset .webmcp-help").startswith("C++ ")
    assert seen("fieldset code") == "--all"
    expect(tab.locator(".webmcp-status")).to_have_text("استخدم وكيل هذا النموذج.")
    assert seen(".webmcp-result code") == "ls https://example.org/"


def test_agents_get_the_texts_without_marks_of_direction(show, agent):
    built = show(page(form(fields=FIELDS, autosubmit=True)), theme=ARABIC["material"])
    agent.call()
    schema = agent.tools()["send_note"]["inputSchema"]
    assert schema == built.tools["send_note"]["inputSchema"]
    for name in ("tool", "kind"):
        assert schema["properties"][name]["anyOf"][-1]["title"] == OPTIONS["sharp"]
    assert 'label="عميل \u2066C#\u2069 الجديد"' in built.text()


def test_a_page_in_another_language_has_its_own_direction(show, tab):
    show(page(form()).replace("---", "---\nlang: en", 1), theme=ARABIC["material"])
    expect(tab.locator("webmcp-form form")).to_have_css("direction", "ltr")


def test_values_keep_their_order_in_a_sentence_and_agents_get_no_marks(show, tab, agent):
    def seen(selector):
        return tab.locator(selector).evaluate(LEFT_TO_RIGHT)

    options = ["pip", {"value": "C++", "when": "day"}]
    fields = [
        {"name": "low", "type": "number", "min": -2, "label": "فوق -3"},
        {"name": "day", "type": "date", "min": "2040-01-31"},
        {"name": "level", "type": "range", "min": -9, "default": -4},
        {"name": "tool", "type": "radio", "options": options, "default": "pip"},
    ]
    show(page(form(fields=fields)), theme=ARABIC["material"])
    assert agent.call({"low": -5})["fields"] == {"low": "لا يقل عن -2."}
    tab.fill("[name=low]", "-5")
    tab.fill("[name=day]", "2000-01-01")
    tab.click(SUBMIT)
    assert seen(".webmcp-error:has(+ [name=low])").startswith(".-2 ")
    assert seen(".webmcp-error:has(+ [name=day])").startswith(".2040-01-31 ")
    assert seen(".webmcp-field:has([name=low]) label").startswith("-3 ")
    assert seen(".webmcp-reading") == "-4"
    tab.check("[value='C++']")
    tab.fill("[name=day]", "")
    assert seen(".webmcp-note").startswith(".pip ")
    assert " C++ " in seen(".webmcp-note")


NOTES = [
    "C++ مطلوب من https://example.org/a/ فقط",
    "ثبّت **Visual** Studio ثم *مترجم C# الجديد* مع `--all`",
    "English first. Then C++!",
]


@pytest.mark.parametrize("theme", ARABIC)
@pytest.mark.parametrize("drawn_by", ["build", "script", "sheet"])
def test_a_note_keeps_its_latin_words_in_order(show, tab, agent, theme, drawn_by):
    cases = [{"when": {"line": str(n)}, "text": "ls", "note": it} for n, it in enumerate(NOTES)]
    cases[0]["links"] = [{"label": "دليل C++", "url": "https://example.org/"}]
    line = {"name": "line", "type": "radio", "options": ["0", "1", "2"]}
    forms = (
        form(f"get_{n}", fields=[line | {"default": str(n)}], template=cases, live=True)
        for n in range(3)
    )
    if drawn_by == "build":
        tab.route("**/assets/webmcp/**/*.js", lambda route: route.abort())
    show(page(*forms), theme=ARABIC[theme])
    notes, links = ".webmcp-remark", ".webmcp-result a"
    if drawn_by == "script":
        assert agent.call({}, "get_0")["note"] == NOTES[0]
        expect(tab.locator(".webmcp-result button:enabled")).to_have_count(3)
    elif drawn_by == "sheet":
        tab.emulate_media(media="print")
        notes, links = "#webmcp-get_0 .webmcp-answer > p:last-child", ".webmcp-answer a"
    first, second, third = (it.evaluate(LEFT_TO_RIGHT) for it in tab.locator(notes).all())
    assert first.endswith(" C++")
    assert " https://example.org/a/ " in first
    assert second.startswith("--all ")
    assert " C# " in second
    assert " Visual Studio " in second
    assert third == NOTES[2]
    assert tab.locator(links).first.evaluate(LEFT_TO_RIGHT).startswith("C++ ")
    assert tab.locator(notes).first.text_content() == NOTES[0]


def test_a_note_in_place_of_an_answer_keeps_its_order_and_a_copy_has_no_marks(show, tab):
    cases = [{"when": {"os": "a"}, "text": "ls"}, {"error": "لا يدعم C++ هنا"}]
    fields = [{"name": "os", "type": "radio", "options": ["a", "b"], "default": "a"}]
    declared = form(fields=fields, template=cases, live=True)
    built = show(page(declared), options={"llms_txt": True}, theme=ARABIC["material"])
    expect(tab.locator(".webmcp-result button")).to_be_enabled()
    tab.check("[value=b]")
    assert " C++ " in tab.locator(".webmcp-instead").evaluate(LEFT_TO_RIGHT)
    assert f"\n{cases[1]['error']}\n" in built.text("index.md")
