"""Dated events."""

from functools import partial
from itertools import pairwise
from typing import Literal, Self

from pydantic import Field

from pptgraph.blocks.base import Block, Choice, Limit
from pptgraph.blocks.charts.periods import times_of
from pptgraph.blocks.diagrams.elements import caption, draw_diagram, even_width, with_words
from pptgraph.blocks.diagrams.rail import MIN_WIDTH_ACROSS, rail_rows
from pptgraph.i18n import Phrase
from pptgraph.layout.context import GAP, LayoutContext, NoRoom, Stack
from pptgraph.layout.group import Groupable, Placed
from pptgraph.layout.placed import Rule, Shape
from pptgraph.parts import Milestone
from pptgraph.richtext import plain
from pptgraph.text import has_cjk
from pptgraph.themes.geometry import Box, ShapeStyle

_DOT_RADIUS = 7
_AXIS_WIDTH = 2.5
# A flag is an event's text, beside the stem that joins it to the axis.
_FLAG_INDENT = 14
_MAX_FLAG_WIDTH = 330
# What a flag may be narrowed to, so that its dot stays nearer to its date.
_CROWDED_FLAG_WIDTHS = (160, 200)
_MIN_DOT_DISTANCE = 20
# Steps of time that differ by less than this factor are equal, as months are.
_EVEN_STEP_RATIO = 1.15
_MIN_FLAG_CHARACTERS = 12
_MIN_STEM = 16
_MAX_STEM = 44
_MIN_EVENTS_ACROSS = 3
# How much larger than body text the dates are tried in.
_DATE_SIZE_STEPS = (10, 6, 2)
_MAX_DATE_SHARE = 0.28
_RAIL_GAP = 16
_EXAMPLES = {
    "en": [
        ("2019", "First store opens", "One shop in Leeds sells forty chilled meals."),
        ("2021", "Our own kitchen", "Cooking in house cuts the cost of a meal by a fifth."),
        ("2023", "Into the grocers", "Two national chains list us in 410 stores."),
        ("2025", "A year in profit", "Sales pass $400M, and the last loan is repaid."),
        ("Q2 2027", "Second line", "Chilled capacity doubles in time for the autumn."),
        ("2028", "First exports", "Ireland comes first, and then the Netherlands."),
    ],
    "zh": [
        ("2019 年", "首店开业", "在杭州开出第一家门店，供应四十款冷藏餐。"),
        ("2021 年", "自建中央厨房", "自主生产使单份成本下降五分之一。"),
        ("2023 年", "进入连锁商超", "两家全国连锁的 410 家门店上架。"),
        ("2025 年", "全年盈利", "销售额突破 28 亿元，贷款全部还清。"),
        ("2027 年 6 月", "第二条产线", "冷藏产能在秋季旺季前提高一倍。"),
        ("2028 年", "走向海外", "先进入新加坡，再拓展马来西亚。"),
    ],
}


class TimelineBlock(Block):
    """Dated events."""

    choices = (Choice("timeline", Phrase("timeline"), "dated events"),)
    limits = {"full": Limit(3, 6), "main": Limit(3, 5), "half": Limit(3, 4)}

    kind: Literal["timeline"] = "timeline"
    items: list[Milestone] = Field(min_length=1)

    def lay_out(self, context: LayoutContext, box: Box) -> list[Placed]:
        forms = []
        if shares := _shares_of_time(self.items):
            forms = [partial(self._across, box, shares, width) for width in _CROWDED_FLAG_WIDTHS]
        evenly = [index / max(1, len(self.items) - 1) for index in range(len(self.items))]
        forms.append(partial(self._across, box, evenly, _MAX_FLAG_WIDTH))
        return draw_diagram(self, context, *forms, partial(self._down, box))

    def _across(self, box: Box, shares: list[float], least_width: float, context: LayoutContext) -> list[Groupable]:
        """Events above and below the axis by turns, each as near to its share of it as flags of this width allow."""
        count = len(self.items)
        # A flag ends before the next but one begins, and the last ends with the box.
        usual_width = min(_MAX_FLAG_WIDTH, (2 * box.w - GAP * (count - 1)) / (count + 1))
        is_too_narrow = box.w < MIN_WIDTH_ACROSS or usual_width < _MIN_FLAG_CHARACTERS * context.size
        if count < _MIN_EVENTS_ACROSS or is_too_narrow:
            raise NoRoom
        least_width = min(least_width, usual_width)
        starts = _kept_apart([share * (box.w - least_width) for share in shares], least_width + GAP)
        ends = [*(start - GAP for start in starts[2:]), box.w, box.w]
        columns = [
            box.inset(left=start).start_part(w=min(_MAX_FLAG_WIDTH, end - start))
            for start, end in zip(starts, ends, strict=True)
        ]
        flags = [partial(self._flags, context, box, columns, context.size + step) for step in _DATE_SIZE_STEPS]
        return context.first_that_fits(*flags)

    def _flags(self, context: LayoutContext, box: Box, columns: list[Box], date_size: float) -> list[Groupable]:
        stacks = [_dated(context, item, date_size) for item in self.items]
        text_widths = [column.w - _FLAG_INDENT - _DOT_RADIUS for column in columns]
        upper_height = context.tallest_height(stacks[0::2], text_widths[0::2])
        lower_height = context.tallest_height(stacks[1::2], text_widths[1::2])
        stem = min(_MAX_STEM, (box.h - upper_height - lower_height) / 2)
        if stem < _MIN_STEM + context.row_margin:
            raise NoRoom

        area = box.band(upper_height + 2 * stem + lower_height)
        axis = area.y + upper_height + stem
        shapes: list[Groupable] = [Rule(Box(box.x, axis, box.w, 0), context.tones.neutral, _AXIS_WIDTH)]
        for index, stack in enumerate(stacks):
            x = columns[index].x + _DOT_RADIUS
            is_upper = index % 2 == 0
            row = area.start_part(h=upper_height) if is_upper else area.end_part(h=lower_height)
            stem_end = row.y if is_upper else row.bottom
            text_box = row._replace(x=x + _FLAG_INDENT, w=_text_width(context, stack, text_widths[index]))
            text = context.text_shape(f"Event {index + 1}", text_box, stack)
            shapes.append(Rule(Box.enclosing([(x, axis), (x, stem_end)]), context.colours.accent))
            shapes += [_dot(context, index + 1, x, axis), *with_words([text])]
        return shapes

    def _down(self, box: Box, context: LayoutContext) -> list[Groupable]:
        """An upright axis, with the dates to its left."""
        dates = [context.heading(item.when, context.tones.accent, align="r") for item in self.items]
        date_column = box.start_part(w=min(box.w * _MAX_DATE_SHARE, max(map(context.ruler.width, dates))))
        axis = date_column.right + _RAIL_GAP
        text_box = box.inset(left=date_column.w + 2 * _RAIL_GAP)
        rows = rail_rows(context, text_box, self.items, 2 * _DOT_RADIUS, [[date] for date in dates], date_column)

        ends = [(axis, rows[0].first_line), (axis, rows[-1].first_line)]
        shapes: list[Groupable] = []
        if len(rows) > 1:
            shapes.append(Rule(Box.enclosing(ends), context.tones.neutral, _AXIS_WIDTH))
        for number, row in enumerate(rows, 1):
            shapes += [_dot(context, number, axis, row.first_line), *row.shapes]
        return shapes

    @classmethod
    def example(cls, name: str, language: str, count: int) -> Self:
        events = _EXAMPLES[language][:count]
        return cls(items=[Milestone(when=when, heading=heading, text=text) for when, heading, text in events])


def _shares_of_time(items: list[Milestone]) -> list[float]:
    """How far along each event lies, from 0 to 1. It is empty unless the dates can be read, and rise unevenly."""
    times = times_of([plain(item.when) for item in items]) or []
    steps = [later - earlier for earlier, later in pairwise(times)]
    if not steps or min(steps) <= 0 or max(steps) < min(steps) * _EVEN_STEP_RATIO:
        return []
    return [(time - times[0]) / (times[-1] - times[0]) for time in times]


def _kept_apart(positions: list[float], distance: float) -> list[float]:
    """The positions, moved between the first and the last until each is this far from the next but one."""
    moved = list(positions)
    least_distances = ((1, _MIN_DOT_DISTANCE), (2, distance))
    for index in range(1, len(moved) - 1):
        earliest = [moved[index - step] + least for step, least in least_distances if index >= step]
        moved[index] = max(moved[index], *earliest)
    for index in range(len(moved) - 2, 0, -1):
        latest = [moved[index + step] - least for step, least in least_distances if index + step < len(moved)]
        moved[index] = min(moved[index], *latest)
    return moved


def _text_width(context: LayoutContext, stack: Stack, room: float) -> float:
    """Chinese keeps all its room, in which the page later finds it the best breaks."""
    return room if any(has_cjk(paragraph.text) for paragraph in stack) else even_width(context, stack, room)


def _dated(context: LayoutContext, item: Milestone, date_size: float) -> Stack:
    date = [context.heading(item.when, context.tones.accent, date_size)] if item.when else []
    return context.join_stacks([stack for stack in (date, caption(context, item)) if stack], gap=2)


def _dot(context: LayoutContext, number: int, x: float, y: float) -> Shape:
    return Shape(f"Dot {number}", Box.around(x, y, _DOT_RADIUS), ShapeStyle(context.tones.accent, preset="ellipse"))
