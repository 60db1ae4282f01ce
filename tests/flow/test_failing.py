import pytest

from pptgraph.nodes import render
from tests.decks import FULL_EN, SHORT_EN, assert_whole, message, thread
from tests.standin.server import Refusal


def test_a_refused_key_fails_and_a_retry_pays_only_for_what_is_missing(graph, standin):
    refusal = Refusal(401, "Incorrect API key provided: sk-test-chat-secret")
    standin.intercept = lambda call: refusal if call.service == "chat" and call.number >= 8 else None
    out = graph.invoke(message(FULL_EN), thread())
    assert (out["status"], out["state"], out["path"]) == ("failed", "FAILED", None) and "OPENAI_API_KEY" in out[
        "message"
    ]
    assert "secret" not in repr(list(graph.get_state_history(thread())))
    calls = len(standin.calls)
    assert graph.invoke(None, thread()) == out and len(standin.calls) == calls
    standin.intercept = lambda call: None
    out = graph.invoke(message("retry"), thread())
    assert_whole(out["path"], 12)
    assert "CONTENT" in out["messages"][-2].text and standin.repeated() == []


def test_a_failed_intent_call_makes_no_deck_and_a_retry_reads_the_first_request(graph, standin):
    standin.intercept = lambda call: Refusal(503)
    assert graph.invoke(message(SHORT_EN), thread())["status"] == "failed"
    assert len(standin.calls) == 6 and "brief" not in graph.get_state(thread()).values
    standin.intercept = lambda call: None
    assert_whole(graph.invoke(message("retry"), thread())["path"], 6)


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_an_unexpected_error_is_explained_by_the_model_in_pieces(graph, standin, monkeypatch):
    def broken(*_):
        raise OSError("disk full")

    def pieces(text):
        events = graph.stream(message(text), thread(), stream_mode="custom")
        return [event for event in events if event["type"] == "text"]

    with monkeypatch.context() as patch:
        patch.setattr(render, "assemble", broken)
        first = pieces(SHORT_EN)
        state = graph.get_state(thread()).values
        pieces("retry")
    assert len(first) > 1 and "".join(piece["text"] for piece in first) == state["message"]
    assert [(step["state"], step["error"]) for step in state["trail"][-2:]] == [
        ("RENDER", "OSError: disk full"),
        ("FAILED", None),
    ]
    assert ["previous attempt failed in RENDER" in call.asked for call in standin.named("text")] == [False, True]
    calls = len(standin.calls)
    assert graph.invoke(message("retry"), thread())["status"] == "success" and len(standin.calls) == calls
