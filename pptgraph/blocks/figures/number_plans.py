"""A big number, and the forms in which a few of them are set out."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pydantic import Field

from pptgraph.blocks.words.paragraphs import (
    MIN_BODY_SIZE,
    NARROW_WIDTH,
    WIDE_WIDTH,
    centred,
    figure,
    prose,
    remark,
    remark_size,
    statement,
)
from pptgraph.blocks.words.plans import TILE_GAP, Band, Column, Plan, in_rows, in_tiles, tile_width, widest
from pptgraph.layout.context import GAP, LayoutContext, NoRoom, Stack
from pptgraph.layout.group import Placed
from pptgraph.layout.placed import Paragraph, Run
from pptgraph.parts import NAME_OF_A_MEASURE, Bullet, Item
from pptgraph.roles import Value
from pptgraph.text import Line, is_total, join_nonempty
from pptgraph.themes.geometry import Box

_MODEST_SIZES = (32, 28, 24, 21, 18)
_SIZES = (120, 96, 72, 60, 52, 44, 38, *_MODEST_SIZES)
# The largest size for one number, for two, and for more.
_MAX_SIZES = (120, 72, 60)
_MAX_SIZE_IN_COLUMN = 52
_MAX_SIZE_IN_LEDGER = 24
_TOTAL_SCALE = 1.25
# With each point of body text over its least, the numbers' least size grows by so much, so that they stay big.
_MIN_SIZE_GROWTH = 3
# From this size on, the numbers are the slide's main matter, and their words are as large as its body text.
_DISPLAY_SIZE = 44
_LOW_HEIGHT = 130
_MIN_WORDS_WIDTH = 100
_MAX_VALUE_SHARE = 0.45
_WORDS_GAP = 14
_ARROWS = {"+": "▲", "＋": "▲", "-": "▼", "−": "▼", "–": "▼", "－": "▼"}
_SPACE_BEFORE_CHANGE = "   "


class BigNumber(Item):
    heading: Line = Field("", description=NAME_OF_A_MEASURE)
    value: Value = Field(description="only the number and its unit, rounded to at most 5 digits")
    change: Value = Field(
        "", description="its change with a sign, such as +12% or -1.9 pt, only if a source has it; or ''"
    )
    is_bad: bool = Field(False, description="true if that change is bad news")

    def as_bullet(self) -> Bullet:
        """A bullet whose heading starts with the value, and whose text starts with the change."""
        return Bullet(heading=join_nonempty(self.value, self.heading), text=join_nonempty(self.change, self.text))


# Gives the plan for the numbers at one width and one type size, or None if they are too wide for it.
_Form = Callable[[LayoutContext, Sequence[BigNumber], float, float], Plan | None]


def plans_for(context: LayoutContext, items: Sequence[BigNumber], box: Box) -> Iterator[Plan]:
    """The plans to try in this box, from the largest numbers to the smallest."""
    largest = _MAX_SIZES[min(len(items), len(_MAX_SIZES)) - 1]
    if box.w < NARROW_WIDTH:
        largest = _MAX_SIZE_IN_COLUMN
    sizes = [size for size in _SIZES if size <= largest]
    return _plans(context, items, box.w, sizes, is_low=box.h < _LOW_HEIGHT)


def natural_plan(context: LayoutContext, items: Sequence[BigNumber], width: float) -> Plan:
    """The plan for numbers that share their room. `plans_for` has it too. Raises NoRoom if there is none."""
    for plan in _plans(context, items, width, _MODEST_SIZES, is_low=True):
        return plan
    raise NoRoom


def _change_runs(context: LayoutContext, item: BigNumber, size: float) -> tuple[Run, ...]:
    """The change, with an arrow in place of its sign. One with no sign has no direction, and so is not called good."""
    arrow = _ARROWS.get(item.change[:1])
    colour = context.tones.good if arrow else context.colours.muted
    texts = [f"{arrow} ", item.change[1:].lstrip()] if arrow else [item.change]
    return tuple(Run(text, size, context.tones.bad if item.is_bad else colour, bold=True) for text in texts)


def _plans(
    context: LayoutContext, items: Sequence[BigNumber], width: float, sizes: Sequence[float], is_low: bool
) -> Iterator[Plan]:
    least_size = _SIZES[-1] + _MIN_SIZE_GROWTH * (context.size - MIN_BODY_SIZE)
    for forms in _forms_by_preference(items, width, is_low):
        for size in sizes:
            if size >= least_size:
                yield from filter(None, (form(context, items, width, size) for form in forms))
    if context.size == MIN_BODY_SIZE:
        yield _rows_that_may_wrap(context, items, width, least_size)


def _forms_by_preference(items: Sequence[BigNumber], width: float, is_low: bool) -> list[list[_Form]]:
    """Groups of forms. Within a group, the one that allows the largest numbers is best."""
    count = len(items)
    has_changes = any(item.change for item in items)
    abreast = partial(_tiles, across=count)
    stacked = partial(_tiles, across=1)
    if count == 1:
        return [[stacked], [_rows]]
    if width < NARROW_WIDTH:
        # A sentence would be squeezed beside its number.
        is_terse = not any(item.text for item in items) or is_total(items[-1].heading)
        is_ledger = is_terse and not has_changes and all(item.heading for item in items)
        return [[_ledger], [stacked]] if is_ledger else [[stacked], [_ledger, _rows]]
    in_two_rows = [partial(_tiles, across=-(-count // 2))] if count > 3 else []
    others: list[_Form] = [*in_two_rows, _rows]
    if not is_low:
        return [[abreast, *in_two_rows], [_rows], [_in_line]] if width > WIDE_WIDTH else [[*others, abreast, _in_line]]
    reads_as_phrases = not has_changes and not any(item.heading for item in items)
    return [[_in_line], [abreast], others] if reads_as_phrases else [[abreast], [_in_line], others]


def _value(context: LayoutContext, items: Sequence[BigNumber], item: BigNumber, size: float) -> Paragraph:
    """Where changes bring their colours, or the accent would say "bad", the numbers are in plain ink."""
    if context.tones.is_accent_like_bad or any(other.change for other in items):
        colour = context.tones.bad if item.is_bad and not item.change else context.colours.ink
    else:
        colour = context.tones.bad if item.is_bad else context.tones.accent
    return figure(item.value, size, colour)


def _change(context: LayoutContext, item: BigNumber, size: float) -> Stack:
    return [Paragraph(_change_runs(context, item, size))] if item.change else []


def _value_over_change(context: LayoutContext, items: Sequence[BigNumber], size: float) -> list[Stack]:
    return [[_value(context, items, item, size), *_change(context, item, MIN_BODY_SIZE)] for item in items]


def _with_change_beside(context: LayoutContext, value: Paragraph, item: BigNumber, size: float) -> Paragraph:
    if not item.change:
        return value
    first, *rest = _change_runs(context, item, size)
    return value._replace(runs=(*value.runs, first._replace(text=_SPACE_BEFORE_CHANGE + first.text), *rest))


def _tiles(context: LayoutContext, items: Sequence[BigNumber], width: float, size: float, across: int) -> Plan | None:
    """Each number under its heading and over its text. Its change is beside it, or else under it."""
    room = tile_width(width, across)
    values = [_value(context, items, item, size) for item in items]
    if widest(context, [values]) > room:
        return None
    is_display = size >= _DISPLAY_SIZE
    text_size = context.size if is_display else MIN_BODY_SIZE
    figures = [
        [_with_change_beside(context, value, item, text_size)] for value, item in zip(values, items, strict=True)
    ]
    is_centred = len(items) == 1 and width > WIDE_WIDTH
    if is_centred or widest(context, figures) > room:
        if not is_centred and not is_display and size > _MODEST_SIZES[2]:
            # Slightly smaller numbers are better than another line.
            return None
        figures = [[value, *_change(context, item, text_size)] for value, item in zip(values, items, strict=True)]
    heading_of = context.heading if is_display else partial(prose, context, size=text_size)
    bands = [
        Band("Heading", [[heading_of(item.heading)] if item.heading else [] for item in items]),
        Band("Number", figures),
        Band("Text", [[prose(context, item.text, text_size)] if item.text else [] for item in items], size // 8),
    ]
    if is_centred:
        bands = [band._replace(cells=[centred(stack) for stack in band.cells]) for band in bands]
    return in_tiles(context, bands, width, across)


def _rows(context: LayoutContext, items: Sequence[BigNumber], width: float, size: float) -> Plan | None:
    """A row for each number, with its words to the right."""
    if widest(context, _value_over_change(context, items, size)) > width * _MAX_VALUE_SHARE:
        return None
    return _rows_that_may_wrap(context, items, width, size)


def _rows_that_may_wrap(context: LayoutContext, items: Sequence[BigNumber], width: float, size: float) -> Plan:
    values = _value_over_change(context, items, size)
    value_width = min(widest(context, values), width * _MAX_VALUE_SHARE)
    stack_of = statement if size >= _DISPLAY_SIZE else remark
    words = Column("Text", width - value_width - GAP, [stack_of(context, item) for item in items])
    return in_rows(context, [Column("Number", value_width, values, GAP, is_centred=True), words])


def _ledger(context: LayoutContext, items: Sequence[BigNumber], width: float, size: float) -> Plan | None:
    """A row for each number, which stands at the right on its heading's line. A total is larger, and in plain ink."""
    if size > _MAX_SIZE_IN_LEDGER:
        return None
    values = _value_over_change(context, items, size)
    if is_total(items[-1].heading):
        values[-1][0] = figure(items[-1].value, round(size * _TOTAL_SCALE), context.colours.ink)
    values = [[paragraph._replace(align="r") for paragraph in stack] for stack in values]
    value_width = widest(context, values)
    if value_width > width * _MAX_VALUE_SHARE:
        return None
    words = Column("Text", width - value_width - GAP / 4, [remark(context, item) for item in items], GAP / 4)
    return in_rows(context, [words, Column("Number", value_width, values)], GAP, is_flush=True)


def _in_line(context: LayoutContext, items: Sequence[BigNumber], width: float, size: float) -> Plan | None:
    """The numbers in one line, each with its words to its right."""
    room = tile_width(width, len(items))
    plans = []
    for item, value in zip(items, _value_over_change(context, items, size), strict=True):
        value_width = widest(context, [value])
        words_width = room - value_width - _WORDS_GAP
        if words_width < _MIN_WORDS_WIDTH:
            return None
        words = remark(context, item)
        if item.text and not item.heading:
            words = [prose(context, item.text, remark_size(context))]
        number = Column("Number", value_width, [value], _WORDS_GAP, is_centred=True)
        plans.append(in_rows(context, [number, Column("Text", words_width, [words], is_centred=True)], is_flush=False))

    def draw(box: Box) -> list[Placed]:
        shapes = []
        for plan, tile in zip(plans, box.columns(len(plans), TILE_GAP), strict=True):
            shapes += plan.draw(tile)
        return shapes

    return Plan(max(plan.height for plan in plans), draw)
