"""Points, directions and outlines on the page. A direction is a point at distance 1 from the origin."""

import math
from collections.abc import Sequence
from itertools import pairwise

from pptgraph.themes.geometry import Box, Point

DOWN: Point = (0, 1)


def direction(start: Point, end: Point) -> Point:
    """The way from one point to another, or downwards if they are the same."""
    length = math.dist(start, end)
    return ((end[0] - start[0]) / length, (end[1] - start[1]) / length) if length else DOWN


def heading(radians: float) -> Point:
    return math.cos(radians), math.sin(radians)


def moved(point: Point, way: Point, distance: float) -> Point:
    return point[0] + way[0] * distance, point[1] + way[1] * distance


def agreement(one: Point, other: Point) -> float:
    """1 for the same direction, 0 for a right angle, and -1 for opposite ones."""
    return one[0] * other[0] + one[1] * other[1]


def centre_of(box: Box) -> Point:
    return box.centre, box.middle


def grown(box: Box, margin: float) -> Box:
    return box.inset(-margin, -margin, -margin, -margin)


def touch(one: Box, other: Box) -> bool:
    return (
        one.x <= other.x + other.w
        and other.x <= one.x + one.w
        and one.y <= other.y + other.h
        and other.y <= one.y + one.h
    )


def holds(outer: Box, inner: Box) -> bool:
    return outer.x <= inner.x and outer.y <= inner.y and inner.right <= outer.right and inner.bottom <= outer.bottom


def crosses(line: Sequence[Point], box: Box) -> bool:
    """Whether any stretch of the line through these points lies in the box."""
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    for (x1, y1), (x2, y2) in pairwise(line):
        if (x1 < left > x2) or (x1 > right < x2) or (y1 < top > y2) or (y1 > bottom < y2):
            continue
        sides = [(x2 - x1) * (y - y1) - (y2 - y1) * (x - x1) for x in (left, right) for y in (top, bottom)]
        if min(sides) <= 0 <= max(sides):
            return True
    return False


def encloses(ring: Sequence[Point], point: Point) -> bool:
    """Whether the point is inside an outline that ends where it starts."""
    x, y = point
    crossings = sum(
        (y1 > y) != (y2 > y) and x < x1 + (x2 - x1) * (y - y1) / (y2 - y1) for (x1, y1), (x2, y2) in pairwise(ring)
    )
    return crossings % 2 == 1


def centroid(ring: Sequence[Point]) -> Point:
    """The centre of the area within an outline that ends where it starts, or of its box if it has next to none."""
    area = x = y = 0.0
    for (x1, y1), (x2, y2) in pairwise(ring):
        cross = x1 * y2 - x2 * y1
        area += cross / 2
        x += (x1 + x2) * cross
        y += (y1 + y2) * cross
    return (x / (6 * area), y / (6 * area)) if abs(area) >= 1 else centre_of(Box.enclosing(ring))
