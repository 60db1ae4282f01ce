"""Stacked columns and bars, which show the totals too or are each stretched to 100%."""

from dataclasses import replace
from functools import partial

from pptgraph.blocks.charts.axes import Reach, extremes, horizontal_axes, upright_axes
from pptgraph.blocks.charts.dataset import PERCENT, Dataset, Measure
from pptgraph.blocks.charts.forms.bars import bar_gap, label_room, partial_fills
from pptgraph.blocks.charts.palette import measure_fills, readable, text_over
from pptgraph.blocks.charts.series_names import names_beside, room_for_names, with_legend
from pptgraph.blocks.charts.sketch import Drawn, Sketch
from pptgraph.blocks.charts.value_labels import fits_inside, with_end_labels
from pptgraph.i18n import phrase_in_context
from pptgraph.layout.context import NoRoom
from pptgraph.layout.notation import Notation
from pptgraph.layout.plot import Label, Layer, Plot, PlotSeries, Stacking
from pptgraph.layout.plot_geometry import spans_of, spots_of

_WHOLE = 100
# Shares that were rounded may add up to a little more or less than the whole.
_ROUNDING_OF_SHARES = 1.5


def stacked_columns(sketch: Sketch, stacking: Stacking) -> Drawn:
    draw = partial(_draw, stacking=stacking, is_horizontal=False)
    names = [measure.name for measure in sketch.data.measures]
    return sketch.context.first_that_fits(
        lambda: _with_names_beside(sketch, stacking), lambda: with_legend(sketch, names, draw)
    )


def stacked_bars(sketch: Sketch, stacking: Stacking) -> Drawn:
    names = [measure.name for measure in sketch.data.measures]
    return with_legend(sketch, names, partial(_draw, stacking=stacking, is_horizontal=True))


def totals_of(data: Dataset) -> Measure:
    """Return the sum of each category. One that lacks a value has none."""
    totals = []
    for index in range(len(data.categories)):
        values = [value for measure in data.measures if (value := measure.values[index]) is not None]
        totals.append(sum(values) if len(values) == len(data.measures) else None)
    return Measure("", tuple(totals), data.measures[0].unit)


def share_of_subject(data: Dataset) -> Measure:
    """Return the highlighted measure, or else the first, in percent of each total."""
    measure = data.measures[data.highlighted_index or 0]
    pairs = zip(measure.values, totals_of(data).values, strict=True)
    shares = [_WHOLE * value / total if total and value is not None else None for value, total in pairs]
    return Measure(measure.name, tuple(shares), PERCENT)


def _with_names_beside(sketch: Sketch, stacking: Stacking) -> Drawn:
    measures = sketch.data.measures
    last = len(sketch.data.categories) - 1
    if not all(measure.values[last] for measure in measures):
        raise NoRoom
    names = [
        sketch.text(measure.name, readable(sketch.context, colour), bold=True)
        for measure, colour in zip(measures, measure_fills(sketch), strict=True)
    ]
    drawn = _draw(sketch, stacking, is_horizontal=False, right=room_for_names(sketch, names))
    segments = [spots[last].box for spots in spots_of(drawn.plot, drawn.plot.layers[0])]
    shapes = names_beside(sketch, drawn.plot, names, segments[0].right, [segment.middle for segment in segments])
    return replace(drawn, shapes=shapes)


def _draw(sketch: Sketch, stacking: Stacking, is_horizontal: bool, right: float = 0) -> Drawn:
    data = sketch.data
    notation = data.notation()
    colours = measure_fills(sketch)
    series = tuple(
        PlotSeries(measure.name, measure.values, colour, notation, partial_fills(sketch, colour))
        for measure, colour in zip(data.measures, colours, strict=True)
    )
    layer = Layer("bar", series, stacking)
    totals = _shown_totals(data, stacking)
    room = label_room(sketch, [notation.label(total) for total in totals.values()], is_horizontal)
    reach = _reach(sketch, layer, room)
    plot = horizontal_axes(sketch, reach) if is_horizontal else upright_axes(sketch, reach, right=right)
    layer = _with_segment_labels(sketch, plot, replace(layer, gap=bar_gap(plot)), totals if sketch.labelled else {})
    plot = replace(plot, layers=(layer,))

    name = phrase_in_context("on a chart", "Total").on_slide(sketch.context.language)
    carrier = PlotSeries(name, _ends_of_stacks(layer, len(data.categories)), None, notation)
    with_totals = partial(with_end_labels, sketch, plot, carrier, dict.fromkeys(totals, ""))
    if sketch.labelled:
        return with_totals()
    return sketch.context.first_that_fits(with_totals, partial(with_end_labels, sketch, plot, carrier, {}))


def _shown_totals(data: Dataset, stacking: Stacking) -> dict[int, float]:
    """A stack that also hangs below zero does not end at its total, and shares of a whole need none."""
    if stacking == "percent" or min(data.values, default=0) < 0 or _are_shares(data):
        return {}
    return totals_of(data).known


def _are_shares(data: Dataset) -> bool:
    totals = totals_of(data).known.values()
    return data.units == [PERCENT] and all(abs(total - _WHOLE) <= _ROUNDING_OF_SHARES for total in totals)


def _reach(sketch: Sketch, layer: Layer, room_for_totals: float) -> Reach:
    if layer.stacking == "percent":
        labels_give_shares = sketch.labelled and _are_shares(sketch.data)
        return Reach(0, _WHOLE, Notation(suffix=PERCENT), is_shown=not labels_give_shares)
    low, high = extremes(sketch.data, [span.end for spans in spans_of(layer) for span in spans.values()])
    return Reach(low, high, sketch.data.notation(), above=room_for_totals, is_shown=not sketch.labelled)


def _ends_of_stacks(layer: Layer, count: int) -> tuple[float, ...]:
    all_spans = spans_of(layer)
    return tuple(max([0, *(spans[index].end for spans in all_spans if index in spans)]) for index in range(count))


def _with_segment_labels(sketch: Sketch, plot: Plot, layer: Layer, shown_totals: dict[int, float]) -> Layer:
    """A segment goes without its label if it is a whole stack, or is too small on a chart with a scale."""
    labelled = []
    for series, spots in zip(layer.series, spots_of(plot, layer), strict=True):
        label_on = {
            fill: Label("ctr", text_over(sketch.context, fill), bold=False)
            for fill in (series.colour, *series.fills.values())
            if fill
        }
        labels = {}
        for index, value in series.known.items():
            if value == shown_totals.get(index):
                continue
            fill = series.fill_at(index)
            if fill and fits_inside(sketch, series, index, label_on[fill], spots[index]):
                labels[index] = label_on[fill]
            elif value and sketch.labelled:
                raise NoRoom
        labelled.append(replace(series, labels=labels))
    return replace(layer, series=tuple(labelled))
