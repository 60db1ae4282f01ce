"""Filling a waterfall again."""

from collections.abc import Sequence
from itertools import permutations
from typing import Any

from pptgraph.blocks.charts.chart import ChartBlock
from pptgraph.evidence.queries.showing import as_chart
from pptgraph.evidence.refreshing.filled import Refill, as_result, change_of
from pptgraph.evidence.refreshing.grids import (
    Line,
    is_exactly,
    lines_of,
)
from pptgraph.evidence.refreshing.period_wording import PeriodMoves
from pptgraph.evidence.refreshing.selecting import (
    result_of,
    successor_of,
)
from pptgraph.evidence.refreshing.succession import Succession
from pptgraph.evidence.retrieval.passages import Passage


def refill_waterfall(
    block: ChartBlock, results: Sequence[Passage], succession: Succession, moves: PeriodMoves
) -> Refill | None:
    """Its bars are calculated, so it is known by making each waterfall that the results allow."""
    for passage in filter(succession.is_outdated, results):
        lines = lines_of(passage)
        sizes = {abs(value or 0) for value in block.series[0].values}
        of_its_bars = [
            line
            for line in lines
            if any(is_exactly(size, abs(value or 0)) for size in sizes for value in line.values.values())
        ]
        in_one_unit = [
            [line for line in lines if line.unit == unit] for unit in dict.fromkeys(line.unit for line in lines)
        ]
        for chosen in [*([line] for line in lines), *map(list, permutations(lines, 2)), *in_one_unit, of_its_bars]:
            old = _waterfall(chosen, block.categories[-1]) if chosen else {}
            if (labels := _labels_of_bars(old, block)) is None:
                continue
            successors = [successor_of(line, succession, moves) for line in chosen]
            new = _waterfall([line for line in successors if line], block.categories[-1]) if all(successors) else {}
            return _as_refill(old, new, labels, chosen, block) if "totals" in new else None
    return None


def _waterfall(lines: Sequence[Line], total_label: str) -> dict[str, Any]:
    return as_chart(as_result(lines, result_of(lines[0]).categories), "waterfall", total_label)


def _labels_of_bars(fields: dict[str, Any], block: ChartBlock) -> dict[str, str] | None:
    """The block's label for each of these bars, if it has just these."""
    if "totals" not in fields or len(fields["categories"]) != len(block.categories):
        return None
    free = dict(zip(block.categories, block.series[0].values, strict=False))
    labels = {}
    for category, value in zip(fields["categories"], fields["series"][0]["values"], strict=True):
        fitting = [label for label, shown in free.items() if shown is not None and is_exactly(shown, value)]
        if not fitting:
            return None
        labels[category] = category if category in fitting else fitting[0]
        del free[labels[category]]
    return labels


def _as_refill(
    old: dict[str, Any], new: dict[str, Any], labels: dict[str, str], lines: list[Line], block: ChartBlock
) -> Refill:
    old_values, new_values = (
        dict(zip(one["categories"], one["series"][0]["values"], strict=True)) for one in (old, new)
    )
    series = block.series[0].copy_with(values=list(new_values.values()))
    fields = {name: [labels.get(label, label) for label in new[name]] for name in ("categories", "totals")}
    changes = [
        change_of(label, old_values.get(label), new_values.get(label), lines[0].unit)
        for label in {**new_values, **old_values}
        if old_values.get(label) != new_values.get(label)
    ]
    return Refill(fields | {"series": [series]}, lines, changes)
