"""A MkDocs hook that shows, at the end of each page, the YAML behind the page's forms."""

from pathlib import Path
from textwrap import indent

from mkdocs.structure.pages import Page


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    if "forms" in page.meta.get("webmcp", {}):
        source = page.file.content_string.split("---\n")[1]
    elif "<!-- form:" in markdown:
        source = Path(__file__).with_name("forms.yml").read_text(encoding="utf-8")
    else:
        return markdown
    block = indent(f"```yaml\n{source}```", "    ")
    details = f'???+ example "The YAML behind this page"\n\n{block}'
    return f"{markdown}\n\n<div data-search-exclude markdown>\n\n{details}\n\n</div>\n"
