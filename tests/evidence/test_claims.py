"""Beyond its value: a figure's direction, unit and period; figures that are derived; and quotations."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pptgraph.deck.slides import BlockSlide, Bullets
from pptgraph.evidence.checking.calculating import with_calculations
from pptgraph.evidence.checking.derivations import Derivation, derive
from pptgraph.evidence.checking.figure_check import FigureCheck
from pptgraph.evidence.checking.lineage import origins_of
from pptgraph.evidence.retrieval.passages import Passage
from pptgraph.evidence.retrieval.reading import describe_extent, findings_reply, in_runs, tokens_of
from pptgraph.evidence.retrieval.research import Research
from pptgraph.i18n.slide_labels import labels_for
from pptgraph.replies.schema import Reply
from pptgraph.replies.strict import object_schema
from pptgraph.replies.texts import texts_reply
from pptgraph.text import web_addresses_in
from tests.evidence.test_queries import ask

REPORT = Passage(
    source=1,
    title="report.pdf",
    place="p. 2",
    text="""| 2025 年 | 2024 年 | 增减
营业收入（元） | 8,412,500,000.00 | 6,730,000,000.00 | 25.00%
经营现金流（元） | 839,000,000.00 | 1,000,000,000.00 | -16.10%
The margin rose by 2.4 percentage points. In 2024 we had 312 stores. The loss widened, to -$4.1M.""",
)


def objections(text, *passages):
    check = FigureCheck(passages or [REPORT], "", current_year=2026)
    return check.objections(check.unsupported_claims(Bullets(title=text)))


@pytest.mark.parametrize(
    ("text", "objection"),
    [
        ("We had 312 stores", "312 (source 2 has this value: if it means the same, keep it and add 2 to cites)"),
        ("We had 313 stores", "313"),
        ("The margin rose by 2.4%", "2.4%"),
    ],
)
def test_an_objection_points_out_the_uncited_passage_that_would_support_the_figure(text, objection):
    cited = REPORT.copy_with(text="The year went well.")
    check = FigureCheck([cited], "", current_year=2026, seen=[cited, REPORT])
    assert check.objections(check.unsupported_claims(Bullets(title=text))) == [objection]


@pytest.mark.parametrize(
    "text",
    [
        "2025年营收84.1亿元，同比增长25%",
        "2025年营收较2024年的67.3亿元明显提高",
        "In 2025 revenue rose to RMB 8.41 billion from RMB 6.73 billion",
        "经营现金流下降16.1%",
        "Cash flow: −16.1%",
        "Cash flow fell to 8.39亿元",
        "The margin is up 2.4 points",
        "312 stores in 2024",
        "The loss rose by $4.1M",
        "What we owe rose by $4.1M",
    ],
)
def test_a_figure_that_is_told_rightly_is_supported(text):
    assert objections(text) == []


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("经营现金流同比增长16.1%", "opposite sign"),
        ("Revenue fell 25%", "opposite sign"),
        ("Revenue saw a 25% decline", "opposite sign"),
        ("Cash flow: +16.1%", "opposite sign"),
        ("营收增长25个百分点", "percentage points"),
        ("The margin rose 2.4%", "percentage points"),
        ("销量84.1亿辆", "another unit"),
        ("Rent was $312", "another unit"),
        ("2024年营收84.1亿元", "another period"),
        ("Revenue was RMB 6.73 billion in 2025", "another period"),
        ("312 stores in 2025", "another period"),
    ],
)
def test_a_real_figure_that_is_told_wrongly_is_not(text, reason):
    (objection,) = objections(text)
    assert reason in objection


def test_a_range_of_points_is_one_in_points_throughout():
    assert objections("It leads by 9 to 19 points", REPORT.copy_with(text="It leads by 9%-19% absolute.")) == []
    assert len(objections("It leads by 9 to 19 points", REPORT.copy_with(text="It is 9%-19% better."))) == 2


def test_the_notes_may_leave_a_percentages_unit_unsaid():
    slide = Bullets(title="Margins", notes="Sales rose by a quarter and the margin by 2.4, and rent by 7.7.")
    checked = FigureCheck([REPORT], "", 2026).with_notes_checked(slide, labels_for("en"))
    assert checked.notes.endswith("Not found in the cited sources: 7.7")


def test_a_mention_with_no_period_does_not_outweigh_one_with_another():
    silent = REPORT.copy_with(text="2024年以来，营业收入 8,412,500,000.00 元")
    assert objections("2024年营收84.1亿元", silent) == []
    assert "another period" in objections("2024年营收84.1亿元", silent, REPORT)[0]


@pytest.fixture
def by_quarter():
    sql = 'SELECT "Date quarter", sum(Sales) AS "Sales, up 77%" FROM orders GROUP BY 1'
    return Research().passage_for(ask(sql, working="It proves growth of 88%"))


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Sales grew 25% to $500", 0),
        ("Sales of $1,050 over 8 months", 0),
        ("Sales fell 25%", 1),
        ("Sales were €500", 1),
        ("Sales were $500 in 2024", 1),
        ("Sales grew 167%", 1),  # from a partial quarter
        ("Sales are up 77%, or 88%", 2),  # the model's own words about the result
    ],
)
def test_only_what_code_calculated_supports_a_figure(by_quarter, text, count):
    assert len(objections(text, by_quarter)) == count


def test_each_figure_is_traced_to_its_passage_or_its_cell(by_quarter):
    slide = Bullets(title="Sales grew 25% to $500 in 312 stores, and 9 more")
    growth, amount, stores = origins_of(slide, [by_quarter, REPORT.copy_with(text="We have 312 stores.")])
    assert (growth.figure, growth.fact.aspect, growth.fact.operands) == ("25%", "growth", [500, 400])
    assert (amount.passage, amount.fact.category, amount.path) == (by_quarter.id, "2025-Q2", ["title"])
    assert (stores.figure, stores.fact) == ("312", None)


def derived(expression, unit="", **fields):
    return derive(Derivation(label="It", expression=expression, unit=unit, **fields), [REPORT], "aim: 500 stores", "en")


@pytest.mark.parametrize(
    ("expression", "unit", "value"),
    [
        ("8,412,500,000.00 - 6,730,000,000.00", "元", 1_682_500_000),
        ("84.125亿 − 67.3亿", "¥", 1_682_500_000),
        ("100 * 839M / 8412.5M", "%", 9.9733),
        ("100 × ((84.125亿 / 67.3亿) ^ (1/2) - 1)", "%", 11.8034),
        ("25% + 16.1", "pp", 41.1),
        ("500 - 312", "", 188),
        ("312+312", "", 624),
        ("(312^2+500^2)^0.5", "", 589.36),
    ],
)
def test_code_evaluates_an_expression_over_cited_figures(expression, unit, value):
    result = derived(expression, unit)
    assert (result.fact.value, result.objection) == (pytest.approx(value, rel=1e-4), "")
    assert (result.passage.source, result.passage.place) == (1, "p. 2")
    assert expression in result.passage.text


@pytest.mark.parametrize(
    ("expression", "unit", "objection"),
    [
        ("84.125亿 * 1.15", "元", "no source has 1.15"),
        ("312 + 7", "", "no source has 7"),
        ("84.125 - 67.3", "元", "no source has 84.125"),
        ("6 * 7", "", "no figure of the sources"),
        ("84.125亿 - 67.3亿", "$", "not in $"),
        ("84.125亿 - 67.3亿", "亿元", "has a scale"),
    ],
)
def test_an_operand_or_a_unit_that_no_source_has_is_objected_to(expression, unit, objection):
    assert objection in derived(expression, unit).objection


def test_a_what_if_shows_what_it_assumes():
    result = derived("84.125亿 * 1.15", "元", assumed=[1.15])
    assert result.objection == ""
    assert result.passage.text.endswith("= ¥9,674,375,000 (assumed: 1.15)")


@given(
    st.text("0123456789+-*/^(). %亿eabs_[],'", max_size=24) | st.sampled_from(["9^9^9^9", "1/0", "exit(1)", "n0 + 1"])
)
def test_any_other_expression_has_a_finite_value_or_a_plain_error(expression):
    try:
        assert abs(derived(expression).fact.value) < float("inf")
    except ValueError as error:
        assert "expression" in str(error) or "calculated" in str(error)


def test_a_reply_gets_its_values_from_code_and_an_unsourced_one_supports_nothing():
    reply = with_calculations(texts_reply(1), [REPORT], "", "zh")
    rise = {"label": "增量", "expression": "84.125亿 - 67.3亿", "unit": "元"}
    invented = {"label": "目标", "expression": "312 * 1.5", "unit": ""}
    data = {"calculations": [rise, invented], "texts": ["增加[=1]元，目标[=2]家"]}
    with pytest.raises(ValueError, match=r"calculation 2: no source has 1\.5"):
        reply.read(data)
    written = reply.read(data)
    assert written.value == ["增加16.83亿元，目标468家"]
    assert objections(written.value[0], *written.passages) == ["468"]


def test_the_calculated_amounts_in_a_tables_column_share_one_scale():
    rows = Reply("Rows", object_schema({}), lambda data: data["rows"])
    reply = with_calculations(rows, [REPORT], "", "zh")
    amounts = [{"label": "增量", "expression": text, "unit": "元"} for text in ("84.125亿 - 67.3亿", "67.3亿 / 312")]
    written = reply.parse({"calculations": amounts, "rows": [["[=1]", "[=2]"], ["[=2]"]]})
    assert written.value == [["16.83亿元", "2157.1万元"], ["0.22亿元"]]


def findings_from(*written):
    passages = [REPORT.copy_with(text="Nothing of note."), REPORT]
    findings = findings_reply(passages, ask_count=2).read({"findings": list(written)})
    return findings.get(REPORT.id, []) if set(findings) <= {REPORT.id} else None


def test_an_invented_quotation_is_dropped_and_a_real_one_is_kept_on_its_own_page():
    real = {"source": 1, "quote": "in 2024  we had\n312 … stores", "statement": "312 stores", "ask": 2}
    altered = {"source": 2, "quote": "In 2024 we had 321 stores", "statement": "321 stores"}
    invented = {"source": 2, "quote": "The auditors resigned", "statement": "The auditors resigned"}
    trivial = {"source": 2, "quote": "The", "statement": "We were sued"}
    (finding,) = findings_from(altered, real, invented, trivial)
    assert (finding.statement, finding.ask) == ("312 stores", 2)


def test_a_finding_with_a_figure_that_its_page_lacks_gives_way_to_its_quotation():
    (finding,) = findings_from({"source": 2, "quote": "we had 312 stores", "statement": "There were 450 stores"})
    assert finding.statement == "In 2024 we had 312 stores."


@given(st.lists(st.integers(1, 400), max_size=30), st.integers(1, 600))
def test_every_passage_is_in_exactly_one_reading_that_fits(lengths, most_tokens):
    passages = [Passage(source=1, text=f"{index} " + "word " * length) for index, length in enumerate(lengths)]
    runs = in_runs(passages, most_tokens)
    assert [passage for run in runs for passage in run] == passages
    assert all(len(run) == 1 or 0 < tokens_of(run) <= most_tokens for run in runs)


def test_pages_are_named_as_ranges():
    pages = [REPORT.copy_with(place=f"p. {number}") for number in (3, 4, 5, 9, 11, 12)]
    assert describe_extent(pages) == "report.pdf, p. 3–5, 9, 11–12"


def test_an_address_ends_where_its_sentence_goes_on():
    text = "See https://a.example/x_(y), (http://b.example/?q=1&r=2). 根据https://c.example/p.html这篇文章。"
    assert web_addresses_in(text) == [
        "https://a.example/x_(y)",
        "http://b.example/?q=1&r=2",
        "https://c.example/p.html",
    ]


@pytest.mark.parametrize(
    ("quote", "source", "statement", "kept"),
    [
        ("电机", 1, "电机毛利率21.5%", ["电机毛利率21.5%"]),
        ("电机", 1, "电机毛利率99%", ["电机 | 21.5%"]),
        ("电池", 1, "电池毛利率21.5%", []),
        ("连接", 1, "连接毛利率38.2%", []),
        ("电机", 2, "电机毛利率21.5%", []),
        ("", 1, "电机毛利率21.5%", []),
    ],
)
def test_a_short_quotation_counts_only_as_a_whole_cell_of_the_passage_that_it_names(quote, source, statement, kept):
    table = REPORT.copy_with(text=" | 毛利率\n连接器 | 38.2%\n电机 | 21.5%")
    written = {"source": source, "quote": quote, "statement": statement}
    findings = findings_reply([table, REPORT], ask_count=0).read({"findings": [written]})
    assert [finding.statement for found in findings.values() for finding in found] == kept


def test_a_share_of_small_counts_rests_on_the_passage_that_has_both():
    passages = [REPORT.copy_with(text=text) for text in ("We have 6 vans.", "Of 12 firms, 6 kept the scheme.")]
    result = derive(Derivation(label="Kept it", expression="100 * 6 / 12", unit="%"), passages, "", "en")
    assert (result.fact.value, result.objection) == (50, "")
    assert result.passage.calculation.passages == [passages[1].id]


def test_a_zero_in_a_chart_needs_no_source():
    chart = {"kind": "chart", "categories": ["Kiosks", "Stores", "Vans"], "series": [{"values": [0, 312, 77]}]}
    claims = FigureCheck([REPORT], "", 2026).unsupported_claims(BlockSlide(title="Outlets", blocks=[chart]))
    assert [claim.figure.number for claim in claims] == [77]
