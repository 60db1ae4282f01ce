"""Who is running each thread, and what it has been asked. A deck's progress is in its checkpoints, not here."""

import time
import uuid
from dataclasses import dataclass
from typing import Any, Literal

import sqlalchemy as sa

from pptgraph.errors import BusyError
from pptgraph.storage.database import Database, Release
from pptgraph.storage.tables import threads

# "running" with no lock held is a crash.
Phase = Literal["idle", "queued", "running"]
_CLAIM_WAIT = 0.2


@dataclass(frozen=True)
class Thread:
    id: str
    request: str
    inbox: list[dict[str, Any]]
    phase: Phase
    stop: bool
    runner: str | None
    lock_generation: int
    updated: float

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
        return Thread(*rows[0]) if rows else None

    def is_held(self, thread: Thread) -> bool:
        return thread.phase == "running" and self._database.is_locked(thread.lock_name)

    def claim(self, thread_id: str) -> Claim:
        new = {"request": "", "inbox": [], "phase": "idle", "stop": False, "lock_generation": 0, "updated": time.time()}
        self._database.execute(self._database.insert_new(threads).values(id=thread_id, **new))
        seen, runner = self.get(thread_id), uuid.uuid4().hex
        if seen and (release := self._database.lock(seen.lock_name, _CLAIM_WAIT)):
            same = (threads.c.id == thread_id) & (threads.c.lock_generation == seen.lock_generation)
            if rows := self._database.execute(sa.update(threads).where(same).values(runner=runner).returning(threads)):
                return Claim(Thread(*rows[0]), runner, release)
            release()
        raise BusyError(f"Thread {thread_id} is being run elsewhere.")

    def update(self, claim: Claim, **values: Any) -> None:
        """Has no effect once the claim has ended."""
        mine = (threads.c.id == claim.thread.id) & (threads.c.runner == claim.runner)
        self._database.execute(sa.update(threads).where(mine).values(updated=time.time(), **values))
