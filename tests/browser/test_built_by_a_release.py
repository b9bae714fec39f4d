"""What release 0.2.0 has built, or has left in a reader's browser, works with today's code.

That release's own code does the building. It comes from this repository's history.
"""

import json
import os
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from mkdocs_webmcp._internal.cli.main import main
from tests.support.checks import run_verify
from tests.support.mcp_client import connect
from tests.support.pickers import LINKED, RESULT
from tests.support.sites import REPOSITORY, Built, build_project, form, page, write_project

COMMIT = "6911118"
COMMAND = "from mkdocs_webmcp._internal.cli.main import main; main()"


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    if subprocess.run(["git", "cat-file", "-e", COMMIT], cwd=REPOSITORY).returncode:
        pytest.skip("This copy lacks the repository's history. Run 'git fetch --unshallow'.")
    folder = tmp_path_factory.mktemp("release")
    subprocess.run(["git", "archive", "-o", folder / "all.tar", COMMIT], cwd=REPOSITORY, check=True)
    subprocess.run(["tar", "-xf", "all.tar"], cwd=folder, check=True)
    return folder


def run_in(release, *arguments):
    variables = os.environ | {"PYTHONPATH": str(release)}
    command = [sys.executable, *arguments]
    ran = subprocess.run(command, cwd=release, env=variables, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def build_with(release, config_file, site):
    run_in(release, "-m", "mkdocs", "build", "--strict", "-f", config_file, "-d", site)
    built = Built(site, False, [])
    # The runtime's folder is named by its content, so today's code would give another.
    assert "/315bf06090/" in built.manifest["headless"]["module"]
    return built


@pytest.fixture(
    scope="module", params=["mkdocs.yml", pytest.param("manual/mkdocs.yml", marks=pytest.mark.slow)]
)
def built(release, request, tmp_path_factory):
    return build_with(release, request.param, tmp_path_factory.mktemp("site"))


def test_it_passes_verify(built):
    report = json.loads(run_verify(built.site, "--json").stdout)
    assert report["findings"] == []
    assert report["examples_run"]


def test_answers_lists_what_the_release_listed_and_what_mcp_gives(release, built):
    def today(*flags):
        ran = CliRunner().invoke(main, ["answers", str(built.site), *flags])
        assert ran.exit_code == 0, ran.output
        return ran.stdout

    names = re.findall(r"\w+_\w+", CliRunner().invoke(main, ["answers", str(built.site)]).stderr)
    assert "get_install_command" in names
    for name in names:
        assert today("--tool", name) == run_in(
            release, "-c", COMMAND, "answers", built.site, "--tool", name
        )
    with connect(built.site) as client:
        for line in map(json.loads, today("--tool", "get_install_command").splitlines()):
            answer = client.call("get_install_command", line["input"])
            assert answer.get("result") == line["answer"].get("result")


def test_mcp_serves_every_tool(built):
    stored = json.loads(built.text(built.manifest["headless"]["forms"]))
    calls = {"search_docs": {"query": "install"}, "read_page": {"url": "./"}, "find_tools": {}}
    calls |= {it["name"]: it["examples"][0]["input"] for it in stored["forms"] if "examples" in it}
    with connect(built.site) as client:
        assert client.tools().keys() == built.tools.keys() - {"open_page"}
        answers = {name: client.call(name, arguments) for name, arguments in calls.items()}
    assert [answer for answer in answers.values() if answer["status"] != "success"] == []


@pytest.mark.parametrize("config", [{}, LINKED], ids=["plain", "linked tabs"])
def test_a_readers_choices_outlast_the_upgrade(release, www, origin, tab, tmp_path, config):
    systems = {"linux": "Linux", "mac": "macOS", "win": "Windows"}
    fields = [
        {"name": "os", "type": "radio", "options": systems, "default": "linux", "detect": "os"},
        {"name": "version", "type": "select", "options": ["3.12", "3.10"], "default": "3.12"},
        {"name": "extras", "type": "checkboxes", "options": ["a", "b", "c"], "default": ["a"]},
        {"name": "docs", "type": "checkboxes", "options": ["pdf"], "default": ["pdf"]},
    ]
    fields = [field | {"remember": True} for field in fields]
    declared = form(fields=fields, live=True, template="{os} {version} {extras} ({docs})")
    tabs = "".join(f'=== "{label}"\n\n    On {label}.\n\n' for label in systems.values())
    project = write_project(tmp_path, {"index.md": page(declared, body=tabs)}, **config)
    site = www / tmp_path.name
    build_with(release, project, site)
    tab.goto(f"{origin}/{site.name}/")
    tab.wait_for_selector("webmcp-form[data-state]")
    tab.check("[value=win]")
    tab.select_option("[name=version]", "3.10")
    tab.check("[value=c]")
    tab.uncheck("[value=pdf]")
    expect(tab.locator(RESULT)).to_have_text("win 3.10 a,c ()")

    assert not build_project(project, site).failed
    # A new tab has the reader's storage, and nothing that a reload would restore.
    later = tab.context.new_page()
    later.goto(tab.url)
    assert "/315bf06090/" not in later.content()
    expect(later.locator(RESULT)).to_have_text("win 3.10 a,c ()")
    if config:
        expect(later.get_by_text("On Windows.")).to_be_visible()
