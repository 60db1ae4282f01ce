"""A formula in the preview."""

from pptgraph.layout.formula import Formula
from pptgraph.maths.ink import Outline
from pptgraph.rendering.svg.canvas import Canvas


def formula_svg(formula: Formula, canvas: Canvas) -> str:
    """Return the drawing that the file has for programs without Office Math."""
    paths = [canvas.path(_path_data(outline), formula.colour) for outline in formula.outlines]
    texts = [canvas.text_block(shape.box, shape.paragraphs, shape.anchor) for shape in formula.text_shapes]
    return "".join(paths + texts)


def _path_data(outline: Outline) -> str:
    return "".join(command + " ".join(f"{x:.2f} {y:.2f}" for x, y in points) for command, points in outline)
