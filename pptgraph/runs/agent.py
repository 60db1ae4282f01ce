"""The graph on the configured database, with one runner for each thread."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from langchain_core.runnables import RunnableConfig
from langchain_core.runnables.config import merge_configs
from langgraph.errors import GraphDrained

from pptgraph.errors import InputError
from pptgraph.graph.wiring import Graph, wire
from pptgraph.i18n import Phrase
from pptgraph.runs.view import ThreadView
from pptgraph.runtime.services import Services
from pptgraph.runtime.state import FORMAT
from pptgraph.storage.damage import DamageError, reading_thread
from pptgraph.storage.database import outage_error
from pptgraph.storage.threads import Claim, Thread

# The reason for leaving a run that another worker is to take over.
SHUTDOWN = "shutdown"


class Agent:
    """Reads, claims and runs threads. Every method raises StorageError if the database cannot be reached."""

    def __init__(self, services: Services) -> None:
        self.services = services
        self.store = services.store
        self._graph = wire(services, checkpointer=None)
        with self.reaching_database():
            self.store.database.open_checkpoints()

    def graph(self) -> Graph:
        """The graph with a checkpointer for one run."""
        return self._graph.copy({"checkpointer": self.store.database.checkpointer()})

    @contextmanager
    def reaching_database(self) -> Iterator[None]:
        """Turn the driver's errors for a database that is away or damaged into StorageError or DamageError."""
        try:
            with self.store.database.reporting_damage():
                yield
        except self.store.database.outages as error:
            raise outage_error(self.services.settings.redacted(str(error))) from error

    def view(self, thread: Thread, is_active: bool) -> ThreadView:
        """Raises DamageError for a thread that cannot be read, and InputError for one that a newer release wrote."""
        with reading_thread(thread.id), self.reaching_database():
            events = self.store.journal.after(thread.id, thread.turn_start)
            snapshot = self.graph().get_state({"configurable": {"thread_id": thread.id}})
            if snapshot.values.get("format", FORMAT) > FORMAT:
                raise InputError(
                    Phrase("Thread {thread_id} was written by a newer pptgraph: upgrade pptgraph.", thread_id=thread.id)
                )
            view = ThreadView(thread, snapshot, is_active, events)
            view.check()
        return view

    def claim(self, thread_id: str, owner: str = "") -> Claim:
        """The right to run the thread, which is made for this owner if it is new. Raises BusyError if it is taken."""
        with self.reaching_database():
            return self.store.threads.claim(thread_id, owner)

    def stream(
        self, claim: Claim, graph_input: Any, config: RunnableConfig | None = None, **options: Any
    ) -> Iterator[Any]:
        """Run a claimed thread. One that reaches neither its end nor a stop stays "running", to be taken over."""
        claimed: RunnableConfig = {"configurable": {"thread_id": claim.thread.id, "runner": claim.runner}}
        options["durability"] = options.get("durability") or "sync"
        try:
            with self.reaching_database(), self._finishing_head_starts(claim):
                yield from self.graph().stream(graph_input, merge_configs(config, claimed), **options)
        except GraphDrained as drained:
            if drained.reason != SHUTDOWN:
                self.rest(claim)
            raise
        except (GeneratorExit, KeyboardInterrupt):
            self.rest(claim)
            raise
        self.rest(claim)

    @contextmanager
    def _finishing_head_starts(self, claim: Claim) -> Iterator[None]:
        try:
            yield
        finally:
            self.services.head_starts.finish(claim.thread.id)

    def rest(self, claim: Claim) -> None:
        """End the run: its result becomes its last event, and the thread is idle. Nothing happens to an ended claim."""
        thread = self.store.threads.get(claim.thread.id)
        if thread and thread.runner == claim.runner:
            with suppress(DamageError):  # Whoever reads the thread next is told.
                view = self.view(thread, is_active=False)
                self._drop_history_after_an_edit(view)
                self._record(view)
            self.store.threads.move(claim, "rest")

    def record_result(self, thread: Thread) -> None:
        """Add the result of a thread that nobody is running to its events, unless its last run has one already."""
        self._record(self.view(thread, is_active=False))

    def _record(self, view: ThreadView) -> None:
        if view.transcript:
            self.store.journal.end_with(view.thread, view.result)

    def _drop_history_after_an_edit(self, view: ThreadView) -> None:
        """Each checkpoint repeats the conversation and the list of versions. Undo needs only the last of them."""
        if view.status == "success" and len(view.versions) > 1:
            with self.reaching_database():
                self.store.database.keep_last_checkpoint(view.thread.id)
