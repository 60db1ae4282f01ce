"""One remark that stands out in a box."""

from collections.abc import Iterator
from typing import Literal, Self

from pydantic import Field

from pptgraph.blocks.base import Block, Choice, Limit
from pptgraph.blocks.words.paragraphs import GAP_UNDER_HEADING, MIN_BODY_SIZE, WIDE_WIDTH, on_card, prose, remark_size
from pptgraph.blocks.words.plans import Plan, draw_first, spare_for_clause_break
from pptgraph.i18n import Phrase
from pptgraph.layout.card_edges import edges_of, opened
from pptgraph.layout.context import LayoutContext, Stack
from pptgraph.layout.group import Placed
from pptgraph.layout.placed import Insets, Run
from pptgraph.parts import Bullet
from pptgraph.richtext import has_own_styles
from pptgraph.text import Line
from pptgraph.themes.geometry import Box, ShapeStyle

_INSETS = Insets(16, 12, 16, 12)
_ROOMY_INSETS = Insets(22, 20, 22, 20)
_LARGER_SIZE_STEPS = (4, 2)
_SPARE_HEIGHT_TO_ENLARGE = 50
# A card grows no more than this beyond what its text needs.
_MAX_SPARE_HEIGHT = 56
# In a room that is taller than this, the card stands in the middle.
_TALL_HEIGHT = 260
_SPACE_AFTER_LABEL = "   "
_EXAMPLES = {
    "en": ("Recommendation", "From April, have finance approve any discount above 10%."),
    "zh": ("建议", "4 月起，大客户折扣超过 5% 须经财务审批。"),
}


class CalloutBlock(Block):
    """One remark that stands out in a box."""

    choices = (Choice("callout", Phrase("callout"), "one recommendation, caveat or definition in a box"),)
    limits = {"quarter": Limit(0, 0), "side": Limit(0, 0), "aside": Limit(0, 0), "strip": Limit(0, 0)}
    may_have_panel = True

    kind: Literal["callout"] = "callout"
    label: Line = Field("", description="1 or 2 words such as Recommendation, or ''")
    text: Line = Field(description="at most 18 words")

    def lay_out(self, context: LayoutContext, box: Box) -> list[Placed]:
        return draw_first(context, box, self._plans(context, box.w))

    def natural_height(self, context: LayoutContext, width: float) -> float:
        return self._usual_plan(context, width).height

    def as_bullets(self) -> list[Bullet]:
        return [Bullet(heading=self.label, text=self.text)]

    def _plans(self, context: LayoutContext, width: float) -> Iterator[Plan]:
        """A callout that has room to spare is set in larger type."""
        for step in _LARGER_SIZE_STEPS:
            plan = self._plan(context, width, context.size + step, _ROOMY_INSETS)
            yield plan._replace(height=plan.height + _SPARE_HEIGHT_TO_ENLARGE, is_optional=True)
        yield self._usual_plan(context, width)

    def _usual_plan(self, context: LayoutContext, width: float) -> Plan:
        size = context.size if self.panel or width > WIDE_WIDTH else remark_size(context)
        return self._plan(context, width, size, _INSETS)

    def _plan(self, context: LayoutContext, width: float, size: float, insets: Insets) -> Plan:
        # A panel is its box, and has padding already.
        look = ShapeStyle() if self.panel else context.theme.card
        text_insets = Insets() if self.panel else insets
        stack = self._paragraphs(context, size, is_one_line=width > WIDE_WIDTH)
        text_width = width - text_insets.left - text_insets.right
        height = context.ruler.height(stack, text_width) + text_insets.top + text_insets.bottom

        def draw(box: Box) -> list[Placed]:
            card = box if self.panel else box.start_part(h=min(box.h, height + _MAX_SPARE_HEIGHT))
            if box.h > _TALL_HEIGHT and not self.heading:
                card = box.band(card.h)
            right = text_insets.right + spare_for_clause_break(context, stack, text_width)
            shape = context.text_shape("Callout", card, stack, look, text_insets._replace(right=right), anchor="ctr")
            return [shape] if self.panel else [*opened([shape], context), *edges_of([shape], context)]

        return Plan(height, draw)

    def _paragraphs(self, context: LayoutContext, size: float, is_one_line: bool) -> Stack:
        """The label goes over the text, or in a strip before it. Text with bold words in it is otherwise muted."""
        accent = context.tones.accent if self.panel else on_card(context).tones.accent
        is_muted = "<b>" in self.text and not self.panel
        text = prose(context, self.text, size, context.colours.muted if is_muted else context.colours.ink)
        if self.panel and not has_own_styles(self.text):
            text = text._replace(runs=tuple(run._replace(bold=True) for run in text.runs))
        if not self.label:
            return [text]
        if is_one_line:
            label = Run(self.label + _SPACE_AFTER_LABEL, size, accent, bold=True)
            return [text._replace(runs=(label, *text.runs))]
        return [context.heading(self.label, accent, MIN_BODY_SIZE), text._replace(before=GAP_UNDER_HEADING)]

    @classmethod
    def example(cls, name: str, language: str, count: int) -> Self:
        label, text = _EXAMPLES[language]
        return cls(label=label, text=text)
