"""A tool's names and schemas as the strictest client takes them, and the way back to the site's.

Claude Code drops a tool for one unusual name, Gemini refuses an empty text in an `enum`, and Codex
strips limits and options' titles before its model sees them.
"""

import re
import unicodedata
from collections.abc import Collection, Container, Iterable, Iterator
from dataclasses import dataclass
from itertools import count

from mkdocs_webmcp._internal.schema.tool import Json

MAX_TOOL_NAME = 48
"""Clients allow 64 characters, but first put their name for the server in front."""
MAX_PARAMETER_NAME = 64
LINK_KINDS = ("hand_off", "link", "github_issue")
"""Their result is a link."""
_OTHER_CHARACTERS = re.compile(r"[^A-Za-z0-9_.-]+")
_LIMITS = {"minimum": "At least {}.", "maximum": "At most {}.", "multipleOf": "A multiple of {}."}
_TEXT = {"type": "string"}
_COUNT = {"type": "integer"}


def unused(name: str, taken: Container[str], limit: int = MAX_PARAMETER_NAME) -> str:
    """`name`, shortened to the limit and numbered if that is taken."""
    endings = ("" if number == 1 else f"_{number}" for number in count(1))
    names = (name[: limit - len(ending)] + ending for ending in endings)
    return next(name for name in names if name not in taken)


def plain_parameter_names(names: Iterable[str]) -> dict[str, str]:
    """The name under which each parameter is listed: `größe` as `grosse`, `tags[]` as `tags`."""
    listed = {name: name for name in names}
    taken = set(listed)
    for name in listed:
        if not 0 < len(name) <= MAX_PARAMETER_NAME or _OTHER_CHARACTERS.search(name):
            letters = unicodedata.normalize("NFKD", name.replace("ß", "ss"))
            bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
            listed[name] = unused(_OTHER_CHARACTERS.sub("_", bare).strip("_") or "field", taken)
            taken.add(listed[name])
    return listed


@dataclass(frozen=True)
class Parameters:
    schema: Json
    """What the client is shown."""
    names: dict[str, str]
    """From each name on the page to the listed one."""
    blanks: dict[str, str]
    """By listed name, the value that stands for the empty option."""

    @classmethod
    def of(cls, schema: Json, preset: Collection[str] = ()) -> "Parameters":
        """`preset` names the fields with a default. The others are empty when left out."""
        written, required = schema.get("properties", {}), schema.get("required", [])
        names = plain_parameter_names(written)
        blanks = {
            names[name]: unused("none", parameter["enum"])
            for name, parameter in written.items()
            if "" in parameter.get("enum", ()) and name in preset and name not in required
        }
        properties = {}
        for name, listed in names.items():
            parameter = _without_empty_option(written[name], blanks.get(listed))
            facts = [*_facts_about(parameter), *[f"The page calls it {name}."] * (listed != name)]
            if facts:
                parameter["description"] = sentences(parameter.get("description", ""), *facts)
            if isinstance(parameter.get("multipleOf"), float):
                # A client that divides floats would find that 0.3 is no multiple of 0.1.
                del parameter["multipleOf"]
            properties[listed] = parameter
        required = [names[name] for name in required if name in names]
        strict = {**schema, "type": "object", "properties": properties, "required": required}
        return cls(strict, names, blanks)

    def for_site(self, arguments: Json) -> Json:
        on_page = {listed: name for name, listed in self.names.items()}
        return {
            on_page.get(name, name): "" if value and value == self.blanks.get(name) else value
            for name, value in arguments.items()
        }

    def for_client(self, answer: Json) -> Json:
        if not isinstance(fields := answer.get("fields"), dict):
            return answer
        return answer | {"fields": {self.names.get(name, name): fields[name] for name in fields}}


def sentences(*texts: str) -> str:
    """Joins texts, of which an author's may lack its full stop."""
    *earlier, last = filter(None, texts)
    closed = (text if text.endswith(tuple(".!?。！？")) else f"{text}." for text in earlier)
    return " ".join([*closed, last])


def _without_empty_option(parameter: Json, stand_in: str | None) -> Json:
    if "items" in parameter:
        return parameter | {"items": _without_empty_option(parameter["items"], None)}
    values = list(dict.fromkeys(filter(None, (v or stand_in for v in parameter.get("enum", ())))))
    choices = [
        choice | {"const": value}
        for choice in parameter.get("anyOf", ())
        if (value := choice["const"] or stand_in)
    ]
    changed = parameter | {"enum": values, "anyOf": choices}
    return {key: value for key, value in changed.items() if value != []}


def _facts_about(parameter: Json) -> Iterator[str]:
    titled = (
        (choice["const"], choice.get("title"))
        for choice in parameter.get("items", parameter).get("anyOf", ())
    )
    if labels := [f"{value} = {title}" for value, title in titled if title and title != value]:
        yield f"Labels: {'; '.join(labels)}."
    yield from (text.format(parameter[key]) for key, text in _LIMITS.items() if key in parameter)
    # Chromium gives the shape of a time or a colour as a pattern under `format`.
    shape = parameter.get("pattern") or parameter.get("format")
    if shape and shape != "date" and parameter.get("type") == "string":
        yield f"It must match the pattern {shape} as a whole."


def _text(description: str) -> Json:
    return {"type": "string", "description": description}


def _list_of(**properties: Json) -> Json:
    return {"type": "array", "items": {"type": "object", "properties": properties}}


_ANY_ANSWER = {
    "status": {"type": "string", "enum": ["success", "error"]},
    "note": _text("What else to know about the result."),
    "error": _text("Why the call failed."),
    "fields": {
        "type": "object",
        "additionalProperties": _TEXT,
        "description": "In a failure, what is wrong with each parameter.",
    },
}
_TOOL_NAMES = {"type": "array", "items": _TEXT, "description": "The tools on that page."}
_NEXT_OFFSET = _COUNT | {"description": "If there is more, pass this as offset."}
_TOTAL = _COUNT | {"description": "How many there are in all."}
_HITS = {"result": _list_of(title=_TEXT, url=_TEXT, excerpt=_TEXT, tools=_TOOL_NAMES)}

_ROWS = {
    "result": _list_of() | {"description": "The matching rows, by their columns' names."},
    "total": _TOTAL,
}
_BY_KIND: dict[str, Json] = {
    **{kind: {"result": _text("A link for the person to open.")} for kind in LINK_KINDS},
    "search": _HITS,
    "template": {
        "result": {
            "anyOf": [_TEXT, _list_of(title=_TEXT, language=_TEXT, text=_TEXT)],
            "description": "The text, or a list of blocks if the form gives several.",
        },
        "language": _text("The language that the text is written in, such as sh."),
        "links": _list_of(label=_TEXT, url=_TEXT),
    },
    "lookup": _ROWS,
    "table": _ROWS,
    "section": {"result": _text("A part of a page, as Markdown."), "url": _TEXT},
    "search_docs": _HITS,
    "read_page": {
        "result": _text("Markdown."),
        "title": _TEXT,
        "url": _TEXT,
        "tools": _TOOL_NAMES,
        "outline": _list_of(title=_TEXT, section=_TEXT, level=_COUNT),
        "next_offset": _NEXT_OFFSET,
    },
    "list_pages": {
        "result": _list_of(title=_TEXT, url=_TEXT, section=_TEXT),
        "total": _TOTAL,
        "next_offset": _NEXT_OFFSET,
    },
    "find_tools": {
        "result": _list_of(name=_TEXT, description=_TEXT, url=_TEXT),
        "total": _TOTAL,
        "next_offset": _NEXT_OFFSET,
    },
}


def output_schema(kind: str) -> Json:
    """`kind` is a back end's key, a site tool's name or `hand_off`.

    Some clients check a failure against the schema too, so only `status` is required. Further keys
    are allowed, since the site may have been built by a later release.
    """
    properties = _ANY_ANSWER | _BY_KIND.get(kind, {})
    return {"type": "object", "properties": properties, "required": ["status"]}
