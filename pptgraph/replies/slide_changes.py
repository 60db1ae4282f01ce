"""The reply that changes an imported slide in place. It names only what changes, so the rest cannot be lost."""

import json
from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import Field, FiniteFloat

from pptgraph.deck.imported import DEEPEST_LEVEL, ImportedChart, ImportedSlide
from pptgraph.models import FrozenModel
from pptgraph.replies.schema import Reply, check_count
from pptgraph.replies.strict import strict_schema, without_fields
from pptgraph.text import Line, Prose

T = TypeVar("T")
_LONGEST_LIST = 200


class Paragraph(FrozenModel):
    text: Prose
    level: int = Field(0, description="0, or more for a point under the one before")


class BoxChange(FrozenModel):
    box: int
    paragraphs: list[Paragraph] = Field(max_length=_LONGEST_LIST, description="all that it is to hold")


class RowChange(FrozenModel):
    cells: list[Prose] = Field(max_length=_LONGEST_LIST)


class TableChange(FrozenModel):
    table: int
    rows: list[RowChange] = Field(max_length=_LONGEST_LIST, description="all of them, from the first")


class SeriesChange(FrozenModel):
    name: Line = ""
    values: list[FiniteFloat | None] = Field(max_length=_LONGEST_LIST)


class ChartChange(FrozenModel):
    chart: int
    title: Prose = ""
    categories: list[Line] = Field([], max_length=_LONGEST_LIST)
    series: list[SeriesChange] = Field(max_length=_LONGEST_LIST, description="all of them")


class DiagramChange(FrozenModel):
    diagram: int
    words: list[Prose] = Field(max_length=_LONGEST_LIST, description="as many as it has, in the same order")


class SlideChanges(FrozenModel):
    title: Prose = Field("", description="the new title, or '' to keep it")
    boxes: list[BoxChange] = Field([], max_length=_LONGEST_LIST, description="only those that change")
    tables: list[TableChange] = Field([], description="only those that change")
    charts: list[ChartChange] = Field([], description="only those that change")
    diagrams: list[DiagramChange] = Field([], description="only those that change")
    notes: Prose = Field("", description="the whole of the new speaker notes, or '' to keep them")


def as_shown_to_its_writer(slide: ImportedSlide) -> str:
    """The slide in the shape of the reply, with the number of each part and the room in each box."""
    boxes = [
        {
            "box": number,
            "is": text.role,
            "room": text.room,
            "paragraphs": [paragraph.model_dump(include={"text", "level"}) for paragraph in text.paragraphs],
        }
        for number, text in enumerate(slide.texts, 1)
    ]
    tables = [
        {"table": number, "rows": [{"cells": row} for row in table.rows]}
        for number, table in enumerate(slide.tables, 1)
    ]
    chart_fields: dict[str, Any] = {"title": True, "categories": True, "series": {"__all__": {"name", "values"}}}
    charts = [
        {"chart": number} | chart.model_dump(include=chart_fields) for number, chart in enumerate(slide.charts, 1)
    ]
    diagrams = [
        {"diagram": number, "words": other.words} for number, other in enumerate(slide.others, 1) if other.words
    ]
    parts = {"title": slide.title, "boxes": boxes, "tables": tables, "charts": charts, "diagrams": diagrams}
    parts |= {"pictures": [picture.alt for picture in slide.pictures], "notes": slide.notes}
    return json.dumps({name: part for name, part in parts.items() if part}, ensure_ascii=False, separators=(",", ":"))


def changes_reply(slide: ImportedSlide, fixed: Sequence[str] = ()) -> Reply[ImportedSlide]:
    """The slide with the model's changes. It is not asked for the `fixed` fields, nor for what the slide lacks."""
    diagrams = [other for other in slide.others if other.words]
    parts = {"boxes": slide.texts, "tables": slide.tables, "charts": slide.charts, "diagrams": diagrams}
    left_out = [*fixed, *(name for name, part in parts.items() if not part)]

    def parse(data: Any) -> ImportedSlide:
        if not isinstance(data, dict):
            raise ValueError("give one JSON object")
        asked_for = {name: value for name, value in data.items() if name not in left_out}
        return _with_changes(slide, SlideChanges.model_validate(asked_for, extra="ignore"))

    return Reply(SlideChanges.__name__, without_fields(strict_schema(SlideChanges), left_out), parse)


def _with_changes(slide: ImportedSlide, changes: SlideChanges) -> ImportedSlide:
    texts = list(slide.texts)
    for box in changes.boxes:
        paragraphs = [(one.text, max(0, min(one.level, DEEPEST_LEVEL))) for one in box.paragraphs if one.text]
        texts[box.box - 1] = _numbered(slide.texts, box.box, "box").with_paragraphs(paragraphs)
    tables = list(slide.tables)
    for table in changes.tables:
        rows = [row.cells for row in table.rows]
        tables[table.table - 1] = _numbered(slide.tables, table.table, "table").with_rows(rows)
    charts = list(slide.charts)
    for chart in changes.charts:
        charts[chart.chart - 1] = _changed_chart(_numbered(slide.charts, chart.chart, "chart"), chart)
    others = list(slide.others)
    for diagram in changes.diagrams:
        old = _numbered(slide.others, diagram.diagram, "diagram")
        check_count("words", len(diagram.words), len(old.words), len(old.words))
        others[diagram.diagram - 1] = old.copy_with(words=diagram.words)
    return slide.copy_with(
        title=changes.title or slide.title,
        notes=changes.notes or slide.notes,
        texts=texts,
        tables=tables,
        charts=charts,
        others=others,
    )


def _changed_chart(chart: ImportedChart, change: ChartChange) -> ImportedChart:
    if not change.series:
        raise ValueError("give all of the chart's series")
    changed = chart.with_data(change.categories or chart.categories, [(one.name, one.values) for one in change.series])
    return changed.copy_with(title=change.title or chart.title)


def _numbered(parts: Sequence[T], number: int, name: str) -> T:
    if not 1 <= number <= len(parts):
        raise ValueError(f"there is no {name} {number}")
    return parts[number - 1]
