"""The manual's tables and links keep up with the code."""

import logging
import re

import pytest
from markdown.extensions.toc import slugify

from mkdocs_webmcp._internal.builders.mkdocs.inputs import WebMCPConfig
from mkdocs_webmcp._internal.diagnostics import LEVELS
from mkdocs_webmcp._internal.lookups.columns import Column
from mkdocs_webmcp._internal.model.form import ALL_TYPES, Field, PageBlock, SharedForm
from mkdocs_webmcp._internal.pages.backends import BACKENDS
from mkdocs_webmcp._internal.site_tools import SITE_TOOLS
from mkdocs_webmcp._internal.templates.grammar import Case, Part
from tests.support.sites import REPOSITORY

DOCS = REPOSITORY / "docs"
STYLES = "".join(file.read_text("utf-8") for file in REPOSITORY.glob("mkdocs_webmcp/**/*.css"))
KEYS = {kind.key: list(kind.model_fields) for kind in BACKENDS}
NAMES = {
    "templates.md": [*KEYS["template"], *Case.model_fields, *Part.model_fields],
    "sending.md": [*KEYS["action"], *KEYS["link"], *KEYS["github_issue"]],
    "sections.md": KEYS["section"],
    "scripts.md": KEYS["handler"],
    "lookups.md": [*KEYS["lookup"], *KEYS["table"], *Column.model_fields],
    "fields.md": [*Field.model_fields, *ALL_TYPES],
    "forms.md": [*SharedForm.model_fields, *PageBlock.model_fields, *KEYS],
    "options.md": list(WebMCPConfig()),
    "site-tools.md": [*(tool.name for tool in SITE_TOOLS), *KEYS["search"]],
    "styling.md": re.findall(r"--webmcp-\w[\w-]*", STYLES),
}


def prose(path):
    return re.sub(r"(?ms)^(`{3,}).*?^\1$", "", path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", NAMES)
def test_each_public_name_is_described(page):
    assert NAMES[page]
    assert [name for name in NAMES[page] if f"`{name}`" not in prose(DOCS / page)] == []


def test_each_key_of_each_back_end_has_its_page():
    described = {name for names in NAMES.values() for name in names}
    assert {key for keys in KEYS.values() for key in keys} <= described


def test_the_tables_of_codes_are_complete():
    levels = {"Errors": logging.ERROR, "Warnings": logging.WARNING, "Advice": logging.INFO}
    listed = [
        (code, levels[section.partition("\n")[0]])
        for section in prose(DOCS / "diagnostics.md").split("\n## ")
        for code in re.findall(r"(?m)^\| `([\w-]+)` \|", section)
    ]
    assert sorted(listed) == sorted(LEVELS.items())


def test_the_readme_lists_each_page():
    listed = re.findall(r"(?m)^\| \[.*\]\(docs/(.*)\)", prose(REPOSITORY / "README.md"))
    assert sorted(listed) == sorted(page.name for page in DOCS.glob("*.md"))


def test_links_lead_somewhere():
    for page in [REPOSITORY / "README.md", *DOCS.glob("*.md")]:
        for path, anchor in re.findall(r'(?:\]\(|src=")([^:#)"]*)#?([\w-]*)[)"]', prose(page)):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", prose(target))
                assert anchor in [slugify(text, "-") for text in headings], (page.name, anchor)
