"""OUTLINE: for each chapter, in parallel, its slides' titles, kinds, points, evidence and picture ideas."""

import json
from contextlib import suppress
from dataclasses import replace

from pptgraph.deck.brief import Brief
from pptgraph.deck.given import Given
from pptgraph.deck.plan import Budget, Planned, Storyline, with_given
from pptgraph.deck.replies import outline_reply
from pptgraph.deck.slides import CONTENT_KINDS, KINDS, PICTURE_KINDS
from pptgraph.deck.words import words_for
from pptgraph.errors import ServiceError
from pptgraph.evidence.check import Evidence
from pptgraph.evidence.placing import offered, with_own_pictures
from pptgraph.evidence.research import Hit
from pptgraph.graph.state import EMPTIED, Json, State, Task, brief_for_tasks
from pptgraph.graph.step import Step

_PASSAGES = 7


def begin(state: State, step: Step) -> State:
    """Outline the chapters that have no outline yet."""
    return {"faults": EMPTIED}


def jobs(state: State) -> list[tuple[str, str, Json]]:
    job: Json = {"brief": brief_for_tasks(state), "storyline": state["storyline"], "research": state["research"]}
    job["web_answers"] = any(key.startswith("query") for key in state["found"])
    groups, keys = Brief.model_validate(state["brief"]).outline.groups, range(len(state["storyline"]["chapters"]))
    return [
        ("chapter", str(n), job | {"given": [own.model_dump() for own in groups[n]] if groups else []})
        for n in keys
        if str(n) not in state["outlines"]
    ]


def chapter(task: Task, step: Step) -> State:
    job, index = task["job"], int(task["key"])
    brief, storyline = Brief.model_validate(job["brief"]), Storyline.model_validate(job["storyline"])
    own, research, given = (
        storyline.chapters[index],
        step.research(job["research"]),
        [Given(**own) for own in job["given"]],
    )
    support = [passage for n, passage in enumerate(job["storyline"]["passages"], 1) if n in own.sources]
    pages = []
    if not support and job["web_answers"] and step.can_search(brief):
        with suppress(ServiceError):
            # A retry after FAILED wants new words from the model, and not this search again.
            paying = replace(step, scope=step.scope.rpartition(".")[0] + ".0")
            pages = step.services.search.pages(
                paying.purse(f"follow-up {index}"), f"{brief.topic} {own.search or own.point}"
            )
        known, research = research.by_id, research.plus(Hit(**page) for page in pages)
        support = [key for key in research.by_id if key not in known][:4]
    passages = research.about(
        " ".join([own.title, own.point, own.search, *(one.title for one in given)]), _PASSAGES, support
    )
    pictures = offered(research, brief.options.images)
    kinds = [kind for kind in CONTENT_KINDS if pictures or step.can_illustrate(brief) or kind not in PICTURE_KINDS]
    outline = step.ask(
        "outline",
        outline_reply(own.slides, kinds),
        task["key"],
        passages=passages,
        brief=brief,
        storyline=storyline,
        index=index,
        given=given,
        pictures=pictures,
        kinds={kind: KINDS[kind].__doc__ for kind in kinds},
    )
    sketched = [
        Planned(
            **sketch.model_dump(exclude={"sources"}),
            passages=[passage.id for n, passage in enumerate(passages, 1) if n in sketch.sources],
            search=own.search,
        )
        for sketch in outline.slides
    ]
    slides = [one.model_dump() for one in with_given(sketched, given)]
    return {
        "outlines": {task["key"]: {"slides": slides, "found": pages and step.blobs.save(json.dumps(pages).encode())}}
    }


def join(state: State, step: Step) -> State:
    if state["faults"]:
        return {"failure": next(iter(state["faults"].values()))}
    brief, storyline = Brief.model_validate(state["brief"]), Storyline.model_validate(state["storyline"])
    outlines, words = [state["outlines"][str(n)] for n in range(len(storyline.chapters))], words_for(brief.language)
    hits = [Hit(**hit) for own in outlines if own["found"] for hit in json.loads(step.blobs.load(own["found"]))]
    research = step.research(state["research"]).plus(hits)
    sketched = [[Planned(**slide) for slide in own["slides"]] for own in outlines]
    plan = Budget.of(brief, bool(research.sources)).plan(storyline, sketched, words)
    plan = with_own_pictures(plan, offered(research, brief.options.images), step.can_illustrate(brief))
    if research.sources:
        evidence = Evidence(
            [research.by_id[key] for key in state["storyline"]["passages"]], brief.own_words, brief.year
        )
        plan = [own.but(slide=evidence.narrowed(own.slide).applied(own.slide)) if own.slide else own for own in plan]
    return {
        "plan": [own.model_dump() for own in plan],
        "research": step.put(research) if hits else state["research"],
        "stage": "REVIEW" if brief.options.review else "CONTENT",
    }
