"""A statement or a quotation in large type."""

from collections.abc import Iterator
from typing import Literal, Self

from pydantic import Field

from pptgraph.blocks.base import Block, Choice, Limit
from pptgraph.blocks.words.paragraphs import centred, panel_colours
from pptgraph.blocks.words.plans import Plan, draw_first
from pptgraph.i18n import Phrase
from pptgraph.layout.context import GAP, LayoutContext, NoRoom, Stack
from pptgraph.layout.fixed_lines import in_fixed_lines
from pptgraph.layout.group import Placed
from pptgraph.layout.placed import Icon, Insets, Paragraph, Run
from pptgraph.parts import Bullet
from pptgraph.text import Line
from pptgraph.themes.geometry import Box

_SIZES = (36, 32, 28, 26, 24, 22, 20, 18)
# A line holds at least so many ems, or the words would stand one under the other.
_MIN_EMS_IN_LINE = 11
_MAX_LINES_IN_LARGE_TYPE = 7
_SIDE_MARGIN_SHARE = 0.07
_MARK_SIZE = 44
_SMALL_MARK_SIZE = 30
_EXAMPLES = {
    "en": (
        "We do not need to catch more fish. We need to stop losing the ones we catch.",
        "A harbour master",
    ),
    "zh": ("我们不需要捕更多的鱼，只需要别再浪费已经捕到的鱼。", "一位渔港负责人"),
}


class QuoteBlock(Block):
    """A statement or a quotation in large type."""

    choices = (Choice("quote", Phrase("quote"), "one statement to pause on, or a quotation from the sources"),)
    limits = {"full": Limit(0, 0), "half": Limit(0, 0), "side": Limit(0, 0), "panel": Limit(0, 0)}

    kind: Literal["quote"] = "quote"
    text: Line = Field(
        description="at most 30 words, and not the title again. Alone on its slide, it may be a whole short poem or "
        "passage, of up to 80 words or 150 Chinese characters"
    )
    author: Line = Field("", description="who said it, only if a source quotes these words; otherwise ''")

    def lay_out(self, context: LayoutContext, box: Box) -> list[Placed]:
        """Alone on a slide it brings its own panel. Only words that have an author get a quotation mark."""
        return draw_first(context, box, self._plans(context, box))

    def as_bullets(self) -> list[Bullet]:
        return [Bullet(text=self.text, points=[self.author] if self.author else [])]

    def _plans(self, context: LayoutContext, box: Box) -> Iterator[Plan]:
        plan_at = self._bare if context.has_neighbours or self.panel else self._on_own_panel
        for size in _SIZES:
            lines = context.ruler.wrap(self._paragraphs(context, size)[0], box.w).lines
            if size * _MIN_EMS_IN_LINE <= box.w and lines <= _MAX_LINES_IN_LARGE_TYPE:
                yield plan_at(context, box.w, size)
        yield plan_at(context, box.w, context.size)

    def _paragraphs(self, context: LayoutContext, size: float) -> Stack:
        words = Paragraph((Run(self.text, size, context.colours.ink, heading_font=True),))
        if not self.author:
            return [words]
        return [words, context.body(f"— {self.author}", before=min(GAP, size * 2 / 3))]

    def _on_own_panel(self, context: LayoutContext, width: float, size: float) -> Plan:
        """The mark hangs to the left of the words. A statement with no mark is centred."""
        colours = panel_colours(context)
        words, *author = self._paragraphs(context.on_panel(colours), size)
        margin = width * _SIDE_MARGIN_SHARE
        mark_room = _MARK_SIZE + GAP * 1.5 if self.author else 0
        full_width = width - 2 * margin - mark_room
        lines = in_fixed_lines(words, full_width, context.ruler)
        stack = [*lines, *author]
        text_width = max(context.ruler.even_width(lines[0], full_width), full_width / 2 if self.author else 0)
        spare = full_width - text_width
        if self.author:
            insets = Insets(margin + mark_room, context.padding, margin + spare, context.padding)
        else:
            stack = centred(stack)
            insets = Insets(margin + spare / 2, context.padding, margin + spare / 2, context.padding)
        text_height = context.ruler.height(stack, text_width)

        def draw(box: Box) -> list[Placed]:
            look = context.filled_card(colours.ground)
            panel = context.text_shape("Statement", box, stack, look, insets, anchor="ctr")
            if not self.author:
                return [panel]
            top = min(box.middle - text_height / 2, box.bottom - _MARK_SIZE)
            return [panel, Icon("quote", Box(box.x + margin, top, _MARK_SIZE, _MARK_SIZE), colours.accent)]

        return Plan(text_height + 4 * context.padding, draw)

    def _bare(self, context: LayoutContext, width: float, size: float) -> Plan:
        """The mark stands over the words. On the page they start at the top, and on a panel they are in the middle."""
        words, *author = self._paragraphs(context, size)
        stack = [*in_fixed_lines(words, width, context.ruler), *author]
        mark_room = _SMALL_MARK_SIZE + GAP / 2 if self.author else 0
        height = mark_room + context.ruler.height(stack, width)

        def draw(box: Box) -> list[Placed]:
            if height > box.h:
                raise NoRoom
            part = box.band(height) if self.panel else box.start_part(h=height)
            statement = context.text_shape("Statement", part.inset(top=mark_room), stack)
            mark = Icon("quote", part.start_part(w=_SMALL_MARK_SIZE, h=_SMALL_MARK_SIZE), context.colours.accent)
            return [statement, mark] if self.author else [statement]

        return Plan(height, draw)

    @classmethod
    def example(cls, name: str, language: str, count: int) -> Self:
        text, author = _EXAMPLES[language]
        return cls(text=text, author=author)
