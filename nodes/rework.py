"""REWORK: change imported slides, side by side: in place, or by rebuilding them from our blocks.

What comes of each goes back into the plan, so that CONTENT has nothing left to do for it.
"""

from pptgraph.deck.imported import ImportedSlide
from pptgraph.i18n import Phrase
from pptgraph.nodes.reworking.task import REWORK_TASK, Reworked, ReworkJob
from pptgraph.nodes.reworking.translating import agree_on_terms, is_translated
from pptgraph.planning.plan import PlannedSlide
from pptgraph.richtext import plain
from pptgraph.runtime.node import Assignment, Parallel, StateNode
from pptgraph.runtime.state import CLEAR, State, brief_of, plan_as_json, plan_in
from pptgraph.runtime.step import Step

_TERMS = "rework terms"
_USER_TEXT = "rework user text"
_TITLES_ON_EACH_SIDE = 2


def is_wanted(state: State) -> bool:
    return any(map(_is_reworked, plan_in(state)))


def begin(state: State, step: Step) -> State:
    """Slides that are translated apart first agree on the words for what they have in common."""
    brief = brief_of(state)
    found = {_USER_TEXT: step.blobs.save(brief.user_text.encode())}
    translated = [planned for planned in plan_in(state) if _is_reworked(planned) and is_translated(planned)]
    if len(translated) > 1 and _TERMS not in state["found"]:
        slides = [planned.slide for planned in translated if planned.slide]
        found[_TERMS] = step.save(agree_on_terms(slides, translated[0].language or brief.language, step))
    return {"faults": CLEAR, "found": found}


def missing_tasks(state: State) -> list[Assignment]:
    plan = plan_in(state)
    brief = brief_of(state).for_parallel_task()
    tasks = []
    for index, planned in enumerate(plan):
        if _is_reworked(planned) and REWORK_TASK.name + planned.id not in state["found"]:
            around = plan[max(0, index - _TITLES_ON_EACH_SIDE) : index + _TITLES_ON_EACH_SIDE + 1]
            job = ReworkJob(
                brief=brief,
                planned=planned,
                number=index + 1,
                total=len(plan),
                neighbours=[plain(other.title) for other in around if other is not planned],
                research=state["research"],
                user_text=state["found"][_USER_TEXT],
                terms=state["found"].get(_TERMS, ""),
            )
            tasks.append(REWORK_TASK.assign(planned.id, job))
    return tasks


def join(state: State, step: Step) -> State:
    """A slide that could not be changed is a failure, and a retry does only that one."""
    if failures := list(state["faults"].values()):
        return {"failure": failures[0]}
    old_plan = plan_in(state)
    plan = []
    warnings = []
    for planned in old_plan:
        if _is_reworked(planned):
            reworked = step.load(Reworked, state["found"][REWORK_TASK.name + planned.id])
            planned = _with_result(planned, reworked)
            warnings += reworked.warnings
        plan.append(planned)
    warnings += [warning.in_language(step.language) for warning in _words_left_in_pictures(old_plan)]
    return step.warn(state, warnings) | {"plan": plan_as_json(plan)}


REWORK = StateNode("REWORK", Phrase("Changing your slides"), begin, Parallel((REWORK_TASK,), missing_tasks, join))


def _is_reworked(planned: PlannedSlide) -> bool:
    return planned.is_imported and planned.needs_writing


def _with_result(planned: PlannedSlide, reworked: Reworked) -> PlannedSlide:
    """Its words are the user's, so they are never cut."""
    done = planned.copy_with(instruction="", notes_only=False, redesign=False, point="", wished_form="")
    return done.with_slide(reworked.slide).copy_with(title=reworked.slide.title, user_edited=True)


def _words_left_in_pictures(plan: list[PlannedSlide]) -> list[Phrase]:
    numbers = [
        str(number)
        for number, planned in enumerate(plan, 1)
        if isinstance(planned.slide, ImportedSlide) and is_translated(planned) and _has_closed_parts(planned.slide)
    ]
    if not numbers:
        return []
    return [
        Phrase(
            "Slide {numbers}: any words within pictures or embedded objects are not translated.",
            numbers=", ".join(numbers),
        )
    ]


def _has_closed_parts(slide: ImportedSlide) -> bool:
    return bool(slide.pictures) or any(other.kind in ("object", "media") for other in slide.others)
