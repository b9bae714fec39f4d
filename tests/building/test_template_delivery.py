"""Generated templates and values: each call fails and names its field, or delivers it exactly."""

import json
import random
import re
import subprocess
from collections import Counter

import pytest
from deno import find_deno_bin

from tests.support.templates import PARSERS, TEMPLATE_JS, planned, results_of, shown_by
from tests.support.texts import awkward_texts

PLAIN = [
    "a",
    "v1.2",
    "./a_b-c",
    "/a/b",
    "me@host:22/x+y",
    "é語",
    "010",
    "1e3",
    "0x1F",
    "EOF",
    "a.b",
]
NEARLY_PLAIN = ["-a", "a:", "@a", "a b", "a,b", "a=b", "a\n", "a\\", "a b\\", "a\u02ba"]
FIELDS = [{"name": "q", "required": True}, {"name": "on", "type": "checkbox"}]

# Each word has what a program gets for it, with `§` for the value. In a command, `§` is the word.
POSIX_WORDS = {
    "{q}": "§", "--a={q}": "--a=§", "a/{q}.b": "a/§.b", "'a'{q}": "a§", '"{q}"': "§",
    "'a/{q}/b'": "a/§/b", '"https://{q}/x"': "https://§/x", '"$(printf %s x{q})"': "x§",
    '"${U:-{q}}"': "§", '"`printf %s x{q}`"': "x§",
}  # fmt: skip
POSIX_COMMANDS = [
    "show §", "true && show §", "eval show §", "(show §)", "if true; then show §; fi",
    "for v in §; do show \"$v\"; done", "v=§; eval show $v", 'v=§\nshow "$v"', "show \\\n  §",
    "f() { show §; }; f", "# it's\nshow §", "show § # it's", "cat <<E\n'\nE\nshow §",
    "echo show § | sh -c 'cat' >said; . ./said", "case a in a) show §;; esac", "$ show §\nit's ok",
]  # fmt: skip
POWERSHELL_WORDS = {
    "{q}": "§", "--a={q}": "--a=§", "C:\\{q}\\b": "C:\\§\\b", "a{q}": "a§", "{q}.txt": "§.txt",
    '"a {q}"': "a §", "'{q}'": "§", "({q})": "§", '"$("{q}")"': "§", "-a={q}": "-a=§",
    "'a b'{q}": "a b§", '"a"/{q}': "a/§", "a'b c'{q}": "ab c§", "{q}'b c'": "§b c",
}  # fmt: skip
POWERSHELL_COMMANDS = [
    "show §", "if ($true) { show § }", "<# ' #> show §", "# it's\nshow §", "show `\n  §",
    "$a = 1; show §", "& show §", "PS> show §", "'a.bat' | % { show § }",
]  # fmt: skip
DOCUMENTS = {
    "json": {'{"k": {q}}': "§", '{"k": "a-{q}"}': "a-§", '{"k": "{q}"}': "§", '{"k":{q},"b":1}': "§"},
    "yaml": {
        "k: {q}": "§", "k: {q}-prod": "§-prod", "k: x{q}": "x§", "k: '{q}'": "§", 'k: "a/{q}"': "a/§",
        "k: |-\n  {q}": "§", "k: {q} # it's {q}": "§", "{k: img:{q}, b: 1}": "img:§",
    },
    "toml": {"k = {q}": "§", 'k = "a-{q}"': "a-§", "k = '{q}'": "§", 'k = """{q}"""': "§"},
}  # fmt: skip


def values(generator, count):
    awkward = (text for text in awkward_texts(generator, 200) if not text.startswith("~"))
    return [*generator.sample(PLAIN, 3), *generator.sample([*awkward, *NEARLY_PLAIN * 5], count)]


def delivered(templates, language, generator):
    """For each call that succeeds, its text and what must arrive."""
    built = [(planned(text, language, FIELDS), wanted) for text, wanted in templates]
    jobs = [(each, values(generator, 5), wanted) for each, wanted in built if not each.is_refused]
    calls = [(each, [{"q": value, "on": True} for value in texts]) for each, texts, _ in jobs]
    found, seen = [], Counter()
    for (template, texts, wanted), answers in zip(jobs, results_of(calls), strict=True):
        for value, answer in zip(texts, answers, strict=True):
            seen[isinstance(answer, str), bool(template.plan.remarks)] += 1
            if isinstance(answer, str):
                found.append((answer, wanted.replace("§", value)))
            else:
                assert (list(answer), value in PLAIN) == (["q"], False)
    # Plain places have taken some values and refused others, and others have taken any text.
    assert all(seen[kind] for kind in [(True, True), (False, True), (True, False)]), seen
    assert len(jobs) > len(built) * 0.7
    return found


@pytest.mark.parametrize("count", [40, pytest.param(600, marks=pytest.mark.slow)])
@pytest.mark.parametrize("shell", ["bash", "zsh", "dash", "pwsh"])
def test_a_shell_gets_the_value_or_the_call_fails(tmp_path, shell, count):
    generator, is_posix = random.Random(shell), shell != "pwsh"
    words = POSIX_WORDS if is_posix else POWERSHELL_WORDS
    templates = []
    for word in generator.choices(list(words), k=count):
        before, after = generator.choice(POSIX_COMMANDS if is_posix else POWERSHELL_COMMANDS).split(
            "§"
        )
        parts = {"join": "", "parts": [before, {"when": "on", "text": word}, after]}
        templates.append((generator.choice([before + word + after, parts]), words[word]))
    scripts, wanted = zip(*delivered(templates, shell, generator), strict=True)
    shown = shown_by(shell, scripts, tmp_path, natively=True)
    assert [each for each in zip(scripts, shown, wanted, strict=True) if each[1] != [each[2]]] == []


@pytest.mark.parametrize("language", DOCUMENTS)
def test_a_parser_reads_the_value_or_the_call_fails(language):
    found = delivered([*DOCUMENTS[language].items()] * 20, language, random.Random(language))
    assert [(text, value) for text, value in found if PARSERS[language](text)["k"] != value] == []


def test_a_value_neither_ends_a_here_document_nor_splits_a_key():
    heredoc, key = planned("cat <<EOF\n{q}\nEOF"), planned("{q}-prod = 1", "toml")
    calls = [{"q": value} for value in ("EOF", "a.b", "a")]
    assert results_of([(heredoc, calls), (key, calls)]) == [
        [{"q": "unsafe_character EOF"}, "cat <<EOF\na.b\nEOF", "cat <<EOF\na\nEOF"],
        ["EOF-prod = 1", {"q": "unsafe_character ."}, "a-prod = 1"],
    ]


def test_windows_gets_no_value_that_its_programs_would_misread():
    texts = [".\\gradlew.bat --repo {q}", "run {q}", "Set-Location {q}"]
    calls = [{"q": value} for value in ("https://a.org/?b&c", "C:\\my app\\", "C:\\app\\", "a.org")]
    plain, ending = {"q": "plain_value"}, {"q": "unsafe_character \\"}
    batch, program, cmdlet = results_of([(planned(text, "powershell"), calls) for text in texts])
    assert batch == [plain, plain, plain, ".\\gradlew.bat --repo a.org"]
    assert program[1:3] == [ending, "run 'C:\\app\\'"]
    assert cmdlet[1] == "Set-Location 'C:\\my app\\'"


@pytest.mark.parametrize("shell", ["bash", "zsh", "dash", "pwsh"])
def test_what_a_link_can_carry_is_only_words_to_a_shell_that_reads_it_again(tmp_path, shell):
    generator = random.Random(shell)
    pieces = [*PLAIN * 8, *[" "] * 20, *awkward_texts(generator, 70)]
    texts = ["".join(generator.choices(pieces, k=generator.randint(1, 5))) for _ in range(600)]
    module = (TEMPLATE_JS.parents[1] / "values.js").as_uri()
    script = f"""import {{ isPlainWords }} from "{module}";
        console.log(JSON.stringify((await new Response(Deno.stdin.readable).json()).filter(isPlainWords)))"""
    command = [find_deno_bin(), "eval", "--no-config", script]
    ran = subprocess.run(command, input=json.dumps(texts).encode(), capture_output=True, check=True)
    carried = [text for text in json.loads(ran.stdout) if not re.match("~/", text)]
    assert 100 < len(carried) < len(texts) - 100
    shown = shown_by(shell, [f"show {text}" for text in carried], tmp_path, natively=True)
    assert shown == [text.split(" ") for text in carried]
