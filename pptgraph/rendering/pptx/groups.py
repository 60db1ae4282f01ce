"""A group of shapes, such as a diagram."""

from xml.sax.saxutils import quoteattr

from pptgraph.layout.connector import Connector
from pptgraph.layout.group import Group
from pptgraph.layout.placed import Icon, Rule, Shape
from pptgraph.rendering.pptx.connectors import GlueTarget, connector_xml
from pptgraph.rendering.pptx.drawing import NAMESPACES, Drawing
from pptgraph.rendering.pptx.shapes import icon_xml, rule_xml, shape_xml


def group_xml(drawing: Drawing, group_id: int, group: Group) -> str:
    """Return the group with its alt text. Its members take the ids that follow its own."""
    numbered = list(enumerate(group.shapes, start=group_id + 1))
    targets = {shape.key: GlueTarget(shape_id, shape) for shape_id, shape in numbered if isinstance(shape, Shape)}
    members = []
    for shape_id, shape in numbered:
        match shape:
            case Shape():
                members.append(shape_xml(drawing, shape_id, shape))
            case Rule():
                members.append(rule_xml(drawing, shape_id, shape))
            case Icon():
                members.append(icon_xml(drawing, shape_id, shape))
            case Connector():
                members.append(connector_xml(drawing, shape_id, shape, targets))

    # The members' coordinates are the slide's, so the group's inner frame is the same as its outer one.
    box = group.box
    position = f'x="{drawing.emu(box.x)}" y="{drawing.emu(box.y)}"'
    size = f'cx="{drawing.emu(box.w)}" cy="{drawing.emu(box.h)}"'
    return f"""
        <p:grpSp {NAMESPACES}>
          <p:nvGrpSpPr>
            <p:cNvPr id="{group_id}" name={quoteattr(group.name)} descr={quoteattr(group.description)}/>
            <p:cNvGrpSpPr/>
            <p:nvPr/>
          </p:nvGrpSpPr>
          <p:grpSpPr>
            <a:xfrm><a:off {position}/><a:ext {size}/><a:chOff {position}/><a:chExt {size}/></a:xfrm>
          </p:grpSpPr>
          {"".join(members)}
        </p:grpSp>"""
