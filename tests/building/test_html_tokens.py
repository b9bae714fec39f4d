"""The one parser that tells where a page's tags and comments stand."""

import pytest

from mkdocs_webmcp._internal.source.html_tokens import tokens_in


def test_positions_count_characters_whatever_the_line_endings():
    html = 'é\r\n<A\n href="x">\U0001f600\r</a>\n<!-- c -->'
    start, end, comment = tokens_in(html)
    assert html[start.offset : start.content_offset] == '<A\n href="x">'
    assert (start.kind, start.name, start.attributes) == ("start", "a", [("href", "x")])
    assert (end.kind, end.offset) == ("end", html.index("</a>"))
    assert (comment.kind, comment.offset) == ("comment", html.index("<!--"))


@pytest.mark.parametrize("name", ["script", "style", "iframe", "textarea", "title", "xmp"])
def test_what_a_browser_takes_for_text_has_no_tokens(name):
    tokens = tokens_in(f"<{name}><b><!-- c --></{name}>")
    assert [(each.kind, each.name) for each in tokens] == [("start", name), ("end", name)]


@pytest.mark.parametrize("malformed", ["<![foo]>", "<![>", "<!x>", "&#;", "&#x;"])
def test_malformed_markup_hides_nothing_after_it(malformed):
    assert tokens_in(f"{malformed}<p>")[-1].name == "p"
