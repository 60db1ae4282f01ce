"""Reading the slides of someone's presentation as editable data. Nothing in the file is changed or added."""

import io
from typing import Literal

from pptx import Presentation
from pptx.slide import Slide

from pptgraph.deck.imported import ImportedOther, ImportedSlide, ImportedText, OtherKind, TextRole
from pptgraph.errors import InputError
from pptgraph.i18n import Phrase
from pptgraph.imported.chart_reading import chart_xml, read_chart
from pptgraph.imported.elements import every, first
from pptgraph.imported.inheritance import frame_of
from pptgraph.imported.marks import BREAK
from pptgraph.imported.measuring import room_in, set_text
from pptgraph.imported.notes import read_notes
from pptgraph.imported.paragraphs import read_lines, read_paragraphs
from pptgraph.imported.pictures import FILL, read_picture
from pptgraph.imported.shapes import Shape, Sheet
from pptgraph.imported.smartart import SmartArt
from pptgraph.imported.table_cells import TABLE
from pptgraph.imported.tables import read_table
from pptgraph.templates.markup import tag_of
from pptgraph.templates.placeholders import FOOTER_TYPES, TITLE_TYPES

# Shapes whose tops are this close, in design points, stand in one row.
_ROW_TOLERANCE = 14
_MAX_TITLE_LENGTH = 140
_MIN_TITLE_SIZE = 20
_MAX_LABEL_LENGTH = 60
_MEDIA = "*/p:nvPr/*[self::a:videoFile or self::a:audioFile or self::a:wavAudioFile or self::a:quickTimeFile]"


def read_slides(data: bytes, file_key: str) -> list[ImportedSlide]:
    """Each slide of a file that has passed the checks of a package, in its order."""
    return [read_slide(slide, file_key) for slide in _slides_in(data)]


def original_of(data: bytes, slide: ImportedSlide) -> Slide:
    """The slide's original, in a copy of the presentation that is the caller's to change."""
    for original in _slides_in(data):
        if original.part.partname == slide.part:
            return original
    raise InputError(Phrase("the imported file has no slide {part}", part=slide.part))


def read_slide(slide: Slide, file_key: str) -> ImportedSlide:
    sheet = Sheet(slide)
    shapes = _in_reading_order(sheet.shapes())
    title = title_shape(sheet, shapes)
    texts = [_read_text(sheet, shape) for shape in shapes if shape is not title and _holds_text(shape)]
    tables, charts, pictures, others = [], [], [], []
    for shape in shapes:
        xml = chart_xml(sheet, shape)
        if xml and (chart := read_chart(shape.address, xml)):
            charts.append(chart)
        elif every(shape.element, TABLE) and (table := read_table(shape, slide.part)):
            tables.append(table)
        elif kind := _other_kind(shape):
            words = SmartArt(sheet, shape).words() if kind == "smartart" else []
            name = str(first(shape.element, "*/p:cNvPr/@name", ""))
            others.append(ImportedOther(kind=kind, address=shape.address, name=name, words=words))
        elif every(shape.element, FILL):
            pictures.append(read_picture(sheet, shape))
    return ImportedSlide(
        file=file_key,
        part=str(slide.part.partname),
        role=_role(sheet, shapes),
        hidden=slide.element.get("show") in ("0", "false"),
        title=read_lines(title.body, slide.part, between=BREAK) if title else "",
        title_room=room_in(frame_of(sheet, title)) if title else 0,
        notes=read_notes(slide),
        texts=sorted(texts, key=lambda text: text.role == "footer"),
        tables=tables,
        charts=charts,
        pictures=pictures,
        others=others + _others_of_whole_slide(slide, shapes),
    )


def title_shape(sheet: Sheet, shapes: list[Shape]) -> Shape | None:
    """The title placeholder; or if that is missing or empty, the short text that is larger than all the others."""
    shapes = _in_reading_order(shapes)
    declared = [shape for shape in shapes if shape.placeholder in TITLE_TYPES and shape.body is not None]
    if filled := [shape for shape in declared if shape.has_text]:
        return filled[0]
    sizes = {}
    for shape in shapes:
        if shape.has_text and shape.placeholder not in FOOTER_TYPES:
            fragments = [fragment for line in set_text(frame_of(sheet, shape)).lines for fragment in line.fragments]
            if any(character.isalpha() for fragment in fragments for character in fragment.text):
                sizes[shape] = max(fragment.size for fragment in fragments)
    largest = [shape for shape, size in sizes.items() if size == max(sizes.values()) and size >= _MIN_TITLE_SIZE]
    if len(largest) == 1:
        paragraphs = read_paragraphs(largest[0].body, sheet.slide.part)
        is_short = len(paragraphs) <= 2 and len("".join(every(largest[0].body, ".//a:t/text()"))) <= _MAX_TITLE_LENGTH
        if is_short and (largest[0] is next(iter(sizes)) or largest[0].upright.middle < sheet.page.h / 3):
            return largest[0]
    return declared[0] if declared else None


def _slides_in(data: bytes) -> list[Slide]:
    """python-pptx's own list of slides renames their parts."""
    presentation = Presentation(io.BytesIO(data))
    slide_ids = every(presentation.element, "p:sldIdLst/p:sldId/@r:id")
    return [presentation.part.related_slide(slide_id) for slide_id in slide_ids]


def _in_reading_order(shapes: list[Shape]) -> list[Shape]:
    rows: list[list[Shape]] = []
    for shape in sorted(shapes, key=lambda shape: shape.upright.y):
        if rows and shape.upright.y - rows[-1][0].upright.y <= _ROW_TOLERANCE:
            rows[-1].append(shape)
        else:
            rows.append([shape])
    return [shape for row in rows for shape in sorted(row, key=lambda shape: shape.upright.x)]


def _holds_text(shape: Shape) -> bool:
    """A slide number or a date that fills itself in is no text to edit."""
    if shape.has_text:
        return bool(every(shape.body, "a:p/*[not(self::a:fld)][normalize-space()]"))
    return shape.body is not None and shape.placeholder in ("subTitle", "body", "obj")


def _read_text(sheet: Sheet, shape: Shape) -> ImportedText:
    paragraphs = read_paragraphs(shape.body, sheet.slide.part)
    role: TextRole = "body"
    if shape.placeholder in FOOTER_TYPES:
        role = "footer"
    elif shape.placeholder == "subTitle":
        role = "subtitle"
    elif not shape.placeholder and len("".join(every(shape.body, ".//a:t/text()"))) <= _MAX_LABEL_LENGTH:
        role = "label"
    return ImportedText(address=shape.address, role=role, paragraphs=paragraphs, room=room_in(frame_of(sheet, shape)))


def _other_kind(shape: Shape) -> OtherKind | None:
    element = shape.element
    if every(element, _MEDIA):
        return "media"
    if tag_of(element) == "contentPart":
        return "drawing"
    if tag_of(element) != "graphicFrame":
        return None
    if every(element, ".//dgm:relIds"):
        return "smartart"
    if every(element, ".//p:oleObj"):
        return "object"
    return "chart" if every(element, ".//c:chart | .//cx:chart") else "unknown"


def _others_of_whole_slide(slide: Slide, shapes: list[Shape]) -> list[ImportedOther]:
    drawn = [
        shape
        for shape in shapes
        if tag_of(shape.element) == "sp"
        and not shape.placeholder
        and not every(shape.element, "*/p:cNvSpPr[@txBox = '1']")
    ]
    found: dict[OtherKind, object] = {
        "drawing": every(slide.element, ".//p:cxnSp") or len(drawn) > 2,
        "equation": every(slide.element, ".//m:oMath"),
        "animation": every(slide.element, ".//p:timing//p:spTgt"),
        "comments": [link for link in slide.part.rels.values() if link.reltype.endswith("/comments")],
    }
    return [ImportedOther(kind=kind) for kind, is_present in found.items() if is_present]


def _role(sheet: Sheet, shapes: list[Shape]) -> Literal["cover", "section", "content"]:
    layout_type = sheet.layout.element.get("type")
    if layout_type == "secHead" or "section" in sheet.layout.name.lower() or "节标题" in sheet.layout.name:
        return "section"
    if layout_type == "title" or any(shape.placeholder == "ctrTitle" for shape in shapes):
        return "cover"
    return "content"
