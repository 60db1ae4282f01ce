"""A Gantt chart's tasks, and how they are drawn: a row each, with its name, its owner and its bar."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pydantic import Field, FiniteFloat

from pptgraph.blocks.diagrams.elements import Form, surface, tallest, tile, with_words
from pptgraph.i18n import Phrase, phrase_in_context
from pptgraph.layout.context import SMALL_SIZE, LayoutContext, NoRoom, Stack
from pptgraph.layout.group import Groupable
from pptgraph.layout.placed import Insets, Paragraph, Rule, Run, Shape
from pptgraph.models import FrozenModel
from pptgraph.text import Line
from pptgraph.themes.colour import Colour
from pptgraph.themes.geometry import Box, ShapeStyle

_COLUMN_GAP = 14
_NAME_SIZE_STEP = 2
_LABEL_SIZE_STEP = 4
_HEADER_PADDING = 6
_PERIOD_GAP = 2
_ROW_PADDING = 3
_MAX_ROW_HEIGHT = 96
_BAR_PER_ROW_HEIGHT = 0.42
_MIN_BAR_HEIGHT = 18
_PALENESS_BESIDE_HIGHLIGHT = 0.4
_PALENESS_IF_TENTATIVE = 0.7
_MAX_BAR_HEIGHT = 28
_MIN_BAR_WIDTH = 3
_DIAMOND = 18
# The colour for warnings is dark enough for small text, which is too dull for a diamond.
_DIAMOND_BRIGHTNESS = 0.16
_MILESTONE_GAP = 5
_WRAPPED_LABEL_EMS = 5.6
_MAX_BAR_CORNER = 3
_GRID_WIDTH = 0.75


class GanttTask(FrozenModel):
    heading: Line = Field(description="2 to 5 words")
    owner: Line = Field("", description="or ''")
    start: FiniteFloat = Field(ge=0, description="in periods from the axis's beginning: 0 is the start of the first")
    end: FiniteFloat = Field(ge=0, description="likewise: 1 is the end of the first")
    milestone: Line = Field("", description="1 to 3 words for what is reached at its end, or ''")
    highlight: bool = Field(False, description="true only for a task that the title names")
    tentative: bool = Field(False, description="true for a pale bar, if the work or its dates are not yet settled")


class _Shares(NamedTuple):
    """The most of the width that the names and the owners take, and the most that the axis gives up to labels."""

    names: float
    owners: float
    labels: float


# The later ones leave more to a crowded axis. With no share of their own, owners stand under the names.
_WITH_OWNERS_BESIDE = (_Shares(0.3, 0.16, 0.25), _Shares(0.3, 0.16, 0), _Shares(0.2, 0.12, 0))
_WITH_OWNERS_UNDER = (_Shares(0.3, 0, 0.25), _Shares(0.3, 0, 0), _Shares(0.2, 0, 0))


class _Columns(NamedTuple):
    names: Box
    owners: Box
    axis: Box


def gantt_forms(periods: Sequence[str], tasks: Sequence[GanttTask], box: Box) -> list[Form]:
    """Each draws the grid, the header and then each row. Every task must lie on the axis."""

    def draw(choices: Sequence[_Shares], context: LayoutContext) -> list[Groupable]:
        return context.first_that_fits(*(partial(_draw, context, periods, tasks, box, shares) for shares in choices))

    forms: list[Form] = [partial(draw, _WITH_OWNERS_BESIDE), partial(draw, _WITH_OWNERS_UNDER)]
    # A column that is mostly empty looks unfinished.
    has_few_owners = 0 < 2 * sum(1 for task in tasks if task.owner) <= len(tasks)
    return forms[::-1] if has_few_owners else forms


def _draw(
    context: LayoutContext, periods: Sequence[str], tasks: Sequence[GanttTask], box: Box, shares: _Shares
) -> list[Groupable]:
    columns = _columns(context, tasks, len(periods), box, shares)
    period_width = columns.axis.w / len(periods)
    labels = [[_label(context, period, context.colours.ink)._replace(align="ctr")] for period in periods]
    header_height = tallest(context, labels, period_width - _PERIOD_GAP) + 2 * _HEADER_PADDING
    area = box.band(header_height + len(tasks) * _MAX_ROW_HEIGHT)
    rows = area.inset(top=header_height).rows(len(tasks))
    if rows[0].h < _MIN_BAR_HEIGHT + 2 * _ROW_PADDING:
        raise NoRoom

    header = area.start_part(h=header_height)
    shapes = _column_titles(context, columns, header) if columns.owners.w else []
    for label, cell in zip(labels, _within(columns.axis, header).columns(len(periods)), strict=True):
        strip = cell.inset(left=_PERIOD_GAP / 2, right=_PERIOD_GAP / 2)
        shapes.append(context.text_shape("Period", strip, label, ShapeStyle(surface(context)), anchor="ctr"))

    has_highlight = any(task.highlight for task in tasks)
    for number, (task, row) in enumerate(zip(tasks, rows, strict=True), 1):
        cells = row.inset(top=_ROW_PADDING, bottom=_ROW_PADDING)
        name = _name_cell(context, task, shares)
        shapes += with_words([context.text_shape(f"Task {number}", _within(columns.names, cells), name, anchor="ctr")])
        if task.owner and shares.owners:
            owner = [_owner(context, task)]
            shapes.append(context.text_shape(f"Owner {number}", _within(columns.owners, cells), owner, anchor="ctr"))
        track = cells.inset(left=columns.axis.x - cells.x)
        span = Box(track.x + task.start * period_width, track.y, (task.end - task.start) * period_width, track.h)
        shapes += _marks(context, task, number, span, track, _bar_fill(context, task, has_highlight))
    return [*_grid(context, rows, columns.axis, len(periods), shapes), *shapes]


def _within(column: Box, row: Box) -> Box:
    return Box(column.x, row.y, column.w, row.h)


def _name(context: LayoutContext, task: GanttTask) -> Paragraph:
    size = max(SMALL_SIZE, context.size - _NAME_SIZE_STEP)
    return Paragraph((Run(task.heading, size, context.colours.ink, bold=True),))


def _owner(context: LayoutContext, task: GanttTask) -> Paragraph:
    return Paragraph((Run(task.owner, context.small_size, context.colours.muted),))


def _name_cell(context: LayoutContext, task: GanttTask, shares: _Shares) -> Stack:
    if task.owner and not shares.owners:
        return [_name(context, task), _owner(context, task)]
    return [_name(context, task)]


def _label(context: LayoutContext, text: str, colour: Colour) -> Paragraph:
    return Paragraph((Run(text, max(SMALL_SIZE, context.size - _LABEL_SIZE_STEP), colour, bold=True),))


def _titles(context: LayoutContext) -> list[Paragraph]:
    phrases = (phrase_in_context("over the tasks of a plan", "Work"), Phrase("Owner"))
    return [_label(context, phrase.on_slide(context.language), context.colours.muted) for phrase in phrases]


def _column_titles(context: LayoutContext, columns: _Columns, header: Box) -> list[Shape]:
    return [
        context.text_shape("Column title", _within(column, header), [title], anchor="ctr")
        for title, column in zip(_titles(context), (columns.names, columns.owners), strict=True)
    ]


def _columns(
    context: LayoutContext, tasks: Sequence[GanttTask], period_count: int, box: Box, shares: _Shares
) -> _Columns:
    """The owners' column has no width if it would be empty. The axis leaves room for the milestones near its end."""

    def width_for(paragraphs: list[Paragraph], share: float) -> float:
        widest_word = max(map(context.ruler.widest_word, paragraphs))
        return max(widest_word, min(box.w * share, max(map(context.ruler.width, paragraphs))))

    name_title, owner_title = _titles(context)
    name_lines = [line for task in tasks for line in _name_cell(context, task, shares)]
    names = box.start_part(w=width_for([name_title, *name_lines], shares.names))
    rest = box.inset(left=names.w + _COLUMN_GAP)
    owners = rest.start_part(w=0)
    if shares.owners and any(task.owner for task in tasks):
        owners = rest.start_part(w=width_for([owner_title, *(_owner(context, task) for task in tasks)], shares.owners))
        rest = rest.inset(left=owners.w + _COLUMN_GAP)

    axis = rest.start_part(w=min(_axis_width(context, task, period_count, rest.w, shares.labels) for task in tasks))
    if axis.w < box.w / 3:
        raise NoRoom
    return _Columns(names, owners, axis)


def _axis_width(context: LayoutContext, task: GanttTask, period_count: int, room: float, label_share: float) -> float:
    """The widest axis that leaves room after the task for its diamond, and for its label if that costs little."""
    if not task.end or (not task.milestone and task.start < task.end):
        return room
    stretch = period_count / task.end
    for_diamond = room - _DIAMOND / 2
    label = _label(context, task.milestone, context.colours.ink)
    width = context.ruler.width(label)
    wrapped_width = max(context.ruler.widest_word(label), _WRAPPED_LABEL_EMS * label.runs[0].size)
    with_label = (for_diamond - _MILESTONE_GAP - math.ceil(min(width, wrapped_width))) * stretch
    is_cheap = task.milestone and with_label >= room * (1 - label_share)
    return min(room, with_label if is_cheap else for_diamond * stretch)


def _bar_fill(context: LayoutContext, task: GanttTask, has_highlight: bool) -> Colour:
    """All bars have one hue, since a second would need a key."""
    if task.highlight or not (task.tentative or has_highlight):
        return context.tones.accent
    paleness = _PALENESS_IF_TENTATIVE if task.tentative else _PALENESS_BESIDE_HIGHLIGHT
    return context.colours.accent.shaded(-paleness if context.theme.is_dark else paleness)


def _marks(context: LayoutContext, task: GanttTask, number: int, span: Box, track: Box, fill: Colour) -> list[Shape]:
    """The task's bar and its milestone. A task that takes no time is only a diamond."""
    height = min(_MAX_BAR_HEIGHT, max(_MIN_BAR_HEIGHT, track.h * _BAR_PER_ROW_HEIGHT))
    # The diamond is centred on the date, and the bar runs up to its tip.
    up_to_diamond = span.inset(right=min(span.w, _DIAMOND / 2)) if task.milestone else span
    bar_box = up_to_diamond.band(height).end_part(w=max(_MIN_BAR_WIDTH, up_to_diamond.w))
    bar_look = tile(context, fill)
    bar = Shape(f"Bar {number}", bar_box, replace(bar_look, corner=min(bar_look.corner, _MAX_BAR_CORNER)))
    if span.w and not task.milestone:
        return [bar]
    look = ShapeStyle(context.tones.warning.shaded(_DIAMOND_BRIGHTNESS), preset="diamond")
    diamond = Shape(f"Milestone {number}", Box.around(span.right, span.middle, _DIAMOND / 2), look)
    marks = [bar, diamond] if span.w else [diamond]
    if not task.milestone:
        return marks

    # The label follows the diamond. Near the axis's end it stands on the bar, or else before it.
    name = f"Milestone label {number}"
    label = _label(context, task.milestone, context.colours.ink)
    width = context.ruler.width(label)
    after = track.inset(left=diamond.box.right + _MILESTONE_GAP - track.x)
    before = track.start_part(w=marks[0].box.x - _MILESTONE_GAP - track.x)
    fits_after = context.ruler.widest_word(label) <= after.w and context.ruler.height([label], after.w) <= after.h
    if not fits_after and width + 2 * _MILESTONE_GAP <= bar_box.w:
        on_bar = _label(context, task.milestone, context.colours_on(fill).ink)._replace(align="r")
        insets = Insets(left=_MILESTONE_GAP, right=_MILESTONE_GAP)
        return [context.text_shape(bar.name, bar.box, [on_bar], bar.look, insets, "ctr"), diamond]
    if fits_after or after.w >= before.w:
        place = after.start_part(w=min(width, after.w))
    else:
        place = before.end_part(w=min(width, before.w))
        label = label._replace(align="r")
    label_box = place.band(context.ruler.height([label], place.w))
    return [*marks, context.text_shape(name, label_box, [label], anchor="ctr")]


def _grid(context: LayoutContext, rows: list[Box], axis: Box, period_count: int, shapes: list[Shape]) -> list[Rule]:
    """A line under each row, and one at each edge of a period, which is broken where it would cross a label."""
    lines = [row.end_part(h=0) for row in rows]
    labels = [shape.box for shape in shapes if shape.paragraphs and not shape.look.fill]
    edges = [period.x for period in axis.columns(period_count)]
    if axis.right + _MILESTONE_GAP < rows[0].right:
        edges.append(axis.right)
    for x in edges:
        top = rows[0].y
        for label in labels:
            if label.x < x < label.right:
                lines.append(Box(x, top, 0, label.y - top))
                top = label.bottom
        lines.append(Box(x, top, 0, rows[-1].bottom - top))
    return [Rule(line, context.colours.rule, _GRID_WIDTH) for line in lines if line.w or line.h > 2 * _ROW_PADDING + 1]
