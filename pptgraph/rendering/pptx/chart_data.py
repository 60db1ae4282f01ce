"""The embedded workbook in which the user edits a chart's values, and the chart's references to its cells."""

import io
from collections.abc import Iterable
from xml.sax.saxutils import escape

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range_abs, xl_rowcol_to_cell

from pptgraph.layout.plot import Plot, PlotSeries

_WORKBOOK_OPTIONS = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
_SHEET = "Sheet1"


class ChartSheet:
    """The categories in the first column, and then a column for each series under its name.

    A series that is drawn in two layers, as an area and as its outline, has one column.
    """

    def __init__(self, plot: Plot) -> None:
        self._categories = plot.categories
        self._columns = list(dict.fromkeys((series.name, series.values) for series in plot.series))

    def workbook(self) -> bytes:
        """Return the .xlsx file. A label such as "=A1" or a web address stays text."""
        file = io.BytesIO()
        with Workbook(file, _WORKBOOK_OPTIONS) as workbook:
            sheet = workbook.add_worksheet(_SHEET)
            for row, category in enumerate(self._categories, start=1):
                sheet.write_string(row, 0, category)
            for column, (name, values) in enumerate(self._columns, start=1):
                sheet.write_string(0, column, name)
                sheet.write_column(1, column, values)
        return file.getvalue()

    def name_xml(self, series: PlotSeries) -> str:
        cell = xl_rowcol_to_cell(0, self._column_of(series), row_abs=True, col_abs=True)
        return f"<c:tx>{_texts_xml(cell, [series.name])}</c:tx>"

    def data_xml(self, series: PlotSeries) -> str:
        """Return the series' categories and values."""
        count = len(self._categories)
        column = self._column_of(series)
        points = _points_xml((index, repr(value)) for index, value in series.known.items())
        return f"""
            <c:cat>{_texts_xml(xl_range_abs(1, 0, count, 0), list(self._categories))}</c:cat>
            <c:val><c:numRef>
              <c:f>{_SHEET}!{xl_range_abs(1, column, count, column)}</c:f>
              <c:numCache><c:formatCode>General</c:formatCode><c:ptCount val="{count}"/>{points}</c:numCache>
            </c:numRef></c:val>"""

    def _column_of(self, series: PlotSeries) -> int:
        return self._columns.index((series.name, series.values)) + 1


def _texts_xml(cells: str, texts: list[str]) -> str:
    cache = f'<c:strCache><c:ptCount val="{len(texts)}"/>{_points_xml(enumerate(texts))}</c:strCache>'
    return f"<c:strRef><c:f>{_SHEET}!{cells}</c:f>{cache}</c:strRef>"


def _points_xml(points: Iterable[tuple[int, str]]) -> str:
    return "".join(f'<c:pt idx="{index}"><c:v>{escape(text)}</c:v></c:pt>' for index, text in points)
