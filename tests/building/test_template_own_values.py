"""Cells, variables and options' data in a template, and the language that its text needs."""

import json

import pytest

from tests.support.answers import answerer, runtime_outcomes, stored_forms
from tests.support.sites import form, page

OS = {"name": "os", "type": "radio", "required": True}


@pytest.fixture
def answers(build):
    """The runtime's answers, which the build's own must equal. Or the one error, if there is one."""

    def answers(inputs=({},), files=None, **keys):
        declared = {key: value for key, value in form(**{"language": "sh"} | keys).items() if value}
        built = build({"index.md": page(declared), **(files or {})})
        if built.failed:
            [message] = built.messages()
            return message
        stored = stored_forms(built)["send_note"]
        found = [answer for answer, _ in runtime_outcomes([(stored, list(inputs))])]
        assert found == [answerer(stored).answer(given) for given in inputs]
        return found

    return answers


@pytest.fixture(params=["cell", "variable", "key"])
def with_value(request, answers):
    """Answers a case in which `@` is the name of a value. Gives that value's place too."""

    def with_value(value, case, **keys):
        name = {"cell": "row.v", "variable": "vars.v", "key": "os.v"}[request.param]
        case = json.loads(json.dumps(case).replace("@", name))
        rows = f'[{{"os": "a", "v": "x"}},\n{json.dumps({"os": "b", "v": value})}]'
        field = OS | ({"options_from": "docs/r.json"} if request.param == "key" else {})
        if request.param == "cell":
            case["matrix"] = "docs/r.json"
        elif request.param == "variable":
            field, keys = OS | {"options": ["b"]}, keys | {"vars": {"v": value}}
        found = answers([{"os": "b"}], {"r.json": rows}, template=case, fields=[field], **keys)
        place = "index.md:" if request.param == "variable" else "../docs/r.json:2:"
        return found[0] if isinstance(found, list) else found, place.removeprefix("../docs/")

    return with_value


@pytest.mark.parametrize(
    ("case", "language", "reason"),
    [
        ({"text": "rm -rf ~/{@}"}, "sh", "is part of a longer word"),
        ({"text": 'rm -rf "{@}/cache"'}, "powershell", "is part of a longer word"),
        ({"text": "pip install a=={@:quoted}"}, "sh", "is part of a longer word"),
        ({"text": "pip install --index-url {@} a"}, "sh", "follows a flag"),
        ({"text": "pip install --index-url \\\n  {@} a"}, "sh", "follows a flag"),
        ({"parts": ["pip --index-url", "{@}", "a"], "join": " "}, "sh", "follows a flag"),
        ({"text": "image: app:{@}"}, "yaml", "is part of a longer word"),
        ({"text": "FROM app:{@}"}, "dockerfile", "is part of a longer word"),
        ({"links": "https://a.org/{@}/b.zip"}, "sh", "stands in a link"),
        ({"text": "a", "note": "[Zip](https://a.org/{@}/b.zip)"}, "sh", "stands in a link"),
    ],
)
def test_an_empty_value_that_changes_the_rest_is_an_error(with_value, case, language, reason):
    message, place = with_value("", case, language=language)
    assert message.startswith(place)
    assert f"is empty, and {reason}" in message
    assert ".v:raw}'" in message


def test_an_empty_value_may_be_raw_or_a_word_of_its_own(with_value):
    case = {"text": "get a{@:raw} -U {@:raw}b {@}", "links": "https://a.org/b{@:raw}.zip"}
    answer, _ = with_value("", case | {"note": "Size: {@}."})
    assert (answer["result"], answer["note"]) == ("get a -U b ", "Size: .")
    assert answer["links"][0]["url"] == "https://a.org/b.zip"


@pytest.mark.parametrize(
    ("text", "language", "result"),
    [
        ("mkdir ~/{@:quoted} {@:quoted}", "sh", "mkdir ~/'my app' 'my app'"),
        ("mkdir {@:quoted}", "powershell", "mkdir 'my app'"),
        ("a: {@:quoted}", "yaml", 'a: "my app"'),
        ('mkdir "a/{@}" b/{@:raw}', "sh", 'mkdir "a/my app" b/my app'),
    ],
)
def test_a_value_with_a_space_says_how_it_is_meant(with_value, text, language, result):
    assert with_value("my app", {"text": text}, language=language)[0]["result"] == result


@pytest.mark.parametrize("value", ["my app", "build ", "build\n"])
def test_a_value_with_a_space_is_no_part_of_a_word(with_value, value):
    message, _ = with_value(value, {"text": "rm -rf {@}/cache"})
    assert ".v:quoted}'" in message


def test_a_value_that_cmd_cannot_quote_is_an_error(with_value):
    message, _ = with_value("%APPDATA%\\My App", {"text": "mkdir {@:quoted}"}, language="cmd")
    assert "takes '%' for its own syntax, even in quotes" in message
    answer, _ = with_value("%APPDATA%\\My App", {"text": 'mkdir "{@:raw}"'}, language="cmd")
    assert answer["result"] == 'mkdir "%APPDATA%\\My App"'


def test_a_variable_in_a_cell_is_not_published_with_its_braces(answers):
    case = {"matrix": "docs/r.csv", "text": "{row.command}"}
    files = {"r.csv": "os,command\na,get p=={vars.v}\n"}
    message = answers(files=files, template=case, fields=[OS], vars={"v": "1"})
    assert (message[:8], "'{vars.v}' is not filled in" in message) == ("r.csv:2:", True)


def test_a_note_keeps_the_backslashes_of_a_value(with_value):
    answer, _ = with_value("C:\\me\\.layover\\_a", {"text": "a", "note": "{@} or `{@}`"})
    assert answer["note"] == "C:\\\\me\\\\.layover\\\\\\_a or `C:\\me\\.layover\\_a`"


def test_a_text_with_a_placeholder_needs_a_language(with_value):
    message, _ = with_value("a", {"text": "rm {@}/cache"}, language=None)
    assert message.startswith("index.md:")
    assert "needs a 'language'" in message
    case = {"text": "rm {@:raw} {x:literal}", "note": "{@}"}
    assert with_value("a", case, language=None)[0]["result"] == "rm a {x}"


def test_a_prefix_that_some_rows_lack_must_say_so(answers):
    files = {"r.csv": "os,prefix\na,sudo\nb,\n"}

    def given(text):
        case = {"matrix": "docs/r.csv", "text": text}
        return answers([{"os": "a"}, {"os": "b"}], files, template=case, fields=[OS])

    for rest, result in {"apt install x": "apt install x", "{os}": "b"}.items():
        message = given("{row.prefix} " + rest)
        assert (message[:8], "'{row.prefix:raw}'" in message) == ("r.csv:3:", True)
        assert given("{row.prefix:raw} " + rest)[1]["result"].strip() == result


def libs(**data):
    options = [{"value": value, "vars": {"p": cell}} for value, cell in data.items()]
    return {"name": "libs", "type": "checkboxes", "options": options}


@pytest.mark.parametrize(
    ("text", "language", "result"),
    [
        ("{libs.p}=2", "sh", "a=2 b=2 c=2"),
        ("--{libs} {libs.p}", "sh", "--x a b --y c"),
        ("{libs.p:quoted}", "sh", "'a,b' c"),
        ("ch::{libs.p}", "sh", "ch::a ch::b ch::c"),
        ("{libs}={libs.p}", "sh", "x=a,b y=c"),
        ('--set "features={libs.p}"', "sh", '--set "features=a,b" --set "features=c"'),
        ("get {libs.p}", "powershell", "get a,b get c"),
        ("{libs}: [{libs.p}]", "yaml", "x: [a,b] y: [c]"),
    ],
)
def test_each_repeats_a_word_for_every_item_of_a_list(answers, text, language, result):
    case = {"join": " ", "parts": [{"each": "libs", "text": text}]}
    fields = [libs(x=["a", "b"], y="c")]
    [answer] = answers([{"libs": ["x", "y"]}], template=case, fields=fields, language=language)
    assert answer["result"] == result


def test_data_with_a_placeholder_makes_cells_of_its_whole_column(answers):
    fields = [libs(x="pkg=={ver}", y="--pre pkg"), {"name": "ver", "required": True}]
    [answer] = answers([{"libs": ["x", "y"], "ver": "1"}], template="get {libs.p}", fields=fields)
    assert answer["result"] == "get pkg==1 --pre pkg"


def test_an_empty_number_leaves_no_comma_at_the_end_of_a_line(answers):
    fields = [{"name": "n", "type": "number"}]
    [answer] = answers(template="run a,{n}", fields=fields, language="powershell")
    assert answer["result"] == "run a,''"


def test_an_empty_choice_in_quotes_is_its_flags_value(answers):
    fields = [{"name": "gpu", "type": "select", "options": ["a"]}]
    assert answers(template='run --gpu "{gpu}"', fields=fields)[0]["result"] == 'run --gpu ""'


def test_a_line_is_a_command_where_the_only_prompt_is_left_out(answers):
    parts = [{"when": "z", "text": "$ cd a"}, 'run "{q}"']
    fields = [{"name": "q", "required": True}, {"name": "z", "type": "checkbox"}]
    refused, sound = answers([{"q": "$(id)"}, {"q": "a"}], template={"parts": parts}, fields=fields)
    assert (list(refused["fields"]), sound["result"]) == (["q"], 'run "a"')


@pytest.mark.parametrize(
    ("language", "join", "parts", "mended", "result"),
    [
        ("sh", "", ["ls $HOME", "/", "{q}"], ["ls ${HOME}", "/", "{q}"], "ls ${HOME}ab"),
        ("sh", "", ["ls ~", "/a/", "{q}"], ["ls ~/", "a/", "{q}"], "ls ~/ab"),
        ("yaml", "\n", ["a: |\n  x", "b:", "  - {q}"],
         ["a: |\n  x", "b:\n  - {q}", "c: {q}"], 'a: |\n  x\nc: "ab"'),
    ],
)  # fmt: skip
def test_an_optional_part_may_not_hide_a_place(answers, language, join, parts, mended, result):
    fields = [{"name": "q", "required": True}, {"name": "z", "type": "checkbox"}]

    def given(before, optional, after):
        case = {"join": join, "parts": [before, {"when": "z", "text": optional}, after]}
        return answers([{"q": "ab"}], template=case, fields=fields, language=language)

    assert "decides how '{q}' is read" in given(*parts)
    assert given(*mended)[0]["result"] == result


def test_a_shell_whose_script_is_optional_reads_its_words_again(answers):
    parts = ["bash", {"first": [{"when": "z", "text": "setup.sh"}, "-c"]}, "{q}"]
    fields = [{"name": "q", "required": True}, {"name": "z", "type": "checkbox"}]
    [answer] = answers([{"q": "a; b"}], template={"join": " ", "parts": parts}, fields=fields)
    assert list(answer["fields"]) == ["q"]


def test_an_options_data_is_filled_in_as_a_cell_is(answers):
    data = libs(x="pkg={ver}", y=["--to {ver}", "b"], z="ssh {ver}")
    cases = [{"text": "get {libs.p}", "note": "{libs.p}"}]
    inputs = [{"libs": ["x", "y"], "ver": "1"}, {"libs": ["x"], "ver": "a b"}]
    fields = [data, {"name": "ver", "required": True}]
    sound, refused = answers(inputs, template=cases, fields=fields)
    assert (sound["result"], list(refused["fields"])) == ("get pkg=1 --to 1 b", ["ver"])
    data["options"].pop()
    [_, quoted] = answers(inputs, template=cases, fields=fields)
    assert (quoted["result"], quoted["note"]) == ("get pkg='a b'", "pkg=a b")


def test_a_value_within_an_options_url_is_encoded(answers):
    mirror = OS | {"options": [{"value": "a", "vars": {"url": "https://a.org/{ver}"}}]}
    case = {"links": "{os.url}/b.zip"}
    [answer] = answers([{"os": "a", "ver": "1 #"}], template=case, fields=[mirror, {"name": "ver"}])
    assert answer["links"][0]["url"] == "https://a.org/1%20%23/b.zip"


@pytest.mark.parametrize(
    "keys",
    [
        {"link": "https://a.org/{version}/", "language": None},
        {"template": {"links": {"v{version}": "https://a.org/"}}},
        {"template": "a {os}", "fields": [OS | {"options": ["a=={version}"]}]},
        {"template": "a {os}", "fields": [OS | {"options": {"a": "Stable {version}"}}]},
    ],
)
def test_a_variable_without_its_prefix_is_an_error_wherever_it_stands(answers, keys):
    assert "Did you mean '{vars.version}'?" in answers(vars={"version": "1"}, **keys)


@pytest.mark.parametrize(
    "keys",
    [
        {"link": "https://a.org/{vars.v}/a", "language": None},
        {"template": "a {os}", "fields": [OS | {"options": ["a=={vars.v}"]}]},
    ],
)
def test_an_empty_variable_is_an_error_outside_the_template_too(answers, keys):
    assert "'{vars.v}' is empty" in answers(vars={"v": ""}, **keys)


def test_each_note_whose_condition_holds_is_given_in_order(answers):
    notes = [{"when": {"os": "a"}, "text": "**A** first."}, "Always.", {"when": "q", "text": "{q}"}]
    fields = [OS | {"options": ["a", "b"]}, {"name": "q"}]
    inputs = [{"os": "a", "q": "*"}, {"os": "b"}]
    found = answers(inputs, template={"text": "x", "note": notes}, fields=fields)
    assert [each["note"] for each in found] == ["**A** first.  \nAlways.  \n\\*", "Always."]
    [none] = answers(inputs[1:], template={"text": "x", "note": notes[:1]}, fields=fields)
    assert "note" not in none


def test_a_rows_notes_may_be_a_list_and_its_only_answer(answers):
    rows = [
        {"os": "a", "run": "x", "say": ["One.", "Two."]},
        {"os": "b", "run": None, "say": ["No."]},
    ]
    case = {"matrix": "docs/r.json", "text": "{row.run}", "note": "{row.say}"}
    inputs, files = [{"os": "a"}, {"os": "b"}], {"r.json": json.dumps(rows)}
    first, second = answers(inputs, files, template=case, fields=[OS])
    assert (first["note"], second["error"]) == ("One.  \nTwo.", "No.")


def test_a_plain_place_is_described_and_a_failure_names_the_characters(answers, build):
    keys = {"template": "name: {app}-prod", "language": "yaml", "fields": [{"name": "app"}]}
    sound, spaced, empty = answers([{"app": "web"}, {"app": "my app"}, {}], **keys)
    assert (sound["result"], list(empty["fields"])) == ("name: web-prod", ["app"])
    schema = build({"index.md": page(form(**keys))}).tools["send_note"]["inputSchema"]
    assert ". _ - / : @ +" in spaced["fields"]["app"]
    assert spaced["fields"]["app"] in schema["properties"]["app"]["description"]
