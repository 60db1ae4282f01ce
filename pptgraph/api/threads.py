"""The routes that set threads to work, follow them, list them and delete them."""

from contextlib import nullcontext, suppress
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Header, Path, Query, Request
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from pptgraph import commands
from pptgraph.api.bodies import Message, NewThread, TypedCommand, command_for
from pptgraph.api.gate import Caller, CallerOf, IdempotencyKey
from pptgraph.api.keeping import holding
from pptgraph.api.problems import too_many
from pptgraph.api.streams import with_public_path
from pptgraph.errors import BusyError, NotFound
from pptgraph.events import QuestionEvent, ResultEvent, Status, Usage
from pptgraph.i18n import Phrase
from pptgraph.runs.service import new_thread_id
from pptgraph.storage.threads import Thread

router = APIRouter(prefix="/v1/threads", tags=["threads"])

ThreadId = Annotated[str, Path(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
_MAX_PAGE = 100
_SECONDS_UNTIL_A_DECK_MAY_END = 10
_EVENT_STREAM: dict[int | str, dict[str, Any]] = {
    200: {
        "description": "Each message has the event's number as its id, its type as its name, and its JSON as its data.",
        "content": {"text/event-stream": {}},
    }
}


class Accepted(BaseModel):
    thread_id: str
    after: int = Field(description="its events are those after this number; send it as Last-Event-ID")


class VersionSummary(BaseModel):
    number: int
    summary: str
    title: str
    slides: int
    usage: Usage


class Line(BaseModel):
    role: Literal["user", "assistant"]
    text: str


class Step(BaseModel):
    at: str
    state: str
    error: str | None


class ThreadSummary(BaseModel):
    """The fields of the result event, with the title."""

    thread_id: str
    title: str
    updated: datetime
    status: Status
    state: str
    message: str
    path: str | None = Field(description="the address of the deck on this server")
    version: int | None
    slides: int | None
    warnings: list[str]
    usage: Usage | None
    seq: int = Field(description="the number of its latest event")


class ThreadDetails(ThreadSummary):
    question: QuestionEvent | None
    versions: list[VersionSummary]
    messages: list[Line]
    trail: list[Step]


class ThreadPage(BaseModel):
    threads: list[ThreadSummary]
    next: str | None = Field(description="the cursor of the next page")


@router.post("", status_code=202)
def create_thread(body: NewThread, caller: CallerOf, key: IdempotencyKey = "") -> Accepted:
    """Begin a thread, with a request for a deck or with a presentation to import."""
    return _submit(caller, new_thread_id(), body.as_command(caller), key)


@router.get("")
def list_threads(
    caller: CallerOf,
    limit: Annotated[int, Query(ge=1, le=_MAX_PAGE)] = 20,
    cursor: Annotated[str, Query(pattern=r"^([0-9]{1,12}\.[0-9]{1,9}~[A-Za-z0-9_-]{1,64})?$")] = "",
) -> ThreadPage:
    """The token's threads, the latest first."""
    updated, _, last_id = cursor.partition("~")
    threads = caller.runs.store.threads.page(
        caller.owner.name, limit + 1, (float(updated), last_id) if cursor else None
    )
    summaries = []
    for thread in threads[:limit]:
        with suppress(NotFound):  # It has just been deleted.
            row = caller.runs.listed(caller.owner, thread.id)
            summaries.append(ThreadSummary(**_summary(caller, row.thread, row.title, row.result)))
    last = threads[limit - 1] if len(threads) > limit else None
    return ThreadPage(threads=summaries, next=f"{last.updated!r}~{last.id}" if last else None)


@router.get("/{thread_id}")
def read_thread(thread_id: ThreadId, caller: CallerOf) -> ThreadDetails:
    """Where the thread stands, with any question, its versions and its conversation. This makes no call."""
    view = caller.runs.view(caller.owner, thread_id)
    details = {
        "question": view.question,
        "versions": view.versions,
        "messages": [line._asdict() for line in view.transcript],
        "trail": view.state.get("trail", []),
    }
    return ThreadDetails.model_validate(_summary(caller, view.thread, view.title, view.result) | details)


@router.delete("/{thread_id}", status_code=204)
def delete_thread(thread_id: ThreadId, caller: CallerOf) -> None:
    """Delete the thread with all its versions. One that is running has to be stopped first."""
    caller.runs.delete(caller.owner, thread_id)


@router.post("/{thread_id}/messages", status_code=202)
def send_message(thread_id: ThreadId, body: Message, caller: CallerOf, key: IdempotencyKey = "") -> Accepted:
    """Send words, which the model reads."""
    caller.runs.thread(caller.owner, thread_id)  # A message would otherwise begin a thread of that id.
    return _submit(caller, thread_id, body.as_command(caller), key)


@router.post("/{thread_id}/commands", status_code=202)
def send_command(thread_id: ThreadId, body: TypedCommand, caller: CallerOf, key: IdempotencyKey = "") -> Accepted:
    """Send a typed command."""
    thread = caller.runs.thread(caller.owner, thread_id)
    is_repeated = bool(key) and caller.runs.has_used(caller.owner, key)
    accepted = _submit(caller, thread_id, command_for(body, caller), key)
    had_nothing_to_stop = isinstance(body, commands.Stop) and thread.phase == "idle" and not is_repeated
    # Its events still end with a result: that of the latest run.
    return Accepted(thread_id=thread_id, after=thread.run_start) if had_nothing_to_stop else accepted


@router.get("/{thread_id}/events", response_class=StreamingResponse, responses=_EVENT_STREAM)
async def follow_events(
    thread_id: ThreadId,
    caller: CallerOf,
    request: Request,
    last_event_id: Annotated[str, Header(alias="Last-Event-ID", pattern=r"^[0-9]{0,9}$")] = "",
) -> StreamingResponse:
    """The thread's events, from its start or after Last-Event-ID. It ends after the result of the latest run."""
    await run_in_threadpool(caller.runs.thread, caller.owner, thread_id)
    messages = request.app.state.streams.follow(caller, thread_id, int(last_event_id or 0))
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingResponse(messages, media_type="text/event-stream", headers=headers)


def _submit(caller: Caller, thread_id: str, command: commands.Command, key: str) -> Accepted:
    runs = caller.runs

    def starts_work() -> bool:
        return not (isinstance(command, commands.Stop) or (key and runs.has_used(caller.owner, key)))

    with holding(caller, "commands") if starts_work() else nullcontext():
        if starts_work():  # The same key may have come while the lock was waited for.
            _check_has_room(caller, thread_id)
        receipt = runs.submit(caller.owner, thread_id, command, key or None)
    if receipt.accepted:
        return Accepted(thread_id=receipt.thread_id, after=receipt.after)
    thread = runs.thread(caller.owner, thread_id)
    if not isinstance(command, commands.Resume):
        raise BusyError(Phrase("The deck is in progress; that message was not sent."))
    # It is going on already, or has nothing left to do. Either way, the events from here on end with its result.
    return Accepted(thread_id=thread_id, after=thread.run_start)


def _check_has_room(caller: Caller, thread_id: str) -> None:
    unfinished = caller.runs.store.threads.unfinished()
    others = [thread for thread in unfinished if caller.owner.may_use(thread) and thread.id != thread_id]
    if len(others) >= (limit := caller.runs.settings.api_decks_at_once):
        raise too_many(f"A token may have {limit} decks in progress at once.", _SECONDS_UNTIL_A_DECK_MAY_END)


def _summary(caller: Caller, thread: Thread, title: str, result: ResultEvent) -> dict[str, Any]:
    """A run that has crashed is about to be taken over, so it is still running."""
    summary = {**with_public_path(result), "title": title, "updated": datetime.fromtimestamp(thread.updated, UTC)}
    if thread.phase == "running" and result["status"] == "stopped" and caller.runs.settings.has_model:
        summary |= {"status": "running", "message": Phrase("Waiting for a worker.").in_language(caller.language)}
    return summary
