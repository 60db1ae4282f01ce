"""The conditional edges. A node's update decides: a failure leads to FAILED, and a fan-out sends what is missing."""

from collections.abc import Callable
from typing import Literal

from langgraph.types import Send

from pptgraph.graph.state import Stage, State, Task, scope_of


def onward(state: State) -> Stage | Literal["FAILED"]:
    return "FAILED" if state.get("failure") else state["stage"]


def after_init(state: State) -> Stage | Literal["FAILED", "__end__"]:
    return onward(state) if state.get("failure") or state["status"] == "running" else "__end__"


def after_requirement(state: State) -> Stage | Literal["FAILED", "ask"]:
    return "ask" if state.get("question") and not state.get("failure") else onward(state)


def after_ask(state: State) -> Literal["INIT", "REQUIREMENT"]:
    """An answer that asks for a new deck is left unread, for INIT."""
    return "INIT" if state["read"] < len(state["messages"]) else "REQUIREMENT"


def fan_out(
    jobs: Callable[[State], list[tuple[str, str, dict[str, object]]]], join: str
) -> Callable[[State], str | list[Send]]:
    """Send each (node, key, job) that the state still lacks, or go straight to the join."""

    def route(state: State) -> str | list[Send]:
        if state.get("failure"):
            return "FAILED"
        return [Send(node, Task(key=key, scope=scope_of(state), job=job)) for node, key, job in jobs(state)] or join

    return route
