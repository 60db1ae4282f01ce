"""What is to be done, with its value, owner and date."""

from typing import Annotated, Literal, Self

from pydantic import Field

from pptgraph.blocks.base import Block, Choice, Limit
from pptgraph.blocks.tables.actions_layout import Action, ActionsLayout
from pptgraph.blocks.words.numbered import NumberedBlock
from pptgraph.i18n import Phrase
from pptgraph.layout.context import LayoutContext
from pptgraph.layout.group import Placed
from pptgraph.parts import Bullet
from pptgraph.roles import Role, TextPath, Value
from pptgraph.text import Line, join_nonempty
from pptgraph.themes.geometry import Box

_MAX_START = 9999
_EXAMPLES = {
    "en": (
        ("Cap discounts", "Hold them at 10% for every account.", "Finance", "1 April"),
        ("Reprice the North", "Its prices have trailed its costs.", "Sales", "30 June"),
        ("Trim frozen", "Drop the third that makes no margin.", "Category", "31 July"),
        ("Renew the grocers", "Both contracts end in June.", "Key accounts", "31 May"),
        ("Lighten the packs", "Use a fifth less board in each.", "Operations", "30 September"),
        ("Merge two depots", "Serve the South from one site.", "Logistics", "31 December"),
    ),
    "zh": (
        ("限制大额折扣", "所有客户折扣不超过 10%。", "财务部", "4 月 1 日"),
        ("调整北区价格", "追平两年的成本涨幅。", "销售部", "6 月 30 日"),
        ("精简冷冻品类", "停产没有毛利的产品。", "品类部", "7 月 31 日"),
        ("续签商超合同", "两份合同均在 6 月到期。", "大客户部", "5 月 31 日"),
        ("改用轻量包装", "每件减少两成纸板用量。", "运营部", "9 月 30 日"),
        ("合并两处仓库", "南区改由一处统一配送。", "物流部", "12 月 31 日"),
    ),
}
_EXAMPLE_VALUES = (9.4, 5.9, 2.4, 1.8, 1.5, 1.1)


class ActionsBlock(Block):
    """What is to be done, with its value, owner and date."""

    choices = (Choice("actions", Phrase("actions"), "decisions or next steps with value, owner and date"),)
    limits = {"full": Limit(2, 6), "main": Limit(2, 4), "half": Limit(2, 4), "side": Limit(2, 3), "aside": Limit(1, 2)}

    kind: Literal["actions"] = "actions"
    items: list[Action] = Field(min_length=1)
    value_header: Line = Field("", description="1 or 2 words for what the values are, such as Cost or Saving; or ''")
    total: Value = Field("", description="the values' sum, only if a source has it; or ''")
    start: Annotated[int, Role.BY_CODE] = Field(1, ge=0, le=_MAX_START)

    @classmethod
    def example(cls, name: str, language: str, count: int) -> Self:
        def money(millions: float) -> str:
            return f"{millions * 100:,.0f} 万" if language == "zh" else f"${millions:.1f}M"

        values = _EXAMPLE_VALUES[:count]
        items = [
            Action(heading=heading, text=text, value=money(value), owner=owner, due=due)
            for (heading, text, owner, due), value in zip(_EXAMPLES[language], values, strict=False)
        ]
        return cls(items=items, total=money(sum(values)) if count > 2 else "")

    def lay_out(self, context: LayoutContext, box: Box) -> list[Placed]:
        if not self.total and not any(item.value or item.owner or item.due for item in self.items):
            return NumberedBlock(items=list(self.items), start=self.start).lay_out(context, box)
        layout = ActionsLayout(self.items, self.total, self.start, context, self.value_header)
        return [layout.grid(box, self.alt_text(context.language), is_headed=bool(self.heading or self.unit))]

    def natural_height(self, context: LayoutContext, width: float) -> float:
        return ActionsLayout(self.items, self.total, self.start, context, self.value_header).height(width)

    def with_entries(self, start: int, stop: int) -> Self:
        """The numbering runs on, and only the last part has the total."""
        total = self.total if stop >= len(self.items) else ""
        return self.copy_with(items=self.items[start:stop], total=total, start=min(_MAX_START, self.start + start))

    def as_bullets(self) -> list[Bullet]:
        """The total follows a sign for a sum, which needs no language."""
        total = [Bullet(heading=f"Σ {self.total}")] if self.total else []
        return super().as_bullets() + total

    def labels_of(self, path: TextPath) -> str:
        match path:
            case ("items", int(index), "value"):
                return join_nonempty(
                    self.items[index].heading, self.items[index].text, self.heading, self.unit, self.value_header
                )
        return super().labels_of(path)
