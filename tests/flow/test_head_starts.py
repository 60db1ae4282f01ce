"""Calls that begin while the reply that they follow from is still arriving, and a quick deck's halved chapters."""

import json

import pytest

from pptgraph.commands import Make, Resume, Stop
from pptgraph.runs.owners import OPERATOR
from tests.decks import FULL_EN, SHORT_EN, Gate, assert_whole, titles
from tests.programs import wait_for
from tests.standin import chat
from tests.standin.server import Text

LONG_EN = "14 slides on solid-state batteries for investors, dark style"
SHARES = [5, 2, 2]


def cut_off_once(standin, name, before, until, change=lambda text: text):
    """The first reply of this name breaks off. Its repeat is held until what is to begin early has begun."""

    def intercept(call):
        if call.name != name:
            return None
        reply = chat.reply(call.body["messages"][:2])
        if call is standin.named(name)[0]:
            return Text(change(reply[: reply.rindex(before)]), finish="length")
        wait_for(lambda: standin.named(until), seconds=20)
        return Text(reply)

    standin.intercept = intercept


def make(cli, *arguments):
    result = cli("make", *arguments, "--no-images", "--json").result
    assert result["status"] == "success"
    return result


def test_the_searches_begin_before_the_request_is_read_to_its_end(cli, standin):
    cut_off_once(standin, "MessageReading", before='"theme"', until="search")
    result = make(cli, SHORT_EN)
    assert len(standin.named("search")) == result["usage"]["searches"] == 3


def test_a_search_for_other_words_is_not_taken_for_the_right_one(cli, standin):
    cut_off_once(standin, "MessageReading", '"theme"', "search", lambda text: text.replace("tea costs", "tea prices"))
    result = make(cli, SHORT_EN)
    queries = [call.asked for call in standin.named("search")]
    assert len(set(queries)) == len(queries) == result["usage"]["searches"] == 4


@pytest.mark.parametrize("arguments", [["A deck on tea"], [SHORT_EN, "--no-search"]])
def test_nothing_is_searched_before_a_question_or_against_an_option(cli, standin, arguments):
    cli("make", *arguments, "--no-images")
    assert standin.named("MessageReading") and not standin.named("search")


def test_a_stop_waits_for_a_search_that_began_early_and_keeps_it(runs, standin):
    searches = Gate(standin, "search")
    was_stopped = []

    def intercept(call):
        if call.name != "MessageReading":
            return searches(call)
        reply = chat.reply(call.body["messages"][:2])
        if call.number == 1:
            return Text(reply[: reply.index('"theme"')], finish="length")
        wait_for(lambda: len(searches.held) == 3)
        was_stopped.append(runs.submit(OPERATOR, "t1", Stop()))
        return Text(reply)

    standin.intercept = intercept
    runs.submit(OPERATOR, "t1", Make(text=SHORT_EN))
    wait_for(lambda: was_stopped and runs.view(OPERATOR, "t1").snapshot.values.get("brief"))
    assert runs.thread(OPERATOR, "t1").phase == "stopping"
    searches.open()
    assert list(runs.events(OPERATOR, "t1"))[-1]["status"] == "stopped"
    runs.submit(OPERATOR, "t1", Resume())
    assert list(runs.events(OPERATOR, "t1"))[-1]["status"] == "success"
    assert not standin.repeated()


@pytest.mark.parametrize("flags", [[], ["--quick"]])
def test_the_outlines_begin_before_the_storyline_ends(cli, standin, flags):
    cut_off_once(standin, "Storyline", before='","conclusion"', until="ChapterOutline")
    assert_whole(make(cli, FULL_EN, *flags)["path"], 12)
    assert len(standin.named("ChapterOutline")) == 4


def test_an_outline_of_a_chapter_that_was_then_changed_is_not_used(cli, standin):
    cut_off_once(standin, "Storyline", '","conclusion"', "ChapterOutline", lambda text: text.replace("Demand", "Hype"))
    deck_titles = " ".join(titles(make(cli, FULL_EN)["path"]))
    assert "Demand" in deck_titles and "Hype" not in deck_titles


def with_uneven_chapters(call):
    if call.name != "Storyline":
        return None
    storyline = chat.answer(call.body["messages"])
    storyline["chapters"] = [one | {"slides": share} for one, share in zip(storyline["chapters"], SHARES, strict=False)]
    return Text(json.dumps(storyline))


def outlines_of_the_first_chapter(standin):
    return [call.asked for call in standin.named("ChapterOutline") if "Your chapter: 1." in call.asked]


@pytest.mark.parametrize(("flags", "call_count"), [(["--quick"], 2), ([], 1)])
def test_only_a_quick_decks_long_chapter_is_outlined_in_halves(cli, standin, flags, call_count):
    standin.intercept = with_uneven_chapters
    path = make(cli, LONG_EN, *flags)["path"]
    assert len(set(titles(path))) == 14
    assert len(outlines_of_the_first_chapter(standin)) == call_count
    assert len(standin.named("ChapterOutline")) == call_count + 2


def test_halves_that_share_a_title_are_outlined_again_in_one_call(cli, standin):
    def intercept(call):
        if "Your half" not in call.asked:
            return with_uneven_chapters(call)
        outline = chat.answer(call.body["messages"])
        outline["slides"][0]["title"] = "Both halves say this"
        return Text(json.dumps(outline))

    standin.intercept = intercept
    assert "Both halves say this" not in titles(make(cli, LONG_EN, "--quick")["path"])
    assert len(outlines_of_the_first_chapter(standin)) == 3
