"""Gives the table in `diagnostics.md` its form. GitHub would show front matter in that file."""

from mkdocs.structure.files import Files

FRONT_MATTER = """---
webmcp:
  forms:
    - name: find_diagnostic
      description: Find the cause of a build's error, warning or advice, and how to fix it.
      table: true
      share: true
      limit: 5
      fields:
        - {name: text, label: Code or words, type: search, placeholder: unknown-key}
        - name: level
          label: Only these levels
          type: checkboxes
          options: [error, warning, advice]
      examples:
        - {input: {text: duplicate-field}, expect: Rename one.}
---
"""
HEADER = "| Code |"


def on_files(files: Files, **_: object) -> None:
    page = files.src_uris["diagnostics.md"]
    body = page.content_string.replace(HEADER, f"<!-- form: find_diagnostic -->\n\n{HEADER}", 1)
    page.content_string = FRONT_MATTER + body
