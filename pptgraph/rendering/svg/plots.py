"""A chart of categories in the preview."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from pptgraph.layout.plot import HOLE_SHARE, Layer, Mark, Plot
from pptgraph.rendering.svg import axis_charts, round_charts
from pptgraph.rendering.svg.canvas import Canvas
from pptgraph.rendering.svg.charts import legend, value_labels


class _Painter(NamedTuple):
    marks: Callable[[Plot, Layer, Canvas], Iterator[str]]
    axes: Callable[[Plot, Canvas], Iterator[str]] | None = None


_PAINTERS: dict[Mark, _Painter] = {
    "bar": _Painter(axis_charts.bars, axis_charts.axes),
    "line": _Painter(axis_charts.lines, axis_charts.axes),
    "area": _Painter(axis_charts.areas, axis_charts.axes),
    "slice": _Painter(round_charts.slices),
    "ring": _Painter(partial(round_charts.slices, hole_share=HOLE_SHARE)),
    "web": _Painter(round_charts.webs, round_charts.web_axes),
}


def plot_svg(plot: Plot, canvas: Canvas) -> str:
    elements = list(legend(plot, canvas))
    if axes := _PAINTERS[plot.layers[0].mark].axes:
        elements += axes(plot, canvas)
    for layer in plot.layers:
        elements += _PAINTERS[layer.mark].marks(plot, layer, canvas)
    elements += value_labels(plot, canvas)
    return "".join(elements)
