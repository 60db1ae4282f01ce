"""The Python API's functions, and its graph from a coroutine."""

import asyncio
from pathlib import Path

import pytest
from langgraph.checkpoint.memory import InMemorySaver

import pptgraph
from tests.decks import Gate, assert_whole, message, thread, titles
from tests.documents import SALES, workbook
from tests.flow.talk import TINY_EN


def test_render_and_check_need_no_model():
    Path("a.md").write_text("# Tea\n\n## Sales rose 21%")
    Path("memo.md").write_text("Sales rose 12%.")
    assert pptgraph.render("a.md", Path("a.pptx"), theme="tech", size="4:3") == ("a.pptx", 2, [])
    assert titles("a.pptx") == ["Tea", "Sales rose 21%"]
    checked = pptgraph.check("a.pptx", "memo.md")
    assert checked.has_faults and checked.claims[-1]["text"] == "Sales rose 21%"
    with pytest.raises(pptgraph.InputError, match="colour"):
        pptgraph.render("a.md", "b.pptx", colour="red")


def test_ainvoke_and_astream_run_a_thread_that_refresh_then_updates(graph):
    Path("sales.xlsx").write_bytes(workbook(SALES))

    async def make_and_change():
        made = await graph.ainvoke(message(TINY_EN, images=False, files=["sales.xlsx"]), thread())
        events = [event async for event in graph.astream(message("delete slide 2"), thread(), stream_mode="custom")]
        return made, events[-1], await graph.aget_state(thread())

    made, result, snapshot = asyncio.run(make_and_change())
    assert (made["slides"], result["slides"], snapshot.values["version"]) == (4, 3, 2)
    Path("sales.xlsx").write_bytes(workbook(SALES[:-1]))
    refreshed = pptgraph.refresh("t1", "sales.xlsx", "new.pptx")
    assert (refreshed["version"], refreshed["path"], len(titles("new.pptx"))) == (3, "new.pptx", 3)


def test_a_cancelled_run_frees_its_thread_and_keeps_what_was_paid_for(standin):
    gate = Gate(standin, "Storyline")

    async def cancel_and_go_on(graph):
        running = asyncio.create_task(graph.ainvoke(message(TINY_EN, images=False), thread()))
        while not gate.held:
            await asyncio.sleep(0.01)
        with pytest.raises(pptgraph.BusyError):
            await graph.ainvoke(None, thread())
        running.cancel()
        await asyncio.sleep(0)
        gate.open()
        await asyncio.wait([running])
        assert running.cancelled() and not standin.named("Slide")
        return await graph.ainvoke(None, thread())

    with pptgraph.open_graph() as graph:
        assert_whole(asyncio.run(cancel_and_go_on(graph))["path"], 4)
    assert not standin.repeated()


def test_a_graph_on_ones_own_checkpointer_is_asynchronous_too(standin):
    graph = pptgraph.build_graph(InMemorySaver())
    assert asyncio.run(graph.ainvoke(message(TINY_EN, images=False), thread()))["status"] == "success"
