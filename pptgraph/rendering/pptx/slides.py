"""One laid-out page as a slide, with its shapes, its number, its footer and its notes."""

from copy import deepcopy
from typing import Any

from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.oxml import parse_xml

from pptgraph.composition.page import Page
from pptgraph.layout.connector import Connector
from pptgraph.layout.formula import Formula
from pptgraph.layout.grid import Grid
from pptgraph.layout.group import Group
from pptgraph.layout.placed import Icon, Photo, Rule, Shape
from pptgraph.layout.plot import Plot
from pptgraph.layout.point_plot import PointPlot
from pptgraph.rendering.bidi import text_runs_right_to_left
from pptgraph.rendering.pptx.charts import add_chart
from pptgraph.rendering.pptx.drawing import Drawing
from pptgraph.rendering.pptx.formulas import formula_xml, id_count
from pptgraph.rendering.pptx.groups import group_xml
from pptgraph.rendering.pptx.office_math import lift_inline_formulas
from pptgraph.rendering.pptx.photos import photo_xml
from pptgraph.rendering.pptx.point_charts import add_point_chart
from pptgraph.rendering.pptx.shapes import FIRST_SHAPE_ID, icon_xml, rule_xml, shape_xml
from pptgraph.rendering.pptx.slide_numbers import slide_number_xml
from pptgraph.rendering.pptx.stamps import add_stamp
from pptgraph.rendering.pptx.tables import table_xml
from pptgraph.richtext import plain
from pptgraph.themes.model import Frame, Slot, Theme

FOOTERS_WITH_TEXT = "p:cSld/p:spTree/p:sp[.//p:ph/@type='ftr'][normalize-space(p:txBody)]"


def add_slides(presentation: Any, pages: list[Page], theme: Theme, language: str) -> None:
    """Append the pages to a presentation that has the theme's layouts. `language` is a tag such as en-US."""
    layouts = [find_layout(presentation, theme, theme.frames[page.role]) for page in pages]
    # All are made before any is filled, since one may link to a later one.
    slides = [_add_empty_slide(presentation, layout) for layout in layouts]
    slide_parts = [slide.part for slide in slides]
    for number, (page, layout, slide) in enumerate(zip(pages, layouts, slides, strict=True), start=1):
        fill_slide(slide, page, Drawing(theme, language, slide.part, slide_parts), number)
        for footer in layout.element.xpath(FOOTERS_WITH_TEXT)[:1]:
            copy_footer(footer, slide)


def fill_slide(slide: Any, page: Page, drawing: Drawing, number: int) -> None:
    """Draw the page on an empty slide, with its number and its notes."""
    frame = drawing.theme.frames[page.role]
    next_id = _add_shapes(slide, page, frame, drawing)
    add_stamp(slide.element, page)
    if number_slot := frame.slots.get("number"):
        _append_shape(slide, slide_number_xml(drawing, next_id, number_slot, number))
    lift_inline_formulas(slide.element)
    _copy_colour_map(slide.slide_layout, slide)
    if page.slide.notes:
        _add_notes(slide, page.slide.notes, drawing)


def find_layout(presentation: Any, theme: Theme, frame: Frame) -> Any:
    """Return the frame's layout. That of a user's template is found by position, since its names need not be unique."""
    if not theme.template:
        return presentation.slide_layouts.get_by_name(frame.name)
    layouts = []
    for master in presentation.slide_masters:
        # Asked for the layouts of a master that has none, python-pptx adds an empty list, which is invalid.
        if master.element.sldLayoutIdLst is not None:
            layouts.extend(master.slide_layouts)
    return layouts[frame.layout_index]


def _add_empty_slide(presentation: Any, layout: Any) -> Any:
    """python-pptx's `slides.add_slide()` would copy every placeholder of the layout, used or not."""
    relationship_id, slide = presentation.part.add_slide(layout)
    presentation.element.get_or_add_sldIdLst().add_sldId(relationship_id)
    return slide


def _add_shapes(slide: Any, page: Page, frame: Frame, drawing: Drawing) -> int:
    """Add the page's shapes with ids that count up, and return the next free id."""
    title = plain(page.slide.title)
    shape_id = FIRST_SHAPE_ID
    for placed in page.shapes:
        match placed:
            case Shape():
                _append_shape(slide, shape_xml(drawing, shape_id, placed, _placeholder_slot(placed, frame)))
            case Rule():
                _append_shape(slide, rule_xml(drawing, shape_id, placed))
            case Icon():
                _append_shape(slide, icon_xml(drawing, shape_id, placed))
            case Grid():
                _append_shape(slide, table_xml(drawing, shape_id, placed))
            case Photo():
                _append_shape(slide, photo_xml(drawing, shape_id, placed, frame.slots.get("picture"), title))
            case Formula():
                _append_shape(slide, formula_xml(drawing, shape_id, placed))
                shape_id += id_count(placed) - 1
            case Plot():
                add_chart(slide, placed, drawing)
            case PointPlot():
                add_point_chart(slide, placed, drawing)
            case Group():
                _append_shape(slide, group_xml(drawing, shape_id, placed))
                shape_id += len(placed.shapes)
            case Connector():
                raise AssertionError("a connector must be in a group with the shapes that it joins")
        shape_id += 1
    return shape_id


def _append_shape(slide: Any, xml: str) -> None:
    slide.shapes.element.append(parse_xml(xml))


def _placeholder_slot(shape: Shape, frame: Frame) -> Slot | None:
    """Return the slot that the shape fills, if the layout has a placeholder for that slot."""
    if shape.slot is None:
        return None
    slot = frame.slots[shape.slot]
    return slot if slot.type else None


def copy_footer(original: Any, slide: Any) -> Any:
    """Add a copy of the footer and return it. A layout's footer shows only on the slides that have one."""
    footer = deepcopy(original)
    highest_id = max(int(shape_id) for shape_id in slide.element.xpath(".//p:cNvPr/@id"))
    footer.xpath(".//p:cNvPr")[0].set("id", str(highest_id + 1))
    # Links and images refer to relationships of the layout, which the slide does not have.
    for reference in footer.xpath(".//*[@r:id or @r:embed]"):
        reference.getparent().remove(reference)
    slide.shapes.element.append(footer)
    return footer


def _copy_colour_map(layout: Any, slide: Any) -> None:
    """Programs differ on whether a slide inherits a colour map that its layout overrides, so the slide repeats it."""
    for colour_map in layout.element.xpath("p:clrMapOvr/a:overrideClrMapping"):
        (override,) = slide.element.xpath("p:clrMapOvr")
        override[:] = [deepcopy(colour_map)]


def _add_notes(slide: Any, notes: str, drawing: Drawing) -> None:
    notes_slide = slide.notes_slide
    if notes_slide.notes_text_frame is None:
        # The notes master of an imported presentation may have no place for them.
        shape_id = notes_slide.shapes.element.max_shape_id + 1
        notes_slide.shapes.element.add_placeholder(shape_id, "Notes", PP_PLACEHOLDER.BODY, "horz", "full", 1)
    text_frame = notes_slide.notes_text_frame
    text_frame.text = notes
    for run in text_frame._txBody.xpath(".//a:r"):
        run.get_or_add_rPr().set("lang", drawing.language)
    for paragraph in text_frame.paragraphs:
        if text_runs_right_to_left(paragraph.text, drawing.theme):
            paragraph._p.get_or_add_pPr().attrib.update({"rtl": "1", "algn": "r"})
