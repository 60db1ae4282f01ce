"""Every block. Schemas, prompts, editing, the gallery and the tests all follow from this list."""

from typing import Annotated, NamedTuple, get_args

from pydantic import Field

from pptgraph.blocks.base import Block, Choice
from pptgraph.blocks.charts.chart import ChartBlock
from pptgraph.blocks.charts.scatter import ScatterBlock
from pptgraph.blocks.diagrams.cycle import CycleBlock
from pptgraph.blocks.diagrams.flow import FlowBlock
from pptgraph.blocks.diagrams.funnel import FunnelBlock
from pptgraph.blocks.diagrams.gantt import GanttBlock
from pptgraph.blocks.diagrams.hub import HubBlock
from pptgraph.blocks.diagrams.layers import LayersBlock
from pptgraph.blocks.diagrams.matrix import MatrixBlock
from pptgraph.blocks.diagrams.process import ProcessBlock
from pptgraph.blocks.diagrams.sketch import SketchBlock
from pptgraph.blocks.diagrams.timeline import TimelineBlock
from pptgraph.blocks.diagrams.tree import TreeBlock
from pptgraph.blocks.figures.hero import HeroBlock
from pptgraph.blocks.figures.numbers import NumbersBlock
from pptgraph.blocks.figures.share import ShareBlock
from pptgraph.blocks.pictures.picture import PictureBlock
from pptgraph.blocks.pictures.row import PictureRowBlock
from pptgraph.blocks.tables.actions import ActionsBlock
from pptgraph.blocks.tables.heat import HeatBlock
from pptgraph.blocks.tables.table import TableBlock
from pptgraph.blocks.technical.code import CodeBlock
from pptgraph.blocks.technical.formula import FormulaBlock
from pptgraph.blocks.words.bullets import BulletsBlock
from pptgraph.blocks.words.callout import CalloutBlock
from pptgraph.blocks.words.cards import CardsBlock
from pptgraph.blocks.words.comparison import ComparisonBlock
from pptgraph.blocks.words.numbered import NumberedBlock
from pptgraph.blocks.words.points import PointsBlock
from pptgraph.blocks.words.quote import QuoteBlock
from pptgraph.blocks.words.summary import SummaryBlock
from pptgraph.i18n import Phrase

_BlockUnion = (
    BulletsBlock
    | PointsBlock
    | NumberedBlock
    | CardsBlock
    | ComparisonBlock
    | QuoteBlock
    | CalloutBlock
    | SummaryBlock
    | NumbersBlock
    | HeroBlock
    | ShareBlock
    | ChartBlock
    | ScatterBlock
    | TableBlock
    | HeatBlock
    | ActionsBlock
    | FlowBlock
    | TreeBlock
    | HubBlock
    | CycleBlock
    | LayersBlock
    | GanttBlock
    | TimelineBlock
    | ProcessBlock
    | MatrixBlock
    | FunnelBlock
    | SketchBlock
    | CodeBlock
    | FormulaBlock
    | PictureBlock
    | PictureRowBlock
)
AnyBlock = Annotated[_BlockUnion, Field(discriminator="kind")]

# The class of each block, by the name that its `kind` field holds.
BLOCKS: dict[str, type[Block]] = {block.model_fields["kind"].default: block for block in get_args(_BlockUnion)}


class BlockChoice(NamedTuple):
    """A choice, and the block that it makes."""

    block: type[Block]
    choice: Choice

    @property
    def kind(self) -> str:
        return str(self.block.model_fields["kind"].default)


def _choices() -> dict[str, BlockChoice]:
    choices = {}
    for block in BLOCKS.values():
        for choice in block.choices:
            choices[choice.name] = BlockChoice(block, choice)
    return choices


# Every name by which a block can be asked for, such as "waterfall".
CHOICES = _choices()

# A form is what a slide's writer is asked to fill: a choice, or a chart whose form is left to the writer.
FORMS = CHOICES | {"chart": BlockChoice(ChartBlock, Choice("chart", Phrase("chart"), "values in one unit"))}


def form_named(name: str) -> BlockChoice:
    """The form of this name; or, for a block's kind that is no form's name, its first choice."""
    return FORMS.get(name) or BlockChoice(BLOCKS[name], BLOCKS[name].choices[0])
