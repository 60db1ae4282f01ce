"""One block in a writer's reply: the fields that the writer is asked for, and the block that is made from them."""

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from pydantic import BaseModel, Field

from pptgraph.blocks.base import Block, Limit, Place
from pptgraph.blocks.catalogue import form_named
from pptgraph.blocks.charts.chart import ChartBlock
from pptgraph.blocks.data import sorted_by_value
from pptgraph.blocks.diagrams.flow import FlowBlock
from pptgraph.replies.schema import check_count
from pptgraph.replies.strict import DEFAULT_MAX_ITEMS, Schema, object_schema, strict_properties, without_fields
from pptgraph.replies.wording import with_rich_text
from pptgraph.roles import Role, has_role, texts_in

# The kinds of block that code can fill from the results of queries, and the fields that it then fills or leaves.
CALCULATED_FIELDS = {
    "chart": ("categories", "series", "percent", "totals"),
    "table": ("columns", "rows", "column_styles", "has_total"),
    "heat": ("columns", "rows", "percent"),
}
# A model writes the fields in the schema's order, and writes better with a value before what is said about it.
_FIRST_IN_AN_ENTRY = ("value", "when", "percent", "symbol", "line")
_LONGEST_OTHER_LIST = 2 * DEFAULT_MAX_ITEMS
# So many entries beyond those that were asked for are taken. Fitting then decides what the page shows.
_SPARE_ENTRIES = 4
_FORMS_THAT_MAY_RANK = ("chart", "column", "bar", "stacked", "pie", "doughnut")
_IS_RANKING = {"type": "boolean", "description": "true unless the categories have their own order, as periods do"}
_RESULTS_OR_TYPED_DATA = (
    "the calculated sources that fill it, several only if they have the same groups; then give [] for its categories, "
    "series, columns and rows. Empty if it needs figures that only a text has, such as a target: "
    "then write all its data yourself"
)
_PLACES_WITHOUT_A_HEADING = ("strip", "panel")
_PLACES_FOR_A_PANEL = ("side", "aside")
_ROOM_IN_WORDS: dict[Place, str] = {
    "full": "the whole slide",
    "main": "the large part",
    "half": "half of the slide",
    "quarter": "a quarter of the slide",
    "side": "a narrow column",
    "aside": "a small box",
    "strip": "a thin band",
    "panel": "a coloured panel",
}
# In a small place these replace a field's own limit. The entries of a box or a band have only half as many.
_MOST_WORDS: dict[Place, int] = {"half": 14, "quarter": 10, "side": 12, "aside": 12, "strip": 20}
_PLACES_OF_SHARED_WORDS = ("aside", "strip")
_LAST_BRACKETS = re.compile(r" ?[(（][^()（）]+[)）]$")
_WORD_LIMIT = re.compile(r"(?<=at most )\d+(?= words)")


class ChosenResults(BaseModel):
    """What the writer gives in place of the data, when code fills a chart or a table."""

    results: list[int] = Field(
        min_length=1,
        max_length=3,
        description="the calculated sources that fill it; several only if they have the same groups",
    )
    series_shown: list[str] = Field(
        [], description="their series to show, each named before a line's colon; empty for all"
    )
    order: list[str] = Field([], description="their groups, if these have an order such as Low, Medium, High; or empty")
    is_swapped: bool = Field(
        False, description="false: a bar or row for each group, as named before '='; true: one for each series"
    )


class CalculatedData(NamedTuple):
    """The results of queries that a block may be filled from."""

    passage_numbers: list[int]
    fill: Callable[[str, ChosenResults], dict[str, Any]]
    """Gives a form's data fields for some of those results."""
    is_optional: bool = False
    """The writer may type the data instead, since a text has figures that no result does."""


class WrittenBlock(NamedTuple):
    block: Block
    used_results: list[int]
    """The numbers of the passages that its data was filled from."""


@dataclass(frozen=True)
class BlockRequest:
    """What one block of a slide is to be."""

    form: str
    place: Place = "full"
    old: Block | None = None
    """The block that it continues, whose fields that code fills are carried over."""
    is_kept: bool = False
    """The old block is taken as it is, and the writer is not asked for it."""
    calculated: CalculatedData | None = None
    has_only_a_band: bool = False
    """Its one neighbour is a band, so the slide's title is its heading."""

    @property
    def description(self) -> str:
        return f"{form_named(self.form).choice.use}. Its room is {_ROOM_IN_WORDS[self.place]}"

    @cached_property
    def properties(self) -> Schema:
        """The schema of each field that the writer fills."""
        properties: Schema = {}
        if self.calculated:
            properties = strict_properties(ChosenResults)
            properties["results"]["items"]["enum"] = self.calculated.passage_numbers
            if self.calculated.is_optional:
                properties["results"] |= {"minItems": 0, "description": _RESULTS_OR_TYPED_DATA}
        for name, field in strict_properties(self._type).items():
            if self._is_written(name):
                properties[name] = _with_word_limit(self._shaped(name, field), self._most_words)
        if self.form in _FORMS_THAT_MAY_RANK and self.old is None:
            properties["is_ranking"] = _IS_RANKING
        return properties

    def read(self, data: Any) -> WrittenBlock:
        """The block in the writer's data. Raises a ValueError that tells the model what to correct."""
        if self.old is not None and self.is_kept:
            return WrittenBlock(self.old.copy_with(**self._preset), [])
        if not isinstance(data, dict):
            raise ValueError(f"{self.form} is missing")
        fields = self._carried_over() | data | self._preset
        used_results = []
        if self.calculated and (data.get("results") or not self.calculated.is_optional):
            chosen = ChosenResults.model_validate(data)
            used_results = _known_results(chosen, self.calculated)
            form = fields.get("chart", self.form)
            fields |= self.calculated.fill(form, chosen.model_copy(update={"results": used_results}))
            if chosen.order:
                fields["is_ranking"] = False
        block = self._type.model_validate(fields, extra="ignore")
        self._check_complete(block, is_filled_by_code=bool(used_results))
        if isinstance(block, ChartBlock):
            block = _pointing_at_labels(block) if used_results else block
            block = _finished_chart(block, is_ranking=fields.get("is_ranking") is True)
        return WrittenBlock(with_rich_text(block), used_results)

    @property
    def _type(self) -> type[Block]:
        return form_named(self.form).block

    @property
    def _preset(self) -> dict[str, Any]:
        return dict(form_named(self.form).choice.preset)

    @property
    def _limit(self) -> Limit:
        """A block that is written again may keep the number of entries that it has."""
        limits = self._type.limits
        fewest, most = limits.get(self.place) or next(iter(limits.values()))
        if self.old is None or not self.old.entries:
            return Limit(fewest, most)
        return Limit(min(fewest, len(self.old.entries)), max(most, len(self.old.entries)))

    @property
    def _most_words(self) -> int:
        """How many words one text may have in its place."""
        most = _MOST_WORDS.get(self.place, sys.maxsize)
        return most // 2 if self.place in _PLACES_OF_SHARED_WORDS and self._limit.most > 1 else most

    def _is_written(self, name: str) -> bool:
        block_type = self._type
        if name == "kind" or name in self._preset or has_role(block_type.model_fields[name], Role.BY_CODE):
            return False
        if self.calculated and self._may_be_calculated(name) and not self.calculated.is_optional:
            return False
        if name in ("heading", "unit", "panel") and getattr(self.old, name, None):
            return True
        match name:
            case "unit":
                return block_type.needs_heading
            case "heading":
                has_neighbours = self.place not in ("full", *_PLACES_WITHOUT_A_HEADING) and not self.has_only_a_band
                return block_type.needs_heading or bool(self.calculated) or (has_neighbours and self._limit.most > 0)
            case "panel":
                return block_type.may_have_panel and self.place in _PLACES_FOR_A_PANEL
            case "totals":
                return self.form == "waterfall"
        return name != block_type.list_field or self._limit.most > 0

    def _may_be_calculated(self, name: str) -> bool:
        return self.calculated is not None and name in CALCULATED_FIELDS[form_named(self.form).kind]

    def _shaped(self, name: str, field: Schema) -> Schema:
        if "items" not in field:
            return field
        if name == self._type.list_field:
            field |= {"minItems": self._limit.fewest, "maxItems": self._limit.most}
        else:
            field["maxItems"] = min(field["maxItems"], _LONGEST_OTHER_LIST)
        if self._may_be_calculated(name):
            field["minItems"] = 0
        _make_room_for(field, getattr(self.old, name, []))
        if entry_fields := field["items"].get("properties"):
            names = sorted(entry_fields, key=lambda entry_name: entry_name not in _FIRST_IN_AN_ENTRY)
            entry = object_schema({entry_name: entry_fields[entry_name] for entry_name in names})
            field["items"] = without_fields(entry, ["picture"])
        return field

    def _carried_over(self) -> dict[str, Any]:
        if self.old is None:
            return {}
        return {name: value for name, value in self.old if has_role(self._type.model_fields[name], Role.BY_CODE)}

    def _check_complete(self, block: Block, is_filled_by_code: bool) -> None:
        for name, field in self._type.model_fields.items():
            if field.is_required() and getattr(block, name) == "":
                raise ValueError(f"{name} is empty")
        if block.list_field in self.properties and not is_filled_by_code:
            # One entry fewer than was asked for still makes a slide, and is not worth another call.
            fewest = max(min(1, self._limit.fewest), self._limit.fewest - 1)
            if not fewest <= len(block.entries) <= self._limit.most + _SPARE_ENTRIES:
                check_count(block.list_field, len(block.entries), *self._limit)
        has_worded_items = block.list_field == "items" and block.kind != "pictures"
        if has_worded_items and not all(any(texts_in(entry)) for entry in block.entries):
            raise ValueError("an entry of items is empty")
        _check_references(block)


def _with_word_limit(field: Schema, most: int) -> Schema:
    """The field, in whose description and those of its entries no text is allowed more words than this."""
    field = dict(field)
    if "description" in field:
        field["description"] = _WORD_LIMIT.sub(lambda limit: str(min(most, int(limit[0]))), field["description"])
    if "items" in field:
        field["items"] = _with_word_limit(field["items"], most)
    if "properties" in field:
        field["properties"] = {name: _with_word_limit(inner, most) for name, inner in field["properties"].items()}
    return field


def _make_room_for(field: Schema, old_value: Any) -> None:
    """Widen the bounds of a list, and of the lists within it, so that the writer can repeat what they hold."""
    if isinstance(old_value, list) and "items" in field:
        field["maxItems"] = max(field["maxItems"], len(old_value))
        for entry in old_value:
            _make_room_for(field["items"], entry)
    elif isinstance(old_value, BaseModel):
        for name, inner_field in field.get("properties", {}).items():
            _make_room_for(inner_field, getattr(old_value, name))


def _known_results(chosen: ChosenResults, calculated: CalculatedData) -> list[int]:
    numbers = [number for number in dict.fromkeys(chosen.results) if number in calculated.passage_numbers]
    if not numbers:
        raise ValueError(f"results must be among {', '.join(map(str, calculated.passage_numbers))}")
    return numbers


def _check_references(block: Block) -> None:
    """Layout would draw these with a warning, but the model can still put them right."""
    if isinstance(block, ChartBlock):
        _check_one_value_per_category(block)
    if isinstance(block, FlowBlock):
        ends = {end for edge in block.edges for end in (edge.source, edge.target)}
        if unknown := ends - {node.id for node in block.nodes}:
            raise ValueError(f"an edge names {min(unknown)!r}, which is no node's id")


def _check_one_value_per_category(chart: ChartBlock) -> None:
    """Every uneven series is named, since a small model mends only what it is told of."""
    wanted = len(chart.categories)
    uneven = [f"{series.name!r} has {len(series.values)}" for series in chart.series if len(series.values) != wanted]
    if uneven:
        categories = ", ".join(chart.categories)
        raise ValueError(f"each series needs {wanted} values, one for each of {categories}; {', '.join(uneven)}")


def _pointing_at_labels(chart: ChartBlock) -> ChartBlock:
    """The writer knows a result's column as "Revenue (USD)", which code has labelled "Revenue"."""
    labels = {*chart.categories, *(series.name for series in chart.series)}

    def label_for(name: str) -> str:
        bare_name = _LAST_BRACKETS.sub("", name)
        return bare_name if name not in labels and bare_name in labels else name

    notes = [
        note.copy_with(category=label_for(note.category), series=label_for(note.series))
        for note in chart.notes_at_points
    ]
    return chart.copy_with(highlight=label_for(chart.highlight), notes_at_points=notes)


def _finished_chart(chart: ChartBlock, is_ranking: bool) -> Block:
    chart = chart.copy_with(compact=True)
    return (sorted_by_value(chart) if is_ranking else None) or chart
