"""Office Math in a slide. A shape that holds any is stored twice: with it, and as other programs should draw it."""

from copy import deepcopy
from typing import Any

from lxml import etree
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn

from pptgraph.layout.placed import Run
from pptgraph.maths.omml import inline_omml
from pptgraph.maths.reading import read_formula
from pptgraph.maths.typesetting import Style, typeset
from pptgraph.rendering.pptx.drawing import Drawing, fill_xml
from pptgraph.themes.colour import Colour

_COMPATIBILITY = "http://schemas.openxmlformats.org/markup-compatibility/2006"
_DRAWING_2010 = "http://schemas.microsoft.com/office/drawing/2010/main"
_PREFIXES = {
    "mc": _COMPATIBILITY,
    "a": "http://schemas.openxmlformats.org/drawingml/2006/main",
    "a14": _DRAWING_2010,
    "p": "http://schemas.openxmlformats.org/presentationml/2006/main",
}
_INLINE_FORMULAS = etree.XPath(".//a:p/mc:AlternateContent", namespaces=_PREFIXES)
_SHAPES_WITH_INLINE_FORMULAS = etree.XPath(
    "(.//p:sp | .//p:graphicFrame)[.//a:p/mc:AlternateContent]", namespaces=_PREFIXES
)
_BODIES_WITH_MATH = etree.XPath(".//*[a:p/a14:m]", namespaces=_PREFIXES)
_LEVELS_WITH_MATH = etree.XPath("a:p[a14:m]/a:pPr/@lvl", namespaces=_PREFIXES)
_MATH_STYLES = etree.XPath("a:p[a:pPr/@lvl = $level]/a14:m//a:rPr", namespaces=_PREFIXES)
_TITLE_MARK = etree.XPath(".//p:ph[@type='title' or @type='ctrTitle']", namespaces=_PREFIXES)
# The positions of the two forms in an `mc:AlternateContent`.
_CHOICE = 0
_FALLBACK = 1
# In ems. A taller formula would push its line apart by more than layout has room for, so it stays plain text.
_MAX_INLINE_HEIGHT = 1.7


def alternatives_xml(with_math: str, without_math: str) -> str:
    """Return both forms, of which a program uses one.

    `Requires` names a namespace by a prefix. LibreOffice looks only at the prefix, and for the usual "a14" it takes
    the first form, which it then draws black and stretched, or not at all. So the namespace has a second prefix.
    """
    return f"""
        <mc:AlternateContent xmlns:mc="{_COMPATIBILITY}">
          <mc:Choice xmlns:a14="{_DRAWING_2010}" xmlns:a14m="{_DRAWING_2010}" Requires="a14m">{with_math}</mc:Choice>
          <mc:Fallback>{without_math}</mc:Fallback>
        </mc:AlternateContent>"""


def math_style_xml(drawing: Drawing, size: float, colour: Colour, tag: str, attributes: str = "") -> str:
    """Return the size, the colour and the fonts of a formula's characters."""
    fonts = '<a:latin typeface="Cambria Math"/><a:ea typeface="+mn-ea"/>'
    return f'<{tag} sz="{drawing.centipoints(size)}" {attributes}>{fill_xml(colour)}{fonts}</{tag}>'


def inline_formula_xml(drawing: Drawing, first_run: Run, runs_xml: str) -> str:
    """Return both forms of a formula within a paragraph, for `lift_inline_formulas` to finish."""
    row = read_formula(first_run.formula)
    if row is None or typeset(row, Style.TEXT).height > _MAX_INLINE_HEIGHT:
        return runs_xml

    def run_properties(bold: bool, italic: bool) -> str:
        return math_style_xml(drawing, first_run.size, first_run.colour, "a:rPr", f'b="{bold:d}" i="{italic:d}"')

    return alternatives_xml(f"<a14:m>{inline_omml(row, run_properties)}</a14:m>", runs_xml)


def lift_inline_formulas(slide_element: Any) -> None:
    """Store each shape that has formulas in its text twice, since PowerPoint chooses only between whole shapes.

    A title keeps the plain form alone: many tools would not find it among alternatives.
    """
    for shape in _SHAPES_WITH_INLINE_FORMULAS(slide_element):
        if _TITLE_MARK(shape):
            _keep_one_form(shape, _FALLBACK)
            continue
        alternatives = parse_xml(alternatives_xml("", ""))
        for form in (_CHOICE, _FALLBACK):
            copy = deepcopy(shape)
            alternatives[form].append(copy)
            _keep_one_form(copy, form)
        for body in _BODIES_WITH_MATH(alternatives):
            _share_math_style(body)
        shape.getparent().replace(shape, alternatives)


def _keep_one_form(shape: Any, form: int) -> None:
    for alternatives in _INLINE_FORMULAS(shape):
        for element in list(alternatives[form]):
            alternatives.addprevious(element)
        alternatives.getparent().remove(alternatives)


def _share_math_style(body: Any) -> None:
    """Let formulas inherit their size and colour from the body's list style. Only one that differs keeps its own.

    PowerPoint reads both ways, but the standard's schema has no place for a slide's styles within Office Math.
    """
    list_style = body.find("a:lstStyle", _PREFIXES)
    for level in sorted(set(_LEVELS_WITH_MATH(body))):
        styles = _MATH_STYLES(body, level=level)
        shared = deepcopy(styles[0])
        for style in styles:
            if _size_and_colour(style) == _size_and_colour(shared):
                style.getparent().remove(style)
        level_style = etree.SubElement(list_style, qn(f"a:lvl{int(level) + 1}pPr"))
        etree.SubElement(level_style, qn("a:defRPr"), sz=shared.get("sz")).extend(shared)


def _size_and_colour(style: Any) -> tuple[str, list[dict[str, str]]]:
    return style.get("sz"), [dict(element.attrib) for element in style.iterdescendants()]
