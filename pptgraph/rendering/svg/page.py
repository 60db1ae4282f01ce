"""One laid-out page as an SVG document."""

import io

from PIL import Image

from pptgraph.composition.page import Page
from pptgraph.layout import icons
from pptgraph.layout.connector import Connector
from pptgraph.layout.formula import Formula
from pptgraph.layout.grid import Grid
from pptgraph.layout.group import Ungrouped, ungrouped
from pptgraph.layout.placed import Icon, Paragraph, Photo, Rule, Run, Shape
from pptgraph.layout.plot import Plot
from pptgraph.layout.point_plot import PointPlot
from pptgraph.pictures import as_data_uri, from_data_uri
from pptgraph.rendering.conventions import SPARE_ROOM_BEFORE, is_shown_whole
from pptgraph.rendering.svg.canvas import Canvas
from pptgraph.rendering.svg.connectors import connector_svg
from pptgraph.rendering.svg.formulas import formula_svg
from pptgraph.rendering.svg.paths import outline_path
from pptgraph.rendering.svg.plots import plot_svg
from pptgraph.rendering.svg.point_charts import point_chart_svg
from pptgraph.rendering.svg.tables import grid_svg
from pptgraph.themes.geometry import Box, ShapeStyle
from pptgraph.themes.languages import theme_for_drawing
from pptgraph.themes.model import Frame, Slot, Theme

# Values of `preserveAspectRatio`.
_STRETCH = "none"
_FIT_INSIDE = "xMidYMid meet"
_CROP_TO_FILL = "xMidYMid slice"

# A photo is embedded in its preview, so it is made small.
_MAX_PHOTO_PIXELS = (960, 960)
_JPEG_QUALITY = 75
_PENDING_PHOTO_OPACITY = 0.5
# How far the baseline of the slide's number lies below the middle of its box.
_NUMBER_BASELINE_OFFSET = 3


def page_svg(page: Page, theme: Theme, number: int) -> str:
    """Return a preview of the page, as the slide with this number.

    The page's picture must be a `data:` URI, or empty while the picture is still being made.
    """
    theme = theme_for_drawing(theme, page.language)
    canvas = Canvas(theme)
    frame = theme.frames[page.role]

    elements = [_background_svg(frame, canvas)]
    elements += [canvas.shape(ornament.box, ornament.look) for ornament in frame.art]
    elements += _brand_svg(frame, canvas)
    elements += [_placed_svg(placed, canvas) for placed in ungrouped(page.shapes)]
    if "number" in frame.slots and not theme.template:
        elements.append(_slide_number_svg(number, frame.slots["number"], canvas))

    width = round(theme.page.w)
    height = round(theme.page.h)
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} xml:lang="{page.language}">{"".join(elements)}</svg>'


def _background_svg(frame: Frame, canvas: Canvas) -> str:
    if frame.backdrop:
        return _image_svg(frame.backdrop, canvas.theme.page, _STRETCH)
    return canvas.shape(canvas.theme.page, ShapeStyle(frame.colours.ground))


def _brand_svg(frame: Frame, canvas: Canvas) -> list[str]:
    elements = [_image_svg(frame.logo.picture, frame.logo.box, _STRETCH)] if frame.logo else []
    if canvas.theme.footer and (slot := frame.slots.get("footer")):
        paragraph = Paragraph((Run(canvas.theme.footer, slot.font_size, slot.colour),), align=slot.align)
        elements.append(canvas.text_block(slot.box, [paragraph], slot.anchor))
    return elements


def _slide_number_svg(number: int, slot: Slot, canvas: Canvas) -> str:
    run = Run(str(number), slot.font_size, slot.colour)
    x = slot.box.x + slot.box.w * SPARE_ROOM_BEFORE[slot.align]
    return canvas.text_line(x, slot.box.middle + _NUMBER_BASELINE_OFFSET, [run], slot.align)


def _placed_svg(placed: Ungrouped, canvas: Canvas) -> str:
    match placed:
        case Shape():
            return _shape_svg(placed, canvas)
        case Rule():
            return _rule_svg(placed, canvas)
        case Icon():
            return _icon_svg(placed, canvas)
        case Photo():
            return _photo_svg(placed, canvas)
        case Grid():
            return grid_svg(placed, canvas)
        case Plot():
            return plot_svg(placed, canvas)
        case PointPlot():
            return point_chart_svg(placed, canvas)
        case Formula():
            return formula_svg(placed, canvas)
        case Connector():
            return connector_svg(placed, canvas)


def _shape_svg(shape: Shape, canvas: Canvas) -> str:
    text_box = shape.box.inset(*shape.insets)
    return canvas.shape(shape.box, shape.look) + canvas.text_block(text_box, shape.paragraphs, shape.anchor)


def _rule_svg(rule: Rule, canvas: Canvas) -> str:
    box = rule.box
    return canvas.path(f"M{box.x} {box.y}l{box.w} {box.h}", line=rule.colour, width=rule.width, dashed=rule.dashed)


def _icon_svg(icon: Icon, canvas: Canvas) -> str:
    path_data = "".join(command + " ".join(map(str, coordinates)) for command, coordinates in icons.outline(icon.name))
    path = canvas.path(path_data, line=icon.colour, width=icons.GRID * icons.STROKE)
    transform = f"translate({icon.box.x} {icon.box.y}) scale({icon.box.w / icons.GRID})"
    return f'<g transform="{transform}" stroke-linecap="round" stroke-linejoin="round">{path}</g>'


def _photo_svg(photo: Photo, canvas: Canvas) -> str:
    """Return the photo clipped to its outline, or a plain panel while it is still being made."""
    if not photo.picture.file:
        return canvas.shape(photo.box, ShapeStyle(canvas.theme.subdued_colour.faded(_PENDING_PHOTO_OPACITY)))
    image = Image.open(io.BytesIO(from_data_uri(photo.picture.file)))
    fit = _FIT_INSIDE if is_shown_whole(photo, image.size) else _CROP_TO_FILL
    clip_id = f"photo-{photo.box.x:.0f}-{photo.box.y:.0f}"
    clip_path = f'<clipPath id="{clip_id}"><path d="{outline_path(photo.look, photo.box)}"/></clipPath>'
    return clip_path + _image_svg(_small_jpeg(image), photo.box, fit, f'clip-path="url(#{clip_id})"')


def _small_jpeg(image: Image.Image) -> bytes:
    """Shrink the image in place, and return it as a JPEG in which its transparent parts are white."""
    image.thumbnail(_MAX_PHOTO_PIXELS)
    white = Image.new("RGBA", image.size, "white")
    opaque = Image.alpha_composite(white, image.convert("RGBA")).convert("RGB")
    jpeg = io.BytesIO()
    opaque.save(jpeg, "JPEG", quality=_JPEG_QUALITY)
    return jpeg.getvalue()


def _image_svg(content: bytes, box: Box, fit: str, extra_attributes: str = "") -> str:
    position = f'x="{box.x}" y="{box.y}" width="{box.w}" height="{box.h}"'
    return f'<image {position} preserveAspectRatio="{fit}" href="{as_data_uri(content)}" {extra_attributes}/>'
