"""Placed shapes: all that a writer needs to draw a slide, with no decision left to make."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pptgraph.deck import slides
from pptgraph.deck.parts import Picture
from pptgraph.layout.notation import Notation
from pptgraph.themes.colour import Colour
from pptgraph.themes.geometry import Box, Look
from pptgraph.themes.model import Align, Anchor, Inks, Role, SlotName

BULLET_INDENT = 20
# A picture that cropping would leave less of, such as a tall screenshot, is shown whole instead.
LEAST_SHOWN = 0.5


class Run(NamedTuple):
    text: str
    size: float
    colour: Colour
    bold: bool = False
    heading_font: bool = False
    link: str = ""
    capitals: bool = False


class Paragraph(NamedTuple):
    runs: tuple[Run, ...]
    before: float = 0
    align: Align = "l"
    spacing: float = 1
    level: int = 0  # 0 is plain text; 1 and 2 have bullets

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)

    @property
    def line_height(self) -> float:
        return 1.2 * self.spacing * max((run.size for run in self.runs), default=0)


class Insets(NamedTuple):
    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0


@dataclass(frozen=True)
class Shape:
    """An outline, text, or both. With a `slot` it is that placeholder of the frame."""

    name: str
    box: Box
    look: Look = field(default_factory=Look)
    paragraphs: tuple[Paragraph, ...] = ()
    insets: Insets = field(default_factory=Insets)
    anchor: Anchor = "t"
    slot: SlotName | None = None


@dataclass(frozen=True)
class Rule:
    """A straight line along a box that has no height or no width."""

    box: Box
    colour: Colour
    width: float = 1


@dataclass(frozen=True)
class Icon:
    name: str
    box: Box
    colour: Colour


@dataclass(frozen=True)
class Photo:
    box: Box
    picture: Picture
    look: Look


class Cell(NamedTuple):
    paragraph: Paragraph
    fill: Colour | None
    rule: Colour
    rule_width: float
    indent: float


@dataclass(frozen=True)
class Grid:
    box: Box
    widths: list[float]
    heights: list[float]
    cells: list[list[Cell]]
    insets: Insets


@dataclass(frozen=True)
class Plot:
    """`fills` has a colour for each series, or for each category when `by_category`; `on_fills` read on them."""

    box: Box
    data: slides.Chart
    form: str
    fills: list[Colour]
    on_fills: list[Colour]
    by_category: bool
    notation: Notation
    value_labels: bool
    labelled_below: list[int]
    label_every: int
    size: float
    inks: Inks


Placed = Shape | Rule | Icon | Photo | Grid | Plot


@dataclass(frozen=True)
class Page:
    slide: slides.BaseSlide
    role: Role
    shapes: list[Placed]
