"""`{from: PATH, match: PATTERN}` in `vars`."""

import pytest

from tests.support import zensical
from tests.support.sites import form, page

MODULE = '"""Layover."""\n\nold__version__ = "1"\n__version__ = "3.10"\n__version__ = "4"\n'
FILES = {
    "../app.py": MODULE,
    "../windows.py": ("\ufeff" + MODULE.replace("\n", "\r\n")).encode(),
    "../VERSION": "\ufeff3.10 \r\n\r\n".encode(),
    "../tags.json": '{"tag": "v3.10"}',
    "../pyproject.toml": (
        '[project]\ndynamic = ["version"]\n# Now 3.10\n'
        '[tool.setuptools.dynamic]\nversion = {attr = "app.__version__"}\n'
        '[tool.hatch.version]\npath = "app.py"\n'
    ),
    "../Cargo.toml": '[package]\nversion.workspace = true\n[workspace.package]\nversion = "3.10"\n',
    "../old/Cargo.toml": '[package]\nrust-version = "1.80"\n',
    "../empty": " \n",
    "../slow.txt": "a" * 100,
    "changes.md": "# Changes\n\n## 3.10\n\n## 3.9\n",
    "settings.ini": "token = SECRET\nversion = 3.10\n",
}
IN_MODULE = {"from": "app.py", "match": '^__version__ = "(.+)"$'}
RIGHT = [
    IN_MODULE,
    IN_MODULE | {"from": "windows.py"},
    {"from": "VERSION"},
    {"from": "VERSION", "match": r"^(?P<version>\S+)"},
    {"from": "tags.json#/tag", "match": "v(.+)"},
    {"from": "pyproject.toml", "match": "# Now (.+)"},
    {"from": "Cargo.toml#/workspace/package/version"},
    {"from": "docs/changes.md", "match": "^## (.+)"},
    {"from": "docs/settings.ini", "match": "version = (.+)"},
]
ELSEWHERE = "from its own file, as in: {from: "
WRONG = [
    ({"from": "app.py"}, "has several lines"),
    ({"from": "empty"}, "is empty"),
    ({"from": "VERSON"}, "Did you mean 'VERSION'?"),
    ({"from": "app.py", "match": "release = (.+)"}, "matches nothing in 'app.py'"),
    ({"from": "app.py", "match": "version"}, "has no group"),
    ({"from": "app.py", "match": "(x)?version"}, "without its first group"),
    ({"from": "app.py", "match": "(.+"}, "is not valid"),
    ({"from": "app.py", "match": "(" * 5000}, "is not valid"),
    ({"from": "app.py", "mach": "(.+)"}, "match: PATTERN"),
    ({"from": "slow.txt", "match": "(a+)+b"}, "more than 2 seconds"),
    ({"from": "pyproject.toml#/project/version"}, ELSEWHERE),
    ({"from": "pyproject.toml#/project/dynamic"}, ELSEWHERE),
    ({"from": "pyproject.toml#/tool/setuptools/dynamic/version"}, ELSEWHERE),
    ({"from": "pyproject.toml#/tool/hatch/version"}, ELSEWHERE),
    ({"from": "old/Cargo.toml#/package/version"}, ELSEWHERE),
    ({"from": "Cargo.toml#/package/version"}, "'#/workspace/package/version'"),
]


def pages_with(variables):
    return {
        f"p{n}.md": page(form(f"get_{n}", title="Is {vars.v}.", vars={"v": written}))
        for n, written in enumerate(variables)
    }


def test_a_value_is_found_in_any_text(build):
    built = build(FILES | pages_with(RIGHT))
    assert [tool["title"] for tool in built.tools.values()] == ["Is 3.10."] * len(RIGHT)
    assert "3.9" in built.text("changes/index.html")
    assert built.files_holding("SECRET") == []


def test_each_mistake_has_its_line_and_says_what_to_write(build):
    pages = pages_with(written for written, _ in WRONG)
    messages = build(FILES | pages).messages()
    for (path, text), (_, words) in zip(pages.items(), WRONG, strict=True):
        line = text.splitlines().index("      v:") + 1
        [own] = [each for each in messages if each.startswith(f"{path}:")]
        assert own.startswith(f"{path}:{line}: ")
        assert words in own


PIN = FILES | {"index.md": page(form(template="pin-{vars.v}-"))}


def test_the_option_takes_a_pattern(build):
    assert "pin-3.10-" in build(PIN, {"vars": {"v": IN_MODULE}}).text()


@pytest.mark.parametrize("config", ["zensical.toml", "mkdocs.yml"])
def test_zensical_takes_a_pattern(tmp_path, config):
    project = zensical.Project(tmp_path, PIN, config).configure({"vars": {"v": IN_MODULE}})
    assert "pin-3.10-" in project.build().text()
