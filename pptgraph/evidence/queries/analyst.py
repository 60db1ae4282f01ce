"""The rounds in which the model questions the user's tables: it sees each result or error, and may ask again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import Field

from pptgraph.errors import ServiceError
from pptgraph.evidence.queries.answering import answer_query
from pptgraph.evidence.queries.database import Database
from pptgraph.evidence.queries.query import Query, QueryError
from pptgraph.evidence.queries.quoting import with_names_quoted
from pptgraph.evidence.queries.results import QueryResult
from pptgraph.evidence.queries.table import Table
from pptgraph.evidence.retrieval.ranking import terms
from pptgraph.models import FrozenModel
from pptgraph.planning.brief import Brief
from pptgraph.replies.asking import Asker
from pptgraph.replies.schema import reply_of
from pptgraph.text import estimate_tokens

MAX_ROUNDS = 3
_MAX_QUERIES_A_ROUND = 12
_SHARE_OF_A_PROMPT_FOR_TABLES = 0.35


class DataQueries(FrozenModel):
    queries: list[Query] = Field([], max_length=_MAX_QUERIES_A_ROUND)
    withdrawn: list[int] = Field([], description="the numbers of earlier results that proved wrong or misleading")
    asks_again: bool = Field(False, description="true if you need to see these results in order to ask further")


class FailedQuery(NamedTuple):
    query: Query
    error: str


class Analysis(NamedTuple):
    results: list[QueryResult]
    failures: list[FailedQuery]
    """Those of the last round, which the model had no chance to mend."""


@dataclass(frozen=True)
class Analyst:
    """A query may read any table of the database. The model is shown the `tables`."""

    asker: Asker
    database: Database
    tables: Sequence[Table]
    language: str
    brief: Brief | None = None
    known: Sequence[QueryResult] = ()
    """Results that the deck has already, so that they are neither asked for again nor defined in another way."""
    texts: Sequence[str] = ()
    """What the user's other files say, the most relevant first: targets, one-off items, claims to test."""

    def analyse(self, key: str, wanted: str = "", rounds: int = MAX_ROUNDS, slides: Sequence[str] = ()) -> Analysis:
        """The results for what is `wanted`; or, if that is empty, for the whole deck that the brief describes.

        `slides` are the texts of those that the question is about. Raises ServiceError if the first call fails, or a
        later one for a cause that would stop any call.
        """
        results: list[QueryResult] = []
        failures: list[FailedQuery] = []
        for number in range(1, rounds + 1):
            try:
                questions = self.asker.ask(
                    "analyse",
                    reply_of(DataQueries),
                    f"{key} round {number}",
                    passages=results,
                    tables=[table.description for table in self.tables],
                    notes=self.database.notes,
                    known=self.known,
                    texts=self.texts,
                    brief=self.brief,
                    wanted=wanted,
                    slides=slides,
                    failures=failures,
                    round=number,
                    rounds=rounds,
                    language=self.language,
                )
            except ServiceError as error:
                if number == 1 or not error.is_about_the_request:
                    raise
                break
            kept = [result for position, result in enumerate(results, 1) if position not in questions.withdrawn]
            new_results, failures = self._answer(questions.queries)
            results = list({result.text: result for result in [*kept, *new_results]}.values())
            if not failures and not (questions.asks_again and new_results):
                break
        return Analysis(results, failures)

    def _answer(self, queries: list[Query]) -> Analysis:
        analysis = Analysis([], [])
        for query in queries:
            try:
                analysis.results.append(self._result_of(query))
            except QueryError as error:
                analysis.failures.append(FailedQuery(query, str(error)))
        return analysis

    def _result_of(self, query: Query) -> QueryResult:
        """A query that fails is tried again with its names in quotes. One that works means what it says."""
        try:
            return answer_query(self.database, query, self.language)
        except QueryError:
            quoted_sql = with_names_quoted(query.sql, self.database.tables)
            if quoted_sql == query.sql:
                raise
            return answer_query(self.database, query.copy_with(sql=quoted_sql), self.language)


def table_groups(tables: Sequence[Table], prompt_tokens: int) -> list[list[Table]]:
    """The tables in as few runs as will each fit one prompt, so that neighbours can be joined."""
    groups: list[list[Table]] = []
    room = 0.0
    for table in tables:
        tokens = estimate_tokens("\n".join(table.description))
        if tokens > room:
            groups.append([])
            room = prompt_tokens * _SHARE_OF_A_PROMPT_FOR_TABLES
        groups[-1].append(table)
        room -= tokens
    return groups


def tables_about(subject: str, tables: Sequence[Table], prompt_tokens: int) -> list[Table]:
    """As many tables as fit one prompt: those that have most of the subject's words, and of equals the latest."""
    wanted_terms = set(terms(subject))
    latest_first = tables[::-1]
    ranked = sorted(latest_first, key=lambda table: -len(wanted_terms & set(terms(" ".join(table.description)))))
    return next(iter(table_groups(ranked, prompt_tokens)), [])
