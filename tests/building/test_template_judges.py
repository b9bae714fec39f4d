"""Real shells and parsers read what templates give. The payloads only make an empty file."""

import itertools
import random
import re

import pytest

from tests.support.templates import PARSERS, SHELLS, planned, results, results_of, shown_by
from tests.support.texts import awkward_texts

PAYLOADS = ["$(touch marker)", "path[$(touch marker)]", "'; touch marker; '", "a\ntouch marker"]
PAYLOADS += ["($(touch marker))", "touch marker", "-vpath[$(touch marker)]", "2", "latest"]

# `@` is what goes inside.
SURROUNDINGS = [
    "@", "if true; then @; fi", "x=$(@)", 'x="$(@)"', "x=`@`", "f() { @; }; f", "( @ )",
    "true && A=1 @", "case a in a) @;; esac", "# it's\n@", "cat <<E\n'\nE\n@", "cat <<E\n@\nE",
    "echo \"a'\" \\' ; @", "cat <(@)", "true | @", 'x="$(case a in a) @;; esac)"',
]  # fmt: skip
# In these, some shell runs a quoted value.
EVALUATING = [
    "[[ {q} -gt 0 ]]", "[[ 0 -eq {q} ]]", "[[ -v {q} ]]", "[ -v {q} ]", "test -v {q}", "let {q}",
    "eval {q}", "command eval echo {q}", "builtin let n={q}", "trap {q} EXIT", "sh -c {q}",
    "env bash -ec {q}", "echo {q} | sh", "bash <<< {q}", "declare -i n={q}", "declare -a n={q}",
    "printf -v {q} a", "printf {q} a", "printf '%d' {q}", "read {q} <<< a", "a[{q}]=1",
    "echo $path[{q}]", "echo a >&{q}", "(exit {q})", "shift {q}", "export {q}=1", "print -v {q} a",
    "eval $(echo {q})", "echo {q} | cat | sh", "timeout 9 sh -c {q}", "{ echo {q}; :; } | sh",
    "echo {q} |\n sh", "for n in {q}; do echo $n; done | sh", "source <(echo {q})",
    "function f { let {q}; }; f", "echo {q} | $(which sh)",
]  # fmt: skip
HARMLESS = [
    "export A={q}", "a=({q})", "n={q}; echo \"$n\"", "echo {q} | cat", "for n in {q}; do :; done",
    "case {q} in a) ;; esac", "cat <<< {q}", "echo {q}", "echo test --a={q} && sh -c :",
    "A={q} true", "echo 'a['{q}']'",
]  # fmt: skip
# A word, and what a program gets for it.
WORDS = {
    "{q}": "@", "--a={q}": "--a=@", "a/{q}.b": "a/@.b", "'a b'{q}\"c\"": "a b@c", "$V:{q}": "v:@",
    "$V/{q}": "v/@", "${V}{q}": "v@", "a{q}{q}": "a@@", "{q}>out": "@", "1{q}2>out": "1@2",
    "{q}</dev/null": "@",
}  # fmt: skip


def with_values(templates, values):
    calls = [{"q": value} for value in values]
    return list(itertools.chain(*results_of([(each, calls) for each in templates])))


def test_where_only_plain_values_fit_a_quoted_one_would_have_run(tmp_path):
    assert [text for text in EVALUATING if not planned(text).plan.remarks] == []
    quoted = with_values([planned("a {q}")], PAYLOADS)
    harmless = EVALUATING
    for shell in ("bash", "zsh"):
        tries = (
            (f"({text.replace('{q}', value[2:])}); [ -e marker ]" for value in quoted)
            for text in harmless
        )
        scripts = ["{ " + "; } || { ".join(each) + "; } && rm marker && show ran" for each in tries]
        shown = shown_by(shell, scripts, tmp_path)
        harmless = [text for text, ran in zip(harmless, shown, strict=True) if not ran]
    assert harmless == []


@pytest.fixture(
    scope="module",
    params=[SURROUNDINGS[:2], pytest.param(SURROUNDINGS[2:], marks=pytest.mark.slow)],
    ids=["plain", "nested"],
)
def accepted_scripts(request):
    assert [text for text in HARMLESS if planned(text).plan.remarks] == []
    pairs = itertools.product(request.param, [*EVALUATING, *HARMLESS])
    templates = (planned(around.replace("@", text)) for around, text in pairs)
    accepted = [template for template in templates if not template.is_refused]
    assert len(accepted) > len(HARMLESS)
    texts = with_values(accepted, [" ".join(PAYLOADS), PAYLOADS[1]])
    return [text for text in texts if text != {"q": "plain_value"}]


@pytest.mark.parametrize("shell", SHELLS)
def test_no_accepted_place_runs_a_value(tmp_path, accepted_scripts, shell):
    scripts = [f"({text}\n); [ -e marker ] && rm marker && show ran" for text in accepted_scripts]
    shown = shown_by(shell, scripts, tmp_path)
    assert [script for script, ran in zip(scripts, shown, strict=True) if ran] == []


def texts_for(seed, count):
    texts = [*awkward_texts(random.Random(seed), count), *PAYLOADS, "1..3", "h", "-"]
    return [text for text in texts if not re.match("~(/|$)", text)]


@pytest.mark.parametrize("shell", SHELLS)
def test_a_value_is_one_word(tmp_path, shell):
    texts = texts_for(shell, 80)
    scripts = with_values([planned(f"V=v; show {word}") for word in WORDS], texts)
    wanted = [[word.replace("@", text)] for word in WORDS.values() for text in texts]
    assert shown_by(shell, scripts, tmp_path, isolated=False) == wanted


@pytest.mark.parametrize("shell", SHELLS)
def test_a_path_may_start_at_home(tmp_path, shell):
    template = planned('A={q}; show {q} {q}/b "$A" {q}root --a={q}')
    spaced, alone = results(template, [{"q": "~/my app"}, {"q": "~"}])
    assert "show ~/'my app' " in spaced
    app, home = f"{tmp_path}/my app", str(tmp_path)
    assert shown_by(shell, [spaced, alone], tmp_path) == [
        [app, f"{app}/b", app, f"{app}root", "--a=~/my app"],
        [home, f"{home}/b", home, "~root", "--a=~"],
    ]


@pytest.mark.parametrize("shell", SHELLS)
def test_numbers_and_options_do_not_merge_with_syntax(tmp_path, shell):
    fields = [{"name": "n", "type": "number"}, {"name": "tag", "options": ["latest"]}]
    template = planned(
        "V=v; show $V:{tag} {n}>out {id}>out", "sh", [*fields, {"name": "id", "options": ["1"]}]
    )
    scripts = results(template, [{"n": 2, "tag": "latest", "id": "1"}])
    assert shown_by(shell, scripts, tmp_path) == [["v:latest", "2", "1"]]


LINES = [{"name": "q"}, {"name": "lines", "type": "textarea"}]
BUILDERS = {
    "json": {"join": "", "parts": [
        '{"list": {lines:list}, "each": [', {"join": ", ", "parts": [{"each": "lines", "text": "{lines}"}]},
        "]", {"when": "q", "text": ', "q": {q}'}, "}",
    ]},
    "yaml": {"parts": [
        "list: {lines:list}", "each:", {"each": "lines", "text": "  - {lines}"},
        {"when": "q", "text": "q: {q}"},
    ]},
    "toml": {"parts": [
        "list = {lines:list}", "each = [", {"each": "lines", "text": "  {lines},"}, "]",
        {"when": "q", "text": "q = {q}"},
    ]},
}  # fmt: skip
COMMAND = {
    "join": " ",
    "parts": ["show {lines:list}", {"each": "lines", "text": "--a={lines}"}, {"when": "q", "text": "{q}"}],
}  # fmt: skip


@pytest.mark.parametrize("judge", [*BUILDERS, *SHELLS, "pwsh"])
def test_free_text_stays_one_value_through_parts_each_and_list(tmp_path, judge):
    generator, texts = random.Random(judge), texts_for(judge, 200)
    texts = [text for text in texts if judge != "pwsh" or not text.endswith("\\")]
    # Spaces around a line are dropped.
    trimmed = [text for text in texts if text == text.strip().strip("\ufeff")]
    one_liners = [text for text in trimmed if text and "\n" not in text]
    cases = [(text, generator.sample(one_liners, generator.randint(1, 4))) for text in texts]
    calls = [{"q": text, "lines": "\n \n".join(lines) + "\n"} for text, lines in cases]
    built = results(planned(BUILDERS.get(judge, COMMAND), judge, LINES), calls)
    if judge in PARSERS:
        wanted = [{"list": lines, "each": lines, "q": text} for text, lines in cases]
        assert list(map(PARSERS[judge], built)) == wanted
    else:
        wanted = [[*lines, *(f"--a={line}" for line in lines), text] for text, lines in cases]
        assert shown_by(judge, built, tmp_path, isolated=False) == wanted


FRAGMENTS = {
    "json": [*'[]{},:" \n\\', '"a"', '"b": ', "1", "[{q}]", '{"c": {q}}'],
    "toml": [*"[],\"' \n#\\", "a = ", "b = ", "\nc = ", '"""', "'''", "1", "[t]\n", "{d = {q}}"],
    "yaml": [
        *"[]{},\"' \n#|>?",
        "a: ",
        "b:",
        "- ",
        "\n  ",
        "\n- ",
        "\nc: ",
        " #",
        "x",
        "&n ",
        "---",
    ],
}


@pytest.mark.parametrize("language", FRAGMENTS)
def test_in_any_accepted_document_a_value_changes_nothing_else(language):
    def parsed(text):
        try:
            return repr(PARSERS[language](text))
        except Exception:
            return None

    generator, value = random.Random(language), "\"' #a: [b], c = {d}\n- \\"
    pieces = [*FRAGMENTS[language], "{q}", "{q}", "{q}"]
    texts = {"".join(generator.choices(pieces, k=generator.randint(2, 7))) for _ in range(4000)}
    valid = [t for t in sorted(texts) if "{q}" in t and parsed(t.replace("{q}", '"VALUE"'))]
    accepted = [each for text in valid if not (each := planned(text, language)).is_refused]
    assert len(accepted) > 10
    for plain, awkward in results_of([(t, [{"q": "VALUE"}, {"q": value}]) for t in accepted]):
        if awkward != {"q": "plain_value"}:
            assert parsed(awkward) == parsed(plain).replace("'VALUE'", repr(value)), plain
