"""What filling a block again gives."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pptgraph.evidence.amounts import amount_in_full
from pptgraph.evidence.queries.results import QueryResult
from pptgraph.evidence.refreshing.changes import FigureChange
from pptgraph.evidence.refreshing.grids import (
    Line,
)
from pptgraph.evidence.refreshing.selecting import (
    result_of,
)
from pptgraph.layout.notation import affixes_of
from pptgraph.parts import Series


class Refill(NamedTuple):
    fields: dict[str, Any]
    old_lines: list[Line]
    changes: list[FigureChange]
    own_cells: list[FigureChange] = []
    """The values that the user has set, and that stay although the data has others."""


def as_result(lines: Sequence[Line], categories: Sequence[str]) -> QueryResult:
    series = [Series(name=line.name, values=[line.values.get(key) for key in categories]) for line in lines]
    derived = [fact for line in lines for fact in result_of(line).derived if fact.series == line.name]
    units = [line.unit for line in lines]
    changes = {"categories": list(categories), "series": series, "units": units, "derived": derived}
    return result_of(lines[0]).model_copy(update=changes)


def amount_or_nothing(value: float | None, unit: str) -> str:
    """Money that has cents shows both of their digits."""
    amount = "" if value is None else amount_in_full(value, unit)
    has_one_decimal = amount[-2:-1] == "." and amount[-1].isdigit()
    return amount + "0" if has_one_decimal and affixes_of(unit)[0] else amount


def change_of(label: str, old: float | None, new: float | None, unit: str) -> FigureChange:
    return FigureChange(label=label, old=amount_or_nothing(old, unit), new=amount_or_nothing(new, unit))
