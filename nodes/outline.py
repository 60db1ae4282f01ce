"""OUTLINE: for each chapter, in parallel, its slides' titles, kinds, points, evidence and picture ideas."""

from pptgraph.deck.brief import Brief
from pptgraph.deck.plan import CONTENT_KINDS, Budget, ChapterOutline, Storyline
from pptgraph.deck.replies import outline_reply
from pptgraph.deck.slides import KINDS, PICTURE_KINDS
from pptgraph.graph.state import EMPTIED, Json, State, Task, brief_for_tasks
from pptgraph.graph.step import Step

_PASSAGES = 7


def begin(state: State, step: Step) -> State:
    """Outline the chapters that have no outline yet."""
    return {"faults": EMPTIED}


def jobs(state: State) -> list[tuple[str, str, Json]]:
    job = {"brief": brief_for_tasks(state), "storyline": state["storyline"], "research": state["research"]}
    keys = map(str, range(len(state["storyline"]["chapters"])))
    return [("chapter", key, job) for key in keys if key not in state["outlines"]]


def chapter(task: Task, step: Step) -> State:
    job, index, settings = task["job"], int(task["key"]), step.services.settings
    brief, storyline = Brief.model_validate(job["brief"]), Storyline.model_validate(job["storyline"])
    own = storyline.chapters[index]
    pictured = brief.options.images and (settings.image_model or (settings.tavily_api_key and brief.options.search))
    kinds = [kind for kind in CONTENT_KINDS if pictured or kind not in PICTURE_KINDS]
    outline = step.ask(
        "outline",
        outline_reply(own.slides, kinds),
        task["key"],
        step.research(job["research"]).about(f"{own.title} {own.point}", _PASSAGES),
        brief=brief,
        storyline=storyline,
        chapter=own,
        index=index,
        kinds={kind: KINDS[kind].__doc__ for kind in kinds},
    )
    return {"outlines": {task["key"]: outline.model_dump()}}


def join(state: State, step: Step) -> State:
    if state["faults"]:
        return {"failure": next(iter(state["faults"].values()))}
    storyline = Storyline.model_validate(state["storyline"])
    outlines = [ChapterOutline.model_validate(state["outlines"][str(n)]) for n in range(len(storyline.chapters))]
    budget = Budget(state["brief"]["slides"], bool(step.research(state["research"]).sources))
    return {"plan": [planned.model_dump() for planned in budget.plan(storyline, outlines)], "stage": "CONTENT"}
