"""The events of a run: plain JSON, the same in `--json`, in `graph.stream` and on the page."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, NotRequired

from typing_extensions import TypedDict

Status = Literal["success", "failed", "waiting", "running", "stopped"]
WORKING_STATES = ("INIT", "REQUIREMENT", "SEARCH", "SCHEMA", "OUTLINE", "CONTENT", "RENDER")
# A change to a finished deck begins here, and goes on at SEARCH, CONTENT or RENDER.
EDIT = "EDIT"


class ProgressEvent(TypedDict):
    """A state has begun."""

    type: Literal["progress"]
    state: str
    message: str


class TextEvent(TypedDict):
    """A piece of a reply. Pieces with the same `id`, joined in order, are one message."""

    type: Literal["text"]
    id: str
    text: str


class SlideEvent(TypedDict):
    """Slide `number` of `total` is written. They come in any order, and again after a resume."""

    type: Literal["slide"]
    number: int
    total: int
    kind: str
    title: str


class OutlineRow(TypedDict):
    id: str
    title: str
    kind: str


class QuestionEvent(TypedDict):
    """At a review it has the `outline`."""

    type: Literal["question"]
    message: str
    suggestions: dict[str, str | int]
    outline: NotRequired[list[OutlineRow]]


class WarningEvent(TypedDict):
    type: Literal["warning"]
    message: str


class Spent(NamedTuple):
    """One paid call."""

    service: str
    tokens_in: int
    tokens_out: int
    started: float
    ended: float


class Usage(TypedDict):
    """What one version cost. Tokens are as the service reports them; `seconds` leaves out the waits for the user."""

    calls: int
    searches: int
    pictures: int
    tokens_in: int
    tokens_out: int
    seconds: float


class ResultEvent(TypedDict):
    type: Literal["result"]
    thread_id: str
    status: Status
    state: str
    message: str
    path: str | None
    version: int | None
    slides: int | None
    warnings: list[str]
    usage: Usage | None


Event = ProgressEvent | TextEvent | SlideEvent | QuestionEvent | WarningEvent | ResultEvent


@dataclass
class Progress:
    """Where a run stands, folded from its events."""

    state: str = "INIT"
    message: str = ""
    total: int = 0
    slides: dict[int, str] = field(default_factory=dict)

    def see(self, event: Event) -> None:
        if event["type"] == "progress":
            self.state, self.message = event["state"], event["message"]
            if self.state in (EDIT, "SEARCH", "SCHEMA", "OUTLINE"):
                self.slides, self.total = {}, 0
        elif event["type"] == "slide":
            self.slides[event["number"]], self.total = event["title"], event["total"]

    @property
    def share(self) -> float:
        """From 0 to 1. Writing the slides is the second half."""
        if self.state == "CONTENT":
            return 0.45 + 0.5 * len(self.slides) / max(self.total, 1)
        return {"INIT": 0.03, EDIT: 0.1, "REQUIREMENT": 0.08, "SEARCH": 0.15, "SCHEMA": 0.25, "OUTLINE": 0.35}.get(
            self.state, 0.97
        )
