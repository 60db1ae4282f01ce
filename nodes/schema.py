"""SCHEMA: the storyline, as chapters that each have a point and a share of the slides."""

from pptgraph.deck.brief import Brief
from pptgraph.deck.plan import Budget
from pptgraph.deck.replies import storyline_reply
from pptgraph.graph.state import State
from pptgraph.graph.step import Step

_PASSAGES = 12


def schema(state: State, step: Step) -> State:
    """Write the storyline."""
    brief, research = Brief.model_validate(state["brief"]), step.research(state["research"])
    budget = Budget(brief.slides, bool(research.sources))
    storyline = step.ask(
        "storyline",
        storyline_reply(budget, brief.language),
        passages=research.about(" ".join([brief.topic, *brief.queries]), _PASSAGES, preferred=[0]),
        brief=brief,
        slides=budget.content(budget.chapters[0]),
    )
    return {"storyline": storyline.model_dump(), "stage": "OUTLINE"}
