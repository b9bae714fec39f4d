"""Turns the table in `diagnostics.md` into the data of a lookup, and places that above it."""

import json
import re

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

TABLE = re.compile(r"^\| Code \|.*\n(?:\|.*\n)+", re.MULTILINE)
# The table stays, for the search, for `read_page` and for readers without JavaScript.
BOTH = """<!-- form: find_diagnostic -->

<details markdown>
<summary>All codes in one table</summary>

{table}
</details>
"""


def on_files(files: Files, config: MkDocsConfig) -> None:
    page = files.src_uris["diagnostics.md"]
    [table] = TABLE.findall(page.content_string)
    header, _, *rows = (line.strip("| ").split(" | ") for line in table.splitlines())
    data = json.dumps([dict(zip(header, row, strict=True)) for row in rows])
    files.append(File.generated(config, "codes.json", content=data))
    page.content_string = page.content_string.replace(table, BOTH.format(table=table))
