"""A sketch of an imported slide that needs no office program, and where on it each editable text stands.

All lengths are in design points. The sketch refers to nothing outside itself.
"""

from contextlib import suppress
from xml.sax.saxutils import quoteattr

from pptx.opc.package import Part

from pptgraph.deck.imported import ImportedSlide
from pptgraph.deck.slide_pictures import map_picture_places
from pptgraph.deck.slide_text import visible_texts
from pptgraph.imported.changes import apply_changes
from pptgraph.imported.chart_reading import chart_xml, read_chart
from pptgraph.imported.elements import every, first
from pptgraph.imported.inheritance import TextFrame, frame_of
from pptgraph.imported.marks import plain_text
from pptgraph.imported.measuring import set_text
from pptgraph.imported.reading import original_of, title_shape
from pptgraph.imported.shapes import Shape, Sheet
from pptgraph.imported.sketch_charts import ChartSketch
from pptgraph.imported.sketch_shapes import STAND_IN, background_svg, rectangle, shape_svg
from pptgraph.imported.sketch_text import shown_cells, table_svg, text_svg
from pptgraph.imported.smartart import SmartArt
from pptgraph.imported.table_cells import TABLE
from pptgraph.richtext import plain
from pptgraph.roles import TextPath
from pptgraph.templates.markup import hides_master_shapes, tag_of
from pptgraph.themes.geometry import Box


def slide_svg(data: bytes, slide: ImportedSlide, language: str = "en") -> str:
    """The slide with its edits. A replacement for a picture shows only if it is a `data:` URI."""
    sheet = _edited(data, slide, language)
    elements = [rectangle(sheet.page, "#FFFFFF")]
    with suppress(ValueError):
        elements.append(background_svg(sheet))
    for owner, heirs in ((sheet.master, (sheet.layout, sheet.slide)), (sheet.layout, (sheet.slide,))):
        if not any(hides_master_shapes(heir.element) for heir in heirs):
            artwork = sheet.shapes_in(first(owner.element, "p:cSld/p:spTree"))
            elements += [_sketch(sheet, shape, owner.part) for shape in artwork if not shape.placeholder]
    elements += [_sketch(sheet, shape, sheet.slide.part) for shape in sheet.shapes()]
    width, height = round(sheet.page.w), round(sheet.page.h)
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    style = f'font-family="sans-serif" xml:lang={quoteattr(language)}'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>{"".join(elements)}</svg>'


def text_boxes(data: bytes, slide: ImportedSlide, language: str = "en") -> dict[TextPath, Box]:
    """The box of each of `visible_texts` that has a place. The words of a chart all have the chart's box."""
    sheet = _edited(data, slide, language)
    shapes = {shape.address: shape for shape in sheet.shapes()}
    boxes: dict[TextPath, Box] = {}
    paths = visible_texts(slide)
    for path in paths:
        match path:
            case (str(field), int(index), *_) if shape := shapes.get(getattr(slide, field)[index].address):
                boxes[path] = shape.placement.bounds
    if title := title_shape(sheet, list(shapes.values())):
        boxes["title",] = title.placement.bounds
    for index, text in enumerate(slide.texts):
        if text.address in shapes and shapes[text.address].body is not None:
            numbers = [number for number, paragraph in enumerate(text.paragraphs) if paragraph.text]
            for number, (_, box) in zip(numbers, _paragraph_boxes(frame_of(sheet, shapes[text.address])), strict=False):
                boxes["texts", index, "paragraphs", number, "text"] = box
    for index, table in enumerate(slide.tables):
        for cell in shown_cells(sheet, shapes[table.address]) if table.address in shapes else []:
            boxes["tables", index, "rows", cell.row, cell.column] = cell.frame.shown_box
    for index, other in enumerate(slide.others):
        if other.words and other.address in shapes:
            smartart = SmartArt(sheet, shapes[other.address])
            frames = [smartart.frame(shape) for shape in smartart.shapes() if shape.has_text]
            drawn = dict(entry for frame in frames for entry in _paragraph_boxes(frame))
            for number, words in enumerate(other.words):
                if plain(words) in drawn:
                    boxes["others", index, "words", number] = drawn[plain(words)]
    return {path: boxes[path] for path in paths if path in boxes}


def _edited(data: bytes, slide: ImportedSlide, language: str) -> Sheet:
    original = original_of(data, slide)
    loaded = map_picture_places(
        slide, lambda picture: picture if picture and picture.file.startswith("data:") else None
    )
    apply_changes(original, loaded, language)
    return Sheet(original)


def _paragraph_boxes(frame: TextFrame) -> list[tuple[str, Box]]:
    """The text and the box of each paragraph that is not empty."""
    lines = set_text(frame).lines
    boxes = []
    for index, paragraph in enumerate(frame.paragraphs):
        if text := plain_text(paragraph).strip():
            own = [line.box for line in lines if line.paragraph == index]
            top, bottom = min(box.y for box in own), max(box.bottom for box in own)
            boxes.append((text, frame.shown_box if frame.turn else frame.box._replace(y=top, h=bottom - top)))
    return boxes


def _sketch(sheet: Sheet, shape: Shape, part: Part) -> str:
    """A shape whose numbers or colours make no sense is left out."""
    with suppress(ValueError, ArithmeticError):
        if tag_of(shape.element) == "graphicFrame":
            return _frame_svg(sheet, shape, part)
        if tag_of(shape.element) == "sp" and shape.placeholder and not shape.has_text:
            return ""
        return shape_svg(sheet, shape, part) + (text_svg(frame_of(sheet, shape)) if shape.has_text else "")
    return ""


def _frame_svg(sheet: Sheet, shape: Shape, part: Part) -> str:
    if every(shape.element, TABLE):
        return table_svg(sheet, shape)
    xml = chart_xml(sheet, shape)
    if xml and (chart := read_chart(shape.address, xml)):
        return ChartSketch(sheet, chart, xml.root).svg(shape.upright)
    smartart = SmartArt(sheet, shape)
    if smartart.drawing and (drawn := smartart.shapes()):
        fills = [shape_svg(sheet, member, smartart.drawing.part) for member in drawn]
        return "".join(fills + [text_svg(smartart.frame(member)) for member in drawn if member.has_text])
    if (picture := first(shape.element, ".//p:pic")) is not None:
        return shape_svg(sheet, Shape(shape.address, picture, shape.placement), part)
    return rectangle(shape.upright, STAND_IN)
