"""What layout needs to know of a theme."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pptgraph.themes.colour import INK, PAPER, Colour, contrast, luminance
from pptgraph.themes.geometry import Box, Look

DESIGN_HEIGHT = 540.0
Role = Literal["cover", "agenda", "section", "text", "content", "picture", "full_picture", "closing"]
SlotName = Literal["title", "kicker", "subtitle", "body", "picture", "source", "number"]
Align = Literal["l", "ctr", "r"]
Anchor = Literal["t", "ctr", "b"]


class Font(NamedTuple):
    latin: str
    east_asian: str


class Ornament(NamedTuple):
    box: Box
    look: Look


@dataclass(frozen=True)
class Inks:
    """The colours that read well on one background."""

    ground: Colour
    ink: Colour
    muted: Colour
    accent: Colour
    rule: Colour


@dataclass(frozen=True)
class Slot:
    """A placeholder on a layout. `type` and `index` are those of the file's `p:ph`."""

    type: str
    index: int
    box: Box
    size: float = 18
    colour: Colour = INK
    bold: bool = False
    align: Align = "l"
    anchor: Anchor = "t"


@dataclass(frozen=True)
class Frame:
    """One slide layout: its artwork, its placeholders, and the area that content may use."""

    name: str
    inks: Inks
    slots: Mapping[SlotName, Slot]
    area: Box
    art: tuple[Ornament, ...] = ()


@dataclass(frozen=True)
class Theme:
    name: str
    palette: Mapping[str, str]
    heading_font: Font
    body_font: Font
    card: Look
    strong: Inks
    soft: Colour
    frames: Mapping[Role, Frame]
    size: tuple[float, float]

    @property
    def scale(self) -> float:
        """Real points in one design point."""
        return self.size[1] / DESIGN_HEIGHT

    @property
    def page(self) -> Box:
        return Box(0, 0, self.size[0] / self.scale, DESIGN_HEIGHT)

    @property
    def is_dark(self) -> bool:
        return luminance(PAPER.rgb(self.palette)) < luminance(INK.rgb(self.palette))

    def readable_on(self, fill: Colour) -> Colour:
        return max((PAPER, INK), key=lambda text: contrast(text.rgb(self.palette), fill.rgb(self.palette)))
