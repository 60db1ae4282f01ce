"""Every row of cases/intents.tsv, judged by what happens to the thread."""

import csv

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.errors import GraphDrained
from langgraph.runtime import RunControl

from pptgraph import build_graph
from tests.decks import SHORT_EN, message, thread
from tests.samples import CASES
from tests.standin.server import Refusal

ROWS = list(csv.reader((CASES / "intents.tsv").read_text(encoding="utf-8").splitlines(), delimiter="\t"))[1:]


def bring_to(situation, graph, standin):
    control = RunControl()

    def at_the_slides(call):
        if call.name.startswith("Slide") and situation == "stopped":
            control.request_drain("stop")
        return Refusal(401) if call.name.startswith("Slide") and situation == "failed" else None

    standin.intercept = at_the_slides
    if situation == "stopped":
        with pytest.raises(GraphDrained):
            graph.invoke(message(SHORT_EN), thread(), control=control)
    elif situation != "none":
        graph.invoke(message("Make a deck about rivers" if situation == "waiting" else SHORT_EN), thread())
    if situation == "success":
        graph.invoke(message("swap slides 2 and 3"), thread())
    standin.intercept = lambda call: None


@pytest.mark.parametrize(("situation", "text", "expected"), ROWS)
def test_what_a_message_means(standin, situation, text, expected):
    graph = build_graph(InMemorySaver())
    bring_to(situation, graph, standin)
    before, calls = graph.get_state(thread()).values, len(standin.calls)
    out = graph.invoke(message(text), thread())
    after, calls = graph.get_state(thread()).values, len(standin.calls) - calls
    assert (after.get("deck_id") != before.get("deck_id")) == (expected == "create")
    if expected == "create":
        assert after["brief"]["words"] == [text]
    elif expected in ("answer", "resume", "resume (instruction kept)"):
        assert out["status"] == "success" and out["version"] == 1
        assert after["brief"]["instructions"] == [text] * ("instruction" in expected)
    elif expected.startswith("resume"):
        assert calls == 0 and ("没有可以继续" if situation == "none" else "已经完成") in out["message"]
    else:
        assert len(after.get("versions", [])) - len(before.get("versions", [])) == (expected == "modify")


def test_starting_over_keeps_the_earlier_deck(standin):
    graph = build_graph(InMemorySaver())
    first = graph.invoke(message(SHORT_EN), thread())
    second = graph.invoke(message("start over with 4 slides on rivers for pupils, warm style"), thread())
    assert (second["version"], second["slides"]) == (2, 4) and second["path"] != first["path"]
    assert [version["slides"] for version in graph.get_state(thread()).values["versions"]] == [6, 4]


def test_an_instruction_given_on_resuming_reaches_the_writer(standin):
    graph = build_graph(InMemorySaver())
    bring_to("failed", graph, standin)
    graph.invoke(message("go on, and say more about matcha"), thread())
    assert all("matcha" in call.asked for call in standin.named("Slide") if call.status == 200)
