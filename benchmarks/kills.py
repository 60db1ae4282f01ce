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
# A kill comes within this share of the time that the command takes when it is left alone.
_SHARE_OF_THE_TIME = 0.6
# The share grows by this factor with each kill, so that a command whose one step is long ends too.
_PATIENCE = 1.05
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


@dataclass
class _Tally:
    states_by_activity: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """How many kills each state has had."""
    commands: int = 0
    faults: list[str] = field(default_factory=list)
    ages_of_lost_replies: list[float] = field(default_factory=list)
    """For each reply that was asked for again, how many seconds before the kill it had been sent."""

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
    ages = tally.ages_of_lost_replies
    yield (
        f"{sum(age > _GRACE_SECONDS for age in ages)} finished calls made again; "
        f"{sum(age <= _GRACE_SECONDS for age in ages)} that had returned within {_GRACE_SECONDS} s of a kill; "
        f"the oldest {max(ages, default=0):.3f} s before it"
    )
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
        story_number = 0
        while self._tally.kills < self._kills_wanted:
            story_number += 1
            for act, expected in zip(story(self._rig, story_number), undisturbed, strict=True):
                self._tally.commands += 1
                outcome = self._under_kills(act, expected.seconds * _SHARE_OF_THE_TIME)
                if outcome != expected.outcome:
                    self._tally.faults.append(_describe_fault(act, outcome, expected.outcome))
                if outcome != expected.outcome or self._tally.kills == self._kills_wanted:
                    break
        return self._tally

    def _left_alone(self, act: Act) -> _Undisturbed:
        self._rig.standin.calls.clear()
        started_at = time.time()
        assert self._run_for(act.arguments, _SECONDS_TO_END) is None, f"{act.arguments} does not end"
        seconds = time.time() - started_at
        outcome = self._outcome(act)
        assert outcome.status in ("success", "waiting"), _LOG.read_text()
        return _Undisturbed(outcome, seconds)

    def _under_kills(self, act: Act, seconds_to_kill_in: float) -> _Outcome:
        """Do as a user would after each kill: repeat a command that has left no trace, and resume one that has."""
        self._rig.standin.calls.clear()
        messages_before = self._message_count(act.thread_id)
        arguments = act.arguments
        kill_times = []
        while True:
            may_kill = self._tally.kills < self._kills_wanted
            seconds = self._random.uniform(0, seconds_to_kill_in) if may_kill else _SECONDS_TO_END
            killed_at = self._run_for(arguments, seconds)
            if killed_at is None:
                break
            assert may_kill, f"{arguments} does not end"
            kill_times.append(killed_at)
            seconds_to_kill_in *= _PATIENCE
            state = "not yet accepted"
            if self._message_count(act.thread_id) > messages_before:
                state = self._state_at_the_kill(act.thread_id)
                arguments = ["resume", act.thread_id]
            self._tally.states_by_activity[act.activity][state] += 1
            if state == "ended":
                break
        self._tally.ages_of_lost_replies += self._ages_of_lost_replies(kill_times)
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

    def _ages_of_lost_replies(self, kill_times: list[float]) -> list[float]:
        ages = []
        latest_starts = {call.asked: call.start for call in self._rig.standin.calls}
        for call in self._rig.standin.calls:
            killed_at = next((moment for moment in kill_times if moment > call.start), None)
            if killed_at and call.end and call.end < killed_at < latest_starts[call.asked]:
                ages.append(killed_at - call.end)
        return ages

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
