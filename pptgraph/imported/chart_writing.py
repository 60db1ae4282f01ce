"""Changing a native chart's words and data, in its own XML and in its workbook. Its formatting stays."""

from contextlib import suppress
from copy import deepcopy

from pptgraph.deck.imported import ImportedChart, ImportedSeries, Origin
from pptgraph.errors import InputError
from pptgraph.i18n import Phrase
from pptgraph.imported.chart_caches import write_caches
from pptgraph.imported.chart_reading import AXIS_TITLES, SERIES, is_linked, label_bodies
from pptgraph.imported.chart_series import arrange_series, free_axes
from pptgraph.imported.elements import PartXml, every, first, made, qualified, remove
from pptgraph.imported.inheritance import TextFrame
from pptgraph.imported.paragraphs import Writer
from pptgraph.imported.shapes import Sheet
from pptgraph.imported.workbooks import open_workbook, write_workbook
from pptgraph.templates.markup import Element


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
    ranges = write_caches(elements, origins, old, new)
    free_axes(xml.root, elements, new.series, old.series)
    if every(xml.root, f"{SERIES}/c:cat/c:strRef"):
        _stop_counting_days(xml.root)
    if workbook is not None:
        write_workbook(xml, workbook, ranges, old_formulas, is_reshaped)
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
