"""How a state is declared, and the flow that puts the states in order."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel

from pptgraph.i18n import Phrase
from pptgraph.runtime.state import Json, State

if TYPE_CHECKING:
    from pptgraph.runtime.step import Step

JobT = TypeVar("JobT", bound=BaseModel)
StateFunction = Callable[[State, "Step"], State]


@dataclass(frozen=True)
class Task(Generic[JobT]):
    """One of the pieces of work that a state runs side by side, such as one slide. It does not see the state."""

    key: str
    """Tells it from the state's other tasks, and is the same after a crash."""
    job: JobT
    """All that it needs to know."""
    so_far: Json
    """What its earlier steps have returned."""


@dataclass(frozen=True)
class TaskNode(Generic[JobT]):
    """A kind of task. Each step asks for one thing, and ends in a checkpoint.

    Its name and its steps' function names are stored in checkpoints, and so cannot be changed.
    """

    name: str
    job_type: type[JobT]
    steps: tuple[Callable[[Task[JobT], "Step"], Any], ...]

    def assign(self, key: str, job: JobT) -> "Assignment":
        return Assignment(self.name, key, job)


class Assignment(NamedTuple):
    """A task that is still to be done, and the node that is to do it."""

    node_name: str
    key: str
    job: BaseModel


@dataclass(frozen=True)
class Parallel:
    """The part of a state that runs side by side, after the state's own function."""

    task_nodes: tuple[TaskNode[Any], ...]
    missing_tasks: Callable[[State], list[Assignment]]
    """The tasks whose results the state does not hold yet, so that a retry runs only those."""
    join: StateFunction
    """Runs when all have ended. It finds those that failed in `faults`, and ends the state."""


@dataclass(frozen=True)
class StateNode:
    """One state of the graph.

    `run` returns an update of the state. The graph then goes to the next state in the flow, unless the update names a
    `stage`, has a `failure`, or sets a `status` other than "running". An exception leads to FAILED.
    """

    name: str
    label: Phrase
    """What the user is told is happening."""
    run: StateFunction
    parallel: Parallel | None = None
    jumps_to: tuple[str, ...] = ()
    """The states that it may name as the `stage`."""
    asks: bool = False
    """It may wait for the user, with `step.put_question`."""
    is_announced: bool = True
    """It emits a progress event as it begins, and is shown as a step."""
    condition: Callable[[State], bool] | None = None

    def only_if(self, condition: Callable[[State], bool]) -> "StateNode":
        """The state as an entry of a flow that passes it over unless the condition holds."""
        return replace(self, condition=condition)


@dataclass(frozen=True)
class Flow:
    """The order of the states: for a new deck, and for each kind of work on a finished one."""

    new_deck: tuple[StateNode, ...]
    change: tuple[StateNode, ...]
    other_work: Mapping[str, tuple[StateNode, ...]] = field(default_factory=dict)
    """By the kind of the pending edit."""

    @property
    def sequences(self) -> list[tuple[StateNode, ...]]:
        return [self.new_deck, self.change, *self.other_work.values()]

    def sequence_for(self, state: State) -> tuple[StateNode, ...]:
        """That of the work that the thread is doing."""
        edit = state.get("edit")
        return self.other_work.get(edit.get("kind", ""), self.change) if edit else self.new_deck

    @property
    def states(self) -> dict[str, StateNode]:
        return {node.name: node for sequence in self.sequences for node in sequence}

    def label_of(self, name: str) -> Phrase:
        return self.states[name].label

    def comes_after(self, name: str, earlier_name: str) -> bool:
        """Whether the state runs later than the other, in any kind of work."""
        return any(node.name == name for sequence in self.sequences for node in _after(earlier_name, sequence))

    def next_stage(self, name: str, state: State) -> str:
        """The state that follows this one, for the work that the thread is doing."""
        sequence = self.sequence_for(state)
        return next(node.name for node in _after(name, sequence) if node.condition is None or node.condition(state))

    def possible_next(self, name: str) -> list[str]:
        """Every state that `next_stage` may give for this one."""
        names = []
        for sequence in self.sequences:
            for node in _after(name, sequence):
                names.append(node.name)
                if node.condition is None:
                    break
        return list(dict.fromkeys(names))


def _after(name: str, sequence: tuple[StateNode, ...]) -> tuple[StateNode, ...]:
    names = [node.name for node in sequence]
    return sequence[names.index(name) + 1 :] if name in names else ()
