"""Changing a native chart's words and data, in its own XML and in its workbook. Its formatting stays."""

import math
from contextlib import suppress
from copy import deepcopy
from datetime import date

from pptgraph.deck.imported import ImportedChart, ImportedSeries, Origin, carried_origins
from pptgraph.errors import InputError
from pptgraph.i18n import Phrase
from pptgraph.imported.chart_reading import AXIS_TITLES, SERIES, day_zero, is_linked, is_of_points, label_bodies
from pptgraph.imported.chart_series import arrange_series, free_axes, move_points
from pptgraph.imported.elements import PartXml, every, first, made, number, put, qualified, remove
from pptgraph.imported.inheritance import TextFrame
from pptgraph.imported.paragraphs import Writer
from pptgraph.imported.shapes import Sheet
from pptgraph.imported.workbooks import CellValue, Range, open_workbook, write_workbook
from pptgraph.richtext import plain
from pptgraph.templates.markup import Element

# The order of a series' children, as far as it is needed to add one.
_SERIES_ORDER = (
    *("tx", "spPr", "invertIfNegative", "pictureOptions", "marker", "explosion", "dPt", "dLbls", "trendline"),
    *("errBars", "cat", "val", "xVal", "yVal", "smooth", "shape", "bubbleSize", "bubble3D", "extLst"),
)


def write_chart(sheet: Sheet, xml: PartXml, old: ImportedChart, new: ImportedChart, writer: Writer) -> None:
    _write_words(sheet, xml, old, new, writer)
    if (new.categories, new.groups, new.series) != (old.categories, old.groups, old.series):
        _write_data(xml, old, new, writer.warnings)
    xml.save()


def _write_words(sheet: Sheet, xml: PartXml, old: ImportedChart, new: ImportedChart, writer: Writer) -> None:
    chart = first(xml.root, "c:chart")
    if new.title != old.title:
        if first(chart, "c:title") is None:
            chart.insert(0, made("c:title", made("c:overlay", val=0)))
        remove(chart, "c:autoTitleDeleted")
        first(chart, "c:title").addnext(made("c:autoTitleDeleted", val=int(not new.title)))
    if (len(new.axis_titles), len(new.labels)) != (len(old.axis_titles), len(old.labels)):
        writer.warnings.append(Phrase("A chart's axis titles and labels can be reworded, but none can be added."))
    titles = [first(chart, "c:title"), *every(xml.root, AXIS_TITLES)]
    for title, before, text in zip(titles, [old.title, *old.axis_titles], [new.title, *new.axis_titles], strict=False):
        if text != before and text:
            writer.write_lines(TextFrame(sheet, _title_body(title), sheet.page), xml.part, text)
        elif text != before:
            title.getparent().remove(title)
    for (owner, body), before, text in zip(label_bodies(xml), old.labels, new.labels, strict=False):
        if text != before:
            writer.write_lines(TextFrame(sheet, body, sheet.page), owner.part, text)
            owner.save()


def _title_body(title: Element) -> Element:
    """A title that came from a cell, or was automatic, becomes typed text with the same formatting."""
    if first(title, "c:tx/c:rich") is None:
        formatting = deepcopy(every(title, "c:txPr/*")) or [made("a:bodyPr"), made("a:p")]
        remove(title, "c:tx")
        title.insert(0, made("c:tx", made("c:rich", *formatting)))
    return first(title, "c:tx/c:rich")


def _write_data(xml: PartXml, old: ImportedChart, new: ImportedChart, warnings: list[Phrase]) -> None:
    origins = _series_origins(old, new)
    is_reshaped = origins != list(range(len(old.series))) or _lengths(new) != _lengths(old)
    workbook = None
    with suppress(InputError):
        workbook = None if is_linked(xml) else open_workbook(xml)
    has_new_values = is_reshaped or list(map(_numbers, new.series)) != list(map(_numbers, old.series))
    if not new.series or not min(_lengths(new)):
        warnings.append(Phrase("A chart cannot be left with no data, so it stays as it is."))
        return
    if has_new_values and (workbook is None or not old.editable):
        warnings.append(Phrase("The chart's data cannot be changed here, and stays as it is. Change it in PowerPoint."))
        if is_reshaped:
            return
        new = new.copy_with(
            series=[kept.copy_with(name=named.name) for kept, named in zip(old.series, new.series, strict=True)]
        )
    elif workbook is None:
        warnings.append(
            Phrase("The chart's labels are changed, but not its workbook: updating its data restores them.")
        )

    old_formulas = [str(formula) for formula in every(xml.root, f"{SERIES}//c:f/text()")]
    elements = arrange_series(xml.root, origins) if is_reshaped else every(xml.root, SERIES)
    point_origins = carried_origins(old.categories, new.categories, range(len(old.categories)))
    ranges: list[Range] = []
    column = 1 + len(new.groups) + bool(new.categories)
    for element, series, origin in zip(elements, new.series, origins, strict=True):
        before = ImportedSeries() if origin is None else old.series[origin]
        if is_of_points(element):
            x_values = series.x_values or [
                _typed(name, element) or index for index, name in enumerate(new.categories, 1)
            ]
            ranges.append(_range(element, "xVal", [list(x_values)], (2, column), x_values != before.x_values))
            column += 1
        else:
            is_renamed = (new.categories, new.groups) != (old.categories, old.groups)
            ranges.append(_range(element, "cat", _category_columns(element, new), (2, 1), is_renamed))
            if is_renamed:
                move_points(element, point_origins)
        is_new_name = origin is None or series.name != before.name
        ranges.append(_range(element, "tx", [[plain(series.name)]], (1, column), is_new_name))
        name = "yVal" if is_of_points(element) else "val"
        ranges.append(_range(element, name, [list(series.values)], (2, column), series.values != before.values))
        column += 1
        if every(element, "c:bubbleSize"):
            sizes: list[CellValue] = [*series.sizes, *[None] * len(series.values)][: len(series.values)]
            ranges.append(_range(element, "bubbleSize", [sizes], (2, column), sizes != before.sizes))
            column += 1
    free_axes(xml.root, elements, new.series, old.series)
    if every(xml.root, f"{SERIES}/c:cat/c:strRef"):
        _stop_counting_days(xml.root)
    if workbook is not None:
        write_workbook(
            xml, workbook, [entry for entry in ranges if entry.holder is not None], old_formulas, is_reshaped
        )
    else:
        _keep_unreferenced_as_literals(xml.root)


def _series_origins(old: ImportedChart, new: ImportedChart) -> list[Origin]:
    origins: list[Origin] = []
    for series in new.series:
        is_usable = series.origin is not None and series.origin < len(old.series) and series.origin not in origins
        origins.append(series.origin if is_usable else None)
    return origins


def _lengths(chart: ImportedChart) -> list[int]:
    return [len(series.values) for series in chart.series]


def _numbers(series: ImportedSeries) -> list[list[float | None]]:
    return [series.values, series.x_values, series.sizes]


def _typed(text: str, element: Element) -> float | None:
    """The number that a category stands for, which for a date is a count of days."""
    if "-" in text[1:]:
        with suppress(ValueError):
            return (date.fromisoformat(text) - day_zero(element)).days
    value = number(text, math.nan)
    return value if math.isfinite(value) else None


def _category_columns(series: Element, chart: ImportedChart) -> list[list[CellValue]]:
    """Categories that were numbers or dates stay so if they still all are."""
    names = [plain(name) for name in chart.categories]
    values = [_typed(name, series) for name in names]
    are_numbers = all(value is not None or not name for value, name in zip(values, names, strict=True))
    if are_numbers and every(series, "c:cat/c:numRef | c:cat/c:numLit"):
        return [list(values)]
    return [*([plain(name) for name in level] for level in reversed(chart.groups)), list(names)]


def _range(
    series: Element, name: str, columns: list[list[CellValue]], place: tuple[int, int], is_changed: bool
) -> Range:
    """One of the series' references to the workbook. Its copy of the values is rewritten if they have changed."""
    holder = first(series, f"c:{name}")
    is_text = any(isinstance(value, str) for value in columns[-1])
    number_format = "" if is_text else str(first(holder, ".//c:formatCode/text()", "General"))
    if is_changed:
        formula = made("c:f", text=first(holder, "*/c:f/text()", ""))
        count = made("c:ptCount", val=len(columns[-1]))
        if len(columns) > 1:
            levels = [made("c:lvl", *_points(level)) for level in reversed(columns)]
            reference = made("c:multiLvlStrRef", formula, made("c:multiLvlStrCache", count, *levels))
        elif is_text:
            reference = made("c:strRef", formula, made("c:strCache", count, *_points(columns[0])))
        else:
            code = made("c:formatCode", text=number_format)
            reference = made("c:numRef", formula, made("c:numCache", code, count, *_points(columns[0])))
        holder = put(series, made(f"c:{name}", reference), _SERIES_ORDER[_SERIES_ORDER.index(name) + 1 :])
    return Range(holder, columns, place, is_changed, number_format)


def _points(values: list[CellValue]) -> list[Element]:
    return [
        made("c:pt", made("c:v", text=value if isinstance(value, str) else repr(value).removesuffix(".0")), idx=index)
        for index, value in enumerate(values)
        if value not in (None, "")
    ]


def _stop_counting_days(root: Element) -> None:
    """An axis of dates cannot show words."""
    for axis in every(root, "c:chart/c:plotArea/c:dateAx"):
        remove(axis, "*[contains(local-name(), 'Unit')] | c:scaling/c:max | c:scaling/c:min")
        axis.tag = qualified("c:catAx")


def _keep_unreferenced_as_literals(root: Element) -> None:
    """With no workbook to write to, words that no cell held stay in the chart alone."""
    for reference in every(root, f"{SERIES}/*/c:strRef[c:f = '']"):
        holder = reference.getparent()
        if holder.tag == qualified("c:tx"):
            holder[:] = every(reference, ".//c:v") or [made("c:v")]
        else:
            holder[:] = [made("c:strLit", *every(reference, "c:strCache/*"))]
