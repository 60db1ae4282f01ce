"""What the previews of all charts share: their texts, legends and markers."""

from collections.abc import Iterator, Mapping

from pptgraph.layout.placed import Paragraph, Run
from pptgraph.layout.plot import MARKER_BORDER_WIDTH, SERIES_LINE_WIDTH, Plot, PlotSeries
from pptgraph.layout.plot_geometry import Spot, placed_labels
from pptgraph.rendering.svg.canvas import Canvas
from pptgraph.themes.colour import Colour
from pptgraph.themes.geometry import Box, Point, ShapeStyle
from pptgraph.themes.model import Align

# How far the baseline lies below the middle of a digit, as a share of the type size.
_HALF_DIGIT_HEIGHT = 0.35
# An entry of a legend is a key and a name. A line's key is longer than a bar's.
_SWATCH_SIZE = 8
_LINE_KEY_LENGTH = 20
_KEY_GAP = 5


def axis_text(plot: Plot, text: str, align: Align = "l", colour: Colour | None = None) -> Paragraph:
    """Return text in the style of the axes and the legend."""
    return Paragraph((Run(text, plot.size, colour or plot.colours.muted, verbatim=True),), align=align)


def text_at(canvas: Canvas, point: Point, paragraph: Paragraph) -> str:
    """Return one line of text whose middle is level with the point."""
    x, y = point
    return canvas.text_line(x, y + paragraph.runs[0].size * _HALF_DIGIT_HEIGHT, paragraph.runs, paragraph.align)


def value_labels(plot: Plot, canvas: Canvas) -> Iterator[str]:
    for box, paragraph in placed_labels(plot, canvas.ruler):
        yield text_at(canvas, (box.centre, box.middle), paragraph)


def markers(series: PlotSeries, spots: Mapping[int, Spot], canvas: Canvas) -> Iterator[str]:
    for index, marker in series.markers.items():
        look = ShapeStyle(marker.fill, marker.border, MARKER_BORDER_WIDTH, preset="ellipse")
        yield canvas.shape(Box.around(*spots[index].tip, marker.size / 2), look)


def legend(plot: Plot, canvas: Canvas) -> Iterator[str]:
    """Yield a key and a name for each series that is seen."""
    if plot.legend is None:
        return
    entries = [(layer, series) for layer in plot.layers for series in layer.series if series.colour]
    rows = plot.legend.box.rows(-(-len(entries) // plot.legend.columns))
    cells = [cell for row in rows for cell in row.columns(plot.legend.columns)]
    for (layer, series), cell in zip(entries, cells, strict=False):
        if layer.mark in ("line", "web"):
            key = cell.start_part(w=_LINE_KEY_LENGTH).band(SERIES_LINE_WIDTH)
        else:
            key = cell.start_part(w=_SWATCH_SIZE).band(_SWATCH_SIZE)
        yield canvas.shape(key, ShapeStyle(series.colour))
        yield text_at(canvas, (key.right + _KEY_GAP, cell.middle), axis_text(plot, series.name))
