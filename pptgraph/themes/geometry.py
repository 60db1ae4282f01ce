"""Boxes and outlines, in design points: a slide is 540 of them high, whatever its real size."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from pptgraph.themes.colour import Colour

Preset = Literal["rect", "roundRect", "snip1Rect", "round2DiagRect", "ellipse", "diamond", "homePlate", "chevron"]
Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def middle(self) -> float:
        return self.y + self.h / 2

    @property
    def centre(self) -> float:
        return self.x + self.w / 2

    @classmethod
    def around(cls, x: float, y: float, radius: float) -> "Box":
        return cls(x - radius, y - radius, 2 * radius, 2 * radius)

    def less(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        return Box(self.x + left, self.y + top, self.w - left - right, self.h - top - bottom)

    def within(self, other: "Box") -> "Box":
        """The part that lies in the other box."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        return Box(x, y, max(0, min(self.right, other.right) - x), max(0, min(self.bottom, other.bottom) - y))

    def first(self, *, w: float | None = None, h: float | None = None) -> "Box":
        """The left `w` or the top `h` of the box."""
        return Box(self.x, self.y, self.w if w is None else w, self.h if h is None else h)

    def last(self, *, w: float | None = None, h: float | None = None) -> "Box":
        """The right `w` or the bottom `h` of the box."""
        return self.less(left=0 if w is None else self.w - w, top=0 if h is None else self.h - h)

    def band(self, height: float) -> "Box":
        """A strip of at most this height across the box's middle."""
        spare = max(0.0, self.h - height) / 2
        return self.less(top=spare, bottom=spare)

    def columns(self, count: int, gap: float = 0) -> list["Box"]:
        width = (self.w - gap * (count - 1)) / count
        return [Box(self.x + n * (width + gap), self.y, width, self.h) for n in range(count)]

    def rows(self, count: int, gap: float = 0) -> list["Box"]:
        height = (self.h - gap * (count - 1)) / count
        return [Box(self.x, self.y + n * (height + gap), self.w, height) for n in range(count)]

    def grid(self, count: int, across: int, gap: float) -> list["Box"]:
        """Cells in reading order. A short last row stretches, so that the grid has no hole."""
        rows = self.rows(-(-count // across), gap)
        return [cell for n, row in enumerate(rows) for cell in row.columns(min(across, count - n * across), gap)]


@dataclass(frozen=True)
class Look:
    """How a shape is drawn. `points`, as fractions of its box, make it a polygon (or, unfilled, a polyline)."""

    fill: Colour | None = None
    line: Colour | None = None
    line_width: float = 1
    preset: Preset = "rect"
    corner: float = 0
    points: tuple[Point, ...] = ()
