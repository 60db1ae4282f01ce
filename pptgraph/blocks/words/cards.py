"""Cards of equal weight, each with an icon."""

from collections.abc import Iterator
from typing import Literal, Self

from pydantic import Field

from pptgraph.blocks.base import Block, Choice, Limit
from pptgraph.blocks.words.paragraphs import MIN_BODY_SIZE, WIDE_WIDTH, on_card, proclamation, remark, statement
from pptgraph.blocks.words.plans import Column, Plan, draw_first, in_rows, part_for_cards
from pptgraph.i18n import Phrase
from pptgraph.layout.card_edges import edges_of, opened
from pptgraph.layout.context import GAP, LayoutContext, Stack
from pptgraph.layout.group import Placed
from pptgraph.layout.icons import choose_icons
from pptgraph.layout.placed import Icon
from pptgraph.parts import Card
from pptgraph.themes.geometry import Box

_LARGE_ICON = 48
_ICON = 34
_SMALL_ICON = 22
_GAP_UNDER_ICON_SHARE = 0.4
_MIN_CARD_WIDTH = 180
_MIN_LYING_WIDTH = 270
_MAX_ACROSS = 3
# Beside one long text, short ones would stand over empty cards.
_MAX_LINES_APART = 3
# How much taller than its content and padding a card may grow: upright, and with its icon at the side.
_MAX_SPARE_UPRIGHT = 64
_MAX_SPARE_LYING = 44
_EXAMPLES = {
    "en": [
        ("truck", "Faster delivery", "Orders placed by noon now reach the store the next morning."),
        ("shield", "Safer food", "Every pallet's temperature is logged from plant to shelf."),
        ("coins", "Lower cost", "Fuller trucks have cut the cost of each drop by 9%."),
        ("leaf", "Less waste", "Better forecasts halve the stock that passes its date."),
        ("users", "Happier stores", "Managers get one delivery and one invoice a day."),
        ("chart", "Clearer data", "Sales and stock appear in one report each morning."),
    ],
    "zh": [
        ("truck", "配送更快", "中午前下的订单，次日一早即可送达门店。"),
        ("shield", "食品更安全", "每个托盘从工厂到货架全程记录温度。"),
        ("coins", "成本更低", "装载率提高后，单次配送成本下降 9%。"),
        ("leaf", "损耗更少", "预测更加准确，过期库存减少了一半。"),
        ("users", "门店更省心", "店长每天只需收一次货、对一张账单。"),
        ("chart", "数据更清晰", "销量和库存每天早上汇总在一张报表里。"),
    ],
}


class CardsBlock(Block):
    """Cards of equal weight, each with an icon."""

    choices = (Choice("cards", Phrase("cards"), "features, drivers or parts of equal weight, with icons"),)
    limits = {"full": Limit(2, 6), "main": Limit(2, 4), "half": Limit(2, 3)}

    kind: Literal["cards"] = "cards"
    items: list[Card] = Field(min_length=1)

    def lay_out(self, context: LayoutContext, box: Box) -> list[Placed]:
        return draw_first(context, box, self._plans(context, box.w))

    def _plans(self, context: LayoutContext, width: float) -> Iterator[Plan]:
        """Upright cards, then cards with their icons at the side, and last ruled rows, which need no padding."""
        count = len(self.items)
        across = min(count, _MAX_ACROSS)
        is_wide = width > WIDE_WIDTH
        stacks = [statement(on_card(context), item) for item in self.items]
        if count != 4 and (is_wide or count == 2) and self._may_stand_upright(context, _card_width(width, across)):
            if count <= across and (not context.has_neighbours or width >= context.frame.area.w):
                large = [proclamation(on_card(context), item) for item in self.items]
                yield self._upright(context, large, width, across, _LARGE_ICON)
            yield self._upright(context, stacks, width, across, _ICON)
        if count > _MAX_ACROSS and _card_width(width, 2) >= _MIN_LYING_WIDTH:
            yield self._lying(context, stacks, width, across=2)
        yield self._lying(context, stacks, width, across=1)
        if context.size == MIN_BODY_SIZE:
            yield self._lying(context, stacks, width, across=2)
            yield self._ruled(context, width)

    def _may_stand_upright(self, context: LayoutContext, card_width: float) -> bool:
        text_width = card_width - 2 * context.padding
        lines = [context.ruler.wrap(context.body(item.text), text_width).lines for item in self.items]
        return card_width >= _MIN_CARD_WIDTH and max(lines) - min(lines) <= _MAX_LINES_APART

    def _upright(self, context: LayoutContext, stacks: list[Stack], width: float, across: int, icon: float) -> Plan:
        icon_room = icon * (1 + _GAP_UNDER_ICON_SHARE)
        widths = [_card_width(width, across) - 2 * context.padding] * len(stacks)
        card_height = icon_room + context.tallest_height(stacks, widths) + 2 * context.padding
        row_count = -(-len(stacks) // across)

        def draw(box: Box) -> list[Placed]:
            field = part_for_cards(context, box, _height_of(row_count, card_height + _MAX_SPARE_UPRIGHT, GAP))
            cards = opened(context.cards(field.grid(len(stacks), across, GAP), stacks, top=icon_room), context)
            icon_boxes = [card.box.inset(card.insets.left, card.insets.top - icon_room) for card in cards]
            icons = self._icons(on_card(context), [box.start_part(w=icon, h=icon) for box in icon_boxes])
            return [*cards, *edges_of(cards, context, icon_room), *icons]

        return Plan(_height_of(row_count, card_height - context.padding / 2, GAP), draw)

    def _lying(self, context: LayoutContext, stacks: list[Stack], width: float, across: int) -> Plan:
        gap = GAP if across > 1 and context.size > MIN_BODY_SIZE else GAP / 2
        icon_room = _ICON + GAP
        widths = [_card_width(width, across) - 2 * context.padding - icon_room] * len(stacks)
        card_height = max(_ICON, context.tallest_height(stacks, widths)) + context.padding
        row_count = -(-len(stacks) // across)

        def draw(box: Box) -> list[Placed]:
            tallest_card = card_height + context.padding + _MAX_SPARE_LYING
            boxes = part_for_cards(context, box, _height_of(row_count, tallest_card, gap)).grid(
                len(stacks), across, gap
            )
            cards = []
            for start in range(0, len(stacks), across):
                row = slice(start, start + across)
                cards += context.cards(boxes[row], stacks[row], left=icon_room, first_number=start + 1)
            cards = opened(cards, context)
            icon_boxes = [
                card.box.inset(card.insets.left - icon_room).start_part(w=_ICON).band(_ICON) for card in cards
            ]
            return [*cards, *edges_of(cards, context), *self._icons(on_card(context), icon_boxes)]

        return Plan(_height_of(row_count, card_height, gap), draw, is_optional=True)

    def _ruled(self, context: LayoutContext, width: float) -> Plan:
        names = choose_icons(self.items)

        def icon_in_row(index: int, row: Box) -> list[Placed]:
            size = min(_SMALL_ICON, row.h)
            return [Icon(names[index], row.start_part(w=size).band(size), context.colours.accent)]

        icons = Column("Icon", _SMALL_ICON, [[] for _ in self.items], gap=GAP / 2)
        words = Column("Card", width - icons.width - icons.gap, [remark(context, item) for item in self.items])
        return in_rows(context, [icons, words], marker=icon_in_row)

    def _icons(self, context: LayoutContext, boxes: list[Box]) -> list[Icon]:
        names = choose_icons(self.items)
        return [Icon(name, box, context.colours.accent) for name, box in zip(names, boxes, strict=True)]

    @classmethod
    def example(cls, name: str, language: str, count: int) -> Self:
        examples = _EXAMPLES[language][:count]
        return cls(items=[Card(icon=icon, heading=heading, text=text) for icon, heading, text in examples])


def _card_width(width: float, across: int) -> float:
    return (width - GAP * (across - 1)) / across


def _height_of(row_count: int, card_height: float, gap: float) -> float:
    return row_count * (card_height + gap) - gap
