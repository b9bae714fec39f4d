"""A page's Markdown keeps its boxes, its cells and its ids, and nothing that is hidden."""

from textwrap import indent

import pytest
from bs4 import BeautifulSoup
from markdown import markdown as render_page

from mkdocs_webmcp._internal.page_text import parsed, simplified
from mkdocs_webmcp._internal.site_tools.page_copies import sections_of
from tests.building.test_page_copies import RENDERER, markdown_of

EXTENSIONS = ["admonition", "attr_list", "footnotes", "toc"]
EXTENSIONS += [f"pymdownx.{name}" for name in ("details", "highlight", "superfences", "tabbed")]
TABS = '=== "C"\n\n    One.\n\n=== "`C++`"\n\n    Two.\n\n'


def html_of(source, alternate_style=True):
    settings = {
        "pymdownx.tabbed": {"alternate_style": alternate_style},
        "pymdownx.highlight": {"anchor_linenums": True},
    }
    return render_page(source, extensions=EXTENSIONS, extension_configs=settings)


def sections(html):
    return {each["id"]: each for each in sections_of(simplified(parsed(html), ()), "")}


def rendered_again(html):
    return BeautifulSoup(RENDERER.render(markdown_of(html)), "html5lib").body


@pytest.mark.parametrize("alternate_style", [True, False])
def test_a_sentence_after_tabs_is_outside_the_last_one(alternate_style):
    tabs = "> **Tab 1 of 2: C**\n>\n> One.\n\n> **Tab 2 of 2: `C++`**\n>\n> Two.\n"
    assert markdown_of(html_of(f"{TABS}Then.", alternate_style)) == f"{tabs}\nThen.\n"
    assert markdown_of(html_of(f"{TABS}    Then.", alternate_style)) == f"{tabs}>\n> Then.\n"


@pytest.mark.parametrize(
    ("opening", "label"),
    [
        ("!!! note", "Note"),
        ('!!! danger "Mind *this*"', "<strong>Danger: Mind *this*</strong>"),
        ('!!! tip ""', "Tip"),
        ('!!! info inline end "Aside"', "Info: Aside"),
        ('??? warning "Closed"', "Details (warning): Closed"),
        ('???+ "Open"', "Details: Open"),
    ],
)
def test_a_box_keeps_its_kind_and_its_extent(opening, label):
    label = label if label.startswith("<") else f"**{label}**"
    assert markdown_of(html_of(f"{opening}\n\n    In.\n\nOut.")) == f"> {label}\n>\n> In.\n\nOut.\n"


@pytest.mark.parametrize("alternate_style", [True, False])
def test_nested_boxes_render_as_they_nest(alternate_style):
    inner = indent(f"{TABS}    ```\n    a\n\n    \tb\n    ```\n\nThree.", "    ")
    source = '=== "Out"\n\n' + indent(f"!!! note\n\n{inner}\n\nFour.", "    ") + "\n\nFive."
    again = rendered_again(html_of(source, alternate_style))
    assert [(p.text, len(p.find_parents("blockquote"))) for p in again.select("p,pre")] == [
        *[("Tab 1 of 1: Out", 1), ("Note", 2), ("Tab 1 of 2: C", 3), ("One.", 3)],
        *[("Tab 2 of 2: C++", 3), ("Two.", 3), ("a\n\n    b\n", 3)],
        *[("Three.", 2), ("Four.", 1), ("Five.", 0)],
    ]


def test_a_heading_in_a_tab_starts_a_section_with_the_tabs_label():
    found = sections(html_of('=== "A"\n\n    ## One\n\n    ## Two\n\n=== "B"\n\n    ## Three'))
    assert [each["text"][0] for each in found.values()] == [
        "",
        "> **Tab 1 of 2: A**\n>\n> ## One\n>\n",
        "> ## Two\n\n",
        "> **Tab 2 of 2: B**\n>\n> ## Three\n",
    ]


def test_hand_written_tabs_are_content_whether_selected_or_not():
    html = """<button role=tab id=a>A</button><button role=tab id=b>B</button>
      <div role=tabpanel aria-labelledby=a>One</div>
      <div role=tabpanel aria-labelledby=b hidden aria-hidden=true style=display:none>Two</div>"""
    assert markdown_of(html) == "> **Tab 1 of 2: A**\n>\n> One\n\n> **Tab 2 of 2: B**\n>\n> Two\n"


@pytest.mark.parametrize(
    "cell",
    [
        "<ul><li><p>a | b</p><ol><li>c</li><li>d</li></ol></li></ul>",
        '<pre><code class="language-py">if a:\n\n    b &lt; c\n</code></pre>',
        "<p>One</p><p><em>Two</em></p>",
        "<blockquote><p>Said</p></blockquote>",
        "<h3>Part</h3><p>Text</p>",
        "<table><thead><tr><th>x</th></tr></thead><tbody><tr><td>y</td></tr></tbody></table>",
    ],
)
def test_a_cell_keeps_its_blocks(cell):
    html = f"<table><tr><th colspan=2>Head<tr><td><code>*a*</code><td>{cell}</td></table><p>End"
    again = rendered_again(html)
    head, first, second = again.select("body>table>tbody>tr>*")
    assert (head.name, head["colspan"], first.code.text) == ("th", "2", "*a*")
    assert second.decode_contents().replace(">\n", ">").replace("\n<", "<").strip() == (
        cell.replace("\n<", "<")
    )
    assert again.select_one("body>p").text == "End"


@pytest.mark.parametrize(
    "hiding",
    [
        "hidden",
        'aria-hidden="true"',
        'style="color:red; DISPLAY : None"',
        "style=visibility:hidden",
    ],
)
def test_what_is_hidden_is_no_content(hiding):
    html = f"<p>A<span {hiding}>x</span></p><div {hiding}><h2 id=x>x</h2></div>"
    assert sections(html) == {"": {"id": "", "title": "", "level": 0, "text": ["A\n"]}}


@pytest.mark.parametrize(
    "showing", ["hidden=until-found", "aria-hidden=false", "style='border:none;overflow:hidden'"]
)
def test_what_only_seems_hidden_is_content(showing):
    assert markdown_of(f"<p {showing}>A</p>") == "A\n"


def test_a_notebooks_cell_comes_once_as_code():
    html = """<div class="zeroclipboard-container"><clipboard-copy for="cell-1">
      <span class="notice" hidden>Copied!</span><svg aria-hidden="true"></svg>
      </clipboard-copy></div>
      <div class="highlight-ipynb hl-python"><pre><span>x</span> = 1\n</pre></div>
      <div id="cell-1" class="clipboard-copy-txt">x = 1</div>"""
    assert markdown_of(html) == "```python\nx = 1\n```\n"


def test_each_id_belongs_to_the_section_that_a_link_to_it_shows():
    source = f"Intro\n{{#intro}}\n\n## A\n\n{TABS}```\nx\n```\n\n[](){{#old-b}}\n\n## B\n\nSo[^n]"
    html = html_of(f"{source}\n\n[^n]: Note.\n[^o]: Other.")
    html += "<section id=wrap><h2 id=c>C</h2><a name=named></a>So<form><h3 id=d>D</h3></form>"
    assert {id: each["innerIds"] for id, each in sections(html).items()} == {
        "": ["intro"],
        "a": ["__tabbed_1_1", "__tabbed_1_2", "__codelineno-0-1"],
        "b": ["old-b", "fnref:n"],
        "fn:n": ["fn:n", "fn:o"],
        "c": ["wrap", "named", "d"],
    }


def test_a_page_cannot_forge_the_start_of_a_section():
    html = "<p>a\0&#0;<img alt='\0' src='\0'></p><pre>\0</pre><svg><text>\0</text></svg>"
    assert list(sections(html)) == [""]


PERMALINKS = [
    {},
    {"permalink": True},
    {"permalink": "link", "permalink_title": ""},
    {"permalink": "link", "permalink_class": "own", "permalink_leading": True},
    {"permalink": "#", "permalink_class": "own", "permalink_title": ""},
]


@pytest.mark.parametrize("permalink", PERMALINKS)
@pytest.mark.parametrize(
    "anchor", [{}, {"anchorlink": True}, {"anchorlink": True, "anchorlink_class": "words"}]
)
def test_a_heading_keeps_its_words_and_loses_its_links_to_itself(anchor, permalink):
    link = "[isort](https://example.org/)"
    for words in ("Plain", "`run` it", f"Compare to {link}?", f"{link} first", f"Not `a`: {link}"):
        settings = {"toc": anchor | permalink}
        html = render_page(f"## {words}", extensions=["toc"], extension_configs=settings)
        assert markdown_of(html) == f"## {words}\n"


@pytest.mark.parametrize(("name", "words"), [("headerlink", "Plain words"), ("own", "→")])
def test_a_heading_keeps_its_words_where_its_link_looks_like_a_permalink(name, words):
    settings = {"toc": {"anchorlink": True, "anchorlink_class": name, "permalink": True}}
    html = render_page(f"## {words}", extensions=["toc"], extension_configs=settings)
    assert markdown_of(html) == f"## {words}\n"
