"""Placed shapes: all that a writer needs to draw a slide, with no decision left to make.

The simple ones are here. `group.py` lists them all.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from pptgraph.parts import Picture
from pptgraph.themes.colour import Colour
from pptgraph.themes.geometry import Box, ShapeStyle
from pptgraph.themes.model import Align, Anchor, SlotName

# How far each level of a bulleted list is indented.
BULLET_INDENT = 20
# If cropping would leave less than this share of a picture, such as a tall screenshot, it is shown whole instead.
MIN_SHOWN = 0.5
# The height of a single-spaced line, as a multiple of its type size.
_SINGLE_SPACING = 1.2
# The Indian scripts, Thai and their neighbours stack marks over and under their letters, and need lines further apart.
_TALL_SCRIPT = re.compile("[\u0900-\u109f\u1780-\u17ff]")
_TALL_SCRIPT_SPACING = 1.15
SLIDE_LINK_PREFIX = "#"


class Run(NamedTuple):
    """A stretch of text in one style."""

    text: str
    size: float
    colour: Colour
    bold: bool = False
    heading_font: bool = False
    link: str = ""
    """A web address, or what `slide_link` gives."""
    capitals: bool = False
    italic: bool = False
    monospace: bool = False
    script: int = 0
    """1 for a superscript, and -1 for a subscript."""
    verbatim: bool = False
    """The text is shown as it is. Otherwise it is rich text, which `runs.styled_runs` turns into verbatim runs."""
    formula: str = ""
    """The LaTeX of the inline formula that it shows a part of."""
    starts_formula: bool = False
    is_blank: bool = False
    """It is for the user to fill in, and is highlighted."""


def slide_link(number: int) -> str:
    """The link of a run that leads to the slide with this number."""
    return f"{SLIDE_LINK_PREFIX}{number}"


class Paragraph(NamedTuple):
    """Runs of text that wrap together."""

    runs: tuple[Run, ...]
    before: float = 0
    """The space above it."""
    align: Align = "l"
    spacing: float = 1
    """The line spacing, as a multiple of single spacing."""
    level: int = 0
    """0 is plain text; 1 and 2 are the levels of a bulleted list."""
    has_bullet: bool = True
    """False for a paragraph that continues a list item: it is indented to its level, with no bullet of its own."""
    bullet_colour: Colour | None = None
    """By default a bullet has the colour of the first run."""
    has_large_bullet: bool = False
    """Its bullet is a dot as tall as a capital letter."""
    has_exact_height: bool = False
    """Its lines are `line_height` high whatever fonts they use, so that shapes can line up with them."""

    @property
    def text(self) -> str:
        """The words of all its runs."""
        return "".join(run.text for run in self.runs)

    @property
    def drawn_spacing(self) -> float:
        """Its `spacing`, or more if its script needs that."""
        for run in self.runs:
            if not (run.text.isascii() or run.monospace) and _TALL_SCRIPT.search(run.text):
                return max(self.spacing, _TALL_SCRIPT_SPACING)
        return self.spacing

    @property
    def line_height(self) -> float:
        """The height of each line, which its largest run decides."""
        largest_size = max((run.size for run in self.runs), default=0)
        return _SINGLE_SPACING * self.drawn_spacing * largest_size


class Insets(NamedTuple):
    """The margins between the edges of a box and its text."""

    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0


@dataclass(frozen=True)
class Shape:
    """An outline, text, or both."""

    name: str
    box: Box
    look: ShapeStyle = field(default_factory=ShapeStyle)
    paragraphs: tuple[Paragraph, ...] = ()
    insets: Insets = field(default_factory=Insets)
    anchor: Anchor = "t"
    """Whether the text stands at the top, in the middle or at the bottom."""
    slot: SlotName | None = None
    """The placeholder of the slide layout that it fills, if any."""
    key: str = ""
    """What a connector of the same group knows it by."""


@dataclass(frozen=True)
class Rule:
    """A straight line along a box that has no height or no width."""

    box: Box
    colour: Colour
    width: float = 1
    dashed: bool = False


@dataclass(frozen=True)
class Icon:
    """A line drawing, by its name in `icons`."""

    name: str
    box: Box
    colour: Colour


@dataclass(frozen=True)
class Photo:
    """A picture in a box that has the outline of `look`."""

    box: Box
    picture: Picture
    look: ShapeStyle
