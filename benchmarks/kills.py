"""kill -9 at random moments of every kind of work. Each command must still end as it does when it is left alone."""

import multiprocessing
import os
import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa

from benchmarks.forking import start_command, start_fork_server
from benchmarks.rig import DATABASES, Rig, open_rig
from benchmarks.stories import Act, story, write_material
from pptgraph.runs.owners import OPERATOR
from pptgraph.storage.tables import calls
from tests.decks import SlideContent, assert_whole, contents
from tests.programs import wait_for

# On all databases together. The variable KILLS gives another number, and SEED other moments.
KILLS = int(os.environ.get("KILLS", "1000"))
_SEED = os.environ.get("SEED", "1")
# A reply that was sent less than this long before a kill may not have been stored, and may be asked for again.
_GRACE_SECONDS = 0.25
_CALL_SECONDS = 0.05
_CALLS_AT_ONCE = 4
# A kill comes at any moment within a time that is at first this share of what the command takes when it is left alone.
_SHARE_OF_THE_TIME = 0.7
# That time grows by this factor with each kill, and shrinks with each command that ends, so that a command has about
# so many kills however busy the machine is.
_GROWTH = 1.1
_KILLS_A_COMMAND = 4
_SECONDS_TO_END = 180
_LOG = Path("commands.log")


class _Outcome(NamedTuple):
    """What a user has after a command."""

    status: str
    message: str
    versions: list[list[SlideContent]]
    stored_calls: int
    """All of the thread's replies that were paid for and stored."""
    requests: set[str]
    """What the command has asked of the services, however often."""


class _Undisturbed(NamedTuple):
    outcome: _Outcome
    seconds: float
    doubled_requests: set[str]
    """Those that two of its tasks happen to word alike. The count of stored calls still covers them."""


class _LostReply(NamedTuple):
    """One that was asked for again after a kill."""

    age: float
    """How many seconds before the kill it had been sent."""
    name: str


@dataclass
class _Tally:
    states_by_activity: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """How many kills each state has had."""
    commands: int = 0
    faults: list[str] = field(default_factory=list)
    lost_replies: list[_LostReply] = field(default_factory=list)

    @property
    def kills(self) -> int:
        return sum(states.total() for states in self.states_by_activity.values())


def measure_kills() -> Iterator[str]:
    """Kill commands on all databases side by side, until `KILLS` kills have hit a live process."""
    started_at = time.time()
    with ProcessPoolExecutor(len(DATABASES), multiprocessing.get_context("spawn")) as pool:
        for database, tally in zip(DATABASES, pool.map(_kill_on, DATABASES), strict=True):
            yield from (f"{database}: {line}" for line in _report(tally))
    yield f"it took {time.time() - started_at:.0f} s"


def _report(tally: _Tally) -> Iterator[str]:
    yield f"{tally.kills} kills in {tally.commands} commands; {len(tally.faults)} ended otherwise than when left alone"
    for activity, states in tally.states_by_activity.items():
        yield f"{activity} {states.total()}: " + ", ".join(f"{state} {count}" for state, count in states.most_common())
    finished = [f"{name}, {age:.2f} s old" for age, name in tally.lost_replies if age > _GRACE_SECONDS]
    yield "; ".join([f"{len(finished)} finished calls made again", *finished])
    yield f"{len(tally.lost_replies) - len(finished)} made again that had returned within {_GRACE_SECONDS} s of a kill"
    yield from (f"FAULT {fault}" for fault in tally.faults)


def _kill_on(database: str) -> _Tally:
    start_fork_server()
    with open_rig(database) as rig:
        rig.standin.delay = _CALL_SECONDS
        os.environ["PPTGRAPH_CONCURRENCY"] = str(_CALLS_AT_ONCE)
        write_material()
        return _Trial(rig, random.Random(f"{_SEED} {database}"), KILLS // len(DATABASES)).run()


class _Trial:
    """The kills on one database, and what came of them."""

    def __init__(self, rig: Rig, generator: random.Random, kills_wanted: int) -> None:
        self._rig = rig
        self._random = generator
        self._kills_wanted = kills_wanted
        self._tally = _Tally()

    def run(self) -> _Tally:
        undisturbed = [self._left_alone(act) for act in story(self._rig, 0)]
        windows = [expected.seconds * _SHARE_OF_THE_TIME for expected in undisturbed]
        story_number = 0
        while self._tally.kills < self._kills_wanted:
            story_number += 1
            for index, act in enumerate(story(self._rig, story_number)):
                kills_before = self._tally.kills
                expected = undisturbed[index].outcome
                outcome = self._under_kills(act, windows[index], undisturbed[index].doubled_requests)
                windows[index] *= _GROWTH ** (self._tally.kills - kills_before - _KILLS_A_COMMAND)
                self._tally.commands += 1
                if outcome != expected:
                    self._tally.faults.append(_describe_fault(act, outcome, expected))
                if outcome != expected or self._tally.kills == self._kills_wanted:
                    break
        return self._tally

    def _left_alone(self, act: Act) -> _Undisturbed:
        self._rig.standin.calls.clear()
        started_at = time.time()
        assert self._run_for(act.arguments, _SECONDS_TO_END) is None, f"{act.arguments} does not end"
        seconds = time.time() - started_at
        outcome = self._outcome(act)
        assert outcome.status in ("success", "waiting"), _LOG.read_text()
        return _Undisturbed(outcome, seconds, set(self._rig.standin.repeated()))

    def _under_kills(self, act: Act, seconds_to_kill_in: float, doubled_requests: set[str]) -> _Outcome:
        """Do as a user would after each kill: repeat a command that has left no trace, and resume one that has."""
        self._rig.standin.calls.clear()
        messages_before = self._message_count(act.thread_id)
        arguments = act.arguments
        lives = []
        while True:
            may_kill = self._tally.kills < self._kills_wanted
            seconds = self._random.uniform(0, seconds_to_kill_in) if may_kill else _SECONDS_TO_END
            started_at = time.time()
            killed_at = self._run_for(arguments, seconds)
            if killed_at is None:
                break
            assert may_kill, f"{arguments} does not end"
            lives.append((started_at, killed_at))
            seconds_to_kill_in *= _GROWTH
            state = "not yet accepted"
            if self._message_count(act.thread_id) > messages_before:
                state = self._state_at_the_kill(act.thread_id)
                arguments = ["resume", act.thread_id]
            self._tally.states_by_activity[act.activity][state] += 1
            if state == "ended":
                break
        self._tally.lost_replies += self._lost_replies(lives, doubled_requests)
        return self._outcome(act)

    def _run_for(self, arguments: list[str], seconds: float) -> float | None:
        """Run the command, and kill it after so long. Returns when that was, or None if it had ended by itself."""
        command = start_command(arguments, _LOG)
        command.join(seconds)
        killed_at = time.time()
        command.kill()
        command.join()
        return killed_at if (command.exitcode or 0) < 0 else None

    def _message_count(self, thread_id: str) -> int:
        """How many of the user's messages the thread has, once the killed process's lock is free."""
        if not self._rig.runs.exists(OPERATOR, thread_id):
            return 0
        threads = self._rig.runs.store.threads
        wait_for(lambda: not threads.is_held(self._rig.runs.thread(OPERATOR, thread_id)))
        return sum(line.role == "user" for line in self._rig.view(thread_id).transcript)

    def _state_at_the_kill(self, thread_id: str) -> str:
        view = self._rig.view(thread_id)
        if view.status != "stopped":
            return "ended"
        return "INIT" if view.undelivered else view.progress.state

    def _lost_replies(self, lives: list[tuple[float, float]], doubled_requests: set[str]) -> list[_LostReply]:
        """`lives` has the start and the end of each killed process. A request may arrive after its process's end."""
        lost = []
        latest_starts = {call.asked: call.start for call in self._rig.standin.calls}
        for call in self._rig.standin.calls:
            killed_at = next((end for start, end in lives if start < call.start < end), None)
            if killed_at is None or call.end is None or call.asked in doubled_requests:
                continue
            if call.end < killed_at < latest_starts[call.asked]:
                lost.append(_LostReply(killed_at - call.end, call.name))
        return lost

    def _outcome(self, act: Act) -> _Outcome:
        runs = self._rig.runs
        view = self._rig.view(act.thread_id)
        files = [runs.store.blobs(act.thread_id).load(version["pptx"]) for version in view.versions]
        if files:
            assert_whole(runs.result(view)["path"], view.version()["slides"])
        stored_calls = runs.store.database.execute(sa.select(calls).where(calls.c.thread_id == act.thread_id))
        requests = {call.asked for call in self._rig.standin.calls}
        return _Outcome(view.status, view.result["message"], list(map(contents, files)), len(stored_calls), requests)


def _describe_fault(act: Act, outcome: _Outcome, expected: _Outcome) -> str:
    differing = [name for name, got, wanted in zip(outcome._fields, outcome, expected, strict=True) if got != wanted]
    return f"{' '.join(act.arguments)}: differs in {', '.join(differing)}; it says {outcome.message!r}"
