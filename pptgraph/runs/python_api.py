"""The Python API: the compiled graph, for `invoke`, `stream` and their asynchronous forms."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, closing, contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from langchain_core.messages import BaseMessage, convert_to_messages
from langchain_core.runnables import RunnableConfig
from langchain_core.runnables.config import merge_configs
from langgraph.runtime import RunControl
from langgraph.types import Checkpointer, Command, StateSnapshot

from pptgraph import limits
from pptgraph.editing.review import parse_rows
from pptgraph.errors import InputError
from pptgraph.graph.wiring import Graph, wire
from pptgraph.i18n import Phrase
from pptgraph.planning.options import parse_options
from pptgraph.runs.agent import Agent
from pptgraph.runs.threaded import in_a_thread
from pptgraph.runs.view import ThreadView
from pptgraph.runtime.intake import Intake
from pptgraph.runtime.services import Services
from pptgraph.settings import Settings, load_settings
from pptgraph.text import guess_language


def build_graph(checkpointer: Checkpointer = None) -> Graph:
    """The graph on the caller's own checkpointer. Keeping to one runner for each thread is then the caller's job."""
    return wire(Services(load_settings()), checkpointer)


@contextmanager
def open_graph() -> Iterator[Graph]:
    """The graph with the configured checkpointer and services.

    A run raises BusyError if its thread is running elsewhere, and InputError for input that changes nothing.
    """
    agent = Agent(Services(load_settings()))

    class GuardedGraph(Graph):
        """Every run goes through `stream`, which guards it. An asynchronous one that is cancelled stops."""

        def stream(self, input: Any, config: RunnableConfig | None = None, **options: Any) -> Iterator[Any]:
            return _run_guarded(agent, input, merge_configs(self.config, config), options)

        async def astream(self, input: Any, config: RunnableConfig | None = None, **options: Any) -> AsyncIterator[Any]:
            control = options["control"] = options.get("control") or RunControl()
            chunks = in_a_thread(partial(self.stream, input, config, **options), partial(control.request_drain, "stop"))
            async with aclosing(chunks):
                async for chunk in chunks:
                    yield chunk

        async def aget_state(self, config: RunnableConfig, *, subgraphs: bool = False) -> StateSnapshot:
            return await asyncio.to_thread(self.get_state, config, subgraphs=subgraphs)

    graph_fields = {name: value for name, value in vars(agent.graph()).items() if name != "__orig_class__"}
    with closing(agent.services):
        yield GuardedGraph(**graph_fields)


def _run_guarded(agent: Agent, graph_input: Any, config: RunnableConfig, options: dict[str, Any]) -> Iterator[Any]:
    """Check the input before anything is changed or paid for, and hold the thread's lock for the whole run."""
    thread_id = limits.check_thread_id(str(config.get("configurable", {}).get("thread_id", "")))
    if graph_input is not None:
        agent.services.settings.require_model()
    graph_input = _storable_input(graph_input, agent.services.settings)
    intake = _read_files(graph_input, agent.services)
    if not isinstance(graph_input, dict) and not agent.store.threads.get(thread_id):
        raise InputError(
            Phrase(
                "Thread {thread_id} is not waiting, and has nothing to continue: send a message.", thread_id=thread_id
            )
        )

    claim = agent.claim(thread_id)
    try:
        _check_input_fits(graph_input, agent.view(claim.thread, is_active=False))
        if intake:
            graph_input["options"] = intake.store(agent.store.blobs(thread_id)).to_json()
        agent.store.threads.accept(claim, "run", inbox=None if graph_input is None else [])
        yield from agent.stream(claim, graph_input, config, **options)
    finally:
        claim.release()


def _storable_input(graph_input: Any, settings: Settings) -> Any:
    """The input within the limits, and with no key in it. Raises InputError for an empty or overlong message."""
    if isinstance(graph_input, Command) and isinstance(graph_input.resume, str):
        return replace(graph_input, resume=settings.storable_message(graph_input.resume))
    if isinstance(graph_input, Command) and isinstance(graph_input.resume, list):
        return replace(graph_input, resume=[row.model_dump() for row in parse_rows(graph_input.resume)])
    if not isinstance(graph_input, dict):
        return graph_input
    given_messages = graph_input.get("messages") or ""
    messages = convert_to_messages(given_messages if isinstance(given_messages, list) else [given_messages])
    return graph_input | {"messages": [_storable_message(message, settings) for message in messages]}


def _storable_message(message: BaseMessage, settings: Settings) -> BaseMessage:
    if message.type != "human":
        return message
    return message.model_copy(update={"content": settings.storable_message(message.text)})


def _read_files(graph_input: Any, services: Services) -> Intake | None:
    if not isinstance(graph_input, dict) or not graph_input.get("options"):
        return None
    language = guess_language(graph_input["messages"][-1].text)
    return Intake(parse_options(graph_input["options"]), services, "", language)


def _check_input_fits(graph_input: Any, view: ThreadView) -> None:
    thread_id = view.thread.id
    if graph_input is None and not view.snapshot.created_at:
        raise InputError(Phrase("Thread {thread_id} has nothing to continue.", thread_id=thread_id))
    # LangGraph would keep an answer that nothing is waiting for, and give it silently to the next question.
    is_answer = isinstance(graph_input, Command) and graph_input.resume is not None
    if is_answer and not view.snapshot.interrupts:
        raise InputError(
            Phrase("Thread {thread_id} is not waiting for an answer: send a message instead.", thread_id=thread_id)
        )
