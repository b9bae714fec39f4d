"""The author's own text and options mean what they say, or the build fails. Shells judge that."""

import re

import pytest

from tests.support.templates import PARSERS, SHELLS, planned, results, results_of, shown_by

OPTIONAL = [{"name": "v"}]


def choice(*options, required=True):
    return [{"name": "v", "options": list(options), "required": required}]


def misread(template, language="sh", fields=()):
    return [
        each for each in planned(template, language, fields).found if each.code == "misread-text"
    ]


WORDS = {
    "sh": [
        "gpuframe>=2.1", "pkg<2", "urllib3<2", "pkg>1.0", "pkg[cli]", ".[dev,test]", "pkg[a]==2",
        "https://a.b/?c=1", "U=https://a.b/?c", "https://a.b/c?d=1&e=2", "R&D", "pkg==2.*", "it's", "f(x)", "<name>",
    ],
    "pwsh": ["R&D", "https://a.b/c?d=1&e=2", "it's", "stash@{0}", "-Dfoo.bar=1", "<name>"],
}  # fmt: skip
OPTIONS = {
    "sh": ["a;b", "a|b", "#general", "US$5", "C:\\dir", "New York", "*", "C (old)", ">=2", "a>b"],
    "pwsh": ["a;b", "a|b", "#general", "US$5", "New York", "@latest", "C (old)", ">=2"],
}


@pytest.mark.parametrize(("language", "shells"), [("sh", SHELLS), ("pwsh", ["pwsh"])])
def test_what_is_refused_is_misread_and_the_hint_mends_it(tmp_path, language, shells):
    words, options = WORDS[language], WORDS[language] + OPTIONS[language]
    assert [each for each in words if not misread(f"show {each}", language)] == []
    assert [each for each in options if not misread("show {v}", language, choice(each))] == []
    hints = [misread(f"show {each}", language)[0].hint for each in words]
    spellings = [hint.partition("as part of the command: ")[2].split()[0] for hint in hints]
    mended = [(planned(f"show {each}", language, []), [{}]) for each in spellings]
    mended.append(
        (planned("show {v:quoted}", language, choice(*options)), [{"v": v} for v in options])
    )
    assert not any(template.is_refused for template, _ in mended)
    scripts = [text for texts in results_of(mended) for text in texts]
    wrong = set()
    for shell in shells:
        shown = shown_by(shell, scripts + [f"show {each}" for each in options], tmp_path)
        assert shown[: len(scripts)] == [[each] for each in words + options]
        wrong |= {v for v, got in zip(options, shown[len(scripts) :], strict=True) if got != [v]}
    assert wrong == set(options)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("sh", "a && b || c; d > file 2>&1 < in | sh &"),
        ("sh", "a&&b|c;d>/dev/null 2>log &>all; echo 1 >2"),
        ("sh", "pip3 install torch --index-url https://download.pytorch.org/whl/cu126"),
        ("sh", "conda install pytorch==2.1 -c pytorch python=3.11"),
        ("sh", "pip install -U 'spacy[cuda12x]' \"a>=2\" b\\>=2 # it's c[d]>=2"),
        ("sh", "ls *.[ch] a[0-9] f?.txt; a[i]=1; URL=https://a.b/?c; export U=https://a.b/?c"),
        ("sh", "f() { (cd a); }; if (a); then b=(1 2); fi; diff <(a) <(b); echo $((1>=2))"),
        ("sh", "cat <<E >out\nit's a>=2\nE"),
        ("console", "$ pip install a\nIt's installed (a>=2)"),
        ("pwsh", "irm https://a.b/c?d | iex; & ./a.ps1 2>&1 > out; $h = @{ a = f(1) }"),
        ("cmd", 'cd a && pip install "b>=2" c[d] > out 2>&1 & echo it\'s'),
    ],
)
def test_deliberate_syntax_builds_as_text(language, text):
    assert misread(text, language) == []


@pytest.mark.parametrize("language", ["sh", "pwsh", "cmd"])
def test_an_option_that_is_more_than_a_word_says_how_it_is_meant(language):
    several = ["--pre --upgrade", "my app", "a && b", "| sh", '"R&D"', "2>&1"]
    assert [each for each in several if not misread("run {v}", language, choice(each))] == []
    assert misread("run {v:raw}", language, choice(*several)) == []
    assert misread("run -U {v}", language, choice("C#", "@scope/pkg", "a==2.1", "é")) == []
    assert misread('run "{v}"', language, choice("R&D", "New York", "it's")) == []


@pytest.mark.parametrize(
    "requirement",
    [
        'pkg==2; python_version<"3.9"',
        'pkg;sys_platform=="win32"',
        'pkg>=2 ; python_version < "3.9" and os_name != "nt"',
    ],
)
@pytest.mark.parametrize(("language", "shell"), [("sh", "bash"), ("sh", "zsh"), ("pwsh", "pwsh")])
def test_a_requirement_with_a_marker_is_shown_in_quotes(tmp_path, requirement, language, shell):
    (fault,) = misread(f"show {requirement} --user", language)
    spelling = re.search(r"command: (.*) \(or,", fault.hint)[1]
    scripts = results(planned(f"show {spelling} --user", language, []), [{}])
    [[given, flag]] = shown_by(shell, scripts, tmp_path)
    assert (given.replace("'", '"'), flag) == (requirement, "--user")


def test_the_hint_leaves_free_text_outside_the_quotes():
    (fault,) = planned("pip install gpuframe>={v}", "sh", [{"name": "v", "default": "1"}]).found
    assert "command: 'gpuframe>='{v} " in fault.hint
    (fault,) = misread("pip install gpuframe>={v}", "cmd", choice("2.1"))
    assert 'command: "gpuframe>={v}" ' in fault.hint


@pytest.mark.parametrize(
    ("language", "text", "refused", "kept"),
    [
        ("yaml", "a: {v}", ["3.10", "no", "On", "010", "1:30", "#fff", "a #b", "b: c", "@a", "!a"], ["3.9", "it's", "a b", "8080"]),
        ("yaml", "a: '{v}'", ["it's"], ["3.10", "no", "C:\\new"]),
        ("json", '{"a": {v}}', ["3.10", "no", "010"], ["3.9", "8080"]),
        ("json", '{"a": "{v}"}', ["C:\\new", '5"'], ["3.10", "it's"]),
        ("toml", "a = {v}", ["3.10", "no", "010"], ["3.9", "8080"]),
        ("toml", "a = '{v}'", ["it's"], ["3.10", "C:\\new"]),
    ],
)  # fmt: skip
def test_an_option_reads_back_as_it_is_spelt(language, text, refused, kept):
    assert [each for each in refused if not misread(text, language, choice(*kept, each))] == []
    texts = results(planned(text, language, choice(*kept)), [{"v": each} for each in kept])
    assert [str(PARSERS[language](each)["a"]) for each in texts] == kept


def test_an_option_may_not_complete_a_number_that_is_misread():
    assert misread("a: 3.{v}", "yaml", choice("9", "10"))
    assert not misread("a: 3.{v}", "yaml", choice("9", "11"))


@pytest.mark.parametrize(
    ("language", "text", "fields"),
    [
        ("sh", "rm -rf {v}/cache", OPTIONAL),
        ("sh", 'rm -rf "{v}/cache"', choice("a", required=False)),
        ("sh", "a --gpu {v} b", choice("a", required=False)),
        ("sh", "a b=={v}", [{"name": "v", "type": "number"}]),
        ("pwsh", "a --b={v}", OPTIONAL),
        ("cmd", "rd /s {v}\\cache", OPTIONAL),
        ("yaml", "image: app:{v}", choice("a", required=False)),
        ("json", '{"a": {v}}', choice("1", required=False)),
    ],
)
def test_an_empty_value_that_changes_the_meaning_fails_the_call(language, text, fields):
    (problems,) = results(planned(text, language, fields), [{}])
    assert list(problems) == ["v"]


def test_an_empty_value_of_its_own_stays():
    assert results(planned("A={v} a {v}; b{v:raw}", "sh", OPTIONAL), [{}]) == ["A='' a ''; b"]


def test_a_list_may_be_empty_after_an_equals_sign():
    fields = [{"name": "v", "type": "checkboxes", "options": ["a", "b"]}]
    assert results(planned("a --b={v}", "sh", fields), [{}]) == ["a --b="]


def test_no_advice_where_an_earlier_case_has_taken_the_empty_value():
    fields = [{"name": "os", "options": ["a", "b"], "default": "a"}, *OPTIONAL]
    cases = [{"when": {"os": "a", "v": ""}, "text": "a"}, {"when": {"os": "a"}, "text": "a {v}"}]
    assert planned([*cases, "b"], "sh", fields).codes == []
    assert planned([cases[1], "b"], "sh", fields).codes == ["empty-argument"]


def arguments_on_windows(line):
    """Microsoft's "Parsing C command-line arguments", since the tests cannot run cmd.exe."""

    def unescaped(match):
        return "\\" * (len(match[1]) // 2) + ("\1" if len(match[1]) % 2 else '"')

    words = re.findall(r'(?:"[^"]*"|\S)+', re.sub(r'(\\*)"', unescaped, line))
    return [word.replace('"', "").replace("\1", '"') for word in words]


def test_cmd_gets_double_quotes_or_the_call_fails():
    template = planned("run {q} C:\\a\\{q} --b={q}", "bat")
    texts = ["a b", "a&b|c>d^(e)", "C:\\my dir\\", "\\\\"]
    for text, line in zip(texts, results(template, [{"q": q} for q in texts]), strict=True):
        assert arguments_on_windows(line) == ["run", text, f"C:\\a\\{text}", f"--b={text}"]
        assert not re.search(r"[&|<>^()]", re.sub('"[^"]*"', "", line))
    failures = results(template, [{"q": q} for q in ['a"', "%PATH%", "a!", "a\nb"]])
    assert failures == [{"q": f"unsafe_character {each}"} for each in '"%!↵']


def test_prompts_and_output_are_not_in_the_answer():
    sessions = {
        "$ a {q}": "a 'x\n$ y'",
        "(venv) $ a \\\n>   {q}\nIt's done: {q}\n$ b\nok": "a \\\n  'x\n$ y'\nb",
        "# Why\n$ cat <<E\n$ text\nE\ntext": "# Why\ncat <<E\n$ text\nE",
        "# a {q}": "a 'x\n$ y'",
        "# Follow the guide": "# Follow the guide",
        "# Why\na {q}": "# Why\na 'x\n$ y'",
    }
    templates = [planned(text, "console") for text in sessions]
    assert not any(each.is_refused for each in templates)
    answers = results_of([(each, [{"q": "x\n$ y"}]) for each in templates])
    assert answers == [[text] for text in sessions.values()]


def test_a_near_miss_is_an_error_unless_it_is_literal():
    fields = [{"name": "name"}]
    assert misread("{nmae}", "text", fields)
    assert results(planned("{nmae:literal} {name}", "text", fields), [{"name": "a"}]) == [
        "{nmae} a"
    ]
