"""Runs claimed threads in the background of this process."""

import logging
import threading
import time

from langgraph.errors import GraphDrained
from langgraph.runtime import RunControl

from pptgraph.errors import BusyError, StorageError
from pptgraph.runs.agent import SHUTDOWN, Agent
from pptgraph.runs.inbox import graph_input
from pptgraph.runs.supervision import log_error
from pptgraph.storage.threads import Claim

log = logging.getLogger("pptgraph")
_OUTAGES_SURVIVED = 3


class Runner:
    """Each run has an operating-system thread of its own, which releases the claim when the run ends."""

    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._control = RunControl()
        self._thread_ids: dict[threading.Thread, str] = {}

    def is_running(self, thread_id: str) -> bool:
        """Whether this process is running the thread, even if its lock is gone while the database restarts."""
        return thread_id in list(self._thread_ids.values())

    def wait(self, thread_id: str, seconds: float) -> None:
        """Wait so long, or until this process has ended its run of the thread."""
        runs = [run for run, running_id in list(self._thread_ids.items()) if running_id == thread_id and run.is_alive()]
        if runs:
            runs[0].join(seconds)
        else:
            time.sleep(seconds)

    def start(self, claim: Claim) -> threading.Thread:
        """Run a thread that is claimed and marked as running."""
        run = threading.Thread(target=self._run, args=[claim], name=f"run {claim.thread.id}", daemon=True)
        self._thread_ids[run] = claim.thread.id
        run.start()
        return run

    def take_over(self, thread_id: str) -> threading.Thread | None:
        """Run a queued or crashed thread, if it still is one. Asking twice does no harm."""
        claim = self._claim_unfinished(thread_id)
        return self.start(claim) if claim else None

    def drain(self) -> None:
        """Start no further call, and wait for those in flight. The threads stay marked for another runner."""
        self._control.request_drain(SHUTDOWN)
        for run in list(self._thread_ids):
            run.join()

    def _claim_unfinished(self, thread_id: str) -> Claim | None:
        agent = self._agent
        can_run = agent.services.settings.has_model and not self._control.drain_requested
        if not can_run or not agent.store.threads.get(thread_id):
            return None
        try:
            claim = agent.claim(thread_id)
        except BusyError:
            return None
        is_taken_over = False
        try:
            is_taken_over = agent.store.threads.move(claim, "take over")
            if not is_taken_over:
                agent.rest(claim)
        finally:
            if not is_taken_over:
                claim.release()
        return claim if is_taken_over else None

    def _run(self, first_claim: Claim) -> None:
        """A database that restarts takes the lock with it, so the run claims its thread again and goes on."""
        thread_id = first_claim.thread.id
        try:
            for attempt in range(_OUTAGES_SURVIVED):
                try:
                    claim = first_claim if attempt == 0 else self._claim_unfinished(thread_id)
                    if claim:
                        self._run_once(claim)
                    return
                except StorageError as error:
                    log.warning("Thread %s: %s", thread_id, error)
        finally:
            del self._thread_ids[threading.current_thread()]

    def _run_once(self, claim: Claim) -> None:
        agent = self._agent
        try:
            thread = agent.store.threads.get(claim.thread.id) or claim.thread
            undelivered = agent.view(thread, is_active=True).undelivered
            for _ in agent.stream(claim, graph_input(undelivered), stream_mode="custom", control=self._control):
                pass
        except GraphDrained:
            pass
        except StorageError:
            raise
        except Exception as error:  # noqa: BLE001 (left as "running", it would be taken over and fail again without end)
            log_error(f"Thread {claim.thread.id} stopped.", error, agent.services.settings)
            agent.store.threads.move(claim, "rest")
        finally:
            claim.release()
