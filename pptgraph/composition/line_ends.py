"""Narrows a page's Chinese and Japanese texts where their lines then break in better places.

Such a line may break between any two characters. Only a box's insets change, and no text takes more lines for it.
"""

from collections.abc import Sequence
from dataclasses import replace

from pptgraph.composition.slots import SPARE_SHARE_LEFT
from pptgraph.layout.group import Group, Placed
from pptgraph.layout.measure import Ruler
from pptgraph.layout.placed import Paragraph, Shape
from pptgraph.text import has_cjk

# A longer paragraph is running text, whose lines should be full.
_MAX_LINES = 3
_NARROWEST_SHARE = 0.5
# Widths are tried in steps of this many ems.
_STEP = 0.5


def with_tidy_line_ends(shapes: Sequence[Placed], ruler: Ruler) -> list[Placed]:
    """Return the shapes, each with the insets at which its text breaks best."""
    tidied: list[Placed] = []
    for shape in shapes:
        if isinstance(shape, Group):
            members = (_tidied(member, ruler) if isinstance(member, Shape) else member for member in shape.shapes)
            tidied.append(replace(shape, shapes=tuple(members)))
        else:
            tidied.append(_tidied(shape, ruler) if isinstance(shape, Shape) else shape)
    return tidied


def _tidied(shape: Shape, ruler: Ruler) -> Shape:
    """A title has been evened out already, and code keeps its lines."""
    alignments = {paragraph.align for paragraph in shape.paragraphs}
    if (
        shape.slot == "title"
        or len(alignments) != 1
        or any(paragraph.has_exact_height for paragraph in shape.paragraphs)
    ):
        return shape
    width = shape.box.inset(*shape.insets).w
    spare = width - _best_width(shape.paragraphs, width, ruler)
    if not spare:
        return shape
    left = spare * SPARE_SHARE_LEFT[alignments.pop()]
    insets = shape.insets._replace(left=shape.insets.left + left, right=shape.insets.right + spare - left)
    return replace(shape, insets=insets)


def _best_width(paragraphs: Sequence[Paragraph], full_width: float, ruler: Ruler) -> float:
    wrapping = [
        paragraph
        for paragraph in paragraphs
        if has_cjk(paragraph.text) and 1 < ruler.wrap(paragraph, full_width, share=1).lines <= _MAX_LINES
    ]
    if not wrapping:
        return full_width
    step = _STEP * min(paragraph.runs[0].size for paragraph in wrapping)

    def line_counts(width: float) -> list[tuple[int, int, bool]]:
        likely = [ruler.wrap(paragraph, width, share=1) for paragraph in paragraphs]
        safe = [ruler.wrap(paragraph, width) for paragraph in paragraphs]
        return [(one.lines, other.lines, other.breaks_a_word) for one, other in zip(likely, safe, strict=True)]

    def cost(width: float) -> int:
        return sum(ruler.cost_of_breaks(paragraph, width) for paragraph in wrapping)

    counts = line_counts(full_width)
    widths = [full_width]
    while (narrower := widths[-1] - step) >= full_width * _NARROWEST_SHARE and line_counts(narrower) == counts:
        widths.append(narrower)
    return min(widths, key=cost)
