"""The product works with the lowest version of each library that `pyproject.toml` declares."""

import json
import os
import re
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.support.mcp_client import client_of, connect
from tests.support.sites import REPOSITORY

pytestmark = pytest.mark.slow

PROJECT = tomllib.loads((REPOSITORY / "pyproject.toml").read_text("utf-8"))["project"]


def run(*command):
    ran = subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def lowest_versions():
    """As exact pins, so a bound that another library rules out fails the install."""
    extras = [each for name, each in PROJECT["optional-dependencies"].items() if name != "dev"]
    for library in (
        Requirement(text) for each in (PROJECT["dependencies"], *extras) for text in each
    ):
        if library.name != PROJECT["name"]:
            [lowest] = [bound.version for bound in library.specifier if bound.operator == ">="]
            yield f"{library.name}=={lowest}"


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lowest")
    uv = [sys.executable, "-m", "uv"]
    run(*uv, "venv", "--python", sys.executable, folder)
    run(*uv, "pip", "install", "--python", folder, REPOSITORY, *lowest_versions())
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONPATH", raising=False)
        yield folder / ("Scripts" if os.name == "nt" else "bin") / "mkdocs-webmcp"


@pytest.fixture(scope="module")
def site(program, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    run(program.with_name("mkdocs"), "build", "--strict", "--site-dir", folder)
    return folder


def test_the_schema_defines_all_that_it_refers_to(program):
    text = run(program, "schema")
    defined = {f"#/$defs/{name}" for name in json.loads(text)["$defs"]}
    referred = set(re.findall(r'"\$ref": "(.*?)"', text))
    assert referred
    assert referred <= defined


def test_the_sample_passes_verify(program, site):
    assert json.loads(run(program, "verify", site, "--json"))["examples_run"]


def test_answers_lists_the_samples_commands(program, site):
    assert "pip install layover" in run(program, "answers", site, "--tool", "get_install_command")


def assert_serves(client):
    assert "create_support_request" in client.tools()
    assert "pip install layover" in client.call("get_install_command")["result"]
    assert client.call("search_docs", {"query": "LV013"})["result"]


def test_mcp_serves_the_sample_over_stdio(program, site):
    with connect(site, program=program) as client:
        assert_serves(client)


def test_mcp_serves_the_sample_over_http(program, site):
    command = [program, "mcp", site, "--http", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            with client_of(re.search(r"http://\S+", server.stderr.readline())[0]) as client:
                assert_serves(client)
        finally:
            server.terminate()
