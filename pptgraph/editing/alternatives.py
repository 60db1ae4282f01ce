"""The other ways in which a slide can show what it holds, with no word rewritten."""

from itertools import product
from typing import Literal, NamedTuple

from pptgraph.blocks.base import Block
from pptgraph.blocks.charts.chart import ChartBlock
from pptgraph.deck.arrangements import ARRANGEMENTS, Arrangement, admits
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.conversion import blocks_of
from pptgraph.deck.rearranging import with_block_replaced, with_blocks
from pptgraph.editing.operations.blocks import Arrange
from pptgraph.editing.operations.direct import SetForm
from pptgraph.i18n import Phrase

_ARRANGEMENT_LABELS: dict[Arrangement, Phrase] = {
    "single": Phrase("alone"),
    "main_side": Phrase("large and small"),
    "abreast": Phrase("side by side"),
    "strip_above": Phrase("band above"),
    "strip_below": Phrase("band below"),
    "grid": Phrase("two by two"),
    "hero": Phrase("with a panel"),
}
_FORMS_OF_SHARES = ("pie", "doughnut")
_FORMS_OF_SEVERAL_SERIES = ("stacked", "stacked_100", "combo")
_FEWEST_SPOKES = 3


class Alternative(NamedTuple):
    group: Literal["arrangement", "form"]
    label: Phrase
    operation: Arrange | SetForm
    slide: BaseSlide
    """What the operation makes of the slide."""


def alternatives_for(slide: BaseSlide, number: int) -> list[Alternative]:
    """For the slide that has this number. Whether one fits the page is for whoever draws it to find."""
    blocks = blocks_of(slide)
    alternatives = []
    for arrangement, first in product(ARRANGEMENTS, range(len(blocks))):
        ordered = [blocks[first], *blocks[:first], *blocks[first + 1 :]]
        if admits(arrangement, list(map(type, ordered))):
            operation = Arrange(slide=number, arrangement=arrangement, first=first + 1)
            arranged = with_blocks(slide, ordered, arrangement)
            alternatives.append(Alternative("arrangement", _ARRANGEMENT_LABELS[arrangement], operation, arranged))
    for index, block in enumerate(blocks):
        for choice in block.choices:
            if choice.preset and _suits(choice.name, block):
                changed = with_block_replaced(slide, index, block.copy_with(**choice.preset))
                set_form = SetForm(slide=number, block=index, form=choice.name)
                alternatives.append(Alternative("form", choice.label, set_form, changed))
    current = with_blocks(slide, blocks) if blocks else slide
    return [alternative for alternative in alternatives if alternative.slide != current]


def _suits(form: str, block: Block) -> bool:
    """Whether the form would show all of the block's data, and say nothing false of it."""
    if not isinstance(block, ChartBlock):
        return form != "bubble" or any(point.size for point in block.entries)
    has_several_series = len(block.series) > 1
    has_a_loss = any(value < 0 for series in block.series for value in series.values if value)
    if len({series.unit for series in block.series}) > 1:
        return form == "combo"
    if form == "waterfall":
        return bool(block.totals)
    if form in _FORMS_OF_SHARES:
        return not (has_several_series or has_a_loss or block.totals)
    if form in _FORMS_OF_SEVERAL_SERIES:
        return has_several_series and not (form == "stacked_100" and has_a_loss)
    return form != "radar" or (len(block.categories) >= _FEWEST_SPOKES and not has_a_loss)
