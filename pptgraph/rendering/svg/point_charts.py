"""A scatter or bubble chart in the preview."""

from pptgraph.layout.placed import Run
from pptgraph.layout.point_plot import AXIS_WIDTH, GRIDLINE_WIDTH, OUTLINE_WIDTH, TICK_GAP, Axes, AxisTitle, PointPlot
from pptgraph.rendering.svg.canvas import Canvas
from pptgraph.themes.geometry import Box, ShapeStyle

# The height of a digit, as a share of the type size.
_DIGIT_HEIGHT = 0.7


def point_chart_svg(plot: PointPlot, canvas: Canvas) -> str:
    """Return the axes, then the points, and then their labels, which no point may cover."""
    elements = [_lines_svg(plot, canvas), _tick_labels_svg(plot, canvas)]
    if plot.x_title:
        elements.append(canvas.text_block(plot.x_title.box, [plot.x_title.paragraph], "t"))
    if plot.y_title:
        elements.append(_turned_title_svg(plot.y_title, canvas))
    for point in plot.points:
        elements.append(canvas.shape(point.box, ShapeStyle(point.fill, point.outline, OUTLINE_WIDTH, "ellipse")))
    for label in filter(None, (point.label for point in plot.points)):
        baseline = label.box.middle + label.run.size * _DIGIT_HEIGHT / 2
        elements.append(canvas.text_line(label.box.centre, baseline, [label.run], "ctr"))
    return "".join(elements)


def _turned_title_svg(title: AxisTitle, canvas: Canvas) -> str:
    box = title.box
    text = canvas.text_block(Box(0, 0, box.h, box.w), [title.paragraph], "t")
    return f'<g transform="translate({box.x:.1f} {box.bottom:.1f}) rotate(-90)">{text}</g>'


def _lines_svg(plot: PointPlot, canvas: Canvas) -> str:
    axes = plot.axes
    grid = _lines_at([tick.value for tick in axes.x.ticks], [tick.value for tick in axes.y.ticks], axes)
    baselines = _lines_at([axes.x.baseline], [axes.y.baseline], axes)
    grid_svg = canvas.path(grid, line=plot.colours.rule, width=GRIDLINE_WIDTH) if plot.has_gridlines else ""
    return grid_svg + canvas.path(baselines, line=plot.colours.muted, width=AXIS_WIDTH)


def _lines_at(xs: list[float], ys: list[float], axes: Axes) -> str:
    """Return the path data of lines right across the plot area, through these values of each axis."""
    area = axes.area
    upright = [f"M{axes.place(x, axes.y.low)[0]:.1f} {area.y:.1f}v{area.h:.1f}" for x in xs]
    level = [f"M{area.x:.1f} {axes.place(axes.x.low, y)[1]:.1f}h{area.w:.1f}" for y in ys]
    return "".join(upright + level)


def _tick_labels_svg(plot: PointPlot, canvas: Canvas) -> str:
    axes = plot.axes
    style = Run("", plot.tick_size, plot.colours.muted, verbatim=True)
    elements = []
    for tick in axes.x.ticks:
        x, y = axes.place(tick.value, axes.y.low)
        elements.append(canvas.text_line(x, y + TICK_GAP + plot.tick_size, [style._replace(text=tick.label)], "ctr"))
    for tick in axes.y.ticks:
        x, y = axes.place(axes.x.low, tick.value)
        baseline = y + plot.tick_size * _DIGIT_HEIGHT / 2
        elements.append(canvas.text_line(x - TICK_GAP, baseline, [style._replace(text=tick.label)], "r"))
    return "".join(elements)
