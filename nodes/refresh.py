"""REFRESH: bring the finished deck up to date with new files."""

from pptgraph.errors import InputError
from pptgraph.i18n import Phrase
from pptgraph.runtime.node import StateNode
from pptgraph.runtime.state import State
from pptgraph.runtime.step import Step


def refresh(state: State, step: Step) -> State:
    raise InputError(Phrase("Only a finished deck can be refreshed."))


REFRESH = StateNode("REFRESH", Phrase("Recalculating from the new data"), refresh, jumps_to=("SUCCESS",), asks=True)
