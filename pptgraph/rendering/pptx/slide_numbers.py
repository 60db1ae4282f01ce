"""A slide's number, written as a field so that PowerPoint updates it when the slide moves."""

from pptgraph.layout.placed import Paragraph, Run, Shape
from pptgraph.rendering.conventions import SPARE_ROOM_BEFORE
from pptgraph.rendering.pptx.drawing import NAMESPACES, Drawing
from pptgraph.rendering.pptx.shapes import placeholder_xml, shape_xml
from pptgraph.themes.model import Slot

_FIELD_START_TAG = '<a:fld id="{B6F15528-21DE-4FAA-801E-634DDDAF4B2B}" type="slidenum">'
_SHAPE_NAME = "Slide Number"
# The width of a digit in a wide font, as a share of the type size.
_WIDEST_DIGIT = 0.72


def slide_number_xml(drawing: Drawing, shape_id: int, slot: Slot, slide_number: int) -> str:
    """Return the shape that shows a slide's number: the slot's placeholder, or a text box if the slot has no type."""
    digits = str(slide_number)
    if slot.type:
        return _number_placeholder_xml(drawing, shape_id, slot, digits)
    return _number_text_box_xml(drawing, shape_id, slot, digits)


def number_paragraph_xml(drawing: Drawing, text: str) -> str:
    """Return a paragraph that holds only the number field. It shows `text` until PowerPoint updates it."""
    return f'<a:p>{_FIELD_START_TAG}<a:rPr lang="{drawing.language}"/><a:t>{text}</a:t></a:fld></a:p>'


def _number_placeholder_xml(drawing: Drawing, shape_id: int, slot: Slot, digits: str) -> str:
    transform = ""
    insets = ""
    # A template's box that was made for one digit is widened for more.
    missing_width = len(digits) * slot.font_size * _WIDEST_DIGIT - slot.box.w
    if missing_width > 0:
        added_left = missing_width * SPARE_ROOM_BEFORE[slot.align]
        added_right = missing_width - added_left
        transform = drawing.transform_xml(slot.box.inset(left=-added_left, right=-added_right))
        insets = 'lIns="0" tIns="0" rIns="0" bIns="0"'
    return f"""
        <p:sp {NAMESPACES}>
          <p:nvSpPr>
            <p:cNvPr id="{shape_id}" name="{_SHAPE_NAME}"/>
            <p:cNvSpPr/>
            <p:nvPr>{placeholder_xml(slot)}</p:nvPr>
          </p:nvSpPr>
          <p:spPr>{transform}</p:spPr>
          <p:txBody><a:bodyPr {insets}/>{number_paragraph_xml(drawing, digits)}</p:txBody>
        </p:sp>"""


def _number_text_box_xml(drawing: Drawing, shape_id: int, slot: Slot, digits: str) -> str:
    paragraph = Paragraph((Run(digits, slot.font_size, slot.colour),), align="r")
    text_box = shape_xml(drawing, shape_id, Shape(_SHAPE_NAME, slot.box, paragraphs=(paragraph,)))
    # A field has the same children as a run, so only the tags of the one run need to change.
    return text_box.replace("<a:r>", _FIELD_START_TAG).replace("</a:r>", "</a:fld>")
