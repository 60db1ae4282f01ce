"""Backgrounds, shapes and pictures as SVG that refers to nothing outside itself."""

import hashlib
import io
import math

from PIL import Image
from pptx.opc.package import Part

from pptgraph.imported.elements import every, first, inherited, made, number
from pptgraph.imported.pictures import FILL
from pptgraph.imported.shapes import Shape, Sheet
from pptgraph.pictures import as_data_uri
from pptgraph.templates.fills import ANY_FILL, FillPainter
from pptgraph.templates.markup import Element, is_true, tag_of
from pptgraph.templates.outlines import Polygon, is_closed, outline_of
from pptgraph.templates.scheme import Paint
from pptgraph.themes.geometry import Box

_PROPERTIES = "p:spPr | dsp:spPr"
_MAX_PIXELS = 960
_GRADIENT_PIXELS = 96
_JPEG_QUALITY = 75
_CORNER_STEPS = 6
# What stands for something that cannot be drawn here.
STAND_IN = "#80808026"
_RIGHT_ARROW: Polygon = [(0, 0.25), (0.6, 0.25), (0.6, 0), (1, 0.5), (0.6, 1), (0.6, 0.75), (0, 0.75)]
_OUTLINES: dict[str, Polygon] = {
    "rightArrow": _RIGHT_ARROW,
    "leftArrow": [(1 - x, y) for x, y in _RIGHT_ARROW],
    "downArrow": [(y, x) for x, y in _RIGHT_ARROW],
    "upArrow": [(y, 1 - x) for x, y in _RIGHT_ARROW],
    "chevron": [(0, 0), (0.8, 0), (1, 0.5), (0.8, 1), (0, 1), (0.2, 0.5)],
    "hexagon": [(0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1), (0, 0.5)],
    "flowChartDecision": [(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)],
    "bentConnector2": [(0, 0), (1, 0), (1, 1)],
    "bentConnector3": [(0, 0), (0.5, 0), (0.5, 1), (1, 1)],
}


def css_colour(paint: Paint) -> str:
    return "#" + "".join(f"{min(255, max(0, level)):02X}" for level in paint.pixel)


def colour_of(sheet: Sheet, fill: Element | None, default: str = "none") -> str:
    """The one colour that best stands for a fill."""
    colour = first(fill, "self::a:solidFill/* | a:gsLst/a:gs/* | a:fgClr/*")
    if colour is None:
        return default if fill is None else "none"
    return css_colour(sheet.scheme.paint(colour))


def slot_colour(sheet: Sheet, slot: str) -> str:
    return css_colour(sheet.scheme.paint(made("a:schemeClr", val=slot)))


def rectangle(box: Box, fill: str, line: str = "none") -> str:
    place = f'x="{box.x:.1f}" y="{box.y:.1f}" width="{max(0, box.w):.1f}" height="{max(0, box.h):.1f}"'
    return f'<rect {place} fill="{fill}" stroke="{line}"/>'


def path_data(polygons: list[Polygon], closed: bool = True) -> str:
    return "".join(
        "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in polygon) + ("Z" if closed else "") for polygon in polygons
    )


def background_svg(sheet: Sheet) -> str:
    for owner in (sheet.slide, sheet.layout, sheet.master):
        if (background := first(owner.element, "p:cSld/p:bg")) is not None:
            fill, reference = first(first(background, "p:bgPr"), ANY_FILL), first(background, "p:bgRef")
            image = _fill_image(sheet, owner.part, fill, reference, sheet.page)
            if image is None:
                break
            if flat := _flat_colour(image):
                return rectangle(sheet.page, flat)
            return f'<g transform="scale({sheet.page.w:.1f} {sheet.page.h})">{_unit_image(image)}</g>'
    return ""


def shape_svg(sheet: Sheet, shape: Shape, part: Part) -> str:
    """The shape's fill and line. `part` is the one that holds it."""
    properties = [match for element in shape.lineage for match in every(element, _PROPERTIES)]
    geometry = next((match for match in properties if every(match, "a:prstGeom | a:custGeom")), None)
    outline = [list(map(shape.placement.to_page, polygon)) for polygon in _outline(geometry, shape.upright)]
    is_line = tag_of(shape.element) == "cxnSp" or first(geometry, "a:prstGeom/@prst") == "line"
    data = path_data(outline, closed=is_closed(geometry) and not is_line)
    fill = "" if is_line else _fill_svg(sheet, shape, part, properties, data)

    from_style = first(shape.element, "*/a:lnRef[@idx != '0']/*")
    usual = "none" if from_style is None else css_colour(sheet.scheme.paint(from_style))
    line = colour_of(sheet, inherited(properties, "a:ln/*[contains(local-name(), 'Fill')]"), usual)
    width = max(0.5, number(inherited(properties, "a:ln/@w")) * sheet.scale or 1)
    return (
        fill if line == "none" else f'{fill}<path d="{data}" fill="none" stroke="{line}" stroke-width="{width:.1f}"/>'
    )


def _fill_svg(sheet: Sheet, shape: Shape, part: Part, properties: list[Element], data: str) -> str:
    if is_true(shape.element.get("useBgFill")):
        return ""
    fill = first(shape.element, FILL, inherited(properties, ANY_FILL))
    if fill is not None and tag_of(fill) == "grpFill":
        fill = first(shape.element, "ancestor::p:grpSp[p:grpSpPr/a:solidFill][1]/p:grpSpPr/a:solidFill")
    image = _fill_image(sheet, part, fill, first(shape.element, "*/a:fillRef"), shape.upright)
    if image is None:
        return f'<path d="{data}" fill="{STAND_IN}"/>' if every(shape.element, FILL) else ""
    if flat := _flat_colour(image):
        return f'<path d="{data}" fill="{flat}" fill-rule="evenodd"/>'
    (x, y), (along_x, along_y), (down_x, down_y) = map(shape.placement.to_page, ((0, 0), (1, 0), (0, 1)))
    matrix = " ".join(f"{value:.2f}" for value in (along_x - x, along_y - y, down_x - x, down_y - y, x, y))
    # Several previews may stand in one page, where an id must always mean the same.
    clip_id = f"outline-{hashlib.sha256(data.encode()).hexdigest()[:10]}"
    clip = f'<clipPath id="{clip_id}"><path d="{data}"/></clipPath>'
    return f'{clip}<g clip-path="url(#{clip_id})"><g transform="matrix({matrix})">{_unit_image(image)}</g></g>'


def _fill_image(sheet: Sheet, part: Part, fill: Element | None, style: Element | None, box: Box) -> Image.Image | None:
    painter = FillPainter(sheet.scheme, part, sheet.scale)
    is_picture = tag_of(fill) == "blipFill" if fill is not None else number(first(style, "@idx")) > 1000
    scale = min(1.5, (_MAX_PIXELS if is_picture else _GRADIENT_PIXELS) / max(box.w, box.h, 1))
    size = (max(1, round(box.w * scale)), max(1, round(box.h * scale)))
    return painter.draw_style(style, size) if fill is None else painter.draw(fill, size)


def _flat_colour(image: Image.Image) -> str:
    """The colour of an image that has only one, or else ""."""
    return "" if image.getcolors(1) is None else "#" + image.crop((0, 0, 1, 1)).tobytes().hex().upper()


def _unit_image(image: Image.Image) -> str:
    file = io.BytesIO()
    if image.getchannel("A").getextrema() == (255, 255):
        image.convert("RGB").save(file, "JPEG", quality=_JPEG_QUALITY)
    else:
        image.save(file, "PNG")
    return f'<image width="1" height="1" preserveAspectRatio="none" href="{as_data_uri(file.getvalue())}"/>'


def _outline(geometry: Element | None, box: Box) -> list[Polygon]:
    box = box.with_thickness()
    preset = first(geometry, "a:prstGeom/@prst", "")
    if preset in _OUTLINES:
        return [_OUTLINES[preset]]
    if "Connector" in preset and not preset.startswith("flowChart"):
        return [[(0, 0), (1, 1)]]
    if preset != "roundRect":
        return outline_of(geometry, box.w / box.h)
    share = number(first(geometry, "a:prstGeom//a:gd/@fmla", "").removeprefix("val "), 16_667) / 100_000
    radius = min(box.w, box.h) * min(0.5, share)
    across, down = radius / box.w, radius / box.h
    centres = ((1 - across, 1 - down), (across, 1 - down), (across, down), (1 - across, down))
    corners = []
    for quarter, (x, y) in enumerate(centres):
        angles = [(quarter + step / _CORNER_STEPS) * math.pi / 2 for step in range(_CORNER_STEPS + 1)]
        corners += [(x + across * math.cos(angle), y + down * math.sin(angle)) for angle in angles]
    return [corners]
