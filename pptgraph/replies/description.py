"""A strict schema in words, for the prompt."""

from collections.abc import Iterator

from pptgraph.replies.strict import DEFAULT_MAX_ITEMS, Schema, tag_of

_INDENT = "  "
_LONG_LIST = 20


def describe_fields(schema: Schema) -> str:
    """An indented list of the object's fields, each with its type and its description."""
    return "\n".join(_Describer().fields(schema["properties"], indent=""))


class _Describer:
    """Describes a nested object, or a long list of values, only the first time that it occurs."""

    def __init__(self) -> None:
        self._described: list[Schema] = []
        self._listed_values: list[set[str]] = []

    def fields(self, properties: Schema, indent: str) -> Iterator[str]:
        for name, field in properties.items():
            inner = field.get("items", field)
            if inner in self._described:
                yield f"{indent}- {self._field_line(name, field)}; fields as above"
                continue
            yield f"{indent}- {self._field_line(name, field)}"
            if "properties" in inner:
                self._described.append(inner)
                yield from self.fields(inner["properties"], indent + _INDENT)
            for variant in inner.get("anyOf", []):
                yield from self._variant(variant, indent + _INDENT)

    def _variant(self, variant: Schema, indent: str) -> Iterator[str]:
        """A variant whose fields are all simple takes one line, since there may be many such."""
        tag_name, tag_value = tag_of(variant)
        line = f'{indent}- {tag_name} "{tag_value}": {variant["description"]}'
        properties = {name: field for name, field in variant["properties"].items() if name != tag_name}
        if any(_is_nested(field) for field in properties.values()):
            yield line
            yield from self.fields(properties, indent + _INDENT)
        elif properties:
            yield f"{line} Fields: {' | '.join(self._field_line(name, field) for name, field in properties.items())}"
        else:
            yield line

    def _field_line(self, name: str, field: Schema) -> str:
        line = f"{name} ({self._values_by_reference(field) or _type_name(field)})"
        return f"{line}: {field['description']}" if "description" in field else line

    def _values_by_reference(self, field: Schema) -> str:
        """Empty unless most of the field's values have been listed for another."""
        values = field.get("enum", [])
        for listed in self._listed_values:
            further = [value for value in values if value not in listed]
            if len(values) - len(further) >= _LONG_LIST:
                return ", ".join(["one of the kinds above", *further])
        self._listed_values.append(set(values))
        return ""


def _is_nested(field: Schema) -> bool:
    inner = field.get("items", field)
    return "properties" in inner or "anyOf" in inner


def _type_name(field: Schema) -> str:
    if "anyOf" in field:
        return "an object, one of these"
    if "enum" in field:
        return f"one of {_values(field)}"
    if field["type"] != "array":
        return str(field["type"])
    return f"list of {_count(field)}{_plural_type_name(field['items'])}"


def _plural_type_name(item: Schema) -> str:
    if "anyOf" in item:
        return "objects, each one of these"
    if "enum" in item:
        return f"values from {_values(item)}"
    if item["type"] == "array":
        return f"lists of {_plural_type_name(item['items'])}"
    return f"{item['type']}s"


def _count(field: Schema) -> str:
    """How long the list is to be, if it has bounds of its own."""
    fewest = field.get("minItems")
    most = field["maxItems"]
    if fewest == most:
        return f"exactly {fewest} "
    if fewest and most != DEFAULT_MAX_ITEMS:
        return f"{fewest} to {most} "
    return f"up to {most} " if not fewest and most < DEFAULT_MAX_ITEMS else ""


def _values(field: Schema) -> str:
    return ", ".join(map(str, field["enum"]))
