"""Server-sent events. One task watches every thread that has a stream, so a stream holds no thread or connection."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, field

from pptgraph.api.gate import Caller
from pptgraph.errors import InputError
from pptgraph.events import Event, ResultEvent
from pptgraph.runs.owners import Owner
from pptgraph.runs.service import Runs
from pptgraph.runs.supervision import log_error

KEEP_ALIVE_SECONDS = 10.0
_POLL_SECONDS = 0.1
_News = tuple[list[Event], bool]


@dataclass(eq=False)
class _Follower:
    owner: Owner
    thread_id: str
    after: int
    """The number of the last event that it has been given."""
    inbox: asyncio.Queue[Event | None] = field(default_factory=asyncio.Queue)
    """None ends its stream."""


class Streams:
    """Its methods are called in one event loop. They read in the loop's own threads, which no slow route can fill."""

    def __init__(self, runs: Runs) -> None:
        self._runs = runs
        self._followers: set[_Follower] = set()
        self._watching: asyncio.Task[None] | None = None

    async def follow(self, caller: Caller, thread_id: str, after: int) -> AsyncIterator[str]:
        """The thread's events after this number, until the result of a thread that rests. A revoked token ends it."""
        follower = _Follower(caller.owner, thread_id, after)
        self._followers.add(follower)
        if self._watching is None or self._watching.done():
            self._watching = asyncio.create_task(self._watch())
        try:
            yield ": open\n\n"
            while await asyncio.to_thread(self._runs.store.tokens.is_valid, caller.token):
                deadline = time.monotonic() + KEEP_ALIVE_SECONDS
                while (seconds_left := deadline - time.monotonic()) > 0:
                    try:
                        async with asyncio.timeout(seconds_left):
                            event = await follower.inbox.get()
                    except TimeoutError:
                        break
                    if event is None:
                        return
                    yield _as_message(event)
                yield ": keep-alive\n\n"
        finally:
            self._followers.discard(follower)

    async def _watch(self) -> None:
        while self._followers:
            followers = list(self._followers)
            try:
                news = await asyncio.to_thread(self._read, followers)
            except Exception as error:  # noqa: BLE001 (the streams end, and their clients connect again)
                log_error("Events could not be read.", error, self._runs.settings)
                news = {}
            for follower in followers:
                self._hand_on(follower, *news.get((follower.owner, follower.thread_id), ([], True)))
            await asyncio.sleep(_POLL_SECONDS)

    def _read(self, followers: list[_Follower]) -> dict[tuple[Owner, str], _News]:
        """One query finds which threads have moved, and each of those is read once. A deleted one has no entry."""
        earliest: dict[tuple[Owner, str], int] = {}
        for follower in followers:
            key = (follower.owner, follower.thread_id)
            earliest[key] = min(follower.after, earliest.get(key, follower.after))
        threads = {one.id: one for one in self._runs.store.threads.among([thread_id for _, thread_id in earliest])}
        news = {}
        for (owner, thread_id), after in earliest.items():
            if thread_id in threads:
                with suppress(InputError):
                    news[owner, thread_id] = self._runs.news(owner, threads[thread_id], after)
        return news

    def _hand_on(self, follower: _Follower, events: list[Event], are_the_last: bool) -> None:
        for event in events:
            if event["seq"] > follower.after:
                follower.after = event["seq"]
                follower.inbox.put_nowait(event)
        if are_the_last:
            follower.inbox.put_nowait(None)
            self._followers.discard(follower)


def with_public_path(result: ResultEvent) -> ResultEvent:
    """A client is given the address of the deck, and never a path of the server."""
    public = result.copy()
    public["path"] = None
    if result["version"]:
        public["path"] = f"/v1/threads/{result['thread_id']}/deck.pptx?version={result['version']}"
    return public


def _as_message(event: Event) -> str:
    data = json.dumps(with_public_path(event) if event["type"] == "result" else event)
    return f"id: {event['seq']}\nevent: {event['type']}\ndata: {data}\n\n"
