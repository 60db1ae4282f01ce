"""Numbered rows."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Literal, Self

from pydantic import Field

from pptgraph.blocks.base import Block, Choice, Limit
from pptgraph.blocks.words.paragraphs import MIN_BODY_SIZE, NARROW_WIDTH, headed, proclamation, prose, remark, statement
from pptgraph.blocks.words.plans import Column, Plan, draw_first, in_rows, widest
from pptgraph.i18n import Phrase
from pptgraph.layout.context import BODY_SIZES, GAP, LayoutContext, Stack
from pptgraph.layout.group import Placed
from pptgraph.parts import Item
from pptgraph.roles import Role
from pptgraph.themes.geometry import Box

_MAX_START = 9999
# How much larger than body text the numerals are, and a row that is only a heading or only a text.
_DISPLAY_NUMERAL_STEP = 26
_LARGE_NUMERAL_STEP = 8
_NUMERAL_STEP = 3
_LONE_LINE_STEP = 3
_NARROW_GAP = 12
# The room over and under each row that display type needs, and what it may take.
_DISPLAY_PADDING = 14
_MAX_DISPLAY_PADDING = 40
_MAX_HEADING_SHARE = 0.38
_EXAMPLES = {
    "en": [
        ("Cap deep discounts", "Hold them at 10% for every account from 1 April."),
        ("Fund a second line", "It costs $14M and doubles our chilled capacity."),
        ("Reprice the North", "Its prices have trailed its costs for two years."),
        ("Trim the frozen range", "A third of its products make no margin at all."),
        ("Renew the grocer contracts", "Both run out in June, and bring a fifth of our sales."),
        ("Review progress in September", "The board will see the first two quarters of results."),
    ],
    "zh": [
        ("限制大额折扣", "4 月 1 日起，所有客户折扣不超过 10%。"),
        ("投建第二条产线", "投资 1 亿元，冷藏产能可提高一倍。"),
        ("调整北区价格", "北区售价已连续两年落后于成本涨幅。"),
        ("精简冷冻品类", "三分之一的冷冻产品没有任何毛利。"),
        ("续签商超合同", "两份合同均在 6 月到期，占销售额的五分之一。"),
        ("9 月复盘进展", "届时向董事会汇报前两个季度的成效。"),
    ],
}


class NumberedBlock(Block):
    """Numbered rows."""

    choices = (Choice("numbered", Phrase("numbered list"), "ranked priorities, decisions, reasons or risks"),)
    limits = {"full": Limit(2, 6), "main": Limit(2, 4), "half": Limit(2, 4), "side": Limit(1, 3)}
    may_have_panel = True

    kind: Literal["numbered"] = "numbered"
    items: list[Item] = Field(min_length=1)
    start: Annotated[int, Role.BY_CODE] = Field(1, ge=0, le=_MAX_START)

    def lay_out(self, context: LayoutContext, box: Box) -> list[Placed]:
        return draw_first(context, box, self._plans(context, box.w))

    def with_entries(self, start: int, stop: int) -> Self:
        return self.copy_with(items=self.items[start:stop], start=min(_MAX_START, self.start + start))

    def _plans(self, context: LayoutContext, width: float) -> Iterator[Plan]:
        """From the largest type to the smallest. A text goes beside its heading where the two would make a tall row."""
        is_narrow = width < NARROW_WIDTH
        has_both = [bool(item.heading and item.text) for item in self.items]
        large_numerals = self._numerals(context, context.size + _LARGE_NUMERAL_STEP, is_narrow)
        numerals = self._numerals(context, context.size + _NUMERAL_STEP, is_narrow)
        if not is_narrow and not context.has_neighbours and context.size == max(BODY_SIZES):
            yield self._display(context, width)
        if not is_narrow and not any(has_both):
            size = context.size + _LONE_LINE_STEP
            yield _under(context, large_numerals, [headed(context, item, size, size) for item in self.items], width)
        stack_of = remark if is_narrow else statement
        if is_narrow and not any(item.heading for item in self.items):
            stack_of = partial(headed, heading_size=context.size, text_size=context.size + 1)
        stacks = [stack_of(context, item) for item in self.items]
        if self.panel:
            padded = _under(context, large_numerals, stacks, width, is_flush=False)
            yield padded._replace(height=padded.height + GAP, is_optional=True)
        yield _under(context, large_numerals, stacks, width)
        if not is_narrow and all(has_both):
            yield self._beside(context, numerals, width)
        yield _under(context, numerals, stacks, width)
        if context.size == MIN_BODY_SIZE:
            yield _under(context, numerals, [remark(context, item) for item in self.items], width)

    def _numerals(self, context: LayoutContext, size: float, is_narrow: bool) -> Column:
        numbers = range(self.start, self.start + len(self.items))
        cells = [[context.heading(str(number), context.tones.accent, size)] for number in numbers]
        return Column("Number", widest(context, cells), cells, gap=_NARROW_GAP if is_narrow else GAP)

    def _display(self, context: LayoutContext, width: float) -> Plan:
        """Large numerals and words, so that a short list fills its slide."""
        numerals = self._numerals(context, context.size + _DISPLAY_NUMERAL_STEP, is_narrow=False)
        numerals = numerals._replace(gap=1.5 * GAP, is_centred=True)
        stacks = [proclamation(context, item) for item in self.items]
        words = Column("Row", width - numerals.width - numerals.gap, stacks)
        plan = in_rows(context, [numerals, words], _MAX_DISPLAY_PADDING)
        return plan._replace(height=plan.height + len(stacks) * _DISPLAY_PADDING, is_optional=True)

    def _beside(self, context: LayoutContext, numerals: Column, width: float) -> Plan:
        room = width - numerals.width - numerals.gap
        headings = [statement(context, item)[:1] for item in self.items]
        heading_width = min(widest(context, headings), room * _MAX_HEADING_SHARE)
        texts = [[prose(context, item.text, context.size)] for item in self.items]
        heading_column = Column("Heading", heading_width, headings, gap=GAP)
        return in_rows(context, [numerals, heading_column, Column("Text", room - heading_width - GAP, texts)])

    @classmethod
    def example(cls, name: str, language: str, count: int) -> Self:
        return cls(items=[Item(heading=heading, text=text) for heading, text in _EXAMPLES[language][:count]])


def _under(
    context: LayoutContext, numerals: Column, stacks: list[Stack], width: float, is_flush: bool | None = None
) -> Plan:
    """Rows in which each text is under its heading."""
    words = Column("Row", width - numerals.width - numerals.gap, stacks)
    return in_rows(context, [numerals, words], is_flush=is_flush)
