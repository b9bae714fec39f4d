"""Colours and boxes, as the browser draws them."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.agent import SUBMIT, until
from tests.support.browsers import new_tab
from tests.support.pickers import picker
from tests.support.sites import REPOSITORY, THEMES, form, page

FIELDS = [
    {"name": "ok", "type": "checkbox", "default": True},
    {"name": "tint", "type": "color", "default": "#ff0000"},
]
TEXT_COLOUR = "getComputedStyle(document.querySelector('webmcp-form')).color"
# A canvas turns a colour of any notation into sRGB. The formula is that of WCAG 2.
CONTRAST = """(colours) => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");
  const [darker, lighter] = colours.map((colour) => {
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((part) =>
      part <= 10 ? part / 255 / 12.92 : ((part / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  }).sort((a, b) => a - b);
  return lighter / darker;
}"""


def contrast(tab, *places):
    read = "(node, name) => getComputedStyle(node)[name]"
    return tab.evaluate(CONTRAST, [tab.eval_on_selector(at, read, name) for at, name in places])


def material(**palette):
    return {**THEMES["material"], "palette": palette}


@pytest.mark.parametrize("primary", ["white", "black"])
@pytest.mark.parametrize("scheme", ["default", "slate"])
def test_ticks_and_the_button_stand_out_in_a_colourless_palette(show, tab, scheme, primary):
    show(page(form(fields=FIELDS)), theme=material(scheme=scheme, primary=primary))
    assert contrast(tab, ("[name=ok]", "accentColor"), ("webmcp-form form", "backgroundColor")) >= 3
    assert contrast(tab, (SUBMIT, "color"), (SUBMIT, "backgroundColor")) >= 4.5


@pytest.mark.parametrize(
    "theme",
    [*THEMES.values(), material(primary="white"), {**THEMES["mkdocs"], "color_mode": "dark"}],
)
@pytest.mark.slow
def test_the_manuals_colours_are_readable(show, tab, theme):
    manual = (REPOSITORY / "docs/styling.md").read_text(encoding="utf-8")
    css = re.search(r"(?s)```css.*?\n(.*?)```", manual)[1]
    declared = form(fields=[{"name": "text", "required": True}])
    show(page(declared), {"extra.css": css}, theme=theme, extra_css=["extra.css"])
    expect(tab.locator(SUBMIT)).to_have_css("background-color", "rgb(0, 137, 123)")
    tab.click(SUBMIT)
    assert contrast(tab, (".webmcp-error", "color"), ("webmcp-form form", "backgroundColor")) >= 4.5
    assert contrast(tab, (SUBMIT, "color"), (SUBMIT, "backgroundColor")) >= 4.5
    assert contrast(tab, (SUBMIT, "backgroundColor"), ("webmcp-form form", "backgroundColor")) >= 3


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["stacked", "compact"])
@pytest.mark.parametrize("theme", ["material", "mkdocs", "readthedocs"])
def test_a_colour_has_a_swatch_and_code_has_one_box(show, tab, theme, layout):
    show(page(form(fields=FIELDS, template="{tint}", layout=layout)), theme=THEMES[theme])
    red_pixels = """async (png) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(png)]));
      const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
      canvas.drawImage(image, 0, 0);
      const pixels = new Uint32Array(canvas.getImageData(0, 0, 200, 200).data.buffer);
      return pixels.filter((pixel) => pixel === 0xff0000ff).length;
    }"""
    assert tab.evaluate(red_pixels, list(tab.locator("[name=tint]").screenshot())) > 500
    tab.click(SUBMIT)
    for part in ("pre", "code"):
        inner = tab.locator(f".webmcp-code {part}")
        expect(inner).to_have_css("border-width", "0px")
        expect(inner).to_have_css("background-color", "rgba(0, 0, 0, 0)")


STYLING = (REPOSITORY / "docs/styling.md").read_text(encoding="utf-8")
RICH_CASE = {"blocks": [{"title": "A", "text": "a"}], "links": {"B": "https://b/"}, "note": "C."}
PLAIN_RULE = {
    "color": "rgb(1, 2, 3)",
    "background-color": "rgb(4, 5, 6)",
    "font-size": "19px",
    "font-weight": "300",
    "margin-top": "7px",
    "margin-bottom": "7px",
    "padding-left": "9px",
    "border-left": "2px dotted rgb(7, 8, 9)",
    "column-gap": "11px",
}


@pytest.mark.parametrize("layout", ["stacked", "compact"])
@pytest.mark.parametrize("theme", ["material", "mkdocs", "readthedocs"])
def test_a_plain_rule_styles_each_class_that_the_manual_names(show, tab, agent, theme, layout):
    classes = set(re.findall(r"`(\.webmcp-[a-z-]+)`", STYLING))
    rule = "; ".join(f"{name}: {value}" for name, value in PLAIN_RULE.items())
    optional = {"name": "size", "type": "radio", "options": ["s"], "help": "Any."}
    needed = {"name": "q", "required": True}
    query = {"fields": [{"name": "q"}], "autosubmit": True}
    index = page(
        picker(optional, title="Title", intro="Intro.", share=True, live=False, layout=layout),
        form("get_text", template="{q}", **query),
        form("get_rows", lookup="t.csv", **query),
        form("get_hits", search=True, **query),
        form("get_live", template="{q}", live=True, fields=[needed]),
        form("get_all", live=True, template=RICH_CASE),
        body="# Walrus",
    )
    files = {"t.csv": "q\nwalrus", "extra.css": f"{', '.join(classes)} {{{rule}}}"}
    show(index, files, theme=THEMES[theme], extra_css=["extra.css"])
    for name in ("get_text", "get_rows", "get_hits"):
        agent.call({"q": "walrus"}, name)
    for value in ("brew", "windows"):
        tab.check(f"[value={value}]")
    agent.offer()
    overruled = tab.evaluate(
        """([classes, rule]) => classes.flatMap((name) => {
          const nodes = [...document.querySelectorAll(name)];
          return nodes[0] ? Object.keys(rule).filter((key) =>
            nodes.some((node) => getComputedStyle(node).getPropertyValue(key) !== rule[key])
          ).map((key) => `${name} ${key}`) : [`${name} is missing`];
        })""",
        [sorted(classes), PLAIN_RULE],
    )
    # Themes space every list and paragraph through long selectors.
    of_theme = re.compile(r"\.webmcp-(hits|links) (margin|padding)|\.webmcp-term margin")
    assert not ", ".join(it for it in overruled if not of_theme.match(it))


@pytest.mark.parametrize("layout", ["stacked", "compact"])
def test_the_manuals_partial_and_error_colour_work_with_a_checkbox(show, tab, layout):
    css, partial = (re.search(rf"(?s)```{it}.*?\n(.*?)```", STYLING)[1] for it in ("css", "jinja"))
    fields = [{"name": "agree", "type": "checkbox", "required": True, "help": "Needed."}]
    files = {"extra.css": css, "../overrides/webmcp/field.html": partial}
    theme = {**THEMES["material"], "custom_dir": "overrides"}
    show(page(form(fields=fields, layout=layout)), files, theme=theme, extra_css=["extra.css"])
    tab.click(SUBMIT)
    expect(tab.locator(".webmcp-error")).to_have_css("color", "rgb(220, 20, 60)")
    box, label = (tab.locator(it).bounding_box() for it in ("[name=agree]", ".webmcp-label"))
    assert 0 < label["x"] - box["x"] < 30
    assert abs(label["y"] - box["y"]) < 8
    expect(tab.locator(".webmcp-error + .webmcp-help")).to_be_visible()


@pytest.mark.parametrize("theme", ["material", "mkdocs", "readthedocs"])
def test_a_faulty_field_comes_out_from_under_a_sticky_header(show, tab, theme):
    tab.set_viewport_size({"width": 360, "height": 640})
    fields = [{"name": "first", "required": True}, *({"name": f"more{n}"} for n in range(5))]
    body = "# Page\n\n<!-- form: send_note -->\n\n" + "Words.\n\n" * 40
    show(page(form(fields=fields), body=body), theme=THEMES[theme])
    tab.locator("[name=first]").evaluate("(node) => node.scrollIntoView({behavior: 'instant'})")
    tab.click(SUBMIT)
    is_on_top = """(node) => {
      const { x, y } = node.getBoundingClientRect();
      return document.elementFromPoint(x + 5, y + 2) === node;
    }"""
    for part in (".webmcp-label", ".webmcp-error", "[name=first]"):
        until(tab, lambda part=part: tab.locator(part).first.evaluate(is_on_top))


@pytest.mark.parametrize("keys", [{}, {"lookup": "t.csv"}, {"search": True}], ids=str)
def test_offline_the_reader_gets_a_sentence_and_no_address(show, tab, keys):
    tab.context.route(re.compile(r"echo\.js|\.json|pagefind"), lambda route: route.abort())
    show(page(form(fields=[{"name": "q"}], **keys)), {"t.csv": "q\nwalrus"})
    tab.context.set_offline(True)
    tab.fill("[name=q]", "walrus")
    tab.click(SUBMIT)
    unsent = "" if keys else " Nothing was sent."
    expect(tab.get_by_role("status")).to_have_text(
        f"There is no connection.{unsent} Try again when you are back online."
    )


@pytest.mark.parametrize("theme", THEMES)
def test_links_in_a_form_have_the_themes_colour(show, tab, theme):
    answer = {"text": "run", "links": [{"label": "Get", "url": "https://example.org/"}]}
    fields = [{"name": "text", "help": "See [this](https://example.org/)."}]
    forms = [
        form("get_text", template=[answer], fields=fields, live=True),
        form("get_rows", lookup="t.csv", columns=[{"name": "name", "link": "{url}"}], live=True),
    ]
    files = {"t.csv": "name,url\na,https://example.org/"}
    show(page(*forms, body="[Plain](https://example.org/)"), files, theme=THEMES[theme])
    colour = tab.get_by_role("link", name="Plain").evaluate("a => getComputedStyle(a).color")
    for part in (".webmcp-help", "form .webmcp-links", ".webmcp-table"):
        link = tab.locator(f"{part} a")
        if "material" in theme:
            expect(link).to_have_css("color", colour)
        else:
            # These themes' own links have too little contrast.
            expect(link).not_to_have_css("color", tab.evaluate(TEXT_COLOUR))
            assert (
                contrast(tab, (f"{part} a", "color"), ("webmcp-form form", "backgroundColor"))
                >= 4.5
            )


@pytest.mark.parametrize("theme", [*THEMES.values(), THEMES["material"] | {"language": "ar"}])
def test_on_a_phone_a_tables_headings_and_first_column_stay_in_view(show, tab, theme):
    rows = [[f"r{row}c{column}" for column in range(12)] for row in range(61)]
    files = {"t.csv": "\n".join(map(",".join, rows))}
    tab.set_viewport_size({"width": 360, "height": 640})
    show(page(form(lookup="t.csv", limit=50, live=True)), files, theme=theme)
    tab.locator(".webmcp-table tbody tr").nth(40).locator("td").last.scroll_into_view_if_needed()
    is_on_top = """(cell) => {
      const { x, y, width, height } = cell.getBoundingClientRect();
      return cell.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }"""
    for text in ("r41c11", "r41c0", "r0c11", "r0c0"):
        cell = tab.locator(".webmcp-table").get_by_text(text, exact=True)
        until(tab, lambda cell=cell: cell.evaluate(is_on_top))


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {
            "service": "netlify",
            "fields": [{"name": "os", "type": "checkboxes", "options": ["a", "b"]}],
        },
    ],
)
def test_without_scripts_the_warning_comes_before_the_fields(build, browser, keys):
    declared = form(**{"fields": [{"name": "text"}], "intro": "Write to us."} | keys)
    with new_tab(browser, java_script_enabled=False) as tab:
        tab.goto(build({"index.md": page(declared)}).url)
        assert tab.inner_text("webmcp-form").startswith("This form needs JavaScript.")
