"""REVIEW: show the outline before the costly stage, and wait until the user approves or edits it."""

from pptgraph.deck import messages as rules
from pptgraph.deck.brief import Brief
from pptgraph.deck.edits import applied
from pptgraph.deck.operations import Unclear
from pptgraph.deck.plan import Planned
from pptgraph.deck.review import checked_rows, edited, rows_of
from pptgraph.deck.text import joined
from pptgraph.deck.words import words_for
from pptgraph.errors import InputError
from pptgraph.graph.state import State
from pptgraph.graph.step import Step
from pptgraph.nodes.change import change_asked, with_frames_reworded, with_look
from pptgraph.phrases import phrase


def review(state: State, step: Step) -> State:
    """Ask, or take the answer: approval and an edited outline go on, and a change in words is shown again."""
    brief, plan = Brief.model_validate(state["brief"]), [Planned.model_validate(own) for own in state["plan"]]
    given, words, said = state.get("answer") or {}, words_for(brief.language), ""
    answer = given.get("text", "")
    try:
        if given.get("outline") is not None:
            changed = edited(plan, checked_rows(given["outline"]), words)
            typed = [own.title for own in changed if own.title not in {old.title for old in plan}]
            brief, plan = brief.but(edits=[*brief.edits, *typed]), changed
        if answer == phrase(brief.speaks, "review.edited") or rules.approves(answer):
            return _approved(brief, plan)
        if answer:
            key = f"review {len(state['messages'])}"
            change = change_asked(state, step, key, answer, plan, ["modify", "approve", "unclear"])
            if change.intent == "approve":
                return _approved(brief, plan)
            if any(own.op == "restore" for own in change.operations):
                raise Unclear("review.no_undo")
            looked = with_look(step, brief, change.operations)
            changed = applied(plan, change.operations, "r", words)
            plan = with_frames_reworded(step, key, changed, looked, looked.language != brief.language)
            brief, said = looked.but(edits=[*brief.edits, answer]), change.reply
    except Unclear as unclear:
        said = phrase(brief.speaks, unclear.key, **unclear.values)
    except InputError as error:
        said = str(error)
    lines = (f"{n}. {own.title} ({phrase(brief.speaks, f'kind.{own.kind}')})" for n, own in enumerate(plan, 1))
    message = joined(said, phrase(brief.speaks, "review.intro"), *lines, phrase(brief.speaks, "review.how"), by="\n")
    asking = step.put_question({"type": "question", "message": message, "suggestions": {}, "outline": rows_of(plan)})
    return {**asking, "brief": brief.model_dump(), "plan": [own.model_dump() for own in plan], "answer": None}


def _approved(brief: Brief, plan: list[Planned]) -> State:
    kept = [own.but(fixed=True).model_dump() for own in plan]
    return {"brief": brief.model_dump(), "plan": kept, "question": None, "answer": None, "stage": "CONTENT"}
