"""The manual's examples are built and verified. A code block's `title` is its path in a project."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browsers import pose_as_mac
from tests.support.checks import run_verify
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
