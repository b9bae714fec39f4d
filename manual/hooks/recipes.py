"""Puts the working form under each code block that declares one.

A block's `title` is its path in a project, as in `tests/browser/test_manual.py`. The forms move
into the front matter of the page that shows them, and their other files into the site.
"""

import re
from pathlib import Path
from textwrap import indent

import yaml
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

BLOCK = re.compile(r'^(`{3,})\w+ title="(?P<path>.*)"\n(?P<text>(?s:.*?))^\1$', re.MULTILINE)
SENDING_KEYS = ("action", "service", "method", "encoding", "inline")
LIVE = "Try the form that this makes."
NOT_SENT = f"{LIVE} There is no server here, so it sends nothing, and says so."
NOT_OPENED = f"{LIVE} Its link goes to a made-up host, so look at the new tab's address."

# The plugin reads issue forms and sources from the disk, and not from the site's files.
ON_DISK = "../.cache/manual"
SOURCE_KEYS = ("from", "source", "options_from", "matrix")

# Nodes, and not loaded values, so that `3.10` and `No` keep their spelling.
Form = dict[str, yaml.Node]


def on_files(files: Files, config: MkDocsConfig) -> None:
    for page in files.documentation_pages():
        for block in BLOCK.finditer(page.content_string):
            add_side_file(block["path"], block["text"], files, config)
        page.content_string = with_forms(page.content_string)


def add_side_file(path: str, text: str, files: Files, config: MkDocsConfig) -> None:
    if path.startswith("docs/") and not path.endswith(".md"):
        files.append(File.generated(config, path.removeprefix("docs/"), content=text))
    if not path.endswith((".md", ".js", "mkdocs.yml", "zensical.toml")):
        file = Path(config.config_file_path).parent / ON_DISK / path
        file.parent.mkdir(parents=True, exist_ok=True)
        # `serve` follows these files, so a needless write would start another build.
        if not file.is_file() or file.read_text(encoding="utf-8") != text:
            file.write_text(text, encoding="utf-8")


def with_forms(markdown: str) -> str:
    declared: list[yaml.Node] = []

    def recipe(block: re.Match[str]) -> str:
        parts = [block[0]]
        for form in forms_in(block["path"], block["text"]):
            if not form.keys() & {"section", "table"}:
                parts += [adapt(form), f"<!-- form: {form['name'].value} -->"]
            elif block["path"].endswith(".md"):
                parts.append(boxed_page(block["text"]))
            else:
                continue  # A shared section would act on the YAML that declares it.
            declared.append(mapping(form))
        if len(parts) == 1:
            return block[0]
        return "\n\n".join(['<div class="recipe" markdown>', *parts, "</div>"])

    body = BLOCK.sub(recipe, markdown)
    if not declared:
        return body
    forms = yaml.SequenceNode("tag:yaml.org,2002:seq", declared)
    front_matter = mapping({"webmcp": mapping({"forms": forms})})
    return f"---\n{yaml.serialize(front_matter, allow_unicode=True)}---\n{body}"


def boxed_page(text: str) -> str:
    """A section ends with its box. The lower level keeps its heading out of the page's contents."""
    body = re.sub(r"(?m)^## ", "#### ", text.split("---\n", 2)[2])
    return f'!!! example "Try the page that this makes"\n\n{indent(body, "    ")}'


def forms_in(path: str, text: str) -> list[Form]:
    if path == "forms.yml":
        parent = entries(yaml.compose(text))
    elif path.endswith(".md") and text.startswith("---\n"):
        parent = entries(entries(next(yaml.compose_all(text)))["webmcp"])
    else:
        return []
    return [entries(form) for form in parent["forms"].value] if "forms" in parent else []


def adapt(form: Form) -> str:
    """Change the form so that it works here and reaches no server. Returns its caption."""
    form.pop("pages", None)
    move_sources(mapping(form))
    sending = [form.pop(key) for key in SENDING_KEYS if key in form]
    if sending and "handler" not in form:
        form["handler"] = scalar("not-sent.js")
        return NOT_SENT
    if "github_issue" in form:
        form["github_issue"] = scalar(f"{ON_DISK}/{form['github_issue'].value}")
        return NOT_OPENED
    if "link" in form and (url := form["link"].value).startswith("https://"):
        form["link"] = scalar(re.sub(r"\.\w+(?=/)", ".example", url, count=1))
        return NOT_OPENED
    return LIVE


def move_sources(node: yaml.Node) -> None:
    """Point each source to where `add_side_file` has put its file."""
    for item in node.value if isinstance(node, yaml.CollectionNode) else ():
        key, value = item if isinstance(item, tuple) else (scalar(""), item)
        is_source = key.value in SOURCE_KEYS and isinstance(value, yaml.ScalarNode)
        if is_source and re.match(r"[\w./-]+\.[a-z]+(#|$)", value.value):
            value.value = f"{ON_DISK}/{value.value}"
        move_sources(value)


def entries(node: yaml.Node) -> dict[str, yaml.Node]:
    return {key.value: value for key, value in node.value}


def mapping(values: dict[str, yaml.Node]) -> yaml.Node:
    pairs = [(scalar(key), value) for key, value in values.items()]
    return yaml.MappingNode("tag:yaml.org,2002:map", pairs)


def scalar(text: str) -> yaml.Node:
    return yaml.ScalarNode("tag:yaml.org,2002:str", text)
