"""Makes what is written for the repository work as a site.

The README becomes the home page, and a file or folder that a page links to gets a page of its own.
"""

import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

REPOSITORY = Path(__file__).resolve().parents[2]
DOCS = REPOSITORY / "docs"
LINK_PATH = re.compile(r"(?<=\]\()[\w./-]+(?=[#)])")
SCREENSHOT = re.compile(r"<img [^>]*>\n")
TABLE_ROW = re.compile(r"^\|.*", re.MULTILINE)
CODE_SPAN = re.compile(r"`[^`]*`")
UNLISTED = "---\nsearch: {exclude: true}\nwebmcp: {exclude: true}\n---\n"


def on_files(files: Files, config: MkDocsConfig) -> None:
    linked: set[Path] = set()
    for page in files.documentation_pages():
        page.content_string = with_plain_pipes(with_site_links(page.content_string, DOCS, linked))

    readme = SCREENSHOT.sub("", (REPOSITORY / "README.md").read_text(encoding="utf-8"))
    home = with_site_links(readme, REPOSITORY, linked)
    files.append(File.generated(config, "index.md", content=home))

    for source in sorted(linked):
        content, inclusion = listing(source), InclusionLevel.NOT_IN_NAV
        files.append(File.generated(config, page_of(source), content=content, inclusion=inclusion))


def with_site_links(markdown: str, folder: Path, linked: set[Path]) -> str:
    """Adds the targets outside `docs/` to `linked`. MkDocs reports those that do not exist."""

    def in_site(path: re.Match[str]) -> str:
        target = (folder / path[0]).resolve()
        if target.is_relative_to(DOCS):
            return target.relative_to(DOCS).as_posix()
        if not target.exists():
            return path[0]
        linked.add(target)
        return page_of(target)

    return LINK_PATH.sub(in_site, markdown)


def with_plain_pipes(markdown: str) -> str:
    """In a table's code, GitHub needs a backslash before a pipe, and MkDocs would show it."""
    return TABLE_ROW.sub(
        lambda row: CODE_SPAN.sub(lambda code: code[0].replace(r"\|", "|"), row[0]), markdown
    )


def name_of(source: Path) -> str:
    return source.relative_to(REPOSITORY).as_posix()


def page_of(source: Path) -> str:
    return f"source/{name_of(source)}.md"


def listing(source: Path) -> str:
    parts = [f"{UNLISTED}# `{name_of(source)}`"]
    for file in [source] if source.is_file() else sorted(source.rglob("*")):
        if file.is_file() and "__pycache__" not in file.parts:
            if file != source:
                parts.append(f"## `{file.relative_to(source).as_posix()}`")
            text = file.read_text(encoding="utf-8").rstrip()
            parts.append(f"````{file.suffix.removeprefix('.')}\n{text}\n````")
    return "\n\n".join(parts) + "\n"
