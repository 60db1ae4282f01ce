"""A sketch's parts on the page, at one scale for both axes."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pptgraph.blocks.diagrams.sketch_layout.plane import centre_of, direction, heading, moved
from pptgraph.blocks.diagrams.sketch_parts import SketchPart
from pptgraph.themes.geometry import Box, Point

DOT_RADIUS = 4
_RING_STEPS = 32
_ARC_STEPS = 16
_ARC_RADIUS = 32
# A narrow angle's arc lies further out, so that it has about this length.
_ARC_LENGTH = 22
_MAX_ARC_RADIUS = 64
_MIN_ARC_RADIUS = 14
_MAX_SHARE_OF_ARM = 0.6
_ARC_SPACING = 7
_SQUARE_SIDE = 13
_RIGHT_ANGLE_TOLERANCE = math.radians(1)
# A figure that is smaller than this in the writer's units counts as one point.
_LEAST_EXTENT = 1e-100


class Mark(NamedTuple):
    """One part as it is drawn."""

    part: SketchPart
    points: list[Point]
    """Where the part's own points are."""
    outline: list[Point]
    """The line that is drawn. That of a closed shape ends where it starts."""
    box: Box

    @property
    def is_area(self) -> bool:
        return self.part.form in ("polygon", "circle", "ellipse")

    @property
    def is_filled(self) -> bool:
        return self.is_area and self.part.role != "guide"


def marks_in(parts: Sequence[SketchPart], room: Box) -> tuple[list[Mark], Box]:
    """The parts, as large as they can be in the middle of the room, and the box that their coordinates span there."""
    extent = Box.enclosing([point for part in parts for point in part.extent])
    lengths = ((room.w, extent.w), (room.h, extent.h))
    scale = min((available / length for available, length in lengths if length > _LEAST_EXTENT), default=1)

    def on_page(point: Sequence[float]) -> Point:
        return room.centre + (point[0] - extent.centre) * scale, room.middle - (point[1] - extent.middle) * scale

    marks: list[Mark] = []
    for part in parts:
        marks.append(_mark(part, on_page, marks))
    return marks, Box(*on_page((extent.x, extent.bottom)), extent.w * scale, extent.h * scale)


def _mark(part: SketchPart, on_page: Callable[[Sequence[float]], Point], earlier: list[Mark]) -> Mark:
    points = [on_page(point) for point in part.points]
    match part.form:
        case "polygon":
            outline = points if points[0] == points[-1] else [*points, points[0]]
        case "circle" | "ellipse":
            outline = _ring(Box.enclosing([on_page(corner) for corner in part.extent]))
        case "point":
            outline = _ring(Box.around(*points[0], DOT_RADIUS))
        case "angle":
            at_same_vertex = sum(mark.part.form == "angle" and mark.points[1] == points[1] for mark in earlier)
            outline = _angle_mark(points, at_same_vertex % 3 * _ARC_SPACING)
        case _:
            outline = points
    return Mark(part, points, outline, Box.enclosing(outline))


def _ring(box: Box) -> list[Point]:
    """An ellipse that is too small to see is as large as a dot."""
    x, y = centre_of(box)
    across, down = (DOT_RADIUS, DOT_RADIUS) if max(box.w, box.h) < 2 * DOT_RADIUS else (box.w / 2, box.h / 2)
    ways = [heading(math.tau * step / _RING_STEPS) for step in (*range(_RING_STEPS), 0)]
    return [(x + across * right, y + down * below) for right, below in ways]


def _angle_mark(points: list[Point], extra_radius: float) -> list[Point]:
    """Two sides of a square in a right angle, and otherwise an arc, the shorter way round."""
    first, vertex, last = points
    one, other = direction(vertex, first), direction(vertex, last)
    start = math.atan2(one[1], one[0])
    sweep = math.remainder(math.atan2(other[1], other[0]) - start, math.tau)
    if abs(abs(sweep) - math.pi / 2) <= _RIGHT_ANGLE_TOLERANCE:
        corner = moved(vertex, one, _SQUARE_SIDE)
        return [corner, moved(corner, other, _SQUARE_SIDE), moved(vertex, other, _SQUARE_SIDE)]
    wanted = max(_ARC_RADIUS, _ARC_LENGTH / max(abs(sweep), _ARC_LENGTH / _MAX_ARC_RADIUS))
    arm = min(math.dist(vertex, first), math.dist(vertex, last))
    radius = max(_MIN_ARC_RADIUS, min(wanted, arm * _MAX_SHARE_OF_ARM)) + extra_radius
    return [moved(vertex, heading(start + sweep * step / _ARC_STEPS), radius) for step in range(_ARC_STEPS + 1)]
