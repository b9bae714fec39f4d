"""What a client is offered for each tool in a manifest: it runs, is handed off, or is left out.

Names and schemas are listed as the strictest client takes them, and mapped back for the site.
Claude Code drops a tool for one unusual name, Gemini refuses an empty text in an `enum`, and Codex
strips limits and options' titles before its model sees them.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from urllib.parse import unquote, urljoin, urlsplit

from httpx2 import URL
from mcp import types

from mkdocs_webmcp._internal.cli.built_site import FormsFile, Manifest, PublishedForm, PublishedTool
from mkdocs_webmcp._internal.cli.mcp_server.network import within_site
from mkdocs_webmcp._internal.diagnostics import closest
from mkdocs_webmcp._internal.schema import Json

MAX_TOOL_NAME = 48
"""Clients allow 64 characters, but first put their name for the server in front."""
MAX_PARAMETER_NAME = 64
LINK_KINDS = ("hand_off", "link", "github_issue")
"""Their result is a link."""
_OTHER_CHARACTERS = re.compile(r"[^A-Za-z0-9_.-]+")
_LIMITS = {"minimum": "At least {}.", "maximum": "At most {}.", "multipleOf": "A multiple of {}."}
_TEXT = {"type": "string"}
_COUNT = {"type": "integer"}
_HANDED_OFF = (
    "This sends nothing. It gives a link, and the person has to open it and confirm the form there."
)


def _unused(name: str, taken: Container[str], limit: int = MAX_PARAMETER_NAME) -> str:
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
            listed[name] = _unused(_OTHER_CHARACTERS.sub("_", bare).strip("_") or "field", taken)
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
            names[name]: _unused("none", parameter["enum"])
            for name, parameter in written.items()
            if "" in parameter.get("enum", ()) and name in preset and name not in required
        }
        properties = {}
        for name, listed in names.items():
            parameter = _without_empty_option(written[name], blanks.get(listed))
            facts = list(_facts_about(parameter))
            if listed != name:
                facts.append(f"The page calls it {name}.")
            if facts:
                parameter["description"] = _sentences(parameter.get("description", ""), *facts)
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


def _sentences(*texts: str) -> str:
    """Joins texts, of which an author's may lack its full stop."""
    *earlier, last = filter(None, texts)
    closed = (text if text.endswith(tuple(".!?。！？")) else f"{text}." for text in earlier)
    return " ".join([*closed, last])


def _without_empty_option(parameter: Json, stand_in: str | None) -> Json:
    if "items" in parameter:
        return parameter | {"items": _without_empty_option(parameter["items"], None)}
    renamed = (value or stand_in for value in parameter.get("enum", ()))
    values = list(dict.fromkeys(filter(None, renamed)))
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


@dataclass(frozen=True)
class PageChoice:
    """Lets an agent say which page it means, for a form that is on several."""

    parameter: str
    pages: tuple[str, ...]
    root: str
    public_root: str
    """The site's own idea of its URL, which differs for a folder, a preview or an alias."""

    @property
    def schema(self) -> Json:
        return _text(
            "The URL of the page that this is about, absolute or relative to the site's root. "
            f"The form is on {len(self.pages)} pages. Default: {self.pages[0]}"
        )

    def number_of(self, written: object) -> int | None:
        """The page's place in `pages`. None if the form is not on such a page."""
        if written in (None, ""):
            return 0
        if not isinstance(written, str):
            return None
        url = written.strip().removeprefix(self.public_root)
        numbers = {_identity(page): number for number, page in enumerate(self.pages)}
        try:
            # A path may start at the site's root or at the host's, with or without a slash.
            meant = [_identity(urljoin(self.root, start + url.lstrip("/"))) for start in ("", "/")]
        except ValueError:
            return None
        return next((numbers[page] for page in meant if page in numbers), None)

    def problem_with(self, written: object) -> str:
        paths = [page.removeprefix(self.root) for page in self.pages]
        near = closest(str(written).removeprefix(self.root), paths) or paths[0]
        return f"The form is not on that page. Pass a URL such as {urljoin(self.root, near)}"


def _identity(url: str) -> tuple[str, str]:
    parts = urlsplit(url)
    path = unquote(parts.path).removesuffix("/index.html").removesuffix(".html")
    return parts.netloc, path.rstrip("/")


@dataclass(frozen=True)
class Offer:
    tool: PublishedTool
    """It has the name and description that the client sees, and the page's own schema."""
    request: Json | None = None
    """What the site's module needs besides the arguments. None if the tool is handed off."""
    pages: tuple[str, ...] = ()
    """The absolute URLs of the pages that have the form."""
    share: tuple[str, ...] = ()
    """The fields that a link to that page can fill."""
    name_on_page: str | None = None
    """Set if the tool had to be renamed: its name is too long, or another page has it too."""
    page_choice: PageChoice | None = None
    hidden: tuple[dict[str, str], ...] = ()
    """For each of the pages, the values of the hidden fields that differ between them."""
    preset: tuple[str, ...] = ()
    """The fields that are known to have a default."""

    @cached_property
    def parameters(self) -> Parameters:
        schema = self.tool.input_schema
        if choice := self.page_choice:
            schema = _with_parameter(schema, choice.parameter, choice.schema)
        return Parameters.of(schema, self.preset)

    def as_listed(self) -> types.Tool:
        tool = self.tool
        kind = tool.kind if self.request else "hand_off"
        annotations = tool.annotations
        if kind in LINK_KINDS:
            # Whatever the form does, the call changes nothing: the person has yet to open the link.
            annotations = annotations | {"readOnlyHint": True, "destructiveHint": False}
        return types.Tool(
            name=tool.name,
            title=tool.title,
            description=tool.description,
            input_schema=self.parameters.schema,
            output_schema=_output_schema(tool.name if kind == "site" else kind),
            annotations=types.ToolAnnotations.model_validate(annotations),
        )


def offers_of(
    manifest: Manifest, stored: FormsFile, manifest_url: URL, *, can_run: bool
) -> dict[str, Offer]:
    forms_named = defaultdict(list)
    for form in stored.forms:
        forms_named[form.name].append(form)
    offers: list[Offer] = []
    root = _root_of(manifest, manifest_url)
    for tool in manifest.tools:
        if tool.pages:
            for form in _forms_of(tool, forms_named[tool.name]):
                offer = _form_offer(tool, form, stored, manifest_url, can_run)
                offers.append(_with_page_choice(offer, root, manifest.site_url))
        elif can_run and tool.name != "open_page":
            named = _described_as(_without_open_page(tool), f"The site is {manifest.site_name}.")
            offers.append(Offer(named, {"name": tool.name}))
    return {offer.tool.name: offer for offer in _with_names_of_their_own(offers, root)}


def instructions_for(manifest: Manifest, offers: Collection[Offer]) -> str:
    names = {offer.tool.name for offer in offers}
    told = [f"These tools come from the documentation site {manifest.site_name}".strip()]
    if manifest.site_description:
        told.append(f"What it is about: {manifest.site_description}")
    told.append("Use them for questions on that subject.")
    if any(offer.pages for offer in offers):
        told.append(
            "Try a form's tool first, before you search: the site's authors wrote its answers, "
            "and it gives the exact command, setting or record."
        )
    if "search_docs" in names:
        told.append("For anything else, call search_docs, and then read_page with a result's URL.")
    if not all(offer.request for offer in offers):
        told.append("A tool that gives a link sends nothing. Show that link to the person.")
    return _sentences(*told)


def renamed_in(offers: Iterable[Offer]) -> list[Json]:
    """The site tools name other tools in their answers, and must use the names offered here."""
    return [
        {"name": offer.name_on_page, "offeredAs": offer.tool.name, "urls": offer.pages}
        for offer in offers
        if offer.name_on_page
    ]


def _root_of(manifest: Manifest, manifest_url: URL) -> str:
    """The folder that holds the manifest and all its pages. The manifest may lie further down."""
    pages = (page for tool in manifest.tools for page in tool.pages or ())
    climbs = max((page.count("../") for page in pages), default=0)
    return str(manifest_url.join("./" + "../" * climbs))


def _forms_of(tool: PublishedTool, named_alike: list[PublishedForm]) -> list[PublishedForm]:
    pages = set(tool.pages or ())
    forms = [form for form in named_alike if form.pages[0] in pages]
    return forms or [PublishedForm(name=tool.name, pages=tool.pages or [])]


def _form_offer(
    tool: PublishedTool, form: PublishedForm, stored: FormsFile, manifest_url: URL, can_run: bool
) -> Offer:
    pages = tuple(str(within_site(manifest_url, page)) for page in form.pages)
    if can_run and form.run and 0 <= form.strings < len(stored.strings):
        on_page = {"run": form.run, "strings": stored.strings[form.strings], "pageUrl": pages[0]}
        preset = tuple(field.name for field in form.fields if field.initial)
        hidden = tuple(form.hidden) if len(form.hidden) == len(pages) else ()
        request = {"name": tool.name, "form": on_page}
        return Offer(tool, request, pages, hidden=hidden, preset=preset)
    handed_off = _described_as(tool, _HANDED_OFF)
    return Offer(handed_off, None, pages, tuple(form.share or ()), preset=tuple(form.preset))


def _with_page_choice(offer: Offer, root: str, public_root: str) -> Offer:
    """The page matters if the answer is a link to it, or if a hidden field is filled from it."""
    if len(offer.pages) == 1 or (offer.request and not offer.hidden):
        return offer
    parameter = _unused("page", offer.parameters.schema["properties"])
    return replace(offer, page_choice=PageChoice(parameter, offer.pages, root, public_root))


def _with_parameter(schema: Json, name: str, parameter: Json) -> Json:
    return schema | {"properties": {**schema.get("properties", {}), name: parameter}}


def _described_as(tool: PublishedTool, addition: str) -> PublishedTool:
    return tool.model_copy(update={"description": _sentences(tool.description, addition)})


def _without_open_page(tool: PublishedTool) -> PublishedTool:
    """Rewords the site tools that speak of the open page, since an MCP client has none."""
    if tool.name == "find_tools":
        description = (
            "Find this site's tools, such as pickers and lookups, 50 at a time. "
            "Each comes with the URL of its page, and is called here by its name."
        )
        return tool.model_copy(update={"description": description})
    if tool.name == "read_page":
        told = (
            "The page's URL, absolute or relative to the site's root. A #fragment picks a section."
        )
        schema = _with_parameter(tool.input_schema, "url", _text(told))
        return tool.model_copy(update={"input_schema": schema | {"required": ["url"]}})
    return tool


def _with_names_of_their_own(offers: list[Offer], root: str) -> Iterator[Offer]:
    """Two pages may have tools of one name, but a server may not. Those gain their paths."""
    uses = Counter(offer.tool.name for offer in offers)
    taken = set(uses)
    for offer in offers:
        name = offer.tool.name
        if not offer.pages or (uses[name] == 1 and len(name) <= MAX_TOOL_NAME):
            yield offer
            continue
        if uses[name] > 1:
            path = unquote(offer.pages[0].removeprefix(root)).removesuffix(".html")
            slug = re.sub(r"[^A-Za-z0-9]+", "_", path).strip("_") or "index"
            # The end of a long path says most about its page.
            name += f"__{slug[-max(MAX_TOOL_NAME - len(name) - 2, 1) :]}"
        taken.add(name := _unused(name, taken, MAX_TOOL_NAME))
        tool = _described_as(offer.tool, f"It is {offer.tool.name} on {offer.pages[0]}")
        renamed = tool.model_copy(update={"name": name})
        yield replace(offer, tool=renamed, name_on_page=offer.tool.name)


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


def _output_schema(kind: str) -> Json:
    """`kind` is a back end's key, a site tool's name or `hand_off`.

    Some clients check a failure against the schema too, so only `status` is required. Further keys
    are allowed, since the site may have been built by a later release.
    """
    properties = _ANY_ANSWER | _BY_KIND.get(kind, {})
    return {"type": "object", "properties": properties, "required": ["status"]}
