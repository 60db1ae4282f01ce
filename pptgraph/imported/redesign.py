"""An imported slide's charts, tables and pictures as our own blocks and pictures, from which to build it anew."""

import io
from itertools import zip_longest
from typing import NamedTuple

from pptgraph.blocks.base import Block
from pptgraph.blocks.charts.chart import ChartBlock, ChartSeries
from pptgraph.blocks.charts.forms.table import FormName
from pptgraph.blocks.charts.points.drawing import DataPoint
from pptgraph.blocks.charts.scatter import ScatterBlock
from pptgraph.blocks.tables.table import TableBlock
from pptgraph.deck.imported import ImportedChart, ImportedSeries, ImportedSlide, ImportedTable, OtherKind
from pptgraph.deck.slide_text import map_texts
from pptgraph.evidence.readers.number_formats import with_format
from pptgraph.evidence.sheet import Amount
from pptgraph.i18n import Phrase
from pptgraph.imported.chart_reading import AXIS_TITLES, SERIES, chart_xml
from pptgraph.imported.elements import every, first
from pptgraph.imported.marks import without_marks
from pptgraph.imported.pictures import FILL, stored_bytes
from pptgraph.imported.reading import original_of
from pptgraph.imported.shapes import Shape, Sheet
from pptgraph.layout.notation import affixes_of
from pptgraph.parts import Picture
from pptgraph.pictures import UnusablePictureError, as_data_uri, is_drawing, normalize_picture, open_picture
from pptgraph.templates.markup import Element, parse_percentage
from pptgraph.text import is_total, join_nonempty

_FORMS: dict[str, FormName] = {
    "column": "column",
    "bar": "bar",
    "stacked_column": "stacked",
    "stacked_bar": "stacked",
    "percent_column": "stacked_100",
    "percent_bar": "stacked_100",
    "line": "line",
    "area": "line",
    "stacked_area": "area",
    "pie": "pie",
    "doughnut": "doughnut",
    "radar": "radar",
}
_NOT_CARRIED: dict[OtherKind, Phrase] = {
    "smartart": Phrase("SmartArt's words can be carried over, but not its shapes."),
    "media": Phrase("A video or sound cannot be carried over."),
    "object": Phrase("An embedded object cannot be carried over."),
    "drawing": Phrase("A drawing's words can be carried over, but not its shapes and lines."),
    "equation": Phrase("An equation can only be carried over as text."),
    "chart": Phrase("A chart of a newer type cannot be carried over."),
    "unknown": Phrase("Something that is not understood cannot be carried over."),
}
# What only lifts the bars or areas above it, as in a waterfall.
_UNSEEN_SERIES = f"{SERIES}[c:spPr/a:noFill and (parent::c:barChart or parent::c:areaChart)]"
_METAFILE_STARTS = (b"\xd7\xcd\xc6\x9a", b"\x01\x00\x09\x00", b"\x01\x00\x00\x00")


class SlideParts(NamedTuple):
    """`lost` has those of `left_out` by which content would be lost, and not only its form."""

    blocks: list[Block]
    pictures: list[Picture]
    left_out: list[Phrase]
    lost: list[Phrase]


def slide_parts(data: bytes, slide: ImportedSlide) -> SlideParts:
    """The slide's charts and then its tables, with every value, and its pictures as `data:` URIs."""
    sheet = Sheet(original_of(data, slide))
    shapes = {shape.address: shape for shape in sheet.shapes()}
    slide = map_texts(slide, lambda _path, text: without_marks(text))
    parts = SlideParts([], [], [], [])
    for chart in slide.charts:
        xml = chart_xml(sheet, shapes[chart.address]) if chart.address in shapes else None
        block = _chart_block(chart, xml.root if xml else None)
        if block is None:
            parts.left_out.append(
                Phrase("A chart of the form “{form}” cannot be drawn, so its values are in a table.", form=chart.form)
            )
        parts.blocks.append(block or _values_table(chart))
    parts.blocks.extend(map(_table_block, slide.tables))
    for picture in slide.pictures:
        shape = shapes.get(picture.address)
        try:
            parts.pictures.append(picture.picture or _picture(sheet, shape, picture.alt))
        except UnusablePictureError as error:
            name = first(shape.element if shape else None, "*/p:cNvPr/@name") or picture.address
            parts.lost.append(
                Phrase("The picture “{name}” cannot be carried over: {reason}.", name=str(name), reason=error.args[0])
            )
    for kind in dict.fromkeys(other.kind for other in slide.others if other.kind in _NOT_CARRIED):
        is_content = kind in ("media", "object", "chart", "unknown")
        (parts.lost if is_content else parts.left_out).append(_NOT_CARRIED[kind])
    parts.left_out.extend(parts.lost)
    return parts


def picture_bytes(data: bytes, slide: ImportedSlide, address: str) -> bytes:
    """The original picture, cropped as the slide shows it, as a PNG or JPEG. Raises UnusablePictureError."""
    sheet = Sheet(original_of(data, slide))
    return _shown_bytes(sheet, next((shape for shape in sheet.shapes() if shape.address == address), None))


def _picture(sheet: Sheet, shape: Shape | None, alt: str) -> Picture:
    content = _shown_bytes(sheet, shape)
    return Picture(file=as_data_uri(content), alt=alt, whole=is_drawing(content))


def _shown_bytes(sheet: Sheet, shape: Shape | None) -> bytes:
    if shape is None or not every(shape.element, FILL):
        raise UnusablePictureError(Phrase("the slide has no such picture"))
    stored = stored_bytes(sheet, shape)
    if not stored or stored.startswith(_METAFILE_STARTS):
        raise UnusablePictureError(Phrase("it is a Windows metafile, or only a link to a file"))
    content = normalize_picture(stored)
    crop = first(first(shape.element, FILL), "a:srcRect")
    left, top, right, bottom = (max(0, parse_percentage(first(crop, f"@{side}", "0"))) for side in "ltrb")
    image = open_picture(content)
    corners = (left * image.width, top * image.height, (1 - right) * image.width, (1 - bottom) * image.height)
    if not any((left, top, right, bottom)) or min(corners[2] - corners[0], corners[3] - corners[1]) < 2:
        return content
    file = io.BytesIO()
    image.crop(corners).save(file, image.format, quality=92)
    return file.getvalue()


def _table_block(table: ImportedTable) -> TableBlock:
    """The text of cells that are merged stands in the first of them."""
    header, *rows = table.rows
    return TableBlock(columns=header, rows=rows, has_total=bool(rows) and is_total(rows[-1][0]))


def _chart_block(chart: ImportedChart, root: Element | None) -> Block | None:
    """None if we have no such form."""
    titles = list(zip(every(root, AXIS_TITLES), chart.axis_titles, strict=False))
    first_axis = first(root, "c:chart/c:plotArea/*[c:ser]/c:axId/@val")
    across = join_nonempty(*(text for title, text in titles if first(title, "../c:axId/@val") == first_axis))
    upward = join_nonempty(*(text for title, text in titles if first(title, "../c:axId/@val") != first_axis), by=" · ")
    heading = join_nonempty(chart.title, *chart.labels, by=" · ")
    if chart.form in ("scatter", "bubble"):
        points = _points(chart)
        form = "bubble" if chart.form == "bubble" else "scatter"
        fields = {"chart": form, "heading": heading, "x_label": across, "y_label": upward, "points": points}
        return ScatterBlock.model_validate(fields) if points else None
    forms = [series.form or chart.series[index - 1].form for index, series in enumerate(chart.series)]
    is_combo = len(forms) > 1 and set(forms[:-1]) == {"column"} and forms[-1] == "line"
    form_name = "combo" if is_combo else _FORMS.get(chart.form)
    is_of_one_series = form_name in ("pie", "doughnut")
    if not form_name or not chart.categories or every(root, _UNSEEN_SERIES) or (is_of_one_series and len(forms) > 1):
        return None
    return ChartBlock(
        chart="area" if chart.form == "area" and len(forms) == 1 else form_name,
        heading=heading,
        unit=upward,
        axis_label=across,
        categories=_full_categories(chart),
        series=[_as_shown(series, chart) for series in chart.series],
    )


def _points(chart: ImportedChart) -> list[DataPoint]:
    """There are none if a value would be lost: one that lacks its x, or a size below zero."""
    points = []
    for series in chart.series:
        for x, y, size in zip_longest(series.x_values, series.values, series.sizes):
            if x is not None and y is not None and (size or 0) >= 0:
                points.append(DataPoint(label=series.name, x=x, y=y, size=size or 0))
            elif y is not None:
                return []
    return points


def _as_shown(series: ImportedSeries, chart: ImportedChart) -> ChartSeries:
    """0.25 that is shown as a percentage becomes 25 with the unit %."""
    number_format = series.number_format if series.origin is not None else chart.number_format
    one = with_format(1, number_format)
    if not isinstance(one, Amount) or one.scale != 1:
        return ChartSeries(name=series.name, values=series.values)
    values = [None if value is None else round(value * one.value, 10) for value in series.values]
    return ChartSeries(name=series.name, values=values, unit=one.unit)


def _full_categories(chart: ImportedChart) -> list[str]:
    names = chart.categories
    for level in chart.groups:
        groups = [next(filter(None, reversed(level[: index + 1])), "") for index in range(len(names))]
        names = list(map(join_nonempty, groups, names))
    return names


def _values_table(chart: ImportedChart) -> TableBlock:
    def written(values: list[float | None], unit: str = "") -> list[str]:
        before, after = affixes_of(unit)
        return ["" if value is None else f"{before}{value:,.15g}{after}" for value in values]

    columns = [["", *_full_categories(chart)]] if chart.categories else []
    for series in chart.series:
        shown = _as_shown(series, chart)
        columns += [[join_nonempty(series.name, "x"), *written(series.x_values)]] if series.x_values else []
        columns.append([series.name, *written(shown.values, shown.unit)])
        columns += [[join_nonempty(series.name, "⌀"), *written(series.sizes)]] if series.sizes else []
    header, *rows = [list(row) for row in zip_longest(*columns, fillvalue="")] or [[""]]
    heading = join_nonempty(chart.title, *chart.axis_titles, *chart.labels, by=" · ")
    return TableBlock(heading=heading, columns=header, rows=rows)
