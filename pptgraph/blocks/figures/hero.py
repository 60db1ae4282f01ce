"""One very large number."""

from collections.abc import Iterator, Sequence
from typing import Literal, Self

from pydantic import Field

from pptgraph.blocks.base import Block, Choice, Limit
from pptgraph.blocks.words.paragraphs import WIDE_WIDTH, centred, figure, prose, remark_size
from pptgraph.blocks.words.plans import Plan, draw_first
from pptgraph.i18n import Phrase
from pptgraph.layout.context import LayoutContext, NoRoom, Stack
from pptgraph.layout.group import Placed
from pptgraph.layout.placed import Insets
from pptgraph.parts import Bullet
from pptgraph.roles import TextPath, Value
from pptgraph.text import Line
from pptgraph.themes.geometry import Box

_MODEST_SIZES = (46, 40, 34, 28, 22)
_SIZES = (160, 140, 120, 104, 88, 76, 64, 54, *_MODEST_SIZES)
# From this size of the number on, its text is a part of the display, and grows with it.
_DISPLAY_SIZE = 64
_TEXT_SIZE_BASE = 12
_TEXT_SIZE_GROWTH = 0.09
_MAX_TEXT_SIZE = 28
_TOLERANCE = 0.01
_EXAMPLES = {
    "en": ("31%", "of the catch is lost before it is sold"),
    "zh": ("860 万元", "全年因折扣损失的毛利"),
}


class HeroBlock(Block):
    """One very large number."""

    choices = (Choice("hero", Phrase("one big number"), "one striking figure, which the title then need not state"),)
    limits = {
        "full": Limit(0, 0),
        "half": Limit(0, 0),
        "quarter": Limit(0, 0),
        "side": Limit(0, 0),
        "aside": Limit(0, 0),
        "panel": Limit(0, 0),
    }
    may_have_panel = True

    kind: Literal["hero"] = "hero"
    value: Value = Field(description="only the number and its unit, in at most 8 characters")
    text: Line = Field("", description="what it is, in at most 12 words")
    is_bad: bool = Field(False, description="true if it is bad news")

    def lay_out(self, context: LayoutContext, box: Box) -> list[Placed]:
        return draw_first(context, box, self._plans(context, box.w, _SIZES))

    def natural_height(self, context: LayoutContext, width: float) -> float:
        return next(self._plans(context, width, _MODEST_SIZES)).height

    def as_bullets(self) -> list[Bullet]:
        return [Bullet(heading=self.value, text=self.text)]

    def labels_of(self, path: TextPath) -> str:
        return f"{super().labels_of(path)} {self.text}"

    def _plans(self, context: LayoutContext, width: float, sizes: Sequence[float]) -> Iterator[Plan]:
        """A plan for each size at which the number takes one line. At the least size it may wrap."""
        for size in sizes:
            stack = self._paragraphs(context, size)
            if context.ruler.width(stack[0]) <= width or size == sizes[-1]:
                is_at_top = context.has_neighbours and not self.panel
                yield _plan(context, centred(stack) if width > WIDE_WIDTH else stack, width, is_at_top)

    def _paragraphs(self, context: LayoutContext, size: float) -> Stack:
        number = figure(self.value, size, context.tones.bad if self.is_bad else context.tones.accent)
        if not self.text:
            return [number]
        if size < _DISPLAY_SIZE:
            return [number, prose(context, self.text, remark_size(context))]
        text = prose(context, self.text, _text_size(size), context.colours.ink)
        return [number, text._replace(runs=tuple(run._replace(heading_font=True) for run in text.runs))]

    @classmethod
    def example(cls, name: str, language: str, count: int) -> Self:
        value, text = _EXAMPLES[language]
        return cls(value=value, text=text)


def _text_size(number_size: float) -> float:
    return min(_MAX_TEXT_SIZE, round(_TEXT_SIZE_BASE + number_size * _TEXT_SIZE_GROWTH))


def _plan(context: LayoutContext, stack: Stack, width: float, is_at_top: bool) -> Plan:
    """The number over its words, which wrap in lines of like length."""
    number, *words = stack
    words_width = max((context.ruler.even_width(paragraph, width) for paragraph in words), default=width)
    spare = width - words_width
    insets = Insets(left=spare / 2, right=spare / 2) if number.align == "ctr" else Insets(right=spare)
    number_height = context.ruler.height([number], width)
    height = number_height + context.ruler.height(words, words_width)

    def draw(box: Box) -> list[Placed]:
        if height > box.h + _TOLERANCE:
            raise NoRoom
        part = box.start_part(h=height) if is_at_top else box.band(height)
        shapes: list[Placed] = [context.text_shape("Big number", part.start_part(h=number_height), [number])]
        if words:
            shapes.append(context.text_shape("Text", part.inset(top=number_height), words, insets=insets))
        return shapes

    return Plan(height, draw)
