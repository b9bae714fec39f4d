"""Gives the tables in `diagnostics.md` their form. GitHub would show front matter in that file."""

from mkdocs.structure.files import Files

FRONT_MATTER = """---
webmcp:
  forms:
    - name: find_diagnostic
      description: Find the cause of a build's error, warning or advice.
      table: true
      share: true
      limit: 5
      fields:
        - {name: text, label: Code or words, type: search, placeholder: unknown-key}
        - {name: section, label: Only these levels, type: checkboxes}
      examples:
        - {input: {text: duplicate-field}, expect: Two fields have one name.}
---
"""
HEADING = "## Errors"


def on_files(files: Files, **_: object) -> None:
    page = files.src_uris["diagnostics.md"]
    body = page.content_string.replace(HEADING, f"<!-- form: find_diagnostic -->\n\n{HEADING}", 1)
    page.content_string = FRONT_MATTER + body
