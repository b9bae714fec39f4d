"""Colours and boxes, as the browser draws them."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.agent import SUBMIT
from tests.support.sites import REPOSITORY, THEMES, form, page

FIELDS = [
    {"name": "ok", "type": "checkbox", "default": True},
    {"name": "tint", "type": "color", "default": "#ff0000"},
]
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
    assert contrast(tab, ("[name=ok]", "accentColor"), ("[toolname]", "backgroundColor")) >= 3
    assert contrast(tab, (SUBMIT, "color"), (SUBMIT, "backgroundColor")) >= 4.5


@pytest.mark.parametrize(
    "theme",
    [*THEMES.values(), material(primary="white"), {**THEMES["mkdocs"], "color_mode": "dark"}],
)
def test_the_manuals_accent_is_readable(show, tab, theme):
    manual = (REPOSITORY / "docs/styling.md").read_text(encoding="utf-8")
    css = re.search(r"(?s)```css.*?\n(.*?)```", manual)[1]
    show(page(form()), {"extra.css": css}, theme=theme, extra_css=["extra.css"])
    expect(tab.locator(SUBMIT)).to_have_css("background-color", "rgb(0, 137, 123)")
    assert contrast(tab, (SUBMIT, "color"), (SUBMIT, "backgroundColor")) >= 4.5
    assert contrast(tab, (SUBMIT, "backgroundColor"), ("[toolname]", "backgroundColor")) >= 3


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
