"""Lays out what surrounds a slide's body: the chapter label, title, subtitle, takeaway and source line."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pptgraph.composition.slots import fit_title, label_shapes, source_line_shapes, title_sizes
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.layout.card_edges import edges_of, opened
from pptgraph.layout.context import GAP, PADDING, LayoutContext, NoRoom
from pptgraph.layout.group import Placed
from pptgraph.layout.placed import Insets, Paragraph, Run, Shape
from pptgraph.richtext import has_own_styles
from pptgraph.themes.colour import Colour
from pptgraph.themes.geometry import Box

# A title may shrink through this many sizes to stay on one line.
_ONE_LINE_TITLE_SIZE_COUNT = 3
# A subtitle or takeaway has the first size if it then takes one line, and otherwise the second.
_ONE_LINE_SIZE = 16
_WRAPPED_SIZE = 15
_MAX_LINES = 3
_ROOM_GAINED_UNDER_ONE_LINE = 16
_GAP_UNDER_SUBTITLE = GAP * 0.7
_GAP_OVER_TAKEAWAY = GAP * 0.8
_MIN_TAKEAWAY_HEIGHT = 40
# The bar is given this much room over and under its text. Its insets are less, so that rounding cannot overflow it.
_TAKEAWAY_MARGIN = 10
_TAKEAWAY_INSETS = Insets(left=PADDING, top=6, right=PADDING, bottom=6)


class Surroundings(NamedTuple):
    """The shapes that come before a slide's body in reading order, those after it, and the area that they leave."""

    before_body: list[Placed]
    after_body: list[Placed]
    body_area: Box


def lay_out_surroundings(slide: BaseSlide, context: LayoutContext, source_lines: Sequence[str]) -> Surroundings:
    """Return everything on the slide's page but its body. Raises NoRoom if one of the texts is too long."""
    area = context.frame.area
    title = _title(slide.title, context)
    before_body: list[Placed] = [*background_panels(context), title, *label_shapes(context, "kicker", slide.chapter)]
    if _leaves_a_line_free(title, context):
        area = area.inset(top=-_ROOM_GAINED_UNDER_ONE_LINE)
        before_body[before_body.index(title)] = replace(title, box=title.box.inset(bottom=_ROOM_GAINED_UNDER_ONE_LINE))
    after_body: list[Placed] = []
    if slide.subtitle:
        subtitle = _subtitle(slide.subtitle, context, area)
        before_body.append(subtitle)
        area = area.inset(top=subtitle.box.h + _GAP_UNDER_SUBTITLE)
    if slide.takeaway:
        takeaway = _takeaway_bar(slide.takeaway, context, area)
        after_body += _as_a_card(takeaway, context)
        area = area.inset(bottom=takeaway.box.h + _GAP_OVER_TAKEAWAY)
    after_body += source_line_shapes(context, source_lines)
    return Surroundings(before_body, after_body, area)


def background_panels(context: LayoutContext) -> list[Placed]:
    """Return the panels that keep text readable on a template's photograph. Most frames have none."""
    return [Shape("Panel", panel.box, panel.look) for panel in context.frame.text_panels]


def _title(text: str, context: LayoutContext) -> Shape:
    slot = context.frame.slots["title"]
    sizes = title_sizes(slot)
    try:
        return fit_title(context, text, sizes[:_ONE_LINE_TITLE_SIZE_COUNT], slot.box, most_lines=1)
    except NoRoom:
        # Two lines in the largest size would crowd the body.
        smaller_sizes = sizes[1:] if len(sizes) > 1 else sizes
        return fit_title(context, text, smaller_sizes, slot.box, most_lines=slot.max_lines)


def _leaves_a_line_free(title: Shape, context: LayoutContext) -> bool:
    """Whether the body may move up, under a title of one line.

    It stays where a template's designer put it, and under a title that is centred in its band.
    """
    frame = context.frame
    if context.theme.template or frame != context.theme.frames["content"] or title.anchor != "t":
        return False
    return context.ruler.wrap(title.paragraphs[0], title.box.inset(*title.insets).w).lines == 1


def _subtitle(text: str, context: LayoutContext, area: Box) -> Shape:
    paragraph = _short_paragraph(text, context, area.w, context.colours.muted, bold=False)
    height = context.ruler.height([paragraph], area.w)
    return Shape("Subtitle", area.start_part(h=height), paragraphs=(paragraph,))


def _takeaway_bar(text: str, context: LayoutContext, area: Box) -> Shape:
    """A quiet bar, in which the whole text is bold unless the text itself says which part is."""
    look = context.theme.card
    colour = context.colours.ink
    if context.colours != context.theme.frames["content"].colours:
        # The theme's cards are made for the ground of content slides, so here the bar is filled with the text's colour.
        look = context.filled_card(context.colours.ink)
        colour = context.theme.readable_on(context.colours.ink)
    text_width = area.w - 2 * PADDING
    paragraph = _short_paragraph(text, context, text_width, colour, bold=not has_own_styles(text))
    height = context.ruler.height([paragraph], text_width) + 2 * _TAKEAWAY_MARGIN
    box = area.end_part(h=max(_MIN_TAKEAWAY_HEIGHT, height))
    return Shape("Takeaway", box, look, (paragraph,), _TAKEAWAY_INSETS, anchor="ctr")


def _as_a_card(bar: Shape, context: LayoutContext) -> list[Shape]:
    if bar.look != context.theme.card:
        return [bar]
    bars = opened([bar], context)
    return [*bars, *edges_of(bars, context)]


def _short_paragraph(text: str, context: LayoutContext, width: float, colour: Colour, bold: bool) -> Paragraph:
    large = Paragraph((Run(text, _ONE_LINE_SIZE, colour, bold),))
    if context.ruler.wrap(large, width).lines == 1:
        return large
    small = Paragraph((Run(text, _WRAPPED_SIZE, colour, bold),))
    if context.ruler.wrap(small, width).lines > _MAX_LINES:
        raise NoRoom
    return small
