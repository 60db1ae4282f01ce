"""A result as the data fields of a chart, a table or a heat table."""

from typing import Any

from pptgraph.evidence.amounts import PERCENT, POINTS, amount_in_short
from pptgraph.evidence.queries.bridges import bridge_of
from pptgraph.evidence.queries.named_units import without_own_unit
from pptgraph.evidence.queries.results import BLANK, QueryResult, SeriesWithUnit
from pptgraph.i18n import Phrase, primary_language
from pptgraph.layout.notation import Notation, notation_for
from pptgraph.parts import Series

_MAX_RATIO_ON_AN_AXIS = 100
_DECIMALS_OF_AMOUNTS = 2
_COLUMNS_OF_TWO_PERIODS = 3


def as_chart(result: QueryResult, form: str, total_label: str, is_swapped: bool = False) -> dict[str, Any]:
    """It shows the series that can share an axis with the first. Columns with a line show one more, that cannot."""
    result = _without_units_in_names(result)
    if is_swapped and form != "waterfall" and result.has_groups:
        result = result.swapped()
    candidates = result.series_with_units
    shown = [candidate for candidate in candidates if _can_share_an_axis(candidates[0], candidate)]
    if form == "combo":
        shown += [candidate for candidate in candidates if candidate not in shown][:1]
    elif form == "waterfall":
        bridge = bridge_of(result, shown, total_label)
        return bridge.as_chart(shown[0].unit) if bridge else as_chart(result, "column", "") | {"chart": "column"}
    percent = all(unit == PERCENT for _series, unit in shown)
    categories = result.categories
    if not result.has_groups:  # Each series has a single value, and becomes a category.
        categories = [series.name for series, _unit in shown]
        shown = [SeriesWithUnit(Series(values=[series.values[0] for series, _unit in shown]), shown[0].unit)]
    series_fields = [dict(series) | {"unit": "" if percent else unit} for series, unit in shown]
    fields = {"categories": categories, "series": series_fields, "percent": percent}
    if partial := [category for category in categories if category in result.partial]:
        fields["partial"] = partial
    return fields | {"is_ranking": False} if result.is_in_own_order else fields


def as_heat_table(result: QueryResult, is_swapped: bool = False) -> dict[str, Any]:
    """It has a column for each series that is in the first one's unit."""
    if is_swapped:
        result = result.swapped()
    shown = [series for series, unit in result.series_with_units if unit == result.units[0]]
    rows = [
        {"label": category, "values": [series.values[index] for series in shown]}
        for index, category in enumerate(result.categories)
    ]
    return {"columns": [series.name for series in shown], "rows": rows, "percent": result.units[0] == PERCENT}


def as_table(result: QueryResult, language: str, is_swapped: bool = False) -> dict[str, Any]:
    """It has a row for each category; or for each series, if it is swapped or has no groups.

    Two periods that stand side by side are followed by their change.
    """
    labels = [
        Phrase("{period} (partial)", period=label).on_slide(language) if label in result.partial else label
        for label in result.categories
    ]
    lines = []
    for candidate in result.series_with_units:
        notation = _notation_of(candidate, result.series_with_units, is_chinese=primary_language(language) == "zh")
        cells = [BLANK if value is None else notation.label(value) for value in candidate.series.values]
        lines.append([candidate.series.name, *cells])
    names = [series.name for series in result.series]
    if is_swapped or not result.has_groups:
        header, rows = ["", *labels], lines
        changes = [_change_cell(result, name, result.categories[-1], result.categories[0], language) for name in names]
    else:
        header, *rows = (list(cells) for cells in zip([result.by, *labels], *lines, strict=True))
        changes = [_change_cell(result, names[-1], group, names[0], language) for group in result.categories]
    if len(header) == _COLUMNS_OF_TWO_PERIODS and set(changes) != {BLANK}:
        header.append(Phrase("Change").on_slide(language))
        rows = [[*row, change] for row, change in zip(rows, changes, strict=True)]
    return {"columns": header, "rows": rows}


def _without_units_in_names(result: QueryResult) -> QueryResult:
    """A chart gives the unit with its values. Series that only their units tell apart keep them."""
    names = [without_own_unit(series.name, unit) for series, unit in result.series_with_units]
    renamed = [
        series.copy_with(name=name) if names.count(name) == 1 else series
        for series, name in zip(result.series, names, strict=True)
    ]
    return result.model_copy(update={"series": renamed})


def _change_cell(result: QueryResult, series: str, category: str, base: str, language: str) -> str:
    """The growth; or, of a percentage or from nothing, the difference."""
    facts = [fact for fact in result.derived if (fact.series, fact.category, fact.base) == (series, category, base)]
    if not facts:
        return BLANK
    fact = max(facts, key=lambda fact: fact.aspect == "growth")
    if fact.unit not in (PERCENT, POINTS):
        return ("+" if fact.value > 0 else "") + amount_in_short(fact.value, fact.unit, language)
    number = Notation(1, "", "", signed=True).label(fact.value)
    return number + PERCENT if fact.unit == PERCENT else Phrase("{number} pp", number=number).on_slide(language)


def _can_share_an_axis(first: SeriesWithUnit, other: SeriesWithUnit) -> bool:
    """A table may give no unit for its revenue nor for its orders. Their sizes then tell them apart."""
    if first.unit or other.unit:
        return first.unit == other.unit
    return _are_of_a_like_size(first, other)


def _are_of_a_like_size(first: SeriesWithUnit, other: SeriesWithUnit) -> bool:
    smaller, larger = sorted(max(abs(value or 0) for value in series.values) for series, _unit in (first, other))
    return larger <= smaller * _MAX_RATIO_ON_AN_AXIS


def _notation_of(candidate: SeriesWithUnit, all_series: list[SeriesWithUnit], is_chinese: bool) -> Notation:
    """Amounts of one unit and of a like size are all rounded alike, so that a reader can add and subtract them."""
    alike = [other for other in all_series if other.unit == candidate.unit and _are_of_a_like_size(candidate, other)]
    values = [value for series, _unit in alike for value in series.values if value is not None]
    notation = notation_for(values, candidate.unit, compact=True, language="zh" if is_chinese else "en")
    if candidate.unit in (PERCENT, POINTS):
        return notation._replace(decimals=min(notation.decimals, 1))
    is_in_tens = notation.multiple and notation.decimals == 1 and _DECIMALS_OF_AMOUNTS in notation.multiple.digit_codes
    return notation._replace(decimals=_DECIMALS_OF_AMOUNTS) if is_in_tens else notation
