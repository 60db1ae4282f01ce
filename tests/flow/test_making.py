"""Making a new deck, from the request to the file."""

from collections import Counter

import pytest
from langgraph.types import Command

import pptgraph
from pptgraph import InputError, build_graph, open_graph
from pptgraph.deck.slides import KINDS
from pptgraph.text import guess_language
from tests.decks import (
    ANSWER_ZH,
    FULL_EN,
    VAGUE_ZH,
    assert_whole,
    message,
    notes_of,
    opened,
    pictures_in,
    text_of,
    thread,
)
from tests.flow import threads
from tests.flow.talk import READING, TINY_EN, answering, reading_with_request, reply_with, usual_answer
from tests.standin import chat
from tests.standin.prompt import tokens
from tests.standin.server import Refusal


@pytest.mark.slow
def test_a_vague_request_asks_once_and_another_graph_finishes_from_the_answer(graph, standin):
    question = graph.invoke(message(VAGUE_ZH), thread())["__interrupt__"][0].value
    assert question["type"] == "question"
    assert set(question["suggestions"]) == {"slides", "style", "audience"}
    with open_graph() as later_graph:
        out = later_graph.invoke(Command(resume=ANSWER_ZH), thread())
    assert (out["status"], out["state"], out["version"]) == ("success", "SUCCESS", 1)
    assert "__interrupt__" not in out
    assert_whole(out["path"], 10)
    assert all(guess_language(notes_of(slide)[:40]) == "zh" for slide in opened(out["path"]).slides)
    assert [line.type for line in out["messages"]] == ["human", "ai", "human", "ai"]
    assert len(standin.named(READING)) == 2


@pytest.mark.slow
def test_a_full_request_asks_nothing_and_every_step_is_checkpointed(graph):
    events = [event for _, event in graph.stream(message(FULL_EN), thread(), stream_mode="custom", subgraphs=True)]
    states = [event["state"] for event in events if event["type"] == "progress"]
    assert states == ["INIT", "SEARCH", "SCHEMA", "OUTLINE", "CONTENT", "CHECK", "RENDER"]
    assert sorted(event["number"] for event in events if event["type"] == "slide") == list(range(1, 13))
    result = events[-1]
    assert (result["type"], result["slides"], result["warnings"]) == ("result", 12, [])
    assert_whole(result["path"], 12)
    assert pictures_in(result["path"])
    assert opened(result["path"]).slide_master.element.xpath("p:clrMap/@bg1") == ["dk1"]
    checkpointed = set().union(*(saved.next for saved in graph.get_state_history(thread())))
    assert checkpointed >= {*states, "SUCCESS"}


def test_a_finished_thread_returns_its_result_with_no_call(sqlite_graph, standin):
    first = sqlite_graph.invoke(message(TINY_EN), thread())
    standin.calls.clear()
    assert sqlite_graph.invoke(None, thread()) == first
    again = sqlite_graph.invoke(message("continue"), thread())
    assert "finished" in again["message"]
    assert again["path"] == first["path"]
    assert standin.calls == []


def test_text_that_a_database_would_refuse_is_cleaned(graph):
    out = graph.invoke(message("3 slides on t\x00e\ud800a for nurses, minimal style"), thread())
    assert out["status"] == "success"
    assert "Tea" in out["message"]


@pytest.mark.parametrize("graph_input", [None, Command(resume="10 slides")])
def test_a_refused_call_leaves_no_thread(sqlite_graph, cli, graph_input):
    with pytest.raises(InputError, match="nothing to continue"):
        sqlite_graph.invoke(graph_input, thread("t1"))
    assert cli("status", "t1").code == 2


def test_an_answer_with_no_question_pending_is_refused(sqlite_graph):
    sqlite_graph.invoke(message("continue"), thread())
    with pytest.raises(InputError, match="not waiting"):
        sqlite_graph.invoke(Command(resume="10 slides"), thread())
    assert "__interrupt__" in sqlite_graph.invoke(message(VAGUE_ZH), thread())


@pytest.mark.parametrize("count", [1, 2, 3, *(pytest.param(count, marks=pytest.mark.slow) for count in (8, 18, 100))])
def test_the_deck_has_exactly_the_slides_asked_for(standin, count):
    assert_whole(build_graph().invoke(message("tea", slides=count, yes=True))["path"], count)


@pytest.mark.slow
def test_every_kind_is_reachable_from_a_plain_request(standin):
    events = build_graph().stream(message("60 slides on tea", yes=True), stream_mode="custom", subgraphs=True)
    kinds = Counter(event["kind"] for _, event in events if event["type"] == "slide")
    assert set(kinds) >= set(KINDS) - {"blocks"}
    assert kinds["bullets"] <= 20


def test_the_language_flag_wins_over_the_request(talk):
    assert "is ready" in talk.say(TINY_EN, lang="zh", images=False)["message"]
    assert "结论" in text_of(talk.slide(4))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("unset", "down", "warnings", "has_pictures"),
    [
        (["TAVILY_API_KEY", "PPTGRAPH_IMAGE_MODEL"], [], ["TAVILY_API_KEY", "PPTGRAPH_IMAGE_MODEL"], False),
        ([], ["search", "images"], ["search failed", "image service failed", "no picture"], False),
        ([], ["images"], ["image service failed", "from web search"], True),
    ],
)
def test_without_search_or_pictures_the_deck_is_made_and_says_so(
    standin, monkeypatch, unset, down, warnings, has_pictures
):
    for name in unset:
        monkeypatch.delenv(name)
    standin.intercept = lambda call: Refusal(500) if call.service in down else None
    out = build_graph().invoke(message(FULL_EN))
    assert_whole(out["path"], 12)
    for words in warnings:
        assert words in " ".join(out["warnings"])
        assert words in out["message"]
    assert bool(pictures_in(out["path"])) == has_pictures
    assert any("Picture: 127.0.0.1" in text_of(slide) for slide in opened(out["path"]).slides) == has_pictures


def test_switched_off_services_get_no_call(standin):
    build_graph().invoke(message(FULL_EN, search=False, images=False))
    assert {call.service for call in standin.calls} == {"chat"}


@pytest.mark.slow
def test_a_picture_may_come_as_a_url(standin):
    standin.images_as_urls = True
    out = build_graph().invoke(message(FULL_EN))
    assert len(pictures_in(out["path"])) == len(standin.named("images")) > 0
    assert out["warnings"] == []


def fewest_tokens_of_a_real_reply(call):
    if call.name == "Storyline":
        return 30 * len(usual_answer(call)["chapters"])
    if call.name == "ChapterOutline":
        return 45 * len(usual_answer(call)["slides"])
    fewest = {READING: 70, "Texts": 20, "ArtDirection": 40, "Findings": 300, "Verdicts": 100, "DeckReview": 100}
    return fewest.get(call.name, 220)


def assert_replies_have_real_lengths(talk):
    assert talk.chat_calls
    for call in talk.chat_calls:
        assert tokens(chat.reply(call.body["messages"])) >= fewest_tokens_of_a_real_reply(call), call.name


def test_the_standin_replies_at_a_real_models_length_in_english(shared_thread):
    talk, _folder = shared_thread(threads.with_twelve_slides)
    assert_replies_have_real_lengths(talk)


@pytest.mark.slow
def test_the_standin_replies_at_a_real_models_length_in_chinese(talk):
    talk.say("12页人工智能的PPT，商务风，给管理层看")
    assert_replies_have_real_lengths(talk)


def test_the_public_api_is_small():
    functions = {name for name in pptgraph.__all__ if name.islower()}
    assert functions == {"build_graph", "check", "open_graph", "refresh", "render"}
    assert all(callable(getattr(pptgraph, name)) for name in pptgraph.__all__)


def test_a_review_ends_on_the_decisions_of_its_summary(talk, standin):
    with (
        answering(standin, READING, lambda call: reading_with_request(call, purpose="review")),
        answering(standin, "Storyline", lambda call: reply_with(call, decisions=["Cap prices", "Close vans"])),
    ):
        out = talk.say("6 slides on tea for nurses, minimal style", images=False, search=False, quick=True)
    decisions = "(1) Cap prices; (2) Close vans"
    (last_chapter,) = [call for call in standin.named("ChapterOutline") if decisions in call.asked]
    assert "Your chapter: 2." in last_chapter.asked
    assert len([call for call in standin.named("Slide") if decisions in call.asked]) == 2
    assert (out["slides"], standin.named("Slide_closing")) == (6, [])
