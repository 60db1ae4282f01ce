"""Fits a plan to a box in one type size: where each node, line and frame lies, in points."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from pptgraph.blocks.diagrams.flow_layout.axes import Axis, Reservation
from pptgraph.blocks.diagrams.flow_layout.chart import Chart, FlowNode
from pptgraph.blocks.diagrams.flow_layout.routes import CELL, side_towards
from pptgraph.blocks.diagrams.flow_layout.tracks import Plan, Segment
from pptgraph.blocks.diagrams.node_boxes import LEAST_PADDING_ABOVE, SIDE_PADDING, Words, levelled, side_padding
from pptgraph.layout.connector import Side, middle_of
from pptgraph.layout.context import LayoutContext, NoRoom
from pptgraph.themes.geometry import Box, Point

MAX_CROWDED_SIZE = 14
"""In larger type, words wrap by choice, and the width that this saves is left to the arrows."""
MAX_FLAT_ROWS = 2
"""A flow of so few rows has height to spare."""

# With each point of type beyond that, the gaps between columns grow by at least so much.
_ARROW_GROWTH = 6
_MIN_WIDTH = 56
_MIN_HEIGHT = 28
_ROUND_END_PADDING = 4
# A diamond is at least so much taller than its words. They wrap beyond so many ems, or it would be a sliver.
_DIAMOND_EXTRA_HEIGHT = 38
_MAX_DIAMOND_LINE = 8.5
_DIAMOND_PADDING = 3
# What spare room is spent on, in ems: wider and taller nodes. Then the gaps between columns and rows grow to these.
_ROOMY_WIDTH = 11
_ROOMY_EXTRA_HEIGHT = 2.2
_ROOMY_GAPS = (108, 72)
_SHARE_FOR_WIDTH = 0.6
_SHARE_FOR_HEIGHT = 0.45
_SQUAREST_BOX = 0.48
_SQUAREST_FLAT_BOX = 0.72
_MAX_DIAMOND_STRETCH = 1.5


class TooWide(NoRoom):
    """A plan with fewer columns might fit."""


class TooTall(NoRoom):
    """A plan with fewer rows might fit."""


class NodeSize:
    """What a node needs around its words, in one type size."""

    def __init__(self, context: LayoutContext, node: FlowNode, size: float) -> None:
        self.words = Words(context, node.label, node.detail, size)
        self.is_diamond = node.shape == "decision"
        self._padding = side_padding(size) + (_ROUND_END_PADDING if node.shape == "terminal" else 0)
        is_long_question = self.is_diamond and self.words.full_width > _MAX_DIAMOND_LINE * size
        self._full_text_width = self.words.least_width if is_long_question else self.words.full_width
        self.full_width = self._width_for(self._full_text_width)
        self.least_width = min(self.full_width, self._width_for(self.words.least_width))

    def text_width(self, width: float) -> float:
        if not self.is_diamond:
            return width - 2 * self._padding
        return self._full_text_width if width >= self.full_width else self.words.least_width

    def height(self, width: float) -> float:
        text_height = self.words.height(self.text_width(width))
        if self.is_diamond:
            return text_height + _DIAMOND_EXTRA_HEIGHT
        return max(_MIN_HEIGHT, text_height + 2 * LEAST_PADDING_ABOVE)

    def _width_for(self, text_width: float) -> float:
        if not self.is_diamond:
            return max(_MIN_WIDTH, text_width + 2 * self._padding)
        # The corners of the words touch the diamond's sides.
        text_height = self.words.height(text_width)
        return max(_MIN_WIDTH, (text_width + 2 * _DIAMOND_PADDING) * (1 + text_height / _DIAMOND_EXTRA_HEIGHT))


class Setting(NamedTuple):
    """A type size, the nodes as measured in it, and whether their words may wrap."""

    size: float
    nodes: Sequence[NodeSize]
    may_wrap: bool


class Course(NamedTuple):
    points: tuple[Point, ...]
    exit_side: Side
    entry_side: Side


class Geometry(NamedTuple):
    """A box for each node and each group's frame, and a course for each link."""

    nodes: list[Box]
    frames: list[Box]
    courses: list[Course]


def geometry_of(chart: Chart, plan: Plan, setting: Setting, reservations: list[Reservation], box: Box) -> Geometry:
    """Raises TooWide or TooTall."""
    across = Axis(plan, 0, reservations)
    down = Axis(plan, 1, reservations)
    longer_arrows = (plan.extent.columns - 1) * _ARROW_GROWTH * max(0, setting.size - MAX_CROWDED_SIZE)
    column_widths = _column_widths(plan, setting, box.w - across.channels_length - longer_arrows)
    widths = _node_widths(plan, setting, column_widths)
    heights = _node_heights(plan, setting, widths, box.h - down.channels_length)
    across.settle(column_widths, box.x, box.w, _ROOMY_GAPS[0])
    down.settle(_largest_by_cell(plan, 1, heights), box.y, box.h, _ROOMY_GAPS[1])

    nodes = [
        Box(across.position(x) - width / 2, down.position(y) - height / 2, width, height)
        for (x, y), width, height in zip(plan.spots, widths, heights, strict=True)
    ]
    frames = []
    for frame in plan.frames.values():
        left, right = across.frame_span(frame.left, frame.right)
        top, bottom = down.frame_span(frame.top, frame.bottom)
        frames.append(Box.enclosing([(left, top), (right, bottom)]))
    courses = [
        _course(route, nodes[link.source], nodes[link.target], (across, down))
        for link, route in zip(chart.graph.links, plan.routes, strict=True)
    ]
    return Geometry(nodes, frames, courses)


def _largest_by_cell(plan: Plan, axis: int, lengths: list[float]) -> list[float]:
    """For each column or row, the largest of the lengths of its nodes."""
    largest = [0.0] * (plan.extent.columns, plan.extent.rows)[axis]
    for spot, length in zip(plan.spots, lengths, strict=True):
        index = spot[axis] // CELL
        largest[index] = max(largest[index], length)
    return largest


def _column_widths(plan: Plan, setting: Setting, room: float) -> list[float]:
    """As wide as the words where there is room, and then as nearly equal as can be."""
    full = _largest_by_cell(plan, 0, [node.full_width for node in setting.nodes])
    if sum(full) <= room:
        widest_box = max((node.full_width for node in setting.nodes if not node.is_diamond), default=0)
        roomy = max(widest_box + SIDE_PADDING, _ROOMY_WIDTH * setting.size)
        return levelled(full, [roomy] * len(full), sum(full) + (room - sum(full)) * _SHARE_FOR_WIDTH)
    least = _largest_by_cell(plan, 0, [node.least_width for node in setting.nodes])
    if not setting.may_wrap or sum(least) > room:
        raise TooWide
    return levelled(least, least if setting.size > MAX_CROWDED_SIZE else full, room)


def _node_widths(plan: Plan, setting: Setting, column_widths: list[float]) -> list[float]:
    """A node fills its column, but a box grows no wider than the others for having a diamond above or below it."""
    columns = [x // CELL for x, _ in plan.spots]
    with_diamond = {column for column, node in zip(columns, setting.nodes, strict=True) if node.is_diamond}
    box_widths = [width for column, width in enumerate(column_widths) if column not in with_diamond]
    box_widths += [node.full_width for node in setting.nodes if not node.is_diamond]
    return [
        min(column_widths[column], node.full_width * _MAX_DIAMOND_STRETCH if node.is_diamond else max(box_widths))
        for column, node in zip(columns, setting.nodes, strict=True)
    ]


def _node_heights(plan: Plan, setting: Setting, widths: list[float], room: float) -> list[float]:
    """The boxes share one height, and so do the diamonds. Failing that, the boxes of each row do."""
    needed = [node.height(width) for node, width in zip(setting.nodes, widths, strict=True)]
    kinds = [node.is_diamond for node in setting.nodes]
    kinds_and_rows = [(node.is_diamond, y) for node, (_, y) in zip(setting.nodes, plan.spots, strict=True)]
    for siblings in (kinds, kinds_and_rows):
        tallest: dict[object, float] = {}
        for sibling, height in zip(siblings, needed, strict=True):
            tallest[sibling] = max(tallest.get(sibling, 0), height)
        heights = [tallest[sibling] for sibling in siblings]
        spare = room - sum(_largest_by_cell(plan, 1, heights))
        if spare >= 0:
            addition = min(_ROOMY_EXTRA_HEIGHT * setting.size, spare * _SHARE_FOR_HEIGHT / plan.extent.rows)
            squarest = _SQUAREST_FLAT_BOX if plan.extent.rows <= MAX_FLAT_ROWS else _SQUAREST_BOX
            addition = max(0, min(addition, fmean(widths) * squarest - min(heights)))
            return [height + addition for height in heights]
    raise TooTall


def _course(route: list[Segment], source: Box, target: Box, axes: tuple[Axis, Axis]) -> Course:
    exit_side = side_towards(*route[0].ends)
    entry_side = side_towards(*reversed(route[-1].ends))
    points = [middle_of(source, exit_side)]
    for segment in route[1:]:
        x, y = points[-1]
        position = axes[segment.axis].position(segment.line, segment.track)
        points.append((position, y) if segment.axis == 0 else (x, position))
    return Course((*points, middle_of(target, entry_side)), exit_side, entry_side)


def typical_cell(setting: Setting, nodes: Sequence[int]) -> tuple[float, float]:
    """The mean width and height that these nodes need."""
    sizes = [setting.nodes[node] for node in nodes]
    return fmean(size.least_width for size in sizes), fmean(size.height(size.full_width) for size in sizes)
