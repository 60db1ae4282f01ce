"""Finds the scale of a sketch and the type size of its labels."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from pptgraph.blocks.diagrams.sketch_layout.labels import Label, place_labels
from pptgraph.blocks.diagrams.sketch_layout.marks import Mark, marks_in
from pptgraph.blocks.diagrams.sketch_layout.plane import centre_of, grown, holds
from pptgraph.blocks.diagrams.sketch_parts import SketchPart
from pptgraph.layout.context import SMALL_SIZE, LayoutContext, NoRoom
from pptgraph.layout.placed import Insets, Paragraph, Run
from pptgraph.richtext import plain
from pptgraph.themes.colour import Colour
from pptgraph.themes.geometry import Box, Point

_TYPE_SIZES = (20, 18, 16, 14, SMALL_SIZE)
_MAX_STEP_ABOVE_BODY = 2
_FLAW_PER_POINT = 0.4
_WIDEST_LABEL_IN_EMS = 13
_WRAPPED_SHARE = 0.62
_EDGE = 6
_MARGIN_ROUNDS = 3
# The labels around a figure must leave it this share of the room's width and height.
_LEAST_SHARE = 0.35


class Figure(NamedTuple):
    marks: list[Mark]
    labels: list[Label]
    type_size: float

    @property
    def flaw(self) -> float:
        return sum(label.flaw for label in self.labels)


def label_paragraph(part: SketchPart, size: float, colour: Colour) -> Paragraph:
    return Paragraph((Run(part.label, size, colour, bold=part.role in ("main", "second")),), align="ctr")


def fit_figure(context: LayoutContext, parts: Sequence[SketchPart], box: Box) -> Figure:
    """The figure in the largest type that leaves its labels well placed. Raises NoRoom if they fit in none."""
    largest = max(SMALL_SIZE, min(context.size + _MAX_STEP_ABOVE_BODY, context.max_type_size))
    figures = []
    for size in (size for size in _TYPE_SIZES if size <= largest):
        with suppress(NoRoom):
            figures.append(_fitted(context, parts, box, size))
            if not figures[-1].flaw:
                break
    if not figures:
        raise NoRoom
    return min(figures, key=lambda figure: figure.flaw - figure.type_size * _FLAW_PER_POINT)


def _fitted(context: LayoutContext, parts: Sequence[SketchPart], box: Box, size: float) -> Figure:
    """The labels first go where they like, and the figure shrinks by what they stand out. Then they must keep in."""
    label_sizes = [_label_sizes(context, part, size) for part in parts]
    margins = Insets(_EDGE, _EDGE, _EDGE, _EDGE)
    for rounds_done in range(_MARGIN_ROUNDS + 1):
        room = box.inset(*margins)
        if room.w <= box.w * _LEAST_SHARE or room.h <= box.h * _LEAST_SHARE:
            break
        marks, span = marks_in(parts, room)
        labels = place_labels(marks, label_sizes, centre_of(span), box if rounds_done == _MARGIN_ROUNDS else None)
        boxes = [grown(mark.box, 1) for mark in marks] + [label.box for label in labels]
        if all(holds(box, drawn) for drawn in boxes):
            return Figure(marks, labels, size)
        margins = Insets(*map(max, margins, _overhang(span, boxes)))
    raise NoRoom


def _overhang(span: Box, boxes: list[Box]) -> Insets:
    """How far the boxes reach beyond each side of the span, with a point to spare."""
    return Insets(
        left=span.x - min(box.x for box in boxes) + 1,
        top=span.y - min(box.y for box in boxes) + 1,
        right=max(box.right for box in boxes) - span.right + 1,
        bottom=max(box.bottom for box in boxes) - span.bottom + 1,
    )


def _label_sizes(context: LayoutContext, part: SketchPart, size: float) -> list[Point]:
    """Its width and height on as few lines as it may take, and then on more."""
    if not plain(part.label).strip():
        return []
    ruler = context.ruler
    paragraph = label_paragraph(part, size, context.colours.ink)
    widest = min(ruler.width(paragraph), size * _WIDEST_LABEL_IN_EMS)
    widths_by_height: dict[float, float] = {}
    for limit in (widest, widest * _WRAPPED_SHARE):
        width = max(limit, ruler.widest_word(paragraph))
        if not (widths_by_height and ruler.has_orphan(paragraph, width)):
            widths_by_height.setdefault(ruler.height([paragraph], width), width)
    return [(width, height) for height, width in widths_by_height.items()]
