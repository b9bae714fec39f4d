"""What the commands read of a built site, of any release: its pages, manifest and forms file."""

from pathlib import Path
from typing import Annotated, Any, TypeVar
from urllib.parse import quote, unquote, urljoin, urlsplit

from pydantic import AliasPath, BaseModel, Field, ValidationError

from mkdocs_webmcp._internal.cli import CannotRunError
from mkdocs_webmcp._internal.schema import FORMAT_VERSION, META_KEY, Json
from mkdocs_webmcp._internal.source.html_tokens import tokens_in


class PublishedTool(BaseModel):
    name: str
    title: str | None = None
    description: str
    input_schema: Json = Field(alias="inputSchema")
    annotations: dict[str, bool]
    kind: str = Field(validation_alias=AliasPath("_meta", META_KEY, "kind"))
    autosubmit: bool = Field(False, validation_alias=AliasPath("_meta", META_KEY, "autosubmit"))
    pages: list[str] | None = Field(None, validation_alias=AliasPath("_meta", META_KEY, "pages"))
    """Relative to the manifest. A site tool has none."""


class Headless(BaseModel):
    forms: str
    module: str | None = None


class Manifest(BaseModel):
    version: int = Field(le=FORMAT_VERSION)
    site_name: str = Field("", validation_alias=AliasPath("site", "name"))
    site_description: str = Field("", validation_alias=AliasPath("site", "description"))
    site_url: str = Field("", validation_alias=AliasPath("site", "url"))
    tools: list[PublishedTool]
    headless: Headless | None = None
    """Sites of the first release have none."""


class StoredField(BaseModel):
    name: str
    initial: list[object] = []


class PublishedForm(BaseModel):
    name: str
    pages: Annotated[list[str], Field(min_length=1)]
    """Over MCP, the form runs as it would on the first of these, but for `hidden`."""
    hidden: list[dict[str, str]] = []
    """For each of the pages, the values of the hidden fields that are filled from the page."""
    examples: list[Json] = []
    share: list[str] | None = None
    preset: list[str] = []
    """With `share`, the fields that start from a default if a link leaves them out."""
    run: Any = None
    """For the site's own module. The MCP server passes it on, and reads only `fields`."""
    fields: list[StoredField] = Field(default=[], validation_alias=AliasPath("run", "fields"))
    strings: int = 0


class FormsFile(BaseModel):
    forms: list[PublishedForm] = []
    strings: list[dict[str, str]] = []
    template_format: int = 1


M = TypeVar("M", bound=BaseModel)


def read_published(model: type[M], content: bytes, source: object) -> M:
    try:
        return model.model_validate_json(content)
    except ValidationError as error:
        fault = error.errors()[0]
        if (fault["loc"], fault["type"]) == (("version",), "less_than_equal"):
            message = f"'{source}' is from a newer mkdocs-webmcp. Upgrade this one."
            raise CannotRunError(message) from None
        place = ".".join(map(str, fault["loc"]))
        what = "manifest" if model is Manifest else "file"
        reason = f"{place}: {fault['msg']}" if place else fault["msg"]
        raise CannotRunError(f"The {what} '{source}' cannot be read: {reason}.") from None


def read_from_site(model: type[M], site: Path, url: str) -> M:
    file = site / unquote(url).lstrip("/")
    try:
        return read_published(model, file.read_bytes(), file)
    except OSError as error:
        raise CannotRunError(f"'{file}' cannot be read: {error.strerror}.") from None


class PageTags:
    """What a page's tags say of its tools. Beautiful Soup would slow the MCP server's start."""

    manifest_link: str | None = None
    refresh: str | None = None
    """Where the page sends its reader on to, as mike's root and aliases do."""
    has_tool = False
    is_unlisted = False
    is_unfinished = False

    def __init__(self, html: str) -> None:
        inert_depth = 0
        for token in tokens_in(html):
            values = {name: value or "" for name, value in token.attributes}
            if token.name in ("noscript", "template"):
                inert_depth = max(inert_depth + (1 if token.kind == "start" else -1), 0)
            # mike has its refresh inside `<noscript>`.
            elif token.name == "meta" and values.get("http-equiv", "").lower() == "refresh":
                self.refresh = values.get("content", "").partition("=")[2].strip(" '\"")
            elif token.kind == "start" and not inert_depth:
                self.has_tool |= token.name == "form" and "toolname" in values
                self.is_unlisted |= token.name == "meta" and values.get("name") == "webmcp-unlisted"
                self.is_unfinished |= token.name == "webmcp-start"
                if token.name == "link" and "webmcp" in values.get("rel", "").split():
                    self.manifest_link = self.manifest_link or values.get("href")


class BuiltPage(PageTags):
    """A page in a built site's folder. Its URLs start at the site's root, with a slash."""

    def __init__(self, file: Path, site: Path) -> None:
        super().__init__(file.read_text(encoding="utf-8", errors="replace"))
        self.url = without_index(quote(f"/{file.relative_to(site).as_posix()}"))
        # Only the error page has an absolute link, which starts at the host's root.
        is_relative = self.manifest_link and not self.manifest_link.startswith("/")
        self.manifest = urlsplit(urljoin(self.url, self.manifest_link)).path if is_relative else ""


def without_index(url: str) -> str:
    return url.removesuffix("index.html") if url.endswith("/index.html") else url


def no_manifest(site: Path) -> CannotRunError:
    return CannotRunError(
        f"No page in '{site}' links to a WebMCP manifest. Check that 'webmcp' is among the "
        "site's plugins. Run 'mkdocs build', or 'mkdocs-webmcp finish' after 'zensical build'."
    )
