"""Previews of pies, doughnuts and radar charts."""

import math
from collections.abc import Iterator

from pptgraph.layout.plot import GRIDLINE_WIDTH, SERIES_LINE_WIDTH, SLICE_BORDER_WIDTH, Layer, Plot
from pptgraph.layout.plot_geometry import AXIS_LABEL_GAP, point_around, slice_angles, spots_of
from pptgraph.rendering.svg.canvas import Canvas
from pptgraph.rendering.svg.charts import axis_text, markers, text_at
from pptgraph.rendering.svg.paths import polygon_path, segment_path
from pptgraph.themes.model import Align

# An arc is drawn as this many straight segments.
_ARC_SEGMENTS = 64


def slices(plot: Plot, layer: Layer, canvas: Canvas, hole_share: float = 0) -> Iterator[str]:
    (series,) = layer.series
    for index, (start, end) in enumerate(slice_angles(series)):
        angles = [start + (end - start) * step / _ARC_SEGMENTS for step in range(_ARC_SEGMENTS + 1)]
        outer_arc = [point_around(plot, angle, 1) for angle in angles]
        inner_arc = [point_around(plot, angle, hole_share) for angle in reversed(angles)]
        outline = polygon_path(outer_arc + inner_arc)
        yield canvas.path(outline, series.fill_at(index), plot.colours.ground, SLICE_BORDER_WIDTH)


def web_axes(plot: Plot, canvas: Canvas) -> Iterator[str]:
    """Yield the rings of a radar chart with their numbers, and its spokes with their names."""
    angles = [index / len(plot.categories) for index in range(len(plot.categories))]
    for tick in plot.scale.ticks:
        ring = [point_around(plot, angle, plot.scale.fraction_of(tick)) for angle in angles]
        yield canvas.path(polygon_path(ring), line=plot.colours.rule, width=GRIDLINE_WIDTH)
        x, y = ring[0]
        yield text_at(canvas, (x - AXIS_LABEL_GAP / 2, y), axis_text(plot, plot.scale.notation.label(tick), "r"))
    for name, angle in zip(plot.categories, angles, strict=True):
        spoke = segment_path(point_around(plot, angle, 0), point_around(plot, angle, 1))
        yield canvas.path(spoke, line=plot.colours.rule, width=GRIDLINE_WIDTH)
        yield _spoke_name(plot, name, angle, canvas)


def webs(plot: Plot, layer: Layer, canvas: Canvas) -> Iterator[str]:
    for series, spots in zip(layer.series, spots_of(plot, layer), strict=True):
        outline = polygon_path(spot.tip for spot in spots.values())
        yield canvas.path(outline, line=series.colour, width=SERIES_LINE_WIDTH)
        yield from markers(series, spots, canvas)


def _spoke_name(plot: Plot, name: str, angle: float, canvas: Canvas) -> str:
    x, y = point_around(plot, angle, 1 + AXIS_LABEL_GAP / (plot.area.w / 2))
    side: Align = "l" if angle < 0.5 else "r"
    align: Align = "ctr" if angle in (0, 0.5) else side
    return text_at(canvas, (x, y - math.cos(angle * math.tau) * plot.size / 2), axis_text(plot, name, align))
