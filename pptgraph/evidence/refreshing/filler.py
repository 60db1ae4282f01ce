"""The data fields of a chart, a table or a heat table, spelled and labelled as its old ones were."""

from collections.abc import Sequence
from typing import Any

from pptgraph.blocks.base import Block
from pptgraph.blocks.charts.chart import ChartBlock
from pptgraph.blocks.tables.heat import HeatBlock
from pptgraph.blocks.tables.table import TableBlock
from pptgraph.evidence.checking.figures import exact_figure, figures_in
from pptgraph.evidence.queries.named_units import without_own_unit
from pptgraph.evidence.queries.results import BLANK
from pptgraph.evidence.queries.showing import as_table
from pptgraph.evidence.refreshing.changes import FigureChange
from pptgraph.evidence.refreshing.filled import amount_or_nothing, as_result, change_of
from pptgraph.evidence.refreshing.grids import (
    Cell,
    Grid,
    Line,
    Recipe,
    has_change_column,
    is_exactly,
)
from pptgraph.evidence.refreshing.period_names import period_of
from pptgraph.evidence.refreshing.period_wording import PeriodMoves, with_replacements
from pptgraph.evidence.refreshing.selecting import (
    result_of,
)
from pptgraph.evidence.refreshing.spelling import factor_between, respelled, rounded_like
from pptgraph.i18n import Phrase
from pptgraph.text import join_nonempty


class Filler:
    def __init__(
        self,
        block: Block,
        recipe: Recipe,
        numbered: list[tuple[int | None, Line]],
        categories: list[str],
        moves: PeriodMoves,
    ) -> None:
        self._block = block
        self._recipe = recipe
        self._numbered = numbered
        self._lines = [line for _index, line in numbered]
        self._categories = categories
        self._moves = moves
        self._own_cells = recipe.own_cells
        self._partial = result_of(self._lines[0]).partial

    def fields(self) -> dict[str, Any]:
        grid = self._grid()
        match self._block:
            case ChartBlock(series=old_series):
                return self._chart_fields(grid, [dict(series) for series in old_series])
            case HeatBlock():
                rows = [{"label": label, "values": cells} for label, cells in zip(grid.rows, grid.cells, strict=True)]
                return {"columns": grid.columns, "rows": rows}
        assert isinstance(self._block, TableBlock)
        return self._table_fields(self._block, grid)

    def changes(self) -> list[FigureChange]:
        changes = []
        for index, line in self._numbered:
            old_line = self._recipe.lines[index] if index is not None else None
            old_values = {key: old_line.values.get(key) for key in self._recipe.categories} if old_line else {}
            new_values = {key: line.values.get(key) for key in self._categories}
            for key in dict.fromkeys([*new_values, *old_values]):
                if old_values.get(key) != new_values.get(key) and (key, index) not in self._own_cells:
                    changes.append(
                        change_of(
                            join_nonempty(line.name, key, by=", "), old_values.get(key), new_values.get(key), line.unit
                        )
                    )
        return [change for change in changes if change.old != change.new]

    def own_cells(self) -> list[FigureChange]:
        kept = []
        for index, line in self._numbered:
            for key in self._categories:
                if index is not None and (key, index) in self._own_cells:
                    cell = self._own_cells[key, index]
                    own = cell if isinstance(cell, str) else amount_or_nothing(cell, line.unit)
                    label = join_nonempty(line.name, key, by=", ")
                    kept.append(
                        FigureChange(label=label, old=own, new=amount_or_nothing(line.values.get(key), line.unit))
                    )
        return kept

    def _grid(self) -> Grid:
        """As the block shows it."""
        names = [self._name(index, line) for index, line in self._numbered]
        cells = [[self._cell(index, line, key) for index, line in self._numbered] for key in self._categories]
        grid = Grid(list(map(self._label, self._categories)), names, cells)
        return grid.turned() if self._recipe.is_turned else grid

    def _name(self, index: int | None, line: Line) -> str:
        if index is None:
            return without_own_unit(line.name, line.unit) if isinstance(self._block, ChartBlock) else line.name
        shown, old_name = self._recipe.grid.columns[index], self._recipe.lines[index].name
        if period_of(old_name) and period_of(line.name):
            return PeriodMoves({old_name: line.name}, language=self._moves.language).moved(shown)
        return self._moves.moved(shown)

    def _label(self, key: str) -> str:
        """A new period is spelled as the old ones were."""
        partial_label = Phrase("{period} (partial)", period=key).on_slide(self._moves.language)
        shown = dict(zip(self._recipe.categories, self._recipe.grid.rows, strict=True))
        was_partial = result_of(self._recipe.lines[0]).partial
        whole = {old: label for old, label in shown.items() if old not in was_partial or not label.startswith(old)}
        if isinstance(self._block, TableBlock) and key in self._partial:
            return partial_label
        if key in whole:
            return whole[key]
        for old, label in whole.items():
            if period_of(key) and period_of(old) and period_of(label):
                return PeriodMoves({old: key}, language=self._moves.language).moved(label)
        return key

    def _cell(self, index: int | None, line: Line, key: str) -> Cell:
        """A value is rounded and scaled as its neighbours were."""
        if index is not None and (key, index) in self._own_cells:
            return self._own_cells[key, index]
        value = line.values.get(key)
        if value is None:
            return None
        old_line = self._recipe.lines[index or 0]
        cells = zip(self._recipe.categories, self._recipe.grid.column(index or 0), strict=True)
        models = [
            (cell, old)
            for old_key, cell in cells
            if (old := old_line.values.get(old_key)) and cell and (old_key, index) not in self._own_cells
        ]
        numbers = [(cell, old) for cell, old in models if isinstance(cell, float)]
        if isinstance(self._block, TableBlock):
            if not models:
                return amount_or_nothing(value, line.unit)
            text, old = str(models[0][0]), models[0][1]
            figure = figures_in(text)[0]
            piece = respelled(text, figure, old, value, self._moves.language, is_signed=True, is_in_column=True)
            return with_replacements(text, [piece])
        if all(is_exactly(number, old) for number, old in numbers):
            return value
        figure = min((exact_figure(number) for number, _old in numbers), key=lambda figure: figure.precision)
        factor = factor_between(exact_figure(numbers[0][0]), numbers[0][1])
        return rounded_like(value / factor, figure)

    def _chart_fields(self, grid: Grid, old_series: list[dict[str, Any]]) -> dict[str, Any]:
        series = []
        for column, name in enumerate(grid.columns):
            index, line = (None, None) if self._recipe.is_turned else self._numbered[column]
            unit = old_series[index or 0]["unit"]
            if line and index is not None and unit == self._recipe.lines[index].unit and unit:
                unit = line.unit
            series.append({"name": name, "values": grid.column(column), "unit": unit})
        partial = [self._label(key) for key in self._categories if key in self._partial]
        return {
            "categories": grid.rows,
            "series": series,
            "partial": [label for label in partial if label in grid.rows],
        }

    def _table_fields(self, block: TableBlock, grid: Grid) -> dict[str, Any]:
        """One that code spelled is spelled by code again, so that its scale suits the new amounts."""
        recipe = self._recipe
        width = len(block.columns)
        as_it_was = self._by_code(recipe.lines, recipe.categories)["rows"]
        columns = [block.columns[0], *grid.columns]
        cells = [[BLANK if cell is None else str(cell) for cell in row] for row in grid.cells]
        has_change = has_change_column(block, self._moves.language)
        if has_change or [row[1:width] for row in as_it_was] == [row[1:] for row in block.rows]:
            by_code = self._by_code(self._lines, self._categories)
            if not self._own_cells:
                cells = [row[1 : len(columns)] for row in by_code["rows"]]
            if has_change and len(by_code["columns"]) > len(columns):
                columns.append(block.columns[-1])
                cells = [[*row, other[-1]] for row, other in zip(cells, by_code["rows"], strict=True)]
        rows = [[label, *row] for label, row in zip(grid.rows, cells, strict=True)]
        styles = block.column_styles if len(columns) == width else []
        return {"columns": columns, "rows": rows, "column_styles": styles}

    def _by_code(self, lines: Sequence[Line], categories: Sequence[str]) -> dict[str, Any]:
        return as_table(as_result(lines, categories), self._moves.language, self._recipe.is_turned)
