"""Finds the `webmcp` block of a page. MkDocs hides its own YAML errors, so we read it again."""

import re

from mkdocs_webmcp._internal.diagnostics import InputError, Place, Reporter, closest, shorten
from mkdocs_webmcp._internal.source import Node, line_at
from mkdocs_webmcp._internal.source.yaml_tree import read_yaml

# These two also match what MkDocs would not take for front matter, so that we can say why.
_OPENING = re.compile(
    r"(?P<above>(?:\s++|<!--.*?-->|#[^\n]*+\n)*+)(?P<dashes>-{3,})[ \t]*\n", re.DOTALL
)
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*(?P<line_break>\n|\Z)", re.MULTILINE)
_THEME_FILE = re.compile(r"[^{}\n]+\.html?|[\w./-]+\.\w+")
_OUR_NAME = r"web[-_]?mcp(?:\.(?:forms|exclude|inspector))?"
_OUR_KEY = rf"""["']?{_OUR_NAME}["']?[ \t]*:"""
_BLOCK_KEYS = ("forms", "exclude", "inspector")
_ANY_BLOCK = rf"([\w-]{{1,20}}):\s*+\{{?\s*+(?:{'|'.join(_BLOCK_KEYS)}):"


def read_front_matter(source: str, path: str, report: Reporter) -> Node | None:
    """The front matter, or None if it has no `webmcp` block. Raises `InputError`."""
    if not (opening := _OPENING.match(source)):
        return None
    closing = _CLOSING.search(source, opening.end())
    block = source[opening.end() : closing.start() if closing else None]
    if not mentions_us(block):
        return None

    first_line = line_at(source, opening.end())
    if opening["above"] or opening["dashes"] != "---" or not closing:
        # Between two rules in a page's body, prose or an example may well start with our name.
        if not re.search(rf"^{_OUR_KEY}\s*(#.*\s*)?\{{?\s*\w+:", block.split("```")[0], re.M):
            return None
        if not closing:
            message, hint = "The front matter is never closed.", "End it with a '---' line."
            raise InputError(first_line - 1, "front-matter", message, hint)
        report(
            Place(path, first_line - 1),
            "front-matter",
            "MkDocs does not see this front matter, and would publish it as text.",
            "Make '---' the very first line of the file, with nothing before it.",
        )
    elif not closing["line_break"]:
        report(
            Place(path, line_at(source, closing.start())),
            "front-matter",
            "MkDocs does not see front matter that ends the file, and would publish it as text.",
            "Add a line break after the closing '---'.",
        )

    meta = read_yaml(block, path, report, first_line=first_line, also_loaded=True)
    if not has_our_block(meta, report):
        return None
    # The builder would look for a theme's file of this name, and crash before we could report.
    at = meta.child("template")
    is_after_block = at.line > meta.child("webmcp").line
    if at.value and is_after_block and not _THEME_FILE.fullmatch(str(at.value)):
        raise InputError(at.line, "misplaced-key", *unindented("template"))
    return meta


def unindented(key: str, top_key: str = "webmcp") -> tuple[str, str]:
    """A message and a hint for a key of ours that starts at column 0."""
    or_else = " If it is the page's own, move it above 'webmcp'." if top_key == "webmcp" else ""
    message = f"'{key}' stands beside '{top_key}', not under it."
    return message, f"Indent it, and all that it holds.{or_else}"


def has_our_block(meta: Node, report: Reporter) -> bool:
    """Tell whether `meta` has the key `webmcp`, and report each key that misspells it."""
    entries = meta.entries()
    for key, at in entries.items():
        holds_our_keys = isinstance(at.value, dict) and not at.value.keys().isdisjoint(_BLOCK_KEYS)
        is_ours = re.fullmatch(_OUR_NAME, key, re.I) or (holds_our_keys and _is_nearly_ours(key))
        if is_ours and key != "webmcp":
            message = f"Unknown key {shorten(key)}."
            inner = key.partition(".")[2]
            hint = f"Write '{inner}:' under 'webmcp:'." if inner else "Did you mean 'webmcp'?"
            report(at, "unknown-key", message, hint)
    return "webmcp" in entries


def body_of(source: str) -> str:
    """The page without its front matter."""
    closing = _CLOSING.search(source, 4)
    return source[closing.end() :] if closing else source


def mentions_us(block: str) -> bool:
    """Whether a top-level key is ours. The YAML may be broken, so it is not parsed."""
    first = re.search(r"^(?P<indent>[ \t]*)(?P<character>[^\s#])", block, re.MULTILINE)
    if not first:
        return False
    # Top-level keys line up with the first one, unless they all stand in braces.
    start = "" if first["character"] == "{" else f"^{first['indent']}"
    if re.search(start + _OUR_KEY, block, re.MULTILINE | re.IGNORECASE):
        return True
    return any(map(_is_nearly_ours, re.findall(start + _ANY_BLOCK, block, re.MULTILINE)))


def _is_nearly_ours(key: str) -> bool:
    return len(key) > len("web") and bool(closest(key, ["webmcp"], cutoff=0.8))
