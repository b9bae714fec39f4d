"""Imports run one way."""

import ast
import re
import subprocess
import sys

import pytest
from rjsmin import jsmin

from tests.support.sites import REPOSITORY, write_project

PACKAGE = REPOSITORY / "mkdocs_webmcp/_internal"
# A part may import those before it.
ORDER = [
    "diagnostics", "urls", "chromium", "source", "schema", "model", "backends", "render",
    "lint", "site_tools", "build", "builders", "cli",
]  # fmt: skip
MODULES = [path for path in PACKAGE.rglob("*.py") if path != PACKAGE / "__init__.py"]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "Relative imports would escape this test."
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_only_the_adapter_imports_mkdocs_and_nothing_imports_a_later_part():
    for path in MODULES:
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for package, *inner in (name.split(".") for name in imports(path)):
            assert package != "mkdocs" or part == "builders", path
            if package == "mkdocs_webmcp":
                assert ORDER.index(inner[1]) <= ORDER.index(part), path


@pytest.mark.parametrize(
    ("word", "script"),
    [
        *((word, "webmcp.js") for word in (".respondWith", ".registerTool(", "tool-form-")),
        *((word, "agent.js") for word in (".executeTool(", ".getTools(")),
    ],
)
def test_one_script_knows_each_side_of_the_browsers_api(word, script):
    scripts = (PACKAGE / "runtime").rglob("*.js")
    assert [path.name for path in scripts if word in path.read_text("utf-8")] == [script]


def test_no_script_nests_template_literals():
    """rjsmin would take the inner one's text for code, and drop its spaces."""
    scripts = (PACKAGE / "runtime").rglob("*.js")
    assert [
        path.name for path in scripts if re.search(r"\$\{[^}]*`", path.read_text("utf-8"))
    ] == []


def test_the_core_has_no_dom_and_imports_nothing_from_the_page():
    page_only = r"\b(document|window|navigator|location)\.|\bHTML\w*Element\b|DOMParser|/page/"
    for path in (PACKAGE / "runtime/core").rglob("*.js"):
        assert not re.search(page_only, jsmin(path.read_text("utf-8"))), path


def test_a_site_without_forms_imports_none_of_the_libraries_that_read_them(tmp_path):
    """They take longer to import than a small site takes to build."""
    config = write_project(tmp_path, {"index.md": "# Home"})
    script = f"""if True:
        import sys
        from mkdocs.__main__ import cli
        cli(["build", "-q", "-f", {str(config)!r}], standalone_mode=False)
        print(sorted({{"pydantic", "bs4", "mkdocs_webmcp"}} & sys.modules.keys()))"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert ran.stdout.strip() == "['mkdocs_webmcp']"
