"""Threads in each situation that a message can meet, made from `deck.json` with no model call."""

from datetime import date
from pathlib import Path

from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.runnables import RunnableConfig

from pptgraph.commands import Edit
from pptgraph.deck.model import deck_from_json
from pptgraph.editing.operations.exact_text import SetText
from pptgraph.evidence.document import Document
from pptgraph.evidence.retrieval.research import Research
from pptgraph.graph.wiring import Graph
from pptgraph.planning.brief import REQUIRED_FIELDS, Brief
from pptgraph.planning.options import Attachment, Options
from pptgraph.planning.plan import PlannedSlide, plan_of
from pptgraph.rendering.pptx import render_pptx
from pptgraph.runtime.conversation import message_for
from pptgraph.runtime.failures import explain_without_model
from pptgraph.runtime.state import FORMAT, Failure, State, plan_as_json
from pptgraph.storage.blobs import Blobs
from pptgraph.themes.building import build_theme

_DECK = deck_from_json(Path(__file__).with_name("deck.json").read_text(encoding="utf-8"))
_VAGUE_REQUEST = "Make a deck about our tea shops"
_FULL_REQUEST = "7 slides about our tea shops for the board, business style"


def prepare(situation: str, graph: Graph, config: RunnableConfig, blobs: Blobs) -> None:
    """Bring a new thread into one of the situations: none, waiting, review, stopped, failed or success."""
    if situation == "none":
        return
    graph.update_state(config, _state_for(situation, blobs), as_node="INIT")
    graph.invoke(None, config)
    if situation == "success":  # One change is made, so that there is something to undo.
        edit = Edit(operations=[SetText(slide=1, part="takeaway", text="For the board")], summary="A line on the cover")
        graph.invoke({"messages": [message_for(edit, edit.summary)]}, config)


def attachment(name: str, blobs: Blobs) -> Attachment:
    """A file of this name. A presentation is the deck of `deck.json`, and any other file is empty."""
    original = blobs.save(render_pptx(_DECK, build_theme(_DECK.theme)).data) if name.endswith(".pptx") else ""
    return Attachment(name=name, key=blobs.save(Document(name=name).model_dump_json().encode()), original=original)


def _state_for(situation: str, blobs: Blobs) -> State:
    """The state as INIT might have left it, one step before the situation."""
    brief = _brief(blobs)
    plan = plan_of([slide.copy_with(id=f"s{number}") for number, slide in enumerate(_DECK.slides, 1)])
    state: State = {
        "format": FORMAT,
        "messages": [HumanMessage(_FULL_REQUEST)],
        "read": 1,
        "deck_id": "first",
        "brief": brief.model_dump(),
        "research": blobs.save(Research().model_dump_json().encode()),
        "plan": plan_as_json(plan if situation == "success" else [_unwritten(planned) for planned in plan]),
        "rounds": 0,
        "warnings": [],
        "status": "running",
        "stage": "CONTENT",
    }
    match situation:
        case "waiting":
            vague = brief.copy_with(user_messages=[_VAGUE_REQUEST], stated=["topic"], options=Options())
            state.update(
                {"messages": [HumanMessage(_VAGUE_REQUEST)], "brief": vague.model_dump(), "stage": "REQUIREMENT"}
            )
        case "review":
            state["stage"] = "REVIEW"
        case "stopped":
            state["status"] = "stopped"
        case "failed":
            explanation = explain_without_model(Failure(state="CONTENT", cause="key", detail=""))
            state["messages"].append(AIMessage(str(explanation)))
            state["status"] = "failed"
    return state


def _brief(blobs: Blobs) -> Brief:
    return Brief(
        user_messages=[_FULL_REQUEST],
        reply_language="en",
        today=date.today().isoformat(),
        options=Options(files=[attachment("sales.xlsx", blobs)]),
        topic="our tea shops",
        slides=len(_DECK.slides),
        style="business",
        audience="the board",
        stated=list(REQUIRED_FIELDS),
    )


def _unwritten(planned: PlannedSlide) -> PlannedSlide:
    return planned if planned.kind == "cover" else planned.copy_with(slide=None)
