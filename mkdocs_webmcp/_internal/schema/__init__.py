"""A tool as agents see it, and the manifest that lists a site's tools."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

VALID_NAME = re.compile(r"[A-Za-z0-9_.-]{1,128}")
NAME_RULE = "Use up to 128 ASCII letters, digits, '_', '.' and '-'."
META_KEY = "mkdocs-webmcp/tool"

Json = dict[str, Any]

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    input_schema: Json
    kind: str
    effect: str
    autosubmit: bool
    title: str | None = None
    parameter_titles: dict[str, str] = field(default_factory=dict)
    quotes_content: bool = False
    """Whether its answers quote the site, which an agent should read but not obey."""

    @cached_property
    def identity(self) -> str:
        """Equal for two tools exactly when one manifest entry describes both."""
        return json.dumps(self.entry(), sort_keys=True)

    def entry(self, pages: list[str] | None = None) -> Json:
        """The tool in the shape of an MCP `Tool`."""
        meta: Json = {} if pages is None else {"pages": pages}
        meta |= {"kind": self.kind, "autosubmit": self.autosubmit}
        if self.parameter_titles:
            meta["parameterTitles"] = self.parameter_titles
        return {
            "name": self.name,
            **({"title": self.title} if self.title else {}),
            "description": self.description,
            "inputSchema": self.input_schema,
            "annotations": {
                "readOnlyHint": self.effect == "read",
                "destructiveHint": self.effect == "consequential",
                **({"untrustedContentHint": True} if self.quotes_content else {}),
            },
            "_meta": {META_KEY: meta},
        }


def is_manifest(content: bytes) -> bool:
    return content.startswith(b'{"version":') and b'"tools":' in content


def manifest_json(
    site_name: str,
    site_description: str,
    site_url: str | None,
    placed: Iterable[tuple[str, Tool]],
    site_tools: Iterable[Tool],
    headless: Json,
) -> str:
    """`placed` pairs each tool with the URL of its page, relative to the manifest."""
    tools: dict[str, Tool] = {}
    pages: dict[str, list[str]] = defaultdict(list)
    for url, tool in sorted(placed, key=lambda pair: pair[0]):
        tools.setdefault(key := tool.identity, tool)
        pages[key].append(url)
    entries = [tool.entry(pages[key]) for key, tool in tools.items()]
    entries += [tool.entry() for tool in site_tools]
    known = {"description": site_description, "url": site_url}
    manifest: Json = {
        "version": FORMAT_VERSION,
        "site": {"name": site_name, **{key: text for key, text in known.items() if text}},
        "tools": sorted(entries, key=lambda entry: entry["name"]),
        **({"headless": headless} if headless else {}),
    }
    return json.dumps(manifest, ensure_ascii=False, separators=(",", ":")) + "\n"
