"""Who is running each thread, and what it has been asked. A deck's progress is in its checkpoints, not here."""

import time
import uuid
from dataclasses import dataclass, replace
from typing import Any, Literal

import sqlalchemy as sa

from pptgraph.errors import BusyError
from pptgraph.storage.database import Database, Release
from pptgraph.storage.tables import blobs, calls, events, threads

# "running" with no lock held is a crash.
Phase = Literal["idle", "queued", "running"]
_CLAIM_WAIT = 0.2


@dataclass(frozen=True)
class Thread:
    id: str
    owner: str
    inbox: list[dict[str, Any]]
    phase: Phase
    stop: bool
    runner: str | None
    lock_generation: int
    updated: float

    @property
    def is_queued(self) -> bool:
        return self.phase == "queued" and not self.stop

    @property
    def lock_name(self) -> str:
        return f"thread {self.id} {self.lock_generation}"


@dataclass(frozen=True)
class Claim:
    """The right to run a thread. It ends when another runner is recorded, even if the lock was never released."""

    thread: Thread
    runner: str
    release: Release


class Threads:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, thread_id: str) -> Thread | None:
        rows = self._database.execute(sa.select(threads).where(threads.c.id == thread_id))
        return Thread(**rows[0]._asdict()) if rows else None

    def all(self, *phases: Phase) -> list[Thread]:
        """The latest first."""
        chosen = threads.c.phase.in_(phases) if phases else sa.true()
        return [
            Thread(**row._asdict())
            for row in self._database.execute(sa.select(threads).where(chosen).order_by(-threads.c.updated))
        ]

    def unpruned(self, before: float) -> list[str]:
        has_events = sa.exists().where(events.c.thread_id == threads.c.id)
        resting = sa.select(threads.c.id).where(threads.c.phase == "idle", threads.c.updated < before, has_events)
        return [row.id for row in self._database.execute(resting)]

    def is_held(self, thread: Thread) -> bool:
        return thread.phase == "running" and self._database.is_locked(thread.lock_name)

    def claim(self, thread_id: str, owner: str = "") -> Claim:
        """A thread that does not exist yet is made, for this owner."""
        new = {"inbox": [], "phase": "idle", "stop": False, "lock_generation": 0, "updated": time.time()}
        self._database.execute(self._database.insert_new(threads).values(id=thread_id, owner=owner, **new))
        seen, runner = self.get(thread_id), uuid.uuid4().hex
        if seen and (release := self._database.lock(seen.lock_name, _CLAIM_WAIT)):
            if mine := self._change(thread_id, threads.c.lock_generation == seen.lock_generation, runner=runner):
                return Claim(mine, runner, release)
            release()
        raise BusyError(f"Thread {thread_id} is being run elsewhere.")

    def seize(self, seen: Thread) -> Claim | None:
        """Take a thread from a hung runner, under a new lock, unless it has moved since it was seen."""
        following = replace(seen, lock_generation=seen.lock_generation + 1, runner=uuid.uuid4().hex)
        if release := self._database.lock(following.lock_name):
            changes = {"lock_generation": following.lock_generation, "runner": following.runner}
            if self._change(seen.id, threads.c.updated == seen.updated, updated=time.time(), **changes):
                return Claim(following, str(following.runner), release)
            release()
        return None

    def update(self, thread_id: str, runner: str, **values: Any) -> None:
        """Counts as progress. Has no effect once the runner's claim has ended."""
        self._change(thread_id, threads.c.runner == runner, updated=time.time(), **values)

    def ask_to_stop(self, thread_id: str) -> None:
        self._change(thread_id, threads.c.phase != "idle", stop=True)

    def delete(self, thread_id: str) -> None:
        def work(connection: sa.Connection) -> None:
            for table in (events, blobs, calls):
                connection.execute(sa.delete(table).where(table.c.thread_id == thread_id))
            connection.execute(sa.delete(threads).where(threads.c.id == thread_id))

        self._database.transact(work)

    def _change(self, thread_id: str, condition: sa.ColumnElement[bool], **values: Any) -> Thread | None:
        change = sa.update(threads).where(threads.c.id == thread_id, condition).values(**values).returning(threads)
        return next((Thread(**row._asdict()) for row in self._database.execute(change)), None)
