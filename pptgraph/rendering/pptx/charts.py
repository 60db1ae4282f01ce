"""A placed plot as a chart that the user can edit."""

from typing import Any

from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.opc.packuri import PackURI
from pptx.oxml.ns import nsdecls
from pptx.parts.chart import ChartPart
from pptx.parts.embeddedpackage import EmbeddedXlsxPart

from pptgraph.i18n import Phrase
from pptgraph.layout.plot import Plot
from pptgraph.rendering.pptx.chart_axes import axes_xml, with_thinned_names
from pptgraph.rendering.pptx.chart_data import ChartSheet
from pptgraph.rendering.pptx.chart_labels import text_style_xml
from pptgraph.rendering.pptx.chart_layers import LayerWriter
from pptgraph.rendering.pptx.drawing import Drawing
from pptgraph.themes.geometry import Box

_MARKS_WITHOUT_AXES = ("slice", "ring")
_TRANSPARENT = "<c:spPr><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr>"


def add_chart(slide: Any, plot: Plot, drawing: Drawing) -> None:
    """Add the plot to a python-pptx slide, as a chart with its workbook and its alt text."""
    plot = with_thinned_names(plot, Phrase("Axis labels").on_slide(drawing.language))
    sheet = ChartSheet(plot)
    part = _chart_part(slide, _chart_xml(plot, sheet, drawing), sheet.workbook())
    relationship_id = slide.part.relate_to(part, RELATIONSHIP_TYPE.CHART)
    graphic_frame = slide.shapes._add_chart_graphicFrame(relationship_id, *map(drawing.emu, plot.box))
    graphic_frame.xpath(".//p:cNvPr")[0].set("descr", plot.description)


def _chart_part(slide: Any, xml: str, workbook: bytes) -> ChartPart:
    """The parts are numbered after their slide, since python-pptx searches the whole file for each free number."""
    package = slide.part.package
    number = f"{slide.part.partname.idx}{len(slide.part.rels):04}"
    name = PackURI(f"/ppt/charts/chart{number}.xml")
    part: ChartPart = ChartPart.load(name, CONTENT_TYPE.DML_CHART, package, xml.encode())
    workbook_name = PackURI(f"/ppt/embeddings/Microsoft_Excel_Sheet{number}.xlsx")
    part.chart_workbook.xlsx_part = EmbeddedXlsxPart(workbook_name, CONTENT_TYPE.SML_SHEET, package, workbook)
    return part


def _chart_xml(plot: Plot, sheet: ChartSheet, drawing: Drawing) -> str:
    layers = []
    series_count = 0
    for layer in plot.layers:
        layers.append(LayerWriter(plot, layer, series_count, sheet, drawing).xml())
        series_count += len(layer.series)
    axes = "" if plot.layers[0].mark in _MARKS_WITHOUT_AXES else axes_xml(plot, drawing)
    return f"""<c:chartSpace {nsdecls("c", "a", "r")}>
        <c:date1904 val="0"/>
        <c:roundedCorners val="0"/>
        <c:chart>
          <c:autoTitleDeleted val="1"/>
          <c:plotArea>
            {_layout_xml(plot, plot.area, '<c:layoutTarget val="inner"/>')}
            {"".join(layers)}
            {axes}
            {_TRANSPARENT}
          </c:plotArea>
          {_legend_xml(plot, drawing)}
          <c:plotVisOnly val="1"/>
          <c:dispBlanksAs val="gap"/>
        </c:chart>
        {_TRANSPARENT}
        {text_style_xml(drawing, plot.size, plot.colours.muted)}
      </c:chartSpace>"""


def _layout_xml(plot: Plot, box: Box, target: str = "") -> str:
    left, top = plot.box.as_fractions((box.x, box.y))
    return f"""
        <c:layout><c:manualLayout>
          {target}<c:xMode val="edge"/><c:yMode val="edge"/>
          <c:x val="{left:.5f}"/><c:y val="{top:.5f}"/>
          <c:w val="{box.w / plot.box.w:.5f}"/><c:h val="{box.h / plot.box.h:.5f}"/>
        </c:manualLayout></c:layout>"""


def _legend_xml(plot: Plot, drawing: Drawing) -> str:
    if plot.legend is None:
        return ""
    unseen = "".join(
        f'<c:legendEntry><c:idx val="{number}"/><c:delete val="1"/></c:legendEntry>'
        for number, series in enumerate(plot.series)
        if series.colour is None
    )
    return f"""
        <c:legend>
          <c:legendPos val="t"/>
          {unseen}
          {_layout_xml(plot, plot.legend.box)}
          <c:overlay val="0"/>
          {text_style_xml(drawing, plot.size, plot.colours.muted)}
        </c:legend>"""
