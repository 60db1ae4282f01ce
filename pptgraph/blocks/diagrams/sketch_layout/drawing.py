"""The shapes of a fitted sketch, in the theme's colours."""

import math
from dataclasses import replace

from pptgraph.blocks.diagrams.sketch_layout.fitting import Figure, label_paragraph
from pptgraph.blocks.diagrams.sketch_layout.labels import Label
from pptgraph.blocks.diagrams.sketch_layout.marks import Mark
from pptgraph.blocks.diagrams.sketch_layout.plane import touch
from pptgraph.blocks.diagrams.sketch_parts import PartRole
from pptgraph.layout.context import LayoutContext
from pptgraph.layout.placed import Shape
from pptgraph.themes.colour import TEXT_CONTRAST, Colour, readable_shade
from pptgraph.themes.geometry import Box, Point, ShapeStyle

_LINE_WIDTHS: dict[PartRole, float] = {"main": 2.5, "second": 2.5, "plain": 1.75, "guide": 1.25}
_FILL_OPACITIES: dict[PartRole, float] = {"main": 0.18, "second": 0.18, "plain": 0.08, "guide": 0.08}
_ANGLE_WIDTH = 1.5
_LEADER_WIDTH = 0.75
# What is small is drawn last, so that nothing hides it. Areas come before all of these.
_LAYERS = {"angle": 1, "line": 2, "arrow": 3, "point": 4}
# A second colour stands this far from the accent and from the text, in red, green and blue from 0 to 1.
_DISTINCT = 0.35


def shapes_of(context: LayoutContext, figure: Figure) -> list[Shape]:
    colours = _colours(context)
    shapes = []
    for mark in sorted(figure.marks, key=_layer):
        shapes += _mark_shapes(mark, colours[mark.part.role])
    washes = [shape for shape in shapes if shape.look.fill and shape.look.fill.opacity < 1]
    for label in figure.labels:
        if label.leader:
            shapes.append(_through("Leader", label.leader, ShapeStyle(None, context.colours.muted, _LEADER_WIDTH)))
        colour = _readable_over(washes, label, colours[label.mark.part.role], context)
        paragraph = label_paragraph(label.mark.part, figure.type_size, colour)
        backing = ShapeStyle(context.colours.ground if label.is_crossed else None)
        shapes.append(Shape("Label", label.box, backing, paragraphs=(paragraph,), anchor="ctr"))
    return shapes


def _layer(mark: Mark) -> tuple[int, float]:
    return _LAYERS.get(mark.part.form, 0), -mark.box.area


def _colours(context: LayoutContext) -> dict[PartRole, Colour]:
    """The second colour is the theme's first that differs clearly from the others, or else the one that does most."""
    palette = context.theme.palette
    ground = context.colours.ground.rgb(palette)
    accent, ink = context.tones.accent, context.colours.ink

    def distinctness(colour: Colour) -> float:
        return min(_DISTINCT, *(math.dist(colour.rgb(palette), other.rgb(palette)) for other in (accent, ink)))

    hues = [readable_shade(colour, palette, [ground], TEXT_CONTRAST) for colour in context.theme.series]
    return {"main": accent, "second": max(hues, key=distinctness), "plain": ink, "guide": context.colours.muted}


def _mark_shapes(mark: Mark, colour: Colour) -> list[Shape]:
    form, role = mark.part.form, mark.part.role
    name = form.capitalize()
    wash = colour.faded(_FILL_OPACITIES[role])
    look = ShapeStyle(wash if mark.is_filled else None, colour, _LINE_WIDTHS[role], dashed=role == "guide")
    match form:
        case "label":
            return []
        case "point":
            return [Shape(name, mark.box, ShapeStyle(colour, preset="ellipse"))]
        case "circle" | "ellipse":
            return [Shape(name, mark.box, replace(look, preset="ellipse"))]
        case "angle":
            wedge = _through("Wedge", [mark.points[1], *mark.outline], ShapeStyle(wash))
            return [wedge, _through(name, mark.outline, ShapeStyle(None, colour, _ANGLE_WIDTH))]
        case _:
            corners = mark.outline[:-1] if mark.is_filled else mark.outline
            return [_through(name, corners, replace(look, has_arrow=form == "arrow"))]


def _through(name: str, points: list[Point], look: ShapeStyle) -> Shape:
    box = Box.enclosing(points)
    return Shape(name, box, replace(look, points=tuple(map(box.as_fractions, points))))


def _readable_over(washes: list[Shape], label: Label, colour: Colour, context: LayoutContext) -> Colour:
    """The colour, or its nearest shade that reads on the page and on the fills that may be piled up under the label."""
    palette = context.theme.palette
    grounds = [context.colours.ground.rgb(palette)]
    for wash in washes:
        if (fill := wash.look.fill) and touch(wash.box, label.box):
            channels = zip(fill.rgb(palette), grounds[-1], strict=True)
            red, green, blue = (over * fill.opacity + under * (1 - fill.opacity) for over, under in channels)
            grounds.append((red, green, blue))
    return readable_shade(colour, palette, grounds, TEXT_CONTRAST)
