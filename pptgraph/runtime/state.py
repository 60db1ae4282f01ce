"""The graph's state: plain JSON and LangChain messages, so that a checkpoint outlives any renamed class.

The functions here read its JSON back as models. The keys are stored in checkpoints, and so cannot be renamed.
"""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, NotRequired

from langchain_core.messages import AnyMessage
from langgraph.graph import add_messages
from typing_extensions import TypedDict

from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.slides import SLIDE_CLASSES
from pptgraph.editing.pending import PendingEdit
from pptgraph.errors import Cause
from pptgraph.events import QuestionEvent, ResultEvent, Status, Usage
from pptgraph.parts import Picture
from pptgraph.planning.brief import Brief
from pptgraph.planning.plan import PlannedSlide
from pptgraph.storage.store import Version

FORMAT = 2
_MAX_TRAIL_LENGTH = 60

Json = dict[str, Any]
# As an update of a key that `merge_by_key` reduces, it removes every entry.
CLEAR: Json = {"*": None}


def merge_by_key(current: Json | None, update: Json) -> Json:
    """The reducer for what parallel tasks return: each adds an entry under its own key. None removes one."""
    if update == CLEAR:
        return {}
    return {key: value for key, value in {**(current or {}), **update}.items() if value is not None}


def append_recent(current: list[Json] | None, update: list[Json]) -> list[Json]:
    """The reducer for the trail, which keeps only its latest entries."""
    return [*(current or []), *update][-_MAX_TRAIL_LENGTH:]


class Failure(TypedDict):
    """What went wrong, and in which state. `detail` is the technical error, with no key in it."""

    state: str
    cause: Cause | Literal["request", "input", "stalled", "unexpected"]
    detail: str


class ResearchWanted(TypedDict):
    """What SEARCH is to find: queries for the web, and the subject for which it reads and calculates."""

    queries: list[str]
    analysis: str
    material: NotRequired[Json]  # the Material of the user's files


class Input(TypedDict, total=False):
    """What `graph.invoke` takes."""

    messages: Annotated[list[AnyMessage], add_messages]
    options: Json


class Output(TypedDict, total=False):
    """What `graph.invoke` returns: the conversation, and the fields of the result event."""

    messages: Annotated[list[AnyMessage], add_messages]
    status: Status  # how the run stands
    state: str  # the name of the graph node that ran last
    message: str
    path: str | None
    version: int | None
    slides: int | None
    warnings: list[str]
    usage: Usage | None


class State(Input, Output, total=False):
    """All that a thread remembers. A node returns only the keys that it changes."""

    format: int

    # The conversation
    read: int  # how many of the messages have been acted on
    question: QuestionEvent | None  # what the thread is waiting to be told
    answer: Json | None  # a ReadMessage that INIT hands to REQUIREMENT or REVIEW
    rounds: int  # how often REQUIREMENT has asked

    # The current deck
    deck_id: str  # the id of the message that began it
    stage: str  # the state that it goes on from
    brief: Json  # a Brief
    wanted: ResearchWanted
    found: Annotated[Json, merge_by_key]  # for each task that has found evidence, the key of the file with it
    study: Json | None  # while SEARCH is in its second round, the Study that it carries out
    research: str  # the key of the file with the Research, which would swell every checkpoint
    has_sources: bool  # whether that research has any
    own_words: str  # the key of the file with all that the user typed
    storyline: Json  # a StoredStoryline
    outlines: Annotated[Json, merge_by_key]  # for each chapter's index, its slides and follow-up search
    rejected_titles: list[str]  # those of the outline that the user last asked to have redone
    plan: list[Json]  # PlannedSlides
    written: Annotated[Json, merge_by_key]  # for each slide's id, the slide that CONTENT wrote
    pictures: Annotated[Json, merge_by_key]  # for each slide's id, the fields of its new Picture, or an error
    verdicts: Annotated[Json, merge_by_key]  # for each task of CHECK, what it found

    # A change to it
    edit: Json | None  # a PendingEdit
    refresh: Json | None  # the RefreshWork of the latest change that brought new data
    postponed: str  # a change that was asked for while other work was unfinished

    # Every finished deck of the thread
    versions: list[Version]

    # Paying
    later_message_ids: list[str]  # the messages after its first that were read for the current work
    redos: int  # how often the user has asked for another outline
    failures: int

    # Failure
    faults: Annotated[Json, merge_by_key]  # for each task that failed, its Failure
    failure: Failure | None  # set from an error until the next message
    last_failure: Failure | None  # kept until a version is finished, so that FAILED can tell a repeated error
    trail: Annotated[list[Json], append_recent]  # the states that have run, with their times and errors


def brief_of(state: State) -> Brief:
    return Brief.model_validate(state["brief"])


def plan_in(state: State) -> list[PlannedSlide]:
    return [PlannedSlide.model_validate(planned) for planned in state["plan"]]


def plan_as_json(plan: Sequence[PlannedSlide]) -> list[Json]:
    return [planned.model_dump() for planned in plan]


def pending_edit(state: State) -> PendingEdit | None:
    """The change that is being made to the finished deck, if there is one."""
    edit = state.get("edit")
    return PendingEdit.model_validate(edit) if edit else None


def parse_slide(data: Json) -> BaseSlide:
    return SLIDE_CLASSES[data["kind"]].model_validate(data)


def written_slides(state: State) -> dict[str, BaseSlide]:
    """The slides that CONTENT has written so far, by id."""
    return {slide_id: parse_slide(data) for slide_id, data in state["written"].items()}


def current_slides(state: State) -> dict[str, BaseSlide]:
    """Each slide as it now stands, by id and in the plan's order. One that is still to be rewritten is its old self."""
    written = written_slides(state)
    slides = {planned.id: written.get(planned.id) or planned.slide for planned in plan_in(state)}
    return {slide_id: slide for slide_id, slide in slides.items() if slide}


def made_picture(state: State, slide_id: str) -> Picture | None:
    """The picture that CONTENT has generated or found for this slide."""
    outcome = state["pictures"].get(slide_id, {})
    return Picture.model_validate(outcome, extra="ignore") if "file" in outcome else None


def pictures_for(state: State, planned: PlannedSlide) -> list[Picture]:
    """The pictures that the slide is to show. One that was made for it takes the place of its first."""
    made = made_picture(state, planned.id)
    return [made, *planned.current_pictures[1:]] if made else planned.current_pictures


def work_id_of(state: State) -> str:
    """The current work is the deck or the edit that calls are made for. It is named after the message that began it."""
    edit = state.get("edit")
    return str(edit["id"]) if edit else state.get("deck_id", "")


def billed_ids(state: State) -> list[str]:
    """All that the current work's calls were billed to. Reading a message is billed to that message."""
    return [work_id_of(state), *state.get("later_message_ids", [])]


def attempt_of(state: State) -> int:
    """A stored reply is used again only within one attempt, so that a retry or a redo gets a new one."""
    return state.get("failures", 0) + state.get("redos", 0)


def result_of(thread_id: str, state: State) -> ResultEvent:
    return ResultEvent(
        type="result",
        thread_id=thread_id,
        status=state.get("status", "stopped"),
        state=state.get("state", "INIT"),
        message=state.get("message", ""),
        path=state.get("path"),
        version=state.get("version"),
        slides=state.get("slides"),
        warnings=state.get("warnings", []),
        usage=state.get("usage"),
    )
