"""Writing the copy of its data that a chart's own XML keeps."""

import math
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from itertools import count

from pptgraph.deck.imported import ImportedChart, ImportedSeries, Origin, carried_origins
from pptgraph.imported.chart_reading import day_zero, is_of_points
from pptgraph.imported.chart_series import move_points
from pptgraph.imported.elements import every, first, made, number, put
from pptgraph.imported.workbooks import CellValue, Range
from pptgraph.richtext import plain
from pptgraph.templates.markup import Element

# The order of a series' children, as far as it is needed to add one.
_SERIES_ORDER = (
    *("tx", "spPr", "invertIfNegative", "pictureOptions", "marker", "explosion", "dPt", "dLbls", "trendline"),
    *("errBars", "cat", "val", "xVal", "yVal", "smooth", "shape", "bubbleSize", "bubble3D", "extLst"),
)


def write_caches(elements: list[Element], origins: list[Origin], old: ImportedChart, new: ImportedChart) -> list[Range]:
    """Rewrite what has changed in the elements of the new chart's series. Returns all that they need of a workbook."""
    is_renamed = (new.categories, new.groups) != (old.categories, old.groups)
    point_origins = carried_origins(old.categories, new.categories, range(len(old.categories)))
    free_columns = count(1 + len(new.groups) + bool(new.categories))
    ranges = []
    for element, series, origin in zip(elements, new.series, origins, strict=True):
        before = ImportedSeries() if origin is None else old.series[origin]
        if is_of_points(element):
            x_values = series.x_values or range(1, len(series.values) + 1)
            ranges.append(_range(element, "xVal", [x_values], (2, next(free_columns)), x_values != before.x_values))
        else:
            ranges.append(_range(element, "cat", _category_columns(element, new), (2, 1), is_renamed))
            move_points(element, point_origins)
        column = next(free_columns)
        is_new_name = origin is None or series.name != before.name
        ranges.append(_range(element, "tx", [[plain(series.name)]], (1, column), is_new_name))
        name = "yVal" if is_of_points(element) else "val"
        ranges.append(_range(element, name, [series.values], (2, column), series.values != before.values))
        if every(element, "c:bubbleSize"):
            sizes = [*series.sizes, *[None] * len(series.values)][: len(series.values)]
            ranges.append(_range(element, "bubbleSize", [sizes], (2, next(free_columns)), sizes != before.sizes))
    return [entry for entry in ranges if entry.holder is not None]


def _typed(text: str, element: Element) -> float | None:
    """The number that a category stands for, which for a date is a count of days."""
    if "-" in text[1:]:
        with suppress(ValueError):
            return (date.fromisoformat(text) - day_zero(element)).days
    value = number(text, math.nan)
    return value if math.isfinite(value) else None


def _category_columns(series: Element, chart: ImportedChart) -> Sequence[Sequence[CellValue]]:
    """Categories that were numbers or dates stay so if they still all are."""
    names = [plain(name) for name in chart.categories]
    values = [_typed(name, series) for name in names]
    are_numbers = all(value is not None or not name for value, name in zip(values, names, strict=True))
    if are_numbers and every(series, "c:cat/c:numRef | c:cat/c:numLit"):
        return [list(values)]
    return [*([plain(name) for name in level] for level in reversed(chart.groups)), list(names)]


def _range(
    series: Element, name: str, columns: Sequence[Sequence[CellValue]], place: tuple[int, int], is_changed: bool
) -> Range:
    """One of the series' references to the workbook. Its copy of the values is rewritten if they have changed."""
    holder = first(series, f"c:{name}")
    is_text = any(isinstance(value, str) for value in columns[-1])
    number_format = "" if is_text else str(first(holder, ".//c:formatCode/text()", "General"))
    if is_changed:
        formula = made("c:f", text=first(holder, "*/c:f/text()", ""))
        size = made("c:ptCount", val=len(columns[-1]))
        if len(columns) > 1:
            levels = [made("c:lvl", *_points(level)) for level in reversed(columns)]
            reference = made("c:multiLvlStrRef", formula, made("c:multiLvlStrCache", size, *levels))
        elif is_text:
            reference = made("c:strRef", formula, made("c:strCache", size, *_points(columns[0])))
        else:
            code = made("c:formatCode", text=number_format)
            reference = made("c:numRef", formula, made("c:numCache", code, size, *_points(columns[0])))
        holder = put(series, made(f"c:{name}", reference), _SERIES_ORDER[_SERIES_ORDER.index(name) + 1 :])
    return Range(holder, columns, place, is_changed, number_format)


def _points(values: Sequence[CellValue]) -> list[Element]:
    return [
        made("c:pt", made("c:v", text=value if isinstance(value, str) else repr(value).removesuffix(".0")), idx=index)
        for index, value in enumerate(values)
        if value not in (None, "")
    ]
