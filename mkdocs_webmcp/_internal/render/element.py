"""A page's `<webmcp-form>` elements, and what stands for them in its copies and in a search."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from markupsafe import Markup, escape

from mkdocs_webmcp._internal.markup.strings import Strings
from mkdocs_webmcp._internal.schema.dom import parse


@dataclass(frozen=True)
class FormElement:
    """A declared form's HTML, and what stands for it in a copy of the page."""

    html: str
    summary: str = ""
    """What the form does, for a copy in Markdown."""
    sheet: str = ""
    """A template's answers or a lookup's rows, for every copy and every search."""
    title: str = ""
    """For the theme's search."""


Elements = Mapping[str, FormElement]
"""By the id of the element."""
_HtmlById = Mapping[str, str]
_EMPTY_FORMS = r'(?:\s*<webmcp-form id="[^"]*"></webmcp-form>)+'


def element_id(tool_name: str) -> str:
    return f"webmcp-{tool_name}"


class HiddenForms:
    """Leaves only the sheets of a page's declared forms for others to see, and puts all back."""

    def __init__(self, html: str, elements: Elements, searched: _HtmlById | None = None) -> None:
        """`searched` is what the theme's search gets in place of the sheets."""
        self._whole = html
        sheets = {id: _holding(id, each.sheet) for id, each in elements.items()}
        self._empty = sheets | {id: _holding(id, text) for id, text in (searched or {}).items()}
        self.html, self._taken = _swap(html, _whole(elements), sheets)
        html = self.html if self._empty == sheets else _swap(self.html, sheets, self._empty)[0]
        # Material's search would take an element before the title for a section of its own.
        self.for_search = re.sub(f"^{_EMPTY_FORMS}", r"<!--\g<0>-->", html)

    def put_back(self, html: str) -> str:
        """`html` is what has become of `for_search`."""
        if html == self.for_search:
            return self._whole
        html = re.sub(f"<!--({_EMPTY_FORMS})-->", r"\1", html)
        return _swap(html, {id: self._empty[id] for id in self._taken}, self._taken)[0]


def _holding(id: str, html: str) -> str:
    # A tool's name, and so an id, needs no escaping.
    return f'<webmcp-form id="{id}">{html}</webmcp-form>'


def _whole(elements: Elements) -> _HtmlById:
    return {id: each.html for id, each in elements.items()}


def _swap(html: str, old: _HtmlById, new: _HtmlById) -> tuple[str, _HtmlById]:
    """Put the `new` elements in place of the `old`. Returns the page, and what was taken out."""
    # Nearly always they stand there as we wrote them, which spares parsing the page.
    if all(html.count(element) == 1 for element in old.values()):
        for id, element in old.items():
            html = html.replace(element, new[id])
        return html, old
    if "<webmcp-form" not in html:
        return html, {}

    # Another plugin has parsed the page and written it out its own way.
    page = parse(html, well_formed=True)
    found = {}
    for tag in page.find_all("webmcp-form", id=list(old)):
        found[id := str(tag["id"])] = tag.decode()
        tag.replace_with(*parse(new[id], well_formed=True).contents)
    return page.decode_contents() if found else html, found


def without_tools(html: str, elements: Elements, *, summaries: bool = False) -> str:
    """The page with a text for each declared form. Hand-written ones stay, but register no tool."""
    texts = {id: (it.summary if summaries else "") + it.sheet for id, it in elements.items()}
    html, _ = _swap(html, _whole(elements), texts)
    if "toolname" not in html.lower():
        return html

    page = parse(html)
    for form in page.find_all("form", toolname=True):
        form["data-toolname"] = form.attrs.pop("toolname")
    return page.decode_contents()


def summary(
    name: str, title: str | None, description: str, strings: Strings, data_url: str | None = None
) -> str:
    """The few lines that stand for a form in a page's Markdown."""
    tool = escape(strings["form_is_tool"]).replace("{name}", Markup("<code>{}</code>").format(name))
    lines: list[str] = [Markup("<strong>{}</strong>").format(title)] if title else []
    lines += [description, tool]
    if data_url:
        lines.append(Markup('<a href="{}">{}</a>').format(data_url, strings["form_data"]))
    return "".join(f"<p>{escape(line)}</p>\n" for line in lines)
