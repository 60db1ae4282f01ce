"""A refresh in progress, as the state holds it."""

from pptgraph.evidence.refreshing.changes import Changes
from pptgraph.evidence.refreshing.rerunning import Rerun
from pptgraph.models import StoredModel
from pptgraph.runtime.state import State, pending_edit
from pptgraph.runtime.step import Step


class Reruns(StoredModel):
    by_passage: dict[str, Rerun]


class RefreshWork(StoredModel):
    """What would swell a checkpoint is stored as a file, and named by its key."""

    files: list[str] = []
    """The keys of the new documents, while there is a question about them."""
    answers: dict[str, str] = {}
    """What the user has settled so far."""
    replaced_sources: list[int] = []
    reruns: str = ""
    changes: str = ""
    updates: str = ""
    batches: list[list[int]] = []
    """For each call that judges, the numbers of its slides."""


def is_refreshing(state: State) -> bool:
    edit = pending_edit(state)
    return edit is not None and edit.kind == "refresh"


def work_in(state: State) -> RefreshWork:
    return RefreshWork.model_validate(state.get("refresh") or {})


def changes_in(state: State, step: Step) -> Changes:
    return step.load(Changes, work_in(state).changes)
