"""`mkdocs-webmcp answers` lists a template's answers from a built site."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from mkdocs_webmcp._internal.cli.main import main
from tests.support.sites import REPOSITORY, build_project, form, page, write_project
from tests.support.templates import shown_by

OS = {"name": "os", "type": "radio", "options": ["linux", "win"], "default": "win"}
BREW = {"value": "brew", "when": {"os": "linux"}}
TOOL = {"name": "tool", "type": "radio", "options": [BREW, "pip"], "default": "pip"}
EXTRAS = {"name": "extras", "type": "checkboxes", "options": ["a", "b"], "when": {"tool": "pip"}}
TEXTS = [
    {"name": "host", "default": "my host"},
    {"name": "tag"},
    {"name": "port", "type": "number", "min": 1, "required": True},
    {"name": "token", "type": "password", "default": "hunter2"},
]
MANY = {"name": "many", "type": "checkboxes", "options": [f"o{n}" for n in range(40)]}
FORMS = [
    form(
        "get_command",
        fields=[OS, TOOL, EXTRAS],
        template=[{"when": {"tool": "brew"}, "error": "No."}, {"text": "{os} {extras}"}],
    ),
    form("get_login", language="sh", fields=TEXTS, template="in {host} {tag} {port} {token}"),
    form("get_many", fields=[MANY, OS, TOOL], template="{many} {os} {tool}"),
    form("get_link", template={"links": {"Next": "other.md"}}),
    form("get_twice", template="one"),
    form("send_note"),
]


def build(folder, **config):
    files = {"index.md": page(*FORMS), "other.md": page(form("get_twice", template="two"))}
    built = build_project(write_project(folder, files, **config), folder / "site")
    assert not built.failed, built.messages()
    return built.site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build(tmp_path_factory.mktemp("answers"))


def run(site, tool, *settings):
    flags = [word for setting in settings for word in ("--set", setting)]
    return CliRunner().invoke(main, ["answers", str(site), "--tool", tool, *flags])


def listed(*arguments):
    ran = run(*arguments)
    assert ran.exit_code == 0, ran.output
    return [json.loads(line) for line in ran.stdout.splitlines()]


def test_it_lists_the_available_choices_in_order_with_the_failures(site):
    subsets = [[], ["a"], ["b"], ["a", "b"]]
    assert listed(site, "get_command") == [
        {"input": {"os": "linux", "tool": "brew"}, "answer": {"status": "error", "error": "No."}},
        *(
            {
                "input": {"os": system, "tool": "pip", "extras": extras},
                "answer": {"status": "success", "result": f"{system} {','.join(extras)}"},
            }
            for system in ("linux", "win")
            for extras in subsets
        ),
    ]


def test_text_fields_stand_at_their_defaults_or_names_and_passwords_never_show(site):
    [line] = listed(site, "get_login")
    assert line["input"] == {"host": "my host", "port": "PORT", "token": "TOKEN"}
    assert line["answer"]["result"] == "in 'my host' '' PORT TOKEN"
    [line] = listed(site, "get_login", "host=", "tag=a=b", "port=80")
    assert line["input"] == {"host": "", "tag": "a=b", "port": 80, "token": "TOKEN"}
    assert line["answer"]["result"] == "in '' 'a=b' 80 TOKEN"


@pytest.mark.parametrize(
    ("settings", "inputs"),
    [
        (["tool=brew"], [["linux", "brew"]]),
        (["os=win", "extras="], [["win", "pip", []]]),
        (["os=win", "extras=b", "extras=a"], [["win", "pip", ["a", "b"]]]),
        (["os=linux", "extras=b,a"], [["linux", "brew"], ["linux", "pip", ["a", "b"]]]),
    ],
)
def test_set_fixes_a_field(site, settings, inputs):
    assert [[*each["input"].values()] for each in listed(site, "get_command", *settings)] == inputs


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["get_comand"], "no tool 'get_comand'. Did you mean 'get_command'?"),
        (["send_note"], "'send_note' is no template"),
        (["get_twice"], "Different forms are named 'get_twice', on / and /other/."),
        (["get_many"], "more than 100,000 combinations"),
        # None of the 2**40 lists has a say in this, so they are not tried.
        (["get_many", "os=win", "tool=brew"], "No combination of 'get_many' has these values"),
        (["get_command", "tool=brew", "extras=a"], "a field does not apply"),
        (["get_command", "os"], "Write FIELD=VALUE."),
        (["get_command", "tol=pip"], "Did you mean 'tool'?"),
        (["get_command", "os=mac"], "'os': Choose from: linux, win."),
        (["get_command", "os=win", "os=linux"], "Set it only once."),
        (["get_login", "port=0"], "'port': At least 1."),
        (["get_login", "port=x"], "not a valid number"),
        (["get_login", "tag=\udcff"], "encoding"),
    ],
)
def test_what_cannot_be_listed_gets_a_message_and_no_line(site, arguments, message):
    ran = run(site, *arguments)
    assert (ran.exit_code, ran.stdout) == (2, "")
    assert message in ran.stderr


def test_a_folder_must_hold_one_site(site, tmp_path):
    assert "links to a WebMCP manifest" in run(tmp_path, "get_command").stderr
    for version in ("1.0", "2.0"):
        shutil.copytree(site, tmp_path / version)
    assert "Give the folder of one language or version." in run(tmp_path, "get_command").stderr


def test_a_site_that_it_would_misread_is_refused(site, tmp_path):
    def refusal(file, content):
        file.write_text(json.dumps(content))
        ran = run(copy, "get_command")
        assert (ran.exit_code, ran.stdout) == (2, "")
        return ran.stderr

    copy = shutil.copytree(site, tmp_path / "site")
    manifest = json.loads((copy / "webmcp.json").read_bytes())
    file = copy / manifest.pop("headless")["forms"]
    stored = json.loads(file.read_bytes())
    assert "Upgrade this one." in refusal(file, stored | {"template_format": 2})
    for each in stored["forms"]:
        del each["run"]["strings"]
    assert "before 0.2.0" in refusal(file, stored)
    assert "before 0.2.0" in refusal(copy / "webmcp.json", manifest)


def test_without_a_tool_it_names_the_templates(site, tmp_path):
    names = ["get_command", "get_link", "get_login", "get_many", "get_twice"]
    ran = CliRunner().invoke(main, ["answers", str(site)])
    assert (ran.exit_code, ran.stdout) == (2, "")
    assert ", ".join(names) in ran.stderr

    built = build_project(write_project(tmp_path, {"index.md": page(form())}), tmp_path / "site")
    ran = CliRunner().invoke(main, ["answers", str(built.site)])
    assert (ran.exit_code, ran.stderr) == (2, "Error: The site has no template.\n")


def test_links_are_absolute_if_the_site_has_a_url(site, tmp_path):
    hosted = build(tmp_path, site_url="https://example.org/a/", options={"manifest": "x/m.json"})
    urls = [listed(each, "get_link")[0]["answer"]["links"][0]["url"] for each in (site, hosted)]
    assert urls == ["other/", "https://example.org/a/other/"]


def test_a_closed_pipe_ends_it_quietly(site):
    reading, writing = os.pipe()
    os.close(reading)
    script = "from mkdocs_webmcp._internal.cli.main import main; main()"
    command = [sys.executable, "-c", script, "answers", site, "--tool", "get_command"]
    ran = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert ran.stderr == b""


@pytest.fixture(scope="module")
def sample_commands(tmp_path_factory):
    """By language, with and without a folder that needs quotes."""
    site = build_project(REPOSITORY / "mkdocs.yml", tmp_path_factory.mktemp("sample")).site
    commands = {}
    for settings in ([], ["project=Ann's (new) app"]):
        for line in listed(site, "get_install_command", *settings):
            assert line["answer"]["status"] == "success", line
            if command := line["answer"]["result"]:
                assert (line["answer"]["language"] == "sh") == (
                    line["input"]["system"] != "windows"
                )
                commands.setdefault(line["answer"]["language"], set()).add(command)
    assert commands.keys() == {"sh", "powershell"}
    return {language: sorted(texts) for language, texts in commands.items()}


def test_bash_parses_each_of_the_samples_commands(sample_commands):
    assert "brew install layover" in sample_commands["sh"]
    commands = [*sample_commands["sh"], "uv add --project Ann's"]
    ran = [subprocess.run(["bash", "-nc", each], capture_output=True) for each in commands]
    assert [each.args[-1] for each in ran if each.returncode] == commands[-1:]


def test_powershell_parses_each_of_the_samples_commands(sample_commands, tmp_path):
    commands = [*sample_commands["powershell"], "uv add --project Ann's"]
    # This parses a text without running it, and throws if it cannot.
    parse = "$null = [ScriptBlock]::Create('{}'); show parsed"
    scripts = [parse.format(each.replace("'", "''")) for each in commands]
    assert shown_by("pwsh", scripts, tmp_path) == [["parsed"]] * (len(commands) - 1) + [[]]
