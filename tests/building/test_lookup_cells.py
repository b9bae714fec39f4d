"""What the build makes of a lookup's cells: dates, options and links."""

import json
import logging

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mkdocs_webmcp._internal.lookups.cells import read_markdown
from mkdocs_webmcp._internal.lookups.values import read_moments, read_numbers
from mkdocs_webmcp._internal.markup.inline_markdown import to_html
from mkdocs_webmcp._internal.schema.dom import parse
from tests.support.sites import form, page


@pytest.mark.parametrize(
    ("kind", "value", "spellings"),
    [
        ("time", "09:30:00.000", ["9:30", "09:30:00", "9:30 AM", "9:30\u202fa.m.", "9h30"]),
        ("time", "00:00:00.000", ["0:00", "12 am"]),
        ("time", "12:05:01.500", ["12:05:01.5", "12:05:01.500000 PM"]),
        ("date", "2030-01-05", ["2030-1-5", "2030/01/05", "2030-01-05 00:00:00", "2030年1月5日"]),
        ("date", "2030-01-05", ["5 Jan 2030", "05-Jan-2030", "January 5th, 2030", "Jan. 5, 2030"]),
        ("datetime-local", "2030-01-05T21:30:00.000", ["2030-01-05 21:30", "5 Jan 2030, 9:30 pm"]),
        ("month", "2030-01", ["2030-1", "01/2030", "Jan 2030"]),
        ("week", "2030-W05", ["2030-W5", "2030w05"]),
    ],
)
def test_dates_and_times_are_read_by_value(kind, value, spellings):
    assert read_moments(kind, spellings) == dict.fromkeys(spellings, value)


@pytest.mark.parametrize(
    ("kind", "spellings"),
    [
        ("time", ["9", "9.30", "25:00", "13 pm", "9:30 CET"]),
        ("date", ["01/02/2030", "1/2/30", "2030-02-30", "2030-01-05T23:00Z", "5 Foo 2030"]),
        ("date", ["31/01/2030", "01/31/2030"]),
        ("month", ["2030-01-05"]),
    ],
)
def test_what_is_in_doubt_is_not_guessed(kind, spellings):
    assert read_moments(kind, spellings) == {}


def test_one_date_settles_the_order_for_its_column():
    assert read_moments("date", ["01/02/2030", "31/01/2030"])["01/02/2030"] == "2030-02-01"
    assert read_moments("date", ["1/2/2030", "1/31/2030"])["1/2/2030"] == "2030-01-02"


@pytest.mark.parametrize(
    ("cells", "keys", "options", "codes"),
    [
        (["Zürich", "Zu\u0308rich"], {}, ["Zürich"], []),
        (["Linux", "linux", "mac"], {}, ["Linux", "mac"], ["doubtful-data"]),
        (["Linux", "linux"], {"default": "linux"}, ["linux"], ["doubtful-data"]),
        (["-v", "-V"], {}, ["-v", "-V"], []),
        (["Mbps", "MBps", "mbps"], {}, ["Mbps", "MBps"], ["doubtful-data"]),
        (["--all", "--ALL"], {}, ["--all", "--ALL"], []),
        (["> ", " ", "TCP", "TCP/IP"], {}, [">", "TCP", "TCP/IP"], []),
    ],
)
def test_options(build, cells, keys, options, codes):
    field = {"name": "a", "label": "A", "type": "radio", **keys}
    data = json.dumps([{"a": cell} for cell in cells])
    files = {"index.md": page(form(lookup="t.json", fields=[field])), "t.json": data}
    built = build(files, exclude_docs="t.json")
    assert built.tools["send_note"]["inputSchema"]["properties"]["a"]["enum"] == options
    assert built.codes(logging.INFO) == codes


@pytest.mark.parametrize(
    ("link", "cell", "target"),
    [
        ("{a}", "https://example.org/a?b=c#d", "https://example.org/a?b=c#d"),
        ("{a}/issues", "https://example.org/a", "https://example.org/a/issues"),
        ("https://example.org/{a}?q={a}", "C#/a&b", "https://example.org/C%23/a%26b?q=C%23%2Fa%26b"),
        ("mailto:{a}", "a@example.org?cc=b", "mailto:a@example.org%3Fcc%3Db"),
        ("errors/{a}.md#why", "E 1", "./errors/E%201/#why"),
        ("errors/{a}/", "E 1", "./errors/E%201/"),
        ("#{a}", "e1", "#e1"),
        ("os/{a}.md", ["mac", "other"], ["./os/mac/", ""]),
        ("{a}", "javascript:alert(1)", ""),
        ("{a}", "java\tscript:alert(1)", ""),
        ("{a}:alert(1)", "javascript", ""),
        ("{a}", "data:text/html,x", ""),
        ("{a}", "see below", ""),
    ],
)  # fmt: skip
def test_links(build, link, cell, target):
    lookup = form(lookup="t.json", columns=[{"name": "a", "link": link}])
    files = {"index.md": page(lookup), "errors/E 1.md": "# E", "os/mac.md": "# Mac"}
    built = build(files | {"t.json": json.dumps([{"a": cell}])})
    [data] = built.site.glob("assets/webmcp/data/*")
    assert json.loads(data.read_bytes())["columns"][0]["links"] == [target]


@pytest.mark.parametrize(
    ("separator", "cells", "values"),
    [
        (";", ["500", "1.000", "25.000"], ["500", None, None]),
        ("\t", ["500", "1.000"], ["500", None]),
        (",", ["1,000", "5"], [None, "5"]),
        (";", ["1,000", "1.000", "2,5", "2.5"], [None, None, "2.5", "2.5"]),
        (";", ["1.000", "2,5", "1.234,50 €"], ["1000", "2.5", "1234.50"]),
        (";", ["1.000", "0.125"], ["1.000", "0.125"]),
        (";", ["1.000", "1.000.000"], ["1000", "1000000"]),
        (",", ["1,000", "$2.50", "1\u202f200"], ["1000", "2.50", "1200"]),
        (",", ["\u22123", "1e3"], ["-3", "1e3"]),
        (",", ["1.000", "2.250"], ["1.000", "2.250"]),
        (",", ["1", "1.125"], ["1", "1.125"]),
        ("", ["500", "1.000"], ["500", "1.000"]),
        (",", ["1.2.3", "5-7", "0x10", "-"], [None] * 4),
    ],
)  # fmt: skip
def test_numbers_are_read_where_the_column_shows_its_notation(separator, cells, values):
    assert list(map(read_numbers(cells, separator).get, cells)) == values


def lookup_of(cells, keys, **column):
    field = {"name": "a", "label": "A", "description": "A.", **keys}
    lookup = form(lookup="t.csv", fields=[field], columns=[{"name": "a", **column}])
    return {"index.md": page(lookup), "t.csv": "n;a\n" + "".join(f"r;{cell}\n" for cell in cells)}


@pytest.mark.parametrize(
    ("cells", "keys", "column", "words"),
    [
        (["500", "1.000"], {"type": "number"}, {}, "Write 1000 or 1.0000."),
        (["5", "5 to 7"], {"type": "number"}, {}, "never match '5 to 7'"),
        (["2030-01-01", "01/02/2030"], {"type": "date"}, {}, "Write it like 2030-01-31"),
        (["yes", "partly"], {"type": "checkbox"}, {}, "whether 'partly' is true"),
        (["✓", "x"], {"type": "checkbox"}, {}, "whether 'x' is true"),
        (["√", "x"], {"type": "checkbox"}, {}, "whether 'x' is true"),
        (["linux", "linux, mac"], {"type": "select"}, {}, 'split: ","'),
        (["mac", "linux/Mac"], {"options": ["linux", "mac"]}, {}, 'split: "/"'),
        (["", "example.org/a"], {}, {"link": "{a}"}, "Start it with https://"),
        (["", "[x](//example.org)"], {}, {"markdown": True}, "Start it with https://"),
    ],
)
def test_a_cell_that_would_be_missed_stops_the_build(build, cells, keys, column, words):
    built = build(lookup_of(cells, keys, **column))
    assert built.codes() == ["bad-data"]
    assert "t.csv:3" in built.messages()[0]
    assert words in built.messages()[0]


def test_a_value_that_looks_like_a_list_can_be_declared_one_value(build):
    built = build(lookup_of(["Paris", "Paris, Texas"], {"type": "radio"}, split=False))
    enum = built.tools["send_note"]["inputSchema"]["properties"]["a"]["enum"]
    assert enum == ["Paris", "Paris, Texas"]


MARKDOWN = [*"*_`\\ .!<>&{}()[]\"'é1\n", "**", "a b", "x0x", "[a](b.md)", "&amp;", "<a@b.org>"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(MARKDOWN), max_size=10).map("".join))
def test_a_markdown_cell_reads_as_markdown_converts_it(text):
    def runs(tree, tags=()):
        for node in tree:
            if isinstance(node, str):
                yield from ((letter, tags) for letter in node)
            elif isinstance(node, dict):
                yield from runs(node["children"], (*tags, node["tag"], node.get("href")))
            else:
                yield from runs(node.children, (*tags, node.name, node.get("href")))

    html = to_html(text, str)
    whole = parse(html, well_formed=True).children if "<" in html else [html.unescape()]
    assert list(runs(read_markdown(text, lambda url: True))) == list(runs(whole))
