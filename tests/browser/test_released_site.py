"""Sites written for earlier releases keep working, unchanged.

Each `tests/sites/release-*` holds that release's sample site and the manifest that it wrote.
`release-0.1` also has the partial from its manual, and later ones link to the files that they
share with it. Never edit those files: a failure here means that authors' sites break.
"""

import json
import logging
import shutil

import pytest
from bs4 import BeautifulSoup

from mkdocs_webmcp._internal.cli.verify import pages_to_check
from mkdocs_webmcp._internal.site_tools import SITE_TOOLS
from tests.support.checks import run_verify
from tests.support.sites import REPOSITORY, THEMES, build_project

SITES = REPOSITORY / "tests/sites"
OVERRIDDEN = {**THEMES["material"], "custom_dir": str(SITES / "release-0.1/overrides")}


def lost(old, new, path=()):
    """Where `new` lacks a key or changes a value of `old`. It may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [where for key in old for where in lost(old[key], new.get(key), (*path, key))]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [where for pair in zip(old, new, strict=True) for where in lost(*pair, path)]
    # A select's blank option had no label.
    return [] if old == new or (path[-1], old) == ("title", "") else [(path, old, new)]


def by_name(manifest):
    return {**manifest, "tools": {tool["name"]: tool for tool in manifest["tools"]}}


def helps_below_controls(built):
    html = "".join(file.read_text("utf-8") for file in built.site.glob("*/index.html"))
    return BeautifulSoup(html, "html.parser").select(":is(input, select, textarea) ~ .webmcp-help")


def verified(site):
    report = json.loads(run_verify(site, "--json").stdout)
    assert report["findings"] == []
    return report


def released_manifest(release):
    return json.loads((release / "webmcp.json").read_bytes())


def build_strictly(release, site_dir, **overrides):
    built = build_project(release / "mkdocs.yml", site_dir, strict=True, **overrides)
    assert (built.failed, built.messages(logging.WARNING)) == (False, [])
    return built


@pytest.fixture(scope="module", params=["release-0.1", "release-a91fbb0", "release-0.2"])
def release(request, tmp_path_factory):
    # The copy has real files in place of the links, which the build would not follow.
    return shutil.copytree(SITES / request.param, tmp_path_factory.mktemp("source") / request.param)


@pytest.fixture(scope="module")
def built(release, tmp_path_factory):
    return build_strictly(release, tmp_path_factory.mktemp("release"))


@pytest.fixture(scope="module")
def report(built):
    return verified(built.site)


def test_it_passes_verify(report):
    assert report["examples_run"]
    assert report["examples_filled"]


@pytest.mark.slow
@pytest.mark.parametrize("release", ["release-0.1"], indirect=True)
def test_its_partial_passes_verify_and_changes_no_tool(release, built, report, tmp_path):
    overridden = build_strictly(release, tmp_path, theme=OVERRIDDEN)
    assert helps_below_controls(overridden)
    assert not helps_below_controls(built)
    assert overridden.manifest == built.manifest
    assert verified(overridden.site) == report


def test_the_manifest_keeps_every_released_key_and_value(release, built):
    # A site tool's description is ours, not an author's, and must tell what the tool does today.
    reworded = {("tools", tool.name, "description") for tool in SITE_TOOLS}
    # The files under `headless` are named by their content.
    reworded |= {("headless", "forms"), ("headless", "module")}
    changes = lost(by_name(released_manifest(release)), by_name(built.manifest))
    assert [(path, old, new) for path, old, new in changes if not (path in reworded and new)] == []


def test_the_released_manifest_is_read_whole(release, built, tmp_path):
    site = shutil.copytree(built.site, tmp_path / "site")
    manifest = released_manifest(release)
    if "headless" in manifest:
        manifest["headless"] = built.manifest["headless"]
    (site / "webmcp.json").write_text(json.dumps(manifest))
    read = [
        (page.url, tool.name, tool.input_schema)
        for page in pages_to_check(site)
        for tool in page.tools
    ]
    for tool in manifest["tools"]:
        # A site tool has no pages, and is checked on the home page among others.
        for url in tool["_meta"]["mkdocs-webmcp/tool"].get("pages", ["./"]):
            assert (f"/{url.removeprefix('./')}", tool["name"], tool["inputSchema"]) in read
