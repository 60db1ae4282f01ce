"""The layers of a chart: one element for each, which holds its series."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from pptgraph.layout.plot import (
    HOLE_SHARE,
    MARKER_BORDER_WIDTH,
    SERIES_LINE_WIDTH,
    SLICE_BORDER_WIDTH,
    Layer,
    Mark,
    Marker,
    Plot,
    PlotSeries,
    Stacking,
)
from pptgraph.rendering.pptx.chart_axes import FIRST_AXES, SECOND_AXES
from pptgraph.rendering.pptx.chart_data import ChartSheet
from pptgraph.rendering.pptx.chart_labels import labels_xml
from pptgraph.rendering.pptx.drawing import Drawing, fill_xml
from pptgraph.themes.colour import Colour

_STACKED_GROUPINGS: dict[Stacking, str] = {"stacked": "stacked", "percent": "percentStacked"}
# PowerPoint draws a negative bar in white, unless both the series and any bar with its own colour say otherwise.
_KEEP_COLOUR = '<c:invertIfNegative val="0"/>'
_MARKER_SIZES = (2, 72)


@dataclass(frozen=True)
class LayerWriter:
    """Writes one layer of a plot. `first_number` is how many series the layers behind it have."""

    plot: Plot
    layer: Layer
    first_number: int
    sheet: ChartSheet
    drawing: Drawing

    def xml(self) -> str:
        return _WRITERS[self.layer.mark](self)

    def bars_xml(self) -> str:
        def look_xml(series: PlotSeries) -> str:
            points = [_point_xml(index, _KEEP_COLOUR + self._fill_xml(fill)) for index, fill in series.fills.items()]
            return self._fill_xml(series.colour) + _KEEP_COLOUR + "".join(points)

        return f"""
            <c:barChart>
              <c:barDir val="{"bar" if self.plot.is_horizontal else "col"}"/>
              <c:grouping val="{_STACKED_GROUPINGS.get(self.layer.stacking, "clustered")}"/>
              <c:varyColors val="0"/>
              {self._series_xml(look_xml)}
              <c:gapWidth val="{self.layer.gap}"/>
              <c:overlap val="{0 if self.layer.stacking == "none" else 100}"/>
              {self._axis_ids_xml}
            </c:barChart>"""

    def lines_xml(self) -> str:
        series = self._series_xml(self._line_look_xml, ending=f'<c:smooth val="{int(self.layer.smooth)}"/>')
        settings = '<c:grouping val="standard"/><c:varyColors val="0"/>'
        return f'<c:lineChart>{settings}{series}<c:marker val="1"/>{self._axis_ids_xml}</c:lineChart>'

    def areas_xml(self) -> str:
        series = self._series_xml(lambda series: self._fill_xml(series.colour), has_label_position=False)
        grouping = _STACKED_GROUPINGS.get(self.layer.stacking, "standard")
        settings = f'<c:grouping val="{grouping}"/><c:varyColors val="0"/>'
        return f"<c:areaChart>{settings}{series}{self._axis_ids_xml}</c:areaChart>"

    def pie_xml(self) -> str:
        series = self._series_xml(self._slices_look_xml)
        return f'<c:pieChart><c:varyColors val="1"/>{series}<c:firstSliceAng val="0"/></c:pieChart>'

    def doughnut_xml(self) -> str:
        series = self._series_xml(self._slices_look_xml, has_label_position=False)
        shape = f'<c:firstSliceAng val="0"/><c:holeSize val="{round(HOLE_SHARE * 100)}"/>'
        return f'<c:doughnutChart><c:varyColors val="1"/>{series}{shape}</c:doughnutChart>'

    def radar_xml(self) -> str:
        series = self._series_xml(self._line_look_xml, has_label_position=False)
        settings = '<c:radarStyle val="marker"/><c:varyColors val="0"/>'
        return f"<c:radarChart>{settings}{series}{self._axis_ids_xml}</c:radarChart>"

    @property
    def _axis_ids_xml(self) -> str:
        return (SECOND_AXES if self.layer.on_second_axis else FIRST_AXES).xml

    def _series_xml(
        self, look_xml: Callable[[PlotSeries], str], has_label_position: bool = True, ending: str = ""
    ) -> str:
        return "".join(
            f"""
            <c:ser>
              <c:idx val="{number}"/><c:order val="{number}"/>
              {self.sheet.name_xml(series)}
              {look_xml(series)}
              {labels_xml(self.drawing, series, self.plot.size, has_label_position, self.plot.is_horizontal)}
              {self.sheet.data_xml(series)}
              {ending}
            </c:ser>"""
            for number, series in enumerate(self.layer.series, start=self.first_number)
        )

    def _fill_xml(self, fill: Colour | None, border: Colour | None = None, border_width: float = 0) -> str:
        return f"<c:spPr>{fill_xml(fill)}{self.drawing.line_xml(border, border_width)}</c:spPr>"

    def _slices_look_xml(self, series: PlotSeries) -> str:
        return "".join(
            _point_xml(index, self._fill_xml(fill, self.plot.colours.ground, SLICE_BORDER_WIDTH))
            for index, fill in series.fills.items()
        )

    def _line_look_xml(self, series: PlotSeries) -> str:
        width = self.drawing.emu(SERIES_LINE_WIDTH)
        line = f'<c:spPr><a:ln w="{width}" cap="rnd">{fill_xml(series.colour)}<a:round/></a:ln></c:spPr>'
        markers = {index: series.markers.get(index) for index in series.known}
        counts = Counter(markers.values())
        usual = max(counts, key=counts.__getitem__, default=None)
        points = [_point_xml(index, self._marker_xml(marker)) for index, marker in markers.items() if marker != usual]
        return line + self._marker_xml(usual) + "".join(points)

    def _marker_xml(self, marker: Marker | None) -> str:
        if marker is None:
            return '<c:marker><c:symbol val="none"/></c:marker>'
        smallest, largest = _MARKER_SIZES
        size = min(largest, max(smallest, round(marker.size * self.drawing.theme.scale)))
        look = self._fill_xml(marker.fill, marker.border, MARKER_BORDER_WIDTH)
        return f'<c:marker><c:symbol val="circle"/><c:size val="{size}"/>{look}</c:marker>'


def _point_xml(index: int, look: str) -> str:
    return f'<c:dPt><c:idx val="{index}"/>{look}</c:dPt>'


_WRITERS: dict[Mark, Callable[[LayerWriter], str]] = {
    "bar": LayerWriter.bars_xml,
    "line": LayerWriter.lines_xml,
    "area": LayerWriter.areas_xml,
    "slice": LayerWriter.pie_xml,
    "ring": LayerWriter.doughnut_xml,
    "web": LayerWriter.radar_xml,
}
