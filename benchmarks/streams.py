"""Many open event streams, on two API servers in front of two workers."""

import asyncio
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import httpx

from benchmarks.memory import peak_megabytes
from benchmarks.rig import Rig, open_rig
from benchmarks.workers import CLIENT_CONNECTIONS, DECKS, start_worker
from tests.api.clients import bearer, events_in, serving
from tests.decks import FULL_EN, Gate

STREAMS_A_DECK = 5
_SERVERS = 2
_POLL_SECONDS = 0.3


def measure_streams() -> Iterator[str]:
    """No deck gets past its first call until every stream is open. One stream of each is cut, and goes on elsewhere."""
    with open_rig("PostgreSQL", detach=True) as rig, ExitStack() as stack:
        rig.standin.delay = 0.2
        token = rig.runs.store.tokens.add("benchmark")
        workers = [start_worker(stack, home, concurrency=24) for home in ("first", "second")]
        settings = {"PPTGRAPH_API_DECKS_AT_ONCE": DECKS}
        servers = [stack.enter_context(serving("--no-worker", **settings)) for _ in range(_SERVERS)]
        peaks = _Peaks(rig, [server.pid for server in servers])
        started_at = time.monotonic()
        seconds_to_open, received = asyncio.run(_make_and_follow(rig, [server.url for server in servers], token))
        seconds = time.monotonic() - started_at
        peaks.stop()

        right = successes = 0
        for thread_id, streams in received.items():
            numbers = [event["seq"] for event in rig.runs.store.journal.after(thread_id, 0)]
            right += sum([event["seq"] for event in stream] == numbers for stream in streams)
            successes += streams[0][-1].get("status") == "success"
        delivered = sum(len(stream) for streams in received.values() for stream in streams)
        yield (
            f"{successes} of {DECKS} decks in {seconds:.0f} s, of which {seconds_to_open:.0f} s to submit them and "
            f"open the streams; {right} of {DECKS * STREAMS_A_DECK} streams had every event once and in order "
            f"({delivered} events); {len(rig.standin.repeated())} of {len(rig.standin.calls)} calls repeated"
        )
        yield (
            f"at most {peaks.connections} database connections in all; a server had at most {peaks.threads} threads "
            f"and {max(peak_megabytes(server.pid) for server in servers):.0f} MB, and a worker "
            f"{max(peak_megabytes(worker.pid) for worker in workers):.0f} MB"
        )


async def _make_and_follow(rig: Rig, urls: list[str], token: str) -> tuple[float, dict[str, list[list[dict]]]]:
    gate = Gate(rig.standin, "MessageReading")
    started_at = time.monotonic()
    opened = asyncio.Semaphore(0)
    # A kept connection may be closed by its server just as this busy client sends on it.
    unlimited = httpx.Limits(max_connections=None, max_keepalive_connections=0)
    async with httpx.AsyncClient(headers=bearer(token), timeout=60, limits=unlimited, trust_env=False) as client:

        async def follow(thread_id: str, number: int) -> list[dict]:
            events: list[dict] = []
            while not events or events[-1]["type"] != "result":
                is_to_be_cut = number == 0 and not events
                url = f"{urls[(number + bool(events)) % len(urls)]}/v1/threads/{thread_id}/events"
                headers = {"Last-Event-ID": str(events[-1]["seq"] if events else 0)}
                async with client.stream("GET", url, headers=headers) as response:
                    response.raise_for_status()
                    opened.release()
                    text = ""
                    async for piece in response.aiter_text():
                        text += piece
                        if is_to_be_cut and "event: slide" in text.rpartition("\n\n")[0]:
                            break
                events += events_in(text)
            return events

        following = {}
        for number in range(DECKS):
            body = {"message": FULL_EN.replace("batteries", f"batteries type{number}")}
            response = await client.post(f"{urls[number % len(urls)]}/v1/threads", json=body)
            thread_id = response.raise_for_status().json()["thread_id"]
            following[thread_id] = asyncio.gather(*(follow(thread_id, index) for index in range(STREAMS_A_DECK)))
        for _ in range(DECKS * STREAMS_A_DECK):
            await opened.acquire()
        seconds_to_open = time.monotonic() - started_at
        gate.open()
        return seconds_to_open, {thread_id: list(await streams) for thread_id, streams in following.items()}


class _Peaks:
    """Watches the database's connections and the servers' threads."""

    def __init__(self, rig: Rig, server_ids: list[int]) -> None:
        self.connections = 0
        self.threads = 0
        self._stopping = threading.Event()
        self._watcher = threading.Thread(target=self._watch, args=[rig, server_ids], daemon=True)
        self._watcher.start()

    def stop(self) -> None:
        self._stopping.set()
        self._watcher.join()

    def _watch(self, rig: Rig, server_ids: list[int]) -> None:
        while not self._stopping.wait(_POLL_SECONDS):
            self.connections = max(self.connections, len(rig.runs.store.database.execute(CLIENT_CONNECTIONS)))
            self.threads = max(self.threads, *(len(list(Path(f"/proc/{pid}/task").iterdir())) for pid in server_ids))
