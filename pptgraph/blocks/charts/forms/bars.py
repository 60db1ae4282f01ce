"""Columns and bars. Those of one category stand side by side."""

from dataclasses import replace
from functools import partial

from pptgraph.blocks.charts.axes import Reach, extremes, horizontal_axes, upright_axes
from pptgraph.blocks.charts.dataset import Dataset
from pptgraph.blocks.charts.obstacles import Obstacles, crosses, label_boxes, labels_are_clear, reference_lines
from pptgraph.blocks.charts.palette import fill_colours, readable, receding, strong_fill, text_over, verdict_colour
from pptgraph.blocks.charts.periods import is_period, later_of
from pptgraph.blocks.charts.series_names import with_legend
from pptgraph.blocks.charts.sketch import Drawn, Sketch, holds
from pptgraph.blocks.charts.value_labels import anchors_of, box_of_label, fits_inside, marks_of
from pptgraph.layout.context import NoRoom
from pptgraph.layout.notation import Notation
from pptgraph.layout.plot import Label, Layer, Plot, PlotSeries
from pptgraph.layout.plot_geometry import LABEL_SPACE, POINT_LABEL_GAP, Spot, category_length, spots_of
from pptgraph.themes.colour import Colour
from pptgraph.themes.geometry import Box

# Gaps between categories, as percentages of a bar's thickness. The file format allows none wider.
_GAP_BETWEEN_BARS = 42
_GAP_BETWEEN_CLUSTERS = 70
_MAX_GAP = 500
_MAX_COLUMN_THICKNESS = 110
_MAX_BAR_THICKNESS = 52
# So few bars may be so much thicker, or they would stand far apart.
_FEW_BARS = 3
_THICKENING_OF_FEW = 1.6
_LABEL_MARGIN = 2
_NAME_GAP = 6
_MAX_NAME_SHARE = 0.24


def columns(sketch: Sketch) -> Drawn:
    return _with_names(sketch, is_horizontal=False)


def bars(sketch: Sketch) -> Drawn:
    return _with_names(sketch, is_horizontal=True)


def bar_gap(plot: Plot, abreast: int = 1) -> int:
    """Return the gap between categories of so many bars, which widens so that few bars do not become slabs."""
    usual = _GAP_BETWEEN_BARS if abreast == 1 else _GAP_BETWEEN_CLUSTERS
    thickest = _MAX_BAR_THICKNESS if plot.is_horizontal else _MAX_COLUMN_THICKNESS
    if len(plot.categories) * abreast <= _FEW_BARS:
        thickest = round(thickest * _THICKENING_OF_FEW)
    return min(_MAX_GAP, max(usual, round(100 * (category_length(plot) / thickest - abreast))))


def label_room(sketch: Sketch, texts: list[str], is_horizontal: bool) -> float:
    """Return the room that the longest of these labels needs beyond the end of its bar."""
    if not texts:
        return 0
    length = sketch.widest(texts, bold=True) + LABEL_SPACE if is_horizontal else sketch.line_height
    return length + POINT_LABEL_GAP + _LABEL_MARGIN


def partial_fills(sketch: Sketch, colour: Colour) -> dict[int, Colour]:
    """Only periods are pale. Among places or products, a pale bar would seem to be of another series."""
    data = sketch.data
    return {index: receding(colour) for index in sorted(data.partial) if is_period(data.categories[index])}


def _with_names(sketch: Sketch, is_horizontal: bool) -> Drawn:
    names = [measure.name for measure in sketch.data.measures]
    return sketch.context.first_that_fits(
        lambda: _with_names_at_first_bars(sketch, names, is_horizontal),
        lambda: with_legend(sketch, names, partial(_draw, is_horizontal=is_horizontal)),
    )


def _with_names_at_first_bars(sketch: Sketch, names: list[str], is_horizontal: bool) -> Drawn:
    """Each series is named beyond the label of its first bar."""
    first_values = [measure.values[0] for measure in sketch.data.measures]
    all_rise = all(value is not None and value >= 0 for value in first_values)
    if len(names) == 1 or not (sketch.labelled and all_rise and all(names)):
        raise NoRoom
    room = sketch.widest(names, bold=True) + _NAME_GAP if is_horizontal else sketch.line_height
    if room > sketch.box.w * _MAX_NAME_SHARE:
        raise NoRoom
    drawn = _draw(sketch, is_horizontal, room_for_names=room)
    plot = drawn.plot
    (layer,) = plot.layers
    obstacles = Obstacles.of_layers(plot, plot.layers)
    obstacles.texts += label_boxes(plot, sketch.context.ruler)
    obstacles.lines += reference_lines(plot, sketch.data)
    shapes = []
    for number, series in enumerate(layer.series):
        colour = readable(sketch.context, series.colour or plot.colours.ink)
        name = sketch.text(series.name, colour, bold=True, align="l" if is_horizontal else "ctr")
        width = sketch.context.ruler.width(name)
        height = name.line_height
        end = anchors_of(sketch, plot, layer, number)[0]
        if is_horizontal:
            box = Box(end.right + _NAME_GAP, end.middle - height / 2, width, height)
        else:
            box = Box(end.centre - width / 2, end.y - height, width, height)
        is_over_its_bar = is_horizontal or width <= spots_of(plot, layer)[number][0].box.w
        if not (is_over_its_bar and holds(sketch.box, box) and obstacles.is_free(box)):
            raise NoRoom
        obstacles.texts.append(box)
        shapes.append(sketch.label("Series name", box, name))
    return replace(drawn, shapes=shapes)


def _draw(sketch: Sketch, is_horizontal: bool, room_for_names: float = 0) -> Drawn:
    data = sketch.data
    notation = data.notation()._replace(signed=_shows_changes(sketch))
    place_axes = horizontal_axes if is_horizontal else upright_axes
    reach = _reach(sketch, notation, is_horizontal)
    plot = place_axes(sketch, reach._replace(above=reach.above + room_for_names))
    series = [replace(one, notation=notation, labels=_labels(sketch, one)) for one in _coloured_series(sketch)]
    layer = Layer("bar", tuple(series), gap=bar_gap(plot, len(series)))

    if not labels_are_clear(replace(plot, layers=(layer,)), sketch.context.ruler):
        if sketch.labelled:
            raise NoRoom
        layer = replace(layer, series=tuple(replace(one, labels={}) for one in series))
    layer = _with_labels_off_references(sketch, plot, layer)
    anchors = anchors_of(sketch, plot, layer, data.highlighted_index or 0)
    marks = marks_of(sketch, plot, layer, data.measures)
    if marks:
        marks[None] = marks[data.measures[_stressed_index(data) or 0].name]
    return Drawn(replace(plot, layers=(layer,)), anchors=anchors, marks=marks)


def _stressed_index(data: Dataset) -> int | None:
    """The highlighted measure. Of two, it is the later period, the only one with notes, or else the second."""
    if data.highlighted_index is not None or len(data.measures) != 2:
        return data.highlighted_index
    first, second = (measure.name for measure in data.measures)
    if not is_period(first) and {target.measure for target in data.notes} == {first}:
        return 0
    return later_of(first, second)


def _shows_changes(sketch: Sketch) -> bool:
    """Whether the values are gains and losses, of which one direction is good."""
    data = sketch.data
    return data.better != "neither" and len(data.measures) == 1 and min(data.values, default=0) < 0


def _reach(sketch: Sketch, notation: Notation, is_horizontal: bool) -> Reach:
    values = sketch.data.values
    low, high = extremes(sketch.data, values)
    if not sketch.labelled:
        return Reach(low, high, notation, is_shown=True)
    below = label_room(sketch, [notation.label(value) for value in values if value < 0], is_horizontal)
    above = label_room(sketch, [notation.label(value) for value in values if value >= 0], is_horizontal)
    return Reach(low, high, notation, below, above)


def _coloured_series(sketch: Sketch) -> list[PlotSeries]:
    data = sketch.data
    if len(data.measures) == 1:
        return [_lone_series(sketch)]
    colours = fill_colours(sketch.context, len(data.measures), _stressed_index(data))
    return [
        PlotSeries(measure.name, measure.values, colour, fills=partial_fills(sketch, colour))
        for measure, colour in zip(data.measures, colours, strict=True)
    ]


def _lone_series(sketch: Sketch) -> PlotSeries:
    data = sketch.data
    (measure,) = data.measures
    accent = sketch.context.colours.accent
    has_losses = any(data.is_loss(measure, value) for value in measure.known.values())
    if sketch.context.tones.is_accent_like_bad and (has_losses or data.better == "higher"):
        accent = strong_fill(sketch.context)
    usual = accent if data.highlighted_category is None else sketch.context.tones.neutral
    shows_changes = _shows_changes(sketch)
    highlighted_value = measure.known.get(data.highlighted_category, 0) if data.highlighted_category is not None else 0
    has_gains = any(value >= 0 for value in measure.known.values())
    fills = {}
    for index, value in measure.known.items():
        fill = usual
        is_stressed = data.highlighted_category in (None, index)
        if data.is_loss(measure, value) and (is_stressed or has_gains):
            # A loss among gains is never grey, and recedes only beside another that is highlighted.
            bad = sketch.context.tones.bad
            fill = bad if is_stressed or highlighted_value >= 0 else receding(bad)
        elif is_stressed:
            fill = verdict_colour(sketch, value) if shows_changes else accent
        elif shows_changes and has_gains:
            fill = receding(verdict_colour(sketch, value))
        if index in data.partial:
            fill = receding(fill)
        if fill != usual:
            fills[index] = fill
    return PlotSeries(measure.name, measure.values, usual, fills=fills)


def _labels(sketch: Sketch, series: PlotSeries) -> dict[int, Label]:
    label = Label("outEnd", sketch.context.colours.ink)
    return {index: label for index in series.known if sketch.labelled or index == sketch.data.highlighted_category}


def _with_labels_off_references(sketch: Sketch, plot: Plot, layer: Layer) -> Layer:
    """A label that a reference line would cross moves into its bar, if it is clear there."""
    lines = reference_lines(plot, sketch.data)

    def is_crossed(series: PlotSeries, index: int, label: Label, spot: Spot) -> bool:
        box = box_of_label(sketch, series, index, label, spot)
        return any(crosses(line, box) for line in lines)

    moved = []
    for series, spots in zip(layer.series, spots_of(plot, layer), strict=True):
        labels = dict(series.labels)
        for index, label in series.labels.items():
            spot = spots[index]
            if (fill := series.fill_at(index)) and is_crossed(series, index, label, spot):
                inside = Label("inEnd", text_over(sketch.context, fill))
                if fits_inside(sketch, series, index, inside, spot) and not is_crossed(series, index, inside, spot):
                    labels[index] = inside
        moved.append(replace(series, labels=labels))
    return replace(layer, series=tuple(moved))
