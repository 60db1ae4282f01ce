"""A box of text, with the sizes, fonts, spacing and insets that it inherits from its layout and master."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from pptgraph.deck.imported import DEEPEST_LEVEL
from pptgraph.imported.elements import every, first, inherited, made, number
from pptgraph.imported.shapes import Shape, Sheet
from pptgraph.templates.markup import Element, parse_percentage
from pptgraph.templates.placeholders import FOOTER_TYPES, TITLE_TYPES
from pptgraph.themes.geometry import Box
from pptgraph.themes.model import Font

# What the file format assumes where nothing is said: insets in EMU, and a size in hundredths of a point.
INSETS = {"l": 91_440, "t": 45_720, "r": 91_440, "b": 45_720}
_FONT_SIZE = 1800
# As shares of the width and of the height, on each side.
_MARGINS_OF_OUTLINES = {"ellipse": 0.146, "flowChartConnector": 0.146, "diamond": 0.25, "flowChartDecision": 0.25}


@dataclass(frozen=True, eq=False)
class TextFrame:
    """The text of a shape or a cell. `outer` is its box before any turn, and before its insets are taken off."""

    sheet: Sheet
    body: Element
    outer: Box
    settings: tuple[Element, ...] = ()
    """Its own `a:bodyPr`, and then those that it inherits."""
    list_styles: tuple[Element, ...] = ()
    """The styles of its levels, from its own to the most general."""
    defaults: Element | None = None
    """Run properties that its shape's style or its table's gives it, which yield only to its own."""
    turn: float = 0

    @property
    def paragraphs(self) -> list[Element]:
        return every(self.body, "a:p")

    def setting(self, path: str, default: object = None) -> Any:
        return inherited(self.settings, path, default)

    @property
    def box(self) -> Box:
        """The room for its text."""
        insets = [number(self.setting(f"@{side}Ins"), usual) * self.sheet.scale for side, usual in INSETS.items()]
        return self.outer.inset(*insets)

    @property
    def shown_box(self) -> Box:
        """Its box on the page, if it is upright or on its side."""
        return on_its_side(self.outer) if 45 < self.turn % 180 < 135 else self.outer

    @property
    def wraps(self) -> bool:
        return bool(self.setting("@wrap") != "none")

    @property
    def autofit(self) -> Element | None:
        return self.setting("a:noAutofit | a:normAutofit | a:spAutoFit")

    @property
    def font_scale(self) -> float:
        """By how much PowerPoint has already shrunk the text."""
        return parse_percentage(first(self.autofit, "@fontScale", "100%"))

    def paragraph_sources(self, paragraph: Element) -> list[Element]:
        """The paragraph's own properties, and then each that it inherits."""
        level = level_of(paragraph) + 1
        return every(paragraph, "a:pPr") + [
            match for style in self.list_styles for match in every(style, f"a:lvl{level}pPr")
        ]

    def run_sources(self, paragraph: Element, style: Element | None) -> list[Element]:
        """The same for a run that has the properties `style`."""
        path = f"a:lvl{level_of(paragraph) + 1}pPr/a:defRPr"
        own, *others = [first(list_style, path) for list_style in self.list_styles or (None,)]
        return [source for source in (style, own, self.defaults, *others) if source is not None]

    def size(self, sources: list[Element]) -> float:
        """The size that a run is shown in, in real points."""
        return max(1, number(inherited(sources, "@sz"), _FONT_SIZE) / 100 * self.font_scale)

    def font(self, sources: list[Element]) -> Font:
        latin, east_asian = (inherited(sources, f"a:{script}/@typeface") for script in ("latin", "ea"))
        return self.sheet.scheme.font("minor", latin, east_asian)


def level_of(paragraph: Element) -> int:
    return min(max(0, int(number(first(paragraph, "a:pPr/@lvl")))), DEEPEST_LEVEL)


def frame_of(sheet: Sheet, shape: Shape) -> TextFrame:
    """The text of a shape that has a body."""
    bodies = [body for element in shape.lineage for body in every(element, "p:txBody | dsp:txBody")]
    settings = tuple(match for body in bodies for match in every(body, "a:bodyPr"))
    list_styles = [first(body, "a:lstStyle") for body in bodies]
    if shape.placeholder and shape.placeholder not in FOOTER_TYPES:
        name = "titleStyle" if shape.placeholder in TITLE_TYPES else "bodyStyle"
        list_styles.append(first(sheet.master.element, f"p:txStyles/p:{name}"))
    list_styles.append(sheet.default_text_style)

    outer, turn = _text_rectangle(shape), shape.turn
    direction = inherited(settings, "@vert", "horz")
    if direction != "horz":
        outer = on_its_side(outer)
        turn += 270 if direction == "vert270" else 90
    defaults = run_defaults(first(shape.element, "*/a:fontRef"))
    return TextFrame(sheet, bodies[0], outer, settings, tuple(list_styles), defaults, turn % 360)


def on_its_side(box: Box) -> Box:
    return Box(box.centre - box.h / 2, box.middle - box.w / 2, box.h, box.w)


def run_defaults(font_reference: Element | None, colour: Element | None = None, is_bold: bool = False) -> Element:
    """The run properties that a style's reference to one of the theme's fonts stands for."""
    defaults = made("a:defRPr", b=1) if is_bold else made("a:defRPr")
    colour = first(font_reference, "*") if colour is None else colour
    if colour is not None:
        defaults.append(made("a:solidFill", deepcopy(colour)))
    if first(font_reference, "@idx") == "major":
        defaults.append(made("a:latin", typeface="+mj-lt"))
    return defaults


def _text_rectangle(shape: Shape) -> Box:
    """The part of the shape that its outline leaves to text."""
    box = shape.upright
    margin = _MARGINS_OF_OUTLINES.get(inherited(shape.lineage, "*/a:prstGeom/@prst"), 0)
    return box.inset(box.w * margin, box.h * margin, box.w * margin, box.h * margin)
