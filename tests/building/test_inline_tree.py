"""Notes and Markdown cells, which are read into one kind of tree."""

import pytest

from mkdocs_webmcp._internal.lookups.cells import read_markdown
from mkdocs_webmcp._internal.markup.inline_markdown import Marked
from mkdocs_webmcp._internal.templates.prose import read_note


@pytest.mark.parametrize(
    ("note", "tree"),
    [
        ("`a&#92;`", [Marked("code", [["a\\"]], [])]),
        ("&#42;a&#42;", [["*a*"]]),
        ("<b>a<B>b</b>c", [Marked("b", [["a"], ["b"]], []), ["c"]]),
        ("**a**<br> <br/>", [Marked("b", [["a"]], [])]),
        ("*a*br", [Marked("i", [["a"]], []), ["br"]]),
        ("<a title='x href=y' href=z?a&copy=1>a", [Marked("a", [["a"]], ["z?a&copy=1"])]),
    ],
)
def test_a_note(note, tree):
    assert read_note([note]) == tree


def test_a_cell_keeps_what_only_looks_like_an_entity():
    assert read_markdown("*a* R&D team;", bool) == [{"tag": "em", "children": ["a"]}, " R&D team;"]
