"""A model's JSON schema in the subset that strict mode takes: no references or defaults, and every field required.

A union of models becomes an `anyOf` of variants. Each variant's first field is its tag, which has one possible value.
"""

from collections.abc import Collection
from copy import deepcopy
from functools import lru_cache
from typing import Any

from pydantic import BaseModel

Schema = dict[str, Any]

# Without a bound, a small model may never end a list.
DEFAULT_MAX_ITEMS = 12
_KEPT_KEYWORDS = ("type", "enum", "description", "minItems", "maxItems")
_MODELS_CACHED = 256


def strict_schema(model: type[BaseModel]) -> Schema:
    """A new schema each time, which the caller may change."""
    return object_schema(strict_properties(model))


def strict_properties(model: type[BaseModel]) -> Schema:
    """The schema of each of the model's fields, by name."""
    return deepcopy(_properties_of(model))


def object_schema(properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def without_fields(schema: Schema, names: Collection[str]) -> Schema:
    """An object's schema without these fields. Every field costs time to write."""
    return object_schema({name: field for name, field in schema["properties"].items() if name not in names})


def tag_of(variant: Schema) -> tuple[str, str]:
    """The name and the value of a variant's tag, such as ("op", "delete")."""
    name, field = next(iter(variant["properties"].items()))
    return name, field["enum"][0]


@lru_cache(maxsize=_MODELS_CACHED)
def _properties_of(model: type[BaseModel]) -> Schema:
    """Pydantic works a schema out anew each time, and every slide's calls ask for several."""
    schema = model.model_json_schema()
    return dict(_convert(schema, schema.get("$defs", {}))["properties"])


def _convert(node: Schema, definitions: Schema) -> Schema:
    if "oneOf" in node:
        return {"anyOf": [_variant(reference, definitions) for reference in node["oneOf"]]}
    if "$ref" in node:
        definition = _resolve(node, definitions)
        first_field = next(iter(definition["properties"].values()))
        # A union that has only one member is no union to pydantic.
        return {"anyOf": [_variant(node, definitions)]} if "const" in first_field else _convert(definition, definitions)
    if "anyOf" in node:  # An optional value: the model is asked for the value.
        return _convert(node["anyOf"][0] | {"description": node.get("description")}, definitions)
    if "properties" in node:
        return object_schema({name: _convert(field, definitions) for name, field in node["properties"].items()})

    schema = {keyword: node[keyword] for keyword in _KEPT_KEYWORDS if node.get(keyword)}
    if "const" in node:
        schema["enum"] = [node["const"]]
    if "items" in node:
        schema.setdefault("maxItems", DEFAULT_MAX_ITEMS)
        schema["items"] = _convert(node["items"], definitions)
    return schema


def _variant(reference: Schema, definitions: Schema) -> Schema:
    """A variant keeps its docstring, which tells the model when to choose it."""
    definition = _resolve(reference, definitions)
    return _convert(definition, definitions) | {"description": " ".join(definition["description"].split())}


def _resolve(reference: Schema, definitions: Schema) -> Schema:
    return dict(definitions[reference["$ref"].rpartition("/")[2]])
