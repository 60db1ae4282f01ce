"""Where a mark's label could stand, and how much worse each spot is than the usual one."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from pptgraph.blocks.diagrams.sketch_layout.marks import DOT_RADIUS, Mark
from pptgraph.blocks.diagrams.sketch_layout.plane import (
    DOWN,
    agreement,
    centre_of,
    centroid,
    direction,
    encloses,
    heading,
    moved,
)
from pptgraph.layout.connector import between
from pptgraph.themes.geometry import Box, Point

_GAP = 5
_COMPASS = [heading(math.tau * step / 8) for step in range(8)]
_SHARES_OF_A_LINE = (0.5, 0.35, 0.65, 0.2, 0.8, 0.08, 0.92)
_SHARES_OF_AN_AREA = (0.15, 0.3, 0.5, 0.7, 0.85)
_LONGEST_SIDES = 6
_LEADER_LENGTHS = (24, 48, 80)
_ALL_LEADER_LENGTHS = (16, 28, 42, 60, 85, 120)
# They are those between the points of the compass, along which a figure's own lines mostly run.
_WAYS_BETWEEN = [heading(math.tau * step / 24) for step in range(24) if step % 3]
_STEPS_INTO_AN_ANGLE = range(0, 61, 6)
# Beyond this share of a turn from upright or level, a label meets its mark with a corner.
_CORNER_SHARE = 0.4

_INWARD_COST = 0.3
_DIAGONAL_COST = 0.3
_END_COST = 0.6
_OUTSIDE_COST = 1.0
_LEADER_COST = 2.2
_COST_PER_POINT = 0.012


class Spot(NamedTuple):
    cost: float
    box: Box
    leader_from: Point | None = None
    """The point of the mark that a thin line joins it to."""


class Spots:
    """The spots for a label of one size, in a figure with this centre."""

    def __init__(self, width: float, height: float, centre: Point) -> None:
        self._width = width
        self._height = height
        self._centre = centre

    def near(self, mark: Mark, has_free_tip: bool) -> Iterator[Spot]:
        match mark.part.form:
            case "label":
                yield Spot(0, self._at(mark.points[0]))
                yield from self._around(mark.points[0], 0, _END_COST)
            case "point":
                yield from self._around(mark.points[0], DOT_RADIUS + _GAP)
            case "angle":
                yield from self._in_angle(mark)
            case "line" | "arrow":
                yield from self._along(mark.outline)
                yield self._beyond(mark.outline[-2], mark.outline[-1], -_INWARD_COST if has_free_tip else _END_COST)
                yield self._beyond(mark.outline[1], mark.outline[0], _END_COST)
            case "polygon":
                yield from self._inside(mark)
                yield from self._along(mark.outline, _OUTSIDE_COST)
            case _:
                if mark.is_filled:
                    yield from self._inside(mark)
                yield from self._round(mark)

    def far(self, mark: Mark) -> Iterator[Spot]:
        """Those at the end of a leader."""
        return self._led(mark, _LEADER_LENGTHS, _COMPASS)

    def between_lines(self, mark: Mark) -> Iterator[Spot]:
        """Many more at the end of a leader, for a mark that lines hem in."""
        return self._led(mark, _ALL_LEADER_LENGTHS, _WAYS_BETWEEN)

    def _led(self, mark: Mark, lengths: Sequence[float], ways: Sequence[Point]) -> Iterator[Spot]:
        anchor = _anchor(mark)
        for length, way in product(lengths, ways):
            cost = _LEADER_COST + length * _COST_PER_POINT + self._inwardness(anchor, way)
            yield Spot(cost, self._off_point(anchor, way, length), anchor)

    def _inside(self, mark: Mark) -> Iterator[Spot]:
        box = mark.box
        if self._width > box.w or self._height > box.h:
            return
        middle = centroid(mark.outline)
        grid = [(box.x + box.w * x, box.y + box.h * y) for x, y in product(_SHARES_OF_AN_AREA, repeat=2)]
        for point in (middle, *grid):
            if encloses(mark.outline, point):
                yield Spot(math.dist(point, middle) / max(box.w, box.h), self._at(point))

    def _round(self, mark: Mark) -> Iterator[Spot]:
        """Outside an ellipse, and best over or under it."""
        x, y = centre_of(mark.box)
        for way in _COMPASS:
            edge = (x + way[0] * mark.box.w / 2, y + way[1] * mark.box.h / 2)
            cost = _OUTSIDE_COST + _INWARD_COST * abs(way[0]) + self._inwardness(edge, way) / 2
            yield Spot(cost, self._off_point(edge, way, _GAP))

    def _along(self, line: list[Point], base_cost: float = 0) -> Iterator[Spot]:
        sides = sorted(pairwise(line), key=lambda side: -math.dist(*side))[:_LONGEST_SIDES]
        longest = max(1, math.dist(*sides[0]))
        for (start, end), share in product(sides, _SHARES_OF_A_LINE):
            x, y = direction(start, end)
            point = between(start, end, share)
            cost = base_cost + 2 * abs(share - 0.5) + (1 - math.dist(start, end) / longest) / 2
            for way in ((y, -x), (-y, x)):
                yield Spot(cost + self._inwardness(point, way) / 2, self._off_line(point, way, _GAP))

    def _beyond(self, before: Point, end: Point, cost: float) -> Spot:
        return Spot(cost, self._off_point(end, direction(before, end), _GAP))

    def _in_angle(self, mark: Mark) -> Iterator[Spot]:
        """Between its arms as soon as they leave room, or else just outside an arm."""
        vertex, middle = mark.points[1], _anchor(mark)
        way = direction(vertex, middle)
        for step in _STEPS_INTO_AN_ANGLE:
            yield Spot(step * _COST_PER_POINT, self._off_line(middle, way, _GAP + step))
        for end in (mark.outline[0], mark.outline[-1]):
            x, y = direction(vertex, end)
            outwards = min((y, -x), (-y, x), key=lambda normal: agreement(normal, way))
            yield Spot(_OUTSIDE_COST, self._off_line(end, outwards, _GAP))

    def _around(self, point: Point, gap: float, base_cost: float = 0) -> Iterator[Spot]:
        for index, way in enumerate(_COMPASS):
            cost = base_cost + index % 2 * _DIAGONAL_COST + self._inwardness(point, way)
            yield Spot(cost, self._off_point(point, way, gap))

    def _inwardness(self, point: Point, way: Point) -> float:
        """The cost of facing the figure's centre. Of two ways that are as good, the lower wins."""
        outwards = direction(self._centre, moved(point, DOWN, 1))
        return _INWARD_COST * (1 - agreement(outwards, way))

    def _off_line(self, point: Point, way: Point, gap: float) -> Box:
        """The box that keeps this gap from a line that runs through the point, across the way."""
        reach = (abs(way[0]) * self._width + abs(way[1]) * self._height) / 2
        return self._at(moved(point, way, gap + reach))

    def _off_point(self, point: Point, way: Point, gap: float) -> Box:
        x, y = moved(point, way, gap)
        across, down = (max(-1, min(1, share / _CORNER_SHARE)) for share in way)
        return self._at((x + across * self._width / 2, y + down * self._height / 2))

    def _at(self, centre: Point) -> Box:
        return Box(centre[0] - self._width / 2, centre[1] - self._height / 2, self._width, self._height)


def _anchor(mark: Mark) -> Point:
    """The point that stands for the mark."""
    if mark.part.form in ("line", "arrow"):
        return between(*max(pairwise(mark.outline), key=lambda side: math.dist(*side)))
    if mark.part.form == "angle":
        return mark.outline[len(mark.outline) // 2]
    if mark.is_area and not mark.is_filled:
        return mark.outline[0]
    return centroid(mark.outline)
