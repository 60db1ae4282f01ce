"""OUTLINE: for each chapter, side by side, its slides' titles, blocks, points, evidence and picture ideas."""

import json

from pptgraph.evidence.checking.figure_check import FigureCheck
from pptgraph.evidence.retrieval.research import Research, SearchHit
from pptgraph.evidence.retrieval.user_pictures import offered_pictures, with_user_pictures
from pptgraph.i18n import Phrase
from pptgraph.nodes.tasks.art_direction import ART_TASK, ArtJob, ChosenArt, needs_art_direction, with_art
from pptgraph.nodes.tasks.chapter import CHAPTER_TASK, chapter_jobs
from pptgraph.planning.brief import Brief
from pptgraph.planning.budget import SlideBudget
from pptgraph.planning.first_plan import build_plan
from pptgraph.planning.plan import PlannedSlide
from pptgraph.planning.storyline import StoredStoryline
from pptgraph.runtime.node import Assignment, Parallel, StateNode
from pptgraph.runtime.state import CLEAR, State, brief_of, plan_as_json
from pptgraph.runtime.step import Step


def begin(state: State, step: Step) -> State:
    """Outline the chapters that have no outline yet."""
    return {"faults": CLEAR}


def missing_tasks(state: State) -> list[Assignment]:
    brief = brief_of(state)
    storyline = StoredStoryline.model_validate(state["storyline"])
    tasks = [CHAPTER_TASK.assign(str(index), job) for index, job in enumerate(chapter_jobs(state, storyline))]
    if needs_art_direction(brief):
        tasks.append(ART_TASK.assign(ART_TASK.name, ArtJob(brief=brief.for_parallel_task(), title=storyline.title)))
    return [task for task in tasks if task.key not in state["outlines"]]


def join(state: State, step: Step) -> State:
    """Put the chapters together, with the slides around them, as the deck's plan."""
    if state["faults"]:
        return {"failure": next(iter(state["faults"].values()))}
    brief = brief_of(state)
    storyline = StoredStoryline.model_validate(state["storyline"])
    chapters = []
    hits = []
    for index in range(len(storyline.chapters)):
        outline = state["outlines"][str(index)]
        chapters.append([PlannedSlide.model_validate(planned) for planned in outline["slides"]])
        if outline["found"]:
            hits += [SearchHit(**hit) for hit in json.loads(step.blobs.load(outline["found"]))]
    research = step.research(state["research"]).extended(hits)

    if chosen := state["outlines"].get(ART_TASK.name):
        brief = with_art(brief, ChosenArt.model_validate(chosen))
    budget = SlideBudget.for_brief(brief, len(research.sources))
    plan = build_plan(brief, budget, storyline, chapters)
    plan = with_user_pictures(plan, offered_pictures(research, brief.options.images), step.can_illustrate(brief))
    if research.sources:
        plan = _with_frames_checked(plan, storyline, research, brief)
    return {
        "brief": brief.model_dump(),
        "plan": plan_as_json([_with_cover_picture(planned, brief) for planned in plan]),
        "research": step.save(research) if hits else state["research"],
    }


OUTLINE = StateNode(
    "OUTLINE", Phrase("Outlining the chapters"), begin, Parallel((CHAPTER_TASK, ART_TASK), missing_tasks, join)
)


def _with_cover_picture(planned: PlannedSlide, brief: Brief) -> PlannedSlide:
    if planned.kind != "cover":
        return planned
    return planned.copy_with(picture=brief.cover_scene, user_picture=brief.cover_picture)


def _with_frames_checked(
    plan: list[PlannedSlide], storyline: StoredStoryline, research: Research, brief: Brief
) -> list[PlannedSlide]:
    """The cover, agenda and sections have no writer, so they get their citations and marks here."""
    check = FigureCheck([research.by_id[passage_id] for passage_id in storyline.passages], brief.user_text, brief.year)
    checked = []
    for planned in plan:
        if planned.slide:
            planned = planned.copy_with(slide=check.narrowed_to(planned.slide).annotated(planned.slide))
        checked.append(planned)
    return checked
