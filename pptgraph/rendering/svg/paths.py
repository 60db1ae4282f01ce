"""The outlines of shapes as path data, the `d` attribute of an SVG path."""

import math
from collections.abc import Iterable

from pptgraph.layout.connector import between
from pptgraph.themes.geometry import Box, Point, Preset, ShapeStyle

# PowerPoint measures an arrowhead in thicknesses of its line, and takes no line to be thinner than this.
_ARROWHEAD_LENGTH = 5
_ARROWHEAD_WIDTH = 3
_WIDE_ARROWHEAD_WIDTH = 5
_MIN_THICKNESS = 2


def outline_path(look: ShapeStyle, box: Box) -> str:
    """Return the outline of a shape that has this look and fills this box."""
    if look.points:
        points = corners_of(look, box)
        return polygon_path(points) if look.fill else polyline_path(points)

    corner = min(look.corner, box.w / 2, box.h / 2)
    match look.preset:
        case "ellipse":
            return _ellipse_path(box)
        case "roundRect":
            return _four_round_corners_path(box, corner)
        case "round2DiagRect":
            return _two_round_corners_path(box, corner)
        case _:
            return polygon_path(_vertices(look.preset, box, corner))


def corners_of(look: ShapeStyle, box: Box) -> list[Point]:
    """Return where the look's points lie in this box."""
    return [(box.x + x * box.w, box.y + y * box.h) for x, y in look.points]


def arrowhead(before: Point, tip: Point, line_width: float, is_wide: bool = False) -> tuple[Point, str]:
    """Return the base and the outline of a line's arrowhead. The line stops at the base, or it would blunt the tip."""
    distance = math.dist(tip, before)
    length = _ARROWHEAD_LENGTH * max(_MIN_THICKNESS, line_width)
    base_x, base_y = base = between(tip, before, length / distance) if distance else tip
    tip_x, tip_y = tip
    slope = (_WIDE_ARROWHEAD_WIDTH if is_wide else _ARROWHEAD_WIDTH) / _ARROWHEAD_LENGTH / 2
    across_x = (base_y - tip_y) * slope
    across_y = (tip_x - base_x) * slope
    return base, polygon_path([tip, (base_x + across_x, base_y + across_y), (base_x - across_x, base_y - across_y)])


def polyline_path(points: Iterable[Point]) -> str:
    """Return an open line through the points."""
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)


def polygon_path(points: Iterable[Point]) -> str:
    """Return a closed outline through the points."""
    return polyline_path(points) + "Z"


def segment_path(start: Point, end: Point) -> str:
    """Return a straight line between two points."""
    start_x, start_y = start
    end_x, end_y = end
    return f"M{start_x} {start_y}L{end_x} {end_y}"


def _ellipse_path(box: Box) -> str:
    half_ellipse = f"a{box.w / 2} {box.h / 2} 0 1 0"
    return f"M{box.x} {box.middle}{half_ellipse} {box.w} 0{half_ellipse} {-box.w} 0"


def _four_round_corners_path(box: Box, radius: float) -> str:
    return (
        f"M{box.x} {box.y + radius}{_corner_arc(radius, box.x + radius, box.y)}"
        f"H{box.right - radius}{_corner_arc(radius, box.right, box.y + radius)}"
        f"V{box.bottom - radius}{_corner_arc(radius, box.right - radius, box.bottom)}"
        f"H{box.x + radius}{_corner_arc(radius, box.x, box.bottom - radius)}"
        "Z"
    )


def _two_round_corners_path(box: Box, radius: float) -> str:
    """Return a rectangle whose top left and bottom right corners are round."""
    return (
        f"M{box.x} {box.y + radius}{_corner_arc(radius, box.x + radius, box.y)}"
        f"H{box.right}"
        f"V{box.bottom - radius}{_corner_arc(radius, box.right - radius, box.bottom)}"
        f"H{box.x}"
        "Z"
    )


def _corner_arc(radius: float, end_x: float, end_y: float) -> str:
    """Return a clockwise quarter circle from the path's current point."""
    return f"A{radius} {radius} 0 0 1 {end_x} {end_y}"


def _vertices(preset: Preset, box: Box, corner: float) -> list[Point]:
    """Return the vertices of a preset that has straight sides. `corner` is the size of its cut or its arrowhead."""
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    arrow = [(left, top), (right - corner, top), (right, box.middle), (right - corner, bottom), (left, bottom)]
    match preset:
        case "snip1Rect":
            return [(left, top), (right - corner, top), (right, top + corner), (right, bottom), (left, bottom)]
        case "diamond":
            return [(box.centre, top), (right, box.middle), (box.centre, bottom), (left, box.middle)]
        case "homePlate":
            return arrow
        case "chevron":
            return [*arrow, (left + corner, box.middle)]
        case _:
            return [(left, top), (right, top), (right, bottom), (left, bottom)]
