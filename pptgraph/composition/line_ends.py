"""Narrows a page's Chinese and Japanese texts where their lines then break in better places.

Such a line may break between any two characters. Only a box's insets change, and no text takes more lines for it.
"""

from collections.abc import Sequence
from dataclasses import replace

from pptgraph.composition.slots import SPARE_SHARE_LEFT
from pptgraph.layout.group import Group, Placed
from pptgraph.layout.line_breaks import CHINESE_WORD_ENDINGS, CLAUSE_ENDINGS, may_part_a_count
from pptgraph.layout.measure import Ruler
from pptgraph.layout.placed import Paragraph, Shape
from pptgraph.richtext import plain
from pptgraph.text import has_cjk

# A longer paragraph is running text, whose lines should be full.
_MAX_LINES = 3
_MAX_STRANDED_CHARACTERS = 2
_MAX_HEADING_CHARACTERS = 16
_NARROWEST_SHARE = 0.5
# Widths are tried in steps of this many ems.
_STEP = 0.5
# What a last line costs if it starts after a word, where it may be inside one, or is only a character or two.
_AFTER_A_WORD = 1
_BETWEEN_PAIRS = 2
_ANYWHERE = 3
_STRANDED = 5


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
        """A break counts only if it holds when a program sets the text a little more or less tightly."""
        widths = (width - step / 2, width + step / 2)
        return sum(max(_cost_of_last_line(paragraph, near, ruler) for near in widths) for paragraph in wrapping)

    counts = line_counts(full_width)
    widths = [full_width]
    while (narrower := widths[-1] - step) >= full_width * _NARROWEST_SHARE and line_counts(narrower) == counts:
        widths.append(narrower)
    return min(widths, key=cost)


def _cost_of_last_line(paragraph: Paragraph, width: float, ruler: Ruler) -> int:
    last_line = ruler.wrap(paragraph, width, share=1).last_line
    text = plain(paragraph.text)
    before = text[: -len(last_line)].rstrip()
    length = sum(map(str.isalnum, last_line))
    if length <= _MAX_STRANDED_CHARACTERS:
        # One character is worse than two.
        return _STRANDED + _MAX_STRANDED_CHARACTERS - length
    if before.endswith((*CLAUSE_ENDINGS, "、")):
        return 0
    if may_part_a_count(before, last_line):
        return _ANYWHERE
    if before.endswith(CHINESE_WORD_ENDINGS):
        return _AFTER_A_WORD
    # Most words have two characters, and a heading has little else.
    return _BETWEEN_PAIRS if len(text) <= _MAX_HEADING_CHARACTERS and length % 2 == 0 else _ANYWHERE
