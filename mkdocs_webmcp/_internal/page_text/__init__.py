"""Reads a finished page, and rewrites the markup of themes and extensions into plain HTML."""

import os
import re
from collections.abc import Sequence
from functools import cache
from html import escape
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser, LexborNode

from mkdocs_webmcp._internal.source.fences import FENCE_LANGUAGE

HEADING_TAGS = ("h1", "h2", "h3", "h4", "h5", "h6")
HEADINGS = ",".join(HEADING_TAGS)
BLOCK_TAGS = frozenset(
    (*HEADING_TAGS, "address", "article", "aside", "blockquote", "center", "dd", "details", "div",
     "dl", "dt", "fieldset", "figcaption", "figure", "footer", "header", "hr", "legend", "li",
     "main", "nav", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul")
)  # fmt: skip
# The two classes are mkdocs-jupyter's Copy button, and the second copy of a cell that it reads.
_NEVER_SHOWN = (
    "script,style,template,noscript,datalist,.zeroclipboard-container,.clipboard-copy-txt"
)
# A drawing is often hidden from screen readers alone, so `_drawing_name` decides about those.
_HIDDEN = "[hidden]:not([hidden=until-found]),[aria-hidden=true]:not(svg)"
_HIDING_STYLE = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.I)
_CONTROLS = ".footnote-backref,.linenos,.tabbed-set>input"
_PLACEMENTS = ("admonition", "inline", "end")
"""The classes of an admonition that do not name its kind."""
BOX_KIND = "data-box-kind"
"""On a tab, an admonition or a `<details>`: what it is, such as `Warning` or `Tab 1 of 2`."""
BOX_TITLE = "admonition-title"
LANGUAGE_CLASS = "language-"
HELD_IDS = "data-held-ids"
"""On the body and on headings: the other ids of that section, one a line."""


def parsed(html: str) -> LexborNode:
    """The `<body>` around a page's content."""
    body = LexborHTMLParser(f"<!doctype html><body>{html}").body
    assert body is not None
    return body


def simplified(body: LexborNode, theme_dirs: Sequence[str]) -> LexborNode:
    """Turns the themes' markup in `body` into plain HTML, in place, and returns `body`."""
    _remove_hidden(body)
    _head_footnotes(body)
    _note_held_ids(body)
    remove(body, _CONTROLS)
    _plain_code(body)
    _plain_maths(body)
    remove_permalinks(body)
    _name_pictures(body, theme_dirs)
    _mark_tabs(body)
    _mark_admonitions(body)
    for name in body.css("span.filename"):
        replace(name, f"<p><strong>{name.inner_html}</strong></p>")
    return body


def remove(root: LexborNode, selector: str) -> None:
    for node in root.css(selector):
        node.decompose(recursive=False)


def remove_unsearched(body: LexborNode) -> None:
    """This is Material's way to keep a block, or a heading's section, out of the search."""
    for heading in body.css(f":is({HEADINGS})[data-search-exclude]"):
        while (node := heading.next) is not None and node.tag not in HEADING_TAGS:
            node.decompose(recursive=False)
    remove(body, "[data-search-exclude]")


def element(html: str) -> LexborNode:
    """One element, to be copied into a page."""
    first = parsed(html).first_child
    assert first is not None
    return first


def replace(node: LexborNode, html: str) -> None:
    node.insert_before(element(html))
    node.decompose(recursive=False)


def words_of(node: LexborNode) -> str:
    return " ".join(node.text().split())


def ancestors(node: LexborNode) -> list[LexborNode]:
    """From the nearest outwards, without the `<body>`."""
    found = []
    parent = node.parent
    while parent is not None and parent.tag != "body":
        found.append(parent)
        parent = parent.parent
    return found


def classes_of(node: LexborNode) -> list[str]:
    return (node.attrs.get("class") or "").split()


def _remove_hidden(body: LexborNode) -> None:
    """A tab that is not selected stays, since the reader can open it."""
    remove(body, _NEVER_SHOWN)
    styled = body.css("[style*=none i],[style*=hidden i]")
    hidden = [node for node in styled if _HIDING_STYLE.search(node.attrs.get("style") or "")]
    for node in hidden + body.css(_HIDDEN):
        if node.tag in ("td", "th"):
            # The cell itself stays, or those after it would move to other columns.
            node.inner_html = ""
        elif node.attrs.get("role") != "tabpanel" and "tab-pane" not in classes_of(node):
            node.decompose(recursive=False)


def _plain_code(body: LexborNode) -> None:
    for line_break in body.css("pre br"):
        line_break.replace_with("\n")
    for block in body.css("pre,div.mermaid"):
        language = _language_of(block)
        own = f' class="{LANGUAGE_CLASS}{escape(language)}"' if language else ""
        replace(block, f"<pre><code{own}>{escape(block.text())}</code></pre>")
    # Numbered code is a table, whose column of numbers has gone already.
    for table in body.css("table.highlighttable,table.codehilitetable"):
        for part in table.css("span.filename,pre"):
            table.insert_before(part)
        table.decompose(recursive=False)


def _language_of(block: LexborNode) -> str:
    """A fence says it. Else it is a class of the `<code>`, the block or a highlighter's wrapper."""
    if FENCE_LANGUAGE in block.attrs:
        return block.attrs.get(FENCE_LANGUAGE) or ""
    nodes = [block.css_first("code"), block]
    wrapper = block.parent
    while wrapper is not None and wrapper.tag in ("div", "td", "tr", "tbody", "table"):
        nodes.append(wrapper)
        wrapper = wrapper.parent
    for node in nodes:
        classes = [] if node is None else classes_of(node)
        # mkdocs-jupyter writes `hl-python`.
        prefix = "hl-" if "highlight-ipynb" in classes else LANGUAGE_CLASS
        for name in classes:
            if name.startswith(prefix) or name == "mermaid":
                return name.removeprefix(prefix)
    return ""


def _plain_maths(body: LexborNode) -> None:
    """As code, TeX keeps its backslashes and underscores."""
    for formula in body.css(".arithmatex"):
        code = f"<code>{escape(formula.text().strip())}</code>"
        replace(formula, code if formula.tag == "span" else f"<pre>{code}</pre>")
    for formula in body.css("math"):
        tex = formula.css_first("annotation[encoding='application/x-tex']")
        source = formula.attrs.get("alttext") or (formula.html if tex is None else tex.text())
        replace(formula, f"<code>{escape(source or '')}</code>")


def remove_permalinks(body: LexborNode) -> None:
    """Takes away the links from headings to themselves, and keeps the headings' words."""
    for heading in body.css(HEADINGS):
        own = f"#{heading.id}"
        links = [link for link in heading.css("a[class]") if link.attrs.get("href") == own]
        # The likeliest permalink goes first, so that the last link can hold all that is left.
        for link in sorted(links, key=lambda it: ("title" not in it.attrs, len(it.text()))):
            if _is_permalink(link, heading):
                link.decompose(recursive=False)
            else:
                link.unwrap(delete_empty=True)
    remove(body, "a.headerlink")


def _is_permalink(link: LexborNode, heading: LexborNode) -> bool:
    """Tells toc's `permalink` from its `anchorlink`, which holds the heading's own words.

    A site can choose the class of either, but only a permalink has a title. Where the heading has
    a link of its own, the parser ends the `anchorlink` there, so it may hold only the first words.
    """
    if "title" in link.attrs:
        return True
    if "toclink" in classes_of(link) or words_of(link) == words_of(heading):
        return False
    return "headerlink" in classes_of(link) or not re.search(r"\w", link.text())


def _name_pictures(body: LexborNode, theme_dirs: Sequence[str]) -> None:
    for emoji in body.css("img.twemoji,img.emojione,img.gemoji,img.emoji"):
        emoji.replace_with(emoji.attrs.get("alt") or label_of(emoji))
    for image in body.css("img:not([alt]),img[alt='']"):
        image.attrs["alt"] = label_of(image)
    for drawing in body.css("svg:not(svg svg)"):
        name = "" if _adorns_heading(drawing) else _drawing_name(drawing, theme_dirs)
        drawing.replace_with(name)
    # Icon fonts draw into an empty element.
    for icon in body.css(":is(i,span,a):is([aria-label],[title]):empty"):
        if label := label_of(icon):
            icon.insert_child(label)


def label_of(node: LexborNode | None) -> str:
    return "" if node is None else node.attrs.get("aria-label") or node.attrs.get("title") or ""


def _adorns_heading(drawing: LexborNode) -> bool:
    around = drawing.parent
    while around is not None and around.tag in ("span", "a"):
        around = around.parent
    return around is not None and around.tag in HEADING_TAGS and around.text() != drawing.text()


def _drawing_name(drawing: LexborNode, theme_dirs: Sequence[str]) -> str:
    words = " ".join(words_of(text) for text in drawing.css("title,text"))
    if name := label_of(drawing) or words or label_of(drawing.parent):
        return name
    if drawing.parent is None or not drawing.parent.css_matches(".twemoji"):
        return "" if drawing.attrs.get("aria-hidden") == "true" else "(drawing)"
    return f":{icon_name(drawing, theme_dirs) or 'icon'}:"


def _children(parent: LexborNode, class_name: str) -> list[LexborNode]:
    return [
        node for node in parent.iter() if node.is_element_node and class_name in classes_of(node)
    ]


def panels_and_labels(tabs: LexborNode) -> tuple[list[LexborNode], list[LexborNode]]:
    """Those of a `.tabbed-set`, without those of the sets inside it."""
    bar, panels = tabs, _children(tabs, "tabbed-content")
    # In the alternate style, the labels and the panels each have a wrapper.
    if panels and (bars := _children(tabs, "tabbed-labels")):
        bar, panels = bars[0], _children(panels[0], "tabbed-block")
    return panels, [node for node in bar.iter() if node.tag == "label"]


def _mark_tabs(body: LexborNode) -> None:
    for tabs in body.css(".tabbed-set"):
        _title_panels(*panels_and_labels(tabs))
    # Hand-written tabs name their labels by id.
    sets: dict[int, list[LexborNode]] = {}
    for panel in body.css("[role=tabpanel],.tab-pane:not([role])"):
        sets.setdefault((panel.parent or body).mem_id, []).append(panel)
    labels = {tab.id: tab for tab in body.css("[role=tab][id]")} if sets else {}
    for panels in sets.values():
        _title_panels(panels, [labels.get(panel.attrs.get("aria-labelledby")) for panel in panels])


def _title_panels(panels: list[LexborNode], labels: Sequence[LexborNode | None]) -> None:
    """Move each tab's label from the bar to the top of its panel."""
    for number, (panel, label) in enumerate(zip(panels, labels, strict=False), 1):
        panel.attrs[BOX_KIND] = f"Tab {number} of {len(panels)}"
        if label is not None:
            title = element(f'<div class="{BOX_TITLE}">{label.inner_html}</div>')
            if (first := panel.first_child) is None:
                panel.insert_child(title)
            else:
                first.insert_before(title)
            label.decompose(recursive=False)


def _mark_admonitions(body: LexborNode) -> None:
    for box in body.css("details,.admonition:not(details)"):
        kind = next((name for name in classes_of(box) if name not in _PLACEMENTS), "")
        if box.tag == "details":
            box.attrs[BOX_KIND] = f"Details ({kind})" if kind else "Details"
        else:
            box.attrs[BOX_KIND] = kind.capitalize() or "Note"


def _head_footnotes(body: LexborNode) -> None:
    """Footnotes get a heading, or they would pass for a part of the page's last section."""
    for notes in body.css(f"div.footnote:not(:is({HEADINGS}) + *)"):
        if (first := notes.css_first("li[id]")) is not None:
            notes.insert_before(element(f'<h2 id="{escape(first.id or "")}">Footnotes</h2>'))


def icon_name(drawing: LexborNode, theme_dirs: Sequence[str]) -> str:
    """Such as `material-check`, from the theme's files, since the page has only the drawing."""
    outlines = tuple(path.attrs.get("d") or "" for path in drawing.css("path"))
    return _icon_with(outlines, tuple(theme_dirs)) if outlines else ""


@cache
def _icon_with(outlines: tuple[str, ...], theme_dirs: tuple[str, ...]) -> str:
    quoted = [f'"{outline}"'.encode() for outline in outlines]
    names = (
        name
        for name, drawing in _icons(theme_dirs)
        if quoted[0] in drawing and all(outline in drawing for outline in quoted)
    )
    return min(names, key=lambda name: (len(name), name), default="")


@cache
def _icons(theme_dirs: tuple[str, ...]) -> list[tuple[str, bytes]]:
    icons = []
    for root in (Path(folder, ".icons") for folder in theme_dirs):
        for folder, _, files in os.walk(root):
            family = Path(folder).relative_to(root).parts
            icons += [
                ("-".join([*family, file.removesuffix(".svg")]), Path(folder, file).read_bytes())
                for file in files
                if file.endswith(".svg")
            ]
    return icons


def _note_held_ids(body: LexborNode) -> None:
    """Note the section of each id, so that any link into the page can be read.

    Call it while the page still has all its ids: those of tabs and lines of code soon go.
    """
    sections: list[tuple[LexborNode, list[LexborNode]]] = [(body, [])]
    for node in body.css("[id],a[name]:not([id])"):
        held = sections[-1][1]
        if node.tag not in HEADING_TAGS:
            held.append(node)
            continue
        # An anchor right above a heading, or a wrapper that starts with it, is its other name.
        aliases = [node]
        while held and _leads_to(held[-1], aliases[-1]):
            aliases.append(held.pop())
        sections.append((node, aliases[1:]))
    for start, held in sections:
        if held:
            start.attrs[HELD_IDS] = "\n".join(it.id or it.attrs.get("name") or "" for it in held)


def _leads_to(start: LexborNode, target: LexborNode) -> bool:
    """Whether a reader meets nothing between the start of one element and that of a later one."""
    node: LexborNode | None = start
    while node is not None and node.mem_id != target.mem_id:
        if node.tag in ("img", "svg") or (node.is_text_node and not node.is_empty_text_node):
            return False
        following = node.first_child
        while following is None and node is not None:
            following, node = node.next, node.parent
        node = following
    return node is not None
