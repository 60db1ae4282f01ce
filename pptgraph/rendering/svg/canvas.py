"""SVG elements for shapes and text, in the colours and fonts of a theme."""

from collections.abc import Sequence
from itertools import pairwise
from xml.sax.saxutils import escape, quoteattr

from pptgraph.layout.measure import Ruler
from pptgraph.layout.placed import BULLET_INDENT, Paragraph, Run
from pptgraph.layout.runs import FORMULA_FONT, MONOSPACE_FONT, SCRIPT_SCALE, styled_runs
from pptgraph.rendering.bidi import runs_right_to_left, with_signs_in_front
from pptgraph.rendering.conventions import SCRIPT_RISE, SPARE_ROOM_BEFORE, bullet_character, highlight_behind
from pptgraph.rendering.svg.paths import arrowhead, corners_of, outline_path, polyline_path
from pptgraph.themes.colour import Colour, hex_of
from pptgraph.themes.geometry import Box, ShapeStyle
from pptgraph.themes.mirroring import OPPOSITE_ALIGN
from pptgraph.themes.model import Align, Anchor, Font, Theme
from pptgraph.themes.typefaces import metrics_of

# Those of Windows, macOS and Linux. A browser does not find a font for a vector's arrow by itself.
_MATH_FONTS = ("Cambria Math", "STIX Two Math", "DejaVu Math TeX Gyre", "DejaVu Sans")
_TEXT_ANCHORS = {"l": "start", "ctr": "middle", "r": "end"}
# PowerPoint's dashes, as multiples of the line's width.
_DASH_LENGTH = 4
_DASH_GAP = 3
_BOLD_WEIGHT = 700
_NORMAL_WEIGHT = 400
# How far the baseline lies below the top of a line, as a share of the line's height.
_BASELINE = 0.79
# As a share of the type size.
_LARGE_BULLET_RADIUS = 0.32


class Canvas:
    """Makes SVG elements for one theme. Its methods return markup, and the canvas keeps nothing of it."""

    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self.ruler = Ruler(theme)

    def path(
        self,
        path_data: str,
        fill: Colour | None = None,
        line: Colour | None = None,
        width: float = 1,
        dashed: bool = False,
    ) -> str:
        """Return a path with a fill, a line of this width, or both."""
        stroke = f'stroke="{self._paint(line)}" stroke-width="{width}"'
        if dashed:
            stroke += f' stroke-dasharray="{_DASH_LENGTH * width} {_DASH_GAP * width}"'
        return f'<path d="{path_data}" fill="{self._paint(fill)}" {stroke}/>'

    def shape(self, box: Box, look: ShapeStyle) -> str:
        """Return a shape that fills the box, or nothing if the look has neither a fill nor a line."""
        if look.fill is None and look.line is None:
            return ""
        if look.has_arrow:
            *points, tip = corners_of(look, box)
            base, head = arrowhead(points[-1], tip, look.line_width, is_wide=True)
            line = self.path(polyline_path([*points, base]), None, look.line, look.line_width, look.dashed)
            return line + self.path(head, fill=look.line)
        path = self.path(outline_path(look, box), look.fill, look.line, look.line_width, look.dashed)
        return f'<g transform="matrix(-1 0 0 1 {2 * box.centre:.1f} 0)">{path}</g>' if look.flipped else path

    def text_line(
        self, x: float, baseline: float, runs: Sequence[Run], align: Align = "l", is_right_to_left: bool | None = None
    ) -> str:
        """Return one line of text that has its left end, its middle or its right end at `x`, as `align` says.

        A line of a longer paragraph is given that paragraph's direction.
        """
        if is_right_to_left is None:
            is_right_to_left = runs_right_to_left(Paragraph(tuple(runs)), self.theme)
        spans = ""
        # Not every browser knows `baseline-shift`, so each span moves from where the last one left the baseline.
        last_rise = 0.0
        for run in styled_runs(runs):
            rise = SCRIPT_RISE[run.script] * run.size
            text = with_signs_in_front(run.text) if is_right_to_left else run.text
            spans += self._span(run._replace(text=text), drop=last_rise - rise)
            last_rise = rise
        # An anchor names the start or the end of the text, and not a side.
        anchor = _TEXT_ANCHORS[OPPOSITE_ALIGN[align] if is_right_to_left else align]
        direction = "rtl" if is_right_to_left else "ltr"
        position = f'x="{x:.1f}" y="{baseline:.1f}" text-anchor="{anchor}" direction="{direction}"'
        highlights = self._highlights(x, baseline, styled_runs(runs), align, is_right_to_left)
        return f'{highlights}<text {position} xml:space="preserve">{spans}</text>'

    def text_block(self, box: Box, paragraphs: Sequence[Paragraph], anchor: Anchor) -> str:
        """Return paragraphs wrapped to the box's width, at its top, middle or bottom, as `anchor` says."""
        wrapped = [(paragraph, self.ruler.lines(paragraph, box.w)) for paragraph in paragraphs]
        height = sum(paragraph.before + paragraph.line_height * len(lines) for paragraph, lines in wrapped)
        top = box.y + (box.h - height) * SPARE_ROOM_BEFORE[anchor]

        elements = []
        for paragraph, lines in wrapped:
            top += paragraph.before
            ascent = paragraph.line_height * _BASELINE
            is_right_to_left = runs_right_to_left(paragraph, self.theme)
            indent = BULLET_INDENT * paragraph.level
            column = box.inset(right=indent) if is_right_to_left else box.inset(left=indent)
            if paragraph.level and paragraph.has_bullet:
                elements.append(self._bullet(column, top + ascent, paragraph, is_right_to_left))
            x = column.x + column.w * SPARE_ROOM_BEFORE[paragraph.align]
            for runs in lines:
                elements.append(
                    self.text_line(x, top + ascent, _without_hanging_space(runs), paragraph.align, is_right_to_left)
                )
                top += paragraph.line_height
        return "".join(elements)

    def _highlights(self, x: float, baseline: float, runs: list[Run], align: Align, is_right_to_left: bool) -> str:
        """SVG text has no background, so each blank of a line gets a box where it is measured to lie."""
        if not any(run.is_blank for run in runs):
            return ""
        from_left = runs[::-1] if is_right_to_left else runs
        edges = [self.ruler.likely_width(Paragraph(tuple(from_left[:count]))) for count in range(len(runs) + 1)]
        start = x - edges[-1] * SPARE_ROOM_BEFORE[align]
        boxes = ""
        for run, (left, right) in zip(from_left, pairwise(edges), strict=True):
            if run.is_blank:
                height = Paragraph((run,)).line_height
                box = Box(start + left, baseline - height * _BASELINE, right - left, height)
                boxes += self.shape(box, ShapeStyle(highlight_behind(run.colour, self.theme)))
        return boxes

    def _bullet(self, column: Box, baseline: float, paragraph: Paragraph, is_at_right: bool) -> str:
        run = _bullet_run(paragraph)
        edge = column.right + BULLET_INDENT if is_at_right else column.x - BULLET_INDENT
        if not paragraph.has_large_bullet:
            return self.text_line(edge, baseline, [run], "r" if is_at_right else "l")
        radius = run.size * _LARGE_BULLET_RADIUS
        box = Box.around(edge - radius if is_at_right else edge + radius, baseline - radius, radius)
        return self.shape(box, ShapeStyle(run.colour, preset="ellipse"))

    def _span(self, run: Run, drop: float) -> str:
        font = self.theme.heading_font if run.heading_font else self.theme.body_font
        weight = _BOLD_WEIGHT if run.bold else _NORMAL_WEIGHT
        family = f"'{MONOSPACE_FONT}',monospace" if run.monospace else font_family(font, bool(run.formula))
        size = run.size * SCRIPT_SCALE if run.script else run.size
        style = f'font-family={quoteattr(family)} font-size="{size}" font-weight="{weight}"'
        if run.italic:
            style += ' font-style="italic"'
        if run.link:
            style += ' text-decoration="underline"'
        if drop:
            style += f' dy="{drop:.2f}"'
        return f'<tspan {style} fill="{self._paint(run.colour)}">{escape(run.text)}</tspan>'

    def _paint(self, colour: Colour | None) -> str:
        """Return the colour as "#RRGGBBAA", or "none"."""
        if colour is None:
            return "none"
        alpha = round(255 * colour.opacity)
        return f"#{hex_of(colour.rgb(self.theme.palette))}{alpha:02X}"


def _without_hanging_space(line: list[Run]) -> list[Run]:
    return [*line[:-1], line[-1]._replace(text=line[-1].text.rstrip(" "))] if line else line


def _bullet_run(paragraph: Paragraph) -> Run:
    first_run = paragraph.runs[0]
    return Run(bullet_character(paragraph.level), first_run.size, paragraph.bullet_colour or first_run.colour)


def font_family(font: Font, is_formula: bool) -> str:
    """Return a CSS font list that ends in a generic family, for a browser that lacks the theme's fonts."""
    latin_fonts = (FORMULA_FONT, *_MATH_FONTS) if is_formula else (font.latin,)
    names = [f"'{name}'" for name in (*latin_fonts, font.complex_script, font.east_asian) if name]
    generic_family = "serif" if metrics_of(latin_fonts[0]).is_serif else "sans-serif"
    return ",".join([*names, generic_family])
