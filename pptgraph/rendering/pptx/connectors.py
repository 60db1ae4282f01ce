"""A connector that is glued to the shapes at its ends.

PowerPoint's connectors run from the top left corner of their frame to the bottom right, and set out horizontally. Every
other route is one of these, turned and flipped. *Local* points are measured from the start, along the turned frame.

LibreOffice discards a connector's bends and finds its own route, through whatever is in the way. So a connector that it
would redraw is written as alternate content: glued for PowerPoint, and as a plain line of the same course for the rest.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

from pptgraph.layout.connector import Connector, End, Site
from pptgraph.layout.mirroring import OPPOSITE_SITE
from pptgraph.layout.placed import Shape
from pptgraph.rendering.pptx.drawing import NAMESPACES, Drawing, fill_xml, percentage
from pptgraph.rendering.pptx.geometry import geometry_xml
from pptgraph.themes.geometry import Point, Preset, ShapeStyle

_USUAL_SITES: dict[Site, int] = {"top": 0, "left": 1, "bottom": 2, "right": 3}
_SITES_FROM_THE_RIGHT: dict[Site, int] = {"right": 0, "bottom": 1, "left": 2, "top": 3}
# The numbers of the connection sites, for the presets that do not have the usual ones.
_SITES: dict[Preset, dict[Site, int]] = {
    "ellipse": {
        "top": 0,
        "top_left": 1,
        "left": 2,
        "bottom_left": 3,
        "bottom": 4,
        "bottom_right": 5,
        "right": 6,
        "top_right": 7,
    },
    "snip1Rect": _SITES_FROM_THE_RIGHT,
    "round2DiagRect": _SITES_FROM_THE_RIGHT,
}
_UNITS_PER_DEGREE = 60_000
# A bend is placed in fractions of the frame, so the frame of a U whose ends are level must still have a size.
_MIN_BENT_EXTENT = 0.1
_HALFWAY_TOLERANCE = 0.5
_COMPATIBILITY = 'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
# PowerPoint has known this namespace since 2013, and LibreOffice does not claim to.
_REQUIRES_POWERPOINT = 'xmlns:a15="http://schemas.microsoft.com/office/drawing/2012/main" Requires="a15"'


class GlueTarget(NamedTuple):
    shape_id: int
    shape: Shape


def connector_xml(drawing: Drawing, shape_id: int, connector: Connector, targets: Mapping[str, GlueTarget]) -> str:
    """Return the connector. `targets` are the shapes of its group, by their keys."""
    glued = _glued_xml(drawing, shape_id, connector, targets)
    if _is_kept_by_libreoffice(connector, targets):
        return glued
    return f"""
        <mc:AlternateContent {_COMPATIBILITY}>
          <mc:Choice {_REQUIRES_POWERPOINT}>{glued}</mc:Choice>
          <mc:Fallback>{_plain_line_xml(drawing, shape_id, connector)}</mc:Fallback>
        </mc:AlternateContent>"""


def _is_kept_by_libreoffice(connector: Connector, targets: Mapping[str, GlueTarget]) -> bool:
    """Whether its own route is the same: a straight line, one bend, or a step halfway between the ends."""
    presets = [targets[end.key].shape.look.preset for end in (connector.start, connector.end)]
    if any(_SITES.get(preset) is _SITES_FROM_THE_RIGHT for preset in presets):
        return False  # It numbers the sites of these as it does a rectangle's.
    if _turn(connector) % 90 or any(end.side not in _USUAL_SITES for end in (connector.start, connector.end)):
        return False
    match connector.points:
        case [_, _] | [_, _, _]:
            return True
        case [start, first_bend, second_bend, end]:
            _, (first_x, _), _, (end_x, _) = _local_points(connector)
            is_step = first_x * (end_x - first_x) > 0
            return is_step and abs(math.dist(start, first_bend) - math.dist(second_bend, end)) < _HALFWAY_TOLERANCE
        case _:
            return False


def _plain_line_xml(drawing: Drawing, shape_id: int, connector: Connector) -> str:
    if connector.curved or connector.is_straight:
        geometry = _preset_geometry_xml(drawing, connector)
    else:
        # LibreOffice rounds the thin frame of a U so coarsely that the preset's bends would be out of place.
        box = connector.box.with_thickness()
        polyline = ShapeStyle(points=tuple(map(box.as_fractions, connector.points)))
        geometry = drawing.transform_xml(box) + geometry_xml(polyline, box)
    return f"""
        <p:sp {NAMESPACES}>
          <p:nvSpPr><p:cNvPr id="{shape_id}" name="Connector"/><p:cNvSpPr/><p:nvPr/></p:nvSpPr>
          <p:spPr>{geometry}<a:noFill/>{_line_xml(drawing, connector)}</p:spPr>
        </p:sp>"""


def _glued_xml(drawing: Drawing, shape_id: int, connector: Connector, targets: Mapping[str, GlueTarget]) -> str:
    glue = _glue_xml("a:stCxn", connector.start, targets) + _glue_xml("a:endCxn", connector.end, targets)
    return f"""
        <p:cxnSp {NAMESPACES}>
          <p:nvCxnSpPr>
            <p:cNvPr id="{shape_id}" name="Connector"/><p:cNvCxnSpPr>{glue}</p:cNvCxnSpPr><p:nvPr/>
          </p:nvCxnSpPr>
          <p:spPr>{_preset_geometry_xml(drawing, connector)}{_line_xml(drawing, connector)}</p:spPr>
        </p:cxnSp>"""


def _preset_geometry_xml(drawing: Drawing, connector: Connector) -> str:
    preset = f'<a:prstGeom prst="{_preset(connector)}"><a:avLst>{_bends_xml(connector)}</a:avLst></a:prstGeom>'
    return _transform_xml(drawing, connector) + preset


def _glue_xml(tag: str, end: End, targets: Mapping[str, GlueTarget]) -> str:
    target = targets[end.key]
    look = target.shape.look
    # A flipped shape takes its sites with it.
    site = _SITES.get(look.preset, _USUAL_SITES)[OPPOSITE_SITE[end.side] if look.flipped else end.side]
    return f'<{tag} id="{target.shape_id}" idx="{site}"/>'


def _preset(connector: Connector) -> str:
    if connector.is_straight:
        return "straightConnector1"
    family = "curved" if connector.curved else "bent"
    return f"{family}Connector{len(connector.points) - 1}"


def _turn(connector: Connector) -> float:
    """The degrees, under 180, by which its frame is turned clockwise: 90 if it bends and sets out vertically."""
    if connector.is_straight:
        return 0
    (start_x, start_y), (next_x, next_y), *_ = connector.points
    if connector.is_arc:
        return round(math.degrees(math.atan2(next_y - start_y, next_x - start_x)), 2) % 180
    return 90 if abs(next_y - start_y) > abs(next_x - start_x) else 0


def _local_points(connector: Connector) -> list[Point]:
    start_x, start_y = connector.points[0]
    turn = math.radians(_turn(connector))
    cos, sin = math.cos(turn), math.sin(turn)
    offsets = [(x - start_x, y - start_y) for x, y in connector.points]
    return [(x * cos + y * sin, y * cos - x * sin) for x, y in offsets]


def _extent(connector: Connector) -> Point:
    """The width and height of the frame. Each is negative if the frame is flipped that way."""
    width, height = _local_points(connector)[-1]
    if connector.is_straight:
        return width, height
    return _with_least_size(width), _with_least_size(height)


def _with_least_size(extent: float) -> float:
    return extent if abs(extent) >= _MIN_BENT_EXTENT else _MIN_BENT_EXTENT


def _transform_xml(drawing: Drawing, connector: Connector) -> str:
    width, height = _extent(connector)
    attributes = ""
    if turn := _turn(connector):
        attributes += f' rot="{round(turn * _UNITS_PER_DEGREE)}"'
    if width < 0:
        attributes += ' flipH="1"'
    if height < 0:
        attributes += ' flipV="1"'

    # A frame is turned about its centre, which lies halfway between the ends.
    (start_x, start_y), *_, (end_x, end_y) = connector.points
    left = (start_x + end_x - abs(width)) / 2
    top = (start_y + end_y - abs(height)) / 2
    offset = f'<a:off x="{drawing.emu(left)}" y="{drawing.emu(top)}"/>'
    size = f'<a:ext cx="{drawing.emu(abs(width))}" cy="{drawing.emu(abs(height))}"/>'
    return f"<a:xfrm{attributes}>{offset}{size}</a:xfrm>"


def _bends_xml(connector: Connector) -> str:
    """Where each segment but the first and the last lies. They are vertical and horizontal by turns."""
    extent = _extent(connector)
    guides = []
    for index, bend in enumerate(_local_points(connector)[1:-2]):
        axis = index % 2
        guides.append(f'<a:gd name="adj{index + 1}" fmla="val {percentage(bend[axis] / extent[axis])}"/>')
    return "".join(guides)


def _line_xml(drawing: Drawing, connector: Connector) -> str:
    dashes = '<a:prstDash val="dash"/>' if connector.dashed else ""
    arrowheads = '<a:headEnd type="triangle" len="lg"/>' if connector.has_start_arrow else ""
    if connector.has_arrow:
        arrowheads += '<a:tailEnd type="triangle" len="lg"/>'
    return f'<a:ln w="{drawing.emu(connector.width)}">{fill_xml(connector.colour)}{dashes}{arrowheads}</a:ln>'
