"""Boxes, and how shapes are drawn in them.

Lengths are in *design points*: a slide is 540 of them high, whatever its real size. The origin is the top left corner.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pptgraph.themes.colour import Colour

Preset = Literal["rect", "roundRect", "snip1Rect", "round2DiagRect", "ellipse", "diamond", "homePlate", "chevron"]
"""The built-in shapes of PowerPoint that we draw, by their names in the file format."""
Point = tuple[float, float]


class Box(NamedTuple):
    """An upright rectangle: its left edge, top edge, width and height."""

    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, x: float, y: float, radius: float) -> "Box":
        """The square that holds a circle with this centre and radius."""
        return cls(x - radius, y - radius, 2 * radius, 2 * radius)

    @classmethod
    def enclosing(cls, points: Sequence[Point]) -> "Box":
        """The smallest box that holds all the points."""
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    @property
    def right(self) -> float:
        """The x of the right edge."""
        return self.x + self.w

    @property
    def bottom(self) -> float:
        """The y of the bottom edge."""
        return self.y + self.h

    @property
    def middle(self) -> float:
        """The y halfway between the top and the bottom."""
        return self.y + self.h / 2

    @property
    def centre(self) -> float:
        """The x halfway between the left and the right."""
        return self.x + self.w / 2

    @property
    def area(self) -> float:
        """The width times the height."""
        return self.w * self.h

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        """The box with these margins taken off. A negative margin enlarges it."""
        return Box(self.x + left, self.y + top, self.w - left - right, self.h - top - bottom)

    def intersection(self, other: "Box") -> "Box":
        """The part that lies in the other box. It has no area if they do not overlap."""
        left = max(self.x, other.x)
        top = max(self.y, other.y)
        right = min(self.right, other.right)
        bottom = min(self.bottom, other.bottom)
        return Box(left, top, max(0, right - left), max(0, bottom - top))

    def start_part(self, *, w: float | None = None, h: float | None = None) -> "Box":
        """The part of width `w` at the left, of height `h` at the top, or both."""
        width = self.w if w is None else w
        height = self.h if h is None else h
        return Box(self.x, self.y, width, height)

    def end_part(self, *, w: float | None = None, h: float | None = None) -> "Box":
        """The part of width `w` at the right, of height `h` at the bottom, or both."""
        left_margin = 0 if w is None else self.w - w
        top_margin = 0 if h is None else self.h - h
        return self.inset(left=left_margin, top=top_margin)

    def band(self, height: float) -> "Box":
        """A strip of at most this height across the box's middle."""
        margin = max(0.0, self.h - height) / 2
        return self.inset(top=margin, bottom=margin)

    def columns(self, count: int, gap: float = 0) -> list["Box"]:
        """The box divided into equal columns, from left to right."""
        width = (self.w - gap * (count - 1)) / count
        return [Box(self.x + column * (width + gap), self.y, width, self.h) for column in range(count)]

    def rows(self, count: int, gap: float = 0) -> list["Box"]:
        """The box divided into equal rows, from top to bottom."""
        height = (self.h - gap * (count - 1)) / count
        return [Box(self.x, self.y + row * (height + gap), self.w, height) for row in range(count)]

    def grid(self, count: int, across: int, gap: float) -> list["Box"]:
        """The box divided into `count` cells in reading order, `across` to a row.

        A short last row stretches, so that the grid has no hole.
        """
        cells: list[Box] = []
        for row in self.rows(math.ceil(count / across), gap):
            cells_in_row = min(across, count - len(cells))
            cells += row.columns(cells_in_row, gap)
        return cells

    def as_fractions(self, point: Point) -> Point:
        """The point measured in fractions of the box: (0, 0) at its top left corner, (1, 1) at its bottom right."""
        x, y = point
        divisor = self.with_thickness()
        return (x - self.x) / divisor.w, (y - self.y) / divisor.h

    def with_thickness(self) -> "Box":
        """The box with 1 in place of a width or height of 0, as the box of a straight line has."""
        width = 1 if self.w == 0 else self.w
        height = 1 if self.h == 0 else self.h
        return self.start_part(w=width, h=height)


@dataclass(frozen=True)
class ShapeStyle:
    """How a shape is drawn. With no `fill` it is hollow, and with no `line` it has no outline."""

    fill: Colour | None = None
    line: Colour | None = None
    line_width: float = 1
    preset: Preset = "rect"
    corner: float = 0
    """The size of the preset's rounded, cut or pointed corner."""
    points: tuple[Point, ...] = ()
    """The corners of a polygon to draw in place of the preset, in fractions of the box. Unfilled, it is left open."""
    dashed: bool = False
    flipped: bool = False
    """The preset is drawn as in a mirror, so that an arrow points to the left."""
    has_arrow: bool = False
    """The open line through `points` ends in an arrowhead."""
