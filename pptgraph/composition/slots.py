"""Text in the slots of a frame, which are the placeholders of its slide layout: the title and the small labels."""

from collections.abc import Iterator, Sequence
from itertools import chain, takewhile

from pptgraph.layout.context import LayoutContext, NoRoom
from pptgraph.layout.placed import Insets, Paragraph, Run, Shape
from pptgraph.text import has_cjk, truncate
from pptgraph.themes.geometry import Box
from pptgraph.themes.model import MIN_TITLE_SIZE, Align, Slot, SlotName

# The share of a line's spare width that lies to the left of its text.
SPARE_SHARE_LEFT: dict[Align, float] = {"l": 0, "ctr": 0.5, "r": 1}
TITLE_SIZE_STEP = 2
_MIN_LARGE_TITLE_SIZE = 28
# A label that is too long is cut to this share of its length, again and again until it fits.
_SHARE_KEPT_PER_TRY = 0.8


def slot_paragraph(context: LayoutContext, name: SlotName, text: str, size: float = 0) -> Paragraph:
    """Return the text in the style of the slot, and in its size unless another is given."""
    slot = context.frame.slots[name]
    size = size or slot.font_size
    is_heading = name == "title" or size >= MIN_TITLE_SIZE
    run = Run(text, size, slot.colour, slot.bold, heading_font=is_heading, capitals=slot.capitals)
    return Paragraph((run,), align=slot.align)


def title_sizes(slot: Slot) -> list[float]:
    """Return the type sizes that a title may have in this slot, the largest first."""
    return [*range(int(slot.font_size), int(slot.min_font_size), -TITLE_SIZE_STEP), slot.min_font_size]


def fit_title(context: LayoutContext, text: str, sizes: Sequence[float], box: Box, most_lines: int) -> Shape:
    """Return the title in the first of the sizes that fits the box, or raise NoRoom.

    Its insets even out its lines. A word is cut only in the last size. A large East Asian title takes a smaller
    size in which it breaks between clauses, or else between words, or at least not within a count such as 11月.
    """
    paragraphs = _fitting_titles(context, text, sizes, box, most_lines)
    paragraph = next(paragraphs, None)
    if paragraph is None:
        raise NoRoom
    if has_cjk(text) and paragraph.runs[0].size > _MIN_LARGE_TITLE_SIZE:
        large = takewhile(lambda smaller: smaller.runs[0].size >= _MIN_LARGE_TITLE_SIZE, paragraphs)
        candidates = [paragraph, *large]
        at_clauses = (title for title in candidates if context.ruler.breaks_at_clauses(title, box.w))
        with_whole_words = (title for title in candidates if context.ruler.keeps_words_whole(title, box.w))
        with_whole_counts = (title for title in candidates if context.ruler.keeps_counts_whole(title, box.w))
        paragraph = next(chain(at_clauses, with_whole_words, with_whole_counts), paragraph)
    spare_width = box.w - context.ruler.even_width(paragraph, box.w)
    share_left = SPARE_SHARE_LEFT[paragraph.align]
    insets = Insets(left=spare_width * share_left, right=spare_width * (1 - share_left))
    anchor = context.frame.slots["title"].anchor
    return Shape("Title", box, paragraphs=(paragraph,), insets=insets, anchor=anchor, slot="title")


def _fitting_titles(
    context: LayoutContext, text: str, sizes: Sequence[float], box: Box, most_lines: int
) -> Iterator[Paragraph]:
    for size in sizes:
        paragraph = slot_paragraph(context, "title", text, size)
        wrapped = context.ruler.wrap(paragraph, box.w)
        has_room = wrapped.lines <= most_lines and wrapped.lines * paragraph.line_height <= box.h
        if has_room and (not wrapped.breaks_a_word or size == sizes[-1]):
            yield paragraph


def source_line_shapes(context: LayoutContext, candidates: Sequence[str]) -> list[Shape]:
    """Return the first of the candidates that fits the frame's source line whole, as a list of at most one shape."""
    slot = context.frame.slots.get("source")
    if slot is None:
        return []
    for text in candidates:
        if context.ruler.height([slot_paragraph(context, "source", text)], slot.box.w) <= slot.box.h:
            return label_shapes(context, "source", text)
    return []


def label_shapes(context: LayoutContext, name: SlotName, text: str, size: float = 0) -> list[Shape]:
    """Return a small label as a list of one shape, or of none if the text is empty or the frame has no such slot.

    What does not fit is cut off, since a label only repeats what the deck says elsewhere.
    """
    slot = context.frame.slots.get(name)
    if not slot or not text:
        return []
    paragraph = slot_paragraph(context, name, text, size)
    length = len(text)
    while length > 1 and context.ruler.height([paragraph], slot.box.w) > slot.box.h:
        length = int(length * _SHARE_KEPT_PER_TRY)
        paragraph = slot_paragraph(context, name, truncate(text, length), size)
    return [Shape(name.capitalize(), slot.box, paragraphs=(paragraph,), anchor=slot.anchor, slot=name)]
