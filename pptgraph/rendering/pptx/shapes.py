"""Shapes with text, straight lines, and icons.

Each function takes a `shape_id`, which must be unique on its slide. A *slot* is the theme's description of a
placeholder: a shape on a layout from which a slide's shape inherits its position and its style.
"""

from xml.sax.saxutils import quoteattr

from pptgraph.layout import icons
from pptgraph.layout.placed import Icon, Insets, Rule, Shape
from pptgraph.layout.runs import styled_runs
from pptgraph.rendering.pptx.drawing import NAMESPACES, Drawing, fill_xml
from pptgraph.rendering.pptx.geometry import custom_geometry_xml, geometry_xml, preset_insets
from pptgraph.rendering.pptx.text import body_properties_xml, paragraph_xml
from pptgraph.themes.geometry import ShapeStyle
from pptgraph.themes.model import Slot

# The id 1 belongs to the group that holds all the shapes of a slide.
FIRST_SHAPE_ID = 2


def placeholder_xml(slot: Slot | None) -> str:
    """Return the element that makes a shape the slot's placeholder, or nothing if there is none."""
    if slot is None or not slot.type:
        return ""
    if slot.index:
        return f'<p:ph type="{slot.type}" idx="{slot.index}"/>'
    return f'<p:ph type="{slot.type}"/>'


def shape_xml(drawing: Drawing, shape_id: int, shape: Shape, slot: Slot | None = None) -> str:
    """Return a shape with its text. With a slot it is that placeholder, and omits what it can inherit."""
    is_text_box = slot is None and not _has_look(shape)
    text_box_attribute = 'txBox="1"' if is_text_box else ""
    return f"""
        <p:sp {NAMESPACES}>
          <p:nvSpPr>
            <p:cNvPr id="{shape_id}" name={quoteattr(shape.name)}/>
            <p:cNvSpPr {text_box_attribute}/>
            <p:nvPr>{placeholder_xml(slot)}</p:nvPr>
          </p:nvSpPr>
          <p:spPr>{_shape_properties_xml(drawing, shape, slot)}</p:spPr>
          <p:txBody>
            {body_properties_xml(drawing, _text_insets(shape), shape.anchor)}
            <a:lstStyle/>
            {_paragraphs_xml(drawing, shape, slot)}
          </p:txBody>
        </p:sp>"""


def rule_xml(drawing: Drawing, shape_id: int, rule: Rule) -> str:
    """Return a straight line."""
    return f"""
        <p:cxnSp {NAMESPACES}>
          <p:nvCxnSpPr><p:cNvPr id="{shape_id}" name="Line"/><p:cNvCxnSpPr/><p:nvPr/></p:nvCxnSpPr>
          <p:spPr>
            {drawing.transform_xml(rule.box)}
            <a:prstGeom prst="line"><a:avLst/></a:prstGeom>
            {drawing.line_xml(rule.colour, rule.width, dashed=rule.dashed)}
          </p:spPr>
        </p:cxnSp>"""


def icon_xml(drawing: Drawing, shape_id: int, icon: Icon) -> str:
    """Return an icon as a vector outline, which the user can recolour like any other shape."""
    stroke_width = drawing.emu(icon.box.w * icons.STROKE)
    return f"""
        <p:sp {NAMESPACES}>
          <p:nvSpPr><p:cNvPr id="{shape_id}" name="Icon" descr="{icon.name}"/><p:cNvSpPr/><p:nvPr/></p:nvSpPr>
          <p:spPr>
            {drawing.transform_xml(icon.box)}
            {custom_geometry_xml(icons.outline(icon.name), icons.GRID, is_filled=False)}
            <a:noFill/>
            <a:ln w="{stroke_width}" cap="rnd">{fill_xml(icon.colour)}<a:round/></a:ln>
          </p:spPr>
        </p:sp>"""


def _has_look(shape: Shape) -> bool:
    """Return whether the shape is anything but an invisible rectangle around its text."""
    return shape.look != ShapeStyle()


def _shape_properties_xml(drawing: Drawing, shape: Shape, slot: Slot | None) -> str:
    """Return the position, outline and fill of a shape, without what it inherits from its slot."""
    transform = drawing.transform_xml(shape.box, flipped=shape.look.flipped)
    inherits_position = slot is not None and slot.inherited and drawing.transform_xml(slot.box) == transform
    inherits_look = slot is not None and slot.inherited and not _has_look(shape)

    properties = ""
    if not inherits_position:
        properties += transform
    if not inherits_look:
        properties += geometry_xml(shape.look, shape.box)
        properties += fill_xml(shape.look.fill)
        look = shape.look
        properties += drawing.line_xml(look.line, look.line_width, dashed=look.dashed, has_arrow=look.has_arrow)
    return properties


def _text_insets(shape: Shape) -> Insets:
    """Return the margins to write. PowerPoint adds those of the shape's preset to them."""
    sides = zip(shape.insets, preset_insets(shape.look, shape.box), strict=True)
    if shape.look.preset == "diamond":
        # Its own margins leave only half its width, though one line of text has room for more.
        return Insets(*(wanted - built_in for wanted, built_in in sides))
    return Insets(*(max(0, wanted - built_in) for wanted, built_in in sides))


def _paragraphs_xml(drawing: Drawing, shape: Shape, slot: Slot | None) -> str:
    if not shape.paragraphs:
        return "<a:p/>"  # The schema requires at least one paragraph.
    # The colour that formulas inherit takes the place of the layout's.
    has_formula = any(run.formula for paragraph in shape.paragraphs for run in styled_runs(paragraph.runs))
    inherited_colour = slot.colour if slot and slot.inherited and not has_formula else None
    return "".join(paragraph_xml(drawing, paragraph, inherited_colour) for paragraph in shape.paragraphs)
