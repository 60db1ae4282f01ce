"""Studying what was gathered: which passages are read in which call, and which tables are analysed together."""

from collections.abc import Iterator

from pptgraph.evidence.queries.analyst import table_groups
from pptgraph.evidence.retrieval.choosing import choose_passages
from pptgraph.evidence.retrieval.passages import Passage
from pptgraph.evidence.retrieval.reading import describe_extent, in_runs, needs_reading, tokens_a_reading, tokens_of
from pptgraph.evidence.retrieval.research import Research
from pptgraph.i18n import Phrase
from pptgraph.models import FrozenModel
from pptgraph.nodes.research.outcomes import failures_of, key_for
from pptgraph.nodes.tasks.studying import ANALYSIS_TASK, READING_TASK, AnalysisJob, ReadingJob, Studied
from pptgraph.runtime.node import Assignment
from pptgraph.runtime.state import State, brief_of
from pptgraph.runtime.step import Step
from pptgraph.text import truncate

_MAX_ANALYSES = 6
_MAX_EXTENT_LENGTH = 300


class Study(FrozenModel):
    readings: list[list[str]] = []
    """For each call, the ids of its passages."""
    analyses: list[list[str]] = []
    """For each analysis, the names of its tables."""


def plan_study(state: State, step: Step, research: Research, earlier: Research) -> tuple[Study, list[Phrase]]:
    """The study of what is new in the research, and the warnings for what it leaves out.

    A change has no analysis: each of its slides asks the tables for itself.
    """
    to_read, unread = _to_read(state, step, research, earlier)
    readings = [[passage.id for passage in run] for run in in_runs(to_read, tokens_a_reading(step.prompt_tokens))]
    warnings = []
    if unread:
        extent = truncate(describe_extent(unread), _MAX_EXTENT_LENGTH)
        warnings.append(Phrase("Searched but not read, as it is beyond PPTGRAPH_READ_TOKENS: {extent}", extent=extent))

    tables = step.database(research).tables if research.tables and not state.get("edit") else []
    groups = [[table.name for table in group] for group in table_groups(tables, step.prompt_tokens)]
    if left_out := [name for group in groups[_MAX_ANALYSES:] for name in group]:
        names = truncate(", ".join(left_out), _MAX_EXTENT_LENGTH)
        warnings.append(Phrase("There are too many tables, so these were not analysed: {names}", names=names))
    return Study(readings=readings, analyses=groups[:_MAX_ANALYSES]), warnings


def tasks(state: State) -> Iterator[Assignment]:
    """The analyses come first, since each makes several calls in a row."""
    study = Study.model_validate(state["study"])
    brief = brief_of(state).for_parallel_task()
    for tables in study.analyses:
        analysis = AnalysisJob(brief=brief, research=state["research"], tables=tables)
        yield ANALYSIS_TASK.assign(key_for(ANALYSIS_TASK, tables), analysis)
    for number, ids in enumerate(study.readings, 1):
        reading = ReadingJob(
            brief=brief,
            research=state["research"],
            passages=ids,
            wanted=_wanted(state),
            number=number,
            total=len(study.readings),
        )
        yield READING_TASK.assign(key_for(READING_TASK, ids), reading)


def studied(state: State, step: Step) -> tuple[Research, list[Phrase]]:
    """The research with its findings and results, and the warnings for the tasks that gave none."""
    research = step.research(state["research"])
    outcomes = [step.load(Studied, state["found"][task.key]) for task in tasks(state) if task.key in state["found"]]
    errors = [failure["detail"] for failure in failures_of(state, ANALYSIS_TASK).values()]
    errors += [outcome.error for outcome in outcomes if outcome.error]
    warnings = [Phrase("A table could not be analysed ({detail}).", detail=error) for error in errors[:1]]

    if failures := failures_of(state, READING_TASK):
        readings = Study.model_validate(state["study"]).readings
        ids = [passage_id for ids in readings if key_for(READING_TASK, ids) in failures for passage_id in ids]
        extent = truncate(describe_extent([research.by_id[passage_id] for passage_id in ids]), _MAX_EXTENT_LENGTH)
        detail = next(iter(failures.values()))["detail"]
        warnings.append(Phrase("Searched but not read ({detail}): {extent}", detail=detail, extent=extent))
    return research.with_passages(passage for outcome in outcomes for passage in outcome.passages), warnings


def _to_read(state: State, step: Step, research: Research, earlier: Research) -> tuple[list[Passage], list[Passage]]:
    """What is to be read, and what is beyond the limit. A spreadsheet is queried instead."""
    brief = brief_of(state)
    spreadsheets = {file.name for file in research.tables}
    new = [one for one in research.passages if one.id not in earlier.by_id and one.title not in spreadsheets]
    if not needs_reading(tokens_of(new), step.prompt_tokens) or not brief.is_thorough:
        return [], []
    return choose_passages(step, new, step.services.settings.read_tokens, brief, _wanted(state))


def _wanted(state: State) -> str:
    return state["wanted"]["analysis"] if state.get("edit") else ""
