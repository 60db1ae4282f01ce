"""CONTENT: for each slide, in parallel, its text, data and notes; and its picture at the same time."""

from typing import Any

from pptgraph.deck.brief import Brief
from pptgraph.deck.plan import Planned
from pptgraph.deck.replies import slide_reply
from pptgraph.deck.slides import KINDS, PICTURE_KINDS, BaseSlide, Picture
from pptgraph.deck.words import words_for
from pptgraph.errors import ServiceError
from pptgraph.graph.state import EMPTIED, Json, State, Task, brief_for_tasks
from pptgraph.graph.step import Step
from pptgraph.layout.fit import fit
from pptgraph.themes.builtin import theme_named

_PASSAGES = 4
_NEIGHBOURS = 7
_CLOSING_NEIGHBOURS = 30
_FIGURE_KINDS = ("chart", "numbers")


def begin(state: State, step: Step) -> State:
    """Write the slides that are not written yet."""
    for number, planned in enumerate(map(Planned.model_validate, state["plan"]), 1):
        if planned.id in state["written"] or not planned.needs_writing:
            title = planned.title or _fixed_title(state, planned)
            step.emit(
                {"type": "slide", "number": number, "total": len(state["plan"]), "kind": planned.kind, "title": title}
            )
    return {"faults": EMPTIED}


def _fixed_title(state: State, planned: Planned) -> str:
    storyline, words = state["storyline"], words_for(state["brief"]["language"])
    titles = {"cover": storyline["title"], "agenda": words.agenda, "sources": words.sources}
    return str(titles.get(planned.kind) or storyline["chapters"][planned.chapter]["title"])


def jobs(state: State) -> list[tuple[str, str, Json]]:
    plan, brief, tasks = [Planned.model_validate(own) for own in state["plan"]], brief_for_tasks(state), []
    chapters = state["storyline"]["chapters"]
    for index, planned in enumerate(plan):
        job: Json = {"brief": brief, "planned": planned.model_dump()}
        if planned.needs_writing and planned.id not in state["written"]:
            reach = _CLOSING_NEIGHBOURS if planned.kind == "closing" else _NEIGHBOURS
            near = plan[max(0, index - reach) : index + reach + 1]
            place = {
                "neighbours": [f"- {'(yours) ' * (own is planned)}{own.title}" for own in near if own.title],
                "chapter": chapters[planned.chapter]["title"] if planned.chapter is not None and chapters[1:] else "",
                "number": index + 1,
                "total": len(plan),
                "research": state["research"],
            }
            tasks.append(("slide", planned.id, job | place))
        if planned.kind in PICTURE_KINDS and "file" not in state["pictures"].get(planned.id, {}):
            tasks.append(("picture", f"picture {planned.id}", job))
    return tasks


def write(task: Task, step: Step) -> State:
    job = task["job"]
    brief, planned = Brief.model_validate(job["brief"]), Planned.model_validate(job["planned"])
    research, words = step.research(job["research"]), words_for(brief.language)
    passages = research.about(f"{planned.title} {planned.point}", _PASSAGES, planned.sources)
    slide = step.ask(
        "slide",
        slide_reply(planned.kind, brief.language, {passage.number for passage in passages} - {0}),
        planned.id,
        passages,
        brief=brief,
        planned=planned,
        use=KINDS[planned.kind].__doc__,
        neighbours=job["neighbours"],
    )
    unsourced = planned.kind in _FIGURE_KINDS and not slide.cites
    slide = slide.but(
        id=planned.id,
        chapter=words.closing if planned.kind == "closing" else job["chapter"],
        footnote=words.illustrative * unsourced,
    )
    return {"written": {planned.id: slide.model_dump()}}


def shorten(task: Any, step: Step) -> State:
    """Text that does not fit gets one request to shorten it. If that fails, RENDER moves its tail to the notes."""
    job, key = task["job"], task["key"]
    if key not in task.get("written", {}):
        return {}
    brief = Brief.model_validate(job["brief"])
    slide = KINDS[job["planned"]["kind"]].model_validate(task["written"][key])
    if not _fits(slide, brief):
        reply = slide_reply(slide.kind, brief.language, slide.cites)
        try:
            written = set(reply.schema["properties"])
            shorter = step.ask("shorten", reply, key, brief=brief, slide=slide.model_dump_json(include=written))
            slide = shorter.but(id=slide.id, chapter=slide.chapter, footnote=slide.footnote, cites=slide.cites)
        except ServiceError:
            pass
    step.emit(
        {"type": "slide", "number": job["number"], "total": job["total"], "kind": slide.kind, "title": slide.title}
    )
    return {"written": {key: slide.model_dump()}}


def _fits(slide: BaseSlide, brief: Brief) -> bool:
    """A picture kind must leave room for the picture that is being made beside it."""
    pictured = slide.but(picture=Picture(file="")) if slide.kind in PICTURE_KINDS else slide
    return fit(pictured, theme_named(brief.theme)) is not None


def join(state: State, step: Step) -> State:
    """A missing picture is no failure; a missing slide is."""
    unwritten = [
        own["id"] for own in state["plan"] if own["id"] in state["faults"] and own["id"] not in state["written"]
    ]
    return {"failure": state["faults"][unwritten[0]]} if unwritten else {"stage": "RENDER"}
