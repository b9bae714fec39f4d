"""`read_page`'s Markdown, rendered again by markdown-it, says what the page says."""

import json
import re
from html import escape
from pathlib import Path

import material
import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown import markdown as render_page
from markdown_it import MarkdownIt
from material.extensions.emoji import to_svg, twemoji

from mkdocs_webmcp._internal.page_text import parsed, simplified
from mkdocs_webmcp._internal.site_tools.page_copies import sections_of
from tests.support.sites import THEMES, form, page

RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
BLOCKS = ["p", "div", "li", "td", "th", "br", "pre", "dt", "dd", "summary", "figcaption", "label"]
EXTENSIONS = [
    *("abbr", "admonition", "attr_list", "def_list", "footnotes", "md_in_html", "tables"),
    *(f"pymdownx.{name}" for name in ("betterem", "blocks.caption", "caret", "critic", "details")),
    *(f"pymdownx.{name}" for name in ("inlinehilite", "keys", "mark", "smartsymbols", "tilde")),
    "pymdownx.superfences",
    {"pymdownx.arithmatex": {"generic": True}},
    {"pymdownx.highlight": {"anchor_linenums": True, "line_spans": "__span"}},
    {"pymdownx.tabbed": {"alternate_style": True}},
    {"pymdownx.tasklist": {"custom_checkbox": True}},
    {"toc": {"permalink": True, "permalink_class": "pilcrow"}},
]
SOURCES = {
    "abbr": "The HTML spec, and HTML again.\n\n*[HTML]: Hyper <Text> Markup",
    "admonition": '!!! note "A *title* with `code`"\n\n    One.\n\n    !!! tip\n\n        Two.',
    "arithmatex": "Inline $a_1 * b_2 * c$.\n\n$$\n\\sum_{k=0}^n x_k \\\\ y\n$$",
    "buttons": "[Subscribe](#x){ .md-button } now\\![link](#y)",
    "caption": "![A chart](c.png)\n/// caption\nSales, 2*3*4\n///",
    "caret": "2^10^, H~2~O, ^^new^^, ~~old~~ and ==marked *text*==",
    "code": '```py title="a_b_.py" linenums="8" hl_lines="1"\nif a < b:  # (1)!\n    `x`\n```\n\n1. Why.',
    "critic": "{--gone--} {++come++} {~~one~>two~~} {==seen==} {>>said<<}",
    "def_list": "`term`\n\n:   First.\n\n    Second.",
    "details": '??? warning "Closed"\n\n    ## Inside\n\n    Hidden at first.',
    "emphasis": "<b>注意：</b>这里 a<i>(b)</i>c <b><code>x</code></b>y __init__ <i>a</i> <b> b </b>c",
    "footnotes": "Said.[^1]\n\n[^1]: A note with `code`.",
    "grid": '<div class="grid cards" markdown>\n\n- ### One\n\n    ---\n\n    A.\n\n- ### Two\n\n</div>',
    "inline_code": "`#!python range(*a)` and `` a`b `` and `a|b`",
    "keys": "++ctrl+alt+del++ or ++backslash++ or ++grave++",
    "lists": "1. One\n\n    - Inner\n\n        ```\n        code\n        ```\n\n2. Two\n\n> Quoted",
    "literals": r"\*star\* &lt;name&gt; \_under\_ \[a\](b) \`tick\` &amp;amp; C:\\\* a\\b \~\~s\~\~",
    "line_starts": "1\\. one\n\n\\# two\n\n\\- three\n\n&gt; four\n\n\\[five\\]: six",
    "pre": "<pre>a<br>b</pre>",
    "smartsymbols": "(c) 1/4 --> 2nd",
    "tables": "| a | b |\n|:--|--:|\n| `x\\|y` \\*z\\* | one<br>two |\n| a_b &lt;c&gt; | \\_d\\_ 2^3^ |",
    "tabs": '=== "C"\n\n    One.\n\n    === "In"\n\n        Two.\n\n=== "C++"\n\n    Three.',
}


def markdown_of(html, theme_dirs=()):
    sections = sections_of(simplified(parsed(html), theme_dirs), "page/")
    return "".join("https://site.example/".join(section["text"]) for section in sections)


def words(html):
    soup = BeautifulSoup(html, "html5lib")
    for block in soup.find_all(BLOCKS):
        block.insert_before(" ")
        block.insert_after(" ")
    return soup.get_text().split()


def copies(built):
    assets = built.site / "assets/webmcp"
    listed = json.loads(
        (assets / json.loads((assets / "site.json").read_bytes())["pages"]).read_bytes()
    )
    return {
        entry["url"]: json.loads((assets / entry["file"]).read_bytes())[entry["url"]]["sections"]
        for entry in listed["pages"]
    }


def text_of(sections):
    return "".join("/".join(section["text"]) for section in sections)


@pytest.fixture(scope="module")
def extended(build):
    files = {f"{name}.md": f"# Title\n\n{source}\n" for name, source in SOURCES.items()}
    options = {"site_tools": True}
    return build(files, options, markdown_extensions=EXTENSIONS, theme=THEMES["material"])


@pytest.mark.parametrize("name", SOURCES)
def test_each_extension_says_the_same_when_rendered_again(extended, name):
    article = BeautifulSoup(extended.text(f"{name}/index.html"), "html5lib").article
    for decoration in article.select(".pilcrow, .linenos, .footnote-backref"):
        decoration.decompose()
    again, shown = (
        words(RENDERER.render(text_of(copies(extended)[f"{name}/"]))),
        words(str(article)),
    )
    # The copy says in words what the page shows by its layout.
    added = {"admonition": "Note:", "details": "Details (warning):", "footnotes": "Footnotes"}
    added["tabs"] = "Tab 1 of 2: Tab 1 of 1: Tab 2 of 2:"
    for word in added.get(name, "").split():
        again.remove(word)
    # A tab's label moves from the bar to its panel.
    order = sorted if name == "tabs" else list
    assert order(again) == order(shown)


def test_footnotes_are_no_part_of_the_last_section(build):
    source = "# A\n\n## One\n\nRoot[^a][^b]\n\n## Two\n\nEnd.\n\n[^a]: Linux.\n[^b]: BSD."
    files = {"index.md": source, "headed.md": source.replace("End.", "")}
    built = build(files, {"site_tools": True}, markdown_extensions=["footnotes"])
    *_, one, two, notes = copies(built)[""]
    assert "(/#fn:b)" in text_of([one])
    assert text_of([two]) == "## Two\n\nEnd.\n\n"
    assert (notes["id"], notes["title"], notes["level"]) == ("fn:a", "Footnotes", 2)
    assert text_of([notes]).split()[-4:] == ["1.", "Linux.", "2.", "BSD."]
    last = copies(built)["headed/"][-1]
    assert (last["id"], "BSD." in text_of([last])) == ("two", True)


TEXTS = st.lists(st.sampled_from([*"ab1 *_`~[]()<>&#!\\|-+=.:;\n", "amp;", "注"]), max_size=12).map(
    "".join
)
PLACES = [
    "<p>{}</p>", "<h2 id=h>{}</h2>", "<ul><li>{}</li></ul>", "<p>x <a href=u>y{}</a></p>",
    "<p>{}<a href=u>y</a>{}</p>", "<p>x<strong>{}</strong>y</p>", "<p>{}<em>x</em>{}</p>",
    "<p><code>{}</code></p>", "<pre>{}</pre>", "<p>{}<sup>{}</sup></p>", "<p>{}<span>{}</span></p>",
    "<table><tr><th>h</th></tr><tr><td>{}</td></tr></table>", "<p>x<br>{}</p>",
    "<p><em>{}</em><del>{}</del></p>", "<p><b>{} <i>{}</i></b></p>", "<p>{}<code>{}</code></p>",
    "<blockquote><ol><li>{}<pre>{}</pre></ol></blockquote>", "<table><tr><th><code>{}</code>{}",
    "<p><a href=u><code>{}</code></a>{}</p>", "<dl><dt>{}<dd>{}</dl>",
    "<table><tr><td>{}<td><ul><li>{}</ul>", "<blockquote><table><tr><td>{}<td><pre>{}</pre>",
]  # fmt: skip


@pytest.mark.parametrize("place", PLACES)
@settings(max_examples=60)
@given(first=TEXTS, second=TEXTS)
@pytest.mark.slow
def test_any_text_stays_text(place, first, second):
    html = place.format(escape(first), escape(second))
    markdown = markdown_of(html)
    assert "".join(words(RENDERER.render(markdown))) == "".join(words(html)), markdown


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("2<sup>10</sup> H<sub>2</sub>O", "2<sup>10</sup> H<sub>2</sub>O"),
        ("<pre>a<br>b</pre>", "```\na\nb\n```"),
        ("time-out, snake_case, 3 * 4, a < b, R&amp;D, x[0]", "time-out, snake_case, 3 * 4, a < b, R&D, x[0]"),
        ('<h2 id="a">&#xE000;7&#xE000;</h2>', "## \ue0007\ue000"),
        ("<code>https://site.invalid/a</code>", "`https://site.invalid/a`"),
        ('<img class="twemoji" alt="🎉" src="t.svg" title=":tada:">', "🎉"),
        ('<img src="../a (1).png" title="A plan">', "![A plan](https://site.example/a%20%281%29.png)"),
        ('<a href="../../v1/?a#b">A</a> <a href="/b">B</a>', "[A](https://site.example/../v1/?a#b) [B](/b)"),
        ('<iframe src="https://video.example/1" title="Tour"></iframe>', "[Tour](https://video.example/1)"),
        ("<p hidden>A</p>B", "B"),
        ("<table><tr><td rowspan=2>a<td>b<tr><td><p>c<br>d</p>", "|  |  |\n| --- | --- |\n| a | b |\n| a | c<br>d |"),
        ("<div>" * 2000 + "<span>" * 2000 + "deep", "deep"),
        ('<svg><title>Yes</title><path d="M0"/></svg>', "Yes"),
        ('<i class="fa fa-check" aria-label="Done"></i>', "*Done*"),
        ('<span class="twemoji"><svg><path d="M0"/></svg></span>', ":icon:"),
        ('<h2 id="a"><a class="x" href="#a" title="Link">#</a><a class="y" href="#a">A</a></h2>', "## A"),
        ('<pre class="mermaid"><code>a --> b</code></pre>', "```mermaid\na --> b\n```"),
        ('<ul><li><label><input type="checkbox" checked><span></span></label> A</li></ul>', "- [x] A"),
    ],
)  # fmt: skip
def test_the_meaning_survives_with_no_needless_escape(html, markdown):
    assert markdown_of(html) == f"{markdown}\n"


def test_an_icon_gives_the_name_that_its_author_typed():
    source = "## :material-home: Home\n\n| :material-check: | :fontawesome-brands-github: |\n|-|-|"
    emoji = {"pymdownx.emoji": {"emoji_index": twemoji, "emoji_generator": to_svg}}
    html = render_page(source, extensions=["tables", *emoji], extension_configs=emoji)
    text = markdown_of(html, [str(Path(material.__file__).with_name("templates"))])
    assert text.startswith("## Home\n\n| :material-check: | :fontawesome-brands-github: |")


def test_headings_in_containers_start_sections():
    html = """<div><h2 id=a>A</h2><div><h3 id=b>B</h3>b</div></div>
      <ol><li>one<li><h3 id=c>C</h3></ol><blockquote><h3 id=d>D</h3><h3 id=e>E</h3></blockquote>"""
    sections = sections_of(simplified(parsed(html), ()), "")[1:]
    assert [(each["id"], each["text"], each.get("innerIds")) for each in sections] == [
        ("a", ["## A\n\n"], None),
        ("b", ["### B\n\nb\n\n1. one\n"], None),
        ("c", ["2. ### C\n\n"], None),
        ("d", ["> ### D\n>\n"], None),
        ("e", ["> ### E\n"], None),
    ]


@pytest.mark.slow
def test_files_are_few_and_named_by_their_content(build):
    def published(files):
        assets = build(files, {"site_tools": True}, site_url=None, nav=[]).site / "assets/webmcp"
        found = (file for folder in ("pages", "search") for file in (assets / folder).rglob("*"))
        return {file.relative_to(assets): file.read_bytes() for file in found if file.is_file()}

    files = {f"p{n}.md": f"# Page {n}\n\n" + "Some words. " * 200 for n in range(400)}
    first, second = published(files), published(files | {"p7.md": "# Changed"})
    assert len(first) < len(files) / 2
    assert first.keys() != second.keys()
    assert [path for path in first.keys() & second.keys() if first[path] != second[path]] == []


def test_llms_txt_gets_a_few_lines_for_a_form_and_none_of_its_fields(build):
    declared = form(title="Feedback", fields=[{"name": "mood", "options": ["glad", "sad"]}])
    plugin = {"llmstxt": {"sections": {"Docs": ["index.md"]}}}
    built = build({"index.md": page(declared, body="# Home\n\nWelcome.")}, plugins=[plugin])
    assert re.sub(r"\s+", " ", built.text("index.md")).strip() == (
        "# Home Welcome. **Feedback** Send a note to the team. "
        "The page has a form for this, which agents can call as the tool `send_note`."
    )
    assert "toolname" in built.text()
