"""Answering one query: running it, and giving its rows the units and periods of the tables that they come from."""

from pptgraph.evidence.amounts import amount_in_full
from pptgraph.evidence.queries.calendar import Timeline
from pptgraph.evidence.queries.database import Database
from pptgraph.evidence.queries.expressions import number_in
from pptgraph.evidence.queries.facts import Fact, derived_facts, describe_series, timeline_with
from pptgraph.evidence.queries.query import Query, QueryError
from pptgraph.evidence.queries.results import QueryResult, TableVersion
from pptgraph.evidence.queries.shaping import shape
from pptgraph.evidence.queries.spans import evenly_compared_years
from pptgraph.evidence.queries.syntax import Node, nodes_in
from pptgraph.evidence.queries.table import Table
from pptgraph.evidence.queries.tracing import trace
from pptgraph.i18n import Phrase
from pptgraph.parts import Series
from pptgraph.text import join_nonempty

# A result with more values is stated without its shares and changes, which would crowd out other sources.
_MAX_VALUES_IN_DETAIL = 40


def answer_query(database: Database, query: Query, language: str) -> QueryResult:
    """The query's result, with its working in this language. Raises QueryError, which tells the model what to mend."""
    names, rows, tree = database.run(query.sql)
    assumed = {abs(assumption.value) for assumption in query.assumptions}
    quantities, tables = trace(tree, database.tables, assumed)
    if not tables:
        raise QueryError("it reads none of the tables")
    if len(quantities) != len(names):
        raise QueryError("name the columns in place of *")
    timelines = [timeline for table in tables for timeline in table.timelines]
    by, measures = shape(names, rows, quantities, timelines)

    labels = {label for measure in measures for label in (measure.split, *measure.values)}
    timelines = [timeline for table in tables for timeline in _timelines_as_read(database, query.sql, table, labels)]

    categories = list(measures[0].values)
    derived = derived_facts(measures, timelines)
    if len(categories) * len(measures) > _MAX_VALUES_IN_DETAIL:
        derived = [fact for fact in derived if fact.aspect == "total"]
    partial = _partial_periods(query.sql, labels, timelines)
    scope = _in_language(_scope(tables, partial), language)
    result = QueryResult(
        method=join_nonempty(_in_language(_working(query), language), scope),
        scope=scope,
        by=by,
        categories=categories,
        series=[Series(name=measure.name, values=list(measure.values.values())) for measure in measures],
        units=[measure.unit for measure in measures],
        is_in_own_order=timeline_with(categories, timelines) is not None,
        partial=list(partial),
        derived=derived + _given_numbers(query, tree),
        query=query,
        tables=[TableVersion(file=table.file, sheet=table.sheet.name, version=table.version) for table in tables],
    )
    lines = [result.method, *(describe_series(measure.name, result.facts) for measure in measures)]
    return result.model_copy(update={"text": "\n".join(lines)})


def _timelines_as_read(database: Database, sql: str, table: Table, labels: set[str]) -> list[Timeline]:
    """A year is not partial beside the same months of another."""
    even = evenly_compared_years(database, sql, table, labels)
    return [
        timeline._replace(partial={label: extent for label, extent in timeline.partial.items() if label not in even})
        for timeline in table.timelines
    ]


def _partial_periods(sql: str, labels: set[str], timelines: list[Timeline]) -> dict[str, Phrase]:
    """Those that the result shows, or that the query picks out."""
    return {
        label: extent
        for timeline in timelines
        for label, extent in timeline.partial.items()
        if label in labels or f"'{label}'" in sql
    }


def _working(query: Query) -> list[Phrase]:
    """For the notes: the model's words for the calculation, and each number that it assumes."""
    sentences = [
        Phrase("{sentence}.", sentence=words.rstrip(".。")) for words in [query.working or query.title] if words
    ]
    for assumption in query.assumptions:
        value = amount_in_full(assumption.value, "")
        sentences.append(Phrase("Assumed: {meaning} = {value}.", meaning=assumption.meaning, value=value))
    return sentences


def _scope(tables: list[Table], partial: dict[str, Phrase]) -> list[Phrase]:
    """What code knows of the calculation's limits."""
    sentences = []
    for span in dict.fromkeys(table.span for table in tables if table.span):
        covered = Phrase(
            "The column “{column}” runs from {first} to {last} ({count} periods).",
            column=span.column,
            first=span.first,
            last=span.last,
            count=span.period_count,
        )
        sentences.append(covered)
    for period, extent in partial.items():
        sentences.append(Phrase("{period} is partial: it has {extent}.", period=period, extent=extent))
    if len(files := dict.fromkeys(table.file for table in tables)) > 1:
        sentences.append(Phrase("From {files}.", files=", ".join(files)))
    return sentences


def _in_language(sentences: list[Phrase], language: str) -> str:
    return " ".join(sentence.on_slide(language) for sentence in sentences)


def _given_numbers(query: Query, tree: Node) -> list[Fact]:
    """A slide may repeat an assumption, which the notes show as one, and a threshold such as that of "over 1,000"."""
    comparisons = [node for node in nodes_in(tree) if node.get("class") in ("COMPARISON", "BETWEEN")]
    sides = [side for node in comparisons for side in node.values() if isinstance(side, dict) and "literal" in side]
    limits = [modifier["limit"] for modifier in tree["modifiers"] if "literal" in (modifier.get("limit") or {})]
    thresholds = dict.fromkeys(number for node in [*sides, *limits] if (number := number_in(node)))
    assumptions = [Fact(series=given.meaning, aspect="given", value=given.value) for given in query.assumptions]
    return assumptions + [Fact(aspect="given", value=threshold) for threshold in thresholds]
