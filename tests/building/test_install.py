"""The package works away from this checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig

import pytest

from mkdocs_webmcp._internal.chromium import serve
from tests.support.mcp_client import connect
from tests.support.recipe import manual_line
from tests.support.sites import REPOSITORY

pytestmark = pytest.mark.slow


def run(*command, **options):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **options).stdout


def wheel(folder):
    run(sys.executable, "-m", "build", "--outdir", folder, REPOSITORY)
    return next(folder.glob("*.whl")).as_uri()


def git_url(folder):
    shutil.copytree(REPOSITORY / "mkdocs_webmcp", folder / "mkdocs_webmcp")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(REPOSITORY / name, folder)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], [*identity, "commit", "-m", "Copy"]):
        run("git", *command, cwd=folder)
    # Older versions of pip want a host in the URL of a requirement with extras.
    return f"git+file://localhost{folder.as_posix()}"


@pytest.fixture(scope="module", autouse=True)
def _only_git(tmp_path_factory):
    """Git is the only program on PATH, so there is no Node, and Python cannot see this checkout."""
    programs = tmp_path_factory.mktemp("programs")
    (programs / "git").symlink_to(shutil.which("git"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(programs))
        patch.delenv("PYTHONPATH", raising=False)
        yield


@pytest.fixture(scope="module", params=[wheel, git_url])
def package(request, tmp_path_factory):
    return request.param(tmp_path_factory.mktemp("source"))


@pytest.fixture
def python(tmp_path):
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    return tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"


def install(python, requirement):
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", requirement)


def build(python, project):
    """Gives the names of a project's tools, once its scripts and styles are seen to be there."""
    run(python, "-m", "mkdocs", "build", "--strict", cwd=project)
    site = project / "site"
    assets = {
        page.parent / path
        for page in site.rglob("index.html")
        for path in re.findall(
            r'(?:src|href)="([./]*assets/webmcp/[^"]+)"', page.read_text("utf-8")
        )
    }
    assert {".js", ".css"} <= {asset.suffix for asset in assets}
    assert [asset for asset in assets if not asset.is_file()] == []
    return {tool["name"] for tool in json.loads((site / "webmcp.json").read_bytes())["tools"]}


def test_the_sample_site_builds(tmp_path, python, package):
    install(python, f"mkdocs-webmcp[sample] @ {package}")
    shutil.copy(REPOSITORY / "mkdocs.yml", tmp_path)
    shutil.copytree(REPOSITORY / "sample_site", tmp_path / "sample_site")
    assert {"create_support_request", "rate_page", "search_docs"} <= build(python, tmp_path)


def test_without_extras_it_builds_the_examples_and_with_one_it_serves(tmp_path, python, package):
    install(python, f"mkdocs-webmcp @ {package}")
    site = shutil.copytree(REPOSITORY / "tests/sites/examples", tmp_path / "examples")
    assert len(build(python, site)) == 2

    sections = shutil.copytree(REPOSITORY / "tests/sites/sections", tmp_path / "sections")
    install(python, "mkdocs-material")
    assert build(python, sections) == {"get_install_steps", "get_deploy_steps", "find_airport"}

    served = shutil.copytree(site / "site", tmp_path / "served")

    (site / "mkdocs.yml").write_text("{site_name: Test, plugins: [webmcp: {site_tools: true}]}")
    for command, extra in (
        (["mkdocs", "build"], "search"),
        (["mkdocs-webmcp", "verify"], "verify"),
        (["mkdocs-webmcp", "mcp", "site"], "mcp"),
    ):
        program = python.with_name(command[0])
        result = subprocess.run([program, *command[1:]], cwd=site, capture_output=True, text=True)
        assert result.returncode
        assert f"Install mkdocs-webmcp[{extra}]." in result.stderr

    install(python, f"mkdocs-webmcp[mcp] @ {package}")
    with connect(served, program=python.with_name("mkdocs-webmcp")) as client:
        assert len(client.tools()) == 2
        assert client.call("create_support_request")["result"].endswith("/support/")


def test_the_manuals_uvx_line_serves_a_site(tmp_path, package):
    site = tmp_path / "site"
    run(sys.executable, "-m", "mkdocs", "build", "--site-dir", site, cwd=REPOSITORY)
    variables = {
        # The launchers that uv writes need the system's ordinary programs.
        "PATH": os.pathsep.join([os.environ["PATH"], os.defpath, sysconfig.get_path("scripts")]),
        "UV_CACHE_DIR": str(tmp_path / "cache"),
        "UV_TOOL_DIR": str(tmp_path / "tools"),
        "UV_PYTHON": sys.executable,
    }
    with serve(site) as host:
        line = manual_line("uvx").replace("URL", f"http://{host}/").replace("SOURCE", package)
        script = tmp_path / "connect"
        script.write_text(f"#!/bin/sh\nexec {line}\n")
        script.chmod(0o755)
        with connect(site, program=script, env=os.environ | variables) as client:
            assert "pip install layover" in client.call("get_install_command")["result"]
            found = client.call("search_docs", {"query": "LV013"})["result"]
            assert found[0]["url"].startswith(f"http://{host}/flights/")
