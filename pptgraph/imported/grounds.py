"""Keeping longer lines off the layout's artwork, over which a box of text often reaches unseen."""

from PIL import Image

from pptgraph.imported.elements import every, first, inherited
from pptgraph.imported.inheritance import TextFrame
from pptgraph.imported.measuring import set_text
from pptgraph.imported.shapes import PAINT, Shape
from pptgraph.templates.painting import Painting
from pptgraph.themes.geometry import Box

# A step of this many levels of grey between neighbouring points is an edge, and no gradient.
_EDGE = 40
_GAP = 8


def keep_off_artwork(shape: Shape, frame: TextFrame, old_lines: list[Box]) -> None:
    """Widen the insets where new lines would cross an edge in the artwork that the old ones stopped short of."""
    sheet, settings, lines = frame.sheet, first(frame.body, "a:bodyPr"), set_text(frame).inked
    has_own_ground = inherited(shape.lineage, PAINT) is not None or every(sheet.slide.element, "p:cSld/p:bg")
    if (
        has_own_ground
        or frame.turn
        or not (frame.wraps or shape.placeholder)
        or settings is None
        or not lines
        or not old_lines
    ):
        return
    old_left, old_right = min(line.x for line in old_lines), max(line.right for line in old_lines)
    left, right = min(line.x for line in lines), max(line.right for line in lines)
    if old_left <= left and right <= old_right:
        return
    ground = Painting(sheet.layout, sheet.scheme, sheet.page, sheet.scale).picture.convert("L")
    y = lines[0].middle
    if (edge := _first_edge(ground, range(round(old_left), round(left) - 1, -1), y)) is not None:
        settings.set("lIns", str(round((min(edge + _GAP, old_left) - frame.outer.x) / sheet.scale)))
    if (edge := _first_edge(ground, range(round(old_right), round(right) + 1), y)) is not None:
        settings.set("rIns", str(round((frame.outer.right - max(edge - _GAP, old_right)) / sheet.scale)))


def _first_edge(ground: Image.Image, way: range, y: float) -> int | None:
    if not 0 <= y < ground.height:
        return None
    row = ground.crop((0, int(y), ground.width, int(y) + 1)).tobytes()
    # An edge in a picture is spread over a few points.
    return next((x for x in way if 2 <= x < len(row) - 2 and abs(row[x - 2] - row[x + 2]) > _EDGE), None)
