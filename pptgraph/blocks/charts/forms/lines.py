"""Lines, and areas: a pale one under a lone line, or several that are stacked."""

from dataclasses import replace
from functools import partial

from pptgraph.blocks.charts.axes import Reach, extremes, upright_axes
from pptgraph.blocks.charts.dataset import Dataset, Measure, name_and_value
from pptgraph.blocks.charts.forms.bars import label_room
from pptgraph.blocks.charts.forms.stacks import totals_of
from pptgraph.blocks.charts.obstacles import Obstacles, gridlines, label_boxes
from pptgraph.blocks.charts.palette import measure_fills, measure_lines, readable
from pptgraph.blocks.charts.series_names import names_beside, room_for_names, with_legend
from pptgraph.blocks.charts.sketch import Drawn, Sketch
from pptgraph.blocks.charts.value_labels import anchors_of, marks_of, with_point_labels
from pptgraph.layout.context import NoRoom
from pptgraph.layout.placed import Paragraph
from pptgraph.layout.plot import MARKER_SIZE, Label, Layer, Marker, Plot, PlotSeries
from pptgraph.layout.plot_geometry import category_length, point_at, spans_of
from pptgraph.themes.colour import Colour

# With more values than this, labels on all of them hide the trend.
_MAX_LABELLED_VALUES = 16
# A line whose lowest value is above this share of its highest would look flat on an axis from zero.
_MAX_SHARE_FROM_ZERO = 0.4
_MIN_MARKER_DISTANCE = 24
_STRESSED_MARKER_SIZE = 9
_GRIDLINE_CLEARANCE = 1
_WASH_OPACITY = 0.2
# Names that are wider than this share of the chart cannot be centred on its edges.
_MAX_EDGE_NAME_SHARE = 0.18


def lines(sketch: Sketch) -> Drawn:
    return _with_names(sketch, is_filled=False)


def areas(sketch: Sketch) -> Drawn:
    return _with_names(sketch, is_filled=True)


def subject_of_areas(data: Dataset) -> Measure:
    return totals_of(data) if len(data.measures) > 1 else data.measures[0]


def line_series(sketch: Sketch, plot: Plot, measure: Measure, colour: Colour, has_markers: bool) -> PlotSeries:
    """Return a line with dots on the points that are singled out, and on all if it `has_markers` and there is room."""
    data = sketch.data
    known = measure.known
    markers = {}
    for index in known:
        # A value with no neighbour has no line.
        is_alone = index - 1 not in known and index + 1 not in known
        if index in data.partial:
            markers[index] = Marker(sketch.context.tones.neutral, colour, MARKER_SIZE + 1)
        elif index == data.highlighted_category:
            markers[index] = Marker(colour, colour, _STRESSED_MARKER_SIZE if has_markers else MARKER_SIZE)
        elif is_alone or (has_markers and category_length(plot) >= _MIN_MARKER_DISTANCE):
            markers[index] = Marker(colour, colour)
    return PlotSeries(measure.name, measure.values, colour, data.notation(), markers=markers)


def line_reach(data: Dataset) -> Reach:
    """Return the values that a visible scale for these lines must hold. It starts at zero unless all are far above."""
    low, high = extremes(data, data.values)
    lowest = min([*data.values, *(reference.value for reference in data.references)], default=0)
    if high * _MAX_SHARE_FROM_ZERO < lowest < high:
        low = lowest
    return Reach(low, high, data.notation(), is_shown=True)


def _with_names(sketch: Sketch, is_filled: bool) -> Drawn:
    data = sketch.data
    is_stacked = is_filled and len(data.measures) > 1
    if sketch.labelled and (len(data.values) > _MAX_LABELLED_VALUES or data.smooth or is_stacked):
        raise NoRoom
    draw = partial(_stacked_areas if is_stacked else partial(_lines, is_filled=is_filled), right=0)
    if len(data.measures) == 1:
        return draw(sketch)

    def with_names_beside() -> Drawn:
        colours = measure_fills(sketch) if is_stacked else measure_lines(sketch)
        names = list(map(partial(_end_name, sketch), data.measures, colours))
        drawn = draw(sketch, right=room_for_names(sketch, names))
        ends = _ends_of_series(drawn.plot, data)
        left, _ = point_at(drawn.plot, drawn.plot.scale, len(data.categories) - 1, 0)
        if sketch.labelled:
            left = min(drawn.plot.area.right, left + _half_label(sketch))
        return replace(drawn, shapes=names_beside(sketch, drawn.plot, names, left, ends))

    names = [measure.name for measure in data.measures]
    return sketch.context.first_that_fits(with_names_beside, lambda: with_legend(sketch, names, draw))


def _end_name(sketch: Sketch, measure: Measure, colour: Colour) -> Paragraph:
    """The name of a series, with its last value unless the points have labels."""
    last = measure.values[-1]
    if last is None:
        raise NoRoom
    value = "" if sketch.labelled else sketch.data.notation().label(last)
    return sketch.text(name_and_value(measure.name, value), readable(sketch.context, colour), bold=True)


def _ends_of_series(plot: Plot, data: Dataset) -> list[float]:
    """The height at which each measure ends: that of its line, or the middle of its area."""
    layer = plot.layers[-1]
    last = len(data.categories) - 1
    spans = [spans[last] for spans in spans_of(layer)]
    values = [span.end if layer.stacking == "none" else (span.start + span.end) / 2 for span in spans]
    return [point_at(plot, plot.scale, last, value)[1] for value in values]


def _half_label(sketch: Sketch) -> float:
    """How far the label of a point reaches to each side."""
    return sketch.widest(map(sketch.data.notation().label, sketch.data.values), bold=True) / 2


def _axes(sketch: Sketch, reach: Reach, right: float, prefers_edges: bool) -> Plot:
    names = sketch.data.axis_names
    on_edges = prefers_edges and len(names) > 1 and sketch.widest(names) <= sketch.box.w * _MAX_EDGE_NAME_SHARE
    return upright_axes(sketch, reach, right=right, is_continuous=True, edge_to_edge=on_edges)


def _lines(sketch: Sketch, right: float, is_filled: bool) -> Drawn:
    data = sketch.data
    reach = line_reach(data)
    if is_filled:
        reach = reach._replace(low=min(0, reach.low))
    wanted = [_wanted_labels(sketch, *pair) for pair in zip(data.measures, measure_lines(sketch), strict=True)]
    if any(wanted):
        room = label_room(sketch, [""], is_horizontal=False)
        is_shown = not sketch.labelled or reach.low > 0
        reach = reach._replace(below=room if reach.low else 0, above=room, is_shown=is_shown)
        right = max(right, 0 if sketch.labelled else _half_label(sketch))
    # On the edge, the first point's label would run into the scale's numbers.
    is_first_labelled = sketch.labelled or any(0 in labels for labels in wanted)
    plot = _axes(sketch, reach, right, prefers_edges=not is_first_labelled)
    plot = replace(plot, has_gridlines=plot.has_gridlines and not (data.smooth or sketch.labelled))

    series = [
        line_series(sketch, plot, measure, colour, has_markers=sketch.labelled)
        for measure, colour in zip(data.measures, measure_lines(sketch), strict=True)
    ]
    layer = with_point_labels(sketch, plot, Layer("line", tuple(series), smooth=data.smooth and not is_filled), wanted)
    if sketch.labelled and any(len(line.labels) < len(line.known) for line in layer.series):
        raise NoRoom
    grid = Obstacles(lines=gridlines(plot))
    labels = label_boxes(replace(plot, layers=(layer,)), sketch.context.ruler)
    if not all(grid.is_free(label, _GRIDLINE_CLEARANCE) for label in labels):
        plot = replace(plot, has_gridlines=False)
    subject = data.highlighted_index or 0
    anchors = anchors_of(sketch, plot, layer, subject)
    marks = marks_of(sketch, plot, layer, data.measures)
    if marks:
        marks[None] = marks[data.measures[subject].name]
    if not is_filled:
        return Drawn(replace(plot, layers=(layer,)), anchors=anchors, marks=marks)
    wash = PlotSeries(series[0].name, series[0].values, sketch.context.colours.accent.faded(_WASH_OPACITY))
    return Drawn(replace(plot, layers=(Layer("area", (wash,)), layer)), anchors=anchors, marks=marks)


def _wanted_labels(sketch: Sketch, measure: Measure, colour: Colour) -> dict[int, Label]:
    """Beside a scale, only the highlighted category is labelled, and the ends and named extremes of a lone line."""
    data = sketch.data
    is_lone = len(data.measures) == 1
    label = Label("t", sketch.context.colours.ink if is_lone else readable(sketch.context, colour))
    singled_out = {data.highlighted_category}
    if is_lone and not data.smooth:
        singled_out |= {min(measure.known, default=None), max(measure.known, default=None)}
        singled_out |= _extremes_in_title(sketch, measure)
    return {index: label for index in measure.known if sketch.labelled or index in singled_out}


def _extremes_in_title(sketch: Sketch, measure: Measure) -> set[int]:
    """The peak and the dip, if the slide's title has their category or their value."""
    known = measure.known
    by_value = sorted(known, key=known.__getitem__)
    title = sketch.context.slide_title
    notation = sketch.data.notation()
    return {
        index
        for index in by_value[:1] + by_value[-1:]
        if sketch.data.axis_names[index] in title or notation.label(known[index]) in title
    }


def _stacked_areas(sketch: Sketch, right: float) -> Drawn:
    data = sketch.data
    series = [
        PlotSeries(measure.name, measure.values, colour)
        for measure, colour in zip(data.measures, measure_fills(sketch), strict=True)
    ]
    layer = Layer("area", tuple(series), "stacked")
    low, high = extremes(data, list(totals_of(data).known.values()))
    plot = _axes(sketch, Reach(low, high, data.notation(), is_shown=True), right, prefers_edges=True)
    return Drawn(replace(plot, layers=(layer,)), anchors=anchors_of(sketch, plot, layer, len(series) - 1))
