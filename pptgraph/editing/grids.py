"""A slide's charts and tables as grids of text, as a spreadsheet shows them, and back."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from pptgraph.blocks.base import Block
from pptgraph.blocks.charts.chart import ChartBlock, ChartSeries, rounded_for_reading
from pptgraph.blocks.charts.points.drawing import DataPoint
from pptgraph.blocks.charts.scatter import ScatterBlock
from pptgraph.blocks.tables.heat import HeatBlock, HeatRow
from pptgraph.blocks.tables.table import TableBlock
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.conversion import blocks_of
from pptgraph.deck.imported import ImportedChart, ImportedSlide, ImportedTable
from pptgraph.deck.rearranging import with_block_replaced
from pptgraph.deck.slide_text import without_unverified_marks
from pptgraph.errors import UnclearChange
from pptgraph.i18n import Phrase

Rows = list[list[str]]
Numbers = list[float | None]
_Holder = Block | ImportedChart | ImportedTable
_GROUP_SIZE = 3


class DataGrid(NamedTuple):
    """The first row is the header. Unless it is a table, every other cell but a row's first holds a number."""

    kind: Literal["chart", "table"]
    position: int
    """Its index among the slide's blocks; or among an imported slide's charts or tables."""
    rows: Rows


def grids_of(slide: BaseSlide) -> list[DataGrid]:
    """A grid is named by its index in this list."""
    return [
        DataGrid("table" if isinstance(holder, TableBlock | ImportedTable) else "chart", position, _rows_of(holder))
        for position, holder in _holders(without_unverified_marks(slide))
    ]


def with_grid(slide: BaseSlide, index: int, rows: Rows) -> BaseSlide:
    """The slide with these rows in that grid. Raises UnclearChange, naming the cell, for what it cannot hold."""
    slide = without_unverified_marks(slide)
    holders = _holders(slide)
    if not 0 <= index < len(holders):
        raise UnclearChange(Phrase("That slide has no such chart or table."))
    position, holder = holders[index]
    changed = _with_rows(holder, _rectangular(rows))
    if isinstance(changed, Block):
        return with_block_replaced(slide, position, changed)
    field = "charts" if isinstance(changed, ImportedChart) else "tables"
    others = getattr(slide, field)
    return slide.copy_with(**{field: [*others[:position], changed, *others[position + 1 :]]})


def _holders(slide: BaseSlide) -> list[tuple[int, _Holder]]:
    if isinstance(slide, ImportedSlide):
        charts = [(index, chart) for index, chart in enumerate(slide.charts) if chart.editable and chart.categories]
        return [*charts, *enumerate(slide.tables)]
    with_data = ChartBlock | TableBlock | HeatBlock | ScatterBlock
    return [(index, block) for index, block in enumerate(blocks_of(slide)) if isinstance(block, with_data)]


def _rows_of(holder: _Holder) -> Rows:
    if isinstance(holder, ImportedTable):
        return holder.rows
    if isinstance(holder, TableBlock):
        return [holder.columns, *holder.rows]
    names, rows = _numbers_of(holder)
    return [["", *names], *([label, *map(_written, values)] for label, values in rows)]


def _numbers_of(holder: _Holder) -> tuple[list[str], list[tuple[str, Numbers]]]:
    """The names of its columns, and each row's label and values."""
    if isinstance(holder, HeatBlock):
        return holder.columns, [(row.label, _padded(row.values, len(holder.columns))) for row in holder.rows]
    if isinstance(holder, ScatterBlock):
        width = 3 if holder.chart == "bubble" else 2
        names = [holder.x_label, holder.y_label, holder.size_label]
        return names[:width], [(point.label, _padded([point.x, point.y, point.size], width)) for point in holder.points]
    assert isinstance(holder, ChartBlock | ImportedChart)
    columns = [_padded(series.values, len(holder.categories)) for series in holder.series]
    rows = [(label, [column[index] for column in columns]) for index, label in enumerate(holder.categories)]
    return [series.name for series in holder.series], rows


def _with_rows(holder: _Holder, rows: Rows) -> _Holder:
    header, *body = rows
    if isinstance(holder, ImportedTable):
        return holder.with_rows(rows)
    if isinstance(holder, TableBlock):
        keeps_columns = len(header) == len(holder.columns)
        keeps_total = holder.has_total and bool(body) and (len(body) == len(holder.rows) or body[-1] == holder.rows[-1])
        styles = holder.column_styles if keeps_columns else []
        highlight = holder.highlight if holder.highlight in (row[0] for row in body) else ""
        changes = {"column_styles": styles, "has_total": keeps_total, "highlight": highlight, "bar_spans": []}
        return holder.copy_with(columns=header, rows=body, **changes)
    if not body or len(header) < 2:
        raise UnclearChange(Phrase("A chart needs at least one row and one column of numbers."))

    # A value that was only rounded to be shown keeps its precision, and with that its source.
    exact = {_written(value): value for _, values in _numbers_of(holder)[1] for value in values}
    names = header[1:]
    labels = [row[0] for row in body]
    values = [[exact[cell] if cell in exact else _number_in(cell) for cell in row[1:]] for row in body]
    columns = [list(column) for column in zip(*values, strict=True)]
    if isinstance(holder, HeatBlock):
        heat_rows = [HeatRow(label=label, values=row) for label, row in zip(labels, values, strict=True)]
        return holder.copy_with(columns=names, rows=heat_rows, whole_values=[])
    if isinstance(holder, ScatterBlock):
        return _with_points(holder, names, labels, values)
    if isinstance(holder, ImportedChart):
        return holder.with_data(labels, list(zip(names, columns, strict=True)))
    assert isinstance(holder, ChartBlock)
    return _with_series(holder, names, labels, columns)


def _with_series(chart: ChartBlock, names: list[str], labels: list[str], columns: list[Numbers]) -> ChartBlock:
    """What points at a category or a series follows it if it is renamed, and goes if it is gone."""
    old_names = [series.name for series in chart.series]
    renamed = {"": ""} | _successors(old_names, names) | _successors(chart.categories, labels)
    units = {renamed.get(series.name): series.unit for series in chart.series}
    notes = [
        note.copy_with(category=renamed[note.category], series=renamed[note.series])
        for note in chart.notes_at_points
        if note.category in renamed and note.series in renamed
    ]
    return chart.copy_with(
        categories=labels,
        series=[
            ChartSeries(name=name, values=column, unit=units.get(name, chart.series[0].unit))
            for name, column in zip(names, columns, strict=True)
        ],
        highlight=renamed.get(chart.highlight, ""),
        totals=[renamed[label] for label in chart.totals if label in renamed],
        partial=[renamed[label] for label in chart.partial if label in renamed],
        notes_at_points=notes,
    )


def _with_points(chart: ScatterBlock, names: list[str], labels: list[str], rows: list[Numbers]) -> ScatterBlock:
    renamed = _successors([point.label for point in chart.points], labels)
    old_points = {renamed.get(point.label): point for point in chart.points}
    points = []
    for label, values in zip(labels, rows, strict=True):
        x, y, size = _padded(values, 3)
        if x is None or y is None:
            raise UnclearChange(Phrase('The point "{label}" needs both of its values.', label=label))
        point = old_points.get(label) or DataPoint(label=label, x=x, y=y)
        points.append(point.copy_with(label=label, x=x, y=y, size=point.size if size is None else size))
    return chart.copy_with(points=points, **dict(zip(("x_label", "y_label", "size_label"), names, strict=False)))


def _successors(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """The new name of each old one that is still there, or in whose very place an unknown one stands."""
    in_place = zip(old, new, strict=True) if len(old) == len(new) else ()
    return {before: after for before, after in in_place if after not in old} | {
        name: name for name in old if name in new
    }


def _rectangular(rows: Rows) -> Rows:
    """Without the rows under the header that are empty."""
    header, *body = rows
    kept = [header, *(row for row in body if any(cell.strip() for cell in row))]
    width = max(map(len, kept))
    return [[*row, *[""] * (width - len(row))] for row in kept]


def _padded(values: Sequence[float | None], length: int) -> Numbers:
    return [*values, *[None] * length][:length]


def _written(value: float | None) -> str:
    return "" if value is None else f"{rounded_for_reading(value):.15g}"


def _number_in(cell: str) -> float | None:
    """A comma is taken only between thousands: "1,5" could be either of two numbers."""
    text = cell.strip().replace("−", "-").strip("$€£¥% ")
    if not text:
        return None
    _, *groups = text.partition(".")[0].split(",")
    try:
        number = float(text.replace(",", ""))
    except ValueError:
        number = math.nan
    if not math.isfinite(number) or any(len(group) != _GROUP_SIZE for group in groups):
        raise UnclearChange(Phrase('"{text}" is not a number. Write it like 1234.5.', text=cell))
    return number
