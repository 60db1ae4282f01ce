"""The axes of a chart, with the bounds that layout chose."""

from dataclasses import replace
from typing import NamedTuple

from pptgraph.layout.plot import AXIS_WIDTH, GRIDLINE_WIDTH, Label, Layer, Plot, PlotSeries
from pptgraph.rendering.pptx.chart_labels import number_format_xml, text_style_xml
from pptgraph.rendering.pptx.drawing import Drawing

_NO_TICK_MARKS = '<c:majorTickMark val="none"/><c:minorTickMark val="none"/>'
# On an axis that has no line, they only keep its numbers away from the marks.
_UNSEEN_TICK_MARKS = '<c:majorTickMark val="out"/><c:minorTickMark val="none"/>'
# Thinned names would otherwise touch the lowest number of the scale.
_NAME_DROP = 4
_LEVEL_TEXT = '<a:bodyPr rot="0" vert="horz"/>'


class AxisIds(NamedTuple):
    category: int
    value: int

    @property
    def xml(self) -> str:
        return f'<c:axId val="{self.category}"/><c:axId val="{self.value}"/>'


FIRST_AXES = AxisIds(1, 2)
SECOND_AXES = AxisIds(3, 4)


def with_thinned_names(plot: Plot, series_name: str) -> Plot:
    """Return the plot, with a line along its foot if only some categories are named. That is not seen, and names them.

    An axis has its own interval between names, but LibreOffice ignores it and turns or breaks them all.
    """
    if plot.label_every == 1:
        return plot
    count = len(plot.categories)
    label = Label("b", plot.colours.muted, bold=False, names_category=True, drop=_NAME_DROP / plot.box.h)
    labels = dict.fromkeys(range(0, count, plot.label_every), label)
    carrier = PlotSeries(series_name, (plot.scale.low,) * count, None, labels=labels)
    first_axis = [layer for layer in plot.layers if not layer.on_second_axis]
    second_axis = [layer for layer in plot.layers if layer.on_second_axis]
    # An axis may have only one layer of lines.
    lines = first_axis.pop() if first_axis[-1].mark == "line" else Layer("line", ())
    return replace(plot, layers=(*first_axis, replace(lines, series=(*lines.series, carrier)), *second_axis))


def axes_xml(plot: Plot, drawing: Drawing) -> str:
    """Return a category axis and a value axis, and a second pair if the plot has a second scale."""
    pairs = [FIRST_AXES, SECOND_AXES] if plot.second_scale else [FIRST_AXES]
    return "".join(_category_axis_xml(plot, drawing, ids) + _value_axis_xml(plot, drawing, ids) for ids in pairs)


def _category_axis_xml(plot: Plot, drawing: Drawing, ids: AxisIds) -> str:
    # Horizontal bars are otherwise listed from the bottom upwards.
    orientation = "maxMin" if plot.is_horizontal else "minMax"
    names_side = "r" if plot.grows_leftwards else "l"
    name_colour = plot.colours.ink if plot.is_horizontal else plot.colours.muted
    return f"""
        <c:catAx>
          <c:axId val="{ids.category}"/>
          <c:scaling><c:orientation val="{orientation}"/></c:scaling>
          <c:delete val="{int(ids == SECOND_AXES)}"/>
          <c:axPos val="{names_side if plot.is_horizontal else "b"}"/>
          {number_format_xml("General")}
          {_NO_TICK_MARKS}
          <c:tickLblPos val="{"low" if plot.label_every == 1 else "none"}"/>
          <c:spPr>{drawing.line_xml(plot.colours.rule, AXIS_WIDTH)}</c:spPr>
          {text_style_xml(drawing, plot.size, name_colour, _LEVEL_TEXT, words="".join(plot.categories))}
          <c:crossAx val="{ids.value}"/>
          <c:crosses val="autoZero"/>
          <c:auto val="0"/>
          <c:lblAlgn val="ctr"/>
          <c:lblOffset val="60"/>
          <c:tickLblSkip val="1"/>
          <c:noMultiLvlLbl val="1"/>
        </c:catAx>"""


def _value_axis_xml(plot: Plot, drawing: Drawing, ids: AxisIds) -> str:
    """An axis that is not shown only lacks its labels. If it were deleted, its series would move to the other."""
    is_second = ids == SECOND_AXES
    scale = plot.second_scale if is_second and plot.second_scale else plot.scale
    # The file counts a whole stack as 1.
    is_share = plot.layers[0].stacking == "percent"
    divisor = 100 if is_share else 1
    gridlines = ""
    if plot.has_gridlines and not is_second:
        line = drawing.line_xml(plot.colours.rule, GRIDLINE_WIDTH)
        gridlines = f"<c:majorGridlines><c:spPr>{line}</c:spPr></c:majorGridlines>"
    step = f'<c:majorUnit val="{scale.step / divisor:.15g}"/>' if scale.step else ""
    upright_side = "r" if is_second else "l"
    # With the categories in reverse order, the bottom of a horizontal chart is their far end.
    crossing = "max" if is_second or plot.is_horizontal else "autoZero"
    return f"""
        <c:valAx>
          <c:axId val="{ids.value}"/>
          <c:scaling>
            <c:orientation val="{"maxMin" if plot.grows_leftwards else "minMax"}"/>
            <c:max val="{scale.high / divisor:.15g}"/>
            <c:min val="{scale.low / divisor:.15g}"/>
          </c:scaling>
          <c:delete val="0"/>
          <c:axPos val="{"b" if plot.is_horizontal else upright_side}"/>
          {gridlines}
          {number_format_xml("0%" if is_share else scale.notation.code)}
          {_UNSEEN_TICK_MARKS if scale.step and not _has_spokes(plot) else _NO_TICK_MARKS}
          <c:tickLblPos val="{"nextTo" if scale.step else "none"}"/>
          <c:spPr>{drawing.line_xml(plot.colours.rule if _has_spokes(plot) else None, GRIDLINE_WIDTH)}</c:spPr>
          {text_style_xml(drawing, plot.size, plot.colours.muted, _LEVEL_TEXT)}
          <c:crossAx val="{ids.category}"/>
          <c:crosses val="{crossing}"/>
          <c:crossBetween val="{"midCat" if plot.edge_to_edge else "between"}"/>
          {step}
        </c:valAx>"""


def _has_spokes(plot: Plot) -> bool:
    """Only on a radar chart is the value axis a line: it is each of the spokes."""
    return plot.layers[0].mark == "web"
