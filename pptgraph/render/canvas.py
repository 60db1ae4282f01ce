"""SVG for colours, outlines and text, in design points."""

from collections.abc import Sequence
from xml.sax.saxutils import escape, quoteattr

from pptgraph.layout.measure import Ruler
from pptgraph.layout.placed import BULLET_INDENT, Paragraph, Run
from pptgraph.themes.colour import Colour, hex_of
from pptgraph.themes.geometry import Box, Look, Point
from pptgraph.themes.model import Align, Anchor, Theme

_SERIFS = ("Cambria", "Times New Roman")
_ANCHORS = {"l": "start", "ctr": "middle", "r": "end"}
_SHARES = {"l": 0, "t": 0, "ctr": 0.5, "r": 1, "b": 1}
# The baseline's place in a line's height.
_BASELINE = 0.79


def outline(look: Look, box: Box) -> str:
    """Path data."""
    x, y, right, bottom, c = box.x, box.y, box.right, box.bottom, min(look.corner, box.w / 2, box.h / 2)
    arc = f"A{c} {c} 0 0 1"
    if look.preset == "ellipse":
        return f"M{x} {box.middle}a{box.w / 2} {box.h / 2} 0 1 0 {box.w} 0a{box.w / 2} {box.h / 2} 0 1 0 {-box.w} 0"
    if look.preset == "roundRect":
        upper = f"M{x} {y + c}{arc} {x + c} {y}H{right - c}{arc} {right} {y + c}"
        return f"{upper}V{bottom - c}{arc} {right - c} {bottom}H{x + c}{arc} {x} {bottom - c}Z"
    if look.preset == "round2DiagRect":
        return f"M{x} {y + c}{arc} {x + c} {y}H{right}V{bottom - c}{arc} {right - c} {bottom}H{x}Z"
    arrow = [(x, y), (right - c, y), (right, box.middle), (right - c, bottom), (x, bottom)]
    presets: dict[str, list[Point]] = {
        "rect": [(x, y), (right, y), (right, bottom), (x, bottom)],
        "snip1Rect": [(x, y), (right - c, y), (right, y + c), (right, bottom), (x, bottom)],
        "diamond": [(box.centre, y), (right, box.middle), (box.centre, bottom), (x, box.middle)],
        "homePlate": arrow,
        "chevron": [*arrow, (x + c, box.middle)],
    }
    points = [(x + a * box.w, y + b * box.h) for a, b in look.points] or presets[look.preset]
    return "M" + "L".join(f"{a:.1f} {b:.1f}" for a, b in points) + "Z" * bool(look.fill or not look.points)


class Canvas:
    def __init__(self, theme: Theme) -> None:
        self.theme, self.ruler = theme, Ruler(theme)

    def paint(self, colour: Colour | None) -> str:
        return f"#{hex_of(colour.rgb(self.theme.palette))}{round(255 * colour.opacity):02X}" if colour else "none"

    def path(self, data: str, fill: Colour | None = None, line: Colour | None = None, width: float = 1) -> str:
        return f'<path d="{data}" fill="{self.paint(fill)}" stroke="{self.paint(line)}" stroke-width="{width}"/>'

    def shape(self, box: Box, look: Look) -> str:
        return self.path(outline(look, box), look.fill, look.line, look.line_width) if look.fill or look.line else ""

    def line(self, x: float, y: float, runs: Sequence[Run], align: Align = "l") -> str:
        """One line of text on the baseline `y`."""
        spans = ""
        for run in runs:
            font = self.theme.heading_font if run.heading_font else self.theme.body_font
            names = "".join(f"'{name}'," for name in font[:2] if name) + (
                "serif" if font.latin in _SERIFS else "sans-serif"
            )
            spans += (
                f'<tspan font-family={quoteattr(names)} font-size="{run.size}" '
                f'font-weight="{700 if run.bold else 400}" fill="{self.paint(run.colour)}">{escape(run.text)}</tspan>'
            )
        return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{_ANCHORS[align]}">{spans}</text>'

    def text(self, box: Box, paragraphs: Sequence[Paragraph], anchor: Anchor) -> str:
        broken = [self.ruler.lines(paragraph, box.w) for paragraph in paragraphs]
        height = sum(own.before + own.line_height * len(lines) for own, lines in zip(paragraphs, broken, strict=True))
        drawn, y = "", box.y + (box.h - height) * _SHARES[anchor]
        for paragraph, lines in zip(paragraphs, broken, strict=True):
            y += paragraph.before
            room = box.less(left=BULLET_INDENT * paragraph.level)
            if paragraph.level:
                bullet = paragraph.runs[0]._replace(text="•–"[paragraph.level - 1], bold=False)
                drawn += self.line(room.x - BULLET_INDENT, y + paragraph.line_height * _BASELINE, [bullet])
            for runs in lines:
                x = room.x + room.w * _SHARES[paragraph.align]
                drawn += self.line(x, y + paragraph.line_height * _BASELINE, runs, paragraph.align)
                y += paragraph.line_height
        return drawn
