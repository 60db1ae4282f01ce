"""What the operations do to an imported slide, which has boxes, tables and charts of its own in place of blocks."""

from collections.abc import Callable
from contextlib import suppress

from pydantic import ValidationError

from pptgraph.blocks.base import Block
from pptgraph.blocks.charts.chart import ChartBlock
from pptgraph.blocks.tables.table import TableBlock
from pptgraph.deck.imported import ImportedChart, ImportedSlide, ImportedTable
from pptgraph.parts import Picture
from pptgraph.planning.plan import PlannedSlide
from pptgraph.text import join_nonempty, one_line

# Gives a block with the change made, or None if the change does not apply to it.
DataChange = Callable[[Block], Block | None]
_LIST_BY_KIND = {"chart": "charts", "scatter": "charts", "table": "tables", "picture": "pictures"}


def for_redesign(planned: PlannedSlide, wish: str = "", form: str = "") -> PlannedSlide:
    """The imported slide, marked to be rebuilt from blocks."""
    point = join_nonempty(planned.point, wish, by="; ")
    return planned.copy_with(redesign=True, point=point, wished_form=form or planned.wished_form)


def with_data_changed(slide: ImportedSlide, change: DataChange) -> ImportedSlide | None:
    """The slide with the change made in the one chart or table that it applies to. None if not to exactly one."""
    changed = []
    for index, chart in enumerate(slide.charts):
        if new_chart := _changed_chart(chart, change):
            changed.append(slide.copy_with(charts=[*slide.charts[:index], new_chart, *slide.charts[index + 1 :]]))
    for index, table in enumerate(slide.tables):
        if new_table := _changed_table(table, change):
            changed.append(slide.copy_with(tables=[*slide.tables[:index], new_table, *slide.tables[index + 1 :]]))
    return changed[0] if len(changed) == 1 else None


def without_only(slide: ImportedSlide, kind: str) -> ImportedSlide | None:
    """The slide without its chart, table or picture. None unless it has exactly one of that kind."""
    name = _LIST_BY_KIND.get(kind)
    return slide.copy_with(**{name: []}) if name and len(getattr(slide, name)) == 1 else None


def with_subtitle(slide: ImportedSlide, subtitle: str) -> ImportedSlide | None:
    """None if the slide has no box for one."""
    box = next((text for text in slide.texts if text.role == "subtitle"), None)
    if box is None:
        return None
    changed = box.with_paragraphs([(line, 0) for line in subtitle.splitlines()])
    return slide.copy_with(texts=[changed if text is box else text for text in slide.texts])


def with_main_picture(slide: ImportedSlide, picture: Picture) -> ImportedSlide:
    """The slide with this picture in the place of its largest."""
    largest = max(slide.pictures, key=lambda candidate: candidate.share)
    pictures = [one.copy_with(picture=picture) if one is largest else one for one in slide.pictures]
    return slide.copy_with(pictures=pictures)


def _changed_chart(chart: ImportedChart, change: DataChange) -> ImportedChart | None:
    if not chart.editable or any(series.x_values for series in chart.series):
        return None
    series = [{"name": series.name, "values": series.values} for series in chart.series]
    with suppress(ValidationError):  # A chart of a shape that ours cannot have is left to the model.
        changed = change(ChartBlock.model_validate({"categories": chart.categories, "series": series}))
        if isinstance(changed, ChartBlock):
            return chart.with_data(changed.categories, [(one.name, one.values) for one in changed.series])
    return None


def _changed_table(table: ImportedTable, change: DataChange) -> ImportedTable | None:
    """A block's cell is one line, so each cell that is still there gets its paragraphs back."""
    header, *rows = table.rows
    whole_cells = {one_line(cell): cell for row in table.rows for cell in row}
    with suppress(ValidationError):
        changed = change(TableBlock(columns=header, rows=rows))
        if isinstance(changed, TableBlock):
            new_rows = [changed.columns, *changed.rows]
            return table.with_rows([[whole_cells.get(cell, cell) for cell in row] for row in new_rows])
    return None
