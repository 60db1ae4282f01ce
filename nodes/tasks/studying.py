"""The second round of SEARCH: reading long material whole, and questioning the tables."""

from collections.abc import Sequence

from pydantic import BaseModel

from pptgraph.errors import ServiceError
from pptgraph.events import ProgressEvent
from pptgraph.evidence.queries.analyst import MAX_ROUNDS, Analyst, tables_about
from pptgraph.evidence.retrieval.passages import Finding, Passage
from pptgraph.evidence.retrieval.reading import describe_extent, findings_reply, in_runs, tokens_a_reading
from pptgraph.evidence.retrieval.research import Research
from pptgraph.i18n import Phrase
from pptgraph.models import FrozenModel
from pptgraph.planning.brief import Brief
from pptgraph.runtime.node import Task, TaskNode
from pptgraph.runtime.state import State
from pptgraph.runtime.step import Step
from pptgraph.text import truncate

_MAX_EXTENT_LENGTH = 80
_ROUNDS_FOR_A_QUESTION = 2
_KNOWN_RESULTS = 3
_MAX_TEXTS = 20


class Studied(BaseModel):
    """What one task adds to the research."""

    passages: list[Passage]
    """New ones, and old ones with their findings."""
    error: str = ""
    """Why the tables gave no result at all."""


class ReadingJob(FrozenModel):
    brief: Brief
    research: str
    passages: list[str]
    """Their ids."""
    wanted: str
    """The change that they are read for, if the deck exists."""
    number: int
    total: int


class AnalysisJob(FrozenModel):
    brief: Brief
    research: str
    tables: list[str]
    """The names of those that the model is shown."""


def read_part(task: Task[ReadingJob], step: Step) -> State:
    """The model reads a run of passages, and notes what bears on the deck."""
    job = task.job
    by_id = step.research(job.research).by_id
    part = [by_id[passage_id] for passage_id in job.passages]
    findings: dict[str, list[Finding]] = {}
    # It is one run, unless the service has meanwhile found such a prompt too long.
    for run in in_runs(part, tokens_a_reading(step.prompt_tokens)):
        reply = findings_reply(run, len(job.brief.asks))
        findings |= step.ask(
            "read_part", reply, f"{run[0].id} {len(run)}", part=run, brief=job.brief, wanted=job.wanted
        )

    extent = truncate(describe_extent(part), _MAX_EXTENT_LENGTH)
    progress = Phrase("Read part {number} of {total}: {extent}", number=job.number, total=job.total, extent=extent)
    step.emit(ProgressEvent(type="progress", state="SEARCH", message=progress.in_language(job.brief.reply_language)))
    passages = [by_id[passage_id].copy_with(findings=found) for passage_id, found in findings.items()]
    return {"found": {task.key: step.save(Studied(passages=passages))}}


def analyse_tables(task: Task[AnalysisJob], step: Step) -> State:
    """The model asks its questions in SQL, over several rounds."""
    brief = task.job.brief
    research = step.research(task.job.research)
    database = step.database(research)
    tables = [table for table in database.tables if table.name in task.job.tables]
    texts = _texts_about(" ".join([brief.topic, *brief.asks]), research)
    analyst = Analyst(step, database, tables, brief.language, brief, texts=texts)
    results, failures = analyst.analyse(task.key, rounds=1 if brief.options.quick else MAX_ROUNDS)
    error = failures[0].error if failures and not results else ""
    return {"found": {task.key: step.save(Studied(passages=list(map(research.passage_for, results)), error=error))}}


def ask_tables(
    step: Step, research: Research, brief: Brief, key: str, wanted: str, slides: Sequence[str] = ()
) -> list[Passage]:
    """The results for one further question, or none if the model cannot write its queries."""
    if not research.tables:
        return []
    database = step.database(research)
    tables = tables_about(wanted, database.tables, step.prompt_tokens)
    rounds = 1 if brief.options.quick else _ROUNDS_FOR_A_QUESTION
    known = [one.result for one in research.best_matches(wanted, len(research.passages)) if one.result][:_KNOWN_RESULTS]
    analyst = Analyst(step, database, tables, brief.language, brief, known, _texts_about(wanted, research))
    try:
        analysis = analyst.analyse(key, wanted, rounds, slides)
    except ServiceError as error:
        if error.is_about_the_request:
            return []
        raise
    return list(map(research.passage_for, analysis.results))


def _texts_about(subject: str, research: Research) -> list[str]:
    own_ids = {passage.id for passage in research.texts if not research.is_from_web(passage)}
    ranked = research.best_matches(subject, len(research.passages))
    return [passage.text for passage in ranked if passage.id in own_ids][:_MAX_TEXTS]


READING_TASK = TaskNode("reading", ReadingJob, (read_part,))
ANALYSIS_TASK = TaskNode("analysis", AnalysisJob, (analyse_tables,))
