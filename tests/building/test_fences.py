"""A fence keeps its language in a page's Markdown, whatever highlights it."""

import re

import pytest

from tests.support.sites import THEMES, form, page
from tests.support.zensical import Project

FENCES = """\
# Code

```powershell
same
```

```
import sys
```

``` {.c++ #id .wide}
same
```

~~~unheard-of
same
~~~
"""
LANGUAGES = ["powershell", "", "c++", "unheard-of"]
NESTED = """
=== "Tab"

    !!! note

        - Item

            ```toml title="a.toml" linenums="1" hl_lines="1"
            same
            ```

--8<-- "snippet.txt"

```mermaid
same
```
"""
MERMAID = {"pymdownx.superfences": {"custom_fences": [{"name": "mermaid", "class": "diagram"}]}}


def languages(markdown):
    return re.findall(r"```(.*)\n[ >]*(?:same|import)", markdown)


@pytest.mark.parametrize(
    "extensions",
    [
        [],
        ["codehilite"],
        [{"codehilite": {"linenums": True}}, "attr_list"],
        ["pymdownx.superfences"],
        ["pymdownx.extra"],
        [{"pymdownx.superfences": {"preserve_tabs": True}}, "codehilite"],
        ["pymdownx.superfences", {"pymdownx.highlight": {"pygments_lang_class": False}}],
        [{"pymdownx.highlight": {"pygments_lang_class": True}}, "pymdownx.superfences"],
        [{"pymdownx.highlight": {"use_pygments": False}}, "pymdownx.superfences"],
    ],
    ids=str,
)
def test_a_copy_has_the_language_as_typed_and_the_page_is_unchanged(build, extensions):
    on, off = (
        build({"index.md": FENCES}, {"llms_txt": wanted}, markdown_extensions=extensions)
        for wanted in (True, False)
    )
    assert languages(on.text("index.md")) == LANGUAGES
    content = re.compile(r"(?s)<h1 id=.*</pre>")
    assert content.search(on.text())[0] == content.search(off.text())[0]


@pytest.mark.parametrize("builder", ["mkdocs", "zensical"])
def test_nested_included_and_custom_fences(tmp_path, builder):
    (tmp_path / "snippet.txt").write_text("```yaml\nsame\n```\n")
    snippets = {"pymdownx.snippets": {"base_path": [str(tmp_path)]}}
    tabs = {"pymdownx.tabbed": {"alternate_style": True}}
    project = Project(tmp_path, {"index.md": FENCES + NESTED}).configure(
        {"llms_txt": True},
        [{"minify": {"minify_html": True}}],
        [MERMAID, snippets, tabs, "admonition"],
    )
    built = project.build() if builder == "zensical" else project.mkdocs()
    assert languages(built.text("index.md")) == [*LANGUAGES, "toml", "yaml", "mermaid"]
    assert built.files_holding("webmcp-fence") == []


def test_a_section_has_the_languages_with_no_option_on(build):
    declared = {"name": "get_code", "description": form()["description"], "section": True}
    files = {"index.md": page(declared, body=FENCES)}
    built = build(files, theme=THEMES["material"], markdown_extensions=["pymdownx.superfences"])
    [data] = built.files_holding("```powershell")
    assert languages(built.text(data).replace("\\n", "\n")) == LANGUAGES
