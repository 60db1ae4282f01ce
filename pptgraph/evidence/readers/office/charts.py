"""Reading a chart's data from the copy of it that the chart's own XML keeps."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple

from lxml.etree import _Element as Element

from pptgraph.evidence.readers.office.markup import drawing_text, elements_at, value_at, values_at
from pptgraph.evidence.sheet import format_number, join_cells
from pptgraph.text import join_nonempty, one_line

_NUMBER = re.compile(r"-?\d+(?:\.\d*)?(?:[eE][+-]?\d{1,2})?")
# What a number format shows as it stands: a quotation, an escaped character, or a colour or language in brackets.
_LITERAL_IN_FORMAT = re.compile(r'"[^"]*"|\\.|\[[^\[\]]*\]')
# The dollar sign of "[$-409]" and "[$€-407]" only opens the brackets.
_CURRENCY_IN_FORMAT = re.compile(r"(?<!\[)\$|[€£¥]")
_DATE_IN_FORMAT = re.compile("yy|mmm|[dm][-/.][dm]", re.IGNORECASE)
# The serial number of the last day of the year 9999, less the four years between Excel's two calendars.
_LAST_DATE_SERIAL = 2_957_003


class _Series(NamedTuple):
    """A column of the chart's data. Its categories and values are by the index of their point."""

    name: str
    categories: dict[int, str]
    values: dict[int, str]


class ChartTable(NamedTuple):
    """A chart's titles and the names of its series, and then a line for each category."""

    header: str
    rows: str


def chart_tables(chart: Element) -> Iterator[ChartTable]:
    """Yield the chart's data. Series that have the same categories share a table."""
    titles = [_title_text(title) for title in elements_at(chart, ".//c:title | .//cx:title")]
    caption = join_nonempty(*titles, by="; ")
    all_series = [*_classic_series(chart), *_extended_series(chart)]
    for categories, group in groupby(all_series, lambda series: series.categories):
        columns = list(group)
        indices = sorted({index for series in columns for index in series.values})
        names = join_cells(["Category", *(series.name or "Value" for series in columns)])
        rows = []
        for index in indices:
            category = categories.get(index, "") if categories else str(index + 1)
            rows.append(join_cells([category, *(series.values.get(index, "") for series in columns)]))
        yield ChartTable(join_nonempty(caption, names, by="\n"), "\n".join(rows))


def _title_text(title: Element) -> str:
    return one_line(value_at(title, ".//c:v/text() | .//cx:v/text()")) or drawing_text(title, ".//a:p")


def _classic_series(chart: Element) -> Iterator[_Series]:
    """An invisible bar or area only lifts the others, as in a waterfall, and is no data."""
    for series in elements_at(chart, ".//c:ser[not(c:spPr/a:noFill and (parent::c:barChart or parent::c:areaChart))]"):
        name = one_line(" ".join(values_at(series, "c:tx//c:v/text()")))
        levels = elements_at(series, "(c:cat | c:xVal)//*[c:pt]")
        categories = _categories([_points(level) for level in levels])
        for values in elements_at(series, "(c:val | c:yVal)//*[c:pt]"):
            yield _Series(name, categories, _points(values, _percent_format_of_labels(series)))
        for sizes in elements_at(series, "c:bubbleSize//*[c:pt]"):
            yield _Series(join_nonempty(name, "(size)"), categories, _points(sizes))


def _percent_format_of_labels(series: Element) -> str:
    """The format in which the labels show the values as percentages, if they do. A pie's shares are not its values."""
    labels = "(c:dLbls | c:dLbls/c:dLbl | ../c:dLbls)[c:showVal/@val = '1' and not(c:showPercent/@val = '1')]"
    return value_at(series, f"{labels}/c:numFmt[not(@sourceLinked = '1')]/@formatCode[contains(., '%')]")


def _extended_series(chart: Element) -> Iterator[_Series]:
    """The series of a waterfall, a treemap or another of the types that came with Office 2016."""
    data_by_id = {data.get("id"): data for data in elements_at(chart, ".//cx:data")}
    for series in elements_at(chart, ".//cx:series"):
        data = data_by_id.get(value_at(series, "cx:dataId/@val"))
        if data is None:
            continue
        name = one_line(value_at(series, "cx:tx//cx:v/text()"))
        categories = _categories([_points(level) for level in elements_at(data, "cx:strDim/cx:lvl")])
        for values in elements_at(data, "cx:numDim/cx:lvl"):
            yield _Series(name, categories, _points(values))


def _categories(levels: list[dict[int, str]]) -> dict[int, str]:
    """Each point's labels, from the outermost. The innermost level comes first, and an outer label is stored once."""
    if not levels:
        return {}
    innermost, *outer_levels = levels
    outer_labels = [""] * len(outer_levels)
    categories = {}
    for index in sorted({index for level in levels for index in level}):
        outer_labels = [level.get(index, label) for level, label in zip(outer_levels, outer_labels, strict=True)]
        categories[index] = join_nonempty(*reversed(outer_labels), innermost.get(index, ""))
    return categories


def _points(cache: Element, shown_format: str = "") -> dict[int, str]:
    number_format = shown_format or value_at(cache, "c:formatCode/text() | @formatCode")
    counts_from_1904 = bool(elements_at(cache, "/*/c:date1904[not(@val = '0' or @val = 'false')]"))
    text_by_index = {}
    for point in elements_at(cache, "c:pt | cx:pt"):
        text = one_line("".join(point.itertext()))
        if number_format and _NUMBER.fullmatch(text):
            text = _as_shown(float(text), point.get("formatCode", number_format), counts_from_1904)
        text_by_index[int(point.get("idx", 0))] = text
    return text_by_index


def is_date_serial(number: float, number_format: str) -> bool:
    """Whether the number counts days, and its format shows it as a date."""
    codes = _LITERAL_IN_FORMAT.sub("", number_format)
    return bool(_DATE_IN_FORMAT.search(codes)) and "0" not in codes and 1 <= number <= _LAST_DATE_SERIAL


def _as_shown(number: float, number_format: str, counts_from_1904: bool) -> str:
    """The number as the percentage, the date or the amount of money that its format makes it."""
    codes = _LITERAL_IN_FORMAT.sub("", number_format)
    if "%" in codes:
        return format_number(number * 100, "%")
    if is_date_serial(number, number_format):
        day_zero = date(1904, 1, 1) if counts_from_1904 else date(1899, 12, 30)
        return (day_zero + timedelta(days=number)).isoformat()
    if "%" in number_format:
        return format_number(number, "%")
    currency = _CURRENCY_IN_FORMAT.search(number_format)
    return format_number(number, currency[0] if currency else "")
