"""Who is running each thread, and what it has been asked. A deck's progress is in its checkpoints, not here."""

import time
import uuid
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from pptgraph.errors import BusyError
from pptgraph.i18n import Phrase
from pptgraph.storage.database import Database, Release
from pptgraph.storage.tables import blobs, calls, command_keys, drafts, events, threads, tokens

# A thread that is "running" or "stopping" while nobody holds its lock has crashed.
Phase = Literal["idle", "queued", "running", "stopping"]
Transition = Literal["run", "enqueue", "take over", "stop", "rest"]

# The phase that each transition leads to. From a phase that it does not list, it does nothing.
TRANSITIONS: dict[Transition, dict[Phase, Phase]] = {
    "run": {"idle": "running", "queued": "running", "running": "running", "stopping": "running"},
    "enqueue": {"idle": "queued", "queued": "queued", "running": "queued", "stopping": "queued"},
    "take over": {"queued": "running", "running": "running"},
    "stop": {"idle": "idle", "queued": "idle", "running": "stopping", "stopping": "stopping"},
    "rest": {"idle": "idle", "queued": "idle", "running": "idle", "stopping": "idle"},
}
_RUN_BEGINNINGS: tuple[Transition, ...] = ("run", "enqueue", "take over")
_CLAIM_WAIT = 0.2
# An idle thread's lock is held only briefly: while a command is being accepted, or just after a run has ended.
_IDLE_CLAIM_WAIT = 5.0
_THREAD_WITH_ID = sa.select(threads).where(threads.c.id == sa.bindparam("thread_id"))


@dataclass(frozen=True)
class Thread:
    """A thread's row. `tables.py` explains the columns."""

    id: str
    owner: str
    inbox: list[dict[str, Any]]
    phase: Phase
    runner: str | None
    lock_generation: int
    updated: float
    last_seq: int
    turn_start: int
    run_start: int

    @property
    def lock_name(self) -> str:
        return _lock_name(self.id, self.lock_generation)

    @property
    def is_unused(self) -> bool:
        """Whether it has had no message and no event."""
        return self.phase == "idle" and not self.inbox and self.last_seq == 0


@dataclass(frozen=True)
class Claim:
    """The right to run a thread. It ends when another runner is recorded, even if the lock was never released."""

    thread: Thread
    runner: str
    release: Release


class CommandKey(NamedTuple):
    """The key that came with a command, and a hash of that command."""

    owner: str
    key: str
    fingerprint: str


class KeyUse(NamedTuple):
    """The command that a key was first used for: its thread, its hash, and the last event before it."""

    thread_id: str
    fingerprint: str
    after_seq: int


class Threads:
    """The threads' rows and locks."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, thread_id: str) -> Thread | None:
        rows = self._database.execute(_THREAD_WITH_ID, thread_id=thread_id)
        return Thread(**rows[0]._asdict()) if rows else None

    def all(self, owner: str | None = None) -> list[Thread]:
        """Every thread, or those of one owner, with the latest first."""
        return self._select(sa.true() if owner is None else threads.c.owner == owner)

    def page(self, owner: str, count: int, after: tuple[float, str] | None = None) -> list[Thread]:
        """So many of the owner's threads that have been used, the latest first, after that `updated` and id."""
        query = sa.select(threads).where(
            threads.c.owner == owner, (threads.c.last_seq > 0) | (threads.c.phase != "idle")
        )
        if after:
            query = query.where(sa.tuple_(threads.c.updated, threads.c.id) < after)
        query = query.order_by(threads.c.updated.desc(), threads.c.id.desc()).limit(count)
        return [Thread(**row._asdict()) for row in self._database.execute(query)]

    def among(self, thread_ids: Collection[str]) -> list[Thread]:
        return self._select(threads.c.id.in_(thread_ids))

    def unfinished(self) -> list[Thread]:
        """Those that are queued, being run or crashed."""
        return self._select(threads.c.phase != "idle")

    def unpruned(self, idle_since: float) -> list[Thread]:
        """Those that were last used before this time, and still have events other than their results."""
        has_events = sa.exists().where(events.c.thread_id == threads.c.id, events.c.type != "result")
        return self._select((threads.c.phase == "idle") & (threads.c.updated < idle_since) & has_events)

    def is_held(self, thread: Thread) -> bool:
        """Whether a live runner has it."""
        return thread.phase in ("running", "stopping") and self._database.is_locked(thread.lock_name)

    def is_active(self, thread: Thread) -> bool:
        """Whether a live runner has it, or it is queued for one."""
        return thread.phase == "queued" or self.is_held(thread)

    def claim(self, thread_id: str, owner: str = "") -> Claim:
        """Take the thread's lock, or raise BusyError. A thread that does not exist yet is made, for this owner."""
        deadline = time.monotonic() + _IDLE_CLAIM_WAIT
        while time.monotonic() < deadline:
            if claim := self._try_to_claim(thread_id, owner):
                return claim
            thread = self.get(thread_id)
            if thread and thread.phase != "idle":
                break
        raise BusyError(Phrase("Thread {thread_id} is being run elsewhere.", thread_id=thread_id))

    def seize(self, thread: Thread) -> Claim | None:
        """Take a thread from a hung runner, under a new lock, unless it has made progress since it was read."""
        is_still_quiet = threads.c.updated == thread.updated
        return self._lock_and_record(thread.id, thread.lock_generation + 1, 0, is_still_quiet, updated=time.time())

    def move(self, claim: Claim, transition: Transition) -> bool:
        """Make the transition. False if the thread's phase does not allow it, or the claim has ended."""
        change = _transition(claim.thread.id, transition).where(threads.c.runner == claim.runner)
        return bool(self._database.execute(change.values(updated=time.time()).returning(threads.c.id)))

    def accept(
        self, claim: Claim, transition: Transition, inbox: list[dict[str, Any]] | None, key: CommandKey | None = None
    ) -> bool:
        """Take a command on: store its key and the inbox, and make the transition, all at once.

        A new inbox begins a new turn, and None leaves the old one. False, with nothing changed, if the key is used or
        the claim has ended.
        """
        change = _transition(claim.thread.id, transition).where(threads.c.runner == claim.runner)
        change = change.values(updated=time.time())
        if inbox is not None:
            change = change.values(inbox=inbox, turn_start=threads.c.last_seq)
        return self._database.transact(self._once(change, claim.thread, key))

    def ask_to_stop(self, thread: Thread, key: CommandKey | None = None) -> bool:
        """Anyone may ask, with no claim. False, with nothing changed, if the key is used."""
        return self._database.transact(self._once(_transition(thread.id, "stop"), thread, key))

    def use_of(self, key: CommandKey) -> KeyUse | None:
        """What the key was used for, if it has been."""
        query = sa.select(command_keys).where(command_keys.c.owner == key.owner, command_keys.c.key == key.key)
        rows = self._database.execute(query)
        return KeyUse(rows[0].thread_id, rows[0].fingerprint, rows[0].after_seq) if rows else None

    def delete(self, thread_id: str) -> None:
        """Delete the thread's row, and all that our other tables hold of it."""

        def write(connection: sa.Connection) -> None:
            with_a_token = sa.select(tokens.c.owner).join(threads, threads.c.owner == tokens.c.owner)
            if owner := connection.scalar(with_a_token.where(threads.c.id == thread_id)):  # Its usage stays on record.
                billed = sa.update(calls).where(calls.c.thread_id == thread_id)
                connection.execute(billed.values(thread_id=account_of(owner), work=""))
            for table in (events, blobs, calls, command_keys, drafts):
                connection.execute(sa.delete(table).where(table.c.thread_id == thread_id))
            connection.execute(sa.delete(threads).where(threads.c.id == thread_id))

        self._database.transact(write)

    def _select(self, condition: sa.ColumnElement[bool]) -> list[Thread]:
        query = sa.select(threads).where(condition).order_by(threads.c.updated.desc())
        return [Thread(**row._asdict()) for row in self._database.execute(query)]

    def _try_to_claim(self, thread_id: str, owner: str) -> Claim | None:
        new_row = {"owner": owner, "inbox": [], "phase": "idle", "lock_generation": 0, "updated": time.time()}
        self._database.execute(self._database.insert_new(threads).values(id=thread_id, **new_row))
        thread = self.get(thread_id)
        if thread is None:
            return None
        is_unseized = threads.c.lock_generation == thread.lock_generation
        return self._lock_and_record(thread.id, thread.lock_generation, _CLAIM_WAIT, is_unseized)

    def _lock_and_record(
        self, thread_id: str, generation: int, wait: float, condition: sa.ColumnElement[bool], **values: object
    ) -> Claim | None:
        """Take this generation's lock and record a new runner, if the condition still holds by then."""
        release = self._database.lock(_lock_name(thread_id, generation), wait)
        if release is None:
            return None
        runner = uuid.uuid4().hex
        change = sa.update(threads).where(threads.c.id == thread_id, condition)
        change = change.values(runner=runner, lock_generation=generation, **values)
        rows = []
        try:
            rows = self._database.execute(change.returning(threads))
        finally:
            if not rows:
                release()
        return Claim(Thread(**rows[0]._asdict()), runner, release) if rows else None

    def _once(self, change: sa.Update, thread: Thread, key: CommandKey | None) -> Callable[[sa.Connection], bool]:
        """A transaction that stores the key and makes the change. It does neither if either cannot be done."""

        def write(connection: sa.Connection) -> bool:
            if key:
                row = {**key._asdict(), "thread_id": thread.id, "after_seq": thread.last_seq}
                insert = self._database.insert_new(command_keys).values(row)
                if connection.scalar(insert.returning(command_keys.c.key)) is None:
                    return False
            is_changed = connection.scalar(change.returning(threads.c.id)) is not None
            if not is_changed:
                connection.rollback()
            return is_changed

        return write


def account_of(owner: str) -> str:
    """What stands for the thread in the calls of a token's owner that have none. No thread can have this id."""
    return f"~{owner}"


def _lock_name(thread_id: str, generation: int) -> str:
    return f"thread {thread_id} {generation}"


def _transition(thread_id: str, transition: Transition) -> sa.Update:
    next_phases = TRANSITIONS[transition]
    is_allowed = threads.c.phase.in_(next_phases)
    next_phase = sa.case(next_phases, value=threads.c.phase)
    change = sa.update(threads).where(threads.c.id == thread_id, is_allowed).values(phase=next_phase)
    if transition in _RUN_BEGINNINGS:
        return change.values(run_start=threads.c.last_seq)
    return change
