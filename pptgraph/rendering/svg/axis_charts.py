"""Previews of the axes of a chart, and of the marks that stand on them: bars, lines and areas."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from pptgraph.layout.plot import AXIS_WIDTH, GRIDLINE_WIDTH, SERIES_LINE_WIDTH, Layer, Plot
from pptgraph.layout.plot_geometry import (
    AXIS_LABEL_GAP,
    Spot,
    category_length,
    line_across,
    point_at,
    spans_of,
    spots_of,
)
from pptgraph.rendering.svg.canvas import Canvas
from pptgraph.rendering.svg.charts import axis_text, markers, text_at
from pptgraph.rendering.svg.paths import polygon_path, polyline_path, segment_path
from pptgraph.themes.geometry import Box, Point, ShapeStyle

# How far a smooth curve's control point lies from its point, as a share of the way between that point's neighbours.
_CURVE_TENSION = 1 / 6


def axes(plot: Plot, canvas: Canvas) -> Iterator[str]:
    """Yield the gridlines, the numbers of the scales, the baseline and the names of the categories."""
    area = plot.area
    for tick in plot.scale.ticks:
        line = line_across(plot, plot.scale, tick)
        text = plot.scale.notation.label(tick)
        if plot.has_gridlines:
            yield _rule(plot, line, GRIDLINE_WIDTH, canvas)
        if plot.is_horizontal:
            yield text_at(canvas, (line.x, area.bottom + AXIS_LABEL_GAP + plot.size / 2), axis_text(plot, text, "ctr"))
        else:
            yield text_at(canvas, (area.x - AXIS_LABEL_GAP, line.y), axis_text(plot, text, "r"))
    if scale := plot.second_scale:
        for tick in scale.ticks:
            point = area.right + AXIS_LABEL_GAP, line_across(plot, scale, tick).y
            yield text_at(canvas, point, axis_text(plot, scale.notation.label(tick)))
    yield _rule(plot, line_across(plot, plot.scale, plot.scale.baseline), AXIS_WIDTH, canvas)
    for index in range(0, len(plot.categories), plot.label_every):
        yield _category_name(plot, index, canvas)


def bars(plot: Plot, layer: Layer, canvas: Canvas) -> Iterator[str]:
    for series, spots in zip(layer.series, spots_of(plot, layer), strict=True):
        for index, spot in spots.items():
            yield canvas.shape(spot.box, ShapeStyle(series.fill_at(index)))


def lines(plot: Plot, layer: Layer, canvas: Canvas) -> Iterator[str]:
    for series, spots in zip(layer.series, spots_of(plot, layer), strict=True):
        if series.colour is None:
            continue
        for points in _unbroken_runs(spots, len(plot.categories)):
            path = _curve_path(points) if layer.smooth else polyline_path(points)
            yield canvas.path(path, line=series.colour, width=SERIES_LINE_WIDTH)
        yield from markers(series, spots, canvas)


def areas(plot: Plot, layer: Layer, canvas: Canvas) -> Iterator[str]:
    for series, spans in zip(layer.series, spans_of(layer), strict=True):
        tops = [point_at(plot, plot.scale, index, span.end) for index, span in spans.items()]
        bottoms = [point_at(plot, plot.scale, index, span.start) for index, span in spans.items()]
        yield canvas.path(polygon_path(tops + bottoms[::-1]), series.colour)


def _rule(plot: Plot, line: Box, width: float, canvas: Canvas) -> str:
    return canvas.path(segment_path((line.x, line.y), (line.right, line.bottom)), line=plot.colours.rule, width=width)


def _category_name(plot: Plot, index: int, canvas: Canvas) -> str:
    name = plot.categories[index]
    x, y = point_at(plot, plot.scale, index, plot.scale.low)
    if plot.grows_leftwards:
        box = Box(x + AXIS_LABEL_GAP, y, plot.box.right - x - AXIS_LABEL_GAP, 0)
        return canvas.text_block(box, [axis_text(plot, name, "l", plot.colours.ink)], "ctr")
    if plot.is_horizontal:
        box = Box(plot.box.x, y, x - plot.box.x - AXIS_LABEL_GAP, 0)
        return canvas.text_block(box, [axis_text(plot, name, "r", plot.colours.ink)], "ctr")
    width = category_length(plot) * plot.label_every
    return canvas.text_block(Box(x - width / 2, y + AXIS_LABEL_GAP / 2, width, 0), [axis_text(plot, name, "ctr")], "t")


def _unbroken_runs(spots: Mapping[int, Spot], count: int) -> Iterator[list[Point]]:
    """A missing value leaves a gap in its line."""
    for is_known, indexes in groupby(range(count), key=spots.__contains__):
        if is_known:
            yield [spots[index].tip for index in indexes]


def _curve_path(points: list[Point]) -> str:
    """A Catmull-Rom spline, which is close to what office programs draw for a smooth line."""
    padded = [points[0], *points, points[-1]]
    path = polyline_path(points[:1])
    for before, start, end, after in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        controls = (_control(start, before, end), _control(end, after, start), end)
        path += "C" + " ".join(f"{x:.1f} {y:.1f}" for x, y in controls)
    return path


def _control(point: Point, behind: Point, ahead: Point) -> Point:
    (x, y), (behind_x, behind_y), (ahead_x, ahead_y) = point, behind, ahead
    return x + (ahead_x - behind_x) * _CURVE_TENSION, y + (ahead_y - behind_y) * _CURVE_TENSION
