"""Gives each label the best spot that is clear of the other labels and, if it can be, of the lines."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pptgraph.blocks.diagrams.sketch_layout.marks import Mark
from pptgraph.blocks.diagrams.sketch_layout.plane import centre_of, crosses, encloses, grown, holds, touch
from pptgraph.blocks.diagrams.sketch_layout.spots import Spot, Spots
from pptgraph.layout.context import NoRoom
from pptgraph.themes.geometry import Box, Point

# The labels with the least choice go first.
_ORDER = ("label", "angle", "point", "circle", "ellipse", "polygon", "arrow", "line")
_LINE_CLEARANCE = 2
_LABEL_CLEARANCE = 3
_FREE_TIP_RADIUS = 12
_WRAP_COST = 0.35
_CROSSING_COST = 5
# Labels that stand closer than this side by side read as one.
_WORD_GAP = 20
_CROWDING_COST = 0.7
# In another shape, a label could be taken for that shape's.
_TRESPASS_COST = 1.2
# What costs more than this is a flaw, which smaller type may mend.
_FAIR_COST = 2


class Label(NamedTuple):
    mark: Mark
    box: Box
    leader: list[Point]
    """The ends of a thin line from its mark, if it stands far from that."""
    flaw: float
    is_crossed: bool
    """No spot was clear, and a line runs through its box."""


def place_labels(marks: Sequence[Mark], sizes: Sequence[list[Point]], centre: Point, room: Box | None) -> list[Label]:
    """The labels in the order of their marks. `sizes` has the widths and heights that each can take, the best first.

    Raises NoRoom if one cannot stand in the room, clear of the others.
    """
    placed: dict[int, Label] = {}
    for index in sorted(range(len(marks)), key=lambda index: _ORDER.index(marks[index].part.form)):
        if sizes[index]:
            placed[index] = _Search(marks[index], marks, list(placed.values()), room).best(sizes[index], centre)
    return [placed[index] for index in sorted(placed)]


class _Search:
    """The search for one mark's label, among those that are already placed."""

    def __init__(self, mark: Mark, marks: Sequence[Mark], labels: list[Label], room: Box | None) -> None:
        self._mark = mark
        self._labels = labels
        self._room = room
        self._drawn = [other for other in marks if other.part.form != "label"]
        self._others = [other for other in self._drawn if other is not mark]
        # A shape that holds the mark is its setting, in which its label belongs too.
        self._foreign_areas = [other for other in self._others if other.is_filled and not _surrounds(other, mark)]

    def best(self, sizes: list[Point], centre: Point) -> Label:
        has_free_tip = self._has_free_tip()
        choices = [Spots(width, height, centre) for width, height in sizes]
        near = [
            spot._replace(cost=spot.cost + rank * _WRAP_COST)
            for rank, spots in enumerate(choices)
            for spot in spots.near(self._mark, has_free_tip)
        ]
        best = self._cheapest(near)
        if best.cost > _FAIR_COST:
            best = min(best, self._cheapest([spot for spots in choices for spot in spots.far(self._mark)]), key=_cost)
        if best.cost >= _CROSSING_COST:
            others = [spot for spots in choices for spot in spots.between_lines(self._mark)]
            best = min(best, self._cheapest(others), key=_cost)
        if best.cost == math.inf:
            raise NoRoom
        is_crossed = any(crosses(mark.outline, best.box) for mark in self._drawn)
        return Label(self._mark, best.box, _leader(best), max(0, best.cost - _FAIR_COST), is_crossed)

    def _cheapest(self, spots: list[Spot]) -> Spot:
        best = spots[0]._replace(cost=math.inf)
        for spot in sorted(spots, key=_cost):
            if spot.cost >= best.cost:
                break
            best = min(best, spot._replace(cost=spot.cost + self._penalty(spot)), key=_cost)
        return best

    def _penalty(self, spot: Spot) -> float:
        apart = grown(spot.box, _LABEL_CLEARANCE)
        if (self._room and not holds(self._room, spot.box)) or any(touch(apart, other.box) for other in self._labels):
            return math.inf
        clear = grown(spot.box, _LINE_CLEARANCE)
        crossings = sum(touch(mark.box, clear) and crosses(mark.outline, clear) for mark in self._drawn)
        crossings += sum(crosses(other.leader, clear) or crosses(_leader(spot), other.box) for other in self._labels)
        middle = centre_of(spot.box)
        trespasses = any(touch(area.box, clear) and encloses(area.outline, middle) for area in self._foreign_areas)
        row = spot.box.inset(left=-_WORD_GAP, right=-_WORD_GAP)
        # The labels of points stay in their row, as on a number line.
        crowds = self._mark.part.form != "point" and any(touch(row, other.box) for other in self._labels)
        return crossings * _CROSSING_COST + trespasses * _TRESPASS_COST + crowds * _CROWDING_COST

    def _has_free_tip(self) -> bool:
        """An arrow that points at nothing, such as a force or an axis, is named at its tip."""
        if self._mark.part.form != "arrow":
            return False
        around_tip = Box.around(*self._mark.points[-1], _FREE_TIP_RADIUS)
        return not any(crosses(other.outline, around_tip) for other in self._others)


def _surrounds(area: Mark, mark: Mark) -> bool:
    return holds(grown(area.box, 1), mark.box) and encloses(area.outline, centre_of(mark.box))


def _cost(spot: Spot) -> float:
    return spot.cost


def _leader(spot: Spot) -> list[Point]:
    if spot.leader_from is None:
        return []
    x, y = spot.leader_from
    box = grown(spot.box, _LINE_CLEARANCE)
    return [spot.leader_from, (min(max(x, box.x), box.right), min(max(y, box.y), box.bottom))]
