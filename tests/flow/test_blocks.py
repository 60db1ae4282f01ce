"""Slides of blocks, from the request or the edit to the .pptx."""

import json
import re

import pytest
from pptx.enum.chart import XL_CHART_TYPE

from tests.decks import charts_on, opened, text_of
from tests.flow import threads
from tests.flow.talk import READING, TINY_EN, answering, reading_with_request, reply_with, usual_answer
from tests.flow.threads import CARDS, CHART, TABLE
from tests.standin.server import Text


def outlined_as(kind, *beside, arrangement="single"):
    """The usual outline, in which every slide has these blocks."""

    def reply(call):
        blocks = {"kind": kind, "beside": beside, "arrangement": arrangement}
        return Text(json.dumps({"slides": [slide | blocks for slide in usual_answer(call)["slides"]]}))

    return reply


def values_in(chart):
    return {series.name: list(series.values) for series in chart.plots[0].series}


def test_the_outlines_blocks_are_written_in_one_call_and_drawn_on_one_slide(talk, standin):
    with answering(standin, "ChapterOutline", outlined_as("flow", "numbers", arrangement="strip_below")):
        out = talk.say(TINY_EN, images=False)
    assert (out["slides"], talk.kind_of(2)) == (4, "flow")
    assert out["warnings"] == ["Pictures were switched off."]
    assert sum(name.startswith("Slide") for name in talk.call_names) == 3
    assert talk.slide(2).element.xpath(".//p:cxnSp[.//a:stCxn and .//a:endCxn]")
    assert "%" in text_of(talk.slide(2))


def test_the_result_says_which_slides_have_blanks(talk, standin):
    with (
        answering(standin, "ChapterOutline", outlined_as("flow")),
        answering(standin, "Slide_flow", lambda call: reply_with(call, title="[[owner]] signs it off")),
    ):
        out = talk.say(TINY_EN, images=False)
    assert "Slide 2, 3: fill in the blanks in square brackets." in out["warnings"]
    assert talk.slide(2).element.xpath(".//a:r[a:rPr/a:highlight]/a:t/text()") == ["[owner]"]


def test_a_model_that_cannot_fill_a_diagram_gives_a_list_and_the_user_is_told(talk, standin):
    with (
        answering(standin, "ChapterOutline", outlined_as("flow")),
        answering(standin, "Slide_flow", Text('{"title": "Tea", "nodes": []}')),
    ):
        out = talk.say(TINY_EN, images=False)
    assert (out["status"], out["slides"]) == ("success", 4)
    assert talk.call_names.count("Slide_bullets") == 2
    assert [warning for warning in out["warnings"] if "Slide 2" in warning and "flow" in warning]


def test_what_cannot_be_drawn_is_said_in_whatever_words_the_model_has_for_it(talk, standin):
    with answering(standin, "Storyline", lambda call: reply_with(call, cannot_draw="a map of the wards")):
        out = talk.say(f"{TINY_EN}, with the wards on a map", images=False)
    assert [warning for warning in out["warnings"] if "a map of the wards" in warning]


def test_a_model_that_invents_quotations_is_offered_simple_slides_and_not_believed(talk, standin):
    def invent(call):
        if call.name == READING:
            return reading_with_request(call, minutes_said="30 minutes", presenter_said="Ann")
        return reply_with(call, cannot_draw="no videos") if call.name == "Storyline" else None

    standin.intercept = invent
    warnings = " ".join(talk.say(TINY_EN, images=False)["warnings"])
    outlining = " ".join(call.asked for call in standin.named("ChapterOutline"))
    assert "- cards:" in outlining and "Arrangements" not in outlining
    assert "simple slides" in warnings and "videos" not in warnings


def test_a_length_in_minutes_sets_the_slides_and_the_notes(talk, standin):
    with answering(standin, READING, lambda call: reading_with_request(call, minutes=6, minutes_said="6-minute")):
        out = talk.say("a 6-minute talk on tea for nurses, minimal style", images=False)
    assert out["slides"] == talk.state["brief"]["slides"] == 4
    asked = " ".join(call.asked for call in talk.chat_calls if call.name.startswith("Slide"))
    spoken_words = sum(map(int, re.findall(r"what the speaker says, in about (\d+) words", asked)))
    assert spoken_words == pytest.approx(6 * 130, rel=0.05)


def test_a_deck_to_be_read_is_outlined_and_written_so(talk):
    talk.say(TINY_EN, images=False, density="read")
    planning_calls = [call for call in talk.chat_calls if call.name.startswith(("Slide", "ChapterOutline"))]
    assert planning_calls
    assert all("is read alone" in call.asked for call in planning_calls)


def test_a_deck_keeps_its_page_size_through_an_edit(talk):
    talk.say(TINY_EN, images=False, size="4:3")
    deck = opened(talk.say("delete slide 2")["path"])
    assert deck.slide_width * 3 == deck.slide_height * 4


class TestEditing:
    @pytest.fixture
    def talk(self, talk_from):
        return talk_from(threads.with_data)

    def test_a_waterfall_is_added_beside_a_chart_that_stays_as_it_was(self, talk):
        (old_chart,) = charts_on(talk.slide(CHART))
        out = talk.change("add a waterfall", {"op": "add_block", "slide": CHART, "kind": "waterfall"})
        chart, waterfall = charts_on(talk.slide(CHART))
        assert values_in(chart) == values_in(old_chart)
        assert waterfall.chart_type == XL_CHART_TYPE.COLUMN_STACKED
        assert (out["slides"], talk.changed) == (5, [CHART])

    def test_merged_slides_keep_the_chart_and_the_table_and_undo_parts_them(self, talk):
        (old_chart,) = charts_on(talk.slide(CHART))
        out = talk.change("side by side", {"op": "merge", "slides": [CHART, TABLE], "side_by_side": True})
        (chart,) = charts_on(talk.slide(CHART))
        assert (out["slides"], values_in(chart)) == (4, values_in(old_chart))
        assert any(shape.has_table for shape in talk.slide(CHART).shapes)
        talk.say("undo")
        assert talk.now == talk.before

    def test_a_chart_is_sorted_with_no_writer(self, talk):
        talk.change("sort it", {"op": "sort", "slide": CHART, "order": "ascending"})
        (chart,) = charts_on(talk.slide(CHART))
        values = list(chart.plots[0].series[0].values)
        assert (values, talk.call_names) == (sorted(values), [READING])

    def test_a_slide_of_the_appendix_follows_the_others_and_says_so(self, talk):
        title = talk.titles[TABLE - 1]
        talk.change("to the appendix", {"op": "set_appendix", "slide": TABLE})
        assert talk.titles[-1] == title
        assert "Appendix" in text_of(talk.slide(5))

    def test_what_a_narrow_page_cannot_show_is_still_in_the_stored_slide(self, talk, standin):
        items = [{"heading": f"Ward {ward}", "text": f"Ward {ward} drinks tea. " * 30} for ward in "ABCDEF"]
        with answering(standin, "Slide", lambda call: reply_with(call, items=items)):
            out = talk.change("say more", {"op": "rewrite", "slide": CARDS, "instruction": "say more"})
        stored = talk.state["written"][talk.state["plan"][CARDS - 1]["id"]]
        assert [item["text"] for item in stored["items"]] == [item["text"].strip() for item in items]
        assert out["slides"] == 5
        assert "Ward F drinks tea" in talk.now[CARDS - 1].notes
        assert [warning for warning in out["warnings"] if "notes" in warning]
