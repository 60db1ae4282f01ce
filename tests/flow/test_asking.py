import json

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from pptgraph import build_graph
from tests.decks import VAGUE_ZH, message, thread
from tests.standin import chat
from tests.standin.server import Text


@pytest.fixture
def talk(standin):
    graph = build_graph(InMemorySaver())

    def send(text):
        waiting = graph.get_state(thread()).interrupts
        return graph.invoke(Command(resume=text) if waiting else message(text), thread())

    return send


def suggested(out):
    return out["__interrupt__"][0].value["suggestions"]


def test_only_what_is_missing_is_asked_for(talk):
    assert set(suggested(talk("8 slides on tea"))) == {"style", "audience"}


def test_fields_that_the_model_invents_are_still_asked_for(talk, standin):
    invented = {"slides_said": "15 slides", "slides": 15, "style_said": "modern", "audience_said": "executives"}
    standin.intercept = lambda call: Text(json.dumps(chat.answer(call.body["messages"]) | invented))
    assert set(suggested(talk("Make a deck about tea"))) == {"slides", "style", "audience"}


@pytest.mark.parametrize("answer", ["你看着办", "You decide."])
def test_accepting_the_suggestions_costs_no_call(talk, standin, answer):
    count = suggested(talk(VAGUE_ZH))["slides"]
    assert talk(answer)["slides"] == count and not standin.named("Reading")


def test_after_two_rounds_the_suggestions_are_taken(talk):
    talk("Make a deck about tea")
    assert set(suggested(talk("5 slides"))) == {"style", "audience"}
    assert talk("hmm")["slides"] == 5


def test_a_missing_topic_keeps_asking(talk):
    talk("Make me a deck")
    for answer in ("5 slides", "you decide", "you decide"):
        assert "What is the deck about?" in talk(answer)["message"]
    assert talk("about tea")["slides"] == 5


def test_too_many_slides_are_refused_by_naming_the_limit(talk):
    assert "at most 100" in talk("300 slides on tea for nurses, minimal style")["message"]
    assert talk("4 slides")["slides"] == 4


@pytest.mark.parametrize(
    ("verdict", "asks"),
    [
        ("【开始生成PPT】请问", False),
        ("【暂停生成PPT】", True),
        ("请问给谁看？", True),
        ("Could you say more", True),
        ("好的。", False),
    ],
)
def test_a_verdict_in_prose_is_read_by_its_markers_then_its_wording(talk, standin, verdict, asks):
    standin.intercept = lambda call: {"Reading": Text("Certainly!"), "text": Text(verdict)}.get(call.name)
    talk(VAGUE_ZH)
    assert ("__interrupt__" in talk("4页")) == asks
    assert len(standin.named("text")) == 1
