"""What becomes of each tool in a manifest: it runs, it is handed to the person, or is left out."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import unquote, urljoin, urlsplit

from httpx2 import URL
from mcp import types

from mkdocs_webmcp._internal.cli.mcp_server.network import within_site
from mkdocs_webmcp._internal.cli.mcp_server.schemas import (
    LINK_KINDS,
    MAX_TOOL_NAME,
    Parameters,
    output_schema,
    sentences,
    unused,
)
from mkdocs_webmcp._internal.cli.published import FormsFile, Manifest, PublishedForm, PublishedTool
from mkdocs_webmcp._internal.diagnostics import closest
from mkdocs_webmcp._internal.schema.tool import Json

_HANDED_OFF = (
    "This sends nothing. It gives a link, and the person has to open it and confirm the form there."
)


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
        description = (
            "The URL of the page that this is about, absolute or relative to the site's root. "
            f"The form is on {len(self.pages)} pages. Default: {self.pages[0]}"
        )
        return {"type": "string", "description": description}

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
        kind = "hand_off" if not self.request else tool.name if tool.kind == "site" else tool.kind
        annotations = tool.annotations
        if kind in LINK_KINDS:
            # Whatever the form does, the call changes nothing: the person has yet to open the link.
            annotations = annotations | {"readOnlyHint": True, "destructiveHint": False}
        return types.Tool(
            name=tool.name,
            title=tool.title,
            description=tool.description,
            input_schema=self.parameters.schema,
            output_schema=output_schema(kind),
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
    return sentences(*told)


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
    parameter = unused("page", offer.parameters.schema["properties"])
    return replace(offer, page_choice=PageChoice(parameter, offer.pages, root, public_root))


def _with_parameter(schema: Json, name: str, parameter: Json) -> Json:
    return schema | {"properties": {**schema.get("properties", {}), name: parameter}}


def _described_as(tool: PublishedTool, addition: str) -> PublishedTool:
    return tool.model_copy(update={"description": sentences(tool.description, addition)})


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
        schema = _with_parameter(tool.input_schema, "url", {"type": "string", "description": told})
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
        taken.add(name := unused(name, taken, MAX_TOOL_NAME))
        tool = _described_as(offer.tool, f"It is {offer.tool.name} on {offer.pages[0]}")
        renamed = tool.model_copy(update={"name": name})
        yield replace(offer, tool=renamed, name_on_page=offer.tool.name)
