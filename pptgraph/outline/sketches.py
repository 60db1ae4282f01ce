"""A sketch from a table whose columns are form, points, label and role. The last two may be left out."""

from collections.abc import Sequence

from pptgraph.blocks.diagrams.sketch import SketchBlock
from pptgraph.blocks.diagrams.sketch_parts import SketchPart

_COLUMNS = ("form", "points", "label", "role")


def sketch_from(rows: Sequence[Sequence[str]]) -> SketchBlock | None:
    """None if a row under the header is no part of a sketch."""
    try:
        return SketchBlock(shapes=[_part(row) for row in rows[1:]])
    except ValueError:
        return None


def _part(row: Sequence[str]) -> SketchPart:
    """Points are written `0 0; 4 0`, and a circle's radius follows its centre: `0 0; 2`."""
    cells = dict(zip(_COLUMNS[: len(row)], row, strict=True))
    form = cells.get("form", "").lower()
    points = [[float(number) for number in pair.split()] for pair in cells.get("points", "").split(";")]
    (radius,) = points.pop() if form == "circle" else (0,)
    role = cells.get("role", "").lower() or "plain"
    fields = {"form": form, "points": points, "radius": radius, "label": cells.get("label", ""), "role": role}
    return SketchPart.model_validate(fields)
