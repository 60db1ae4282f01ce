"""A comparison as a grid: a column for each option, and a ruled row for each of their points."""

from collections.abc import Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple

from pptgraph.blocks.words.plans import Plan, part_for_cards, rule_over, widest
from pptgraph.layout.context import GAP, LayoutContext, NoRoom, Stack
from pptgraph.layout.group import Placed
from pptgraph.layout.placed import Insets, Shape
from pptgraph.themes.geometry import Box, ShapeStyle

HEADING_MARGIN = 12
GAP_UNDER_HEADER = 4

_COLUMN_GAP = 12
_MAX_CRITERIA_SHARE = 0.22
_MIN_CRITERIA_SHARE = 0.1
# The room over and under the text of a row.
_MIN_PADDING = 7
_MAX_PADDING = 34


class Option(NamedTuple):
    """One column: a header over a card that has a cell for each row."""

    name: Stack
    header_look: ShapeStyle
    card_look: ShapeStyle
    cells: Sequence[Stack]


def in_grid(context: LayoutContext, options: Sequence[Option], criteria: Sequence[Stack], width: float) -> Plan:
    """The rows share out the height. Their `criteria`, if they have any, stand once in a column at the left."""
    criteria_width = 0.0
    if criteria:
        wanted_width = max(widest(context, criteria), width * _MIN_CRITERIA_SHARE)
        criteria_width = min(wanted_width, width * _MAX_CRITERIA_SHARE)
    indent = criteria_width + GAP if criteria else 0
    padding = min(context.padding, GAP)
    text_width = (width - indent - _COLUMN_GAP * (len(options) - 1)) / len(options) - 2 * padding
    header_height = max(context.ruler.height(option.name, text_width) for option in options) + 2 * HEADING_MARGIN
    cell_heights = [[context.ruler.height(cell, text_width) for cell in option.cells] for option in options]
    criterion_heights = [context.ruler.height(criterion, criteria_width) for criterion in criteria]
    text_heights = [max(row) for row in zip_longest(criterion_heights, *cell_heights, fillvalue=0)]
    least_height = header_height + GAP_UNDER_HEADER + sum(text_heights)
    height = least_height + 2 * len(text_heights) * (_MIN_PADDING + context.row_margin)

    def draw(box: Box) -> list[Placed]:
        if height > box.h:
            raise NoRoom
        area = part_for_cards(context, box, least_height + 2 * len(text_heights) * _MAX_PADDING)
        body = area.inset(top=header_height + GAP_UNDER_HEADER)
        rows = _rows(body, text_heights)
        shapes: list[Placed] = []
        for number, (row, criterion) in enumerate(zip(rows, criteria, strict=False), 1):
            cell = row.start_part(w=criteria_width)
            shapes += [rule_over(context, cell)] if number > 1 else []
            shapes.append(context.text_shape(f"Criterion {number}", cell, criterion, anchor="ctr"))
        columns = area.inset(left=indent).columns(len(options), _COLUMN_GAP)
        for number, (option, column) in enumerate(zip(options, columns, strict=True), 1):
            header = column.start_part(h=header_height)
            insets = Insets(left=padding, right=padding)
            cells = [row._replace(x=column.x, w=column.w).inset(*insets) for row in rows]
            shapes += [
                context.text_shape(f"Option {number}", header, option.name, option.header_look, insets, "ctr"),
                Shape(f"Card {number}", column.end_part(h=body.h), option.card_look),
                *(rule_over(context, cell) for cell in cells[1:]),
            ]
            for row_number, (cell, stack) in enumerate(zip(cells, option.cells, strict=False), 1):
                shapes.append(context.text_shape(f"Point {number}.{row_number}", cell, stack, anchor="ctr"))
        return shapes

    return Plan(height, draw, is_optional=True)


def _rows(body: Box, text_heights: Sequence[float]) -> list[Box]:
    padding = (body.h - sum(text_heights)) / len(text_heights)
    heights = [height + padding for height in text_heights]
    tops = accumulate(heights, initial=body.y)
    return [body._replace(y=top, h=height) for top, height in zip(tops, heights, strict=False)]
