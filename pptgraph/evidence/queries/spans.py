"""Whether a query compares a partial year with only the same months of the other years."""

import math

from pptgraph.evidence.queries.calendar import Timeline
from pptgraph.evidence.queries.database import Database
from pptgraph.evidence.queries.query import QueryError
from pptgraph.evidence.queries.table import Table, quoted_name, quoted_text


def evenly_compared_years(database: Database, sql: str, table: Table, labels: set[str]) -> set[str]:
    """The partial years whose missing months play no part: without them in any year, the result is the same.

    `labels` are those of the result.
    """
    timelines = {field.name: field.timeline for field in table.fields if field.timeline}
    even = set()
    for column in (field.name for field in table.fields if field.kind == "date"):
        years, months = timelines[f"{column} year"], timelines[f"{column} month"]
        named = [year for year in years.labels if year in labels or year in sql]
        for year in years.partial:
            is_compared = year in named and len(named) > 1
            has_whole_months = not any(month.startswith(year) for month in months.partial)
            if is_compared and has_whole_months:
                restricted = _within_months(sql, table, f"{column} month", _months_like_those_of(year, months))
                if _give_the_same_rows(database, sql, restricted):
                    even.add(year)
    return even


def _months_like_those_of(year: str, months: Timeline) -> list[str]:
    endings = tuple(month.removeprefix(year) for month in months.labels if month.startswith(year))
    return [month for month in months.labels if month.endswith(endings)]


def _within_months(sql: str, table: Table, column: str, months: list[str]) -> str:
    name = quoted_name(table.name)
    rows = f"SELECT * FROM {name} WHERE {quoted_name(column)} IN ({', '.join(map(quoted_text, months))})"
    return f"WITH {name} AS ({rows}) SELECT * FROM ({sql.strip().rstrip(';')}\n)"


def _give_the_same_rows(database: Database, sql: str, other_sql: str) -> bool:
    """Sums may differ in their last digits, since their terms are added in any order."""
    try:
        results = [sorted(database.run(one)[1], key=str) for one in (sql, other_sql)]
    except QueryError:
        return False
    cells, others = ([cell for row in rows for cell in row] for rows in results)
    return len(cells) == len(others) and all(map(_are_alike, cells, others))


def _are_alike(cell: object, other: object) -> bool:
    return math.isclose(cell, other) if isinstance(cell, float) and isinstance(other, float) else cell == other
