"""A formula as Office Math, with a drawing of it for other programs."""

from xml.sax.saxutils import quoteattr

from pptgraph.layout.formula import Formula
from pptgraph.maths.ink import Outline
from pptgraph.maths.omml import display_omml
from pptgraph.rendering.pptx.drawing import NAMESPACES, Drawing, fill_xml
from pptgraph.rendering.pptx.geometry import step_xml
from pptgraph.rendering.pptx.office_math import alternatives_xml, math_style_xml
from pptgraph.rendering.pptx.shapes import shape_xml

# A path's coordinates are whole numbers, so a point has this many of them.
_STEPS_PER_POINT = 100


def formula_xml(drawing: Drawing, shape_id: int, formula: Formula) -> str:
    """Return the formula in both of its forms. It takes `id_count(formula)` ids from `shape_id` on."""
    return alternatives_xml(_equation_xml(drawing, shape_id, formula), _fallback_xml(drawing, shape_id, formula))


def id_count(formula: Formula) -> int:
    """Return 1, or for a drawing that is a group, a count of the group, its outlines and its texts."""
    return 2 + len(formula.text_shapes) if formula.text_shapes else 1


def _name_xml(shape_id: int, formula: Formula) -> str:
    return f'<p:cNvPr id="{shape_id}" name={quoteattr(formula.name)} descr={quoteattr(formula.description)}/>'


def _equation_xml(drawing: Drawing, shape_id: int, formula: Formula) -> str:
    """Its text does not wrap, so it stays centred and whole if Cambria Math is wider than we allowed for."""
    row, size = formula.sized
    style = math_style_xml(drawing, size, formula.colour, "a:defRPr")
    return f"""
        <p:sp {NAMESPACES}>
          <p:nvSpPr>{_name_xml(shape_id, formula)}<p:cNvSpPr txBox="1"/><p:nvPr/></p:nvSpPr>
          <p:spPr>
            {drawing.transform_xml(formula.box)}
            <a:prstGeom prst="rect"><a:avLst/></a:prstGeom>
            <a:noFill/>
          </p:spPr>
          <p:txBody>
            <a:bodyPr wrap="none" lIns="0" tIns="0" rIns="0" bIns="0" anchor="ctr"><a:noAutofit/></a:bodyPr>
            <a:lstStyle><a:lvl1pPr algn="ctr">{style}</a:lvl1pPr></a:lstStyle>
            <a:p>
              <a14:m>{display_omml(row)}</a14:m>
              <a:endParaRPr lang="{drawing.language}" sz="{drawing.centipoints(size)}"/>
            </a:p>
          </p:txBody>
        </p:sp>"""


def _fallback_xml(drawing: Drawing, shape_id: int, formula: Formula) -> str:
    if not formula.text_shapes:
        return _outlines_xml(drawing, shape_id, formula)
    texts = [shape_xml(drawing, text_id, text) for text_id, text in enumerate(formula.text_shapes, shape_id + 2)]
    box = formula.box
    position = f'x="{drawing.emu(box.x)}" y="{drawing.emu(box.y)}"'
    size = f'cx="{drawing.emu(box.w)}" cy="{drawing.emu(box.h)}"'
    return f"""
        <p:grpSp {NAMESPACES}>
          <p:nvGrpSpPr>{_name_xml(shape_id, formula)}<p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr>
          <p:grpSpPr>
            <a:xfrm><a:off {position}/><a:ext {size}/><a:chOff {position}/><a:chExt {size}/></a:xfrm>
          </p:grpSpPr>
          {_outlines_xml(drawing, shape_id + 1, formula)}
          {"".join(texts)}
        </p:grpSp>"""


def _outlines_xml(drawing: Drawing, shape_id: int, formula: Formula) -> str:
    """Each glyph is a path of its own, since two that overlap in one path would leave a hole."""
    paths = "".join(_path_xml(outline, formula) for outline in formula.outlines)
    return f"""
        <p:sp {NAMESPACES}>
          <p:nvSpPr>{_name_xml(shape_id, formula)}<p:cNvSpPr/><p:nvPr/></p:nvSpPr>
          <p:spPr>
            {drawing.transform_xml(formula.box)}
            <a:custGeom>
              <a:avLst/><a:gdLst/><a:ahLst/><a:cxnLst/>
              <a:rect l="0" t="0" r="r" b="b"/>
              <a:pathLst>{paths}</a:pathLst>
            </a:custGeom>
            {fill_xml(formula.colour if paths else None)}
            <a:ln><a:noFill/></a:ln>
          </p:spPr>
        </p:sp>"""


def _path_xml(outline: Outline, formula: Formula) -> str:
    box = formula.box
    steps = ""
    for command, points in outline:
        offsets = [offset for x, y in points for offset in (x - box.x, y - box.y)]
        steps += step_xml(command, [round(offset * _STEPS_PER_POINT) for offset in offsets])
    return f'<a:path w="{round(box.w * _STEPS_PER_POINT)}" h="{round(box.h * _STEPS_PER_POINT)}">{steps}</a:path>'
