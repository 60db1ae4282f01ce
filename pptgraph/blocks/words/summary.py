"""The deck's main findings, each with its figure and a link to its slide."""

from collections.abc import Iterator, Mapping
from typing import Literal, Self

from pydantic import Field

from pptgraph.blocks.base import Block, Choice, Limit
from pptgraph.blocks.words.paragraphs import MIN_BODY_SIZE, figure, proclamation, remark, statement
from pptgraph.blocks.words.plans import RULE_WIDTH, Column, Plan, draw_first, in_rows, widest
from pptgraph.i18n import Phrase
from pptgraph.layout.context import GAP, SMALL_SIZE, LayoutContext, Stack
from pptgraph.layout.group import Placed
from pptgraph.layout.placed import Paragraph, Rule, Run, slide_link
from pptgraph.parts import Bullet, Item
from pptgraph.richtext import plain
from pptgraph.roles import Key, TextPath, Value
from pptgraph.text import join_nonempty
from pptgraph.themes.geometry import Box

_FIGURE_SIZES = (54, 46, 40, 34, 28, 24, 20)
_MAX_FIGURE_SHARE = 0.25
_MAX_PADDING = 60
_NARROW_GAP = 14
_MIN_WIDTH_FOR_LINK_COLUMN = 480
_MAX_IN_LARGE_TYPE = 3
# The links' column is wide enough for this, so that whether the slide fits does not depend on the rest of the deck.
_WIDEST_SLIDE_NUMBER = 888
_EXAMPLES = {
    "en": [
        ("+12%", "Sales reached $486M", "Chilled meals gave <b>$31M of the $52M</b> increase."),
        ("−1.9 pt", "Gross margin fell to 34.1%", "Deep discounts doubled to <b>18% of orders</b>."),
        ("$9.4M", "A cap would win it back", "Holding discounts at 10% is worth this much a year."),
        ("$14M", "A second line is due", "The chilled line will be full by November."),
    ],
    "zh": [
        ("+12%", "销售额达到 4.86 亿元", "5200 万元增量中，<b>3100 万元</b>来自冷藏餐。"),
        ("−1.9 pt", "毛利率降至 34.1%", "高折扣订单翻倍，已占<b>订单的 18%</b>。"),
        ("940 万元", "限制折扣即可挽回", "折扣控制在 10% 以内，每年可增加这些利润。"),
        ("1 亿元", "应投建第二条产线", "冷藏产线到 11 月就将满负荷。"),
    ],
}


class Finding(Item):
    value: Value = Field("", description="its key figure with the unit, in at most 8 characters, or ''")
    is_bad: bool = Field(False, description="true if it is bad news")
    slide: Key = Field("", description="the id of the slide that shows it, or ''")

    def as_bullet(self) -> Bullet:
        """A bullet whose heading starts with the figure."""
        return Bullet(heading=join_nonempty(self.value, self.heading), text=self.text)


class SummaryBlock(Block):
    """The deck's main findings, each with its figure and a link to its slide."""

    choices = (Choice("summary", Phrase("summary"), "the deck's main findings, each with its figure"),)
    limits = {"full": Limit(2, 4), "main": Limit(2, 3)}

    kind: Literal["summary"] = "summary"
    items: list[Finding] = Field(min_length=1)

    def lay_out(self, context: LayoutContext, box: Box) -> list[Placed]:
        rows = draw_first(context, box.inset(top=0 if self.heading else GAP / 2), self._plans(context, box.w))
        for item in self.items:
            if item.slide and item.slide not in context.slide_numbers:
                finding = plain(item.heading or item.text or item.value)
                context.warnings.append(
                    Phrase("“{finding}” has no link, since there is no slide {id!r}.", finding=finding, id=item.slide)
                )
        return rows if self.heading else [Rule(box.start_part(h=0), context.colours.ink, RULE_WIDTH), *rows]

    def linking_to(self, new_ids: Mapping[str, str]) -> Self:
        """The summary with each link to one of these slides leading to the slide that takes its place."""
        return self.copy_with(items=[item.copy_with(slide=new_ids.get(item.slide, item.slide)) for item in self.items])

    def labels_of(self, path: TextPath) -> str:
        item = self.items[int(path[1])]
        return f"{super().labels_of(path)} {item.heading} {item.text}"

    def _plans(self, context: LayoutContext, width: float) -> Iterator[Plan]:
        """From the largest figures to the smallest, at which they may wrap."""
        figure_room = width * _MAX_FIGURE_SHARE
        for size in _FIGURE_SIZES:
            figures = [_figure(context, item, size) for item in self.items]
            figure_width = widest(context, figures)
            if figure_width <= figure_room or size == _FIGURE_SIZES[-1]:
                gap = min(size, 2 * GAP) if figure_width else 0
                column = Column("Figure", min(figure_width, figure_room), figures, gap, is_centred=True)
                if len(self.items) <= _MAX_IN_LARGE_TYPE and not context.has_neighbours:
                    large = self._rows(context, width, column, [proclamation(context, item) for item in self.items])
                    yield large._replace(height=large.height + len(self.items) * GAP, is_optional=True)
                yield self._rows(context, width, column, [statement(context, item) for item in self.items])
        if context.size == MIN_BODY_SIZE:
            yield self._rows(context, width, column, [remark(context, item) for item in self.items])

    def _rows(self, context: LayoutContext, width: float, figures: Column, claims: list[Stack]) -> Plan:
        if width < _MIN_WIDTH_FOR_LINK_COLUMN:
            return self._rows_with_links_under_figures(context, width, figures, claims)
        links = self._links(context)
        claim_width = width - figures.width - figures.gap - links.width - GAP / 2
        findings = Column("Finding", claim_width, claims, GAP / 2)
        columns = [*self._in_order(figures, findings), links]
        return in_rows(context, columns, _MAX_PADDING, is_flush=False)

    def _rows_with_links_under_figures(
        self, context: LayoutContext, width: float, figures: Column, claims: list[Stack]
    ) -> Plan:
        """This leaves the most width to the claims."""
        links = self._links(context)
        cells = [
            [*value, *(line._replace(align="l") for line in link)]
            for value, link in zip(figures.cells, links.cells, strict=True)
        ]
        lead = Column("Figure", max(figures.width, links.width), cells, _NARROW_GAP)
        findings = Column("Finding", width - lead.width - lead.gap, claims)
        return in_rows(context, self._in_order(lead, findings), _MAX_PADDING, is_flush=False)

    def _in_order(self, figures: Column, findings: Column) -> list[Column]:
        """Figures lead only if every row has one, since a row that began with a hole would seem to have lost it."""
        if len({bool(item.value) for item in self.items}) == 1:
            return [figures, findings]
        return [findings._replace(gap=figures.gap), figures._replace(gap=findings.gap)]

    def _links(self, context: LayoutContext) -> Column:
        has_links = any(item.slide for item in self.items)
        width = context.ruler.width(_link(context, _WIDEST_SLIDE_NUMBER)) if has_links else 0
        numbers = [context.slide_numbers.get(item.slide) for item in self.items]
        cells = [
            [_link(context, number)] if item.slide else [] for item, number in zip(self.items, numbers, strict=True)
        ]
        return Column("Link", width, cells)

    @classmethod
    def example(cls, name: str, language: str, count: int) -> Self:
        findings = [
            Finding(value=value, heading=heading, text=text, is_bad=value.startswith("−"))
            for value, heading, text in _EXAMPLES[language][:count]
        ]
        return cls(items=findings)


def _figure(context: LayoutContext, item: Finding, size: float) -> Stack:
    return [figure(item.value, size, context.tones.bad if item.is_bad else context.colours.ink)] if item.value else []


def _link(context: LayoutContext, number: int | None) -> Paragraph:
    """A link that leads nowhere is blank, and keeps its room."""
    if number is None:
        return Paragraph((Run("", SMALL_SIZE, context.colours.muted),))
    label = Phrase("Slide {number}", number=number).on_slide(context.language)
    return Paragraph((Run(label, SMALL_SIZE, context.colours.muted, link=slide_link(number)),), align="r")
