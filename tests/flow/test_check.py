"""CHECK: slides at fault are rewritten once, what stays wrong is marked, and the result accounts for each ask."""

import json

import pytest

from pptgraph.runs.owners import OPERATOR
from tests.decks import SHORT_EN, Gate, text_of
from tests.flow import threads
from tests.flow.talk import READING, answering, reply_with
from tests.programs import process, wait_for
from tests.standin.prompt import Prompt
from tests.standin.server import Refusal, Text

REQUEST = "6 slides on tea for nurses, minimal style: prices, health and brewing"
WRONG_TITLE = "Frost caused the shortage"
CORRECTION = "Change it as follows, and keep whatever that does not touch"


def doubting_the_frost(call):
    if Prompt(call.body["messages"]).line("Statement 1") != WRONG_TITLE:
        return None
    verdict = {
        "statement": 1,
        "evidence": "No cause is given.",
        "verdict": "unsupported",
        "wrong_words": "Frost caused",
    }
    return reply_with(call, verdicts=[verdict])


def make_with_a_wrong_closing(talk, on_correction):
    def write(call):
        return on_correction(call) if CORRECTION in call.asked else reply_with(call, title=WRONG_TITLE)

    with answering(talk.standin, "Slide_closing", write), answering(talk.standin, "Verdicts", doubting_the_frost):
        return talk.say(REQUEST, images=False)


def number_of_the_closing(talk):
    return [planned["kind"] for planned in talk.state["plan"]].index("closing") + 1


def test_a_slide_at_fault_is_rewritten_once_and_judged_again(talk, standin):
    out = make_with_a_wrong_closing(talk, lambda call: reply_with(call, title="Tea is short"))
    _draft, correction = standin.named("Slide_closing")
    assert '"Frost caused" is unsupported (No cause is given.)' in correction.asked
    assert talk.call_names[-2:] == ["Slide_closing", "Verdicts"]
    assert "Tea is short" in talk.titles
    assert not any("Frost" in warning for warning in out["warnings"])
    assert not standin.repeated()


@pytest.mark.parametrize("on_correction", [lambda call: reply_with(call, title=WRONG_TITLE), lambda call: Refusal(400)])
def test_what_is_still_wrong_is_marked_and_listed(talk, standin, on_correction):
    out = make_with_a_wrong_closing(talk, on_correction)
    number = number_of_the_closing(talk)
    assert talk.titles[number - 1] == "Frost caused† the shortage"
    assert "† Unverified: Frost caused" in text_of(talk.slide(number))
    assert f'Slide {number}: no source gives "Frost caused". No cause is given.' in out["warnings"]
    assert len(standin.named("Slide_closing")) == 2


def test_the_result_gives_each_ask_its_slide_or_says_why_it_is_missing(talk, standin):
    asks = [{"ask": 1, "slides": [2, 3]}, {"ask": 2, "slides": [], "missing": "No source is about health."}]
    with answering(standin, "DeckReview", lambda call: reply_with(call, asks=asks)):
        out = talk.say(REQUEST, images=False)
    assert "• prices: slide 2, 3" in out["message"]
    assert '"health" is not fully met: No source is about health.' in out["warnings"]
    assert 'The check found no slide for "brewing".' in out["warnings"]


@pytest.mark.parametrize("stays", [False, True])
def test_a_fault_of_the_deck_is_mended_on_one_slide_or_reported(talk, standin, stays):
    fault = {"problem": "It repeats the slide before.", "slide": 3, "remedy": "Show the costs."}

    def review(call):
        return reply_with(call, faults=[fault] if stays or len(standin.named("DeckReview")) == 1 else [])

    with answering(standin, "DeckReview", review):
        out = talk.say(REQUEST, images=False)
    (correction,) = [call for call in standin.calls if CORRECTION in call.asked]
    assert "It repeats the slide before. Show the costs." in correction.asked
    assert len(standin.named("DeckReview")) == 2
    assert ("Slide 3: It repeats the slide before." in out["warnings"]) == stays


@pytest.mark.parametrize("reply", [Refusal(401), Refusal(500), Text("Looks fine to me.")])
def test_a_check_that_cannot_be_made_is_reported_and_the_deck_is_delivered(talk, standin, reply):
    with answering(standin, ("Verdicts", "DeckReview"), reply):
        out = talk.say(REQUEST, images=False)
    assert out["status"] == "success"
    assert any(warning.startswith("Part of the model's check could not be made") for warning in out["warnings"])
    assert "•" not in out["message"]


def test_with_no_sources_only_the_deck_as_a_whole_is_checked(talk, standin):
    talk.say(REQUEST, images=False, search=False)
    assert (len(standin.named("DeckReview")), len(standin.named("Verdicts"))) == (1, 0)


@pytest.mark.slow
def test_a_kill_while_checking_repeats_no_finished_call(cli, runs, standin):
    gate = Gate(standin, "Verdicts", free=2)
    with process("make", SHORT_EN, "--thread", "t1", PPTGRAPH_CONCURRENCY=1):
        wait_for(lambda: gate.held)
    finished = [call.asked for call in standin.calls if call.end]
    gate.open()
    wait_for(lambda: runs.view(OPERATOR, "t1").status == "stopped")
    assert cli("resume", "t1").code == 0
    assert all([call.asked for call in standin.calls].count(asked) == 1 for asked in finished)


def test_a_change_whose_figure_was_removed_is_not_reported_as_done(talk_from, standin):
    talk = talk_from(threads.with_data)

    def invent_at_first(call):
        is_repair = len(call.body["messages"]) > 2
        return None if is_repair else reply_with(call, takeaway="Margins rose 987%")

    not_done = Text(json.dumps({"verdicts": [], "not_done": "the margin is not given"}))
    with answering(standin, "Slide", invent_at_first), answering(standin, "Verdicts", not_done):
        out = talk.change("add the margin", {"op": "rewrite", "slide": threads.CARDS})
    assert "987" not in text_of(talk.slide(threads.CARDS))
    assert "no source has 987%, so it was corrected or left out" in out["message"]
    assert "Not done: the margin is not given" in out["warnings"]
    assert "add the margin" in standin.named("Verdicts")[0].asked


@pytest.mark.parametrize(
    ("operation", "told"),
    [
        ({"op": "delete", "slide": 5}, '"Tea as cards" is gone'),
        ({"op": "set_text", "slide": 5, "part": "title", "text": "Leaves"}, 'slide 5 is now called "Leaves"'),
        ({"op": "rewrite_notes", "slide": 3}, "slide 3 has new notes"),
        ({"op": "set_look", "name": "tech"}, "the look is now tech"),
        ({"op": "set_text", "slide": 5, "part": "title", "text": "Tea as cards"}, "no slide's content has changed"),
    ],
)
def test_the_message_about_a_change_tells_what_was_stored(talk_from, operation, told):
    talk = talk_from(threads.with_data)
    assert talk.change("do it", operation)["message"].startswith(f"Version 2 is ready: {told}")
    assert "Verdicts" not in talk.call_names


def test_a_summary_that_is_added_sees_what_the_other_slides_show(talk_from):
    talk = talk_from(threads.with_data)
    words_of_the_cards = talk.state["written"][talk.state["plan"][-1]["id"]]["items"][0]["text"]
    talk.change("add a summary", {"op": "insert", "after": 1, "kind": "summary", "title": "In short"})
    assert talk.call_names[:2] == [READING, "Slide_summary"]
    assert words_of_the_cards in talk.chat_calls[1].asked
    cover, *_, cards = talk.state["plan"]
    assert [f"(id {slide['id']})" in talk.chat_calls[1].asked for slide in (cover, cards)] == [False, True]
