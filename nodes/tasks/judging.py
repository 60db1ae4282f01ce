"""The tasks of CHECK: one slide against its sources, and the whole deck against the request."""

from pydantic import Field

from pptgraph.deck.slides import Slide
from pptgraph.evidence.checking.lineage import passages_behind
from pptgraph.evidence.checking.statements import statements_of
from pptgraph.evidence.checking.verdicts import verdicts_reply
from pptgraph.i18n.slide_labels import labels_for
from pptgraph.models import FrozenModel
from pptgraph.planning.brief import Brief
from pptgraph.replies.schema import reply_of
from pptgraph.runtime.node import Task, TaskNode
from pptgraph.runtime.state import State
from pptgraph.runtime.step import Step
from pptgraph.text import Line

# Besides those that the slide cites, so that a passage that says otherwise is seen too.
_FURTHER_PASSAGES = 3
_MIN_IMPORTANCE_FOR_A_REVIEW = 3
_MAX_LOOKED_FOR = 10
_MAX_FAULTS = 6
_MAX_REMARKS = 3


class JudgeJob(FrozenModel):
    brief: Brief
    slide: Slide
    research: str
    planned_passages: list[str] = []
    change: str = ""
    """What the user asked to have changed on it, if the deck existed."""


class ReviewJob(FrozenModel):
    brief: Brief
    slides: list[str]
    """What each one shows, in the order of the plan."""
    research: str


class AskAccount(FrozenModel):
    ask: int
    slides: list[int] = Field([], description="those that answer it, apart from a summary")
    missing: Line = Field("", description="what it lacks and why, in one sentence; or ''")


class DeckFault(FrozenModel):
    problem: Line = Field(description="in one sentence, naming any other slide by its title")
    slide: int
    remedy: Line = Field("", description="what that slide should show instead, with the facts to use")


class DeckReview(FrozenModel):
    asks: list[AskAccount] = []
    looked_for: list[Line] = Field(
        [], max_length=_MAX_LOOKED_FOR, description="each in at most 8 words; empty if there are no sources"
    )
    """Nothing reads it: a model that has written it down notices what is missing."""
    faults: list[DeckFault] = Field([], max_length=_MAX_FAULTS)
    to_tell: list[Line] = Field(
        [],
        max_length=_MAX_REMARKS,
        description="each claim of the user's own that the sources contradict, with both figures; usually empty",
    )


def judge_slide(task: Task[JudgeJob], step: Step) -> State:
    """The model judges each statement: is it the right subject, measure and period, and does a source say it?"""
    job = task.job
    research = step.research(job.research)
    our_own_remark = labels_for(job.brief.language).in_notes  # It ends the notes, so no statement's number changes.
    statements = [one.text for one in statements_of(job.slide) if not one.text.startswith(our_own_remark)]
    cited = [passage.id for passage in passages_behind(job.slide, research)]
    preferred = list(dict.fromkeys([*cited, *job.planned_passages]))
    places = len(preferred) + _FURTHER_PASSAGES * step.breadth(job.brief)
    verdicts = step.ask(
        "judge",
        verdicts_reply(len(statements), is_a_change=bool(job.change)),
        task.key,
        passages=research.passages_about(" ".join(statements), places, preferred),
        brief=job.brief,
        statements=statements,
        change=job.change,
        language=job.brief.reply_language,
    )
    return {"verdicts": {task.key: verdicts.copy_with(verdicts=verdicts.faults).model_dump()}}


def review_deck(task: Task[ReviewJob], step: Step) -> State:
    """The model reads the deck as its audience would, with the request and the main findings and results beside it.

    Material that was short enough to need no reading has no findings, and is shown itself.
    """
    job = task.job
    research = step.research(job.research)
    weighty = [one for one in research.passages if one.importance >= _MIN_IMPORTANCE_FOR_A_REVIEW or one.result]
    if not any(passage.findings for passage in research.passages):
        weighty = [*research.texts, *weighty]
    review = step.ask(
        "review_deck",
        reply_of(DeckReview),
        task.key,
        passages=weighty,
        as_findings=True,
        brief=job.brief,
        slides=job.slides,
    )
    return {"verdicts": {task.key: review.model_dump()}}


JUDGE_TASK = TaskNode("judge", JudgeJob, (judge_slide,))
REVIEW_TASK = TaskNode("deck_review", ReviewJob, (review_deck,))
