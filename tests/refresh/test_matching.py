"""Which file replaces which, and which column is which."""

import pytest

from pptgraph.evidence.queries.database import database_of
from pptgraph.evidence.refreshing.columns import pair_tables
from pptgraph.evidence.refreshing.pairing import pair_files
from pptgraph.evidence.refreshing.questions import NONE_OF_THEM, Unsettled
from tests.refresh.carrying import document, sales

Q1 = ("2025-Q1", {"North": 120, "South": 85, "West": 40})
Q2 = ("2025-Q2", {"North": 131, "South": 97, "West": 52})
STAFF = "Team,People\nDesign,4\nSupport,9"
OLD = {
    "sales": document(sales(Q1)),
    "staff": document(STAFF, "staff.csv"),
    "memo": document("Churn is low.", "memo.md"),
}


@pytest.mark.parametrize(
    ("text", "name", "replaced"),
    [(STAFF, "Sales.csv", "sales"), (sales(Q2), "export (2).csv", "sales"), ("Prices rose.", "june.txt", "memo")],
)
def test_a_file_replaces_that_of_its_name_its_columns_or_its_kind(text, name, replaced):
    assert pair_files(OLD, {"new": document(text, name)}, {}) == {replaced: "new"}


def test_a_table_like_no_other_is_asked_about():
    new = {"new": document("Shop,Visits\nA,1\nB,2", "visits.csv")}
    with pytest.raises(Unsettled) as unsettled:
        pair_files(OLD, new, {})
    (question,) = unsettled.value.questions
    assert question.options == ["sales.csv", "staff.csv"]
    assert pair_files(OLD, new, {question.key: "staff.csv"}) == {"staff": "new"}
    assert pair_files(OLD, new, {question.key: NONE_OF_THEM}) == {}


def renamed_in(text, needed=("quarter", "region", "sales")):
    old, new = database_of({"old": OLD["sales"]}), database_of({"new": document(text)})
    (pair,) = pair_tables(old.tables, new.tables, {"old": "new"}, {"sales": set(needed)}, {})
    return pair.renamed


def test_a_column_with_the_same_cells_or_letters_is_the_same():
    longer = sales(Q1, Q2, columns="Quarter,Area,Turnover,Cost")
    assert renamed_in(longer) == {"Region": "Area", "Sales": "Turnover"}
    assert renamed_in(sales(Q2, columns="Period,Region,SALES_,Cost")) == {"Quarter": "Period", "Sales": "SALES_"}


def test_a_column_of_other_numbers_is_asked_about_only_if_the_deck_uses_it():
    other = sales(Q2, columns="Quarter,Region,Returns,Cost")
    with pytest.raises(Unsettled) as unsettled:
        renamed_in(other)
    assert unsettled.value.questions[0].options == ["Returns", "Cost"]
    assert renamed_in(other, needed=["cost"]) == {}
