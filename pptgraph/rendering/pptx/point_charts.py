"""A scatter or bubble chart that the user can edit, with its plot area, scales and labels where layout put them."""

from typing import Any
from xml.sax.saxutils import escape, quoteattr

from pptx.oxml.ns import nsdecls

from pptgraph.layout.placed import Run
from pptgraph.layout.point_plot import (
    AXIS_WIDTH,
    GRIDLINE_WIDTH,
    OUTLINE_WIDTH,
    TITLE_PADDING_ACROSS,
    TITLE_PADDING_ALONG,
    Axis,
    AxisTitle,
    PointLabel,
    PointPlot,
)
from pptgraph.rendering.pptx.chart_labels import NO_LEADER_LINES, direction_xml
from pptgraph.rendering.pptx.drawing import Drawing, fill_xml
from pptgraph.rendering.pptx.point_data import PointSeries, series_of, workbook_of
from pptgraph.rendering.pptx.text import typefaces_xml
from pptgraph.themes.geometry import Box

_X_AXIS_ID = 1
_Y_AXIS_ID = 2
_NO_FILL_OR_LINE = "<c:spPr><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr>"
# In 60,000ths of a degree.
_QUARTER_TURN_LEFT = -5_400_000
_MARKER_SIZES = range(2, 73)
_LABEL_CONTENT = """
    <c:showLegendKey val="0"/><c:showVal val="0"/><c:showCatName val="0"/><c:showSerName val="1"/>
    <c:showPercent val="0"/><c:showBubbleSize val="0"/>"""


def add_point_chart(slide: Any, plot: PointPlot, drawing: Drawing) -> None:
    """Add the plot to a python-pptx slide, as a chart with its workbook and its alt text."""
    graphic_frame = slide.shapes.add_chart(None, *map(drawing.emu, plot.box), _ChartSource(plot, drawing))
    graphic_frame.element.xpath(".//p:cNvPr")[0].set("descr", plot.description)


class _ChartSource:
    """Gives python-pptx what it asks of chart data: the chart's XML as `xml_bytes`, and its workbook as `xlsx_blob`."""

    def __init__(self, plot: PointPlot, drawing: Drawing) -> None:
        self._plot = plot
        self._drawing = drawing
        self.xlsx_blob = workbook_of(plot)

    def xml_bytes(self, _chart_type: object) -> bytes:
        plot = self._plot
        x_axis, y_axis = plot.axes.x, plot.axes.y
        return f"""<c:chartSpace {nsdecls("c", "a", "r")}>
            <c:roundedCorners val="0"/>
            <c:chart>
              <c:autoTitleDeleted val="1"/>
              <c:plotArea>
                {self._area_layout_xml()}
                {self._points_xml()}
                {self._axis_xml(x_axis, plot.x_title, y_axis, is_upright=False)}
                {self._axis_xml(y_axis, plot.y_title, x_axis, is_upright=True)}
                {_NO_FILL_OR_LINE}
              </c:plotArea>
              <c:plotVisOnly val="1"/>
              <c:dispBlanksAs val="gap"/>
            </c:chart>
            {_NO_FILL_OR_LINE}
            {self._text_style_xml(self._tick_style)}
          </c:chartSpace>""".encode()

    def _points_xml(self) -> str:
        series = "".join(self._series_xml(index, series) for index, series in enumerate(series_of(self._plot)))
        axis_ids = f'<c:axId val="{_X_AXIS_ID}"/><c:axId val="{_Y_AXIS_ID}"/>'
        if self._plot.has_bubbles:
            sizing = '<c:bubbleScale val="100"/><c:showNegBubbles val="0"/><c:sizeRepresents val="area"/>'
            return f'<c:bubbleChart><c:varyColors val="0"/>{series}{sizing}{axis_ids}</c:bubbleChart>'
        style = '<c:scatterStyle val="lineMarker"/><c:varyColors val="0"/>'
        return f"<c:scatterChart>{style}{series}{axis_ids}</c:scatterChart>"

    def _series_xml(self, index: int, series: PointSeries) -> str:
        point = series.points[0]
        look = f"<c:spPr>{fill_xml(point.fill)}{self._drawing.line_xml(point.outline, OUTLINE_WIDTH)}</c:spPr>"
        if self._plot.has_bubbles:
            look += '<c:invertIfNegative val="0"/>'
            ending = f'<c:bubbleSize>{series.numbers_xml("size")}</c:bubbleSize><c:bubble3D val="0"/>'
        else:
            size = min(_MARKER_SIZES[-1], max(_MARKER_SIZES[0], round(point.box.w * self._drawing.theme.scale)))
            marker = f'<c:marker><c:symbol val="circle"/><c:size val="{size}"/>{look}</c:marker>'
            look = f"<c:spPr><a:ln><a:noFill/></a:ln></c:spPr>{marker}"
            ending = '<c:smooth val="0"/>'
        return f"""
            <c:ser>
              <c:idx val="{index}"/><c:order val="{index}"/>
              {series.name_xml()}
              {look}
              {self._label_xml(point.label) if point.label else ""}
              <c:xVal>{series.numbers_xml("x")}</c:xVal>
              <c:yVal>{series.numbers_xml("y")}</c:yVal>
              {ending}
            </c:ser>"""

    def _label_xml(self, label: PointLabel) -> str:
        """Only a point's own label can be moved, and it inherits nothing from the series' labels."""
        style = f'{_NO_FILL_OR_LINE}{self._text_style_xml(label.run)}<c:dLblPos val="{label.side}"/>{_LABEL_CONTENT}'
        if not any(label.shift):
            return f"<c:dLbls>{style}</c:dLbls>"
        box = self._plot.box
        across, down = label.shift
        layout = _layout_xml(f'<c:x val="{across / box.w:.5f}"/><c:y val="{down / box.h:.5f}"/>')
        return f'<c:dLbls><c:dLbl><c:idx val="0"/>{layout}{style}</c:dLbl>{style}{NO_LEADER_LINES}</c:dLbls>'

    def _axis_xml(self, axis: Axis, title: AxisTitle | None, other: Axis, is_upright: bool) -> str:
        own_id, other_id = (_Y_AXIS_ID, _X_AXIS_ID) if is_upright else (_X_AXIS_ID, _Y_AXIS_ID)
        colours = self._plot.colours
        gridline = f"<c:spPr>{self._drawing.line_xml(colours.rule, GRIDLINE_WIDTH)}</c:spPr>"
        return f"""
            <c:valAx>
              <c:axId val="{own_id}"/>
              <c:scaling><c:orientation val="minMax"/><c:max val="{axis.high}"/><c:min val="{axis.low}"/></c:scaling>
              <c:delete val="0"/>
              <c:axPos val="{"l" if is_upright else "b"}"/>
              {f"<c:majorGridlines>{gridline}</c:majorGridlines>" if self._plot.has_gridlines else ""}
              {self._title_xml(title, is_upright) if title else ""}
              <c:numFmt formatCode={quoteattr(axis.number_format)} sourceLinked="0"/>
              <c:majorTickMark val="none"/><c:minorTickMark val="none"/><c:tickLblPos val="low"/>
              <c:spPr>{self._drawing.line_xml(colours.muted, AXIS_WIDTH)}</c:spPr>
              {self._text_style_xml(self._tick_style)}
              <c:crossAx val="{other_id}"/>
              <c:crossesAt val="{other.baseline}"/>
              <c:crossBetween val="midCat"/>
              <c:majorUnit val="{axis.step}"/>
            </c:valAx>"""

    def _title_xml(self, title: AxisTitle, is_upright: bool) -> str:
        (run,) = title.paragraph.runs
        along = run.size * TITLE_PADDING_ALONG
        across = run.size * TITLE_PADDING_ACROSS
        frame = title.box.inset(left=-across, top=-along) if is_upright else title.box.inset(left=-along, top=-across)
        return f"""
            <c:title>
              <c:tx><c:rich>
                <a:bodyPr rot="{_QUARTER_TURN_LEFT if is_upright else 0}" vert="horz"/><a:lstStyle/>
                <a:p>
                  <a:pPr {direction_xml(self._drawing, run.text)}>{self._font_xml(run, "a:defRPr")}</a:pPr>
                  <a:r>{self._font_xml(run, "a:rPr")}<a:t>{escape(run.text)}</a:t></a:r>
                </a:p>
              </c:rich></c:tx>
              {_layout_xml(self._corner_xml(frame))}
              <c:overlay val="0"/>
            </c:title>"""

    def _area_layout_xml(self) -> str:
        box = self._plot.box
        area = self._plot.axes.area
        size = f'<c:w val="{area.w / box.w:.5f}"/><c:h val="{area.h / box.h:.5f}"/>'
        return _layout_xml(f'<c:layoutTarget val="inner"/>{self._corner_xml(area)}{size}')

    def _corner_xml(self, box: Box) -> str:
        """Where a part of the chart starts, in fractions of the whole."""
        x, y = self._plot.box.as_fractions((box.x, box.y))
        return f'<c:xMode val="edge"/><c:yMode val="edge"/><c:x val="{x:.5f}"/><c:y val="{y:.5f}"/>'

    @property
    def _tick_style(self) -> Run:
        return Run("", self._plot.tick_size, self._plot.colours.muted)

    def _text_style_xml(self, run: Run) -> str:
        """Level text that does not wrap, and has no margins."""
        return f"""
            <c:txPr>
              <a:bodyPr rot="0" vert="horz" wrap="none" lIns="0" tIns="0" rIns="0" bIns="0" anchor="ctr"/>
              <a:lstStyle/>
              <a:p><a:pPr>{self._font_xml(run, "a:defRPr")}</a:pPr><a:endParaRPr lang="{self._drawing.language}"/></a:p>
            </c:txPr>"""

    def _font_xml(self, run: Run, tag: str) -> str:
        size = self._drawing.centipoints(run.size)
        return f'<{tag} sz="{size}" b="{run.bold:d}">{fill_xml(run.colour)}{typefaces_xml(self._drawing, run)}</{tag}>'


def _layout_xml(content: str) -> str:
    return f"<c:layout><c:manualLayout>{content}</c:manualLayout></c:layout>"
