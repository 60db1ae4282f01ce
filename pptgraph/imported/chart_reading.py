"""Reading a native chart from the copy of its data that its own XML keeps."""

import math
from datetime import date, timedelta

from pptx.opc.constants import CONTENT_TYPE
from pptx.opc.package import Part

from pptgraph.deck.imported import ImportedChart, ImportedSeries
from pptgraph.evidence.readers.office.charts import is_date_serial
from pptgraph.imported.elements import PartXml, every, first, number, related, xml_of
from pptgraph.imported.paragraphs import read_lines
from pptgraph.imported.shapes import Shape, Sheet
from pptgraph.richtext import escape
from pptgraph.templates.markup import Element, tag_of

SERIES = "c:chart/c:plotArea/*/c:ser"
AXIS_TITLES = "c:chart/c:plotArea/*/c:title"
_MAX_POINTS = 5000
_GROUPINGS = {"stacked": "stacked_", "percentStacked": "percent_"}


def chart_xml(sheet: Sheet, shape: Shape) -> PartXml | None:
    return xml_of(related(sheet.slide.part, first(shape.element, "a:graphic/a:graphicData/c:chart/@r:id")))


def read_chart(address: str, xml: PartXml) -> ImportedChart | None:
    """None for a chart that has no series, or too many points to be edited by hand."""
    root = xml.root
    elements = every(root, SERIES)
    counts = [_point_count(element) for element in elements]
    if not elements or max(counts) > _MAX_POINTS:
        return None
    by_category = [element for element in elements if not is_of_points(element)]
    count = max(map(_point_count, by_category), default=0)
    levels = _category_levels(first(root, f"{SERIES}/c:cat"), count) if by_category else [[]]
    series = [_read_series(element, index, count) for index, element in enumerate(elements)]
    forms = {entry.form for entry in series}
    has_one_grid = len(by_category) in (0, len(elements)) and not every(root, f"{SERIES}/c:xVal[c:strRef or c:strLit]")
    return ImportedChart(
        address=address,
        form=forms.pop() if len(forms) == 1 else "combo",
        title=_title_text(first(root, "c:chart/c:title"), xml.part),
        axis_titles=[_title_text(title, xml.part) for title in every(root, AXIS_TITLES)],
        labels=[read_lines(body, owner.part) for owner, body in label_bodies(xml)],
        categories=levels[0],
        groups=levels[1:],
        series=series,
        number_format=series[0].number_format,
        editable=has_one_grid and not is_linked(xml),
    )


def is_linked(xml: PartXml) -> bool:
    """Whether its data is in another file, or in one that is embedded but is no .xlsx workbook."""
    relationship = xml.part.rels.get(first(xml.root, "c:externalData/@r:id", ""))
    if relationship is None:
        return False
    return relationship.is_external or relationship.target_part.content_type != CONTENT_TYPE.SML_SHEET


def is_of_points(series: Element) -> bool:
    return tag_of(series.getparent()) in ("scatterChart", "bubbleChart")


def label_bodies(xml: PartXml) -> list[tuple[PartXml, Element]]:
    """The typed labels and the text boxes of the chart, each with the part that holds it."""
    bodies = [(xml, body) for body in every(xml.root, ".//c:dLbl/c:tx/c:rich[a:p/a:r[normalize-space()]]")]
    if drawing := xml_of(related(xml.part, first(xml.root, "c:userShapes/@r:id"))):
        bodies += [(drawing, body) for body in every(drawing.root, ".//*[a:p/a:r[normalize-space()]]")]
    return bodies


def day_zero(element: Element) -> date:
    counts_from_1904 = every(element, "/*/c:date1904[not(@val = '0' or @val = 'false')]")
    return date(1904, 1, 1) if counts_from_1904 else date(1899, 12, 30)


def form_of(plot: Element) -> str:
    name = tag_of(plot).removesuffix("Chart").removesuffix("3D")
    if name == "bar" and first(plot, "c:barDir/@val") != "bar":
        name = "column"
    return _GROUPINGS.get(first(plot, "c:grouping/@val"), "") + ("pie" if name == "ofPie" else name)


def _read_series(element: Element, index: int, category_count: int) -> ImportedSeries:
    count = _point_count(element) if is_of_points(element) else category_count
    x_values: list[float | None] = []
    if is_of_points(element):
        count = count or category_count
        has_numbers = every(element, "c:xVal/c:numRef | c:xVal/c:numLit")
        x_values = _numbers(first(element, "c:xVal"), count) if has_numbers else [*map(float, range(1, count + 1))]
    plot = element.getparent()
    shown_format = first(element, "c:dLbls/c:numFmt[not(@sourceLinked = '1')]/@formatCode")
    number_format = shown_format or first(element, "(c:val | c:yVal)//c:formatCode/text()", "")
    return ImportedSeries(
        name=escape(" ".join(every(element, "c:tx//c:v/text()"))),
        values=_numbers(first(element, "c:val | c:yVal"), count),
        x_values=x_values,
        sizes=_numbers(first(element, "c:bubbleSize"), count) if every(element, "c:bubbleSize") else [],
        form=form_of(plot),
        number_format="" if number_format == "General" else str(number_format),
        second_axis=every(plot, "c:axId/@val") != every(first(plot, "../*[c:ser]"), "c:axId/@val"),
        origin=index,
    )


def _point_count(series: Element) -> int:
    data = "(c:cat | c:val | c:xVal | c:yVal)"
    counts = [number(count) for count in every(series, f"{data}//c:ptCount/@val")]
    return int(max([0, *counts, *(number(index) + 1 for index in every(series, f"{data}//c:pt/@idx"))]))


def _texts(cache: Element | None, count: int) -> list[str]:
    by_index = {int(number(point.get("idx"))): first(point, "c:v/text()", "") for point in every(cache, ".//c:pt")}
    return [str(by_index.get(index, "")) for index in range(count)]


def _numbers(cache: Element | None, count: int) -> list[float | None]:
    values = [number(text, math.nan) for text in _texts(cache, count)]
    return [value if math.isfinite(value) else None for value in values]


def _category_levels(categories: Element | None, count: int) -> list[list[str]]:
    """The innermost level comes first. A date is written as 2026-01-31."""
    if categories is None:
        return [[str(index + 1) for index in range(count)]]
    if not every(categories, "c:numRef | c:numLit"):
        return [list(map(escape, _texts(level, count))) for level in every(categories, ".//c:lvl") or [categories]]
    number_format = first(categories, ".//c:formatCode/text()", "")

    def written(value: float | None) -> str:
        if value is not None and is_date_serial(value, number_format):
            return (day_zero(categories) + timedelta(days=value)).isoformat()
        return "" if value is None else f"{value:.15g}"

    return [list(map(written, _numbers(categories, count)))]


def _title_text(title: Element | None, part: Part) -> str:
    return read_lines(first(title, "c:tx/c:rich"), part) or escape(" ".join(every(title, "c:tx//c:v/text()")))
