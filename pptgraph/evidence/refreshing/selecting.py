"""Which categories and series of the new results a chart or table is to show, and in which order."""

from collections.abc import Sequence
from itertools import pairwise

from pptgraph.evidence.queries.results import QueryResult
from pptgraph.evidence.refreshing.grids import Line, Recipe, lines_of
from pptgraph.evidence.refreshing.period_names import period_of
from pptgraph.evidence.refreshing.period_wording import PeriodMoves
from pptgraph.evidence.refreshing.succession import Succession

_MAX_SERIES = 6
_MAX_SERIES_AS_ROWS = 12


def result_of(line: Line) -> QueryResult:
    assert line.passage.result is not None
    return line.passage.result


def successor_of(line: Line, succession: Succession, moves: PeriodMoves) -> Line | None:
    passage = succession.rerun_of(line.passage)
    name = succession.series_name(line.passage, line.name, moves)
    successor = next((other for other in lines_of(passage) if other.name == name), None) if passage else None
    return successor._replace(unit=successor.unit or line.unit) if successor else None


def new_lines(
    recipe: Recipe, succession: Succession, moves: PeriodMoves, keeps_its_count: bool
) -> list[tuple[int | None, Line]] | None:
    """Each with the index of the line that it continues. A block that showed all of a result's series gains any new."""
    first = recipe.lines[0]
    passage = succession.rerun_of(first.passage)
    units = {line.unit for line in recipe.lines}
    old_family = [line.name for line in lines_of(first.passage) if line.unit in units]
    shows_them_all = all(line.passage is first.passage for line in recipe.lines) and len(old_family) == len(
        recipe.lines
    )
    takes_them_all = passage is not None and shows_them_all and not keeps_its_count
    successors = [successor_of(line, succession, PeriodMoves() if takes_them_all else moves) for line in recipe.lines]
    continued: list[tuple[int | None, Line]] = [(index, line) for index, line in enumerate(successors) if line]
    if passage is None or not takes_them_all:
        return continued if len(continued) == len(recipe.lines) else None

    known = {line.name for _index, line in continued} | {line.name for line in lines_of(first.passage)}
    added = [line for line in lines_of(passage) if line.name not in known and line.unit in {*units, ""}]
    lines = [*continued, *((None, line) for line in added)]
    most = max(len(recipe.lines), _MAX_SERIES_AS_ROWS if recipe.is_turned else _MAX_SERIES)
    if all(period_of(line.name) for _index, line in lines):
        order = [line.name for line in lines_of(passage)]
        return sorted(lines, key=lambda pair: order.index(pair[1].name))[-most:] or None
    return lines[:most] or None


def new_categories(recipe: Recipe, lines: Sequence[Line], moves: PeriodMoves, is_users: bool) -> list[str]:
    """All of them if it showed all. Otherwise the latest so many, the largest so many, or the same ones."""
    old, new = result_of(recipe.lines[0]), result_of(lines[0])
    shown, count = recipe.categories, len(recipe.categories)
    was_ranked = _descends(_sizes(recipe.lines[:1], shown))
    if set(shown) == set(old.categories):
        categories = list(new.categories)
    elif old.is_in_own_order and shown == old.categories[-count:]:
        categories = new.categories[-count:]
    elif was_ranked and not is_users and shown == _ranked(recipe.lines[:1], old.categories)[:count]:
        categories = _ranked(lines[:1], new.categories)[:count]
    else:
        categories = [key for label in shown if (key := moves.labels.get(label, label)) in new.categories]

    is_in_results_order = shown == [category for category in old.categories if category in shown]
    if recipe.is_turned or (old.is_in_own_order and is_in_results_order):
        return categories if is_in_results_order else _in_order_of(shown, categories)
    width = len(recipe.lines)
    by_one_line = [slice(index, index + 1) for index in range(width)] if is_users and width == len(lines) else []
    for part in [slice(0, 1), slice(None), *by_one_line]:
        sizes = _sizes(recipe.lines[part], shown)
        if _descends(sizes):
            return _ranked(lines[part], categories)
        if is_users and not is_in_results_order and _descends(sizes[::-1]):
            return _ranked(lines[part], categories)[::-1]
    return categories if is_in_results_order else _in_order_of(shown, categories)


def is_ranking_of_series(recipe: Recipe) -> bool:
    """Whether its rows are series, from the largest down. Amounts that lead to one another are in the query's order."""
    names = [line.name for line in recipe.lines]
    in_query = [line.name for line in lines_of(recipe.lines[0].passage) if line.name in names]
    is_ordered = names == in_query and not result_of(recipe.lines[0]).has_groups
    sizes = [line.values.get(recipe.categories[0]) or 0 for line in recipe.lines]
    return recipe.is_turned and not is_ordered and not all(map(period_of, names)) and _descends(sizes)


def _sizes(lines: Sequence[Line], categories: Sequence[str]) -> list[float]:
    return [sum(line.values.get(category) or 0 for line in lines) for category in categories]


def _descends(sizes: Sequence[float]) -> bool:
    return len(set(sizes)) > 1 and all(earlier >= later for earlier, later in pairwise(sizes))


def _ranked(lines: Sequence[Line], categories: Sequence[str]) -> list[str]:
    size_by_category = dict(zip(categories, _sizes(lines, categories), strict=True))
    return sorted(categories, key=size_by_category.__getitem__, reverse=True)


def _in_order_of(shown: Sequence[str], categories: Sequence[str]) -> list[str]:
    return [category for category in dict.fromkeys([*shown, *categories]) if category in categories]
