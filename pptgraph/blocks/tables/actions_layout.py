"""Sets out actions as a table: with a column for each field where there is room, and otherwise in two columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from pydantic import Field

from pptgraph.blocks.tables import sizing
from pptgraph.blocks.words.paragraphs import figure
from pptgraph.i18n import Phrase
from pptgraph.layout.context import BODY_SIZES, SMALL_SIZE, LayoutContext, NoRoom
from pptgraph.layout.grid import Cell, Grid
from pptgraph.layout.placed import Insets, Paragraph, Run
from pptgraph.parts import Bullet, Item
from pptgraph.roles import Value
from pptgraph.text import Line, join_nonempty, takes_wide_marks
from pptgraph.themes.geometry import Box
from pptgraph.themes.model import Align

_MIN_WIDTH_FOR_COLUMNS = 470
_NARROW_WIDTH = 260
_MAX_GROWTH_ALONE = 48
_MAX_GROWTH_WITH_NEIGHBOURS = 40
# How much larger than the table's type each of these is.
_HEADING_STEP = 1
_DETAIL_STEP = -1
_GAP_OVER_DETAIL = 3
# The actions themselves keep this share of the width, however long the other fields are.
_MIN_ACTION_SHARE = 0.4
_MAX_FIELD_SHARE = 0.36
_MAX_COLUMN_GAP = 36
_GAP_BEFORE_VALUE = 6
# The room that a row would like over and under its text.
_USUAL_INSET = 7
_MIN_INSET = 3
_NONE_GIVEN = "–"


class _FigureSteps(NamedTuple):
    """How much larger than the table's type a value and the total are."""

    value: float
    total: float


_LARGEST_FIGURES = _FigureSteps(7, 14)
_LARGE_FIGURES = _FigureSteps(5, 11)
_MODEST_FIGURES = _FigureSteps(1, 2)


class Action(Item):
    text: Line = Field("", description="how or why, in at most 10 words; or ''")
    value: Value = Field("", description="one amount, in the measure of the other rows, if a source has it; or ''")
    owner: Line = Field("", description="only if the user or a source names one; otherwise '', not a blank")
    due: Line = Field("", description="a short date, or ''")

    def as_bullet(self) -> Bullet:
        """The value, the owner and the date are a point beneath it."""
        facts = join_nonempty(self.value, self.owner, self.due, by=" · ")
        return Bullet(heading=self.heading, text=self.text, points=[facts] if facts else [])


class _Column(NamedTuple):
    header: str
    align: Align
    stacks: list[list[Paragraph]]
    """The paragraphs for each action, and then for the total if there is one."""


@dataclass
class ActionsLayout:
    actions: Sequence[Action]
    total: str
    first_number: int
    context: LayoutContext
    value_header: str = ""

    def grid(self, box: Box, description: str, is_headed: bool) -> Grid:
        context = self.context
        place = partial(
            sizing.place_grid,
            context=context,
            box=box,
            description=description,
            has_total=bool(self.total),
            is_headed=is_headed,
        )

        def wide(size: float) -> Grid:
            return place(self._in_columns(box.w, size))

        def narrow(size: float) -> Grid:
            growth = _MAX_GROWTH_WITH_NEIGHBOURS if context.has_neighbours else _MAX_GROWTH_ALONE
            return place(self._stacked(box.w, size), has_header=False, max_growth=growth)

        sizes = [*sizing.larger_sizes(context, box.w)[-1:], *sizing.type_sizes(context)]
        return context.first_that_fits(*(partial(layout, size) for layout in (wide, narrow) for size in sizes))

    def height(self, width: float) -> float:
        size = min(sizing.type_sizes(self.context))
        layouts = [partial(layout, width, size) for layout in (self._in_columns, self._stacked)]
        heights = sizing.least_heights(self.context.first_that_fits(*layouts), self.context.ruler)
        return sum(heights) + 2 * self.context.row_margin * len(heights)

    def _in_columns(self, width: float, size: float) -> sizing.Columns:
        """A number, the action, and a column under a header for each field that any action has."""
        if width < _MIN_WIDTH_FOR_COLUMNS:
            raise NoRoom
        context = self.context
        number_size = size + _LARGE_FIGURES.value
        numbers = [self._figure(str(self.first_number + index), number_size, "l") for index in range(len(self.actions))]
        wordings = [self._wording(action, size) for action in self.actions]
        owners = [self._plain(action.owner, size) for action in self.actions]
        dates = [self._plain(action.due, size) for action in self.actions]
        blank = self._plain("", size)
        columns = [
            _Column("", "l", self._and_total(numbers, blank)),
            _Column(self._say(Phrase("Action")), "l", self._and_total(wordings, self._total_label(size))),
            _Column(self.value_header or self._say(Phrase("Amount")), "r", self._values(size, _LARGE_FIGURES)),
            _Column(self._say(Phrase("Owner")), "l", self._and_total(owners, blank)),
            _Column(self._say(Phrase("Due")), "l", self._and_total(dates, blank)),
        ]
        gaps = [self._say(Phrase("Not quantified")), _NONE_GIVEN, _NONE_GIVEN]
        fields = zip(columns[2:], gaps, strict=True)
        columns[2:] = [self._with_gaps_marked(column, gap, size) for column, gap in fields if _has_text(column)]
        insets = sizing.cell_insets(size)._replace(top=self._row_inset(size), bottom=self._row_inset(size))
        headers = [sizing.header_cell(column.header, column.align, size, context) for column in columns]
        rows = sizing.with_rules([headers, *_rows_of(columns, insets)], bool(self.total), context)
        return self._with_widths(rows, width, action_index=1)

    def _with_gaps_marked(self, column: _Column, mark: str, size: float) -> _Column:
        """An empty cell under a header would look forgotten."""
        marked = [self._detail(mark, size)._replace(align=column.align, before=0)]
        count = len(self.actions)
        stacks = [stack if any(line.text for line in stack) else marked for stack in column.stacks[:count]]
        return column._replace(stacks=stacks + column.stacks[count:])

    def _stacked(self, width: float, size: float) -> sizing.Columns:
        """Each action over its owner and date, with its value at the right.

        Before a heading or a date is broken, a narrow column is widened, or the type made smaller, or the values alone.
        """
        is_last_size = self.context.size <= min(BODY_SIZES)
        if width >= _MIN_WIDTH_FOR_COLUMNS and not is_last_size:
            raise NoRoom
        layouts = [partial(self._unbroken_stacks, width, size, steps) for steps in (_LARGEST_FIGURES, _LARGE_FIGURES)]
        if width >= _NARROW_WIDTH or is_last_size:
            layouts.append(partial(self._stacks, width, size, _MODEST_FIGURES))
        return self.context.first_that_fits(*layouts)

    def _stacks(self, width: float, size: float, steps: _FigureSteps) -> sizing.Columns:
        stacks = []
        for action in self.actions:
            comma = "，" if takes_wide_marks(action.owner + action.due) else ", "
            who_and_when = join_nonempty(action.owner, action.due, by=comma)
            stack = self._wording(action, size)
            stacks.append([*stack, self._detail(who_and_when, size)] if who_and_when else stack)
        columns = [_Column("", "l", self._and_total(stacks, self._total_label(size)))]
        columns += filter(_has_text, [_Column("", "r", self._values(size, steps))])
        rows = _rows_of(columns, Insets(0, self._row_inset(size), 0, self._row_inset(size)))
        rows = [[first, *(sizing.indented(cell, _GAP_BEFORE_VALUE) for cell in others)] for first, *others in rows]
        ruled_rows = sizing.with_rules(rows, bool(self.total), self.context, has_header=False)
        return self._with_widths(ruled_rows, width, action_index=0)

    def _unbroken_stacks(self, width: float, size: float, steps: _FigureSteps) -> sizing.Columns:
        """The stacks beside large values. Raises NoRoom if any line but an action's sentence would wrap."""
        fitted = self._stacks(width, size, steps)
        sentences = {action.text for action in self.actions}
        lines = [paragraph for row in fitted.rows for paragraph in row[0].paragraphs if paragraph.text not in sentences]
        if any(self.context.ruler.wrap(line, fitted.widths[0]).lines > 1 for line in lines):
            raise NoRoom
        return fitted

    def _with_widths(self, rows: sizing.Rows, width: float, action_index: int) -> sizing.Columns:
        """The actions take the width that the other columns leave, and give up some of it to part those."""
        ruler = self.context.ruler
        wanted = sizing.unwrapped_widths(rows, ruler)
        unbroken = [sizing.unbroken_width(column, ruler) for column in zip(*rows, strict=True)]
        widths = [max(least, min(most, width * _MAX_FIELD_SHARE)) for least, most in zip(unbroken, wanted, strict=True)]
        widths[action_index] = 0
        action_width = width - sum(widths)
        if action_width < max(width * _MIN_ACTION_SHARE, min(unbroken[action_index], width)):
            raise NoRoom
        fields = range(action_index + 1, len(widths))
        gap = min(_MAX_COLUMN_GAP, max(0, action_width - wanted[action_index]) / (len(fields) + 1))
        for index in fields:
            widths[index] += gap
            for row in rows:
                row[index] = sizing.indented(row[index], gap)
        widths[action_index] = width - sum(widths)
        return sizing.Columns(rows, widths)

    def _row_inset(self, size: float) -> float:
        return _USUAL_INSET if size > SMALL_SIZE + 1 else _MIN_INSET

    def _and_total(self, stacks: list[list[Paragraph]], last: list[Paragraph]) -> list[list[Paragraph]]:
        return [*stacks, last] if self.total else stacks

    def _values(self, size: float, steps: _FigureSteps) -> list[list[Paragraph]]:
        total = figure(self.total, size + steps.total, self.context.colours.ink)._replace(align="r")
        values = [self._figure(action.value, size + steps.value, "r") for action in self.actions]
        return self._and_total(values, [total])

    def _wording(self, action: Action, size: float) -> list[Paragraph]:
        if not action.heading:
            return self._plain(action.text, size)
        heading = self.context.heading(action.heading, size=size + _HEADING_STEP)
        return [heading, self._detail(action.text, size)] if action.text else [heading]

    def _total_label(self, size: float) -> list[Paragraph]:
        return [self.context.heading(self._say(Phrase("Together")), size=size + _HEADING_STEP)]

    def _figure(self, text: str, size: float, align: Align) -> list[Paragraph]:
        return [figure(text, size, self.context.tones.accent)._replace(align=align)]

    def _plain(self, text: str, size: float) -> list[Paragraph]:
        return [Paragraph((Run(text, size, self.context.colours.ink),))]

    def _detail(self, text: str, size: float) -> Paragraph:
        run = Run(text, max(SMALL_SIZE, size + _DETAIL_STEP), self.context.colours.muted)
        return Paragraph((run,), before=_GAP_OVER_DETAIL)

    def _say(self, phrase: Phrase) -> str:
        return phrase.on_slide(self.context.language)


def _has_text(column: _Column) -> bool:
    return any(paragraph.text for stack in column.stacks for paragraph in stack)


def _rows_of(columns: list[_Column], insets: Insets) -> sizing.Rows:
    rows = zip(*(column.stacks for column in columns), strict=True)
    return [[Cell(tuple(stack), insets) for stack in row] for row in rows]
