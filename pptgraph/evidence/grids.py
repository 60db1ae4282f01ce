"""Arrangements of a whole sheet: tables side by side, and the indented groups of a pivot table."""

from collections.abc import Iterator, Mapping
from itertools import pairwise, takewhile

from pptgraph.evidence.cells import Row, number_in
from pptgraph.evidence.totals import adds_up

_SAMPLE = 2000


def _cut(grid: list[Row], columns: list[int]) -> list[Row]:
    return [[row[n] if n < len(row) else None for n in columns] if row else row for row in grid]


def _full_rows(grid: list[Row]) -> dict[int, Row]:
    return {n: row for n, row in enumerate(grid) if len(row) - row.count(None) > 1}


def _are_apart(left: list[Row], right: list[Row]) -> bool:
    """A column that is only a spacer has no labels after it, and no header or rows of their own."""
    one, other = _full_rows(left), _full_rows(right)
    if not (one and other) or any(number_in(row[0]) for row in list(other.values())[:3]):
        return False
    if not all(any(map(number_in, row)) for row in (own[max(own)] for own in (one, other))):
        return False
    return one.keys() != other.keys() or bool(set(one[min(one)]) & set(other[min(other)]) - {None})


def side_by_side(grid: list[Row], used: list[int]) -> Iterator[list[Row]]:
    """Each table's part of the grid, without its empty columns."""
    gaps, start = [at for at, (before, own) in enumerate(pairwise(used), 1) if own > before + 1], 0
    for gap, end in pairwise([*gaps, len(used)]):
        if _are_apart(_cut(grid[:_SAMPLE], used[start:gap]), _cut(grid[:_SAMPLE], used[gap:end])):
            yield _cut(grid, used[start:gap])
            start = gap
    yield _cut(grid, used[start:])


def unfolded(grid: list[Row], indents: Mapping[int, int]) -> list[Row]:
    """A row that sums the indented rows under it becomes their label, in a new first column."""
    parents, groups = set(), dict[int, str]()
    for index in (own - 1 for own in indents if own and indents[own] > indents.get(own - 1, 0)):
        depth = indents.get(index, 0)
        under = list(takewhile(lambda own: indents.get(own, 0) > depth, range(index + 1, len(grid))))  # noqa: B023
        children = [grid[own] for own in under if indents[own] == indents[index + 1]]
        # The row of nothing lets a group have a single member.
        if any(adds_up(grid[index], [*children, []])):
            parents.add(index)
            label = next(str(cell) for cell in grid[index] if cell is not None)
            groups |= {own: f"{groups[own]} / {label}" if own in groups else label for own in under}
    return [[] if n in parents else [groups.get(n), *row] for n, row in enumerate(grid)] if parents else grid
