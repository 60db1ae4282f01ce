"""A connector in the preview."""

import math
from collections.abc import Sequence
from itertools import pairwise

from pptgraph.layout.connector import Connector, between
from pptgraph.rendering.svg.canvas import Canvas
from pptgraph.rendering.svg.paths import polygon_path, polyline_path
from pptgraph.themes.geometry import Point

# PowerPoint measures an arrowhead in thicknesses of its line, and takes no line to be thinner than this.
_ARROWHEAD_LENGTH = 5
_ARROWHEAD_WIDTH = 3
_MIN_THICKNESS = 2


def connector_svg(connector: Connector, canvas: Canvas) -> str:
    """Return the line and its arrowheads."""
    points = list(connector.points)
    length = _ARROWHEAD_LENGTH * max(_MIN_THICKNESS, connector.width)
    arrowheads = ""
    for has_arrow, end, neighbour in ((connector.has_start_arrow, 0, 1), (connector.has_arrow, -1, -2)):
        if has_arrow:
            tip = points[end]
            # The line stops at the arrowhead's base, or it would blunt the tip.
            points[end] = _towards(tip, points[neighbour], length)
            arrowheads += canvas.path(_arrowhead_path(points[end], tip), fill=connector.colour)
    path = _curve_path(points) if connector.curved and not connector.is_straight else polyline_path(points)
    return canvas.path(path, line=connector.colour, width=connector.width, dashed=connector.dashed) + arrowheads


def _towards(start: Point, goal: Point, distance: float) -> Point:
    length = math.dist(start, goal)
    return between(start, goal, distance / length) if length else start


def _arrowhead_path(base: Point, tip: Point) -> str:
    (base_x, base_y), (tip_x, tip_y) = base, tip
    slope = _ARROWHEAD_WIDTH / _ARROWHEAD_LENGTH / 2
    across_x = (base_y - tip_y) * slope
    across_y = (tip_x - base_x) * slope
    return polygon_path([tip, (base_x + across_x, base_y + across_y), (base_x - across_x, base_y - across_y)])


def _curve_path(points: Sequence[Point]) -> str:
    """PowerPoint's curve: an arc for each bend, which meets the next in the middle of the segment between them."""
    start, *bends, end = points
    joints = [start, *(between(bend, next_bend) for bend, next_bend in pairwise(bends)), end]
    path = polyline_path([start])
    for bend, (arc_start, arc_end) in zip(bends, pairwise(joints), strict=True):
        controls = (between(arc_start, bend), between(bend, arc_end), arc_end)
        path += "C" + " ".join(f"{x:.1f} {y:.1f}" for x, y in controls)
    return path
