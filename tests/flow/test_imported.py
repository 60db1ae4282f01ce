"""Work by chat on a deck that was imported."""

import json
from pathlib import Path

import pytest

from tests.decks import charts_on, notes_of, opened, pictures_on, text_of
from tests.documents import saved
from tests.flow import threads
from tests.flow.imported import FARES, POINTS, TITLES, colleagues_deck, imported, png, send_import, slide_xml
from tests.flow.talk import answering, reply_with
from tests.standin.server import Refusal, Text


@pytest.fixture
def deck(talk_from):
    return talk_from(imported)


def rewritten_slides(talk):
    before = slide_xml(Path(talk.first["path"]).read_bytes())
    return [number for number, xml in enumerate(slide_xml(talk.file), 1) if xml not in before]


def cells_of(slide):
    (table,) = [shape.table for shape in slide.shapes if shape.has_table]
    return [[cell.text for cell in row.cells] for row in table.rows]


def test_an_import_is_the_file_itself_and_calls_no_model(talk):
    data = colleagues_deck()
    result = send_import(talk, data)
    assert (result["status"], result["version"], result["slides"]) == ("success", 1, 5)
    assert result["message"] == '"ferries.pptx" is imported as it is: 5 slides.'
    assert talk.file == data and talk.calls == []


def test_a_message_imports_its_deck_and_then_changes_it(talk):
    Path("ferries.pptx").write_bytes(colleagues_deck())
    result = talk.say("in this deck shorten slide 2", files=["ferries.pptx"])
    assert result["version"] == 2 and talk.titles == TITLES
    assert POINTS[-1] not in text_of(talk.slide(2)) and POINTS[0] in text_of(talk.slide(2))
    assert talk.say("undo")["version"] == 3 and POINTS[-1] in text_of(talk.slide(2))


def test_a_rewrite_touches_only_its_slide(deck):
    deck.say("shorten slide 2")
    assert deck.call_names == ["MessageReading", "SlideChanges"]
    assert rewritten_slides(deck) == [2]


def test_a_figure_from_nowhere_is_objected_to_and_then_marked(deck, standin):
    boxes = [{"box": 1, "paragraphs": [{"text": "Riders rose 12%, and fares 77%", "level": 0}]}]
    with answering(standin, "SlideChanges", lambda call: reply_with(call, boxes=boxes)):
        deck.say("shorten slide 2")
    assert deck.call_names.count("SlideChanges") == 2
    assert "Riders rose 12%, and fares 77%†" in text_of(deck.slide(2))


def test_values_and_exact_words_change_with_no_writer(deck):
    deck.change(
        "South is 700, a single 3.40, sorted; and rename",
        {"op": "set_value", "slide": 3, "row": "South", "value": "700"},
        {"op": "sort", "slide": 3},
        {"op": "set_value", "slide": 4, "row": "Single", "value": "3.40"},
        {"op": "remove_data", "slide": 4, "label": "Child"},
        {"op": "set_text", "slide": 1, "part": "subtitle", "text": "June meeting"},
    )
    assert deck.call_names == ["MessageReading"] and rewritten_slides(deck) in ([1, 4], [1, 3, 4])
    (plot,) = charts_on(deck.slide(3))[0].plots
    assert dict(zip(plot.categories, plot.series[0].values, strict=True)) == {"South": 700, "North": 410, "Island": 120}
    assert list(plot.categories) == ["South", "North", "Island"]
    assert cells_of(deck.slide(4)) == [FARES[0], ["Single", "3.40"], FARES[2]]
    assert "June meeting" in text_of(deck.slide(1))


def test_notes_are_written_for_every_slide_and_change_nothing_that_shows(deck):
    deck.change("write notes", {"op": "rewrite_notes", "slide": 0})
    assert all(notes_of(slide) for slide in opened(deck.file).slides)
    assert [slide.words for slide in deck.now] == [slide.words for slide in deck.before]


def test_slides_are_deleted_moved_and_inserted_on_the_decks_own_master(deck):
    deck.say("delete slide 5; move slide 4 to 2; add a slide on winter timetables after slide 3")
    assert deck.titles[:4] == [TITLES[0], TITLES[3], TITLES[1], TITLES[2]] and len(deck.titles) == 5
    assert rewritten_slides(deck) == [5] and len(opened(deck.file).slide_masters) == 1


def test_an_attached_picture_takes_the_old_ones_place(deck):
    Path("pier.png").write_bytes(png("orange"))
    (old,) = pictures_on(opened(deck.first["path"]).slides[4])
    deck.change("use this on slide 5", {"op": "set_picture", "slide": 5, "scene": "pier.png"}, files=["pier.png"])
    (new,) = pictures_on(deck.slide(5))
    assert new.image.sha1 != old.image.sha1 and rewritten_slides(deck) in ([], [5])


def test_a_translation_reaches_every_word_and_keeps_every_figure(deck):
    result = deck.say("translate it into Chinese")
    words = " ".join(text_of(slide) for slide in opened(deck.file).slides)
    (plot,) = charts_on(deck.slide(3))[0].plots
    assert not any(letter.isascii() and letter.isalpha() for letter in words + "".join(plot.categories))
    assert "48,000" in words and plot.series[0].values == (410, 655, 120)
    assert deck.call_names.count("Terms") == 1
    assert result["warnings"] == ["Slide 5: any words within pictures or embedded objects are not translated."]


def test_a_retry_pays_only_for_the_slide_that_failed(deck, standin):
    with answering(standin, "Translations", lambda call: Refusal(401) if 'Text 1: "Fares' in call.asked else None):
        assert deck.say("translate it into Chinese")["status"] == "failed"
    answered = [call for call in deck.chat_calls if call.name == "Translations" and call.status == 200]
    assert deck.say("retry")["status"] == "success"
    assert deck.call_names == ["Translations"] * (5 - len(answered))


def test_a_redesign_on_another_look_loses_no_word_number_or_picture(deck):
    deck.change("redesign it, tech", {"op": "redesign", "slide": 0}, {"op": "set_look", "name": "tech"})
    assert deck.out["warnings"] == [] and deck.titles == TITLES
    assert [deck.kind_of(number) for number in range(1, 6)] == ["cover", "cards", "chart", "table", "picture"]
    assert all(point in text_of(deck.slide(2)) for point in POINTS)
    assert charts_on(deck.slide(3))[0].plots[0].series[0].values == (410, 655, 120)
    assert cells_of(deck.slide(4))[2] == ["Day All routes", "8.50"] and pictures_on(deck.slide(5))

    deck.change("as big numbers", {"op": "change_kind", "slide": 3, "kind": "bar"})
    assert "†" not in text_of(deck.slide(3)) and "llustrative" not in text_of(deck.slide(3))


@pytest.mark.parametrize("text", ["Riders rose", f"{' '.join(POINTS)} or 99"])
def test_a_redesign_that_drops_a_word_or_adds_a_number_becomes_a_plain_list(deck, standin, text):
    items = [{"heading": "", "text": text}, {"heading": "", "text": "Riders"}]
    with answering(standin, "Rebuilt", Text(json.dumps({"cards": {"items": items}}))):
        result = deck.say("redesign slide 2")
    assert result["warnings"] == ["Slide 2 is a plain list, since no other form kept all its words."]
    assert all(point in text_of(deck.slide(2)) for point in POINTS) and rewritten_slides(deck) == [2]


def test_a_new_look_alone_says_that_imported_slides_keep_theirs(deck):
    result = deck.change("tech theme", {"op": "set_look", "name": "tech"})
    assert "Imported slides keep their own look" in result["warnings"][0] and rewritten_slides(deck) == []


def test_a_question_is_answered_from_the_slides(deck):
    deck.say("what does the lease cost?")
    assert "48,000" in deck.chat_calls[-1].asked and deck.out["version"] == 1


def test_it_is_checked_against_an_attached_source(deck):
    Path("minutes.md").write_text("Riders rose 12% in 2024. The pier lease costs $52,000 a year.")
    result = deck.say("check it against this", files=["minutes.md"])
    assert result["version"] == 1 and result["status"] == "success"
    assert "$48,000" in result["message"] and "Riders rose 12%" not in result["message"]


def test_hand_made_changes_outlast_later_edits_and_the_rest_keeps_its_sources(talk_from):
    talk = talk_from(threads.with_data)
    presentation = opened(talk.first["path"])
    presentation.slides[2].shapes.add_textbox(0, 0, 2_000_000, 400_000).text_frame.text = "Added by hand"
    result = send_import(talk, saved(presentation))
    assert "changed by hand: 3. Added: none. Removed: none." in result["message"]
    assert "Version" not in talk.state["versions"][-1]["summary"]

    talk.say("shorten slide 5; swap slides 3 and 4")
    assert "Added by hand" in text_of(talk.slide(4))
    kinds = [planned["kind"] for planned in talk.state["plan"]]
    assert kinds.count("imported") == 1 and kinds[3] == "imported"
    assert any(planned["slide"]["quotes"] for planned in talk.state["plan"])


def test_an_agenda_that_is_added_lists_the_imported_slides(deck):
    deck.change("add an agenda", {"op": "insert", "after": 1, "kind": "agenda"})
    assert all(title in text_of(deck.slide(2)) for title in TITLES[1:])
