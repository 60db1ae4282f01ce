"""What a long-lived process does by itself: take jobs, take over crashed runs, watch for stalls, prune."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pptgraph.errors import BusyError, PptgraphError
from pptgraph.runs.service import Runs
from pptgraph.runs.watchdog import fail_if_stalled

log = logging.getLogger("pptgraph")
PRUNE_AFTER = 7 * 24 * 3600.0
_UPKEEP_EVERY, _PRUNE_EVERY = 2.0, 3600.0


def look_after(runs: Runs) -> None:
    """The database frees a dead runner's lock, so a thread marked as running with no lock held has crashed."""
    threads = runs.store.threads
    waiting = runs.queue.waiting() if runs.settings.database_url else None
    for thread in threads.all("running", "queued"):
        if threads.is_held(thread):
            fail_if_stalled(runs, thread)
        elif waiting is None:
            runs.runner.take_over(thread.id)
        elif thread.id not in waiting:
            runs.queue.add(thread.id)


def prune(runs: Runs, before: float) -> None:
    """Finished threads that were last used before this time keep only their last checkpoint."""
    for thread_id in runs.store.threads.unpruned(before):
        with suppress(BusyError):
            claim = runs.agent.claim(thread_id)
            try:
                if runs.view(thread_id).status == "success":
                    runs.store.prune(thread_id)
            finally:
                claim.release()


def _keep_up(runs: Runs, stopping: threading.Event) -> None:
    pruned = 0.0
    while not stopping.is_set():
        try:
            with runs.agent.reaching_database():
                look_after(runs)
                if time.time() - pruned > _PRUNE_EVERY:
                    pruned = time.time()
                    prune(runs, pruned - PRUNE_AFTER)
        except PptgraphError as error:
            log.warning("%s", runs.settings.redacted(str(error)))
        stopping.wait(_UPKEEP_EVERY)


@contextmanager
def working(runs: Runs) -> Iterator[None]:
    """Work in the background. On leaving, the calls in flight finish and are kept, for the next worker to go on."""
    stopping, runner = threading.Event(), runs.runner
    helpers = [threading.Thread(target=_keep_up, args=[runs, stopping], daemon=True)]
    if runs.settings.database_url:
        helpers.append(threading.Thread(target=runs.queue.work, args=[runner.take_over, stopping], daemon=True))
    for helper in helpers:
        helper.start()
    try:
        yield
    finally:
        stopping.set()
        runner.drain()
        for helper in helpers:
            helper.join()
