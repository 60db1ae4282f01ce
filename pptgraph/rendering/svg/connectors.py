"""A connector in the preview."""

from collections.abc import Sequence
from itertools import pairwise

from pptgraph.layout.connector import Connector, between
from pptgraph.rendering.svg.canvas import Canvas
from pptgraph.rendering.svg.paths import arrowhead, polyline_path
from pptgraph.themes.geometry import Point


def connector_svg(connector: Connector, canvas: Canvas) -> str:
    """Return the line and its arrowheads."""
    points = list(connector.points)
    arrowheads = ""
    for has_arrow, end, neighbour in ((connector.has_start_arrow, 0, 1), (connector.has_arrow, -1, -2)):
        if has_arrow:
            points[end], head = arrowhead(points[neighbour], points[end], connector.width)
            arrowheads += canvas.path(head, fill=connector.colour)
    path = _curve_path(points) if connector.curved and not connector.is_straight else polyline_path(points)
    return canvas.path(path, line=connector.colour, width=connector.width, dashed=connector.dashed) + arrowheads


def _curve_path(points: Sequence[Point]) -> str:
    """PowerPoint's curve: an arc for each bend, which meets the next in the middle of the segment between them."""
    start, *bends, end = points
    joints = [start, *(between(bend, next_bend) for bend, next_bend in pairwise(bends)), end]
    path = polyline_path([start])
    for bend, (arc_start, arc_end) in zip(bends, pairwise(joints), strict=True):
        controls = (between(arc_start, bend), between(bend, arc_end), arc_end)
        path += "C" + " ".join(f"{x:.1f} {y:.1f}" for x, y in controls)
    return path
