"""How a page's tables are read, and that a reader sees the rows that an agent gets."""

import random

import pytest

from tests.support.page_tables import QUERY, grid, icon, rows_for, sees, table
from tests.support.sections import inside, material, tabs
from tests.support.sites import page
from tests.support.ways import every_way

TICKS = [
    "✓", "✔\ufe0f", "✅\ufe0e", "☑", "**Yes**", "yes*", "✅ since 2.0", "✓<sup>1</sup>", "✓[^note]",
    "<sup>✓</sup>",
    "[✓](index.md)", icon(":material-check:"), icon(":octicons-check-circle-16:"),
    icon(':material-check-all:{title="Supported"}'), icon(":white_check_mark:"),
    icon(":heavy_check_mark:"), '<i class="fa fa-check" aria-hidden="true"></i>',
    '<span aria-hidden="true">✓</span>', '<img src="/tick.png">', '<img src="/a.png" alt="Yes">',
    '<img class="emoji" alt=":white_check_mark:" src="/a.png">', '<input type="checkbox" checked>',
]  # fmt: skip
NO_TICKS = [
    "", "-", "No", "❌", "✖\ufe0f", "✗[^note]", icon(":material-close:"), icon(":x:"),
    icon(":material-checkbox-blank-outline:"), '<i class="fa fa-times"></i>',
    '<span aria-hidden="true" style="opacity: 0.1">✓</span>', '<input type="checkbox">',
]  # fmt: skip
NOTE = "[^note]: A note.\n"


@every_way
def test_the_answer_is_a_lookups_with_markdown_and_absolute_links(show, agent):
    first = grid(
        "Code|[Long name](deep/other.md)[^note]|Price*",
        "`F401` { #f401 }|[unused](deep/other.md#x) *import*|1<br>2",
        r"PERF401|a \| b, [here](#f401), [out](https://example.org/a)|",
    )
    body = f"# Rules\n\n## A\n\n{first}## B\n\n{grid('Code||Section', 'E1|x|y')}{NOTE}"
    built = show(page(table("Rules"), body=body), {"deep/other.md": "# X"}, **material())
    assert built.messages(0) == []
    assert agent.call({}, "find_row") == {
        "status": "success",
        "total": 3,
        "result": [
            {
                "code": "`F401`",
                "long_name": f"[unused]({built.url}deep/other/#x) *import*",
                "price": "1<br>2",
                "row_section": "A",
            },
            {
                "code": "PERF401",
                "long_name": f"a | b, [here]({built.url}#f401), [out](https://example.org/a)",
                "price": "",
                "row_section": "A",
            },
            {"code": "E1", "column_2": "x", "section": "y", "row_section": "B"},
        ],
    }


def test_exact_matches_come_first_and_the_page_keeps_its_order(show, tab, agent):
    show(page(table(limit=1), body=grid("Code", "PERF401", "E1", "`F401`")))
    assert rows_for(agent, query="f401") == [{"code": "`F401`"}, {"code": "PERF401"}]
    tab.get_by_label("Table search").fill("f401")
    sees(tab, "PERF401", "F401")


def test_a_tick_is_true_however_it_is_written(show, agent):
    rows = (f"{number}|{cell}" for number, cell in enumerate([*TICKS, *NO_TICKS]))
    index = page(table(True, {"name": "ok", "type": "checkbox"}), body=grid("N|OK", *rows) + NOTE)
    show(index, **material())
    found = rows_for(agent, ok=True)
    assert [int(row["n"]) for row in found] == list(range(len(TICKS)))
    assert all(row["ok"] for row in found)


@pytest.mark.parametrize(
    ("cells", "options"),
    [
        (["Tokyo<sup>1</sup>", "Tokyo[^note]", "Tokyo<sup>a, b</sup>"], ["Tokyo"]),
        (["2<sup>8</sup>", "10<sup>-3</sup>", "3.10<sup>1</sup>"], ["2^8", "10^-3", "3.10"]),
        (["Linux<br>macOS", "<ul><li>BSD</li><li>Linux</li></ul>"], ["Linux", "macOS", "BSD"]),
        ([icon(":material-linux: Linux"), icon(":material-apple:")], ["Linux", ":material-apple:"]),
        ([icon(':material-apple:{title="Mac"}'), icon(":material-check:")], ["Mac", "✓"]),
        (["![Mac](/a.svg) ![Linux](/b.svg)", "![Linux](/b.svg)"], ["Mac", "Linux"]),
        (["<table><tr><th>a</th><td colspan=2>b</td></tr></table>", "a"], ["a", "b"]),
        ([icon(":material-alert:") + "[^note]", "<sup>12.5</sup>"], [":material-alert:", "12.5"]),
        (["long&shy;word", "long&#8203;word", "a&nbsp;&amp; b"], ["longword", "a & b"]),
    ],
)
def test_a_choice_offers_what_the_cells_say(show, agent, cells, options):
    body = grid("A", *cells) + NOTE
    built = show(page(table(True, {"name": "a", "type": "radio"}), body=body), **material())
    assert built.tools["find_row"]["inputSchema"]["properties"]["a"]["enum"] == options
    found = {row["a"] for option in options for row in rows_for(agent, a=option)}
    assert len(found) == len(cells)


def test_a_table_in_html(show, tab, agent):
    body = """<table><caption>Sizes</caption>
      <tr><td></td><TH>Size<br><sup>(pixels)</sup></TH><th hidden>Key</th><th>Note</th>
      <TR class="x"><th>S</th><td colspan="1">1</td><td aria-hidden="true">k</td><td>one
        line</td>
      <tr hidden><th>M</th><td>2</td></tr>
      <tr><th>L</th><td>3</td></tr>
      <tfoot><tr><td colspan="4">In all: 4</td></tr></tfoot></table>"""
    body += '\n\n<script>window.text = "<tr>"</script>\n\n<p title="<tr>">Below</p>'
    show(page(table(), body=body))
    assert rows_for(agent, query="one line") == [
        {"column_1": "S", "size_(pixels)": "1", "column_3": "k", "note": "one line"}
    ]
    assert [row["column_1"] for row in rows_for(agent)] == ["S", "L"]
    tab.fill("[name=query]", "3")
    sees(tab, "", "L")
    assert tab.is_visible("tfoot")
    assert tab.evaluate("[text, document.querySelector('p[title]').title]") == ["<tr>"] * 2


def test_each_row_says_where_its_table_stands(show, agent):
    body = (
        f"# Page\n\n{grid('A', 'outside')}## Paths\n\n{grid('A', 'top')}### Deep\n\n"
        + inside("!!! note", f"### Boxed\n\n{grid('A', 'boxed')}")
        + tabs(Linux=tabs(apt=grid("A", "nested")), Windows=grid("A", "tabbed"))
        + f"## Next\n\n{grid('A', 'later')}"
    )
    show(page(table("#paths"), body=body), **material())
    assert [list(row.values()) for row in rows_for(agent)] == [
        ["top", "Paths", ""],
        ["boxed", "Boxed", ""],
        ["nested", "Deep", "Linux / apt"],
        ["tabbed", "Deep", "Windows"],
    ]


def test_columns_narrow_the_answer_and_split_lists(show, agent):
    columns = ["os", {"name": "tags", "split": ","}]
    declared = table(True, QUERY, {"name": "tags", "type": "select"}, columns=columns)
    show(page(declared, body=grid("Note|Tags|OS", "seen|`a`, b|Linux", "x|b|Mac")))
    assert rows_for(agent, tags="a") == [{"os": "Linux", "tags": "`a`, b"}]
    assert rows_for(agent, query="seen") == rows_for(agent, tags="a")


def test_a_field_names_its_column_without_punctuation_and_takes_its_label(show, tab, agent):
    header = (
        f"Size<br><sup>(M)</sup>|Size<br><sup>(G)</sup>|C|C++|[LoRA {icon(':material-link:')}](#a)"
    )
    fields = [{"name": name} for name in ("size_g", "c", "lora")]
    show(page(table(True, *fields), body=grid(header, "1|2|3|4|5")), **material())
    row = {"size_(m)": "1", "size_g": "2", "c": "3", "c++": "4", "lora": "5"}
    assert rows_for(agent, size_g="2", c="3") == [row]
    assert tab.locator(".webmcp-label").all_inner_texts() == ["Size (G)", "C", "LoRA"]


def test_a_first_cell_that_may_mean_as_above_gets_advice(show, agent):
    built = show(page(table(), body=grid("Language|File", "Python|a.lock", "|b.lock")))
    assert built.codes(0) == ["doubtful-data"]
    assert "under 'Python'" in built.messages(0)[0]
    assert rows_for(agent, query="b.lock") == [{"language": "", "file": "b.lock"}]


def test_other_plugins_links_are_resolved_and_an_unlisted_pages_left_out(show, agent):
    files = {"a.md": "# Target", "private.md": page(exclude=True)}
    body = grid("A", "[there][target]", "see [this](private.md)")
    built = show(page(table(), body=body), files, plugins=["autorefs"])
    assert rows_for(agent) == [{"a": f"[there]({built.url}a/#target)"}, {"a": "see this"}]


CITIES = {
    "Zürich": "zurich", "[Oslo](index.md)": "oslo", "*São* Paulo": "sao paulo", "": "",
    "Tokyo<sup>1</sup>": "tokyo", "`New York`": "new york", "New<br>Delhi": "new delhi",
}  # fmt: skip
FILTERS = [
    QUERY,
    {"name": "city"},
    {"name": "kind", "type": "select", "options": ["hub", "small"]},
    {"name": "gates", "type": "number"},
    {"name": "open", "type": "checkbox"},
]


def generated_page(seeded):
    """The Markdown, and each row as what it means."""
    body, meanings = "# Page\n\n", []
    for number in range(5):
        names = ["city", "kind", "gates", "open"]
        names = seeded.sample(names, seeded.randint(1, 4) if number else 4)
        lines = []
        for _ in range(seeded.randint(0 if number else 3, 14)):
            city, is_open = seeded.choice(list(CITIES)), seeded.random() < 0.5
            kinds, gates = (
                seeded.sample(["hub", "small"], seeded.randint(0, 2)),
                seeded.randrange(3),
            )
            tick = seeded.choice(TICKS if is_open else NO_TICKS)
            cells = {"city": city, "kind": "<br>".join(kinds), "gates": f"{gates}.0", "open": tick}
            meaning = {"city": CITIES[city], "kind": kinds, "gates": gates, "open": is_open}
            meanings.append({"id": f"r{len(meanings)}"} | {name: meaning[name] for name in names})
            lines.append("|".join([meanings[-1]["id"], *map(cells.get, names)]))
        body += f"{'#' * seeded.randint(2, 4)} Part\n\n{grid('|'.join(['ID', *names]), *lines)}"
    return body + NOTE, meanings


def is_match(row, query, city, kind, gates, open):
    words = " ".join([row.get("city", ""), *row.get("kind", [])])
    return (
        all(word in words for word in query.split())
        and city in row.get("city", "")
        and (not kind or kind in row.get("kind", []))
        and (gates == "" or gates == row.get("gates"))
        and (not open or row.get("open"))
    )


@every_way
@pytest.mark.parametrize("seed", range(3))
def test_a_reader_sees_the_rows_that_an_agent_gets(show, tab, agent, seed):
    seeded = random.Random(seed)
    body, meanings = generated_page(seeded)
    show(page(table(True, *FILTERS, limit=7), body=body), **material())
    choices = {
        "query": ["zurich", "new hub", "paulo sao", "nowhere"],
        "city": ["o", "new d", "tokyo"],
        "kind": ["hub", "small"],
        "gates": [0, 2],
        "open": [True],
    }
    counts = set()
    for _ in range(15):
        given = {name: seeded.choice(it) for name, it in choices.items() if seeded.random() < 0.3}
        values = dict.fromkeys(choices, "") | given
        for name in ("query", "city", "gates"):
            tab.fill(f"[name={name}]", str(values[name]))
        tab.select_option("[name=kind]", values["kind"])
        tab.set_checked("[name=open]", "open" in given)
        wanted = [row["id"] for row in meanings if is_match(row, **values)]
        sees(tab, *wanted)
        assert sorted(row["id"] for row in rows_for(agent, **given)) == sorted(wanted), given
        assert f"Rows: {len(wanted)} of {len(meanings)}." in tab.inner_text(".webmcp-result")
        counts.add(len(wanted))
    assert len(counts) > 3
