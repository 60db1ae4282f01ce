"""The series of a scatter or bubble chart, and the embedded workbook in which the user edits them.

The workbook has a row for each point, under a row of headers: its name, x, y and size.
"""

import io
from typing import NamedTuple
from xml.sax.saxutils import escape

from xlsxwriter import Workbook

from pptgraph.layout.point_plot import PlacedPoint, PointPlot
from pptgraph.themes.colour import Colour

_WORKBOOK_OPTIONS = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
_FIRST_POINT_ROW = 2
_COLUMNS = {"x": "B", "y": "C", "size": "D"}
_COLUMN_WIDTH = 22


class PointSeries(NamedTuple):
    """Points that look alike, and the workbook's row of the first."""

    points: list[PlacedPoint]
    row: int

    def name_xml(self) -> str:
        """The series' name, which its label shows. One without a label has none."""
        if self.points[0].label is None:
            return ""
        cache = f'<c:ptCount val="1"/><c:pt idx="0"><c:v>{escape(self.points[0].name)}</c:v></c:pt>'
        return f"<c:tx><c:strRef><c:f>Sheet1!$A${self.row}</c:f><c:strCache>{cache}</c:strCache></c:strRef></c:tx>"

    def numbers_xml(self, measure: str) -> str:
        """The reference to the points' "x", "y" or "size", with a copy of the values."""
        column = _COLUMNS[measure]
        values = "".join(
            f'<c:pt idx="{index}"><c:v>{getattr(point, measure)}</c:v></c:pt>'
            for index, point in enumerate(self.points)
        )
        return f"""
            <c:numRef>
              <c:f>Sheet1!${column}${self.row}:${column}${self.row + len(self.points) - 1}</c:f>
              <c:numCache><c:formatCode>General</c:formatCode><c:ptCount val="{len(self.points)}"/>{values}</c:numCache>
            </c:numRef>"""


def series_of(plot: PointPlot) -> list[PointSeries]:
    """A labelled point is a series of its own, since every office program can show a series' name from its cell.

    The others come first, in one series for each look.
    """
    unlabelled: dict[tuple[Colour, Colour], list[PlacedPoint]] = {}
    for point in plot.points:
        if point.label is None:
            unlabelled.setdefault((point.fill, point.outline), []).append(point)
    groups = [*unlabelled.values(), *([point] for point in plot.points if point.label)]
    series = []
    row = _FIRST_POINT_ROW
    for points in groups:
        series.append(PointSeries(points, row))
        row += len(points)
    return series


def workbook_of(plot: PointPlot) -> bytes:
    """Names stay text, even one such as "=A1" or a web address."""
    has_sizes = any(point.size for point in plot.points)
    measure_count = 3 if has_sizes else 2
    file = io.BytesIO()
    with Workbook(file, _WORKBOOK_OPTIONS) as workbook:
        sheet = workbook.add_worksheet()
        sheet.set_column(0, measure_count, _COLUMN_WIDTH)
        for column, measure in enumerate(plot.measures[:measure_count], start=1):
            sheet.write_string(0, column, measure)
        for series in series_of(plot):
            for row, point in enumerate(series.points, start=series.row - 1):
                sheet.write_string(row, 0, point.name)
                sheet.write_row(row, 1, (point.x, point.y, point.size)[:measure_count])
    return file.getvalue()
