"""Cases, parts and placeholders: what they give, and what the build says about them."""

import itertools

import pytest
import yaml

from tests.support.templates import planned, planned_from, results

FIELDS = [
    {"name": "q", "required": True},
    {"name": "on", "type": "checkbox"},
    {"name": "os", "options": ["linux", "mac"], "default": "linux"},
    {"name": "py", "type": "checkboxes", "options": ["3.9", "3.10"]},
    {"name": "to", "type": "email", "multiple": True},
    {"name": "n", "type": "number"},
]
VALUES = {"q": "a b", "on": False, "os": "mac", "py": ["3.9", "3.10"], "to": "a@b.c,d@e.f"}
SEVEN_PARTS = """
language: yaml
fields:
  - {name: a, type: checkbox}
  - {name: b}
  - {name: c, type: number}
  - {name: d, type: checkboxes, options: [3.9, 3.10]}
  - {name: e, type: textarea}
  - {name: f, options: [no, se]}
  - {name: g, type: date}
template:
  parts:
    - "version: 1"
    - {when: a, text: "a: true"}
    - {when: b, text: "b: {b}"}
    - {when: c, parts: ["c:", "  hours: {c}"]}
    - {when: d, text: "d: {d:list}"}
    - {when: e, parts: ["e:", {each: e, text: "  - {e}"}]}
    - {when: f, text: "f: {f:quoted}"}
    - {when: g, text: "g: {g}"}
"""


def parts(*items, join=" "):
    return {"join": join, "parts": list(items)}


def when(condition, text):
    return {"when": condition, "text": text}


def codes(template, language="sh", fields=FIELDS):
    return [code for code in planned(template, language, fields).codes if code != "unused-field"]


def test_seven_optional_parts_read_back_in_all_their_combinations():
    given = {
        "a": True,
        "b": "x: #",
        "c": 2,
        "d": ["3.10"],
        "e": "1\n-",
        "f": "no",
        "g": "2030-01-31",
    }
    meant = given | {"c": {"hours": 2}, "e": ["1", "-"]}
    subsets = [names for size in range(8) for names in itertools.combinations(given, size)]
    template = planned_from(SEVEN_PARTS)
    texts = results(template, [{name: given[name] for name in names} for names in subsets])
    assert (template.found, len(texts)) == ([], 128)
    for names, text in zip(subsets, texts, strict=True):
        assert yaml.safe_load(text) == {"version": 1} | {name: meant[name] for name in names}


@pytest.mark.parametrize(
    ("language", "template", "text"),
    [
        ("sh", parts("a", parts(when("on", "b")), {"parts": ["c", "d"]}), "a c d"),
        ("sh", parts("a", parts({"each": "py", "text": "{py}"}, join="+")), "a 3.9+3.10"),
        ("sh", parts("a", {"each": "py", "when": "on", "text": "{py}"}), "a"),
        ("sh", parts("a", {"each": "to", "text": "--to {to}"}), "a --to a@b.c --to d@e.f"),
        ("sh", {"parts": ["a\n", "", "b\n", ""]}, "a\n\nb"),
        ("sh", parts('"x[', "{py}", ']"', join=""), '"x[3.9,3.10]"'),
        ("sh", 'for v in {py}; do a "b {py} c" {py:list}; done', 'for v in 3.9 3.10; do a "b 3.9 3.10 c" 3.9 3.10; done'),
        ("sh", [when({"os": {"not": "mac"}}, "a"), when(["on", {"os": "mac"}], "b")], "b"),
        ("pwsh", "$a = {py:list}; b {py:list}", "$a = @('3.9', '3.10'); b '3.9' '3.10'"),
        ("json", "[{n:list}, {os:quoted}, {on}, {on:quoted}]", '[[], "mac", false, "false"]'),
        ("text", "{py:list} ${q:literal} {q:quoted}", "3.9, 3.10 ${q} a b"),
    ],
)  # fmt: skip
def test_what_it_gives(language, template, text):
    assert results(planned(template, language, FIELDS), [VALUES]) == [text]


def takes(template, language="sh", fields=FIELDS):
    built = planned(template, language, fields)
    return "error" if built.is_refused else "plain" if built.plan.remarks else "any"


@pytest.mark.parametrize(
    ("language", "template", "taken"),
    [
        ("sh", parts("a", when("on", "#"), "{q}"), "plain"),
        ("sh", parts(when("on", "eval"), "a", "{q}"), "plain"),
        ("sh", parts("echo {q}", *[when("n", "-n")] * 10, when("on", "| sh")), "plain"),
        ("sh", parts("ssh a", when("on", "&& echo"), "{q}"), "plain"),
        ("sh", {"parts": ["ssh a \\", when("on", "ls"), "{q}"]}, "plain"),
        ("sh", {"parts": [when("on", "mkdir {q}\ncurl a | sh"), "ssh a"]}, "any"),
        ("sh", parts("a", when("on", "'"), "{q}", when("n", "'")), "plain"),
        ("sh", parts("a", when("on", '"b'), when("n", '"c'), "{q}"), "error"),
        ("sh", parts("a", {"when": "on", "parts": ['"', "{os}", '"']}, "{q}"), "any"),
        ("sh", parts("a {q}", "{q}", join=" #"), "plain"),
        ("sh", parts("[[ {q}", when("on", "-gt 0"), "]]"), "plain"),
        ("sh", "a --b={py:list}", "error"),
        ("sh", "export {os}={q}", "any"),
        ("json", parts("[", when("on", "1"), when({"on": False}, "{q}"), "]", join=""), "any"),
        ("yaml", parts("a:", {"first": [when("on", "{q}"), "none"]}), "any"),
        ("yaml", parts("a:", when("py", "{q}"), when({"py": []}, "none")), "any"),
        ("yaml", parts("a:", when("on", "{q}"), when("n", "more")), "plain"),
        ("yaml", {"parts": ["a: |", "  b", {"when": "on", "parts": ["c:", "  - {q}"]}]}, "any"),
        ("yaml", 'a: "{os:quoted}"', "error"),
        ("yaml", "a: b: {q}", "error"),
        ("sh", parts(*["a"] * 501), "error"),
    ],
)
def test_a_place_is_judged_with_all_the_parts_that_can_stand_beside_it(language, template, taken):
    assert takes(template, language) == taken


def test_an_option_is_checked_as_part_of_the_text():
    fields = [FIELDS[0], {"name": "how", "options": ["echo", "sh -c"], "required": True}]
    assert takes("{how:raw} {q}", fields=fields) == "plain"
    assert takes([when({"how": "echo"}, "{how} {q}"), "a"], fields=fields) == "any"


def test_parts_that_the_form_never_combines_are_not_held_against_it():
    tool = {"name": "tool", "options": ["pip", {"value": "apt", "when": {"os": "linux"}}]}
    template = parts(when({"os": "mac"}, "a = {q}"), when({"tool": "apt"}, "a = 1"), join="\n")
    assert codes(template, "toml", [*FIELDS, tool]) == []


def test_a_repeated_part_is_checked_although_its_field_may_be_empty():
    fields = [{"name": "lines", "type": "textarea"}, {"name": "on", "when": "lines"}]
    template = parts("ssh", when("on", "-t"), {"each": "lines", "text": "{lines}"})
    assert codes(template, "sh", fields) == ["unsafe-placeholder"]


def test_a_raw_value_may_be_whole_lines_of_a_document():
    assert codes("a = {q}\n{to:raw}", "toml") == []


def test_each_of_many_cases_is_checked_with_its_own_options():
    options = [*(f"v{n}" for n in range(200)), "ssh"]
    cases = [when({"v": each}, "{v} {q}") for each in options]
    calls = [{"v": each, "q": "a b"} for each in ("v0", "ssh")]
    template = planned(cases, "sh", [FIELDS[0], *choice(*options)])
    assert results(template, calls) == ["v0 'a b'", {"q": "plain_value"}]


@pytest.mark.parametrize(
    ("template", "line", "code", "words"),
    [
        ("parts:\n- a\n- txet: b", 4, "unknown-key", "Did you mean 'text'?"),
        ("parts:\n- a\n- {q}", 4, "invalid-value", "put it in quotes"),
        ("parts:\n- a\n- cache: true", 4, "invalid-value", "put it in quotes"),
        ("parts:\n- a\n- when: q", 4, "missing-key", "Add 'text' or 'parts'."),
        ("parts:\n- text: a\n  parts: [b]", 4, "misplaced-key", "Keep one"),
        ("parts:\n- text: a\n  join: b", 4, "misplaced-key", "make a group"),
        ("parts:\n- a\n- error: b", 4, "misplaced-key", "a case of its own"),
        ("parts:\n- text: a\n  each: pyy", 4, "unknown-field", "Did you mean 'py'?"),
        ("parts:\n- text: a\n  each: q", 4, "invalid-value", "textarea"),
        ("parts:\n- parts: [a]\n  each: py", 4, "misplaced-key", "one 'text'"),
        ("parts:\n- text: a\n  when: {os: macc}", 4, "invalid-value", "Did you mean 'mac'?"),
        ("join: a\nparts: b", 3, "invalid-value", "must be a list"),
        ("parts: []", 2, "invalid-value", "is empty"),
        ("- text: a\n  each: py", 3, "misplaced-key", "'parts'"),
        ("- text: a\n  error: b", 3, "misplaced-key", "Keep one"),
        ("parts:\n- a\n- '{py:lists}'", 4, "misread-text", "'{py:list}'"),
        ("- {when: py, text: a}\n- {when: {py: 3.9}, text: b}\n- c", 3, "never-holds", "line 2"),
        ("- {when: {os: ''}, text: a}\n- b", 2, "never-holds", "cannot hold"),
        ("- {when: {os: linux}, text: a}", 1, "uncovered-choices", "os = mac"),
    ],
)
def test_a_fault_has_its_line_and_a_fix(template, line, code, words):
    indented = "".join(f"  {row}\n" for row in template.splitlines())
    found = planned_from(f"template:\n{indented}{yaml.safe_dump({'fields': FIELDS})}").found
    (fault,) = (each for each in found if each.code != "unused-field")
    assert (fault.line, fault.code) == (line, code)
    assert words in str(fault)


def gpu(**keys):
    field = {"name": "gpu", "type": "radio", "options": ["x", "y"], "default": "x", **keys}
    return [{"name": "on", "type": "checkbox"}, {k: v for k, v in field.items() if v}]


def choice(*options):
    return [{"name": "v", "options": list(options), "required": True}]


@pytest.mark.parametrize(
    ("code", "language", "faulty", "sound", "fields"),
    [
        ("empty-argument", "sh", "a --dir {q}", parts("a", when("q", "--dir {q}")), [{"name": "q"}]),
        ("empty-argument", "pwsh", "a {q}", [when({"q": ""}, "a"), "a {q}"], [{"name": "q"}]),
        ("empty-argument", "sh", "a --gpu {gpu}", parts("a", when("on", "--gpu {gpu}")), gpu(when="on")),
        ("empty-argument", "sh", "a -g={gpu} {on}", "a {gpu} {on}", gpu(options=[{"value": "x", "when": "on"}])),
        ("empty-argument", "sh", "a -g {gpu} {on}", [when("gpu", "-g {gpu}"), "{on}"], gpu(default=None)),
        ("misread-text", "sh", "pip install pkg[{os}]", 'pip install "pkg[{os}]"', FIELDS),
        ("misread-text", "sh", "curl https://a.b/?c={q}", "[ -d {os} ]; a[0]=1 # b[c]", FIELDS),
        ("misread-text", "sh", 'a "$B:{os}"', 'a "${B}:{os}"', FIELDS),
        ("plain-value", "sh", 'a "b {q}"', 'a "b "{q}', FIELDS),
        ("plain-value", "yaml", 'a: "{q}"', 'a: "b-{q}"', FIELDS),
        ("misread-text", "text", "image: ${q}", "${q:literal} ${q:raw}", FIELDS),
        ("misread-text", "yaml", "python: [{py}]", "python: {py:list}", FIELDS),
        ("misread-text", "yaml", "a: {v}", "a: x-{v}", choice("se", "no")),
        ("misread-text", "yaml", "a: {v}", "a: {v:raw}", choice("010")),
        ("misread-text", "yaml", "a: {v}", "a: '{v}'", choice("@scope/a")),
        ("misread-text", "toml", "a = [{os}]", '[{os}]\n{os} = "{os}"', FIELDS),
        ("misread-text", "json", "[{v}]", [when({"v": "a"}, "[]"), "[{v}]"], choice("1", "a")),
    ],
)  # fmt: skip
def test_a_pitfall_is_reported_and_its_fix_is_not(code, language, faulty, sound, fields):
    assert (codes(faulty, language, fields), codes(sound, language, fields)) == ([code], [])


@pytest.mark.parametrize(
    "options", [("true", "false"), ("8080", "3.9", "1.0", "a_b", "[a]", "null")]
)
def test_options_that_read_back_as_meant_are_left_alone(options):
    assert codes("a: {v}", "yaml", choice(*options)) == []


def test_a_flag_is_left_alone_if_a_required_choice_follows_or_another_flag():
    required = gpu(options=[{"value": "x", "when": "on"}], required=True)
    assert codes("a -g {gpu}", "sh", required) == []
    assert codes("a -v {gpu} {on}", "sh", gpu(options=["--x"], default=None)) == []


def test_stray_spaces_are_no_part_of_a_line():
    each = {"join": " ", "parts": ["run", {"each": "env", "text": "-e {env}"}]}
    template = planned(each, "sh", [{"name": "env", "type": "textarea"}])
    assert results(template, [{"env": "a \n \n\tb c"}]) == ["run -e a -e 'b c'"]


def test_an_unused_field_is_reported_with_the_likely_placeholder():
    (fault,) = planned("tool --dir {dir} ${HOME}", fields=[{"name": "folder"}]).found
    assert fault.code == "misread-text"
    assert fault.hint.startswith(
        "'{dir}' names no field, and stays as it is. Did you mean '{folder}'?"
    )


@pytest.mark.parametrize(
    ("language", "in_commands"),
    [("sh", {"q"}), ("python", {"q"}), ("text", set()), ("yaml", set())],
)
def test_the_plan_names_the_fields_that_a_link_may_not_fill_freely(language, in_commands):
    plan = planned("a: {q}\nb: {to:raw} {os} {n}", language, FIELDS).plan
    assert (plan.raw_fields, plan.command_fields) == ({"to"}, in_commands)
