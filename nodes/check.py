"""CHECK: the model judges each new slide against its sources, and a new deck against the request, side by side.

Slides at fault go back to CONTENT once, and are judged again. What is then still wrong is marked. A check that cannot
be made is reported, and never fails the deck.
"""

from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.slide_text import shown_content
from pptgraph.editing.operations.rewriting import TRANSLATE_INSTRUCTION
from pptgraph.evidence.checking.figure_check import with_daggers
from pptgraph.i18n import Phrase
from pptgraph.nodes.tasks.judging import JUDGE_TASK, REVIEW_TASK, JudgeJob, ReviewJob
from pptgraph.nodes.verdicts import Doubt, doubts_on, judge_key, latest_review, review_key, verdicts_on
from pptgraph.planning.plan import FRAME_KINDS, PlannedSlide
from pptgraph.richtext import plain, prose_only
from pptgraph.roles import TextPath
from pptgraph.runtime.node import Assignment, Parallel, StateNode
from pptgraph.runtime.state import (
    CLEAR,
    State,
    brief_of,
    current_slides,
    pending_edit,
    plan_as_json,
    plan_in,
    written_slides,
)
from pptgraph.runtime.step import Step
from pptgraph.text import join_nonempty


def is_wanted(state: State) -> bool:
    return brief_of(state).is_thorough and bool(missing_tasks(state) or state.get("verdicts"))


def begin(state: State, step: Step) -> State:
    """Judge what has not been judged yet."""
    return {"faults": CLEAR}


def missing_tasks(state: State) -> list[Assignment]:
    brief = brief_of(state).for_parallel_task()
    plan = plan_in(state)
    slides = current_slides(state)
    edit = pending_edit(state)
    tasks = []
    for planned in filter(lambda planned: _is_judged(planned, state), plan):
        change = (planned.instruction or planned.point or edit.text) if edit else ""
        job = JudgeJob(
            brief=brief,
            slide=slides[planned.id],
            research=state["research"],
            planned_passages=planned.passages,
            change=change,
        )
        tasks.append(JUDGE_TASK.assign(judge_key(planned, state), job))
    if not edit:
        first_review = latest_review(state)
        is_second = _has_corrected(plan) and first_review is not None and bool(first_review.faults)
        lines = [_as_a_line(planned, slides.get(planned.id)) for planned in plan]
        review = ReviewJob(brief=brief, slides=lines, research=state["research"])
        tasks.insert(0, REVIEW_TASK.assign(review_key(is_second), review))
    return [task for task in tasks if task.key not in state.get("verdicts", {})]


def join(state: State, step: Step) -> State:
    """Send the slides at fault back, the first time. Otherwise mark what is still in doubt."""
    plan = plan_in(state)
    slides = current_slides(state)
    if not _has_corrected(plan):
        has_tables = bool(step.research(state["research"]).tables)
        plan = [_with_correction(number, planned, state, has_tables) for number, planned in enumerate(plan, 1)]
        if _has_corrected(plan):
            to_rewrite = dict.fromkeys(planned.id for planned in plan if planned.correction)
            return {"plan": plan_as_json(plan), "written": to_rewrite, "stage": "CONTENT"}

    marked = {}
    for planned in plan:
        if (verdicts := verdicts_on(planned, state)).faults:
            marked[planned.id] = _marked(slides[planned.id], doubts_on(slides[planned.id], verdicts))
    plan = [planned.copy_with(slide=marked.get(planned.id, planned.slide)) for planned in plan]
    written = {slide_id: slide.model_dump() for slide_id, slide in marked.items() if slide_id in state["written"]}
    return {"plan": plan_as_json(plan), "written": written} | _warn_of_failed_checks(state, step)


CHECK = StateNode(
    "CHECK",
    Phrase("Checking the deck"),
    begin,
    Parallel((JUDGE_TASK, REVIEW_TASK), missing_tasks, join),
    jumps_to=("CONTENT",),
)


def _has_corrected(plan: list[PlannedSlide]) -> bool:
    return any(planned.correction for planned in plan)


def _is_judged(planned: PlannedSlide, state: State) -> bool:
    """With no sources there is nothing to judge by, and a translation says nothing new."""
    is_new = (
        planned.id in state["written"]
        and planned.needs_writing
        and not planned.notes_only
        and planned.kind not in FRAME_KINDS
    )
    return is_new and state.get("has_sources", False) and planned.instruction != TRANSLATE_INSTRUCTION


def _as_a_line(planned: PlannedSlide, slide: BaseSlide | None) -> str:
    kind = " + ".join(planned.forms) or planned.kind
    return plain(f"({kind}) {slide.title} // {shown_content(slide)}" if slide else f"({kind})")


def _with_correction(number: int, planned: PlannedSlide, state: State, has_tables: bool) -> PlannedSlide:
    """The place with its draft and what is to be mended in it; or unchanged, if nothing is."""
    draft = written_slides(state).get(planned.id)
    if draft is None or planned.kind in FRAME_KINDS:
        return planned
    verdicts = verdicts_on(planned, state)
    doubts = doubts_on(draft, verdicts)
    review = latest_review(state)
    wishes = [
        join_nonempty(fault.problem, fault.remedy)
        for fault in (review.faults if review else [])
        if fault.slide == number
    ]
    if verdicts.not_done:
        wishes.append(f"The user's change is not complete: {verdicts.not_done}")
    if not doubts and not wishes:
        return planned

    objections = [
        f'"{doubt.verdict.wrong_words or doubt.statement.text}" is {doubt.verdict.verdict} ({doubt.verdict.evidence}): '
        "correct it or leave it out."
        for doubt in doubts
    ]
    faulty_paths = [part.path for doubt in doubts for part in doubt.statement.parts]
    is_our_title_wrong = ("title",) in faulty_paths and plain(draft.title) not in brief_of(state).user_text
    return planned.copy_with(
        slide=draft,
        merged=[],
        title=draft.title,
        title_fixed=planned.title_fixed and not is_our_title_wrong,
        correction=join_nonempty(*objections, *wishes),
        keeps_exhibits=not wishes and not any(path[0] == "blocks" for path in faulty_paths),
        needs_new_data=bool(wishes) or any(path[0] == "blocks" for path in faulty_paths),
        to_calculate=join_nonempty(*wishes) if has_tables else "",
    )


def _marked(slide: BaseSlide, doubts: list[Doubt]) -> BaseSlide:
    """A doubt about the notes has no place on the slide, and is only listed in the result."""
    shown = [doubt for doubt in doubts if doubt.statement.parts]
    unverified = dict.fromkeys([*slide.unverified, *(doubt.words for doubt in shown)])
    return with_daggers(slide, [_place_of(doubt) for doubt in shown]).copy_with(unverified=list(unverified))


def _place_of(doubt: Doubt) -> tuple[TextPath, int]:
    """After the words at fault; or else at the statement's end."""
    words = doubt.verdict.wrong_words
    for part in doubt.statement.parts:
        if words and (start := prose_only(part.text).find(words)) >= 0:
            return part.path, start + len(words)
    last = doubt.statement.parts[-1]
    return last.path, len(last.text)


def _warn_of_failed_checks(state: State, step: Step) -> State:
    warnings = []
    if failures := list(state["faults"].values()):
        warning = Phrase("Part of the model's check could not be made ({detail}).", detail=failures[0]["detail"])
        warnings.append(warning.in_language(brief_of(state).reply_language))
    return step.warn(state, warnings)
