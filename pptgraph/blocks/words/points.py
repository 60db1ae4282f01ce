"""A few headed remarks, parted by rules, that explain the block beside them."""

from typing import Literal, Self

from pydantic import Field

from pptgraph.blocks.base import Block, Choice, Limit
from pptgraph.blocks.words.paragraphs import GAP_UNDER_HEADING, NARROW_WIDTH, WIDE_WIDTH, remark, statement
from pptgraph.blocks.words.plans import Band, Column, Plan, draw_first, in_rows, in_tiles
from pptgraph.i18n import Phrase
from pptgraph.layout.context import LayoutContext
from pptgraph.layout.group import Placed
from pptgraph.parts import Item
from pptgraph.themes.geometry import Box

_MIN_TILE_WIDTH = 150
_TALL_HEIGHT = 260
_MAX_PADDING = 20
_MAX_LARGE_ITEMS_IF_NARROW = 2
_EXAMPLES = {
    "en": [
        ("Two new grocers", "They took chilled meals into <b>410 more stores</b>."),
        ("Price, not volume", "Snacks rose 9% while the units sold stayed flat."),
        ("Frozen keeps falling", "It has now shrunk for five quarters in a row."),
        ("Drinks held their share", "A warm summer made up for the loss of one large account."),
    ],
    "zh": [
        ("新增两家连锁商超", "冷藏餐因此多进入了 <b>410 家门店</b>。"),
        ("增长来自价格", "零食销售额增长 9%，销量基本持平。"),
        ("冷冻品持续下滑", "已经连续五个季度出现萎缩。"),
        ("饮料份额保持稳定", "夏季高温弥补了一家大客户流失的影响。"),
    ],
}


class PointsBlock(Block):
    """A few headed remarks, parted by rules, that explain the block beside them."""

    choices = (Choice("points", Phrase("remarks"), "a few short remarks on the block beside it"),)
    limits = {
        "half": Limit(2, 4),
        "quarter": Limit(1, 2),
        "side": Limit(2, 4),
        "aside": Limit(1, 1),
        "strip": Limit(2, 3),
    }
    may_have_panel = True

    kind: Literal["points"] = "points"
    items: list[Item] = Field(min_length=1)

    def lay_out(self, context: LayoutContext, box: Box) -> list[Placed]:
        plans = self._plans(context, box.w)
        is_narrow = box.w <= NARROW_WIDTH
        if box.h > _TALL_HEIGHT and (not is_narrow or len(self.items) <= _MAX_LARGE_ITEMS_IF_NARROW):
            statements = Column("Remark", box.w, [statement(context, item) for item in self.items])
            plans.insert(0, in_rows(context, [statements])._replace(is_optional=is_narrow))
        return draw_first(context, box, plans)

    def natural_height(self, context: LayoutContext, width: float) -> float:
        return self._plans(context, width)[0].height

    def _plans(self, context: LayoutContext, width: float) -> list[Plan]:
        """Side by side if the block spans the slide, and otherwise one under the other, if the height allows."""
        stacks = [remark(context, item) for item in self.items]
        rows = in_rows(context, [Column("Remark", width, stacks)], _MAX_PADDING, is_flush=True)
        if width / len(stacks) < _MIN_TILE_WIDTH:
            return [rows]
        headings = Band("Remark", [stack[:1] for stack in stacks])
        texts = Band("Text", [[text._replace(before=0) for text in stack[1:]] for stack in stacks], GAP_UNDER_HEADING)
        tiles = in_tiles(context, [headings, texts], width, len(stacks))
        return [tiles, rows] if width > WIDE_WIDTH else [rows, tiles]

    @classmethod
    def example(cls, name: str, language: str, count: int) -> Self:
        return cls(items=[Item(heading=heading, text=text) for heading, text in _EXAMPLES[language][:count]])
