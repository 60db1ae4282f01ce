"""The outlines of shapes: presets, which are PowerPoint's built-in outlines, and custom paths."""

from collections.abc import Iterable
from dataclasses import replace

from pptgraph.layout.placed import Insets
from pptgraph.rendering.pptx.drawing import percentage
from pptgraph.themes.geometry import Box, ShapeStyle

PathStep = tuple[str, list[int]]
"""The letter of an SVG path command and its coordinates, such as `("L", [10, 20])`."""

_PATH_ELEMENTS = {"M": "a:moveTo", "L": "a:lnTo", "C": "a:cubicBezTo", "Q": "a:quadBezTo", "Z": "a:close"}
# A path's coordinates are whole numbers, so a polygon is drawn on a fine grid.
_POLYGON_GRID = 100_000
# How far the middle of a rounded corner lies inside the box, as a share of its radius: 1 - cos 45°.
_ROUNDED_CORNER_DEPTH = 0.29289


def geometry_xml(look: ShapeStyle, box: Box) -> str:
    """Return the outline of a shape that has this look and fills this box."""
    if look.points:
        return custom_geometry_xml(_polygon_steps(look), _POLYGON_GRID, is_filled=look.fill is not None)
    return f'<a:prstGeom prst="{look.preset}"><a:avLst>{_adjustments_xml(look, box)}</a:avLst></a:prstGeom>'


def custom_geometry_xml(steps: Iterable[PathStep], grid_size: int, *, is_filled: bool) -> str:
    """Return an outline made of path steps. Their coordinates run from 0 to `grid_size` across the shape's box."""
    path = "".join(step_xml(command, coordinates) for command, coordinates in steps)
    fill_mode = "norm" if is_filled else "none"
    return f"""
        <a:custGeom>
          <a:avLst/><a:gdLst/><a:ahLst/><a:cxnLst/>
          <a:rect l="0" t="0" r="r" b="b"/>
          <a:pathLst>
            <a:path w="{grid_size}" h="{grid_size}" fill="{fill_mode}">{path}</a:path>
          </a:pathLst>
        </a:custGeom>"""


def preset_insets(look: ShapeStyle, box: Box) -> Insets:
    """Return the margins that PowerPoint itself keeps between a preset's box and its text."""
    if look.flipped:
        insets = preset_insets(replace(look, flipped=False), box)
        return insets._replace(left=insets.right, right=insets.left)
    match look.preset:
        case "roundRect" | "round2DiagRect":
            depth = look.corner * _ROUNDED_CORNER_DEPTH
            return Insets(depth, depth, depth, depth)
        case "ellipse":
            across = box.w / 2 * _ROUNDED_CORNER_DEPTH
            down = box.h / 2 * _ROUNDED_CORNER_DEPTH
            return Insets(across, down, across, down)
        case "diamond":
            return Insets(box.w / 4, box.h / 4, box.w / 4, box.h / 4)
        case "snip1Rect":
            return Insets(top=look.corner / 2, right=look.corner / 2)
        case "homePlate":
            return Insets(right=look.corner / 2)
        case "chevron":
            return Insets(left=look.corner, right=look.corner)
        case _:
            return Insets()


def _adjustments_xml(look: ShapeStyle, box: Box) -> str:
    """Return the size of a preset's corner or arrowhead, which is a share of the box's shorter side."""
    shorter_side = max(1, min(box.w, box.h))
    corner = percentage(min(0.5, look.corner / shorter_side))
    match look.preset:
        case "roundRect" | "snip1Rect" | "homePlate" | "chevron":
            return f'<a:gd name="adj" fmla="val {corner}"/>'
        case "round2DiagRect":
            return f'<a:gd name="adj1" fmla="val {corner}"/><a:gd name="adj2" fmla="val 0"/>'
        case _:
            return ""


def _polygon_steps(look: ShapeStyle) -> list[PathStep]:
    start, *others = [[round(x * _POLYGON_GRID), round(y * _POLYGON_GRID)] for x, y in look.points]
    steps = [("M", start)]
    steps += [("L", point) for point in others]
    if look.fill:
        steps.append(("Z", []))
    return steps


def step_xml(command: str, coordinates: list[int]) -> str:
    """Return one step of a path."""
    tag = _PATH_ELEMENTS[command]
    points = zip(coordinates[0::2], coordinates[1::2], strict=True)
    points_xml = "".join(f'<a:pt x="{x}" y="{y}"/>' for x, y in points)
    return f"<{tag}>{points_xml}</{tag}>"
