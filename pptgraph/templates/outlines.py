"""A shape's outline as polygons, in fractions of its box."""

import math
from itertools import pairwise
from typing import Any

from pptgraph.templates.scheme import find, first, tag_of
from pptgraph.themes.geometry import Point

_STEPS = [n / 8 for n in range(1, 9)]
RECTANGLE: list[Point] = [(0, 0), (1, 0), (1, 1), (0, 1)]
_LINE: list[Point] = [(0, 0), (1, 1)]
_PRESETS: dict[str, list[Point]] = {
    "ellipse": [(0.5 + math.cos(n * math.tau / 40) / 2, 0.5 + math.sin(n * math.tau / 40) / 2) for n in range(40)],
    "rtTriangle": [(0, 0), (1, 1), (0, 1)],
    "diamond": [(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)],
    "line": _LINE,
    "straightConnector1": _LINE,
}


def _on_curve(points: list[Point], t: float) -> Point:
    while len(points) > 1:
        points = [(a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t) for a, b in pairwise(points)]
    return points[0]


def _traced(path: Any, width: float, height: float) -> list[list[Point]]:
    """Raises ValueError where a point is a formula."""
    polygons: list[list[Point]] = []
    for step in find(path, "*"):
        points = [(float(own.get("x")) / width, float(own.get("y")) / height) for own in find(step, "a:pt")]
        if tag_of(step) == "moveTo" or not polygons:
            polygons.append(points)
        elif tag_of(step) == "arcTo":
            across, down, start, sweep = (float(step.get(name)) for name in ("wR", "hR", "stAng", "swAng"))
            angles = [math.radians((start + sweep * t) / 60_000) for t in (0, *_STEPS)]
            (x, y), arc = (
                polygons[-1][-1],
                [(across / width * math.cos(a), down / height * math.sin(a)) for a in angles],
            )
            polygons[-1] += [(x + a - arc[0][0], y + b - arc[0][1]) for a, b in arc]
        elif points:
            polygons[-1] += [_on_curve([polygons[-1][-1], *points], t) for t in (_STEPS if points[1:] else [1])]
    return [own for own in polygons if len(own) > 1]


def outline_of(properties: Any, aspect: float) -> list[list[Point]]:
    """A preset that is not known here counts as its whole box, which errs on the side of keeping clear of it."""
    if paths := find(properties, "a:custGeom/a:pathLst/a:path"):
        extent = [float(first(properties, f"a:xfrm/a:ext/@{name}") or 0) or 1 for name in ("cx", "cy")]
        try:
            return [
                polygon
                for path in paths
                for polygon in _traced(path, float(path.get("w", 0)) or extent[0], float(path.get("h", 0)) or extent[1])
            ]
        except ValueError:
            return [RECTANGLE]
    preset, guide = first(properties, "a:prstGeom/@prst"), first(properties, "a:prstGeom/a:avLst/a:gd/@fmla") or ""
    share = int(guide[4:]) / 100_000 if guide[4:].isdigit() else 0.25 if preset == "parallelogram" else 0.5
    slant = min(1, share * min(1, 1 / aspect))
    adjusted: dict[str, list[Point]] = {
        "triangle": [(share, 0), (1, 1), (0, 1)],
        "parallelogram": [(slant, 0), (1, 0), (1 - slant, 1), (0, 1)],
        "homePlate": [(0, 0), (1 - slant, 0), (1, 0.5), (1 - slant, 1), (0, 1)],
    }
    return [(_PRESETS | adjusted).get(preset, RECTANGLE)]
