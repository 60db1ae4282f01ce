"""Filling a chart, a table or a heat table again, from the results that its queries give now."""

from collections.abc import Sequence
from typing import Any

from pptgraph.blocks.base import Block
from pptgraph.blocks.charts.chart import ChartBlock
from pptgraph.blocks.data import column_labels, row_labels
from pptgraph.evidence.refreshing.filled import Refill
from pptgraph.evidence.refreshing.filler import Filler
from pptgraph.evidence.refreshing.grids import (
    has_change_column,
    recipe_of,
)
from pptgraph.evidence.refreshing.period_wording import PeriodMoves
from pptgraph.evidence.refreshing.selecting import (
    is_ranking_of_series,
    new_categories,
    new_lines,
)
from pptgraph.evidence.refreshing.succession import Succession
from pptgraph.evidence.refreshing.waterfalls import refill_waterfall
from pptgraph.evidence.retrieval.passages import Passage

DATA_FIELDS = ("categories", "series", "columns", "rows", "totals", "partial")
"""Those of a block that are filled here."""


def refill(
    block: Block, results: Sequence[Passage], succession: Succession, moves: PeriodMoves, is_users: bool
) -> Refill | None:
    """None if the block does not show these old results, or their successors cannot fill it."""
    if isinstance(block, ChartBlock) and block.chart == "waterfall":
        return refill_waterfall(block, results, succession, moves)
    recipe = recipe_of(block, results, moves.language, may_have_own_cells=is_users)
    if recipe is None or not any(succession.is_outdated(line.passage) for line in recipe.lines):
        return None
    numbered = new_lines(recipe, succession, moves, keeps_its_count=has_change_column(block, moves.language))
    categories = new_categories(recipe, [line for _index, line in numbered], moves, is_users) if numbered else []
    if not numbered or not categories:
        return None
    if is_ranking_of_series(recipe):
        numbered.sort(key=lambda pair: -(pair[1].values.get(categories[0]) or 0))
    filler = Filler(block, recipe, numbered, categories, moves)
    return Refill(filler.fields(), recipe.lines, filler.changes(), filler.own_cells())


def with_refill(block: Block, filled: Refill) -> Block:
    """A highlight or a note stays with its category, and goes if that does."""
    block = block.copy_with(**filled.fields)
    labels = {*row_labels(block), *column_labels(block)}
    changes: dict[str, Any] = {}
    if (highlight := getattr(block, "highlight", "")) and highlight not in labels:
        changes["highlight"] = next((label for label in labels if label.startswith(f"{highlight} (")), "")
    if isinstance(block, ChartBlock):
        changes["notes_at_points"] = [note for note in block.notes_at_points if note.category in labels]
    return block.copy_with(**changes)
