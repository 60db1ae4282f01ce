"""The parts of a sketch, in the writer's own units with y upwards."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from pptgraph.models import FrozenModel
from pptgraph.roles import Role
from pptgraph.text import Line

MAX_POINTS = 24
# Sums of coordinates stay finite.
_FARTHEST = 1e100

PartForm = Literal["line", "arrow", "polygon", "circle", "ellipse", "angle", "point", "label"]
PartRole = Literal["main", "second", "plain", "guide"]
_Coordinate = Annotated[float, Field(ge=-_FARTHEST, le=_FARTHEST, allow_inf_nan=False)]
_Pair = Annotated[list[_Coordinate], Field(min_length=2, max_length=2)]

# The fewest different points of each form, the most points, and what they are.
_POINTS: dict[PartForm, tuple[int, int, str]] = {
    "line": (2, MAX_POINTS, "2 or more different points"),
    "arrow": (2, MAX_POINTS, "2 or more different points, from its tail to its tip"),
    "polygon": (3, MAX_POINTS, "3 or more different corners"),
    "circle": (1, 1, "1 point, its centre"),
    "ellipse": (2, 2, "2 points, opposite corners of its box"),
    "angle": (3, 3, "3 different points: one on an arm, the vertex, one on the other arm"),
    "point": (1, 1, "1 point"),
    "label": (1, 1, "1 point"),
}


class SketchPart(FrozenModel):
    """One line, shape or mark of a sketch."""

    form: PartForm
    points: Annotated[list[_Pair], Role.DATA] = Field(
        max_length=MAX_POINTS,
        description="[x, y] pairs. line, arrow: 2 or more, tip last; polygon: its corners in order; "
        "circle: its centre; ellipse: 2 opposite corners of its box; "
        "angle: a point on one arm, the vertex, a point on the other (it draws only the mark); point, label: 1",
    )
    radius: _Coordinate = Field(0, description="a circle's; otherwise 0")
    label: Line = Field("", description="a symbol, a value or 1 to 3 words, or ''. It is placed for you")
    role: PartRole = Field(
        "plain",
        description="main: what the title is about; second: what it is set against; plain: the setting; "
        "guide: dashed and unfilled, as an axis or an orbit is",
    )

    @model_validator(mode="after")
    def _check_geometry(self) -> Self:
        fewest, most, wanted = _POINTS[self.form]
        if len(set(map(tuple, self.points))) < fewest or len(self.points) > most:
            raise ValueError(f"the form {self.form} takes {wanted}")
        if self.form == "circle" and self.radius <= 0:
            raise ValueError("a circle's radius must be above 0")
        if self.form == "ellipse" and any(one == other for one, other in zip(*self.points, strict=True)):
            raise ValueError("an ellipse's corners must differ in both x and y")
        return self

    @property
    def extent(self) -> list[tuple[float, float]]:
        """The points whose box it fills. An angle's arms only give directions."""
        points = [(x, y) for x, y in self.points]
        if self.form == "circle":
            ((x, y),) = points
            return [(x - self.radius, y - self.radius), (x + self.radius, y + self.radius)]
        return points[1:2] if self.form == "angle" else points
