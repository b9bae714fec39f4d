"""The JSON Schema that editors use to complete and check declarations."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema
from pydantic_core import core_schema

from mkdocs_webmcp._internal.model import Model
from mkdocs_webmcp._internal.model.form import PageBlock, SharedFile, SharedForm
from mkdocs_webmcp._internal.pages.backends import BACKENDS
from mkdocs_webmcp._internal.schema import Json


class _AsEditorsReadYaml(GenerateJsonSchema):
    """We keep each scalar's spelling, but an editor sees `3.10` as a number and `yes` as text."""

    def str_schema(self, schema: core_schema.StringSchema) -> JsonSchemaValue:
        return {"type": ["string", "number", "boolean"]}

    def bool_schema(self, schema: core_schema.BoolSchema) -> JsonSchemaValue:
        return {"enum": [True, False, "yes", "no"]}

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        result = super().model_schema(schema)
        del result["title"]  # Editors would show our class's name.
        return result

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        if schema.get("default") in (None, [], {}):
            return self.generate_inner(schema["schema"])
        return super().default_schema(schema)


def editor_schema() -> Json:
    models: list[type[Model]] = [PageBlock, SharedFile, SharedForm, *BACKENDS]
    _, schema = models_json_schema(
        [(model, "validation") for model in models], schema_generator=_AsEditorsReadYaml
    )
    definitions = schema["$defs"]
    shared = definitions["SharedForm"]
    for backend in BACKENDS:
        shared["properties"] |= definitions.pop(backend.__name__)["properties"]
    shared["anyOf"] = [
        {"required": [key]}
        for key in shared["properties"]
        if any(backend.is_chosen_by([key]) for backend in BACKENDS)
    ]
    own = {key: value for key, value in shared["properties"].items() if key != "pages"}
    definitions["Form"] = {**shared, "description": "A form.", "properties": own}
    for holder, form in (("PageBlock", "Form"), ("SharedFile", "SharedForm")):
        definitions[holder]["properties"]["forms"]["items"] = {"$ref": f"#/$defs/{form}"}
    return {
        # The draft that all editors' validators know.
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "mkdocs-webmcp",
        "description": "A page's front matter (`webmcp`), or the shared forms file (`forms`).",
        "type": "object",
        "properties": {
            "webmcp": definitions.pop("PageBlock"),
            **definitions.pop("SharedFile")["properties"],
        },
        "$defs": definitions,
    }
