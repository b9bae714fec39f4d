"""The manual's examples are built and verified. A code block's `title` is its path in a project."""

import json
import re

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from mkdocs_webmcp._internal.cli.main import main
from tests.support.browsers import pose_as_mac
from tests.support.checks import run_verify
from tests.support.mcp_client import connect
from tests.support.sites import REPOSITORY, build_project, form, page, write_files

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]
BLOCK = re.compile(r'^(`{3,})(\w*)(?: title="(.*)")?\n((?s:.*?))^\1$', re.MULTILINE)
SITE = "site_name: Docs\nsite_url: https://example.org/docs/\n"
THEME = "theme: {name: mkdocs, highlightjs: false}\n"
SIZE = {"name": "size", "label": "Size", "type": "radio", "options": [1, 2]}
FIELDS = [{"name": "text", "help": "Any."}, SIZE]
HOME = page(
    form("get_text", template="{text} {size}", fields=FIELDS, examples=[{"input": {"size": 1}}])
)


def examples_in(path):
    blocks = [found[1:] for found in BLOCK.findall(path.read_text(encoding="utf-8"))]
    assert all(title or language in ("sh", "text") for language, title, _ in blocks), path
    files = {title: text for _, title, text in blocks if title}
    assert len(files) == sum(bool(title) for _, title, _ in blocks), path
    return files


every_page = pytest.mark.parametrize(
    "path", list(filter(examples_in, PAGES)), ids=lambda path: path.name
)


def build_examples(path, folder):
    """Gives the built site, and the manifest that the page shows, if it shows one."""
    files = examples_in(path)
    manifest = files.pop("site/webmcp.json", None)
    shared = "{shared_forms: forms.yml}" if "forms.yml" in files else "{}"
    config = files.get("mkdocs.yml", f"plugins: [webmcp: {shared}]")
    files["mkdocs.yml"] = SITE + ("" if "theme:" in config else THEME) + config
    # Settings, partials and scripts need a form to act on.
    write_files(folder, {"docs/index.md": "# Home" if manifest else HOME, **files})
    return build_project(folder / "mkdocs.yml", folder / "site", strict=True), manifest


@every_page
def test_the_examples_build(tmp_path, path):
    built, manifest = build_examples(path, tmp_path)
    assert (built.failed, set(built.codes(0)) - {"withheld-file"}) == (False, set())
    assert not manifest or built.manifest == json.loads(manifest)


def test_the_readmes_form_serves_a_person_and_an_agent(www, origin, tab, agent):
    readme = (REPOSITORY / "README.md").read_text(encoding="utf-8")
    name, given = re.search(r"calls `(\w+)` with `(.*?)`", readme).groups()
    shown = json.loads(re.search(r"(?s)```text\n(.*?)```", readme)[1])
    built, _ = build_examples(REPOSITORY / "README.md", www / "readme")
    assert name in built.tools

    tab.goto(f"{origin}/readme/site/airports/")
    tab.locator("webmcp-form").get_by_role("searchbox").fill("norway")
    cities = tab.locator("tbody tr:visible td:nth-child(2)")
    expect(cities).to_have_text(["Oslo", "Bergen"])
    assert agent.call(json.loads(given), name) == shown
    with connect(built.site) as client:
        assert client.call(name, json.loads(given)) == shown


def test_the_guide_shows_what_answers_prints(tmp_path):
    guide = REPOSITORY / "docs/testing.md"
    shown = re.search(
        r"(?s)answers (--tool \w+)\n```\s+```text\n(.*?)```", guide.read_text("utf-8")
    )
    built, _ = build_examples(guide, tmp_path)
    ran = CliRunner().invoke(main, ["answers", str(built.site), *shown[1].split()])
    assert ran.stdout == shown[2]


def test_the_guide_shows_the_sheet_that_a_copy_has(tmp_path):
    guide = REPOSITORY / "docs/readers.md"
    built, _ = build_examples(guide, tmp_path)
    sheet = re.search(r"(?s)````text\n(.*?)\n````", guide.read_text("utf-8"))[1]
    assert sheet in built.text("index.md")


def test_the_guides_picker_starts_on_an_arm_macs_build(www, origin, tab):
    build_examples(REPOSITORY / "docs/install-picker.md", www / "guide")
    pose_as_mac(tab, "arm")
    tab.goto(f"{origin}/guide/site/install/")
    expect(tab.locator(".webmcp-result a")).to_contain_text("darwin-arm64.tar.gz")


@pytest.mark.slow
@every_page
def test_the_examples_verify(tmp_path, path):
    built, _ = build_examples(path, tmp_path)
    result = run_verify(built.site)
    assert result.returncode == 0, result.stdout + result.stderr
