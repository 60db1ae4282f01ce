"""One chapter's outline: its slides' titles, blocks, points, evidence and picture ideas.

It is begun while the storyline is still arriving. A quick deck's long chapter is outlined in two halves.
"""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from langchain_core.runnables.config import ContextThreadPoolExecutor

from pptgraph.blocks.catalogue import FORMS
from pptgraph.deck.arrangements import USES
from pptgraph.errors import ServiceError
from pptgraph.evidence.retrieval.passages import Passage
from pptgraph.evidence.retrieval.research import Research, SearchHit
from pptgraph.evidence.retrieval.user_pictures import offered_pictures
from pptgraph.models import StoredModel
from pptgraph.nodes.research.outcomes import key_for
from pptgraph.nodes.search import web_has_answered
from pptgraph.planning.brief import Brief
from pptgraph.planning.budget import SlideBudget
from pptgraph.planning.first_plan import with_user_titles
from pptgraph.planning.menu import small_places, uses_on_offer
from pptgraph.planning.plan import PlannedSlide
from pptgraph.planning.replies import needed_for_outlines, outline_reply
from pptgraph.planning.storyline import Chapter, SlideSketch, StoredStoryline
from pptgraph.planning.user_outline import UserSlide
from pptgraph.runtime.node import Task, TaskNode
from pptgraph.runtime.state import Json, State, brief_of, plan_as_json
from pptgraph.runtime.step import Step

_PASSAGES = 7
_PASSAGES_FROM_A_FOLLOW_UP = 4
# A passage that has been read is shown as its findings, which take less room.
_DIGESTS_TO_A_PLACE = 3
_MIN_SLIDES_TO_HALVE = 4


class ChapterJob(StoredModel):
    """The task's key is the chapter's index."""

    former_names = {"web_answers": "web_has_answered", "given": "user_slides"}

    brief: Brief
    storyline: StoredStoryline
    research: str
    web_has_answered: bool
    user_slides: list[UserSlide]
    redos: int = 0


class _Share(NamedTuple):
    """What one call outlines: the chapter's slides with these numbers, from these passages."""

    numbers: range
    passages: list[Passage]


def chapter_jobs(state: State, storyline: StoredStoryline) -> list[ChapterJob]:
    brief = brief_of(state)
    user_groups = brief.outline.groups
    return [
        ChapterJob(
            brief=brief.for_parallel_task(),
            storyline=storyline,
            research=state["research"],
            web_has_answered=web_has_answered(state),
            user_slides=user_groups[index] if user_groups else [],
            redos=state.get("redos", 0),
        )
        for index in range(len(storyline.chapters))
    ]


def begin_chapters(state: State, step: Step, storyline: StoredStoryline) -> None:
    """Begin the outlines, from a storyline that has as yet only the fields that they need."""
    for index, job in enumerate(chapter_jobs(state, storyline)):
        step.begin_early(_call_key(job, index), partial(_outline, job, index, step))


def outline_chapter(task: Task[ChapterJob], step: Step) -> State:
    """Outline one chapter. If no source supports it, one more web search is made for it first."""
    index = int(task.key)
    outline = step.take_up(_call_key(task.job, index), partial(_outline, task.job, index, step))
    return {"outlines": {task.key: outline}}


CHAPTER_TASK = TaskNode("chapter", ChapterJob, (outline_chapter,))


def _call_key(job: ChapterJob, index: int) -> str:
    """An outline that was begun early is of no use if the storyline has been corrected since."""
    shown = {*needed_for_outlines(job.brief.options.quick), "passages"}
    return key_for(CHAPTER_TASK, index, job.storyline.model_dump(include=shown))


def _outline(job: ChapterJob, index: int, step: Step) -> Json:
    chapter = job.storyline.chapters[index]
    research = step.research(job.research)
    supporting_ids = [passage for number, passage in enumerate(job.storyline.passages, 1) if number in chapter.sources]
    pages = []
    if not supporting_ids and job.web_has_answered and step.can_search(job.brief):
        pages = _follow_up_search(step, job, index)
        known_ids = set(research.by_id)
        research = research.extended([SearchHit(**page) for page in pages])
        supporting_ids = [key for key in research.by_id if key not in known_ids][:_PASSAGES_FROM_A_FOLLOW_UP]

    user_titles = [slide.title for slide in job.user_slides]
    subject = " ".join([chapter.title, chapter.point, chapter.covers, chapter.search, *user_titles])
    if job.brief.is_thorough:
        supporting_ids += [passage.id for passage in _evidence_for(chapter, research, subject)]
    places = (
        _PASSAGES * step.breadth(job.brief) * (_DIGESTS_TO_A_PLACE if research.findings_on(chapter.asks or [0]) else 1)
    )
    whole = _Share(range(1, chapter.slides + 1), research.passages_about(subject, places, supporting_ids))
    sketch = partial(_sketched, job, index, step, research)
    slides = _in_halves(whole, sketch) if _is_halved(job, chapter, step) else sketch(whole)
    pages_key = step.blobs.save(json.dumps(pages).encode()) if pages else None
    return {"slides": plan_as_json(with_user_titles(slides, job.user_slides)), "found": pages_key}


def _is_halved(job: ChapterJob, chapter: Chapter, step: Step) -> bool:
    gains_time = chapter.slides >= _MIN_SLIDES_TO_HALVE and step.services.settings.concurrency > 1
    return job.brief.options.quick and gains_time and not job.user_slides


def _in_halves(whole: _Share, sketch: Callable[[_Share], list[PlannedSlide]]) -> list[PlannedSlide]:
    """Neither half sees the other, so the passages are dealt out between them, if there is one for every slide.

    If they still come to the same title, the chapter is outlined again in one call.
    """
    middle = len(whole.numbers) // 2
    first, second = _Share(whole.numbers[:middle], whole.passages), _Share(whole.numbers[middle:], whole.passages)
    if len(whole.passages) >= len(whole.numbers):
        first, second = first._replace(passages=whole.passages[::2]), second._replace(passages=whole.passages[1::2])
    with ContextThreadPoolExecutor(2) as pool:
        earlier, later = pool.map(sketch, [first, second])
    if {slide.title for slide in earlier} & {slide.title for slide in later}:
        return sketch(whole)
    return earlier + later


def _sketched(job: ChapterJob, index: int, step: Step, research: Research, share: _Share) -> list[PlannedSlide]:
    chapter = job.storyline.chapters[index]
    pictures = offered_pictures(research, job.brief.options.images)
    is_small = step.has_small_prompts or job.brief.has_weak_model
    uses = uses_on_offer(len(pictures), step.can_illustrate(job.brief), is_small)
    can_ask_tables = bool(research.tables) and job.brief.is_thorough
    is_a_half = len(share.numbers) < chapter.slides
    outline = step.ask(
        "outline",
        outline_reply(len(share.numbers), list(uses), has_one_block=is_small, has_tables=can_ask_tables),
        f"{_call_key(job, index)} from {share.numbers[0]}" if is_a_half else _call_key(job, index),
        passages=share.passages,
        as_findings=True,
        brief=job.brief,
        storyline=job.storyline,
        index=index,
        numbers=share.numbers,
        slide_budget=SlideBudget.for_brief(job.brief, len(research.sources)),
        user_slides=job.user_slides,
        pictures=pictures,
        kinds=uses,
        arrangements={} if is_small else USES,
        small_places=small_places(list(uses)),
    )
    return [_planned(sketch, chapter, share.passages) for sketch in outline.slides]


def _evidence_for(chapter: Chapter, research: Research, subject: str) -> list[Passage]:
    """The findings on the asks that the chapter answers; then the results and other findings, best match first."""
    ranked = research.best_matches(subject, len(research.passages))
    return research.findings_on(chapter.asks) + [passage for passage in ranked if passage.result or passage.findings]


def _follow_up_search(step: Step, job: ChapterJob, index: int) -> list[dict[str, str]]:
    """The pages found, or none if the search fails."""
    chapter = job.storyline.chapters[index]
    query = f"{job.brief.topic} {chapter.search or chapter.point}"
    # A retry after FAILED wants new words from the model, but not this search again. Only a redo changes the query.
    paid_call = replace(step, attempt=job.redos).paid_call(f"follow-up {key_for(CHAPTER_TASK, index, query)}")
    try:
        return step.services.search.find_pages(paid_call, query)
    except ServiceError:
        return []


def _planned(sketch: SlideSketch, chapter: Chapter, passages: list[Passage]) -> PlannedSlide:
    passage_ids = [passage.id for number, passage in enumerate(passages, 1) if number in sketch.sources]
    fields = sketch.model_dump(include={"kind", "title", "point", "to_calculate", "picture"})
    planned = PlannedSlide(**fields, passages=passage_ids, search=chapter.search)
    beside = [form for form in sketch.beside if form in FORMS]
    # Where it would stand alone, a picture keeps the remarks that come with its kind.
    if sketch.kind not in FORMS or (sketch.kind == "picture" and not beside):
        return planned
    return planned.showing([sketch.kind, *beside], sketch.arrangement)
