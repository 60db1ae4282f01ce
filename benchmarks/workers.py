"""Two workers with separate data folders on one PostgreSQL."""

import time
from collections.abc import Iterator
from contextlib import ExitStack
from subprocess import Popen

import sqlalchemy as sa

from benchmarks.memory import peak_megabytes
from benchmarks.rig import Rig, open_rig
from pptgraph.commands import Make
from pptgraph.runs.owners import OPERATOR
from tests.decks import FULL_EN
from tests.programs import process, wait_for, wait_for_exit

DECKS = 100
OUTAGE_SECONDS = 180
_SLIDES_IN_A_DECK = 12
_SLIDES_BEFORE_THE_FAULT = 3
_PATIENCE_SECONDS = 300
_POLL_SECONDS = 0.3
CLIENT_CONNECTIONS = sa.text("SELECT pid FROM pg_stat_activity WHERE backend_type = 'client backend'")


def measure_takeover() -> Iterator[str]:
    """Time the rest of a deck after its worker is killed, and of another after PostgreSQL is restarted."""
    with open_rig("PostgreSQL", detach=True) as rig, ExitStack() as stack:
        rig.standin.delay = 1
        first_worker = start_worker(stack, "first", concurrency=2)
        rig.runs.submit(OPERATOR, "t1", Make(text=FULL_EN))
        # The second worker starts only once the first has taken the deck.
        wait_for(lambda: rig.standin.calls)
        start_worker(stack, "second", concurrency=2)
        _wait_for_some_slides(rig)
        first_worker.kill()
        yield f"the deck was finished {_seconds_to_finish(rig, 't1'):.1f} s after its worker was killed"

        rig.standin.calls.clear()
        rig.runs.submit(OPERATOR, "t2", Make(text=FULL_EN))
        _wait_for_some_slides(rig)
        rig.cluster.control("restart")
        seconds = _seconds_to_finish(rig, "t2")
        yield f"finished {seconds:.1f} s after PostgreSQL was restarted; {len(rig.standin.repeated())} calls repeated"


def measure_outage() -> Iterator[str]:
    """Stop PostgreSQL for `OUTAGE_SECONDS` in the middle of a deck. The one worker must finish it, and a new one."""
    with open_rig("PostgreSQL", detach=True) as rig, ExitStack() as stack:
        rig.standin.delay = 1
        worker = start_worker(stack, "first", concurrency=2)
        rig.runs.submit(OPERATOR, "interrupted", Make(text=FULL_EN))
        _wait_for_some_slides(rig)
        rig.cluster.control("stop")
        time.sleep(OUTAGE_SECONDS)
        rig.standin.delay = 0
        rig.cluster.control("start")
        back_at = time.monotonic()

        rig.runs.submit(OPERATOR, "new", Make(text=FULL_EN.replace("batteries", "lasers")))
        for thread_id in ("new", "interrupted"):
            _seconds_to_finish(rig, thread_id)
            seconds = time.monotonic() - back_at
            yield f"the {thread_id} deck was whole {seconds:.1f} s after an outage of {OUTAGE_SECONDS} s"
        worker.terminate()
        ending = wait_for_exit(worker)
        yield (
            f"{len(rig.standin.repeated())} calls repeated; the worker logged {len(ending.err.splitlines())} lines "
            f"with {ending.err.count('Traceback')} tracebacks, and left with code {ending.code} on SIGTERM"
        )


def measure_load() -> Iterator[str]:
    """Queue `DECKS` decks at once, and watch the workers' connections and memory until all are done."""
    with open_rig("PostgreSQL", detach=True) as rig, ExitStack() as stack:
        rig.standin.delay = 0.2
        workers = [start_worker(stack, home, concurrency=24) for home in ("first", "second")]
        started_at = time.monotonic()
        for number in range(DECKS):
            # Each deck has a topic of its own, so that a request that comes twice is a repeated call.
            request = FULL_EN.replace("batteries", f"batteries type{number}")
            rig.runs.submit(OPERATOR, f"t{number}", Make(text=request))

        most_connections = 0
        while rig.runs.store.threads.unfinished():
            connections = rig.runs.store.database.execute(CLIENT_CONNECTIONS)
            most_connections = max(most_connections, len(connections))
            time.sleep(_POLL_SECONDS)
        seconds = time.monotonic() - started_at

        megabytes = max(peak_megabytes(worker.pid) for worker in workers)
        statuses = [row.result["status"] for row in rig.runs.listing(OPERATOR)]
        yield (
            f"{statuses.count('success')} of {DECKS} decks of {_SLIDES_IN_A_DECK} slides in {seconds:.0f} s; "
            f"{len(rig.standin.repeated())} of {len(rig.standin.calls)} calls repeated; "
            f"at most {most_connections} connections; {megabytes:.0f} MB a worker"
        )


def start_worker(stack: ExitStack, home: str, concurrency: int) -> Popen[str]:
    worker = stack.enter_context(process("worker", PPTGRAPH_HOME=home, PPTGRAPH_CONCURRENCY=concurrency))
    assert "ready" in worker.stdout.readline()
    return worker


def _wait_for_some_slides(rig: Rig) -> None:
    wait_for(lambda: len(rig.standin.named("Slide")) > _SLIDES_BEFORE_THE_FAULT)


def _seconds_to_finish(rig: Rig, thread_id: str) -> float:
    started_at = time.monotonic()
    wait_for(lambda: rig.runs.thread(OPERATOR, thread_id).phase == "idle", _PATIENCE_SECONDS)
    seconds = time.monotonic() - started_at
    rig.assert_deck_is_whole(thread_id, _SLIDES_IN_A_DECK)
    return seconds
