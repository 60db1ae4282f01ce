"""CONTENT: for each slide, side by side, its text, data and notes; and its picture at the same time."""

from collections.abc import Mapping
from itertools import zip_longest

from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.slide_text import DAGGER, shown_content
from pptgraph.deck.slides import CONTENT_KINDS
from pptgraph.events import SlideEvent
from pptgraph.evidence.retrieval.research import Research
from pptgraph.i18n import Phrase
from pptgraph.nodes.refreshing.work import is_refreshing
from pptgraph.nodes.tasks.picture import PICTURE_TASK, PictureJob
from pptgraph.nodes.tasks.slide import SLIDE_TASK
from pptgraph.nodes.tasks.slide_job import SlideEvidence, SlideJob
from pptgraph.planning.plan import FRAME_KINDS, PlannedSlide
from pptgraph.richtext import plain
from pptgraph.runtime.node import Assignment, Parallel, StateNode
from pptgraph.runtime.state import (
    CLEAR,
    Json,
    State,
    brief_of,
    current_slides,
    made_picture,
    plan_as_json,
    plan_in,
    written_slides,
)
from pptgraph.runtime.step import Step
from pptgraph.text import join_nonempty, truncate

# How many titles a writer sees on each side of its own.
_TITLES_AROUND_A_NEW_SLIDE = 6
_TITLES_AROUND_A_REWRITE = 1
_TITLES_FOR_A_SUMMARY = 30
_MAX_CONTENT_LENGTH = 600


def begin(state: State, step: Step) -> State:
    """Announce the slides that are ready. The others are then written."""
    plan = plan_in(state)
    for number, planned in enumerate(plan, 1):
        if not _is_missing(planned, state):
            title = plain(state["written"].get(planned.id, {}).get("title", planned.title))
            step.emit(SlideEvent(type="slide", number=number, total=len(plan), kind=planned.kind, title=title))
    research = step.research(state["research"])
    return {
        "faults": CLEAR,
        "own_words": step.blobs.save(brief_of(state).user_text.encode()),
        "has_sources": bool(research.sources),
        "plan": plan_as_json(_with_passages_of_the_others(plan, state, research)),
    }


def missing_tasks(state: State) -> list[Assignment]:
    plan = plan_in(state)
    brief = brief_of(state).for_parallel_task()
    spoken_slides = [planned for planned in plan if planned.kind not in FRAME_KINDS and not planned.appendix]
    is_correcting = any(planned.correction for planned in plan)
    slides = current_slides(state)
    tasks = []
    for index, planned in enumerate(plan):
        if _is_missing(planned, state):
            job = SlideJob(
                brief=brief,
                planned=planned,
                neighbours=_neighbours(plan, index, slides),
                ends_chapter=_ends_chapter(plan, index),
                spoken_words=0 if planned.appendix else brief.spoken_words(len(spoken_slides)),
                number=index + 1,
                total=len(plan),
                research=state["research"],
                user_text=state["own_words"],
            )
            tasks.append(SLIDE_TASK.assign(planned.id, job))
        if planned.picture and not made_picture(state, planned.id) and not is_correcting:
            tasks.append(PICTURE_TASK.assign(f"picture {planned.id}", PictureJob(brief=brief, planned=planned)))
    # Pictures take longest, and so go first.
    return sorted(tasks, key=lambda task: task.node_name != PICTURE_TASK.name)


def join(state: State, step: Step) -> State:
    """Add what the writers have calculated to the research.

    A missing slide is a failure. A missing picture is none, and nor is a correction: the draft then stays.
    """
    for planned in plan_in(state):
        if (failure := state["faults"].get(planned.id)) and not planned.correction:
            return {"failure": failure}
    keys = [key for task_key, key in sorted(state["found"].items()) if task_key.startswith(SLIDE_TASK.name)]
    passages = [passage for key in keys for passage in step.load(SlideEvidence, key).passages]
    update: State = {"written": state["written"] | _with_old_figures_marked(state)} if is_refreshing(state) else {}
    if passages:
        update["research"] = step.save(step.research(state["research"]).with_passages(passages))
    return update


CONTENT = StateNode(
    "CONTENT", Phrase("Writing the slides"), begin, Parallel((SLIDE_TASK, PICTURE_TASK), missing_tasks, join)
)


def _with_old_figures_marked(state: State) -> Json:
    """A title that the user typed vouches for its own figures, so its slide's writer has dropped their daggers."""
    written = written_slides(state)
    marked = {}
    for planned in plan_in(state):
        old, new = planned.slide, written.get(planned.id)
        if old and new and planned.title_fixed and DAGGER in old.title:
            in_title = [words for words in old.unverified if words.rstrip("…") in plain(old.title)]
            unverified = list(dict.fromkeys([*in_title, *new.unverified]))
            marked[planned.id] = new.copy_with(title=old.title, unverified=unverified).model_dump()
    return marked


def _is_missing(planned: PlannedSlide, state: State) -> bool:
    return planned.needs_writing and planned.id not in state["written"]


def _with_passages_of_the_others(plan: list[PlannedSlide], state: State, research: Research) -> list[PlannedSlide]:
    """A summary or a conclusion of slides that exist is given the passages that they quote, the first of each first."""
    if not any(planned.draws_on_the_others and _is_missing(planned, state) for planned in plan):
        return plan
    quoted = [research.quoted_passages(slide.quotes) for slide in current_slides(state).values()]
    ids = [passage.id for turn in zip_longest(*quoted) for passage in turn if passage]
    return [
        planned.copy_with(passages=list(dict.fromkeys([*planned.passages, *ids])))
        if planned.draws_on_the_others and _is_missing(planned, state)
        else planned
        for planned in plan
    ]


def _neighbours(plan: list[PlannedSlide], index: int, slides: Mapping[str, BaseSlide]) -> list[str]:
    """The titles around it. A slide that may have to sum the others up, or differ from them, sees what they show."""
    planned = plan[index]
    sees_content = planned.draws_on_the_others or planned.slide is None or bool(planned.correction)
    if planned.kind == "cover" or planned.draws_on_the_others:
        reach = _TITLES_FOR_A_SUMMARY
    else:
        reach = _TITLES_AROUND_A_NEW_SLIDE if sees_content else _TITLES_AROUND_A_REWRITE
    lines = []
    for other in plan[max(0, index - reach) : index + reach + 1]:
        slide = slides.get(other.id)
        title = plain(slide.title if slide and other is not planned else other.title)
        content = shown_content(slide) if slide and sees_content and other.kind not in FRAME_KINDS else ""
        if other is planned:
            lines.append(f"- (yours) {title}")
        elif title:  # A summary's writer needs the ids, to link each finding to its slide.
            may_be_linked = "summary" in planned.forms and other.kind not in FRAME_KINDS
            label = f"(id {other.id}) {title}" if may_be_linked else title
            lines.append(join_nonempty(f"- {label}", truncate(content, _MAX_CONTENT_LENGTH), by=" // "))
    return lines


def _ends_chapter(plan: list[PlannedSlide], index: int) -> bool:
    if plan[index].draws_on_the_others:
        return False
    later_content = [planned for planned in plan[index + 1 :] if planned.kind in CONTENT_KINDS]
    return not later_content or later_content[0].chapter != plan[index].chapter
