"""Imports run one way, and each rule has one home."""

import ast
import json
import re
import subprocess
import sys

import pytest
from deno import find_deno_bin

from mkdocs_webmcp._internal.diagnostics import LEVELS
from mkdocs_webmcp._internal.model.form import SharedForm
from tests.support.sites import REPOSITORY, write_project

PACKAGE = REPOSITORY / "mkdocs_webmcp/_internal"
# A part may import those before it.
ORDER = [
    "diagnostics", "urls", "chromium", "source", "schema", "model", "page_text", "markup",
    "backends", "lookups", "sections", "templates", "render", "lint", "site_tools", "options",
    "pages", "site_lint", "publish", "site", "builders", "cli",
]  # fmt: skip
BUILD = ("options.", "pages.", "publish.", "site.")
BUILDERS = ("mkdocs", "zensical")
MODULES = [path for path in PACKAGE.rglob("*.py") if path != PACKAGE / "__init__.py"]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "Relative imports would escape this test."
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_only_its_adapter_imports_a_builder_and_nothing_imports_a_later_part():
    for path in MODULES:
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for package, *inner in (name.split(".") for name in imports(path)):
            if package in BUILDERS:
                assert path.parent == PACKAGE / "builders" / package, path
            if package == "mkdocs_webmcp":
                assert ORDER.index(inner[1]) <= ORDER.index(part), path


def test_the_manual_has_the_parts_in_their_order_and_names_only_files_that_exist():
    text = (REPOSITORY / "docs/architecture.md").read_text(encoding="utf-8")
    table = text.partition("| Part | Job |")[2].partition("\n\n")[0]
    first_cells = " ".join(re.findall(r"(?m)^\| (.*?) \|", table))
    assert re.findall(r"`(\w+)`", first_cells) == ORDER
    roots = [REPOSITORY, PACKAGE, PACKAGE / "runtime", PACKAGE / "templates"]
    paths = re.findall(r"`([\w/-]+(?:/|\.py|\.js))`", text)
    assert paths
    assert [path for path in paths if not any((root / path).exists() for root in roots)] == []


@pytest.mark.parametrize("builder", BUILDERS)
def test_an_adapter_holds_no_rule_of_its_own(builder):
    """It hands plain values to the build. It reads no declaration, and finds no fault in one."""
    helpers = {
        "diagnostics.Diagnostic", "render.element.Elements", "render.element.HiddenForms",
        "render.element.without_tools", "source.docs.DocsFile", "source.markers.marker",
        "source.markers.replace_markers", "source.docs.Project", "source.html_tokens.tokens_in",
        "diagnostics.Verdict", "urls.digest", "source.fences.FenceMarks",
        "source.fences.FENCE_LANGUAGE", "source.fences.without_fence_marks",
        "source.docs.modification_time",
    }  # fmt: skip
    # Those that are left out are also options, or words of the builders' own configuration.
    our_words = {*LEVELS, *SharedForm.model_fields, "forms"} - {"name", "title", "offline", "vars"}
    for path in (PACKAGE / "builders" / builder).glob("*.py"):
        for name in imports(path):
            if name != (inner := name.removeprefix("mkdocs_webmcp._internal.")):
                assert inner.startswith((*BUILD, f"builders.{builder}.")) or inner in helpers, path
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        assert not our_words & {n.value for n in nodes if isinstance(n, ast.Constant)}, path
        used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        assert not used & {"report", "front_matter", "listed", "code"}, path


def test_the_core_type_checks_without_a_dom(tmp_path):
    # The core shares a file of types with the page, which names these.
    controls = (f"interface HTML{name}Element {{}}" for name in ("Input", "Select", "TextArea"))
    (tmp_path / "controls.d.ts").write_text("\n".join(controls))
    config = tmp_path / "deno.json"
    options = {"checkJs": True, "lib": ["esnext", "deno.worker"], "types": ["./controls.d.ts"]}
    config.write_text(json.dumps({"compilerOptions": options}))
    command = [find_deno_bin(), "check", "--config", config, *PACKAGE.glob("runtime/core/**/*.js")]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr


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
