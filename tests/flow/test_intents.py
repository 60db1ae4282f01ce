"""The evaluation set of messages, run against the stand-in.

This shows that each intent is acted on and that the evaluation works. It says nothing about a real model's reading.
"""

import json
from contextlib import closing

import pytest
from langgraph.checkpoint.memory import InMemorySaver

from evals import messages
from pptgraph import InputError, build_graph
from pptgraph.graph.wiring import wire
from pptgraph.runtime.services import Services
from pptgraph.settings import load_settings
from tests.decks import SHORT_EN, message, thread
from tests.standin.server import Refusal, Text

# The stand-in speaks only Chinese and English.
CASES = [
    case
    for case in messages.load_cases()
    if case.set == "intents" and "language=de" not in case.expected and "language=ja" not in case.expected
]


@pytest.fixture
def try_case(standin):
    with closing(Services(load_settings())) as services:
        graph = wire(services, InMemorySaver())
        yield lambda case: messages.try_case(case, graph, services)


@pytest.mark.parametrize(("budget", "is_told"), [(6000, True), (24000, False)])
def test_a_small_model_is_told_that_a_request_needs_no_details(cli, standin, monkeypatch, budget, is_told):
    monkeypatch.setenv("PPTGRAPH_PROMPT_TOKENS", str(budget))
    cli("make", "slides on tea")
    (reading,) = standin.named("MessageReading")
    assert ("however few details" in reading.asked) == is_told


@pytest.mark.slow
def test_each_intent_is_acted_on(try_case, subtests):
    for case in CASES:
        with subtests.test(f"{case.situation}: {case.message}"):
            verdict = try_case(case)
            assert verdict.mistakes == []
            assert verdict.calls <= 2


def test_no_rule_overrules_the_model_and_a_misreading_is_reported(try_case, standin):
    reading = {"language": "en", "meaning": {"intent": "create", "request": {}}}
    standin.intercept = lambda call: Text(json.dumps(reading))
    verdict = try_case(messages.Case("any", "success", "shorten slide 4", "modify"))
    assert verdict.mistakes == ["result is create, not modify"]


def test_the_command_prints_a_score(standin, capsys):
    messages.main(["answers"])
    assert " of 11 right" in capsys.readouterr().out.splitlines()[-1]
    with pytest.raises(InputError, match="intents, changes"):
        messages.main(["unknown"])


def test_starting_over_keeps_the_earlier_deck(standin):
    graph = build_graph(InMemorySaver())
    first = graph.invoke(message(SHORT_EN, images=False), thread())
    second = graph.invoke(message("start over with 4 slides on rivers for pupils, warm style"), thread())
    assert (second["version"], second["slides"]) == (2, 4)
    assert second["path"] != first["path"]
    assert [version["slides"] for version in graph.get_state(thread()).values["versions"]] == [6, 4]


def test_an_instruction_given_on_resuming_reaches_the_writer(standin):
    graph = build_graph(InMemorySaver())
    standin.intercept = lambda call: Refusal(401) if call.name.startswith("Slide") else None
    graph.invoke(message(SHORT_EN, images=False), thread())
    standin.intercept = lambda call: None
    graph.invoke(message("go on, and say more about matcha"), thread())
    answered = [call for call in standin.named("Slide") if call.status == 200]
    assert answered
    assert all("matcha" in call.asked for call in answered)
