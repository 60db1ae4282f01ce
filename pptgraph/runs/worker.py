"""What a long-lived process does by itself: take jobs, take over crashed runs, watch for stalls, prune."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from pptgraph.errors import BusyError, InputError, StorageError
from pptgraph.runs.service import Runs
from pptgraph.runs.supervision import Supervisor, log_error
from pptgraph.runs.watchdog import fail_if_stalled
from pptgraph.runtime.reloading import SettingsWatch
from pptgraph.storage.threads import Thread

PRUNE_AFTER_SECONDS = 7 * 24 * 3600.0
_UPKEEP_EVERY = 2.0
_PRUNE_EVERY = 3600.0
_RECONNECT_EVERY = 1.0


def _terminate_process() -> None:
    signal.raise_signal(signal.SIGTERM)


@contextmanager
def working(runs: Runs, on_failure: Callable[[], None] = _terminate_process) -> Iterator[None]:
    """Work in the background. On leaving, the calls in flight finish and are kept, for the next worker to go on.

    If the work cannot go on, `on_failure` is called to end the block, and leaving it raises WorkerFailed.
    """
    supervisor = Supervisor(runs.settings, on_failure)
    runner = runs.runner
    if runs.settings.database_url:
        start_run = partial(_start_with_current_settings, runs, SettingsWatch(runs.services))
        supervisor.repeat(partial(runs.queue.work, start_run, supervisor.stopping), _RECONNECT_EVERY)
    supervisor.repeat(partial(recover_runs, runs), _UPKEEP_EVERY)
    supervisor.repeat(lambda: prune(runs, idle_since=time.time() - PRUNE_AFTER_SECONDS), _PRUNE_EVERY)
    try:
        yield
    finally:
        supervisor.stopping.set()
        runner.drain()
        supervisor.join()


def _start_with_current_settings(runs: Runs, watch: SettingsWatch, thread_id: str) -> threading.Thread | None:
    """The job may be the retry that follows a corrected key."""
    try:
        watch.apply_changes()
    except InputError as error:
        log_error("The earlier settings stay in use.", error, runs.settings)
    return runs.runner.take_over(thread_id)


def recover_runs(runs: Runs) -> None:
    """Fail the runs that have stalled, and have the crashed ones taken over: here on SQLite, or through the queue.

    The database frees a dead runner's lock, so a thread that is marked as running with no lock held has crashed.
    """
    threads = runs.store.threads
    has_queue = bool(runs.settings.database_url)
    ids_in_queue = runs.queue.waiting_thread_ids() if has_queue else set()
    for thread in threads.unfinished():
        with _sparing_other_threads(runs, thread):
            if threads.is_held(thread):
                fail_if_stalled(runs.agent, thread)
            elif not has_queue:
                runs.runner.take_over(thread.id)
            elif thread.id not in ids_in_queue:
                runs.queue.add(thread.id)


def prune(runs: Runs, idle_since: float) -> None:
    """Finished threads that were last used before this time lose what only resuming needs."""
    for thread in runs.store.threads.unpruned(idle_since):
        with _sparing_other_threads(runs, thread):
            _prune_if_finished(runs, thread)


def _prune_if_finished(runs: Runs, thread: Thread) -> None:
    try:
        claim = runs.agent.claim(thread.id)
    except BusyError:
        return
    try:
        if runs.agent.view(claim.thread, is_active=claim.thread.phase != "idle").status == "success":
            runs.store.prune(thread.id)
    finally:
        claim.release()


@contextmanager
def _sparing_other_threads(runs: Runs, thread: Thread) -> Iterator[None]:
    """Log an error of this one thread, and go on. An outage concerns them all, and is raised."""
    try:
        with runs.agent.reaching_database():
            yield
    except StorageError:
        raise
    except Exception as error:  # noqa: BLE001 (a damaged thread can fail in any way)
        log_error(f"Thread {thread.id} was passed over.", error, runs.settings)
