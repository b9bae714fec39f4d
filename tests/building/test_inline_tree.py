"""Notes and Markdown cells, which are read into one kind of tree."""

import pytest

from mkdocs_webmcp._internal.lookups.cells import read_markdown
from mkdocs_webmcp._internal.templates.prose import Markup, read_note


@pytest.mark.parametrize(
    ("note", "tree"),
    [
        ("`a&#92;`", [Markup("code", [["a\\"]], [])]),
        ("&#42;a&#42;", [["*a*"]]),
        ("<b>a<B>b</b>c", [Markup("b", [["a"], ["b"]], []), ["c"]]),
        ("**a**<br> <br/>", [Markup("b", [["a"]], [])]),
        ("*a*br", [Markup("i", [["a"]], []), ["br"]]),
        ("<a title='x href=y' href=z?a&copy=1>a", [Markup("a", [["a"]], ["z?a&copy=1"])]),
    ],
)
def test_a_note(note, tree):
    assert read_note([note]) == tree


def test_a_cell_keeps_what_only_looks_like_an_entity():
    assert read_markdown("*a* R&D team;", bool) == [{"tag": "em", "children": ["a"]}, " R&D team;"]
