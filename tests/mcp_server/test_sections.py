"""A section or a table answers the same natively, by script and over MCP, under both builders."""

import shutil
from itertools import product

import pytest

from tests.support.checks import run_verify
from tests.support.mcp_client import connect
from tests.support.sections import PROJECT, fence, material, section, shared
from tests.support.sites import REPOSITORY, build_project
from tests.support.ways import every_way
from tests.support.zensical import EXTENSION, Project

CALLS = {
    ("", "get_install_steps"): {"os": ["Linux", "macOS", "Windows"], "choice": ["apt"]},
    ("deploy/", "get_deploy_steps"): {"project": ["trips", "a b", "a\nb"], "region": ["us-east"]},
    ("airports/", "find_airport"): {"query": ["zurich", "asia", "nowhere"], "live_delays": [True]},
}


@pytest.fixture(scope="module", params=["mkdocs", "zensical"])
def site(request, www, origin):
    """The built site's folder and URL."""
    folder = shutil.copytree(REPOSITORY / "tests/sites/sections", www / f"sections-{request.param}")
    config = folder / "mkdocs.yml"
    if request.param == "zensical":
        key = "markdown_extensions:\n"
        config.write_text(config.read_text().replace(key, f"{key}  - {EXTENSION}\n"))
        Project(folder).build()
    else:
        assert not build_project(config, folder / "site", strict=True).failed
    return folder / "site", f"{origin}/{folder.name}/site/"


def test_it_verifies(site):
    result = run_verify(site[0])
    assert result.returncode == 0, result.stdout + result.stderr


@every_way
def test_each_call_has_one_answer(site, tab, agent):
    _, url = site
    statuses = set()
    with connect(url) as client:
        assert client.tools().keys() == {name for _, name in CALLS}
        for (path, name), fields in CALLS.items():
            tab.goto(url + path)
            for values in product(*([None, *options] for options in fields.values())):
                arguments = {key: it for key, it in zip(fields, values, strict=True) if it}
                answer = client.call(name, arguments)
                assert answer == agent.call(arguments, name), arguments
                statuses.add(answer["status"])
        steps = client.call("get_install_steps", {"os": "Linux", "choice": "apt"})
        airports = client.call("find_airport", {"query": "asia"})["result"]
    assert [list(row.values()) for row in airports] == [
        ["`HND`", "Tokyo<sup>1</sup>", "✅\ufe0e", "Asia"],
        ["`KIX`", f"[Osaka]({url}#next)", "", "Asia"],
    ]
    assert statuses == {"success", "error"}
    assert steps["url"] == f"{url}#install"
    assert "sudo apt install layover\n```\n\nThen open a new terminal.\n" in steps["result"]


def test_a_shared_form_is_one_tool_that_takes_the_page(build):
    files = {
        "../forms.yml": shared(section(True, PROJECT)),
        "index.md": f"# One\n\n{fence('one <project-id>')}",
        "deep/two.md": f"# Two\n\n{fence('two <project-id>')}",
        "hidden.md": f"---\nwebmcp: {{exclude: true}}\n---\n{fence('secret <project-id>')}",
    }
    built = build(files, {"shared_forms": "forms.yml"}, **material())
    with connect(built.url) as client:
        [tool] = client.tools().values()
        assert tool.input_schema["properties"].keys() == {"project", "page"}
        answer = client.call("get_steps", {"project": "trips", "page": "deep/two/"})
        assert answer["result"] == "# Two\n\n```sh\ntwo trips\n```\n"
        assert answer["url"] == f"{built.url}deep/two/"
        assert client.call("get_steps", {"page": "hidden/"})["status"] == "error"
