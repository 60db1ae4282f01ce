"""Units, colours, lines and positions in DrawingML, the XML vocabulary that all shapes of a .pptx share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pptx.oxml.ns import nsdecls

from pptgraph.themes.colour import Colour
from pptgraph.themes.geometry import Box
from pptgraph.themes.model import Theme

NAMESPACES = nsdecls("a", "p", "r")
_EMU_PER_POINT = 12700


def percentage(fraction: float) -> int:
    """Return a fraction in thousandths of a percent, as DrawingML writes it: 0.5 is 50000."""
    return round(fraction * 100_000)


def colour_xml(colour: Colour) -> str:
    """Return a reference to a colour of the theme, or a fixed colour, with its brightness and opacity."""
    modifiers = ""
    if colour.brightness != 0:
        modifiers += f'<a:lumMod val="{percentage(1 - abs(colour.brightness))}"/>'
    if colour.brightness > 0:
        modifiers += f'<a:lumOff val="{percentage(colour.brightness)}"/>'
    if colour.opacity < 1:
        modifiers += f'<a:alpha val="{percentage(colour.opacity)}"/>'

    if colour.fixed:
        return f'<a:srgbClr val="{colour.fixed}">{modifiers}</a:srgbClr>'
    return f'<a:schemeClr val="{colour.slot}">{modifiers}</a:schemeClr>'


def fill_xml(colour: Colour | None) -> str:
    """Return a solid fill, or "no fill" for None."""
    if colour is None:
        return "<a:noFill/>"
    return f"<a:solidFill>{colour_xml(colour)}</a:solidFill>"


@dataclass(frozen=True)
class Drawing:
    """What is needed to write the shapes of one slide, layout or master.

    Its methods take lengths in design points, the unit of layout, and scale them to the real size of the slide.
    """

    theme: Theme
    language: str = "en-US"
    part: Any = None
    """The slide's part of the package, which holds its links and images. Layouts and masters have neither."""
    slide_parts: Sequence[Any] = ()
    """The part of each of the deck's slides, for links to them."""

    def emu(self, points: float) -> int:
        """Return a length in English Metric Units, the file's unit for positions and sizes."""
        return round(points * self.theme.scale * _EMU_PER_POINT)

    def centipoints(self, points: float) -> int:
        """Return a length in hundredths of a point, the file's unit for type sizes and paragraph spacing."""
        return round(points * self.theme.scale * 100)

    def transform_xml(self, box: Box, tag: str = "a:xfrm", flipped: bool = False) -> str:
        """Return the position and the size of a shape."""
        offset = f'<a:off x="{self.emu(box.x)}" y="{self.emu(box.y)}"/>'
        extent = f'<a:ext cx="{self.emu(box.w)}" cy="{self.emu(box.h)}"/>'
        flip = ' flipH="1"' if flipped else ""
        return f"<{tag}{flip}>{offset}{extent}</{tag}>"

    def line_xml(
        self, colour: Colour | None, width: float, tag: str = "a:ln", dashed: bool = False, has_arrow: bool = False
    ) -> str:
        """Return the style of a shape's outline or of a cell's border. Without a colour it is invisible."""
        dashes = '<a:prstDash val="dash"/>' if dashed else ""
        arrowhead = '<a:tailEnd type="triangle" w="lg" len="lg"/>' if has_arrow else ""
        return f'<{tag} w="{self.emu(width)}">{fill_xml(colour)}{dashes}{arrowhead}</{tag}>'
