"""Options side by side."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Literal, Self

from pydantic import Field

from pptgraph.blocks.base import Block, Choice, Limit
from pptgraph.blocks.words.comparison_rows import GAP_UNDER_HEADER, HEADING_MARGIN, Option, in_grid
from pptgraph.blocks.words.paragraphs import MIN_BODY_SIZE, on_card, prose
from pptgraph.blocks.words.plans import Plan, draw_first, part_for_cards
from pptgraph.i18n import Phrase
from pptgraph.layout.context import BODY_SIZES, GAP, LayoutContext, NoRoom, Stack
from pptgraph.layout.group import Placed
from pptgraph.layout.placed import Insets, Paragraph, Run
from pptgraph.parts import Side
from pptgraph.richtext import has_own_styles, is_styled
from pptgraph.text import split_label
from pptgraph.themes.colour import INK, PAPER, TEXT_CONTRAST, Colour, luminance, readable_shade
from pptgraph.themes.geometry import Box, ShapeStyle

_HEADING_SIZE_STEP = 4
_LARGE_SIZE_STEP = 2
_CRITERION_SIZE_STEP = 4
_PREFERRED_LINE_WIDTH = 1.5
# The space between two points, as a multiple of the type size, from the roomiest to the tightest.
_POINT_GAPS = (1.3, 0.9, 0.5)
_GAP_UNDER_CRITERION = 2
_MAX_SPARE_HEIGHT = 30
_EXAMPLES = {
    "en": [
        (
            "Build a second line",
            "Cost: $14M over two years",
            "Capacity: Doubles from November",
            "Risk: Demand may slow",
        ),
        ("Use a co-packer", "Cost: $3M more each year", "Capacity: Up 40% from June", "Risk: Less say over quality"),
        ("Add a night shift", "Cost: $2M more each year", "Capacity: Up 25% from April", "Risk: Hard to staff"),
    ],
    "zh": [
        ("自建第二条产线", "成本：两年投入 1 亿元", "产能：11 月起提高一倍", "风险：需求可能放缓"),
        ("委托代工", "成本：每年多花 2000 万元", "产能：6 月起提高 40%", "风险：品质较难把控"),
        ("增开夜班", "成本：每年多花 1400 万元", "产能：4 月起提高 25%", "风险：招工比较困难"),
    ],
}


class ComparisonBlock(Block):
    """Options side by side."""

    choices = (Choice("comparison", Phrase("comparison"), "2 or 3 options, or before and after"),)
    limits = {"full": Limit(2, 3), "main": Limit(2, 3)}

    kind: Literal["comparison"] = "comparison"
    items: list[Side] = Field(min_length=1)

    def lay_out(self, context: LayoutContext, box: Box) -> list[Placed]:
        return draw_first(context, box, self._plans(context, box))

    def _plans(self, context: LayoutContext, box: Box) -> Iterator[Plan]:
        """A grid of rows. Only in the smallest type do the points run on in cards, which take less room."""
        card = on_card(context)
        points = [point for side in self.items for point in side.points if point]
        has_criteria = all(_criterion_and_finding(point)[0] for point in points)
        if points:
            if not context.has_neighbours and context.size == max(BODY_SIZES):
                yield self._grid(context, replace(card, size=context.size + _LARGE_SIZE_STEP), box, has_criteria)
            yield self._grid(context, card, box, has_criteria)
        if context.size == MIN_BODY_SIZE or not points:
            for style in [_as_finding, _as_bullet] if has_criteria else [_as_bullet]:
                for gap in _POINT_GAPS:
                    yield self._plan(context, box, self._stacks(card, style, gap))

    def _grid(self, context: LayoutContext, card: LayoutContext, box: Box, has_criteria: bool) -> Plan:
        """Criteria that every side has in one order are shown once. Others are labels over their findings."""
        sides = [[point for point in side.points if point] for side in self.items]
        criteria = {tuple(_criterion_and_finding(point)[0] for point in points) for points in sides}
        style = _as_finding if has_criteria else _as_statement
        labels = []
        if has_criteria and len(criteria) == 1:
            style = _without_criterion
            labels = [[context.heading(name, context.colours.muted, context.size)] for name in criteria.pop()]
        options = [
            Option(
                [self._name(context, side)],
                _header_look(context, side),
                _card_look(context, side),
                [style(card, point) for point in points],
            )
            for side, points in zip(self.items, sides, strict=True)
        ]
        return in_grid(context, options, labels, box.w)

    def _stacks(self, context: LayoutContext, style: Callable[[LayoutContext, str], Stack], gap: float) -> list[Stack]:
        sides = [[style(context, point) for point in side.points if point] for side in self.items]
        return [context.join_stacks(points, gap * context.size) for points in sides]

    def _plan(self, context: LayoutContext, box: Box, stacks: list[Stack]) -> Plan:
        """Each side's name is on a header over its card, and the sides' points start level."""
        padding = context.padding
        widths = [column.w - 2 * padding for column in box.columns(len(stacks), GAP)]
        if widths[0] <= 0:
            raise NoRoom
        names = [[self._name(context, side)] for side in self.items]
        header_height = context.tallest_height(names, widths) + 2 * HEADING_MARGIN
        points_height = context.tallest_height(context.align_stacks(stacks, widths), widths)
        height = header_height + GAP_UNDER_HEADER + points_height + 2 * padding

        def draw(box: Box) -> list[Placed]:
            columns = part_for_cards(context, box, height + _MAX_SPARE_HEIGHT).columns(len(stacks), GAP)
            bodies = [column.inset(top=header_height + GAP_UNDER_HEADER) for column in columns]
            cards = context.cards(bodies, stacks, [_card_look(context, side) for side in self.items])
            shapes: list[Placed] = []
            for number, (side, name, column, card) in enumerate(zip(self.items, names, columns, cards, strict=True), 1):
                look = _header_look(context, side)
                header = column.start_part(h=header_height)
                insets = Insets(left=padding, right=padding)
                shapes.append(context.text_shape(f"Option {number}", header, name, look, insets, anchor="ctr"))
                if any(stacks):
                    shapes.append(card)
            return shapes

        return Plan(height, draw)

    def _name(self, context: LayoutContext, side: Side) -> Paragraph:
        colour = _lightest(context) if side.preferred else on_card(context).colours.ink
        return context.heading(side.heading, colour, context.size + _HEADING_SIZE_STEP)

    @classmethod
    def example(cls, name: str, language: str, count: int) -> Self:
        sides = [
            Side(heading=heading, points=points, preferred=index == 0)
            for index, (heading, *points) in enumerate(_EXAMPLES[language][:count])
        ]
        return cls(items=sides)


def _lightest(context: LayoutContext) -> Colour:
    return max((PAPER, INK), key=lambda colour: luminance(colour.rgb(context.theme.palette)))


def _preferred_fill(context: LayoutContext) -> Colour:
    """The accent, darkened until light text reads on it."""
    palette = context.theme.palette
    return readable_shade(context.colours.accent, palette, [_lightest(context).rgb(palette)], TEXT_CONTRAST)


def _header_look(context: LayoutContext, side: Side) -> ShapeStyle:
    return context.filled_card(_preferred_fill(context)) if side.preferred else context.theme.card


def _card_look(context: LayoutContext, side: Side) -> ShapeStyle:
    if side.preferred:
        return replace(context.theme.card, line=context.tones.accent, line_width=_PREFERRED_LINE_WIDTH)
    return context.theme.card


def _criterion_and_finding(point: str) -> tuple[str, str]:
    """The criterion is empty if the point names none, or if parting the two would cut through a style."""
    criterion, finding = split_label(point)
    if "<" in criterion and not is_styled(criterion):
        return "", point
    return criterion, finding


def _as_finding(context: LayoutContext, point: str) -> Stack:
    criterion, finding = _criterion_and_finding(point)
    finding_run = Run(finding, context.size, context.colours.ink, bold=not has_own_styles(finding))
    return [
        Paragraph((Run(criterion, max(MIN_BODY_SIZE, context.size - _CRITERION_SIZE_STEP), context.colours.muted),)),
        Paragraph((finding_run,), before=_GAP_UNDER_CRITERION),
    ]


def _without_criterion(context: LayoutContext, point: str) -> Stack:
    return _as_statement(context, _criterion_and_finding(point)[1])


def _as_statement(context: LayoutContext, point: str) -> Stack:
    return [prose(context, point, context.size, context.colours.ink)]


def _as_bullet(context: LayoutContext, point: str) -> Stack:
    paragraph = prose(context, point, context.size, context.colours.ink)
    return [paragraph._replace(level=1, bullet_colour=context.colours.accent)]
