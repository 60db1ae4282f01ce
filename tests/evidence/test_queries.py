"""Queries: what they may not do, and the units, periods and figures that travel with their results."""

from pathlib import Path

import duckdb
import pytest

from pptgraph.evidence.amounts import amount_in_full, amount_in_short
from pptgraph.evidence.checking.quotations import quotations_from
from pptgraph.evidence.queries.answering import answer_query
from pptgraph.evidence.queries.database import Database, database_of
from pptgraph.evidence.queries.query import Query, QueryError
from pptgraph.evidence.queries.showing import as_chart, as_table
from pptgraph.evidence.queries.table import named_tables
from pptgraph.evidence.retrieval.passages import Passage
from pptgraph.evidence.sheet import Column, Sheet
from tests.documents import read

ORDERS = """Region,Date,Sales,Cost,Units
North,2024-11-01,$100,$60,10
South,2024-12-01,$50,$70,4
North,2025-01-01,$200,$90,20
South,2025-02-01,$80,$85,6
North,2025-03-01,$120,$50,12
North,2025-04-01,$300,$100,25
South,2025-05-01,$60,$70,5
South,2025-06-01,$140,$90,9
"""
STATEMENT = """$ thousand,FY25,FY24
Hardware,170,180
Services,90,60
Total revenue,260,240
Costs,200,190
Profit,60,50
"""


def database(**files):
    return database_of({name: read(f"{name}.csv", text) for name, text in (files or {"orders": ORDERS}).items()})


def ask(sql, within=None, **fields):
    return answer_query(within or database(), Query(title="Sales", sql=sql, **fields), "en")


def values_of(result):
    return dict(zip(result.categories, result.series[0].values, strict=True))


def derived(result, aspect):
    return {fact.category: round(fact.value, 2) for fact in result.derived if fact.aspect == aspect}


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT * FROM read_csv('secret.csv')",
        "SELECT * FROM 'secret.csv'",
        "SELECT sum(Sales), (SELECT content FROM read_text('secret.csv')) FROM orders",
        "SELECT * FROM glob('*')",
        "SELECT * FROM duckdb_settings()",
        "SELECT * FROM information_schema.tables",
        "SELECT current_setting('home_directory'), sum(Sales) FROM orders",
        "WITH orders AS (SELECT * FROM 'secret.csv') SELECT * FROM orders",
        "SELECT * FROM query('SELECT * FROM read_csv($$secret.csv$$)')",
    ],
)
def test_a_query_cannot_read_a_file_or_a_setting(sql):
    Path("secret.csv").write_text("Key,Value\nhidden,12345\n")
    with pytest.raises(QueryError) as refusal:
        ask(sql)
    assert "12345" not in str(refusal.value)


def test_the_database_itself_refuses_files_and_new_settings():
    """The second line of defence, behind the check of the syntax."""
    Path("secret.csv").write_text("Key\nhidden\n")
    connection = database()._load()
    for sql in ("FROM read_csv('secret.csv')", "COPY orders TO 'out.csv'", "SET enable_external_access = true"):
        with pytest.raises(duckdb.Error):
            connection.execute(sql)
    assert not Path("out.csv").exists()


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM orders",
        "DROP TABLE orders",
        "UPDATE orders SET Sales = 0",
        "INSERT INTO orders SELECT * FROM orders",
        "CREATE TABLE other AS SELECT 1",
        "SELECT sum(Sales) FROM orders; DELETE FROM orders",
        "COPY orders TO 'out.csv'",
        "ATTACH 'out.csv'",
        "SET memory_limit = '100GB'",
        "INSTALL httpfs",
    ],
)
def test_a_query_cannot_change_anything(sql):
    tables = database()
    with pytest.raises(QueryError):
        ask(sql, tables)
    assert values_of(ask("SELECT sum(Sales) FROM orders", tables)) == {"": 1050}
    assert not Path("out.csv").exists()


def cross_join(count):
    return ", ".join(f"orders t{number}" for number in range(count))


@pytest.mark.parametrize(
    ("sql", "limits", "message"),
    [
        (f"SELECT sum(t0.Sales * t15.Units / t7.Cost) FROM {cross_join(16)}", {"seconds": 0.2}, "ran for more than"),
        (f"SELECT median(t0.Sales * t9.Units / t5.Cost) FROM {cross_join(10)}", {"megabytes": 20}, "more than 20 MB"),
        (f"SELECT t0.Region, t1.Sales FROM {cross_join(3)}", {}, "more than 60 rows"),
        (
            "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT sum(n) FROM r",
            {},
            "recursive|no table",
        ),
        ("SELECT sum(Sales) FROM orders WHERE " + "Units > 0 AND " * 400 + "true", {}, "longer than"),
    ],
    ids=["time", "memory", "rows", "recursion", "length"],
)
def test_a_query_cannot_outlive_its_limits_and_the_next_one_runs(sql, limits, message):
    tables = Database(database().tables, **limits)
    with pytest.raises(QueryError, match=message):
        ask(sql, tables)
    assert values_of(ask("SELECT sum(Units) FROM orders", tables)) == {"": 91}


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT 42",
        "SELECT 42 AS Profit FROM orders LIMIT 1",
        "SELECT max(42) FROM orders",
        "SELECT sum(Sales) * 0 + 42 FROM orders",
        "SELECT sum(Sales) + 42 FROM orders",
        "SELECT sum(Sales) * 1.17 FROM orders",
        "SELECT sum(Sales) * (1 + 1 + 1) FROM orders",
        "SELECT sum(Sales) + '42'::DOUBLE FROM orders",
        "SELECT Region, CASE WHEN Region = 'North' THEN 42 ELSE sum(Sales) END FROM orders GROUP BY 1",
        "SELECT 'All', sum(Sales) FROM orders UNION ALL SELECT 'Plan', 4200",
        "WITH plan AS (SELECT 4200 AS target) SELECT max(target) FROM plan, orders",
        "SELECT sum(n) FROM (VALUES (42)) AS made(n), orders",
        "SELECT sum(Sales) + 2025 FROM orders",
    ],
)
def test_an_invented_number_does_not_pass_as_calculated(sql):
    with pytest.raises(QueryError, match=r"not from the tables|none of the tables|not calculated"):
        ask(sql)


def test_an_assumed_number_passes_and_is_shown_as_one():
    result = ask("SELECT sum(Sales) * 1.17 FROM orders", assumptions=[{"value": 1.17, "meaning": "the rise in prices"}])
    assert values_of(result) == {"": 1228.5}
    assert "Assumed: the rise in prices = 1.17." in result.method


def test_a_threshold_a_year_and_a_percentage_need_no_assumption():
    result = ask("SELECT 100 * sum(Cost) / sum(Sales) FROM orders WHERE Units > 15 AND year(Date) = 2025")
    assert (values_of(result), result.units) == ({"": 38}, ["%"])


def test_units_follow_a_calculation():
    result = ask(
        "SELECT sum(Sales - Cost) AS Profit, sum(Units) AS Sold, sum(Sales) / sum(Units) AS Price, "
        "100 * sum(Cost) / sum(Sales) - 100 * min(Cost) / min(Sales) AS Gap, "
        "sum(Cost) - min(Cost) * sum(Sales) / min(Sales) AS Saving FROM orders"
    )
    assert result.units == ["$", "", "$", "pp", "$"]


def test_an_amount_is_shown_so_that_rounding_it_again_is_right():
    assert [amount_in_full(value, "%") for value in (39.24917, 39.2381, 46.75)] == ["39.2492%", "39.24%", "46.75%"]


def test_series_of_one_name_from_two_results_are_told_apart_and_rounded_alike():
    tables = database(statement="Period,Hardware,Services\nFY24,$17740000,$5970000\nFY25,$17190000,$8630000\n")
    hardware, services = (
        answer_query(tables, Query(title=line, sql=f"SELECT Period, {line} AS Sales FROM statement"), "en")
        for line in ("Hardware", "Services")
    )
    assert as_table(hardware.with_series([services], [], 6), "en", is_swapped=True)["rows"] == [
        ["Hardware, Sales", "$17.74M", "$17.19M"],
        ["Services, Sales", "$5.97M", "$8.63M"],
    ]


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("SELECT sum(Sales / Units) FROM orders", "sums a rate"),
        ("SELECT sum(Sales) / 1000 FROM orders", "do not scale"),
        ("SELECT sum(Sales) + 100 * sum(Cost) / sum(Sales) FROM orders", r"adds \$ and %"),
        ("SELECT sum(Sales) FROM orders WHERE \"Date quarter\" < '2025-Q2'", "cannot be compared"),
        ("SELECT sum(Profit) FROM orders", "Profit"),
        ("SELECT Region, sum(Sales) AS Total sales FROM orders GROUP BY 1", "needs double quotes"),
    ],
)
def test_a_wrong_calculation_gets_an_error_that_says_what_to_mend(sql, message):
    with pytest.raises(QueryError, match=message):
        ask(sql)


def test_a_partial_period_is_named_and_no_growth_is_measured_from_it():
    result = ask('SELECT "Date quarter", sum(Sales) AS Sales FROM orders GROUP BY 1 ORDER BY 2 DESC')
    assert values_of(result) == {"2024-Q4": 150, "2025-Q1": 400, "2025-Q2": 500}
    assert derived(result, "growth") == {"2025-Q2": 25}
    assert "2024-Q4 is partial: it has only 2 of 3 months." in result.text
    assert "The column “Date” runs from 2024-11 to 2025-06 (8 periods)." in result.text
    assert as_chart(result, "column", "Total")["partial"] == ["2024-Q4"]
    assert as_table(result, "en")["rows"][0] == ["2024-Q4 (partial)", "$150"]


def test_a_column_for_each_period_gets_its_changes():
    quarter = """sum(Sales) FILTER ("Date quarter" = '{0}') AS "{0}" """
    result = ask(f"SELECT Region, {quarter.format('2025-Q1')}, {quarter.format('2025-Q2')} FROM orders GROUP BY 1")
    assert derived(result, "change") == {"North": -20, "South": 120, "": 100}
    assert {row[0]: row[-1] for row in as_table(result, "en")["rows"]} == {"North": "−6.3%", "South": "+150.0%"}


def test_a_headcount_is_not_summed_over_the_years_that_share_a_month():
    rows = [[f"{year}-0{month}-28", f"M{month}", 10.0] for year in (2024, 2025) for month in (1, 2)]
    months = Column(name="Month", kind="period", periods=[{"label": "M1"}, {"label": "M2"}])
    columns = [Column(name="Day", kind="date"), months, Column(name="Staff", kind="number", sums="within_a_period")]
    tables = Database(named_tables([("staff.csv", "", Sheet(name="", columns=columns, rows=rows))]))
    with pytest.raises(QueryError, match="cannot be summed"):
        ask("SELECT Month, sum(Staff) FROM staff GROUP BY 1", tables)
    assert len(ask('SELECT "Day month", sum(Staff) FROM staff GROUP BY 1', tables).categories) == 4


def test_groups_get_shares_unless_some_are_left_out_or_they_are_averages():
    by_region = "SELECT Region, {} FROM orders GROUP BY 1 ORDER BY 1"
    assert derived(ask(by_region.format("sum(Sales)")), "share") == {"North": 68.57, "South": 31.43}
    assert derived(ask(by_region.format("avg(Sales)")), "share") == {}
    assert derived(ask(by_region.format("sum(Sales)") + " LIMIT 2"), "share") == {}


def test_a_query_joins_files_and_its_result_names_their_versions():
    tables = database(orders=ORDERS, targets="Region,Target\nNorth,$800\nSouth,$300\n")
    result = ask(
        "SELECT Region, sum(Sales) - max(Target) AS Gap FROM orders JOIN targets USING (Region) GROUP BY 1 ORDER BY 1",
        tables,
    )
    assert values_of(result) == {"North": -80, "South": 30}
    assert [(table.file, table.version) for table in result.tables] == [
        ("orders.csv", "orders"),
        ("targets.csv", "targets"),
    ]


@pytest.mark.parametrize("columns", ["Hardware, Services", 'Hardware, Services, "Total revenue"'])
def test_a_statements_lines_make_a_bridge_between_its_years(columns):
    result = ask(f"SELECT Period, {columns} FROM statement", database(statement=STATEMENT))
    chart = as_chart(result, "waterfall", "Total")
    assert chart["categories"] == ["FY24", "Hardware", "Services", "FY25"]
    assert chart["series"] == [{"name": "", "unit": "$", "values": [240_000, -10_000, 30_000, 260_000]}]


def test_rows_that_lead_from_one_total_to_another_are_a_bridge():
    lines = {"Sales": "Sales", "Cost": "Cost", "Profit": "Sales - Cost"}
    result = ask(" UNION ALL ".join(f"SELECT '{name}', sum({amount}) FROM orders" for name, amount in lines.items()))
    chart = as_chart(result, "waterfall", "Total")
    assert (chart["series"][0]["values"], chart["totals"]) == ([1050, -615, 435], ["Sales", "Profit"])


def test_a_result_can_be_shown_with_its_series_as_the_groups():
    result = ask("SELECT Period, Hardware, Services FROM statement", database(statement=STATEMENT))
    chart = as_chart(result, "column", "Total", is_swapped=True)
    assert chart["categories"] == ["Hardware", "Services"]
    assert [(series["name"], series["values"]) for series in chart["series"]] == [
        ("FY24", [180_000, 60_000]),
        ("FY25", [170_000, 90_000]),
    ]
    assert as_table(result, "en", is_swapped=True) == {
        "columns": ["", "FY24", "FY25", "Change"],
        "rows": [["Hardware", "$180K", "$170K", "−5.6%"], ["Services", "$60K", "$90K", "+50.0%"]],
    }


@pytest.mark.parametrize(("months", "partial"), [("month(Date) >= 11", []), ("month(Date) >= 6", ["2024"])])
def test_a_year_is_partial_only_beside_a_longer_span(months, partial):
    dates = ["2024-11", "2024-12", *(f"2025-{month:02}" for month in range(1, 13))]
    orders = database(orders="Date,Sales\n" + "".join(f"{date}-01,${10 + n}\n" for n, date in enumerate(dates)))
    result = ask(f'SELECT "Date year", sum(Sales) AS Sales FROM orders WHERE {months} GROUP BY 1', orders)
    assert result.partial == partial
    assert bool(derived(result, "growth")) == (not partial)


def test_the_notes_quote_a_querys_working_without_its_rows():
    result = ask("SELECT Region, sum(Sales) AS Sales FROM orders GROUP BY 1", working="Sales summed by region")
    (quotation,) = quotations_from(Passage(source=1, text=result.text, result=result), [])
    assert quotation.text == "Sales summed by region. The column “Date” runs from 2024-11 to 2025-06 (8 periods)."


def test_a_share_of_an_assumed_budget_is_a_percentage():
    result = ask("SELECT 100 * sum(Sales) / 700 FROM orders", assumptions=[{"value": 700, "meaning": "the budget"}])
    assert result.units == ["%"]


def test_a_percentage_less_its_target_is_in_points():
    sql = "SELECT 100 * sum(Sales) / (SELECT sum(Sales) FROM orders) - 85 FROM orders"
    assert ask(sql, assumptions=[{"value": 85, "meaning": "the target"}]).units == ["pp"]


@pytest.mark.parametrize(
    ("column", "name", "unit"),
    [
        ('sum(Units) AS "Fees (USD)"', "Fees", "$"),
        ('sum(Units) / count(Units) AS "Fee (EUR)"', "Fee", "€"),
        ('sum(Sales) AS "Sales ($)"', "Sales", "$"),
        ('avg(Units) AS "一次解决率（%）"', "一次解决率", "%"),
        ('sum(Cost) / sum(Sales) AS "Cost (%)"', "Cost (%)", ""),
        ('sum(Sales) AS "Sales (EUR)"', "Sales (EUR)", "$"),
        ('sum(Units) AS "Units (net)"', "Units (net)", ""),
    ],
)
def test_a_unit_in_a_columns_name_goes_to_a_charts_values(column, name, unit):
    result = ask(f"SELECT Region, {column} FROM orders GROUP BY 1")
    assert result.units == [unit]
    assert as_chart(result, "column", "Total")["series"][0]["name"] == name


def test_series_that_only_their_units_tell_apart_keep_them():
    sql = 'SELECT Region, sum(Cost) AS "Cost ($)", 100 * sum(Cost) / sum(Sales) AS "Cost (%)" FROM orders GROUP BY 1'
    assert [series["name"] for series in as_chart(ask(sql), "combo", "Total")["series"]] == ["Cost ($)", "Cost (%)"]


@pytest.mark.parametrize(
    ("value", "peers", "text"),
    [(300_000, [], "30万元"), (305_000, [], "30.5万元"), (3.5e8, [], "3.5亿元"), (300_000, [125_000], "30.0万元")],
)
def test_an_amount_in_a_text_has_no_zero_that_its_column_does_not_need(value, peers, text):
    assert amount_in_short(value, "¥", "zh-CN", peers) == text
