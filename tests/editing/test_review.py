"""An edited outline changes the chapters of the slides that were moved, and of no others."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pptgraph import InputError
from pptgraph.deck.slides import Agenda, Bullets, Section
from pptgraph.editing.headings import LABEL_KIND, with_headings, without_headings
from pptgraph.editing.review import apply_rows, outline_rows, parse_rows
from pptgraph.i18n.slide_labels import labels_for
from pptgraph.parts import Item
from pptgraph.planning.assembly import assemble
from pptgraph.planning.plan import plan_of

LABELS = labels_for("en")
CHAPTERS = ("A", "B", "C")


def planned(has_sections=False):
    slides = [Agenda(id="agenda", title="Agenda", items=[Item(heading=name, text=f"On {name}") for name in CHAPTERS])]
    for name in CHAPTERS:
        if has_sections:
            slides.append(Section(id=name, title=name))
        slides += [Bullets(id=name + number, title=name + number, chapter=name) for number in "123"]
    return plan_of(slides)


def deck_after(plan, rows):
    return assemble(apply_rows(plan, rows, LABELS), {}, [], LABELS)


def chapters_in(slides):
    return {slide.id: slide.chapter for slide in slides if slide.kind == "bullets"}


def agenda_of(slides):
    return [(item.heading, item.text) for item in slides[0].items]


@given(st.data(), st.booleans())
def test_a_slide_is_in_the_chapter_whose_heading_is_above_it(data, has_sections):
    plan = planned(has_sections)
    rows = with_headings(plan)
    for moved_id in data.draw(st.lists(st.sampled_from(["A1", "A3", "B1", "B3", "C1", "C3"]), max_size=4)):
        row = next(row for row in rows if row["id"] == moved_id)
        rows.remove(row)
        rows.insert(data.draw(st.integers(2, len(rows))), row)
    expected = {}
    for row in rows[1:]:
        if row["title"] in CHAPTERS:
            heading = row["title"]
        else:
            expected[row["id"]] = heading
    slides = deck_after(plan, without_headings(rows))
    assert chapters_in(slides) == expected
    assert agenda_of(slides) == agenda_of(assemble(plan, {}, [], LABELS))


@pytest.mark.parametrize("has_sections", [False, True])
def test_without_chapters_in_the_rows_a_step_up_changes_at_most_one_slides_chapter(has_sections):
    plan = planned(has_sections)
    before = chapters_in(assemble(plan, {}, [], LABELS))
    for index in range(3, len(plan)):
        rows = outline_rows(plan)
        rows.insert(index - 1, rows.pop(index))
        slides = deck_after(plan, parse_rows(rows))
        changed_ids = {slide_id for slide_id, _ in chapters_in(slides).items() - before.items()}
        assert changed_ids < {rows[index - 1]["id"], rows[index]["id"]}
        assert [heading for heading, _ in agenda_of(slides)] == list(CHAPTERS)


def test_an_added_section_leaves_the_other_chapters_and_stays_so_through_an_edit():
    plan = planned()
    rows = outline_rows(plan)
    rows.insert(5, {"title": "New", "kind": "section"})
    slides = deck_after(plan, parse_rows(rows))
    assert agenda_of(slides) == [("A", "On A"), ("B", "On B"), ("New", ""), ("C", "On C")]
    assert list(chapters_in(slides).values()) == [*"AAAB", "New", "New", *"CCC"]
    assert slides[5].number == 3
    assert assemble(plan_of(slides), {}, [], LABELS) == slides


def test_a_renamed_chapter_keeps_its_line_and_an_empty_one_is_refused():
    plan = planned()
    rows = with_headings(plan)
    rows[1]["title"] = "First"
    assert agenda_of(deck_after(plan, without_headings(rows)))[0] == ("First", "On A")
    with pytest.raises(InputError, match='"Last" has no slide'):
        without_headings([*rows, {"id": "new", "title": "Last", "kind": LABEL_KIND}])
