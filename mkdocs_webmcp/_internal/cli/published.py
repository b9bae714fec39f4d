"""The manifest and the forms file, as a command reads them from a site of any release."""

from typing import Annotated, Any, TypeVar

from pydantic import AliasPath, BaseModel, Field, ValidationError

from mkdocs_webmcp._internal.cli import CannotRunError
from mkdocs_webmcp._internal.schema.tool import FORMAT_VERSION, META_KEY, Json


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
