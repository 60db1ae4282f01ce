"""The events of a run: plain JSON, the same in `--json`, in `graph.stream` and on the page.

A thread numbers its events from 1, in `seq`, so that a follower can go on from the last one that it saw.
"""

from typing import Literal, NamedTuple, NotRequired

from typing_extensions import TypedDict

from pptgraph.i18n import Phrase

Status = Literal["success", "failed", "waiting", "running", "stopped"]


class _Numbered(TypedDict):
    seq: NotRequired[int]
    """Missing only until the event has been emitted."""


class ProgressEvent(_Numbered):
    """A state has begun, or has come further."""

    type: Literal["progress"]
    state: str
    message: str


class TextEvent(_Numbered):
    """A piece of a reply. Pieces with the same `id`, joined in order, are one message."""

    type: Literal["text"]
    id: str
    text: str


class SlideEvent(_Numbered):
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


class QuestionEvent(_Numbered):
    """The thread waits for an answer. At a review, the question has the `outline`."""

    type: Literal["question"]
    message: str
    suggestions: dict[str, str | int]
    outline: NotRequired[list[OutlineRow]]


class WarningEvent(_Numbered):
    """Something was left out, or a figure is unverified."""

    type: Literal["warning"]
    message: str


class Spent(NamedTuple):
    """What one paid call used, and when it was made."""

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


class ResultEvent(_Numbered):
    """Where the thread stands. It is the last event of every run."""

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


def numbered(event: Event, seq: int) -> Event:
    """A copy of the event with this sequence number."""
    copy = event.copy()
    copy["seq"] = seq
    return copy


def describe_usage(usage: Usage) -> Phrase:
    """What a version cost, in one line. Some services do not report tokens, and those are shown as "?"."""
    tokens = usage["tokens_in"] + usage["tokens_out"]
    is_unreported = usage["calls"] > 0 and tokens == 0
    shown_tokens = "?" if is_unreported else f"{tokens:,}"
    return Phrase(
        "Model calls: {calls}, tokens: {tokens}, searches: {searches}, pictures: {pictures}, time: {seconds:.0f} s",
        tokens=shown_tokens,
        **usage,
    )
