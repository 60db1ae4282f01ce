"""Turns a Markdown table into a table slide or, where it holds comparable values, a chart."""

import re
import unicodedata
from typing import NamedTuple

from pptgraph.deck.slides import Chart, Table
from pptgraph.i18n.numbers import number_style
from pptgraph.i18n.slide_labels import SlideLabels
from pptgraph.outline.drafts import CommonFields, Rows
from pptgraph.parts import Series
from pptgraph.richtext import plain, unstyled
from pptgraph.text import first_mentioned, is_date, is_total, join_nonempty

# The forms of chart that a hint may ask for.
FORMS = ("column", "bar", "stacked", "line", "pie", "doughnut")

# "1,240", "-$3.5M", "12 %". In English, "1,5" is left out on purpose: a chart would have to guess.
_VALUE = re.compile(
    r"""
    (?P<sign>[+-]?) (?P<currency>[$€£¥]?) (?P<inner_sign>-?)
    (?P<digits> (?: \d{1,3}(?:,\d{3}){1,4} | \d{1,15} ) (?:\.\d{1,4})? )
    [ ]? (?P<unit>[^\d\s.,]{0,4})
    """,
    re.VERBOSE,
)
# "Failed, %", "Margin (%)", "Share %"; but not "Top 10 %".
_PERCENT_IN_HEADER = re.compile(r"(?:[,，] ?|(?<!\d) )[%％]$| ?[(（][%％][)）]$")
# "Sales, $M", "Wait (days)"
_QUALIFIER = re.compile(r"(?:[,，] ?[^\s,，()（）]+| ?[(（][^()（）]+[)）])$")
_CAPITALISED_WORD = re.compile(r"[A-Z][a-z]+")
_YEAR = re.compile(r"(19|20)\d\d")
_LEADING_ZERO = re.compile(r"0\d")
# A header over numbers that only name things.
_IDENTIFIER_HEADER = re.compile(
    r"\b(?:version|ext(?:ension)?|phone|id|code|no|rank|room|floor|port|page|zip)\b"
    r"|版本|[编序代房]号|电话|分机|排名|楼层|页码",
    re.IGNORECASE,
)
# A header over the names of different measures, whose values share no scale.
_MEASURES_HEADER = re.compile(
    r"\b(?:metric|kpi|indicator|measure|parameter|spec\w*|attribute|fact)s?\b|指标|参数|属性", re.IGNORECASE
)
_MAX_UNDATED_CATEGORIES = 12
_MIN_POINTS_ON_A_LINE = 6
# Rounded shares of one whole may miss 100 by this much.
_ROUNDING_PERCENT = 1


class ValueColumn(NamedTuple):
    """A column of numbers in one unit, under its header."""

    name: str
    values: list[float | None]
    unit: str


def build_table(rows: Rows, common: CommonFields) -> Table:
    """Return a table slide, with the row highlighted that its title mentions first."""
    header, *body = rows
    row_names = [row[0] for row in body]
    mentioned = first_mentioned(list(map(plain, row_names)), plain(common.title))
    highlight = "" if mentioned is None else row_names[mentioned]
    return Table(**common._asdict(), columns=header, rows=body, highlight=highlight)


def suits_a_chart(rows: Rows) -> bool:
    """Return whether a table is best shown as a chart: one short column of quantities on one scale, with no total."""
    header, *body = without_styles(rows)
    if len(header) != 2 or len(body) < 2:
        return False
    category_header, value_header = header
    categories = [category for category, _ in body]
    values = [value for _, value in body]
    if len(categories) > _MAX_UNDATED_CATEGORIES and not all(map(is_date, categories)):
        return False
    if _are_identifiers(value_header, values) or _MEASURES_HEADER.search(category_header):
        return False
    return not is_total(categories[-1])


def has_several_units(rows: Rows, language: str) -> bool:
    """Return whether the table's numbers cannot share an axis, which a chart of format 1 has no way to say."""
    return len({column.unit for column in parse_value_columns(rows, language) or []}) > 1


def build_chart(rows: Rows, form: str | None, common: CommonFields, labels: SlideLabels) -> Chart | None:
    """Return a chart with the first column as its categories, or None unless all the other columns hold numbers.

    `form` is one of FORMS, or None to choose one from the data.
    """
    columns = parse_value_columns(rows, labels.language)
    if not columns:
        return None
    header, *body = without_styles(rows)
    categories = [row[0] for row in body]
    is_percent = all(column.unit == "%" for column in columns)
    series = [as_series(column, is_percent) for column in columns]
    return Chart(
        **common._asdict(),
        chart=form or _choose_form(categories, series, is_percent),
        caption=chart_caption(header[0], series, labels),
        categories=categories,
        series=series,
        percent=is_percent,
    )


def without_styles(rows: Rows) -> Rows:
    """The cells as a chart's labels and workbook can hold them."""
    return [list(map(unstyled, row)) for row in rows]


def _are_identifiers(header: str, cells: list[str]) -> bool:
    """Whether the numbers name things, as years, versions and telephone numbers do."""
    if _IDENTIFIER_HEADER.search(header):
        return True
    return all(map(_YEAR.fullmatch, cells)) or any(map(_LEADING_ZERO.match, cells))


def parse_value_columns(rows: Rows, language: str) -> list[ValueColumn] | None:
    """Every column but the first, or None unless they all hold numbers, as the language writes them."""
    style = number_style(language)
    columns = []
    for index in range(1, len(rows[0])):
        name, *cells = [unstyled(row[index]) for row in rows]
        column = _parse_value_column(name, list(map(style.with_english_marks, cells)))
        if column is None:
            return None
        columns.append(column)
    return columns


def _parse_value_column(name: str, cells: list[str]) -> ValueColumn | None:
    """The column's numbers and their one unit, or None if it holds anything else. A dash is a missing value."""
    values: list[float | None] = []
    units = set()
    for cell in cells:
        normalized = unicodedata.normalize("NFKC", cell).replace("−", "-")
        if match := _VALUE.fullmatch(normalized):
            values.append(_signed_number(match))
            units.add(match["currency"] + match["unit"])
        elif cell.strip("-–—"):
            return None
        else:
            values.append(None)
    if len(units) != 1:
        return None
    unit = units.pop()
    if unit in ("", "%") and (percent := _PERCENT_IN_HEADER.search(name)):
        return ValueColumn(name[: percent.start()], values, "%")
    return ValueColumn(name, values, unit)


def _signed_number(value: re.Match[str]) -> float:
    number = float(value["digits"].replace(",", ""))
    is_negative = "-" in (value["sign"], value["inner_sign"])
    return -number if is_negative else number


def as_series(column: ValueColumn, is_percent: bool) -> Series:
    """The unit goes into the name, except in a chart of percentages, whose labels show it."""
    if column.unit and not is_percent:
        return Series(name=join_nonempty(column.name, f"({column.unit})"), values=column.values)
    return Series(name=column.name, values=column.values)


def _choose_form(categories: list[str], series: list[Series], is_percent: bool) -> str:
    if all(map(is_date, categories)):
        return "line" if len(categories) >= _MIN_POINTS_ON_A_LINE else "column"
    if is_percent and len(series) == 1:
        total = sum(value for value in series[0].values if value is not None)
        if abs(total - 100) <= _ROUNDING_PERCENT:
            return "doughnut"
    return "column"


def chart_caption(category_header: str, series: list[Series], labels: SlideLabels) -> str:
    """A caption such as "Sales by quarter, $M". Several series are named by the legend instead."""
    if len(series) > 1:
        return category_header
    measure = series[0].name
    if not measure or not category_header:
        return measure or category_header
    if f" {category_header.casefold()} " in f" {measure.casefold().replace(',', ' ')} ":
        return measure
    is_common_noun = labels.language == "en" and _CAPITALISED_WORD.fullmatch(category_header)
    group = category_header.lower() if is_common_noun else category_header
    name = _QUALIFIER.sub("", measure) or measure
    return labels.by.format(name, group) + measure.removeprefix(name)
