"""Names that a model has left without their quotes."""

import random
from unittest.mock import Mock

import pytest

from pptgraph.evidence.queries.analyst import Analyst, DataQueries
from pptgraph.evidence.queries.query import Query
from pptgraph.evidence.queries.quoting import with_names_quoted
from tests.evidence.test_queries import database, values_of

SALES = "Region,Sales (USD),Net sales,Net sales tax\nNorth,120,100,7\nSouth,98,80,5\n"


@pytest.mark.parametrize(
    ("written", "quoted"),
    [
        ("sum(Sales (USD)), Region", 'sum("Sales (USD)"), Region'),
        ("Net sales tax / Net sales", '"Net sales tax" / "Net sales"'),
        ("\"Net sales\" = 'Net sales' OR Planet sales", "\"Net sales\" = 'Net sales' OR Planet sales"),
    ],
)
def test_only_whole_names_outside_quotes_are_quoted(written, quoted):
    assert with_names_quoted(written, database(sales=SALES).tables) == quoted


def test_quoting_adds_nothing_but_quotes_and_does_so_once():
    tables = database(sales=SALES).tables
    pieces = ["Net sales", "Net sales tax", "Sales (USD)", '"Net sales"', "'it''s Net sales'", "Region", "(", ","]
    chance = random.Random(1)
    for _ in range(100):
        sql = " ".join(chance.choices(pieces, k=6))
        quoted = with_names_quoted(sql, tables)
        assert quoted.replace('"', "") == sql.replace('"', "")
        assert with_names_quoted(quoted, tables) == quoted


def test_a_query_without_quotes_is_answered_and_stored_with_them():
    tables = database(sales=SALES)
    query = Query(title="Sales", sql="SELECT Region, sum(Sales (USD)) FROM sales GROUP BY Region")
    asker = Mock(ask=Mock(return_value=DataQueries(queries=[query])))

    (result,), failures = Analyst(asker, tables, tables.tables, "en").analyse("key", rounds=1)

    assert (values_of(result), failures) == ({"North": 120, "South": 98}, [])
    assert 'sum("Sales (USD)")' in result.query.sql
