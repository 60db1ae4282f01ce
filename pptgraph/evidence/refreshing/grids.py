"""Recognising a chart or a table as series of query results, by its labels and its values."""

from collections.abc import Sequence
from math import isclose
from typing import NamedTuple

from pptgraph.blocks.base import Block
from pptgraph.blocks.charts.chart import ChartBlock, rounded_for_reading
from pptgraph.blocks.data import column_labels, row_labels
from pptgraph.blocks.tables.heat import HeatBlock
from pptgraph.blocks.tables.table import TableBlock
from pptgraph.evidence.checking.figures import exact_figure, figures_in
from pptgraph.evidence.queries.named_units import without_own_unit
from pptgraph.evidence.queries.results import BLANK
from pptgraph.evidence.refreshing.spelling import factor_between, sign_before, size_of
from pptgraph.evidence.retrieval.passages import Passage
from pptgraph.i18n import Phrase
from pptgraph.layout.notation import MINUS
from pptgraph.richtext import plain

Cell = float | str | None
# A heading may leave such a scale unsaid.
_FACTORS = (1, 1e3, 1e4, 1e6, 1e8, 1e9)


class Grid(NamedTuple):
    rows: list[str]
    columns: list[str]
    cells: list[list[Cell]]
    """By row."""

    def turned(self) -> "Grid":
        return Grid(self.columns, self.rows, [list(cells) for cells in zip(*self.cells, strict=True)])

    def column(self, index: int) -> list[Cell]:
        return [cells[index] for cells in self.cells]


class Line(NamedTuple):
    """One series of a result."""

    passage: Passage
    name: str
    unit: str
    values: dict[str, float | None]

    def is_called(self, label: str) -> bool:
        """A chart leaves the unit out of a name."""
        return label in (self.name, without_own_unit(self.name, self.unit))


class Recipe(NamedTuple):
    """How a block was filled."""

    grid: Grid
    """With a row for each of the results' categories."""
    is_turned: bool
    """The block has a row for each series."""
    categories: list[str]
    lines: list[Line]

    @property
    def own_cells(self) -> dict[tuple[str, int], Cell]:
        """Those that differ from the results, by their category and the index of their line."""
        return {
            (category, index): cell
            for index, line in enumerate(self.lines)
            for category, cell in zip(self.categories, self.grid.column(index), strict=True)
            if not shows(cell, line.values.get(category))
        }


def lines_of(passage: Passage) -> list[Line]:
    result = passage.result
    if result is None or result.query is None:
        return []
    return [
        Line(passage, series.name, unit, dict(zip(result.categories, series.values, strict=True)))
        for series, unit in result.series_with_units
    ]


def recipe_of(block: Block, results: Sequence[Passage], language: str, may_have_own_cells: bool) -> Recipe | None:
    """The labels may have been translated or reworded, and the rows sorted or narrowed."""
    grid = _grid_of(block, language)
    if grid is None:
        return None
    lines = [line for passage in results for line in lines_of(passage)]
    recipes = []
    for is_turned, oriented in ((False, grid), (True, grid.turned())):
        for first in lines:
            categories = _categories_of(oriented, first)
            chosen = categories and _lines_for(oriented, categories, [first, *lines], may_have_own_cells)
            if categories and chosen and chosen[0] is first:
                recipes.append(Recipe(oriented, is_turned, categories, chosen))
    return max(recipes, key=_labels_kept, default=None)


def has_change_column(block: Block, language: str) -> bool:
    return isinstance(block, TableBlock) and block.columns[3:] == [Phrase("Change").on_slide(language)]


def shows(cell: Cell, value: float | None) -> bool:
    """Whether the cell is the value, perhaps rounded or in a scale that its heading names."""
    if cell is None or value is None:
        return cell is None and value is None
    if isinstance(cell, str):
        figures = figures_in(cell)
        if len(figures) != 1:
            return False
        (figure,) = figures
        is_negative = sign_before(cell, figure) in ("-", MINUS)
    elif is_exactly(cell, value):
        return True
    else:
        figure, is_negative = exact_figure(cell), cell < 0
    factor = factor_between(figure, value)
    is_near = abs(abs(value) / factor - size_of(figure)) <= figure.precision * figure.scale * 0.5001
    return factor in _FACTORS and is_near and (is_negative == (value < 0) or not figure.number)


def is_exactly(number: float, value: float) -> bool:
    return isclose(number, value, rel_tol=1e-9, abs_tol=1e-6) or number == rounded_for_reading(value)


def _grid_of(block: Block, language: str) -> Grid | None:
    cells: list[list[Cell]]
    match block:
        case ChartBlock():
            cells = [[series.value_at(row) for series in block.series] for row in range(len(block.categories))]
        case HeatBlock():
            cells = [list(row.values) for row in block.rows]
        case TableBlock():
            cells = [[None if cell in ("", BLANK) else plain(cell) for cell in row[1:]] for row in block.rows]
        case _:
            return None
    rows, columns = row_labels(block), column_labels(block)
    if has_change_column(block, language):
        columns, cells = columns[:-1], [row[:-1] for row in cells]
    is_whole = rows and columns and all(len(row) == len(columns) for row in cells)
    return Grid(rows, columns, cells) if is_whole else None


def _categories_of(grid: Grid, line: Line) -> list[str] | None:
    """Each row's category: that of its label, or else the only one left that has its value."""
    free = [category for category in line.values if category not in grid.rows]
    categories = []
    for label, cell in zip(grid.rows, grid.column(0), strict=True):
        if label in line.values:
            categories.append(label)
            continue
        fitting = [category for category in free if shows(cell, line.values[category])]
        fitting = [category for category in fitting if category and label.startswith(category)] or fitting
        if len(fitting) != 1:
            return None
        free.remove(fitting[0])
        categories.append(fitting[0])
    return categories if len(set(categories)) == len(categories) else None


def _lines_for(grid: Grid, categories: list[str], lines: Sequence[Line], may_have_own_cells: bool) -> list[Line] | None:
    chosen = []
    for index, name in enumerate(grid.columns):
        cells = grid.column(index)
        fitting = []
        for line in lines:
            agreeing = sum(shows(cell, line.values.get(key)) for cell, key in zip(cells, categories, strict=True))
            is_edited = may_have_own_cells and line.is_called(name) and 2 * agreeing >= len(cells)
            if not line.values.keys().isdisjoint(categories) and (agreeing == len(cells) or is_edited):
                fitting.append(line)
        if not fitting:
            return None
        chosen.append(next((line for line in fitting if line.is_called(name)), fitting[0]))
    return chosen


def _labels_kept(recipe: Recipe) -> tuple[int, int]:
    rows = sum(label == key for label, key in zip(recipe.grid.rows, recipe.categories, strict=True))
    columns = sum(line.is_called(label) for label, line in zip(recipe.grid.columns, recipe.lines, strict=True))
    return -len(recipe.own_cells), rows + columns
