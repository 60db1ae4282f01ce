"""Running a stored query on the new tables: under their names, and for the periods that are now the latest."""

import calendar
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date

from pptgraph.evidence.queries.answering import answer_query
from pptgraph.evidence.queries.database import Database
from pptgraph.evidence.queries.query import Query, QueryError
from pptgraph.evidence.queries.results import QueryResult
from pptgraph.evidence.queries.table import quoted_name, quoted_text
from pptgraph.evidence.refreshing.columns import TablePair
from pptgraph.evidence.refreshing.period_names import MONTH, period_of
from pptgraph.evidence.refreshing.period_wording import PeriodMoves
from pptgraph.evidence.refreshing.periods import Advance, advances_of
from pptgraph.models import FrozenModel

_TOKEN = re.compile(
    r"""
      '(?P<text>(?:[^']|'')*)'
    | "(?P<name>(?:[^"]|"")+)"
    | (?P<year>(?<![\w.])\d{4}(?![\w.]))
    | (?P<word>(?<!\w)[^\W\d]\w*+)(?!\s*[('])    # neither a function nor the type of a literal
    """,
    re.VERBOSE,
)
_LAST_LIMIT = re.compile(r"(?i)\s+LIMIT\s+\d+\s*;?\s*$")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_MONTHS_IN_A_YEAR = 12


class Rerun(FrozenModel):
    """What became of one result."""

    passage: str = ""
    """The id of the new result's passage."""
    series: dict[str, str] = {}
    """The new name of each series that has one."""
    moves: dict[str, str] = {}
    """The periods that the query picks, and that have moved on."""
    pinned: list[str] = []
    """Those that it picks as before."""
    advances: list[Advance] = []


class _NewNames:
    """Those of tables and of columns, by the old ones in lower case. A table may be called as one of its columns is."""

    def __init__(self, pairs: Sequence[TablePair]) -> None:
        self.tables = {pair.old.name.lower(): pair.new.name for pair in pairs}
        self.columns = {old.lower(): new for pair in pairs for old, new in pair.new_names.items()}
        self._old_columns = {field.name.lower() for pair in pairs for field in pair.old.fields}

    def of(self, token: re.Match[str]) -> str | None:
        """None if it stays as it is."""
        name = _name_of(token).lower()
        stands_as_a_table = _word_before(token) in ("FROM", "JOIN") or token.string.startswith(".", token.end())
        is_a_table = name in self.tables and (stands_as_a_table or name not in self._old_columns)
        new_name = self.tables[name] if is_a_table else self.columns.get(name)
        return None if new_name is None or new_name.lower() == name else new_name


def names_in(sql: str) -> set[str]:
    """Every name of a table or a column that it may have, in lower case."""
    return {_name_of(token).lower() for token in _TOKEN.finditer(sql)} - {""}


def rerun(
    result: QueryResult, pairs: Sequence[TablePair], database: Database, language: str
) -> tuple[QueryResult, Rerun]:
    """The new result, from the tables that succeed those which the query read. Raises QueryError if there is none.

    A label of the query's own, such as 'Back to 2024', moves too. A query that gives nothing for the new periods is
    run for its old ones.
    """
    assert result.query is not None
    advances = [advance for pair in pairs for advance in advances_of(pair)]
    names = _NewNames(pairs)
    picked = {_literal_of(token) for token in _TOKEN.finditer(result.query.sql)} - {""}
    moves = {old: new for advance in advances for old, new in advance.moves_in_a_query(picked).items()}
    moves |= _moved_dates(picked, advances)
    periods = {label for pair in pairs for timeline in pair.old.timelines for label in timeline.labels}
    cells = {cell for pair in pairs for field in pair.old.fields if field.kind != "number" for cell in field.values}

    def run(moves: dict[str, str]) -> tuple[QueryResult, Rerun]:
        assert result.query is not None
        wording = PeriodMoves(_with_periods_of_dates(moves, advances), language=language)
        own_labels = {label: wording.moved(label) for label in picked - cells if not _DATE.fullmatch(label)}
        literals = {label: moved for label, moved in own_labels.items() if moved != label} | moves
        query = _rewritten(result.query, names, literals, wording, advances)
        new = answer_query(database, query, language)
        if _misses_the_latest(result, new, advances):
            with suppress(QueryError):
                new = answer_query(database, query.copy_with(sql=_LAST_LIMIT.sub("", query.sql)), language)
        series = _new_series_names(result, new, names.columns, wording)
        pinned = sorted(picked & periods - moves.keys())
        return new, Rerun(series=series, moves=dict(wording.labels), pinned=pinned, advances=advances)

    with suppress(QueryError):
        return run(moves)
    return run({})


def _name_of(token: re.Match[str]) -> str:
    return (token["name"] or "").replace('""', '"') or token["word"] or ""


def _literal_of(token: re.Match[str]) -> str:
    return (token["text"] or "").replace("''", "'") or token["year"] or ""


def _rewritten(
    query: Query, names: _NewNames, moves: Mapping[str, str], wording: PeriodMoves, advances: Sequence[Advance]
) -> Query:
    """A name that the query gives to a column, such as "Sales 2025", moves with its period."""
    aliases = {_name_of(token) for token in _TOKEN.finditer(query.sql) if _word_before(token) == "AS"}

    def rewrite(token: re.Match[str]) -> str:
        name, literal = _name_of(token), _literal_of(token)
        if literal in moves:
            return moves[literal] if token["year"] else quoted_text(moves[literal])
        if new_name := names.of(token):
            return quoted_name(new_name)
        if name in aliases and wording.moved(name) != name:
            return quoted_name(wording.moved(name))
        return token[0]

    with_spans = PeriodMoves(wording.labels, advances, wording.language)
    return query.copy_with(
        sql=_TOKEN.sub(rewrite, query.sql), title=with_spans.moved(query.title), working=with_spans.moved(query.working)
    )


def _word_before(token: re.Match[str]) -> str:
    word = re.search(r"([A-Za-z]+)\s*$", token.string[: token.start()])
    return word[1].upper() if word else ""


def _moved_dates(picked: set[str], advances: Sequence[Advance]) -> dict[str, str]:
    """Dates move by as many months as the table has, if they reach its latest month and do not just span it."""
    dates = sorted(text for text in picked if _DATE.fullmatch(text))
    for advance in advances:
        first, old, new = (period_of(label) for label in (advance.old[0], advance.old[-1], advance.new[-1]))
        if not (dates and first and old and new and old.months == MONTH and old.year and new.year):
            continue
        if dates[-1] < f"{old.year}-{old.number:02}":
            continue
        months = (new.year - old.year) * _MONTHS_IN_A_YEAR + new.number - old.number
        spans_the_table = len(dates) == 2 and dates[0] <= f"{first.year}-{first.number:02}-01" and first != old
        with suppress(ValueError):
            return {text: _months_later(text, months) for text in (dates[1:] if spans_the_table else dates)}
    return {}


def _months_later(iso_date: str, months: int) -> str:
    day = date.fromisoformat(iso_date)
    year, month_index = divmod(day.year * _MONTHS_IN_A_YEAR + day.month - 1 + months, _MONTHS_IN_A_YEAR)
    length = calendar.monthrange(year, month_index + 1)[1]
    is_last_day = day.day == calendar.monthrange(day.year, day.month)[1]
    return date(year, month_index + 1, length if is_last_day else min(day.day, length)).isoformat()


def _with_periods_of_dates(moves: dict[str, str], advances: Sequence[Advance]) -> dict[str, str]:
    """Words name the latest month or quarter where the query has its dates."""
    if not any(map(_DATE.fullmatch, moves)):
        return moves
    latest = {old: new for advance in advances for old, new in advance.moves(advance.old).items()}
    return latest | moves


def _misses_the_latest(old: QueryResult, new: QueryResult, advances: Sequence[Advance]) -> bool:
    """A LIMIT that had room for every period would now cut off the new ones."""
    return any(old.categories == advance.old and advance.new[-1] not in new.categories for advance in advances)


def _new_series_names(
    old: QueryResult, new: QueryResult, names: Mapping[str, str], wording: PeriodMoves
) -> dict[str, str]:
    new_names = [series.name for series in new.series]
    renamed = {}
    for series in old.series:
        column, comma, split = series.name.partition(", ")
        name = names.get(series.name.lower()) or names.get(column.lower(), column) + comma + split
        if (name := wording.moved(name)) in new_names and name != series.name:
            renamed[series.name] = name
    return renamed
