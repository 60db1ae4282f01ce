"""A new value or period is written as the old one was."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pptgraph.evidence.checking.claims import claims_in
from pptgraph.evidence.checking.figures import exact_figure, figures_in
from pptgraph.evidence.checking.matching import has_value
from pptgraph.evidence.checking.units import Units
from pptgraph.evidence.refreshing.period_names import period_names_in
from pptgraph.evidence.refreshing.period_wording import PeriodMoves, with_replacements
from pptgraph.evidence.refreshing.periods import Advance
from pptgraph.evidence.refreshing.spelling import respelled


def with_new_value(text, old, new, language="en"):
    return with_replacements(text, [respelled(text, figures_in(text)[-1], old, new, language)])


@pytest.mark.parametrize(
    ("text", "old", "new", "language", "expected"),
    [
        ("$3.88M", 3_878_464, 16_893_702, "en", "$16.89M"),
        ("lost -193,757.50", -193_757.5, -614_545.63, "en", "lost -614,545.63"),
        ("$194 thousand", 193_757, 1_234_567, "en", "$1.23 million"),
        ("$4M", 4_100_000, 140_000, "en", "$0.14M"),
        ("+5.2%", 5.2, -3.04, "en", "−3.0%"),
        ("−2.0 pt", -2.0, 1.26, "en", "1.3 pt"),
        ("over 1,700 stores", 1_790, 2_560, "en", "over 2,500 stores"),
        ("with an 18.0% margin", 18.0, 15.66, "en", "with a 15.7% margin"),
        ("A $4.1M loss", 4.1e6, 8.2e6, "en", "An $8.2M loss"),
        ("under 5%", 4.6, 7.2, "en", "under 8%"),
        ("870 orders", 870, 12_345, "en", "12,345 orders"),
        ("in millions: 4.2", 4_200_000, 5_160_000, "en", "in millions: 5.2"),
        ("3 to 900 thousand", 900_000, 1_500_000, "en", "3 to 1,500 thousand"),
        ("收入3,010万元", 30_100_000, 35_260_000, "zh", "收入3,526万元"),
        ("收入9,800万元", 98_000_000, 123_400_000, "zh", "收入1.23亿元"),
        ("占三成", 31, 44.2, "zh", "占44%"),
        ("Umsatz 1.234,5 Mio. €", 1_234_500_000, 2_345_640_000, "de", "Umsatz 2.345,6 Mio. €"),
    ],
)
def test_a_figure_keeps_its_spelling(text, old, new, language, expected):
    assert with_new_value(text, old, new, language) == expected


@given(
    st.sampled_from(
        [("$4.2M", 4.2e6), ("$950K", 9.5e5), ("3 million", 3e6), ("12.35亿元", 1.235e9), ("over $20K", 2.4e4)]
    ),
    st.floats(1e3, 1e11),
)
def test_the_check_accepts_every_respelled_figure(example, value):
    text, old = example
    (claim,) = claims_in(with_new_value(text, old, value))
    assert has_value(exact_figure(value), Units(), claim)


def months(first, count):
    return [f"{2013 + (first + index) // 12}-{(first + index) % 12 + 1:02}" for index in range(count)]


SPANS = [Advance(old=months(8, 4), new=months(8, 16)), Advance(old=["2013"], new=["2013", "2014"])]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sep–Dec 2013", "Sep 2013–Dec 2014"),
        ("between September and December 2013", "between September 2013 and December 2014"),
        ("Profit, Sep–Dec", "Profit, Sep 2013–Dec 2014"),
        ("2013年9月至12月", "2013年9月至2014年12月"),
        ("The 2013 review", "The 2013–2014 review"),
        ("Over four months", "Over 16 months"),
        ("Four months earned it", "Sixteen months earned it"),
        ("这4个月", "这16个月"),
        ("the last four months", "the last four months"),
        ("October 2013, and $2013", "October 2013, and $2013"),
        ("on 31 December 2013 or December 31, 2013", "on 31 December 2013 or December 31, 2013"),
    ],
)
def test_the_span_of_a_table_grows_with_it(text, expected):
    assert PeriodMoves({}, SPANS).moved(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Q4 2025 beat Q3", "Q1 2026 beat Q4"),
        ("2025-Q4 and Q1 2025", "2026-Q1 and Q1 2025"),
        ("the fourth quarter of 2025", "the first quarter of 2026"),
        ("2025年第四季度环比三季度", "2026年第一季度环比四季度"),
        ("Q3–Q4 2025", "Q4 2025–Q1 2026"),
        ("Wave 3, not Wave 30", "Wave 4, not Wave 30"),
    ],
)
def test_the_latest_period_moves_on_in_any_spelling(text, expected):
    assert PeriodMoves({"2025-Q4": "2026-Q1", "2025-Q3": "2025-Q4", "Wave 3": "Wave 4"}).moved(text) == expected


def test_a_month_moves_in_the_decks_language():
    assert PeriodMoves({"2025-12": "2026-03"}, language="de").moved("Im Dezember 2025") == "Im März 2026"


def test_a_whole_period_is_never_followed_by_a_partial_one():
    advance = Advance(old=["2024", "2025"], new=["2024", "2025", "2026"], new_partial=["2026"])
    assert advance.moves(["2025"]) == {}


@given(
    st.lists(
        st.sampled_from(["Q4", "FY26", "2025", "-", " ", "年", "12月", "May", "07", " to ", "H1", "3"]), max_size=8
    )
)
def test_a_name_respelled_for_its_own_period_is_the_same(pieces):
    text = "".join(pieces)
    assert all(name.respelled(text, name.period) == text[name.start : name.end] for name in period_names_in(text))
    assert PeriodMoves().moved(text) == text
