"""Carrying new data into one slide."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pptgraph.deck.imported import ImportedSlide
from pptgraph.evidence.refreshing.carried import outdated_figures
from pptgraph.evidence.refreshing.verdicts import Correction, SlideVerdict
from tests.refresh.carrying import Sources, sales, slide_of

Q1 = ("2025-Q1", {"North": 1200, "South": 850, "West": 400})
Q2 = ("2025-Q2", {"North": 1310, "South": 970, "West": 520})
Q3 = ("2025-Q3", {"North": 900, "South": 2000, "West": 610, "East": 1700})
BY_REGION = 'SELECT "Region", sum("Sales") AS "Sales" FROM sales GROUP BY 1 ORDER BY 1'
BY_QUARTER = 'SELECT "Quarter", sum("Sales") AS "Sales" FROM sales GROUP BY 1 ORDER BY 1 LIMIT 2'
GRID = 'SELECT "Region", "Quarter", sum("Sales") AS "Sales" FROM sales GROUP BY 1, 2 ORDER BY 1'
LATEST = """SELECT "Region", sum("Cost") AS "Cost 2025-Q2" FROM sales WHERE "Quarter" = '2025-Q2' GROUP BY 1"""


@pytest.fixture(scope="module")
def grown():
    return Sources(sales(Q1, Q2), sales(Q1, Q2, Q3), BY_REGION, BY_QUARTER, GRID, LATEST)


def chart(categories, *series, form="column", **fields):
    lines = [{"name": name, "values": values} for name, values in series]
    return {"kind": "chart", "chart": form, "categories": categories, "series": lines, **fields}


RANKING = chart(["North", "South", "West"], ("Sales", [2510, 1820, 920]))


def test_a_ranking_sorts_again_and_what_points_at_a_category_follows_it(grown):
    pointers = {
        "highlight": "West",
        "notes_at_points": [{"category": "West", "text": "17.5% of all"}],
        "references": [{"label": "All regions", "value": 5250}],
    }
    block = grown.carry(slide_of("Sales", RANKING | pointers)).block
    assert block.categories == ["South", "North", "East", "West"]
    assert block.series[0].values == [3820, 3410, 1700, 1530]
    assert (block.highlight, block.notes_at_points[0].text) == ("West", "14.6% of all")
    assert block.references[0].value == 10460


def test_translated_labels_and_a_headings_scale_are_kept(grown):
    block = chart(["Nord", "Süd"], ("Umsatz", [2.51, 1.82]), unit="thousand")
    block = grown.carry(slide_of("Umsatz", block)).block
    assert (block.categories, block.series[0].name, block.series[0].values) == (["Süd", "Nord"], "Umsatz", [3.82, 3.41])


def test_a_new_period_appears_although_the_query_had_a_limit(grown):
    block = chart(["Q1 2025", "Q2 2025"], ("Sales", [2450, 2800]), highlight="Q2 2025")
    carried = grown.carry(slide_of("Q2 sales rose 14.3% on Q1, to 2,800", block))
    assert carried.slide.title == "Q3 sales rose 86.1% on Q2, to 5,210"
    assert (carried.block.categories, carried.block.highlight) == (["Q1 2025", "Q2 2025", "Q3 2025"], "Q3 2025")


def test_a_query_that_names_the_latest_period_moves_on(grown):
    block = chart(["North", "South", "West"], ("Cost 2025-Q2", [982.5, 727.5, 390]))
    carried = grown.carry(slide_of("West cost 390 in the second quarter", block))
    assert carried.slide.title == "West cost 458 in the third quarter"
    assert (carried.block.series[0].name, carried.block.series[0].values[0]) == ("Cost 2025-Q3", 1500)


def test_a_table_of_two_periods_moves_on_and_a_heat_table_gains_a_column(grown):
    rows = [["North", "1,200", "1,310", "+9.2%"], ["South", "850", "970", "+14.1%"], ["West", "400", "520", "+30.0%"]]
    table = {"kind": "table", "columns": ["Region", "2025-Q1", "2025-Q2", "Change"], "rows": rows}
    block = grown.carry(slide_of("Every region grew in Q2", table)).block
    assert block.columns == ["Region", "2025-Q2", "2025-Q3", "Change"]
    assert ["North", "1,310", "900", "−31.3%"] in block.rows

    rows = [{"label": region, "values": [Q1[1][region], Q2[1][region]]} for region in Q1[1]]
    block = grown.carry(slide_of("Sales", {"kind": "heat", "columns": ["2025-Q1", "2025-Q2"], "rows": rows})).block
    assert block.columns == ["2025-Q1", "2025-Q2", "2025-Q3"]
    assert {row.label: row.values for row in block.rows}["East"] == [None, None, 1700]


def test_a_waterfall_is_calculated_again(grown):
    bars = ["2025-Q1", "North", "South", "West", "2025-Q2"]
    block = chart(bars, ("", [2450, 110, 120, 120, 2800]), form="waterfall", totals=[bars[0], bars[-1]])
    block = grown.carry(slide_of("What lifted Q2", block)).block
    assert block.totals == ["2025-Q2", "2025-Q3"]
    assert dict(zip(block.categories, block.series[0].values, strict=True))["North"] == -410


def test_of_two_equal_figures_the_one_that_the_words_name_is_followed(grown):
    notes = "In Q2 South added 120, and West added 120."
    assert grown.carry(slide_of(notes=notes)).slide.notes == "In Q3 South added 1,030, and West added 90."


def test_a_rise_that_became_a_fall_is_written_again_and_never_left_with_the_new_figure(grown):
    carried = grown.carry(slide_of("North rose 9.2% in Q2"))
    assert carried.slide.title == "North rose 9.2%† in Q3"
    assert "-31.3%" in carried.settled.reason


def test_with_no_verdict_code_decides_by_the_leader(grown):
    carried = grown.carry(slide_of("North leads", RANKING), verdict=None)
    assert "highest for South, not North" in carried.settled.reason
    assert not grown.carry(slide_of("North leads", RANKING)).settled.reason


def test_a_correction_is_made_and_checked(grown):
    corrections = [Correction(text=1, wording="Four regions sold 10,460 at 77.7%")]
    carried = grown.carry(slide_of("Three regions sold 5,250"), SlideVerdict(slide=1, corrections=corrections))
    assert (carried.slide.title, carried.settled.reason) == ("Four regions sold 10,460 at 77.7%†", "")


def test_what_the_user_set_stays_and_is_flagged(grown):
    block = chart(["North", "South", "West"], ("Sales", [2510, 1820, 12.5]))
    wrong_title = SlideVerdict(slide=1, reason="South leads.", wrong_texts=[1])
    title = "North leads with 2,510"
    carried = grown.carry(slide_of(title, block), wrong_title, is_users=True, typed=title)
    assert (carried.slide.title, carried.settled.reason) == ("North leads with 2,510†", "")
    assert carried.settled.flags == [
        "2,510 (Sales, North) is now 3,410.",
        "South leads.",
        "You set Sales, West to 12.5, and the data has 1530.",
    ]


def test_an_imported_slide_is_flagged_for_its_old_figures(grown):
    paragraphs = [{"text": "North sold 2,510 in 3 shops, and 1,200 in Q1 2025"}]
    slide = ImportedSlide(file="key", part="/slide1.xml", texts=[{"address": "1", "paragraphs": paragraphs}])
    assert list(map(str, outdated_figures(slide, grown.succession, "en"))) == ["2,510 is now 3410."]


def test_a_calculation_is_made_again_and_a_category_that_is_gone_is_marked():
    later = ("2025-Q1", {"North": 1500, "South": 1000})
    ratio = ("North against South", "100 * (1200 / 850 - 1)", "%")
    sources = Sources(sales(Q1), sales(later), BY_REGION, calculations=[ratio])
    carried = sources.carry(slide_of("North is 41.2% above South", notes="West sold 400."))
    assert carried.slide.title == "North is 50.0% above South"
    assert any("1500 / 1000" in quote.text for quote in carried.slide.quotes)
    assert carried.slide.notes.startswith("West sold 400†.")
    assert carried.settled.faults == [("notes", 0)]


def test_a_peak_keeps_its_period():
    lower = ("2025-Q3", {"North": 100})
    slide = slide_of("Sales peaked at 2,800 in Q2")
    assert Sources(sales(Q1, Q2), sales(Q1, Q2, lower), BY_QUARTER).carry(slide).slide.title == slide.title


def test_the_quarters_of_a_year_move_on_with_it():
    def year(number, base):
        return [(f"{number}-Q{quarter}", {"North": base + 111 * quarter}) for quarter in range(1, 5)]

    by_year = 'SELECT "Quarter year", sum("Sales") AS "Sales" FROM sales GROUP BY 1'
    years = [*year(2023, 1000), *year(2024, 2000)]
    sources = Sources(sales(*years), sales(*years, *year(2025, 3000)), by_year, BY_QUARTER.removesuffix("LIMIT 2"))
    carried = sources.carry(slide_of("2024 brought 9,110, of which 2,111 in Q1 2024"))
    assert carried.slide.title == "2025 brought 13,110, of which 3,111 in Q1 2025"


def test_a_query_by_dates_moves_by_months():
    rows = ["Day,Sales", *(f"2025-{month:02}-15,{month * 1111}" for month in (1, 2, 3))]
    sql = """SELECT sum("Sales") AS "Sales" FROM sales WHERE "Day" BETWEEN '2025-02-01' AND '2025-02-28'"""
    sources = Sources("\n".join(rows[:3]), "\n".join(rows), sql)
    assert sources.carry(slide_of("February brought 2,222")).slide.title == "March brought 3,333"


def test_a_documents_figures_are_found_again_by_their_sentences():
    before = "In March we had 1,250 members. Churn was 4.2%. The app has 87 reviews."
    after = "Churn was 3.1%. In April we had 1,410 members. The app is gone."
    sources = Sources(before, after, name="memo.md")
    carried = sources.carry(slide_of("1,250 members in March, at 4.2% churn"))
    assert (carried.slide.title, carried.settled.reason) == ("1,410 members in April, at 3.1% churn", "")
    assert "87" in sources.carry(slide_of("We have 87 reviews")).settled.reason


def test_a_ranking_from_a_document_sorts_again():
    memo = "Tea sold {} cups. Coffee sold 340 cups. Juice sold 120 cups."
    block = chart(["Tea", "Coffee", "Juice"], ("Cups", [560, 340, 120]))
    block = Sources(memo.format(560), memo.format(210), name="memo.md").carry(slide_of("Drinks", block)).block
    assert (block.categories, block.series[0].values) == (["Coffee", "Tea", "Juice"], [340, 210, 120])


def test_a_figure_that_no_word_names_is_marked_unless_the_model_confirms_it():
    def file(low, west):
        return f"Band,Region,Sales\nLow,North,{low}\nHigh,North,500\nHigh,West,{west}"

    by_band = BY_REGION.replace("Region", "Band")
    sources = Sources(file(236, 236), file(300, 410), BY_REGION, by_band)
    slide = slide_of("Modest discounts sold 236, and High ones 736")
    assert "†" not in sources.carry(slide, SlideVerdict(slide=1, confirmed=[1])).slide.title
    carried = sources.carry(slide)
    assert carried.slide.title == "Modest discounts sold 300†, and High ones 910"
    assert "410 (Sales, West)" in carried.update.open_figures[0].now


_VALUES = st.dictionaries(st.sampled_from(["North", "South", "West", "East"]), st.integers(-900, 9000), min_size=1)
_QUARTERS = st.dictionaries(st.sampled_from(["2024-Q4", "2025-Q1", "2025-Q2", "2025-Q3"]), _VALUES, min_size=1)


@settings(max_examples=settings().max_examples // 5)
@given(_QUARTERS)
def test_any_new_data_gives_a_slide_that_is_supported_or_is_written_again(quarters):
    sources = Sources(sales(Q1, Q2), sales(*sorted(quarters.items())), BY_REGION, BY_QUARTER, GRID)
    rows = [["North", "1,200", "1,310", "+9.2%"], ["South", "850", "970", "+14.1%"], ["West", "400", "520", "+30.0%"]]
    table = {"kind": "table", "columns": ["Region", "2025-Q1", "2025-Q2", "Change"], "rows": rows}
    bars = ["2025-Q1", "North", "South", "West", "2025-Q2"]
    bridge = chart(bars, ("", [2450, 110, 120, 120, 2800]), form="waterfall", totals=[bars[0], bars[-1]])
    for block in (RANKING, table, bridge):
        carried = sources.carry(slide_of("North has 47.8% of 5,250", block, notes="Q2 was up 14.3% on Q1."))
        assert carried.settled.reason or carried.update.guesses or not carried.slide.unverified


def test_columns_of_equal_value_are_told_apart_by_their_names_without_units():
    sums = [f"""sum("Sales") FILTER ("Region" = '{region}') AS "{region} (USD)" """ for region in ("North", "South")]
    level = ("2025-Q1", {"North": 500, "South": 500})
    sources = Sources(sales(level), sales(level, Q2), f"SELECT {', '.join(sums)} FROM sales")
    block = sources.carry(slide_of("Sales", chart(["North", "South"], ("", [500, 500])))).block
    assert dict(zip(block.categories, block.series[0].values, strict=True)) == {"North": 1810, "South": 1470}
