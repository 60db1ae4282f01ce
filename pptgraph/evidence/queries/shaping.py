"""From a query's rows to series over categories, which is how a chart or a table shows them."""

import math
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import Any, NamedTuple

from pptgraph.evidence.amounts import PERCENT
from pptgraph.evidence.queries.calendar import Timeline
from pptgraph.evidence.queries.facts import Measure, timeline_with
from pptgraph.evidence.queries.named_units import unit_named_by
from pptgraph.evidence.queries.quantities import PRODUCT_SIGN, RATIO, RATIO_DIFFERENCE, Quantity
from pptgraph.evidence.queries.query import QueryError
from pptgraph.evidence.queries.results import BLANK
from pptgraph.evidence.sheet import format_number
from pptgraph.text import join_nonempty, one_line, truncate

_MAX_SERIES = 24
_MAX_SPLITS = 8
_MAX_LABEL_LENGTH = 80
_DECIMALS = 6
_CENTS_SUFFICE_FROM = 10_000
# From here on, fifteen digits do not reach beyond the cents.
_MAX_ROUNDED = 1e12

Row = tuple[Any, ...]


class Shape(NamedTuple):
    by: str
    """What the categories are."""
    measures: list[Measure]
    """They all have the same categories, in the same order."""


def shape(names: list[str], rows: list[Row], quantities: list[Quantity], timelines: Sequence[Timeline]) -> Shape:
    """Columns of labels give the categories. If there are several, the last may split each number into series.

    Periods are put in the calendar's order. Raises QueryError if there is nothing to show, or a number is invented.
    """
    numeric = [index for index, quantity in enumerate(quantities) if _holds_numbers(rows, index, quantity)]
    if not numeric:
        raise QueryError("it gives no number: check the labels in its conditions, and select an amount or a count")
    for index in numeric:
        _check_is_calculated(names[index], quantities[index])
    labelling = [index for index in range(len(names)) if index not in numeric and _has_values(rows, index, quantities)]
    labels = [[_label(row[index]) for index in labelling] for row in rows]
    is_split = _can_be_split(labels)
    keys = [(" / ".join(parts[:-1]), parts[-1]) if is_split else (" / ".join(parts), "") for parts in labels]
    if len(set(keys)) < len(keys):
        raise QueryError("several rows have the same labels: group them, or add a column that tells them apart")

    row_by_key = dict(zip(keys, rows, strict=True))
    categories = _in_order([category for category, _split in keys], timelines)
    splits = _in_order([split for _category, split in keys], timelines)
    if len(numeric) * len(splits) > _MAX_SERIES:
        raise QueryError(f"it gives more than {_MAX_SERIES} series: ask for less at once")
    measures = []
    for index in numeric:
        quantity = quantities[index]
        unit = _unit_of(names[index], quantity)
        for split in splits:
            cells = {category: row_by_key.get((category, split)) for category in categories}
            values = {category: _number(row[index]) if row else None for category, row in cells.items()}
            name = split if split and len(numeric) == 1 else join_nonempty(_label(names[index]), split, by=", ")
            if not split and timeline_with([name], timelines):  # A column for each period is a split by another name.
                measures.append(Measure(name, unit, values, quantity.is_additive, unit, split=name))
            else:
                measures.append(Measure(name, unit, values, quantity.is_additive, names[index], split))
    if len({measure.name for measure in measures}) < len(measures):
        raise QueryError("two columns have the same name")
    category_columns = labelling[:-1] if is_split else labelling
    return Shape(" / ".join(_label(names[index]) for index in category_columns), measures)


def _unit_of(name: str, quantity: Quantity) -> str:
    """That which follows from the tables, or else that which the name gives. A fraction is no percentage."""
    named = unit_named_by(name)
    if quantity.unit in (RATIO, RATIO_DIFFERENCE):
        return "" if named == PERCENT else named
    return named if not quantity.unit or PRODUCT_SIGN in quantity.unit else quantity.unit


def _holds_numbers(rows: list[Row], index: int, quantity: Quantity) -> bool:
    return not quantity.is_label and any(type(row[index]) in (int, float, Decimal) for row in rows)


def _has_values(rows: list[Row], index: int, quantities: list[Quantity]) -> bool:
    """A calculated column that is all NULL is neither a label nor a series."""
    return quantities[index].is_label or any(row[index] is not None for row in rows)


def _check_is_calculated(name: str, quantity: Quantity) -> None:
    if quantity.invented:
        number = format_number(min(quantity.invented))
        raise QueryError(
            f"{name!r} uses the number {number}, which is not from the tables: "
            "calculate it from them, or list it in assumptions. A key for sorting belongs only in ORDER BY"
        )
    if not quantity.is_from_data:
        raise QueryError(f"{name!r} is not calculated from the tables")
    if quantity.is_hundredfold:
        raise QueryError(f"{name!r} is multiplied by 100 and is no ratio: write a percentage as 100 * a / b")


def _can_be_split(labels: list[list[str]]) -> bool:
    """Whether the last label is a second grouping, and not a further description of the first."""
    if len(labels[0]) < 2:
        return False
    groups = {tuple(parts[:-1]) for parts in labels}
    splits = {parts[-1] for parts in labels}
    fills_a_grid = 2 * len(labels) > len(groups) * len(splits)
    return len(groups) < len(labels) and len(splits) <= _MAX_SPLITS and fills_a_grid


def _in_order(labels: list[str], timelines: Sequence[Timeline]) -> list[str]:
    distinct = list(dict.fromkeys(labels))
    timeline = timeline_with(distinct, timelines)
    return sorted(distinct, key=timeline.labels.index) if timeline else distinct


def _label(value: object) -> str:
    if value is None:
        return BLANK
    text = format_number(value) if isinstance(value, float) else str(value)
    return truncate(one_line(text), _MAX_LABEL_LENGTH) or BLANK


def _number(value: Any) -> float | None:
    """A division by zero gives no value."""
    if value is None or not math.isfinite(value):
        return None
    decimals = _DECIMALS if abs(value) < _CENTS_SUFFICE_FROM else 2
    if not 1 <= abs(value) < _MAX_ROUNDED:
        return float(value)
    # A half goes up, as in a spreadsheet, whichever side of it the sum of floats has fallen on.
    return float(Decimal(f"{float(value):.15g}").quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP))
