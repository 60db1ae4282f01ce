"""SUCCESS: say what was made, and what was left out."""

from pptgraph.graph.state import State, speaks
from pptgraph.graph.step import Step
from pptgraph.phrases import phrase


def success(state: State, step: Step) -> State:
    """Report the finished deck."""
    version = state["versions"][-1]
    made = phrase(speaks(state), "success", title=version["title"], slides=version["slides"])
    said = step.say("\n".join([made, *state["warnings"]]))
    return said | {"status": "success", "version": version["number"], "slides": version["slides"], "last_failure": None}
