"""A matrix is expanded into cases, options and conditions."""

import html
import itertools
import json
import logging
import random
import re

import pytest

from mkdocs_webmcp._internal.cli.answers import answer_lines
from mkdocs_webmcp._internal.diagnostics import Reporter
from mkdocs_webmcp._internal.model.conditions import ALWAYS, ConditionReader, read_dependents
from mkdocs_webmcp._internal.model.form import Field
from mkdocs_webmcp._internal.source import Node
from mkdocs_webmcp._internal.templates.matrix.choices import Reach
from tests.support.sites import form, page

NESTED = """\
{
  "3.10": {
    "linux": {
      "pip": {"command": "pip install a", "secret": "not for the site"},
      "brew": {"command": "brew install a"}
    },
    "mac": {"pip": {"command": "pip install a"}, "brew": {"command": "brew install a"}},
    "windows": {"pip": {"command": "py -m pip install a"}, "brew": null, "apt": {}}
  },
  "old": null,
  "preview": {"linux": {"pip": {"command": "pip install --pre a"}}}
}
"""
LEVELS = ["release", "os", "tool"]
MATRIX = {"matrix": "docs/builds.json", "levels": LEVELS, "text": "{row.command}"}
SKIP = {"other_rows": "skip"}


def radios(*names, **keys):
    return [
        {"name": name, "type": "radio", "required": True, **keys.get(name, {})} for name in names
    ]


@pytest.fixture
def picker(build):
    def picker(template=MATRIX, fields=None, data=NESTED, file="builds.json"):
        declared = form(template=template, fields=fields or radios(*LEVELS), language="sh")
        return build({"index.md": page(declared), file: data})

    return picker


def config_of(built):
    assert built.messages() == []
    return json.loads(html.unescape(re.search(r"data-config=(['\"])(.*?)\1", built.text())[2]))


def needs_of(built):
    conditions = config_of(built)["features"]["conditions"]
    return {value: when["forAgent"] for each in conditions for value, when in each["options"]}


def options_of(built):
    properties = built.tools["send_note"]["inputSchema"]["properties"]
    return {name: each["enum"] for name, each in properties.items()}


def test_options_and_their_conditions_come_from_the_rows(picker):
    built = picker()
    assert options_of(built) == {
        "release": ["3.10", "preview"],
        "os": ["linux", "mac", "windows"],
        "tool": ["pip", "brew"],
    }
    assert needs_of(built) == {
        "mac": "release is 3.10",
        "windows": "release is 3.10",
        "brew": "release is 3.10 and os is linux or mac",
    }
    assert built.files_holding("not for the site") == []


def test_conditions_follow_the_order_of_the_fields(picker):
    assert needs_of(picker(fields=radios("tool", "os", "release"))) == {
        "windows": "tool is pip",
        "preview": "tool is pip and os is linux",
    }


def test_declared_options_drop_the_other_rows_on_request(picker):
    built = picker(MATRIX | SKIP, radios(*LEVELS, os={"options": ["windows"]}))
    assert options_of(built) == {"release": ["3.10"], "os": ["windows"], "tool": ["pip"]}
    assert built.files_holding("brew install") == []


def test_an_authors_condition_is_merged_with_the_datas(picker):
    options = ["pip", {"value": "brew", "when": {"os": ["mac", "windows"]}}]
    built = picker(fields=radios(*LEVELS, tool={"options": options}))
    assert needs_of(built)["brew"] == "os is mac"


def test_other_cases_cover_options_too(picker):
    other = {"when": {"os": "windows", "tool": "brew"}, "error": "Use WSL."}
    fields = radios(*LEVELS, release={"options": ["3.10", "preview"]})
    needs = needs_of(picker([other, MATRIX | {"when": {"release": "3.10"}}], fields))
    assert needs == {
        "linux": "release is 3.10",
        "mac": "release is 3.10",
        "pip": "release is 3.10",
    }


def test_a_declared_option_that_the_data_lacks_is_pointed_out(picker):
    built = picker(MATRIX | SKIP, radios(*LEVELS, os={"options": ["linux", "macos"]}))
    [advice] = [text for text in built.messages(logging.INFO) if "never-holds" in text]
    assert "'macos'" in advice
    assert "Did you mean 'mac'?" in advice
    os = built.tools["send_note"]["inputSchema"]["properties"]["os"]
    assert "macos is not available with the other choices." in os["description"]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"levels": ["release", "os"]}, ["index.md:", "too shallow", "builds.json:3", "pip, brew"]),
        ({"levels": [*LEVELS, "device"]}, ["index.md:", "too deep", "builds.json:4"]),
        ({"levels": ["release", "os", "tools"]}, ["index.md:", "Did you mean 'tool'?"]),
        ({"levels": None}, ["index.md:", "add 'levels'", "3.10, old, preview"]),
        ({"matrix": None}, ["index.md:", "'matrix' is missing"]),
        ({"text": "{row.comand}"}, ["index.md:", "Did you mean 'command'?"]),
        ({"text": "{row.command} {tol}"}, ["index.md:", "Did you mean '{tool}'?"]),
        ({"wen": "os"}, ["index.md:", "Did you mean 'when'?"]),
        ({"when": {"os": "linx"}}, ["index.md:", "Did you mean 'linux'?"]),
    ],
)
def test_a_fault_is_reported_once_with_its_place(picker, changes, words):
    device = [{"name": "device", "options": ["command"]}]
    case = {key: value for key, value in (MATRIX | changes).items() if value}
    built = picker(case, radios(*LEVELS) + device)
    [message] = built.messages()
    assert built.failed
    assert [word for word in words if word not in message] == [], message


@pytest.mark.parametrize("declared", [{}, {"options": ["3.1", "preview"]}])
def test_a_default_that_the_data_lacks_is_an_error(picker, declared):
    built = picker(MATRIX | SKIP, radios(*LEVELS, release={"default": "3.1", **declared}))
    [message] = built.messages()
    assert built.failed
    assert message.endswith("Did you mean '3.10'?")


def test_a_mistake_in_a_cell_is_reported_in_the_data_file(picker):
    [message] = picker(data=NESTED.replace("--pre a", "a>=2")).messages()
    assert message.startswith("builds.json:11: In 'a>=2'")


def test_the_quoting_check_sees_the_cell(picker):
    fields = [*radios(*LEVELS), {"name": "folder", "required": True}]
    data = NESTED.replace("pip install --pre a", "sh -c")
    built = picker(MATRIX | {"text": "{row.command} {folder}"}, fields, data)
    cases = config_of(built)["settings"]["cases"]
    assert ["plain" in case["blocks"][0]["text"][-1] for case in cases] == [False] * 5 + [True]


def _random_form(chance):
    """Single choices, a list and a checkbox, with conditions on fields and on options."""
    kinds = dict(
        zip("abcd", chance.sample(["radio"] * 4 + ["checkboxes", "checkbox"], 4), strict=True)
    )
    values = {name: list("xyz"[: chance.randint(2, 3)]) for name in kinds}

    def test(name):
        if kinds[name] == "checkbox":
            return chance.choice(["true", "false"])
        wanted = chance.sample(values[name], chance.choice([0, 1, 1, 1, 1, 2]))
        return {"not": wanted} if chance.random() < 0.2 else wanted

    def when(names, count):
        return {name: test(name) for name in chance.sample(names, count)}

    fields = []
    for index, (name, kind) in enumerate(kinds.items()):
        own, *of_options = (
            when("abcd"[:index], 1) if index and chance.random() < 0.15 else None for _ in "1234"
        )
        options = [{"value": v, "when": of_options.pop()} for v in values[name]]
        keys = {} if kind == "checkbox" else {"options": options}
        fields.append(Field(name=name, type=kind, when=own, required=chance.random() < 0.5, **keys))
    rows = [when("abcd", chance.randint(1, 4)) for _ in range(chance.randint(1, 12))]
    reader = ConditionReader({field.name: field for field in fields}, Reporter())
    return read_dependents(fields, Node(""), Reporter()), [reader.read(r, Node("")) for r in rows]


def _every_state(dependents):
    states = [{}]
    for each in dependents:
        field, grown = each.field, []
        for held in states:
            values = [o.value for o in field.options if o.value not in each.unavailable(held)]
            values = (values if field.options else ["true"]) if each.when.holds(held) else []
            sizes = range(bool(field.required and values), 4 if field.takes_list else 2)
            entries = (entry for size in sizes for entry in itertools.combinations(values, size))
            grown += [held | {field.name: entry} for entry in entries]
        states = grown
    return states


def test_rows_and_options_are_kept_just_if_some_choices_reach_them():
    chance = random.Random(1)
    for _ in range(300):
        dependents, cases = _random_form(chance)
        first = [
            (held, next((n for n, case in enumerate(cases) if case.holds(held)), None))
            for held in _every_state(dependents)
        ]
        reach = Reach(dependents, cases)
        winners = reach.settle(range(len(cases)), set())
        assert winners == {number for _, number in first} - {None}
        needs, good = reach.needs(winners), [held for held, number in first if number is not None]
        for depth, dependent in enumerate(dependents):
            name, leading = dependent.field.name, {}
            for held in filter(dependent.when.holds, good):
                leading.setdefault(tuple(held.items())[:depth], set()).update(held[name])
            for earlier, values in leading.items() if dependent.field.options else ():
                offered = {
                    value
                    for value in (option.value for option in dependent.field.options)
                    if (
                        dependent.options.get(value, ALWAYS) & needs.get((name, value), ALWAYS)
                    ).holds(dict(earlier))
                }
                assert offered == values


def test_a_condition_names_nothing_that_another_alternative_covers(picker):
    rows = [f"{release},,pip,a" for release in "1234"] + [
        "1,,brew,a",
        "2,linux,brew,a",
        "3,mac,pip,a",
    ]
    table = "\n".join(["release,os,tool,command", *rows[::-1]])
    built = picker({"matrix": "docs/a.csv", "text": "{row.command}"}, data=table, file="a.csv")
    assert needs_of(built) == {"brew": "(release is 2 and os is linux) or release is 1"}


ASSETS = "os,arch,url\nlinux,x64,a.tgz\nlinux,arm,b.tgz\ndarwin,arm,c.tgz\nwindows,x64,d.zip\n"
FLAT = {"matrix": "docs/assets.csv", "text": "curl -LO {row.url}"}


@pytest.mark.parametrize(
    ("options", "when"),
    [
        ({"options": ["linux", "darwin", "windows"]}, {}),
        ({"options": ["linux", "darwin", "windows"]}, {"when": {"system": {"not": "darwin"}}}),
        ({"options": ["Tux", "Mac"]}, {}),
        ({}, {}),
    ],
)
def test_a_misnamed_field_is_told_its_column(picker, options, when):
    built = picker(FLAT | when, radios("system", "arch", system=options), ASSETS, "assets.csv")
    [error] = built.messages()
    assert built.failed
    assert "Name the field as its column, 'os'" in error


def test_a_field_may_pick_the_rows_of_one_matrix_only(build):
    tools = {"matrix": "docs/tools.csv", "when": {"os": "bsd"}, "text": "{row.command}"}
    fields = radios("os", "tool", os={"options": ["linux", "bsd"]})
    files = {
        "tools.csv": "tool,command\npkg,pkg add a\nports,make install\n",
        "assets.csv": "os,mirror,url\nlinux,eu,a.tgz\nlinux,us,b.tgz\n",
    }
    declared = form(fields=fields, language="sh", template=[tools, FLAT])
    assert not build({"index.md": page(declared), **files}).failed


def test_a_forgotten_prefix_fails(build):
    def declared(name, text):
        keys = {"fields": radios("os", "arch"), "vars": {"version": "1"}, "language": "sh"}
        return form(name=name, template=FLAT | {"text": text}, **keys)

    kept = "curl -w %{url} {row.url} ${version} ${url} {version:literal} {url:literal} {os}"
    forms = declared("a", "get a=={version}"), declared("b", "get {url}"), declared("c", kept)
    built = build({"index.md": page(*forms), "assets.csv": ASSETS})
    assert built.codes() == ["misread-text"] * 2
    variable, column = built.messages()
    assert "'{vars.version}'? To keep it, write '{version:literal}'" in variable
    assert "'{row.url}'? To keep it, write '{url:literal}'" in column


def test_another_case_does_not_hide_a_misspelt_option(picker):
    systems = {"options": ["linux", "macos", "windows", "bsd"]}
    fields = radios("method", "os", "arch", method={"options": ["pip", "file"]}, os=systems)
    others = [
        {"when": when, "text": "pip install a"} for when in ({"method": "pip"}, {"os": "bsd"})
    ]
    built = picker([*others, FLAT | SKIP], fields, ASSETS, "assets.csv")
    [advice] = [text for text in built.messages(logging.INFO) if "never-holds" in text]
    assert "'macos'" in advice
    assert "darwin" in advice


OS = {"name": "os", "type": "radio", "options": ["linux", "windows"], "default": "linux"}
LINUX, ANY = {"os": "linux", "command": "get linux"}, {"os": None, "command": "get any"}
ROWS = {"matrix": "docs/rows.json", "text": "{row.command}"}


@pytest.fixture
def table(picker):
    """The second row is on line 3, and so is the second key of nested rows."""

    def table(rows, template=ROWS, fields=(OS,)):
        if isinstance(rows, dict):
            lines = (f"{json.dumps(key)}: {json.dumps(row)}" for key, row in rows.items())
            data = "{\n" + ",\n".join(lines) + "\n}"
        else:
            data = "[\n" + ",\n".join(map(json.dumps, rows)) + "\n]"
        return picker(template, list(fields), data, "rows.json")

    return table


def answers_of(built):
    assert built.messages() == []
    lines = map(json.loads, answer_lines(built.site, "send_note", []))
    return {
        " ".join(map(str, each["input"].values())): each["answer"].get(
            "result", each["answer"].get("error")
        )
        for each in lines
    }


@pytest.mark.parametrize(
    "spelling", ["Windows", "WINDOWS", " windows", ["Windows"], "Linux|Windows"]
)
def test_a_value_matches_its_option_whatever_its_case(table, spelling):
    built = table([LINUX, {"os": spelling, "command": "get windows"}, ANY])
    assert answers_of(built) == {"linux": "get linux", "windows": "get windows"}


def test_case_tells_apart_options_that_differ_in_nothing_else(table):
    rows = {"-V": {"command": "version"}, "-v": {"command": "verbose"}}
    built = table(rows, ROWS | {"levels": ["flag"]}, radios("flag"))
    assert answers_of(built) == {"-V": "version", "-v": "verbose"}


def test_one_word_in_three_cases_is_one_option_spelt_as_its_default(table):
    pairs = [("LINUX", "a"), ("linux", "b"), ("Linux", "c")]
    rows = [{"os": system, "tool": tool, "command": tool} for system, tool in pairs]
    built = table(rows, fields=radios("os", "tool", os={"default": "linux"}))
    assert answers_of(built) == {"linux a": "a", "linux b": "b", "linux c": "c"}


@pytest.mark.parametrize(("count", "codes"), [(2000, []), (2001, ["limit"])])
def test_derived_options_have_a_limit(table, count, codes):
    rows = [{"os": f"v{number}", "command": "get it"} for number in range(count)]
    assert table(rows, fields=radios("os")).codes() == codes


@pytest.mark.parametrize(
    ("row", "words", "can_be_skipped"),
    [
        ({"os": "windwos", "command": "b"}, "Did you mean 'windows'?", True),
        ({"os": ["linux", "windwos"], "command": "b"}, "Did you mean 'windows'?", True),
        ({"os": "linux, windwos", "command": "b"}, "Did you mean 'windows'?", True),
        ({"os": "windows", "comand": "b"}, "no 'command', but has 'comand'", True),
        ({"os": "windows", "command": None}, "gives no answer", True),
        ({"os": "windows", "command": False}, "gives no answer", True),
        ({"os": "windows"}, "gives no answer", True),
        ({"platform": "windows", "command": "b"}, "no 'os', but has 'platform'", False),
        ({"os": [], "command": "b"}, "a list of at least one", False),
        ({"os": {}, "command": "b"}, "must be a value", False),
    ],
)
def test_every_row_counts(table, row, words, can_be_skipped):
    built = table([LINUX, row, ANY])
    [message] = built.messages()
    assert built.failed
    assert message.startswith("rows.json:3:")
    assert words in message
    built = table([LINUX, row, ANY], ROWS | SKIP)
    assert built.failed != can_be_skipped
    if can_be_skipped:
        assert answers_of(built) == {"linux": "get linux", "windows": "get any"}


@pytest.mark.parametrize(
    ("key", "row"),
    [
        ("windwos", {"command": "b"}),
        ("windows", {"comand": "b", "note": "So."}),
        ("windows", {"command": False}),
        ("windows", "b"),
        ("Windows", "b"),
        ("windows", {"command": "  "}),
    ],
)
def test_every_nested_row_counts(table, key, row):
    case = ROWS | {"levels": ["os"], "note": "{row.note}"}
    built = table({"Linux": {"command": "a", "note": None}, key: row}, case)
    [message] = built.messages()
    assert built.failed
    assert "rows.json:3" in message


@pytest.mark.parametrize("first", [LINUX, ANY])
def test_a_key_that_several_rows_misname_is_an_error(table, first):
    rows = [first, *({"platform": each, "command": "b"} for each in ("windows", "mac"))]
    assert table(rows).codes() == ["bad-data"]


@pytest.mark.parametrize("own", [{"note": "Restart it."}, {"links": "https://example.org/"}])
def test_the_authors_own_note_or_link_is_no_answer_for_a_row(table, own):
    rows = [LINUX, {"os": "windows", "command": None}, ANY]
    [message] = table(rows, ROWS | own).messages()
    assert message.startswith("rows.json:3: This row gives no answer.")
    assert answers_of(table(rows, ROWS | own | SKIP))["windows"] == "get any"


@pytest.mark.parametrize("selector", ["windows", [{"os": "windows"}], []])
def test_a_cell_that_other_rows_nest_must_be_a_mapping(table, selector):
    rows = [{"selector": each, "command": "a"} for each in ({"os": "linux"}, selector)]
    [message] = table(rows, fields=[OS | {"name": "selector_os"}]).messages()
    assert message.startswith("rows.json:3: In other rows, 'selector' is a mapping.")


def test_a_missing_key_alone_matches_any_value(table):
    assert answers_of(table([LINUX, {"command": "get any"}]))["windows"] == "get any"


def test_a_row_that_another_case_uses_is_not_dropped(table):
    rows = [LINUX, {"os": "windows", "commands": ["run setup"]}]
    built = table(rows, [ROWS, {"matrix": ROWS["matrix"], "parts": "{row.commands}"}])
    assert answers_of(built) == {"linux": "get linux", "windows": "run setup"}


def test_a_row_needs_no_answer_where_an_earlier_case_gives_one(table):
    cases = [{"when": {"os": "windows"}, "error": "Use WSL."}, ROWS]
    built = table([LINUX, {"os": "windows", "command": None}], cases)
    assert answers_of(built)["windows"] == "Use WSL."


@pytest.mark.parametrize(
    ("case", "answer"),
    [
        ({"text": "{row.command}"}, "No."),
        ({"text": "sudo {row.command} --user"}, "No."),
        ({"parts": ["{row.command}", "--user"], "join": " "}, "No."),
        ({"text": "cd a && A=1 sudo -E {row.command} -v"}, "No."),
        ({"parts": ["cd a", "{row.command}"]}, "cd a"),
        ({"text": "cd a\n{row.command}"}, "cd a"),
        ({"text": "get --cache={row.command}"}, "get --cache=false"),
        ({"parts": ["get --cache", "{row.command}"], "join": " "}, "get --cache false"),
        ({"text": "get --cache \\\n  {row.command}"}, "get --cache \\\n  false"),
    ],
)
def test_false_is_no_command_but_is_a_value_within_one(table, case, answer):
    rows = [LINUX | {"command": "a"}, {"os": "windows", "command": False, "note": "No."}]
    built = table(rows, {"matrix": "docs/rows.json", "note": "{row.note}", **case})
    assert answers_of(built)["windows"] == answer


def test_false_picks_an_unticked_box_and_is_no_note_or_link(table):
    rows = [{"gpu": gpu, "command": f"get {gpu}", "more": False} for gpu in (False, True)]
    case = ROWS | {"note": "{row.more}", "links": "{row.more}"}
    built = table(rows, case, [{"name": "gpu", "type": "checkbox"}])
    assert [json.loads(line)["answer"] for line in answer_lines(built.site, "send_note", [])] == [
        {"status": "success", "result": f"get {gpu}"} for gpu in (False, True)
    ]


def test_a_choice_picks_rows_by_a_column_inside_a_cell(table):
    rows = [{"selector": {"labels": {"os": each}}, "command": each} for each in ("linux", "mac")]
    fields = radios("selector_labels_os")
    assert answers_of(table(rows, fields=fields)) == {"linux": "linux", "mac": "mac"}
    rows[1]["selector"]["labels"] = {"platform": "mac"}
    [message] = table(rows, fields=fields).messages()
    assert "has 'selector_labels_platform'" in message


def test_a_misnamed_choice_is_an_error_though_no_two_rows_are_alike(table):
    rows = [{"system": s, "arch": a, "command": s} for s, a in (("linux", "x"), ("windows", "y"))]
    [message] = table(rows, fields=[OS, *radios("arch")]).messages()
    assert "Name the field as its column, 'system'" in message


ON_LINUX = {"when": {"os": "linux"}}
PIP, HIDDEN = {"tool": "pip", "command": "get it"}, {"tool": "SECRET", "command": "get SECRET"}


@pytest.mark.parametrize("padding", [0, pytest.param(5000, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("rows", "cases", "tool"),
    [
        ([{"os": "windows", "command": "a"}, HIDDEN], [ROWS], {}),
        ([PIP | {"os": "windows"}, PIP | {"command": "SECRET"}], [ROWS], {}),
        ([HIDDEN], [{"when": {"os": "windows"}, "error": "No."}, ROWS, "get any"], {}),
        ([HIDDEN], [ROWS | ON_LINUX], {}),
        ([HIDDEN], [ROWS], ON_LINUX),
        ([PIP | {"command": "SECRET"}], [ROWS], {"options": [{"value": "pip", **ON_LINUX}]}),
        ([HIDDEN, {"command": "a"}], [ROWS | {"when": {"tool": {"not": "SECRET"}}}], {}),
        ([PIP | {"tool": ["pip", "SECRET"]}], [ROWS | {"when": {"tool": "pip"}}], {}),
    ],
)
def test_what_no_choices_reach_is_not_published(table, rows, cases, tool, padding):
    rows = [{"os": "windows", **row} for row in rows]
    rows += [
        PIP | {"os": "linux", "major": number // 70, "minor": number % 70}
        for number in range(padding + 1)
    ]
    built = table(rows, cases, [OS, *radios("tool", "major", "minor", tool=tool)])
    assert built.messages() == []
    assert built.files_holding("SECRET") == []
    assert options_of(built)["tool"] == ["pip"]


def test_a_row_that_only_a_lost_option_would_reach_goes_too(table):
    rows = [LINUX, ANY | {"command": "get SECRET"}, {"os": "mac", "command": "get mac"}]
    built = table(rows, fields=radios("os"))
    assert answers_of(built) == {"linux": "get linux"}
    assert built.files_holding("SECRET") == []
    assert any(text.startswith("rows.json:3: No choices") for text in built.messages(logging.INFO))


def test_a_last_case_covers_every_option_even_where_nothing_is_left_for_it(table):
    tool = {
        "name": "tool",
        "options": ["pip", {"value": "uv", "when": {"os": []}}],
        "default": "uv",
    }
    rows = [LINUX | {"tool": "pip"}, ANY]
    assert answers_of(table(rows, [ROWS, "get last"], [OS, tool]))["windows pip"] == "get any"


def test_rows_that_overlap_without_end_are_refused(table):
    chance, names = random.Random(1), [f"f{number}" for number in range(60)]
    rows = [
        dict.fromkeys(names) | {name: chance.random() < 0.5 for name in chance.sample(names, 3)}
        for _ in range(300)
    ]
    fields = [{"name": name, "type": "checkbox"} for name in names]
    assert table([row | {"command": "a"} for row in rows], fields=fields).codes() == ["limit"]
