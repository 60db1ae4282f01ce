"""Runs claimed threads in the background of this process."""

import logging
import threading
import traceback
from contextlib import suppress
from typing import Any

from langgraph.errors import GraphDrained
from langgraph.runtime import RunControl
from langgraph.types import Command

from pptgraph.errors import BusyError, StorageError
from pptgraph.graph.agent import SHUTDOWN, Agent
from pptgraph.runs.view import View
from pptgraph.storage.threads import Claim

log = logging.getLogger("pptgraph")
_OUTAGES_SURVIVED = 3


def _input_for(view: View) -> Any:
    """With no new message this is None, which goes on from the checkpoint and its finished tasks."""
    if not (messages := view.undelivered):
        return None
    options = {name: value for message in messages for name, value in message["options"].items()}
    if view.snapshot.interrupts and not options:
        return Command(resume=messages[-1] | {"text": "\n".join(own["text"] for own in messages)})
    given = {"messages": [{"role": "user", "content": own["text"], "id": own["id"]} for own in messages]}
    return given | ({"options": options} if options else {})


class Runner:
    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._control = RunControl()
        self._running: dict[threading.Thread, str] = {}

    def is_running(self, thread_id: str) -> bool:
        return thread_id in list(self._running.values())

    def start(self, claim: Claim) -> threading.Thread:
        """The run releases the claim when it ends."""
        self._agent.store.threads.update(claim.thread.id, claim.runner, phase="running")
        run = threading.Thread(target=self._run, args=[claim], name=f"run {claim.thread.id}", daemon=True)
        self._running[run] = claim.thread.id
        run.start()
        return run

    def take_over(self, thread_id: str) -> threading.Thread | None:
        """Run a queued or crashed thread, if it still is one. Asking twice does no harm."""
        claim = self._claim_unfinished(thread_id)
        return self.start(claim) if claim else None

    def drain(self) -> None:
        """Start no further call, and wait for those in flight. The threads stay marked for another runner."""
        self._control.request_drain(SHUTDOWN)
        for run in list(self._running):
            run.join()

    def _claim_unfinished(self, thread_id: str) -> Claim | None:
        able = self._agent.services.settings.has_model and not self._control.drain_requested
        if not able or not self._agent.store.threads.get(thread_id):
            return None
        with suppress(BusyError):
            claim = self._agent.claim(thread_id)
            if claim.thread.phase != "idle" and not claim.thread.stop:
                return claim
            try:
                self._agent.rest(claim)
            finally:
                claim.release()
        return None

    def _run(self, first: Claim) -> None:
        """A database that restarts takes the lock with it, so the run claims its thread again and goes on."""
        claim: Claim | None = first
        try:
            for _ in range(_OUTAGES_SURVIVED):
                try:
                    if claim := claim or self._claim_unfinished(first.thread.id):
                        self._run_once(claim)
                    return
                except StorageError as error:
                    log.warning("Thread %s: %s", first.thread.id, error)
                    claim = None
        finally:
            del self._running[threading.current_thread()]

    def _run_once(self, claim: Claim) -> None:
        agent = self._agent
        try:
            thread = agent.store.threads.get(claim.thread.id) or claim.thread
            view = View(thread, agent.snapshot(thread.id), active=True, events=[])
            for _ in agent.stream(claim, _input_for(view), stream_mode="custom", control=self._control):
                pass
        except GraphDrained:
            pass
        except StorageError:
            raise
        except Exception:  # noqa: BLE001 (left as "running", it would be taken over and fail again without end)
            log.error(
                "Thread %s stopped.\n%s", claim.thread.id, agent.services.settings.redacted(traceback.format_exc())
            )
            agent.rest(claim)
        finally:
            claim.release()
