"""Sites of any size, made of copies of real pages."""

from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from typing import Any

import yaml

Form = dict[str, Any]
STEPS = """

=== "Linux"

    ```sh
    layover deploy --project <project-id> --log "$HOME/<project-id>.log"
    ```

=== "Windows"

    ```powershell
    layover deploy --project <project-id> --log "$HOME/<project-id>.log"
    ```
"""


def ten_fields(number: int) -> Form:
    """No two pages' fields are alike, so that no cache can flatter the figures."""
    fields: list[dict[str, Any]] = [
        {"name": "name", "required": True, "maxlength": 80},
        {"name": "email", "type": "email", "required": True},
        {"name": "team", "options": ["billing", "technical", "account", "sales"]},
        {"name": "priority", "type": "radio", "options": ["low", "normal", "high"]},
        {"name": "systems", "type": "checkboxes", "options": ["Linux", "macOS", "Windows"]},
        {"name": "seats", "type": "number", "min": 1, "max": 500},
        {"name": "since", "type": "date"},
        {"name": "ticket", "pattern": r"T-\d+", "help": f"Such as `T-{number}`."},
        {"name": "message", "type": "textarea", "help": f"What went wrong in step {number}?"},
        {"name": "consent", "type": "checkbox", "required": True},
    ]
    return {
        "name": f"create_request_{number}",
        "description": f"Create a support request about page {number}.",
        "action": "reply.json",
        "method": "post",
        "fields": [field | {"label": f"{field['name'].title()} {number}"} for field in fields],
    }


def section_form(number: int) -> Form:
    """For a page that has `STEPS`."""
    return {
        "name": f"get_steps_{number}",
        "description": f"Get the steps of page {number}.",
        "section": True,
        "fields": [
            {"name": "os", "label": f"System {number}", "options": ["Linux", "Windows"]}
            | {"detect": "os", "remember": True},
            {"name": "project", "label": f"Project {number}", "replaces": "<project-id>"}
            | {"remember": True},
        ],
    }


def write_shared_form(file: Path) -> Path:
    """A form for every page, which differs between them by the page's URL."""
    form = ten_fields(0) | {"pages": ["*.md"]}
    form["fields"].append({"name": "page", "type": "hidden", "default": "{page.url}"})
    file.write_text(yaml.safe_dump({"forms": [form]}, sort_keys=False), encoding="utf-8")
    return file


def front_matter(form: Form) -> str:
    return f"---\n{yaml.safe_dump({'webmcp': {'forms': [form]}}, sort_keys=False)}---\n"


def copy_pages(
    real: Path, docs: Path, count: int, form: Callable[[int], Form] | None, ending: str = ""
) -> Path:
    """Each round of copies gets a folder, within which the pages' links still hold."""
    pages = sorted(real.rglob("*.md"))
    for number, page in zip(range(count), cycle(pages)):
        target = docs / f"part{number // len(pages)}" / page.relative_to(real)
        target.parent.mkdir(parents=True, exist_ok=True)
        head = front_matter(form(number)) if form else ""
        target.write_text(head + page.read_text(encoding="utf-8") + ending, encoding="utf-8")
    return docs


def write_files(docs: Path, files: dict[str, str]) -> Path:
    docs.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (docs / name).write_text(text, encoding="utf-8")
    return docs
